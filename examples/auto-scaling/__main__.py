"""A VPC with an Auto Scaling group that mixes On-Demand and Spot Instances of several types."""

import pentaform as pf
import pentaform_aws as aws

INSTANCE_TYPES = ["c5.large", "m5.large", "r5.large"]
ANYWHERE = "0.0.0.0/0"

capacity = pf.config.get_int("capacity", 3)

zones = aws.get_availability_zones_output(state="available")
image = aws.ec2.get_ami_output(
    most_recent=True,
    owners=["amazon"],
    filters=[{"name": "name", "values": ["al2023-ami-2023.*-x86_64"]}],
)

vpc = aws.ec2.Vpc("main", cidr_block="10.1.0.0/16", tags={"Name": "auto-scaling-example"})
gateway = aws.ec2.InternetGateway("main", vpc_id=vpc.id)
routes = aws.ec2.RouteTable(
    "public", vpc_id=vpc.id, routes=[{"cidr_block": ANYWHERE, "gateway_id": gateway.id}]
)
subnets = [
    aws.ec2.Subnet(
        f"public{number}",
        vpc_id=vpc.id,
        cidr_block=f"10.1.{number}.0/24",
        availability_zone=zones.names[number],
        map_public_ip_on_launch=True,
    )
    for number in range(2)
]
associations = [
    aws.ec2.RouteTableAssociation(f"public{number}", subnet_id=subnet.id, route_table_id=routes.id)
    for number, subnet in enumerate(subnets)
]

outbound_only = aws.ec2.SecurityGroup(
    "workers",
    vpc_id=vpc.id,
    egress=[{"protocol": "-1", "from_port": 0, "to_port": 0, "cidr_blocks": [ANYWHERE]}],
)
template = aws.ec2.LaunchTemplate(
    "workers", name_prefix="workers-", image_id=image.id, vpc_security_group_ids=[outbound_only.id]
)

group = aws.autoscaling.Group(
    "workers",
    name_prefix="workers-",
    min_size=1,
    max_size=9,
    desired_capacity=capacity,
    vpc_zone_identifiers=[subnet.id for subnet in subnets],
    mixed_instances_policy={
        # The first instance is On-Demand, and so is half of the rest.
        "instances_distribution": {
            "on_demand_base_capacity": 1,
            "on_demand_percentage_above_base_capacity": 50,
            "spot_allocation_strategy": "price-capacity-optimized",
        },
        "launch_template": {
            "launch_template_specification": {
                "launch_template_id": template.id,
                "version": pf.format("{}", template.latest_version),
            },
            "overrides": [{"instance_type": name} for name in INSTANCE_TYPES],
        },
    },
    tags=[{"key": "Name", "value": "worker", "propagate_at_launch": True}],
    # An instance needs its way out as soon as it starts.
    opts=pf.ResourceOptions(depends_on=associations),
)

pf.output("vpc", vpc.id)
pf.output("group", group.name)
