"""Four ways to request a Spot Fleet."""

import pentaform as pf
import pentaform_aws as aws

FLEET_ROLE = "arn:aws:iam::123456789012:role/spot-fleet"
IMAGE = "ami-04681a1dbd79675a5"
VALID_UNTIL = "2019-11-04T20:44:20Z"

extra_capacity = pf.config.get_int("extraCapacity", 0)
spot_price = pf.config.get("spotPrice")

vpc = aws.ec2.get_vpc_output(default=True)
subnets = aws.ec2.get_subnets_output(filters=[{"name": "vpc-id", "values": [vpc.id]}])

profile = aws.iam.InstanceProfile("profile", name="spot-fleet-example")
template = aws.ec2.LaunchTemplate(
    "template", image_id=IMAGE, instance_type="m1.small", key_name="some-key"
)
latest_template = aws.ec2.SpotFleetRequestLaunchTemplateConfigLaunchTemplateSpecificationArgs(
    id=template.id, version=pf.format("{}", template.latest_version)
)

# Each launch specification has its own price, and one counts as 35 units of capacity.
with_specifications = aws.ec2.SpotFleetRequest(
    "withSpecifications",
    iam_fleet_role=FLEET_ROLE,
    spot_price=spot_price or "0.03",
    allocation_strategy="diversified",
    target_capacity=6 + extra_capacity,
    valid_until=VALID_UNTIL,
    launch_specifications=[
        {
            "instance_type": "m4.10xlarge",
            "ami": IMAGE,
            "spot_price": "2.793",
            "placement_tenancy": "dedicated",
            "iam_instance_profile_arn": profile.arn,
        },
        {
            "instance_type": "m4.4xlarge",
            "ami": IMAGE,
            "key_name": "my-key",
            "spot_price": "1.117",
            "iam_instance_profile_arn": profile.arn,
            "availability_zone": "us-west-1a",
            "subnet_id": subnets.ids[0],
            "weighted_capacity": "35",
            "root_block_devices": [{"volume_size": 300, "volume_type": "gp2"}],
            "tags": {"Name": "spot-fleet-example"},
        },
    ],
)

with_template = aws.ec2.SpotFleetRequest(
    "withTemplate",
    iam_fleet_role=FLEET_ROLE,
    spot_price=spot_price or "0.005",
    target_capacity=2 + extra_capacity,
    valid_until=VALID_UNTIL,
    launch_template_configs=[{"launch_template_specification": latest_template}],
)

with_two_specifications = aws.ec2.SpotFleetRequest(
    "withTwoSpecifications",
    iam_fleet_role=FLEET_ROLE,
    spot_price=spot_price or "0.005",
    target_capacity=2 + extra_capacity,
    valid_until=VALID_UNTIL,
    launch_specifications=[
        {
            "instance_type": instance_type,
            "ami": IMAGE,
            "key_name": "my-key",
            "availability_zone": "us-west-2a",
        }
        for instance_type in ("m1.small", "m5.large")
    ],
)


def one_per_subnet(
    ids: list[str],
) -> list[aws.ec2.SpotFleetRequestLaunchTemplateConfigOverrideArgs]:
    return [{"subnet_id": subnet_id} for subnet_id in ids[:3]]


with_overrides = aws.ec2.SpotFleetRequest(
    "withOverrides",
    iam_fleet_role=FLEET_ROLE,
    spot_price=spot_price or "0.005",
    target_capacity=2 + extra_capacity,
    valid_until=VALID_UNTIL,
    launch_template_configs=[
        {
            "launch_template_specification": latest_template,
            "overrides": subnets.ids.apply(one_per_subnet),
        }
    ],
)

pf.output("withSpecifications", with_specifications.id)
pf.output("withTemplate", with_template.id)
pf.output("withTwoSpecifications", with_two_specifications.id)
pf.output("withOverrides", with_overrides.id)
pf.output(
    "summary",
    pf.format("{} is {}", with_specifications.id, with_specifications.spot_request_state),
)
