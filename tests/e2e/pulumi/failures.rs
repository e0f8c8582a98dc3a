//! Inputs that are refused, and changes that go wrong.

use std::fs;

use super::{declare, take_calls, verbs, with_depot};
use crate::running::Running;

#[test]
fn what_a_plugin_cannot_take_is_refused_before_any_change() {
    let program = "depot.Crate('light', net_weight=-1)\n\
                   depot.Crate('wide', net_weight=2**53 + 1)\n\
                   depot.Crate('marked', zone='04da6b54-80e4-46f7-96ec-b56ff0331ba9')\n\
                   depot.Parcel('absent', content=pf.FileAsset('absent.txt'))\n\
                   depot.Parcel('folder', content=pf.FileAsset('sdks'))\n\
                   depot.Fleet('fleet')\n\
                   pf.output('route', depot.get_route_output(goal_name='').route)";
    let project = with_depot("pulumi-refused", program);
    let ran = project.try_run("up --yes").expect(1);
    for said in [
        "\"light\": `net_weight`: it is negative",
        "\"wide\": `net_weight`: Pulumi plugins take numbers as doubles",
        "\"marked\": `zone`: it holds the text by which Pulumi marks an unknown value",
        "\"absent\": `content`: cannot read",
        "sdks is a folder; make it an archive",
        "\"fleet\": the components of a Pulumi plugin are not supported",
        "`goal_name`: it is empty",
    ] {
        ran.says(said);
    }
    assert_eq!(take_calls(&project).len(), 0);

    project.write("pentaform.dev.toml", "[depot]\nregion = 'moon'\n");
    let ran = project.try_run("preview").expect(1);
    ran.says("the `depot` provider cannot start: `region`: it is too far");
}

#[test]
fn a_wide_result_is_warned_of_and_a_method_is_refused() {
    let program =
        "crate = depot.Crate('heavy', net_weight=2**50)\npf.output('grams', crate.weigh().grams)";
    let project = with_depot("pulumi-method", program);
    let ran = project.try_run("up --yes").expect(1);
    ran.says("\"heavy\": an integer from the plugin is 2^53 or more, and may have been rounded");
    ran.says("the methods of a Pulumi plugin's resources are not supported");
    assert_eq!(
        project.json("state show heavy")["outputs"]["grams"],
        1000_i64 << 50
    );
}

#[test]
fn a_failure_records_just_what_is_left() {
    let project = with_depot("pulumi-failures", "depot.Crate('crate', name='one')");
    let fail = |trouble: &str| {
        project.write("trouble", trouble);
        let ran = project.try_run("up --yes").expect(1);
        fs::remove_file(project.dir.join("trouble")).unwrap();
        take_calls(&project);
        ran
    };
    fail("refuse").says("the depot is closed");
    assert_eq!(project.statuses(), [""; 0]);

    fail("partly").says("the lid is open");
    assert_eq!(project.statuses(), ["crate tainted"]);
    project.run("up --yes");
    assert_eq!(verbs(&take_calls(&project), "crate"), ["Delete", "Create"]);

    // The outputs already have the new weight, so the plugin itself sees nothing left to do.
    declare(&project, "depot.Crate('crate', name='one', net_weight=4)");
    fail("partly").says("not ready");
    project.run("up --yes");
    assert_eq!(verbs(&take_calls(&project), "crate"), ["Update"]);

    declare(
        &project,
        "depot.Crate('crate', name='one', net_weight=4)\ndepot.Crate('next')",
    );
    let crashed = fail("crash");
    for said in [
        "exit status: 7",
        "Crate \"next\": lifting",
        "the crane has fallen",
    ] {
        crashed.says(said);
    }
    assert_eq!(project.statuses(), ["crate ok", "next interrupted"]);
}

#[test]
fn an_interrupt_cancels_a_create_and_leaves_no_process() {
    let project = with_depot("pulumi-cancel", "depot.Crate('slow')");
    project.write("trouble", "wait");
    let mut running = Running::start(&project, "up");
    running.await_event("started");
    while running.await_event("warning")["message"] != "Crate \"slow\": waiting" {}
    running.signal(libc::SIGINT);
    assert_eq!(running.finish().0.code(), Some(1));
    assert_eq!(project.statuses(), ["slow tainted"]);
}
