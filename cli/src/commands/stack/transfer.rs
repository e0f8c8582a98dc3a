//! `pentaform stack export` and `pentaform stack import`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pentaform_runtime::state::Export;
use serde_json::json;

use crate::args::Global;
use crate::project::files;
use crate::report::{self, count, print};
use crate::stack::{Stack, this_run};

#[derive(clap::Args)]
pub struct ImportArgs {
    /// From `stack export`, or a recovery file
    file: PathBuf,
    /// Replace the stack's state even with an older one, or with another stack's
    #[arg(long)]
    force: bool,
}

pub fn export(global: &Global) -> Result<()> {
    let stack = Stack::here(&global.stack)?;
    let export = stack.export(&mut *stack.store()?)?;
    let name = &stack.name;
    ensure!(!export.is_empty(), "the stack `{name}` has no state yet");
    let json = export.to_json()?;
    Ok(match global.json {
        true => print(String::from_iter(json.lines().map(str::trim_start))),
        false => print(json),
    }?)
}

pub fn import(args: ImportArgs, global: &Global) -> Result<()> {
    let stack = Stack::here(&global.stack)?;
    let (name, file) = (&stack.name, args.file.display().to_string());
    let json = files::read_existing(&args.file)?;
    let export = Export::parse(&json, file.clone())?;
    export.check(stack.keyring()?)?;
    let mut store = stack.store()?;
    store.lock()?;
    let present = Export::read(&mut *store)?;
    let (new, old) = (export.version(), present.version());
    if !present.is_empty() && !args.force {
        ensure!(
            new.lineage == old.lineage,
            "{file} is from another stack: its lineage is {}, and that of `{name}` is {}. \
             Pass --force to replace this stack's state, which has {}",
            new.lineage,
            old.lineage,
            count(present.resources(), "resource")
        );
        ensure!(
            new.serial >= old.serial,
            "{file} is older than the stack `{name}`: its serial is {}, and the stack's is {}. \
             Pass --force to forget what has changed since; `pentaform stack history` lists it",
            new.serial,
            old.serial
        );
    }
    let version = export.write_over(&present, &mut *store, this_run())?;
    let resources = export.resources();
    let text = format!(
        "Imported {} into {}.",
        count(resources, "resource"),
        store.location()
    );
    let json = json!({
        "name": name,
        "resources": resources,
        "lineage": version.lineage,
        "serial": version.serial,
    });
    Ok(report::result(&json, text)?)
}
