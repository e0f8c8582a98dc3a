//! A stack's configuration.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Properties, Value};

/// Reads the outputs of a stack, given its project's folder if that is another, and its name.
pub type OtherStacks = Arc<dyn Fn(Option<&str>, &str) -> Result<Properties, String> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Settings {
    pub project: String,
    pub stack: String,
    /// The program's own settings.
    pub values: Properties,
    /// The configuration of each package's default provider, by package name.
    pub packages: BTreeMap<String, Properties>,
    pub other_stacks: Option<OtherStacks>,
}

impl Settings {
    /// A setting as programs get it: a string as it is, anything else as JSON.
    pub(crate) fn text(&self, key: &str) -> Value {
        let Some(value) = self.values.get(key) else {
            return Value::Null;
        };
        let text = match value.as_str() {
            Some(text) => text.to_owned(),
            None => value.revealed().to_json().to_string(),
        };
        Value::String(text).secret_if(value.has_secret())
    }
}
