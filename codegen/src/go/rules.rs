//! How names are spelled.

use crate::names::{Case, Cases, Derived, Kind, Reserved, Rules, Words, trailing_underscore};

pub const NEW: &str = "New{}";
pub const ARGS: &str = "{}Args";
pub const OUTPUT: &str = "{}Output";
/// Not `Get{}`, which a provider's function of the same subject usually has.
pub const GET: &str = "Get{}ByID";
pub const GET_WITH: &str = "Get{}With";
pub const MEMBER: &str = "{}{member}";

#[rustfmt::skip]
const KEYWORDS: Words = &[
    "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for",
    "func", "go", "goto", "if", "import", "interface", "map", "package", "range", "return",
    "select", "struct", "switch", "type", "var",
];

/// What generated code calls by a lower-case name, so that no import or variable may hide it.
#[rustfmt::skip]
pub const LOCALS: Words = &[
    "any", "args", "bool", "ctx", "err", "error", "false", "float64", "id", "int", "int64", "name",
    "nil", "o", "opts", "pf", "r", "raw", "result", "shared", "state", "string", "true", "v",
];

/// Folders and package names that mean something to the `go` command.
const SPECIAL_PACKAGES: Words = &[
    "documentation",
    "init",
    "internal",
    "main",
    "testdata",
    "vendor",
];

/// Our own members, and the methods whose signature `go vet` prescribes.
#[rustfmt::skip]
macro_rules! members {
    ($($own:literal),*) => {&[
        $($own,)* "InputOf", "GobDecode", "GobEncode", "MarshalJSON", "MarshalText", "MarshalXML",
        "ReadByte", "ReadRune", "UnmarshalJSON", "UnmarshalXML", "UnreadByte", "UnreadRune",
        "WriteByte",
    ]};
}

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
    import: "pentaform.local/{name}",
    keywords: KEYWORDS,
    escape: trailing_underscore,
    members_may_be_keywords: false,
    members_may_match_owner: true,
    modules_share_scope: false,
    reserved: Reserved {
        packages: SPECIAL_PACKAGES,
        modules: SPECIAL_PACKAGES,
        root_declarations: &["PackageConfig", "NewPackageConfig"],
        files: &["config", "doc", "types"],
        resource: members![
            "ID",
            "URN",
            "ComponentResource",
            "CustomResource",
            "ProviderResource"
        ],
        object: members!["RawNode"],
        config: members![],
        variants: &["InputOf"],
        variables: &[
            "any", "bool", "ctx", "err", "error", "false", "float64", "int", "nil", "opts", "pf",
            "r", "raw", "result", "shared", "string", "true",
        ],
        ..Reserved::NONE
    },
    derived: &[
        Derived::new(Kind::Resource, NEW, Case::Pascal),
        Derived::new(Kind::Resource, ARGS, Case::Pascal),
        Derived::new(Kind::Function, OUTPUT, Case::Pascal),
        Derived::new(Kind::Function, ARGS, Case::Pascal),
        Derived::new(Kind::Object, ARGS, Case::Pascal),
        Derived::new(Kind::Object, OUTPUT, Case::Pascal),
        Derived::new(Kind::Union, ARGS, Case::Pascal),
        Derived::new(Kind::Method, ARGS, Case::Pascal),
        Derived::new(Kind::Enum, MEMBER, Case::Pascal),
        Derived::new(Kind::Resource, GET, Case::Pascal),
        Derived::new(Kind::Resource, GET_WITH, Case::Pascal),
    ],
};
