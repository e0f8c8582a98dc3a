//! Which record belongs to which declaration: by URN, by alias, or by physical key.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pentaform_schema::{Decl, ResourceId, ResourceKind};

use super::run::{Run, Subject};
use crate::Diagnostic;
use crate::program::{Declaration, NodeId};
use crate::provider::{Object, Occupant};
use crate::state::{Record, RecordId};

#[derive(Default)]
pub(super) struct Claims {
    records: HashMap<NodeId, RecordId>,
    nodes: HashMap<RecordId, NodeId>,
    /// The type and id of each object that the program imports or looks up.
    named_by_id: HashSet<(String, String)>,
    /// By type, the imports and look-ups whose provider has yet to say which object they name.
    seeking: HashMap<String, BTreeSet<NodeId>>,
}

impl Claims {
    pub(super) fn set(&mut self, node: NodeId, record: RecordId) {
        if let Some(former) = self.records.insert(node, record) {
            self.nodes.remove(&former);
        }
        self.nodes.insert(record, node);
    }

    pub(super) fn node(&self, record: RecordId) -> Option<NodeId> {
        self.nodes.get(&record).copied()
    }
}

impl Run<'_> {
    /// Matches newly declared resources with records. A URN wins over another's alias.
    pub(super) fn claim_records(&mut self, declared: &[NodeId]) -> Result<(), Diagnostic> {
        let is_lookup = |id: NodeId| {
            self.graph
                .declaration(id)
                .is_some_and(|d| d.lookup.is_some())
        };
        let managed = declared.iter().filter(|id| !is_lookup(**id));
        let managed: Vec<_> = managed
            .filter_map(|id| Some((*id, self.graph.identity(*id).ok()?)))
            .collect();
        for (id, declaration) in &managed {
            let Some(record) = self.state.current(&declaration.urn) else {
                continue;
            };
            if let Some(other) = self.claims.node(record).filter(|other| other != id) {
                let other = self.subject(other).label;
                let message =
                    format!("{other} has taken over its object, yet it is still declared");
                return Err(self.subject(*id).diagnostic(message));
            }
            self.claims.set(*id, record);
        }
        for (id, declaration) in &managed {
            let mut former = declaration
                .aliases
                .iter()
                .filter_map(|urn| self.state.current(urn));
            if self.record_of(*id).is_none()
                && let Some(record) = former.find(|record| self.claims.node(*record).is_none())
            {
                self.claims.set(*id, record);
            }
        }
        Ok(())
    }

    /// An equal physical key is the same object under a new name.
    pub(super) fn claim_by_key(&mut self, id: NodeId, declared: &Declaration, key: &String) {
        let header = &self.catalog.model[declared.resource].header;
        let any_type = (self.factory(header.package)).is_ok_and(|it| it.nature().keys_span_types);
        let is_free = |record: &RecordId| {
            self.claims.node(*record).is_none()
                && !self.deletions.has(*record)
                && self
                    .state
                    .get(*record)
                    .is_some_and(|r| (any_type || r.token == header.token) && !r.superseded)
        };
        if self.record_of(id).is_none()
            && let Some(record) = self.state.with_key(key).find(is_free)
        {
            self.claims.set(id, record);
        }
    }

    pub(super) fn record_of(&self, node: NodeId) -> Option<(RecordId, Arc<Record>)> {
        let id = *self.claims.records.get(&node)?;
        Some((id, self.state.get(id)?.clone()))
    }

    /// Writes the node's record, over the one that it has if it has one.
    pub(super) fn write_record(&mut self, node: NodeId, record: Record) -> RecordId {
        let id = match self.record_of(node) {
            Some((id, _)) => {
                self.state.update(id, |stored| *stored = record);
                id
            }
            None => self.state.insert(record),
        };
        self.claims.set(node, id);
        id
    }

    /// Whether it is in the run's scope, and nothing has declared it so far.
    pub(super) fn is_unclaimed(&self, id: RecordId) -> bool {
        let in_scope = self.records_in_scope.contains(&id) || self.walk.superseded.contains(&id);
        in_scope && self.claims.node(id).is_none()
    }

    /// Whether nothing declares it, nothing still can, and the run may remove it.
    pub(super) fn is_abandoned(&self, id: RecordId) -> bool {
        let may_come = |record: &Arc<Record>| {
            record.from_callback && !record.superseded && self.graph.has_unanswered_callbacks()
        };
        self.is_unclaimed(id)
            && self.state.get(id).is_some_and(|r| !may_come(r))
            && self.seeker_of(id).is_none()
    }

    /// An import or look-up that may turn out to name the record's object, by another form of its id.
    pub(super) fn seeker_of(&self, id: RecordId) -> Option<NodeId> {
        let record = self.state.get(id)?;
        let seeker = *self.claims.seeking.get(&record.token)?.first()?;
        (record.id().is_some() && !record.superseded && !self.is_retained(id, record))
            .then_some(seeker)
    }

    /// Until [`Run::note_found`], no undeclared object of the node's type is deleted.
    pub(super) fn note_sought(&mut self, node: NodeId, declared: &Declaration, id: &str) {
        self.note_named_by_id(declared, id);
        let token = declared.identity.token.clone();
        self.claims.seeking.entry(token).or_default().insert(node);
    }

    /// `id` is that of the node's object in the provider's own form, if it has an object.
    pub(super) fn note_found(&mut self, node: NodeId, declared: &Declaration, id: Option<&str>) {
        if let Some(seekers) = self.claims.seeking.get_mut(&declared.identity.token)
            && seekers.remove(&node)
            && let Some(id) = id
        {
            self.note_named_by_id(declared, id);
        }
    }

    fn note_named_by_id(&mut self, declared: &Declaration, id: &str) {
        let token = declared.identity.token.clone();
        self.claims.named_by_id.insert((token, id.to_owned()));
    }

    /// Whether the object stays when the record goes: it is retained, or the program has dropped
    /// the resource and still names its object.
    pub(super) fn is_retained(&self, id: RecordId, record: &Record) -> bool {
        let object = record
            .id()
            .map(|object| (record.token.clone(), object.to_owned()));
        let is_named = object.is_some_and(|object| self.claims.named_by_id.contains(&object));
        let declared = self
            .claims
            .node(id)
            .and_then(|node| self.graph.declaration(node));
        record.retain_on_delete
            || declared.is_some_and(|declared| declared.retain_on_delete)
            || (is_named && !record.superseded && self.claims.node(id).is_none())
    }

    /// False for a component and for an explicit provider.
    pub(super) fn has_real_object(&self, record: &Record) -> bool {
        let kind = self
            .catalog
            .resource(&record.token)
            .map(|id| self.catalog.model[id].kind);
        !record.component && kind != Ok(ResourceKind::Provider)
    }

    /// The key under which state indexes the object that the record's inputs describe.
    pub(super) fn physical_key(&self, resource: ResourceId, record: &Record) -> Option<String> {
        let package = self.catalog.server_of(self.catalog.package_of(resource));
        let factory = self.factory(package).ok()?;
        let key = factory.key(resource, &record.values.inputs)?;
        Some(match &record.provider {
            Some(provider) if factory.nature().keys_are_per_provider => format!("{provider}:{key}"),
            _ => format!("{}:{key}", self.catalog.model[package].name),
        })
    }

    /// The objects that state has under the key that the record asks for.
    pub(super) fn key_holders(&self, wanted: &Record) -> Vec<Arc<Object>> {
        let holders = (wanted.values.key.iter()).flat_map(|key| self.state.with_key(key));
        let objects = holders.filter_map(|id| self.state.get(id)?.values.object.clone());
        objects.collect()
    }

    /// Why the node's object cannot be made, and the way out that state allows.
    pub(super) fn occupied(&self, node: NodeId, wanted: &Record, occupant: &Occupant) -> String {
        let id = occupant.object.id.as_deref().unwrap_or_default();
        let has_it = |record: &Record| {
            (record.values.object.as_ref()).is_some_and(|object| occupant.is(object))
        };
        let holder = self.state.records().find(|(_, record)| has_it(record));
        let has_own = self
            .record_of(node)
            .is_some_and(|(_, it)| it.id().is_some());
        let rest = match holder {
            Some((holder, record)) if has_own || self.claims.node(holder).is_some() => {
                format!("as {}; give it another name", self.subject_of(record).label)
            }
            Some((_, record)) => {
                let alias = match record.parent == wanted.parent && record.token == wanted.token {
                    true => format!("the name {:?}", record.name),
                    false => format!("the URN {:?}", record.urn.as_str()),
                };
                let label = self.subject_of(record).label;
                format!("as {label}. If this is that one renamed, keep it by an alias with {alias}")
            }
            None if has_own => "and is not the object that state has. Give it another name or, \
                                if the stored object is gone, run `pentaform refresh`"
                .to_owned(),
            None => {
                let kind = self.kind_of(wanted);
                let [name, quoted_id] = [&wanted.name, id].map(|word| word.replace('\'', r"'\''"));
                format!(
                    "and state does not have it under this name. To manage it, declare it with the \
                     `import` option {id:?}, or run\npentaform import {kind} '{name}' '{quoted_id}'"
                )
            }
        };
        format!("{id} exists already, {rest}")
    }

    fn kind_of(&self, record: &Record) -> String {
        match self.catalog.resource(&record.token) {
            Ok(resource) => self.catalog.name(Decl::Resource(resource)),
            Err(_) => record.token.clone(),
        }
    }

    pub(super) fn subject_of(&self, record: &Record) -> Subject {
        let kind = self.kind_of(record);
        Subject {
            label: format!("{kind} {:?}", record.name),
            urn: Some(record.urn.clone()),
            at: None,
        }
    }
}
