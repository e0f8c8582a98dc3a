//! Which of a provider's answers should be secret.

use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Type};

/// A shorter line of a secret may be repeated in the open.
const SHORTEST: usize = 4;

/// The inputs of one call, and the lines of the secrets that its provider knows.
pub struct Told<'a> {
    inputs: &'a Properties,
    lines: Vec<String>,
}

impl<'a> Told<'a> {
    pub fn new(inputs: &'a Properties, config: &Properties) -> Told<'a> {
        let lines = Vec::new();
        let mut told = Told { inputs, lines };
        (inputs.values().chain(config.values())).for_each(|value| told.learn(value, false));
        told
    }

    fn learn(&mut self, value: &Value, is_secret: bool) {
        match value {
            Value::Secret(inner) => self.learn(inner, true),
            Value::List(items) => items.iter().for_each(|it| self.learn(it, is_secret)),
            Value::Object(fields) | Value::Special(_, fields) => {
                fields.values().for_each(|it| self.learn(it, is_secret));
            }
            Value::String(text) if is_secret => {
                let lines = text.lines().map(|line| line.trim().to_owned());
                self.lines.extend(lines.filter(|it| it.len() >= SHORTEST));
            }
            _ => {}
        }
    }

    /// Secret are those that the schema calls so, those named like an input that holds a secret,
    /// and any text that repeats one.
    pub fn outputs(mut self, model: &Model, owner: Owner, outputs: Properties) -> Value {
        let outputs = by_schema(model, owner, outputs);
        outputs.values().for_each(|it| self.learn(it, false));
        let outputs = outputs.into_iter().map(|(name, output)| {
            let is_secret = self.inputs.get(&name).is_some_and(Value::has_secret);
            (name, self.repeated(output.secret_if(is_secret)))
        });
        Value::Object(outputs.collect())
    }

    pub fn repeated(&self, value: Value) -> Value {
        match &value {
            Value::String(text) if self.lines.iter().any(|line| text.contains(line)) => {
                value.into_secret()
            }
            _ => map_parts(value, |part| self.repeated(part)),
        }
    }
}

fn by_schema(model: &Model, owner: Owner, fields: Properties) -> Properties {
    let fields = fields.into_iter().map(|(name, field)| {
        let field = match model.property(owner, &name) {
            Some(property) => by_type(model, &property.ty, field).secret_if(property.secret),
            None => field,
        };
        (name, field)
    });
    fields.collect()
}

/// In a union, what any variant calls secret is secret.
pub fn by_type(model: &Model, ty: &Type, value: Value) -> Value {
    match (ty, value) {
        (Type::Object(id), Value::Object(fields)) => {
            Value::Object(by_schema(model, Owner::Object(*id), fields))
        }
        (Type::List(element), value @ Value::List(_))
        | (Type::Map(element), value @ Value::Object(_)) => {
            map_parts(value, |part| by_type(model, element, part))
        }
        (Type::Union(id), value) => (model[*id].variants.iter())
            .fold(value, |value, variant| by_type(model, &variant.ty, value)),
        (_, value) => value,
    }
}

/// Changes each element, entry or field.
pub fn map_parts(value: Value, change: impl Fn(Value) -> Value) -> Value {
    let each =
        |fields: Properties| (fields.into_iter().map(|(key, it)| (key, change(it)))).collect();
    match value {
        Value::List(items) => Value::List(items.into_iter().map(&change).collect()),
        Value::Object(fields) => Value::Object(each(fields)),
        Value::Special(kind, fields) => Value::Special(kind, each(fields)),
        other => other,
    }
}
