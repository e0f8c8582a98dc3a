//! Code that runs once outputs are known.

use pentaform::{Context, Options, Result, list};
use pentaform_probe::net::{Firewall, RuleArgs};

use crate::{firewall, named};

pub fn list_of_args(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let rules = a.zones().then(move |_, zones| {
        let rules = (1000..).zip(zones).map(|(port, zone)| {
            RuleArgs::new()
                .port(port)
                .cidr_blocks(list![zone, a.address()])
        });
        Ok(rules.collect::<Vec<_>>())
    });
    let b = Firewall::new(ctx, "b", named("b").rules(rules), Options::new());
    ctx.output("rules", b.rules());
    Ok(())
}

pub fn apply(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let b = firewall(ctx, "b");
    let length = a.address().apply(|address| address.len() as i64);
    ctx.output("chained", length.apply(|length| length * 2));
    let all = pentaform::all((a.address(), b.display_name(), a.zones()))
        .apply(|(address, name, zones)| format!("{address}+{name}+{}", zones.len()));
    ctx.output("all", all);
    ctx.output("flattened", a.address().then(move |_, _| Ok(b.address())));
    Ok(())
}

pub fn resource_in_apply(ctx: &Context) -> Result {
    let ids = firewall(ctx, "a").zones().then(|ctx, zones| {
        let ids = zones.iter().map(|zone| firewall(ctx, zone).id());
        Ok(ids.collect::<Vec<_>>())
    });
    ctx.output("ids", ids);
    Ok(())
}
