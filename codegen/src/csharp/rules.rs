//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words};

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "abstract", "as", "base", "bool", "break", "byte", "case", "catch", "char", "checked", "class",
    "const", "continue", "decimal", "default", "delegate", "do", "double", "else", "enum", "event",
    "explicit", "extern", "false", "finally", "fixed", "float", "for", "foreach", "goto", "if",
    "implicit", "in", "int", "interface", "internal", "is", "lock", "long", "namespace", "new",
    "null", "object", "operator", "out", "override", "params", "private", "protected", "public",
    "readonly", "ref", "return", "sbyte", "sealed", "short", "sizeof", "stackalloc", "static",
    "string", "struct", "switch", "this", "throw", "true", "try", "typeof", "uint", "ulong",
    "unchecked", "unsafe", "ushort", "using", "virtual", "void", "volatile", "while",
];

pub static RULES: Rules = Rules {
    cases: Cases {
        package: Case::Pascal,
        module: Case::Pascal,
        file: Case::Pascal,
        ty: Case::Pascal,
        function: Case::Pascal,
        property: Case::Pascal,
        method: Case::Pascal,
        enum_member: Case::Pascal,
        variant: Case::Pascal,
        variable: Case::Camel,
    },
    import: "Pentaform.{name}",
    keywords: KEYWORDS,
    escape: |keyword| format!("@{keyword}"),
    members_may_be_keywords: false,
    members_may_match_owner: false,
    modules_share_scope: true,
    reserved: Reserved {
        root_modules: &["config"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, "{}Args", Case::Pascal),
        Derived::new(Kind::Function, "{}Args", Case::Pascal),
        Derived::new(Kind::Object, "{}Args", Case::Pascal),
        Derived::new(Kind::Method, "{}Args", Case::Pascal),
    ],
    forbidden_file_suffixes: &[],
};
