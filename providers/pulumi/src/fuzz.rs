//! The fuzz target (`fuzz/README.md`). It says whether its input was accepted.

use pentaform_runtime::{Properties, Value, revealed};
use prost::Message;
use prost_types::Struct;

use crate::shape::known;
use crate::wire::{Dialect, check_sendable, decode, decode_exported};

/// Properties from a plugin, or as JSON from an export, can be stored and sent back as they are.
pub fn pulumi(bytes: &[u8]) -> bool {
    let fields = match bytes.starts_with(b"{") {
        true => serde_json::from_slice(bytes).ok().map(decode_exported),
        false => Struct::decode(bytes).ok().map(|it| decode(it, &[])),
    };
    let Some(fields) = fields else {
        return false;
    };
    let fields = known(&fields);
    assert!(fields.values().all(Value::is_known));
    let stored = serde_json::to_value(&fields).unwrap();
    assert_eq!(
        serde_json::from_value::<Properties>(stored).unwrap(),
        fields
    );
    if check_sendable(&fields).is_ok() {
        let dialect = Dialect {
            secrets: true,
            references: true,
        };
        let back = decode(dialect.encode(&fields), &[&fields]);
        assert_eq!(revealed(&back), revealed(&fields));
        assert!(
            back.values()
                .map(Value::has_secret)
                .eq(fields.values().map(Value::has_secret))
        );
    }
    true
}

#[test]
fn the_seeds_pass() {
    for seed in std::fs::read_dir("../../fuzz/seeds/pulumi").unwrap() {
        let seed = seed.unwrap().path();
        assert!(pulumi(&std::fs::read(&seed).unwrap()), "{seed:?}");
    }
}
