//! Lists and maps whose elements are inputs of different Rust types.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use crate::input::{Accepts, AnyInput};
use crate::wire::{self, Expr};
use crate::{Data, Input, Present, Value};

/// A list that is empty, or mixes literals, args and outputs. Its element type is inferred from
/// where it is used.
///
/// ```no_run
/// let names: pentaform::List<String> = pentaform::list!["root", pentaform::env("USER")];
/// ```
#[macro_export]
macro_rules! list {
    () => { $crate::List::new() };
    ($($item:expr),+ $(,)?) => {{
        let mut list = $crate::List::new();
        $(list.push($item);)+
        list
    }};
}

/// A map of inputs. The type of its values is inferred from where it is used.
///
/// ```no_run
/// let tags: pentaform::Map<String> = pentaform::map! {
///     "Tier" => "web",
///     "Owner" => pentaform::env("USER"),
/// };
/// ```
#[macro_export]
macro_rules! map {
    () => { $crate::Map::new() };
    ($($key:expr => $value:expr),+ $(,)?) => {{
        let mut map = $crate::Map::new();
        $(map.insert($key, $value);)+
        map
    }};
}

/// A list of inputs of `T`. See [`list!`].
pub struct List<T>(Vec<Expr>, PhantomData<T>);

impl<T> List<T> {
    /// An empty list.
    pub fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    /// Adds an element at the end.
    pub fn push(&mut self, item: impl Input<T>) {
        self.0.push(item.into_expr());
    }
}

impl<T: Data> AnyInput for List<T> {
    type Value = Vec<T>;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        wire::list(self.0)
    }
}

/// A map from text to inputs of `T`. See [`map!`].
pub struct Map<T>(BTreeMap<String, Expr>, PhantomData<T>);

impl<T> Map<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self(BTreeMap::new(), PhantomData)
    }

    /// Sets an entry.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Input<T>) {
        self.0.insert(key.into(), value.into_expr());
    }
}

impl<T: Data> AnyInput for Map<T> {
    type Value = BTreeMap<String, T>;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        wire::object(self.0)
    }
}

// Each wanted type accepts exactly one element type, which is what lets the compiler infer it.
macro_rules! collections {
    ($($collection:ident => $wanted:ty;)*) => {$(
        impl<T> Accepts<$collection<T>> for $wanted {}
        impl Accepts<$collection<Value>> for Value {}

        impl<T> Default for $collection<T> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<T> Clone for $collection<T> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }
    )*};
}

collections! {
    List => Vec<T>;
    Map => BTreeMap<String, T>;
}
