//! An Auto Scaling group through ACK and a Spot Fleet through Kubeform.

use std::process::ExitCode;

use pentaform::{Context, Options, map};
use pentaform_ack::autoscaling::v1alpha1::{
    AutoScalingGroup, AutoScalingGroupArgs, AutoScalingGroupSpecArgs,
    AutoScalingGroupSpecLaunchTemplateArgs,
};
use pentaform_kubeform::aws::v1alpha1::{
    SpotFleetRequest, SpotFleetRequestArgs, SpotFleetRequestSpecArgs,
    SpotFleetRequestSpecLaunchSpecificationArgs, SpotFleetRequestSpecProviderRefArgs,
};
use pentaform_kubernetes::{Manifest, ManifestArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let size = ctx.config().get("size")?.unwrap_or(2);

        // The controllers write these, so the ConfigMap is made once both objects are ready.
        let group_arn = group(ctx, size).status().ack_resource_metadata().arn();
        let fleet_id = fleet(ctx, size).status().output().id();
        let args = ManifestArgs::new().manifest(map! {
            "apiVersion" => "v1",
            "kind" => "ConfigMap",
            "metadata" => map! { "name" => "capacity" },
            "data" => map! { "groupArn" => &group_arn, "fleetId" => &fleet_id },
        });
        Manifest::new(ctx, "capacity", args, Options::new());

        ctx.output("groupArn", group_arn);
        ctx.output("fleetId", fleet_id);
        Ok(())
    })
}

fn group(ctx: &Context, size: i64) -> AutoScalingGroup {
    let template = AutoScalingGroupSpecLaunchTemplateArgs::new()
        .launch_template_name("web")
        .version("$Latest");
    let spec = AutoScalingGroupSpecArgs::new()
        .name("web")
        .min_size(1)
        .max_size(size)
        .availability_zones(["us-west-2a", "us-west-2b"])
        .launch_template(template);
    let metadata = pentaform_ack::ObjectMetaArgs::new().name("web");
    let args = AutoScalingGroupArgs::new().metadata(metadata).spec(spec);
    AutoScalingGroup::new(ctx, "web", args, Options::new())
}

fn fleet(ctx: &Context, size: i64) -> SpotFleetRequest {
    let machine = SpotFleetRequestSpecLaunchSpecificationArgs::new()
        .ami("ami-1234")
        .instance_type("m4.large");
    let spec = SpotFleetRequestSpecArgs::new()
        .provider_ref(SpotFleetRequestSpecProviderRefArgs::new().name("aws"))
        .iam_fleet_role("arn:aws:iam::123456789012:role/spot-fleet")
        .target_capacity(size)
        .launch_specification([machine]);
    let metadata = pentaform_kubeform::ObjectMetaArgs::new().name("batch");
    let args = SpotFleetRequestArgs::new().metadata(metadata).spec(spec);
    SpotFleetRequest::new(ctx, "batch", args, Options::new())
}
