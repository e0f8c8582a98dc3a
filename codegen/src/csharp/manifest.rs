//! An SDK's project file, and the file that a program's project imports.

use pentaform_schema::PackageId;
use serde_json::json;

use super::comment::escape;
use crate::layout::{Package, Sdk};
use crate::templates::Templates;
use crate::{Error, File, Language, doc};

pub fn files(sdk: &Sdk, package: &Package, templates: &Templates) -> Result<[File; 2], Error> {
    let (schema, names) = (&sdk.model[package.id], sdk.names.package(package.id));
    let project_of = |id: PackageId| format!("{}.csproj", sdk.names.package(id).import);
    let dependencies = (package.dependencies.iter())
        .map(|&id| format!("{}/{}", sdk.names.package(id).folder, project_of(id)));
    let metadata = [
        ("Description", &schema.description),
        ("PackageLicenseExpression", &schema.license),
        ("PackageProjectUrl", &schema.homepage),
        ("RepositoryUrl", &schema.repository),
    ];
    let metadata = metadata.into_iter().filter_map(|(element, text)| {
        Some(json!({"element": element, "text": property(text.as_ref()?)}))
    });
    let project = json!({
        "version": property(&schema.version),
        "metadata": Vec::from_iter(metadata),
        "dependencies": Vec::from_iter(dependencies),
    });
    let reference = json!({"namespace": names.import, "alias": alias(sdk, package.id)});
    Ok([
        templates.file(project_of(package.id), "project", &project)?,
        templates.file("Reference.props", "reference", &reference)?,
    ])
}

/// What programs call a package. It cannot be the name of a global namespace, which a schema may choose.
pub fn alias(sdk: &Sdk, package: PackageId) -> Option<&str> {
    let name = sdk.names.package(package).name.as_str();
    let is_root = |it: &Package| {
        let import = &sdk.names.package(it.id).import;
        import.split('.').next() == Some(name)
    };
    (!sdk.packages.iter().any(is_root)).then_some(name)
}

/// Text as the value of a property, in which MSBuild would otherwise evaluate `$(...)` and the like.
fn property(text: &str) -> String {
    let mut inert = String::new();
    for character in doc::line(text, Language::CSharp).chars() {
        match character {
            '%' | '$' | '@' | '\'' | ';' | '?' | '*' => {
                inert += &format!("%{:02X}", u32::from(character));
            }
            _ => inert.push(character),
        }
    }
    escape(&inert)
}
