//! A `vendor` folder holds copies of the SDKs, which `go` builds from without looking at the originals.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::modules::Module;
use crate::toolchain::links::children;

/// Whether `root` has a `vendor` folder that is behind `go.mod`, or behind one of `modules`.
pub fn is_stale(root: &Path, is_manifest_changed: bool, modules: &[Module]) -> bool {
    let vendor = root.join("vendor");
    let Ok(index) = fs::read_to_string(vendor.join("modules.txt")) else {
        return false;
    };
    // Each module is a line `# PATH VERSION => FOLDER`, notes that start with `##`, and its packages.
    let is_behind = |entry: &str| {
        let mut lines = entry.lines();
        let (head, folder) = lines.next()?.split_once(" => ")?;
        let module = head.split(' ').next()?;
        modules.iter().find(|it| it.path == module)?;
        let mut packages = lines.filter_map(|it| Path::new(it).strip_prefix(module).ok());
        let (original, copy) = (root.join(folder), vendor.join(module));
        packages.find(|it| sources(&original.join(it)) != sources(&copy.join(it)))?;
        Some(())
    };
    is_manifest_changed
        || format!("\n{index}")
            .split("\n# ")
            .any(|it| is_behind(it).is_some())
}

fn sources(package: &Path) -> BTreeMap<OsString, Option<Vec<u8>>> {
    let sources = children(package).into_iter().filter(|(name, _)| {
        let name = name.to_string_lossy();
        name.ends_with(".go") && !name.ends_with("_test.go")
    });
    (sources.map(|(name, path)| (name, fs::read(path).ok()))).collect()
}
