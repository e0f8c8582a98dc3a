//! The manual's samples.

use std::process::ExitCode;

use pentaform::{Component, Context, Input, InvokeOptions, Options, Output, Result};
use pentaform_host::{self as host, File, FileArgs, Password, PasswordArgs, ReadFileArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let file = outputs(ctx);
        functions(ctx, file)?;
        components(ctx);
        settings(ctx)
    })
}

fn outputs(ctx: &Context) -> File {
    let args = PasswordArgs::new().length(20);
    let password = Password::new(ctx, "password", args, Options::new());
    let args = FileArgs::new()
        .path("login.json")
        .content(pentaform::json!({ "password": password.result() }));
    let file = File::new(ctx, "login", args, Options::new());
    ctx.output("summary", pentaform::format!("wrote {}", file.path()));
    ctx.output("loud", file.path().apply(|path| path.to_uppercase()));
    file
}

fn functions(ctx: &Context, file: File) -> Result {
    let args = ReadFileArgs::new().path("motd.txt");
    let known = host::read_file(ctx, args, InvokeOptions::new())?;
    let args = ReadFileArgs::new().path(file.path());
    let later = host::read_file_output(ctx, args, InvokeOptions::new());
    let found = File::get(ctx, "found", "motd.txt", Options::new());

    ctx.output("known", known.content());
    ctx.output("later", later.content());
    ctx.output("found", found.content());
    Ok(())
}

fn settings(ctx: &Context) -> Result {
    let size: i64 = ctx.config().require("size")?; // or String, f64, bool, Value
    let zone: Option<String> = ctx.config().get("zone")?;
    let token = ctx.config().require_secret("token")?; // an output

    ctx.output("size", size);
    ctx.output("zone", zone);
    ctx.output("token", token);
    Ok(())
}

fn site(ctx: &Context, name: &str, title: impl Input<String>, options: Options) -> Output<String> {
    let site = Component::new(ctx, "shop:web:Site", name, options);
    let args = FileArgs::new()
        .path(format!("{name}.html"))
        .content(pentaform::format!("<h1>{}</h1>", title.into_output()));
    let page = File::new(ctx, "page", args, Options::new().parent(site));
    site.output("path", page.path());
    page.path()
}

fn components(ctx: &Context) {
    let options = Options::new().transform(|draft| {
        if draft.type_() == "host:index:File" && draft.get("mode").is_none() {
            draft.set("mode", "0600");
        }
    });
    ctx.output("page", site(ctx, "shop", "Welcome", options));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(ctx: &Context) -> Result {
        outputs(ctx);
        Ok(())
    }

    use pentaform::testing::{self, Mocks};

    #[test]
    fn the_file_holds_the_password() -> pentaform::Result {
        let mocks = Mocks::new().resource(|call| match call.name.as_deref() {
            Some("password") => Ok(pentaform::serde_json::json!({ "result": "hunter2" })),
            _ => Ok(pentaform::Value::Null),
        });
        let run = testing::run(program, mocks, &[("size", "3")])?;
        let content = &run.resource("login").inputs["content"];
        assert_eq!(content, r#"{"password":"hunter2"}"#);
        Ok(())
    }
}
