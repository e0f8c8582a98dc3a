//! Hoists each `oneOf` into a declaration.

use std::collections::{BTreeMap, BTreeSet};

use super::properties::convert;
use super::{Binder, capitalized, keys};
use crate::node::Node;
use crate::*;

impl<'a> Binder<'a> {
    pub fn bind_union(&mut self, node: &'a Node) -> Type {
        let mut variants = Vec::new();
        let mut discriminator = None;
        self.gather(node, &mut variants, &mut discriminator);
        if variants.is_empty() || variants.iter().any(|variant| variant.ty == Type::Any) {
            return Type::Any;
        }
        if variants.len() == 1 {
            return variants.remove(0).ty;
        }
        let is_tagged = variants.iter().any(|variant| !variant.tags.is_empty());
        let discriminator = discriminator.filter(|_| is_tagged).map(str::to_owned);
        Type::Union(self.hoist(variants, discriminator))
    }

    /// Adds the variants of `node`, and those of the unions directly inside it.
    fn gather(&mut self, node: &'a Node, variants: &mut Vec<Variant>, tag: &mut Option<&'a str>) {
        let options = self.document.list(node, "oneOf");
        if let Some(list @ Node::List(_)) = node.get("oneOf").filter(|_| options.is_empty()) {
            (self.document).error(list, "`oneOf` is empty", "list two or more types");
        }
        for option in options {
            if option.get("oneOf").is_some() && option.get("$ref").is_none() {
                self.gather(option, variants, tag);
                continue;
            }
            let ty = self.checked_type(option);
            if variants.iter().all(|variant| variant.ty != ty) {
                let (name, tags) = (variant_name(self.model, &ty), Vec::new());
                variants.push(Variant { name, ty, tags });
            }
        }
        let Some(spec) = (self.document).object(node, "discriminator", &[keys::DISCRIMINATOR])
        else {
            return;
        };
        match self.document.text(spec, "propertyName") {
            Some(name) if *tag.get_or_insert(name) == name => self.tag(variants, spec, name),
            // A union has one discriminator, so the variants of another are told apart by shape.
            Some(_) => {}
            None => {
                let suggestion = "name the property whose value tells the variants apart";
                (self.document).error(spec, "the discriminator has no `propertyName`", suggestion);
            }
        }
    }

    /// Tags the object variants from the mapping, or else from their own constants.
    fn tag(&mut self, variants: &mut [Variant], discriminator: &'a Node, property: &str) {
        for (tag, at) in self.document.entries(discriminator, "mapping") {
            let Some(target) = self.document.as_text(at) else {
                continue;
            };
            let referred = match target.contains('#') {
                true => self.resolve(at),
                false => None,
            };
            let variant = variants.iter_mut().find(|variant| match variant.ty {
                Type::Object(id) => {
                    let Header { token, name, .. } = &self.model[id].header;
                    referred.as_ref() == Some(&variant.ty) || token == target || name == target
                }
                _ => false,
            });
            match variant {
                Some(variant) if variant.tags.iter().any(|known| **known == **tag) => {}
                Some(variant) => variant.tags.push(tag.to_string()),
                None if target.contains('#') && matches!(referred, None | Some(Type::Any)) => {}
                None => {
                    let message = format!("`{target}` is not an object variant of this union");
                    (self.document).warn(at, message, "add it to `oneOf`, or remove this tag");
                }
            }
        }
        for variant in variants
            .iter_mut()
            .filter(|variant| variant.tags.is_empty())
        {
            let constant = self.written_constant(&variant.ty, property);
            variant.tags.extend(constant.map(str::to_owned));
        }
    }

    /// Reads the schema, since the object may not be bound yet.
    fn written_constant(&self, ty: &Type, property: &str) -> Option<&'a str> {
        let Type::Object(id) = ty else { return None };
        let node = self.declared[self.model[*id].header.package.0].objects[id];
        node.get("properties")?.get(property)?.get("const")?.text()
    }

    fn hoist(&mut self, variants: Vec<Variant>, discriminator: Option<String>) -> UnionId {
        let model = &*self.model;
        let signatures: Vec<_> = (variants.iter())
            .map(|variant| match variant.tags.is_empty() {
                true => signature(model, &variant.ty),
                false => format!("{}={:?}", signature(model, &variant.ty), variant.tags),
            })
            .collect();
        let (package, tag) = (&model[self.package].name, discriminator.as_deref());
        let token = format!(
            "{package}::oneOf:{}({})",
            tag.unwrap_or(""),
            signatures.join("|")
        );
        if let Some(&id) = self.unions.get(&token) {
            return id;
        }
        let home = (variants.iter())
            .filter_map(|variant| innermost(model, &variant.ty))
            .find(|header| header.package == self.package);
        let header = Header {
            package: self.package,
            token: token.clone(),
            module: home.map(|home| home.module.clone()).unwrap_or_default(),
            name: union_name(&variants),
            derived: true,
            description: None,
            deprecation: None,
            language: Extensions::new(),
        };
        let id = UnionId(model.unions.len());
        self.model.unions.push(UnionType {
            header,
            variants,
            discriminator,
        });
        self.unions.insert(token, id);
        id
    }
}

fn union_name(variants: &[Variant]) -> String {
    let mut names: Vec<_> = variants.iter().map(|variant| &*variant.name).collect();
    if names.len() > 4 {
        names.splice(2.., ["Other"]);
    }
    names.join("Or")
}

/// The declaration that `ty` is, or is a collection of.
fn innermost<'m>(model: &'m Model, ty: &Type) -> Option<&'m Header> {
    match ty {
        Type::List(element) | Type::Map(element) => innermost(model, element),
        Type::Object(id) => Some(&model[*id].header),
        Type::Enum(id) => Some(&model[*id].header),
        Type::Union(id) => Some(&model[*id].header),
        Type::Resource(id) => Some(&model[*id].header),
        _ => None,
    }
}

fn variant_name(model: &Model, ty: &Type) -> String {
    match (ty, innermost(model, ty)) {
        (Type::List(element), _) => variant_name(model, element) + "List",
        (Type::Map(element), _) => variant_name(model, element) + "Map",
        (_, Some(header)) => capitalized(&header.name),
        (_, None) => format!("{ty:?}"),
    }
}

/// Text that differs for different types, and does not depend on ids.
fn signature(model: &Model, ty: &Type) -> String {
    let Some(Header { package, token, .. }) = innermost(model, ty) else {
        return format!("{ty:?}");
    };
    match ty {
        Type::List(element) => format!("List({})", signature(model, element)),
        Type::Map(element) => format!("Map({})", signature(model, element)),
        Type::Resource(_) => format!("Resource({}#{token})", model[*package].name),
        _ => format!("{}#{token}", model[*package].name),
    }
}

/// Makes the tag a constant of each object to which its own package gives exactly one.
pub fn fix_tags(model: &mut Model) {
    let mut tags: BTreeMap<(ObjectId, String), BTreeSet<String>> = BTreeMap::new();
    for union in &model.unions {
        for variant in &union.variants {
            if let (Type::Object(id), Some(property)) = (&variant.ty, &union.discriminator)
                && model[*id].header.package == union.header.package
            {
                let of_object = tags.entry((*id, property.clone())).or_default();
                of_object.extend(variant.tags.iter().cloned());
            }
        }
    }
    for ((id, name), tags) in tags.into_iter().filter(|(_, tags)| !tags.is_empty()) {
        // A variant that leaves its tag undeclared still has to carry it.
        let properties = &mut model.objects[id.0].properties;
        let position = properties.partition_point(|property| property.name < name);
        if properties
            .get(position)
            .is_none_or(|found| found.name != name)
        {
            properties.insert(position, tag_property(name));
        }
        let only = tags.first().filter(|_| tags.len() == 1);
        let ty = &model[id].properties[position].ty;
        let constant = only.and_then(|tag| convert(model, &Node::Text(tag.as_str().into()), ty));
        let property = &mut model.objects[id.0].properties[position];
        property.constant = property.constant.take().or(constant);
    }
}

fn tag_property(name: String) -> Property {
    Property {
        name,
        ty: Type::String,
        required: true,
        secret: false,
        output_only: false,
        constant: None,
        default: None,
        default_env: Vec::new(),
        replace_on_changes: false,
        provider_replaces: false,
        limits: None,
        description: None,
        deprecation: None,
        language: Extensions::new(),
    }
}

/// Puts unions, which were numbered as they were met, in the order of package and token.
pub fn sort(model: &mut Model) {
    let mut numbered: Vec<_> = model.unions.drain(..).enumerate().collect();
    numbered.sort_by_cached_key(|(_, union)| (union.header.package, union.header.token.clone()));
    let mut new_ids = vec![UnionId(0); numbered.len()];
    for (old, union) in numbered {
        new_ids[old] = UnionId(model.unions.len());
        model.unions.push(union);
    }

    let properties = (model.packages.iter_mut().flat_map(|it| &mut it.config))
        .chain(
            (model.resources.iter_mut()).flat_map(|it| it.inputs.iter_mut().chain(&mut it.outputs)),
        )
        .chain(model.objects.iter_mut().flat_map(|it| &mut it.properties));
    properties.for_each(|property| renumber(&mut property.ty, &new_ids));
    for function in &mut model.functions {
        let inputs = function.inputs.iter_mut().map(|input| &mut input.ty);
        (inputs.chain(&mut function.result)).for_each(|ty| renumber(ty, &new_ids));
    }
    let variants = model.unions.iter_mut().flat_map(|it| &mut it.variants);
    variants.for_each(|variant| renumber(&mut variant.ty, &new_ids));
}

fn renumber(ty: &mut Type, new_ids: &[UnionId]) {
    match ty {
        Type::List(element) | Type::Map(element) => renumber(element, new_ids),
        Type::Union(id) => *id = new_ids[id.0],
        _ => {}
    }
}
