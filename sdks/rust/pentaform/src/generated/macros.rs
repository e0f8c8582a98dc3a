//! The trait implementations that generated types share, and those of enums and unions. They are smaller than derived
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
