//! The module paths of the core and the SDKs.

use std::str::FromStr;

use pentaform_schema::PackageId;

use crate::File;
use crate::layout::Sdk;

/// The core's path in its own source. It is no real host's.
const LOCAL_CORE: &str = "pentaform.local/pentaform";
const LOCAL_VERSION: &str = "v0.0.0";

/// A path that ends in one of these could not be imported.
const SPECIAL_FOLDERS: [&str; 3] = ["internal", "testdata", "vendor"];

/// Where the folder `go` is to be published, parsed from `PATH[@VERSION]`. Each folder in it is
/// then the module `PATH/<folder>`, and requires the others at `VERSION`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GoModules {
    prefix: String,
    version: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}, as in example.com/acme/sdks/go@v1.2.0")]
pub struct InvalidGoModules(&'static str);

impl FromStr for GoModules {
    type Err = InvalidGoModules;

    fn from_str(text: &str) -> Result<GoModules, InvalidGoModules> {
        let (prefix, version) = text.split_once('@').unwrap_or((text, LOCAL_VERSION));
        let prefix = prefix.strip_suffix('/').unwrap_or(prefix);
        let host = prefix.split('/').next().unwrap_or_default();
        let problem = if !prefix.split('/').all(is_path_element) {
            "a module path has only ASCII letters, digits and `-._~` between its slashes"
        } else if !host.contains('.') || host.contains(|c| matches!(c, 'A'..='Z' | '_' | '~')) {
            "a module path starts with a host name in lower case"
        } else if !is_version(version) {
            "the version is a full one of v0 or v1, since a later one changes the module path"
        } else {
            let (prefix, version) = (prefix.to_owned(), version.to_owned());
            return Ok(GoModules { prefix, version });
        };
        Err(InvalidGoModules(problem))
    }
}

fn is_path_element(element: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._~".contains(c);
    !element.is_empty()
        && element.chars().all(is_allowed)
        && !element.starts_with(['.', '-'])
        && !element.ends_with('.')
}

fn is_version(text: &str) -> bool {
    let parsed = text.strip_prefix('v').map(semver::Version::parse);
    matches!(parsed, Some(Ok(version)) if version.major < 2 && version.build.is_empty())
}

pub fn version(sdk: &Sdk) -> &str {
    (sdk.go_modules.as_ref()).map_or(LOCAL_VERSION, |it| &it.version)
}

pub fn core_path(sdk: &Sdk) -> String {
    match &sdk.go_modules {
        Some(GoModules { prefix, .. }) => format!("{prefix}/pentaform"),
        None => LOCAL_CORE.to_owned(),
    }
}

pub fn module_path(sdk: &Sdk, package: PackageId) -> String {
    let names = sdk.names.package(package);
    let path = match &sdk.go_modules {
        // `go get` finds a module by its folder in a repository.
        Some(GoModules { prefix, .. }) => format!("{prefix}/{}", names.folder),
        None => names.import.clone(),
    };
    let last = path.rsplit('/').next().unwrap_or_default();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let is_major_version = last.strip_prefix('v').is_some_and(is_number);
    match is_major_version || SPECIAL_FOLDERS.contains(&last) {
        true => path + "_",
        false => path,
    }
}

/// The core's files, with its module path in `go.mod` and in their imports.
pub fn core(sdk: &Sdk, files: Vec<File>) -> Vec<File> {
    let path = core_path(sdk);
    let moved = |file: File| {
        let text = String::from_utf8_lossy(&file.bytes).replace(LOCAL_CORE, &path);
        File::new(file.path, text)
    };
    files.into_iter().map(moved).collect()
}
