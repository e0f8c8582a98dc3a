//! An SDK's `pyproject.toml`.

use pentaform_schema::PackageId;
use serde::Serialize;

use super::PYTHON;
use crate::doc;
use crate::layout::{Package, Sdk};
use crate::text::{GENERATED, quoted};

#[derive(Serialize)]
pub struct Manifest<'a> {
    generated: &'static str,
    #[serde(flatten)]
    own: Distribution,
    import: &'a str,
    description: String,
    license: Option<String>,
    dependencies: Vec<Distribution>,
}

#[derive(Serialize)]
struct Distribution {
    name: String,
    version: String,
    folder: String,
}

pub fn lower<'a>(sdk: &'a Sdk, package: &Package) -> Manifest<'a> {
    let schema = &sdk.model[package.id];
    let core = Distribution {
        name: "pentaform".to_owned(),
        version: local_version(env!("CARGO_PKG_VERSION")),
        folder: "pentaform".to_owned(),
    };
    let others = package.dependencies.iter().map(|&id| distribution(sdk, id));
    let description = doc::line(schema.description.as_deref().unwrap_or_default(), PYTHON);
    Manifest {
        generated: GENERATED,
        own: distribution(sdk, package.id),
        import: &sdk.names.package(package.id).import,
        // TOML reads these Python literals alike.
        description: quoted(&description, PYTHON),
        license: schema.license.as_ref().map(|text| quoted(text, PYTHON)),
        dependencies: [core].into_iter().chain(others).collect(),
    }
}

fn distribution(sdk: &Sdk, id: PackageId) -> Distribution {
    let folder = sdk.names.package(id).folder.clone();
    Distribution {
        name: format!("pentaform-{folder}"),
        version: local_version(&sdk.model[id].version),
        folder,
    }
}

/// A semantic version as a PEP 440 one with a local label. No public index can hold such a
/// version, so a stranger's package of the same name can never satisfy one of our requirements.
fn local_version(semantic: &str) -> String {
    let (release, rest) = semantic.split_once(['-', '+']).unwrap_or((semantic, ""));
    let labels = rest.split(|c: char| !c.is_ascii_alphanumeric());
    let labels: Vec<&str> = labels
        .filter(|it| !it.is_empty())
        .chain(["local"])
        .collect();
    format!("{release}+{}", labels.join(".").to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::local_version;

    #[test]
    fn a_prerelease_goes_into_the_label() {
        assert_eq!(local_version("1.2.3"), "1.2.3+local");
        assert_eq!(local_version("1.0.0-RC.1+a--b"), "1.0.0+rc.1.a.b.local");
    }
}
