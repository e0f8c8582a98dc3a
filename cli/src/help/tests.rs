use std::path::Path;

use clap::error::ErrorKind;

use super::{commands, examples};
use crate::args;

#[test]
fn every_command_has_examples_that_parse() {
    let root = args::command();
    root.clone().debug_assert();
    let mut shown = Vec::new();
    for (path, command) in commands(&root) {
        let examples = examples(command, &path);
        assert!(!examples.is_empty(), "`{path}` needs one in examples.rs");
        shown.extend(examples);
    }
    for example @ (_, line) in examples::ALL.iter().chain(examples::TOUR) {
        assert!(shown.contains(example), "no help shows `{line}`");
        let words = shlex::split(line).unwrap().into_iter();
        let words = words.take_while(|word| !["|", ">", "&&"].contains(&word.as_str()));
        if let Err(error) = root.clone().try_get_matches_from(words) {
            assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{line}\n{error}");
        }
    }
}

#[test]
fn every_argument_is_described() {
    for (path, command) in commands(&args::command()) {
        for argument in command.get_arguments() {
            let name = argument.get_id();
            assert!(argument.get_help().is_some(), "`{name}` of `{path}`");
        }
    }
}

#[test]
fn the_reference_has_the_real_commands_and_flags() {
    let mut root = args::command().disable_help_subcommand(true);
    root.build();
    let leaves = (commands(&root).into_iter()).filter(|(_, command)| !command.has_subcommands());
    let rows = String::from_iter(leaves.map(|(path, command)| row(&path, command)));
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/commands.md");
    let page = std::fs::read_to_string(&file).unwrap();
    for global in root.get_arguments().filter(|it| it.is_global_set()) {
        assert!(page.contains(&format!("| {} |", flag(global))), "{global}");
    }
    let head = "| Command | Does | Flags |\n|---|---|---|\n";
    let (before, rest) = page.split_once(head).unwrap();
    let (listed, after) = rest.split_at(rest.find("\n\n").unwrap() + 1);
    if std::env::var_os("PENTAFORM_UPDATE_DOCS").is_some() {
        return std::fs::write(file, [before, head, &rows, after].concat()).unwrap();
    }
    assert!(
        listed == rows,
        "docs/commands.md is stale; refresh it with: \
         PENTAFORM_UPDATE_DOCS=1 cargo test --workspace --bin pentaform the_reference"
    );
}

fn row(path: &str, command: &clap::Command) -> String {
    let mut usage = path.trim_start_matches("pentaform ").to_owned();
    for positional in command.get_positionals() {
        usage += &format!(" {}", positional.to_string().replace(['<', '>'], ""));
    }
    let is_own =
        |it: &&clap::Arg| !it.is_positional() && !it.is_global_set() && it.get_id() != "help";
    let flags = Vec::from_iter(command.get_arguments().filter(is_own).map(flag));
    let about = command.get_about().unwrap();
    format!("| `{usage}` | {about} | {} |\n", flags.join(", "))
}

fn flag(argument: &clap::Arg) -> String {
    let short = argument.get_short().map(|letter| format!("-{letter}, "));
    let long = argument.to_string().replace(['<', '>'], "");
    let flag = format!("`{}{long}`", short.unwrap_or_default());
    match argument.is_required_set() {
        true => format!("**{flag}**"),
        false => flag,
    }
}
