//! `--docs`, with the real random provider.

use std::fs;

use crate::support::Sandbox;

fn page(text: &str) -> String {
    format!(
        "# random_pet\n\nA name.\n\n## Schema\n\n- `length` (Number, Forces new resource) {text}\n"
    )
}

#[test]
fn a_projects_sdk_follows_the_docs_and_works_without_them() {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nname = \"shop\"\nlanguage = \"python\"\n";
    sandbox.write("pentaform.toml", manifest);
    let add = "add terraform:hashicorp/random --only Pet --docs pages";
    assert!(
        sandbox
            .run(add)
            .failure()
            .contains("docs in pages: No such file")
    );
    assert_eq!(sandbox.read("pentaform.toml"), manifest);

    let sdk = || sandbox.read("sdks/python/random/pentaform_random/_pet.py");
    sandbox.write("pages/resources/pet.md", page("So many words."));
    sandbox.run(add).success();
    assert!(sandbox.read("pentaform.toml").contains("docs = \"pages\""));
    assert!(sdk().contains("So many words."));
    let lock = sandbox.read("pentaform.lock");

    sandbox.write("pages/resources/pet.md", page("Other words."));
    sandbox.run("install").success();
    assert!(sdk().contains("Other words."));

    fs::remove_dir_all(sandbox.path("pages")).unwrap();
    let installed = sandbox.run("install");
    assert!(
        installed
            .stderr
            .starts_with("warning: random has no descriptions"),
        "{installed}"
    );
    installed.success();
    assert_eq!(sandbox.read("pentaform.lock"), lock);
}

#[test]
fn an_imported_schema_says_what_replaces() {
    let sandbox = Sandbox::new();
    sandbox.write("pages/r/pet.html.markdown", page("So many words."));
    let import = "schema import terraform hashicorp/random --name random --out a.json --docs pages";
    sandbox.run(import).success();
    sandbox.run("schema check --strict a.json").success();
    let schema: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    let length = &schema["resources"]["random:index/pet:Pet"]["inputProperties"]["length"];
    assert_eq!(length["description"], "So many words.");
    assert_eq!(length["willReplaceOnChanges"], true);
}
