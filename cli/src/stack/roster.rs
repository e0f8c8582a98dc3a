//! A project's stacks: which there are, which is selected, and adding or removing one.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{DEFAULT, Stack, is_name};
use crate::project::{self, PRIVATE, files};

const NEW_FILE: &str = "# Settings for the program, and a table for each package's provider.\n";

fn selection_file(dir: &Path) -> PathBuf {
    dir.join(PRIVATE).join("selected-stack")
}

/// The stack that commands in this folder work on when none is named.
pub fn selected(dir: &Path) -> Result<String> {
    let text = files::read(&selection_file(dir))?;
    Ok(text.as_deref().map_or(DEFAULT, str::trim).to_owned())
}

impl Stack {
    /// The stacks of the project in the current folder, by name.
    pub fn all() -> Result<Vec<Stack>> {
        let default = Stack::unchecked(&project::current_dir()?, DEFAULT)?;
        let mut names = BTreeSet::from([DEFAULT.to_owned()]);
        names.extend(names_in(&default.dir, "pentaform.", ".toml")?);
        names.extend(names_in(&default.state_folder(), "", ".db")?);
        let open = |name: &String| Stack::open(&default.dir, name);
        names.iter().map(open).collect()
    }

    pub fn create(name: &str) -> Result<Stack> {
        let stack = Stack::unchecked(&project::current_dir()?, name)?;
        ensure!(!stack.exists(), "there is a stack `{name}` already");
        files::replace(&stack.settings_file(), NEW_FILE)?;
        Ok(stack)
    }

    pub fn select(&self) -> Result<()> {
        let folder = self.dir.join(PRIVATE);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        files::replace(&selection_file(&self.dir), &format!("{}\n", self.name))
    }

    /// Removes its file and, if it is selected, the selection.
    pub fn remove_files(&self) -> Result<()> {
        let selection = (selected(&self.dir)? == self.name).then(|| selection_file(&self.dir));
        for file in selection.into_iter().chain([self.settings_file()]) {
            unless_absent(fs::remove_file(&file))
                .with_context(|| format!("cannot remove {}", file.display()))?;
        }
        Ok(())
    }
}

/// The stack names that stand between `prefix` and `suffix` in the names of a folder's files.
fn names_in(folder: &Path, prefix: &str, suffix: &str) -> Result<Vec<String>> {
    let files = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let files =
        unless_absent(files).with_context(|| format!("cannot read {}", folder.display()))?;
    let name = |file: &fs::DirEntry| {
        let file = file.file_name().into_string().ok()?;
        let name = file.strip_prefix(prefix)?.strip_suffix(suffix)?;
        is_name(name).then(|| name.to_owned())
    };
    Ok(files.iter().filter_map(name).collect())
}

fn unless_absent<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        other => other,
    }
}
