apiVersion: autoscaling.services.k8s.aws/v1alpha1
kind: AutoScalingGroup
metadata:
  name: web
  namespace: shop
  labels: {app.kubernetes.io/name: web}
spec:
  name: web
  minSize: 1
  maxSize: 3
  launchTemplate: {launchTemplateName: web, version: $Latest}
  tags: [{key: team, value: "${not.a.reference}"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts, namespace: shop}
data:
  start.sh: |
    #!/bin/sh
    exec serve --port "${PORT:-80}"
  empty: ""
