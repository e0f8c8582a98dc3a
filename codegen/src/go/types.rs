//! Lowers objects, unions and enums, and properties wherever they are.

use pentaform_schema::{Decl, EnumId, Literal, Model, ObjectId, Owner, Property, Type, UnionId};
use serde_json::json;

use super::comment::Comment;
use super::items::{Constant, Field, Getter, Item};
use super::rules::{ARGS, MEMBER, OUTPUT};
use super::source::{Source, shows_absence};
use crate::layout::closure;
use crate::{Language, text};

pub fn quoted(text: &str) -> String {
    text::quoted(text, Language::Go)
}

impl Source<'_> {
    pub(super) fn object(&mut self, id: ObjectId) -> Vec<Item> {
        let (decl, owner) = (Decl::Object(id), Owner::Object(id));
        let name = self.name(decl);
        let fields = self.sdk.properties(owner).map(|(name, property)| {
            let is_inline = property.required && !contains(&self.sdk.model, &property.ty, id);
            let mut tag = self.tag(owner, property);
            tag.extend(property.required.then(|| ("required", "true".to_owned())));
            Field {
                doc: property_doc(property, None).print("\t"),
                name: name.to_owned(),
                ty: match is_inline {
                    true => self.plain(&property.ty),
                    false => self.nullable(&property.ty),
                },
                tag: tag_literal(&tag),
            }
        });
        let mut items = vec![Item::Struct {
            fields: fields.collect(),
            doc: self.doc(decl).print(""),
            name: name.clone(),
            input_of: None,
        }];
        if self.sdk.is_input(decl) {
            let summary = format!("is an input of [{name}].");
            items.push(self.args(decl, owner, &summary, Some(name.clone())));
        }
        if self.sdk.is_output(decl) {
            self.use_core();
            items.push(Item::Output {
                name: self.derived(decl, OUTPUT),
                getters: self.getters(owner),
                plain: name,
            });
        }
        items
    }

    pub(super) fn union(&mut self, id: UnionId) -> Vec<Item> {
        let decl = Decl::Union(id);
        let name = self.name(decl);
        let summary = format!("{name} is a union: one of its fields is set.");
        let mut items = vec![Item::Struct {
            doc: self.doc(decl).sentence(&summary).print(""),
            name: name.clone(),
            fields: self.variants(id, Source::nullable),
            input_of: None,
        }];
        if self.sdk.is_input(decl) {
            let args = self.derived(decl, ARGS);
            items.push(Item::Struct {
                doc: format!("// {args} is an input of [{name}]. Set exactly one field.\n"),
                name: args,
                fields: self.variants(id, Source::input),
                input_of: Some(name),
            });
        }
        items
    }

    fn variants(&mut self, id: UnionId, spell: fn(&mut Self, &Type) -> String) -> Vec<Field> {
        let union = &self.sdk.model[id];
        let named = self.sdk.names.variants(id).iter().zip(&union.variants);
        let fields = named.map(|(name, variant)| {
            let mut tag = vec![("variant", "true".to_owned())];
            if let Some(discriminator) = &union.discriminator {
                tag.push(("discriminator", discriminator.clone()));
                tag.push(("tags", json!(variant.tags).to_string()));
            }
            if let Type::Enum(id) = variant.ty {
                let members = self.sdk.model[id].members.iter();
                let values = Vec::from_iter(members.map(|it| as_json(&it.value)));
                tag.push(("members", format!("[{}]", values.join(","))));
            }
            Field {
                doc: String::new(),
                name: name.clone(),
                ty: spell(self, &variant.ty),
                tag: tag_literal(&tag),
            }
        });
        fields.collect()
    }

    pub(super) fn enum_type(&mut self, id: EnumId) -> Item {
        Item::Enum {
            doc: self.doc(Decl::Enum(id)).print(""),
            name: self.name(Decl::Enum(id)),
            base: match self.sdk.model[id].base {
                Type::Bool => "bool",
                // Not `int`, so that a wide constant compiles everywhere.
                Type::Int => "int64",
                Type::Number => "float64",
                _ => "string",
            },
        }
    }

    pub(super) fn constants(&mut self, id: EnumId) -> Item {
        let members = self.sdk.model[id].members.iter().enumerate();
        let members = members.map(|(position, member)| Constant {
            doc: Comment::default()
                .description(member.description.as_deref())
                .deprecation(member.deprecation.as_deref())
                .print("\t"),
            name: self.derived_member(Decl::Enum(id), MEMBER, position),
            value: text::literal(&member.value, Language::Go),
        });
        Item::Constants {
            members: members.collect(),
            ty: self.name(Decl::Enum(id)),
        }
    }

    /// The struct of `owner`'s inputs. `summary` is its doc comment after its name.
    pub(super) fn args(
        &mut self,
        decl: Decl,
        owner: Owner,
        summary: &str,
        input_of: Option<String>,
    ) -> Item {
        let settable = self.sdk.properties(owner).filter(|(_, it)| !it.output_only);
        let fields = settable.map(|(name, property)| Field {
            doc: property_doc(property, property.must_be_given().then_some("Required."))
                .print("\t"),
            name: name.to_owned(),
            ty: self.input(&property.ty),
            tag: tag_literal(&self.tag(owner, property)),
        });
        let fields = fields.collect();
        let name = self.derived(decl, ARGS);
        Item::Struct {
            doc: self.summary(decl, &format!("{name} {summary}")),
            name,
            fields,
            input_of,
        }
    }

    pub(super) fn getters(&mut self, owner: Owner) -> Vec<Getter> {
        let getters = self.sdk.properties(owner).map(|(name, property)| {
            self.use_raw();
            let is_optional = !owner.always_has(property);
            let note = (is_optional && !shows_absence(&property.ty)).then_some("May be absent.");
            Getter {
                doc: property_doc(property, note).print(""),
                name: name.to_owned(),
                ty: self.output(&property.ty, is_optional),
                key: quoted(&property.name),
            }
        });
        getters.collect()
    }

    /// A declaration's own doc comment.
    pub(super) fn doc(&self, decl: Decl) -> Comment {
        let header = self.sdk.model.header(decl);
        Comment::default()
            .description(header.description.as_deref())
            .deprecation(header.deprecation.as_deref())
    }

    /// The doc comment of what is derived from a declaration, which is deprecated along with it.
    pub(super) fn summary(&self, decl: Decl, sentence: &str) -> String {
        let deprecation = self.sdk.model.header(decl).deprecation.as_deref();
        let comment = Comment::default().sentence(sentence);
        comment.deprecation(deprecation).print("")
    }

    /// A variant sends its constants itself, so that the engine can tell it from the others.
    fn tag(&self, owner: Owner, property: &Property) -> Vec<(&'static str, String)> {
        let mut tag = vec![("pf", property.name.clone())];
        if let (Owner::Object(id), Some(constant)) = (owner, &property.constant)
            && self.sdk.is_variant(id)
        {
            tag.push(("const", as_json(constant)));
        }
        tag
    }
}

fn as_json(value: &Literal) -> String {
    match value {
        Literal::String(text) => json!(text).to_string(),
        other => text::literal(other, Language::Go),
    }
}

fn property_doc(property: &Property, note: Option<&str>) -> Comment {
    let mut comment = Comment::default().description(property.description.as_deref());
    if let Some(note) = note {
        comment = comment.sentence(note);
    }
    comment.deprecation(property.deprecation.as_deref())
}

fn tag_literal(pairs: &[(&str, String)]) -> String {
    let pairs = pairs
        .iter()
        .map(|(key, it)| format!("{key}:{}", quoted(it)));
    let tag = pairs.collect::<Vec<_>>().join(" ");
    match tag.contains('`') {
        true => quoted(&tag),
        false => format!("`{tag}`"),
    }
}

/// Whether a value of `ty` would hold an `object` inline, so that `object` cannot hold it inline.
fn contains(model: &Model, ty: &Type, object: ObjectId) -> bool {
    let as_object = |ty: &Type| match ty {
        Type::Object(id) => Some(*id),
        _ => None,
    };
    let inline = |id: ObjectId| {
        let required = model[id].properties.iter().filter(|it| it.required);
        required.filter_map(|it| as_object(&it.ty)).collect()
    };
    closure(Vec::from_iter(as_object(ty)), inline).contains(&object)
}
