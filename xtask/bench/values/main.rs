use std::process::ExitCode;

use pentaform::Options;
use pentaform_host::{Value, ValueArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let count: i64 = ctx.config().require("count")?;
        for number in 0..count {
            let args = ValueArgs::new().input(number);
            Value::new(ctx, format!("value{number}"), args, Options::new());
        }
        Ok(())
    })
}
