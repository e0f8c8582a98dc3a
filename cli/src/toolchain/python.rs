//! Python: the SDKs go on the module path, so nothing is installed and nothing is built.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use pentaform_codegen::text::GENERATED;
use toml_edit::{Array, DocumentMut, Item, Table};

use super::{Toolchain, Workspace, find_tool, run_build, write_if_changed};
use crate::project::files;

const OLDEST: (u32, u32) = (3, 11);
const NEEDED: &str = "Python 3.11 or later";

/// The settings of `pyproject.toml` that tell type checkers and editors where modules are.
const SEARCH_PATHS: [(&str, &str); 2] = [("mypy", "mypy_path"), ("pyright", "extraPaths")];
const SDKS: &str = "sdks/python/";

pub struct Python;

impl Toolchain for Python {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let path = workspace.dir.join("pyproject.toml");
        let text = files::read(&path)?.unwrap_or_default();
        let folders: Vec<String> = folders(workspace).map(|it| format!("{SDKS}{it}")).collect();
        let joined = join(&text, &folders).with_context(|| format!("in {}", path.display()))?;
        if let Some(text) = joined {
            files::replace(&path, &text)?;
        }
        own_environment(&workspace.dir).map_or(Ok(()), |it| extend_path(&it, &folders))
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        if !workspace.dir.join("__main__.py").is_file() {
            bail!(
                "the program, __main__.py, is not in {}",
                workspace.dir.display()
            );
        }
        let python = interpreter(&workspace.dir)?;
        check_version(&python)?;
        // Relative, since a module path cannot hold a folder with a colon in its name.
        let ours = folders(workspace).map(|folder| Path::new(SDKS).join(folder));
        let theirs = env::var_os("PYTHONPATH").filter(|path| !path.is_empty());
        let path = env::join_paths(ours.chain(theirs.iter().flat_map(env::split_paths)))?;
        let mut command = Command::new(python);
        // `-P` keeps the project's modules from hiding those that the launcher imports.
        command.args(["-P", "-u", "-m", "pentaform._launcher", "."]);
        command.current_dir(&workspace.dir).env("PYTHONPATH", path);
        Ok(command)
    }
}

fn folders(workspace: &Workspace) -> impl Iterator<Item = &str> {
    let packages = workspace.packages.iter().map(String::as_str);
    ["pentaform"].into_iter().chain(packages)
}

fn own_environment(project: &Path) -> Option<PathBuf> {
    let mut folders = [".venv", "venv"].into_iter().map(|name| project.join(name));
    folders.find(|folder| folder.join("pyvenv.cfg").is_file())
}

/// Lets whatever runs in the project's own environment, such as a test runner, import the SDKs.
/// An active one is left alone, as other projects may share it.
fn extend_path(environment: &Path, folders: &[String]) -> Result<()> {
    let lines = folders.iter().map(|it| format!("../../../../{it}\n"));
    let text = format!("# {GENERATED}\n{}", lines.collect::<String>());
    let versions = environment.join("lib").read_dir().into_iter().flatten();
    let sites = versions.flatten().map(|it| it.path().join("site-packages"));
    (sites.filter(|site| site.is_dir()))
        .try_for_each(|site| write_if_changed(&site.join("pentaform-sdks.pth"), &text))
}

/// That of the active virtual environment, or else the project's own, or else the one on PATH.
fn interpreter(project: &Path) -> Result<PathBuf> {
    let active = env::var_os("VIRTUAL_ENV").filter(|folder| !folder.is_empty());
    let Some(environment) = active
        .map(PathBuf::from)
        .or_else(|| own_environment(project))
    else {
        return find_tool(&["python3", "python"], NEEDED);
    };
    let python = std::path::absolute(environment.join("bin/python"))?;
    if !python.is_file() {
        bail!(
            "the virtual environment {} has no working Python; make it again with `python3 -m venv`",
            environment.display()
        );
    }
    Ok(python)
}

fn check_version(python: &Path) -> Result<()> {
    let printed = run_build(Command::new(python).arg("--version"))?;
    let mut numbers = printed.split([' ', '.']).filter_map(|it| it.parse().ok());
    // Python 2 prints its version elsewhere, and so has none.
    if numbers.next().zip(numbers.next()) < Some(OLDEST) {
        bail!("{} is too old; install {NEEDED}", python.display());
    }
    Ok(())
}

/// `pyproject.toml` with `folders` as the only SDKs on each search path, or `None` if it is so now.
fn join(text: &str, folders: &[String]) -> Result<Option<String>> {
    let mut document: DocumentMut = text.parse()?;
    let mut changed = false;
    for (tool, key) in SEARCH_PATHS {
        let settings = table(table(document.as_item_mut(), "tool")?, tool)?;
        let mut paths = match settings.get(key) {
            None => Array::new(),
            Some(item) => match (item.as_array(), item.as_str()) {
                (Some(paths), _) => paths.clone(),
                (_, Some(paths)) => paths.split([',', ':']).map(str::trim).collect(),
                _ => bail!("`tool.{tool}.{key}` must be an array"),
            },
        };
        let listed = paths.iter().filter_map(|path| path.as_str());
        if listed.filter(|path| path.starts_with(SDKS)).eq(folders) {
            continue;
        }
        paths.retain(|path| !path.as_str().is_some_and(|path| path.starts_with(SDKS)));
        if paths.is_empty() {
            paths = Array::new();
        }
        paths.extend(folders);
        settings[key] = toml_edit::value(paths);
        changed = true;
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(changed.then(|| {
        document
            .to_string()
            .replace("\r\n", "\n")
            .replace('\n', line_end)
    }))
}

fn table<'a>(parent: &'a mut Item, key: &str) -> Result<&'a mut Item> {
    let is_inline = parent.is_inline_table();
    let item = &mut parent[key];
    if item.is_none() {
        let mut table = Table::new();
        table.set_implicit(true);
        *item = match is_inline {
            true => toml_edit::value(table.into_inline_table()),
            false => Item::Table(table),
        };
    }
    if !item.is_table_like() {
        bail!("`{key}` must be a table");
    }
    Ok(item)
}

#[cfg(test)]
mod tests {
    use super::join;

    fn joined(text: &str, packages: &[&str]) -> Option<String> {
        let folders = packages.iter().map(|it| format!("sdks/python/{it}"));
        join(text, &Vec::from_iter(folders)).unwrap()
    }

    #[test]
    fn the_users_own_settings_stay() {
        let theirs = "# mine\r\n[tool.mypy]\r\nmypy_path = \"stubs:sdks/python/gone\"\r\n";
        let expected = "# mine\r\n[tool.mypy]\r\nmypy_path = [\"stubs\", \"sdks/python/a\"]\r\n\r\n\
                        [tool.pyright]\r\nextraPaths = [\"sdks/python/a\"]\r\n";
        assert_eq!(joined(theirs, &["a"]).as_deref(), Some(expected));
        assert_eq!(joined(expected, &["a"]), None);
    }

    #[test]
    fn inline_tables_get_the_paths_too() {
        let text = joined("tool = { ruff = {} }\n", &["a"]).unwrap();
        assert_eq!(joined(&text, &["a"]), None);
    }

    #[test]
    fn a_setting_of_the_wrong_kind_is_named() {
        let error = join("[tool.mypy]\nmypy_path = 3\n", &[]).unwrap_err();
        assert_eq!(error.to_string(), "`tool.mypy.mypy_path` must be an array");
    }
}
