// Four ways to request a Spot Fleet.
package main

import (
	"pentaform.local/aws/ec2"
	"pentaform.local/aws/iam"
	pf "pentaform.local/pentaform"
)

const (
	fleetRole  = pf.String("arn:aws:iam::123456789012:role/spot-fleet")
	image      = pf.String("ami-04681a1dbd79675a5")
	validUntil = pf.String("2019-11-04T20:44:20Z")
)

func main() {
	pf.Run(program)
}

func program(ctx *pf.Context) error {
	extraCapacity, _ := ctx.Config().GetInt("extraCapacity")
	spotPrice := func(fallback string) pf.String {
		if price, isSet := ctx.Config().Get("spotPrice"); isSet {
			return pf.String(price)
		}
		return pf.String(fallback)
	}

	vpc := ec2.GetVpcOutput(ctx, ec2.GetVpcArgs{Default: pf.Bool(true)})
	subnets := ec2.GetSubnetsOutput(ctx, ec2.GetSubnetsArgs{
		Filters: pf.List[ec2.GetSubnetsFilter]{
			ec2.GetSubnetsFilterArgs{Name: pf.String("vpc-id"), Values: pf.List[string]{vpc.Id()}},
		},
	})

	profile := iam.NewInstanceProfile(ctx, "profile", iam.InstanceProfileArgs{
		Name: pf.String("spot-fleet-example"),
	})
	template := ec2.NewLaunchTemplate(ctx, "template", ec2.LaunchTemplateArgs{
		ImageId:      image,
		InstanceType: pf.String("m1.small"),
		KeyName:      pf.String("some-key"),
	})
	latestTemplate := ec2.SpotFleetRequestLaunchTemplateConfigLaunchTemplateSpecificationArgs{
		Id:      template.ID(),
		Version: pf.Format("%v", template.LatestVersion()),
	}

	// Each launch specification has its own price, and one counts as 35 units of capacity.
	withSpecifications := ec2.NewSpotFleetRequest(ctx, "withSpecifications", ec2.SpotFleetRequestArgs{
		IamFleetRole:       fleetRole,
		SpotPrice:          spotPrice("0.03"),
		AllocationStrategy: pf.String("diversified"),
		TargetCapacity:     pf.Int(6 + extraCapacity),
		ValidUntil:         validUntil,
		LaunchSpecifications: pf.List[ec2.SpotFleetRequestLaunchSpecification]{
			ec2.SpotFleetRequestLaunchSpecificationArgs{
				InstanceType:          pf.String("m4.10xlarge"),
				Ami:                   image,
				SpotPrice:             pf.String("2.793"),
				PlacementTenancy:      pf.String("dedicated"),
				IamInstanceProfileArn: profile.Arn(),
			},
			ec2.SpotFleetRequestLaunchSpecificationArgs{
				InstanceType:          pf.String("m4.4xlarge"),
				Ami:                   image,
				KeyName:               pf.String("my-key"),
				SpotPrice:             pf.String("1.117"),
				IamInstanceProfileArn: profile.Arn(),
				AvailabilityZone:      pf.String("us-west-1a"),
				SubnetId:              subnets.Ids().Index(0),
				WeightedCapacity:      pf.String("35"),
				RootBlockDevices: pf.List[ec2.SpotFleetRequestLaunchSpecificationRootBlockDevice]{
					ec2.SpotFleetRequestLaunchSpecificationRootBlockDeviceArgs{
						VolumeSize: pf.Int(300),
						VolumeType: pf.String("gp2"),
					},
				},
				Tags: pf.Map[string]{"Name": pf.String("spot-fleet-example")},
			},
		},
	})

	// The other three start from the same args.
	smallFleet := ec2.SpotFleetRequestArgs{
		IamFleetRole:   fleetRole,
		SpotPrice:      spotPrice("0.005"),
		TargetCapacity: pf.Int(2 + extraCapacity),
		ValidUntil:     validUntil,
	}

	args := smallFleet
	args.LaunchTemplateConfigs = pf.List[ec2.SpotFleetRequestLaunchTemplateConfig]{
		ec2.SpotFleetRequestLaunchTemplateConfigArgs{LaunchTemplateSpecification: latestTemplate},
	}
	withTemplate := ec2.NewSpotFleetRequest(ctx, "withTemplate", args)

	args = smallFleet
	args.LaunchSpecifications = onePerInstanceType("m1.small", "m5.large")
	withTwoSpecifications := ec2.NewSpotFleetRequest(ctx, "withTwoSpecifications", args)

	args = smallFleet
	args.LaunchTemplateConfigs = pf.List[ec2.SpotFleetRequestLaunchTemplateConfig]{
		ec2.SpotFleetRequestLaunchTemplateConfigArgs{
			LaunchTemplateSpecification: latestTemplate,
			Overrides:                   pf.Then(subnets.Ids(), onePerSubnet),
		},
	}
	withOverrides := ec2.NewSpotFleetRequest(ctx, "withOverrides", args)

	ctx.Output("withSpecifications", withSpecifications.ID())
	ctx.Output("withTemplate", withTemplate.ID())
	ctx.Output("withTwoSpecifications", withTwoSpecifications.ID())
	ctx.Output("withOverrides", withOverrides.ID())
	ctx.Output("summary", pf.Format("%v is %v", withSpecifications.ID(), withSpecifications.SpotRequestState()))
	return nil
}

func onePerInstanceType(instanceTypes ...string) pf.List[ec2.SpotFleetRequestLaunchSpecification] {
	var specifications pf.List[ec2.SpotFleetRequestLaunchSpecification]
	for _, instanceType := range instanceTypes {
		specifications = append(specifications, ec2.SpotFleetRequestLaunchSpecificationArgs{
			InstanceType:     pf.String(instanceType),
			Ami:              image,
			KeyName:          pf.String("my-key"),
			AvailabilityZone: pf.String("us-west-2a"),
		})
	}
	return specifications
}

func onePerSubnet(_ *pf.Context, ids []string) (pf.List[ec2.SpotFleetRequestLaunchTemplateConfigOverride], error) {
	var overrides pf.List[ec2.SpotFleetRequestLaunchTemplateConfigOverride]
	for _, id := range ids[:min(3, len(ids))] {
		overrides = append(overrides, ec2.SpotFleetRequestLaunchTemplateConfigOverrideArgs{SubnetId: pf.String(id)})
	}
	return overrides, nil
}
