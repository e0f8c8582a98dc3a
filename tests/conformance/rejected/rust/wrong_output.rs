// error: expected an input of `i64`
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let args = FirewallArgs::new().display_name("a");
        let a = Firewall::new(ctx, "a", args, Options::new());
        let args = FirewallArgs::new().display_name("b").serial(a.address());
        Firewall::new(ctx, "b", args, Options::new());
        Ok(())
    })
}
