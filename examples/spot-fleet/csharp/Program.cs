using Pentaform;
using Pentaform.Aws.Ec2;

const string FleetRole = "arn:aws:iam::123456789012:role/spot-fleet";
const string Image = "ami-04681a1dbd79675a5";
const string ValidUntil = "2019-11-04T20:44:20Z";

return Deployment.Run(() =>
{
    var extraCapacity = Config.GetInt("extraCapacity") ?? 0;
    var spotPrice = Config.Get("spotPrice");

    var vpc = Functions.GetVpcOutput(new() { Default = true });
    var subnets = Functions.GetSubnetsOutput(new()
    {
        Filters = [new GetSubnetsFilterArgs { Name = "vpc-id", Values = [vpc.Id] }],
    });

    var profile = new Aws.Iam.InstanceProfile("profile", new() { Name = "spot-fleet-example" });
    var template = new LaunchTemplate("template", new() { ImageId = Image, InstanceType = "m1.small", KeyName = "some-key" });
    var latestTemplate = new SpotFleetRequestLaunchTemplateConfigLaunchTemplateSpecificationArgs
    {
        Id = template.Id,
        Version = Output.Format($"{template.LatestVersion}"),
    };

    // Two kinds of machine, each with a bid of its own.
    var withSpecifications = new Aws.Ec2.SpotFleetRequest("withSpecifications", new()
    {
        IamFleetRole = FleetRole,
        SpotPrice = spotPrice ?? "0.03",
        AllocationStrategy = "diversified",
        TargetCapacity = 6 + extraCapacity,
        ValidUntil = ValidUntil,
        LaunchSpecifications =
        [
            new SpotFleetRequestLaunchSpecificationArgs
            {
                InstanceType = "m4.10xlarge",
                Ami = Image,
                SpotPrice = "2.793",
                PlacementTenancy = "dedicated",
                IamInstanceProfileArn = profile.Arn,
            },
            new SpotFleetRequestLaunchSpecificationArgs
            {
                InstanceType = "m4.4xlarge",
                Ami = Image,
                KeyName = "my-key",
                SpotPrice = "1.117",
                IamInstanceProfileArn = profile.Arn,
                AvailabilityZone = "us-west-1a",
                SubnetId = subnets.Ids[0],
                WeightedCapacity = "35",
                RootBlockDevices = [new SpotFleetRequestLaunchSpecificationRootBlockDeviceArgs { VolumeSize = 300, VolumeType = "gp2" }],
                Tags = new() { ["Name"] = "spot-fleet-example" },
            },
        ],
    });

    // Machines that a launch template describes.
    var withTemplate = new SpotFleetRequest("withTemplate", new()
    {
        IamFleetRole = FleetRole,
        SpotPrice = spotPrice ?? "0.005",
        TargetCapacity = 2 + extraCapacity,
        ValidUntil = ValidUntil,
        LaunchTemplateConfigs = [new SpotFleetRequestLaunchTemplateConfigArgs { LaunchTemplateSpecification = latestTemplate }],
    });

    // A choice of two sizes in one zone.
    var withTwoSpecifications = new SpotFleetRequest("withTwoSpecifications", new()
    {
        IamFleetRole = FleetRole,
        SpotPrice = spotPrice ?? "0.005",
        TargetCapacity = 2 + extraCapacity,
        ValidUntil = ValidUntil,
        LaunchSpecifications = [Machine("m1.small"), Machine("m5.large")],
    });

    // The template again, spread over three subnets.
    var withOverrides = new SpotFleetRequest("withOverrides", new()
    {
        IamFleetRole = FleetRole,
        SpotPrice = spotPrice ?? "0.005",
        TargetCapacity = 2 + extraCapacity,
        ValidUntil = ValidUntil,
        LaunchTemplateConfigs =
        [
            new SpotFleetRequestLaunchTemplateConfigArgs
            {
                LaunchTemplateSpecification = latestTemplate,
                Overrides = subnets.Ids.Then(ids =>
                    ids.Take(3).Select(id => new SpotFleetRequestLaunchTemplateConfigOverrideArgs { SubnetId = id })),
            },
        ],
    });

    Deployment.Output("withSpecifications", withSpecifications.Id);
    Deployment.Output("withTemplate", withTemplate.Id);
    Deployment.Output("withTwoSpecifications", withTwoSpecifications.Id);
    Deployment.Output("withOverrides", withOverrides.Id);
    Deployment.Output("summary", Output.Format($"{withSpecifications.Id} is {withSpecifications.SpotRequestState}"));
});

static SpotFleetRequestLaunchSpecificationArgs Machine(string instanceType) => new()
{
    InstanceType = instanceType,
    Ami = Image,
    KeyName = "my-key",
    AvailabilityZone = "us-west-2a",
};
