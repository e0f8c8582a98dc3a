//! `new`, `add`, `install`, and the project and lock files.

use std::fs;

use insta::assert_snapshot;

use crate::support::Sandbox;

const PROBE: &str = include_str!("../../../tests/conformance/probe.json");
const HEAD: &str = "format = 1\nname = \"shop\"\nlanguage = \"python\"\n";
const HOST: &str = "[packages.host]\nsource = \"host\"\n";

fn project(manifest: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pentaform.toml", manifest);
    sandbox.write("probe.json", PROBE);
    sandbox
}

#[test]
fn new_makes_an_installed_project_named_after_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("2nd Café/.gitignore", "notes.txt");
    sandbox
        .finish(sandbox.command().args(["new", "python", "2nd Café"]))
        .success();
    assert_snapshot!(sandbox.read("2nd Café/pentaform.toml"), @r#"
    format = 1
    name = "project-2nd-cafe"
    language = "python"

    [packages.host]
    source = "host"
    "#);
    assert!(
        sandbox
            .read("2nd Café/.gitignore")
            .starts_with("notes.txt\n/sdks/\n/.pentaform/\n")
    );
    for made in [
        "__main__.py",
        "pentaform.lock",
        "sdks/python/host",
        "sdks/python/pentaform",
    ] {
        assert!(sandbox.path("2nd Café").join(made).exists(), "{made}");
    }
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("shop/__main__.py", "mine");
    assert_snapshot!(sandbox.run("new python shop").failure(), @r"
    error: shop/__main__.py already exists; choose another folder, or move it away
    ");
    assert_eq!(sandbox.read("shop/__main__.py"), "mine");
    assert_eq!(fs::read_dir(sandbox.path("shop")).unwrap().count(), 1);
}

#[test]
fn add_keeps_comments_and_extends_only() {
    let sandbox = project(format!(
        "# Ours.\n{HEAD}\n[packages.host] # built in\nsource = 'host'\n"
    ));
    sandbox
        .run("add schema:probe.json --provider echo --only net.Firewall")
        .success();
    let said = sandbox.run("add schema:probe.json --only net,net.Firewall");
    assert!(
        said.success()
            .ends_with("now has only net.Firewall, net.\n")
    );
    assert_snapshot!(sandbox.read("pentaform.toml"), @r#"
    # Ours.
    format = 1
    name = "shop"
    language = "python"

    [packages.host] # built in
    source = 'host'

    [packages.probe]
    source = "schema:probe.json"
    provider = "echo"
    only = ["net.Firewall", "net"]
    "#);
    let lock: toml::Table = sandbox.read("pentaform.lock").parse().unwrap();
    let pin = &lock["packages"]["probe"];
    assert_eq!(pin["version"].as_str(), Some("1.0.0"));
    assert!(
        pin["hashes"]["schema"]
            .as_str()
            .unwrap()
            .starts_with("sha256:")
    );
    assert!(sandbox.path("sdks/python/probe").is_dir());
}

#[test]
fn a_failed_add_changes_neither_file() {
    for head in [HEAD, &HEAD.replace("python", "yaml")] {
        let sandbox = project(head);
        let error = sandbox
            .run("add schema:probe.json --only net.Firewal")
            .failure();
        assert!(error.contains("did you mean `net.Firewall`?"), "{error}");
        assert_eq!(sandbox.read("pentaform.toml"), head);
        assert!(!sandbox.path("pentaform.lock").exists());
    }
}

#[test]
fn an_add_that_cannot_fetch_moves_no_pin() {
    let sandbox = project(format!("{HEAD}{HOST}"));
    sandbox.run("install").success();
    let lock = sandbox.read("pentaform.lock");
    sandbox.write("pyproject.toml", "project.dependencies = 3\n");
    let error = sandbox.run("add schema:probe.json").failure();
    assert!(error.contains("cannot fetch"), "{error}");
    assert_eq!(sandbox.read("pentaform.lock"), lock);
}

#[test]
fn files_saved_on_windows_give_the_same_lock_and_keep_their_line_ends() {
    let clean = project(HEAD);
    let windows = project(format!("\u{feff}{}", HEAD.replace('\n', "\r\n")));
    windows.write(
        "probe.json",
        format!("\u{feff}{}", PROBE.replace('\n', "\r\n")),
    );
    for sandbox in [&clean, &windows] {
        sandbox.run("add schema:probe.json").success();
    }
    assert_eq!(windows.read("pentaform.lock"), clean.read("pentaform.lock"));
    assert_eq!(
        windows
            .read("pentaform.toml")
            .trim_start_matches('\u{feff}'),
        clean.read("pentaform.toml").replace('\n', "\r\n")
    );
}

#[test]
fn install_removes_what_the_project_no_longer_lists() {
    let sandbox = project(format!("{HEAD}{HOST}"));
    sandbox.run("install").success();
    assert!(sandbox.path("sdks/python/host").is_dir());
    sandbox.write("pentaform.toml", HEAD);
    sandbox.run("install").success();
    assert!(!sandbox.path("sdks/python/host").exists());
    assert!(!sandbox.read("pentaform.lock").contains("host"));
}

#[test]
fn faults_in_the_project_file_are_named() {
    let manifests = [
        "format = 2\nshape = \"new\"\n".to_owned(),
        HEAD.replace("format = 1\n", ""),
        HEAD.replace("python", "pyton"),
        HEAD.replace("shop", "../shop"),
        format!("{HEAD}{HOST}onyl = []\n"),
        format!("{HEAD}{HOST}provider = \"echo\"\n"),
        format!("{HEAD}[packages.aws]\nsource = \"hashicorp/aws\"\n"),
        format!("{HEAD}[packages.other]\nsource = \"schema:probe.json\"\n"),
        format!("{HEAD}[packages.gone]\nsource = \"schema:gone.json\"\n"),
        format!("{HEAD}[packages.probe]\nsource = \"schema:probe.json\"\ndeps = \"gone\"\n"),
    ];
    let errors = manifests.map(|manifest| project(manifest).run("install").failure());
    assert_snapshot!(errors.join("\n"));
    assert_snapshot!(Sandbox::new().run("install").failure(), @r"
    error: there is no pentaform.toml in [DIR] or above it; name a project's folder with -C DIR, or make one with `pentaform new LANG DIR`
    ");
}

#[test]
fn a_newer_lock_file_is_refused_and_kept() {
    let sandbox = project(HEAD);
    sandbox.write("pentaform.lock", "format = 2\n");
    assert_snapshot!(sandbox.run("install").failure(), @r"
    error: cannot use pentaform.lock
      caused by: it has format 2, and this pentaform reads format 1; upgrade pentaform
    ");
    assert_eq!(sandbox.read("pentaform.lock"), "format = 2\n");
}

#[test]
fn a_run_generates_only_when_something_has_changed() {
    let entry = "[packages.probe]\nsource = \"schema:probe.json\"\n";
    let sandbox = project(format!("{HEAD}{entry}"));
    sandbox.write("__main__.py", "import pentaform_probe\n");
    sandbox.run("preview").success();
    let file = "sdks/python/probe/pyproject.toml";
    let regenerates = |command: &str| {
        sandbox.write(file, sandbox.read(file) + "# Edited.\n");
        sandbox.run(command).success();
        !sandbox.read(file).contains("# Edited.")
    };
    assert!(!regenerates("preview"));
    assert!(regenerates("install"));
    sandbox.write("probe.json", PROBE.replace("1.0.0", "1.1.0"));
    assert!(regenerates("preview"));
    assert!(sandbox.read("pentaform.lock").contains("1.1.0"));
    sandbox.write("pentaform.toml", format!("{HEAD}{entry}only = [\"net\"]\n"));
    assert!(regenerates("preview"));
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    for (language, needed) in [
        ("rust", "Rust"),
        ("typescript", "Node.js"),
        ("python", "Python"),
        ("go", "Go"),
        ("csharp", "the .NET SDK"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new {language} .")).success();
        let mut preview = sandbox.command();
        preview.arg("preview").env("PATH", "");
        let error = sandbox.finish(preview.env_remove("VIRTUAL_ENV")).failure();
        let advice = format!("on PATH; install {needed}");
        assert!(error.contains(&advice), "{error}");
    }
}

#[test]
fn what_is_misspelled_gets_a_suggestion() {
    let sandbox = project(format!("{}{HOST}", HEAD.replace("python", "yaml")));
    sandbox.write("mirror/example.test/acme/random/1.0.0/none", "");
    sandbox.run("stack new prod").success();
    let suggestions = [
        ("add hots", "host"),
        ("add acme/random@1", "terraform:acme/random@1"),
        ("add terrafrom:acme/random", "terraform:acme/random"),
        ("add terraform:acme/randon", "acme/random"),
        ("add mirror/..", "library:mirror/.."),
        ("new Python other", "python"),
        ("preview --stack prdo", "prod"),
        ("config set hots.shell sh", "host"),
    ];
    for (arguments, meant) in suggestions {
        let mut command = sandbox.command();
        command.env("PENTAFORM_PLUGIN_PATH", sandbox.path("mirror"));
        let said = sandbox.finish(command.args(arguments.split(' '))).stderr;
        assert!(said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
}

#[test]
fn a_stack_that_is_gone_or_differs_only_in_case_is_explained() {
    let sandbox = project(HEAD);
    let error = sandbox.run("stack new -- -x").failure();
    assert!(error.contains("taken for a flag"), "{error}");
    sandbox.run("stack new prod").success();
    sandbox.run("stack select prod").success();
    assert_snapshot!(sandbox.run("stack new Prod").failure(), @"error: there is a stack `prod`, and on some systems `Prod` would have the same files");
    fs::remove_file(sandbox.path("pentaform.prod.toml")).unwrap();
    assert_snapshot!(sandbox.run("preview").failure(), @"error: there is no stack `prod`; choose another with `pentaform stack select NAME`, or make it with `pentaform stack new prod`");
}
