//! What the drivers of plugins share: a plugin's process, and a cache of what it has said.

mod cache;
mod process;

pub use cache::{Cache, FileError, hex, stamp};
pub use process::{LastOutput, Process};

/// Declares protobuf messages as `number name: Type = (how prost encodes it)`.
#[macro_export]
macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident {
        $($tag:literal $field:ident: $ty:ty = ($($encoding:tt)*),)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, ::prost::Message)]
        pub struct $name {
            $(#[prost($($encoding)*, tag = $tag)] pub $field: $ty,)*
        }
    )*};
}
