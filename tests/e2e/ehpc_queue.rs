//! `examples/ehpc-queue`, against the stand-in for ROS.

use std::fs;

use serde_json::{Value, json};

use crate::project::{Project, empty_folder};
use crate::ros_server::{Ros, type_files};
use crate::{in_each_language, languages};

in_each_language!(the_queue_is_provisioned);

fn example(name: &str, language: &str) -> (Project, Ros) {
    let folder = empty_folder(&format!("ehpc-queue-{name}"));
    fs::copy(&type_files()[0], folder.join("resource-types.json")).unwrap();
    let mut project = Project::copy(
        &format!("examples/ehpc-queue/{language}"),
        folder.join(language),
    );
    let ros = Ros::start(&folder.join("ros.log"));
    project.env = ros.env();
    (project, ros)
}

/// What ROS is to be told.
fn queue(cluster: &str, max_count: i64) -> Value {
    json!({
        "ClusterId": cluster,
        "QueueName": "batch",
        "EnableScaleIn": true,
        "EnableScaleOut": true,
        "MinCount": 0,
        "MaxCount": max_count,
        "VSwitchIds": ["vsw-example"],
        "ComputeNodes": [{
            "InstanceType": "ecs.c7.xlarge",
            "SpotStrategy": "SpotWithPriceLimit",
            "SpotPriceLimit": 0.25,
            "SystemDisk": {"Category": "cloud_essd", "Size": 80},
        }],
    })
}

fn the_queue_is_provisioned(language: &str) {
    let (project, ros) = example(language, language);
    let comes_up_as = |id: &str, cluster: &str, max_count: i64| {
        project.run("up --yes");
        assert_eq!(ros.resources(), json!({id: queue(cluster, max_count)}));
        let outputs = json!({"id": id, "maxCount": max_count, "diskSize": 80});
        assert_eq!(project.json("output"), outputs);
    };

    comes_up_as("queue-1", "ehpc-hz-example", 8);
    // What follows is the engine's work alone, so the cheapest language stands for all.
    if language == "python" {
        project.run("preview --refresh --expect-no-changes");
        project.run("config set maxCount 16");
        comes_up_as("queue-1", "ehpc-hz-example", 16);
        project.run("config set clusterId ehpc-hz-other");
        comes_up_as("queue-2", "ehpc-hz-other", 16);
    }
    project.run("destroy --yes");
    assert_eq!((ros.stacks().len(), project.statuses().len()), (0, 0));
    languages::lint(&project, language);
}

#[test]
fn the_template_comes_up_alike_as_yaml_and_as_json() {
    let [as_yaml, as_json] = ["main.yaml", "main.json"].map(|main| {
        let (project, ros) = example(main, "yaml");
        let manifest = project.read("pentaform.toml").unwrap();
        project.write("pentaform.toml", &format!("main = '{main}'\n{manifest}"));
        project.run("up --yes");
        assert_eq!(
            ros.resources(),
            json!({"queue-1": queue("ehpc-hz-example", 8)})
        );
        let outputs = json!({
            "Id": "queue-1",
            "MaxCount": 8,
            "VSwitchIds": ["vsw-example"],
            "CreateTime": "CreateTime of queue-1",
        });
        assert_eq!(project.json("output"), outputs);
        project.run("preview --expect-no-changes");

        let settings = project.read("pentaform.dev.toml").unwrap();
        project.write(
            "pentaform.dev.toml",
            &(settings + &"[[ComputeNodes]]\n".repeat(10)),
        );
        project
            .try_run("up --yes")
            .expect(1)
            .says("at most 10 elements");
        assert_eq!(ros.calls("UpdateStack").len(), 0);
        ros.stacks()[0]["body"].clone()
    });
    assert_eq!(as_yaml, as_json);
}
