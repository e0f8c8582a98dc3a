use std::process::ExitCode;

use pentaform::Options;
use pentaform_aws::ec2::{SpotFleetRequest, SpotFleetRequestArgs};

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let args = SpotFleetRequestArgs::new()
            .iam_fleet_role("arn:aws:iam::123456789012:role/spot-fleet")
            .target_capacity(6);
        let fleet = SpotFleetRequest::new(ctx, "fleet", args, Options::new());
        ctx.output("state", fleet.spot_request_state());
        Ok(())
    })
}
