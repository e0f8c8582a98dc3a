//! Each language's own tools, run in a project whose SDKs are installed.

use std::fs;
use std::path::Path;

use crate::project::{Project, Ran};

/// The linter and type checker. Formatting needs no SDK, and is checked by `cargo xtask lint`.
pub fn lint(project: &Project, language: &str) {
    let (program, arguments) = match language {
        "csharp" => (
            "dotnet",
            "format --verify-no-changes --no-restore --exclude sdks",
        ),
        "go" => ("go", "vet . pentaform.local/..."),
        "python" => ("mypy", "--strict __main__.py"),
        "rust" => ("cargo", "clippy --all-targets -- -D warnings"),
        _ => ("tsc", "--typeRoots node_modules/@types"),
    };
    if language == "typescript" {
        let tools = std::env::var("PENTAFORM_TOOLS").unwrap();
        let types = Path::new(&tools).join("node/node_modules/@types");
        std::os::unix::fs::symlink(types, project.dir.join("node_modules/@types")).unwrap();
    }
    project.tool(program, arguments).expect(0);
}

/// Runs the project's unit tests, and makes sure that there were some.
pub fn unit_tests(project: &Project, language: &str) {
    let sdks = ("PYTHONPATH", "sdks/python/_site".to_owned());
    let project = Project {
        dir: project.dir.clone(),
        env: vec![sdks],
    };
    let (program, arguments, a_pass) = match language {
        "csharp" => (
            "dotnet",
            "bin/Debug/net10.0/Program.dll test",
            " passed, 0 failed",
        ),
        "go" => ("go", "test -count=1 -v .", "--- PASS"),
        "python" => ("python", "-m unittest -v", "... ok"),
        "rust" => ("cargo", "test", "... ok"),
        _ => ("node", "--test --test-reporter=tap", "\nok 1"),
    };
    project.tool(program, arguments).expect(0).says(a_pass);
}

/// Compiles or type-checks a whole program of one file against the project's SDKs.
pub fn check_alone(project: &Project, language: &str, program: &Path) -> Ran {
    let (path, tool, arguments) = match language {
        "csharp" => (
            "Program.cs",
            "dotnet",
            "build --no-restore --no-dependencies",
        ),
        "go" => ("alone/main.go", "go", "vet ./alone"),
        "python" => ("alone.py", "mypy", "--strict alone.py"),
        "rust" => ("src/bin/alone.rs", "cargo", "check --bin alone"),
        _ => (
            "alone.ts",
            "tsc",
            "--noEmit --strict --module nodenext --target es2024 --lib es2024 --skipLibCheck alone.ts",
        ),
    };
    project.write(path, &fs::read_to_string(program).unwrap());
    project.tool(tool, arguments)
}
