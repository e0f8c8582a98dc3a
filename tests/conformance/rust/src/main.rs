//! The conformance scenarios. The stack setting `scenario` picks one.

mod callbacks;
mod components;
mod failures;
mod resources;
#[cfg(test)]
mod tests;
mod values;

use std::process::ExitCode;

use pentaform::{Context, Options};
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let scenario = match ctx.config().require::<String>("scenario")?.as_str() {
            "unknowns" => values::unknowns,
            "values" => values::values,
            "secrets" => values::secrets,
            "config" => values::config,
            "nested" => values::nested,
            "optional" => values::optional,
            "json" => values::json,
            "assets" => values::assets,
            "stack-reference" => values::stack_reference,
            "logging" => values::logging,
            "components" => components::components,
            "list-of-args" => callbacks::list_of_args,
            "apply" => callbacks::apply,
            "resource-in-apply" => callbacks::resource_in_apply,
            "functions" => resources::functions,
            "get" => resources::get,
            "options" => resources::options,
            "absent-required" => failures::absent_required,
            "failing-callback" => failures::failing_callback,
            "throws" => failures::throws,
            "exits-early" => failures::exits_early,
            "wrong-property" => failures::wrong_property,
            "missing-property" => failures::missing_property,
            other => return Err(format!("there is no scenario `{other}`").into()),
        };
        scenario(ctx)
    })
}

/// The args of a firewall with this display name.
fn named(name: &str) -> FirewallArgs {
    FirewallArgs::new().display_name(name)
}

/// Declares a firewall whose display name is its logical name.
#[track_caller]
fn firewall(ctx: &Context, name: &str) -> Firewall {
    Firewall::new(ctx, name, named(name), Options::new())
}
