//! Node runs `index.ts` as it stands, so there is nothing to build. The SDKs are linked as `npm
//! install` would link them.

mod libraries;
mod manifest;
mod modules;
mod type_check;

use std::process::Command;

use anyhow::{Context, Result};

use self::manifest::{Links, MANIFEST, Manifest, Section};
use super::{CORE, Toolchain, Workspace, find_tool, run_build};
use crate::project::files;

/// From the project's folder. Whatever a dependency names in it is ours.
const SDKS: &str = "sdks/typescript/";
const NODE: &str = "Node.js 22.19 or later";
const BARE_MANIFEST: &str = "{\n  \"private\": true,\n  \"type\": \"module\"\n}\n";

/// Each package manager's lock file.
const LOCKS: [(&str, &str); 3] = [
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("package-lock.json", "npm"),
];

pub struct TypeScript;

impl Toolchain for TypeScript {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let path = workspace.dir.join(MANIFEST);
        let text = files::read(&path)?.unwrap_or_else(|| BARE_MANIFEST.to_owned());
        let before = Manifest::parse(&text, &path)?;

        if workspace.is_library {
            // Its author hears of a bad name before its users do.
            before.name()?;
        }

        let mut links = Links::new();
        for folder in workspace.sdk_folders() {
            let name = Manifest::read(&workspace.sdks.join(folder))?.name()?;
            links.insert(name, format!("{SDKS}{folder}"));
        }
        libraries::mirror(workspace, &before, &mut links)?;
        // An SDK that the user takes from a package of their own is the package manager's.
        links.retain(|name, _| before.own_source(name).is_none());

        // Whoever installs a library must not get its paths.
        let section = match workspace.is_library {
            true => Section::Development,
            false => Section::Runtime,
        };
        if let Some(text) = before.with_links(&links, section)? {
            files::replace(&path, &text)?;
        }
        for name in before.links().filter(|name| !links.contains_key(*name)) {
            modules::unlink(&workspace.dir, name)?;
        }
        (links.iter()).try_for_each(|(name, folder)| modules::link(&workspace.dir, name, folder))
    }

    /// Development tools are fetched only once a lock file shows that someone has wanted them.
    fn fetch(&self, workspace: &Workspace) -> Result<()> {
        let dir = &workspace.dir;
        let lock = LOCKS.iter().find(|(lock, _)| dir.join(lock).exists());
        let own = Manifest::read(dir)?;
        let mut is_missing = lock.is_some() && own.lacks(Section::Development);
        is_missing |= own.lacks(Section::Runtime);
        for mirror in libraries::mirrors(workspace) {
            is_missing |= Manifest::read(&mirror)?.lacks(Section::Runtime);
        }
        if !is_missing {
            return Ok(());
        }
        let manager = lock.map_or("npm", |(_, manager)| manager);
        let needed = format!("{manager}, to fetch the dependencies in {MANIFEST}");
        let mut install = Command::new(find_tool(&[manager], &needed)?);
        run_build(install.arg("install").current_dir(dir))?;
        // pnpm and Yarn put copies in place of the links.
        self.link(workspace)
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let entry = workspace.entry("index.ts")?;
        let mut node = Command::new(find_tool(&["node"], NODE)?);
        let core = modules::find(&workspace.dir, CORE)
            .context("the package pentaform is not installed; run `pentaform install`")?;
        type_check::run(workspace)?;
        node.arg(core.join("src/launch.js")).arg(entry);
        Ok(node)
    }
}
