//! What names an object in a cluster.

use std::fmt;

use pentaform_runtime::Value;
use serde::{Deserialize, Serialize};

use crate::document::text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Address {
    pub api_version: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub name: String,
}

impl Address {
    pub fn of(document: &Value) -> Address {
        let part = |path| text(document, path).unwrap_or_default().to_owned();
        Address {
            api_version: part("apiVersion"),
            kind: part("kind"),
            namespace: Some(part("metadata.namespace")).filter(|name| !name.is_empty()),
            name: part("metadata.name"),
        }
    }

    /// Empty for the core group.
    pub fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    /// Whether a definition could add the kind: a custom group has a dot in its name.
    pub fn may_be_custom(&self) -> bool {
        self.group().contains('.')
    }

    pub fn is_definition(&self) -> bool {
        (self.group(), self.kind.as_str()) == ("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    /// `namespace/name`, or the name alone.
    pub fn full_name(&self) -> String {
        match &self.namespace {
            Some(namespace) => format!("{namespace}/{}", self.name),
            None => self.name.clone(),
        }
    }

    pub fn key(&self) -> String {
        format!("{}:{}:{}", self.group(), self.kind, self.full_name())
    }

    pub fn is_not_served(&self) -> String {
        let advice = match self.may_be_custom() {
            true => "check their spelling, and that the definition is installed",
            false => "check their spelling",
        };
        format!(
            "the cluster has no kind `{}` in `{}`; {advice}",
            self.kind, self.api_version
        )
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.full_name())
    }
}

pub fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}
