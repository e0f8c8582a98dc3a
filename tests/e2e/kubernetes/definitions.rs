//! Definitions and namespaces that the same run makes or changes.

use serde_json::json;

use super::{Stack, controlled, install};

/// The definition of widgets as Python, with these fields in its spec.
fn definition(test: &str, fields: &str) -> String {
    format!(
        "d = k8s.Manifest('definition', manifest={{'apiVersion': 'apiextensions.k8s.io/v1', \
         'kind': 'CustomResourceDefinition', 'metadata': {{'name': 'widgets.shop.{test}.example'}}, \
         'spec': {{'group': 'shop.{test}.example', 'scope': 'Namespaced', \
         'names': {{'kind': 'Widget', 'plural': 'widgets'}}, 'versions': [{{'name': 'v1', \
         'served': True, 'storage': True, 'schema': {{'openAPIV3Schema': {{'type': 'object', \
         'properties': {{'spec': {{'type': 'object', 'properties': {{{fields}}}}}}}}}}}}}]}}}})\n"
    )
}

#[test]
fn a_definition_a_namespace_and_their_object_come_and_go_together() {
    let stack = Stack::knowing_widgets("together");
    let program = |fields, spec| {
        format!(
            "{}n = core('space', 'Namespace', 'together-new')\n\
             widget('w', {spec}, metadata={{'namespace': n.name}}, depends_on=[d])\n\
             config_map('c', 'c', {{'a': '1'}}, {{'namespace': 'together-new'}})",
            definition("together", fields)
        )
    };
    let first = program("'size': {'type': 'integer'}", "{'size': 1}");
    assert_eq!(
        stack.preview(&first),
        ["c create", "definition create", "space create", "w create"]
    );
    stack.run("up --yes");
    let path = "/apis/shop.together.example/v1/namespaces/together-new/widgets/w";
    let stored = || [path, &stack.definition()].map(|path| stack.live(path));
    let (before, written) = (stored(), stack.cluster.writes("together").len());

    let second = program("'colour': {'type': 'string'}", "{'colour': 'red'}");
    assert_eq!(
        stack.preview(&second),
        ["c same", "definition update", "space same", "w update"]
    );
    let writes = stack.cluster.writes("together").split_off(written);
    assert!(
        writes.len() == 2 && writes.iter().all(|it| it.contains("dryRun=All")),
        "{writes:?}"
    );
    assert_eq!(stored(), before);
    stack.run("up --yes");
    assert_eq!(stack.live(path)["spec"], json!({"colour": "red"}));

    let namespace = "/api/v1/namespaces/together-new";
    let finalize = || {
        let going = stack.cluster.get(namespace);
        if let Some(mut going) = going.filter(|it| it["status"]["phase"] == "Terminating") {
            going["spec"]["finalizers"] = json!([]);
            let (path, body) = (format!("{namespace}/finalize"), going.to_string());
            stack
                .cluster
                .call(reqwest::Method::PUT, &path, "application/json", &body);
        }
    };
    controlled(&stack, "destroy --yes", finalize).expect(0);
    assert_eq!(stack.cluster.get(namespace), None);
    assert_eq!(stack.cluster.get(&stack.definition()), None);
    let mut deletes = stack.cluster.writes("together.example");
    deletes.retain(|write| write.starts_with("delete"));
    assert_eq!(
        deletes,
        [path, &stack.definition()].map(|path| format!("delete {path}"))
    );
}

#[test]
fn an_object_waits_for_a_definition_that_is_slow_to_come() {
    let stack = Stack::knowing_widgets("late").without_waiting();
    let refused = stack.refuses(
        "up --yes",
        "widget('w', {}, timeouts=pf.Timeouts(create=brief))",
    );
    refused.says("timed out after 1 s of waiting for Widget w to be accepted");
    refused.says("the cluster has no kind `Widget` in `shop.late.example/v1`");
    assert!(stack.statuses().is_empty());

    stack.program("widget('w', {})");
    let mut run = crate::running::Running::start(&stack, "up");
    run.await_event("started");
    install(
        &stack.cluster,
        &stack.definition(),
        &stack.read("widget.yaml").unwrap(),
    );
    assert!(run.finish().0.success());
    stack.live(&stack.widget("w"));
}

#[test]
fn an_object_outlives_its_version_but_not_its_kind() {
    let stack = Stack::with_widgets("retired").without_waiting();
    stack.up("widget('w', {}, version='v2')");
    let serve = |served: [bool; 2]| {
        let mut versions = stack.live(&stack.definition())["spec"]["versions"].take();
        (0..2).for_each(|index| versions[index]["served"] = served[index].into());
        stack
            .cluster
            .patch(&stack.definition(), json!({"spec": {"versions": versions}}));
    };
    let await_end_of = |version: &str| {
        let path = format!("/apis/shop.retired.example/{version}");
        super::eventually("a version to go", || {
            stack.cluster.get(&path).is_none().then_some(())
        });
    };
    serve([true, false]);
    await_end_of("v2");
    stack.run("refresh --yes");
    assert_eq!(stack.statuses(), ["w ok"]);
    serve([false, false]);
    await_end_of("v1");
    stack
        .try_run("refresh --yes")
        .expect(1)
        .says("serves no version");

    stack.cluster.delete(&stack.definition());
    let is_gone = || {
        stack
            .cluster
            .get(&stack.definition())
            .is_none()
            .then_some(())
    };
    super::eventually("the definition to go", is_gone);
    assert_eq!(stack.steps("refresh --yes")["w"]["action"], "forget");
}
