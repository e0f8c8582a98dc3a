//! What the writer promises about the disk.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use pentaform_codegen::writer::{MANIFEST, compare, write};
use pentaform_codegen::{Error, File, Folder};
use tempfile::tempdir;

fn folder(path: &str, files: &[(&str, &str)]) -> [Folder; 1] {
    let files = files.iter().map(|(path, text)| File::new(*path, *text));
    [Folder::new(path.to_owned(), files.collect())]
}

/// Everything under `root`: each file's text, and `None` for a directory.
fn contents(root: &Path) -> BTreeMap<PathBuf, Option<String>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read_to_string(path).ok());
    }
    found
}

#[test]
fn only_changed_files_are_rewritten() {
    let out = tempdir().unwrap();
    let inode = || fs::metadata(out.path().join("go/a/same")).unwrap().ino();
    write(
        out.path(),
        &folder("go/a", &[("same", "1"), ("other", "1")]),
    )
    .unwrap();
    let before = inode();
    let second = folder("go/a", &[("same", "1"), ("other", "2")]);
    let changes = write(out.path(), &second).unwrap();
    assert_eq!(
        Vec::from_iter(changes.written.keys()),
        [Path::new("go/a/other")]
    );
    assert_eq!(
        fs::read_to_string(out.path().join("go/a/other")).unwrap(),
        "2"
    );
    assert_eq!(inode(), before);
    assert!(write(out.path(), &second).unwrap().is_empty());
}

#[test]
fn stale_files_go_and_nothing_else_does() {
    let out = tempdir().unwrap();
    let exists = |path: &str| out.path().join(path).exists();
    write(
        out.path(),
        &folder("go/a", &[("gone/x", ""), ("shared/y", "")]),
    )
    .unwrap();
    write(out.path(), &folder("go/b", &[("z", "")])).unwrap();
    fs::write(out.path().join("go/a/shared/mine"), "").unwrap();
    write(out.path(), &folder("go/a", &[])).unwrap();
    assert!(!exists("go/a/gone") && !exists("go/a/shared/y"));
    assert!(exists("go/a/shared/mine") && exists("go/b/z"));
}

#[test]
fn comparing_writes_nothing() {
    let out = tempdir().unwrap();
    write(out.path(), &folder("go/a", &[("old", "")])).unwrap();
    let before = contents(out.path());
    let wanted = folder("go/a", &[("new", "")]);
    let changes = compare(out.path(), &wanted).unwrap();
    assert!(changes.written.contains_key(Path::new("go/a/new")));
    assert!(changes.removed.contains(Path::new("go/a/old")));
    assert_eq!(contents(out.path()), before);
}

#[test]
fn a_file_of_the_user_is_not_replaced() {
    let out = tempdir().unwrap();
    write(out.path(), &folder("go/a", &[])).unwrap();
    fs::write(out.path().join("go/a/go.mod"), "mine").unwrap();
    let before = contents(out.path());
    let wanted = folder("go/a", &[("a.go", ""), ("go.mod", "")]);
    let refused = write(out.path(), &wanted);
    assert!(matches!(refused, Err(Error::ForeignFile(_))));
    assert_eq!(contents(out.path()), before);
}

#[test]
fn a_failure_part_of_the_way_leaves_the_earlier_output_whole() {
    let out = tempdir().unwrap();
    write(
        out.path(),
        &folder("go/a", &[("changed", "1"), ("stale", "1")]),
    )
    .unwrap();
    let before = contents(out.path());
    // `z` cannot be both a file and a directory, which shows only once the others are in place.
    let files = [("changed", "2"), ("new/file", ""), ("z", ""), ("z/z", "")];
    assert!(matches!(
        write(out.path(), &folder("go/a", &files)),
        Err(Error::Io { .. })
    ));
    assert_eq!(contents(out.path()), before);
}

#[test]
fn nothing_outside_the_folder_is_touched() {
    let root = tempdir().unwrap();
    let (out, outside) = (root.path().join("out"), root.path().join("outside"));
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("kept"), "mine").unwrap();
    let before = contents(&outside);
    for path in [
        "../../../outside/new",
        outside.join("new").to_str().unwrap(),
    ] {
        assert!(write(&out, &folder("go/a", &[(path, "")])).is_err());
    }

    write(&out, &folder("go/a", &[])).unwrap();
    let listed = format!(
        "#\n../../../outside/kept\n{}\n",
        outside.join("kept").display()
    );
    fs::write(out.join("go/a").join(MANIFEST), listed).unwrap();
    write(&out, &folder("go/a", &[])).unwrap();

    symlink(&outside, out.join("go/a/link")).unwrap();
    let wanted = folder("go/a", &[("link/new", "")]);
    let refused = write(&out, &wanted);
    assert!(matches!(refused, Err(Error::Link(_))));
    assert_eq!(contents(&outside), before);
}
