import pentaform as pf
import pentaform_aws as aws

role = aws.iam.Role("fleet", assume_role_policy=pf.json({"Statement": []}))
fleet = aws.ec2.SpotFleetRequest(
    "cheapCompute",
    iam_fleet_role=role.arn,
    target_capacity=6,
    launch_specifications=[{"ami": "ami-1234", "instance_type": "m4.10xlarge"}],
    opts=pf.ResourceOptions(protect=True),
)
pf.output("summary", pf.format("{} is {}", fleet.id, fleet.spot_request_state))
