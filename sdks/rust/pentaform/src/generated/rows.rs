//! Getters and setters, from the rows in which an SDK lists properties.
//!
//! A row is `name: Kind<"schemaName", Type>`.
//!
//! | Kind | In args | When read |
//! |---|---|---|
//! | `Required` | must be set; the row ends with the states that this leaves | present |
//! | `Defaulted` | may be set | present |
//! | `Optional` | may be set | may be absent |
//! | `Computed` | has no setter | present |
//! | `MaybeComputed` | has no setter | may be absent |

/// The type that a getter gives: a known value, or an output whose owner has a presence.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ([] Optional $type:ty) => { ::std::option::Option<$type> };
    ([] MaybeComputed $type:ty) => { ::std::option::Option<$type> };
    ([] $kind:ident $type:ty) => { $type };
    ([$($output:ident)+] Optional $type:ty) => { $crate::OptionalOutput<$type> };
    ([$($output:ident)+] MaybeComputed $type:ty) => { $crate::OptionalOutput<$type> };
    ([Output $($presence:ident)?] $kind:ident $type:ty) => { $crate::Output<$type $(, $presence)?> };
}

/// Methods that read from the untyped value in `self.0`. `$form` is `[]`, `[Output]` or `[Output P]`.
#[doc(hidden)]
#[macro_export]
macro_rules! __getters {
    ($form:tt {$(
        $(#$attribute:tt)* $name:ident: $kind:ident<$key:literal, $type:ty $(, $state:ty)* $(,)?>,
    )*}) => {$(
        // `inline` leaves the code to the programs that call it, so an SDK's build makes none.
        $(#$attribute)*
        #[inline]
        pub fn $name(&self) -> $crate::__read!($form $kind $type) {
            self.0.get($key)
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __setters {
    ($args:ident {$(
        $(#$attribute:tt)* $name:ident: $kind:ident<$key:literal, $type:ty $(, $state:ty)* $(,)?>,
    )*}) => {$(
        $crate::__setter!($kind $args [$(#$attribute)*] $name $key $type $(, $state)*);
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __setter {
    (Computed $($row:tt)*) => {};
    (MaybeComputed $($row:tt)*) => {};
    (Required $args:ident [$($attributes:tt)*] $name:ident $key:literal $type:ty $(, $state:ty)*) => {
        $($attributes)*
        pub fn $name(self, value: impl $crate::Input<$type>) -> $args<$($state),*> {
            $args(self.0.set($key, value), ::std::marker::PhantomData)
        }
    };
    ($kind:ident $args:ident [$($attributes:tt)*] $name:ident $key:literal $type:ty) => {
        $($attributes)*
        pub fn $name(self, value: impl $crate::Input<$type>) -> Self {
            Self(self.0.set($key, value), self.1)
        }
    };
}
