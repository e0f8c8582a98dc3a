//! A Secret's data, and secrets in other manifests.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::Stack;

/// Each value, and its base64 without padding.
const HIDDEN: [&str; 8] = [
    "hunter-one",
    "aHVudGVyLW9uZQ",
    "hunter-two",
    "aHVudGVyLXR3bw",
    "hunter-far",
    "aHVudGVyLWZhcg",
    "hunter-env",
    "aHVudGVyLWVudg",
];

fn files_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned(),
    }
}

#[test]
fn a_secrets_data_is_never_shown_or_stored_in_the_open() {
    let stack = Stack::new("hidden");
    let copy =
        json!({"kubectl.kubernetes.io/last-applied-configuration": "{\"a\": \"hunter-far\"}"});
    let theirs = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"annotations": copy}, "stringData": {"a": "hunter-far"}});
    stack
        .cluster
        .apply(&stack.core("secrets", "theirs"), theirs);
    let program = |fields: &str| {
        format!(
            "s = core('s', 'Secret', 's', {fields})\n\
             c = config_map('c', 'c', {{'of': s.name, 'pin': pf.secret('42'), 'env': pf.secret('hunter-env')}})\n\
             pf.output('ours', s.manifest)\npf.output('name', s.name)\npf.output('map', c.manifest['data'])\n\
             pf.output('theirs', k8s.Manifest.get('theirs', 'v1:Secret:theirs').manifest)"
        )
    };
    stack.program(&program(
        "stringData={'a': 'hunter-one'}, data={'b': 'aHVudGVyLXR3bw=='}",
    ));
    let mut seen = String::new();
    let mut run = |command: &str, status| seen += stack.try_run(command).expect(status).text();
    for command in [
        "preview --save-plan plan.json",
        "preview --json",
        "up --yes --json",
        "up --yes",
    ] {
        run(command, 0);
    }
    let path = stack.core("secrets", "s");
    assert_eq!(
        stack.live(&path)["data"],
        json!({"a": "aHVudGVyLW9uZQ==", "b": "aHVudGVyLXR3bw=="})
    );
    stack
        .cluster
        .patch(&path, json!({"stringData": {"added": "hunter-far"}}));
    for command in [
        "refresh --yes",
        "up --yes",
        "state show s",
        "stack export",
        "output",
    ] {
        run(command, 0);
    }
    let outputs = stack.json("output");
    assert_eq!(outputs["name"], "s");
    assert_eq!(
        outputs["ours"]["data"],
        json!({"a": "[secret]", "added": "[secret]", "b": "[secret]"})
    );
    assert_eq!(
        outputs["map"],
        json!({"of": "s", "pin": "[secret]", "env": "[secret]"})
    );
    assert_eq!(
        stack.json("output --show-secrets")["theirs"]["data"]["a"],
        "aHVudGVyLWZhcg=="
    );

    // The server quotes a label that it refuses.
    let quoted = "{'labels': {'a': 'hunter-two!', 'b': 'aHVudGVyLW9uZQ=='}}, stringData={'a': 'hunter-one'}, data={'b': 'aHVudGVyLXR3bw=='}";
    for faulty in [
        quoted,
        "data={'a': 'hunter-one'}",
        "stringData={'a': ['hunter-one']}",
    ] {
        stack.program(&program(faulty));
        run("preview", 1);
    }
    stack.program(&program("stringData={'b': 'hunter-one'}"));
    run("up --yes", 0);
    assert_eq!(
        stack.live(&path)["data"],
        json!({"added": "aHVudGVyLWZhcg==", "b": "aHVudGVyLW9uZQ=="})
    );
    run(
        "import kubernetes.Manifest adopted v1:Secret:theirs --yes",
        0,
    );

    assert!(seen.contains("Invalid value: \"[secret]!\""), "{seen}");
    seen += &files_under(&stack.dir.join(".pentaform/state"));
    seen += &stack.read("plan.json").unwrap();
    for hidden in HIDDEN {
        assert!(!seen.contains(hidden), "{hidden} in {seen}");
    }
}

#[test]
fn an_ignored_key_of_string_data_is_kept() {
    let stack = Stack::new("rotated");
    let program = |other| {
        format!(
            "core('s', 'Secret', 's', opts={{'ignore_changes': ['manifest.stringData.a']}}, stringData={{'a': 'seed', 'b': '{other}'}})"
        )
    };
    stack.up(&program("1"));
    let path = stack.core("secrets", "s");
    stack.cluster.patch(&path, json!({"data": {"a": "bmV3"}}));
    stack.run("preview --refresh --expect-no-changes");
    stack.up(&program("2"));
    assert_eq!(stack.live(&path)["data"], json!({"a": "bmV3", "b": "Mg=="}));
}

#[test]
fn a_secret_is_masked_as_the_server_escapes_it() {
    let stack = Stack::new("escaped");
    let labels = r"{'labels': {'a': pf.secret('hunter2&<Tr0ub>\u2028\u2029\\4dor')}}";
    let refused = stack.refuses("preview", &format!("config_map('c', 'c', {{}}, {labels})"));
    refused.says(r#"Invalid value: "[secret]""#);
    assert!(!refused.text().contains("Tr0ub"), "{}", refused.text());
}
