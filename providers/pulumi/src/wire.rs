//! Values in Pulumi's form: plain data, in which signed objects and sentinels mean more.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Path, Properties, Special, Step, Urn, Value};
use prost_types::value::Kind;
use prost_types::{ListValue, Struct};

const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";
const ASSET: &str = "c44067f5952c0a294b673a41bacd8c17";
const ARCHIVE: &str = "0def7320c3a5731c473e5ecbe6d01bc7";
const REFERENCE: &str = "5cf8f73096256a8f31e491e813e4eb8e";
const OUTPUT: &str = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

/// One for each type. The first is a string's, which Pulumi's own SDKs send for any.
const UNKNOWNS: [&str; 7] = [
    "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
];

/// What a plugin is told of a resource's identity.
pub struct Address<'a> {
    pub token: &'a str,
    pub name: &'a str,
}

impl<'a> Address<'a> {
    /// From `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`.
    pub fn parse(urn: &'a str) -> Option<Address<'a>> {
        let mut parts = urn.strip_prefix("urn:pulumi:")?.splitn(4, "::").skip(2);
        Some(Address {
            token: parts.next()?.rsplit('$').next()?,
            name: parts.next()?,
        })
    }

    /// As in our own URNs, neither the project nor the stack is in it.
    pub fn urn(&self) -> String {
        format!(
            "urn:pulumi:pentaform::pentaform::{}::{}",
            self.token, self.name
        )
    }

    pub fn type_name(&self) -> &str {
        self.token.rsplit(':').next().unwrap_or_default()
    }
}

/// Refuses what would reach the plugin as another value.
pub fn check_sendable(fields: &Properties) -> Result<(), Failure> {
    let check = |(name, value): (&String, _)| check_at(value, Path::property(name), false);
    fields.iter().try_for_each(check)
}

/// The path ends at a secret, whose keys are secret too.
fn check_at(value: &Value, path: Path, is_secret: bool) -> Result<(), Failure> {
    let inside = |step, value| {
        let steps = path.0.iter().cloned().chain((!is_secret).then_some(step));
        check_at(value, Path(steps.collect()), is_secret)
    };
    let problem = match value {
        Value::Secret(inner) => return check_at(inner, path, true),
        Value::Int(number) if Value::number(*number as f64) != *value => {
            "Pulumi plugins take numbers as doubles, which hold integers exactly only below 2^53"
        }
        Value::String(text) if UNKNOWNS.iter().any(|mark| text.contains(mark)) => {
            "it holds the text by which Pulumi marks an unknown value"
        }
        Value::Object(fields) if fields.contains_key(SIGNATURE) => {
            "it has the key by which Pulumi marks secrets and assets"
        }
        Value::Object(fields) | Value::Special(_, fields) => {
            let mut fields = fields.iter();
            return fields.try_for_each(|(key, field)| inside(Step::Key(key.clone()), field));
        }
        Value::List(items) => {
            let mut items = items.iter().enumerate();
            return items.try_for_each(|(index, item)| inside(Step::Index(index), item));
        }
        _ => return Ok(()),
    };
    Err(Failure::at(path, problem))
}

/// What a plugin has said that it understands.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub secrets: bool,
    pub references: bool,
}

impl Dialect {
    pub fn encode(self, fields: &Properties) -> Struct {
        let field = |(key, field): (&String, _)| (key.clone(), self.value(field));
        Struct {
            fields: fields.iter().map(field).collect(),
        }
    }

    fn value(self, value: &Value) -> prost_types::Value {
        let kind = match value {
            Value::Null => Kind::NullValue(0),
            Value::Unknown => Kind::StringValue(UNKNOWNS[0].to_owned()),
            Value::Bool(flag) => Kind::BoolValue(*flag),
            Value::Int(number) => Kind::NumberValue(*number as f64),
            Value::Float(number) => Kind::NumberValue(*number),
            Value::String(text) => Kind::StringValue(text.clone()),
            Value::List(items) => Kind::ListValue(ListValue {
                values: items.iter().map(|item| self.value(item)).collect(),
            }),
            Value::Object(fields) => Kind::StructValue(self.encode(fields)),
            Value::Secret(inner) if !self.secrets => return self.value(inner),
            Value::Secret(inner) => {
                return self.signed(SECRET, [("value".to_owned(), inner.revealed())].into());
            }
            // These can be secret or unknown only as a whole.
            Value::Special(..) if value.has_secret() => {
                return self.value(&value.revealed().into_secret());
            }
            Value::Special(Special::Reference, fields) => return self.reference(fields),
            Value::Special(..) if !value.is_known() => return self.value(&Value::Unknown),
            Value::Special(Special::Asset, fields) => return self.signed(ASSET, fields.clone()),
            Value::Special(Special::Archive, fields) => {
                return self.signed(ARCHIVE, fields.clone());
            }
        };
        prost_types::Value { kind: Some(kind) }
    }

    fn signed(self, signature: &str, mut fields: Properties) -> prost_types::Value {
        fields.insert(SIGNATURE.to_owned(), signature.into());
        self.value(&Value::Object(fields))
    }

    fn reference(self, fields: &Properties) -> prost_types::Value {
        let urn = Value::from(urn_of_reference(fields));
        if !self.references {
            return self.value(fields.get("id").unwrap_or(&urn));
        }
        let id = fields.get("id").map(|id| id.as_str().unwrap_or("").into());
        let id = id.map(|id| ("id".to_owned(), id));
        self.signed(
            REFERENCE,
            id.into_iter().chain([("urn".to_owned(), urn)]).collect(),
        )
    }
}

pub fn urn_of_reference(fields: &Properties) -> String {
    let text = |key: &str| fields.get(key).and_then(Value::as_str).unwrap_or_default();
    let token = text("type").replace("pentaform:providers:", "pulumi:providers:");
    let name = &Urn::name_in(text("urn"));
    Address {
        token: &token,
        name,
    }
    .urn()
}

/// `sent` is what the plugin was given. An asset or reference of it that comes back is put in whole,
/// as some libraries drop hashes and ids, and Pulumi's URNs have no room for our parents' names.
pub fn decode(reply: Struct, sent: &[&Properties]) -> Properties {
    let mut decoder = Decoder::default();
    for value in sent.iter().flat_map(|fields| fields.values()) {
        decoder.remember(value);
    }
    decoder.fields(plain_fields(reply))
}

/// The properties of a resource in an export. An encrypted secret is an unknown one.
pub fn decode_exported(json: serde_json::Map<String, serde_json::Value>) -> Properties {
    let fields = json.into_iter().map(|(key, field)| (key, field.into()));
    Decoder::default().fields(fields.collect())
}

fn plain_fields(message: Struct) -> Properties {
    let fields = message.fields.into_iter();
    fields.map(|(key, field)| (key, plain(field))).collect()
}

fn plain(value: prost_types::Value) -> Value {
    match value.kind {
        None | Some(Kind::NullValue(_)) => Value::Null,
        Some(Kind::BoolValue(flag)) => Value::Bool(flag),
        Some(Kind::NumberValue(number)) if number.is_nan() => Value::Null,
        Some(Kind::NumberValue(number)) => Value::number(number.clamp(f64::MIN, f64::MAX)),
        Some(Kind::StringValue(text)) => Value::String(text),
        Some(Kind::ListValue(list)) => Value::List(list.values.into_iter().map(plain).collect()),
        Some(Kind::StructValue(message)) => Value::Object(plain_fields(message)),
    }
}

#[derive(Default)]
struct Decoder<'a> {
    /// Each asset, archive and reference that was sent, after what it names.
    sent: Vec<(Value, &'a Value)>,
}

impl<'a> Decoder<'a> {
    fn remember(&mut self, value: &'a Value) {
        match value {
            Value::Secret(inner) => self.remember(inner),
            Value::List(items) => items.iter().for_each(|item| self.remember(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.remember(field)),
            Value::Special(..) => self.sent.push((named_by(value), value)),
            _ => {}
        }
    }

    fn fields(&self, fields: Properties) -> Properties {
        let fields = fields.into_iter();
        fields
            .map(|(key, field)| (key, self.value(field)))
            .collect()
    }

    fn value(&self, value: Value) -> Value {
        match value {
            // A library that does not know the sentinels may have built longer text from one.
            Value::String(text) if UNKNOWNS.iter().any(|mark| text.contains(mark)) => {
                Value::Unknown
            }
            Value::List(items) => Value::List(items.into_iter().map(|it| self.value(it)).collect()),
            Value::Object(fields) => self.object(fields),
            other => other,
        }
    }

    fn object(&self, mut fields: Properties) -> Value {
        let signature = fields
            .get(SIGNATURE)
            .and_then(Value::as_str)
            .map(str::to_owned);
        match signature.as_deref() {
            Some(SECRET) => {
                let exported = fields.get("plaintext").and_then(Value::as_str);
                let exported = exported.and_then(|text| text.parse::<serde_json::Value>().ok());
                let inner = fields.remove("value").or(exported.map(Value::from));
                self.value(inner.unwrap_or(Value::Unknown)).into_secret()
            }
            Some(OUTPUT) => {
                let is_secret = fields.get("secret") == Some(&Value::Bool(true));
                self.value(fields.remove("value").unwrap_or(Value::Unknown))
                    .secret_if(is_secret)
            }
            Some(ASSET) => self.contents(Special::Asset, fields),
            Some(ARCHIVE) => self.contents(Special::Archive, fields),
            Some(REFERENCE) => self.reference(fields),
            _ => Value::Object(self.fields(fields)),
        }
    }

    fn contents(&self, kind: Special, mut fields: Properties) -> Value {
        fields.retain(|key, field| key != SIGNATURE && field.as_str() != Some(""));
        let mut fields = self.fields(fields);
        // Pulumi leaves out empty contents.
        if fields.keys().all(|key| key == "hash") {
            fields.extend([match kind {
                Special::Asset => ("text".to_owned(), "".into()),
                _ => ("assets".to_owned(), Value::Object(Properties::new())),
            }]);
        }
        self.as_sent(kind, fields, "hash")
    }

    fn reference(&self, mut fields: Properties) -> Value {
        let id = fields.remove("id").map(|id| match id.as_str() {
            Some("") => Value::Unknown,
            _ => self.value(id),
        });
        let urn = fields.get("urn").and_then(Value::as_str);
        let Some(Address { token, name }) = urn.and_then(Address::parse) else {
            return id.unwrap_or_default();
        };
        let token = token.replace("pulumi:providers:", "pentaform:providers:");
        let urn = Value::from(Urn::new(None, &token, name).as_str());
        let fields = [("urn", Some(urn)), ("type", Some(token.into())), ("id", id)];
        let fields = fields
            .into_iter()
            .filter_map(|(key, field)| Some((key.to_owned(), field?)));
        self.as_sent(Special::Reference, fields.collect(), "id")
    }

    /// What was sent, if that names the same and the plugin has not given it another `proof`.
    fn as_sent(&self, kind: Special, fields: Properties, proof: &str) -> Value {
        let given = fields.get(proof).cloned();
        let value = Value::Special(kind, fields);
        let named = named_by(&value);
        let agrees = |sent: &Value| match (sent, &given) {
            (Value::Special(_, sent), Some(given)) => {
                sent.get(proof).map(Value::peeled) == Some(given)
            }
            _ => true,
        };
        let found = self
            .sent
            .iter()
            .find(|(other, sent)| *other == named && agrees(sent));
        found.map_or(value, |(_, sent)| Value::clone(sent))
    }
}

/// An asset or archive without its hashes, or a reference's URN.
fn named_by(value: &Value) -> Value {
    match value.peeled() {
        Value::Special(Special::Reference, fields) => urn_of_reference(fields).into(),
        Value::Special(kind, fields) => {
            let sources = fields.iter().filter(|(key, _)| *key != "hash");
            Value::Special(
                *kind,
                sources.map(|(k, it)| (k.clone(), named_by(it))).collect(),
            )
        }
        Value::Object(members) => Value::Object(
            members
                .iter()
                .map(|(k, it)| (k.clone(), named_by(it)))
                .collect(),
        ),
        other => other.clone(),
    }
}
