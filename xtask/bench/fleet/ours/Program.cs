using Pentaform;

return Deployment.Run(() =>
{
    var fleet = new Aws.Ec2.SpotFleetRequest("fleet", new()
    {
        IamFleetRole = "arn:aws:iam::123456789012:role/spot-fleet",
        TargetCapacity = 6,
    });
    Deployment.Output("state", fleet.SpotRequestState);
});
