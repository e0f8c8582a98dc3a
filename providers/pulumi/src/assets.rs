//! The hashes of assets and archives, by which plugins tell whether their contents have changed.
//!
//! They are Pulumi's own where that is cheap, so that state which it wrote shows no change.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pentaform_runtime::plugin::hex;
use pentaform_runtime::{Properties, Special, Value, lock};
use reqwest::Url;
use sha2::{Digest, Sha256};

const PACKED: [&str; 5] = [".jar", ".tar", ".tar.gz", ".tgz", ".zip"];
/// State, which changes with every run.
const BOOKKEEPING: [&str; 2] = [".pentaform", ".pulumi"];
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(600);
const BLOCK: u64 = 512;

pub struct Assets {
    /// Where relative paths start.
    directory: PathBuf,
    downloads: Mutex<HashMap<Url, Arc<[u8]>>>,
}

enum Contents<'a> {
    Bytes(Arc<[u8]>),
    File(PathBuf),
    Folder(PathBuf),
    Members(&'a Properties),
}

impl Assets {
    pub fn new(directory: PathBuf) -> Assets {
        let downloads = Mutex::default();
        Assets {
            directory,
            downloads,
        }
    }

    /// While `is_pending`, files are not read and their hashes are unknown.
    pub fn add_hashes(&self, value: &mut Value, is_pending: bool) -> Result<(), String> {
        let add = |value: &mut Value| self.add_hashes(value, is_pending);
        match value {
            Value::Secret(inner) => add(inner),
            Value::List(items) => items.iter_mut().try_for_each(add),
            Value::Object(fields) => fields.values_mut().try_for_each(add),
            Value::Special(kind @ (Special::Asset | Special::Archive), fields) => {
                fields.remove("hash");
                fields.values_mut().try_for_each(add)?;
                let is_external = fields.contains_key("path") || fields.contains_key("uri");
                let hash = match fields.values().all(Value::is_known) {
                    true if !(is_external && is_pending) => self.hash(*kind, fields)?.into(),
                    _ => Value::Unknown,
                };
                let is_secret = fields.values().any(Value::has_secret);
                fields.insert("hash".to_owned(), hash.secret_if(is_secret));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// That of a file's bytes. An archive that is not a file yet is hashed as a tar.
    fn hash(&self, kind: Special, fields: &Properties) -> Result<String, String> {
        let mut sink = Sink::default();
        match self.contents(kind, fields)? {
            Contents::Bytes(bytes) => sink.hash.update(bytes),
            Contents::File(path) => open(&path)
                .and_then(|(mut file, _)| io::copy(&mut file, &mut sink).map(drop))
                .map_err(unreadable(&path))?,
            members => {
                self.pack(Path::new(""), members, &mut sink)?;
                sink.hash.update([0; 2 * BLOCK as usize]);
            }
        }
        Ok(hex(&sink.hash.finalize()))
    }

    fn contents<'a>(&self, kind: Special, fields: &'a Properties) -> Result<Contents<'a>, String> {
        let text = |key: &str| fields.get(key).and_then(Value::as_str);
        let path = if let Some(text) = text("text") {
            return Ok(Contents::Bytes(text.as_bytes().into()));
        } else if let Some(Value::Object(members)) = fields.get("assets").map(Value::peeled) {
            return Ok(Contents::Members(members));
        } else if let Some(path) = text("path") {
            self.directory.join(path)
        } else if let Some(uri) = text("uri") {
            let url = Url::parse(uri).map_err(|cause| format!("{uri:?} is not a URI: {cause}"))?;
            match url.to_file_path() {
                Ok(path) if url.scheme() == "file" => path,
                _ => return self.download(url).map(Contents::Bytes),
            }
        } else {
            return Err(
                "an asset needs text, a path or a URI, and an archive members, a path or a URI"
                    .to_owned(),
            );
        };
        let shown = path.display();
        let is_folder = fs::metadata(&path).map_err(unreadable(&path))?.is_dir();
        let is_packed = PACKED.iter().any(|end| shown.to_string().ends_with(end));
        match (kind, is_folder) {
            (Special::Asset, true) => Err(format!("{shown} is a folder; make it an archive")),
            (_, true) => Ok(Contents::Folder(path)),
            (Special::Archive, false) if !is_packed => Err(format!(
                "{shown} is neither a folder nor one of {}; make it an asset",
                PACKED.join(", ")
            )),
            (_, false) => Ok(Contents::File(path)),
        }
    }

    /// Once a run, so that the plan and the change are about the same bytes.
    fn download(&self, url: Url) -> Result<Arc<[u8]>, String> {
        let mut downloads = lock(&self.downloads);
        if let Some(bytes) = downloads.get(&url) {
            return Ok(bytes.clone());
        }
        // This fails only when it has been done already.
        #[expect(
            deprecated,
            reason = "the other backend, aws-lc, is far slower to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let get = || {
            let client = reqwest::blocking::Client::builder()
                .timeout(DOWNLOAD_PATIENCE)
                .build()?;
            client.get(url.clone()).send()?.error_for_status()?.bytes()
        };
        let failed = |cause: reqwest::Error| format!("cannot fetch {url}: {}", cause.without_url());
        let bytes: Arc<[u8]> = get().map_err(failed)?[..].into();
        Ok(downloads.entry(url).or_insert(bytes).clone())
    }

    fn pack(&self, name: &Path, contents: Contents, tar: &mut Sink) -> Result<(), String> {
        match contents {
            Contents::Bytes(bytes) => tar
                .add(name, &bytes[..], bytes.len() as u64)
                .map_err(unreadable(name)),
            Contents::File(path) => open(&path)
                .and_then(|(file, size)| tar.add(name, file, size))
                .map_err(unreadable(&path)),
            Contents::Members(members) => members.iter().try_for_each(|(key, member)| {
                let Value::Special(kind @ (Special::Asset | Special::Archive), fields) =
                    member.peeled()
                else {
                    return Err(format!(
                        "an archive holds assets and archives, not {}",
                        member.kind()
                    ));
                };
                self.pack(&name.join(key), self.contents(*kind, fields)?, tar)
            }),
            Contents::Folder(folder) => {
                let entries = folder.read_dir().and_then(Iterator::collect);
                let mut entries: Vec<fs::DirEntry> = entries.map_err(unreadable(&folder))?;
                entries.retain(|entry| BOOKKEEPING.iter().all(|own| entry.file_name() != *own));
                entries.sort_by_key(fs::DirEntry::file_name);
                entries.iter().try_for_each(|entry| {
                    let path = entry.path();
                    let contents = match (path.is_dir(), path.is_symlink()) {
                        (true, true) => return Ok(()),
                        (true, false) => Contents::Folder(path),
                        (false, _) => Contents::File(path),
                    };
                    self.pack(&name.join(entry.file_name()), contents, tar)
                })
            }
        }
    }
}

/// A regular file and its size. Opening a pipe could wait for ever.
fn open(path: &Path) -> io::Result<(File, u64)> {
    match fs::metadata(path)? {
        file if file.is_file() => Ok((File::open(path)?, file.len())),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("cannot read {}: {cause}", path.display())
}

/// Hashes what is written to it.
#[derive(Default)]
struct Sink {
    hash: Sha256,
    /// Only the first member of a name counts.
    members: HashSet<PathBuf>,
}

impl Sink {
    fn add(&mut self, name: &Path, mut contents: impl Read, size: u64) -> io::Result<()> {
        let name: PathBuf = name
            .components()
            .filter(|it| *it != Component::CurDir)
            .collect();
        if self.members.insert(name.clone()) {
            self.hash
                .update(tar_header(name.as_os_str().as_encoded_bytes(), size));
            io::copy(&mut contents, self)?;
            self.hash
                .update(vec![0; (size.next_multiple_of(BLOCK) - size) as usize]);
        }
        Ok(())
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hash.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A ustar header with no owner or time. A name that does not fit in one follows it.
fn tar_header(name: &[u8], size: u64) -> Vec<u8> {
    let slash = name.iter().take(156).rposition(|byte| *byte == b'/');
    let (folder, file, overflow): (&[u8], &[u8], &[u8]) = match slash {
        _ if name.len() <= 100 => (b"", name, b""),
        Some(at) if name.len() - at <= 101 => (&name[..at], &name[at + 1..], b""),
        _ => (b"", b"", name),
    };
    let numbers = format!(
        "0000600\0{0:07}\0{0:07}\0{size:011o}\0{0:011}\0        0",
        0
    );
    let devices = format!("{0:07}\0{0:07}", 0);
    let parts: [(usize, &[u8]); 6] = [
        (0, file),
        (100, numbers.as_bytes()),
        (257, b"ustar"),
        (263, b"00"),
        (329, devices.as_bytes()),
        (345, folder),
    ];
    let mut header = vec![0; BLOCK as usize];
    for (start, part) in parts {
        header[start..][..part.len()].copy_from_slice(part);
    }
    let checksum: u32 = header.iter().copied().map(u32::from).sum();
    header[148..155].copy_from_slice(format!("{checksum:06o}\0").as_bytes());
    header.extend(overflow);
    header
}
