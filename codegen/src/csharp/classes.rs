//! Template contexts for what holds data: args, objects, enums, unions and package config.

use pentaform_schema::{Decl, EnumId, ObjectId, Owner, PackageId, Property, Type, UnionId};
use serde_json::{Value as Json, json};

use super::comment::Head;
use super::rules::{ARGS, OPTIONAL_OUTPUT, OUTPUT};
use super::types::{Namespace, nullable};
use super::{literal, quoted};

fn member(property: &Property, name: &str, ty: String, head: Head) -> Json {
    json!({"head": head.above_member(), "name": name, "type": ty, "wire": quoted(&property.name)})
}

fn own_head(property: &Property) -> Head {
    Head::new(&property.description, &property.deprecation)
}

/// The core lowers the first letter of a property that has no name attribute, which costs time to compile.
fn named(head: Head, property: &Property, name: &str) -> Head {
    let lowered = (name.split_at_checked(1)).map(|(first, rest)| first.to_ascii_lowercase() + rest);
    match lowered.as_ref() == Some(&property.name) {
        true => head,
        false => head.attribute(format!("Sdk::Name({})", quoted(&property.name))),
    }
}

fn quoted_list<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(texts.map(|text| quoted(text))).join(", ")
}

impl Namespace<'_> {
    pub fn head(self, decl: Decl) -> Head {
        let header = self.sdk.model.header(decl);
        Head::new(&header.description, &header.deprecation)
    }

    /// What a property of args, or a positional parameter, takes.
    pub fn settable(self, property: &Property) -> String {
        let input = self.input(&property.ty);
        match property.must_be_given() {
            true => input.trim_end_matches('?').to_owned(),
            false => nullable(&input),
        }
    }

    pub fn args(self, decl: Decl, owner: Owner, base: &str, head: Head) -> Json {
        let inputs = self.sdk.properties(owner).filter(|(_, it)| !it.output_only);
        let properties = inputs.map(|(name, property)| {
            let ty = self.settable(property);
            if !property.must_be_given() {
                return member(
                    property,
                    name,
                    ty,
                    named(own_head(property), property, name),
                );
            }
            // C# does not let a required member be obsolete, since nobody could stop setting it.
            let deprecation = property.deprecation.iter();
            let remark: String = deprecation.map(|it| format!("Deprecated: {it}")).collect();
            let head = Head::new(&property.description, &None).described("remarks", "", &remark);
            let head = named(head, property, name);
            member(property, name, format!("required {ty}"), head)
        });
        json!({
            "head": head.above_type(),
            "access": "public",
            "name": self.derived(decl, ARGS),
            "base": base,
            "properties": Vec::from_iter(properties),
        })
    }

    /// The typed outputs of a resource, or of a package's config.
    pub fn outputs(self, owner: Owner) -> Vec<Json> {
        let outputs = self.sdk.properties(owner).map(|(name, property)| {
            let ty = self.output(&property.ty, !owner.always_has(property));
            member(property, name, ty, own_head(property))
        });
        outputs.collect()
    }

    pub fn config(self, id: PackageId) -> Json {
        json!({
            "package": quoted(&self.sdk.model[id].name),
            "settings": self.outputs(Owner::Config(id)),
        })
    }

    /// An object that is only ever given has a class with no fields, for `Input<T>` to name.
    pub fn object(self, id: ObjectId) -> Json {
        let decl = Decl::Object(id);
        let is_output = self.sdk.is_output(decl);
        let readable = self.sdk.properties(Owner::Object(id)).filter(|_| is_output);
        let fields = readable.map(|(name, property)| {
            let (ty, reader) = match property.required {
                true => (self.value(&property.ty), "Required"),
                false => (nullable(&self.value(&property.ty)), "Optional"),
            };
            let mut field = member(property, name, ty, own_head(property));
            field["reader"] = reader.into();
            field
        });
        let views = [false, true].into_iter().filter(|_| is_output);
        json!({
            "head": self.head(decl).above_type(),
            "name": self.declared(decl),
            "fields": Vec::from_iter(fields),
            "args": self.sdk.is_input(decl).then(|| self.object_args(id)),
            "views": Vec::from_iter(views.map(|is_optional| self.object_view(id, is_optional))),
        })
    }

    fn object_args(self, id: ObjectId) -> Json {
        let decl = Decl::Object(id);
        let mut head = self.head(decl);
        for (property, constant) in self.sdk.tags(id) {
            let (name, value) = (quoted(&property.name), literal(constant));
            head = head.attribute(format!("Sdk::Constant({name}, {value})"));
        }
        let base = format!("Sdk::Args<{}>", self.declared(decl));
        self.args(decl, Owner::Object(id), &base, head)
    }

    fn object_view(self, id: ObjectId, is_optional: bool) -> Json {
        let decl = Decl::Object(id);
        let (object, present) = (self.declared(decl), self.derived(decl, OUTPUT));
        let fields = self
            .sdk
            .properties(Owner::Object(id))
            .map(|(name, property)| {
                let mut head = Head::default().obsolete(&property.deprecation);
                if property.description.is_some() {
                    head = head.comment(format!(r#"<inheritdoc cref="{object}.{name}"/>"#));
                }
                let ty = self.output(&property.ty, is_optional || !property.required);
                member(property, name, ty, head)
            });
        let (name, base, kind) = if is_optional {
            let base = format!("Sdk::OptionalObjectOutput<{object}, {present}>");
            (self.derived(decl, OPTIONAL_OUTPUT), base, "optional output")
        } else {
            (present, format!("Pf::Output<{object}>"), "output")
        };
        let summary = format!(r#"<summary>An {kind} of <see cref="{object}"/>.</summary>"#);
        json!({
            "head": Head::default().comment(summary).above_type(),
            "name": name,
            "base": base,
            "fields": Vec::from_iter(fields),
        })
    }

    pub fn enumeration(self, id: EnumId) -> Json {
        let (enumeration, own) = (&self.sdk.model[id], self.declared(Decl::Enum(id)));
        let members = (enumeration.members.iter()).zip(self.sdk.names.enum_members(id));
        let members = members.map(|(member, name)| {
            let head = Head::new(&member.description, &member.deprecation).above_member();
            json!({"head": head, "name": name, "type": own, "value": literal(&member.value)})
        });
        json!({
            "head": self.head(Decl::Enum(id)).above_type(),
            "name": own,
            "base": self.value(&enumeration.base),
            "members": Vec::from_iter(members),
        })
    }

    pub fn union(self, id: UnionId) -> Json {
        let (union, decl) = (&self.sdk.model[id], Decl::Union(id));
        let variants = union.variants.iter().zip(self.sdk.names.variants(id));
        let variants = variants.map(|(variant, name)| {
            let value = self.value(&variant.ty);
            let (cast, properties) = match &variant.ty {
                Type::Bool | Type::Int | Type::Number | Type::List(_) => (nullable(&value), None),
                Type::Object(id) => (value.clone(), Some(&self.sdk.model[*id].properties)),
                _ => (value.clone(), None),
            };
            let required = properties.into_iter().flatten().filter(|it| it.required);
            let declared = properties.into_iter().flatten().map(|it| {
                let constant = it.constant.as_ref().map_or("null".into(), literal);
                format!("({}, {constant})", quoted(&it.name))
            });
            json!({
                "name": name,
                "value": value,
                "cast": cast,
                "tags": quoted_list(variant.tags.iter()),
                "required": quoted_list(required.map(|it| &it.name)),
                "declared": Vec::from_iter(declared).join(", "),
            })
        });
        json!({
            "head": self.head(decl).above_type(),
            "name": self.declared(decl),
            "discriminator": union.discriminator.as_deref().map_or("null".into(), quoted),
            "variants": Vec::from_iter(variants),
            "args": self.sdk.is_input(decl).then(|| self.union_args(id)),
        })
    }

    fn union_args(self, id: UnionId) -> Json {
        let (variants, decl) = (&self.sdk.model[id].variants, Decl::Union(id));
        let union = self.declared(decl);
        let mut sources = vec![format!("Pf::OutputBase<{union}>"), union];
        for variant in variants {
            let value = self.value(&variant.ty);
            sources.extend([format!("Pf::Input<{value}>"), value]);
            if let Type::Resource(resource) = variant.ty {
                sources.push(self.declared(Decl::Resource(resource)));
            }
        }
        let makers = (variants.iter().zip(self.sdk.names.variants(id)))
            .map(|(variant, name)| json!({"name": name, "input": self.input(&variant.ty)}));
        json!({
            "name": self.derived(decl, ARGS),
            "makers": Vec::from_iter(makers),
            "sources": sources,
        })
    }
}
