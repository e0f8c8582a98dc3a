//! Component libraries: how their packages reach a project.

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
