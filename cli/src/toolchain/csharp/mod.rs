//! Builds a C# program with `dotnet`, which is not even started when nothing has changed.

mod inputs;
mod link;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, bail};
use pentaform_codegen::text::GENERATED;
use serde::{Deserialize, Serialize};

use super::{Toolchain, Workspace, find_tool, links, run_build};
use crate::project::files;

/// Keeps `dotnet` from sending telemetry, looking for updates and decorating its output.
const QUIET: [(&str, &str); 6] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("MSBUILDTERMINALLOGGER", "off"),
];

/// A build is over before the runtime's profiling of MSBuild and the compiler has paid for itself.
/// The threshold is hexadecimal.
const SHORT_LIVED: [(&str, &str); 2] = [
    ("DOTNET_TieredPGO", "0"),
    ("DOTNET_TC_CallCountThreshold", "1000"),
];

pub struct CSharp;

/// The last build that succeeded.
#[derive(Serialize, Deserialize)]
struct Built {
    /// Paths may be stale after the project is copied or moved.
    project: PathBuf,
    /// Another installation may have another framework.
    dotnet: PathBuf,
    program: PathBuf,
    /// The folders of the projects, the files that they read, and `dotnet` itself.
    inputs: Vec<PathBuf>,
    files: Vec<inputs::Seen>,
}

impl Toolchain for CSharp {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        link::link(workspace)
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let dotnet = find_tool(&["dotnet"], "the .NET SDK, version 8 or later")?;
        let project = project_file(&workspace.dir)?;
        let record = workspace.build_dir.join("csharp.json");
        let is_fresh = |it: &Built| {
            (&it.project, &it.dotnet) == (&project, &dotnet)
                && it.program.exists()
                && it.files == inputs::survey(&it.inputs)
        };
        let built = match files::recall(&record).filter(is_fresh) {
            Some(built) => built,
            None => {
                files::update(&record, "")?;
                let started = SystemTime::now();
                let built = compile(&dotnet, project, workspace)?;
                // A file that was saved during the build may not be in it.
                if built.files.iter().all(|(_, _, changed)| *changed < started) {
                    files::record(&record, &built)?;
                }
                built
            }
        };
        let mut command = Command::new(dotnet);
        command.arg(built.program);
        Ok(command)
    }
}

/// The compiler server is left to `dotnet`'s own default, as it halves the cost of an edit.
fn compile(dotnet: &Path, project: PathBuf, workspace: &Workspace) -> Result<Built> {
    let scratch = |name| workspace.build_dir.join(name);
    let recorder = scratch("record.targets");
    let targets = format!("<!-- {GENERATED} -->\n{}", inputs::RECORDER);
    files::update(&recorder, &targets)?;
    files::update(&scratch("inputs.txt"), "")?;
    // One process, so that projects add to the list in turn and the program comes last.
    let mut build = Command::new(dotnet);
    build.arg("build").arg(&project);
    build.args(["-m:1", "-v:q", "-clp:NoSummary;ShowProjectFile=false"]);
    build.env("CustomAfterMicrosoftCSharpTargets", &recorder);
    build.envs(QUIET).envs(SHORT_LIVED);
    run_build(build.current_dir(&workspace.dir))?;

    let listed = fs::read_to_string(scratch("inputs.txt"))?;
    let read = listed.lines().map(PathBuf::from).chain([dotnet.to_owned()]);
    // A library is built through links, which a survey does not follow.
    let libraries = workspace.libraries.iter().map(|it| it.dir.clone());
    let inputs = inputs::with_inherited(read.chain(libraries).collect());
    Ok(Built {
        project,
        dotnet: dotnet.to_owned(),
        program: fs::read_to_string(scratch("program.txt"))?.trim().into(),
        files: inputs::survey(&inputs),
        inputs,
    })
}

fn project_file(dir: &Path) -> Result<PathBuf> {
    let mut projects = Vec::from_iter(children_of_kind(dir, "csproj"));
    let dir = dir.display();
    match projects.len() {
        1 => Ok(projects.remove(0)),
        0 => bail!("{dir} has no .csproj file; `pentaform new csharp DIR` writes one to copy"),
        count => bail!(
            "{dir} has {count} .csproj files; keep one, and move each other project, such as \
             that of the tests, to a folder of its own"
        ),
    }
}

fn children_of_kind(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let children = links::children(folder).into_values();
    children.filter(move |path| path.extension().is_some_and(|it| it == extension))
}
