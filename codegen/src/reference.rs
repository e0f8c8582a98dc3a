//! What the reference docs ask of a language. Each answer comes from the code that writes its SDK.

use pentaform_schema::{Decl, EnumId, FunctionId, Model, ResourceId, Type};

use crate::layout::{Sdk, declaration_in};

/// Whether a program gives a value or reads it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
}

/// Code as a program would write it, without the private aliases of generated files.
pub trait Reference {
    /// The line that brings a declaration within reach.
    fn import(&self, sdk: &Sdk, decl: Decl) -> String;

    /// A declaration's name with its package or module.
    fn path(&self, sdk: &Sdk, decl: Decl) -> String {
        sdk.names.qualified(decl)
    }

    /// A type, without the wrapper that lets every property be an output.
    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String;

    /// What a function's input is called where the arguments come one by one.
    fn parameter(&self, sdk: &Sdk, id: FunctionId, position: usize) -> String {
        sdk.names.parameters(id).swap_remove(position)
    }

    fn enum_member(&self, sdk: &Sdk, id: EnumId, position: usize) -> String {
        let own = sdk.names.declaration(Decl::Enum(id));
        format!("{own}.{}", sdk.names.enum_members(id)[position])
    }

    /// What the core calls a resource's id and its URN.
    fn identity(&self) -> [&'static str; 2] {
        ["id", "urn"]
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String;

    /// The ways to read a custom resource that exists.
    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String;

    /// A function's plain form and its output form.
    fn function(&self, sdk: &Sdk, id: FunctionId) -> String;

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String;
}

/// `members` with an empty line between them, and `indent` before each of their lines.
pub fn indented(members: impl IntoIterator<Item = String>, indent: &str) -> String {
    let members = members.into_iter();
    let members = members.map(|it| format!("{indent}{}", it.replace('\n', &format!("\n{indent}"))));
    Vec::from_iter(members).join("\n\n")
}

/// The declaration that a type names and, if that is a union, those that its variants name.
pub fn named_in(model: &Model, ty: &Type) -> Vec<Decl> {
    let mut named = Vec::from_iter(declaration_in(ty));
    if let [Decl::Union(id)] = named[..] {
        let variants = model[id].variants.iter();
        named.extend(variants.flat_map(|variant| named_in(model, &variant.ty)));
    }
    named
}

/// Code in pieces: its words, and what is between them.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut rest = code;
    std::iter::from_fn(move || {
        let kind = is_word(rest.chars().next()?);
        let piece;
        (piece, rest) = rest.split_at(rest.find(|c| is_word(c) != kind).unwrap_or(rest.len()));
        Some(piece)
    })
}

/// A value's type with the args of its objects, which `pattern` names, in place of the objects.
pub fn with_args(sdk: &Sdk, ty: &Type, value: &str, pattern: &str) -> String {
    let named = named_in(&sdk.model, ty);
    let given = words(value).map(|word| {
        let is_named =
            |it: &&Decl| matches!(it, Decl::Object(_)) && sdk.names.declaration(**it) == word;
        let object = named.iter().find(is_named);
        object.map_or(word, |&object| sdk.names.derived(object, pattern))
    });
    given.collect()
}
