//! The trait implementations that each kind of generated type has. They are smaller than derived
//! ones, and an SDK can hold tens of thousands.

/// An input of `$value`, whose wire form is `$expr`.
#[doc(hidden)]
#[macro_export]
macro_rules! __input {
    ($type:ident $(<$($state:ident),*>)? => $value:ty, |$this:ident| $expr:expr) => {
        impl$(<$($state: $crate::generated::Given),*>)? $crate::generated::AnyInput
            for $type$(<$($state),*>)?
        {
            type Value = $value;
            type Shape = $value;
            type Presence = $crate::Present;

            #[inline]
            fn into_expr($this) -> $crate::generated::Expr {
                $expr
            }
        }
    };
}

/// A type that outputs can have and that is an input of itself.
#[doc(hidden)]
#[macro_export]
macro_rules! __data {
    (
        $type:ident, $fields:ty, |$wire:ident| $decode:expr, |$this:ident| $encode:expr
        $(, $method:item)?
    ) => {
        impl $crate::generated::Leaf for $type {}

        impl $crate::Data for $type {
            type Fields<P: $crate::Presence> = $fields;

            #[inline]
            fn decode(
                $wire: &$crate::generated::Wire,
            ) -> ::std::result::Result<Self, $crate::generated::Mismatch> {
                $decode
            }

            $($method)?
        }

        $crate::__input!($type => Self, |$this| $encode);
    };
}

/// `args!(FooArgs(P0, P1))`, or with `=> Foo` for args that are an input of an object.
#[doc(hidden)]
#[macro_export]
macro_rules! __args {
    ($args:ident $(($($state:ident),*))?) => {
        impl$(<$($state),*>)? ::std::clone::Clone for $args$(<$($state),*>)? {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0.clone(), self.1)
            }
        }
    };
    ($args:ident $(($($state:ident),*))? => $object:ty) => {
        $crate::__args!($args$(($($state),*))?);
        $crate::__input!($args$(<$($state),*>)? => $object, |self| self.0.into_object());
    };
}

/// `object!(Foo)` for a known object, or `object!(Foo, FooOutput)` if its outputs have a view.
#[doc(hidden)]
#[macro_export]
macro_rules! __object {
    ($object:ident) => {
        $crate::__object!($object => $crate::generated::NoFields);
    };
    ($object:ident => $fields:ty) => {
        $crate::__data!(
            $object,
            $fields,
            |wire| $crate::generated::Object::decode(wire).map(Self),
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
    ($object:ident, $fields:ident) => {
        $crate::__object!($object => $fields<P>);

        impl<P: $crate::Presence> ::std::marker::Copy for $fields<P> {}

        impl<P: $crate::Presence> ::std::clone::Clone for $fields<P> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<P> ::std::convert::From<$crate::generated::Handle<P>> for $fields<P> {
            fn from(handle: $crate::generated::Handle<P>) -> Self {
                Self(handle)
            }
        }
    };
}

/// `enumeration!(Protocol, String)`, for an enum that has `value` and `from_value`.
#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    ($enum:ident, $base:ty) => {
        $crate::__data!(
            $enum,
            $crate::generated::NoFields,
            |wire| <$base as $crate::Data>::decode(wire).map(Self::from_value),
            |self| $crate::generated::AnyInput::into_expr(self.value()),
            #[inline]
            fn is_exact(wire: &$crate::generated::Wire) -> bool {
                let read = <Self as $crate::Data>::decode(wire);
                !::std::matches!(read, ::std::result::Result::Ok(Self::Unrecognized(_)))
            }
        );

        impl ::std::clone::Clone for $enum {
            #[inline]
            fn clone(&self) -> Self {
                Self::from_value(self.value())
            }
        }

        impl ::std::cmp::PartialEq for $enum {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.value() == other.value()
            }
        }

        impl ::std::fmt::Debug for $enum {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(&self.value(), formatter)
            }
        }

        impl ::std::fmt::Display for $enum {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&self.value(), formatter)
            }
        }
    };
}

/// `union!(IntOrString(Int, String))`, for an enum that implements `Union`.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    ($union:ident($($variant:ident),*)) => {
        $crate::__data!(
            $union,
            $crate::generated::NoFields,
            |wire| $crate::generated::Choice::decode(wire),
            |self| match self {
                $(Self::$variant(value) => $crate::generated::AnyInput::into_expr(value),)*
            },
            #[inline]
            fn is_exact(wire: &$crate::generated::Wire) -> bool {
                $crate::generated::Choice::<Self>::is_exact(wire)
            }
        );

        impl ::std::clone::Clone for $union {
            #[inline]
            fn clone(&self) -> Self {
                match self {
                    $(Self::$variant(value) => Self::$variant(::std::clone::Clone::clone(value)),)*
                }
            }
        }

        impl ::std::fmt::Debug for $union {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self {
                    $(Self::$variant(value) => ::std::fmt::Debug::fmt(value, formatter),)*
                }
            }
        }
    };
}

/// `resource!(Firewall)`
#[doc(hidden)]
#[macro_export]
macro_rules! __resource {
    ($resource:ident) => {
        impl $crate::Resource for $resource {
            #[inline]
            fn handle(resource: &Self) -> $crate::generated::ResourceHandle {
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

        $crate::__input!($resource => $crate::Reference<Self>, |self| {
            $crate::generated::AnyInput::into_expr(self.0.reference::<$crate::Value>())
        });
    };
}
