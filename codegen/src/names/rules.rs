//! What a language tells the naming pass.

use super::Case;

pub type Words = &'static [&'static str];

#[derive(Debug)]
pub struct Rules {
    pub cases: Cases,
    /// What a program imports, from a package's `{name}` or `{folder}`: `pentaform_{name}`.
    pub import: &'static str,
    pub keywords: Words,
    /// Makes a keyword usable: `class_`, `r#type`, `@event`.
    pub escape: fn(&str) -> String,
    /// Whether a property, method, enum member or variant may be a keyword as it stands.
    pub members_may_be_keywords: bool,
    /// Whether a member may have the name of its declaration, or of one derived from that.
    pub members_may_match_owner: bool,
    /// Whether a module's declarations must differ from its submodules.
    pub modules_share_scope: bool,
    pub reserved: Reserved,
    /// An earlier one wins a clash with a later one.
    pub derived: &'static [Derived],
}

#[derive(Debug)]
pub struct Cases {
    pub package: Case,
    pub module: Case,
    pub file: Case,
    /// Resources, objects, enums and unions.
    pub ty: Case,
    pub function: Case,
    pub property: Case,
    pub method: Case,
    pub enum_member: Case,
    pub variant: Case,
    /// Positional parameters, and a program's variables.
    pub variable: Case,
}

/// Names that generated code uses itself, as they are spelled in the language.
#[derive(Debug)]
pub struct Reserved {
    pub packages: Words,
    /// Modules at any depth. Case is ignored, as they are folders.
    pub modules: Words,
    /// More of them, directly in a package: `config`.
    pub root_modules: Words,
    /// Declarations and derived names in any module.
    pub declarations: Words,
    /// More of them, in a package's root module.
    pub root_declarations: Words,
    /// More of them, for resources alone.
    pub resource_names: Words,
    /// File stems. Case is ignored.
    pub files: Words,
    /// A resource's inputs, outputs and methods, which are named together.
    pub resource: Words,
    /// A function's or method's arguments.
    pub arguments: Words,
    /// An object's properties, in all its forms: args, value and output.
    pub object: Words,
    pub config: Words,
    pub enum_members: Words,
    pub variants: Words,
    pub variables: Words,
}

impl Reserved {
    pub const NONE: Reserved = Reserved {
        packages: &[],
        modules: &[],
        root_modules: &[],
        declarations: &[],
        root_declarations: &[],
        resource_names: &[],
        files: &[],
        resource: &[],
        arguments: &[],
        object: &[],
        config: &[],
        enum_members: &[],
        variants: &[],
        variables: &[],
    };
}

/// One more name that a backend needs in the module, for each declaration of a kind.
#[derive(Debug, Clone, Copy)]
pub struct Derived {
    pub of: Kind,
    /// `{}` is the declaration's name: `{}Args`, `New{}`, `{}_output`. With `{member}` there is a
    /// name for each enum member or union variant: `{}{member}`.
    pub pattern: &'static str,
    /// The case of what is put into the pattern.
    pub case: Case,
}

impl Derived {
    pub const fn new(of: Kind, pattern: &'static str, case: Case) -> Derived {
        Derived { of, pattern, case }
    }
}

/// Kinds of declaration. An earlier one wins a clash with a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Providers and components too.
    Resource,
    Function,
    Object,
    Enum,
    Union,
    /// A method's function. Only its derived names are in the module, which is its receiver's.
    Method,
}

impl Kind {
    /// What is added to a name that is taken.
    pub(super) fn word(self) -> &'static str {
        match self {
            Kind::Resource => "Resource",
            Kind::Function => "Function",
            Kind::Object => "Type",
            Kind::Enum => "Enum",
            Kind::Union => "Union",
            Kind::Method => "Method",
        }
    }
}

/// The usual [`Rules::escape`].
pub fn trailing_underscore(keyword: &str) -> String {
    format!("{keyword}_")
}
