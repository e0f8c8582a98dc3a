//! What a step should send and give back, worked out from the schema without the engine.

use pentaform_codegen::program::{Archive, Asset, Expr, Field, Form, Key, Read, Step};
use pentaform_provider_echo::{sample, sample_property};
use pentaform_runtime::{Properties, Special, Value};
use pentaform_schema::{Model, Owner, Property, ResourceKind, Type, UnionId};

use super::secrets::{self, Told};
use super::values::Action;

pub struct Outcome {
    /// What the provider receives.
    pub inputs: Properties,
    /// A resource's outputs, or a function's result.
    pub result: Value,
    /// What stands for the resource in another's input.
    reference: Value,
    /// The steps of the resources that its result comes from.
    sources: Vec<usize>,
}

pub struct Oracle<'a> {
    pub model: &'a Model,
    /// By step.
    pub outcomes: Vec<Outcome>,
}

impl Oracle<'_> {
    /// `config` is that of the provider that serves the step.
    pub fn follow(&mut self, step: &Step, config: &Properties) {
        let (model, owner) = (self.model, step.owner());
        let written = self.written(owner, &step.inputs);
        let is_given_a_secret = written.values().any(Value::has_secret);
        let mut inputs = self.completed(owner, written);
        let receiver = step
            .receiver
            .map(|it| self.outcomes[it.0].reference.clone());
        inputs.extend(receiver.map(|reference| ("__self__".to_owned(), reference)));
        let echo = |answer: Owner| {
            let outputs = model.properties(answer).iter().filter_map(|output| {
                let value = match repeats(model, owner, output) {
                    true => inputs.get(&output.name).cloned(),
                    false => sample_property(model, output),
                };
                Some((output.name.clone(), value?))
            });
            outputs.collect::<Properties>()
        };
        let told = Told::new(&inputs, config);
        let (mut result, reference) = match Action::of(step) {
            Action::Declare(id) => {
                let (resource, answer) = (&model[id], Owner::Outputs(id));
                let outputs = match resource.kind {
                    ResourceKind::Provider => inputs.clone(),
                    _ => echo(answer),
                };
                let (token, name) = (&resource.header.token, &step.name);
                let mut reference = vec![
                    ("urn", format!("urn:pentaform:{token}::{name}").into()),
                    ("type", token.as_str().into()),
                ];
                if resource.kind == ResourceKind::Custom {
                    reference.push(("id", format!("{name}-id").into()));
                }
                let outputs = told.outputs(model, answer, outputs);
                (outputs, special(Special::Reference, reference))
            }
            Action::Call(id) => match &model[id].result {
                Some(Type::Object(object)) => {
                    let answer = Owner::Object(*object);
                    (told.outputs(model, answer, echo(answer)), Value::Null)
                }
                Some(ty) => {
                    let value = sample(model, &model[id].header.name, ty).unwrap_or_default();
                    (
                        told.repeated(secrets::by_type(model, ty, value)),
                        Value::Null,
                    )
                }
                None => (Value::Null, Value::Null),
            },
        };
        let mut sources = vec![self.outcomes.len()];
        if let Action::Call(_) = Action::of(step) {
            let read = step.inputs.iter().flat_map(|it| self.sources(&it.value));
            sources = read.chain(step.receiver.map(|it| it.0)).collect();
            let outputs = sources
                .iter()
                .map(|it| (it.to_string(), self.outcomes[*it].result.clone()));
            result = Told::new(&outputs.collect(), &Properties::new())
                .repeated(result.secret_if(is_given_a_secret));
        }
        self.outcomes.push(Outcome {
            inputs,
            result,
            reference,
            sources,
        });
    }

    fn sources(&self, expr: &Expr) -> Vec<usize> {
        let parts: Vec<&Expr> = match &expr.form {
            Form::Resource(step) => return vec![step.0],
            Form::Read(read) => return self.outcomes[read.step.0].sources.clone(),
            Form::List(items) => items.iter().collect(),
            Form::Map(entries) => entries.iter().map(|(_, it)| it).collect(),
            Form::Object(_, fields) => fields.iter().map(|it| &it.value).collect(),
            Form::Variant(_, _, value) => vec![value],
            _ => Vec::new(),
        };
        parts.into_iter().flat_map(|it| self.sources(it)).collect()
    }

    /// A part of a secret is secret.
    pub fn read(&self, read: &Read) -> Value {
        let (mut value, mut is_secret) = (&self.outcomes[read.step.0].result, false);
        for access in &read.path {
            is_secret |= matches!(value, Value::Secret(_));
            let part = match (value.peeled(), &access.key) {
                (Value::Object(fields), Key::Property(owner, position)) => {
                    fields.get(&self.model.properties(*owner)[*position].name)
                }
                (Value::Object(entries), Key::Entry(key)) => entries.get(key),
                (Value::List(items), Key::Index(index)) => items.get(*index),
                _ => None,
            };
            value = part.unwrap_or(&Value::Null);
        }
        value.clone().secret_if(is_secret)
    }

    /// The fields as a program writes them, with the owner's constants.
    pub fn written(&self, owner: Owner, fields: &[Field]) -> Properties {
        let properties = self.model.properties(owner);
        let constants = (properties.iter().filter(|it| !it.output_only))
            .filter_map(|it| Some((it.name.clone(), it.constant.as_ref()?.into())));
        let set = (fields.iter())
            .map(|it| (properties[it.property].name.clone(), self.value(&it.value)))
            .filter(|(_, value)| *value != Value::Null);
        constants.chain(set).collect()
    }

    fn value(&self, expr: &Expr) -> Value {
        let entries = |entries: &[(String, Expr)]| {
            let entries = entries.iter();
            Value::Object((entries.map(|(key, it)| (key.clone(), self.value(it)))).collect())
        };
        let asset = |key, text: &str| special(Special::Asset, vec![(key, text.into())]);
        let archive = |key, value| special(Special::Archive, vec![(key, value)]);
        match &expr.form {
            Form::Literal(literal) => literal.into(),
            Form::Member(id, position) => (&self.model[*id].members[*position].value).into(),
            Form::List(items) => Value::List(items.iter().map(|it| self.value(it)).collect()),
            Form::Map(map) => entries(map),
            Form::Object(id, fields) => Value::Object(self.written(Owner::Object(*id), fields)),
            Form::Variant(_, _, value) => self.value(value),
            Form::Untyped(json) => json.clone().into(),
            Form::Asset(Asset::Text(text)) => asset("text", text),
            Form::Asset(Asset::Path(path)) => asset("path", path),
            Form::Asset(Asset::Uri(uri)) => asset("uri", uri),
            Form::Archive(Archive::Assets(assets)) => archive("assets", entries(assets)),
            Form::Archive(Archive::Path(path)) => archive("path", path.as_str().into()),
            Form::Archive(Archive::Uri(uri)) => archive("uri", uri.as_str().into()),
            Form::Resource(step) => self.outcomes[step.0].reference.clone(),
            Form::Read(read) => self.read(read),
            other => unreachable!("no trial is written with {other:?}"),
        }
    }

    /// With defaults where nothing is set, and the schema's secrets marked, at every depth.
    pub fn completed(&self, owner: Owner, mut written: Properties) -> Properties {
        let properties = self.model.properties(owner).iter();
        let properties = properties.filter(|it| !it.output_only).filter_map(|it| {
            let default = || it.default.as_ref().map(Value::from);
            let value = self.complete(&it.ty, written.remove(&it.name).or_else(default)?);
            Some((it.name.clone(), value.secret_if(it.secret)))
        });
        properties.collect()
    }

    fn complete(&self, ty: &Type, value: Value) -> Value {
        match (ty, value) {
            (_, Value::Secret(inner)) => self.complete(ty, *inner).into_secret(),
            (Type::Object(id), Value::Object(fields)) => {
                Value::Object(self.completed(Owner::Object(*id), fields))
            }
            (Type::Union(id), value) => match self.variant_of(*id, &value, Property::must_be_given)
            {
                Some(ty) => self.complete(ty, value),
                None => value,
            },
            (Type::List(element) | Type::Map(element), value) => {
                secrets::map_parts(value, |part| self.complete(element, part))
            }
            (_, value) => value,
        }
    }

    /// Nothing on the wire says which variant was meant: it is the first that the value fits, and
    /// an object before a map if it has any keys.
    fn variant_of(&self, id: UnionId, value: &Value, needs: Needs) -> Option<&Type> {
        let union = &self.model[id];
        let tag = match (value.peeled(), &union.discriminator) {
            (Value::Object(fields), Some(name)) => fields.get(name).and_then(Value::as_str),
            _ => None,
        };
        let fitting = union.variants.iter().filter(|variant| {
            (variant.tags.is_empty() || variant.tags.iter().any(|own| Some(own.as_str()) == tag))
                && self.fits(&variant.ty, value, needs)
        });
        let has_keys = *value.peeled() != Value::Object(Properties::new());
        let maps = |ty: &&Type| {
            let layers = std::iter::successors(Some(*ty), |ty| match ty {
                Type::List(part) | Type::Map(part) => Some(part),
                _ => None,
            });
            (layers.filter(|it| has_keys && matches!(it, Type::Map(_)))).count()
        };
        fitting.map(|variant| &variant.ty).min_by_key(maps)
    }

    /// Whether a value is of a type, with all the properties that `needs` asks for.
    pub fn fits(&self, ty: &Type, value: &Value, needs: Needs) -> bool {
        let (model, value) = (self.model, value.peeled());
        let fit = |ty, value| self.fits(ty, value, needs);
        match (ty, value) {
            (Type::List(element), Value::List(items)) => items.iter().all(|it| fit(element, it)),
            (Type::Map(element), Value::Object(map)) => map.values().all(|it| fit(element, it)),
            (Type::Object(id), Value::Object(fields)) => {
                let is_allowed = |property: &Property, field: &Value| {
                    let constant = property.constant.as_ref().map(Value::from);
                    self.fits(&property.ty, field, needs)
                        && constant.is_none_or(|it| it == *field.peeled())
                };
                let mut needed = model[*id].properties.iter().filter(|it| needs(it));
                needed.all(|property| fields.contains_key(&property.name))
                    && fields.iter().all(|(name, field)| {
                        let property = model.property(Owner::Object(*id), name);
                        property.is_some_and(|property| is_allowed(property, field))
                    })
            }
            (Type::Enum(id), _) => {
                (model[*id].members.iter()).any(|member| Value::from(&member.value) == *value)
            }
            (Type::Union(id), _) => self.variant_of(*id, value, needs).is_some(),
            (Type::Resource(id), Value::Special(Special::Reference, fields)) => {
                fields["type"].as_str() == Some(&model[*id].header.token)
            }
            (Type::Any, _)
            | (Type::Bool, Value::Bool(_))
            | (Type::Int | Type::Number, Value::Int(_))
            | (Type::Number, Value::Float(_))
            | (Type::String, Value::String(_))
            | (Type::Asset, Value::Special(Special::Asset, _))
            | (Type::Asset | Type::Archive, Value::Special(Special::Archive, _)) => true,
            _ => false,
        }
    }
}

type Needs = fn(&Property) -> bool;

/// Whether the echo provider answers `output` with one of the inputs.
pub fn repeats(model: &Model, inputs: Owner, output: &Property) -> bool {
    let input = model.property(inputs, &output.name);
    input.is_some_and(|input| input.ty == output.ty)
}

fn special(kind: Special, fields: Vec<(&str, Value)>) -> Value {
    let fields = fields.into_iter();
    Value::Special(kind, fields.map(|(key, it)| (key.to_owned(), it)).collect())
}
