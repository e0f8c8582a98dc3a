// error: found one of `i64`
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let args = FirewallArgs::new().display_name(7);
        Firewall::new(ctx, "a", args, Options::new());
        Ok(())
    })
}
