//! Plugins as processes and as files: crashes, endings and the cache.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::thread;

use pentaform_provider_terraform::{Binary, Cache};
use pentaform_runtime::provider::Outcome;
use serde_json::json;

use crate::stand_in::write_program;
use crate::support::{Started, binary, problems};

/// The local provider, behind a script that first runs `prelude`.
fn wrapped(folder: &Path, prelude: &str) -> Binary {
    let real = binary("hashicorp/local");
    let path = folder.join("wrapper");
    let script = format!("#!/bin/sh\n{prelude}\nexec '{}'\n", real.path.display());
    write_program(&path, &script);
    Binary { path, ..real }
}

fn run(command: &mut Command) -> bool {
    command.output().unwrap().status.success()
}

fn signal(name: &str, pid: &str) -> bool {
    run(Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, pid.trim()]))
}

#[test]
fn a_crash_during_apply_shows_the_last_output_and_leaves_the_outcome_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let binary = wrapped(folder.path(), "echo $$ > pid; echo last words >&2");
    let local = Started::with(binary, &[], json!({}));
    let pipe = local.dir.path().join("pipe");
    assert!(run(Command::new("mkfifo").arg(&pipe)));
    // More than a pipe holds, so the plugin is still writing when it is killed.
    let inputs = json!({"filename": "pipe", "content": "x".repeat(1 << 21)});
    let request = local.request("File", inputs, None);
    let planned = local.provider.plan(&request).unwrap();
    let failure = thread::scope(|scope| {
        let applying = scope.spawn(|| local.provider.apply(&request, &planned));
        let _reader = File::open(&pipe).unwrap();
        let pid = fs::read_to_string(local.dir.path().join("pid")).unwrap();
        assert!(signal("KILL", &pid));
        applying.join().unwrap().unwrap_err()
    });
    assert!(matches!(failure.outcome, Outcome::Unknown));
    let message = &failure.problems[0].message;
    assert!(message.contains("SIGKILL"), "{message}");
    assert!(
        message.ends_with("Its last output:\nlast words"),
        "{message}"
    );

    let afterwards = local.provider.apply(&request, &planned);
    assert!(matches!(&afterwards, Err(it) if matches!(it.outcome, Outcome::Unchanged)));
    assert!(problems(afterwards).contains("hashicorp/local did not answer"));
}

#[test]
fn dropping_a_provider_ends_its_plugin_and_removes_its_socket() {
    let folder = tempfile::tempdir().unwrap();
    let binary = wrapped(
        folder.path(),
        "echo $$ > pid; printf %s \"$TMPDIR\" > sockets",
    );
    let Started { provider, dir, .. } = Started::with(binary, &[], json!({}));
    let [pid, sockets] =
        ["pid", "sockets"].map(|it| fs::read_to_string(dir.path().join(it)).unwrap());
    assert!(signal("0", &pid));
    let mode = fs::metadata(&sockets).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);
    drop(provider);
    assert!(!signal("0", &pid));
    assert!(!Path::new(&sockets).exists());
}

#[test]
fn a_program_that_is_no_plugin_is_refused_with_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let binary = wrapped(folder.path(), "echo missing library >&2; exit 3");
    let error = Cache::new(folder.path()).package(&binary, "p", &[]);
    assert_eq!(
        error.unwrap_err().to_string(),
        "the provider hashicorp/local did not start: it did not say where it listens\n\
         It ended with exit status: 3. Its last output:\nmissing library"
    );
}

#[test]
fn a_binary_is_asked_for_its_schema_once_until_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("starts");
    let prelude = format!("echo >> '{}'", log.display());
    let starts = || fs::read_to_string(&log).unwrap().len();
    let cache = Cache::new(folder.path().join("cache"));
    let binary = wrapped(folder.path(), &prelude);
    thread::scope(|scope| {
        for name in ["a", "a", "b", "c"] {
            let (cache, binary) = (&cache, &binary);
            scope.spawn(move || cache.package(binary, name, &[]).unwrap());
        }
    });
    assert_eq!(starts(), 1);
    let hash = cache.sha256(&binary).unwrap();

    let binary = wrapped(folder.path(), &format!("{prelude} # changed"));
    assert_ne!(cache.sha256(&binary).unwrap(), hash);
    cache.package(&binary, "a", &[]).unwrap();
    assert_eq!(starts(), 2);
}

#[test]
fn a_binary_is_hashed_again_only_when_it_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("cache"));
    let binary = wrapped(folder.path(), "# one");
    let hash = cache.sha256(&binary).unwrap();
    // A wrong hash in the cache shows whether the binary is read.
    for entry in fs::read_dir(folder.path().join("cache/hashes")).unwrap() {
        fs::write(entry.unwrap().path(), [0xab]).unwrap();
    }
    assert_eq!(cache.sha256(&binary).unwrap(), "ab");

    let modified = fs::metadata(&binary.path).unwrap().modified().unwrap();
    wrapped(folder.path(), "# two");
    let file = File::open(&binary.path).unwrap();
    file.set_modified(modified).unwrap();
    let second = cache.sha256(&binary).unwrap();
    assert!(second.len() == hash.len() && second != hash);
}
