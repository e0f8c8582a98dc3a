//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

pub const ARGS: &str = "{}Args";
/// What an output of an object dereferences to.
pub const OUTPUT_VIEW: &str = "{}Output";
pub const OUTPUT_FORM: &str = "{}_output";
/// The variant that keeps an enum open.
pub const UNRECOGNIZED: &str = "Unrecognized";

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The methods of all args, and `own`. Those of `Input` and the prelude count, as a call would reach
/// them before a property of the same name.
macro_rules! methods {
    ($($own:literal),*) => {
        &["clone", "clone_from", "clone_into", "into", "into_output", "new", "to_owned", "try_into", $($own),*]
    };
}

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
        modules: &["mod", "rt"],
        // A module here is also a feature, and Cargo has its own use for `default`.
        root_modules: &["config", "default", "lib", "main", "unset"],
        declarations: &["rt"],
        resource: methods!["get", "get_with", "id", "urn"],
        arguments: methods![],
        object: methods!["apply", "or", "then"],
        enum_members: &[UNRECOGNIZED],
        variables: &["ctx", "options"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, ARGS, Case::Pascal),
        Derived::new(Kind::Function, OUTPUT_FORM, Case::Snake),
        Derived::new(Kind::Function, ARGS, Case::Pascal),
        Derived::new(Kind::Object, ARGS, Case::Pascal),
        Derived::new(Kind::Object, OUTPUT_VIEW, Case::Pascal),
        Derived::new(Kind::Method, ARGS, Case::Pascal),
    ],
};
