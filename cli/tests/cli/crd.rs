//! `schema import crd` and `add crd:`.

use insta::assert_snapshot;

use crate::support::Sandbox;

const BAKERY: &str = include_str!("../../../tests/schemas/crds/bakery.yaml");
const FLEET: &str = include_str!("../../../examples/kubernetes/crds/spotfleetrequest.yaml");
const HEAD: &str = "format = 1\nname = \"shop\"\nlanguage = \"python\"\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pentaform.toml", HEAD);
    sandbox.write("crds/bakery.yaml", BAKERY);
    sandbox.write("crds/aws/fleet.YML", FLEET);
    sandbox.write("crds/README.md", "{");
    sandbox.write("crds/.cache/old.json", "{");
    sandbox
}

#[test]
fn import_takes_files_and_folders_and_notes_what_it_passes_over() {
    let sandbox = project();
    std::os::unix::fs::symlink(".", sandbox.path("crds/loop")).unwrap();
    assert_snapshot!(sandbox.run("schema import crd crds --name all --out a.json"), @r"
    status 0
    Wrote a.json: 4 resources, 0 functions.
    note: crds/bakery.yaml:10: passed over the version `v1alpha1`, which is not served
    note: crds/bakery.yaml:82: passed over the Namespace `bakery`
    ");
    let apart = "schema import crd crds/bakery.yaml crds/aws --name all --out b.json";
    sandbox.run(apart).success();
    assert_eq!(sandbox.read("a.json"), sandbox.read("b.json"));
}

#[test]
fn import_overwrites_no_source() {
    let sandbox = project();
    let run = sandbox.run("schema import crd crds --name all --out ./crds/bakery.yaml");
    assert_snapshot!(run.failure(), @"error: ./crds/bakery.yaml is among the files to import; give --out a file outside them");
    assert_eq!(sandbox.read("crds/bakery.yaml"), BAKERY);
}

#[test]
fn add_names_the_package_and_brings_the_provider() {
    let sandbox = project();
    let added = sandbox.run("add crd:crds/bakery.yaml --only baking.v1");
    assert!(
        added.stderr.contains("passed over the Namespace"),
        "{added}"
    );
    added.success();
    sandbox.run("add crd:crds/aws --name fleets").success();
    sandbox.run("add crd:crds/aws --only aws").success();
    assert_snapshot!(sandbox.read("pentaform.toml"), @r#"
    format = 1
    name = "shop"
    language = "python"

    [packages.kubernetes]
    source = "kubernetes"

    [packages.bakery]
    source = "crd:crds/bakery.yaml"
    only = ["baking.v1"]

    [packages.fleets]
    source = "crd:crds/aws"
    only = ["aws"]
    "#);
    let has = |module: &str| sandbox.path(&format!("sdks/python/{module}")).exists();
    assert!(has("fleets/pentaform_fleets/aws/v1alpha1") && has("kubernetes"));
    assert!(has("bakery/pentaform_bakery/baking/v1") && !has("bakery/pentaform_bakery/milling"));

    let before = sandbox.read("pentaform.lock");
    sandbox.write("crds/aws/fleet.YML", FLEET.replace("keyName", "keyPair"));
    assert_eq!(sandbox.run("install").stderr, "");
    assert_ne!(sandbox.read("pentaform.lock"), before);
}

#[test]
fn add_replaces_no_package_that_it_was_not_told_to() {
    let sandbox = project();
    sandbox.write("other.yaml", FLEET.replace("SpotFleet", "Spot"));
    sandbox.run("add crd:crds/aws").success();
    let before = sandbox.read("pentaform.toml");
    for (arguments, expected) in [
        (
            "crd:other.yaml",
            "the package `kubeform` is `crd:crds/aws`; give another name",
        ),
        (
            "crd:other.yaml --name kubernetes",
            "`kubernetes` is the built-in package",
        ),
        ("crd:other.yaml --name 2nd", "`2nd` cannot name a package"),
        (
            "crd:crds",
            "suggest no one name for the package; give one with --name",
        ),
        ("crd:missing.yaml", "cannot read the schema missing.yaml"),
        (
            "host --name local",
            "`host` is the package `host`, and takes no other name",
        ),
    ] {
        let error = sandbox.run(&format!("add {arguments}")).failure();
        assert!(error.contains(expected), "{error}");
        assert_eq!(sandbox.read("pentaform.toml"), before);
    }
    let updated = sandbox.run("add crd:other.yaml --name kubeform").success();
    assert_eq!(
        updated,
        "Updated kubeform 0.0.0, which was `crd:crds/aws`.\n"
    );
}
