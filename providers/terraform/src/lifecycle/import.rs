//! An object's id, and finding the object by it.
//!
//! An id that is a JSON object is an identity, for the types that have one.

use std::collections::BTreeMap;

use pentaform_runtime::provider::{Failure, Object};
use pentaform_schema::import::terraform::Type;
use serde::de::IgnoredAny;

use super::Subject;
use super::state::State;
use crate::cty::{Cty, json};
use crate::plugin::proto;

impl Subject<'_> {
    /// Its `id`, or else its identity, or else empty. `None` while `id` is unknown.
    pub fn id(&self, state: &State) -> Option<String> {
        match (state.value.field("id"), &state.identity) {
            (Cty::Unknown, _) => None,
            (Cty::String(id), _) => Some(id.clone()),
            (Cty::Number(id), _) => Some(id.as_str().to_owned()),
            (_, Cty::Map(identity)) => {
                let mut identity = identity.clone();
                identity.retain(|_, value| !value.is_null());
                Some(json::write(&Cty::Map(identity)))
            }
            _ => Some(String::new()),
        }
    }

    /// As [`Subject::id`], before an apply, which may yet give or complete an identity.
    pub fn planned_id(&self, prior: &State, planned: &State) -> Option<String> {
        let has_own = !planned.value.field("id").is_null();
        let is_kept = !prior.identity.is_null() && prior.identity == planned.identity;
        let is_settled = has_own || is_kept || self.schema.identity.is_none();
        self.id(planned).filter(|_| is_settled)
    }

    /// An import gives only a stub. Reading that tells whether the object exists.
    pub fn import(&self, id: &str) -> Result<Option<Object>, Failure> {
        let sought = State {
            identity: self.identity_in(id)?,
            ..State::default()
        };
        let reply = self.driver.plugin.call(proto::Import {
            type_name: self.schema.name.clone(),
            id: if sought.identity.is_null() { id } else { "" }.to_owned(),
            capabilities: proto::CAPABILITIES,
            identity: sought.encoded_identity(),
        })?;
        self.accept(&reply.diagnostics, &reply.deferred)?;
        let mut stubs = reply.imported.into_iter();
        let Some(stub) = stubs.find(|stub| stub.type_name == self.schema.name) else {
            return Ok(None);
        };
        let value = self.decode(&stub.state)?;
        if value.is_null() {
            return Ok(None);
        }
        self.read(State {
            value,
            private: stub.private,
            identity: self.identity(&stub.identity, &Cty::Null)?,
        })
    }

    /// Null for a plain id.
    fn identity_in(&self, id: &str) -> Result<Cty, Failure> {
        let is_object = id.trim_start().starts_with('{');
        let (Some((_, ty @ Type::Object(types))), true) = (&self.schema.identity, is_object) else {
            return Ok(Cty::Null);
        };
        let needed = &self.schema.needed_for_import;
        let refuse = |cause: String| {
            let describe = |name: &String| match needed.contains(name) {
                true => format!("`{name}`"),
                false => format!("`{name}` (optional)"),
            };
            let keys: Vec<String> = types.keys().map(describe).collect();
            Failure::new(format!(
                "cannot read the identity to import: {cause}. It is a JSON object of {}",
                keys.join(", ")
            ))
        };
        let given: BTreeMap<String, IgnoredAny> =
            serde_json::from_str(id).map_err(|cause| refuse(cause.to_string()))?;
        if let Some(key) = given.keys().find(|key| !types.contains_key(*key)) {
            return Err(refuse(format!("there is no `{key}` in it")));
        }
        let identity = json::read(id.as_bytes(), ty).map_err(refuse)?;
        match needed.iter().find(|name| identity.field(name).is_null()) {
            Some(name) => Err(refuse(format!("`{name}` is missing"))),
            None => Ok(identity),
        }
    }
}
