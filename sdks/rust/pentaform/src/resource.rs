//! What all resources share, and references to them.

use std::fmt;
use std::marker::PhantomData;

use serde_json::json;

use crate::data::NoFields;
use crate::input::{AnyInput, Leaf};
use crate::session::Node;
use crate::wire::{Expr, Mismatch, Wire};
use crate::{Data, OptionalOutput, Output, Presence, Present};

/// A declared resource or component, as options take it. [`Component`](crate::Component) shows how
/// a type of your own becomes one.
pub trait Resource {
    /// Which one it is. This is no method, so that a property may be called `handle`.
    fn handle(resource: &Self) -> ResourceHandle;
}

/// A resource or component of any type.
#[derive(Debug, Clone, Copy)]
pub struct ResourceHandle {
    pub(crate) node: Node,
}

impl Resource for ResourceHandle {
    fn handle(resource: &Self) -> ResourceHandle {
        *resource
    }
}

/// The `Provider` of a package: an instance with a configuration of its own.
pub trait ProviderResource: Resource {}

impl<R: Resource> Resource for &R {
    fn handle(resource: &Self) -> ResourceHandle {
        R::handle(resource)
    }
}

impl<R: ProviderResource> ProviderResource for &R {}

/// The value of a property that refers to a resource of type `R`. As an input, give the resource.
pub struct Reference<R> {
    urn: String,
    token: String,
    id: Option<String>,
    resource: PhantomData<fn() -> R>,
}

impl<R> Reference<R> {
    /// The resource's URN.
    pub fn urn(&self) -> &str {
        &self.urn
    }

    /// The resource's id. A component has none.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

impl<R: 'static> Output<Reference<R>> {
    /// The URN of the resource referred to.
    #[track_caller]
    pub fn urn(self) -> Output<String> {
        self.apply(|reference| reference.urn)
    }

    /// The id of the resource referred to. A component has none.
    #[track_caller]
    pub fn id(self) -> OptionalOutput<String> {
        self.apply(|reference| reference.id)
    }
}

impl<R: 'static> OptionalOutput<Reference<R>> {
    /// The URN of the resource referred to.
    #[track_caller]
    pub fn urn(self) -> OptionalOutput<String> {
        self.apply(|reference| Some(reference?.urn))
    }

    /// The id of the resource referred to. A component has none.
    #[track_caller]
    pub fn id(self) -> OptionalOutput<String> {
        self.apply(|reference| reference?.id)
    }
}

impl<R> Clone for Reference<R> {
    fn clone(&self) -> Self {
        Self {
            urn: self.urn.clone(),
            token: self.token.clone(),
            id: self.id.clone(),
            resource: PhantomData,
        }
    }
}

impl<R> fmt::Debug for Reference<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Reference").field(&self.urn).finish()
    }
}

impl<R> Leaf for Reference<R> {}

impl<R: 'static> AnyInput for Reference<R> {
    type Value = Self;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        Ok(json!({ "reference": { "urn": self.urn, "type": self.token, "id": self.id } }))
    }
}

impl<R: 'static> Data for Reference<R> {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let reference = wire.get("reference");
        let reference = reference.ok_or_else(|| Mismatch::new("a resource", wire))?;
        Ok(Self {
            urn: Data::decode(&reference["urn"])?,
            token: Data::decode(&reference["type"])?,
            id: Data::decode(&reference["id"])?,
            resource: PhantomData,
        })
    }
}
