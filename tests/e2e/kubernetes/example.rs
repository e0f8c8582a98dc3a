//! `examples/kubernetes` in each language, and the same kinds from plain manifests.

use serde_json::{Value, json};

use super::{DEFINITIONS, Stack, condition, controlled, install_example};
use crate::cluster::Cluster;
use crate::project::{Project, copy_tree, empty_folder, repository};
use crate::{in_each_language, languages};

const ARN: &str =
    "arn:aws:autoscaling:us-west-2:123456789012:autoScalingGroup:1:autoScalingGroupName/web";

fn group_status(generation: &Value) -> Value {
    json!({
        "ackResourceMetadata": {"arn": ARN, "ownerAccountID": "123456789012", "region": "us-west-2"},
        "conditions": [condition("ACK.ResourceSynced", "True", &format!("synced {generation}"))],
    })
}

/// A controller that writes a status for each generation of the object.
fn reconciling(cluster: &Cluster, path: &str, status: impl Fn(&Value) -> Value) -> impl FnMut() {
    let mut seen = Value::Null;
    move || {
        if let Some(object) = cluster
            .get(path)
            .filter(|it| it["metadata"]["generation"] != seen)
        {
            seen = object["metadata"]["generation"].clone();
            cluster.write_status(path, status(&object));
        }
    }
}

in_each_language!(provisions_a_group_and_a_fleet);

fn provisions_a_group_and_a_fleet(language: &str) {
    let folder = empty_folder(&format!("kubernetes-example-{language}"));
    copy_tree(
        &repository().join("examples/kubernetes/crds"),
        &folder.join("crds"),
    );
    let mut project = Project::copy(
        &format!("examples/kubernetes/{language}"),
        folder.join(language),
    );
    let cluster = Cluster::shared();
    cluster.make_namespace(language);
    install_example(&cluster, "autoscalinggroup", "autoscaling.services.k8s.aws");
    install_example(&cluster, "spotfleetrequest", "aws.kubeform.com");
    let kubeconfig = folder.join("kubeconfig");
    std::fs::write(&kubeconfig, cluster.kubeconfig(language)).unwrap();
    project.env = vec![("KUBECONFIG", kubeconfig.display().to_string())];

    let group = format!(
        "/apis/autoscaling.services.k8s.aws/v1alpha1/namespaces/{language}/autoscalinggroups/web"
    );
    let fleet =
        format!("/apis/aws.kubeform.com/v1alpha1/namespaces/{language}/spotfleetrequests/batch");
    let config_map = format!("/api/v1/namespaces/{language}/configmaps/capacity");
    let mut ack = reconciling(&cluster, &group, |it| {
        group_status(&it["metadata"]["generation"])
    });
    let mut kubeform = reconciling(&cluster, &fleet, |object| {
        let (generation, mut output) = (&object["metadata"]["generation"], object["spec"].clone());
        output["id"] = format!("sfr-{generation}").into();
        json!({"observedGeneration": generation, "output": output})
    });
    project.run("preview");
    for (size, fleet_id) in [(2, "sfr-1"), (3, "sfr-2")] {
        controlled(&project, "up --yes", || {
            ack();
            kubeform();
        })
        .expect(0);
        let expected = json!({
            "name": "web", "minSize": 1, "maxSize": size,
            "availabilityZones": ["us-west-2a", "us-west-2b"],
            "launchTemplate": {"launchTemplateName": "web", "version": "$Latest"},
        });
        assert_eq!(cluster.get(&group).unwrap()["spec"], expected);
        let expected = json!({
            "providerRef": {"name": "aws"}, "targetCapacity": size,
            "iamFleetRole": "arn:aws:iam::123456789012:role/spot-fleet",
            "launchSpecification": [{"ami": "ami-1234", "instanceType": "m4.large"}],
        });
        assert_eq!(cluster.get(&fleet).unwrap()["spec"], expected);
        let fed = json!({"groupArn": ARN, "fleetId": fleet_id});
        assert_eq!(cluster.get(&config_map).unwrap()["data"], fed);
        assert_eq!(project.json("output"), fed);
        project.write("pentaform.dev.toml", "size = 3\n");
    }
    project.run("preview --refresh --expect-no-changes");
    project.run("destroy --yes");
    assert_eq!(
        [&group, &fleet, &config_map].map(|path| cluster.get(path)),
        [None, None, None]
    );
    languages::lint(&project, language);
}

#[test]
fn a_file_of_manifests_is_a_program() {
    let stack = Stack::new("plain");
    // Under a group of its own, as other tests install the real one.
    let definition = repository().join("examples/kubernetes/crds/autoscalinggroup.yaml");
    let definition = std::fs::read_to_string(definition)
        .unwrap()
        .replace("services.k8s.aws", "plain.example");
    stack.write("crd.yaml", &definition);
    let packages = "[packages.ack]\nsource = 'crd:crd.yaml'\n";
    stack.write(
        "pentaform.toml",
        &format!("format = 1\nname = 'small'\nlanguage = 'yaml'\n{packages}"),
    );
    let documents = [
        "apiVersion: autoscaling.plain.example/v1alpha1\nkind: AutoScalingGroup\n\
         metadata: {name: web, namespace: plain-new}\nspec: {name: web, minSize: 1, maxSize: 2}",
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c, namespace: plain-new}\ndata: {a: '${b}'}",
        "apiVersion: v1\nkind: Namespace\nmetadata: {name: plain-new}",
        &definition,
    ];
    stack.write("main.yaml", &documents.join("\n---\n"));
    let group =
        "/apis/autoscaling.plain.example/v1alpha1/namespaces/plain-new/autoscalinggroups/web";
    let ack = reconciling(&stack.cluster, group, |it| {
        group_status(&it["metadata"]["generation"])
    });
    let ran = controlled(&stack, "up --yes", ack).expect(0);
    ran.says("ack.autoscaling.v1alpha1.AutoScalingGroup \"plain-new/web\"");
    stack.live(&format!(
        "{DEFINITIONS}/autoscalinggroups.autoscaling.plain.example"
    ));
    assert_eq!(stack.live(group)["spec"]["maxSize"], 2);
    assert_eq!(
        stack.live("/api/v1/namespaces/plain-new/configmaps/c")["data"]["a"],
        "${b}"
    );
    stack.run("preview --refresh --expect-no-changes");
}
