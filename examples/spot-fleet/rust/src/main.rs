//! Four ways to ask for a Spot Fleet.

use std::process::ExitCode;

use pentaform::{Context, InvokeOptions, Options, Output, Result, map};
use pentaform_aws::ec2::{
    self, SpotFleetRequest, SpotFleetRequestArgs,
    SpotFleetRequestLaunchSpecificationArgs as Specification,
    SpotFleetRequestLaunchSpecificationRootBlockDeviceArgs as RootDevice,
    SpotFleetRequestLaunchTemplateConfigArgs as TemplateConfig,
    SpotFleetRequestLaunchTemplateConfigLaunchTemplateSpecificationArgs as TemplateVersion,
    SpotFleetRequestLaunchTemplateConfigOverrideArgs as Override,
};
use pentaform_aws::iam;

const FLEET_ROLE: &str = "arn:aws:iam::123456789012:role/spot-fleet";
const IMAGE: &str = "ami-04681a1dbd79675a5";

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let subnets = default_subnets(ctx);
        let template = launch_template(ctx);

        let first = with_specifications(ctx, subnets.at(0))?;
        let summary = pentaform::format!("{} is {}", first.id(), first.spot_request_state());
        ctx.output("summary", summary);

        with_template(ctx, &template)?;
        with_two_specifications(ctx)?;
        with_overrides(ctx, &template, subnets)
    })
}

/// Capacity spread over two instance types, each with a price of its own.
fn with_specifications(ctx: &Context, subnet: Output<String>) -> Result<SpotFleetRequest> {
    let args = iam::InstanceProfileArgs::new().name("spot-fleet-example");
    let profile = iam::InstanceProfile::new(ctx, "profile", args, Options::new());

    let args = request(ctx, 6, "0.03")?
        .allocation_strategy("diversified")
        .launch_specifications([
            Specification::new()
                .instance_type("m4.10xlarge")
                .ami(IMAGE)
                .spot_price("2.793")
                .placement_tenancy("dedicated")
                .iam_instance_profile_arn(profile.arn()),
            Specification::new()
                .instance_type("m4.4xlarge")
                .ami(IMAGE)
                .key_name("my-key")
                .spot_price("1.117")
                .iam_instance_profile_arn(profile.arn())
                .availability_zone("us-west-1a")
                .subnet_id(subnet)
                .weighted_capacity("35")
                .root_block_devices([RootDevice::new().volume_size(300).volume_type("gp2")])
                .tags(map! { "Name" => "spot-fleet-example" }),
        ]);
    Ok(fleet(ctx, "withSpecifications", args))
}

/// Instances as a launch template describes them.
fn with_template(ctx: &Context, template: &TemplateConfig) -> Result {
    let args = request(ctx, 2, "0.005")?.launch_template_configs([template]);
    fleet(ctx, "withTemplate", args);
    Ok(())
}

/// Either of two instance types, in one zone.
fn with_two_specifications(ctx: &Context) -> Result {
    let specifications = ["m1.small", "m5.large"].map(|instance_type| {
        Specification::new()
            .instance_type(instance_type)
            .ami(IMAGE)
            .key_name("my-key")
            .availability_zone("us-west-2a")
    });
    let args = request(ctx, 2, "0.005")?.launch_specifications(specifications);
    fleet(ctx, "withTwoSpecifications", args);
    Ok(())
}

/// The launch template again, in any of three subnets.
fn with_overrides(
    ctx: &Context,
    template: &TemplateConfig,
    subnets: Output<Vec<String>>,
) -> Result {
    let overrides = subnets.then(|_, ids| {
        let overrides = ids.iter().take(3).map(|id| Override::new().subnet_id(id));
        Ok(overrides.collect::<Vec<_>>())
    });
    let config = template.clone().overrides(overrides);
    let args = request(ctx, 2, "0.005")?.launch_template_configs([config]);
    fleet(ctx, "withOverrides", args);
    Ok(())
}

/// What the requests share. The settings `extraCapacity` and `spotPrice` adjust all of them.
fn request(ctx: &Context, capacity: i64, usual_price: &str) -> Result<SpotFleetRequestArgs> {
    let extra: Option<i64> = ctx.config().get("extraCapacity")?;
    let price: Option<String> = ctx.config().get("spotPrice")?;
    Ok(SpotFleetRequestArgs::new()
        .iam_fleet_role(FLEET_ROLE)
        .target_capacity(capacity + extra.unwrap_or(0))
        .spot_price(price.as_deref().unwrap_or(usual_price))
        .valid_until("2019-11-04T20:44:20Z"))
}

/// Declares a fleet, and a stack output with its id.
#[track_caller]
fn fleet(ctx: &Context, name: &str, args: SpotFleetRequestArgs) -> SpotFleetRequest {
    let fleet = SpotFleetRequest::new(ctx, name, args, Options::new());
    ctx.output(name, fleet.id());
    fleet
}

/// Declares a launch template, and gives the part of a request that names its latest version.
fn launch_template(ctx: &Context) -> TemplateConfig {
    let args = ec2::LaunchTemplateArgs::new()
        .image_id(IMAGE)
        .instance_type("m1.small")
        .key_name("some-key");
    let template = ec2::LaunchTemplate::new(ctx, "template", args, Options::new());
    TemplateConfig::new().launch_template_specification(
        TemplateVersion::new()
            .id(template.id())
            .version(pentaform::format!("{}", template.latest_version())),
    )
}

/// The ids of the default VPC's subnets.
fn default_subnets(ctx: &Context) -> Output<Vec<String>> {
    let args = ec2::GetVpcArgs::new().default(true);
    let vpc = ec2::get_vpc_output(ctx, args, InvokeOptions::new());
    let in_vpc = ec2::GetSubnetsFilterArgs::new()
        .name("vpc-id")
        .values([vpc.id()]);
    let args = ec2::GetSubnetsArgs::new().filters([in_vpc]);
    ec2::get_subnets_output(ctx, args, InvokeOptions::new()).ids()
}
