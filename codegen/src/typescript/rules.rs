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
        root_modules: &["config"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, "{}Args", Case::Pascal),
        Derived::new(Kind::Function, "{}Output", Case::Camel),
        Derived::new(Kind::Function, "{}Args", Case::Pascal),
        Derived::new(Kind::Object, "{}Args", Case::Pascal),
        Derived::new(Kind::Method, "{}Args", Case::Pascal),
    ],
    forbidden_file_suffixes: &[],
};
