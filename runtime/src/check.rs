//! Checks inputs against the schema, and gives them the one form that providers see: schema names,
//! defaults and constants filled in, secrets marked, nothing unset and nothing output-only.

mod limits;

use pentaform_schema::{Decl, EnumId, Owner, Property, ResourceId, Type, UnionId};

use crate::catalog::Catalog;
use crate::provider::Problem;
use crate::{Path, Properties, Special, Step, Value};

pub(crate) fn check(
    catalog: &Catalog,
    owner: Owner,
    given: &Properties,
) -> Result<Properties, Vec<Problem>> {
    let mut checker = Checker::new(catalog, Vec::new(), false);
    let checked = checker.properties(owner, given);
    if checker.problems.is_empty() {
        Ok(checked)
    } else {
        Err(checker.problems)
    }
}

/// An output as an input of the same type, if it is a valid one. What exists is not held to limits.
pub(crate) fn as_input(catalog: &Catalog, ty: &Type, value: &Value) -> Option<Value> {
    let mut checker = Checker::new(catalog, Vec::new(), false);
    checker.has_limits = false;
    let checked = checker.value(ty, value);
    checker.problems.is_empty().then_some(checked)
}

/// The checked value, or its first problem.
pub(crate) fn check_value(catalog: &Catalog, ty: &Type, value: &Value) -> Result<Value, Problem> {
    let mut checker = Checker::new(catalog, Vec::new(), false);
    let checked = checker.value(ty, value);
    checker.problems.into_iter().next().map_or(Ok(checked), Err)
}

struct Checker<'a> {
    catalog: &'a Catalog,
    path: Vec<Step>,
    /// Under a secret, where messages must not quote values.
    discreet: bool,
    has_limits: bool,
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    fn new(catalog: &'a Catalog, path: Vec<Step>, discreet: bool) -> Checker<'a> {
        Checker {
            catalog,
            path,
            discreet,
            has_limits: true,
            problems: Vec::new(),
        }
    }

    fn report(&mut self, message: String) {
        let path = Path(self.path.clone());
        self.problems.push(Problem { path, message });
    }

    fn inside<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = work(self);
        self.path.pop();
        result
    }

    fn properties(&mut self, owner: Owner, given: &Properties) -> Properties {
        let catalog = self.catalog;
        let mut checked = Properties::new();
        for (key, value) in given {
            let property = match catalog.require_property(owner, key) {
                Ok(property) => property,
                Err(message) => {
                    self.report(message);
                    continue;
                }
            };
            if *value == Value::Null || property.output_only {
                continue;
            }
            self.inside(Step::Key(property.name.clone()), |this| {
                let value = this.property(property, value);
                if checked.insert(property.name.clone(), value).is_some() {
                    this.report("it is set twice, in two spellings".to_owned());
                }
            });
        }
        for property in catalog.model.properties(owner) {
            if property.output_only || checked.contains_key(&property.name) {
                continue;
            }
            let step = || Step::Key(property.name.clone());
            if let Some(fallback) = fallback(catalog, property) {
                let value = self.inside(step(), |this| this.property(property, &fallback));
                checked.insert(property.name.clone(), value);
            } else if property.required {
                let message = match property.default_env.first() {
                    Some(variable) => format!("it is required, and {variable} is not set either"),
                    None => "it is required, but is not set or is an absent output".to_owned(),
                };
                self.inside(step(), |this| this.report(message));
            }
        }
        checked
    }

    fn property(&mut self, property: &Property, value: &Value) -> Value {
        let before = self.problems.len();
        let checked = if property.secret {
            self.secret(&property.ty, value.peeled())
        } else {
            self.value(&property.ty, value)
        };
        if let Some(constant) = property.constant.as_ref().map(Value::from)
            && checked.is_known()
            && *checked.peeled() != constant
        {
            self.report(format!("it can only be {}", constant.to_json()));
        }
        if let Some(limits) = &property.limits
            && self.has_limits
            && self.problems.len() == before
        {
            self.hold_to(limits, &property.ty, &checked);
        }
        checked
    }

    fn secret(&mut self, ty: &Type, value: &Value) -> Value {
        let before = std::mem::replace(&mut self.discreet, true);
        let checked = self.value(ty, value);
        self.discreet = before;
        checked.into_secret()
    }

    fn value(&mut self, ty: &Type, value: &Value) -> Value {
        match (ty, value) {
            (_, Value::Secret(inner)) => return self.secret(ty, inner),
            (Type::List(element), Value::List(items)) => {
                let check = |(index, item)| {
                    self.inside(Step::Index(index), |this| this.value(element, item))
                };
                return Value::List(items.iter().enumerate().map(check).collect());
            }
            (Type::Map(element), Value::Object(entries)) => {
                return Value::Object(self.entries(element, entries));
            }
            (Type::Object(id), Value::Object(fields)) => {
                return Value::Object(self.properties(Owner::Object(*id), fields));
            }
            (_, Value::Unknown) => {}
            (Type::Union(id), _) => return self.union(*id, value),
            (Type::Enum(id), _) => self.member(*id, value),
            (Type::Resource(id), Value::Special(Special::Reference, fields)) => {
                self.reference(*id, fields);
            }
            (Type::Int, Value::Float(number)) if number.fract() == 0.0 => {
                self.report("a floating-point number this large is not exact; use a 64-bit integer or a bigint".to_owned());
            }
            _ if has_kind(self.catalog, ty, value) => {}
            _ => self.mismatch(ty, value),
        }
        value.clone()
    }

    fn entries(&mut self, element: &Type, entries: &Properties) -> Properties {
        entries
            .iter()
            .filter(|(_, entry)| **entry != Value::Null || *element == Type::Any)
            .map(|(key, entry)| {
                let step = self.entry(key);
                (
                    key.clone(),
                    self.inside(step, |this| this.value(element, entry)),
                )
            })
            .collect()
    }

    fn entry(&self, key: &str) -> Step {
        Step::Key(if self.discreet { "[secret]" } else { key }.to_owned())
    }

    fn mismatch(&mut self, ty: &Type, value: &Value) {
        let named = |decl| Some(format!("a {}", self.catalog.name(decl)));
        let expected = self.catalog.model.in_words(ty, &named);
        self.report(format!("expected {expected}, found {}", value.kind()));
    }

    fn member(&mut self, id: EnumId, value: &Value) {
        let members = &self.catalog.model[id].members;
        let values = || members.iter().map(|member| Value::from(&member.value));
        if values().any(|member| member == *value) {
            return;
        }
        const SHOWN: usize = 12;
        let shown = values().take(SHOWN).map(|v| v.to_json().to_string());
        let mut allowed = shown.collect::<Vec<_>>().join(", ");
        if members.len() > SHOWN {
            allowed += &format!(" and {} more", members.len() - SHOWN);
        }
        let found = value.clone().secret_if(self.discreet).to_json();
        self.report(format!("expected one of {allowed}, found {found}"));
    }

    fn reference(&mut self, id: ResourceId, fields: &Properties) {
        let found = fields.get("type").and_then(Value::as_str).unwrap_or("");
        if found != self.catalog.model[id].header.token {
            let expected = self.catalog.name(Decl::Resource(id));
            self.report(format!("expected a {expected}, found a `{found}`"));
        }
    }

    /// Takes the first variant that fits, or else reports what is wrong with the nearest. Keys that
    /// are an object's properties are taken for those, and not for a map's.
    fn union(&mut self, id: UnionId, value: &Value) -> Value {
        let catalog = self.catalog;
        let union = &catalog.model[id];
        let mut nearest: Option<Vec<Problem>> = None;
        let mut tags = Vec::new();
        let mut variants = Vec::from_iter(&union.variants);
        if *value != Value::Object(Properties::new()) {
            variants.sort_by_key(|variant| maps_in(&variant.ty));
        }
        for variant in variants {
            if !has_kind(catalog, &variant.ty, value) {
                continue;
            }
            if let (Some(name), Type::Object(object), Value::Object(fields)) =
                (&union.discriminator, &variant.ty, value)
                && !variant.tags.is_empty()
            {
                let spelled = catalog.spell(Owner::Object(*object), name);
                let tag = fields.get(name).or_else(|| fields.get(&spelled));
                if tag.is_some_and(|tag| !tag.is_known()) {
                    return Value::Unknown.secret_if(value.has_secret());
                }
                let tag = tag.and_then(Value::as_str);
                if !variant.tags.iter().any(|own| Some(own.as_str()) == tag) {
                    tags.extend(variant.tags.iter().map(|tag| format!("{tag:?}")));
                    continue;
                }
            }
            let mut attempt = Checker::new(catalog, self.path.clone(), self.discreet);
            attempt.has_limits = self.has_limits;
            let checked = attempt.value(&variant.ty, value);
            if attempt.problems.is_empty() {
                return checked;
            }
            if nearest
                .as_ref()
                .is_none_or(|n| attempt.problems.len() < n.len())
            {
                nearest = Some(attempt.problems);
            }
        }
        match (nearest, &union.discriminator) {
            (Some(problems), _) => self.problems.extend(problems),
            (None, Some(name)) if !tags.is_empty() => {
                self.report(format!("its `{name}` must be one of {}", tags.join(", ")));
            }
            (None, _) => self.mismatch(&Type::Union(id), value),
        }
        value.clone()
    }
}

fn maps_in(ty: &Type) -> usize {
    match ty {
        Type::List(element) => maps_in(element),
        Type::Map(element) => 1 + maps_in(element),
        _ => 0,
    }
}

/// Whether the value is of the type's kind, whatever is inside it.
pub(crate) fn has_kind(catalog: &Catalog, ty: &Type, value: &Value) -> bool {
    match (ty, value) {
        (Type::Enum(id), _) => has_kind(catalog, &catalog.model[*id].base, value),
        (Type::Any, _)
        | (Type::Bool, Value::Bool(_))
        | (Type::Int, Value::Int(_))
        | (Type::Number, Value::Int(_) | Value::Float(_))
        | (Type::String, Value::String(_))
        | (Type::List(_), Value::List(_))
        | (Type::Map(_) | Type::Object(_), Value::Object(_))
        | (Type::Asset, Value::Special(Special::Asset | Special::Archive, _))
        | (Type::Archive, Value::Special(Special::Archive, _))
        | (Type::Resource(_), Value::Special(Special::Reference, _)) => true,
        _ => false,
    }
}

/// What an unset property gets: its constant, a variable of the environment, or its default.
pub(crate) fn fallback(catalog: &Catalog, property: &Property) -> Option<Value> {
    let from_environment = || {
        let mut set = property
            .default_env
            .iter()
            .filter_map(|name| std::env::var(name).ok());
        let text = Value::String(set.find(|text| !text.is_empty())?);
        if has_kind(catalog, &property.ty, &text) {
            return Some(text);
        }
        // Text that is no JSON stays text, so that the check names the property.
        let parsed = serde_json::from_str::<serde_json::Value>(text.as_str()?);
        Some(parsed.map_or(text, Value::from))
    };
    let constant = property.constant.as_ref().map(Value::from);
    constant
        .or_else(from_environment)
        .or_else(|| property.default.as_ref().map(Value::from))
}
