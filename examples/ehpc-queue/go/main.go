// An E-HPC queue of spot nodes that grows with its jobs.
package main

import (
	"pentaform.local/aliyun/ehpc"
	pf "pentaform.local/pentaform"
)

func main() {
	pf.Run(program)
}

func program(ctx *pf.Context) error {
	maxCount, isSet := ctx.Config().GetInt("maxCount")
	if !isSet {
		maxCount = 8
	}

	queue := ehpc.NewQueue(ctx, "batch", ehpc.QueueArgs{
		ClusterId:      pf.String(ctx.Config().Require("clusterId")),
		QueueName:      pf.String("batch"),
		EnableScaleIn:  pf.Bool(true),
		EnableScaleOut: pf.Bool(true),
		MinCount:       pf.Int(0),
		MaxCount:       pf.Int(maxCount),
		VSwitchIds:     pf.List[string]{pf.String("vsw-example")},
		ComputeNodes: pf.List[ehpc.QueueComputeNode]{
			ehpc.QueueComputeNodeArgs{
				InstanceType:   pf.String("ecs.c7.xlarge"),
				SpotStrategy:   ehpc.QueueComputeNodeSpotStrategySpotWithPriceLimit,
				SpotPriceLimit: pf.Float(0.25),
				SystemDisk: ehpc.QueueComputeNodeSystemDiskArgs{
					Category: ehpc.QueueComputeNodeSystemDiskCategoryCloudEssd,
					Size:     pf.Int(80),
				},
			},
		},
	})

	ctx.Output("id", queue.ID())
	ctx.Output("maxCount", queue.MaxCount())
	ctx.Output("diskSize", queue.ComputeNodes().Index(0).SystemDisk().Size())
	return nil
}
