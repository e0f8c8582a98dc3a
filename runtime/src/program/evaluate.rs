//! Gives an expression its value, once the nodes in it have theirs. Unknowns, secrecy and
//! dependencies spread here and nowhere else.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pentaform_schema::Owner;

use super::expr::{Expr, NodeId, Pure};
use crate::catalog::Catalog;
use crate::encoding::check_depth;
use crate::{Diagnostic, Properties, Settings, Special, Value, check};

/// The resource nodes that a value comes from.
pub(crate) type Deps = BTreeSet<NodeId>;

#[derive(Debug, Clone)]
pub(crate) struct Resolved {
    pub value: Arc<Value>,
    pub deps: Arc<Deps>,
}

/// Why a node has no value.
#[derive(Debug, Clone)]
pub(crate) enum Fault {
    /// To be reported if something uses the node.
    Latent(Arc<Diagnostic>),
    /// It hangs on this resource, which does not exist and which the run leaves out.
    OutOfScope(NodeId),
    Reported,
}

impl From<String> for Fault {
    fn from(message: String) -> Fault {
        Fault::Latent(Arc::new(Diagnostic::new(message)))
    }
}

pub(crate) struct Evaluator<'a> {
    pub catalog: &'a Catalog,
    pub settings: &'a Settings,
    /// By node. Every node that an expression refers to has an entry by the time it is evaluated.
    pub results: &'a [Option<Result<Resolved, Fault>>],
    /// Gathers the dependencies of all that has been evaluated.
    pub deps: Deps,
}

impl Evaluator<'_> {
    pub(crate) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        within_depth(self.expr(expr)?)
    }

    pub(crate) fn operation(&mut self, pure: &Pure) -> Result<Value, Fault> {
        within_depth(self.pure(pure)?)
    }

    /// An absent output leaves its entry unset; a literal null stays.
    pub(crate) fn fields(&mut self, fields: &BTreeMap<String, Expr>) -> Result<Properties, Fault> {
        let mut properties = Properties::new();
        for (key, field) in fields {
            let value = self.value(field)?;
            if !is_absent(field, &value) {
                properties.insert(key.clone(), value);
            }
        }
        Ok(properties)
    }

    fn shared(&mut self, expr: &Expr) -> Result<Arc<Value>, Fault> {
        let Expr::Node(id) = expr else {
            return self.expr(expr).map(Arc::new);
        };
        match self.results.get(id.0) {
            Some(Some(Ok(resolved))) => {
                self.deps.extend(resolved.deps.iter());
                Ok(resolved.value.clone())
            }
            Some(Some(Err(fault))) => Err(fault.clone()),
            _ => Err(format!("node {} has no value", id.0).into()),
        }
    }

    fn expr(&mut self, expr: &Expr) -> Result<Value, Fault> {
        Ok(match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Node(_) => Arc::unwrap_or_clone(self.shared(expr)?),
            Expr::Inline(pure) => self.pure(pure)?,
            Expr::Object(fields) => Value::Object(self.fields(fields)?),
            Expr::Special(kind, fields) => {
                // A core may write the missing id of a component as null.
                let mut fields = self.fields(fields)?;
                fields.retain(|_, field| *field != Value::Null);
                Value::Special(*kind, fields)
            }
            Expr::List(items) => {
                let values = self.each(items)?;
                let mut pairs = items.iter().zip(&values);
                if let Some(index) = pairs.position(|(item, value)| is_absent(item, value)) {
                    return Err(absent(&format!("element {index} of a list")));
                }
                Value::List(values)
            }
        })
    }

    fn each(&mut self, items: &[Expr]) -> Result<Vec<Value>, Fault> {
        items.iter().map(|item| self.expr(item)).collect()
    }

    fn pure(&mut self, pure: &Pure) -> Result<Value, Fault> {
        Ok(match pure {
            Pure::Value { of } => self.expr(of)?,
            Pure::All { of } => Value::List(self.each(of)?),
            Pure::Get { of, key } => get(&*self.shared(of)?, &self.expr(key)?)?,
            Pure::Or { of, default } => match self.expr(of)? {
                Value::Null => self.expr(default)?,
                unknown if *unknown.peeled() == Value::Unknown => {
                    let may_be_secret = self.expr(default).is_ok_and(|value| value.has_secret());
                    unknown.secret_if(may_be_secret)
                }
                present => present,
            },
            Pure::Concat { of } => text_of(&self.each(of)?, as_text)?,
            Pure::Join { of, separator } => {
                text_of(&[self.expr(of)?], |list| as_joined(list, separator))?
            }
            Pure::Json { of } => text_of(&[self.expr(of)?], as_json)?,
            Pure::Secret { of } => self.expr(of)?.into_secret(),
            Pure::Unsecret { of } => self.shared(of)?.revealed(),
            Pure::Env { name } => std::env::var(name).map_or(Value::Null, Value::String),
            Pure::StackOutput {
                project,
                stack,
                name,
            } => {
                let read = self.settings.other_stacks.as_ref();
                let read = read.ok_or_else(|| "this run cannot read other stacks".to_owned())?;
                read(project.as_deref(), stack)?
                    .remove(name)
                    .unwrap_or_default()
            }
            Pure::Config { key, package: None } => self.settings.text(key),
            Pure::Config {
                key,
                package: Some(package),
            } => self.package_setting(package, key),
        })
    }

    fn package_setting(&self, package: &str, key: &str) -> Value {
        let model = &self.catalog.model;
        let id = model.package_ids().find(|id| model[*id].name == package);
        let property = id.and_then(|id| model.property(Owner::Config(id), key));
        let set = self
            .settings
            .packages
            .get(package)
            .and_then(|all| all.get(key));
        set.cloned()
            .or_else(|| check::fallback(self.catalog, property?))
            .unwrap_or_default()
            .secret_if(property.is_some_and(|property| property.secret))
    }
}

fn is_absent(expr: &Expr, value: &Value) -> bool {
    *value == Value::Null && !matches!(expr, Expr::Literal(_))
}

fn absent(what: &str) -> Fault {
    format!("{what} is an output that turned out absent; give it a default with `or`").into()
}

/// Text made from values: unknown if any part of them is, and secret if any part is.
fn text_of(
    values: &[Value],
    write: impl Fn(&Value) -> Result<String, Fault>,
) -> Result<Value, Fault> {
    let text = if values.iter().all(Value::is_known) {
        let parts = values.iter().map(|value| write(&value.revealed()));
        Value::String(parts.collect::<Result<_, _>>()?)
    } else {
        Value::Unknown
    };
    Ok(text.secret_if(values.iter().any(Value::has_secret)))
}

fn as_json(value: &Value) -> Result<String, Fault> {
    Ok(value.to_json().to_string())
}

fn as_joined(list: &Value, separator: &str) -> Result<String, Fault> {
    match list {
        Value::List(items) => {
            let texts: Result<Vec<_>, _> = items.iter().map(as_text).collect();
            Ok(texts?.join(separator))
        }
        Value::Null => Err(absent("the list to join")),
        other => Err(format!("only a list can be joined, not {}", other.kind()).into()),
    }
}

fn as_text(value: &Value) -> Result<String, Fault> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(flag) => Ok(flag.to_string()),
        Value::Int(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Null => Err(absent("a part of a formatted text")),
        other => Err(format!("`format` cannot write {}; use `json`", other.kind()).into()),
    }
}

fn get(container: &Value, key: &Value) -> Result<Value, Fault> {
    let secret = matches!(container, Value::Secret(_)) || key.has_secret();
    let found = match (container.peeled(), key.peeled()) {
        (Value::Null, _) => Value::Null,
        (Value::Unknown, _) => Value::Unknown,
        (_, Value::Unknown) => Value::Unknown.secret_if(container.has_secret()),
        (
            Value::Object(fields) | Value::Special(Special::Reference, fields),
            Value::String(key),
        ) => fields.get(key).cloned().unwrap_or_default(),
        // JavaScript cannot tell the key "0" from the index 0.
        (Value::Object(fields), Value::Int(index)) => {
            fields.get(&index.to_string()).cloned().unwrap_or_default()
        }
        (Value::List(items), Value::Int(index)) => {
            let item = usize::try_from(*index)
                .ok()
                .and_then(|index| items.get(index));
            let beyond = || format!("there is no element {index} in a list of {}", items.len());
            item.cloned().ok_or_else(beyond)?
        }
        (other, _) => {
            return Err(format!("{} has no part {}", other.kind(), key.to_json()).into());
        }
    };
    Ok(found.secret_if(secret))
}

fn within_depth(value: Value) -> Result<Value, Fault> {
    match check_depth(&value) {
        Ok(()) => Ok(value),
        Err(problem) => Err(format!("a value {problem}").into()),
    }
}
