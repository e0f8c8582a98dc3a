//! The messages of the plugin protocol, with just the fields that we use.
//!
//! Versions 5 and 6 differ only in the names of calls and in the later fields of an attribute.

use std::collections::BTreeMap;

use pentaform_runtime::messages;
use prost::Message;

/// A call's names in versions 5 and 6.
pub trait Call: Message + 'static {
    const NAMES: [&str; 2];
    type Reply: Message + Default + 'static;
}

macro_rules! calls {
    ($($request:ty => $reply:ty, $five:literal, $six:literal;)*) => {$(
        impl Call for $request {
            const NAMES: [&str; 2] = [$five, $six];
            type Reply = $reply;
        }
    )*};
}

calls! {
    GetSchema => SchemaReply, "GetSchema", "GetProviderSchema";
    GetIdentities => IdentitiesReply, "GetResourceIdentitySchemas", "GetResourceIdentitySchemas";
    ValidateProvider => ProviderVerdict, "PrepareProviderConfig", "ValidateProviderConfig";
    Configure => Verdict, "Configure", "ConfigureProvider";
    ValidateResource => Verdict, "ValidateResourceTypeConfig", "ValidateResourceConfig";
    ValidateData => Verdict, "ValidateDataSourceConfig", "ValidateDataResourceConfig";
    UpgradeState => UpgradedState, "UpgradeResourceState", "UpgradeResourceState";
    UpgradeIdentity => UpgradedIdentity, "UpgradeResourceIdentity", "UpgradeResourceIdentity";
    Read => ReadReply, "ReadResource", "ReadResource";
    Plan => PlanReply, "PlanResourceChange", "PlanResourceChange";
    Apply => ApplyReply, "ApplyResourceChange", "ApplyResourceChange";
    Import => ImportReply, "ImportResourceState", "ImportResourceState";
    ReadData => DataReply, "ReadDataSource", "ReadDataSource";
    Stop => StopReply, "Stop", "StopProvider";
}

pub const SEVERITY_WARNING: i32 = 2;

/// We take write-only attributes, and no deferred changes.
pub const CAPABILITIES: Option<ClientCapabilities> = Some(ClientCapabilities { write_only: true });

messages! {
    DynamicValue {
        1 msgpack: Vec<u8> = (bytes),
        2 json: Vec<u8> = (bytes),
    }
    RawState {
        1 json: String = (string),
    }
    Identity {
        1 data: Option<DynamicValue> = (message, optional),
    }
    Diagnostic {
        1 severity: i32 = (int32),
        2 summary: String = (string),
        3 detail: String = (string),
        4 path: Option<AttributePath> = (message, optional),
    }
    AttributePath {
        1 steps: Vec<PathStep> = (message, repeated),
    }
    /// Has one of its fields.
    PathStep {
        1 attribute: Option<String> = (string, optional),
        2 key: Option<String> = (string, optional),
        3 index: Option<i64> = (int64, optional),
    }
    ClientCapabilities {
        2 write_only: bool = (bool),
    }
    ServerCapabilities {
        1 plan_destroy: bool = (bool),
        2 schema_call_is_optional: bool = (bool),
    }
    Deferred {}
    Output {
        2 data: Vec<u8> = (bytes),
    }

    GetSchema {}
    /// Each [`Schema`] stays encoded until it is needed.
    SchemaReply {
        1 provider: Vec<u8> = (bytes),
        2 resources: BTreeMap<String, Vec<u8>> = (btree_map = "string, bytes"),
        3 data_sources: BTreeMap<String, Vec<u8>> = (btree_map = "string, bytes"),
        4 diagnostics: Vec<Diagnostic> = (message, repeated),
        5 provider_meta: Option<Schema> = (message, optional),
        6 capabilities: ServerCapabilities = (message, required),
    }
    Schema {
        1 version: i64 = (int64),
        2 block: Block = (message, required),
    }
    /// Each attribute is read as an [`Attribute`], and as an [`Attribute5`] or [`Attribute6`].
    Block {
        2 attributes: Vec<Vec<u8>> = (bytes, repeated),
        3 blocks: Vec<NestedBlock> = (message, repeated),
        4 description: String = (string),
        6 deprecated: bool = (bool),
    }
    NestedBlock {
        1 name: String = (string),
        2 block: Block = (message, required),
        3 nesting: i32 = (int32),
        4 min_items: u64 = (uint64),
        5 max_items: u64 = (uint64),
    }
    Attribute {
        1 name: String = (string),
        2 type_json: Vec<u8> = (bytes),
        3 description: String = (string),
        4 required: bool = (bool),
        5 optional: bool = (bool),
        6 computed: bool = (bool),
        7 sensitive: bool = (bool),
        9 deprecated: bool = (bool),
    }
    Attribute5 {
        10 write_only: bool = (bool),
    }
    Attribute6 {
        10 nested: Option<NestedAttributes> = (message, optional),
        11 write_only: bool = (bool),
    }
    NestedAttributes {
        1 attributes: Vec<Vec<u8>> = (bytes, repeated),
        3 nesting: i32 = (int32),
    }

    GetIdentities {}
    IdentitiesReply {
        1 schemas: BTreeMap<String, IdentitySchema> = (btree_map = "string, message"),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
    }
    IdentitySchema {
        1 version: i64 = (int64),
        2 attributes: Vec<IdentityAttribute> = (message, repeated),
    }
    IdentityAttribute {
        1 name: String = (string),
        2 type_json: Vec<u8> = (bytes),
        3 required_for_import: bool = (bool),
    }

    ValidateProvider {
        1 config: DynamicValue = (message, required),
    }
    ProviderVerdict {
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
    }
    Configure {
        1 terraform_version: String = (string),
        2 config: DynamicValue = (message, required),
        3 capabilities: Option<ClientCapabilities> = (message, optional),
    }
    ValidateResource {
        1 type_name: String = (string),
        2 config: DynamicValue = (message, required),
        3 capabilities: Option<ClientCapabilities> = (message, optional),
    }
    ValidateData {
        1 type_name: String = (string),
        2 config: DynamicValue = (message, required),
    }
    Verdict {
        1 diagnostics: Vec<Diagnostic> = (message, repeated),
    }

    UpgradeState {
        1 type_name: String = (string),
        2 version: i64 = (int64),
        3 state: RawState = (message, required),
    }
    UpgradedState {
        1 state: DynamicValue = (message, required),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
    }
    UpgradeIdentity {
        1 type_name: String = (string),
        2 version: i64 = (int64),
        3 identity: RawState = (message, required),
    }
    UpgradedIdentity {
        1 identity: Option<Identity> = (message, optional),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
    }

    Read {
        1 type_name: String = (string),
        2 state: DynamicValue = (message, required),
        3 private: Vec<u8> = (bytes),
        4 meta: Option<DynamicValue> = (message, optional),
        5 capabilities: Option<ClientCapabilities> = (message, optional),
        6 identity: Option<Identity> = (message, optional),
    }
    ReadReply {
        1 state: DynamicValue = (message, required),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
        3 private: Vec<u8> = (bytes),
        4 deferred: Option<Deferred> = (message, optional),
        5 identity: Option<Identity> = (message, optional),
    }
    Plan {
        1 type_name: String = (string),
        2 prior: DynamicValue = (message, required),
        3 proposed: DynamicValue = (message, required),
        4 config: DynamicValue = (message, required),
        5 private: Vec<u8> = (bytes),
        6 meta: Option<DynamicValue> = (message, optional),
        7 capabilities: Option<ClientCapabilities> = (message, optional),
        8 identity: Option<Identity> = (message, optional),
    }
    PlanReply {
        1 planned: DynamicValue = (message, required),
        2 requires_replace: Vec<AttributePath> = (message, repeated),
        3 private: Vec<u8> = (bytes),
        4 diagnostics: Vec<Diagnostic> = (message, repeated),
        5 legacy: bool = (bool),
        6 deferred: Option<Deferred> = (message, optional),
        7 identity: Option<Identity> = (message, optional),
    }
    Apply {
        1 type_name: String = (string),
        2 prior: DynamicValue = (message, required),
        3 planned: DynamicValue = (message, required),
        4 config: DynamicValue = (message, required),
        5 private: Vec<u8> = (bytes),
        6 meta: Option<DynamicValue> = (message, optional),
        7 identity: Option<Identity> = (message, optional),
    }
    ApplyReply {
        1 state: DynamicValue = (message, required),
        2 private: Vec<u8> = (bytes),
        3 diagnostics: Vec<Diagnostic> = (message, repeated),
        4 legacy: bool = (bool),
        5 identity: Option<Identity> = (message, optional),
    }
    Import {
        1 type_name: String = (string),
        2 id: String = (string),
        3 capabilities: Option<ClientCapabilities> = (message, optional),
        4 identity: Option<Identity> = (message, optional),
    }
    ImportReply {
        1 imported: Vec<Imported> = (message, repeated),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
        3 deferred: Option<Deferred> = (message, optional),
    }
    Imported {
        1 type_name: String = (string),
        2 state: DynamicValue = (message, required),
        3 private: Vec<u8> = (bytes),
        4 identity: Option<Identity> = (message, optional),
    }
    ReadData {
        1 type_name: String = (string),
        2 config: DynamicValue = (message, required),
        3 meta: Option<DynamicValue> = (message, optional),
        4 capabilities: Option<ClientCapabilities> = (message, optional),
    }
    DataReply {
        1 state: DynamicValue = (message, required),
        2 diagnostics: Vec<Diagnostic> = (message, repeated),
        3 deferred: Option<Deferred> = (message, optional),
    }

    Stop {}
    StopReply {
        1 error: String = (string),
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity != SEVERITY_WARNING
    }

    pub fn text(&self) -> String {
        match (self.summary.trim(), self.detail.trim()) {
            (summary, "") => summary.to_owned(),
            (summary, detail) => format!("{summary}: {detail}"),
        }
    }
}
