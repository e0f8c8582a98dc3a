//! Values and outputs on their way to a provider and back.

use pentaform::{
    Archive, Asset, Context, Options, Output, Result, StackReference, format, join, json, log, map,
};
use pentaform_probe::net::{EndpointArgs, Firewall, Protocol, RuleArgs};

use crate::{firewall, named};

pub fn unknowns(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let args = named("b").comment(format!("at {}", a.address()));
    let b = Firewall::new(ctx, "b", args, Options::new());
    ctx.output("known", a.display_name());
    ctx.output("id", a.id());
    ctx.output("urn", a.urn());
    ctx.output("comment", b.comment());
    ctx.output("upper", a.address().apply(|address| address.to_uppercase()));
    Ok(())
}

pub fn values(ctx: &Context) -> Result {
    let args = named(r#"é "q" \ ${x} {y} 😀"#)
        .serial(9007199254740993)
        .ratio(1.5)
        .enabled(false)
        .labels(map! { "camelKey" => "1", "snake_key" => "2" });
    let a = Firewall::new(ctx, "a", args, Options::new());
    ctx.output("name", a.display_name().apply(|name| name));
    ctx.output("serial", a.serial().apply(|serial| serial));
    ctx.output("ratio", a.ratio().apply(|ratio| ratio));
    ctx.output("enabled", a.enabled().apply(|enabled| enabled));
    ctx.output("labels", a.labels().apply(|labels| labels));
    let text = format!("{} {} {}", a.serial(), a.ratio(), a.enabled());
    ctx.output("text", text);
    let words = [Output::of("at".to_owned()), a.address()];
    ctx.output("joined", join(", ", words));
    Ok(())
}

pub fn secrets(ctx: &Context) -> Result {
    let args = named("a")
        .access_token("token-5ecret")
        .comment(pentaform::secret("comment-5ecret"));
    let a = Firewall::new(ctx, "a", args, Options::new());
    let length = a.comment().or("").apply(|comment| comment.len() as i64);
    ctx.output("token", a.access_token());
    ctx.output("formatted", format!("is {}", a.comment()));
    ctx.output("length", length);
    ctx.output("opened", pentaform::unsecret(length));
    ctx.output("plain", a.display_name());
    Ok(())
}

pub fn config(ctx: &Context) -> Result {
    let config = ctx.config();
    let absent: Option<String> = config.get("absent")?;
    ctx.output("size", config.require::<i64>("size")? + 1);
    let ports: pentaform::Value = config.require("ports")?;
    ctx.output("port", ports["web"][1].as_i64().unwrap_or_default());
    ctx.output("fallback", absent.as_deref().unwrap_or("none"));
    ctx.output("token", config.require_secret("token")?);
    ctx.output("env", pentaform::env("PROBE_ENV"));
    ctx.output("project", ctx.project());
    ctx.output("stack", ctx.stack());
    Ok(())
}

pub fn nested(ctx: &Context) -> Result {
    let args = named("a")
        .primary(EndpointArgs::new().host_name("h").port(80))
        .rules([
            RuleArgs::new().port(22).cidr_blocks(["10.0.0.0/8"]),
            RuleArgs::new().port(53).protocol(Protocol::Udp),
        ])
        .labels(map! { "tier" => "web" });
    let a = Firewall::new(ctx, "a", args, Options::new());
    let args = named("b").primary(a.primary()).rules(pentaform::list![
        a.rules().at(1),
        RuleArgs::new().port(a.primary().port()),
    ]);
    let b = Firewall::new(ctx, "b", args, Options::new());
    ctx.output("host", b.primary().host_name());
    ctx.output("cidr", a.rules().at(0).cidr_blocks().at(0));
    ctx.output("tier", a.labels().get("tier"));
    ctx.output("rules", b.rules());
    let via_apply = a.primary().apply(|primary| {
        primary.map(|primary| std::format!("{}:{}", primary.host_name(), primary.port()))
    });
    ctx.output("viaApply", via_apply);
    Ok(())
}

pub fn optional(ctx: &Context) -> Result {
    let args = named("a").primary(EndpointArgs::new().host_name("h").port(80));
    let a = Firewall::new(ctx, "a", args, Options::new());
    let args = named("b")
        .comment(a.comment())
        .labels(map! { "kept" => a.display_name(), "dropped" => a.comment() });
    let b = Firewall::new(ctx, "b", args, Options::new());
    ctx.output("comment", b.comment().or("none"));
    ctx.output("note", a.primary().note().or("no note"));
    ctx.output("labels", b.labels());
    let seen = a.comment().apply(|comment| match comment {
        Some(_) => "present",
        None => "absent",
    });
    ctx.output("seen", seen);
    Ok(())
}

pub fn json(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    let policy = json!({
        "Version": "1",
        "Statement": [{
            "Resource": [a.address(), format!("{}/*", a.address())],
            "Port": 443,
            "Allow": true,
            "Note": null,
        }],
    });
    let b = Firewall::new(ctx, "b", named("b").policy(policy), Options::new());
    ctx.output("policy", b.policy());
    Ok(())
}

pub fn assets(ctx: &Context) -> Result {
    let args = named("a")
        .attachment(Asset::text("hello"))
        .bundle(Archive::assets(map! {
            "a.txt" => Asset::text("A"),
            "b.txt" => Asset::path("pentaform.toml"),
        }));
    let a = Firewall::new(ctx, "a", args, Options::new());
    ctx.output("attachment", a.attachment());
    ctx.output("bundle", a.bundle());
    Ok(())
}

pub fn stack_reference(ctx: &Context) -> Result {
    let other = StackReference::new("other");
    ctx.output("known", other.output::<String>("known"));
    ctx.output("missing", other.output::<String>("missing").or("none"));
    Ok(())
}

pub fn logging(ctx: &Context) -> Result {
    let a = firewall(ctx, "a");
    log::info("plain note");
    log::warning(format!("at {}", a.address()));
    Ok(())
}
