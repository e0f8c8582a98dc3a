//! The flags that several of the engine's commands take.

use std::num::NonZeroUsize;

use anyhow::Result;
use pentaform_runtime::{DEFAULT_PARALLELISM, Engine, Scope};

use super::Session;
use crate::args::Global;
use crate::display::{Form, Terminal};

/// Which resources a run is about.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Change only this resource and its children: a URN or a logical name, with `*` for any text
    #[arg(short, long = "target", value_name = "RESOURCE")]
    targets: Vec<String>,
    /// Also change what depends on a target
    #[arg(long, requires = "targets")]
    target_dependents: bool,
    /// Leave this resource and its children as they are
    #[arg(long = "exclude", value_name = "RESOURCE")]
    excludes: Vec<String>,
    /// How many provider calls may run at once [default: 64]
    #[arg(short, long, value_name = "N")]
    parallel: Option<NonZeroUsize>,
}

impl Selection {
    pub fn excluding(excludes: Vec<String>) -> Selection {
        Selection {
            excludes,
            ..Selection::default()
        }
    }

    pub fn apply(self, engine: &mut Engine) {
        engine.parallelism = self.parallel.map_or(DEFAULT_PARALLELISM, NonZeroUsize::get);
        engine.scope = Scope {
            targets: self.targets,
            target_dependents: self.target_dependents,
            excludes: self.excludes,
            ..Scope::default()
        };
    }
}

/// What `preview` and `up` both plan by.
#[derive(clap::Args)]
pub struct Planning {
    #[command(flatten)]
    selection: Selection,
    /// Replace this resource, changed or not
    #[arg(long, value_name = "RESOURCE")]
    replace: Vec<String>,
    /// Read every object first, and plan from what is there
    #[arg(long)]
    refresh: bool,
}

impl Planning {
    pub fn engine(self, session: &Session) -> Result<Engine> {
        let mut engine = session.engine(self.selection)?;
        engine.scope.replace = self.replace;
        engine.scope.refresh = self.refresh;
        Ok(engine)
    }
}

#[derive(clap::Args, Default)]
pub struct Look {
    /// Show secrets in property changes and outputs
    #[arg(long)]
    show_secrets: bool,
}

impl Look {
    pub fn terminal(self, global: &Global) -> Terminal {
        let mut terminal = Terminal::new(if global.json {
            Form::Events
        } else {
            Form::Text
        });
        (terminal.yes, terminal.show_secrets) = (global.yes, self.show_secrets);
        terminal
    }
}
