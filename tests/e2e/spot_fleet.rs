//! `examples/spot-fleet`, through the real terraform-provider-aws, against moto.

use std::collections::BTreeMap;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::languages;
use crate::moto::Moto;
use crate::project::{LANGUAGES, Project, empty_folder};

const FLEETS: [(&str, i64); 4] = [
    ("withOverrides", 2),
    ("withSpecifications", 6),
    ("withTemplate", 2),
    ("withTwoSpecifications", 2),
];

/// One test for all five, so that the provider's 30-second waits pass side by side.
#[test]
fn every_language_provisions_the_four_fleets() {
    let folder = empty_folder("spot-fleet");
    let copy = |language| {
        Project::copy(
            &format!("examples/spot-fleet/{language}"),
            folder.join(language),
        )
    };
    let projects = LANGUAGES.map(copy);
    // Fills the provider's schema cache once, not five times at once.
    projects[0].run("install");
    thread::scope(|scope| {
        for (language, project) in LANGUAGES.iter().zip(&projects) {
            let (folder, projects) = (&folder, &projects);
            let life = move || {
                let moto = Moto::start(&folder.join(format!("moto-{language}.log")));
                lifecycle(&Stack::new(project, "dev", &moto), |own| {
                    for other in projects.iter().filter(|other| other.dir != project.dir) {
                        Stack::new(other, language, &moto).previews_no_change_from(own);
                    }
                });
                languages::lint(project, language);
            };
            thread::Builder::new()
                .name((*language).to_owned())
                .spawn_scoped(scope, life)
                .unwrap();
        }
    });
}

fn lifecycle(stack: &Stack, while_up: impl FnOnce(&Stack)) {
    assert_eq!(stack.planned(), with_fleets("create", "create"));
    assert_eq!(stack.live_fleets(), BTreeMap::new());

    stack.run("up --yes");
    let first = stack.assert_fleets(0, None);
    let summary = format!(
        "{} is active",
        first["withSpecifications"].as_str().unwrap()
    );
    assert_eq!(first["summary"], summary);
    stack.run("preview --expect-no-changes");
    while_up(stack);

    stack.configure("extraCapacity = 1");
    assert_eq!(stack.planned(), with_fleets("update", "same"));
    stack.run("up --yes");
    assert_eq!(stack.assert_fleets(1, None), first);

    stack.configure("extraCapacity = 1\nspotPrice = '0.04'");
    assert_eq!(stack.planned(), with_fleets("replace", "same"));
    stack.run("up --yes");
    let replaced = stack.assert_fleets(1, Some("0.04"));
    assert!(FLEETS.iter().all(|(name, _)| replaced[name] != first[name]));
    stack.run("preview --expect-no-changes");

    stack.run("destroy --yes");
    assert_eq!(stack.live_fleets(), BTreeMap::new());
    assert_eq!(
        stack.moto.ask("ec2", "describe_launch_templates")["LaunchTemplates"],
        json!([])
    );
    assert_eq!(stack.project.json("state list"), json!([]));
}

/// The action of each resource, by its logical name.
fn with_fleets(fleets: &str, others: &str) -> BTreeMap<String, Value> {
    let fleets = FLEETS.map(|(name, _)| (name, fleets));
    let all = fleets
        .into_iter()
        .chain([("profile", others), ("template", others)]);
    all.map(|(name, action)| (name.to_owned(), action.into()))
        .collect()
}

struct Stack<'a> {
    project: Project,
    name: &'a str,
    moto: &'a Moto,
}

impl<'a> Stack<'a> {
    fn new(project: &Project, name: &'a str, moto: &'a Moto) -> Stack<'a> {
        let project = Project {
            dir: project.dir.clone(),
            env: moto.env(),
        };
        let stack = Stack {
            project,
            name,
            moto,
        };
        stack.configure("");
        stack
    }

    fn configure(&self, settings: &str) {
        let text = format!("{settings}\n{}", self.moto.provider_settings());
        self.project
            .write(&format!("pentaform.{}.toml", self.name), &text);
    }

    fn run(&self, command: &str) {
        self.project
            .run(&format!("{command} --stack {}", self.name));
    }

    fn planned(&self) -> BTreeMap<String, Value> {
        let plan = self
            .project
            .event(&format!("preview --stack {}", self.name), "plan");
        let entry = |step: &Value| {
            (
                step["name"].as_str().unwrap().to_owned(),
                step["action"].clone(),
            )
        };
        plan["steps"]
            .as_array()
            .unwrap()
            .iter()
            .map(entry)
            .collect()
    }

    fn previews_no_change_from(&self, other: &Stack) {
        let file = |stack: &Stack| {
            stack
                .project
                .dir
                .join(format!(".pentaform/state/{}.db", stack.name))
        };
        fs::create_dir_all(file(self).parent().unwrap()).unwrap();
        fs::copy(file(other), file(self)).unwrap();
        assert_eq!(
            self.planned(),
            with_fleets("same", "same"),
            "{}",
            self.project.dir.display()
        );
    }

    /// The configuration of each fleet that moto has, by id.
    fn live_fleets(&self) -> BTreeMap<String, Value> {
        let answer = self.moto.ask("ec2", "describe_spot_fleet_requests");
        let fleets = answer["SpotFleetRequestConfigs"]
            .as_array()
            .into_iter()
            .flatten();
        let live = fleets.filter(|fleet| fleet["SpotFleetRequestState"] == "active");
        let id = |fleet: &Value| fleet["SpotFleetRequestId"].as_str().unwrap().to_owned();
        live.map(|fleet| (id(fleet), fleet["SpotFleetRequestConfig"].clone()))
            .collect()
    }

    /// Compares moto's fleets with the program's, and gives the stack's outputs.
    fn assert_fleets(&self, extra_capacity: i64, price: Option<&str>) -> Value {
        let outputs = self.project.json("output");
        let live = self.live_fleets();
        assert_eq!(live.len(), FLEETS.len());
        let fleet = |name: &str| &live[outputs[name].as_str().unwrap()];
        for (name, capacity) in FLEETS {
            let usual = if name == "withSpecifications" {
                "0.03"
            } else {
                "0.005"
            };
            assert_eq!(
                fleet(name)["TargetCapacity"],
                capacity + extra_capacity,
                "{name}"
            );
            assert_eq!(fleet(name)["SpotPrice"], price.unwrap_or(usual), "{name}");
        }
        let count = |name, pointer| {
            fleet(name)
                .pointer(pointer)
                .and_then(Value::as_array)
                .map(Vec::len)
        };
        assert_eq!(
            count("withSpecifications", "/LaunchSpecifications"),
            Some(2)
        );
        assert_eq!(count("withTemplate", "/LaunchTemplateConfigs"), Some(1));
        assert_eq!(
            count("withTwoSpecifications", "/LaunchSpecifications"),
            Some(2)
        );
        assert_eq!(
            count("withOverrides", "/LaunchTemplateConfigs/0/Overrides"),
            Some(3)
        );
        outputs
    }
}
