//! What a build reads, so that the next one can be skipped.

use std::path::PathBuf;
use std::time::SystemTime;

use super::children_of_kind;
use crate::toolchain::links::children;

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
pub const RECORDER: &str = r#"<Project>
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

/// A file's path, size and time of change.
pub type Seen = (PathBuf, u64, SystemTime);

/// Adds the places from which a file could steer the build of a folder among `inputs`.
pub fn with_inherited(mut inputs: Vec<PathBuf>) -> Vec<PathBuf> {
    let folders = inputs.iter().filter(|input| input.is_dir());
    let above = folders.flat_map(|folder| folder.ancestors());
    let steering = Vec::from_iter(above.flat_map(|folder| INHERITED.map(|it| folder.join(it))));
    inputs.extend(steering);
    inputs.sort();
    inputs.dedup();
    inputs
}

/// The input files that exist, with the sources and build files now in the input folders.
/// A project inside another's folder counts only if it is an input itself.
pub fn survey(inputs: &[PathBuf]) -> Vec<Seen> {
    let (mut folders, mut files): (Vec<_>, Vec<_>) =
        inputs.iter().cloned().partition(|input| input.is_dir());
    while let Some(folder) = folders.pop() {
        for (name, path) in children(&folder) {
            let name = name.to_string_lossy();
            let extension = name.rsplit_once('.').unwrap_or_default().1;
            if matches!(extension, "cs" | "csproj" | "props" | "targets" | "resx") {
                files.push(path);
            } else if !name.starts_with('.')
                && !matches!(&*name, "bin" | "obj")
                && !path.is_symlink()
                && children_of_kind(&path, "csproj").next().is_none()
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
