//! Races, kills, damage and a full disk, through the binary.

use std::fs;
use std::process::Child;

use super::{Kind, Site, wait_until};

crate::on_each_store!(
    one_of_eight_runs_proceeds,
    a_signal_releases_the_lock,
    a_lock_does_not_outlive_its_owner,
    damaged_state_is_not_read_as_empty,
);

fn one_of_eight_runs_proceeds(site: Site) {
    site.configure("gated = 1");
    let mut runs: [Child; 8] = std::array::from_fn(|i| site.start_up(&format!("{i}.log")));
    let mut ended = || {
        runs.iter_mut()
            .filter_map(|r| r.try_wait().unwrap())
            .count()
    };
    wait_until(|| ended() >= 7);
    site.project.write("go", "");
    let succeeded = runs.map(|mut run| run.wait().unwrap().success());
    let logs: [String; 8] = std::array::from_fn(|i| site.read(&format!("{i}.log")));
    let refused = logs.each_ref().map(|log| log.contains("is in use by"));
    assert_eq!(succeeded.iter().filter(|it| **it).count(), 1, "{logs:#?}");
    assert_eq!(refused, succeeded.map(|it| !it), "{logs:#?}");
    assert_eq!(site.read("started"), "\n");
    assert_eq!(site.history(), ["up succeeded"]);
}

/// An `up` in the middle of a step, which another run cannot displace.
fn owner(site: &Site) -> Child {
    site.configure("gated = 1");
    let mut run = site.start_up("up.log");
    wait_until(|| {
        assert!(run.try_wait().unwrap().is_none(), "{}", site.read("up.log"));
        !site.read("started").is_empty()
    });
    let refusal = site.project.try_run("destroy --yes").expect(1);
    refusal.says(&format!("in use by process {} of ada", run.id()));
    refusal.says(", since ");
    run
}

fn a_signal_releases_the_lock(site: Site) {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let mut run = owner(&site);
        // SAFETY: a plain system call, about a child that has not been waited for.
        assert_eq!(unsafe { libc::kill(run.id() as i32, signal) }, 0);
        site.project.write("go", "");
        run.wait().unwrap();
        assert_eq!(site.resources(), ["gate ok", "password ok", "settings ok"]);
        site.project.run("destroy --yes");
        for file in ["go", "started"] {
            fs::remove_file(site.project.dir.join(file)).unwrap();
        }
    }
}

fn a_lock_does_not_outlive_its_owner(site: Site) {
    let mut run = owner(&site);
    run.kill().unwrap();
    run.wait().unwrap();
    let resolve = || site.project.try_run("state resolve gate --forget");
    if let Some(bucket) = &site.bucket {
        bucket.set_lease(3600);
        resolve().expect(1).says("its lease ends in");
        bucket.set_lease(0);
        wait_until(|| resolve().status == Some(0));
    } else {
        resolve().expect(0);
    }
    assert_eq!(site.resources(), ["password ok", "settings ok"]);
    assert_eq!(site.history(), ["state resolve succeeded", "up unfinished"]);
}

fn damaged_state_is_not_read_as_empty(site: Site) {
    site.project.run("up --yes");
    site.project
        .write("settings.env", "no provider touches this");
    let file = site.project.dir.join(".pentaform/state/dev.db");
    let name = (site.bucket.as_ref()).map_or("dev.db".to_owned(), |it| it.data().remove(0));
    let read = || match &site.bucket {
        Some(bucket) => bucket.get(&name).into_bytes(),
        None => fs::read(&file).unwrap(),
    };
    let whole = read();
    for damage in [&whole[..whole.len() / 2], b"", b"this is not state"] {
        match &site.bucket {
            Some(bucket) => bucket.put(&name, str::from_utf8(damage).unwrap()),
            None => fs::write(&file, damage).unwrap(),
        }
        for command in ["preview", "up", "refresh", "destroy"] {
            let ran = site.project.try_run(&format!("{command} --yes")).expect(1);
            ran.says("is damaged: ");
            ran.says(&name);
            assert!(read() == damage, "{command} changed the state");
        }
    }
    assert_eq!(site.read("settings.env"), "no provider touches this");
}

/// A limit on the size of files stands in for the full disk.
#[test]
fn a_full_disk_loses_nothing() {
    let mut site = Site::new("full-disk", Kind::Sqlite);
    site.project.run("up --yes");
    site.configure("files = 30");
    let limited = "trap '' XFSZ; ulimit -f 160; exec \"$PENTAFORM_BIN\" up --yes";
    site.project.write("limited.sh", limited);
    let temporary = tempfile::tempdir().unwrap();
    let temporary = temporary.path().to_str().unwrap();
    site.project.env.push(("TMPDIR", temporary.to_owned()));
    let folder = site.project.dir.join(".pentaform/recovery");
    let made = || fs::read_dir(site.project.dir.join("out")).unwrap().count();

    for expected in [folder.to_str().unwrap(), temporary] {
        let ran = site.project.tool("sh", "limited.sh").expect(1);
        ran.says("cannot write the state");
        let (_, advice) = (ran
            .transcript
            .split_once("pentaform stack import --stack dev '"))
        .unwrap_or_else(|| panic!("{}", ran.transcript));
        let (file, _) = advice.split_once('\'').unwrap();
        assert!(file.starts_with(expected), "{file}");
        assert!(!site.read(file).contains(&site.read("settings.env")));

        // Every object is in the state that was stored, and no step began after the failure.
        let stored = site.resources();
        assert_eq!(stored.len(), made() + 2);
        let is_open = |line: &&String| line.ends_with("interrupted");
        assert_eq!(stored.iter().filter(is_open).count(), 1, "{stored:?}");
        site.project.run(&format!("stack import {file}"));
        let recovered = stored.iter().map(|line| line.replace("interrupted", "ok"));
        assert_eq!(site.resources(), Vec::from_iter(recovered));
        assert_eq!(site.history()[..2], ["stack import succeeded", "up failed"]);
        let again = site.project.try_run(&format!("stack import {file}"));
        again.expect(1).says("is older than the stack");

        // In the second round the project's own folder cannot take the file.
        if folder.is_dir() {
            fs::remove_dir_all(&folder).unwrap();
            fs::write(&folder, "").unwrap();
        }
    }
    site.project.run("up --yes");
    assert_eq!((made(), site.resources().len()), (30, 32));
}
