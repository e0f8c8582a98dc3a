//! The engine against a scripted provider and a program that speaks the wire protocol.

mod failures;
mod joins;
mod limits;
mod model;
mod options;
mod other_ids;
mod program;
mod replacements;
mod rig;
mod scoped_runs;
mod secrets;
mod value_limits;
mod world;
