"""An Auto Scaling group through ACK and a Spot Fleet through Kubeform."""

import pentaform as pf
import pentaform_ack as ack
import pentaform_kubeform as kubeform
import pentaform_kubernetes as kubernetes

size = pf.config.get_int("size", 2)

group = ack.autoscaling.v1alpha1.AutoScalingGroup(
    "web",
    metadata={"name": "web"},
    spec={
        "name": "web",
        "min_size": 1,
        "max_size": size,
        "availability_zones": ["us-west-2a", "us-west-2b"],
        "launch_template": {"launch_template_name": "web", "version": "$Latest"},
    },
)

fleet = kubeform.aws.v1alpha1.SpotFleetRequest(
    "batch",
    metadata={"name": "batch"},
    spec={
        "provider_ref": {"name": "aws"},
        "iam_fleet_role": "arn:aws:iam::123456789012:role/spot-fleet",
        "target_capacity": size,
        "launch_specification": [{"ami": "ami-1234", "instance_type": "m4.large"}],
    },
)

# The controllers write these, so the ConfigMap is made once both objects are ready.
group_arn = group.status.ack_resource_metadata.arn
fleet_id = fleet.status.output.id
kubernetes.Manifest(
    "capacity",
    manifest={
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "capacity"},
        "data": {"groupArn": group_arn, "fleetId": fleet_id},
    },
)

pf.output("groupArn", group_arn)
pf.output("fleetId", fleet_id)
