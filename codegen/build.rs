//! Embeds the templates and the five cores, without what building a core leaves behind.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LANGUAGES: [&str; 5] = ["rust", "typescript", "python", "go", "csharp"];

const LITTER: [&str; 10] = [
    "Cargo.lock",
    "__pycache__",
    "bin",
    "build",
    "dist",
    "node_modules",
    "obj",
    "package-lock.json",
    "target",
    "tests",
];

fn main() -> io::Result<()> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("set by Cargo")).join("..");
    let cores = LANGUAGES.map(|language| format!("sdks/{language}/pentaform"));
    let mut table = String::from("&[\n");
    for folder in cores.iter().map(String::as_str).chain(["templates"]) {
        println!("cargo::rerun-if-changed=../{folder}");
        embed(&root, folder, &mut table)?;
    }
    table.push(']');
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by Cargo"));
    fs::write(out.join("embedded.rs"), table)
}

fn embed(root: &Path, folder: &str, table: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(root.join(folder))?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_litter(&name) {
            continue;
        }
        let path = format!("{folder}/{name}");
        if entry.file_type()?.is_dir() {
            embed(root, &path, table)?;
        } else {
            let source = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../\", {path:?})");
            writeln!(table, "({path:?}, include_bytes!({source})),").expect("writes to a string");
        }
    }
    Ok(())
}

fn is_litter(name: &str) -> bool {
    LITTER.contains(&name)
        || name.ends_with(".egg-info")
        || name.ends_with("_test.go")
        || (name.starts_with('.') && !name.starts_with(".gitignore"))
}
