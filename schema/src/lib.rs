//! Reads, checks, binds and imports package schemas.
//!
//! It serves Pentaform's own crates, and may change in any release.

mod bind;
mod diagnostic;
pub mod document;
pub mod import;
mod limited;
mod limits;
mod literal;
mod load;
mod model;
mod node;
mod reference;
mod source;
mod spelling;
mod syntax;
mod wording;

pub use diagnostic::{Diagnostic, Printable, Rejected, Severity};
pub use limited::limited;
pub use limits::{Limits, Pattern, Unit};
pub use literal::Literal;
pub use load::{Loaded, load};
pub use model::*;
pub use reference::is_package_name;
pub use source::{MAX_SIZE, Source, Unreadable};
pub use spelling::{did_you_mean, nearest, suggest};
pub use syntax::MAX_DEPTH;
