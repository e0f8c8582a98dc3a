//! `kill -9` at seeded points of runs over real files. `PENTAFORM_CRASH_POINTS` says how many.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

use crate::project::Project;
use crate::running::Running;

const FOLDERS: usize = 3;
const FILES: usize = 24;

/// Each file's content names the one before it in its folder, so that they depend on each other.
const PROGRAM: &str = r#"
place, text = pf.config.require("place"), pf.config.require("text")
root = host.Directory("out", path="out")
password = host.Password("password")
for d in range(FOLDERS):
    folder = host.Directory(f"d{d}", path=pf.format("{}/d{}", root.path, d))
    before = folder
    for n in range(d, FILES, FOLDERS):
        path = pf.format("{}/f{}.{}", folder.path, n, place)
        content = pf.format("{} {}", text, password.result) if n % 5 == 0 else text
        after = [before] if n % 2 else []
        before = make(n, path, content, after)
"#;
const HOST: &str = r#"
def make(n, path, content, after):
    opts = pf.ResourceOptions(depends_on=after, create_before_delete=n % 4 == 0)
    return host.File(f"f{n}", path=path, content=content, opts=opts)
"#;
const TERRAFORM: &str = r#"
import pentaform_local as local
def make(n, path, content, after):
    opts = pf.ResourceOptions(depends_on=after)
    return local.File(f"f{n}", filename=path, content=content, opts=opts)
"#;

/// The command, and the place and text of the files after it.
const PHASES: [(&str, Option<(&str, &str)>); 4] = [
    ("up", Some(("a", "created"))),
    ("up", Some(("a", "updated"))),
    ("up", Some(("b", "updated"))),
    ("destroy", None),
];

fn points() -> usize {
    env::var("PENTAFORM_CRASH_POINTS").map_or(16, |points| points.parse().unwrap())
}

fn project(name: &str, make: &str) -> Project {
    let sizes = format!("FOLDERS, FILES = {FOLDERS}, {FILES}");
    Project::python(name, &format!("{sizes}{make}{PROGRAM}"))
}

#[test]
fn a_killed_engine_loses_no_host_file() {
    crash(&project("crash-host", HOST), points() - points() / 4, 1);
}

#[test]
fn a_killed_engine_loses_no_terraform_file() {
    let project = project("crash-terraform", TERRAFORM);
    project.run("add terraform:hashicorp/local --only File");
    crash(&project, points() / 4, 2);
}

fn crash(project: &Project, points: usize, mut seed: u64) {
    let mut below = |limit: usize| {
        seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let (mut kills, mut interrupted, mut resolved) = (0, 0, 0);
    for (round, (command, wanted)) in PHASES.iter().cycle().enumerate() {
        if kills == points {
            break;
        }
        assert!(round < points * 2 + 4, "runs end before they are killed");
        if let Some((place, text)) = wanted {
            let settings = format!("place = '{place}'\ntext = '{text}'\n");
            project.write("pentaform.dev.toml", &settings);
        }
        let mut run = Running::start(project, &format!("{command} --parallel 8"));
        let plan = run.await_event("plan");
        let events = |step: &Value| match step["action"].as_str().unwrap() {
            "same" => 0,
            "replace" => 4,
            _ => 2,
        };
        let events = plan["steps"].as_array().unwrap().iter().map(events).sum();
        let (event, micros) = (below(events), below(2000));
        for _ in 0..event {
            run.next_event();
        }
        thread::sleep(Duration::from_micros(micros as u64));
        run.child.kill().unwrap();
        kills += usize::from(run.finish().0.signal() == Some(libc::SIGKILL));

        let point = format!("round {round}: {command}, {micros} µs after event {event}");
        let records = project.json("state list").as_array().unwrap().clone();
        assert_all_recorded(project, &records, &point);
        interrupted += records
            .iter()
            .filter(|it| it["status"] == "interrupted")
            .count();
        resolved += converge(project, command);
        assert_as_wanted(project, *wanted, &point);
    }
    assert!(interrupted > 0, "no kill came during a step");
    println!("{kills} kills left {interrupted} steps interrupted; {resolved} needed resolving");
}

/// What is under `out`, by path: a file's content, or nothing for a folder.
fn objects(project: &Project) -> BTreeMap<String, Option<String>> {
    let (mut found, mut pending) = (BTreeMap::new(), vec!["out".to_owned()]);
    pending.retain(|root| project.dir.join(root).exists());
    while let Some(path) = pending.pop() {
        for entry in fs::read_dir(project.dir.join(&path)).into_iter().flatten() {
            pending.push(format!("{path}/{}", entry.unwrap().file_name().display()));
        }
        found.insert(path.clone(), project.read(&path));
    }
    found
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap().split('.').next().unwrap()
}

fn assert_all_recorded(project: &Project, records: &[Value], point: &str) {
    // Terraform's id is a hash, but it never has two files under one name.
    let is_of = |record: &Value, path: &str| {
        let has_path = record["id"] == path || record["type"] == "local:index/file:File";
        record["name"] == name_of(path) && (has_path || record["status"] == "interrupted")
    };
    let mut paths: BTreeSet<String> = objects(project).into_keys().collect();
    // A write that was cut short; `assert_as_wanted` sees that the next run clears it.
    paths.retain(|path| !path.contains("/.pentaform-"));
    for path in &paths {
        let is_recorded = records.iter().any(|record| is_of(record, path));
        assert!(is_recorded, "{point}: {path} is not in {records:#?}");
    }
    for record in records
        .iter()
        .filter(|it| it["status"] == "ok" && it["name"] != "password")
    {
        let exists = paths.iter().any(|path| is_of(record, path));
        assert!(exists, "{point}: {record} is not in {paths:#?}");
    }
}

/// Runs the command to its end, resolving only what the engine asks to. Gives how many that was.
fn converge(project: &Project, command: &str) -> usize {
    let (status, events) = Running::start(project, command).finish();
    if status.success() {
        return 0;
    }
    let errors: Vec<_> = events.iter().filter(|it| it["event"] == "error").collect();
    for error in &errors {
        assert!(
            error["message"].as_str().unwrap().contains("state resolve"),
            "{error}"
        );
        assert_ne!(
            error["urn"].as_str().unwrap().split("::").next(),
            Some("urn:pentaform:host:index:File")
        );
        // Neither a password nor a `local_file` can be adopted, and making one again is harmless.
        project.run(&format!(
            "state resolve {} --forget",
            error["urn"].as_str().unwrap()
        ));
    }
    project.run(&format!("{command} --yes"));
    errors.len()
}

fn assert_as_wanted(project: &Project, wanted: Option<(&str, &str)>, point: &str) {
    let mut expected = BTreeMap::new();
    if let Some((place, text)) = wanted {
        expected.insert("out".to_owned(), None);
        for n in 0..FILES {
            let folder = format!("out/d{}", n % FOLDERS);
            expected.insert(format!("{folder}/f{n}.{place}"), Some(text.to_owned()));
            expected.insert(folder, None);
        }
    }
    let (mut found, mut passwords) = (objects(project), BTreeSet::new());
    for content in found.values_mut().flatten() {
        if let Some(space) = content.find(' ') {
            passwords.insert(content.split_off(space));
        }
    }
    assert_eq!(found, expected, "{point}");
    assert_eq!(passwords.len(), usize::from(wanted.is_some()), "{point}");
    let names = expected.keys().map(|path| name_of(path));
    let names = names.chain(wanted.map(|_| "password"));
    let mut all_ok: Vec<_> = names.map(|name| format!("{name} ok")).collect();
    let mut statuses = project.statuses();
    all_ok.sort();
    statuses.sort();
    assert_eq!(statuses, all_ok, "{point}");
}
