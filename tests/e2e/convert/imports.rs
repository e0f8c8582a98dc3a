//! The code that `import` prints, pasted into a program.

use crate::project::Project;

const CONTENT: &str = "#!/bin/sh\necho \"${HOME}\" `date` 100% {a} \\\n";

/// The main file, and what goes before and after its statements.
fn frame(language: &str) -> (&'static str, &'static str, &'static str) {
    match language {
        "csharp" => ("Program.cs", "return Deployment.Run(() =>\n{\n", "});\n"),
        "go" => (
            "main.go",
            "func main() { pf.Run(program) }\nfunc program(ctx *pf.Context) error {\n",
            "return nil\n}\n",
        ),
        "python" => ("__main__.py", "", ""),
        "rust" => (
            "src/main.rs",
            "fn main() -> std::process::ExitCode { pentaform::run(|ctx| {\n",
            "Ok(()) }) }\n",
        ),
        _ => ("index.ts", "", ""),
    }
}

pub fn paste(project: &Project, language: &str) {
    std::fs::remove_dir_all(project.dir.join(".pentaform/state")).unwrap();
    project.write("start.sh", CONTENT);
    let event = project.event("import host:index:File start start.sh --yes", "code");
    let (imports, statements) = event["code"].as_str().unwrap().split_once("\n\n").unwrap();
    let (path, before, after) = frame(language);
    let package = if language == "go" {
        "package main\n"
    } else {
        ""
    };
    project.write(
        path,
        &format!("{package}{imports}\n{before}{statements}{after}"),
    );
    project.run("preview --expect-no-changes");
}
