//! A file per command, each with its `Args` and its `run`.

mod add;
mod completions;
mod config;
mod convert;
mod deploy;
mod docs;
mod generate;
mod generated;
mod graph;
mod install;
mod key;
mod man;
mod new;
mod output;
mod schema;
mod stack;
mod state;

use std::process::ExitCode;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a project with a working program
    New(new::Args),
    /// Add a package to the project, or change one
    Add(add::Args),
    /// Generate the project's SDKs, and make its own tools see them
    Install,
    /// Show what `up` would do
    #[command(aliases = ["plan", "diff"])]
    Preview(deploy::preview::Args),
    /// Run the program, show the plan, ask, and make the changes
    #[command(aliases = ["apply", "deploy"])]
    Up(deploy::up::Args),
    /// Read the stack's objects into state, and show how they have drifted
    Refresh(deploy::refresh::Args),
    /// Delete the stack's resources
    Destroy(deploy::destroy::Args),
    /// Bring an existing object, or the state of Terraform or Pulumi, into the stack
    Import(deploy::import::Args),
    /// Print the stack's outputs
    Output(output::Args),
    /// Print how the stack's resources depend on each other, for Graphviz or Mermaid
    Graph(graph::Args),
    /// Read or change the stack's settings
    #[command(subcommand)]
    Config(config::Command),
    /// Manage your key, and who can open the stack's secrets
    #[command(subcommand)]
    Key(key::Command),
    /// Make, list, select or remove stacks, and move their state
    #[command(subcommand)]
    Stack(stack::Command),
    /// Look at the stack's state, or mend it
    #[command(subcommand)]
    State(state::Command),
    /// Serve one unit test; the SDKs start it
    #[command(hide = true)]
    Mock(deploy::mock::Args),
    /// Generate SDKs from a schema
    Generate(generate::Args),
    /// Write a schema's reference docs, as a static site or as Markdown
    Docs(docs::Args),
    /// Turn a declarative program into a project in one of the five languages
    Convert(convert::Args),
    /// Check, compare or import schemas
    #[command(subcommand)]
    Schema(schema::Command),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the man page, or write one for every command
    Man(man::Args),
}

impl Command {
    /// Whether `--json` makes it print a stream of events.
    pub fn is_run(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Preview(_) | Up(_) | Refresh(_) | Destroy(_) | Import(_)
        )
    }

    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Generate(args) => generate::run(args, global),
            Command::Docs(args) => docs::run(args),
            Command::New(args) => new::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Add(args) => add::run(args),
            Command::Install => install::run(),
            Command::Preview(args) => deploy::preview::run(args, global),
            Command::Up(args) => deploy::up::run(args, global),
            Command::Refresh(args) => deploy::refresh::run(args, global),
            Command::Destroy(args) => deploy::destroy::run(args, global),
            Command::Import(args) => deploy::import::run(args, global),
            Command::Output(args) => output::run(args, global),
            Command::Graph(args) => graph::run(args, global),
            Command::Config(command) => command.run(global),
            Command::Key(command) => command.run(global),
            Command::Stack(command) => command.run(global),
            Command::State(command) => command.run(global),
            Command::Mock(args) => deploy::mock::run(args, global),
            Command::Schema(command) => command.run(),
            Command::Completions(args) => completions::run(args),
            Command::Man(args) => man::run(args),
        }
    }
}
