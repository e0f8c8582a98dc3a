package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/ec2"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		fleet, err := ec2.NewSpotFleetRequest(ctx, "fleet", &ec2.SpotFleetRequestArgs{
			IamFleetRole:   pulumi.String("arn:aws:iam::123456789012:role/spot-fleet"),
			TargetCapacity: pulumi.Int(6),
		})
		if err == nil {
			ctx.Export("state", fleet.SpotRequestState)
		}
		return err
	})
}
