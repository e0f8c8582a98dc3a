//! A value of any type, the same every time.

use pentaform_runtime::{Properties, Special, Value};
use pentaform_schema::{Decl, Limits, Model, ObjectId, Property, Type, UnionId, limited};

/// Objects nested deeper than this have only their required properties, which keeps samples small.
const FULL_DEPTH: usize = 3;

/// A value of `ty` for something called `name`: a string is the name, and a list of strings is
/// `<name>-0` and `<name>-1`. `None` for a type that requires itself, and so has no value.
pub fn sample(model: &Model, name: &str, ty: &Type) -> Option<Value> {
    Sampler::new(model).value(name, ty, None)
}

/// The property's constant, or else a [`sample`] of its type that keeps to its limits.
pub fn sample_property(model: &Model, property: &Property) -> Option<Value> {
    Sampler::new(model).property(property)
}

struct Sampler<'a> {
    model: &'a Model,
    /// The objects and unions that are being sampled, outermost first.
    inside: Vec<Decl>,
}

impl<'a> Sampler<'a> {
    fn new(model: &'a Model) -> Sampler<'a> {
        Sampler {
            model,
            inside: Vec::new(),
        }
    }

    fn property(&mut self, property: &Property) -> Option<Value> {
        match &property.constant {
            Some(constant) => Some(constant.into()),
            None => self.value(&property.name, &property.ty, property.limits.as_deref()),
        }
    }

    fn value(&mut self, name: &str, ty: &Type, limits: Option<&Limits>) -> Option<Value> {
        let asset = || Value::Special(Special::Asset, fields([("text", name.into())]));
        let value = match ty {
            Type::Bool => Value::Bool(true),
            Type::Int => Value::Int(7),
            Type::Number => Value::Float(1.5),
            Type::String | Type::Any => name.into(),
            Type::Asset => asset(),
            Type::Archive => {
                let assets = Value::Object(fields([("file", asset())]));
                Value::Special(Special::Archive, fields([("assets", assets)]))
            }
            Type::List(element) => Value::List(self.elements(name, element, limits)?),
            Type::Map(element) => {
                let keys = ["firstKey", "second_key"].map(str::to_owned);
                let keys = keys.into_iter().chain((2..).map(|it| format!("key-{it}")));
                Value::Object(keys.zip(self.elements(name, element, limits)?).collect())
            }
            Type::Enum(id) => {
                let mut values = self.model[*id].members.iter().map(|it| &it.value);
                let fits = |value: &&_| limits.is_none_or(|it| it.check_scalar(value).is_ok());
                values.find(fits)?.into()
            }
            Type::Object(id) => self.within(Decl::Object(*id), |it| it.object(*id))?,
            Type::Union(id) => self.within(Decl::Union(*id), |it| it.union(name, *id, limits))?,
            Type::Resource(id) => {
                let token = &self.model[*id].header.token;
                let reference = [
                    ("urn", format!("urn:pentaform:{token}::{name}").into()),
                    ("type", token.as_str().into()),
                    ("id", format!("{name}-id").into()),
                ];
                Value::Special(Special::Reference, fields(reference))
            }
        };
        match limits.zip(value.as_literal()) {
            Some((limits, scalar)) => Some((&limited(limits, scalar, 0)?).into()),
            None => Some(value),
        }
    }

    /// Two scalars, or one of anything larger, or none if the element has no value here.
    fn elements(
        &mut self,
        name: &str,
        element: &Type,
        limits: Option<&Limits>,
    ) -> Option<Vec<Value>> {
        let count = match element {
            Type::Object(_) | Type::Union(_) if self.inside.len() > FULL_DEPTH => 0,
            Type::Object(_) | Type::Union(_) | Type::List(_) | Type::Map(_) => 1,
            _ => 2,
        };
        let allowed = |count| limits.map_or(count, |it| it.nearest_length(count));
        let of_items = limits.and_then(|it| it.items.as_deref());
        let names = (0..allowed(count)).map(|position| format!("{name}-{position}"));
        let items: Vec<_> = names
            .filter_map(|name| self.value(&name, element, of_items))
            .collect();
        (allowed(items.len()) == items.len()).then_some(items)
    }

    fn within(
        &mut self,
        decl: Decl,
        make: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if self.inside.contains(&decl) {
            return None;
        }
        self.inside.push(decl);
        let value = make(self);
        self.inside.pop();
        value
    }

    fn object(&mut self, id: ObjectId) -> Option<Value> {
        let mut fields = Properties::new();
        for property in &self.model[id].properties {
            let value = match property.required {
                true => Some(self.property(property)?),
                false if self.inside.len() > FULL_DEPTH && property.constant.is_none() => None,
                false => self.property(property),
            };
            fields.extend(value.map(|value| (property.name.clone(), value)));
        }
        Some(Value::Object(fields))
    }

    /// The first variant that has a value, with its tag.
    fn union(&mut self, name: &str, id: UnionId, limits: Option<&Limits>) -> Option<Value> {
        let union = &self.model[id];
        union.variants.iter().find_map(|variant| {
            let mut value = self.value(name, &variant.ty, limits)?;
            if let (Value::Object(fields), Some(key), Some(tag)) =
                (&mut value, &union.discriminator, variant.tags.first())
            {
                fields.insert(key.clone(), tag.as_str().into());
            }
            Some(value)
        })
    }
}

fn fields<const N: usize>(fields: [(&str, Value); N]) -> Properties {
    fields.map(|(name, value)| (name.to_owned(), value)).into()
}
