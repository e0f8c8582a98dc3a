//! `pentaform convert`.

mod manifest;
mod settings;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use pentaform_codegen::Language;
use pentaform_codegen::declarative::{self, Template};
use pentaform_codegen::program::{Archive, Asset, Form, Frame};
use pentaform_schema::Source;

use self::settings::StackFiles;
use super::{add, install, new};
use crate::args::{self, Global};
use crate::project::manifest::{MANIFEST, Manifest};
use crate::project::origin::Origin;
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

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let (language, here) = (args.language, project::current_dir()?);
    let source = crate::declarative::source(&here, &args.file)?;
    let out = manifest::real(&args.out)?;
    let beside = manifest::real(args.file.parent().unwrap_or(Path::new("")))?;
    let found = [beside, here.clone()]
        .into_iter()
        .find(|dir| dir.join(MANIFEST).exists());
    let home = found.as_deref().unwrap_or(&here);
    let is_in_place = found.as_ref() == Some(&out);
    let file = manifest::real(&args.file)?;

    // A package's paths start at its project's folder.
    std::env::set_current_dir(home)?;
    let mut text = match found {
        Some(_) => Manifest::text(home)?,
        None => new::manifest(
            &new::project_name(&out),
            ProgramLanguage::Yaml,
            args.packages.is_empty(),
        ),
    };
    let before = Manifest::parse(&text)?;
    ensure!(
        !is_in_place || before.language == ProgramLanguage::Yaml,
        "{} is a {} project already; choose another folder",
        out.display(),
        before.language
    );
    // Under a project's name and with its stacks, another program would delete its resources.
    let is_its_program = found.is_some()
        && before.language == ProgramLanguage::Yaml
        && manifest::real(&home.join(before.main()))? == file;
    ensure!(
        !is_in_place || is_its_program,
        "the program of {} is {}, not {}; choose another folder",
        out.display(),
        before.main().display(),
        source.label
    );
    let predecessor = found.as_deref().filter(|_| is_its_program);
    if !is_its_program {
        text = manifest::renamed(&text, &new::project_name(&out))?;
    }
    for package in &args.packages {
        let moved = Move {
            from: &here,
            to: home,
        };
        text = add::with_package(&text, &package.moved(|path| moved.path(path)))?;
    }
    let (mut project, mut template) = read(home, &text, &source)?;
    if let Some(narrower) = manifest::narrowed(&text, &before, &project.model, &template.program)? {
        (project, template) = read(home, &narrower, &source)?;
        text = narrower;
    }

    let mut stacks = StackFiles::read(predecessor)?;
    let mut warnings = stacks.fit(&mut template);
    let main = language
        .backend()
        .program(&project.sdk(language)?, &template.program, Frame::Main);
    let mut scaffold = new::Scaffold::new(ProgramLanguage::Sdk(language), &project.name)?;
    scaffold
        .files
        .insert(main.path, String::from_utf8(main.bytes)?);
    let text = manifest::converted(
        &text,
        language,
        Move {
            from: home,
            to: &out,
        },
    )?;
    if is_in_place {
        scaffold.write(&out)?;
        for (name, text) in stacks.changed().chain([(MANIFEST.to_owned(), text)]) {
            files::replace(&out.join(name), &text)?;
        }
    } else {
        let lock = found
            .as_ref()
            .map(|it| files::read(&it.join(LOCK)))
            .transpose()?
            .flatten();
        scaffold
            .files
            .extend(lock.map(|lock| (LOCK.to_owned(), lock)));
        scaffold
            .files
            .extend(stacks.all().chain([(MANIFEST.to_owned(), text)]));
        scaffold.write(&out)?;
        warnings.extend(left_behind(predecessor, &out, &template));
    }
    warnings.iter().for_each(warn);

    let project = new::install(&out)?;
    let message = format!(
        "Converted {} to the {language} project {} in {}. Run `pentaform preview` there.",
        source.label,
        project.name,
        args.out.display()
    );
    install::finish(&project, global, &message)
}

fn read(dir: &Path, manifest: &str, source: &Source) -> Result<(Project, Template)> {
    let project = Project::resolve(dir, Manifest::parse(manifest)?)?;
    let template = declarative::read(&project.model, source).with_context(|| {
        let packages = project.model.packages.iter().filter(|it| it.is_root);
        let names = Vec::from_iter(packages.map(|it| it.name.as_str()));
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
