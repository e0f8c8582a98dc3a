//! `pentaform config`: the settings in `pentaform.<stack>.toml`.

mod keys;
mod set;

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Value;

use self::keys::{dotted, path, require};
use crate::args::Global;
use crate::display::shown;
use crate::report;
use crate::stack::{self, Stack};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Set a setting, for the program or for a provider
    Set(set::Args),
    /// Print a setting; a string is printed as it is
    Get {
        /// Such as `size` or `aws.region`
        key: String,
        /// Print secrets too
        #[arg(long)]
        show_secrets: bool,
    },
    /// Print every setting
    #[command(alias = "ls")]
    List {
        /// Print secrets too
        #[arg(long)]
        show_secrets: bool,
    },
    /// Remove a setting, or a table of them
    #[command(alias = "remove")]
    Rm {
        /// Such as `size` or `aws.region`
        key: String,
    },
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let stack = Stack::here(&global.stack)?;
        match self {
            Command::Set(args) => set::run(&stack, args)?,
            Command::Get { key, show_secrets } => {
                let path = path(&key)?;
                let all = stack.values(|secret| show_secrets && secret.starts_with(&path))?;
                report::value(&shown(require(&all, &path)?, show_secrets))?;
            }
            Command::List { show_secrets } => {
                let all = stack.values(|_| show_secrets)?;
                let line = |(path, value): (Vec<_>, _)| {
                    format!("{} = {}\n", dotted(&path), shown(&value, show_secrets))
                };
                let text = String::from_iter(stack::leaves(all.clone()).into_iter().map(line));
                report::result(&shown(&Value::Object(all), show_secrets), text)?;
            }
            Command::Rm { key } => {
                let path = path(&key)?;
                require(&stack.values(|_| false)?, &path)?;
                let mut file = stack.file()?;
                file.remove(&path)?;
                file.save()?;
                changed("Removed", &path, false)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn changed(verb: &str, path: &[String], secret: bool) -> Result<()> {
    let (key, how) = (dotted(path), if secret { ", as a secret" } else { "" });
    let json = serde_json::json!({"key": key, "secret": secret});
    Ok(report::result(&json, format_args!("{verb} {key}{how}."))?)
}
