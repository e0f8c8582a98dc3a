use pentaform_codegen::build_script::{Error, RustSdk};

fn main() -> Result<(), Error> {
    RustSdk::new("host.json").only(["File"]).generate()
}
