use std::process::ExitCode;

use pentaform::Options;

mod host {
    include!(concat!(env!("OUT_DIR"), "/pentaform_host.rs"));
}

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let args = host::FileArgs::new().path("note.txt").content("built");
        let file = host::File::new(ctx, "note", args, Options::new());
        ctx.output("size", file.size());
        Ok(())
    })
}
