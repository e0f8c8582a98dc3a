//! `pentaform stack rm`.

use anyhow::{Result, ensure};
use pentaform_runtime::state::Store;
use serde_json::json;

use crate::args::Global;
use crate::display::require_approval;
use crate::report::{self, count};
use crate::stack::Stack;

#[derive(clap::Args)]
pub struct Args {
    /// One from `stack list`
    name: String,
    /// Remove it even if it has resources. Their objects stay, and are forgotten
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let (stack, name) = (Stack::here(&args.name)?, &args.name);
    let mut store = stack.store()?;
    store.lock()?;
    if !args.force {
        let resources = stack.export(&mut *store)?.resources();
        ensure!(
            resources == 0,
            "the stack `{name}` has {}; run `pentaform destroy --stack {name}` first, \
             or pass --force to forget them and leave their objects as they are",
            count(resources, "resource")
        );
    }
    if !global.yes {
        let location = store.location();
        report::tell(format_args!(
            "This removes the state in {location}, and pentaform.{name}.toml."
        ));
    }
    require_approval(global.yes)?;
    // The copy that a move left behind would bring the stack back.
    let mut local = stack.local_store();
    if stack.options()?.store.is_some() {
        local.lock()?;
        local.erase()?;
    }
    store.erase()?;
    stack.remove_files()?;
    let text = format!("Removed the stack `{name}`.");
    Ok(report::result(&json!({"name": name}), text)?)
}
