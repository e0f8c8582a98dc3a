//! Values from a plugin, or from an export.

use pentaform_runtime::{Properties, Special, Urn, Value};
use prost_types::Struct;
use prost_types::value::Kind;

use super::{
    ARCHIVE, ASSET, Address, OUTPUT, REFERENCE, SECRET, SIGNATURE, UNKNOWNS, urn_of_reference,
};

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

    fn contents(&self, kind: Special, fields: Properties) -> Value {
        // An archive is matched as a whole, so its members stay as they came.
        let mut fields = Decoder::default().fields(fields);
        fields.retain(|key, field| match (key.as_str(), field.peeled()) {
            ("hash" | "path" | "text" | "uri", Value::String(text)) => !text.is_empty(),
            ("hash" | "path" | "text" | "uri" | "assets", Value::Unknown) => true,
            ("assets", Value::Object(_)) => true,
            _ => false,
        });
        // Pulumi leaves out empty contents.
        if fields.keys().all(|key| key == "hash") {
            fields.extend([match kind {
                Special::Asset => ("text".to_owned(), "".into()),
                _ => ("assets".to_owned(), Value::Object(Properties::new())),
            }]);
        }
        self.as_sent(kind, fields)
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
        self.as_sent(Special::Reference, fields.collect())
    }

    /// What was sent, if that names the same and the plugin has given it no other hash or id.
    fn as_sent(&self, kind: Special, fields: Properties) -> Value {
        let value = Value::Special(kind, fields);
        let named = named_by(&value);
        let namesakes = self.sent.iter().filter(|(other, _)| *other == named);
        let mut namesakes = namesakes.map(|(_, sent)| *sent);
        let same = namesakes.clone().find(|sent| sent.revealed() == value);
        let found = same.or_else(|| namesakes.find(|sent| agrees(&value, sent)));
        found.cloned().unwrap_or(value)
    }
}

/// Whether each hash and id in `given`, at any depth, is that of `sent`, which names the same.
fn agrees(given: &Value, sent: &Value) -> bool {
    let alike = |given: &Properties, sent: &Properties, key: &str| {
        let Some(given) = given.get(key) else {
            return true;
        };
        sent.get(key).is_some_and(|sent| agrees(given, sent))
    };
    match (given.peeled(), sent.peeled()) {
        (Value::Special(Special::Reference, given), Value::Special(_, sent)) => {
            alike(given, sent, "id")
        }
        (Value::Special(_, given), Value::Special(_, sent))
        | (Value::Object(given), Value::Object(sent)) => {
            given.keys().all(|key| alike(given, sent, key))
        }
        (given, sent) => given == sent,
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::wire::Dialect;

    #[test]
    fn an_asset_keeps_only_what_assets_have() {
        let asset = json!({SIGNATURE: ASSET, "path": "a.txt", "uri": "", "hash": 1, "other": "b"});
        let decoded = decode_exported([("file".to_owned(), asset)].into_iter().collect());
        assert_eq!(
            json!(decoded),
            json!({"file": {"asset": {"path": "a.txt"}}})
        );
    }

    #[test]
    fn archives_that_differ_only_in_a_members_hash_stay_apart() {
        let archive = |hash: &str| {
            let member = json!({"asset": {"path": "a.txt", "hash": hash}});
            json!({"archive": {"assets": {"object": {"a.txt": member}}}})
        };
        let bare =
            json!({"archive": {"assets": {"object": {"a.txt": {"asset": {"path": "a.txt"}}}}}});
        let alone = json!({"asset": {"path": "a.txt", "hash": "3"}});
        let sent = json!({"alone": alone, "new": archive("1"), "old": archive("2"), "raw": bare});
        let sent: Properties = serde_json::from_value(sent).unwrap();
        let dialect = Dialect {
            secrets: true,
            references: true,
        };
        assert_eq!(decode(dialect.encode(&sent), &[&sent]), sent);
    }
}
