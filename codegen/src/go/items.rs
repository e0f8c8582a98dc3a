//! The top-level items of a source file, as the templates get them.

use serde::Serialize;

use crate::signature::Signature;

/// Each is printed by the template of its name. A `doc` is whole comment lines.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Item {
    /// Its blank field forbids `==` and literals without keys, which a new property could break.
    /// That also spares the compiler an equality function.
    Struct {
        doc: String,
        name: String,
        fields: Vec<Field>,
        /// The type that it is an input of.
        input_of: Option<String>,
    },
    Output {
        name: String,
        plain: String,
        getters: Vec<Getter>,
    },
    Resource {
        doc: String,
        name: String,
        base: &'static str,
        getters: Vec<Getter>,
    },
    Constructor {
        doc: String,
        signature: Signature,
        resource: String,
        base: &'static str,
        token: String,
    },
    Lookup {
        doc: String,
        signature: Signature,
        resource: String,
        token: String,
        has_state: bool,
    },
    Function {
        doc: String,
        signature: Signature,
        output_doc: String,
        output_signature: Signature,
        result: Option<String>,
        call: Call,
    },
    Method {
        doc: String,
        signature: Signature,
        call: Call,
    },
    Enum {
        doc: String,
        name: String,
        base: &'static str,
    },
    Constants {
        ty: String,
        members: Vec<Constant>,
    },
    Config {
        package: String,
        getters: Vec<Getter>,
    },
    Alias {
        doc: String,
        name: String,
        target: String,
    },
}

impl Item {
    pub fn template(&self) -> &'static str {
        match self {
            Item::Struct { .. } => "struct",
            Item::Output { .. } => "output",
            Item::Resource { .. } => "resource",
            Item::Constructor { .. } => "constructor",
            Item::Lookup { .. } => "lookup",
            Item::Function { .. } => "function",
            Item::Method { .. } => "method",
            Item::Enum { .. } => "enum",
            Item::Constants { .. } => "constants",
            Item::Config { .. } => "config",
            Item::Alias { .. } => "alias",
        }
    }
}

#[derive(Serialize)]
pub struct Field {
    pub doc: String,
    pub name: String,
    pub ty: String,
    pub tag: String,
}

#[derive(Serialize)]
pub struct Getter {
    pub doc: String,
    pub name: String,
    pub ty: String,
    /// The schema's name, as a literal.
    pub key: String,
}

#[derive(Serialize)]
pub struct Constant {
    pub doc: String,
    pub name: String,
    pub value: String,
}

/// What a function's forms and a method have in common.
#[derive(Serialize)]
pub struct Call {
    pub token: String,
    /// The expression that holds all arguments.
    pub args: String,
    pub output: String,
}
