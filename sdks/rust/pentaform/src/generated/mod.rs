//! The untyped base that generated SDKs and this crate's macros call. It is not for programs, and
//! changes with the generator.
//!
//! It also repeats every name that generated code needs, so that a schema may declare a `String`
//! or a `Result` of its own.

mod calls;
mod declarations;
mod macros;
mod object;
mod rows;
mod union;

pub use std::collections::BTreeMap;
pub use std::convert::AsRef;
pub use std::option::Option;
pub use std::string::String;
pub use std::vec::Vec;

pub use calls::{config, declare, invoke, invoke_output, look_up};
pub use object::{Bag, Given, Object, Set};
pub use union::{Choice, Union};

pub use crate::data::NoFields;
pub use crate::format::Parts;
pub use crate::input::{Accepts, AnyInput, Leaf};
pub use crate::json::json;
pub use crate::output::Handle;
pub use crate::wire::{Expr, Mismatch, Wire};
pub use crate::{
    __args as args, __enumeration as enumeration, __object as object, __resource as resource,
    __union as union, Archive, Asset, Context, Input, InvokeOptions, List, Map, OptionalOutput,
    Options, Output, Reference, Result, Value,
};
