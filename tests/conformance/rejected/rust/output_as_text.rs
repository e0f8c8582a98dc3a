// error: UsePentaformFormatOrJson
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let args = FirewallArgs::new().display_name("a");
        let a = Firewall::new(ctx, "a", args, Options::new());
        ctx.output("text", format!("at {}", a.address()));
        Ok(())
    })
}
