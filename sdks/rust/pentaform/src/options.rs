//! How a resource is managed, and how a function is called.

use std::rc::Rc;
use std::time::Duration;

use serde_json::Map;

use crate::transform::Transform;
use crate::wire::Wire;
use crate::{Draft, ProviderResource, Resource, session};

/// Options in their wire form.
#[derive(Debug, Clone, Default)]
struct Fields(Map<String, Wire>);

impl Fields {
    fn set(mut self, key: &str, value: impl Into<Wire>) -> Self {
        self.0.insert(key.to_owned(), value.into());
        self
    }

    fn append(mut self, key: &str, items: impl IntoIterator<Item = Wire>) -> Self {
        let list = self.0.entry(key).or_insert(Wire::Array(Vec::new()));
        if let Wire::Array(list) = list {
            list.extend(items);
        }
        self
    }

    fn paths(self, key: &str, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        self.append(key, paths.into_iter().map(|path| path.into().into()))
    }
}

fn node(resource: impl Resource) -> Wire {
    Resource::handle(&resource).node.id.into()
}

/// How a resource is managed. Options that take lists add up when they are given again.
///
/// A path is text such as `tags.Name` or `rules[*].port`, in Rust's spelling or the schema's.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    fields: Fields,
    transforms: Vec<Transform>,
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the resource a child of `parent`, which becomes part of its identity.
    pub fn parent(self, parent: impl Resource) -> Self {
        self.with(|fields| fields.set("parent", node(parent)))
    }

    /// Uses this provider instead of the package's default one.
    pub fn provider(self, provider: impl ProviderResource) -> Self {
        self.with(|fields| fields.set("provider", node(provider)))
    }

    /// Waits for `resource`, though no input refers to it.
    pub fn depends_on(self, resource: impl Resource) -> Self {
        self.depends_on_all([resource])
    }

    /// Waits for each of `resources`.
    pub fn depends_on_all(self, resources: impl IntoIterator<Item: Resource>) -> Self {
        self.with(|fields| fields.append("dependsOn", resources.into_iter().map(node)))
    }

    /// Skips the deletion when `resource` is being deleted too, as that takes this one with it.
    pub fn deleted_with(self, resource: impl Resource) -> Self {
        self.with(|fields| fields.set("deletedWith", node(resource)))
    }

    /// Refuses to delete or replace the resource.
    pub fn protect(self) -> Self {
        self.protect_if(true)
    }

    /// Turns protection on or off, whatever the parent has.
    pub fn protect_if(self, protect: bool) -> Self {
        self.with(|fields| fields.set("protect", protect))
    }

    /// In a replacement, makes the new object before it deletes the old one.
    pub fn create_before_delete(self) -> Self {
        self.with(|fields| fields.set("createBeforeDelete", true))
    }

    /// On deletion, forgets the object and leaves it in place.
    pub fn retain_on_delete(self) -> Self {
        self.with(|fields| fields.set("retainOnDelete", true))
    }

    /// Adopts the existing object with this id instead of making one.
    pub fn import(self, id: impl Into<String>) -> Self {
        self.with(|fields| fields.set("import", id.into()))
    }

    /// Keeps these inputs as they were when the resource was made.
    pub fn ignore_changes(self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        self.with(|fields| fields.paths("ignoreChanges", paths))
    }

    /// Replaces the resource when one of these inputs changes.
    pub fn replace_on_changes(self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        self.with(|fields| fields.paths("replaceOnChanges", paths))
    }

    /// Treats these outputs as secret.
    pub fn additional_secret_outputs(self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        self.with(|fields| fields.paths("additionalSecretOutputs", paths))
    }

    /// Names identities that the resource had before, so that it is moved and not made anew.
    pub fn aliases(self, aliases: impl IntoIterator<Item = Alias>) -> Self {
        let aliases = aliases.into_iter().map(|Alias(fields)| fields.0.into());
        self.with(|fields| fields.append("aliases", aliases))
    }

    /// Gives descendants these providers, each for the resources of its own package.
    pub fn providers(self, providers: impl IntoIterator<Item: ProviderResource>) -> Self {
        self.with(|fields| fields.append("providers", providers.into_iter().map(node)))
    }

    /// Limits how long the provider may take.
    pub fn timeouts(self, timeouts: Timeouts) -> Self {
        self.with(|fields| fields.set("timeouts", timeouts.0.0))
    }

    /// Lets `transform` edit this resource, and each descendant, before it is declared. A resource's
    /// own transforms run first, and then those of each ancestor, nearest first.
    pub fn transform(mut self, transform: impl Fn(&mut Draft) + 'static) -> Self {
        self.transforms.push(Rc::new(transform));
        self
    }

    fn with(mut self, change: impl FnOnce(Fields) -> Fields) -> Self {
        self.fields = change(self.fields);
        self
    }

    pub(crate) fn parent_node(&self) -> Option<u64> {
        self.fields.0.get("parent")?.as_u64()
    }

    /// Its own transforms, and then those that it inherits.
    pub(crate) fn transforms(&self) -> Vec<Transform> {
        let mut transforms = self.transforms.clone();
        if let Some(parent) = self.parent_node() {
            transforms.extend(session::transforms_of(parent));
        }
        transforms
    }

    pub(crate) fn into_wire(self) -> Wire {
        self.fields.0.into()
    }
}

/// How long a provider may take over each operation.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Timeouts(Fields);

impl Timeouts {
    /// The provider's own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The limit on making the object.
    pub fn create(self, limit: Duration) -> Self {
        Self(self.0.set("create", limit.as_secs_f64()))
    }

    /// The limit on changing it.
    pub fn update(self, limit: Duration) -> Self {
        Self(self.0.set("update", limit.as_secs_f64()))
    }

    /// The limit on deleting it.
    pub fn delete(self, limit: Duration) -> Self {
        Self(self.0.set("delete", limit.as_secs_f64()))
    }
}

/// An earlier identity of a resource. What is left out is as it is now.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Alias(Fields);

impl Alias {
    /// The present identity.
    pub fn new() -> Self {
        Self::default()
    }

    /// The logical name that it had.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self(self.0.set("name", name.into()))
    }

    /// The type that it had, as a token such as `host:index:File`.
    pub fn type_(self, token: impl Into<String>) -> Self {
        Self(self.0.set("type", token.into()))
    }

    /// The parent that it had.
    pub fn parent(self, parent: impl Resource) -> Self {
        Self(self.0.set("parent", node(parent)))
    }

    /// It had no parent.
    pub fn no_parent(self) -> Self {
        Self(self.0.set("noParent", true))
    }

    /// The whole URN that it had.
    pub fn urn(self, urn: impl Into<String>) -> Self {
        Self(self.0.set("urn", urn.into()))
    }
}

/// How a function is called.
#[derive(Clone, Default)]
#[must_use]
pub struct InvokeOptions(Options);

impl InvokeOptions {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses the provider that a child of `parent` would.
    pub fn parent(self, parent: impl Resource) -> Self {
        Self(self.0.parent(parent))
    }

    /// Uses this provider instead of the package's default one.
    pub fn provider(self, provider: impl ProviderResource) -> Self {
        Self(self.0.provider(provider))
    }

    /// Waits for `resource`. Only a function's output form can wait.
    pub fn depends_on(self, resource: impl Resource) -> Self {
        Self(self.0.depends_on(resource))
    }

    /// Waits for each of `resources`.
    pub fn depends_on_all(self, resources: impl IntoIterator<Item: Resource>) -> Self {
        Self(self.0.depends_on_all(resources))
    }

    pub(crate) fn into_wire(self) -> Wire {
        self.0.into_wire()
    }
}
