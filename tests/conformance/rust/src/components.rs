//! A component of the program's own.

use std::time::Duration;

use pentaform::{Component, Context, Draft, Options, Resource, ResourceHandle, Result, Timeouts};
use pentaform_probe::net::Firewall;
use pentaform_probe::{Provider, ProviderArgs};

use crate::named;

struct Pair {
    component: Component,
    second: Firewall,
}

impl Pair {
    fn new(ctx: &Context, name: &str, options: Options) -> Self {
        let component = Component::new(ctx, "shop:net:Pair", name, options);
        let child = || Options::new().parent(component);
        let a = Firewall::new(ctx, "a", named("a"), child());
        let args = named("b").policy(a.address());
        let second = Firewall::new(ctx, "b", args, child().depends_on(component));
        component.output("address", second.address());
        Self { component, second }
    }
}

impl Resource for Pair {
    fn handle(pair: &Self) -> ResourceHandle {
        Component::handle(&pair.component)
    }
}

fn add_comment(draft: &mut Draft) {
    if draft.type_() == "probe:net:Firewall" {
        draft.set("comment", format!("of {}", draft.name()));
    }
}

pub fn components(ctx: &Context) -> Result {
    let args = ProviderArgs::new().region("east");
    let east = Provider::new(ctx, "east", args, Options::new());
    let options = Options::new().providers([east]).transform(add_comment);
    let pair = Pair::new(ctx, "pair", options);
    let options = Options::new()
        .depends_on(&pair)
        .timeouts(Timeouts::new().create(Duration::from_secs(60)));
    Firewall::new(ctx, "c", named("c"), options);
    ctx.output("address", pair.second.address());
    ctx.output("comment", pair.second.comment());
    ctx.output("urn", pair.second.urn());
    Ok(())
}
