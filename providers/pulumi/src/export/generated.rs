//! Tells the inputs that Pulumi made up from those that a program gave.

use std::collections::BTreeSet;

use pentaform_runtime::{Properties, Value};

use crate::shape::DEFAULTS;

/// The description that Pulumi's AWS provider gives to some types, where a change replaces them.
const STOCK_DESCRIPTION: &str = "Managed by Pulumi";

/// Whether the plugin filled this input in, if it has kept a list of those.
pub fn filled_in(inputs: &Properties, name: &str) -> Option<bool> {
    match inputs.get(DEFAULTS)? {
        Value::List(names) => Some(names.contains(&name.into())),
        _ => None,
    }
}

/// The inputs that Pulumi made up. A name is the logical one, as far as it fits and is allowed,
/// with random characters after it: seven or eight hexadecimal digits, unless it is known to be made up.
pub fn generated(inputs: &Properties, logical: &str) -> BTreeSet<String> {
    let stem = squashed(logical);
    let is_generated = |name: &str, text: &str| {
        let letters = squashed(text.strip_suffix(".fifo").unwrap_or(text));
        let digits = letters
            .chars()
            .rev()
            .take_while(char::is_ascii_hexdigit)
            .count();
        let random = letters.strip_prefix(&stem).map(str::len);
        match filled_in(inputs, name) {
            Some(true) => text == STOCK_DESCRIPTION || digits >= 7 || random.is_some(),
            Some(false) => false,
            None => random.is_some_and(|length| matches!(length, 7 | 8) && digits >= length),
        }
    };
    let found = inputs
        .iter()
        .filter(|(name, it)| it.as_str().is_some_and(|text| is_generated(name, text)));
    found.map(|(name, _)| name.clone()).collect()
}

fn squashed(text: &str) -> String {
    text.chars()
        .filter(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_lowercase()
}
