//! The host provider, on real files and a real shell.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use pentaform_provider_host::{Host, SCHEMA};
use pentaform_runtime::provider::{Change, Failure, Object, Provider, ProviderFactory, Request};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Model, ResourceId, Source};
use serde_json::json;
use tempfile::TempDir;

struct Project {
    dir: TempDir,
    model: Arc<Model>,
    host: Host,
    provider: Arc<dyn Provider>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Project {
    fn new() -> Project {
        let loaded = pentaform_schema::load(&[Source::new("host.json", SCHEMA)], &[]);
        assert!(loaded.diagnostics.is_empty());
        let (dir, model) = (tempfile::tempdir().unwrap(), Arc::new(loaded.model));
        let host = Host::new(Arc::clone(&model), dir.path().to_owned());
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&warnings);
        let log = Arc::new(move |warning| log.lock().unwrap().push(warning));
        let provider = host.start(&Properties::new(), log).unwrap();
        Project {
            dir,
            model,
            host,
            provider,
            warnings,
        }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.dir.path().join(path)
    }

    fn resource(&self, name: &str) -> ResourceId {
        let mut all = self.model.resource_ids();
        all.find(|&id| self.model[id].header.name == name).unwrap()
    }

    fn request(&self, name: &str, inputs: serde_json::Value) -> Request {
        Request {
            resource: self.resource(name),
            name: "it".to_owned(),
            inputs: properties(inputs),
            prior: None,
            prior_inputs: Properties::new(),
            ignored: Vec::new(),
            timeouts: Default::default(),
        }
    }

    fn change(&self, request: &Request) -> Change {
        self.provider.plan(request).unwrap().change
    }

    fn apply(&self, request: &Request) -> Result<Object, Failure> {
        self.provider.apply(request, &self.provider.plan(request)?)
    }
}

fn properties(json: serde_json::Value) -> Properties {
    match Value::from(json) {
        Value::Object(properties) => properties,
        other => panic!("{other:?} is no object"),
    }
}

/// The next request for `object`, with one input set.
fn edited(request: &Request, object: &Object, name: &str, value: impl Into<Value>) -> Request {
    let mut next = request.clone();
    next.prior = Some(Arc::new(object.clone()));
    next.prior_inputs = request.inputs.clone();
    next.inputs.insert(name.to_owned(), value.into());
    next
}

fn update(name: &str) -> Change {
    Change::Update {
        changed: vec![name.to_owned()],
    }
}

fn replace(name: &str) -> Change {
    Change::Replace {
        changed: vec![name.to_owned()],
        forced_by: vec![name.to_owned()],
    }
}

#[test]
fn a_file_is_created_updated_and_deleted() {
    let project = Project::new();
    let request = project.request(
        "File",
        json!({"path": "a/b.txt", "content": "abc", "mode": "640"}),
    );
    let file = project.apply(&request).unwrap();
    let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let expected =
        json!({"path": "a/b.txt", "content": "abc", "mode": "0640", "size": 3, "sha256": sha256});
    assert_eq!(file.outputs, properties(expected));
    let mode = fs::metadata(project.path("a/b.txt"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
    assert_eq!(
        project
            .provider
            .find(request.resource, "a/b.txt", &Properties::new())
            .unwrap(),
        Some(file.clone())
    );

    for (name, value, change) in [
        ("content", Value::from("abc"), Change::None),
        ("content", Value::Unknown, update("content")),
        ("mode", "0640".into(), Change::None),
        ("mode", "0600".into(), update("mode")),
        ("path", "./a/c/../b.txt".into(), update("path")),
        ("path", "c.txt".into(), replace("path")),
        ("path", Value::Unknown, replace("path")),
    ] {
        assert_eq!(
            project.change(&edited(&request, &file, name, value)),
            change
        );
    }
    let file = project
        .apply(&edited(&request, &file, "content", "new"))
        .unwrap();
    assert_eq!(fs::read_to_string(project.path("a/b.txt")).unwrap(), "new");

    for _ in 0..2 {
        project
            .provider
            .delete(request.resource, &file, None)
            .unwrap();
    }
    assert_eq!(fs::read_dir(project.path("a")).unwrap().count(), 0);
    assert_eq!(
        project.provider.read(request.resource, &file).unwrap(),
        None
    );
}

#[test]
fn a_file_that_was_edited_is_put_back_after_a_refresh() {
    let project = Project::new();
    let request = project.request("File", json!({"path": "a", "content": "ours"}));
    let file = project.apply(&request).unwrap();
    fs::write(project.path("a"), b"\xff").unwrap();
    let file = project
        .provider
        .read(request.resource, &file)
        .unwrap()
        .unwrap();
    assert_eq!(
        project.change(&edited(&request, &file, "content", "ours")),
        update("content")
    );
}

#[test]
fn secret_content_is_private_and_so_are_its_hash_and_size() {
    let project = Project::new();
    let mut request = project.request("File", json!({"path": "a"}));
    request
        .inputs
        .insert("content".into(), Value::from("hush").into_secret());
    let outputs = project.apply(&request).unwrap().outputs;
    assert_eq!(outputs["mode"], "0600".into());
    assert!(outputs["sha256"].has_secret() && outputs["size"].has_secret());
}

#[test]
fn a_plan_warns_of_a_file_that_it_would_overwrite() {
    let project = Project::new();
    fs::write(project.path("a"), "theirs").unwrap();
    project.change(&project.request("File", json!({"path": "a", "content": "ours"})));
    assert_eq!(
        *project.warnings.lock().unwrap(),
        ["a already exists, and will be overwritten"]
    );
    assert_eq!(fs::read_to_string(project.path("a")).unwrap(), "theirs");
}

#[test]
fn every_spelling_of_a_path_has_one_key_wherever_the_project_is() {
    let project = Project::new();
    let key = |name, path: &str| {
        project
            .host
            .key(project.resource(name), &properties(json!({"path": path})))
    };
    for path in [
        "a/b",
        "./a//b/",
        "a/c/../b",
        project.path("a/b").to_str().unwrap(),
        &format!("../{}/a/b", project.path("").file_name().unwrap().display()),
    ] {
        assert_eq!(key("File", path).as_deref(), Some("a/b"));
    }
    assert_eq!(key("Directory", "../../a").as_deref(), Some("../../a"));
}

#[test]
fn bad_inputs_are_refused_in_the_plan() {
    let project = Project::new();
    for (name, inputs, at) in [
        ("File", json!({"path": "", "content": ""}), "path"),
        (
            "File",
            json!({"path": "a", "content": "", "mode": "rw"}),
            "mode",
        ),
        ("Password", json!({"length": 0}), "length"),
        (
            "Command",
            json!({"create": "", "environment": {"A=B": ""}}),
            "environment[\"A=B\"]",
        ),
    ] {
        let failure = project
            .provider
            .plan(&project.request(name, inputs))
            .err()
            .unwrap();
        assert_eq!(failure.problems[0].path.to_string(), at);
    }
}

#[test]
fn a_directory_is_deleted_only_when_it_is_empty() {
    let project = Project::new();
    let request = project.request("Directory", json!({"path": "a/b"}));
    let directory = project.apply(&request).unwrap();
    fs::write(project.path("a/b/mine"), "").unwrap();
    project
        .provider
        .delete(request.resource, &directory, None)
        .unwrap();
    assert_eq!(
        *project.warnings.lock().unwrap(),
        ["a/b is not empty, so it is left in place"]
    );
    fs::remove_file(project.path("a/b/mine")).unwrap();
    project
        .provider
        .delete(request.resource, &directory, None)
        .unwrap();
    assert!(!project.path("a/b").exists());
}

#[test]
fn a_command_runs_at_each_stage() {
    let project = Project::new();
    let request = project.request(
        "Command",
        json!({
            "create": "echo create >> log; echo \"$WHO\"; echo aside >&2",
            "update": "echo update >> log; echo \"$WHO\"",
            "delete": "echo delete >> log",
            "environment": {"WHO": "$(false); me"},
        }),
    );
    let made = project.apply(&request).unwrap();
    assert_eq!(made.outputs["stdout"], "$(false); me".into());
    assert_eq!(made.outputs["stderr"], "aside".into());

    let recorded = project
        .apply(&edited(&request, &made, "delete", "true"))
        .unwrap();
    assert_eq!(recorded.outputs["stdout"], made.outputs["stdout"]);
    let secret = Value::from(json!({"WHO": "you"})).into_secret();
    let updated = project
        .apply(&edited(&request, &made, "environment", secret))
        .unwrap();
    assert_eq!(updated.outputs["stdout"], Value::from("you").into_secret());
    assert_eq!(updated.id, made.id);
    project
        .provider
        .delete(request.resource, &updated, None)
        .unwrap();
    assert_eq!(
        fs::read_to_string(project.path("log")).unwrap(),
        "create\nupdate\ndelete\n"
    );
    assert_eq!(
        project.change(&edited(&request, &made, "triggers", json!([1]))),
        replace("triggers")
    );
}

#[test]
fn a_command_without_update_is_replaced_and_a_failure_says_why() {
    let project = Project::new();
    let request = project.request("Command", json!({"create": "true"}));
    let made = project.apply(&request).unwrap();
    assert_eq!(
        project.change(&edited(&request, &made, "create", ":")),
        replace("create")
    );

    let failing = project.request("Command", json!({"create": "echo broke >&2; exit 3"}));
    let failure = project.apply(&failing).unwrap_err();
    assert_eq!(
        failure.problems[0].message,
        "the command failed with exit status: 3\nbroke"
    );
}

#[test]
fn a_password_is_secret_random_and_kept() {
    let project = Project::new();
    let request = project.request("Password", json!({"length": 40, "special": true}));
    let [made, other] = [(); 2].map(|()| project.apply(&request).unwrap());
    assert!(made.outputs["result"].has_secret());
    assert_ne!(made.outputs["result"], other.outputs["result"]);
    let password = made.outputs["result"].as_str().unwrap();
    assert!(password.len() == 40 && password.contains(|c: char| c.is_ascii_punctuation()));
    let same = Value::Int(40).into_secret();
    assert_eq!(
        project.change(&edited(&request, &made, "length", same)),
        Change::None
    );
    assert_eq!(
        project.change(&edited(&request, &made, "length", Value::Unknown)),
        replace("length")
    );
}

#[test]
fn a_value_is_echoed_in_the_plan_with_its_marks() {
    let project = Project::new();
    let request = project.request("Value", json!({"input": 1}));
    let made = project.apply(&request).unwrap();
    let input = Value::List(vec![Value::Unknown, Value::Int(1).into_secret()]);
    let planned = project
        .provider
        .plan(&edited(&request, &made, "input", input.clone()))
        .unwrap();
    assert_eq!(
        (planned.change, &planned.outputs["output"]),
        (update("input"), &input)
    );
}

#[test]
fn read_file_gives_text_or_says_why_not() {
    let project = Project::new();
    let read = |path: &str| {
        project
            .provider
            .invoke(FunctionId(0), &properties(json!({"path": path})))
    };
    fs::write(project.path("text"), "é\r\n").unwrap();
    fs::write(project.path("bytes"), b"\xff").unwrap();
    assert_eq!(read("text").unwrap(), json!({"content": "é\r\n"}).into());
    for (path, message) in [
        ("bytes", "bytes is not UTF-8 text"),
        ("none", "there is no file none"),
        (".", ". is not a regular file"),
    ] {
        assert_eq!(read(path).unwrap_err().problems[0].message, message);
    }
}

/// Runs again in a process of its own, which stands for the engine and is killed by its command.
#[test]
fn a_command_and_its_children_end_with_a_killed_engine() {
    const PIPE: &str = "HOST_TEST_PIPE";
    let project = Project::new();
    if std::env::var_os(PIPE).is_some() {
        let create = "exec 3> \"$HOST_TEST_PIPE\"; rmdir \"$PWD\"; echo started >&3
            (sleep 30; echo survived >&3) & kill -s KILL $PPID; wait";
        project
            .apply(&project.request("Command", json!({"create": create})))
            .unwrap();
    }
    let pipe = project.path("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let mut engine = Command::new(std::env::current_exe().unwrap())
        .arg("a_command_and_its_children_end_with_a_killed_engine")
        .env(PIPE, &pipe)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    // Reading ends once no process holds the pipe.
    assert_eq!(fs::read_to_string(pipe).unwrap(), "started\n");
    assert!(!engine.wait().unwrap().success());
}

#[test]
fn a_command_that_overruns_its_timeout_is_killed() {
    let project = Project::new();
    let endless = "while :; do sleep 1; done";
    let mut request = project.request("Command", json!({"create": endless}));
    request.timeouts.create = Some(0.05);
    let failure = project.apply(&request).unwrap_err();
    assert_eq!(
        failure.problems[0].message,
        "the command was killed at its timeout of 0.05 s"
    );
    assert!(matches!(
        failure.outcome,
        pentaform_runtime::provider::Outcome::Partial(_)
    ));

    let request = project.request("Command", json!({"create": "true", "delete": endless}));
    let object = project.apply(&request).unwrap();
    let deleted = project
        .provider
        .delete(request.resource, &object, Some(0.05));
    assert!(deleted.unwrap_err().problems[0].message.contains("timeout"));
}
