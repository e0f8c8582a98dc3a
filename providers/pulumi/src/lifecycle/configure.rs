//! Hands a plugin its configuration, and learns what it understands.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Properties, Value, revealed};

use super::accepted;
use crate::plugin::{Plugin, proto};
use crate::shape::keep_secret;
use crate::wire::{Address, Dialect, check_sendable, decode};

const NAME: &str = "default";

pub fn configure(
    plugin: &Plugin,
    package: &str,
    config: &Properties,
) -> Result<proto::Configured, Failure> {
    check_sendable(config)?;
    let token = format!("pulumi:providers:{package}");
    let urn = Address {
        token: &token,
        name: NAME,
    }
    .urn();
    // Before it has said what it understands, Pulumi keeps marks from this call but not the next.
    let [plain, marked] = [false, true].map(|knows| Dialect {
        secrets: knows,
        references: knows,
    });
    let reply = plugin.call_if_known(proto::CheckConfig {
        urn: urn.clone(),
        old_inputs: Default::default(),
        inputs: plain.encode(config),
        name: NAME.to_owned(),
        token: token.clone(),
    })?;
    let checked = reply.map(accepted).transpose()?.flatten();
    let mut checked = checked.map_or_else(|| config.clone(), |it| decode(it, &[config]));
    keep_secret(&mut checked, config);

    let variable = |(name, value): (String, Value)| {
        let text = value
            .as_str()
            .map_or_else(|| value.to_json().to_string(), str::to_owned);
        (format!("{package}:config:{name}"), text)
    };
    let mut configured = plugin.call(proto::Configure {
        variables: revealed(&checked).into_iter().map(variable).collect(),
        inputs: marked.encode(&checked),
        accepts_secrets: true,
        accepts_resources: true,
        sends_old_inputs: true,
        sends_old_inputs_to_delete: true,
        id: NAME.to_owned(),
        urn,
        name: NAME.to_owned(),
        token,
    })?;
    if let Some(accepted) = &plugin.accepted {
        configured.accepts_secrets |= accepted.secrets;
        configured.accepts_resources |= accepted.resources;
        configured.supports_preview = true;
    }
    Ok(configured)
}
