//! Translates values and paths between the canonical schema's names and Terraform's.

use std::collections::BTreeMap;

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Path, Properties, Step, Value};
use pentaform_schema::import::terraform::Type as WireType;
use pentaform_schema::{Model, Owner, Property, Type};
use unicode_normalization::is_nfc;

use crate::cty::{Cty, Number, composed, item_types, mismatch};

#[derive(Clone, Copy)]
pub struct Edge<'a>(pub &'a Model);

pub fn joined(path: &[Step], step: Step) -> Vec<Step> {
    [path, &[step]].concat()
}

impl<'a> Edge<'a> {
    pub fn object_to_wire(
        self,
        owner: Owner,
        given: &Properties,
        wire: &WireType,
        path: &[Step],
    ) -> Result<Cty, Failure> {
        let WireType::Object(types) = wire else {
            return Err(Failure::at(Path(path.to_vec()), mismatch(wire)));
        };
        let mut fields: BTreeMap<_, _> = types.keys().map(|key| (key.clone(), Cty::Null)).collect();
        for (name, value) in given {
            let path = joined(path, Step::Key(name.clone()));
            let property = self.0.property(owner, name);
            let found = property.and_then(|it| Some((it, types.get_key_value(it.wire_name())?)));
            let Some((property, (key, wire))) = found else {
                return Err(Failure::at(Path(path), "the provider has no such property"));
            };
            fields.insert(key.clone(), self.to_wire(value, &property.ty, wire, &path)?);
        }
        Ok(Cty::Map(fields))
    }

    fn to_wire(
        self,
        value: &Value,
        ty: &Type,
        wire: &WireType,
        path: &[Step],
    ) -> Result<Cty, Failure> {
        let wrong = || {
            let message = format!("{}, not {}", mismatch(wire), value.kind());
            Failure::at(Path(path.to_vec()), message)
        };
        let child = |value, wire, step| self.to_wire(value, item(ty), wire, &joined(path, step));
        Ok(match (value.peeled(), ty, wire) {
            (Value::Null, ..) => Cty::Null,
            (Value::Unknown, ..) => Cty::Unknown,
            (Value::Special(..), ..) => {
                let message = format!("a Terraform provider cannot take {}", value.kind());
                return Err(Failure::at(Path(path.to_vec()), message));
            }
            (value, _, WireType::Dynamic) => {
                let actual = type_of(value);
                let value = self.to_wire(value, &Type::Any, &actual, path)?;
                Cty::dynamic(actual, value)
            }
            // A block that can be given only once is one object to programs.
            (value, Type::Object(_), WireType::List(only) | WireType::Set(only)) => {
                Cty::sequence(wire, vec![self.to_wire(value, ty, only, path)?])
            }
            (Value::Object(fields), Type::Object(id), _) => {
                self.object_to_wire(Owner::Object(*id), fields, wire, path)?
            }
            (Value::Object(entries), ..) if !entries.keys().all(|key| is_nfc(key)) => {
                let keys = entries.keys().cloned().map(composed);
                let renamed: Properties = keys.zip(entries.values().cloned()).collect();
                if renamed.len() < entries.len() {
                    let message = "two of its keys are the same text in different Unicode forms";
                    return Err(Failure::at(Path(path.to_vec()), message));
                }
                self.to_wire(&Value::Object(renamed), ty, wire, path)?
            }
            (Value::Object(entries), _, WireType::Map(wire)) => {
                let entry = |(key, value): (&String, _)| {
                    Ok((key.clone(), child(value, &**wire, Step::Key(key.clone()))?))
                };
                Cty::Map(entries.iter().map(entry).collect::<Result<_, Failure>>()?)
            }
            (Value::Object(entries), _, WireType::Object(types))
                if entries.keys().all(|key| types.contains_key(key)) =>
            {
                let entry = |(key, wire): (&String, _)| {
                    let value = entries.get(key).unwrap_or(&Value::Null);
                    Ok((key.clone(), child(value, wire, Step::Key(key.clone()))?))
                };
                Cty::Map(types.iter().map(entry).collect::<Result<_, Failure>>()?)
            }
            (Value::List(items), ..) => {
                let types = item_types(wire, items.len()).ok_or_else(wrong)?;
                let items = items.iter().zip(types).enumerate();
                let items = items.map(|(at, (value, wire))| child(value, wire, Step::Index(at)));
                Cty::sequence(wire, items.collect::<Result<_, _>>()?)
            }
            (Value::Bool(flag), _, WireType::Bool) => Cty::Bool(*flag),
            (Value::String(text), _, WireType::String) => Cty::string(text.clone()),
            (Value::Int(integer), _, WireType::Number) => Cty::Number((*integer).into()),
            (Value::Float(float), _, WireType::Number) => {
                Cty::Number(Number::from_float(*float).ok_or_else(wrong)?)
            }
            _ => return Err(wrong()),
        })
    }

    /// A required property that the provider left null gets the empty value of its type, since
    /// programs were promised one.
    pub fn object_for_program(self, owner: Owner, object: &Cty) -> Properties {
        let entry = |property: &Property| {
            let value = match self.for_program(object.field(property.wire_name()), &property.ty) {
                Value::Null if property.required => empty(&property.ty)?,
                Value::Null => return None,
                value => value,
            };
            Some((property.name.clone(), value))
        };
        self.0.properties(owner).iter().filter_map(entry).collect()
    }

    pub fn for_program(self, value: &Cty, ty: &Type) -> Value {
        let child = |value| self.for_program(value, item(ty));
        match (value, ty) {
            (Cty::Null, _) => Value::Null,
            (Cty::Unknown, _) => Value::Unknown,
            (Cty::Bool(flag), _) => Value::Bool(*flag),
            (Cty::String(text), _) => Value::String(text.clone()),
            (Cty::Number(number), _) => match number.as_integer() {
                Some(integer) => Value::Int(integer),
                None => Value::number(number.nearest_float().clamp(f64::MIN, f64::MAX)),
            },
            (Cty::Dynamic(_, value), _) => self.for_program(value, ty),
            (Cty::List(items) | Cty::Set(items), Type::Object(_)) => {
                self.for_program(items.first().unwrap_or(&Cty::Null), ty)
            }
            (Cty::List(items) | Cty::Set(items), _) => {
                Value::List(items.iter().map(child).collect())
            }
            (Cty::Map(_), Type::Object(id)) => {
                Value::Object(self.object_for_program(Owner::Object(*id), value))
            }
            (Cty::Map(entries), _) => {
                let values = entries.values().map(child);
                Value::Object(entries.keys().cloned().zip(values).collect())
            }
        }
    }

    pub fn property_by_wire_name(self, owner: Owner, name: &str) -> Option<&'a Property> {
        let mut properties = self.0.properties(owner).iter();
        properties.find(|property| property.wire_name() == name)
    }

    /// As much of a path in Terraform's names as the canonical schema has names for.
    pub fn path_for_program(self, owner: Owner, steps: &[Step]) -> Path {
        let mut path = Vec::new();
        let (mut owner, mut ty) = (Some(owner), &Type::Any);
        for step in steps {
            match (owner, step) {
                // The one item of a block that programs see as an object.
                (Some(_), Step::Index(_)) => continue,
                (Some(owner), Step::Key(name)) => {
                    let Some(property) = self.property_by_wire_name(owner, name) else {
                        break;
                    };
                    path.push(Step::Key(property.name.clone()));
                    ty = &property.ty;
                }
                (None, step) => {
                    path.push(step.clone());
                    ty = item(ty);
                }
            }
            owner = owner_of(ty);
        }
        Path(path)
    }

    /// `None` for a path into a set or an untyped value, where Terraform has no such place.
    pub fn path_to_wire(self, owner: Owner, mut wire: &WireType, path: &Path) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        let (mut owner, mut ty) = (Some(owner), &Type::Any);
        for step in &path.0 {
            if let (Some(_), WireType::List(only) | WireType::Set(only)) = (owner, wire) {
                steps.push(Step::Index(0));
                wire = only;
            }
            match (step, wire) {
                (Step::Key(name), WireType::Object(types)) => {
                    let property = self.0.property(owner?, name)?;
                    let key = property.wire_name();
                    steps.push(Step::Key(key.to_owned()));
                    (ty, wire) = (&property.ty, types.get(key)?);
                }
                (_, WireType::List(inner) | WireType::Map(inner)) => {
                    steps.push(match step {
                        Step::Key(key) => Step::Key(composed(key.clone())),
                        index => index.clone(),
                    });
                    (ty, wire) = (item(ty), inner);
                }
                _ => return None,
            }
            owner = owner_of(ty);
        }
        Some(steps)
    }
}

fn item(ty: &Type) -> &Type {
    match ty {
        Type::List(item) | Type::Map(item) => item,
        _ => &Type::Any,
    }
}

fn owner_of(ty: &Type) -> Option<Owner> {
    match ty {
        Type::Object(id) => Some(Owner::Object(*id)),
        _ => None,
    }
}

fn empty(ty: &Type) -> Option<Value> {
    match ty {
        Type::Bool => Some(Value::Bool(false)),
        Type::Int | Type::Number => Some(Value::Int(0)),
        Type::String => Some("".into()),
        Type::List(_) => Some(Value::List(Vec::new())),
        Type::Map(_) => Some(Value::Object(Properties::new())),
        _ => None,
    }
}

/// The type that Terraform would give the same literal.
fn type_of(value: &Value) -> WireType {
    match value.peeled() {
        Value::Bool(_) => WireType::Bool,
        Value::Int(_) | Value::Float(_) => WireType::Number,
        Value::String(_) => WireType::String,
        Value::List(items) => WireType::Tuple(items.iter().map(type_of).collect()),
        Value::Object(fields) => {
            let types = fields.values().map(type_of);
            WireType::Object(fields.keys().cloned().map(composed).zip(types).collect())
        }
        _ => WireType::Dynamic,
    }
}
