// error: cannot be sent between threads safely
use pentaform::Options;
use pentaform_probe::net::{Firewall, FirewallArgs};

fn main() -> std::process::ExitCode {
    pentaform::run(|ctx| {
        let args = FirewallArgs::new().display_name("a");
        let a = Firewall::new(ctx, "a", args, Options::new());
        let address = a.address();
        std::thread::spawn(move || {
            address.apply(drop);
        });
        Ok(())
    })
}
