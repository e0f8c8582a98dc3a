// error: expected an input of `i64`
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs, RuleArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let rule = RuleArgs::new().port("ssh");
        let args = FirewallArgs::new().display_name("a").rules([rule]);
        Firewall::new(ctx, "a", args, Options::new());
        Ok(())
    })
}
