//! The commands that run the engine, and what they share.

mod adopted;
pub mod destroy;
mod flags;
pub mod import;
pub mod mock;
pub mod preview;
pub mod refresh;
mod session;
pub mod up;

pub use self::flags::Selection;
use self::flags::{Look, Planning};
pub use self::session::Session;
