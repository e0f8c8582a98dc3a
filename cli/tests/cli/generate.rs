//! `pentaform generate`.

use crate::support::Sandbox;

const SCHEMA: &str = r#"{
  "name": "shop",
  "version": "1.0.0",
  "resources": {
    "shop:store:Shelf": { "description": "Holds\ngoods." },
    "shop:yard:Van": {}
  }
}"#;
const GENERATE: &str = "generate shop.json --out out --lang python";
const UP_TO_DATE: &str = "out is up to date\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("shop.json", SCHEMA);
    sandbox
}

#[test]
fn each_language_gets_the_package_and_the_core() {
    let sandbox = sandbox();
    sandbox.run("generate shop.json --out out").success();
    for language in ["rust", "typescript", "python", "go", "csharp"] {
        for folder in ["shop", "pentaform"] {
            let manifest = sandbox.read(&format!("out/{language}/{folder}/.pentaform-files"));
            assert!(manifest.lines().count() > 2, "{language}/{folder}");
        }
    }
}

#[test]
fn check_writes_nothing_and_names_the_command_that_refreshes() {
    let sandbox = sandbox();
    let check = format!("{GENERATE} --check");
    let message = sandbox.run(&check).failure();
    assert!(
        message.ends_with(&format!("refresh it with: pentaform {GENERATE}\n")),
        "{message}"
    );
    assert!(!sandbox.path("out").exists());
    sandbox.run(GENERATE).success();
    assert_eq!(sandbox.run(&check).success(), UP_TO_DATE);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let sandbox = sandbox();
    sandbox.run(GENERATE).success();
    sandbox.write(
        "shop.json",
        format!("\u{feff}{}", SCHEMA.replace('\n', "\r\n")),
    );
    assert_eq!(sandbox.run(GENERATE).success(), UP_TO_DATE);
}

#[test]
fn only_removes_what_is_no_longer_selected() {
    let sandbox = sandbox();
    let has = |module: &str| {
        sandbox
            .path("out/python/shop/pentaform_shop")
            .join(module)
            .exists()
    };
    sandbox.run(GENERATE).success();
    assert!(has("store") && has("yard"));
    sandbox
        .run(&format!("{GENERATE} --only store.Shelf"))
        .success();
    assert!(has("store") && !has("yard"));
}

#[test]
fn a_failed_run_leaves_the_earlier_output() {
    let sandbox = sandbox();
    sandbox.run(GENERATE).success();
    assert_eq!(
        sandbox
            .run(&format!("{GENERATE} --only yard.Vann"))
            .failure(),
        "error: package `shop` has no module, resource or function `yard.Vann`; \
         did you mean `yard.Van`?\n"
    );
    sandbox.write("shop.json", &SCHEMA[..40]);
    sandbox.run(GENERATE).failure();
    sandbox.write("shop.json", SCHEMA);
    assert_eq!(sandbox.run(GENERATE).success(), UP_TO_DATE);
}

#[test]
fn an_unknown_language_is_wrong_usage() {
    let run = sandbox().run("generate shop.json --out out --lang java");
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("rust, typescript, python, go, csharp"),
        "{run}"
    );
}

#[test]
fn a_package_does_not_replace_another_whose_name_gives_the_same_folder() {
    for [first, second] in [["a_b", "a-b"], ["a-b", "a_b"]] {
        let sandbox = Sandbox::new();
        let generate = |name: &str| {
            sandbox.write(
                "it.json",
                format!(r#"{{"name": "{name}", "version": "1.0.0"}}"#),
            );
            sandbox.run("generate it.json --out out --lang go")
        };
        generate(first).success();
        let error = generate(second).failure();
        let cause = format!("out/go/a-b holds the package `{first}`, and `{second}` would");
        assert!(error.contains(&cause), "{error}");
        assert_eq!(generate(first).success(), "out is up to date\n");
    }
}
