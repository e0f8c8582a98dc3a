//! Chooses the paths by which a step's results are read back.

use std::collections::BTreeSet;

use pentaform_codegen::program::{Access, Key, Read};
use pentaform_runtime::Value;
use pentaform_schema::{Model, Owner, Type};

/// What has been read in one schema's programs.
#[derive(Default)]
pub struct Reads {
    /// Properties of objects, by their positions.
    properties: BTreeSet<(Owner, usize)>,
    /// Lists and maps that have been read by element.
    collections: BTreeSet<Type>,
}

impl Reads {
    /// Paths from `read`, which reaches `value`, to each kind of leaf that none has led to yet.
    pub fn leaves(&mut self, model: &Model, read: &Read, ty: &Type, value: &Value) -> Vec<Read> {
        let mut parts: Vec<(Read, &Value, bool)> = Vec::new();
        match (ty, value.peeled()) {
            (Type::Object(id), Value::Object(fields)) => {
                let owner = Owner::Object(*id);
                for (position, declared) in model[*id].properties.iter().enumerate() {
                    if let Some(field) = fields.get(&declared.name) {
                        let is_new = self.properties.insert((owner, position));
                        parts.push((property(model, read, owner, position), field, is_new));
                    }
                }
            }
            (Type::List(element), Value::List(items)) if !items.is_empty() => {
                let is_new = self.collections.insert(ty.clone());
                parts.extend(items.iter().enumerate().map(|(index, item)| {
                    let read = further(read, Key::Index(index), element, false);
                    (read, item, is_new && index + 1 == items.len())
                }));
            }
            (Type::Map(element), Value::Object(entries)) if !entries.is_empty() => {
                let is_new = self.collections.insert(ty.clone());
                parts.extend(entries.iter().map(|(key, entry)| {
                    let read = further(read, Key::Entry(key.clone()), element, true);
                    (read, entry, is_new)
                }));
            }
            _ => {}
        }
        let mut found = Vec::new();
        for (read, part, is_new) in parts {
            let ty = read.path[read.path.len() - 1].ty.clone();
            let deeper = self.leaves(model, &read, &ty, part);
            if is_new && deeper.is_empty() {
                found.push(read);
            }
            found.extend(deeper);
        }
        found
    }
}

pub fn property(model: &Model, of: &Read, owner: Owner, position: usize) -> Read {
    let property = &model.properties(owner)[position];
    let key = Key::Property(owner, position);
    further(of, key, &property.ty, !property.required)
}

fn further(read: &Read, key: Key, ty: &Type, is_optional: bool) -> Read {
    let mut further = read.clone();
    further.path.push(Access {
        key,
        ty: ty.clone(),
        optional: is_optional || read.is_optional(),
    });
    further
}

/// A path in the schema's names, such as `.rules[0].port`.
pub fn describe(model: &Model, read: &Read) -> String {
    let steps = read.path.iter().map(|access| match &access.key {
        Key::Property(owner, position) => format!(".{}", model.properties(*owner)[*position].name),
        Key::Index(index) => format!("[{index}]"),
        Key::Entry(key) => format!("[{key:?}]"),
    });
    steps.collect()
}
