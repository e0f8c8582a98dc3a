import pentaform as pf
import pentaform_aws as aws

fleet = aws.ec2.SpotFleetRequest(
    "cheapCompute",
    iam_fleet_role="arn:aws:iam::123456789012:role/spot-fleet",
    target_capacity=6,
    launch_specifications=[{"ami": "ami-1234", "instance_type": "m4.10xlarge"}],
)
pf.output("summary", pf.format("{} is {}", fleet.id, fleet.spot_request_state))
