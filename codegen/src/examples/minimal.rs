//! A program that gives a resource or function its required inputs, and no others.

use std::collections::BTreeSet;

use pentaform_schema::{
    Decl, Limits, Literal, Model, ObjectId, Owner, Property, ResourceId, Type, UnionId, limited,
};
use serde_json::{Map, Value as Json, json};

use super::placeholder;
use crate::declarative::type_name;
use crate::names::Case;
use crate::yaml::{Yaml, plain_text, reference};

const NAME: &str = "example";
/// An example that needs more values than this would help nobody.
const MOST_VALUES: usize = 2000;

struct Writer<'m> {
    model: &'m Model,
    settings: Vec<(String, Yaml)>,
    resources: Vec<(String, Yaml)>,
    names: BTreeSet<String>,
    used: Vec<Decl>,
    /// What is being written, so that a type that holds itself ends.
    inside: Vec<Decl>,
    values: usize,
}

/// The program, and the resources and functions that it names.
pub fn document(model: &Model, decl: Decl) -> Option<(Yaml, Vec<Decl>)> {
    let mut writer = Writer {
        model,
        settings: Vec::new(),
        resources: Vec::new(),
        names: BTreeSet::from([NAME, "pentaform"].map(String::from)),
        used: vec![decl],
        inside: vec![decl],
        values: 0,
    };
    let (mut variables, mut outputs) = (Json::Null.into(), Json::Null);
    match decl {
        Decl::Resource(id) => writer.declare(NAME.to_owned(), id)?,
        Decl::Function(id) if model[id].receiver.is_none() => {
            let call = Yaml::section([
                ("function", json!(type_name(model, decl)).into()),
                (
                    "arguments",
                    Json::from(writer.fields(Owner::Arguments(id))?).into(),
                ),
            ]);
            variables = Yaml::section([(NAME, Yaml::section([("fn::invoke", call)]))]);
            if model[id].result.is_some() {
                outputs = json!({"result": reference(NAME)});
            }
        }
        _ => return None,
    }
    let sections = [
        ("config", Yaml::Entries(writer.settings)),
        ("variables", variables),
        ("resources", Yaml::Entries(writer.resources)),
        ("outputs", outputs.into()),
    ];
    Some((Yaml::section(sections), writer.used))
}

fn json_of(literal: &Literal) -> Json {
    match literal {
        Literal::String(text) => plain_text(text),
        other => other.to_json(),
    }
}

impl Writer<'_> {
    fn declare(&mut self, name: String, id: ResourceId) -> Option<()> {
        let entry = Yaml::section([
            (
                "type",
                json!(type_name(self.model, Decl::Resource(id))).into(),
            ),
            (
                "properties",
                Json::from(self.fields(Owner::Inputs(id))?).into(),
            ),
        ]);
        self.resources.push((name, entry));
        Some(())
    }

    fn fresh(&mut self, text: &str) -> String {
        let mut name = Case::Camel.apply(text);
        while !self.names.insert(name.clone()) {
            name.push('2');
        }
        name
    }

    fn within<T>(&mut self, decl: Decl, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        (!self.inside.contains(&decl)).then_some(())?;
        self.inside.push(decl);
        let written = write(self);
        self.inside.pop();
        written
    }

    fn fields(&mut self, owner: Owner) -> Option<Map<String, Json>> {
        let required = self
            .model
            .properties(owner)
            .iter()
            .filter(|it| it.must_be_given());
        required
            .map(|it| Some((it.name.clone(), self.property(it)?)))
            .collect()
    }

    /// A secret comes from a setting, as it should in a real program.
    fn property(&mut self, property: &Property) -> Option<Json> {
        if !property.secret || property.ty != Type::String {
            return self.value(&property.name, &property.ty, property.limits.as_deref());
        }
        let key = self.fresh(&property.name);
        self.settings
            .push((key.clone(), json!({"secret": true}).into()));
        Some(reference(&key))
    }

    fn value(&mut self, name: &str, ty: &Type, limits: Option<&Limits>) -> Option<Json> {
        self.values += 1;
        (self.values <= MOST_VALUES).then_some(())?;
        let scalar = |wanted| match limits {
            Some(limits) => Some(json_of(&limited(limits, wanted, 0)?)),
            None => Some(json_of(&wanted)),
        };
        let length = |wanted| limits.map_or(wanted, |it| it.nearest_length(wanted));
        let of_items = limits.and_then(|it| it.items.as_deref());
        match ty {
            Type::Bool => scalar(Literal::Bool(true)),
            Type::Int => scalar(Literal::Int(placeholder::number(name))),
            Type::Number => scalar(Literal::Number(placeholder::number(name) as f64)),
            Type::String => scalar(Literal::String(placeholder::text(name))),
            Type::Any => Some(json!({"key": "value"})),
            Type::Asset => Some(json!({"fn::stringAsset": NAME})),
            Type::Archive => {
                Some(json!({"fn::assetArchive": {"example.txt": {"fn::stringAsset": NAME}}}))
            }
            Type::List(element) => {
                let one = name.strip_suffix('s').unwrap_or(name);
                let items = (0..length(1)).map(|_| self.value(one, element, of_items));
                let items: Option<Json> = items.collect();
                items.or_else(|| (length(0) == 0).then(|| json!([])))
            }
            Type::Map(entry) => {
                let key = |at| {
                    if at == 0 {
                        "key".to_owned()
                    } else {
                        format!("key{at}")
                    }
                };
                let entries =
                    (0..length(1)).map(|at| Some((key(at), self.value("value", entry, of_items)?)));
                let entries: Option<Map<_, _>> = entries.collect();
                entries
                    .or_else(|| (length(0) == 0).then(Map::new))
                    .map(Json::from)
            }
            Type::Object(id) => self.object(*id).map(Json::from),
            Type::Enum(id) => {
                let members = self.model[*id].members.iter();
                let fitting = members
                    .filter(|it| limits.is_none_or(|all| all.check_scalar(&it.value).is_ok()));
                Some(json_of(
                    &fitting.min_by_key(|it| it.deprecation.is_some())?.value,
                ))
            }
            Type::Union(id) => self.variant(name, *id, limits),
            Type::Resource(id) => self.within(Decl::Resource(*id), |it| {
                let name = it.fresh(name);
                it.used.push(Decl::Resource(*id));
                it.declare(name.clone(), *id).map(|()| reference(&name))
            }),
        }
    }

    fn object(&mut self, id: ObjectId) -> Option<Map<String, Json>> {
        self.within(Decl::Object(id), |it| it.fields(Owner::Object(id)))
    }

    /// The first that has a value, with what tells it from the others.
    fn variant(&mut self, name: &str, id: UnionId, limits: Option<&Limits>) -> Option<Json> {
        let (model, union) = (self.model, &self.model[id]);
        union.variants.iter().find_map(|variant| {
            let Type::Object(object) = variant.ty else {
                return self.value(name, &variant.ty, limits);
            };
            let mut fields = self.object(object)?;
            let tag = union.discriminator.as_ref().zip(variant.tags.first());
            fields.extend(tag.map(|(name, tag)| (name.clone(), plain_text(tag))));
            let constants = model[object].properties.iter().filter(|it| !it.output_only);
            fields.extend(
                constants.filter_map(|it| Some((it.name.clone(), json_of(it.constant.as_ref()?)))),
            );
            Some(fields.into())
        })
    }
}
