//! A stack: one deployment of a project, with its own settings and state.

mod engine;
mod file;
mod keys;
mod options;
mod roster;
mod runs;
mod settings;
mod store;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use pentaform_runtime::state::{Access, State, Version};

pub use engine::{catalog, engine};
pub use file::SettingsFile;
pub use keys::own_keyring;
pub use options::TABLE;
pub use roster::selected;
pub use runs::this_run;
pub use settings::{SEALED, leaves};

use crate::project::manifest::Manifest;
use crate::project::{self, PRIVATE};

/// The one stack that needs no making.
pub const DEFAULT: &str = "dev";

pub struct Stack {
    pub name: String,
    /// The project's name.
    project: String,
    /// The project's folder.
    dir: PathBuf,
}

impl Stack {
    /// A stack of the project that the current folder is in.
    pub fn here(name: &str) -> Result<Stack> {
        Stack::open(&project::find()?, name)
    }

    /// The folder of its project.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    fn open(dir: &Path, name: &str) -> Result<Stack> {
        let stack = Stack::unchecked(dir, name)?;
        if name != DEFAULT && !stack.exists() {
            bail!("there is no stack `{name}`; {}", stack.advice_if_missing()?);
        }
        stack.options()?;
        Ok(stack)
    }

    /// A stack that may not exist.
    fn unchecked(dir: &Path, name: &str) -> Result<Stack> {
        let manifest = Manifest::read(dir)?;
        let project = manifest.name;
        ensure!(
            !manifest.library,
            "{project} is a library, which has no program and no stacks; use it in a project with \
             `pentaform add library:PATH`"
        );
        ensure!(
            is_name(name),
            "`{name}` is no stack name: use letters, digits, `-` and `_`"
        );
        Ok(Stack {
            name: name.to_owned(),
            project,
            dir: dir.to_owned(),
        })
    }

    fn exists(&self) -> bool {
        self.settings_file().exists() || self.state_file().exists()
    }

    fn settings_file(&self) -> PathBuf {
        self.dir.join(self.file_name())
    }

    fn state_folder(&self) -> PathBuf {
        self.dir.join(PRIVATE).join("state")
    }

    fn state_file(&self) -> PathBuf {
        self.state_folder().join(format!("{}.db", self.name))
    }

    pub fn state(&self, access: Access) -> Result<State> {
        let mut state = State::open(self.store()?, self.keyring()?, access)?;
        if state.version() == Version::default() {
            self.refuse_state_left_behind()?;
        }
        state.begin_run(this_run());
        Ok(state)
    }
}

fn is_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    !text.is_empty() && text.chars().all(is_allowed)
}
