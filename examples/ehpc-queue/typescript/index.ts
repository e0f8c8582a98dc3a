// An E-HPC queue of spot nodes that grows with its jobs.

import * as aliyun from "@pentaform/aliyun";
import * as pf from "pentaform";

const queue = new aliyun.ehpc.Queue("batch", {
  clusterId: pf.config.require("clusterId"),
  queueName: "batch",
  enableScaleIn: true,
  enableScaleOut: true,
  minCount: 0,
  maxCount: pf.config.getInteger("maxCount") ?? 8,
  vSwitchIds: ["vsw-example"],
  computeNodes: [
    {
      instanceType: "ecs.c7.xlarge",
      spotStrategy: "SpotWithPriceLimit",
      spotPriceLimit: 0.25,
      systemDisk: { category: "cloud_essd", size: 80 },
    },
  ],
});

pf.output("id", queue.id);
pf.output("maxCount", queue.maxCount);
pf.output("diskSize", queue.computeNodes[0].systemDisk.size);
