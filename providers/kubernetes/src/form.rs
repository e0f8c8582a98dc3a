//! The two ways to declare an object: as a `Manifest`, or as a resource type of its own kind.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Path, Properties, Step, Value};
use pentaform_schema::{Model, Owner, ResourceId, Type};

use crate::address::Address;
use crate::document::{self, at, entries, field};
use crate::secrets;

pub const MANIFEST: &str = "manifest";

#[derive(Clone, Copy)]
pub enum Form<'a> {
    Manifest,
    Typed(Typed<'a>),
}

/// A resource whose properties are the object's top-level fields.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub model: &'a Model,
    pub resource: ResourceId,
    api_version: &'a str,
    kind: &'a str,
}

impl<'a> Form<'a> {
    pub fn of(model: &'a Model, resource: ResourceId) -> Result<Form<'a>, Failure> {
        let header = &model[resource].header;
        let ours = |key: &str| header.language.get("pentaform")?[key].as_str();
        match (ours("apiVersion"), ours("kind")) {
            (Some(api_version), Some(kind)) => Ok(Form::Typed(Typed {
                model,
                resource,
                api_version,
                kind,
            })),
            _ if header.token == "kubernetes:index:Manifest" => Ok(Form::Manifest),
            _ => Err(Failure::new(
                "its schema gives no `apiVersion` and `kind` under `language.pentaform`",
            )),
        }
    }

    pub fn is_manifest(self) -> bool {
        matches!(self, Form::Manifest)
    }

    /// The document that these inputs describe.
    pub fn document(self, inputs: &Properties) -> Value {
        let Form::Typed(typed) = self else {
            return inputs.get(MANIFEST).cloned().unwrap_or_default();
        };
        let mut fields = inputs.clone();
        fields.insert("apiVersion".to_owned(), typed.api_version.into());
        fields.insert("kind".to_owned(), typed.kind.into());
        Value::Object(fields)
    }

    /// The input that holds a top-level field of the document.
    pub fn input_of(self, field: &str) -> String {
        if self.is_manifest() { MANIFEST } else { field }.to_owned()
    }

    /// Where these keys of the document are among the inputs.
    pub fn path<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> Path {
        let keys = self
            .is_manifest()
            .then_some(MANIFEST)
            .into_iter()
            .chain(keys);
        Path(keys.map(|key| Step::Key(key.to_owned())).collect())
    }

    pub fn id(self, address: &Address) -> String {
        let name = address.full_name();
        match self {
            Form::Manifest => format!("{}:{}:{name}", address.api_version, address.kind),
            Form::Typed(_) => name,
        }
    }

    pub fn parse_id(self, id: &str) -> Result<Address, Failure> {
        let parts = match self {
            Form::Manifest => id.splitn(3, ':').collect(),
            Form::Typed(typed) => vec![typed.api_version, typed.kind, id],
        };
        let address =
            |api_version: &str, kind: &str, namespace: Option<&str>, name: &str| Address {
                api_version: api_version.to_owned(),
                kind: kind.to_owned(),
                namespace: namespace.map(str::to_owned),
                name: name.to_owned(),
            };
        if let [api_version, kind, name] = parts[..]
            && !parts.iter().any(|part| part.split('/').any(str::is_empty))
        {
            match name.split('/').collect::<Vec<_>>()[..] {
                [name] => return Ok(address(api_version, kind, None, name)),
                [space, name] => return Ok(address(api_version, kind, Some(space), name)),
                _ => {}
            }
        }
        let shape = match self {
            Form::Manifest => {
                "API_VERSION:KIND:[NAMESPACE/]NAME, as in `apps/v1:Deployment:default/web`"
            }
            Form::Typed(_) => "[NAMESPACE/]NAME",
        };
        Err(Failure::new(format!("{id:?} is not an id; write {shape}")))
    }

    /// The outputs for a document. In a manifest, what is secret in `marks` is secret again.
    pub fn outputs(self, document: &Value, marks: &Value) -> Properties {
        if let Form::Typed(typed) = self {
            return typed
                .declared_fields(Owner::Outputs(typed.resource), &document::plain(document));
        }
        let mut manifest = document::content(document);
        secrets::mark_data(&mut manifest);
        secrets::copy_marks(marks, &mut manifest);
        let mut outputs = Properties::from([
            (MANIFEST.to_owned(), manifest),
            ("status".to_owned(), field(document, "status").clone()),
        ]);
        for name in ["name", "namespace", "uid"] {
            outputs.insert(
                name.to_owned(),
                field(at(document, "metadata"), name).clone(),
            );
        }
        outputs.retain(|_, output| *output != Value::Null);
        outputs
    }

    /// The outputs that are sure before the object is applied. The server and controllers may add
    /// anything, so these are only the single values that the program sets.
    pub fn foreseen(self, content: &Value, namespace: Value, uid: Value) -> Properties {
        let identity = [
            ("name", at(content, "metadata.name").clone()),
            ("namespace", namespace),
            ("uid", uid),
        ];
        let identity = identity.map(|(name, value)| (name.to_owned(), value));
        let Form::Typed(typed) = self else {
            let unknown = [MANIFEST, "status"].map(|name| (name.to_owned(), Value::Unknown));
            return identity.into_iter().chain(unknown).collect();
        };
        let mut outputs = typed.sure_fields(Owner::Outputs(typed.resource), content);
        if let Some(Value::Object(metadata)) = outputs.get_mut("metadata") {
            metadata.extend(identity);
        }
        outputs
    }
}

/// A manifest after an update: its address is sure, and each other field that it may have is not.
pub fn updated_manifest(before: &Value, wanted: &Value, marks: &Value) -> Value {
    let Value::Object(given) = wanted else {
        return Value::Unknown;
    };
    let unknown = |name: &str| (name.to_owned(), Value::Unknown);
    let sure = |parent, name: &str| (name.to_owned(), field(parent, name).clone());
    let open = [
        "annotations",
        "finalizers",
        "generateName",
        "labels",
        "ownerReferences",
    ];
    let mut metadata = Properties::from(open.map(unknown));
    metadata.extend(["name", "namespace"].map(|name| sure(at(wanted, "metadata"), name)));
    metadata.retain(|_, value| *value != Value::Null);
    let names = entries(before).chain(given).map(|(name, _)| name.as_str());
    let names = names.chain(secrets::is_secret(wanted).then_some("data"));
    let mut fields: Properties = names.map(unknown).collect();
    fields.extend(["apiVersion", "kind"].map(|name| sure(wanted, name)));
    fields.insert("metadata".to_owned(), Value::Object(metadata));
    let mut manifest = Value::Object(fields);
    secrets::mark_data(&mut manifest);
    secrets::copy_marks(marks, &mut manifest);
    manifest
}

impl Typed<'_> {
    fn declared_fields(self, owner: Owner, value: &Value) -> Properties {
        let declared = |(name, field): (&String, &Value)| {
            let property = self.model.property(owner, name)?;
            Some((name.clone(), self.declared(&property.ty, field)))
        };
        entries(value).filter_map(declared).collect()
    }

    /// A copy without the fields that the schema lacks.
    fn declared(self, ty: &Type, value: &Value) -> Value {
        match (ty, value) {
            (Type::Object(id), Value::Object(_)) => {
                Value::Object(self.declared_fields(Owner::Object(*id), value))
            }
            (Type::List(element), Value::List(items)) => {
                Value::List(items.iter().map(|it| self.declared(element, it)).collect())
            }
            (Type::Map(element), Value::Object(map)) => {
                let entry =
                    |(key, it): (&String, &Value)| (key.clone(), self.declared(element, it));
                Value::Object(map.iter().map(entry).collect())
            }
            _ => value.clone(),
        }
    }

    fn sure_fields(self, owner: Owner, given: &Value) -> Properties {
        let sure = self.model.properties(owner).iter().map(|property| {
            let value = match (&property.ty, field(given, &property.name)) {
                (Type::Object(id), object @ Value::Object(_)) => {
                    Value::Object(self.sure_fields(Owner::Object(*id), object))
                }
                (_, Value::Null | Value::Object(_) | Value::List(_)) => Value::Unknown,
                (_, single) => single.clone(),
            };
            (property.name.clone(), value)
        });
        sure.collect()
    }
}
