//! Several inputs as one output.

use crate::data::NoFields;
use crate::input::{AnyInput, Leaf};
use crate::session::Node;
use crate::wire::{self, Expr, Mismatch, Wire};
use crate::{Data, Output, Presence};

/// Joins a tuple, array or `Vec` of inputs, so that one callback can read them all. An optional
/// one is read as an `Option`.
///
/// ```no_run
/// let (user, port) = (pentaform::env("USER"), pentaform::secret(22));
/// let login = pentaform::all((user, port)).apply(|(user, port)| match user {
///     Some(user) => format!("{user}:{port}"),
///     None => port.to_string(),
/// });
/// ```
#[track_caller]
pub fn all<A: All>(inputs: A) -> Output<A::Values> {
    Output::from_node(Node::of("all", inputs.into_list()))
}

/// What [`all`] takes: a tuple of up to twelve inputs, or an array or `Vec` of them.
pub trait All {
    /// The tuple or `Vec` of their values.
    type Values: Data;

    #[doc(hidden)]
    fn into_list(self) -> Expr;
}

type Read<I> = <<I as AnyInput>::Presence as Presence>::Of<<I as AnyInput>::Value>;

impl<I: AnyInput> All for Vec<I> {
    type Values = Vec<Read<I>>;

    fn into_list(self) -> Expr {
        self.into_expr()
    }
}

impl<I: AnyInput, const N: usize> All for [I; N] {
    type Values = Vec<Read<I>>;

    fn into_list(self) -> Expr {
        self.into_expr()
    }
}

macro_rules! tuples {
    ([$($type:ident $index:tt)*]) => {};
    ([$($type:ident $index:tt)*] $next:ident $next_index:tt $($rest:tt)*) => {
        tuples!(@implement $($type $index)* $next $next_index);
        tuples!([$($type $index)* $next $next_index] $($rest)*);
    };
    (@implement $($type:ident $index:tt)*) => {
        impl<$($type: AnyInput),*> All for ($($type,)*) {
            type Values = ($(Read<$type>,)*);

            fn into_list(self) -> Expr {
                wire::list([$(self.$index.into_expr()),*])
            }
        }

        impl<$($type: Data),*> Data for ($($type,)*) {
            type Fields<P: Presence> = NoFields;

            fn decode(wire: &Wire) -> Result<Self, Mismatch> {
                Ok(($($type::decode(&wire[$index])?,)*))
            }
        }

        impl<$($type),*> Leaf for ($($type,)*) {}
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
