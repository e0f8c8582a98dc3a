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

/// What every class inherits, and then `more`.
macro_rules! inherited_and {
    ($($more:literal),*) => {
        &[
            "Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals",
            "ToString", $($more),*
        ]
    };
}

/// A package is a namespace beside the core's types, and an alias beside the global namespaces.
#[rustfmt::skip]
const PACKAGES: Words = &[
    "Microsoft", "Program", "System", "Sdk", "Testing",
    "Alias", "Archive", "Asset", "AssetOrArchive", "CollectionOutputExtensions", "Component",
    "Config", "CustomResource", "Deployment", "Draft", "Input", "InvokeOptions", "Log",
    "OptionalClassExtensions", "OptionalStructExtensions", "Output", "PentaformException",
    "ProviderResource", "Reference", "Resource", "ResourceOptions", "StackReference", "Timeouts",
];

pub const ARGS: &str = "{}Args";
/// An object's output, or a function's output form.
pub const OUTPUT: &str = "{}Output";
pub const OPTIONAL_OUTPUT: &str = "{}OptionalOutput";

/// The class of each module that holds its functions.
pub const FUNCTIONS: &str = "Functions";
pub const CONFIG: &str = "Config";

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
        packages: PACKAGES,
        modules: &[FUNCTIONS],
        // MSBuild compiles nothing in the folders that it writes to.
        root_modules: &[CONFIG, "bin", "obj"],
        declarations: &[FUNCTIONS],
        root_declarations: &[CONFIG],
        // A class cannot be named like its own methods.
        resource_names: &["Get", "GetWith"],
        files: &[],
        resource: inherited_and!("Get", "GetWith", "Id", "Urn"),
        arguments: inherited_and!(),
        object: inherited_and!("Apply", "NotSerializable", "Or", "Then"),
        config: inherited_and!("Config"),
        enum_members: inherited_and!(),
        variants: inherited_and!("NotSerializable", "Value"),
        variables: &["callerFile", "callerLine", "options"],
    },
    derived: &[
        Derived::new(Kind::Resource, ARGS, Case::Pascal),
        Derived::new(Kind::Function, ARGS, Case::Pascal),
        Derived::new(Kind::Function, OUTPUT, Case::Pascal),
        Derived::new(Kind::Object, ARGS, Case::Pascal),
        Derived::new(Kind::Object, OUTPUT, Case::Pascal),
        Derived::new(Kind::Object, OPTIONAL_OUTPUT, Case::Pascal),
        Derived::new(Kind::Union, ARGS, Case::Pascal),
        Derived::new(Kind::Method, ARGS, Case::Pascal),
    ],
};
