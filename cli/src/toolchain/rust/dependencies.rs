//! The entries that Pentaform keeps in a project's `Cargo.toml`.

use std::path::Path;

use anyhow::{Context, Result};
use pentaform_codegen::CARGO_REGISTRY;
use toml_edit::{InlineTable, Item, TableLike};

use super::read_manifest;
use crate::project::edit::Edited;
use crate::toolchain::CORE;

/// Where a project's SDKs and the stand-ins of its libraries are, from its manifest.
const SDKS: &str = "sdks/rust/";
pub const LIBRARIES: &str = "sdks/libraries/";

/// The keys of a dependency that say where it comes from.
pub const SOURCE_KEYS: [&str; 8] = [
    "branch",
    "git",
    "path",
    "registry",
    "registry-index",
    "rev",
    "tag",
    "version",
];

/// A crate of which a project has its own copy.
pub struct Linked {
    pub name: String,
    /// From the project's folder.
    pub path: String,
    /// What a packed library asks for, as it has no paths.
    version: Option<String>,
}

impl Linked {
    pub fn core() -> Linked {
        Linked::new(CORE.to_owned(), format!("{SDKS}{CORE}"))
    }

    pub fn sdk(folder: &str) -> Linked {
        Linked::new(format!("pentaform-{folder}"), format!("{SDKS}{folder}"))
    }

    pub fn new(name: String, path: String) -> Linked {
        Linked {
            name,
            path,
            version: None,
        }
    }

    /// Takes the version of the copy in `project`.
    pub fn pin(&mut self, project: &Path) -> Result<()> {
        let manifest = read_manifest(&project.join(&self.path))?;
        let version = (manifest.get("package")).and_then(|it| it.get("version")?.as_str());
        let without_build = version.unwrap_or("0.0.0").split('+').next();
        self.version = without_build.map(str::to_owned);
        Ok(())
    }

    /// Makes `entry` lead here. Says whether that changed it.
    fn direct(&self, entry: &mut dyn TableLike) -> bool {
        let mut wanted = Vec::new();
        if own_path(entry) != Some(&self.path) {
            for key in SOURCE_KEYS.into_iter().chain(["workspace"]) {
                entry.remove(key);
            }
            wanted.push(("path", self.path.as_str()));
        }
        if let Some(version) = &self.version {
            wanted.push(("version", version));
            if !entry.contains_key("registry") {
                wanted.push(("registry-index", CARGO_REGISTRY));
            }
        }
        wanted.retain(|(key, value)| entry.get(key).and_then(Item::as_str) != Some(value));
        for &(key, value) in &wanted {
            entry.insert(key, toml_edit::value(value));
        }
        if !wanted.is_empty() {
            entry.fmt();
        }
        !wanted.is_empty()
    }
}

/// `manifest` with a dependency on each of `crates`, and none on one of ours that is gone, unless
/// it is so now. An SDK that the user takes from elsewhere stays so; a library from elsewhere would
/// bring a second core.
pub fn with(manifest: &str, crates: &[Linked]) -> Result<Option<String>> {
    let mut document = Edited::parse(manifest)?;
    let dependencies = (document.table(&["dependencies"])).context("`dependencies` is no table")?;
    let mut changed = false;
    let mut keys = vec![None; crates.len()];
    for key in Vec::from_iter(dependencies.iter().map(|(key, _)| key.to_owned())) {
        let entry = dependencies.get(&key).and_then(Item::as_table_like);
        let name = entry.and_then(|it| it.get("package")?.as_str());
        match (crates.iter()).position(|it| it.name == name.unwrap_or(&key)) {
            Some(position) => keys[position] = Some(key),
            None if entry.and_then(own_path).is_some() => {
                changed |= dependencies.remove(&key).is_some();
            }
            None => {}
        }
    }
    for (linked, key) in crates.iter().zip(keys) {
        let key = key.as_ref().unwrap_or(&linked.name);
        let entry = dependencies.entry(key).or_insert(Item::None);
        let is_ours = entry.as_table_like().and_then(own_path).is_some();
        if is_ours || entry.is_none() || linked.path.starts_with(LIBRARIES) {
            if !entry.is_table_like() {
                *entry = InlineTable::new().into();
            }
            changed |= (entry.as_table_like_mut()).is_some_and(|it| linked.direct(it));
        }
    }
    Ok(changed.then(|| document.to_string()))
}

/// The dependency's path, if it leads to a crate that Pentaform wrote.
fn own_path(dependency: &dyn TableLike) -> Option<&str> {
    let path = dependency.get("path")?.as_str()?;
    let path = path.trim_start_matches("./").trim_end_matches('/');
    (path.starts_with(SDKS) || path.starts_with(LIBRARIES)).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sdks_come_and_go_and_the_rest_stays() {
        let manifest = r#"[dependencies]
# Ours.
itoa = "1"
cloud = { package = "pentaform-aws", path = "./sdks/rust/aws/", features = ["ec2"] }
pentaform-gone = { path = "sdks/rust/gone" }
pentaform-tls = { version = "4", registry = "pentaform" }
gone = { path = "sdks/libraries/gone" }
"#;
        let expected = r#"[dependencies]
# Ours.
itoa = "1"
cloud = { package = "pentaform-aws", path = "./sdks/rust/aws/", features = ["ec2"] }
pentaform-tls = { version = "4", registry = "pentaform" }
pentaform-host = { path = "sdks/rust/host" }
"#;
        let crates = ["aws", "host", "tls"].map(Linked::sdk);
        assert_eq!(with(manifest, &crates).unwrap().unwrap(), expected);
    }

    #[test]
    fn a_library_that_cargo_was_told_of_is_led_to_its_stand_in() {
        let manifest = r#"[dependencies]
net = { path = "../net", version = "1", features = ["v6"] }
dns = "2"
"#;
        let expected = r#"[dependencies]
net = { features = ["v6"], path = "sdks/libraries/net" }
dns = { path = "sdks/libraries/dns" }
"#;
        let crates = ["net", "dns"].map(|it| Linked::new(it.into(), format!("{LIBRARIES}{it}")));
        assert_eq!(with(manifest, &crates).unwrap().unwrap(), expected);
    }

    #[test]
    fn a_librarys_entries_follow_the_version_of_its_sdks() {
        let entry = |version: &str| {
            format!(
                "[dependencies]\npentaform-tls = {{ path = \"sdks/rust/tls\", \
                 version = \"{version}\", registry-index = \"file:///pentaform\" }}\n"
            )
        };
        let mut tls = Linked::sdk("tls");
        tls.version = Some("5.0.0".to_owned());
        assert_eq!(
            with(&entry("4.1.0"), &[tls]).unwrap().unwrap(),
            entry("5.0.0")
        );
    }

    #[test]
    fn a_manifest_keeps_its_line_ends_and_if_it_is_linked_its_bytes() {
        let manifest = "\u{feff}[dependencies]\r\npentaform.path = 'sdks/rust/pentaform'\r\n";
        assert_eq!(with(manifest, &[Linked::core()]).unwrap(), None);
        let longer = with(manifest, &[Linked::core(), Linked::sdk("tls")])
            .unwrap()
            .unwrap();
        assert!(longer.ends_with("'\r\npentaform-tls = { path = \"sdks/rust/tls\" }\r\n"));
    }
}
