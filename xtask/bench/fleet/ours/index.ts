import * as aws from "@pentaform/aws";
import * as pf from "pentaform";

const fleet = new aws.ec2.SpotFleetRequest("fleet", {
  iamFleetRole: "arn:aws:iam::123456789012:role/spot-fleet",
  targetCapacity: 6,
  launchSpecifications: [{ ami: "ami-1234", instanceType: "m4.10xlarge" }],
});
pf.output("state", fleet.spotRequestState);
