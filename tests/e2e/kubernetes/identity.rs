//! Which changes keep the object, and which make a new one.

use serde_json::json;

use super::Stack;
use crate::cluster::{Cluster, TOKEN};

#[test]
fn a_new_logical_name_version_or_form_keeps_the_object() {
    let stack = Stack::with_widgets("moves").without_waiting();
    stack.up("widget('first', {'size': 1})");
    let uid = || stack.live(&stack.widget("w"))["metadata"]["uid"].clone();
    let original = uid();
    let as_manifest = "k8s.Manifest('third', manifest={'apiVersion': 'shop.moves.example/v1', \
                       'kind': 'Widget', 'metadata': {'name': 'w'}, 'spec': {'size': 2}})";
    for (program, step) in [
        ("widget('second', {'size': 1})", "second move"),
        (
            "widget('second', {'size': 1}, version='v2')",
            "second update",
        ),
        (as_manifest, "third update"),
        ("widget('fourth', {'size': 3})", "fourth update"),
        (
            "widget('fourth', {'size': 3}, metadata={'namespace': 'moves'})",
            "fourth update",
        ),
    ] {
        assert_eq!(stack.preview(program), [step]);
        stack.run("up --yes");
        assert_eq!(uid(), original);
        assert_eq!(stack.statuses().len(), 1);
    }
    assert_eq!(stack.live(&stack.widget("w"))["spec"]["size"], 3);
    let elsewhere = "widget('fourth', {'size': 3}, metadata={'namespace': 'default'})";
    assert_eq!(stack.preview(elsewhere), ["fourth replace"]);
}

#[test]
fn what_cannot_change_in_place_is_replaced() {
    let stack = Stack::with_widgets("fixed").without_waiting();
    let program = |spec: &str, value: &str, class: &str| {
        format!(
            "widget('w', {spec})\ncore('c', 'ConfigMap', 'c', immutable=True, data={{'a': '{value}'}})\n\
             core('v', 'PersistentVolumeClaim', 'v', spec={{'accessModes': ['ReadWriteOnce'], \
             'storageClassName': '{class}', 'resources': {{'requests': {{'storage': '1Gi'}}}}}})"
        )
    };
    stack.up(&program("{}", "1", "slow"));
    let set = program("{'serial': 'a'}", "1", "slow");
    assert_eq!(stack.preview(&set), ["c same", "v same", "w update"]);
    stack.run("up --yes");
    let changed = program("{'serial': 'b'}", "2", "slow");
    assert_eq!(
        stack.preview(&changed),
        ["c replace", "v same", "w replace"]
    );
    stack.run("up --yes");
    assert_eq!(stack.live(&stack.widget("w"))["spec"]["serial"], "b");
    assert_eq!(stack.live(&stack.config_map("c"))["data"]["a"], "2");

    let refused = stack.refuses(
        "preview",
        &program("{'serial': 'c', 'size': 13}", "2", "fast"),
    );
    refused.says("thirteen is unlucky");
    refused.says("with all that it holds, and make it anew, pass --replace");
    let other_kind = "core('c', 'ServiceAccount', 'c')";
    assert_eq!(
        stack.preview(other_kind),
        ["c replace", "v delete", "w delete"]
    );
}

#[test]
fn a_fixed_field_is_compared_as_the_server_does() {
    let stack = Stack::with_widgets("compared").without_waiting();
    let framed = |frame: &str| format!("widget('w', {{'frame': {{{frame}}}}})");
    stack.up(&framed(
        "'holes': [1, 2], 'pins': [{'slot': 1}, {'slot': 2}]",
    ));
    let respelled = "'holes': [2, 1], 'pins': [{'slot': 2}, {'slot': 1}], 'depth': 4";
    assert_eq!(stack.preview(&framed(respelled)), ["w update"]);
    stack.run("up --yes");
    assert_eq!(
        stack.preview(&framed(&respelled.replace('4', "5"))),
        ["w replace"]
    );
}

#[test]
fn one_name_in_two_clusters_is_two_objects() {
    let stack = Stack::new("twins");
    let second = Cluster::start();
    second.make_namespace("twins");
    let provider = format!(
        "far = k8s.Provider('far', endpoint={}, certificate_authority={}, token='{TOKEN}', namespace='twins')\n",
        json!(second.endpoint),
        json!(second.certificate_authority)
    );
    let near = "config_map('near', 'c', {'in': 'near'})\n";
    stack.up(&format!(
        "{provider}{near}config_map('there', 'c', {{'in': 'far'}}, provider=far)"
    ));
    let path = stack.config_map("c");
    assert_eq!(stack.live(&path)["data"]["in"], "near");
    assert_eq!(second.get(&path).unwrap()["data"]["in"], "far");

    let own = stack.read("kubeconfig").unwrap();
    stack.write("kubeconfig", &second.kubeconfig("twins"));
    stack.program(&format!(
        "{provider}config_map('near', 'c', {{'in': 'edited'}})"
    ));
    for command in ["refresh --yes", "destroy --yes", "up --yes"] {
        let refused = stack.try_run(&format!("{command} --target near")).expect(1);
        refused.says(&format!("is in the cluster at {}", stack.cluster.endpoint));
        refused.says(&format!("has another, at {}", second.endpoint));
    }
    assert!(stack.statuses().contains(&"near ok".to_owned()));
    assert_eq!(second.get(&path).unwrap()["data"]["in"], "far");
    stack.write("kubeconfig", &own);

    let crossed = format!("{provider}config_map('near', 'c', {{'in': 'near'}}, provider=far)");
    stack
        .refuses("preview", &crossed)
        .says("its new provider does not find its object");
    stack.up(near);
    assert_eq!(second.get(&path), None);
    stack.live(&path);

    let twice = format!(
        "{near}config_map('a', 'd', {{}})\nconfig_map('b', 'd', {{}}, {{'namespace': 'twins'}})"
    );
    stack
        .refuses("up --yes", &twice)
        .says("ConfigMap twins/d exists already");
}

/// It is in no cluster of ours, and the refusal quotes what state has kept of it.
#[test]
fn an_object_of_format_1_opens() {
    let stack = Stack::new("format-1");
    crate::formats::import_object(&stack, "kubernetes");
    let refused = stack.try_run("refresh --yes").expect(1);
    refused.says("is in the cluster at https://cluster.example.test (kube-system 0b1c2d3e-");
}
