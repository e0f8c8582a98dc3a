//! Terraform's addresses of modules, instances and providers.

use pentaform_runtime::Step;

pub struct ProviderAddress {
    pub source: String,
    /// The logical name that it has in a program, unless it is the root module's default one.
    pub explicit: Option<String>,
}

impl ProviderAddress {
    /// From `[MODULE.]provider["SOURCE"][.ALIAS[KEY]]`, or 0.12's `[MODULE.]provider.TYPE[.ALIAS]`.
    pub fn parse(text: &str) -> Option<ProviderAddress> {
        let (module, source, alias) = match text.rsplit_once("provider[\"") {
            Some((module, rest)) => {
                let (source, alias) = rest.split_once("\"]")?;
                (module, source.to_owned(), alias.trim_start_matches('.'))
            }
            None => {
                let (module, rest) = text.rsplit_once("provider.")?;
                let (kind, alias) = rest.split_once('.').unwrap_or((rest, ""));
                (module, format!("hashicorp/{kind}"), alias)
            }
        };
        let name = if alias.is_empty() {
            source.rsplit('/').next()?
        } else {
            alias
        };
        let explicit = modules(&format!("{module}module.{name}"), true);
        Some(ProviderAddress {
            explicit: (!module.is_empty() || !alias.is_empty()).then_some(explicit),
            source,
        })
    }
}

/// `module.a["x"].module.b` as `a[x].b`, or without keys as `a.b`. What follows the modules stays.
pub fn modules(mut address: &str, with_keys: bool) -> String {
    let mut names = Vec::new();
    while let Some(rest) = address.strip_prefix("module.") {
        let (name, mut rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        let mut name = name.to_owned();
        if let Some(inside) = rest.strip_prefix('[') {
            let mut keys = serde_json::Deserializer::from_str(inside).into_iter::<Step>();
            match keys.next() {
                Some(Ok(key)) => {
                    name.extend(with_keys.then(|| bare(&key)));
                    rest = inside[keys.byte_offset()..].trim_start_matches(']');
                }
                // An escape that JSON lacks: the rest stays as it is written.
                _ => name += std::mem::take(&mut rest),
            }
        }
        names.push(name);
        address = rest.trim_start_matches('.');
    }
    names.extend((!address.is_empty()).then(|| address.to_owned()));
    names.join(".")
}

pub fn joined(module: &str, rest: &str) -> String {
    match module {
        "" => rest.to_owned(),
        _ => format!("{module}.{rest}"),
    }
}

pub fn quoted(key: &Step) -> String {
    format!("[{}]", serde_json::json!(key))
}

pub fn bare(key: &Step) -> String {
    match key {
        Step::Index(index) => format!("[{index}]"),
        Step::Key(key) => format!("[{key}]"),
    }
}
