//! A stack: one deployment of a project, with its own settings and state.

mod engine;
mod file;
mod keys;
pub mod options;
mod settings;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use pentaform_runtime::state::{Access, SqliteStore, State};

pub use engine::{catalog, engine};
pub use file::SettingsFile;
pub use keys::own_keyring;
pub use options::TABLE;
pub use settings::{SEALED, leaves};

use crate::project::manifest::Manifest;
use crate::project::{self, PRIVATE};

/// The one stack that needs no making.
const DEFAULT: &str = "dev";

pub struct Stack {
    pub name: String,
    /// The project's folder.
    dir: PathBuf,
}

impl Stack {
    /// A stack of the project in the current folder.
    pub fn here(name: &str) -> Result<Stack> {
        Stack::open(&project::current_dir()?, name)
    }

    fn open(dir: &Path, name: &str) -> Result<Stack> {
        Manifest::read(dir)?;
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        ensure!(
            !name.is_empty() && name.chars().all(is_allowed),
            "`{name}` is no stack name: use letters, digits, `-` and `_`"
        );
        let stack = Stack {
            name: name.to_owned(),
            dir: dir.to_owned(),
        };
        if name != DEFAULT && !stack.settings_file().exists() && !stack.state_file().exists() {
            bail!("there is no stack `{name}`; make it with `pentaform stack new {name}`");
        }
        stack.options()?;
        Ok(stack)
    }

    fn settings_file(&self) -> PathBuf {
        self.dir.join(self.file_name())
    }

    fn state_file(&self) -> PathBuf {
        self.dir
            .join(PRIVATE)
            .join("state")
            .join(format!("{}.db", self.name))
    }

    pub fn state(&self, access: Access) -> Result<State> {
        let keyring = self.keyring()?;
        let store = Box::new(SqliteStore::new(self.state_file()));
        Ok(State::open(store, keyring, access)?)
    }
}
