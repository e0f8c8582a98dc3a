//! Waiting for controllers and finalizers.

use libc::{SIGINT, SIGKILL};
use serde_json::json;

use super::{Stack, condition, controlled, eventually, install_example, reporting};
use crate::running::Running;

#[test]
fn an_object_that_is_not_ready_in_time_is_kept_and_awaited_again() {
    let stack = Stack::with_widgets("slow");
    let path = stack.widget("w");
    let program = |size: i32, timeouts: &str| {
        format!(
            "w = widget('w', {{'size': {size}}}{timeouts})\nconfig_map('c', 'c', {{'at': w.status.address}})"
        )
    };
    let hurried = |size| program(size, ", timeouts=pf.Timeouts(create=brief, update=brief)");
    let refused = stack.refuses("up --yes", &hurried(1));
    refused.says("Widget slow/w to be ready: no controller has written its status");
    assert_eq!(stack.statuses(), ["w interrupted"]);
    let uid = stack.live(&path)["metadata"]["uid"].clone();

    let status = |generation: i64, ready: &str, address: &str| {
        let conditions = [condition("Ready", ready, "warming up")];
        json!({"observedGeneration": generation, "address": address, "conditions": conditions})
    };
    stack
        .cluster
        .write_status(&path, status(1, "False", "none"));
    stack.run("refresh --yes");
    stack
        .refuses("up --yes", &hurried(1))
        .says("Ready is False: warming up");
    stack
        .cluster
        .write_status(&path, status(1, "True", "first"));
    stack.up(&hurried(1));
    assert_eq!(stack.live(&path)["metadata"]["uid"], uid);
    assert_eq!(stack.live(&stack.config_map("c"))["data"]["at"], "first");
    stack.run("preview --expect-no-changes");

    stack
        .refuses("up --yes", &hurried(2))
        .says("its controller has seen generation 1, not 2");
    stack.program(&program(3, ""));
    let controller = reporting(&stack.cluster, &path, 3, status(3, "True", "third"));
    controlled(&stack, "up --yes", controller).expect(0);
    assert_eq!(stack.live(&stack.config_map("c"))["data"]["at"], "third");
}

#[test]
fn ack_terminal_fails_at_once_and_an_old_verdict_is_not_believed() {
    let stack = Stack::new("terminal");
    install_example(
        &stack.cluster,
        "autoscalinggroup",
        "autoscaling.services.k8s.aws",
    );
    let path =
        "/apis/autoscaling.services.k8s.aws/v1alpha1/namespaces/terminal/autoscalinggroups/g";
    let up = |size: i64, conditions: serde_json::Value| {
        stack.program(&format!(
            "k8s.Manifest('g', manifest={{'apiVersion': 'autoscaling.services.k8s.aws/v1alpha1', \
             'kind': 'AutoScalingGroup', 'metadata': {{'name': 'g'}}, \
             'spec': {{'name': 'g', 'minSize': 0, 'maxSize': {size}}}}})"
        ));
        let status = json!({ "conditions": conditions });
        controlled(
            &stack,
            "up --yes",
            reporting(&stack.cluster, path, size, status),
        )
    };
    let terminal = |message| {
        json!([
            condition("ACK.Terminal", "True", message),
            condition("ACK.ResourceSynced", "False", "")
        ])
    };
    let failed = up(1, terminal("no such launch template")).expect(1);
    failed.says(
        "AutoScalingGroup terminal/g has failed: ACK.Terminal is True: no such launch template",
    );
    up(2, json!([condition("ACK.ResourceSynced", "True", "")])).expect(0);
    up(3, terminal("too many instances"))
        .expect(1)
        .says("too many instances");
}

#[test]
fn a_wait_can_be_turned_off_or_given_its_own_condition() {
    let stack = Stack::with_widgets("unawaited");
    let annotated = |value| {
        format!(
            "widget('w', {{}}, metadata={{'annotations': {{'pentaform/wait': '{value}'}}}}, timeouts=pf.Timeouts(update=brief))"
        )
    };
    stack.up(&annotated("false"));
    let stack = stack.without_waiting();
    let status = |name| json!({"conditions": [condition(name, "True", "")]});
    stack
        .cluster
        .write_status(&stack.widget("w"), status("Ready"));
    stack
        .refuses("up --yes", &annotated("condition=Painted"))
        .says("it has no Painted condition yet");
    stack
        .cluster
        .write_status(&stack.widget("w"), status("Painted"));
    stack.run("up --yes");
}

#[test]
fn a_workload_is_awaited_only_if_a_controller_shows_itself() {
    let stack = Stack::new("workloads");
    let program = |replicas: i32, timeout: &str| {
        format!(
            "k8s.Manifest('d', manifest={{'apiVersion': 'apps/v1', 'kind': 'Deployment', 'metadata': {{'name': 'd'}}, \
             'spec': {{'replicas': {replicas}, 'selector': {{'matchLabels': {{'a': 'b'}}}}, 'template': {{\
             'metadata': {{'labels': {{'a': 'b'}}}}, 'spec': {{'containers': [{{'name': 'c', 'image': 'i'}}]}}}}}}}}, \
             opts=pf.ResourceOptions(timeouts=pf.Timeouts(update={timeout})))"
        )
    };
    stack
        .up(&program(2, "None"))
        .says("is taken to be ready, though no controller has written its status");
    let path = "/apis/apps/v1/namespaces/workloads/deployments/d";
    let status = |available: i32| json!({"observedGeneration": 2, "replicas": 3, "updatedReplicas": 3, "readyReplicas": available, "availableReplicas": available});
    stack.cluster.write_status(path, status(2));
    let refused = stack.refuses("up --yes", &program(3, "brief"));
    refused.says("of 3 pods, 3 are up to date and 2 available");
    stack.cluster.write_status(path, status(3));
    stack.run("up --yes");
}

#[test]
fn an_interrupted_wait_is_taken_up_by_the_next_run() {
    let stack = Stack::with_widgets("cut-short");
    let mut program = String::new();
    for (name, signal) in [("asked", SIGINT), ("killed", SIGKILL)] {
        program += &format!("widget('{name}', {{}}, name='{name}')\n");
        stack.program(&program);
        let path = stack.widget(name);
        let run = Running::start(&stack, "up");
        let made = eventually("the object", || stack.cluster.get(&path));
        run.signal(signal);
        let (_, events) = run.finish();
        let has_said = json!(events)
            .to_string()
            .contains("interrupted while waiting for Widget");
        assert_eq!(has_said, signal == SIGINT, "{events:?}");
        assert!(stack.statuses().contains(&format!("{name} interrupted")));

        stack
            .cluster
            .write_status(&path, json!({"observedGeneration": 1}));
        stack.run("up --yes");
        assert_eq!(
            stack.live(&path)["metadata"]["uid"],
            made["metadata"]["uid"]
        );
    }
    assert_eq!(stack.statuses(), ["asked ok", "killed ok"]);
}

#[test]
fn a_delete_waits_for_finalizers() {
    let stack = Stack::new("finalizers");
    let path = stack.config_map("c");
    stack.up("config_map('c', 'c', {}, timeouts=pf.Timeouts(delete=brief))");
    let hold = |finalizers| {
        stack
            .cluster
            .patch(&path, json!({"metadata": {"finalizers": finalizers}}))
    };
    hold(json!(["shop.example/clean-up"]));
    let refused = stack.try_run("destroy --yes").expect(1);
    refused.says("to go: it has the finalizers shop.example/clean-up");
    assert_eq!(stack.statuses(), ["c interrupted"]);
    assert_eq!(stack.preview("config_map('c', 'c', {})"), ["c replace"]);

    hold(json!([]));
    stack.run("up --yes");
    hold(json!(["shop.example/clean-up"]));
    let clean_up = || {
        if (stack.cluster.get(&path))
            .is_some_and(|it| it["metadata"]["deletionTimestamp"].is_string())
        {
            hold(json!([]));
        }
    };
    controlled(&stack, "destroy --yes", clean_up).expect(0);
    assert_eq!(stack.cluster.get(&path), None);
    assert!(stack.statuses().is_empty());
}

#[test]
fn a_pod_must_be_ready_and_a_job_complete() {
    let stack = Stack::new("runners");
    stack.program(
        "spec = {'restartPolicy': 'Never', 'containers': [{'name': 'c', 'image': 'i'}]}\n\
         hurry = {'timeouts': pf.Timeouts(create=brief, update=brief)}\n\
         account = core('account', 'ServiceAccount', 'default')\n\
         core('pod', 'Pod', 'p', opts={**hurry, 'depends_on': [account]}, spec=spec)\n\
         k8s.Manifest('job', manifest={'apiVersion': 'batch/v1', 'kind': 'Job', 'metadata': {'name': 'j'}, \
         'spec': {'template': {'spec': spec}}}, opts=pf.ResourceOptions(**hurry))",
    );
    let (pod, job) = (
        stack.core("pods", "p"),
        "/apis/batch/v1/namespaces/runners/jobs/j",
    );
    let up = || stack.try_run("up --yes --continue-on-error");
    up().expect(1)
        .says("Pod runners/p to be ready: no controller has written its status");

    let time = "2030-01-01T00:00:00Z";
    stack
        .cluster
        .write_status(job, json!({"startTime": time, "active": 1}));
    stack.cluster.write_status(
        &pod,
        json!({"conditions": [condition("Ready", "False", "pulling")]}),
    );
    let refused = up().expect(1);
    refused.says("Ready is False: pulling");
    refused.says("it has no Complete condition yet");

    let conditions = ["SuccessCriteriaMet", "Complete"].map(|name| condition(name, "True", ""));
    let done =
        json!({"active": 0, "succeeded": 1, "completionTime": time, "conditions": conditions});
    stack.cluster.write_status(job, done);
    stack
        .cluster
        .write_status(&pod, json!({"phase": "Succeeded"}));
    up().expect(0);
}
