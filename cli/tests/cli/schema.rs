//! `schema check` and `schema diff`.

use std::fs::File;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::Sandbox;

#[test]
fn warnings_fail_a_check_only_when_it_is_strict() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", "{\"name\": \"a\",\n\"verison\": \"1.0.0\"}");
    assert_snapshot!(sandbox.run("schema check a.json"), @r#"
    status 0
    a.json:1: warning: the package has no `version`, so its SDKs get 0.0.0
      hint: add "version": "1.0.0"

    a.json:2: warning: unknown key `verison`
      at: /verison
      hint: did you mean `version`?

    a.json: 0 errors, 2 warnings
    "#);

    let strict = sandbox.run("schema check a.json --strict --json");
    assert_eq!(strict.status, 1);
    let diagnostics: Value = serde_json::from_str(&strict.stdout).unwrap();
    let expected = json!({
        "severity": "error",
        "file": "a.json",
        "line": 2,
        "pointer": "/verison",
        "message": "unknown key `verison`",
        "suggestion": "did you mean `version`?",
    });
    assert_eq!(diagnostics[1], expected);
}

#[test]
fn a_file_that_is_missing_or_too_large_is_refused() {
    let sandbox = Sandbox::new();
    assert_snapshot!(sandbox.run("schema check a.json").failure(), @r"
    error: cannot read the schema a.json
      caused by: No such file or directory (os error 2)
    ");
    let file = File::create(sandbox.path("a.json")).unwrap();
    file.set_len(pentaform_schema::MAX_SIZE + 1).unwrap();
    assert_snapshot!(sandbox.run("schema check a.json").failure(), @r"
    error: cannot read the schema a.json
      caused by: it is over the limit of 512 MiB
    ");
}

#[test]
fn wrong_usage_has_status_2() {
    for arguments in ["", "schema check", "new cobol shop", "add npm:left"] {
        assert_eq!(Sandbox::new().run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn diff_fails_only_for_the_languages_that_break() {
    let sandbox = Sandbox::new();
    let schema = "name: a\nresources:\n  a:index:Box:\n    properties: {size: {type: integer}}\n";
    sandbox.write("old.yaml", schema);
    sandbox.write("new.yaml", format!("{schema}    required: [size]\n"));
    assert_snapshot!(sandbox.run("schema diff old.yaml new.yaml"), @r"
    status 1
    In rust, go, csharp:
      a:index:Box: the output `size` is no longer optional, which changes its type

    1 breaking change
    ");
    let python = sandbox.run("schema diff old.yaml new.yaml --lang python --json");
    assert_eq!(python.success(), "[]\n");
}
