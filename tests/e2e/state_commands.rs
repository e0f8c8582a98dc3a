//! `state show`, `move`, `rm`, `protect` and `taint`, and `graph`.

use serde_json::json;

use crate::project::Project;

fn program(group: &str) -> String {
    format!(
        r#"
group = pf.Component("shop:index:Group", {group:?})
inner = host.Value("inner", input="x", opts=pf.ResourceOptions(parent=group))
host.File("user", path="user", content=pf.json(inner.output))
"#
    )
}

#[test]
fn a_move_takes_children_and_dependents_along() {
    let project = Project::python("state-move", &program("old"));
    project.run("up --yes");
    let refused = |command: &str, why| project.try_run(command).expect(1).says(why);
    refused("state move old --parent user", "cannot both need");
    refused("state move old old", "in state already");
    refused("state move olde new", "did you mean `old`");

    assert_eq!(
        project.json("state move old new").as_array().unwrap().len(),
        2
    );
    project.run("state move inner --no-parent");
    let inner = project.json("state show inner");
    assert_eq!(
        (&inner["parent"], &inner["dependencies"]),
        (&json!(null), &json!([]))
    );
    project.run("state move inner --parent new");
    project.program(&program("new"));
    project.run("preview --expect-no-changes");
    let shown = project.run("state show inner").stdout;
    insta::assert_snapshot!(
        "state_show",
        shown.replace(&inner["id"].to_string(), "[ID]")
    );

    let name = r#"a"];<b>\`&#1;"#;
    project.run(&format!("state move new {name}"));
    let graphs = ["dot", "mermaid"].map(|it| project.run(&format!("graph --format {it}")).stdout);
    insta::assert_snapshot!("graphs", graphs.concat());
}

#[test]
fn rm_protect_and_taint_change_only_state() {
    let project = Project::python("state-rm", &program("group"));
    project.run("up --yes");
    let refused = |command: &str, why| project.try_run(command).expect(1).says(why);
    project.run("state protect user");
    refused("destroy --yes", "protected");
    refused("state rm user --yes", "protected");
    project.run("state unprotect u*");
    refused("state rm user", "--yes");
    refused("state rm inner --yes", "depends on");
    refused("state taint group", "no object");

    project.run("state taint user inner");
    project.run("state untaint inner");
    assert_eq!(project.statuses(), ["user tainted", "group ok", "inner ok"]);
    let totals = |expected| assert_eq!(project.event("up --yes", "done")["totals"], expected);
    totals(json!({"replace": 1, "same": 2}));

    project.run("state rm inner --force --yes");
    assert_eq!(project.statuses(), ["user ok", "group ok"]);
    totals(json!({"create": 1, "same": 2}));
    project.run("state rm * --yes");
    assert!(project.statuses().is_empty());
    assert_eq!(project.read("user").unwrap(), "\"x\"");
}
