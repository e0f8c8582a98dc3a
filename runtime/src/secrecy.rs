//! Decides which of the values that a provider returns are secret.

use pentaform_schema::{Owner, Type};

use crate::catalog::Catalog;
use crate::check::has_kind;
use crate::pattern::Pattern;
use crate::provider::Object;
use crate::{Masker, Properties, Value};

/// What a provider was told in confidence for one call.
pub(crate) struct Confidences<'a> {
    inputs: &'a Properties,
    /// Only this call's secrets, so that the result does not hang on the order of steps.
    texts: Masker,
}

impl<'a> Confidences<'a> {
    pub(crate) fn new(inputs: &'a Properties, provider_config: &Properties) -> Confidences<'a> {
        let texts = Masker::default();
        for value in inputs.values().chain(provider_config.values()) {
            texts.learn(value);
        }
        Confidences { inputs, texts }
    }

    /// Marks outputs that the schema or `additional` calls secret, that are named like a secret
    /// input, or that repeat a secret's text.
    pub(crate) fn mark_outputs(
        &self,
        catalog: &Catalog,
        owner: Owner,
        additional: &[Pattern],
        outputs: &mut Properties,
    ) {
        mark_properties(catalog, owner, outputs);
        for pattern in additional {
            for path in pattern.matches(outputs, outputs) {
                let marked = path.find(outputs).map(Value::into_secret);
                path.put(outputs, marked);
            }
        }
        outputs.values().for_each(|output| self.texts.learn(output));
        for (name, output) in outputs {
            // The whole of it, since a provider may reorder what is inside.
            if self.inputs.get(name).is_some_and(Value::has_secret)
                && !keeps_secret_marks(catalog, owner, name)
            {
                *output = std::mem::take(output).into_secret();
            }
            self.texts.mark(output);
        }
    }

    /// Marks the value if it repeats a secret's text.
    pub(crate) fn marked(&self, mut value: Value) -> Value {
        self.texts.mark(&mut value);
        value
    }
}

/// An object's id: secret if it repeats one of the object's own secrets, whatever others there are.
pub(crate) fn marked_id(object: &Object, inputs: &Properties) -> Value {
    let id = object.id.clone().map_or(Value::Null, Value::String);
    // A provider may also have trimmed a secret to make the id.
    let holds_id = |value: &Value| {
        value
            .as_str()
            .zip(id.as_str())
            .is_some_and(|(text, id)| !id.is_empty() && text.ends_with(id))
    };
    let is_part = inputs
        .values()
        .any(|input| matches!(input, Value::Secret(_)) && holds_id(input));
    Confidences::new(inputs, &object.outputs)
        .marked(id)
        .secret_if(is_part)
}

/// Whether the provider itself marks the parts of this output that are secret in the input.
fn keeps_secret_marks(catalog: &Catalog, owner: Owner, name: &str) -> bool {
    let property = catalog.model.property(owner, name);
    let ours = property.and_then(|property| property.language.get("pentaform"));
    ours.is_some_and(|ours| ours["keepsSecretMarks"] == true)
}

fn mark_properties(catalog: &Catalog, owner: Owner, fields: &mut Properties) {
    for (name, field) in fields {
        match catalog.model.property(owner, name) {
            Some(property) if property.secret => *field = std::mem::take(field).into_secret(),
            Some(property) => mark_by_type(catalog, &property.ty, field),
            None => {}
        }
    }
}

pub(crate) fn mark_by_type(catalog: &Catalog, ty: &Type, value: &mut Value) {
    match (ty, value) {
        (Type::Object(id), Value::Object(fields)) => {
            mark_properties(catalog, Owner::Object(*id), fields);
        }
        (Type::List(element), Value::List(items)) => {
            for item in items {
                mark_by_type(catalog, element, item);
            }
        }
        (Type::Map(element), Value::Object(entries)) => {
            for entry in entries.values_mut() {
                mark_by_type(catalog, element, entry);
            }
        }
        (Type::Union(id), value) => {
            for variant in &catalog.model[*id].variants {
                if has_kind(catalog, &variant.ty, value) {
                    mark_by_type(catalog, &variant.ty, value);
                }
            }
        }
        _ => {}
    }
}
