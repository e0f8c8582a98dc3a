//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for",
    "func", "go", "goto", "if", "import", "interface", "map", "package", "range", "return",
    "select", "struct", "switch", "type", "var",
];

pub static RULES: Rules = Rules {
    cases: Cases {
        package: Case::Flat,
        module: Case::Flat,
        file: Case::Snake,
        ty: Case::Pascal,
        function: Case::Pascal,
        property: Case::Pascal,
        method: Case::Pascal,
        enum_member: Case::Pascal,
        variant: Case::Pascal,
        variable: Case::Camel,
    },
    import: "pentaform/{folder}",
    keywords: KEYWORDS,
    escape: trailing_underscore,
    members_may_be_keywords: false,
    members_may_match_owner: true,
    modules_share_scope: false,
    reserved: Reserved {
        root_modules: &["config"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, "New{}", Case::Pascal),
        Derived::new(Kind::Resource, "{}Args", Case::Pascal),
        Derived::new(Kind::Function, "{}Output", Case::Pascal),
        Derived::new(Kind::Function, "{}Args", Case::Pascal),
        Derived::new(Kind::Object, "{}Args", Case::Pascal),
        Derived::new(Kind::Method, "{}Args", Case::Pascal),
        Derived::new(Kind::Enum, "{}{member}", Case::Pascal),
    ],
    forbidden_file_suffixes: &[],
};
