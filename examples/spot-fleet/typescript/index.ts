// Four ways to request a Spot Fleet.

import * as aws from "@pentaform/aws";
import * as pf from "pentaform";

const ami = "ami-04681a1dbd79675a5";
const extraCapacity = pf.config.getInteger("extraCapacity") ?? 0;
const spotPrice = pf.config.get("spotPrice");

const common = {
  iamFleetRole: "arn:aws:iam::123456789012:role/spot-fleet",
  spotPrice: spotPrice ?? "0.005",
  targetCapacity: 2 + extraCapacity,
  validUntil: "2019-11-04T20:44:20Z",
};

const vpc = aws.ec2.getVpcOutput({ default: true });
const subnets = aws.ec2.getSubnetsOutput({ filters: [{ name: "vpc-id", values: [vpc.id] }] });

const profile = new aws.iam.InstanceProfile("profile", { name: "spot-fleet-example" });
const template = new aws.ec2.LaunchTemplate("template", {
  imageId: ami,
  instanceType: "m1.small",
  keyName: "some-key",
});
const launchTemplateSpecification = { id: template.id, version: pf.format`${template.latestVersion}` };

// Each launch specification has its own price, and one counts as 35 units of capacity.
const withSpecifications = new aws.ec2.SpotFleetRequest("withSpecifications", {
  ...common,
  spotPrice: spotPrice ?? "0.03",
  allocationStrategy: "diversified",
  targetCapacity: 6 + extraCapacity,
  launchSpecifications: [
    {
      instanceType: "m4.10xlarge",
      ami,
      spotPrice: "2.793",
      placementTenancy: "dedicated",
      iamInstanceProfileArn: profile.arn,
    },
    {
      instanceType: "m4.4xlarge",
      ami,
      keyName: "my-key",
      spotPrice: "1.117",
      iamInstanceProfileArn: profile.arn,
      availabilityZone: "us-west-1a",
      subnetId: subnets.ids[0],
      weightedCapacity: "35",
      rootBlockDevices: [{ volumeSize: 300, volumeType: "gp2" }],
      tags: { Name: "spot-fleet-example" },
    },
  ],
});

const withTemplate = new aws.ec2.SpotFleetRequest("withTemplate", {
  ...common,
  launchTemplateConfigs: [{ launchTemplateSpecification }],
});

const withTwoSpecifications = new aws.ec2.SpotFleetRequest("withTwoSpecifications", {
  ...common,
  launchSpecifications: ["m1.small", "m5.large"].map((instanceType) => ({
    instanceType,
    ami,
    keyName: "my-key",
    availabilityZone: "us-west-2a",
  })),
});

const withOverrides = new aws.ec2.SpotFleetRequest("withOverrides", {
  ...common,
  launchTemplateConfigs: [
    {
      launchTemplateSpecification,
      overrides: subnets.ids.apply((ids) => ids.slice(0, 3).map((subnetId) => ({ subnetId }))),
    },
  ],
});

pf.output("withSpecifications", withSpecifications.id);
pf.output("withTemplate", withTemplate.id);
pf.output("withTwoSpecifications", withTwoSpecifications.id);
pf.output("withOverrides", withOverrides.id);
pf.output("summary", pf.format`${withSpecifications.id} is ${withSpecifications.spotRequestState}`);
