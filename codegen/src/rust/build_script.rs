//! Generates a Rust SDK from a `build.rs`.
//!
//! ```no_run
//! # fn main() -> Result<(), pentaform_codegen::build_script::Error> {
//! pentaform_codegen::build_script::RustSdk::new("host.json").generate()
//! # }
//! ```
//!
//! The crate then has the SDK's items wherever it writes
//! `include!(concat!(env!("OUT_DIR"), "/pentaform_host.rs"));`, one SDK to a module. It depends on
//! the core, `pentaform`, of the same release, and on the SDK of each package that the schema refers
//! to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt, fs};

use pentaform_schema::Source;
use quote::{format_ident, quote};

use super::features::Features;
use super::syntax::{print, source, string};
use crate::layout::{Only, Sdk};
use crate::{Folder, Language, writer};

/// What to generate. Paths start at the crate's folder.
#[derive(Debug, Clone)]
#[must_use]
pub struct RustSdk {
    schema: PathBuf,
    deps: Vec<PathBuf>,
    only: Vec<String>,
}

impl RustSdk {
    /// The SDK of the package whose schema, in JSON or YAML, is this file.
    pub fn new(schema: impl Into<PathBuf>) -> RustSdk {
        RustSdk {
            schema: schema.into(),
            deps: Vec::new(),
            only: Vec::new(),
        }
    }

    /// Only these modules, resources and functions, and what they need: `["ec2", "s3.Bucket"]`.
    pub fn only(mut self, names: impl IntoIterator<Item: Into<String>>) -> RustSdk {
        self.only.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds a folder of `<name>-<version>.json` files that serve external references.
    pub fn deps(mut self, folder: impl Into<PathBuf>) -> RustSdk {
        self.deps.push(folder.into());
        self
    }

    /// Writes `$OUT_DIR/pentaform_<package>.rs`, and has Cargo run the script again when a schema
    /// changes.
    pub fn generate(self) -> Result<(), Error> {
        let out = env::var("OUT_DIR")
            .map_err(|_| Error("OUT_DIR is not set: call this from a build script".into()))?;
        for path in [&self.schema].into_iter().chain(&self.deps) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        self.write(&out).map_err(Error)
    }

    fn write(&self, out: &str) -> Result<(), Cause> {
        let loaded = pentaform_schema::load(&[Source::read(&self.schema)?], &self.deps);
        let model = Arc::new(loaded.into_model()?);
        let root = model.package_ids().find(|&id| model[id].is_root);
        let only = Only::from_iter(root.map(|id| (id, self.only.clone())));
        let sdk = Sdk::new(&model, Language::Rust, &only)?;
        for package in sdk.packages.iter().filter(|it| Some(it.id) == root) {
            let name = &sdk.names.package(package.id).import;
            let files = super::sources(&sdk, package, &Features::none(package))?;
            writer::write(Path::new(out), &[Folder::new(name.clone(), files)])?;

            let module = format_ident!("__{name}");
            let path = string(&format!("{out}/{name}/src/lib.rs"));
            let entry = print(quote! {
                #[path = #path]
                #[allow(dead_code, missing_docs)]
                mod #module;
                pub use self::#module::*;
            })?;
            let entry = source(&format!("{out}/{name}.rs"), [entry]);
            fs::write(entry.path, entry.bytes)?;
        }
        Ok(())
    }
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why there is no SDK.
pub struct Error(Cause);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0)?;
        std::iter::successors(self.0.source(), |cause| cause.source())
            .try_for_each(|cause| write!(formatter, ": {cause}"))
    }
}

/// The same as `Display`, since this is what a `main` that returns it prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
