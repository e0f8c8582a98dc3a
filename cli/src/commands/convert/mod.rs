//! `pentaform convert`.

mod home;
mod manifest;
mod settings;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_codegen::Language;
use pentaform_codegen::declarative::{self, Template};
use pentaform_codegen::program::{Archive, Asset, Form, Frame};
use pentaform_schema::Source;

use self::home::Home;
use self::settings::StackFiles;
use super::{add, install};
use crate::args;
use crate::project::manifest::{MANIFEST, Manifest};
use crate::project::origin::Origin;
use crate::project::scaffold::{self, Scaffold};
use crate::project::{self, LOCK, Move, PRIVATE, ProgramLanguage, Project, files};
use crate::report::warn;

#[derive(clap::Args)]
pub struct Args {
    /// Pentaform YAML, a ROS template or Kubernetes manifests
    file: PathBuf,
    /// The language to write
    #[arg(long = "lang", value_name = "LANG", value_parser = args::language())]
    language: Language,
    /// The new project's folder. Name the YAML project's own to convert it in place
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A package that the file uses, as `add` takes it, besides those of the file's project
    #[arg(long = "package", value_name = "SOURCE")]
    packages: Vec<Origin>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (language, here) = (args.language, project::current_dir()?);
    let source = crate::declarative::source(&here, &args.file)?;
    let out = home::real(&args.out)?;
    let home = Home::find(&args, &out)?;

    // A package's paths start at its project's folder.
    std::env::set_current_dir(&home.dir)?;
    let (from, to) = (&*here, &*home.dir);
    let mut text = home.text.clone();
    for package in &args.packages {
        text = add::with_package(&text, &package.moved(|path| Move { from, to }.path(path)))?;
    }
    let (mut project, mut template) = read(&home.dir, &text, &source)?;
    let before = Manifest::parse(&home.text)?;
    if let Some(narrower) = manifest::narrowed(&text, &before, &project.model, &template.program)? {
        (project, template) = read(&home.dir, &narrower, &source)?;
        text = narrower;
    }

    let predecessor = home.is_its_program.then_some(&*home.dir);
    let mut stacks = StackFiles::read(predecessor)?;
    let mut warnings = stacks.fit(&mut template);
    let sdk = project.sdk(language)?;
    let main = sdk.program(&template.program, Frame::Main);
    let mut scaffold = Scaffold::new(ProgramLanguage::Sdk(language), &project.name)?;
    (scaffold.files).insert(main.path, String::from_utf8(main.bytes)?);
    let (from, to) = (&*home.dir, &*out);
    let text = manifest::converted(&text, language, Move { from, to })?;
    let manifest = [(MANIFEST.to_owned(), text)];
    if predecessor == Some(&out) {
        scaffold.write(&out)?;
        for (name, text) in stacks.changed().chain(manifest) {
            files::replace(&out.join(name), &text)?;
        }
    } else {
        let lock = files::read(&home.dir.join(LOCK))?.filter(|_| home.has_project);
        let lock = lock.map(|lock| (LOCK.to_owned(), lock));
        (scaffold.files).extend(stacks.all().chain(manifest).chain(lock));
        scaffold.write(&out)?;
        warnings.extend(left_behind(predecessor, &out, &template));
    }
    warnings.iter().for_each(warn);

    let project = scaffold::install(&out)?;
    let message = format!(
        "Converted {} to the {language} project {} in {}. Run `pentaform preview` there.",
        source.label,
        project.name,
        install::place(&args.out, out == here)
    );
    install::finish(&project, &message)
}

fn read(dir: &Path, manifest: &str, source: &Source) -> Result<(Project, Template)> {
    let project = Project::resolve(dir, Manifest::parse(manifest)?)?;
    let template = declarative::read(&project.model, source).with_context(|| {
        let names = Vec::from_iter(project.packages().map(|it| it.name.as_str()));
        format!(
            "cannot convert {} with the packages [{}]; --package SOURCE adds one",
            source.label,
            names.join(", ")
        )
    })?;
    Ok((project, template))
}

/// State is not copied, as two projects would then manage the same objects.
fn left_behind(home: Option<&Path>, out: &Path, template: &Template) -> Vec<String> {
    let state = home
        .map(|it| it.join(PRIVATE).join("state"))
        .filter(|it| it.exists());
    let mut warnings = Vec::from_iter(state.map(|state| {
        format!(
            "local state is not copied; to go on managing the same resources, move {} into {}",
            state.display(),
            out.join(PRIVATE).display()
        )
    }));
    for expr in template.program.expressions() {
        if let Form::Asset(Asset::Path(path)) | Form::Archive(Archive::Path(path)) = &expr.form
            && Path::new(path).is_relative()
        {
            warnings.push(format!(
                "the program reads {path:?} from its project's folder; copy it there"
            ));
        }
    }
    warnings.dedup();
    warnings
}
