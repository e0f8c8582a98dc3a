// error: expected an input of `Protocol`
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs, RuleArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let rule = RuleArgs::new().port(22).protocol("tcp");
        let args = FirewallArgs::new().display_name("a").rules([rule]);
        Firewall::new(ctx, "a", args, Options::new());
        Ok(())
    })
}
