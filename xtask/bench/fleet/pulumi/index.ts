import * as aws from "@pulumi/aws";

const fleet = new aws.ec2.SpotFleetRequest("fleet", {
  iamFleetRole: "arn:aws:iam::123456789012:role/spot-fleet",
  targetCapacity: 6,
  launchSpecifications: [{ ami: "ami-1234", instanceType: "m4.10xlarge" }],
});
export const state = fleet.spotRequestState;
