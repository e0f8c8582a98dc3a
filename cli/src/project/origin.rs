//! The `source` of a package.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pentaform_schema::{is_package_name, nearest, suggest};
use serde::Deserialize;

/// The built-in package that serves custom resources, its source and its kind of provider.
pub const KUBERNETES: &str = "kubernetes";

/// Where a package comes from.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Origin {
    Host,
    Kubernetes,
    Schema(PathBuf),
    /// A file or folder of CustomResourceDefinitions.
    Crd(PathBuf),
    /// A path, or a name perhaps with `@version`.
    Pulumi(String),
    /// `[host/]namespace/type`, perhaps with `@version`.
    Terraform(String),
    /// A file of ROS resource types.
    Ros(PathBuf),
}

impl Origin {
    /// Whether its schema may refer to other packages.
    pub fn takes_deps(&self) -> bool {
        matches!(self, Origin::Schema(_) | Origin::Pulumi(_))
    }

    /// Whether its schema is made from the project's own files, and follows them.
    pub fn is_file(&self) -> bool {
        matches!(self, Origin::Schema(_) | Origin::Crd(_) | Origin::Ros(_))
    }

    /// Whether the user chooses the package's name.
    pub fn takes_name(&self) -> bool {
        matches!(self, Origin::Crd(_) | Origin::Ros(_) | Origin::Terraform(_))
    }

    /// The same source with its path, if it has one, replaced.
    pub fn moved(&self, moved: impl Fn(&Path) -> PathBuf) -> Origin {
        match self {
            Origin::Schema(path) => Origin::Schema(moved(path)),
            Origin::Crd(path) => Origin::Crd(moved(path)),
            Origin::Ros(path) => Origin::Ros(moved(path)),
            // A plugin's path is told from its name by a slash.
            Origin::Pulumi(plugin) if plugin.contains('/') => {
                let path = moved(Path::new(plugin)).display().to_string();
                let start = if path.contains('/') { "" } else { "./" };
                Origin::Pulumi(format!("{start}{path}"))
            }
            other => other.clone(),
        }
    }
}

/// What follows `terraform:` or `pulumi:`, without its `@VERSION`.
pub fn without_version(requirement: &str) -> &str {
    requirement.split('@').next().unwrap_or_default()
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Origin, String> {
        match text.split_once(':').filter(|(_, rest)| !rest.is_empty()) {
            None if text == "host" => Ok(Origin::Host),
            None if text == KUBERNETES => Ok(Origin::Kubernetes),
            Some(("schema", path)) => Ok(Origin::Schema(path.into())),
            Some(("crd", path)) => Ok(Origin::Crd(path.into())),
            Some(("pulumi", plugin)) => Ok(Origin::Pulumi(plugin.to_owned())),
            Some(("terraform", requirement)) => Ok(Origin::Terraform(requirement.to_owned())),
            Some(("ros", path)) => Ok(Origin::Ros(path.into())),
            _ => Err(match meant(text) {
                Some(meant) => format!("`{text}` is not a source; {}", suggest(meant)),
                None => format!(
                    "`{text}` is not a source; write `terraform:NAMESPACE/TYPE[@VERSION]`, as in \
                     `terraform:hashicorp/aws`, or `host`, `kubernetes`, `schema:FILE`, \
                     `crd:FILE`, `ros:FILE` or `pulumi:PLUGIN`"
                ),
            }),
        }
    }
}

impl TryFrom<String> for Origin {
    type Error = String;

    fn try_from(text: String) -> Result<Origin, String> {
        text.parse()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Ros(path) => write!(f, "ros:{}", path.display()),
            Origin::Host => f.write_str("host"),
            Origin::Kubernetes => f.write_str(KUBERNETES),
            Origin::Schema(path) => write!(f, "schema:{}", path.display()),
            Origin::Crd(path) => write!(f, "crd:{}", path.display()),
            Origin::Pulumi(plugin) => write!(f, "pulumi:{plugin}"),
            Origin::Terraform(requirement) => write!(f, "terraform:{requirement}"),
        }
    }
}

/// What `text`, which is no source, was probably meant to be.
fn meant(text: &str) -> Option<String> {
    if let Some((kind, rest)) = text.split_once(':').filter(|(_, rest)| !rest.is_empty()) {
        let kinds = ["terraform", "schema", "crd", "ros", "pulumi"];
        return Some(format!("{}:{rest}", nearest(kind, kinds)?));
    }
    let address = without_version(text);
    match (nearest(text, ["host", KUBERNETES]), address.split_once('/')) {
        (Some(built_in), _) => Some(built_in.to_owned()),
        (_, Some((namespace, kind))) if is_package_name(namespace) && is_package_name(kind) => {
            Some(format!("terraform:{text}"))
        }
        _ => None,
    }
}
