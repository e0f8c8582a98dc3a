//! Project chores: tools, tests and the schema corpus.

fn main() {}
