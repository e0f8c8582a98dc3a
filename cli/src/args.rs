//! What every command takes, and flags that several do. A command's own arguments are in its file under `commands/`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches};
use pentaform_codegen::Language;

use crate::commands::Command;
use crate::help;

/// Infrastructure as code in Rust, TypeScript, Python, Go, C# or YAML
#[derive(clap::Parser)]
#[command(name = "pentaform", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Run as if started in this folder
    #[arg(short = 'C', long = "cwd", global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// The stack to work on [default: the one from `stack select`, or dev]
    #[arg(short = 's', long = "stack", global = true, value_name = "NAME")]
    pub named_stack: Option<String>,
    /// The named stack, or else the selected one.
    #[arg(skip)]
    pub stack: String,
    /// Print JSON, one value a line: the result, or a run's events
    #[arg(long, global = true)]
    pub json: bool,
    /// Make changes without asking
    #[arg(short, long, alias = "auto-approve", global = true)]
    pub yes: bool,
}

#[derive(clap::Args)]
pub struct Only {
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long = "only", value_name = "NAME,...", value_delimiter = ',')]
    pub names: Vec<String>,
}

#[derive(clap::Args)]
pub struct Deps {
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long = "deps", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

/// Every command and flag, with its help.
pub fn command() -> clap::Command {
    help::with_examples(Cli::command())
}

pub fn parse() -> Result<Cli, clap::Error> {
    let matches = command().try_get_matches().map_err(help::with_advice)?;
    Cli::from_arg_matches(&matches)
}

/// The running command, such as `state rm`, without its arguments, which may be secret.
pub fn command_name() -> String {
    let matches = Cli::command().get_matches();
    let levels = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    levels.map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}

/// Parses one of `names`, which help and completions then offer.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn language() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(Language::name))
}
