//! `convert`, the code that `import` prints, and examples in schemas. Only Python is ever run here.

use serde_json::json;

use crate::support::Sandbox;

const SHOP: &str = include_str!("declarative/shop.yaml");
const OWN: &str = include_str!("declarative/own.yaml");
const MANIFEST: &str = "# Ours.\nformat = 1\nname = 'My.Shop'\nlanguage = 'yaml' # for now\nmain = 'stock.yaml'\n\n\
                        [packages.shop]\nsource = 'schema:../schemas/shop.yaml'\nprovider = 'echo'\n";

fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("schemas/shop.yaml", SHOP);
    sandbox.write("old/pentaform.toml", MANIFEST);
    sandbox.write("old/stock.yaml", OWN);
    sandbox
}

#[test]
fn a_project_moves_with_its_name_packages_and_stacks() {
    let sandbox = shop();
    sandbox.write("old/pentaform.live.toml", "count = 3 # three\n");
    sandbox.run("-C old up --yes").success();
    let run = sandbox.run("convert old/stock.yaml --lang python --out a/new");
    insta::assert_snapshot!(
        [
            run.to_string(),
            sandbox.read("a/new/pentaform.toml"),
            sandbox.read("a/new/__main__.py")
        ]
        .join("\n")
    );
    assert_eq!(
        sandbox.read("a/new/pentaform.live.toml"),
        "count = 3 # three\n"
    );
    assert!(sandbox.path("a/new/sdks/python/shop").is_dir());
    assert!(!sandbox.path("a/new/.pentaform/state").exists());
    assert_eq!(sandbox.read("old/pentaform.toml"), MANIFEST);
}

#[test]
fn a_project_is_converted_in_place_once() {
    let sandbox = shop();
    sandbox
        .run("-C old convert stock.yaml --lang typescript --out .")
        .success();
    let manifest = MANIFEST
        .replace("'yaml'", "\"typescript\"")
        .replace("main = 'stock.yaml'\n", "");
    assert_eq!(sandbox.read("old/pentaform.toml"), manifest);
    assert_eq!(sandbox.read("old/stock.yaml"), OWN);
    assert!(sandbox.read("old/package.json").contains("\"my-shop\""));
    let again = sandbox
        .run("-C old convert stock.yaml --lang go --out .")
        .failure();
    assert!(again.contains("is a typescript project already"), "{again}");
}

#[test]
fn nothing_is_written_over_a_file_or_for_a_faulty_program() {
    let sandbox = shop();
    for (file, out) in [
        ("new/main.go", "new"),
        ("old/main.go", "old"),
        ("stack/pentaform.dev.toml", "stack"),
    ] {
        sandbox.write("old/pentaform.dev.toml", "count = 1\n");
        sandbox.write(file, "mine");
        let error = sandbox
            .run(&format!("convert old/stock.yaml --lang go --out {out}"))
            .failure();
        assert!(error.contains(&format!("{file} already exists")), "{error}");
        assert_eq!(sandbox.read(file), "mine");
        assert!(!sandbox.path(out).join("go.mod").exists());
    }
    assert_eq!(sandbox.read("old/pentaform.toml"), MANIFEST);

    sandbox.write("loose.yaml", OWN);
    let error = sandbox
        .run("convert loose.yaml --lang go --out other")
        .failure();
    assert!(
        error.contains("--package SOURCE adds one") && error.contains("loose.yaml:"),
        "{error}"
    );
    assert!(!sandbox.path("other").exists());
}

#[test]
fn a_file_with_no_project_names_its_packages_however_it_was_saved() {
    let sandbox = shop();
    sandbox.write("clean.yaml", OWN);
    sandbox.write(
        "saved.yaml",
        format!("\u{feff}{}", OWN.replace('\n', "\r\n")),
    );
    for name in ["clean", "saved"] {
        let package = "--package schema:schemas/shop.yaml --package host";
        sandbox
            .run(&format!(
                "convert {name}.yaml --lang python --out {name} {package}"
            ))
            .success();
    }
    assert_eq!(
        sandbox.read("clean/__main__.py"),
        sandbox.read("saved/__main__.py")
    );
    let manifest = sandbox.read("clean/pentaform.toml");
    assert!(
        manifest.contains("name = \"clean\"")
            && manifest.contains("\"schema:../schemas/shop.yaml\""),
        "{manifest}"
    );
}

#[test]
fn a_setting_that_a_stack_seals_is_read_as_a_secret() {
    let sandbox = shop();
    sandbox.run("-C old config set count 3 --secret").success();
    sandbox
        .run("-C old config set environment test --secret")
        .success();
    let run = sandbox.run("convert old/stock.yaml --lang python --out new");
    assert!(
        run.stderr
            .contains("`environment` is secret in pentaform.dev.toml"),
        "{run}"
    );
    assert!(
        sandbox
            .read("new/__main__.py")
            .contains("get_secret(\"count\")")
    );
}

#[test]
fn what_import_prints_for_yaml_previews_no_change() {
    let sandbox = Sandbox::new();
    sandbox.run("new yaml .").success();
    let contents = [
        "a: ${b} $${c}\n  # d\n\ne\n",
        "true",
        " \"x\"\t\u{2028}\\",
        "- 1\n- 2",
        "",
    ];
    let mut program = "resources:\n".to_owned();
    for (number, content) in contents.iter().enumerate() {
        sandbox.write(&format!("{number}.txt"), content);
        let parent = if number == 1 { "--parent f0" } else { "" };
        let printed = sandbox
            .run(&format!(
                "import host:index:File f{number} {number}.txt --yes {parent}"
            ))
            .success();
        program += printed
            .split_once("Add this to the program:\n\nresources:\n")
            .expect(&printed)
            .1;
    }
    sandbox.write("main.yaml", &program);
    assert!(program.contains("parent: ${f0}"), "{program}");
    sandbox.run("preview --expect-no-changes").success();
}

#[test]
fn import_seals_a_secret_in_a_setting_and_prints_its_key() {
    let sandbox = Sandbox::new();
    let properties = json!({"token": {"type": "string", "secret": true}, "pin": {"type": "integer", "secret": true}});
    let resource = json!({"inputProperties": properties, "properties": properties, "required": ["pin", "token"]});
    sandbox.write(
        "vault.json",
        json!({"name": "vault", "resources": {"vault:index:Safe": resource}}).to_string(),
    );
    sandbox.run("new yaml .").success();
    sandbox
        .run("add schema:vault.json --provider echo")
        .success();
    sandbox.run("config set safeToken mine").success();
    let printed = sandbox
        .run("import vault:index:Safe safe safe-1 --yes")
        .success();
    let code = printed
        .split_once("Add this to the program:\n\n")
        .expect(&printed)
        .1;
    assert!(
        code.contains("token: ${safeToken2}") && code.contains("pin: ${safePin}"),
        "{printed}"
    );
    assert_eq!(sandbox.run("config get safeToken").success(), "mine\n");
    assert_eq!(sandbox.run("config get safeToken2").success(), "[secret]\n");
    sandbox.write("main.yaml", code);
    sandbox.run("preview --expect-no-changes").success();
}

#[test]
fn schema_check_reports_a_broken_example() {
    let sandbox = Sandbox::new();
    let program = "resources:\n  a:\n    type: t.Thing\n    properties: {colour: red}\n";
    let with = |examples| json!({"language": {"pentaform": {"examples": examples}}});
    let resources = json!({
        "t:index:Thing": with(json!([{"title": "Red", "program": program}])),
        "t:index:Other": with(json!([{"program": program}])),
    });
    sandbox.write(
        "t.json",
        format!("{:#}", json!({"name": "t", "resources": resources})),
    );
    let run = sandbox.run("schema check t.json");
    assert_eq!(run.status, 1, "{run}");
    for expected in [
        "the example \"Red\" of t.Thing is not valid: line 4: there is no property `colour`",
        "missing field `title`",
        "/resources/t:index:Thing/language/pentaform/examples",
        "2 errors",
    ] {
        assert!(run.stdout.contains(expected), "{run}");
    }
}

#[test]
fn another_file_takes_a_projects_packages_and_not_its_stacks() {
    let sandbox = shop();
    sandbox.write("old/pentaform.dev.toml", "count = 1\n");
    sandbox.write("old/other.yaml", OWN);
    let in_place = sandbox.run("-C old convert other.yaml --lang python --out .");
    let error = in_place.failure();
    assert!(error.contains("is stock.yaml, not other.yaml"), "{error}");
    sandbox
        .run("convert old/other.yaml --lang python --out new")
        .success();
    assert!(
        sandbox
            .read("new/pentaform.toml")
            .contains("name = \"new\"")
    );
    assert!(!sandbox.path("new/pentaform.dev.toml").exists());
}

#[test]
fn a_file_beside_a_library_becomes_a_project() {
    let sandbox = Sandbox::new();
    sandbox.run("new python parts --library").success();
    sandbox.write("parts/sample.yaml", "outputs: {word: hello}\n");
    let convert = "convert parts/sample.yaml --lang python --out sample";
    sandbox.run(convert).success();
    sandbox.run("-C sample preview").success();
}

#[test]
fn code_reads_each_setting_as_the_file_did() {
    let program = r#"
config: {ports: {type: list}, lit: {type: boolean}, db: {type: object}, env: {default: test}}
resources:
  big: {type: shop.stock.Crate, condition: {fn::equals: ["${env}", live]}, properties: {label: big}}
  crate:
    type: shop.stock.Crate
    properties:
      label: {fn::select: ["${env}", {live: "${big.label}", test: "${lit}"}]}
      marks: ${ports}
      extra: ${db}
"#;
    let sandbox = shop();
    sandbox.write("old/stock.yaml", program);
    for setting in ["ports 80", "lit True", "db.password sesame --secret"] {
        sandbox
            .run(&format!("-C old config set {setting}"))
            .success();
    }
    sandbox.run("-C old up --yes").success();
    sandbox
        .run("-C old convert stock.yaml --lang python --out .")
        .success();
    sandbox.run("-C old preview --expect-no-changes").success();
}
