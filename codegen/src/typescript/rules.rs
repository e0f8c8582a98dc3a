//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger",
    "default", "delete", "do", "else", "enum", "eval", "export", "extends", "false", "finally",
    "for", "function", "if", "implements", "import", "in", "instanceof", "interface", "let", "new",
    "null", "package", "private", "protected", "public", "return", "static", "super", "switch",
    "this", "throw", "true", "try", "typeof", "var", "void", "while", "with", "yield",
];

/// What a resource has already, or what the language looks for on any object.
#[rustfmt::skip]
const RESOURCE_MEMBERS: Words = &[
    "constructor", "hasOwnProperty", "id", "isPrototypeOf", "propertyIsEnumerable", "then", "toJSON",
    "toLocaleString", "toString", "urn", "valueOf",
];

pub const ARGS: &str = "{}Args";
pub const OUTPUT_FORM: &str = "{}Output";

pub static RULES: Rules = Rules {
    cases: Cases {
        package: Case::Camel,
        module: Case::Camel,
        file: Case::Camel,
        ty: Case::Pascal,
        function: Case::Camel,
        property: Case::Schema,
        method: Case::Camel,
        enum_member: Case::Pascal,
        variant: Case::Pascal,
        variable: Case::Camel,
    },
    import: "@pentaform/{folder}",
    keywords: KEYWORDS,
    escape: trailing_underscore,
    members_may_be_keywords: true,
    members_may_match_owner: true,
    modules_share_scope: true,
    reserved: Reserved {
        modules: &["globalThis", "then", "undefined"],
        root_modules: &["config"],
        // A module that exports `then` passes for a promise when it is imported.
        declarations: &["globalThis", "then", "undefined"],
        root_declarations: &["config"],
        resource: RESOURCE_MEMBERS,
        variables: &["options", "undefined"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, ARGS, Case::Pascal),
        Derived::new(Kind::Function, OUTPUT_FORM, Case::Camel),
        Derived::new(Kind::Function, ARGS, Case::Pascal),
        Derived::new(Kind::Object, ARGS, Case::Pascal),
        Derived::new(Kind::Union, ARGS, Case::Pascal),
        Derived::new(Kind::Method, ARGS, Case::Pascal),
    ],
};
