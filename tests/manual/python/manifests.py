import pentaform_ack as ack
import pentaform_kubernetes as kubernetes

group = ack.autoscaling.v1alpha1.AutoScalingGroup(
    "web", metadata={"name": "web"}, spec={"name": "web", "min_size": 1, "max_size": 3}
)
kubernetes.Manifest(
    "settings",
    manifest={
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "settings"},
        "data": {"group": group.status.ack_resource_metadata.arn},
    },
)
