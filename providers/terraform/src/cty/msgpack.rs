//! Values as MessagePack, the form in which they travel.

use pentaform_schema::import::terraform::Type;
use rmpv::Value as Pack;

use super::{Cty, Number, mismatch, read_entries, read_items};

pub fn write(value: &Cty) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &pack(value)).expect("writing to memory cannot fail");
    bytes
}

fn pack(value: &Cty) -> Pack {
    match value {
        Cty::Null => Pack::Nil,
        Cty::Unknown => Pack::Ext(0, vec![0]),
        Cty::Bool(flag) => Pack::Boolean(*flag),
        Cty::Number(number) => match number.as_integer() {
            Some(integer) => integer.into(),
            None if number.is_infinite() => number.nearest_float().into(),
            None => number.as_str().into(),
        },
        Cty::String(text) => text.as_str().into(),
        Cty::List(items) | Cty::Set(items) => Pack::Array(items.iter().map(pack).collect()),
        Cty::Map(fields) => {
            let entry = |(key, field): (&String, &Cty)| (key.as_str().into(), pack(field));
            Pack::Map(fields.iter().map(entry).collect())
        }
        Cty::Dynamic(ty, value) => {
            let ty = serde_json::Value::from(ty.clone()).to_string();
            Pack::Array(vec![Pack::Binary(ty.into_bytes()), pack(value)])
        }
    }
}

pub fn read(mut bytes: &[u8], ty: &Type) -> Result<Cty, String> {
    let packed = rmpv::decode::read_value(&mut bytes).map_err(|cause| cause.to_string())?;
    unpack(packed, ty)
}

fn unpack(packed: Pack, ty: &Type) -> Result<Cty, String> {
    let value = match (packed, ty) {
        (Pack::Nil, _) => Some(Cty::Null),
        // Other extensions say more about an unknown, such as that it is not null.
        (Pack::Ext(..), _) => Some(Cty::Unknown),
        (Pack::Boolean(flag), Type::Bool) => Some(Cty::Bool(flag)),
        (Pack::String(text), Type::String) => text.into_str().map(Cty::string),
        (packed, Type::Number) => number(&packed).map(Cty::Number),
        (Pack::Array(pair), Type::Dynamic) => {
            let [actual, value]: [Pack; 2] = pair.try_into().map_err(|_| mismatch(ty))?;
            let actual = serde_json::from_slice(actual.as_slice().unwrap_or_default());
            let actual: Type = actual.map_err(|cause| cause.to_string())?;
            let value = unpack(value, &actual)?;
            Some(Cty::dynamic(actual, value))
        }
        (Pack::Array(items), _) => return read_items(items, ty, unpack),
        (Pack::Map(entries), _) => {
            let entry = |(key, value): (Pack, Pack)| Some((key.as_str()?.to_owned(), value));
            let entries = entries.into_iter().map(entry).collect::<Option<_>>();
            return read_entries(entries.ok_or_else(|| mismatch(ty))?, ty, unpack);
        }
        _ => None,
    };
    value.ok_or_else(|| mismatch(ty))
}

fn number(packed: &Pack) -> Option<Number> {
    match packed {
        Pack::Integer(integer) => Number::parse(&integer.to_string()),
        Pack::String(text) => Number::parse(text.as_str()?),
        float => Number::from_float(float.as_f64()?),
    }
}
