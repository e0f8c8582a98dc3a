use std::process::ExitCode;

use pentaform::Options;
use pentaform_random::{Id, IdArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        for number in 0..1000 {
            let args = IdArgs::new().byte_length(8);
            Id::new(ctx, format!("id{number}"), args, Options::new());
        }
        Ok(())
    })
}
