//! A stack's configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pentaform_schema::{Owner, PackageId, STACK_SETTING, Type};

use crate::check::check_value;
use crate::{Catalog, Properties, Value};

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
    /// The keys that a program can ask for: `db`, and also `db.replicas` and `aws.region`.
    pub(crate) fn keys(&self) -> BTreeSet<String> {
        let mut keys = BTreeSet::from([STACK_SETTING.to_owned()]);
        let mut pending: Vec<_> = self.values.iter().map(|(k, v)| (k.clone(), v)).collect();
        for (package, settings) in &self.packages {
            pending.extend(settings.iter().map(|(k, v)| (format!("{package}.{k}"), v)));
        }
        while let Some((key, value)) = pending.pop() {
            if let Value::Object(fields) = value.peeled() {
                pending.extend(fields.iter().map(|(name, v)| (format!("{key}.{name}"), v)));
            }
            keys.insert(key);
        }
        keys
    }

    /// A setting as programs get it: a string as it is, anything else as JSON.
    pub fn text(&self, key: &str) -> Value {
        if key == STACK_SETTING {
            return self.stack.as_str().into();
        }
        let of_package = || {
            let (package, name) = key.split_once('.')?;
            find(self.packages.get(package)?, name)
        };
        let Some(value) = find(&self.values, key).or_else(of_package) else {
            return Value::Null;
        };
        let text = match value.as_str() {
            Some(text) => text.to_owned(),
            None => value.revealed().to_json().to_string(),
        };
        Value::String(text).secret_if(value.has_secret())
    }
}

/// A name may itself hold dots, and then wins.
fn find(fields: &Properties, key: &str) -> Option<Value> {
    let inside = |(dot, _)| {
        let outer = fields.get(&key[..dot])?;
        let Value::Object(inner) = outer.peeled() else {
            return None;
        };
        Some(find(inner, &key[dot + 1..])?.secret_if(matches!(outer, Value::Secret(_))))
    };
    let whole = fields.get(key).cloned();
    whole.or_else(|| key.match_indices('.').find_map(inside))
}

impl Catalog {
    /// Checks a value for a package's setting, and marks it if the schema calls any of it secret.
    /// `path` gets the schema's spelling. `parsed` is tried where `value` is not of the type.
    pub fn package_setting(
        &self,
        package: PackageId,
        path: &mut [String],
        value: Value,
        parsed: Option<Value>,
    ) -> Result<Value, String> {
        let Some((first, rest)) = path.split_first_mut() else {
            return Err("a package's settings are set one at a time".to_owned());
        };
        let provider = Owner::Inputs(self.model[package].provider);
        let own = self.find_property(Owner::Config(package), first);
        let property =
            (self.require_property(provider, first)).or_else(|error| own.ok_or(error))?;
        first.clone_from(&property.name);
        let mut ty = &property.ty;
        let mut secret = value.has_secret() || property.secret || own.is_some_and(|own| own.secret);
        for name in rest {
            match ty {
                Type::Object(id) => {
                    let property = self.require_property(Owner::Object(*id), name)?;
                    name.clone_from(&property.name);
                    secret |= property.secret;
                    ty = &property.ty;
                }
                Type::Map(element) => ty = element,
                Type::Any => {}
                _ => {
                    return Err(format!(
                        "`{name}` cannot be set alone; set the whole with --type json"
                    ));
                }
            }
        }
        let check = |value: Value| {
            let checked = check_value(self, ty, &value.clone().secret_if(secret));
            let checked = checked.map_err(|problem| match problem.path.0.is_empty() {
                true => problem.message,
                false => format!("`{}`: {}", problem.path, problem.message),
            });
            Ok(value.secret_if(checked?.has_secret()))
        };
        check(value).or_else(|error: String| parsed.map_or(Err(error), check))
    }
}
