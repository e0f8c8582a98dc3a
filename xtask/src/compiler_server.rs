//! A C# compiler server for one command. Without it, each small project takes seconds to warm a
//! compiler up.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs `work` with variables under which builds share a server, then stops that server.
/// The first build starts it, under a name that nobody else uses.
pub fn shared<T>(
    dotnet: impl Fn() -> Command,
    work: impl FnOnce([(&str, &str); 2]) -> Result<T>,
) -> Result<T> {
    let listed = String::from_utf8(dotnet().arg("--list-sdks").output()?.stdout)?;
    let newest = listed.lines().last().and_then(|line| line.split_once(" ["));
    let (version, folder) = newest.context("`dotnet --list-sdks` lists none")?;
    let folder = folder.trim_end_matches(']');
    let name = format!("pentaform-{}", std::process::id());
    let result = work([
        ("UseSharedCompilation", "true"),
        ("SharedCompilationId", &name),
    ]);
    let mut stop = dotnet();
    stop.arg(format!(
        "{folder}/{version}/Roslyn/bincore/VBCSCompiler.dll"
    ));
    stop.args([&format!("-pipename:{name}"), "-shutdown"]);
    let stopped = stop.stdin(Stdio::null()).status();
    let value = result?;
    ensure!(stopped?.success(), "cannot stop the C# compiler server");
    Ok(value)
}
