//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

pub static RULES: Rules = Rules {
    cases: Cases {
        package: Case::Snake,
        module: Case::Snake,
        file: Case::Snake,
        ty: Case::Pascal,
        function: Case::Snake,
        property: Case::Snake,
        method: Case::Snake,
        enum_member: Case::Pascal,
        variant: Case::Pascal,
        variable: Case::Snake,
    },
    import: "pentaform_{name}",
    keywords: KEYWORDS,
    escape: |keyword| match keyword {
        "Self" | "crate" | "self" | "super" => trailing_underscore(keyword),
        _ => format!("r#{keyword}"),
    },
    members_may_be_keywords: false,
    members_may_match_owner: true,
    modules_share_scope: false,
    reserved: Reserved {
        root_modules: &["config"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, "{}Args", Case::Pascal),
        Derived::new(Kind::Function, "{}_output", Case::Snake),
        Derived::new(Kind::Function, "{}Args", Case::Pascal),
        Derived::new(Kind::Object, "{}Args", Case::Pascal),
        Derived::new(Kind::Method, "{}Args", Case::Pascal),
    ],
    forbidden_file_suffixes: &[],
};
