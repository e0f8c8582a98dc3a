//! `pentaform config set`.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentaform_runtime::Value;
use pentaform_schema::{nearest, suggest};

use super::changed;
use super::keys::{find, path};
use crate::project::{self, Project};
use crate::report::warn;
use crate::stack::{self, Stack};

#[derive(clap::Args)]
pub struct Args {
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

pub fn run(stack: &Stack, args: Args) -> Result<()> {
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
