// error: the required property `display_name` is not set
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let args = FirewallArgs::new().comment("nameless");
        Firewall::new(ctx, "a", args, Options::new());
        Ok(())
    })
}
