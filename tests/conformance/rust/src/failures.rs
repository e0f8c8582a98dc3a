//! Programs that have to fail.

use pentaform::{Context, Options, Result, map, untyped};
use pentaform_probe::net::{Firewall, FirewallArgs, RuleArgs};

use crate::{firewall, named};

pub fn absent_required(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let args = FirewallArgs::new().display_name(a.comment());
    Firewall::new(ctx, "b", args, Options::new());
    Ok(())
}

pub fn failing_callback(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let comment = a
        .address()
        .apply(|_| -> String { panic!("callback broke") });
    Firewall::new(ctx, "b", named("b").comment(comment), Options::new());
    Ok(())
}

pub fn throws(ctx: &Context) -> Result {
    firewall(ctx, "a");
    Err("program broke".into())
}

pub fn exits_early(ctx: &Context) -> Result {
    firewall(ctx, "a");
    std::process::exit(0)
}

pub fn wrong_property(ctx: &Context) -> Result {
    firewall(ctx, "a");
    let args = named("b").rules([RuleArgs::new().port(22).cidr_blocks(untyped(7))]);
    Firewall::new(ctx, "b", args, Options::new()); // reported here
    Ok(())
}

pub fn missing_property(ctx: &Context) -> Result {
    firewall(ctx, "a");
    let args = named("b").primary(untyped(map! { "port" => 80 }));
    Firewall::new(ctx, "b", args, Options::new()); // reported here
    Ok(())
}
