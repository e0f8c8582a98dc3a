//! Replacements that would lose an object, or that nothing calls for.

use serde_json::json;

use super::Stack;

#[test]
fn another_stacks_object_is_not_overwritten() {
    let stack = Stack::new("usurped");
    let (path, ours) = (stack.config_map("c"), "config_map('m', 'c', {'of': 'dev'})");
    stack.up(ours);
    stack.cluster.delete(&path);
    stack.run("stack new other");
    stack.write(
        "pentaform.other.toml",
        &stack.read("pentaform.dev.toml").unwrap(),
    );
    stack.program("config_map('m', 'c', {'of': 'other'})");
    stack.run("up --yes --stack other");
    let theirs = stack.live(&path);
    let message = "usurped/c exists already, and is not the object that state has";
    stack
        .refuses("up --yes --stack dev --replace m", ours)
        .says(message);
    // A tainted object is read first, found gone, and so created.
    stack.run("state taint m --yes --stack dev");
    stack.refuses("up --yes --stack dev", ours).says(message);
    assert_eq!(stack.live(&path), theirs);
}

#[test]
fn an_object_is_not_made_before_itself() {
    let stack = Stack::new("first");
    let program = |name: &str, value: &str, metadata: &str| {
        format!(
            "core('m', 'ConfigMap', '{name}', {metadata}, {{'create_before_delete': True}}, \
             immutable=True, data={{'a': '{value}'}})"
        )
    };
    stack.up(&program("c", "1", "{}"));
    let original = stack.live(&stack.config_map("c"));
    for (command, value, metadata) in [
        ("preview", "2", "{}"),
        ("up --yes --replace m", "1", "{}"),
        ("up --yes --replace m", "1", "{'namespace': 'first'}"),
    ] {
        let refused = stack.refuses(command, &program("c", value, metadata));
        refused.says("its replacement has the same name");
    }
    assert_eq!(stack.live(&stack.config_map("c")), original);
    stack.up(&program("d", "2", "{}"));
    assert_eq!(stack.cluster.get(&stack.config_map("c")), None);
    stack.live(&stack.config_map("d"));
}

#[test]
fn only_a_fixed_field_turns_a_refusal_into_a_replacement() {
    let stack = Stack::new("strategy").without_waiting();
    let program = |app: &str, strategy: &str| {
        let labels = json!({"app": app});
        let pod = json!({"containers": [{"name": "c", "image": "none"}]});
        format!(
            "k8s.Manifest('d', manifest={{'apiVersion': 'apps/v1', 'kind': 'Deployment', \
             'metadata': {{'name': 'immutable'}}, 'spec': {{'selector': {{'matchLabels': {labels}}}, \
             'template': {{'metadata': {{'labels': {labels}}}, 'spec': {pod}}}, {strategy}}}}})"
        )
    };
    stack.up(&program("a", ""));
    let refused = stack.refuses("preview", &program("a", "'strategy': {'type': 'Recreate'}"));
    refused.says("spec.strategy.rollingUpdate");
    refused.says("pass --replace");
    assert_eq!(stack.preview(&program("b", "")), ["d replace"]);
}

#[test]
fn a_rename_that_spells_out_the_namespace_is_told_of_aliases() {
    let stack = Stack::new("spelled");
    stack.up("config_map('m', 'c', {})");
    let renamed =
        |options| format!("config_map('m2', 'c', {{}}, {{'namespace': 'spelled'}}{options})");
    let refused = stack.refuses("preview", &renamed(""));
    refused.says(r#"keep it by an alias with the name "m""#);
    assert_eq!(
        stack.preview(&renamed(", aliases=[pf.Alias(name='m')]")),
        ["m2 update"]
    );
}

#[test]
fn an_updated_manifest_keeps_its_address_known() {
    let stack = Stack::new("foreseen");
    let program = |label: &str| {
        format!(
            "ns = core('ns', 'Namespace', 'foreseen-inner', {{'labels': {{'a': '{label}'}}}}).manifest\n\
             config_map('m', 'c', {{'of': ns['kind']}}, {{'namespace': ns['metadata']['name']}})\n\
             config_map('n', 'n', {{'a': ns['metadata']['labels']['a'], 'b': ns['spec']['finalizers'][0]}})"
        )
    };
    stack.up(&program("1"));
    assert_eq!(
        stack.preview(&program("2")),
        ["m same", "n update", "ns update"]
    );
    stack.run("up --yes");
    assert_eq!(
        stack.live(&stack.config_map("n"))["data"],
        json!({"a": "2", "b": "kubernetes"})
    );
}
