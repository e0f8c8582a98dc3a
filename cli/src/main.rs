//! The pentaform command.

fn main() {}
