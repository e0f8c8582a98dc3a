//! Functions, look-ups and resource options.

use pentaform::{Alias, Context, InvokeOptions, Options, Result};
use pentaform_probe::net::{self, Firewall, GetZonesArgs};
use pentaform_probe::{Provider, ProviderArgs};

use crate::{firewall, named};

pub fn functions(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let args = GetZonesArgs::new().region("north");
    let north = net::get_zones(ctx, args, InvokeOptions::new())?;
    ctx.output("plain", north.zone_names().first());
    let args = GetZonesArgs::new().region(a.address());
    let zones = net::get_zones_output(ctx, args, InvokeOptions::new());
    ctx.output("region", zones.region());
    Ok(())
}

pub fn get(ctx: &Context) -> Result {
    let found = Firewall::get(ctx, "found", "fw-123", Options::new());
    let args = named("b").comment(found.address());
    let b = Firewall::new(ctx, "b", args, Options::new());
    ctx.output("id", found.id());
    ctx.output("comment", b.comment());
    Ok(())
}

pub fn options(ctx: &Context) -> Result {
    let args = ProviderArgs::new().region("east");
    let east = Provider::new(ctx, "east", args, Options::new());
    let a = Firewall::new(ctx, "a", named("a"), Options::new().provider(east));
    let options = Options::new().parent(a).retain_on_delete();
    let b = Firewall::new(ctx, "b", named("b"), options);
    let options = Options::new()
        .depends_on(b)
        .deleted_with(a)
        .create_before_delete()
        .protect_if(false)
        .ignore_changes(["display_name"])
        .replace_on_changes(["comment"])
        .additional_secret_outputs(["address"])
        .aliases([Alias::new().name("old-c")]);
    let c = Firewall::new(ctx, "c", named("c"), options);
    let d = Firewall::new(ctx, "d", named("d"), Options::new().import("fw-9"));
    ctx.output("child", b.urn());
    ctx.output("address", c.address());
    ctx.output("imported", d.id());
    Ok(())
}
