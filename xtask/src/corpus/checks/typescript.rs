//! `tsc --strict` on the declarations and the programs, and an import of every module.

use anyhow::Result;
use serde_json::json;

use crate::project::{Prepared, Project, run};

const CONFIG: &str = "tsconfig.corpus.json";

pub fn check(project: &Project, prepared: &Prepared) -> Result<()> {
    let folders = Vec::from_iter(prepared.sdks().into_iter().map(|(folder, _)| folder));
    let declarations = folders.iter().map(|folder| format!("{folder}/**/*.d.ts"));
    let config = json!({
        "extends": "./tsconfig.json",
        // An SDK's declarations count as a library's.
        "compilerOptions": {"skipLibCheck": false, "skipDefaultLibCheck": true, "types": []},
        "files": Vec::from_iter(prepared.programs.iter().map(|file| &file.path)),
        "include": Vec::from_iter(declarations),
        "exclude": [],
    });
    project.write(CONFIG, config.to_string())?;
    let flags = ["--strict", "--pretty", "false", "--project", CONFIG];
    run("tsc --strict", project.command("tsc").args(flags))?;

    let mut node = project.command("node");
    node.args(["--input-type=module", "-e", include_str!("import_all.js")]);
    run("importing every module", node.args(folders)).map(drop)
}
