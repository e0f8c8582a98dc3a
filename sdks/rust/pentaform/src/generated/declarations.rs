//! Args, objects and resources. What an SDK passes to these macros is written as Rust items, so that
//! it reads like them; the bodies of its structs are [rows](super::rows).

/// `struct FooArgs<P0 = unset::size> { rows }`, with a parameter for each required property.
#[doc(hidden)]
#[macro_export]
macro_rules! __args {
    (
        $(#$attribute:tt)*
        struct $args:ident $(<$($state:ident = $unset:ty),* $(,)?>)? { $($rows:tt)* }
        $(const _: Tag<$key:literal $(,)?> = $value:expr;)*
    ) => {
        $(#$attribute)*
        #[must_use]
        pub struct $args$(<$($state = $crate::generated::Set),*>)?(
            pub(crate) $crate::generated::Bag,
            ::std::marker::PhantomData<($($($state,)*)?)>,
        );

        impl $args$(<$($unset),*>)? {
            /// Args with nothing set.
            #[inline]
            pub fn new() -> Self {
                let bag = $crate::generated::Bag::new()$(.set($key, $value))*;
                Self(bag, ::std::marker::PhantomData)
            }
        }

        impl$(<$($state),*>)? $args$(<$($state),*>)? {
            $crate::__setters!($args { $($rows)* });
        }

        impl$(<$($state),*>)? ::std::clone::Clone for $args$(<$($state),*>)? {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0.clone(), self.1)
            }
        }
    };
}

/// `struct Foo { rows }`, then `type Output = FooOutput;` if it is ever read, and then the head of
/// its args and their tags if it is ever given.
#[doc(hidden)]
#[macro_export]
macro_rules! __object {
    (
        $(#$attribute:tt)* struct $object:ident $rows:tt
        type Output = $view:ident;
        $($args:tt)*
    ) => {
        $crate::__object!(@known [$(#$attribute)*] $object, $view<P>);
        $crate::__object!(@args $object $rows $($args)*);

        impl $object {
            $crate::__getters!([] $rows);
        }

        /// The properties of an object's output, each an output in turn.
        pub struct $view<P>($crate::generated::Handle<P>);

        impl<P: $crate::Presence> $view<P> {
            $crate::__getters!([Output P] $rows);
        }

        impl<P: $crate::Presence> ::std::marker::Copy for $view<P> {}

        impl<P: $crate::Presence> ::std::clone::Clone for $view<P> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<P> ::std::convert::From<$crate::generated::Handle<P>> for $view<P> {
            fn from(handle: $crate::generated::Handle<P>) -> Self {
                Self(handle)
            }
        }
    };
    ($(#$attribute:tt)* struct $object:ident $rows:tt $($args:tt)*) => {
        $crate::__object!(@known [$(#$attribute)*] $object, $crate::generated::NoFields);
        $crate::__object!(@args $object $rows $($args)*);
    };
    (@known [$($attributes:tt)*] $object:ident, $fields:ty) => {
        $($attributes)*
        pub struct $object($crate::generated::Object);

        $crate::__data!(
            $object,
            $fields,
            |wire| $crate::generated::Object::decode(wire, Self),
            |self| self.0.into_expr()
        );

        impl ::std::clone::Clone for $object {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl ::std::fmt::Debug for $object {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(&self.0, formatter)
            }
        }
    };
    (@args $object:ident $rows:tt) => {};
    (
        @args $object:ident $rows:tt
        $(#$attribute:tt)* struct $args:ident $(<$($state:ident = $unset:ty),* $(,)?>)?;
        $($tags:tt)*
    ) => {
        $crate::__args!($(#$attribute)* struct $args$(<$($state = $unset),*>)? $rows $($tags)*);
        $crate::__input!($args$(<$($state),*>)? => self::$object, |self| self.0.into_object());
    };
}

/// `struct Foo { rows } type Kind = Custom; impl Foo { .. }`. The other kinds are `Component` and
/// `Provider`.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource {
    (
        $(#$attribute:tt)* struct $resource:ident $rows:tt
        type Kind = $kind:ident;
        impl $_resource:ident $functions:tt
    ) => {
        $(#$attribute)*
        pub struct $resource($crate::ResourceHandle);

        impl $resource $functions

        $crate::__resource!(@$kind $resource);

        impl $resource {
            /// Its identity in the stack.
            #[inline]
            pub fn urn(&self) -> $crate::Output<::std::string::String> {
                self.0.urn()
            }

            $crate::__getters!([Output] $rows);
        }

        impl $crate::Resource for $resource {
            #[inline]
            fn handle(resource: &Self) -> $crate::ResourceHandle {
                resource.0
            }
        }

        impl ::std::marker::Copy for $resource {}

        impl ::std::clone::Clone for $resource {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::std::fmt::Debug for $resource {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                formatter.write_str(::std::stringify!($resource))
            }
        }

        $crate::__input!($resource => $crate::Reference<Self>, |self| self.0.into_reference());
    };
    (@Component $resource:ident) => {};
    (@Custom $resource:ident) => {
        impl $resource {
            /// The id that the provider gave it.
            #[inline]
            pub fn id(&self) -> $crate::Output<::std::string::String> {
                self.0.id()
            }
        }
    };
    (@Provider $resource:ident) => {
        $crate::__resource!(@Custom $resource);

        impl $crate::ProviderResource for $resource {}
    };
}
