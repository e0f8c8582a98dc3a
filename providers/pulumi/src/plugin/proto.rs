//! The messages of Pulumi's provider protocol, with just the fields that we use.

use std::collections::BTreeMap;

use pentaform_runtime::messages;
use prost::Message;
use prost_types::{Any, Struct};

pub trait Call: Message + 'static {
    const NAME: &str;
    type Reply: Message + Default + 'static;
}

macro_rules! calls {
    ($($request:ty => $reply:ty, $name:literal;)*) => {$(
        impl Call for $request {
            const NAME: &str = $name;
            type Reply = $reply;
        }
    )*};
}

calls! {
    Handshake => Accepted, "Handshake";
    GetSchema => SchemaReply, "GetSchema";
    GetInfo => Info, "GetPluginInfo";
    CheckConfig => Checked, "CheckConfig";
    Configure => Configured, "Configure";
    Check => Checked, "Check";
    Diff => DiffReply, "Diff";
    Create => Created, "Create";
    Read => ReadReply, "Read";
    Update => Updated, "Update";
    Delete => (), "Delete";
    Invoke => Checked, "Invoke";
    Cancel => (), "Cancel";
}

/// Values of [`DiffReply::changes`]. Any other leaves the question to the engine.
pub const DIFF_NONE: i32 = 1;
pub const DIFF_SOME: i32 = 2;

/// Values of [`Log::severity`]. Warnings and errors are higher.
pub const LOG_DEBUG: i32 = 0;
pub const LOG_INFO: i32 = 1;

messages! {
    Handshake {
        1 engine_address: String = (string),
        2 root_directory: String = (string),
        3 program_directory: String = (string),
        4 configure_with_urn: bool = (bool),
    }
    Accepted {
        1 secrets: bool = (bool),
        2 resources: bool = (bool),
    }
    GetSchema {}
    SchemaReply {
        1 schema: String = (string),
    }
    GetInfo {}
    Info {
        1 version: String = (string),
    }
    CheckConfig {
        1 urn: String = (string),
        2 old_inputs: Struct = (message, required),
        3 inputs: Struct = (message, required),
        6 name: String = (string),
        7 token: String = (string),
    }
    Configure {
        1 variables: BTreeMap<String, String> = (btree_map = "string, string"),
        2 inputs: Struct = (message, required),
        3 accepts_secrets: bool = (bool),
        4 accepts_resources: bool = (bool),
        5 sends_old_inputs: bool = (bool),
        6 sends_old_inputs_to_delete: bool = (bool),
        7 id: String = (string),
        8 urn: String = (string),
        9 name: String = (string),
        10 token: String = (string),
    }
    Configured {
        1 accepts_secrets: bool = (bool),
        2 supports_preview: bool = (bool),
        3 accepts_resources: bool = (bool),
    }
    Check {
        1 urn: String = (string),
        2 old_inputs: Struct = (message, required),
        3 inputs: Struct = (message, required),
        5 random_seed: Vec<u8> = (bytes),
        6 name: String = (string),
        7 token: String = (string),
    }
    /// Checked inputs, or a function's result.
    Checked {
        1 values: Option<Struct> = (message, optional),
        2 failures: Vec<Reason> = (message, repeated),
    }
    Reason {
        1 property: String = (string),
        2 text: String = (string),
    }
    Diff {
        1 id: String = (string),
        2 urn: String = (string),
        3 state: Struct = (message, required),
        4 inputs: Struct = (message, required),
        5 ignored: Vec<String> = (string, repeated),
        6 old_inputs: Struct = (message, required),
        7 name: String = (string),
        8 token: String = (string),
    }
    DiffReply {
        1 replaces: Vec<String> = (string, repeated),
        2 stable: Vec<String> = (string, repeated),
        3 deletes_first: bool = (bool),
        4 changes: i32 = (int32),
        5 changed: Vec<String> = (string, repeated),
        6 details: BTreeMap<String, Detail> = (btree_map = "string, message"),
    }
    Detail {
        1 kind: i32 = (int32),
    }
    Create {
        1 urn: String = (string),
        2 inputs: Struct = (message, required),
        3 timeout: f64 = (double),
        4 preview: bool = (bool),
        5 name: String = (string),
        6 token: String = (string),
    }
    Created {
        1 id: String = (string),
        2 state: Struct = (message, required),
    }
    Read {
        1 id: String = (string),
        2 urn: String = (string),
        3 state: Struct = (message, required),
        4 inputs: Option<Struct> = (message, optional),
        5 name: String = (string),
        6 token: String = (string),
    }
    ReadReply {
        1 id: String = (string),
        2 state: Struct = (message, required),
        3 inputs: Struct = (message, required),
    }
    Update {
        1 id: String = (string),
        2 urn: String = (string),
        3 state: Struct = (message, required),
        4 inputs: Struct = (message, required),
        5 timeout: f64 = (double),
        6 ignored: Vec<String> = (string, repeated),
        7 preview: bool = (bool),
        8 old_inputs: Struct = (message, required),
        9 name: String = (string),
        10 token: String = (string),
    }
    Updated {
        1 state: Struct = (message, required),
    }
    Delete {
        1 id: String = (string),
        2 urn: String = (string),
        3 state: Struct = (message, required),
        4 timeout: f64 = (double),
        5 old_inputs: Struct = (message, required),
        6 name: String = (string),
        7 token: String = (string),
    }
    Invoke {
        1 token: String = (string),
        2 arguments: Struct = (message, required),
    }
    Cancel {}
    /// What a failed call's trailer holds.
    StatusDetails {
        3 details: Vec<Any> = (message, repeated),
    }
    /// The detail `ErrorResourceInitFailed`.
    PartlyMade {
        1 id: String = (string),
        2 state: Struct = (message, required),
        3 reasons: Vec<String> = (string, repeated),
        4 inputs: Struct = (message, required),
    }
    /// The details `InputPropertiesError` and `ConfigureErrorMissingKeys`.
    Reasons {
        1 all: Vec<Reason> = (message, repeated),
    }
    Log {
        1 severity: i32 = (int32),
        2 message: String = (string),
        3 urn: String = (string),
    }
}

impl Detail {
    /// Adding, deleting and updating are even numbers, each followed by the same with a replacement.
    pub fn replaces(&self) -> bool {
        matches!(self.kind, 1 | 3 | 5)
    }
}
