//! The project's `pyproject.toml`, which is the user's file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::Array;

use super::SITE;
use crate::project::edit::{self, Edited};
use crate::project::files;

const FILE: &str = "pyproject.toml";

/// The settings that tell type checkers and editors where modules are.
const SEARCH_PATHS: [(&str, &str); 2] = [("mypy", "mypy_path"), ("pyright", "extraPaths")];

fn using<T>(project: &Path, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let path = project.join(FILE);
    let text = files::read(&path)?.unwrap_or_default();
    work(&text).with_context(|| format!("in {}", path.display()))
}

pub fn dependencies(project: &Path) -> Result<Vec<String>> {
    using(project, |text| {
        let document = Edited::parse(text)?.document;
        let Some(listed) = document
            .get("project")
            .and_then(|it| it.get("dependencies"))
        else {
            return Ok(Vec::new());
        };
        let texts = |all: &Array| all.iter().map(|it| Some(it.as_str()?.to_owned())).collect();
        (listed.as_array().and_then(texts))
            .context("`project.dependencies` must be an array of strings")
    })
}

pub fn add_site(project: &Path) -> Result<()> {
    match using(project, with_site)? {
        Some(text) => files::replace(&project.join(FILE), &text),
        None => Ok(()),
    }
}

/// The file with our folder on each search path, or `None` if it is so now.
fn with_site(text: &str) -> Result<Option<String>> {
    let mut file = Edited::parse(text)?;
    let mut changed = false;
    for (tool, key) in SEARCH_PATHS {
        let settings = file.table(&["tool", tool]);
        let settings = settings.with_context(|| format!("`tool.{tool}` must be a table"))?;
        let mut paths = match settings.get(key) {
            None => Array::new(),
            Some(item) => match (item.as_array(), item.as_str()) {
                (Some(paths), _) => paths.clone(),
                (_, Some(paths)) => paths.split([',', ':']).map(str::trim).collect(),
                _ => bail!("`tool.{tool}.{key}` must be an array"),
            },
        };
        if !paths.iter().any(|path| path.as_str() == Some(SITE)) {
            edit::insert(&mut paths, SITE);
            edit::set(settings, key, paths);
            changed = true;
        }
    }
    Ok(changed.then(|| file.to_string()))
}

#[cfg(test)]
mod tests {
    use super::with_site;

    #[test]
    fn the_users_own_settings_stay() {
        let theirs = "# mine\r\n[tool.mypy]\r\nmypy_path = \"stubs:more\"\r\n";
        let expected = "# mine\r\n[tool.mypy]\r\n\
                        mypy_path = [\"stubs\", \"more\", \"sdks/python/_site\"]\r\n\r\n\
                        [tool.pyright]\r\nextraPaths = [\"sdks/python/_site\"]\r\n";
        assert_eq!(with_site(theirs).unwrap().as_deref(), Some(expected));
        assert_eq!(with_site(expected).unwrap(), None);
    }

    #[test]
    fn inline_tables_get_the_paths_too() {
        let text = with_site("tool = { ruff = {} }\n").unwrap().unwrap();
        assert_eq!(with_site(&text).unwrap(), None);
    }

    #[test]
    fn a_setting_of_the_wrong_kind_is_named() {
        let error = with_site("[tool.mypy]\nmypy_path = 3\n").unwrap_err();
        assert_eq!(error.to_string(), "`tool.mypy.mypy_path` must be an array");
    }
}
