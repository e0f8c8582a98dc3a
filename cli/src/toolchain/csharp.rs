//! Builds a C# program with `dotnet`, which is not even started when nothing has changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use pentaform_codegen::text::GENERATED;
use serde::{Deserialize, Serialize};

use super::{Toolchain, Workspace, find_tool, run_build, write_if_changed};

const IMPORT: &str = r#"<Import Project="sdks/csharp/Pentaform.props" />"#;

/// Keeps `dotnet` from sending telemetry, looking for updates and decorating its output.
const QUIET: [(&str, &str); 6] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("MSBUILDTERMINALLOGGER", "off"),
];

/// Files that steer a build from any folder above a project.
const INHERITED: [&str; 7] = [
    "Directory.Build.props",
    "Directory.Build.targets",
    "Directory.Packages.props",
    "global.json",
    "nuget.config",
    "NuGet.Config",
    ".editorconfig",
];

/// Makes each project of a build add its folder and the files that it reads to one list. What the
/// build writes itself is left out.
const RECORDER: &str = r#"<Project>
  <Target Name="PentaformRecord" AfterTargets="Build">
    <ItemGroup>
      <PentaformInput Include="@(Compile);@(EmbeddedResource);@(Content);@(Reference->'%(HintPath)')" />
      <PentaformInput Include="@(None)" Condition="'%(None.CopyToOutputDirectory)' != ''" />
      <PentaformInput Remove="$(IntermediateOutputPath)**" />
    </ItemGroup>
    <WriteLinesToFile File="$(MSBuildThisFileDirectory)inputs.txt" Lines="$(MSBuildProjectDirectory);@(PentaformInput->'%(FullPath)')" />
    <WriteLinesToFile File="$(MSBuildThisFileDirectory)program.txt" Lines="$(TargetPath)" Overwrite="true" />
  </Target>
</Project>
"#;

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
    files: Vec<Seen>,
}

/// A file's path, size and time of change.
type Seen = (PathBuf, u64, SystemTime);

impl Toolchain for CSharp {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        write_if_changed(&workspace.sdks.join("Pentaform.props"), &props(workspace))?;
        let project = project_file(&workspace.dir)?;
        let text = fs::read_to_string(&project)
            .with_context(|| format!("cannot read {}", project.display()))?;
        if text.contains("Pentaform.props") {
            return Ok(());
        }
        let Some(end) = text.rfind("</Project>") else {
            bail!("add {IMPORT} to {}", project.display());
        };
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let (body, close) = text.split_at(end);
        write_if_changed(&project, &format!("{body}  {IMPORT}{newline}{close}"))
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let dotnet = find_tool(&["dotnet"], "the .NET SDK, version 8 or later")?;
        let project = project_file(&workspace.dir)?;
        let record = workspace.build_dir.join("csharp.json");
        let earlier = fs::read(&record).ok();
        let earlier = earlier.and_then(|bytes| serde_json::from_slice::<Built>(&bytes).ok());
        let is_fresh = |it: &Built| {
            (&it.project, &it.dotnet) == (&project, &dotnet)
                && it.program.exists()
                && it.files == survey(&it.inputs)
        };
        let built = match earlier.filter(is_fresh) {
            Some(built) => built,
            None => {
                write_if_changed(&record, "")?;
                let started = SystemTime::now();
                let built = compile(&dotnet, project, workspace)?;
                // A file that was saved during the build may not be in it.
                if built.files.iter().all(|(_, _, changed)| *changed < started) {
                    write_if_changed(&record, &serde_json::to_string(&built)?)?;
                }
                built
            }
        };
        let mut command = Command::new(dotnet);
        command.arg(built.program).current_dir(&workspace.dir);
        Ok(command)
    }
}

fn props(workspace: &Workspace) -> String {
    let imports: String = (workspace.packages.iter())
        .map(|folder| format!("  <Import Project=\"{folder}/Reference.props\" />\n"))
        .collect();
    format!(
        r#"<!-- {GENERATED} -->
<Project>
  <PropertyGroup>
    <DefaultItemExcludes>$(DefaultItemExcludes);sdks/**</DefaultItemExcludes>
  </PropertyGroup>
  <ItemGroup>
    <ProjectReference Include="$(MSBuildThisFileDirectory)pentaform/Pentaform.csproj" />
    <Using Include="Pentaform" />
  </ItemGroup>
{imports}</Project>
"#
    )
}

fn project_file(dir: &Path) -> Result<PathBuf> {
    let is_project = |path: &PathBuf| path.extension().is_some_and(|it| it == "csproj");
    let mut projects = Vec::from_iter(children(dir).filter(is_project));
    if projects.len() != 1 {
        let (dir, count) = (dir.display(), projects.len());
        bail!("a C# project needs exactly one .csproj file, and {dir} has {count}");
    }
    Ok(projects.remove(0))
}

fn compile(dotnet: &Path, project: PathBuf, workspace: &Workspace) -> Result<Built> {
    let scratch = |name| workspace.build_dir.join(name);
    let recorder = scratch("record.targets");
    write_if_changed(&recorder, &format!("<!-- {GENERATED} -->\n{RECORDER}"))?;
    write_if_changed(&scratch("inputs.txt"), "")?;
    // One process, so that projects add to the list in turn and the program comes last.
    let mut build = Command::new(dotnet);
    build.arg("build").arg(&project);
    build.args(["--disable-build-servers", "-m:1", "-v:q", "-clp:NoSummary"]);
    build.env("CustomAfterMicrosoftCSharpTargets", &recorder);
    run_build(build.envs(QUIET).current_dir(&workspace.dir))?;

    let listed = fs::read_to_string(scratch("inputs.txt"))?;
    let mut inputs = Vec::from_iter(listed.lines().map(PathBuf::from));
    let folders = inputs.iter().filter(|input| input.is_dir());
    let above = folders.flat_map(|folder| folder.ancestors());
    let steering = Vec::from_iter(above.flat_map(|folder| INHERITED.map(|it| folder.join(it))));
    inputs.extend(steering);
    inputs.push(dotnet.to_owned());
    inputs.sort();
    inputs.dedup();
    Ok(Built {
        project,
        dotnet: dotnet.to_owned(),
        program: fs::read_to_string(scratch("program.txt"))?.trim().into(),
        files: survey(&inputs),
        inputs,
    })
}

/// The input files that exist, with the sources and build files now in the input folders.
fn survey(inputs: &[PathBuf]) -> Vec<Seen> {
    let (mut folders, mut files): (Vec<_>, Vec<_>) =
        inputs.iter().cloned().partition(|input| input.is_dir());
    while let Some(folder) = folders.pop() {
        for path in children(&folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let extension = name.rsplit_once('.').unwrap_or_default().1;
            if matches!(extension, "cs" | "csproj" | "props" | "targets" | "resx") {
                files.push(path);
            } else if !name.starts_with('.')
                && !matches!(&*name, "bin" | "obj")
                && !path.is_symlink()
            {
                folders.push(path);
            }
        }
    }
    files.sort();
    files.dedup();
    let seen = files.into_iter().filter_map(|path| {
        let metadata = path.metadata().ok()?;
        Some((path, metadata.len(), metadata.modified().ok()?))
    });
    seen.collect()
}

/// Nothing, for what is not a readable folder.
fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
