import pentaform as pf
import pentaform_ack as ack

group = ack.autoscaling.v1alpha1.AutoScalingGroup(
    "web",
    metadata={"name": "web"},
    spec={"name": "web", "min_size": 1, "max_size": 3},
)
pf.output("arn", group.status.ack_resource_metadata.arn)
