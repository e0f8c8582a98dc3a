//! Sets up a folder for a small service: its settings, with a new password, and a packed copy.
//!
//! Change `port` in `pentaform.dev.toml` and run `up` again: the settings and the copy are remade,
//! and the password stays.

use std::process::ExitCode;

use pentaform::{Options, format, json, map};
use pentaform_host::{
    Command, CommandArgs, Directory, DirectoryArgs, File, FileArgs, Password, PasswordArgs,
};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let port: i64 = ctx.config().require("port")?;

        let args = DirectoryArgs::new().path("site");
        let site = Directory::new(ctx, "site", args, Options::new());

        let args = PasswordArgs::new().length(32);
        let password = Password::new(ctx, "admin", args, Options::new());

        // An input that holds outputs waits for them. This one is secret, as the password is.
        let args = FileArgs::new()
            .path(format!("{}/settings.json", site.path()))
            .mode("0600")
            .content(json!({
                "listen": { "host": "127.0.0.1", "port": port },
                "admin": { "user": "admin", "password": password.result() },
            }));
        let settings = File::new(ctx, "settings", args, Options::new());

        // It runs again whenever the file's hash changes.
        let args = CommandArgs::new()
            .create(r#"umask 077 && tar -czvf "$SITE/backup.tgz" "$SETTINGS""#)
            .delete(r#"rm -f "$SITE/backup.tgz""#)
            .environment(map! { "SITE" => site.path(), "SETTINGS" => settings.path() })
            .triggers([settings.sha256()]);
        Command::new(ctx, "backup", args, Options::new());

        ctx.output("settings", settings.path());
        ctx.output("password", password.result());
        Ok(())
    })
}
