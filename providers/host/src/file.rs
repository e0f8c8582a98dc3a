//! `File` and `readFile`.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use pentaform_runtime::plugin::hex;
use pentaform_runtime::provider::{Failure, Object, Planned, Request};
use pentaform_runtime::{Properties, Value};
use sha2::{Digest, Sha256};

use crate::paths::{at_path, cannot, path_in, unless_missing};
use crate::{Host, Kind, object, outputs, text};

const OWNER_ONLY: u32 = 0o600;
const BEFORE_UMASK: u32 = 0o666;

pub struct File;

impl Kind for File {
    fn key(&self, host: &Host, inputs: &Properties) -> Option<String> {
        host.project.id_in(inputs)
    }

    fn plan(&self, host: &Host, request: &Request) -> Result<Planned, Failure> {
        let inputs = &request.inputs;
        let content = text(inputs, "content");
        let mode = mode_in(inputs)?;
        let mut changed = Vec::new();
        if let Some(prior) = &request.prior {
            // Compared with the outputs, which a refresh keeps true to the disk.
            let hash = content.map(|content| sha256(content.as_bytes()));
            if hash.as_deref() != text(&prior.outputs, "sha256")
                || is_secret(inputs) != is_secret(&request.prior_inputs)
            {
                changed.push("content".to_owned());
            }
            let is_managed =
                inputs.contains_key("mode") || request.prior_inputs.contains_key("mode");
            if is_managed && mode != mode_in(&prior.outputs)? {
                changed.push("mode".to_owned());
            }
        } else if let Some(path) = text(inputs, "path")
            && let Ok(Some(present)) = self.find(host, path)
            && text(&present.outputs, "content") != content
        {
            (host.log)(format!("{path} already exists, and will be overwritten"));
        }
        let outputs = describe(inputs, content.map(str::as_bytes), mode);
        host.project.plan(request, changed, outputs)
    }

    fn apply(&self, host: &Host, request: &Request) -> Result<Object, Failure> {
        let inputs = &request.inputs;
        let path = path_in(inputs)?;
        let content = text(inputs, "content").unwrap_or_default().as_bytes();
        let mode = mode_in(inputs)?.or(is_secret(inputs).then_some(OWNER_ONLY));
        let mode =
            write(&host.project.locate(path), content, mode).map_err(cannot("write", path))?;
        Ok(object(
            host.project.id(path),
            describe(inputs, Some(content), Some(mode)),
        ))
    }

    fn delete(&self, host: &Host, object: &Object, _timeout: Option<f64>) -> Result<(), Failure> {
        let path = path_in(&object.outputs)?;
        let place = host.project.locate(path);
        let removed = unless_missing(fs::remove_file(&place));
        let _ = fs::remove_file(place.with_file_name(staging_name(&place)));
        removed.map(drop).map_err(cannot("delete", path))
    }

    fn read(&self, host: &Host, prior: &Object) -> Result<Option<Object>, Failure> {
        let path = path_in(&prior.outputs)?;
        let Some((bytes, mode)) = load(host, path)? else {
            return Ok(None);
        };
        let content = Value::from(String::from_utf8_lossy(&bytes).into_owned());
        let known = outputs(
            &prior.outputs,
            [("content", content.secret_if(is_secret(&prior.outputs)))],
        );
        Ok(Some(object(
            host.project.id(path),
            describe(&known, Some(&bytes), Some(mode)),
        )))
    }

    fn find(&self, host: &Host, id: &str) -> Result<Option<Object>, Failure> {
        let known = outputs(&Properties::new(), [("path", id.into())]);
        self.read(host, &object(id.to_owned(), known))
    }
}

pub fn read_file(host: &Host, arguments: &Properties) -> Result<Value, Failure> {
    let path = path_in(arguments)?;
    let (bytes, _) =
        load(host, path)?.ok_or_else(|| at_path(format!("there is no file {path}")))?;
    let content =
        String::from_utf8(bytes).map_err(|_| at_path(format!("{path} is not UTF-8 text")))?;
    Ok(Value::Object(outputs(
        &Properties::new(),
        [("content", content.into())],
    )))
}

/// A file's bytes and mode.
fn load(host: &Host, path: &str) -> Result<Option<(Vec<u8>, u32)>, Failure> {
    let place = host.project.locate(path);
    let Some(metadata) = unless_missing(fs::metadata(&place)).map_err(cannot("read", path))? else {
        return Ok(None);
    };
    if !metadata.is_file() {
        return Err(at_path(format!("{path} is not a regular file")));
    }
    let bytes = fs::read(&place).map_err(cannot("read", path))?;
    Ok(Some((bytes, metadata.permissions().mode())))
}

/// Replaces the file in one step, and gives its mode. It is never more readable than `mode` says.
fn write(place: &Path, content: &[u8], mode: Option<u32>) -> io::Result<u32> {
    if fs::metadata(place).is_ok_and(|present| !present.is_file()) {
        return Err(io::Error::other(
            "something other than a regular file is there",
        ));
    }
    let parent = place.parent().unwrap_or(place);
    fs::create_dir_all(parent)?;
    let name = staging_name(place);
    unless_missing(fs::remove_file(parent.join(&name)))?;
    let mut staged = tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .permissions(Permissions::from_mode(
            mode.map_or(BEFORE_UMASK, |_| OWNER_ONLY),
        ))
        .tempfile_in(parent)?;
    staged.write_all(content)?;
    if let Some(mode) = mode {
        staged
            .as_file()
            .set_permissions(Permissions::from_mode(mode))?;
    }
    staged.as_file().sync_all()?;
    Ok(staged.persist(place)?.metadata()?.permissions().mode())
}

/// The same each time, so that the next run clears what a killed one has left.
fn staging_name(place: &Path) -> PathBuf {
    let name = place.file_name().unwrap_or_default().as_encoded_bytes();
    format!(".pentaform-{}", &sha256(name)[..16]).into()
}

/// The outputs. A hash and a size tell of the content, so they are as secret as it is.
fn describe(known: &Properties, content: Option<&[u8]>, mode: Option<u32>) -> Properties {
    let measured = |measure: fn(&[u8]) -> Value| {
        content
            .map_or(Value::Unknown, measure)
            .secret_if(is_secret(known))
    };
    let mode = mode.map_or(Value::Unknown, |mode| {
        format!("{:04o}", mode & 0o7777).into()
    });
    outputs(
        known,
        [
            ("mode", mode),
            ("sha256", measured(|bytes| sha256(bytes).into())),
            ("size", measured(|bytes| Value::Int(bytes.len() as i64))),
        ],
    )
}

fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

fn is_secret(properties: &Properties) -> bool {
    properties.get("content").is_some_and(Value::has_secret)
}

fn mode_in(properties: &Properties) -> Result<Option<u32>, Failure> {
    let Some(mode) = text(properties, "mode") else {
        return Ok(None);
    };
    match u32::from_str_radix(mode, 8) {
        Ok(bits) if (3..=4).contains(&mode.len()) && !mode.starts_with('+') => Ok(Some(bits)),
        _ => Err(Failure::at(
            pentaform_runtime::Path::property("mode"),
            format!("expected three or four octal digits, such as \"0640\", found {mode:?}"),
        )),
    }
}
