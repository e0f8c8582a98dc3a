// The Go samples of the manual.
package main

import (
	"pentaform.local/aws/ec2"
	pf "pentaform.local/pentaform"
)

func main() {
	pf.Run(func(ctx *pf.Context) error {
		fleet := ec2.NewSpotFleetRequest(ctx, "cheapCompute", ec2.SpotFleetRequestArgs{
			IamFleetRole:   pf.String("arn:aws:iam::123456789012:role/spot-fleet"),
			TargetCapacity: pf.Int(6),
			LaunchSpecifications: pf.List[ec2.SpotFleetRequestLaunchSpecification]{
				ec2.SpotFleetRequestLaunchSpecificationArgs{Ami: pf.String("ami-1234"), InstanceType: pf.String("m4.10xlarge")},
			},
		}, pf.Protect())
		ctx.Output("summary", pf.Format("%v is %v", fleet.ID(), fleet.SpotRequestState()))
		return nil
	})
}
