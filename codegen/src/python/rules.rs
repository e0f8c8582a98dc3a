//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield",
];

pub const OUTPUT_FORM: &str = "{}_output";
pub const ARGS: &str = "{}Args";
pub const OUTPUT: &str = "{}Output";
/// The function that makes a variant's args with its tag filled in.
pub const CONSTRUCTOR: &str = "{}_args";

pub static RULES: Rules = Rules {
    cases: Cases {
        package: Case::Snake,
        module: Case::Snake,
        file: Case::Snake,
        ty: Case::Pascal,
        function: Case::Snake,
        property: Case::Snake,
        method: Case::Snake,
        enum_member: Case::UpperSnake,
        variant: Case::Pascal,
        variable: Case::Snake,
    },
    import: "pentaform_{name}",
    keywords: KEYWORDS,
    escape: trailing_underscore,
    members_may_be_keywords: false,
    members_may_match_owner: true,
    modules_share_scope: true,
    reserved: Reserved {
        root_modules: &["config"],
        root_declarations: &["config"],
        // With `_` before them, these are our own files and what `__init__.py` imports.
        files: &["config", "rt", "types"],
        resource: &["get", "get_with", "id", "opts", "urn"],
        arguments: &["opts"],
        object: &["apply", "or_else"],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Function, OUTPUT_FORM, Case::Snake),
        Derived::new(Kind::Object, ARGS, Case::Pascal),
        Derived::new(Kind::Object, OUTPUT, Case::Pascal),
        Derived::new(Kind::Object, CONSTRUCTOR, Case::Snake),
    ],
};
