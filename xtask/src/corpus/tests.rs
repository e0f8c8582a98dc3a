//! That the corpus can fail, and blames the right schema. These run the real binary and Python.

use std::fs;
use std::path::Path;

use pentaform_codegen::Language;
use serde_json::{Value as Json, json};

use crate::blame::{self, Verdict};
use crate::case::Case;
use crate::project::{Project, Site};
use crate::rename;

/// Every one is the package `shop`.
fn schema(resource: &str) -> Json {
    let properties = json!({
        "left": {"type": "string"},
        "right": {"type": "string"},
        "size": {"type": "integer", "default": 3},
        "lid": {"$ref": "#/types/shop:index:Lid"},
    });
    let mut inputs = properties.clone();
    inputs["token"] = json!({"type": "string", "secret": true});
    json!({
        "name": "shop",
        "types": {"shop:index:Lid": {"properties": {"onTop": {"type": "boolean"}}}},
        "resources": {
            format!("shop:index:{resource}"): {"inputProperties": inputs, "properties": properties},
        },
    })
}

/// The verdicts on schemas with these resources, once each edit is made in the files of that name.
fn verdicts<const N: usize>(resources: [&str; N], edits: &[(&str, &str, &str)]) -> [Verdict; N] {
    let scratch = tempfile::tempdir().unwrap();
    let tests = std::env::current_exe().unwrap();
    let site = Site {
        dir: scratch.path().canonicalize().unwrap(),
        pentaform: tests.parent().unwrap().with_file_name("pentaform"),
    };
    let mut number = 0;
    let mut cases = resources.map(|resource| {
        let path = site.dir.join(format!("{resource}.json"));
        fs::write(&path, schema(resource).to_string()).unwrap();
        number += 1;
        Case::read(number, &path).unwrap()
    });
    rename::set_apart(&mut cases).unwrap();
    let project = Project::at(&site, Language::Python, 0);
    let meddle = |dir: &Path| edits.iter().for_each(|&it| edit(dir, it));
    let attempt = |cases: &[&Case]| project.attempt_after(cases, &meddle);
    let verdicts = blame::isolate(&cases.each_ref(), &attempt);
    cases.map(|case| verdicts[&case.tag].clone())
}

fn edit(path: &Path, (name, old, new): (&str, &str, &str)) {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        entries.for_each(|entry| edit(&entry.unwrap().path(), (name, old, new)));
    } else if path.ends_with(name) {
        let text = fs::read_to_string(path).unwrap();
        assert!(text.contains(old), "{name} has no {old}:\n{text}");
        fs::write(path, text.replace(old, new)).unwrap();
    }
}

#[track_caller]
fn assert_fails(verdict: &Verdict, parts: &[&str]) {
    let reason = verdict.as_ref().unwrap_err();
    assert!(parts.iter().all(|part| reason.contains(part)), "{reason}");
}

#[test]
fn each_fault_is_pinned_on_its_own_schema() {
    let [sound, mistyped, swapped, defaulted, exposed] = verdicts(
        ["Sound", "Mistyped", "Swapped", "Defaulted", "Exposed"],
        &[
            ("_mistyped.py", "\nclass ", "\nwrong: int = ''\n\nclass "),
            ("program_case00003part0.py", "left=", "RIGHT="),
            ("program_case00003part0.py", "right=", "left="),
            ("program_case00003part0.py", "RIGHT=", "right="),
            ("case00004.json", r#""default":3"#, r#""default":4"#),
            ("case00005.json", r#""secret":true"#, r#""secret":false"#),
        ],
    );
    assert!(sound.unwrap().starts_with("1/1 resources"));
    assert_fails(&mistyped, &["mypy --strict failed", "_mistyped.py"]);
    assert_fails(&swapped, &["through an apply: .left should be \"v"]);
    assert_fails(&defaulted, &[".size should be 3, but is 4"]);
    assert_fails(&exposed, &["[\"token\"] should be secret"]);
}

#[test]
fn a_failure_that_names_no_schema_is_found_by_halving() {
    let exit = "def run() -> None:\n    __import__('os')._exit(3)";
    let [sound, exiting] = verdicts(
        ["Sound", "Exiting"],
        &[("program_case00002part0.py", "def run() -> None:", exit)],
    );
    assert!(sound.is_ok(), "{sound:?}");
    assert_fails(&exiting, &["pentaform up failed"]);
}
