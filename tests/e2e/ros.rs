//! The ROS provider against the stand-in, and the stand-in against Alibaba's own SDK.

use libc::{SIGINT, SIGKILL};
use serde_json::{Value, json};

use crate::project::{Project, empty_folder, repository};
use crate::ros_server::{Ros, type_files};
use crate::running::Running;

fn start(name: &str, body: &str) -> (Project, Ros) {
    let mut project = Project::at(empty_folder(&format!("ros-{name}")));
    let ros = Ros::start(&project.dir.join("ros.log"));
    project.env = ros.env();
    let types = &type_files()[usize::from(body.contains("demo."))];
    project.write("types.json", &std::fs::read_to_string(types).unwrap());
    project.write(
        "pentaform.toml",
        "format = 1\nname = 'hpc'\nlanguage = 'python'\n",
    );
    program(&project, body);
    project.run("add ros:types.json");
    (project, ros)
}

fn program(project: &Project, body: &str) {
    let imports =
        "from datetime import timedelta\nimport pentaform as pf\nimport pentaform_aliyun as aliyun";
    project.write("__main__.py", &format!("{imports}\n{body}\n"));
}

fn queue(arguments: &str) -> String {
    format!("q = aliyun.ehpc.Queue('q', cluster_id='c-1', {arguments})\npf.output('id', q.id)")
}

fn action(project: &Project) -> Value {
    project.event("preview", "plan")["steps"][0]["action"].take()
}

fn refusal(action: &str, status: u16, code: &str) -> Value {
    json!({"action": action, "status": status, "code": code})
}

/// A run of `up` that has made a stack.
fn creating(project: &Project, ros: &Ros) -> Running {
    let mut run = Running::start(project, "up");
    while ros.stacks().is_empty() {
        assert_eq!(run.child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    run
}

#[test]
fn alibabas_own_sdk_agrees_with_the_stand_in() {
    let mut project = Project::at(empty_folder("ros-sdk"));
    let ros = Ros::start(&project.dir.join("ros.log"));
    project.env = ros.env();
    let script = repository().join("tests/e2e/ros_stand_in/sdk_check.py");
    std::fs::copy(script, project.dir.join("sdk_check.py")).unwrap();
    let python = std::env::var("PENTAFORM_TOOLS").unwrap() + "/alibaba/bin/python";
    let ran = project.tool(&python, &format!("sdk_check.py {}", ros.url));
    ran.expect(0).says("the SDK agrees");
}

#[test]
fn a_second_file_of_types_needs_a_name_of_its_own() {
    let (project, _ros) = start("second-file", "");
    std::fs::copy(&type_files()[1], project.dir.join("more.json")).unwrap();
    project
        .try_run("add ros:more.json")
        .expect(1)
        .says("give another name with --name");
    project.run("add ros:more.json --name more --only demo.Team");
    assert!(
        project
            .read("sdks/python/more/pentaform_more/demo/_team.py")
            .is_some()
    );
}

#[test]
fn limits_are_checked_before_any_request() {
    let (project, ros) = start(
        "limits",
        &queue("compute_nodes=[{}] * 11, vswitch_ids=['v'] * 6"),
    );
    let ran = project.try_run("up --yes").expect(1);
    ran.says("`compute_nodes`: expected at most 10 elements, found 11");
    ran.says("`vswitch_ids`: expected at most 5 elements, found 6");
    program(&project, &queue("hostname_prefix='x' * 600_000"));
    project
        .try_run("preview")
        .expect(1)
        .says("ROS takes at most 524288");
    assert_eq!(ros.calls("CreateStack").len(), 0);
}

#[test]
fn retries_make_one_stack() {
    let (project, ros) = start("retries", &queue("max_count=1"));
    ros.script(json!([
        refusal("CreateStack", 400, "Throttling.User"),
        {"action": "CreateStack", "after": true},
        {"action": "CreateStack", "after": true, "status": 503, "code": "ServiceUnavailable"},
        refusal("CreateStack", 400, "LastTokenProcessing"),
        refusal("GetStack", 500, "InternalError"),
        refusal("GetStack", 400, "SignatureNonceUsed"),
        {"action": "UpdateStack", "after": true},
        {"action": "DeleteStack", "after": true},
    ]));
    project.run("up --yes");
    let calls = ros.calls("CreateStack");
    assert!(
        calls.len() == 5 && calls.iter().all(|it| *it == calls[0]),
        "{calls:?}"
    );
    assert!(calls[0]["ClientToken"].is_string());
    program(&project, &queue("max_count=2"));
    project.run("up --yes");
    assert_eq!(
        ros.resources(),
        json!({"queue-1": {"ClusterId": "c-1", "MaxCount": 2}})
    );
    project.run("destroy --yes");
    assert_eq!(ros.stacks().len(), 0);
}

#[test]
fn a_create_without_an_answer_is_taken_up_by_the_next_run() {
    let (project, ros) = start("no-answer", &queue(""));
    project.run("config set aliyun.maxRetries 0");
    ros.script(json!([refusal("CreateStack", 400, "Throttling"), {"action": "CreateStack", "after": true}]));
    project
        .try_run("up --yes")
        .expect(1)
        .says("ROS answered Throttling");
    assert_eq!(project.statuses().len(), 0);
    project.try_run("up --yes").expect(1).says("no answer from");
    assert_eq!(project.statuses(), ["q interrupted"]);
    project.run("up --yes");
    assert_eq!(
        (project.statuses(), ros.stacks().len()),
        (vec!["q ok".into()], 1)
    );
}

#[test]
fn a_rerun_after_a_crash_makes_no_second_stack() {
    let (project, ros) = start("crash", &queue("max_count=1"));
    ros.script(json!([{"operation": "CREATE", "hold": true}]));
    let run = creating(&project, &ros);
    run.signal(SIGKILL);
    run.finish();
    ros.script(json!([{"release": true}]));
    project
        .try_run("destroy --yes")
        .expect(1)
        .says("state resolve");
    program(&project, &queue("max_count=2"));
    project.run("up --yes");
    assert_eq!(ros.calls("CreateStack").len(), 1);
    assert_eq!(
        ros.resources(),
        json!({"queue-1": {"ClusterId": "c-1", "MaxCount": 2}})
    );
}

#[test]
fn a_failed_create_gives_the_reason_and_its_stack_is_replaced() {
    let (project, ros) = start("failed-create", &queue(""));
    ros.script(json!([{"operation": "CREATE", "ends": "CREATE_ROLLBACK_COMPLETE", "reason": "No such cluster."}]));
    let ran = project.try_run("up --yes").expect(1);
    ran.says("is CREATE_ROLLBACK_COMPLETE: No such cluster.");
    assert_eq!(project.statuses(), ["q tainted"]);
    project.run("up --yes");
    assert_eq!(
        (ros.stacks().len(), project.json("output")),
        (1, json!({"id": "queue-1"}))
    );
}

#[test]
fn a_timeout_or_an_interrupt_ends_the_wait_and_keeps_the_stack_in_state() {
    let timeout = "opts=pf.ResourceOptions(timeouts=pf.Timeouts(create=timedelta(seconds=0.3)))";
    let (project, ros) = start("timeout", &queue(timeout));
    ros.script(
        json!([{"operation": "CREATE", "hold": true}, {"operation": "CREATE", "hold": true, "ends": "CREATE_FAILED"}]),
    );
    project
        .try_run("up --yes")
        .expect(1)
        .says("timed out after 300ms");
    ros.script(json!([{"release": true}]));
    project.run("up --yes");
    assert_eq!(project.json("output"), json!({"id": "queue-1"}));
    assert_eq!(ros.calls("CreateStack").len(), 1);
    project.run("destroy --yes");
    assert_eq!(ros.stacks().len(), 0);

    program(&project, &queue(""));
    let run = creating(&project, &ros);
    run.signal(SIGINT);
    assert_eq!(run.finish().0.code(), Some(1));
    ros.script(json!([{"release": true}]));
    assert_eq!(action(&project), "replace");
}

#[test]
fn a_failed_update_or_delete_is_made_again() {
    let (project, ros) = start("failed-update", &queue("max_count=1"));
    project.run("up --yes");
    ros.script(json!([
        {"operation": "UPDATE", "ends": "ROLLBACK_COMPLETE", "reason": "Sold out."},
        {"operation": "UPDATE", "ends": "UPDATE_FAILED", "reason": "Half done."},
        {"operation": "DELETE", "ends": "DELETE_FAILED", "reason": "Jobs are running."},
    ]));
    program(&project, &queue("max_count=2"));
    project.try_run("up --yes").expect(1).says("Sold out.");
    project.try_run("up --yes").expect(1).says("Half done.");
    // The program is as it was, and the stack is not.
    program(&project, &queue("max_count=1"));
    project.run("up --yes");
    assert_eq!(ros.resources()["queue-1"]["MaxCount"], 1);
    project
        .try_run("destroy --yes")
        .expect(1)
        .says("Jobs are running.");
    project
        .run("preview")
        .says("its deletion failed, so it is replaced");
    project.run("destroy --yes");
    assert_eq!(ros.stacks().len(), 0);
}

#[test]
fn a_resource_is_found_by_its_physical_id_and_stays_in_its_region() {
    let (owner, ros) = start("owner", &queue("max_count=3"));
    owner.run("up --yes");
    let (mut other, _) = start(
        "other",
        "pf.output('most', aliyun.ehpc.Queue.get('q', 'queue-1').max_count)",
    );
    other.env = ros.env();
    other.run("up --yes");
    assert_eq!(other.json("output"), json!({"most": 3}));
    other
        .try_run("import aliyun.ehpc.Queue q queue-9 --yes")
        .expect(1)
        .says("no stack that Pentaform made");

    let importing = "max_count=3, opts=pf.ResourceOptions(import_='queue-1')";
    program(&other, &queue(importing).replace("c-1", "c-2"));
    other
        .try_run("preview")
        .expect(1)
        .says("`cluster_id`: importing the object would replace it");
    other.run("import aliyun.ehpc.Queue q queue-1 --yes");
    program(&other, &queue("max_count=3"));
    assert_eq!(action(&other), "same");

    other.run("config set aliyun.region cn-beijing");
    program(&other, &queue("max_count=4"));
    other.run("up --yes");
    assert_eq!(action(&owner), "same");
    owner.run("up --refresh --yes");
    assert_eq!(
        ros.resources(),
        json!({"queue-1": {"ClusterId": "c-1", "MaxCount": 3}})
    );
    other.run("destroy --yes");
    owner.run("refresh --yes");
    assert_eq!(action(&owner), "create");
}

#[test]
fn values_stay_data_and_secrets_stay_out_of_the_template() {
    let body = r#"
settings = {"A": {"Ref": "ALIYUN::AccountId"}, "B": [{"Fn::Sub": "${x}"}], "C": "${x}", "D": pf.secret(7)}
team = aliyun.demo.Team("t é", settings=settings, members=[{"name": "a", "password": "p w*~+é&="}])
pf.output("found", aliyun.demo.get_teams_output(team_ids=[team.team_id]).team_ids)"#;
    let (mut project, ros) = start("data", body);
    let ran = project.run("up --yes");
    let settings =
        json!({"A": {"Ref": "ALIYUN::AccountId"}, "B": [{"Fn::Sub": "${x}"}], "C": "${x}", "D": 7});
    let members = json!([{"Name": "a", "Password": "p w*~+é&="}]);
    assert_eq!(
        ros.resources(),
        json!({"team-1": {"Settings": settings, "Members": members}})
    );
    let [stack] = &ros.stacks()[..] else {
        panic!("the data source's stack is left")
    };
    let template = stack["body"].as_str().unwrap();
    assert!(
        template.contains("NoEcho") && !template.contains("p w") && !ran.text().contains("p w")
    );
    assert_eq!(
        project.json("output"),
        json!({"found": ["TeamId of team-1"]})
    );
    project.run("preview --refresh --expect-no-changes");

    project
        .env
        .push(("ALIBABA_CLOUD_ACCESS_KEY_SECRET", "wrong".into()));
    program(&project, &body.replace("p w", "new w"));
    let ran = project.try_run("up --yes").expect(1);
    ran.says("SignatureDoesNotMatch");
    assert!(!ran.text().contains("new%20w"), "{}", ran.text());
}

#[test]
fn only_exchanging_a_fixed_field_of_an_element_replaces() {
    let team = |members: &str| format!("aliyun.demo.Team('t', members=[{members}])");
    let (project, _ros) = start("nested", &team("{'name': 'a'}, {'name': 'b'}"));
    project.run("up --yes");
    for (members, expected) in [
        ("{'name': 'b', 'role': 'lead'}", "update"),
        (
            "{'name': 'c'}, {'name': pf.secret('b')}, {'name': 'a'}",
            "update",
        ),
        ("{'name': 'a'}, {'name': 'c'}", "replace"),
    ] {
        program(&project, &team(members));
        assert_eq!(action(&project), expected, "{members}");
    }
}

#[test]
fn credentials_come_whole_from_the_settings_or_the_environment() {
    let (mut project, ros) = start("credentials", &queue(""));
    project
        .env
        .push(("ALIBABA_CLOUD_ACCESS_KEY_ID", String::new()));
    project
        .try_run("preview")
        .expect(1)
        .says("set ALIBABA_CLOUD_ACCESS_KEY_ID");
    project.env.extend([
        ("ALIBABA_CLOUD_ACCESS_KEY_ID", "STS.test".into()),
        ("ALIBABA_CLOUD_ACCESS_KEY_SECRET", "temporary\r\n".into()),
        ("ALIBABA_CLOUD_SECURITY_TOKEN", "session/token+=".into()),
    ]);
    project.run("up --yes");
    project.run("config set aliyun.accessKeyId test");
    project
        .try_run("destroy --yes")
        .expect(1)
        .says("`access_key_secret`: it is required");
    project.run("config set aliyun.accessKeySecret test");
    project.run("destroy --yes");
    assert_eq!(ros.stacks().len(), 0);
}

#[test]
fn an_object_is_known_by_any_of_its_ids() {
    let (project, ros) = start("other-id", &queue(""));
    project.run("up --yes");
    let stack = ros.stacks()[0]["id"].as_str().unwrap().to_owned();
    let again = project.try_run(&format!("import aliyun.ehpc.Queue r {stack} --yes"));
    again.expect(1).says("is in state already");
    let importing = queue(&format!("opts=pf.ResourceOptions(import_='{stack}')"));
    program(&project, &importing.replace("'q'", "'r'"));
    project.run("up --yes");
    assert_eq!(project.statuses(), ["r ok"]);
    assert_eq!(ros.calls("DeleteStack").len(), 0);
}

#[test]
fn a_create_is_resumed_only_in_its_region_and_outlives_a_refused_update() {
    let (project, ros) = start("resumed", &queue("max_count=1"));
    project.run("config set aliyun.maxRetries 0");
    ros.script(json!([{"action": "CreateStack", "after": true}, refusal("UpdateStack", 400, "Throttling")]));
    project.try_run("up --yes").expect(1);
    project.run("config set aliyun.region cn-beijing");
    let ran = project.try_run("up --yes").expect(1);
    ran.says("state resolve");
    ran.says("cn-hangzhou");
    project.run("config set aliyun.region cn-hangzhou");
    program(&project, &queue("max_count=2"));
    project.try_run("up --yes").expect(1).says("Throttling");
    project.run("up --yes");
    assert_eq!(ros.calls("CreateStack").len(), 1);
    assert_eq!(
        ros.resources(),
        json!({"queue-1": {"ClusterId": "c-1", "MaxCount": 2}})
    );
}

#[test]
fn a_secret_is_sent_again_after_a_crash_in_an_update() {
    let team = |password| {
        format!("aliyun.demo.Team('t', members=[{{'name': 'a', 'password': '{password}'}}])")
    };
    let (project, ros) = start("crashed-update", &team("old-password"));
    project.run("up --yes");
    ros.script(json!([{"operation": "UPDATE", "hold": true}]));
    program(&project, &team("new-password"));
    let mut run = Running::start(&project, "up");
    while ros.calls("UpdateStack").is_empty() {
        assert_eq!(run.child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    run.signal(SIGKILL);
    run.finish();
    ros.script(json!([{"release": true}]));
    program(&project, &team("old-password"));
    project.run("refresh --yes");
    project.run("up --yes");
    assert_eq!(
        ros.resources()["team-1"]["Members"][0]["Password"],
        "old-password"
    );
    assert_eq!(action(&project), "same");
}

#[test]
fn a_default_means_the_same_written_or_not() {
    let team = |zone: &str, size: &str, code: &str| {
        format!(
            "aliyun.demo.Team('t', {zone} vault={{{size} 'password': 'sesame'}}, code='{code}')"
        )
    };
    let (project, ros) = start("defaults", &team("zone='a',", "", "x"));
    project.run("up --yes");
    program(&project, &team("", "'size': 20,", "x"));
    project.run("up --yes");
    program(&project, &team("", "'size': 20,", "y"));
    project.run("up --yes");
    let held = json!({"Zone": "a", "Vault": {"Password": "sesame"}, "Code": "y"});
    assert_eq!(ros.resources(), json!({"team-1": held}));
    program(&project, &team("", "'size': 21,", "y"));
    assert_eq!(action(&project), "replace");
}

#[test]
fn a_secret_too_long_for_a_url_is_sent() {
    let body = "aliyun.demo.Team('t', settings={'k': pf.secret('s3/' * 15_000)})";
    let (project, ros) = start("long-secret", body);
    project.run("up --yes");
    assert_eq!(
        ros.resources()["team-1"]["Settings"]["k"],
        "s3/".repeat(15_000)
    );
}

#[test]
fn what_is_deleted_with_another_leaves_no_stack() {
    let inner = "aliyun.ehpc.Queue('r', cluster_id='c-2', opts=pf.ResourceOptions(deleted_with=q))";
    let (project, ros) = start("deleted-with", &format!("{}\n{inner}", queue("")));
    project.run("up --yes");
    project.run("destroy --yes");
    assert_eq!((ros.calls("CreateStack").len(), ros.stacks().len()), (2, 0));
}
