package main

import (
	"pentaform.local/aws/ec2"
	pf "pentaform.local/pentaform"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		fleet := ec2.NewSpotFleetRequest(ctx, "fleet", ec2.SpotFleetRequestArgs{
			IamFleetRole:   pf.String("arn:aws:iam::123456789012:role/spot-fleet"),
			TargetCapacity: pf.Int(6),
		})
		ctx.Output("state", fleet.SpotRequestState())
		return nil
	})
}
