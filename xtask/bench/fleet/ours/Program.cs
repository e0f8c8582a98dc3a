using Pentaform;

return Deployment.Run(() =>
{
    var fleet = new Aws.Ec2.SpotFleetRequest("fleet", new()
    {
        IamFleetRole = "arn:aws:iam::123456789012:role/spot-fleet",
        TargetCapacity = 6,
        LaunchSpecifications = [new Aws.Ec2.SpotFleetRequestLaunchSpecificationArgs { Ami = "ami-1234", InstanceType = "m4.10xlarge" }],
    });
    Deployment.Output("state", fleet.SpotRequestState);
});
