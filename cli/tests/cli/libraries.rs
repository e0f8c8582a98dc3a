//! Component libraries: how their packages reach a project.

use std::fs;

use insta::assert_snapshot;

use crate::support::Sandbox;

const PROBE: &str = include_str!("../../../tests/conformance/probe.json");
const HOST: &str = "[packages.host]\nsource = \"host\"\n";

fn head(name: &str) -> String {
    format!("format = 1\nname = \"{name}\"\nlanguage = \"go\"\n")
}

fn probe(only: &str) -> String {
    format!("[packages.probe]\nsource = \"schema:probe.json\"\nonly = [{only}]\n")
}

fn uses(name: &str) -> String {
    format!("[libraries.{name}]\npath = \"../{name}\"\n")
}

/// The project `shop` with `tables`, and libraries beside it. Each folder has the probe's schema.
fn folders(tables: &str, libraries: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let write = |name: &str, tables: &str| {
        sandbox.write(&format!("{name}/pentaform.toml"), head(name) + tables);
        sandbox.write(&format!("{name}/probe.json"), PROBE);
        let module = format!("module {name}\n\ngo 1.24\n");
        sandbox.write(&format!("{name}/go.mod"), module);
    };
    write("shop", tables);
    for (name, tables) in libraries {
        write(name, &format!("library = true\n{tables}"));
    }
    sandbox
}

fn sources(sandbox: &Sandbox) -> Vec<String> {
    let lock: toml::Table = sandbox.read("shop/pentaform.lock").parse().unwrap();
    let pins = lock["packages"].as_table().unwrap().values();
    pins.map(|pin| pin["source"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_project_gets_the_packages_of_its_libraries_and_of_theirs() {
    let web = uses("base") + HOST;
    let sandbox = folders("", &[("web", &web), ("base", &probe(""))]);
    let added = sandbox.run("-C shop add library:../web").success();
    assert_eq!(added, "Added the library web.\n");
    assert_eq!(
        sandbox.read("shop/pentaform.toml"),
        head("shop") + "\n" + &uses("web")
    );
    assert_eq!(
        sources(&sandbox),
        ["host", "schema:../web/../base/probe.json"]
    );
    assert!(sandbox.path("shop/sdks/go/probe").is_dir());
    assert!(!sandbox.path("web/sdks").exists() && !sandbox.path("web/pentaform.lock").exists());
}

#[test]
fn only_lists_are_united_and_equal_files_are_one_source() {
    let [firewall, zones] = ["'net.Firewall'", "'net.getZones'"].map(probe);
    // What the SDK holds, unless it holds everything.
    let part = |own: &str, a: &str, b: &str| {
        let sandbox = folders(&(uses("a") + &uses("b") + own), &[("a", a), ("b", b)]);
        // With a resource that nobody asks for.
        let probe = PROBE.replace(
            r#""resources": {"#,
            r#""resources": {"probe:more:Spare": {},"#,
        );
        sandbox.write("shop/probe.json", &probe);
        sandbox.write("a/probe.json", &probe);
        sandbox.write("b/probe.json", probe.replace('\n', "\r\n"));
        sandbox.run("-C shop install").success();
        let part = fs::read_to_string(sandbox.path("shop/sdks/go/probe/.pentaform-part"));
        part.map(|part| ["Firewall", "getZones"].map(|name| part.contains(name)))
            .ok()
    };
    assert_eq!(part("", &firewall, ""), Some([true, false]));
    assert_eq!(part(&zones, &firewall, ""), Some([true, true]));
    assert_eq!(part("", &firewall, &zones), Some([true, true]));
    assert_eq!(part(&firewall, &probe(""), ""), None);
}

#[test]
fn the_project_settles_a_disagreement() {
    let tables = uses("a") + &uses("b");
    let sandbox = folders(&tables, &[("a", &probe("")), ("b", &probe(""))]);
    sandbox.write("b/probe.json", PROBE.replace("1.0.0", "2.0.0"));
    assert_snapshot!(sandbox.run("-C shop install").failure(), @"error: the libraries a and b disagree about the package `probe`, which is `schema:../a/probe.json` in one and `schema:../b/probe.json` in the other; choose with `pentaform add SOURCE`, which names it in the project");
    let added = sandbox.run("-C shop add schema:../b/probe.json").success();
    assert_eq!(added, "Added probe 2.0.0.\n");
    assert_eq!(sources(&sandbox), ["schema:../b/probe.json"]);
}

#[test]
fn a_library_that_takes_any_version_gets_the_one_that_another_asks_for() {
    let random =
        |version| format!("[packages.random]\nsource = 'terraform:acme/random{version}'\n");
    let error = |a, b| {
        let libraries = [("a", &*random(a)), ("b", &*random(b))];
        let sandbox = folders(&(uses("a") + &uses("b")), &libraries);
        sandbox.run("-C shop install").failure()
    };
    for asked in [error("", "@3.1.0"), error("@3.1.0", "")] {
        assert!(
            asked.contains("acme/random@3.1.0 is not installed"),
            "{asked}"
        );
    }
    assert!(error("@3.1.0", "@4.0.0").contains("disagree"));
}

#[test]
fn the_project_says_where_the_library_of_a_packed_library_is() {
    let lost = "[libraries.base]\npath = '../../checkout/base'\n";
    let sandbox = folders("", &[("web", lost), ("base", HOST)]);
    assert_snapshot!(sandbox.run("-C shop add library:../web").failure(), @r"
    error: cannot use the library `base`, which web uses; to say where it is, run `pentaform add library:PATH`
      caused by: there is no [DIR]/shop/../web/../../checkout/base/pentaform.toml; check the library out, or install it with the language's package manager, and name the folder that holds its pentaform.toml
    ");
    assert_eq!(sandbox.read("shop/pentaform.toml"), head("shop"));
    sandbox.run("-C shop add library:../base").success();
    sandbox.run("-C shop add library:../web").success();
    assert_eq!(sources(&sandbox), ["host"]);
}

#[test]
fn a_setting_of_a_librarys_package_is_checked() {
    let sandbox = folders(&uses("web"), &[("web", &probe(""))]);
    let error = sandbox.run("-C shop config set probe.colour red").failure();
    assert!(error.contains("cannot set `probe.colour`"), "{error}");
}

#[test]
fn a_rust_stand_in_is_never_written_over_the_users_files() {
    let sandbox = Sandbox::new();
    sandbox.run("new rust shop").success();
    for folder in ["net", "shop/sdks/libraries/net"] {
        sandbox
            .run(&format!("new rust {folder} --library"))
            .success();
    }
    let manifest = sandbox.read("shop/sdks/libraries/net/Cargo.toml");
    for (path, reason) in [
        ("sdks/libraries/net", "is in the project's sdks/"),
        ("../net", "holds files that Pentaform did not write"),
    ] {
        let error = sandbox
            .run(&format!("-C shop add library:{path}"))
            .failure();
        assert!(error.contains(reason), "{error}");
        assert_eq!(sandbox.read("shop/sdks/libraries/net/Cargo.toml"), manifest);
    }
}

#[test]
fn a_library_cannot_have_a_name_that_the_language_has() {
    let sandbox = Sandbox::new();
    for library in [
        "python lambda",
        "python secrets",
        "go default",
        "rust core",
        "typescript dns",
    ] {
        let error = sandbox.run(&format!("new {library} --library")).failure();
        assert!(error.contains("could not import"), "{error}");
    }
    assert!(!sandbox.path("lambda").exists());

    sandbox.run("new python shop").success();
    sandbox.run("new python keys --library").success();
    sandbox.write("keys/secrets/__init__.py", "");
    let error = sandbox.run("-C shop add library:../keys").failure();
    assert!(error.contains("`secrets`, which would hide"), "{error}");
}

#[test]
fn faults_in_libraries_are_named() {
    let copy = "[libraries.c]\npath = 'copy'\n";
    let sandbox = folders(
        "",
        &[
            ("a", &uses("b")),
            ("b", &uses("a")),
            ("c", ""),
            ("twice", &(uses("c") + &uses("vendor"))),
            ("vendor", copy),
            ("renamed", "[libraries.d]\npath = '../c'\n"),
            ("typo", "[package.host]\n"),
        ],
    );
    sandbox.write(
        "vendor/copy/pentaform.toml",
        sandbox.read("c/pentaform.toml"),
    );
    let rust = head("crate").replace("go", "rust") + "library = true\n";
    sandbox.write("crate/pentaform.toml", rust);
    sandbox.write("yaml/pentaform.toml", head("yaml").replace("go", "yaml"));
    let commands = [
        "-C shop add library:../a",
        "-C shop add library:../twice",
        "-C shop add library:../renamed",
        "-C shop add library:../typo",
        "-C shop add library:../crate",
        "-C shop add library:../yaml",
        "-C shop add library:../c --only net",
        "-C c add library:.",
        "-C c preview",
        "-C c up --yes",
        "-C yaml add library:../c",
        "new yaml parts --library",
    ];
    let errors = commands.map(|it| format!("$ {it}\n{}", sandbox.run(it).failure()));
    assert_snapshot!(errors.join("\n"));
    assert_eq!(sandbox.read("shop/pentaform.toml"), head("shop"));
    assert!(!sandbox.path("parts").exists() && !sandbox.path("c/.pentaform").exists());
}
