//! One language's project for a batch, made and run with the real `pentaform` binary.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use pentaform_codegen::layout::{Only, Sdk};
use pentaform_codegen::program::Frame;
use pentaform_codegen::{File, Language};
use pentaform_schema::{Decl, Model};
use serde_json::{Value as Json, json};

use crate::blame::{Stopped, Verdicts};
use crate::case::Case;
use crate::checks;
use crate::trial::{Observed, Trial};

const DEPS: &str = "schemas/deps";
const ECHO_LOG: &str = "echo.log";

/// What all projects of a run share.
pub struct Site {
    pub dir: PathBuf,
    pub pentaform: PathBuf,
}

pub struct Project<'a> {
    pub site: &'a Site,
    pub language: Language,
    pub dir: PathBuf,
    /// The program files of the last attempt.
    written: RefCell<Vec<PathBuf>>,
}

/// A project's contents for some cases.
pub struct Prepared {
    language: Language,
    sdk: Sdk,
    /// The main file, and the programs that it runs.
    pub programs: Vec<File>,
    /// By tag.
    trials: BTreeMap<String, Trial>,
    signs: BTreeMap<String, Vec<String>>,
}

impl<'a> Project<'a> {
    pub fn at(site: &'a Site, language: Language, number: usize) -> Project<'a> {
        let dir = site.dir.join(format!("{language}-{number}/corpus"));
        Project {
            site,
            language,
            dir,
            written: RefCell::default(),
        }
    }

    pub fn attempt(&self, cases: &[&Case]) -> Result<Verdicts, Stopped> {
        self.attempt_after(cases, &|_| {})
    }

    /// `meddle` is given the project once it is generated, for tests to break it.
    pub fn attempt_after(
        &self,
        cases: &[&Case],
        meddle: &dyn Fn(&Path),
    ) -> Result<Verdicts, Stopped> {
        let prepared = (self.prepare(cases)).map_err(|it| stopped(it, BTreeMap::new()))?;
        meddle(&self.dir);
        let observed = checks::run(self, &prepared).and_then(|()| self.deploy());
        let observed = observed.map_err(|error| stopped(error, prepared.signs))?;
        let trials = prepared.trials.into_iter();
        Ok(trials
            .map(|(tag, trial)| (tag, trial.judge(&observed)))
            .collect())
    }

    fn prepare(&self, cases: &[&Case]) -> Result<Prepared> {
        if !self.dir.exists() {
            fs::create_dir_all(&self.dir)?;
            self.pentaform(&["new", self.language.name(), "."])?;
        }
        let (mut model, mut entries) = self.stage_schemas(cases)?;
        let id_of = |model: &Model, name: &str| {
            let found = model.package_ids().find(|&id| model[id].name == name);
            found.with_context(|| format!("the package {name} is lost in its batch"))
        };
        let mut trials = BTreeMap::new();
        for case in cases {
            let trial = Trial::new(&model, id_of(&model, &case.package)?, &case.tag);
            trials.insert(case.tag.clone(), trial);
        }
        let only = guests(&model, trials.values());
        for (&id, selectors) in &only {
            model.packages[id.0].is_root = true;
            let mut dependencies = cases.iter().flat_map(|case| &case.dependencies);
            let served = dependencies.find(|it| it.package == model[id].name);
            let file = &served.context("a dependency has no file")?.file_name;
            entries[&model[id].name] = entry(&format!("{DEPS}/{file}"), selectors);
        }
        let manifest = json!({
            "format": 1, "name": "corpus", "language": self.language, "packages": entries,
        });
        self.write("pentaform.toml", toml::to_string(&manifest)?)?;
        let settings = trials.values().flat_map(|trial| &trial.settings);
        let settings = toml::to_string(&BTreeMap::from_iter(settings))?;
        self.write("pentaform.dev.toml", settings)?;
        self.pentaform(&["install"])?;

        let model = Arc::new(model);
        let sdk = Sdk::new(&model, self.language, &only)?;
        let mut signs = BTreeMap::new();
        for case in cases {
            let mut own = vec![case.tag.clone()];
            for package in case.packages() {
                let folder = &sdk.names.package(id_of(&model, package)?).folder;
                own.push(format!("{}/{folder}/", self.language));
            }
            signs.insert(case.tag.clone(), own);
        }
        Ok(Prepared {
            programs: self.write_programs(&sdk, &trials)?,
            language: self.language,
            sdk,
            trials,
            signs,
        })
    }

    /// Gives the model of the schemas as they are written, and their tables for the project file.
    fn stage_schemas(&self, cases: &[&Case]) -> Result<(Model, Json)> {
        fs::create_dir_all(self.dir.join(DEPS))?;
        let mut entries = json!({});
        for case in cases {
            let format = Path::new(&case.schema.label).extension();
            let format = format.unwrap_or(OsStr::new("json")).display();
            let path = format!("schemas/{}.{format}", case.tag);
            self.write(&path, &case.schema.bytes)?;
            entries[&case.package] = entry(&path, &[]);
            for dependency in &case.dependencies {
                let path = format!("{DEPS}/{}", dependency.file_name);
                self.write(&path, &dependency.schema.bytes)?;
            }
        }
        let schemas = Vec::from_iter(cases.iter().map(|case| case.schema.clone()));
        let loaded = pentaform_schema::load(&schemas, &[self.dir.join(DEPS)]);
        Ok((loaded.into_model()?, entries))
    }

    fn write_programs(&self, sdk: &Sdk, trials: &BTreeMap<String, Trial>) -> Result<Vec<File>> {
        let (mut files, mut entries) = (Vec::new(), Vec::new());
        // Go and C# would build an earlier attempt's programs too. They stay for people to read.
        for path in self.written.take() {
            let aside = self
                .dir
                .with_file_name(path.file_name().unwrap_or_default());
            fs::rename(path, aside)?;
        }
        for (tag, trial) in trials {
            for (number, program) in trial.programs.iter().enumerate() {
                let entry = format!("{tag}part{number}");
                files.push(sdk.program(program, Frame::Part(&entry)));
                entries.push(entry);
            }
        }
        files.push(sdk.main(&entries)?);
        for file in &files {
            self.write(&file.path, &file.bytes)?;
            self.written.borrow_mut().push(self.dir.join(&file.path));
        }
        Ok(files)
    }

    /// Each deployment starts from nothing.
    fn deploy(&self) -> Result<Observed> {
        self.write(ECHO_LOG, "")?;
        let state = self.dir.join(".pentaform");
        for entry in fs::read_dir(state)? {
            match entry?.path() {
                path if path.ends_with("build") => {}
                path if path.is_dir() => fs::remove_dir_all(path)?,
                path => fs::remove_file(path)?,
            }
        }
        let mut up = self.command(&self.site.pentaform);
        let up = up.args(["up", "--yes"]);
        let up = up.env("PENTAFORM_ECHO_LOG", self.dir.join(ECHO_LOG));
        // The plan names every case, and so would blame them all.
        run("pentaform up", up.stdout(Stdio::null()))?;
        Observed::parse(
            &fs::read_to_string(self.dir.join(ECHO_LOG))?,
            &self.pentaform(&["output", "--json", "--show-secrets"])?,
            &self.pentaform(&["output", "--json"])?,
        )
    }

    fn pentaform(&self, args: &[&str]) -> Result<String> {
        let stage = format!("pentaform {}", args[0]);
        run(&stage, self.command(&self.site.pentaform).args(args))
    }

    /// A command in the project's folder, which keeps what it makes to the run's own.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.dir)
            .env("PENTAFORM_HOME", self.dir.with_file_name("home"))
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("VIRTUAL_ENV")
            .envs(checks::environment(self.language).iter().copied());
        command
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.dir.join(path);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Prepared {
    /// Each SDK's folder, from the project's, and what it is imported as.
    pub fn sdks(&self) -> Vec<(String, &str)> {
        let names = self.sdk.packages.iter();
        let names = names.map(|package| self.sdk.names.package(package.id));
        let folder = |name: &str| format!("sdks/{}/{name}", self.language);
        Vec::from_iter(names.map(|it| (folder(&it.folder), it.import.as_str())))
    }
}

fn entry(path: &str, only: &[String]) -> Json {
    json!({"source": format!("schema:{path}"), "deps": DEPS, "provider": "echo", "only": only})
}

/// The resources of dependencies that programs declare, to refer to them. Only a package of the
/// project has a provider, so those dependencies become such packages.
fn guests<'t>(model: &Model, trials: impl Iterator<Item = &'t Trial>) -> Only {
    let steps = trials.flat_map(|it| &it.programs).flat_map(|it| &it.steps);
    let declarations: BTreeSet<Decl> = steps.map(|step| step.decl()).collect();
    let mut only = Only::new();
    for header in declarations.into_iter().map(|decl| model.header(decl)) {
        if !model[header.package].is_root {
            let path = Vec::from_iter(header.module.iter().chain([&header.name]).cloned());
            only.entry(header.package).or_default().push(path.join("."));
        }
    }
    only
}

/// Gives a command's standard output. Its failure is all that it printed, in the context `stage`.
pub fn run(stage: &str, command: &mut Command) -> Result<String> {
    let mut finish = || {
        let program = command.get_program().display().to_string();
        let output = command.stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot start `{program}`"))?;
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        if !output.status.success() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            bail!("{stdout}{stderr}({})", output.status);
        }
        Ok(stdout)
    };
    finish().context(stage.to_owned())
}

fn stopped(error: anyhow::Error, signs: BTreeMap<String, Vec<String>>) -> Stopped {
    let mut parts = Vec::from_iter(error.chain().map(|cause| cause.to_string()));
    let stage = match parts.len() {
        1 => "generating".to_owned(),
        _ => parts.remove(0),
    };
    Stopped {
        stage,
        printed: parts.join(": "),
        signs,
    }
}
