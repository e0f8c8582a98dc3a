//! A real provider of protocol 6 against a real API server.

use serde_json::{Value, json};

use crate::cluster::{Cluster, TOKEN};
use crate::project::Project;

const CORE: &str = "/api/v1/namespaces/protocol-6";
const POLICY: &str = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/protocol-6";

const PROGRAM: &str = r#"
import json
import pentaform_kubernetes as k8s

var = json.load(open("variables.json"))

def options(name):
    return pf.ResourceOptions(import_=var["imports"].get(name))

def metadata(name):
    return {"name": name, "namespace": "protocol-6"}

typed = k8s.ConfigMapV1(
    "typed", metadata=metadata("typed"), data={"stage": var["stage"]}, opts=options("typed")
)
k8s.SecretV1(
    "write-only",
    metadata=metadata("write-only"),
    data_wo={"word": "hidden " + var["stage"]},
    data_wo_revision=len(var["stage"]),
)
dynamic = k8s.Manifest(
    "dynamic",
    manifest={
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": metadata(var["service"]) | {"annotations": {"of": typed.metadata.uid}},
        "spec": {
            "ports": [
                {"name": "number", "port": 80, "targetPort": 8000 + len(var["stage"])},
                {"name": "text", "port": 81, "targetPort": var["stage"]},
            ]
        },
    },
    opts=options("dynamic"),
)
rule = {"api_groups": ["none.test"], "api_versions": ["v1"], "operations": ["CREATE"], "resources": ["*"]}
k8s.ValidatingAdmissionPolicyV1(
    "nested",
    metadata={"name": "protocol-6"},
    spec={
        "failure_policy": "Ignore",
        "audit_annotations": [{"key": "stage", "value_expression": repr(var["stage"])}],
        "match_constraints": {"resource_rules": [rule]},
    },
)
pf.output("address", dynamic.object.apply(lambda it: it["spec"]["clusterIP"]))
"#;

#[test]
fn the_kubernetes_provider_creates_updates_imports_and_destroys() {
    let cluster = Cluster::shared();
    cluster.make_namespace("protocol-6");
    let project = Project::python("protocol-6", PROGRAM);
    let only = "ConfigMapV1,Manifest,SecretV1,ValidatingAdmissionPolicyV1";
    let source = "terraform:hashicorp/kubernetes@3.1.0";
    project.run(&format!("add {source} --only {only}"));
    let (host, authority) = (&cluster.endpoint, json!(cluster.certificate_authority));
    let settings =
        format!("host = '{host}'\ntoken = '{TOKEN}'\nclusterCaCertificate = {authority}");
    project.write("pentaform.dev.toml", &format!("[kubernetes]\n{settings}\n"));
    let up = |stage: &str, service: &str, imports: Value| {
        let variables = json!({"stage": stage, "service": service, "imports": imports});
        project.write("variables.json", &variables.to_string());
        project.event("up --yes", "done")["totals"].clone()
    };
    let get = |path: &str| cluster.get(&format!("{CORE}/{path}"));

    assert_eq!(up("one", "web", json!({})), json!({"create": 4}));
    let (typed, service) = (
        get("configmaps/typed").unwrap(),
        get("services/web").unwrap(),
    );
    let uid = &typed["metadata"]["uid"];
    assert_eq!(service["metadata"]["annotations"]["of"], *uid);
    assert_eq!(
        project.json("output")["address"],
        service["spec"]["clusterIP"]
    );
    project.run("preview --expect-no-changes");
    project.run("preview --refresh --expect-no-changes");

    assert_eq!(up("three", "web", json!({})), json!({"update": 4}));
    assert_eq!(get("configmaps/typed").unwrap()["data"]["stage"], "three");
    let ports = get("services/web").unwrap()["spec"]["ports"].clone();
    let targets = json!([ports[0]["targetPort"], ports[1]["targetPort"]]);
    assert_eq!(targets, json!([8005, "three"]));
    let annotation = cluster.get(POLICY).unwrap()["spec"]["auditAnnotations"][0].clone();
    assert_eq!(annotation["valueExpression"], "'three'");
    // It is "hidden three" in base64.
    let word = "aGlkZGVuIHRocmVl";
    assert_eq!(get("secrets/write-only").unwrap()["data"]["word"], word);
    let stored = project.run("state show write-only --show-secrets").stdout;
    assert!(
        !stored.contains("hidden") && !stored.contains(word),
        "{stored}"
    );

    // A manifest has no `id`, so state lists its identity, and that imports it.
    let identity = project.json("state show dynamic")["id"].clone();
    project.run("state rm typed dynamic --yes");
    let imports = json!({"typed": "protocol-6/typed", "dynamic": identity});
    assert_eq!(up("three", "web", imports), json!({"import": 2, "same": 2}));
    assert_eq!(get("configmaps/typed").unwrap()["metadata"]["uid"], *uid);

    assert_eq!(
        up("three", "www", json!({})),
        json!({"replace": 1, "same": 3})
    );
    assert!(get("services/web").is_none() && get("services/www").is_some());

    project.run("destroy --yes");
    let left = ["configmaps/typed", "secrets/write-only", "services/www"].map(get);
    assert_eq!((left, cluster.get(POLICY)), ([None, None, None], None));
}
