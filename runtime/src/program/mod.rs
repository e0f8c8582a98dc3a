//! The running program, and what it has declared.

mod binding;
mod declaration;
mod evaluate;
mod expr;
mod graph;
mod message;
mod node;
mod process;

pub(crate) use declaration::{Declaration, Identity};
pub(crate) use evaluate::{Deps, Evaluator, Fault, Resolved};
pub(crate) use expr::{Expr, NodeId};
pub(crate) use graph::Graph;
pub(crate) use message::{FromProgram, Level, MockQuery, PROTOCOL, ReportedResource, ToProgram};
pub(crate) use node::{Invocation, Op};
pub(crate) use process::Process;
pub use process::Program;
