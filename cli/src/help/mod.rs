//! What `--help` and the man pages say beyond each flag's own description.

mod examples;
#[cfg(test)]
mod tests;

use clap::error::{ContextKind, ContextValue};
use pentaform_schema::suggest;

pub const EXIT_STATUS: &str =
    "0 success, 1 failure, 2 wrong usage, 3 changes under `preview --expect-no-changes`.";

/// What users of other tools may type, and what to do here.
const ADVICE: &[(&[&str], &str)] = &[
    (&["init"], "`pentaform new LANG DIR` makes a project"),
    (&["get"], "`pentaform install` generates the project's SDKs"),
    (
        &["provider", "package", "plugin"],
        "`pentaform add SOURCE` adds a package, with its provider",
    ),
    (
        &["login", "logout", "whoami"],
        "there is no account: state is in .pentaform/, or in the `store` that a stack's file names",
    ),
    (
        &["synth"],
        "nothing is synthesised: `pentaform preview` runs the program and shows the plan",
    ),
    (&["version"], "`pentaform --version` prints the version"),
    (&["--diff"], "a plan always shows how properties change"),
    (
        &["--skip-preview", "--non-interactive"],
        "--yes makes the changes without asking; the program runs only once",
    ),
    (
        &["--preview-only", "--dry-run"],
        "a command shows its changes and asks first; `pentaform preview` never changes anything",
    ),
    (
        &["--path"],
        "a key with dots is always a path, as in `db.replicas`",
    ),
    (
        &["--plaintext"],
        "a new setting is plain unless you pass --secret",
    ),
];

/// Adds the examples to the help of `root` and of every command under it.
pub fn with_examples(root: clap::Command) -> clap::Command {
    let root = add_examples(root, "pentaform");
    let (examples, heading) = (root.get_after_help(), root.get_styles().get_header());
    let examples = examples.map(|it| it.ansi().to_string()).unwrap_or_default();
    let text = format!("{examples}\n{heading}Exit status:{heading:#} {EXIT_STATUS}");
    root.after_help(text)
}

fn add_examples(command: clap::Command, path: &str) -> clap::Command {
    let heading = command.get_styles().get_header();
    let mut text = format!("{heading}Examples:{heading:#}\n");
    for (purpose, line) in examples(&command, path) {
        text += &format!("  # {purpose}\n  {line}\n");
    }
    command.after_help(text).mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        add_examples(inner, &path)
    })
}

/// Each example's purpose and command line. A group has the first of each of its commands.
pub fn examples(command: &clap::Command, path: &str) -> Vec<(&'static str, &'static str)> {
    if path == "pentaform" {
        return examples::TOUR.to_vec();
    }
    let of_inner = |inner: &clap::Command| {
        let examples = examples(inner, &format!("{path} {}", inner.get_name()));
        examples.into_iter().next()
    };
    let is_of_it = |(_, line): &(&str, &str)| {
        (line.strip_prefix(path)).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    match command.has_subcommands() {
        true => command.get_subcommands().filter_map(of_inner).collect(),
        false => examples::ALL.iter().copied().filter(is_of_it).collect(),
    }
}

/// `root` and the commands under it that users are told of, each with the words that run it.
pub fn commands(root: &clap::Command) -> Vec<(String, &clap::Command)> {
    let mut all = vec![(root.get_name().to_owned(), root)];
    for inner in root.get_subcommands().filter(|inner| !inner.is_hide_set()) {
        let within = |(path, command)| (format!("{} {path}", root.get_name()), command);
        all.extend(commands(inner).into_iter().map(within));
    }
    all
}

/// Says what was meant as all other errors do, and answers a command or flag of Pulumi, Terraform
/// or CDKTF that is not one here.
pub fn with_advice(mut error: clap::Error) -> clap::Error {
    use ContextKind::*;
    // In `state get`, the word is not CDKTF's `get`.
    let is_first = (error.get(Usage)).is_some_and(|it| it.to_string().contains("pentaform ["));
    let command = error.get(InvalidSubcommand).filter(|_| is_first);
    let typed = command.or(error.get(InvalidArg));
    let typed = typed.map(ContextValue::to_string).unwrap_or_default();
    let advice = ADVICE.iter().find(|(words, _)| words.contains(&&*typed));
    let kinds = [SuggestedSubcommand, SuggestedArg, SuggestedValue];
    let meant = kinds
        .into_iter()
        .find_map(|kind| match error.remove(kind)? {
            // The likeliest is last.
            ContextValue::Strings(mut several) => several.pop(),
            one => Some(one.to_string()),
        });
    if let Some(tip) = (advice.map(|(_, advice)| advice.to_string())).or(meant.map(suggest)) {
        error.insert(Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
