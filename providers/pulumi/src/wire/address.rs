//! Pulumi's URNs.

use pentaform_runtime::{Properties, Urn, Value};

/// What a plugin is told of a resource's identity.
pub struct Address<'a> {
    pub token: &'a str,
    pub name: &'a str,
}

impl<'a> Address<'a> {
    /// From `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`.
    pub fn parse(urn: &'a str) -> Option<Address<'a>> {
        let mut parts = urn.strip_prefix("urn:pulumi:")?.splitn(4, "::").skip(2);
        Some(Address {
            token: parts.next()?.rsplit('$').next()?,
            name: parts.next()?,
        })
    }

    /// As in our own URNs, neither the project nor the stack is in it.
    pub fn urn(&self) -> String {
        format!(
            "urn:pulumi:pentaform::pentaform::{}::{}",
            self.token, self.name
        )
    }

    pub fn type_name(&self) -> &str {
        self.token.rsplit(':').next().unwrap_or_default()
    }
}

pub fn urn_of_reference(fields: &Properties) -> String {
    let text = |key: &str| fields.get(key).and_then(Value::as_str).unwrap_or_default();
    let token = text("type").replace("pentaform:providers:", "pulumi:providers:");
    let name = &Urn::name_in(text("urn"));
    Address {
        token: &token,
        name,
    }
    .urn()
}
