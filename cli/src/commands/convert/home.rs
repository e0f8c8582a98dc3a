//! The project that a converted file takes its packages from, and perhaps its name and stacks.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Args, manifest};
use crate::project::manifest::{MANIFEST, Manifest};
use crate::project::{self, ProgramLanguage, scaffold};

pub struct Home {
    /// The folder of the project beside the file, or else the current one.
    pub dir: PathBuf,
    /// The project file to start from.
    pub text: String,
    pub has_project: bool,
    /// Under a project's name and with its stacks, another program would delete its resources.
    pub is_its_program: bool,
}

impl Home {
    /// `out` is absolute, with no link in it.
    pub fn find(args: &Args, out: &Path) -> Result<Home> {
        let (here, name) = (project::current_dir()?, scaffold::project_name(out));
        let beside = real(args.file.parent().unwrap_or(Path::new("")))?;
        let mut folders = [beside, here.clone()].into_iter();
        let Some(dir) = folders.find(|dir| dir.join(MANIFEST).exists()) else {
            let mut text = scaffold::manifest(&name, ProgramLanguage::Yaml);
            text.extend(args.packages.is_empty().then_some(scaffold::HOST));
            return Ok(Home {
                dir: here,
                text,
                has_project: false,
                is_its_program: false,
            });
        };
        let mut text = Manifest::text(&dir)?;
        let present = Manifest::parse(&text)?;
        let is_yaml = present.language == ProgramLanguage::Yaml;
        let is_its_program = is_yaml && real(&dir.join(present.main()))? == real(&args.file)?;
        if !is_its_program {
            ensure!(
                dir != out || is_yaml,
                "{} is a {} project already; choose another folder",
                out.display(),
                present.language
            );
            ensure!(
                dir != out,
                "the program of {} is {}, not {}; choose another folder",
                out.display(),
                present.main().display(),
                args.file.display()
            );
            text = manifest::borrowed(&text, &name)?;
        }
        Ok(Home {
            dir,
            text,
            has_project: true,
            is_its_program,
        })
    }
}

/// The absolute path, with no link in it, of what may not exist yet.
pub fn real(path: &Path) -> Result<PathBuf> {
    let mut real = project::current_dir()?;
    for part in path.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::CurDir => {}
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
