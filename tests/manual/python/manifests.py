import pentaform_kubernetes as kubernetes

kubernetes.Manifest(
    "settings",
    manifest={
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "settings"},
        "data": {"greeting": "hello"},
    },
)
