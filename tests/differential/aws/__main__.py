"""The same as main.tf and its modules."""

import base64
import json
from pathlib import Path

import pentaform as pf
import pentaform_aws as aws

var = json.loads(Path("terraform.tfvars.json").read_text())

linux = aws.ec2.get_ami_output(
    most_recent=True,
    owners=["amazon"],
    filters=[{"name": "name", "values": ["amzn2-ami-hvm-*-x86_64-gp2"]}],
)


def typical(at: str, stage: str, net: int) -> None:
    zones = aws.get_availability_zones_output(state="available")
    vpc = aws.ec2.Vpc(f"{at}.aws_vpc.main", cidr_block="10.2.0.0/16", tags={"Stage": stage})
    subnets = [
        aws.ec2.Subnet(
            f"{at}.aws_subnet.s[{index}]",
            vpc_id=vpc.id,
            cidr_block=f"10.2.{net + index}.0/24",
            availability_zone=zones.names[index],
        )
        for index in range(3)
    ]
    mine = aws.ec2.get_subnets_output(
        filters=[{"name": "vpc-id", "values": [vpc.id]}], opts=pf.InvokeOptions(depends_on=subnets)
    )
    group = aws.ec2.SecurityGroup(
        f"{at}.aws_security_group.web",
        name="web",
        vpc_id=vpc.id,
        ingress=[
            {"from_port": 443, "to_port": 443, "protocol": "tcp", "cidr_blocks": ["10.2.0.0/16"]}
        ],
        egress=[{"from_port": 0, "to_port": 0, "protocol": "-1", "cidr_blocks": ["0.0.0.0/0"]}],
    )
    assume = aws.iam.get_policy_document_output(
        statements=[
            {
                "actions": ["sts:AssumeRole"],
                "principals": [{"type": "Service", "identifiers": ["ec2.amazonaws.com"]}],
            }
        ]
    )
    role = aws.iam.Role(f"{at}.aws_iam_role.web", name="web", assume_role_policy=assume.json)
    bucket = aws.s3.Bucket(
        f"{at}.aws_s3_bucket.assets",
        bucket="example-assets",
        force_destroy=True,
        tags={"Stage": stage},
    )
    may_read = {
        "Effect": "Allow",
        "Action": "s3:GetObject",
        "Resource": pf.format("{}/*", bucket.arn),
    }
    aws.iam.RolePolicy(
        f"{at}.aws_iam_role_policy.read",
        role=role.id,
        policy=pf.json({"Version": "2012-10-17", "Statement": [may_read]}),
    )
    profile = aws.iam.InstanceProfile(
        f"{at}.aws_iam_instance_profile.web", name="web", role=role.name
    )
    aws.s3.Object(
        f"{at}.aws_s3_object.index", bucket=bucket.id, key="index.html", content=f"stage {stage}"
    )
    aws.ec2.LaunchTemplate(
        f"{at}.aws_launch_template.web",
        name="web",
        image_id=linux.id,
        instance_type="t3.micro",
        user_data=base64.b64encode(f"stage {stage}".encode()).decode(),
        vpc_security_group_ids=[group.id],
        iam_instance_profile={"arn": profile.arn},
    )
    pf.output("subnet_count", mine.ids.apply(len))
    pf.output("ami", linux.id)
    pf.output("account", aws.get_caller_identity_output().account_id)


def scaling(at: str, capacity: int, generation: str) -> None:
    vpc = aws.ec2.Vpc(f"{at}.aws_vpc.main", cidr_block="10.1.0.0/16")
    subnets = [
        aws.ec2.Subnet(
            f"{at}.aws_subnet.s[{index}]",
            vpc_id=vpc.id,
            cidr_block=f"10.1.{index}.0/24",
            availability_zone=zone,
        ).id
        for index, zone in enumerate(["us-west-2a", "us-west-2b"])
    ]
    template = aws.ec2.LaunchTemplate(
        f"{at}.aws_launch_template.lt",
        name_prefix="asg-",
        image_id=linux.id,
        instance_type="t3.micro",
    )
    version = pf.format("{}", template.latest_version)
    aws.autoscaling.Group(
        f"{at}.aws_autoscaling_group.plain",
        name=f"plain-{generation}",
        min_size=1,
        max_size=5,
        desired_capacity=capacity,
        vpc_zone_identifiers=subnets,
        launch_template={"id": template.id, "version": version},
        tags=[{"key": "Name", "value": "plain", "propagate_at_launch": True}],
    )
    aws.autoscaling.Group(
        f"{at}.aws_autoscaling_group.mixed",
        name=f"mixed-{generation}",
        min_size=1,
        max_size=5,
        desired_capacity=capacity,
        vpc_zone_identifiers=subnets,
        mixed_instances_policy={
            "instances_distribution": {
                "on_demand_base_capacity": 1,
                "on_demand_percentage_above_base_capacity": 100,
                "spot_allocation_strategy": "capacity-optimized",
            },
            "launch_template": {
                "launch_template_specification": {
                    "launch_template_id": template.id,
                    "version": version,
                },
                "overrides": [{"instance_type": "c5.large"}, {"instance_type": "m5.large"}],
            },
        },
    )


typical("module.typical", var["stage"], var["net"])
scaling("module.scaling", var["capacity"], var["generation"])

aws.ec2.SecurityGroup(
    "aws_security_group.ports",
    name=f"ports-{var['generation']}",
    tags={"Ignored": var["stage"]},
    ingress=[
        {"from_port": port, "to_port": port, "protocol": "tcp", "cidr_blocks": ["10.0.0.0/8"]}
        for port in var["ports"]
    ],
    opts=pf.ResourceOptions(create_before_delete=True, ignore_changes=["tags"]),
)
for name in var["parameters"]:
    aws.ssm.Parameter(
        f'aws_ssm_parameter.each["{name}"]',
        name=name,
        type="SecureString",
        value_wo=f"hidden in stage {var['stage']}",
        value_wo_version=var["net"] + 1,
    )
