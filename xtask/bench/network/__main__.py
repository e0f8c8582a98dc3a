import pentaform_aws as aws

vpc = aws.ec2.Vpc("vpc", cidr_block="10.0.0.0/16")
for number in range(3):
    aws.ec2.Subnet(f"subnet{number}", vpc_id=vpc.id, cidr_block=f"10.0.{number}.0/24")
    aws.ec2.SecurityGroup(f"group{number}", vpc_id=vpc.id, name=f"group{number}")
    aws.ec2.RouteTable(f"routes{number}", vpc_id=vpc.id)
