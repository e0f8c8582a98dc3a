//! Files and collections of files, as the values of properties.

use std::collections::BTreeMap;

use crate::data::NoFields;
use crate::input::{Accepts, AnyInput, Leaf};
use crate::session::Node;
use crate::wire::{Expr, Mismatch, Wire, tagged};
use crate::{Data, Input, Output, Presence, Present};

/// The content of a file. An [`Archive`] is accepted wherever an asset is.
///
/// The variants hold plain values. The functions of the same names take outputs too.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asset {
    /// This text.
    Text(String),
    /// The file at this path.
    Path(String),
    /// What this URI points to.
    Uri(String),
    /// An archive.
    Archive(Archive),
}

/// A collection of files.
///
/// The variants hold plain values. The functions of the same names take outputs too.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Archive {
    /// These assets and archives, by name.
    Assets(BTreeMap<String, Asset>),
    /// The folder or archive file at this path.
    Path(String),
    /// The archive file that this URI points to.
    Uri(String),
}

impl Asset {
    /// An asset that holds `text`.
    #[track_caller]
    pub fn text(text: impl Input<String>) -> Output<Self> {
        output(source("asset", "text", text))
    }

    /// The file at `path`.
    #[track_caller]
    pub fn path(path: impl Input<String>) -> Output<Self> {
        output(source("asset", "path", path))
    }

    /// What `uri` points to.
    #[track_caller]
    pub fn uri(uri: impl Input<String>) -> Output<Self> {
        output(source("asset", "uri", uri))
    }
}

impl Archive {
    /// An archive of assets and archives, by name.
    #[track_caller]
    pub fn assets(assets: impl Input<BTreeMap<String, Asset>>) -> Output<Self> {
        output(source("archive", "assets", assets))
    }

    /// The folder or archive file at `path`.
    #[track_caller]
    pub fn path(path: impl Input<String>) -> Output<Self> {
        output(source("archive", "path", path))
    }

    /// The archive file that `uri` points to.
    #[track_caller]
    pub fn uri(uri: impl Input<String>) -> Output<Self> {
        output(source("archive", "uri", uri))
    }
}

fn source(kind: &str, source: &str, content: impl AnyInput) -> Expr {
    Ok(tagged(kind, tagged(source, content.into_expr()?)))
}

#[track_caller]
fn output<T: Data>(expr: Expr) -> Output<T> {
    Output::from_node(Node::of("value", expr))
}

impl Leaf for Asset {}
impl Leaf for Archive {}
impl Accepts<Archive> for Asset {}

impl AnyInput for Asset {
    type Value = Self;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        match self {
            Self::Text(text) => source("asset", "text", text),
            Self::Path(path) => source("asset", "path", path),
            Self::Uri(uri) => source("asset", "uri", uri),
            Self::Archive(archive) => archive.into_expr(),
        }
    }
}

impl AnyInput for Archive {
    type Value = Self;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        match self {
            Self::Assets(assets) => source("archive", "assets", assets),
            Self::Path(path) => source("archive", "path", path),
            Self::Uri(uri) => source("archive", "uri", uri),
        }
    }
}

impl Data for Asset {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let read = |source| String::decode(&wire["asset"][source]);
        (read("text").map(Self::Text))
            .or_else(|_| read("path").map(Self::Path))
            .or_else(|_| read("uri").map(Self::Uri))
            .or_else(|_| Archive::decode(wire).map(Self::Archive))
            .map_err(|_| Mismatch::new("an asset", wire))
    }
}

impl Data for Archive {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let archive = &wire["archive"];
        (Data::decode(&archive["assets"]).map(Self::Assets))
            .or_else(|_| Data::decode(&archive["path"]).map(Self::Path))
            .or_else(|_| Data::decode(&archive["uri"]).map(Self::Uri))
            .map_err(|_| Mismatch::new("an archive", wire))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_archive_reads_back_as_it_was_sent() {
        let asset = Asset::Archive(Archive::Assets(BTreeMap::from([
            ("a".into(), Asset::Text("text".into())),
            ("b".into(), Asset::Archive(Archive::Path("site".into()))),
        ])));
        let wire = asset.clone().into_expr().unwrap();
        assert_eq!(Asset::decode(&wire).unwrap(), asset);
    }
}
