//! Getting a project's program ready: its SDKs installed, and itself built or read.

use std::fs::{self, File};

use anyhow::{Context, Result, ensure};
use pentaform_codegen::Language;
use pentaform_codegen::declarative::{self, Dialect};
use pentaform_codegen::layout;
use pentaform_runtime::{Program, Settings};
use pentaform_schema::Source;

use super::manifest::MANIFEST;
use super::sdks::{self, Regenerate};
use super::{PRIVATE, Project, SDKS};
use crate::display::live;
use crate::toolchain::{self, Workspace};

impl Project {
    /// Generates the packages' SDKs and makes the project's own tools see them. The lock file
    /// changes last, so that a failed `add` moves no pin.
    pub fn install(&self) -> Result<()> {
        let Some(language) = self.language.sdk() else {
            // No generator will say that an `only` list is misspelled.
            layout::check_only(&self.model, &self.only)?;
            return self.lock.save(&self.dir);
        };
        let (workspace, _turn) = self.prepare(language, Regenerate::Always)?;
        let fetched = toolchain::for_language(language).fetch(&workspace);
        fetched.context("cannot fetch the program's dependencies")?;
        self.lock.save(&self.dir)
    }

    /// Installs what is stale, and builds or reads the program.
    pub fn program(&self, settings: &Settings) -> Result<Program> {
        let Some(language) = self.language.sdk() else {
            self.lock.save(&self.dir)?;
            let source = self.declarative()?;
            let template = declarative::read(&self.model, &source)?;
            self.dialect.get_or_init(|| Some(template.dialect));
            return crate::declarative::program(&self.model, template, &source.label, settings);
        };
        let (workspace, _turn) = self.prepare(language, Regenerate::IfStale)?;
        self.lock.save(&self.dir)?;
        let _busy = live::busy("Building the program");
        let built = toolchain::for_language(language).build(&workspace);
        let mut command = built.context("cannot build the program")?;
        command.current_dir(&self.dir);
        Ok(Program::Command(command))
    }

    /// The form of a YAML project's program. `destroy` works without one.
    pub fn dialect(&self) -> Option<Dialect> {
        *(self.dialect).get_or_init(|| Dialect::of(&self.declarative().ok()?))
    }

    fn declarative(&self) -> Result<Source> {
        ensure!(
            self.dir.join(&self.main).exists(),
            "there is no {} in {}; write the program there, or name its file in {MANIFEST}, as in `main = \"app.yml\"`",
            self.main.display(),
            self.dir.display()
        );
        crate::declarative::source(&self.dir, &self.main)
    }

    /// Other runs in this project wait until the returned file is dropped.
    fn prepare(&self, language: Language, when: Regenerate) -> Result<(Workspace, File)> {
        let _busy = live::busy("Installing the SDKs");
        let build_dir = self.dir.join(PRIVATE).join("build");
        let turn = fs::create_dir_all(&build_dir)
            .and_then(|()| File::create(build_dir.join("lock")))
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot write in {}", build_dir.display()))?;
        let workspace = Workspace {
            dir: self.dir.clone(),
            name: self.name.clone(),
            sdks: self.dir.join(SDKS).join(language.name()),
            packages: sdks::update(self, language, when).context("cannot generate the SDKs")?,
            build_dir,
            libraries: self.libraries.clone(),
            is_library: self.is_library,
        };
        let linked = toolchain::for_language(language).link(&workspace);
        linked.context("cannot add the SDKs to the program")?;
        Ok((workspace, turn))
    }
}
