//! An object's state in the provider's own form: stored, upgraded and read.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pentaform_runtime::provider::{Failure, Object};
use pentaform_schema::import::terraform::Type;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use super::{Subject, blocks};
use crate::cty::{Cty, json};
use crate::plugin::proto;

/// What passes from one call to the next. The default is that of no object.
#[derive(Clone, Default)]
pub(super) struct State {
    pub value: Cty,
    /// Only the provider can read these.
    pub private: Vec<u8>,
    /// Null where the type has none.
    pub identity: Cty,
}

/// The content of [`Object::private`].
#[derive(Serialize, Deserialize)]
struct Stored {
    state: Versioned,
    /// In base64.
    #[serde(default)]
    private: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    identity: Option<Versioned>,
}

#[derive(Serialize, Deserialize)]
struct Versioned {
    /// That of the provider's schema.
    version: i64,
    /// Held as text, so that nothing on its way to the disk rounds a number.
    json: String,
}

impl State {
    pub fn encoded_identity(&self) -> Option<proto::Identity> {
        let data = Some(self.identity.encode());
        (!self.identity.is_null()).then_some(proto::Identity { data })
    }
}

impl Subject<'_> {
    pub fn store(&self, state: &State) -> Object {
        let known = state.value.unknowns_as_null();
        let value = blocks::without_write_only(&self.schema.block, &known);
        let versioned = |version: i64, value: &Cty| Versioned {
            version,
            json: json::write(value),
        };
        let identity = self.schema.identity.as_ref();
        let identity = identity.filter(|_| !state.identity.is_null());
        let stored = Stored {
            state: versioned(self.schema.version, &self.wire_form(&value)),
            private: BASE64_STANDARD.encode(&state.private),
            identity: identity.map(|(version, _)| versioned(*version, &state.identity)),
        };
        Object {
            id: Some(self.id(state).unwrap_or_default()),
            outputs: self.driver.edge().object_for_program(self.outputs, &value),
            private: json!(stored),
        }
    }

    /// The provider sees every stored state first, since it may mend even one of today's version.
    pub fn load(&self, object: &Object) -> Result<State, Failure> {
        let stored = Stored::deserialize(&object.private).map_err(damaged)?;
        let (version, ty) = (self.schema.version, &self.wire_type());
        let reply = self.driver.plugin.call(proto::UpgradeState {
            type_name: self.schema.name.clone(),
            version: stored.state.version,
            state: self.raw(stored.state, version, ty)?,
        })?;
        self.report(&reply.diagnostics)?;
        let value = self.decode(&reply.state)?;
        if value.is_null() || !value.is_known() {
            return Err(self.bug(&[], "lost the state while upgrading it"));
        }
        Ok(State {
            value: blocks::with_empty_blocks(&self.schema.block, &value),
            private: BASE64_STANDARD.decode(stored.private).map_err(damaged)?,
            identity: self.load_identity(stored.identity)?,
        })
    }

    fn load_identity(&self, stored: Option<Versioned>) -> Result<Cty, Failure> {
        let (Some(stored), Some((version, ty))) = (stored, &self.schema.identity) else {
            return Ok(Cty::Null);
        };
        if stored.version == *version {
            return json::read(stored.json.as_bytes(), ty).map_err(damaged);
        }
        let reply = self.driver.plugin.call(proto::UpgradeIdentity {
            type_name: self.schema.name.clone(),
            version: stored.version,
            identity: self.raw(stored, *version, ty)?,
        })?;
        self.report(&reply.diagnostics)?;
        self.identity(&reply.identity, &Cty::Null)
    }

    fn raw(&self, stored: Versioned, current: i64, ty: &Type) -> Result<proto::RawState, Failure> {
        let Versioned { version, mut json } = stored;
        if version > current {
            return Err(Failure::new(format!(
                "a newer version of the provider wrote this state: it has version {version} of `{}`, and this one knows up to {current}. Use the newer provider.",
                self.schema.name
            )));
        }
        // Providers remove attributes without raising the version, and then refuse them.
        if version == current
            && let Ok(value) = json::read(json.as_bytes(), ty)
        {
            json = json::write(&value);
        }
        Ok(proto::RawState { json })
    }

    /// The identity in a reply, or else the one from `before` the call.
    pub fn identity(&self, sent: &Option<proto::Identity>, before: &Cty) -> Result<Cty, Failure> {
        let data = sent.as_ref().and_then(|identity| identity.data.as_ref());
        match (data, &self.schema.identity) {
            (Some(data), Some((_, ty))) => Ok(Cty::decode(data, ty)?),
            _ => Ok(before.clone()),
        }
    }

    pub fn read(&self, prior: State) -> Result<Option<Object>, Failure> {
        let reply = self.driver.plugin.call(proto::Read {
            type_name: self.schema.name.clone(),
            state: self.encode(&prior.value),
            identity: prior.encoded_identity(),
            private: prior.private,
            meta: self.driver.meta(),
            capabilities: proto::CAPABILITIES,
        })?;
        self.accept(&reply.diagnostics, &reply.deferred)?;
        // Only an explicit null means that the object is gone.
        if reply.state == proto::DynamicValue::default() {
            return Err(self.bug(&[], "read no state"));
        }
        let value = self.decode(&reply.state)?;
        if value.is_null() {
            return Ok(None);
        }
        Ok(Some(self.store(&State {
            value: blocks::with_empty_blocks(&self.schema.block, &value),
            private: reply.private,
            identity: self.identity(&reply.identity, &prior.identity)?,
        })))
    }
}

/// An object of Terraform's own state, from its attributes and identity, each with its version.
pub(crate) fn foreign_object(
    state: (i64, &RawValue),
    private: String,
    identity: Option<(i64, &RawValue)>,
) -> Object {
    let versioned = |(version, json): (i64, &RawValue)| Versioned {
        version,
        json: json.get().to_owned(),
    };
    let attributes: serde_json::Value = state.1.get().parse().unwrap_or_default();
    let stored = Stored {
        state: versioned(state),
        private,
        identity: identity.map(versioned),
    };
    Object {
        id: attributes["id"].as_str().map(str::to_owned),
        private: json!(stored),
        ..Object::default()
    }
}

fn damaged(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!(
        "the stored state is not that of a Terraform provider: {cause}"
    ))
}
