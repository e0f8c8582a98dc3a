//! Python: one folder of links puts everything on the module path, so nothing is built.

mod environment;
mod pyproject;
mod site;

use std::process::Command;

use anyhow::Result;

use super::{CORE, Toolchain, Workspace};

/// The folder of links, from the project's. No SDK's folder starts with an underscore.
const SITE: &str = "sdks/python/_site";

pub struct Python;

impl Toolchain for Python {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        site::update(workspace)?;
        pyproject::add_site(&workspace.dir)?;
        environment::add_site(&workspace.dir)
    }

    fn fetch(&self, workspace: &Workspace) -> Result<()> {
        environment::install_dependencies(&workspace.dir)?;
        environment::add_site(&workspace.dir)
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        workspace.entry("__main__.py")?;
        let launcher = workspace.sdks.join(CORE).join("launch.py");
        let mut command = Command::new(environment::interpreter(&workspace.dir)?);
        command.arg("-u").arg(launcher).arg(SITE);
        Ok(command)
    }
}
