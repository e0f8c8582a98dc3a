//! The Kubernetes provider against a real API server. The tests play the controllers.

mod configuration;
mod definitions;
mod example;
mod identity;
mod ownership;
mod readiness;
mod replacements;
mod secrets;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;
use std::thread;

use serde_json::{Value, json};

use crate::cluster::{Cluster, eventually};
use crate::project::{Project, Ran, empty_folder, repository};

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

const PRELUDE: &str = r#"
from datetime import timedelta
import pentaform as pf
import pentaform_kubernetes as k8s

brief = timedelta(seconds=1)

def core(logical, kind, name, metadata={}, opts={}, **fields):
    manifest = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, **metadata}, **fields}
    return k8s.Manifest(logical, manifest=manifest, opts=pf.ResourceOptions(**opts))

def config_map(logical, name, data, metadata={}, **opts):
    return core(logical, "ConfigMap", name, metadata, opts, data=data)

def widget(logical, spec, name="w", version="v1", metadata={}, **opts):
    import pentaform_typed
    kind = getattr(pentaform_typed.shop, version).Widget
    return kind(logical, metadata={"name": name, **metadata}, spec=spec, opts=pf.ResourceOptions(**opts))
"#;

/// A Python project whose default provider works in a namespace named after the test.
struct Stack {
    project: Project,
    cluster: Arc<Cluster>,
    name: &'static str,
}

impl Deref for Stack {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl Stack {
    fn new(name: &'static str) -> Stack {
        let stack = Stack {
            project: Project::at(empty_folder(&format!("kubernetes-{name}"))),
            cluster: Cluster::shared(),
            name,
        };
        stack.cluster.make_namespace(name);
        let manifest = "format = 1\nname = 'small'\nlanguage = 'python'\n";
        stack.write("pentaform.toml", manifest);
        stack.write("kubeconfig", &stack.cluster.kubeconfig(name));
        stack.configure("kubeconfigPath = 'kubeconfig'");
        stack.run("add kubernetes");
        stack
    }

    /// With the package `typed`, of a kind `Widget` that the cluster does not have yet.
    fn knowing_widgets(name: &'static str) -> Stack {
        let stack = Stack::new(name);
        stack.write(
            "widget.yaml",
            &include_str!("widget.yaml").replace("TEST", name),
        );
        stack.run("schema import crd widget.yaml --name typed --out typed.json");
        stack.run("add schema:typed.json");
        stack
    }

    fn with_widgets(name: &'static str) -> Stack {
        let stack = Stack::knowing_widgets(name);
        install(
            &stack.cluster,
            &stack.definition(),
            &stack.read("widget.yaml").unwrap(),
        );
        stack
    }

    fn configure(&self, settings: &str) {
        self.write("pentaform.dev.toml", &format!("[kubernetes]\n{settings}\n"));
    }

    fn without_waiting(self) -> Stack {
        self.configure("kubeconfigPath = 'kubeconfig'\nwait = false");
        self
    }

    fn program(&self, body: &str) {
        self.write("__main__.py", &format!("{PRELUDE}\n{body}\n"));
    }

    #[track_caller]
    fn up(&self, body: &str) -> Ran {
        self.program(body);
        self.run("up --yes")
    }

    #[track_caller]
    fn refuses(&self, command: &str, body: &str) -> Ran {
        self.program(body);
        self.try_run(command).expect(1)
    }

    /// Each step by its logical name.
    #[track_caller]
    fn steps(&self, command: &str) -> BTreeMap<String, Value> {
        let plan = self.event(command, "plan");
        let named = |step: &Value| (step["name"].as_str().unwrap().to_owned(), step.clone());
        plan["steps"]
            .as_array()
            .unwrap()
            .iter()
            .map(named)
            .collect()
    }

    /// Each step of the program's preview, as its name and action.
    #[track_caller]
    fn preview(&self, body: &str) -> Vec<String> {
        self.program(body);
        let line =
            |(name, step): (_, Value)| format!("{name} {}", step["action"].as_str().unwrap());
        self.steps("preview").into_iter().map(line).collect()
    }

    fn core(&self, plural: &str, name: &str) -> String {
        format!("/api/v1/namespaces/{}/{plural}/{name}", self.name)
    }

    fn config_map(&self, name: &str) -> String {
        self.core("configmaps", name)
    }

    fn widget(&self, name: &str) -> String {
        format!(
            "/apis/shop.{0}.example/v1/namespaces/{0}/widgets/{name}",
            self.name
        )
    }

    fn definition(&self) -> String {
        format!("{DEFINITIONS}/widgets.shop.{}.example", self.name)
    }

    #[track_caller]
    fn live(&self, path: &str) -> Value {
        self.cluster
            .get(path)
            .unwrap_or_else(|| panic!("no {path}"))
    }
}

fn install(cluster: &Cluster, path: &str, definition: &str) {
    cluster.apply_yaml(path, definition);
    eventually("a definition to be established", || {
        let conditions = cluster.get(path)?["status"]["conditions"].take();
        let is_it = |it: &Value| it["type"] == "Established" && it["status"] == "True";
        conditions.as_array()?.iter().any(is_it).then_some(())
    });
}

/// Installs one of `examples/kubernetes/crds`.
fn install_example(cluster: &Cluster, kind: &str, group: &str) {
    let file = repository().join(format!("examples/kubernetes/crds/{kind}.yaml"));
    let definition = std::fs::read_to_string(file).unwrap();
    install(
        cluster,
        &format!("{DEFINITIONS}/{kind}s.{group}"),
        &definition,
    );
}

/// Runs a command, and meanwhile lets `controller` look at the cluster again and again.
fn controlled(project: &Project, command: &str, mut controller: impl FnMut()) -> Ran {
    thread::scope(|scope| {
        let run = scope.spawn(|| project.try_run(command));
        eventually("the run to end", || {
            controller();
            run.is_finished().then_some(())
        });
        run.join().unwrap()
    })
}

/// A controller that writes `status` once, when the object has reached `generation`.
fn reporting(cluster: &Cluster, path: &str, generation: i64, status: Value) -> impl FnMut() {
    let mut status = Some(status);
    move || {
        let is_due =
            (cluster.get(path)).is_some_and(|it| it["metadata"]["generation"] == generation);
        if let Some(status) = status.take_if(|_| is_due) {
            cluster.write_status(path, status);
        }
    }
}

fn condition(name: &str, status: &str, message: &str) -> Value {
    json!({"type": name, "status": status, "message": message})
}
