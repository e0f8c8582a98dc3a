//! Changes a document and keeps its syntax, since most changes of bytes end in the first parser.

use std::hash::{DefaultHasher, Hasher};

use libfuzzer_sys::fuzzer_mutate;
use pentaform_schema::Source;
use serde_json::{Value as Json, json};

struct Dice(DefaultHasher);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % count.max(1)
    }
}

/// `None` leaves the input to libFuzzer's own mutations, as one in four always are.
pub fn by_structure(target: &str, bytes: &[u8], seed: u32) -> Option<String> {
    let mut dice = Dice(DefaultHasher::new());
    dice.0.write_u32(seed);
    if dice.below(4) == 0 {
        return None;
    }
    if target == "wire" {
        // A blank line is null here.
        let lines = str::from_utf8(bytes).ok()?.lines();
        let mut messages = lines
            .map(|it| it.parse::<Json>().unwrap_or_default())
            .collect();
        change(&mut messages, &mut dice)?;
        let line = |it: &Json| {
            if it.is_null() {
                "\n".to_owned()
            } else {
                format!("{it}\n")
            }
        };
        return Some(messages.as_array()?.iter().map(line).collect());
    }
    let mut document = match target {
        _ if bytes.starts_with(b"{") => serde_json::from_slice(bytes).ok()?,
        "schema" | "template" => Source::new("in.yaml", bytes).to_json().ok()?,
        _ => return None,
    };
    change(&mut document, &mut dice)?;
    Some(document.to_string())
}

fn change(document: &mut Json, dice: &mut Dice) -> Option<()> {
    let mut places = Vec::new();
    list_places(document, String::new(), &mut places);
    let [place, other] = [(); 2].map(|()| &places[dice.below(places.len())]);
    // What stands under the same key elsewhere is likely to fit.
    let key = |place: &str| {
        place
            .rsplit('/')
            .next()
            .map(|it| it.replace("~1", "/").replace("~0", "~"))
    };
    let namesakes = Vec::from_iter(
        places
            .iter()
            .filter(|it| it.rsplit('/').next() == place.rsplit('/').next()),
    );
    let other = [other, namesakes[dice.below(namesakes.len())]][dice.below(2)];
    let (donor, donors_key) = (document.pointer(other)?.clone(), key(other)?);
    match (document.pointer_mut(place)?, dice.below(8)) {
        (Json::String(text), 0..4) => *text = mutated(text),
        (Json::Number(number), 0..4) => *number = (dice.below(24) as i64 - 2).into(),
        (Json::Array(items), 0..2) if !items.is_empty() => {
            _ = items.remove(dice.below(items.len()))
        }
        (Json::Array(items), 2..6) => items.insert(dice.below(items.len() + 1), donor),
        (Json::Object(fields), choice @ 0..4) => {
            let name = fields.keys().nth(dice.below(fields.len()))?.clone();
            let field = fields.remove(&name)?;
            if choice > 0 {
                fields.insert(mutated(&name), field.clone());
            }
            if choice > 1 {
                fields.insert(name, field);
            }
        }
        (Json::Object(fields), 4..6) => _ = fields.insert(donors_key, donor),
        (value, 6) => {
            let odd = json!([null, true, "", 0.5, 1e300, i64::MIN, u64::MAX, [], {}, [value], {donors_key: value}]);
            *value = odd[dice.below(11)].clone();
        }
        (value, _) => *value = donor,
    }
    Some(())
}

/// As JSON pointers.
fn list_places(value: &Json, place: String, found: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_places(item, format!("{place}/{index}"), found);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        list_places(field, format!("{place}/{key}"), found);
    }
    found.push(place);
}

fn mutated(text: &str) -> String {
    let mut bytes = [text.as_bytes(), &[0; 16]].concat();
    let limit = bytes.len();
    let size = fuzzer_mutate(&mut bytes, text.len(), limit);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
