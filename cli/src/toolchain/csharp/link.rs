//! Writes `Pentaform.props`, through which a project file gets the core, the SDKs and the libraries.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pentaform_codegen::templates::Templates;
use serde_json::json;

use super::{children_of_kind, project_file};
use crate::project::{SDKS, files};
use crate::toolchain::{Library, Workspace, links};

const PROPS: &str = "sdks/csharp/Pentaform.props";

/// The folder beside the SDKs in which libraries are built. No package can have this name.
const LIBRARIES: &str = ".libraries";

/// What each build of a library has of its own.
const UNSHARED: [&str; 4] = [SDKS, "bin", "obj", ".git"];

pub fn link(workspace: &Workspace) -> Result<()> {
    let templates = Templates::new("csharp/link")?;
    // `sdks` leads from the file to the project's SDKs, and `libraries` from there to project files.
    let write_props = |dir: &Path, sdks: &str, libraries: &[String]| {
        let context = json!({
            "sdks": sdks,
            "packages": workspace.packages,
            "libraries": libraries,
            "is_library": workspace.is_library && dir == workspace.dir,
        });
        files::update(&dir.join(PROPS), &templates.render("props", &context)?)
    };
    let mirrors = workspace.sdks.join(LIBRARIES);
    let mut references = Vec::new();
    let mut mirrored = BTreeSet::new();
    for library in &workspace.libraries {
        // A packed library has no source. NuGet gives it to the program.
        if children_of_kind(&library.dir, "nuspec").next().is_some()
            && children_of_kind(&library.dir, "csproj").next().is_none()
        {
            continue;
        }
        let folder = mirrors.join(&library.name);
        let project = mirror(library, &folder).with_context(|| library.unusable())?;
        write_props(&folder, "../../../../", &references)?;
        references.push(format!("{LIBRARIES}/{}/{project}", library.name));
        mirrored.insert(OsStr::new(&library.name));
    }
    links::retain(&mirrors, |name| mirrored.contains(name))
        .with_context(|| format!("cannot tidy {}", mirrors.display()))?;
    write_props(&workspace.dir, "", &references)?;
    add_import(&project_file(&workspace.dir)?)
}

/// Fills `folder` with links to a library's files, and gives the name of its project file.
///
/// MSBuild takes the folder for the library's own, so it imports the `Pentaform.props` that is
/// there, and writes there. Properties on a reference would not do, as NuGet ignores them.
fn mirror(library: &Library, folder: &Path) -> Result<String> {
    let project = project_file(&library.dir)?;
    ensure!(
        has_import(&files::read_existing(&project)?),
        "{} does not import {PROPS}; run `pentaform install` in its folder",
        project.display()
    );
    links::mirror(&library.dir, folder, |name| {
        UNSHARED.iter().any(|it| name == *it)
    })?;
    let name = project.file_name().unwrap_or_default().to_string_lossy();
    Ok(name.chars().map(inert).collect())
}

/// A character of a file's name, in a form that neither XML nor MSBuild gives a meaning to.
fn inert(character: char) -> String {
    match "%$@';?*\"&<>".contains(character) {
        true => format!("%{:02X}", u32::from(character)),
        false => character.to_string(),
    }
}

fn add_import(project: &Path) -> Result<()> {
    let text = files::read_existing(project)?;
    if has_import(&text) {
        return Ok(());
    }
    let import = format!(r#"<Import Project="{PROPS}" />"#);
    let Some(end) = text.rfind("</Project>") else {
        bail!("add {import} to {}", project.display());
    };
    let newline = files::line_end(&text);
    let (body, close) = text.split_at(end);
    files::update(project, &format!("{body}  {import}{newline}{close}"))
}

fn has_import(project: &str) -> bool {
    project.contains("Pentaform.props")
}
