//! An E-HPC queue of spot nodes that grows with its jobs.

use std::process::ExitCode;

use pentaform::Options;
use pentaform_aliyun::ehpc::{
    Queue, QueueArgs, QueueComputeNodeArgs, QueueComputeNodeSpotStrategy as SpotStrategy,
    QueueComputeNodeSystemDiskArgs, QueueComputeNodeSystemDiskCategory as Category,
};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let cluster_id: String = ctx.config().require("clusterId")?;
        let max_count: Option<i64> = ctx.config().get("maxCount")?;

        let disk = QueueComputeNodeSystemDiskArgs::new()
            .category(Category::CloudEssd)
            .size(80);
        let node = QueueComputeNodeArgs::new()
            .instance_type("ecs.c7.xlarge")
            .spot_strategy(SpotStrategy::SpotWithPriceLimit)
            .spot_price_limit(0.25)
            .system_disk(disk);
        let args = QueueArgs::new()
            .cluster_id(cluster_id)
            .queue_name("batch")
            .enable_scale_in(true)
            .enable_scale_out(true)
            .min_count(0)
            .max_count(max_count.unwrap_or(8))
            .vswitch_ids(["vsw-example"])
            .compute_nodes([node]);
        let queue = Queue::new(ctx, "batch", args, Options::new());

        ctx.output("id", queue.id());
        ctx.output("maxCount", queue.max_count());
        ctx.output("diskSize", queue.compute_nodes().at(0).system_disk().size());
        Ok(())
    })
}
