//! A project's stacks: which there are, which is selected, and adding or removing one.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pentaform_schema::did_you_mean;

use super::{DEFAULT, Stack, is_name};
use crate::project::{self, PRIVATE, files};

const NEW_FILE: &str = "# Settings for the program, and a table for each package's provider.\n";

fn selection_file(dir: &Path) -> PathBuf {
    dir.join(PRIVATE).join("selected-stack")
}

/// The stack that commands work on when none is named. Many commands need no project.
pub fn selected() -> Result<String> {
    project::find().map_or_else(|_| Ok(DEFAULT.to_owned()), |dir| selected_in(&dir))
}

fn selected_in(dir: &Path) -> Result<String> {
    let text = files::read(&selection_file(dir))?;
    Ok(text.as_deref().map_or(DEFAULT, str::trim).to_owned())
}

impl Stack {
    /// The stacks of the project that the current folder is in, by name.
    pub fn all() -> Result<Vec<Stack>> {
        let default = Stack::unchecked(&project::find()?, DEFAULT)?;
        let open = |name: &String| Stack::open(&default.dir, name);
        default.names_in_project()?.iter().map(open).collect()
    }

    fn names_in_project(&self) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::from([DEFAULT.to_owned()]);
        names.extend(names_in(&self.dir, "pentaform.", ".toml")?);
        names.extend(names_in(&self.state_folder(), "", ".db")?);
        Ok(names)
    }

    pub(super) fn advice_if_missing(&self) -> Result<String> {
        let (name, others) = (&self.name, self.names_in_project()?);
        let make = format!("make it with `pentaform stack new {name}`");
        // Its file may be on another branch.
        if selected_in(&self.dir)? == *name {
            return Ok(format!(
                "choose another with `pentaform stack select NAME`, or {make}"
            ));
        }
        Ok(did_you_mean(name, others.iter().map(String::as_str), &make))
    }

    pub fn create(name: &str) -> Result<Stack> {
        let stack = Stack::unchecked(&project::find()?, name)?;
        ensure!(
            !name.starts_with('-'),
            "`{name}` would be taken for a flag; start a stack's name with a letter or digit"
        );
        ensure!(!stack.exists(), "there is a stack `{name}` already");
        let names = stack.names_in_project()?;
        if let Some(other) = names
            .iter()
            .find(|it| *it != name && it.eq_ignore_ascii_case(name))
        {
            bail!(
                "there is a stack `{other}`, and on some systems `{name}` would have the same files"
            );
        }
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
        let selection = (selected_in(&self.dir)? == self.name).then(|| selection_file(&self.dir));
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
