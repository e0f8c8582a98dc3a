//! What users and their scripts see, in successes and failures, on YAML programs of `host`.

mod events;
mod help;
mod live;
mod text;

use crate::support::Sandbox;

const MANIFEST: &str =
    "format = 1\nname = \"shop\"\nlanguage = \"yaml\"\n[packages.host]\nsource = \"host\"\n";

const FAILING: &str = r#"
resources:
  good: {type: host.File, properties: {path: good.txt, content: fine}}
  bad:
    type: host.Command
    properties: {create: "echo no room >&2; exit 7"}
    options: {dependsOn: ["${good}"]}
"#;

fn project(program: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pentaform.toml", MANIFEST);
    sandbox.write("main.yaml", program);
    sandbox
}

/// Each command, its status and all that it printed, without the times of slow steps.
fn transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let mut all = String::new();
    for command in commands {
        for line in format!("$ {command}\n{}\n", sandbox.run(command)).lines() {
            let timed = line.rsplit_once(" (").filter(|_| line.ends_with(" s)"));
            all.extend([timed.map_or(line, |(start, _)| start), "\n"]);
        }
    }
    all
}
