//! The values of a declarative program's settings, checked before anything is declared.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use pentaform_codegen::declarative::Parameter;
use pentaform_runtime::Settings;
use serde_json::Value;

/// A setting that the stack has.
pub struct Given {
    pub text: String,
    /// Of the parameter's kind.
    pub value: Value,
    pub secret: bool,
}

/// Fails with every setting that is missing or not allowed.
pub fn given<'p>(
    parameters: &'p [Parameter],
    settings: &Settings,
) -> Result<HashMap<&'p str, Given>> {
    let (mut all, mut problems) = (HashMap::new(), Vec::new());
    for parameter in parameters {
        let (key, setting) = (&parameter.key, settings.text(&parameter.key));
        let Some(text) = setting.as_str().map(str::to_owned) else {
            let flag = if parameter.secret { " --secret" } else { "" };
            problems.extend(parameter.required.then(|| {
                format!("`{key}` is required; set it with `pentaform config set{flag} {key} VALUE`")
            }));
            continue;
        };
        let secret = parameter.secret || setting.has_secret();
        match parameter.accept(&text.as_str().into()) {
            Ok(value) => drop(all.insert(
                &**key,
                Given {
                    text,
                    value,
                    secret,
                },
            )),
            Err(expected) => {
                let found = (!secret).then(|| format!(", found {text:?}"));
                let advice = parameter.advice.as_ref().map(|it| format!(" ({it:?})"));
                let [found, advice] = [found, advice].map(Option::unwrap_or_default);
                problems.push(format!("`{key}`: expected {expected}{found}{advice}"));
            }
        }
    }
    ensure!(
        problems.is_empty(),
        "the settings of the stack `{}` do not fit the program:\n  {}",
        settings.stack,
        problems.join("\n  ")
    );
    Ok(all)
}
