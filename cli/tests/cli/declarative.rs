//! Projects whose program is a file. The echo provider shows what it was sent.

use serde_json::{Value, json};

use crate::support::Sandbox;

const OWN: &str = include_str!("declarative/own.yaml");
const ROS: &str = include_str!("declarative/ros.yaml");

fn project(program: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    let shop = "[packages.shop]\nsource = 'schema:shop.yaml'\nprovider = 'echo'\n";
    let manifest = format!("format = 1\nname = 'yard'\nlanguage = 'yaml'\n{shop}");
    sandbox.write("pentaform.toml", manifest);
    sandbox.write("shop.yaml", include_str!("declarative/shop.yaml"));
    sandbox.write("pentaform.dev.toml", "[shop]\nregion = 'north'\n");
    sandbox.write("main.yaml", program);
    sandbox
}

/// The inputs of each resource that an `up` creates or updates, by name.
fn up(sandbox: &Sandbox) -> Value {
    sandbox.write("sent", "");
    let mut command = sandbox.command();
    command
        .args(["up", "--yes"])
        .env("PENTAFORM_ECHO_LOG", "sent");
    // No toolchain is needed.
    sandbox.finish(command.env("PATH", "")).success();
    let sent = sandbox.read("sent");
    let calls = sent.lines().map(|line| line.parse::<Value>().unwrap());
    let named = |call: Value| Some((call["name"].as_str()?.to_owned(), plain(&call["inputs"])));
    calls.filter_map(named).collect()
}

/// Without the tags that state gives objects.
fn plain(value: &Value) -> Value {
    match value.get("object").unwrap_or(value) {
        Value::Object(fields) => fields.iter().map(|(k, v)| (k, plain(v))).collect(),
        Value::Array(items) => items.iter().map(plain).collect(),
        other => other.clone(),
    }
}

fn outputs(sandbox: &Sandbox) -> Value {
    sandbox.run("output --json").success().parse().unwrap()
}

#[test]
fn a_new_project_comes_up_and_has_no_sdks() {
    let sandbox = Sandbox::new();
    sandbox.run("new yaml shop").success();
    sandbox.run("-C shop up --yes").success();
    assert_eq!(
        sandbox.read("shop/settings.env").len(),
        "PASSWORD=\n".len() + 24
    );
    sandbox.run("-C shop preview --expect-no-changes").success();
    assert!(!sandbox.path("shop/sdks").exists());
    std::fs::remove_file(sandbox.path("shop/main.yaml")).unwrap();
    sandbox.run("-C shop destroy --yes").success();
    assert!(!sandbox.path("shop/settings.env").exists());
}

#[test]
fn the_manuals_program_runs() {
    let page = include_str!("../../../docs/yaml.md");
    let program = page.split("```yaml").nth(1).unwrap().split("```").next();
    let sandbox = Sandbox::new();
    sandbox.run("new yaml .").success();
    sandbox.write("main.yaml", program.unwrap());
    sandbox.run("config set environment live").success();
    sandbox.run("up --yes").success();
    let written: Value = sandbox.read("out/live/settings.json").parse().unwrap();
    assert_eq!(written["password"].as_str().unwrap().len(), 40);
}

#[test]
fn pentaform_yaml_sends_what_it_says() {
    let sandbox = project(OWN);
    let mut sent = up(&sandbox);
    let label = "yard-dev-2 costs $5, ${plain}";
    let beside = sent["the second"]["beside"].take();
    assert_eq!(beside["reference"]["type"], "shop:stock:Crate");
    assert_eq!(sent["first"]["photo"].take()["asset"]["text"], "picture");
    let first = json!({
        "label": label, "count": 2, "sealed": true, "marks": ["a", "test"], "port": 80,
        "tags": {"a.b": "dotted", "token": {"secret": "hunter2"}},
        "shelves": [{"row": 5}], "photo": null,
        "extra": {"deep": [null, "x"], "data": {"fn::if": "${no}"}, "wide": {"int": "9007199254740993"}},
    });
    assert_eq!(sent["first"], first);
    // The provider was sent a secret in `tags`, so all that it gives back there is secret.
    let second = json!({
        "label": "a+test", "count": 5, "weight": 2, "size": "small", "port": label, "beside": null,
        "tags": {"owner": {"secret": "dotted"}, "deep": "x", "quiet": "yes"},
        "extra": r#"{"rows":[4,5],"sealed":true}"#,
    });
    assert_eq!(sent["the second"], second);
    assert_eq!(sent.as_object().unwrap().len(), 2);
    assert_eq!(
        outputs(&sandbox),
        json!({"label": "a+test", "hidden": "[secret]"})
    );
    sandbox.run("preview --expect-no-changes").success();

    sandbox.run("config set environment live").success();
    sandbox.run("config set note top").success();
    let sent = up(&sandbox);
    assert_eq!(sent["first"]["shelves"], json!([{"row": 5, "note": "top"}]));
    assert_eq!(sent["the second"]["size"], "large");
    assert_eq!(sent["the second"]["tags"].get("quiet"), None);
    assert_eq!(outputs(&sandbox)["spare"], "a+live!");
}

#[test]
fn a_ros_template_sends_what_it_says() {
    let sandbox = project(ROS);
    let first = json!({
        "label": "dev-3-y-${Plain}", "count": 3, "weight": 1.5, "sealed": true, "size": "small",
        "marks": ["a", "b"], "tags": {"Number": "40", "Both": "both"},
    });
    assert_eq!(
        up(&sandbox),
        json!({"First": first, "Last": {"label": "a/ab"}})
    );
    assert_eq!(outputs(&sandbox), json!({"Count": 3}));

    let settings = "Env = 'live'\nCount = 4\nMarks = ['c']\nPassword = 'abc'\n\
                    Shelves = [{Row = 1}]\n[shop]\nregion = 'north'\n";
    sandbox.write("pentaform.dev.toml", settings);
    let preview = sandbox.run("preview").success();
    assert!(
        preview.contains("ALIYUN::Stock::Crate") && preview.contains("Shelves"),
        "{preview}"
    );
    let sent = up(&sandbox);
    let tags = json!({"Number": "40", "Password": {"secret": "abc"}});
    assert_eq!(sent["First"]["tags"], tags);
    assert_eq!(sent["First"]["shelves"], json!([{"row": 1}]));
    assert_eq!(sent["First"]["size"], "large");
    assert_eq!(sent["Last"]["label"], "c/c");
    assert_eq!(outputs(&sandbox)["Spare"], sent["Spare"]["label"]);
}

#[test]
fn parameters_are_checked_before_any_change() {
    let sandbox = project(ROS);
    let settings = "Env = 'other'\nCount = 10\nPassword = 'abc1'\nShelves = '[{}, {}]'\n";
    sandbox.write("pentaform.dev.toml", settings);
    insta::assert_snapshot!(sandbox.run("up --yes").failure());
    sandbox.write(
        "pentaform.dev.toml",
        "Env = 'live'\n[shop]\nregion = 'south'\n",
    );
    let failure = sandbox.run("up --yes").failure();
    assert!(
        failure.contains(r#"`Env` is "live"; expected one of "test""#),
        "{failure}"
    );
    assert_eq!(sandbox.run("state list --json").success().trim(), "[]");
}

#[test]
fn manifests_are_data() {
    let order = |name| {
        let metadata = format!("metadata: {{name: {name}, namespace: east}}");
        format!(
            "{{apiVersion: shop.example/v1, kind: Order, {metadata}, status: {{}}, spec: {{row: 1, note: '${{a}}'}}}}"
        )
    };
    let list = format!("apiVersion: v1\nkind: List\nitems: [{}]", order("b"));
    let sent = up(&project(format!("---\n{}\n---\n---\n{list}\n", order("a"))));
    assert_eq!(sent["east/a"]["spec"], json!({"row": 1, "note": "${a}"}));
    assert_eq!(sent["east/b"]["metadata"]["name"], "b");
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let expected = up(&project(ROS));
    let windows = format!("\u{feff}# é\n{ROS}").replace('\n', "\r\n");
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let indented: String = ROS.lines().map(|line| format!("   {line}  \n")).collect();
    for variant in [windows.into_bytes(), wide, indented.into_bytes()] {
        assert_eq!(up(&project(variant)), expected);
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let report = |program: &str| {
        format!(
            "{program}>>>\n{}",
            project(program).run("preview").failure()
        )
    };
    let reports = include_str!("declarative/faults.txt")
        .split("===\n")
        .map(report);
    insta::assert_snapshot!(Vec::from_iter(reports).join("\n===\n"));
}

#[test]
fn variables_cannot_expand_without_bound() {
    let chain = |count: usize, value: &dyn Fn(usize) -> String| {
        let each = (1..=count).map(|n| format!("  v{n}: {}\n", value(n - 1)));
        let variables = format!("variables:\n  v0: x\n{}", String::from_iter(each));
        let program = format!("{variables}outputs:\n  all: ${{v{count}}}\n");
        project(program).run("preview").failure()
    };
    let doubled = chain(40, &|n| format!("['${{v{n}}}', '${{v{n}}}']"));
    assert!(doubled.contains("has over 1000000 values"), "{doubled}");
    let doubled = chain(60, &|n| format!("${{v{n}}}${{v{n}}}"));
    assert!(doubled.contains("has over 1000000 values"), "{doubled}");
    let long = chain(17, &|n| match n {
        0 => "x".repeat(100_000),
        _ => format!("['${{v{n}}}', '${{v{n}}}']"),
    });
    assert!(long.contains("has over 1000000 values"), "{long}");
    let deep = chain(5000, &|n| format!("${{v{n}}}"));
    assert!(deep.contains("nested over 150 deep"), "{deep}");
}

#[test]
fn the_stacks_name_chooses_and_a_null_entry_is_unset() {
    let program = r#"
resources:
  a:
    type: shop.stock.Crate
    condition: {fn::equals: ["${pentaform.stack}", dev]}
    properties:
      label: {fn::select: ["${pentaform.stack}", {dev: 010, live: other}]}
      count: {fn::select: ["${pentaform.stack}", {dev: null, live: 3}]}
"#;
    assert_eq!(up(&project(program)), json!({"a": {"label": "010"}}));
}

#[test]
fn waiting_for_a_data_source_is_waiting_for_what_it_needs() {
    let program = r#"
Parameters: {Rows: {Type: CommaDelimitedList, Default: '1,2', AllowedValues: [1, 2, 3]}}
Resources:
  Last: {Type: "ALIYUN::Stock::Crate", DependsOn: Found, Properties: {Label: x, Marks: !Ref Rows}}
  Found: {Type: "DATASOURCE::Stock::Crate", Properties: {Label: !Ref First}}
  First: {Type: "ALIYUN::Stock::Crate", Properties: {Label: x}}
"#;
    let sandbox = project(program);
    assert_eq!(up(&sandbox)["Last"]["marks"], json!(["1", "2"]));
    let failure = sandbox.run("destroy --yes --target First").failure();
    assert!(failure.contains("Last"), "{failure}");
}

#[test]
fn manifests_have_the_scalars_of_kubectl() {
    let order = "apiVersion: shop.example/v1\nkind: Order\nmetadata: {name: a}\n";
    let sent = up(&project(format!(
        "{order}spec: {{row: 0644, note: '0644'}}\n"
    )));
    assert_eq!(sent["a"]["spec"], json!({"row": 420, "note": "0644"}));
}
