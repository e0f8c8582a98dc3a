"""An E-HPC queue of spot nodes that grows with its jobs."""

import pentaform as pf
from pentaform_aliyun import ehpc

queue = ehpc.Queue(
    "batch",
    cluster_id=pf.config.require("clusterId"),
    queue_name="batch",
    enable_scale_in=True,
    enable_scale_out=True,
    min_count=0,
    max_count=pf.config.get_int("maxCount", 8),
    vswitch_ids=["vsw-example"],
    compute_nodes=[
        {
            "instance_type": "ecs.c7.xlarge",
            "spot_strategy": ehpc.QueueComputeNodeSpotStrategy.SPOT_WITH_PRICE_LIMIT,
            "spot_price_limit": 0.25,
            "system_disk": {
                "category": ehpc.QueueComputeNodeSystemDiskCategory.CLOUD_ESSD,
                "size": 80,
            },
        }
    ],
)

pf.output("id", queue.id)
pf.output("maxCount", queue.max_count)
pf.output("diskSize", queue.compute_nodes[0].system_disk.size)
