//! Signals, and programs that end too soon.

use std::fs::File;
use std::io::Write;

use libc::{SIGINT, SIGTERM};

use crate::project::Project;
use crate::running::Running;

const GATED: &str = r#"
slow = host.Command("slow", create="read -r word < gate && echo $word")
host.File("after", path="after.txt", content=slow.stdout)
"#;

/// A run that has had one signal while its command waits for a line from the returned pipe.
fn signalled(name: &str, signal: i32) -> (Project, Running, File) {
    let project = Project::python(&format!("{name}-{signal}"), GATED);
    project.tool("mkfifo", "gate").expect(0);
    let mut run = Running::start(&project, "up");
    run.await_event("started");
    let gate = File::create(project.dir.join("gate")).unwrap();
    run.signal(signal);
    let warning = run.await_event("warning")["message"].to_string();
    assert!(warning.contains("interrupt again"), "{warning}");
    (project, run, gate)
}

#[test]
fn one_signal_lets_the_steps_in_flight_finish() {
    for signal in [SIGINT, SIGTERM] {
        let (project, run, mut gate) = signalled("signal-once", signal);
        writeln!(gate, "through").unwrap();
        let (status, events) = run.finish();
        let kinds: Vec<_> = events.iter().map(|event| &event["event"]).collect();
        assert_eq!(kinds, ["finished", "error"], "{events:?}");
        assert_eq!(status.code(), Some(1));
        assert_eq!(project.statuses(), ["slow ok"]);
        project.run("up --yes");
        assert_eq!(project.read("after.txt").unwrap(), "through");
    }
}

#[test]
fn a_second_signal_stops_now_and_leaves_them_interrupted() {
    for signal in [SIGINT, SIGTERM] {
        let (project, run, _gate) = signalled("signal-twice", signal);
        run.signal(signal);
        assert_eq!(run.finish().0.code(), Some(1));
        assert_eq!(project.statuses(), ["slow interrupted"]);
        project.try_run("up --yes").expect(1).says("state resolve");
    }
}

#[test]
fn a_program_that_does_not_finish_deletes_nothing() {
    let a = "host.File('a', path='a', content='a')\n";
    let project = Project::python(
        "unfinished",
        &format!("{a}host.File('b', path='b', content='b')"),
    );
    project.run("up --yes");

    project.program(&format!("{a}import os\nos.kill(os.getpid(), 9)"));
    project.try_run("up --yes").expect(1).says("SIGKILL");
    // Python runs this before the launcher, so the program never connects.
    project.write("early/sitecustomize.py", "import os\nos._exit(0)\n");
    let early = Project {
        dir: project.dir.clone(),
        env: vec![("PYTHONPATH", "early".to_owned())],
    };
    early
        .try_run("up --yes")
        .expect(1)
        .says("before it had finished");

    assert_eq!(project.statuses(), ["a ok", "b ok"]);
    assert_eq!(project.read("b").unwrap(), "b");
}

#[test]
fn what_a_program_has_started_ends_with_a_killed_engine() {
    let program = "import subprocess\n\
                   child = subprocess.Popen(['sleep', '600'], close_fds=False)\n\
                   print('waiting')\nchild.wait()";
    let mut run = Running::start(&Project::python("grandchild", program), "up");
    assert_eq!(run.await_event("print")["text"], "waiting");
    run.child.kill().unwrap();
    run.finish();
}
