//! Reference docs: a static site, or Markdown. `docs/reference-docs.md` describes the pages.
//!
//! Pages are put together once, for both formats. A format is a [`markup::Markup`], which makes
//! text and code safe, and a folder of templates, which prints what that gave.

mod callable;
mod details;
mod each;
mod examples;
mod highlight;
mod html;
mod listing;
mod markdown;
mod markup;
mod page;
mod prose;
mod provider;
mod rows;
mod search;
mod shape;
mod sheet;
mod site;
mod types;

use std::str::FromStr;
use std::sync::Arc;

use pentaform_schema::{Model, PackageId};
use rayon::prelude::*;

use self::site::Site;
use crate::layout::{Only, Selection};
use crate::text::GENERATED;
use crate::{Error, File, Folder, templates};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Markdown,
}

impl Format {
    /// The page to open first.
    pub fn index(self) -> &'static str {
        match self {
            Format::Html => "index.html",
            Format::Markdown => "index.md",
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Format, String> {
        match text {
            "html" => Ok(Format::Html),
            "markdown" => Ok(Format::Markdown),
            _ => Err(format!(
                "`{text}` is not one of the formats: html, markdown"
            )),
        }
    }
}

/// The docs of a root package, or of the part that `only` names, for the top of an output folder.
pub fn generate(
    model: &Arc<Model>,
    package: PackageId,
    only: &[String],
    format: Format,
) -> Result<Folder, Error> {
    let selection = Selection::new(model, &Only::from([(package, only.to_vec())]))?;
    let site = Site::new(model, package, &selection, format)?;
    let callables = site.modules.iter().flat_map(|module| &module.callables);
    let callables = Vec::from_iter(callables.copied());
    let pages = callables
        .par_iter()
        .map(|&decl| callable::page(&site, decl));
    let (mut files, mut contents): (Vec<File>, Vec<_>) = pages.collect::<Result<_, _>>()?;
    let listings = site.modules.par_iter().map(|it| listing::page(&site, it));
    let (listings, listed): (Vec<File>, Vec<_>) = listings.collect::<Result<_, _>>()?;
    files.extend(listings);
    contents.extend(listed);
    if format == Format::Html {
        files.push(search::index(&site, &contents));
        files.extend([asset("css"), asset("js")]);
    }
    Ok(Folder::new(String::new(), files))
}

/// All the hand-written files of one kind, as one.
fn asset(extension: &str) -> File {
    let mut bytes = format!("/* {GENERATED} */\n").into_bytes();
    for part in templates::embedded(&format!("templates/docs/{extension}")) {
        bytes.extend(part.bytes);
    }
    File::new(format!("site.{extension}"), bytes)
}
