// An Auto Scaling group through ACK and a Spot Fleet through Kubeform.

using Pentaform.Ack.Autoscaling.V1alpha1;
using Pentaform.Kubeform.Aws.V1alpha1;

return Deployment.Run(() =>
{
    var size = Config.GetInt("size") ?? 2;

    var group = new AutoScalingGroup("web", new()
    {
        Metadata = new Ack.ObjectMetaArgs { Name = "web" },
        Spec = new AutoScalingGroupSpecArgs
        {
            Name = "web",
            MinSize = 1,
            MaxSize = size,
            AvailabilityZones = ["us-west-2a", "us-west-2b"],
            LaunchTemplate = new AutoScalingGroupSpecLaunchTemplateArgs { LaunchTemplateName = "web", Version = "$Latest" },
        },
    });

    var fleet = new SpotFleetRequest("batch", new()
    {
        Metadata = new Kubeform.ObjectMetaArgs { Name = "batch" },
        Spec = new SpotFleetRequestSpecArgs
        {
            ProviderRef = new SpotFleetRequestSpecProviderRefArgs { Name = "aws" },
            IamFleetRole = "arn:aws:iam::123456789012:role/spot-fleet",
            TargetCapacity = size,
            LaunchSpecification = [new SpotFleetRequestSpecLaunchSpecificationArgs { Ami = "ami-1234", InstanceType = "m4.large" }],
        },
    });

    // The controllers write these, so the ConfigMap is made once both objects are ready.
    var groupArn = group.Status.AckResourceMetadata.Arn;
    var fleetId = fleet.Status.Output.Id;
    _ = new Kubernetes.Manifest("capacity", new()
    {
        ManifestValue = new
        {
            apiVersion = "v1",
            kind = "ConfigMap",
            metadata = new { name = "capacity" },
            data = new { groupArn, fleetId },
        },
    });

    Deployment.Output("groupArn", groupArn);
    Deployment.Output("fleetId", fleetId);
});
