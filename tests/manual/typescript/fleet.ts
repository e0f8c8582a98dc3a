import * as aws from "@pentaform/aws";
import * as pf from "pentaform";

const role = aws.iam.Role.get("role", "spot-fleet");
const fleet = new aws.ec2.SpotFleetRequest("cheapCompute", {
  iamFleetRole: role.arn,
  targetCapacity: pf.config.getInteger("capacity") ?? 6,
  launchSpecifications: [{ ami: "ami-1234", instanceType: "m4.10xlarge" }],
});
pf.output("summary", pf.format`${fleet.id} is ${fleet.spotRequestState}`);
