//! Secret settings and state, shared by several people.

use std::fs;

use serde_json::json;

use crate::project::Project;

const SECRET: &str = "hunter-two";
const FILE: &str = "pentaform.dev.toml";
const PROGRAM: &str = r#"
token = pf.config.require_secret("db.token")
host.File("sealed", path="sealed", content=token)
host.File("plain", path="plain", content=str(pf.config.get_int("db.replicas", 1)))
token.apply(print)
pf.output("token", token)
"#;

/// A classic age key whose every byte is 0x42.
const CLASSIC: &str = "AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX";

/// Someone with a home of their own, who works in the same folder.
fn person(project: &Project, name: &str, variables: &[(&'static str, &str)]) -> Project {
    let home = project.dir.join("homes").join(name).display().to_string();
    let variables = variables
        .iter()
        .map(|(name, text)| (*name, text.to_string()));
    Project {
        dir: project.dir.clone(),
        env: variables.chain([("PENTAFORM_HOME", home)]).collect(),
    }
}

fn deployed(name: &str) -> Project {
    let owner = person(&Project::python(name, PROGRAM), "owner", &[]);
    let set = owner.run(&format!("config set db.token {SECRET} --secret"));
    set.says("Back it up");
    owner.run("up --yes");
    owner
}

#[track_caller]
fn assert_opens(person: &Project) {
    for command in ["output token", "config get db.token"] {
        let ran = person.run(&format!("{command} --show-secrets"));
        assert_eq!(ran.stdout.trim(), SECRET);
    }
}

#[track_caller]
fn assert_shut_out(person: &Project) {
    for command in ["output token", "config get db.token"] {
        let ran = person.try_run(&format!("{command} --show-secrets"));
        ran.expect(1).says("the stack holds secrets");
    }
}

#[test]
fn secrets_are_shown_only_when_asked_for() {
    let owner = deployed("secrets-shown");
    assert_eq!(owner.read("sealed").unwrap(), SECRET);
    let next = "hunter-three";
    owner
        .run(&format!("config set db.token {next}"))
        .says("as a secret");
    owner.run("config set db.replicas 3");
    let shows = |command: &str| owner.run(command).text().contains("hunter");
    for command in [
        "preview",
        "config list",
        "config get db",
        "state show sealed",
    ] {
        assert!(
            !shows(command) && !shows(&format!("{command} --json")),
            "{command}"
        );
        assert!(shows(&format!("{command} --show-secrets")), "{command}");
    }
    assert!(!shows("preview --format markdown --save-plan plan.json"));
    assert!(!shows("up --yes") && shows("up --yes --json --show-secrets"));
    assert_eq!(owner.read("plain").unwrap(), "3");
    owner.write("sealed", "hunter-drifted");
    assert!(!owner.try_run("refresh").expect(1).text().contains("hunter"));
    assert!(shows("refresh --yes --show-secrets"));
    let stored = format!("-r hunter .pentaform/state plan.json {FILE}");
    owner.tool("grep", &stored).expect(1);

    // A fresh clone has the key and no state.
    fs::remove_dir_all(owner.dir.join(".pentaform")).unwrap();
    owner.run("up --yes");
    assert_eq!(owner.read("sealed").unwrap(), next);
}

#[test]
fn a_missing_key_changes_nothing_and_state_can_still_be_listed() {
    let owner = deployed("secrets-missing");
    let stranger = person(&owner, "stranger", &[]);
    let stored =
        || [FILE, ".pentaform/state/dev.db"].map(|it| fs::read(owner.dir.join(it)).unwrap());
    let before = stored();
    for command in ["up", "destroy", "key rotate", "config set other x --secret"] {
        let ran = stranger.try_run(&format!("{command} --yes"));
        ran.expect(1).says("there is no key in");
    }
    assert!(stored() == before && !owner.dir.join("homes/stranger/config").exists());
    let listed = stranger.json("state list");
    let seen = |row: usize| {
        json!([
            listed[row]["name"],
            listed[row]["id"],
            listed[row]["withheld"]
        ])
    };
    assert_eq!(
        [seen(0), seen(1)],
        [
            json!(["plain", "plain", false]),
            json!(["sealed", null, true])
        ]
    );
    assert_eq!(
        stranger.json("config list"),
        json!({"db": {"token": "[secret]"}})
    );
}

#[test]
fn recipients_of_both_kinds_come_and_go() {
    let owner = deployed("secrets-team");
    let (mate, ci) = (
        person(&owner, "mate", &[]),
        person(&owner, "ci", &[("PENTAFORM_KEY", CLASSIC)]),
    );
    let [own, mates, cis] =
        [&owner, &mate, &ci].map(|it| it.run("key new").stdout.trim().to_owned());
    assert_shut_out(&mate);
    let refused = |command: &str, why| owner.try_run(command).expect(1).says(why);
    refused(&format!("key rm {own} --force --yes"), "nobody could open");
    let private = owner.try_run(&format!("key add {CLASSIC}")).expect(1);
    assert!(
        private.text().contains("a private key is not") && !private.text().contains(&CLASSIC[20..])
    );

    assert_eq!(
        owner.json(&format!("key add {mates} {cis}"))["newKey"],
        false
    );
    [&owner, &mate, &ci].into_iter().for_each(assert_opens);
    refused(&format!("key rm {own} --yes"), "--force");
    refused(&format!("key rm {mates}"), "loses the key");

    // The wrapped key that a former recipient has kept opens nothing that is sealed later.
    let token = |text: &str| {
        let line = text.lines().find(|line| line.starts_with("token"));
        line.unwrap().to_owned()
    };
    let former = owner.read(FILE).unwrap();
    owner.run(&format!("key rm {} --yes", &mates[..24]));
    assert_shut_out(&mate);
    assert_opens(&ci);
    let now = owner.read(FILE).unwrap();
    owner.write(FILE, &former.replace(&token(&former), &token(&now)));
    let opened = mate.try_run("config get db.token --show-secrets");
    opened.expect(1).says("was not sealed");

    // A stale file brings nobody back unawares.
    owner.write(FILE, &former);
    refused("key rotate", "gets the key");
}

#[test]
fn a_rotation_that_is_cut_short_loses_nothing() {
    let owner = deployed("secrets-rotation");
    owner.tool("cp", "-R .pentaform/state before").expect(0);
    owner.run("key rotate");
    // As if it had been killed after the settings and before the state.
    owner.tool("cp", "before/dev.db .pentaform/state").expect(0);
    assert_opens(&owner);
    owner.run("preview --expect-no-changes").says("key rotate");
    owner.run("key rotate");
    assert_opens(&owner);
    assert!(!owner.run("preview").text().contains("key rotate"));
}

#[test]
fn a_passphrase_opens_the_stack_until_it_is_changed() {
    let owner = deployed("secrets-passphrase");
    let knowing = |passphrase| person(&owner, "guest", &[("PENTAFORM_PASSPHRASE", passphrase)]);
    let choosing = |new| person(&owner, "owner", &[("PENTAFORM_NEW_PASSPHRASE", new)]);
    owner
        .try_run("key passphrase")
        .expect(1)
        .says("PENTAFORM_NEW_PASSPHRASE");
    choosing("first").run("key passphrase");
    knowing("first").run("preview --expect-no-changes");
    let guest = person(&owner, "guest", &[]);
    guest
        .try_run("preview")
        .expect(1)
        .says("PENTAFORM_PASSPHRASE");

    assert_eq!(choosing("second").json("key passphrase")["newKey"], true);
    let slip = person(&owner, "owner", &[("PENTAFORM_PASSPHRASE", "first")]);
    slip.try_run("key rotate").expect(1).says("does not open");
    knowing("second").run("preview --expect-no-changes");
}
