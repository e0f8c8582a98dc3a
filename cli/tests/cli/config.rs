//! `config`, on files as people write them.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::Sandbox;

const FILE: &str = "pentaform.dev.toml";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    let text = json!({"type": "string"});
    let settings = json!({
        "region": text,
        "maxRetries": {"type": "integer"},
        "accessKey": {"type": "string", "secret": true},
        "tags": {"type": "object", "additionalProperties": text},
    });
    let schema =
        json!({"name": "cloud", "version": "1.0.0", "provider": {"inputProperties": settings}});
    sandbox.write("cloud.json", schema.to_string());
    let package = "[packages.cloud]\nsource = 'schema:cloud.json'\n";
    sandbox.write(
        "pentaform.toml",
        format!("format = 1\nname = 'shop'\nlanguage = 'python'\n{package}"),
    );
    sandbox
}

fn listed(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run("config list --json --show-secrets").success()).unwrap()
}

#[test]
fn edits_keep_comments_and_line_ends() {
    let before = "# Ours\nold = 1\nsize = 3  # small\n\n# The database\n[db]\nname = 'shop'\n";
    let after = "# Ours\nsize = 4  # small\nzip = \"007\"\n\n# The database\n[db]\nname = 'shop'\nreplicas = -2\n";
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let sandbox = project();
        sandbox.write(FILE, format!("{mark}{}", before.replace('\n', end)));
        for edit in [
            "set size 4",
            "set zip 007",
            "set db.replicas -2",
            "set a.b.c d",
            "rm a.b.c",
            "rm old",
        ] {
            sandbox.run(&format!("config {edit}")).success();
        }
        assert_eq!(sandbox.read(FILE), after.replace('\n', end));
        assert_eq!(sandbox.run("config get db.name").success(), "shop\n");
    }
}

#[test]
fn a_providers_setting_takes_its_type_and_its_secrecy() {
    let sandbox = project();
    for setting in [
        "region 12",
        "max_retries 12",
        "accessKey 123456",
        "tags.\"a.b\" true",
    ] {
        sandbox
            .run(&format!("config set cloud.{setting}"))
            .success();
    }
    let expected =
        json!({"region": "12", "maxRetries": 12, "accessKey": "123456", "tags": {"a.b": "true"}});
    assert_eq!(listed(&sandbox), json!({"cloud": expected}));
    assert!(!sandbox.read(FILE).contains("123456"));
    assert_eq!(
        sandbox.run("config get cloud.accessKey").success(),
        "[secret]\n"
    );
}

#[test]
fn a_value_may_be_structured_or_come_from_standard_input() {
    let sandbox = project();
    sandbox.write("input", "two\nlines\r\n");
    let mut command = sandbox.command();
    command.args(["config", "set", "pem", "--secret"]);
    sandbox
        .finish(command.stdin(File::open(sandbox.path("input")).unwrap()))
        .success();
    sandbox
        .run(r#"config set --type json db {"ports":[1,2.5]}"#)
        .success();
    sandbox
        .run("config set db.inner.token abcd --secret")
        .success();
    sandbox
        .run(r#"config set --type json login {"user":"u"} --secret"#)
        .success();
    sandbox.run("key rotate").success();
    let db = json!({"ports": [1, 2.5], "inner": {"token": "abcd"}});
    assert_eq!(
        listed(&sandbox),
        json!({"pem": "two\nlines", "db": db, "login": {"user": "u"}})
    );
}

#[test]
fn a_refused_edit_says_why_and_leaves_the_file() {
    let sandbox = project();
    sandbox.write(FILE, "size = 3\n[db]\nname = 'shop'\n");
    sandbox.run("config set token abcd --secret").success();
    let before = sandbox.read(FILE);
    for (edit, why) in [
        ("set cloud.maxRetries many", "expected an integer"),
        ("set cloud.regoin x", "did you mean `region`?"),
        ("set cloud x", "one at a time"),
        ("set aws:region x", "join names with dots"),
        ("set pentaform.store x", "Pentaform's own"),
        ("set size.inner x", "`size` is one value"),
        ("set token.inner x", "`token` is one value"),
        ("get token.inner", "`token` is sealed as one value"),
        ("set db x", "is a table of settings"),
        ("set a", "no value was given"),
        ("set --type json a {", "not JSON"),
        ("set --type json a [null]", "null"),
        (r#"set --type json a {"pentaform:sealed":"x"}"#, "reserved"),
        ("rm db.nmae", "did you mean `db.name`?"),
    ] {
        let error = sandbox.run(&format!("config {edit}")).failure();
        assert!(error.contains(why), "{edit}: {error}");
    }
    assert_eq!(sandbox.read(FILE), before);

    sandbox.write(FILE, before.replace("token =", "moved ="));
    let error = sandbox.run("config list --show-secrets").failure();
    assert!(
        error.contains("`moved` was not sealed under this name"),
        "{error}"
    );
}

#[test]
fn nothing_is_sealed_that_the_user_could_not_open() {
    let sandbox = project();
    let printed: Value =
        serde_json::from_str(&sandbox.run("key new --print --json").success()).unwrap();
    sandbox.write(
        FILE,
        format!("[pentaform]\nrecipients = [{}]\n", printed["publicKey"]),
    );
    let error = sandbox.run("config set token abcd --secret").failure();
    assert!(error.contains("could not open what you seal"), "{error}");
    assert!(!sandbox.path(".home/config").exists());
}
