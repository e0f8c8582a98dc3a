//! Holds each language's programs in `tests/conformance` to `expected.json`.

use std::collections::BTreeMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Deserialize;
use serde_json::Value;

use crate::project::{Project, empty_folder, repository};
use crate::{in_each_language, languages};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Expected {
    /// The scenario whose program this one runs, if it has none of its own.
    program: Option<String>,
    settings: String,
    /// The stack's outputs in the first preview.
    preview: Option<Value>,
    outputs: Value,
    /// The outputs that are secret.
    secret: Vec<String>,
    /// What is in state after `up`: logical names, each with those that it depends on.
    resources: BTreeMap<String, Vec<String>>,
    says: Vec<String>,
    /// Parts of the error, with properties in the schema's spelling.
    error: Vec<String>,
    /// The error names the line that has the comment `reported here`.
    located: bool,
    not_in: Vec<String>,
}

in_each_language!(conforms);

/// One test, so that the project's SDK is built once.
fn conforms(language: &str) {
    let folder = empty_folder(&format!("conformance-{language}"));
    let suite = repository().join("tests/conformance");
    fs::copy(suite.join("probe.json"), folder.join("probe.json")).unwrap();
    let mut project = Project::copy(
        &format!("tests/conformance/{language}"),
        folder.join(language),
    );
    project
        .env
        .push(("PROBE_ENV", "from the environment".to_owned()));
    project.write("pentaform.other.toml", "scenario = 'unknowns'");
    project.run("up --yes --stack other");

    let expected = fs::read_to_string(suite.join("expected.json")).unwrap();
    let scenarios: BTreeMap<String, Expected> = serde_json::from_str(&expected).unwrap();
    let mut failed = Vec::new();
    let mut attempt = |name: &str, work: &dyn Fn()| {
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            failed.push(name.to_owned());
        }
    };
    for (name, expected) in &scenarios {
        if !expected.not_in.iter().any(|other| other == language) {
            attempt(name, &|| scenario(&project, language, name, expected));
        }
    }
    attempt("unit tests", &|| languages::unit_tests(&project, language));
    attempt("lint", &|| languages::lint(&project, language));
    attempt("rejected", &|| rejects_wrong_programs(&project, language));
    assert!(failed.is_empty(), "{language} fails {failed:?}");
}

fn scenario(project: &Project, language: &str, name: &str, expected: &Expected) {
    let program = expected.program.as_deref().unwrap_or(name);
    let settings = format!("scenario = '{program}'\n{}", expected.settings);
    project.write(&format!("pentaform.{name}.toml"), &settings);
    let on_stack = |command: &str| format!("{command} --stack {name}");
    if let Some(outputs) = &expected.preview {
        assert_eq!(
            &project.event(&on_stack("preview"), "plan")["outputs"],
            outputs,
            "{name}"
        );
    }

    let up = project
        .try_run(&on_stack("up --yes"))
        .expect(i32::from(!expected.error.is_empty()));
    assert_eq!(
        resources(&project.json(&on_stack("state list"))),
        expected.resources,
        "{name}"
    );
    expected.says.iter().for_each(|text| up.says(text));
    expected
        .error
        .iter()
        .for_each(|text| up.says(&spelled(text, language)));
    if expected.located {
        let error = up
            .transcript
            .lines()
            .find_map(|line| line.strip_prefix("error: "))
            .unwrap();
        let [file, line, ..] = error.split(':').collect::<Vec<_>>()[..] else {
            panic!("no place in {error}");
        };
        let source = fs::read_to_string(project.dir.join(file)).unwrap();
        let named = source
            .lines()
            .nth(line.parse::<usize>().unwrap() - 1)
            .unwrap();
        assert!(named.contains("reported here"), "{error} names {named}");
    }
    if !expected.error.is_empty() {
        return;
    }

    assert_eq!(
        project.json(&on_stack("output --show-secrets")),
        expected.outputs,
        "{name}"
    );
    let masked = project.json(&on_stack("output"));
    let masked = masked
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, value)| *value == "[secret]");
    assert_eq!(
        masked.map(|(name, _)| name.clone()).collect::<Vec<_>>(),
        expected.secret,
        "{name}"
    );
    let stored = fs::read(project.dir.join(format!(".pentaform/state/{name}.db")));
    let stored = String::from_utf8_lossy(&stored.unwrap()).into_owned();
    assert!(
        !(stored + &up.transcript).contains("5ecret"),
        "{name} shows a secret"
    );

    project.run(&on_stack("preview --expect-no-changes"));
    project.run(&on_stack("destroy --yes"));
    assert_eq!(
        project.json(&on_stack("state list")),
        Value::Array(Vec::new()),
        "{name}"
    );
}

fn resources(listed: &Value) -> BTreeMap<String, Vec<String>> {
    let name = |urn: &Value| urn.as_str().unwrap().rsplit(':').next().unwrap().to_owned();
    let entry = |record: &Value| {
        assert_eq!(record["status"], "ok");
        let mut needs: Vec<_> = record["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .map(name)
            .collect();
        needs.sort();
        (name(&record["urn"]), needs)
    };
    listed.as_array().unwrap().iter().map(entry).collect()
}

fn spelled(text: &str, language: &str) -> String {
    let names = [
        ("cidrBlocks", "cidr_blocks", "CidrBlocks"),
        ("displayName", "display_name", "DisplayName"),
        ("hostName", "host_name", "HostName"),
        ("primary", "primary", "Primary"),
        ("rules", "rules", "Rules"),
    ];
    names.iter().fold(
        text.to_owned(),
        |text, (schema, snake, pascal)| match language {
            "python" | "rust" => text.replace(schema, snake),
            "csharp" | "go" => text.replace(schema, pascal),
            _ => text,
        },
    )
}

/// Each program of `rejected/<language>` fails to compile, for the reason on its first line.
fn rejects_wrong_programs(project: &Project, language: &str) {
    let folder = repository()
        .join("tests/conformance/rejected")
        .join(language);
    let programs: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!programs.is_empty());
    for program in programs {
        let source = fs::read_to_string(&program).unwrap();
        let (_, reason) = source
            .lines()
            .next()
            .unwrap()
            .split_once("error: ")
            .unwrap();
        let checked = languages::check_alone(project, language, &program);
        assert_ne!(checked.status, Some(0), "{} is accepted", program.display());
        checked.says(reason);
    }
}
