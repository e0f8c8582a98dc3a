use insta::assert_snapshot;

use super::{FAILING, project, transcript};

#[test]
fn a_plan_is_a_tree_with_nested_changes_and_reasons() {
    let sandbox = project(include_str!("before.yaml"));
    let first = transcript(&sandbox, &["preview"]);
    sandbox.run("up --yes").success();
    sandbox.write("main.yaml", include_str!("after.yaml"));
    sandbox.run("state taint log").success();
    assert_snapshot!(first + &transcript(&sandbox, &["preview --replace spare"]));
}

#[test]
fn a_piped_run_is_plain_lines() {
    let sandbox = project(FAILING);
    let runs = transcript(&sandbox, &["up", "up -y", "destroy -y -p 1", "destroy"]);
    assert_snapshot!(runs);
}

#[test]
fn mistakes_are_answered_with_what_to_do() {
    let sandbox = project(include_str!("before.yaml"));
    sandbox.run("up --yes").success();
    sandbox.run("stack new prod").success();
    let mistakes = [
        "preview --stack prdo",
        "preview --stack staging",
        "preview --target polciy",
        "output sise",
        "state show nothing",
        "import File a a.txt",
        "add hots",
        "add terrafrom:hashicorp/aws",
        "config set hots.region here",
        "up --plan absent.json",
        "man state mvoe",
        "prevew",
        "init",
        "state get",
        "up --skip-preview",
        "new pyhton app",
    ];
    let commands = transcript(&sandbox, &mistakes);
    sandbox.write("main.yaml", FAILING.replace("content", "contnet"));
    let property = transcript(&sandbox, &["preview --format markdown"]);
    sandbox.write("main.yaml", FAILING.replace("host.File", "hots.File"));
    assert_snapshot!(commands + &property + &transcript(&sandbox, &["preview"]));
}
