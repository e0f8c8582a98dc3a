//! The keys that each kind of object in a schema may have.

pub type Keys = &'static [&'static str];

pub const PACKAGE: Keys = &[
    "$schema",
    "allowedPackageNames",
    "attribution",
    "config",
    "dependencies",
    "description",
    "displayName",
    "functions",
    "homepage",
    "keywords",
    "language",
    "license",
    "logoUrl",
    "meta",
    "name",
    "namespace",
    "parameterization",
    "pluginDownloadURL",
    "provider",
    "publisher",
    "repository",
    "resources",
    "types",
    "version",
];
pub const META: Keys = &["moduleFormat", "supportPack"];
pub const CONFIG: Keys = &["defaults", "variables"];

pub const TYPE: Keys = &[
    "$ref",
    "additionalProperties",
    "discriminator",
    "items",
    "oneOf",
    "plain",
    "type",
];
pub const DISCRIMINATOR: Keys = &["mapping", "propertyName"];
pub const PROPERTY: Keys = &[
    "const",
    "default",
    "defaultInfo",
    "deprecationMessage",
    "description",
    "language",
    "replaceOnChanges",
    "secret",
    "willReplaceOnChanges",
];
pub const DEFAULT_INFO: Keys = &["environment", "language"];
pub const LIMITS: Keys = &[
    "allowed",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "items",
    "maxLength",
    "maximum",
    "minLength",
    "minimum",
    "multipleOf",
    "pattern",
];

pub const HEADER: Keys = &[
    "deprecationMessage",
    "description",
    "isOverlay",
    "language",
    "overlaySupportedLanguages",
];
pub const OBJECT: Keys = &["plain", "properties", "required", "type"];
pub const ENUM: Keys = &["enum", "type"];
pub const MEMBER: Keys = &["deprecationMessage", "description", "name", "value"];
pub const RESOURCE: Keys = &[
    "aliases",
    "inputProperties",
    "isComponent",
    "listInputs",
    "methods",
    "plainInputs",
    "requiredInputs",
    "stateInputs",
];
pub const ALIAS: Keys = &["name", "project", "type"];
pub const FUNCTION: Keys = &[
    "inputs",
    "multiArgumentInputs",
    "outputs",
    "plain",
    "returnType",
];
