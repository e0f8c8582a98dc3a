//! A setting's key as it is typed, and the path that it stands for.

use anyhow::{Context, Result, bail, ensure};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::did_you_mean;

use crate::stack;

pub fn path(key: &str) -> Result<Vec<String>> {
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

pub fn dotted(path: &[String]) -> String {
    let names = path
        .iter()
        .map(|name| toml_edit::Key::new(name).to_string());
    names.collect::<Vec<_>>().join(".")
}

pub fn find<'a>(all: &'a Properties, path: &[String]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    match all.get(first)? {
        value if rest.is_empty() => Some(value),
        Value::Object(inner) => find(inner, rest),
        _ => None,
    }
}

pub fn require<'a>(all: &'a Properties, path: &[String]) -> Result<&'a Value> {
    find(all, path).with_context(|| {
        let key = dotted(path);
        let leaves = stack::leaves(all.clone());
        if let Some((whole, _)) = leaves
            .iter()
            .find(|(leaf, it)| it.has_secret() && path.starts_with(leaf))
        {
            return format!(
                "`{}` is sealed as one value, so name all of it",
                dotted(whole)
            );
        }
        let keys: Vec<String> = leaves.iter().map(|(path, _)| dotted(path)).collect();
        let keys = keys.iter().map(String::as_str);
        let hint = did_you_mean(&key, keys, "see `pentaform config list`");
        format!("`{key}` is not set; {hint}")
    })
}
