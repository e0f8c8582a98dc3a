//! `examples/auto-scaling`, through the real terraform-provider-aws, against moto.

use serde_json::{Value, json};

use crate::languages;
use crate::moto::Moto;
use crate::project::{Project, empty_folder};

#[test]
fn a_mixed_group_runs_in_its_own_vpc() {
    let folder = empty_folder("auto-scaling");
    let moto = Moto::start(&folder.join("moto.log"));
    let mut project = Project::copy("examples/auto-scaling", folder.join("project"));
    project.env = moto.env();
    project.write("pentaform.dev.toml", &moto.provider_settings());
    let groups =
        || moto.ask("autoscaling", "describe_auto_scaling_groups")["AutoScalingGroups"].take();

    project.run("up --yes");
    let (outputs, made) = (project.json("output"), groups());
    assert_eq!(each(&made, "AutoScalingGroupName"), [&outputs["group"]]);
    assert_eq!(
        each(&made[0]["Instances"], "LifecycleState"),
        ["InService"; 3]
    );
    let policy = &made[0]["MixedInstancesPolicy"];
    let types = each(&policy["LaunchTemplate"]["Overrides"], "InstanceType");
    assert_eq!(types, ["c5.large", "m5.large", "r5.large"]);
    assert_eq!(
        policy["InstancesDistribution"]["OnDemandPercentageAboveBaseCapacity"],
        50
    );

    let subnets = moto.ask("ec2", "describe_subnets");
    let used = made[0]["VPCZoneIdentifier"].as_str().unwrap();
    let subnets = subnets["Subnets"].as_array().unwrap().iter();
    let subnets: Value = subnets
        .filter(|it| used.contains(it["SubnetId"].as_str().unwrap()))
        .cloned()
        .collect();
    assert_eq!(each(&subnets, "VpcId"), [&outputs["vpc"]; 2]);
    assert_ne!(
        subnets[0]["AvailabilityZone"],
        subnets[1]["AvailabilityZone"]
    );
    project.run("preview --expect-no-changes");

    project.run("config set capacity 5");
    project.run("up --yes");
    let resized = groups();
    assert_eq!(each(&resized, "AutoScalingGroupName"), [&outputs["group"]]);
    assert_eq!(
        each(&resized[0]["Instances"], "LifecycleState"),
        ["InService"; 5]
    );

    project.run("destroy --yes");
    assert_eq!(groups(), json!([]));
    let vpcs = moto.ask("ec2", "describe_vpcs");
    assert_eq!(each(&vpcs["Vpcs"], "IsDefault"), [true]);
    languages::lint(&project, "python");
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|it| &it[key]).collect()
}
