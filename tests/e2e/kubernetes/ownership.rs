//! Server-side apply: our fields, others' fields and objects that are not ours.

use serde_json::json;

use super::Stack;

#[test]
fn a_manifest_is_made_changed_replaced_and_deleted() {
    let stack = Stack::new("life");
    let text = "é 😀 \u{85}\u{2028}\u{7f} \"a\": #\n";
    let escaped = r#"'é 😀 \x85\u2028\x7f "a": #\n'"#;
    let outputs = "\npf.output('id', c.id)\npf.output('namespace', c.namespace)\npf.output('a', c.manifest['data']['a'])";
    let program =
        |name: &str, data: &str| format!("c = config_map('c', '{name}', {data}){outputs}");
    stack.up(&program("one", &format!("{{'a': {escaped}, 'b': 'yes'}}")));
    let first = stack.live(&stack.config_map("one"));
    assert_eq!(first["data"], json!({"a": text, "b": "yes"}));
    let manager = &first["metadata"]["managedFields"][0];
    assert_eq!(
        [&manager["manager"], &manager["operation"]],
        ["pentaform", "Apply"]
    );
    let expected = json!({"id": "v1:ConfigMap:life/one", "namespace": "life", "a": text});
    assert_eq!(stack.json("output"), expected);

    let changed = program("one", "{'a': '2', 'b': None}");
    assert_eq!(stack.preview(&changed), ["c update"]);
    stack.run("up --yes");
    let second = stack.live(&stack.config_map("one"));
    assert_eq!(second["data"], json!({"a": "2"}));
    assert_eq!(second["metadata"]["uid"], first["metadata"]["uid"]);

    assert_eq!(stack.preview(&program("two", "{'a': '2'}")), ["c replace"]);
    stack.run("up --yes");
    assert_eq!(stack.cluster.get(&stack.config_map("one")), None);
    stack.live(&stack.config_map("two"));
    stack.run("destroy --yes");
    assert_eq!(stack.cluster.get(&stack.config_map("two")), None);
}

#[test]
fn drift_in_our_fields_shows_after_a_refresh_and_a_conflict_is_named() {
    let stack = Stack::new("drift");
    let path = stack.config_map("c");
    stack.up("config_map('c', 'c', {'a': '1', 'b': '1'})");
    let theirs = json!({"data": {"theirs": "1"}, "metadata": {"labels": {"by": "them"}}});
    stack.cluster.patch(&path, theirs);
    stack.run("preview --refresh --expect-no-changes");

    stack
        .cluster
        .patch(&path, json!({"data": {"a": "edited", "b": null}}));
    stack.run("preview --expect-no-changes");
    stack.run("refresh --yes");
    let expected = json!([
        {"path": "manifest.data.a", "old": "edited", "new": "1", "forcesReplacement": false},
        {"path": "manifest.data.b", "new": "1", "forcesReplacement": false},
    ]);
    assert_eq!(stack.steps("preview")["c"]["differences"], expected);
    let conflict = r#"conflict with "someone" using v1: .data.a"#;
    stack.run("preview").says(conflict);
    stack.try_run("up --yes").expect(1).says(conflict);
    assert_eq!(stack.live(&path)["data"]["a"], "edited");

    stack.up("config_map('c', 'c', {'a': '1', 'b': '1'}, {'annotations': {'pentaform/force-conflicts': 'true'}})");
    assert_eq!(
        stack.live(&path)["data"],
        json!({"a": "1", "b": "1", "theirs": "1"})
    );

    stack.cluster.delete(&path);
    assert_eq!(stack.steps("refresh --yes")["c"]["action"], "forget");
}

#[test]
fn an_ignored_field_keeps_what_others_gave_it() {
    let stack = Stack::with_widgets("ignoring").without_waiting();
    let program = |colour| {
        format!("widget('w', {{'size': 1, 'colour': '{colour}'}}, ignore_changes=['spec.size'])")
    };
    stack.up(&program("red"));
    stack
        .cluster
        .patch(&stack.widget("w"), json!({"spec": {"size": 5}}));
    stack.up(&program("blue"));
    assert_eq!(
        stack.live(&stack.widget("w"))["spec"],
        json!({"size": 5, "colour": "blue"})
    );
}

#[test]
fn what_the_server_respells_or_others_add_is_no_change() {
    let stack = Stack::with_widgets("settling").without_waiting();
    let program = |parts| {
        format!(
            "widget('w', {{'parts': {parts}}}, metadata={{'labels': {{}}, 'finalizers': []}})\n\
             core('q', 'ResourceQuota', 'q', spec={{'hard': {{'cpu': '1000m', 'pods': 3}}, 'scopes': []}})"
        )
    };
    stack.up(&program("['b', 'a']"));
    assert_eq!(
        stack.live(&stack.core("resourcequotas", "q"))["spec"]["hard"]["cpu"],
        "1"
    );
    let theirs = json!({"apiVersion": "shop.settling.example/v1", "kind": "Widget", "spec": {"parts": ["z"], "size": 2}});
    stack.cluster.apply(&stack.widget("w"), theirs);
    stack.run("preview --expect-no-changes");
    stack.run("refresh --yes");
    stack.run("preview --expect-no-changes");

    // Typed drift shows field by field too.
    stack
        .cluster
        .patch(&stack.widget("w"), json!({"spec": {"parts": ["z"]}}));
    let step = stack.steps("preview --refresh").remove("w").unwrap();
    assert_eq!(
        [&step["action"], &step["differences"][0]["path"]],
        ["update", "spec.parts[1]"]
    );

    stack.program(&program("['b', 'c', 'a']"));
    let added = json!([{"path": "spec.parts[1]", "new": "c", "forcesReplacement": false}]);
    assert_eq!(stack.steps("preview")["w"]["differences"], added);
}

#[test]
fn an_object_that_exists_is_imported_and_never_taken_over() {
    let stack = Stack::with_widgets("taken").without_waiting();
    let theirs = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "1", "b": "2"}});
    let before = stack.cluster.apply(&stack.config_map("c"), theirs);
    let theirs =
        json!({"apiVersion": "shop.taken.example/v1", "kind": "Widget", "spec": {"size": 2}});
    stack.cluster.apply(&stack.widget("w"), theirs);
    let refused = stack.refuses("up --yes", "config_map('c', 'c', {'a': '1'})");
    refused.says("pentaform import kubernetes.Manifest 'c' 'v1:ConfigMap:taken/c'");

    stack.run("import kubernetes.Manifest c v1:ConfigMap:taken/c --yes");
    let program = "config_map('c', 'c', {'a': '1'})\nw = widget('w', {'size': 2}, import_='w')\n\
                   pf.output('colour', w.spec.colour)";
    assert_eq!(stack.preview(program), ["c same", "w import"]);
    stack.run("up --yes");
    assert_eq!(stack.json("output"), json!({"colour": "grey"}));
    assert_eq!(stack.live(&stack.config_map("c")), before);

    // Another stack has the same field manager.
    stack.up(&format!("{program}\nconfig_map('ours', 'ours', {{}})"));
    stack.run("stack new other");
    stack.write(
        "pentaform.other.toml",
        &stack.read("pentaform.dev.toml").unwrap(),
    );
    let refused = stack.refuses("preview --stack other", "config_map('ours', 'ours', {})");
    refused.says("v1:ConfigMap:taken/ours exists already");
    // A replacement is refused before the old object is deleted.
    let onto = format!("{program}\nconfig_map('ours', 'third', {{}})");
    stack.cluster.apply(
        &stack.config_map("third"),
        json!({"apiVersion": "v1", "kind": "ConfigMap"}),
    );
    stack
        .refuses("up --yes", &onto)
        .says("taken/third exists already");
    stack.live(&stack.config_map("ours"));
}

#[test]
fn a_later_object_of_the_same_name_is_left_alone() {
    let stack = Stack::new("namesake");
    let path = stack.config_map("c");
    stack.up("config_map('c', 'c', {})");
    stack.cluster.delete(&path);
    let theirs = stack
        .cluster
        .apply(&path, json!({"apiVersion": "v1", "kind": "ConfigMap"}));
    let refused = stack.refuses("up --yes", "config_map('c', 'c', {'a': '1'})");
    refused.says("another of its name");
    stack.run("destroy --yes");
    assert_eq!(stack.live(&path), theirs);
}

#[test]
fn faults_are_named_before_any_change() {
    let stack = Stack::with_widgets("faults");
    let manifest = |name: &str, text: &str| format!("k8s.Manifest('{name}', manifest={text})");
    let cases = [
        (
            manifest("a", "'kind: Pod'"),
            "`manifest`: expected one object, found a string",
        ),
        (
            manifest("b", "{'kind': 'Pod'}"),
            "`manifest.apiVersion`: it is required",
        ),
        (
            "core('c', 'ConfigMap', None)".into(),
            "`manifest.metadata.name`: it is required, but",
        ),
        (
            "core('d', 'ConfigMap', None, {'generateName': 'd-'})".into(),
            "`generateName` is not supported",
        ),
        (
            "core('e', 'ConfigMapp', 'e')".into(),
            "the cluster has no kind `ConfigMapp` in `v1`",
        ),
        (
            "core('f', 'ConfigMap', 'f', datum={})".into(),
            "unknown field \"datum\"",
        ),
        (
            "config_map('g', 'g?dryRun=#', {})".into(),
            "Invalid value: \"g?dryRun=#\"",
        ),
        ("config_map('h', 'a/b', {})".into(), "it cannot hold `/`"),
        (
            "config_map('i', 'i', {}, {'annotations': {'pentaform/wait': 'no'}})".into(),
            "expected the string \"true\"",
        ),
        ("widget('j', {'size': 13})".into(), "thirteen is unlucky"),
        (
            "k8s.Manifest.get('k', 'faults/k')".into(),
            "write API_VERSION:KIND:[NAMESPACE/]NAME",
        ),
        (
            "k8s.Manifest.get('l', 'v1:ConfigMap:l')".into(),
            "there is no object with the id",
        ),
        (
            "config_map('m', 'm', {}); config_map('n', 'm', {})".into(),
            "manages the same object",
        ),
    ];
    let lines: Vec<&str> = cases.iter().map(|(line, _)| line.as_str()).collect();
    let refused = stack.refuses("up --yes", &lines.join("\n"));
    cases.iter().for_each(|(_, message)| refused.says(message));
    let writes = stack.cluster.writes("/namespaces/faults/");
    assert!(
        !writes.is_empty() && writes.iter().all(|it| it.contains("dryRun=All")),
        "{writes:?}"
    );
}
