//! Node runs `index.ts` as it stands, so there is nothing to build. The SDKs are linked as `npm
//! install` would link them.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;

use super::{Toolchain, Workspace, find_tool, write_if_changed};
use crate::project::files;

const MANIFEST: &str = "package.json";
const ENTRY: &str = "index.ts";
const SDKS: &str = "sdks/typescript/";
const BARE_MANIFEST: &str = "{\n  \"private\": true,\n  \"type\": \"module\"\n}\n";

/// The folder of each SDK from the project's, by the name that it is imported as.
type Sdks = BTreeMap<String, String>;

pub struct TypeScript;

impl Toolchain for TypeScript {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let sdks = sdks(workspace)?;
        let path = workspace.dir.join(MANIFEST);
        let text = files::read(&path)?.unwrap_or_else(|| BARE_MANIFEST.to_owned());
        let (text, dropped) = with_dependencies(&text, &sdks)
            .with_context(|| format!("cannot add the SDKs to {}", path.display()))?;
        write_if_changed(&path, &text)?;

        let modules = workspace.dir.join("node_modules");
        for link in dropped.iter().map(|name| modules.join(name)) {
            if link.is_symlink() && !link.exists() {
                fs::remove_file(&link)
                    .with_context(|| format!("cannot remove {}", link.display()))?;
            }
        }
        for (name, folder) in &sdks {
            link(&workspace.dir, name, folder)
                .with_context(|| format!("cannot link {}", modules.join(name).display()))?;
        }
        Ok(())
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let entry = workspace.dir.join(ENTRY);
        if !entry.is_file() {
            bail!(
                "there is no {}; a TypeScript program starts there",
                entry.display()
            );
        }
        let mut node = Command::new(find_tool(&["node"], "Node.js 22.18 or later")?);
        node.arg(workspace.sdks.join("pentaform/src/launch.js"))
            .arg(entry)
            .current_dir(&workspace.dir);
        Ok(node)
    }
}

fn sdks(workspace: &Workspace) -> Result<Sdks> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    let folders = workspace.packages.iter().map(String::as_str);
    let named = folders.chain(["pentaform"]).map(|folder| {
        let path = workspace.sdks.join(folder).join(MANIFEST);
        let manifest: Named = serde_json::from_str(&files::read(&path)?.unwrap_or_default())
            .with_context(|| format!("cannot read {}; run `pentaform install`", path.display()))?;
        Ok((manifest.name, format!("{SDKS}{folder}")))
    });
    named.collect()
}

/// A manifest that depends on exactly these SDKs, and the names of those that it no longer has.
/// All else stays as it was written.
fn with_dependencies(text: &str, sdks: &Sdks) -> Result<(String, Vec<String>)> {
    let json = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut manifest: IndexMap<String, Box<RawValue>> = serde_json::from_str(&json)?;
    let before: BTreeMap<String, String> = match manifest.get("dependencies") {
        Some(listed) => serde_json::from_str(listed.get()).context("in its dependencies")?,
        None => BTreeMap::new(),
    };
    let mut after = before.clone();
    after.retain(|name, source| {
        sdk_folder(source).is_none_or(|it| sdks.get(name).is_some_and(|folder| folder == it))
    });
    for (name, folder) in sdks {
        let source = after
            .entry(name.clone())
            .or_insert(format!("file:{folder}"));
        if sdk_folder(source).is_none() {
            bail!(
                "it depends on {name} {source}, and {folder} has that name; remove the dependency"
            );
        }
    }
    if after == before {
        return Ok((text.to_owned(), Vec::new()));
    }

    let second_line = json.lines().nth(1).unwrap_or_default();
    let indent = match &second_line[..second_line.len() - second_line.trim_start().len()] {
        "" => "  ",
        indent => indent,
    };
    let listed = pretty(&after, indent)?.replace('\n', &format!("\n{indent}"));
    manifest.insert("dependencies".to_owned(), RawValue::from_string(listed)?);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let text = (pretty(&manifest, indent)? + "\n").replace('\n', line_end);
    let dropped = before.into_keys().filter(|name| !after.contains_key(name));
    Ok((text, dropped.collect()))
}

/// The folder that a dependency is on, if it is one of ours. pnpm and Yarn may write `link:`.
fn sdk_folder(source: &str) -> Option<&str> {
    let path = source
        .strip_prefix("file:")
        .or(source.strip_prefix("link:"))?;
    Some(path.trim_start_matches("./").trim_end_matches('/')).filter(|path| path.starts_with(SDKS))
}

fn pretty(value: &impl Serialize, indent: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent.as_bytes());
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
    Ok(String::from_utf8(bytes)?)
}

/// A package manager's copy of an SDK would go stale, so it is replaced too.
fn link(project: &Path, name: &str, folder: &str) -> Result<()> {
    let (link, sdk) = (
        project.join("node_modules").join(name),
        project.join(folder).canonicalize()?,
    );
    if link.canonicalize().is_ok_and(|target| target == sdk) {
        return Ok(());
    }
    match fs::remove_dir_all(&link) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
        _ => {}
    }
    let parent = link.parent().expect("it is in node_modules");
    fs::create_dir_all(parent)?;
    // A relative link survives a move of the project, unless node_modules is itself a link.
    let relative = "../".repeat(name.split('/').count()) + folder;
    let leads_there = parent
        .join(&relative)
        .canonicalize()
        .is_ok_and(|it| it == sdk);
    Ok(symlink(
        if leads_there { relative.into() } else { sdk },
        link,
    )?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str) -> Result<(String, Vec<String>)> {
        let sdks = [("pentaform".to_owned(), format!("{SDKS}pentaform"))];
        with_dependencies(text, &Sdks::from(sdks))
    }

    #[test]
    fn only_our_dependencies_change() {
        let before = "{\r\n\t\"z\": [1,2],\r\n\t\"dependencies\": {\"left\": \"^1\", \"gone\": \"file:sdks/typescript/gone\"},\r\n\t\"a\": 1.0\r\n}\r\n";
        let after = "{\r\n\t\"z\": [1,2],\r\n\t\"dependencies\": {\r\n\t\t\"left\": \"^1\",\r\n\t\t\"pentaform\": \"file:sdks/typescript/pentaform\"\r\n\t},\r\n\t\"a\": 1.0\r\n}\r\n";
        assert_eq!(
            edited(before).unwrap(),
            (after.to_owned(), vec!["gone".to_owned()])
        );
    }

    #[test]
    fn a_manifest_that_is_right_is_left_alone() {
        let text =
            "\u{feff}{\"dependencies\": {\"pentaform\": \"link:./sdks/typescript/pentaform\"}}";
        assert_eq!(edited(text).unwrap().0, text);
    }

    #[test]
    fn a_dependency_of_the_users_is_never_replaced() {
        let error = edited(r#"{"dependencies": {"pentaform": "^2"}}"#).unwrap_err();
        assert!(
            error.to_string().contains("depends on pentaform ^2"),
            "{error}"
        );
    }
}
