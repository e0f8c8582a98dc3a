//! One configuration in two folders, where OpenTofu and Pentaform each apply it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pentaform_provider_terraform::Requirement;
use pentaform_runtime::revealed;
use pentaform_runtime::state::{Access, Keyring, SqliteStore, State};
use serde_json::{Map, Value, json};

use super::generated::Generated;
use crate::project::{Project, empty_folder};

const PROVIDERS: [&str; 6] = [
    "hashicorp/aws",
    "hashicorp/local",
    "hashicorp/random",
    "hashicorp/time",
    "hashicorp/tls",
    crate::stand_in::ADDRESS,
];

pub struct Pair {
    pub theirs: Project,
    pub ours: Project,
    /// Whether the next runs are to fail.
    pub fails: bool,
    differences: Vec<String>,
    variables: Map<String, Value>,
    key: String,
    generated: [Generated; 2],
}

/// What one run did, by address.
#[derive(Default)]
struct Run {
    planned: BTreeMap<String, String>,
    performed: BTreeMap<String, Vec<String>>,
}

impl Pair {
    pub fn new(case: &str, generated: Generated) -> Pair {
        let [mut theirs, mut ours] = ["tofu", "pentaform"].map(|side| {
            let folder = empty_folder(&format!("differential-{case}-{side}"));
            Project::copy(&format!("tests/differential/{case}"), folder)
        });
        let key = Keyring::generate();
        ours.env.push(("PENTAFORM_KEY", key.clone()));
        theirs.env.extend([
            ("TF_CLI_CONFIG_FILE", "tofurc".to_owned()),
            // The stand-in has no TLS.
            ("TF_DISABLE_PLUGIN_TLS", "1".to_owned()),
            ("TF_LOG_SDK", "off".to_owned()),
        ]);
        Pair {
            theirs,
            ours,
            fails: false,
            differences: Vec::new(),
            variables: Map::new(),
            key,
            generated: [generated.clone(), generated],
        }
    }

    pub fn sides(&self) -> [&Project; 2] {
        [&self.theirs, &self.ours]
    }

    /// Changes variables and applies. `actions` counts those that both must plan: `1 create, 2 update`.
    pub fn edit(&mut self, variables: Value, actions: &str) {
        self.step(variables, ["apply -refresh=false", "up"], actions);
    }

    pub fn refresh_and_edit(&mut self, variables: Value, actions: &str) {
        self.step(variables, ["apply", "up --refresh"], actions);
    }

    pub fn destroy(&mut self, actions: &str) {
        self.step(json!({}), ["destroy -refresh=false", "destroy"], actions);
    }

    fn step(&mut self, variables: Value, [theirs, ours]: [&str; 2], actions: &str) {
        let step = format!("after `{ours}` with {variables}");
        (self.variables).extend(variables.as_object().unwrap().clone());
        for side in self.sides() {
            side.write("terraform.tfvars.json", &json!(self.variables).to_string());
        }
        let (theirs, ours) = std::thread::scope(|scope| {
            let theirs = scope.spawn(|| self.run_tofu(theirs));
            let ours = self.run_pentaform(ours);
            (theirs.join().unwrap(), ours)
        });
        if totals(&theirs.planned) != actions {
            let planned = &theirs.planned;
            (self.differences).push(format!("{step}\nnot {actions}, but {planned:?}"));
        }
        let (their_state, our_state) = (self.tofu_state(), self.pentaform_state());
        let theirs = theirs.with(self.generated[0].named(their_state));
        let ours = ours.with(self.generated[1].named(our_state));
        self.compare(&step, &ours, &theirs);
    }

    /// Differences are gathered, since a later one often explains an earlier.
    pub fn compare(&mut self, what: &str, ours: &Value, theirs: &Value) {
        let mut found = Vec::new();
        compare("", ours, theirs, &mut found);
        if !found.is_empty() {
            self.differences
                .push(format!("{what}\n{}", found.join("\n")));
        }
    }

    /// An override spares OpenTofu hashing each binary on every run. It knows no registry.
    fn point_tofu_at_the_mirrors(&self) {
        let mut mirrors = pentaform_provider_terraform::plugin_path();
        mirrors.push(self.theirs.dir.join("mirror"));
        let folder = |address: &str| -> Option<PathBuf> {
            let binary = Requirement::parse(address).ok()?.locate(&mirrors).ok()?;
            Some(binary.path.with_file_name(""))
        };
        let line = |address: &&str| Some(format!("{address:?} = {}\n", json!(folder(address)?)));
        let overrides: String = PROVIDERS.iter().filter_map(line).collect();
        let mirror = format!("filesystem_mirror {{ path = {} }}", json!(mirrors[0]));
        let text =
            format!("provider_installation {{\ndev_overrides {{\n{overrides}}}\n{mirror}\n}}");
        self.theirs.write("tofurc", &text);
    }

    fn run_tofu(&self, command: &str) -> Run {
        self.point_tofu_at_the_mirrors();
        let command = format!("{command} -auto-approve -json -parallelism=64");
        let ran = self.theirs.tool("tofu", &command);
        let mut run = Run::default();
        for event in events(&ran.expect(self.fails.into()).stdout) {
            let about = |it: &Value| (text(&it["resource"]["addr"]), text(&it["action"]));
            match event["type"].as_str() {
                Some("planned_change") => run.planned.extend([about(&event["change"])]),
                Some("apply_start") => run.perform(about(&event["hook"])),
                _ => {}
            }
        }
        run.planned.retain(|_, action| action != "read");
        run.performed.retain(|_, actions| actions[0] != "read");
        run
    }

    fn run_pentaform(&self, command: &str) -> Run {
        let ran = self.ours.try_run(&format!("{command} --yes --json"));
        let (mut run, mut names) = (Run::default(), BTreeMap::new());
        for event in events(&ran.expect(self.fails.into()).stdout) {
            if event["event"] == "plan" {
                assert_eq!(event["late"], false, "{event}");
                for step in event["steps"].as_array().unwrap() {
                    names.insert(text(&step["urn"]), text(&step["name"]));
                    (run.planned).insert(text(&step["name"]), text(&step["action"]));
                }
            } else if event["event"] == "started" {
                let name = names[&text(&event["urn"])].clone();
                run.perform((name, text(&event["operation"])));
            }
        }
        run.planned.retain(|_, action| action != "same");
        run
    }

    fn tofu_state(&self) -> Value {
        let state: Value = self
            .theirs
            .read("terraform.tfstate")
            .unwrap()
            .parse()
            .unwrap();
        let mut all = json!({"outputs": {}, "resources": {}});
        for (name, output) in state["outputs"].as_object().unwrap() {
            all["outputs"][name] = output["value"].clone();
        }
        let resources = state["resources"].as_array().unwrap().iter();
        for resource in resources.filter(|it| it["mode"] == "managed") {
            let names = ["module", "type", "name"].map(|it| resource[it].as_str());
            let address = Vec::from_iter(names.into_iter().flatten()).join(".");
            for instance in resource["instances"].as_array().unwrap() {
                let key = instance.get("index_key").map(|key| format!("[{key}]"));
                all["resources"][address.clone() + &key.unwrap_or_default()] = json!({
                    "attributes": instance["attributes"],
                    "version": instance["schema_version"],
                    "private": instance["private"].as_str().unwrap_or_default(),
                    "tainted": instance["status"] == "tainted",
                });
            }
        }
        all
    }

    fn pentaform_state(&self) -> Value {
        let store = SqliteStore::new(self.ours.dir.join(".pentaform/state/dev.db"));
        let state = State::open(Box::new(store), Keyring::given(&self.key), Access::Read).unwrap();
        let outputs = pentaform_runtime::Value::Object(revealed(state.outputs()));
        let mut all = json!({"outputs": outputs.to_json(), "resources": {}});
        for (_, record) in state.records() {
            let Some(object) = &record.values.object else {
                continue;
            };
            let stored = &object.private["state"];
            all["resources"][&record.name] = json!({
                "attributes": text(&stored["json"]).parse::<Value>().unwrap(),
                "version": stored["version"],
                "private": object.private["private"],
                "tainted": record.tainted,
            });
        }
        all
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        (self.differences.iter()).for_each(|difference| eprintln!("{difference}\n"));
        assert!(std::thread::panicking() || self.differences.is_empty());
    }
}

impl Run {
    fn with(self, state: Value) -> Value {
        json!({"planned": self.planned, "performed": self.performed, "state": state})
    }

    fn perform(&mut self, (address, operation): (String, String)) {
        self.performed.entry(address).or_default().push(operation);
    }
}

fn events(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn totals(planned: &BTreeMap<String, String>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for action in planned.values() {
        *counts.entry(action).or_default() += 1;
    }
    let counts = counts
        .iter()
        .map(|(action, count)| format!("{count} {action}"));
    Vec::from_iter(counts).join(", ")
}

fn compare(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    match (ours, theirs) {
        (Value::Object(left), Value::Object(right)) if left.keys().eq(right.keys()) => {
            for (key, ours) in left {
                compare(&format!("{path}/{key}"), ours, &right[key], found);
            }
        }
        _ if ours == theirs => {}
        _ => found.push(format!("{path}: Pentaform has {ours}, OpenTofu {theirs}")),
    }
}
