//! What state keeps about one resource. The serialised form is part of the state format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::program::Expr;
use crate::provider::{Object, Timeouts};
use crate::secrecy::marked_id;
use crate::{Properties, Urn, Value};

/// A URN is not enough to tell records apart: an object that awaits deletion keeps the URN of the
/// one that has replaced it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(super) u64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub urn: Urn,
    #[serde(rename = "type")]
    pub token: String,
    pub name: String,
    /// The version of its package when it was last written.
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: String,
    /// A user's component, which is of no package.
    #[serde(default, skip_serializing_if = "is_default")]
    pub component: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<Urn>,
    /// `None` is the package's default provider.
    #[serde(default, skip_serializing_if = "is_default")]
    pub provider: Option<Urn>,
    /// All that must outlive it: its parent, provider and `deleted_with` too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dependencies: BTreeSet<Urn>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub property_dependencies: BTreeMap<String, BTreeSet<Urn>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deleted_with: Option<Urn>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub protect: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retain_on_delete: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeouts: Timeouts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_callback: bool,
    /// Its creation failed part of the way, so the next run replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tainted: bool,
    /// Replaced already, and waiting to be deleted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub superseded: bool,
    /// Set before a provider is called and cleared with the result.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intent: Option<Operation>,
    /// Of a create in progress, where its provider honours tickets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ticket: Option<String>,
    /// It touches a secret, so `values` is stored sealed.
    #[serde(skip)]
    pub secret: bool,
    #[serde(skip)]
    pub values: Values,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Values {
    #[serde(default, skip_serializing_if = "is_default")]
    pub inputs: Properties,
    /// `None` before a create has finished, and between the halves of a replacement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub object: Option<Arc<Object>>,
    /// The physical key, where the provider has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// The provider's settings under which the record's ticket was used.
    #[serde(default, rename = "ticketScope", skip_serializing_if = "is_default")]
    pub ticket_scope: Option<Properties>,
    /// An explicit provider's configuration, with `env` and `config` unresolved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) config: BTreeMap<String, Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    Create,
    Update,
    Delete,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Ok,
    Tainted,
    Interrupted,
}

impl Record {
    /// A vacant record with no relations.
    pub fn new(urn: Urn, token: &str, name: &str) -> Record {
        Record {
            urn,
            token: token.to_owned(),
            name: name.to_owned(),
            version: String::new(),
            component: false,
            parent: None,
            provider: None,
            dependencies: BTreeSet::new(),
            property_dependencies: BTreeMap::new(),
            deleted_with: None,
            protect: false,
            retain_on_delete: false,
            timeouts: Timeouts::default(),
            from_callback: false,
            tainted: false,
            superseded: false,
            intent: None,
            ticket: None,
            secret: false,
            values: Values::default(),
        }
    }

    pub fn status(&self) -> Status {
        match (self.intent, self.tainted) {
            (Some(_), _) => Status::Interrupted,
            (None, true) => Status::Tainted,
            (None, false) => Status::Ok,
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.values.object.as_ref()?.id.as_deref()
    }

    /// The id, marked if it repeats one of the resource's secrets.
    pub fn marked_id(&self) -> Value {
        let marked = |object: &Arc<Object>| marked_id(object, &self.values.inputs);
        self.values.object.as_ref().map(marked).unwrap_or_default()
    }

    /// No object stands behind it. It is kept so that its dependents have something to refer to.
    pub fn is_vacant(&self) -> bool {
        self.values.object.is_none() && self.intent.is_none()
    }

    pub(crate) fn vacate(&mut self) {
        self.values = Values::default();
        self.intent = None;
        self.ticket = None;
        self.tainted = false;
        self.secret = false;
    }

    pub(super) fn set_parent(&mut self, parent: Option<&Urn>) {
        if let Some(former) = std::mem::replace(&mut self.parent, parent.cloned()) {
            let by_property = self.property_dependencies.values().flatten();
            let mut uses = by_property.chain(&self.provider).chain(&self.deleted_with);
            if uses.all(|urn| *urn != former) {
                self.dependencies.remove(&former);
            }
        }
        self.dependencies.extend(parent.cloned());
    }

    /// Makes every reference to a resource follow it to a new URN.
    pub(super) fn follow(&mut self, old: &Urn, new: &Urn) {
        let single = [&mut self.parent, &mut self.provider, &mut self.deleted_with];
        for urn in single.into_iter().flatten().filter(|urn| *urn == old) {
            *urn = new.clone();
        }
        let sets = self.property_dependencies.values_mut();
        for set in sets.chain([&mut self.dependencies]) {
            if set.remove(old) {
                set.insert(new.clone());
            }
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
