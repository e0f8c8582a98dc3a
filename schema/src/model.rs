//! The bound model: packages with every reference resolved to an id.
//!
//! One [`Model`] holds the schemas that were asked for and all that they refer to, so an id means
//! the same thing wherever it is met. Declarations are sorted by package and token, properties by
//! name.

use std::collections::BTreeMap;
use std::ops::Index;

use serde_json::Value as Json;

use crate::{Limits, Literal};

/// A schema's `language` object: per-language overrides, and our own additions under `pentaform`.
pub type Extensions = BTreeMap<String, Json>;

/// One of our own additions, or null.
pub fn addition<'a>(language: &'a Extensions, key: &str) -> &'a Json {
    language.get("pentaform").map_or(&Json::Null, |it| &it[key])
}

/// A set of bound packages. Index it with any id.
#[derive(Debug, Default)]
pub struct Model {
    pub packages: Vec<Package>,
    pub resources: Vec<Resource>,
    pub functions: Vec<Function>,
    pub objects: Vec<ObjectType>,
    pub enums: Vec<EnumType>,
    pub unions: Vec<UnionType>,
}

macro_rules! ids {
    ($($id:ident => $field:ident: $item:ty, $all:ident;)*) => {$(
        #[doc = concat!("A position in [`Model::", stringify!($field), "`].")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }

        impl Model {
            pub fn $all(&self) -> impl Iterator<Item = $id> + use<> {
                (0..self.$field.len()).map($id)
            }
        }
    )*};
}

ids! {
    PackageId => packages: Package, package_ids;
    ResourceId => resources: Resource, resource_ids;
    FunctionId => functions: Function, function_ids;
    ObjectId => objects: ObjectType, object_ids;
    EnumId => enums: EnumType, enum_ids;
    UnionId => unions: UnionType, union_ids;
}

#[derive(Debug)]
pub struct Package {
    pub name: String,
    /// Semantic, with no leading `v`; `0.0.0` when the schema has none.
    pub version: String,
    pub description: Option<String>,
    pub license: Option<String>,
    pub homepage: Option<String>,
    pub repository: Option<String>,
    /// False for a package that is here only because another refers to it.
    pub is_root: bool,
    /// The resource that makes an explicit provider instance. Its inputs are the provider's
    /// configuration, and its token is `pentaform:providers:<name>`.
    pub provider: ResourceId,
    /// The settings that a program can read from the stack's configuration.
    pub config: Vec<Property>,
    pub language: Extensions,
}

impl Package {
    /// The kind of provider that its schema names.
    pub fn provider_kind(&self) -> Option<&str> {
        addition(&self.language, "provider").as_str()
    }
}

/// The setting that holds the stack's name, beside those of packages such as `aws.region`.
pub const STACK_SETTING: &str = "pentaform.stack";

/// What every declaration has.
#[derive(Debug, Clone)]
pub struct Header {
    pub package: PackageId,
    /// As written in the schema. A derived declaration's token is made up, unique and stable.
    pub token: String,
    /// The module's path after `moduleFormat`; empty for `index`.
    pub module: Vec<String>,
    /// The token's last part, or the name proposed for a derived declaration.
    pub name: String,
    /// Made by the binder (a provider, a union, a function's result, a resource's state), so it
    /// yields its name to a declared one.
    pub derived: bool,
    pub description: Option<String>,
    pub deprecation: Option<String>,
    pub language: Extensions,
}

impl Header {
    /// The provider's own name for it.
    pub fn wire_name(&self) -> &str {
        wire_name(&self.language).unwrap_or(&self.name)
    }
}

fn wire_name(language: &Extensions) -> Option<&str> {
    addition(language, "wireName").as_str()
}

#[derive(Debug)]
pub struct Resource {
    pub header: Header,
    pub kind: ResourceKind,
    pub inputs: Vec<Property>,
    pub outputs: Vec<Property>,
    /// `stateInputs`: what a look-up by id may be told beforehand.
    pub state: Option<ObjectId>,
    pub methods: Vec<Method>,
    /// Tokens that this resource had before.
    pub aliases: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResourceKind {
    /// Has an id, and can be looked up by it.
    Custom,
    Component,
    Provider,
}

#[derive(Debug)]
pub struct Method {
    pub name: String,
    pub function: FunctionId,
}

#[derive(Debug)]
pub struct Function {
    pub header: Header,
    /// A method's `__self__` is not among them.
    pub inputs: Vec<Property>,
    /// `multiArgumentInputs`: positions in `inputs`, in the order of the parameters.
    pub positional: Option<Vec<usize>>,
    /// An inline result is a derived object type named `<Function>Result`.
    pub result: Option<Type>,
    /// Set for a method, which is not also a free function.
    pub receiver: Option<ResourceId>,
}

#[derive(Debug)]
pub struct ObjectType {
    pub header: Header,
    pub properties: Vec<Property>,
}

#[derive(Debug)]
pub struct EnumType {
    pub header: Header,
    /// `Bool`, `Int`, `Number` or `String`.
    pub base: Type,
    /// In the schema's order.
    pub members: Vec<EnumMember>,
}

#[derive(Debug)]
pub struct EnumMember {
    pub name: Option<String>,
    pub value: Literal,
    pub description: Option<String>,
    pub deprecation: Option<String>,
}

/// A `oneOf`. Equal unions of a package are one declaration, named after their variants
/// (`IntOrString`), in the module of the first variant that the package declares, or else the root.
#[derive(Debug)]
pub struct UnionType {
    pub header: Header,
    /// Two or more, distinct, in the schema's order; none is a union or `Any`.
    pub variants: Vec<Variant>,
    /// The property whose value tells the object variants apart.
    pub discriminator: Option<String>,
}

#[derive(Debug)]
pub struct Variant {
    /// A name for languages that need one: `String`, `StringList`, `Circle`.
    pub name: String,
    pub ty: Type,
    /// The discriminator's values for this variant.
    pub tags: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Property {
    /// The schema's spelling, which is the one on the wire and in state.
    pub name: String,
    pub ty: Type,
    /// As an output, always present. As an input, see [`Property::must_be_given`].
    pub required: bool,
    pub secret: bool,
    /// A field of an object type that only the provider sets, so it is no part of an input.
    pub output_only: bool,
    /// The only value it can have: `const`, or the one tag that a discriminator gives its object.
    pub constant: Option<Literal>,
    pub default: Option<Literal>,
    /// Variables that are tried, in order, before `default`.
    pub default_env: Vec<String>,
    /// `replaceOnChanges`: the engine replaces the resource when this changes.
    pub replace_on_changes: bool,
    /// `willReplaceOnChanges`: the provider is known to; for readers only.
    pub provider_replaces: bool,
    /// The engine holds known inputs to them.
    pub limits: Option<Box<Limits>>,
    pub description: Option<String>,
    pub deprecation: Option<String>,
    pub language: Extensions,
}

impl Property {
    /// The provider's own name for it.
    pub fn wire_name(&self) -> &str {
        wire_name(&self.language).unwrap_or(&self.name)
    }

    /// An input that its provider never gives back, and that state does not keep.
    pub fn is_write_only(&self) -> bool {
        addition(&self.language, "writeOnly") == true
    }

    /// Whether a program has to set it. The engine fills in constants and defaults.
    pub fn must_be_given(&self) -> bool {
        self.required
            && !self.output_only
            && self.constant.is_none()
            && self.default.is_none()
            && self.default_env.is_empty()
    }
}

/// `plain` leaves no trace here: the engine resolves every input before a provider sees it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Bool,
    /// 64 bits, signed.
    Int,
    Number,
    String,
    /// `Any` and `Json`, and what a reference that cannot be resolved falls back to.
    Any,
    /// An asset or an archive.
    Asset,
    Archive,
    List(Box<Type>),
    Map(Box<Type>),
    Object(ObjectId),
    Enum(EnumId),
    Union(UnionId),
    /// A reference to a resource of this type.
    Resource(ResourceId),
}

/// Anything that has a name in a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Decl {
    Resource(ResourceId),
    Function(FunctionId),
    Object(ObjectId),
    Enum(EnumId),
    Union(UnionId),
}

impl Decl {
    /// Whether it is a resource or a function, and so no type.
    pub fn is_callable(self) -> bool {
        matches!(self, Decl::Resource(_) | Decl::Function(_))
    }
}

/// Anything that has properties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Inputs(ResourceId),
    Outputs(ResourceId),
    Arguments(FunctionId),
    Object(ObjectId),
    Config(PackageId),
}

impl Owner {
    /// Whether reading this property of it always gives a value. A required setting may not, as
    /// a program can give it to each provider instead.
    pub fn always_has(self, property: &Property) -> bool {
        match self {
            Owner::Config(_) => property.default.is_some() || property.constant.is_some(),
            _ => property.required,
        }
    }
}

impl Model {
    /// Resources, functions and methods, objects, enums, then unions.
    pub fn declarations(&self) -> impl Iterator<Item = Decl> + use<> {
        (self.resource_ids().map(Decl::Resource))
            .chain(self.function_ids().map(Decl::Function))
            .chain(self.object_ids().map(Decl::Object))
            .chain(self.enum_ids().map(Decl::Enum))
            .chain(self.union_ids().map(Decl::Union))
    }

    pub fn header(&self, decl: Decl) -> &Header {
        match decl {
            Decl::Resource(id) => &self[id].header,
            Decl::Function(id) => &self[id].header,
            Decl::Object(id) => &self[id].header,
            Decl::Enum(id) => &self[id].header,
            Decl::Union(id) => &self[id].header,
        }
    }

    pub fn properties(&self, owner: Owner) -> &[Property] {
        match owner {
            Owner::Inputs(id) => &self[id].inputs,
            Owner::Outputs(id) => &self[id].outputs,
            Owner::Arguments(id) => &self[id].inputs,
            Owner::Object(id) => &self[id].properties,
            Owner::Config(id) => &self[id].config,
        }
    }

    /// The property of `owner` with this schema name.
    pub fn property(&self, owner: Owner, name: &str) -> Option<&Property> {
        Some(&self.properties(owner)[self.property_position(owner, name)?])
    }

    /// Its position among [`Model::properties`].
    pub fn property_position(&self, owner: Owner, name: &str) -> Option<usize> {
        let properties = self.properties(owner);
        (properties.binary_search_by(|it| it.name.as_str().cmp(name))).ok()
    }
}
