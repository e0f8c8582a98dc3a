use std::process::ExitCode;

use pentaform::Options;
use pentaform_host::{File, FileArgs, Password, PasswordArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let password = Password::new(ctx, "password", PasswordArgs::new(), Options::new());
        let args = FileArgs::new()
            .path("settings.json")
            .content(pentaform::json!({ "password": password.result() }));
        let file = File::new(ctx, "settings", args, Options::new().protect());
        ctx.output("summary", pentaform::format!("wrote {}", file.path()));
        Ok(())
    })
}
