//! `pentaform config`: the settings in `pentaform.<stack>.toml`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{did_you_mean, nearest, suggest};

use crate::args::Global;
use crate::display::shown;
use crate::project::{self, Project};
use crate::report::{self, warn};
use crate::stack::{self, Stack};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Set a setting, for the program or for a provider
    Set(Set),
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

#[derive(clap::Args)]
pub struct Set {
    /// Such as `size`, `db.replicas`, or `aws.region` for a package's provider
    key: String,
    /// Without it, the value is read from standard input
    #[arg(allow_negative_numbers = true)]
    value: Option<String>,
    /// Seal the value, and mask it wherever it goes
    #[arg(long)]
    secret: bool,
    /// How to read the value [default: as text, unless it is an integer, true or false]
    #[arg(long = "type", value_enum, value_name = "TYPE")]
    kind: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Text, whatever it looks like
    String,
    /// Any JSON but null: a number, a list or a table
    Json,
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let stack = Stack::here(&global.stack)?;
        stack.options()?;
        match self {
            Command::Set(args) => set(&stack, args)?,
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

fn set(stack: &Stack, args: Set) -> Result<()> {
    let mut path = path(&args.key)?;
    let present = stack.values(|_| false)?;
    // A secret does not become plain through a forgotten flag.
    let is_secret = |path: &[String]| find(&present, path).is_some_and(Value::has_secret);
    let secret = args.secret || is_secret(&path);
    let text = args.value.map_or_else(read_value, Ok)?;
    let json = serde_json::from_str::<serde_json::Value>(&text).map(Value::from);
    let (mut value, parsed) = match args.kind {
        Some(Kind::Json) => (json.context("the value is not JSON")?, None),
        Some(Kind::String) => (Value::String(text.clone()), None),
        None => (Value::String(text.clone()), json.ok()),
    };
    ensure!(value != Value::Null, "a setting cannot be null; remove it");
    value = value.secret_if(secret);

    let packages = project::package_names(stack.dir())?;
    let meant = nearest(&path[0], packages.iter().map(String::as_str));
    let is_new_table = path.len() > 1 && !present.contains_key(&path[0]);
    if let Some(package) = meant.filter(|it| is_new_table && **it != path[0]) {
        let hint = suggest(package);
        warn(format_args!(
            "`{}` is no package, so this is for the program; {hint}",
            path[0]
        ));
    }
    if packages.contains(&path[0]) {
        let project = Project::open()?;
        let mut packages = project.model.package_ids();
        let package = packages.find(|id| project.model[*id].name == path[0]);
        let package = package.context("the package is not in the project")?;
        let typed =
            stack::catalog(&project).package_setting(package, &mut path[1..], value, parsed);
        value = typed.map_err(|error| anyhow!("cannot set `{}`: {error}", args.key))?;
        value = value.secret_if(is_secret(&path));
    } else if let Some(typed @ (Value::Int(_) | Value::Bool(_))) = parsed {
        // Only where the program gets the same text back, so that `007` and `1.10` stay.
        let as_text = typed.to_json().to_string();
        if !secret && as_text == text {
            value = typed;
        }
    }
    let is_table = |value: &Value| matches!(value, Value::Object(_));
    if find(&present, &path).is_some_and(is_table) && !is_table(value.peeled()) {
        bail!(
            "`{}` is a table of settings; set one of them, or remove it first",
            args.key
        );
    }

    let mut file = stack.file()?;
    if value.has_secret() {
        let key = stack.key_for(&mut file)?;
        stack::own_keyring()?.take_notice().inspect(|it| warn(it));
        file.seal(&path, &value, &key)?;
    } else {
        file.set(&path, &value)?;
    }
    file.save()?;
    changed("Set", &path, value.has_secret())
}

/// Without the line break that ends it, and a byte order mark that a file may start with.
fn read_value() -> Result<String> {
    let text = match io::stdin().is_terminal() {
        true => rpassword::prompt_password("Value (not shown): "),
        false => io::read_to_string(io::stdin()),
    };
    let text = text.context("cannot read the value")?;
    let text = text.trim_start_matches('\u{feff}');
    let text = (text.strip_suffix("\r\n").or(text.strip_suffix('\n'))).unwrap_or(text);
    ensure!(
        !text.is_empty(),
        "no value was given; for an empty one, pass \"\" as the argument"
    );
    Ok(text.to_owned())
}

fn changed(verb: &str, path: &[String], secret: bool) -> Result<()> {
    let (key, how) = (dotted(path), if secret { ", as a secret" } else { "" });
    let json = serde_json::json!({"key": key, "secret": secret});
    Ok(report::result(&json, format_args!("{verb} {key}{how}."))?)
}

fn path(key: &str) -> Result<Vec<String>> {
    let Ok(parts) = toml_edit::Key::parse(key) else {
        bail!(
            "{key:?} is no key: join names with dots, as in `aws.region`, and put double quotes \
             around one that has more than letters, digits, `-` and `_`"
        );
    };
    let path: Vec<String> = parts.iter().map(|part| part.get().to_owned()).collect();
    ensure!(
        path[0] != stack::TABLE && path.iter().all(|name| name != stack::SEALED),
        "`{key}` is Pentaform's own, and no setting; see `pentaform key` and `pentaform stack`"
    );
    Ok(path)
}

fn dotted(path: &[String]) -> String {
    let names = path
        .iter()
        .map(|name| toml_edit::Key::new(name).to_string());
    names.collect::<Vec<_>>().join(".")
}

fn find<'a>(all: &'a Properties, path: &[String]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    match all.get(first)? {
        value if rest.is_empty() => Some(value),
        Value::Object(inner) => find(inner, rest),
        _ => None,
    }
}

fn require<'a>(all: &'a Properties, path: &[String]) -> Result<&'a Value> {
    find(all, path).with_context(|| {
        let key = dotted(path);
        let leaves = stack::leaves(all.clone());
        let keys: Vec<String> = leaves.iter().map(|(path, _)| dotted(path)).collect();
        let keys = keys.iter().map(String::as_str);
        let hint = did_you_mean(&key, keys, "see `pentaform config list`");
        format!("`{key}` is not set; {hint}")
    })
}
