// The samples of the manual. This one is only compiled, as it would need a cloud.
using Pentaform;

return Deployment.Run(() =>
{
    var role = new Aws.Iam.Role("fleet", new() { AssumeRolePolicy = File.ReadAllText("trust.json") });
    var fleet = new Aws.Ec2.SpotFleetRequest("cheapCompute", new()
    {
        IamFleetRole = role.Arn,
        TargetCapacity = 6,
        LaunchSpecifications = [new Aws.Ec2.SpotFleetRequestLaunchSpecificationArgs { Ami = "ami-1234", InstanceType = "m4.10xlarge" }],
    }, new() { Protect = true });
    Deployment.Output("summary", Output.Format($"{fleet.Id} is {fleet.SpotRequestState}"));
});
