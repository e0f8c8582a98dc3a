//! The messages of `docs/protocol.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::expr::{Expr, NodeId, Pure};
use crate::provider::Timeouts;
use crate::{Location, Urn, Value};

pub(crate) const PROTOCOL: u32 = 1;

#[derive(Debug, Serialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(crate) enum ToProgram<'a> {
    Hello {
        protocol: u32,
        project: &'a str,
        stack: &'a str,
        config: BTreeMap<&'a str, String>,
        secret_config: Vec<&'a str>,
    },
    Call {
        node: NodeId,
        value: &'a Value,
    },
    Result {
        node: NodeId,
        value: Value,
    },
    #[serde(rename = "result")]
    Refusal {
        node: NodeId,
        error: String,
    },
    Exit,
    Mock {
        request: u64,
        #[serde(flatten)]
        query: MockQuery,
    },
    Report {
        resources: Vec<ReportedResource>,
        outputs: Value,
        secret_outputs: Vec<String>,
        errors: Vec<String>,
    },
}

#[derive(Debug, Serialize)]
pub(crate) struct MockQuery {
    pub kind: &'static str,
    pub token: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub inputs: Value,
}

impl MockQuery {
    pub(crate) fn new(kind: &'static str, token: &str) -> MockQuery {
        MockQuery {
            kind,
            token: token.to_owned(),
            name: None,
            id: None,
            inputs: Value::Null,
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct ReportedResource {
    pub urn: Urn,
    pub token: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<Urn>,
    pub inputs: Value,
    pub outputs: Value,
    pub secrets: Vec<String>,
    pub dependencies: Vec<Urn>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Level {
    Info,
    Warning,
    Error,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum FromProgram {
    Hello {
        protocol: u32,
    },
    Node {
        id: NodeId,
        at: Option<Location>,
        #[serde(flatten)]
        op: Box<WireOp>,
    },
    Output {
        name: String,
        value: Expr,
        of: Option<NodeId>,
        at: Option<Location>,
    },
    Log {
        level: Level,
        message: Expr,
        at: Option<Location>,
    },
    Mocked {
        request: u64,
        id: Option<String>,
        #[serde(default)]
        outputs: Value,
        error: Option<String>,
    },
    Wait {
        node: NodeId,
    },
    Done,
    Return {
        node: NodeId,
        value: Expr,
    },
    Fail {
        message: String,
        at: Option<Location>,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub(crate) enum WireOp {
    Apply {
        of: Expr,
    },
    Invoke {
        token: String,
        #[serde(default)]
        args: BTreeMap<String, Expr>,
        #[serde(default)]
        options: Options,
    },
    Resource(WireResource),
    Component {
        token: String,
        name: String,
        #[serde(default)]
        options: Options,
    },
    Id {
        resource: NodeId,
    },
    Urn {
        resource: NodeId,
    },
    Reference {
        resource: NodeId,
    },
    #[serde(untagged)]
    Pure(Pure),
}

#[derive(Debug, Deserialize)]
pub(crate) struct WireResource {
    pub token: String,
    pub name: String,
    #[serde(default)]
    pub inputs: BTreeMap<String, Expr>,
    #[serde(default)]
    pub options: Options,
    pub lookup: Option<Expr>,
}

/// An option that this engine does not know must not pass as if it had been honoured.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Options {
    pub parent: Option<NodeId>,
    pub provider: Option<NodeId>,
    pub deleted_with: Option<NodeId>,
    pub depends_on: Vec<NodeId>,
    pub protect: Option<bool>,
    pub create_before_delete: bool,
    pub retain_on_delete: bool,
    pub import: Option<String>,
    pub ignore_changes: Vec<String>,
    pub replace_on_changes: Vec<String>,
    pub additional_secret_outputs: Vec<String>,
    pub aliases: Vec<Alias>,
    pub providers: Vec<NodeId>,
    pub timeouts: Timeouts,
}

impl Options {
    /// An option that is set, and that would mean nothing on a component.
    pub(crate) fn only_for_resources(&self) -> Option<&'static str> {
        let options = [
            ("deleted-with", self.deleted_with.is_some()),
            ("create-before-delete", self.create_before_delete),
            ("retain-on-delete", self.retain_on_delete),
            ("import", self.import.is_some()),
            ("ignore-changes", !self.ignore_changes.is_empty()),
            ("replace-on-changes", !self.replace_on_changes.is_empty()),
            (
                "additional-secret-outputs",
                !self.additional_secret_outputs.is_empty(),
            ),
            ("timeouts", self.timeouts != Timeouts::default()),
        ];
        options
            .into_iter()
            .find(|(_, is_set)| *is_set)
            .map(|(name, _)| name)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Alias {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub token: Option<String>,
    pub parent: Option<NodeId>,
    pub no_parent: bool,
    pub urn: Option<Urn>,
}
