use std::process::ExitCode;

use pentaform::Options;
use pentaform_aws::ec2;

fn main() -> ExitCode {
    pentaform::run(|ctx| {
        let args = ec2::VpcArgs::new().cidr_block("10.0.0.0/16");
        let vpc = ec2::Vpc::new(ctx, "vpc", args, Options::new()).id();
        for number in 0..3 {
            let block = format!("10.0.{number}.0/24");
            let args = ec2::SubnetArgs::new().vpc_id(vpc).cidr_block(block);
            ec2::Subnet::new(ctx, format!("subnet{number}"), args, Options::new());
            let name = format!("group{number}");
            let args = ec2::SecurityGroupArgs::new().vpc_id(vpc).name(name.clone());
            ec2::SecurityGroup::new(ctx, name, args, Options::new());
            let args = ec2::RouteTableArgs::new().vpc_id(vpc);
            ec2::RouteTable::new(ctx, format!("routes{number}"), args, Options::new());
        }
        Ok(())
    })
}
