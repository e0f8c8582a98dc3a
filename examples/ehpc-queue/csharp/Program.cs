// An E-HPC queue of spot nodes that grows with its jobs.

using Pentaform;
using Pentaform.Aliyun.Ehpc;

return Deployment.Run(() =>
{
    var queue = new Queue("batch", new()
    {
        ClusterId = Config.Require("clusterId"),
        QueueName = "batch",
        EnableScaleIn = true,
        EnableScaleOut = true,
        MinCount = 0,
        MaxCount = Config.GetInt("maxCount") ?? 8,
        VSwitchIds = ["vsw-example"],
        ComputeNodes =
        [
            new QueueComputeNodeArgs
            {
                InstanceType = "ecs.c7.xlarge",
                SpotStrategy = QueueComputeNodeSpotStrategy.SpotWithPriceLimit,
                SpotPriceLimit = 0.25,
                SystemDisk = new QueueComputeNodeSystemDiskArgs
                {
                    Category = QueueComputeNodeSystemDiskCategory.CloudEssd,
                    Size = 80,
                },
            },
        ],
    });

    Deployment.Output("id", queue.Id);
    Deployment.Output("maxCount", queue.MaxCount);
    Deployment.Output("diskSize", queue.ComputeNodes[0].SystemDisk.Size);
});
