// error: the required property `host_name` is not set
use pentaform::Options;
use pentaform_probe::net::{EndpointArgs, Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let primary = EndpointArgs::new().port(80);
        let args = FirewallArgs::new().display_name("a").primary(primary);
        Firewall::new(ctx, "a", args, Options::new());
        Ok(())
    })
}
