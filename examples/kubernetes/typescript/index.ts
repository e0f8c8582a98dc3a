// An Auto Scaling group through ACK and a Spot Fleet through Kubeform.

import * as ack from "@pentaform/ack";
import * as kubeform from "@pentaform/kubeform";
import * as kubernetes from "@pentaform/kubernetes";
import * as pf from "pentaform";

const size = pf.config.getInteger("size") ?? 2;

const group = new ack.autoscaling.v1alpha1.AutoScalingGroup("web", {
  metadata: { name: "web" },
  spec: {
    name: "web",
    minSize: 1,
    maxSize: size,
    availabilityZones: ["us-west-2a", "us-west-2b"],
    launchTemplate: { launchTemplateName: "web", version: "$Latest" },
  },
});

const fleet = new kubeform.aws.v1alpha1.SpotFleetRequest("batch", {
  metadata: { name: "batch" },
  spec: {
    providerRef: { name: "aws" },
    iamFleetRole: "arn:aws:iam::123456789012:role/spot-fleet",
    targetCapacity: size,
    launchSpecification: [{ ami: "ami-1234", instanceType: "m4.large" }],
  },
});

// The controllers write these, so the ConfigMap is made once both objects are ready.
const groupArn = group.status.ackResourceMetadata.arn;
const fleetId = fleet.status.output.id;
new kubernetes.Manifest("capacity", {
  manifest: {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "capacity" },
    data: { groupArn, fleetId },
  },
});

pf.output("groupArn", groupArn);
pf.output("fleetId", fleetId);
