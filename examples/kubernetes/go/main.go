// An Auto Scaling group through ACK and a Spot Fleet through Kubeform.
package main

import (
	"pentaform.local/ack"
	autoscaling "pentaform.local/ack/autoscaling/v1alpha1"
	"pentaform.local/kubeform"
	aws "pentaform.local/kubeform/aws/v1alpha1"
	"pentaform.local/kubernetes"
	pf "pentaform.local/pentaform"
)

func main() {
	pf.Run(program)
}

func program(ctx *pf.Context) error {
	size, isSet := ctx.Config().GetInt("size")
	if !isSet {
		size = 2
	}

	group := autoscaling.NewAutoScalingGroup(ctx, "web", autoscaling.AutoScalingGroupArgs{
		Metadata: ack.ObjectMetaArgs{Name: pf.String("web")},
		Spec: autoscaling.AutoScalingGroupSpecArgs{
			Name:              pf.String("web"),
			MinSize:           pf.Int(1),
			MaxSize:           pf.Int(size),
			AvailabilityZones: pf.List[string]{pf.String("us-west-2a"), pf.String("us-west-2b")},
			LaunchTemplate: autoscaling.AutoScalingGroupSpecLaunchTemplateArgs{
				LaunchTemplateName: pf.String("web"),
				Version:            pf.String("$Latest"),
			},
		},
	})

	fleet := aws.NewSpotFleetRequest(ctx, "batch", aws.SpotFleetRequestArgs{
		Metadata: kubeform.ObjectMetaArgs{Name: pf.String("batch")},
		Spec: aws.SpotFleetRequestSpecArgs{
			ProviderRef:    aws.SpotFleetRequestSpecProviderRefArgs{Name: pf.String("aws")},
			IamFleetRole:   pf.String("arn:aws:iam::123456789012:role/spot-fleet"),
			TargetCapacity: pf.Int(size),
			LaunchSpecification: pf.List[aws.SpotFleetRequestSpecLaunchSpecification]{
				aws.SpotFleetRequestSpecLaunchSpecificationArgs{Ami: pf.String("ami-1234"), InstanceType: pf.String("m4.large")},
			},
		},
	})

	// The controllers write these, so the ConfigMap is made once both objects are ready.
	groupArn := group.Status().AckResourceMetadata().Arn()
	fleetID := fleet.Status().Output().Id()
	kubernetes.NewManifest(ctx, "capacity", kubernetes.ManifestArgs{
		Manifest: map[string]any{
			"apiVersion": "v1",
			"kind":       "ConfigMap",
			"metadata":   map[string]any{"name": "capacity"},
			"data":       map[string]any{"groupArn": groupArn, "fleetId": fleetID},
		},
	})

	ctx.Output("groupArn", groupArn)
	ctx.Output("fleetId", fleetID)
	return nil
}
