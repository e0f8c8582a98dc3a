//! Turns parsed schemas into a [`Model`].
//!
//! [`declare`] first gives every declaration of every package its id, so that the bodies can then
//! be bound in any order.

mod declare;
mod definitions;
mod keys;
mod limits;
mod package;
mod properties;
mod types;
mod unions;

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::document::Document;
use crate::node::Node;
use crate::{Model, PackageId, UnionId};
use declare::Declarations;

pub struct Input<'s> {
    pub document: Document<'s>,
    /// The version that a reference asked for; `None` for a root.
    pub wanted_version: Option<String>,
}

impl Input<'_> {
    pub fn name(&self) -> &str {
        let name = self.document.root.get("name");
        name.and_then(Node::text).unwrap_or_default()
    }
}

/// Binds `inputs`, which are sorted by name. Problems are left in their documents.
pub fn bind(inputs: &[&Input]) -> Model {
    let mut model = Model::default();
    let declared: Vec<_> = (inputs.iter())
        .map(|input| declare::declare(input, &mut model))
        .collect();
    let mut uses = BTreeSet::new();
    for (position, own) in declared.iter().enumerate() {
        let mut binder = Binder {
            model: &mut model,
            declared: &declared,
            uses: &mut uses,
            own,
            package: PackageId(position),
            document: &own.input.document,
            unions: HashMap::new(),
            reported_packages: HashSet::new(),
            searches_left: 50,
        };
        binder.bind_definitions();
    }
    unions::fix_tags(&mut model);
    unions::sort(&mut model);
    model
}

/// Binds the bodies of one package's declarations.
struct Binder<'a> {
    model: &'a mut Model,
    /// By package id.
    declared: &'a [Declarations<'a>],
    /// Each package so far, with each other that it refers to.
    uses: &'a mut BTreeSet<(PackageId, PackageId)>,
    own: &'a Declarations<'a>,
    package: PackageId,
    document: &'a Document<'a>,
    /// The package's unions so far, by token.
    unions: HashMap<String, UnionId>,
    /// The external packages, by name and version, that have had their one warning.
    reported_packages: HashSet<(&'a str, &'a str)>,
    /// Looking for a similar token reads them all, so it is done only for the first few.
    searches_left: usize,
}

/// `name` with its first letter raised, to be a part of a derived name.
fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
