//! JSON text that holds outputs.

use crate::session::Node;
use crate::{Input, Output, Value};

/// JSON text with outputs at any depth, as an `Output<String>`. It is compact, with sorted keys.
///
/// A value is `null`, an array, an object or any input. A key is a string literal, a variable or an
/// expression in parentheses.
///
/// ```no_run
/// let settings = pentaform::json!({
///     "user": pentaform::env("USER").or("root"),
///     "ports": [80, 440 + 3],
///     "proxy": null,
/// });
/// ```
#[macro_export]
macro_rules! json {
    ($($json:tt)+) => { $crate::generated::json($crate::__json!($($json)+)) };
}

// Expressions cannot be told from nested JSON without looking at each element in turn. A run of
// single tokens is taken whole, so that long literals stay within the recursion limit.
#[doc(hidden)]
#[macro_export]
macro_rules! __json {
    (@list [$($done:expr,)*] $($item:tt),* $(,)?) => {
        $crate::untyped($crate::list![$($done,)* $($crate::__json!($item)),*])
    };
    (@list [$($done:expr,)*] $item:tt, $($rest:tt)*) => {
        $crate::__json!(@list [$($done,)* $crate::__json!($item),] $($rest)*)
    };
    (@list [$($done:expr,)*] $item:expr $(, $($rest:tt)*)?) => {
        $crate::__json!(@list [$($done,)* $item,] $($($rest)*)?)
    };
    (@map [$($done:tt)*] $($key:tt : $value:tt),* $(,)?) => {
        $crate::untyped($crate::map! { $($done)* $($key => $crate::__json!($value)),* })
    };
    (@map [$($done:tt)*] $key:tt : $value:tt, $($rest:tt)*) => {
        $crate::__json!(@map [$($done)* $key => $crate::__json!($value),] $($rest)*)
    };
    (@map [$($done:tt)*] $key:tt : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__json!(@map [$($done)* $key => $value,] $($($rest)*)?)
    };
    (null) => { $crate::Value::Null };
    ([$($items:tt)*]) => { $crate::__json!(@list [] $($items)*) };
    ({$($entries:tt)*}) => { $crate::__json!(@map [] $($entries)*) };
    ($input:expr) => { $input };
}

/// What `json!` expands to.
#[track_caller]
pub fn json(value: impl Input<Value>) -> Output<String> {
    Output::from_node(Node::of("json", value.into_expr()))
}
