use insta::assert_snapshot;
use serde_json::Value;

use super::{FAILING, project};
use crate::support::Sandbox;

/// Standard output, each line of which has to be JSON, without what differs from run to run.
fn lines(sandbox: &Sandbox, commands: &[&str]) -> String {
    let mut all = String::new();
    for command in commands {
        let run = sandbox.run(&format!("{command} --json"));
        all += &format!("$ {command}: status {}\n", run.status);
        for line in run.stdout.lines() {
            let mut json: Value = line.parse().unwrap_or_else(|_| panic!("{run}"));
            if let Some(seconds) = json.get_mut("seconds").filter(|it| it.is_number()) {
                *seconds = "[TIME]".into();
            }
            all += &format!("{json}\n");
        }
    }
    all
}

#[test]
fn a_run_ends_with_done_or_with_errors() {
    let sandbox = project(FAILING);
    let runs = ["preview", "up --yes", "destroy", "destroy --yes"];
    let runs = lines(&sandbox, &runs);
    sandbox.write("main.yaml", FAILING.replace("content", "contnet"));
    let failures = ["up", "output absent", "state list -s prod", "up --nothing"];
    assert_snapshot!(runs + &lines(&sandbox, &failures));
}

#[test]
fn any_other_command_prints_one_value() {
    let sandbox = project(
        "resources: {a: {type: host.File, properties: {path: a, content: b, mode: '0644'}}}",
    );
    sandbox.write("s.json", r#"{"name": "empty", "version": "1.0.0"}"#);
    sandbox.run("up --yes").success();
    let steady = [
        "install",
        "output",
        "stack output",
        "graph",
        "config set size 3 --type string",
        "config set name web",
        "config get size",
        "config list",
        "config rm size",
        "stack new prod",
        "stack list",
        "stack select prod",
        "stack rm prod --yes",
        "state list",
        "state show a",
        "state taint a",
        "state move a b",
        "state rm b --yes",
        "key list",
        "schema check s.json",
        "schema diff s.json s.json",
    ];
    assert_snapshot!(lines(&sandbox, &steady));
    for command in [
        "stack history",
        "stack export",
        "key new",
        "key passphrase --stack absent",
        "generate s.json --out sdks --lang go --check",
        "docs s.json --out site",
        "completions bash",
        "man",
    ] {
        assert_eq!(lines(&sandbox, &[command]).lines().count(), 2, "{command}");
    }
}
