//! The fuzz target (`fuzz/README.md`). It says whether its input was accepted.

use pentaform_runtime::Value;
use pentaform_schema::import::terraform::Type;

use crate::cty::{Cty, json, msgpack};
use crate::edge::Edge;

/// A value with its type, in either encoding, survives both and has a form for programs.
pub fn terraform(bytes: &[u8]) -> bool {
    let read = match bytes.starts_with(b"{") {
        true => json::read,
        false => msgpack::read,
    };
    let Ok(value) = read(bytes, &Type::Dynamic) else {
        return false;
    };
    let packed = msgpack::read(&msgpack::write(&value), &Type::Dynamic);
    assert_eq!(packed.as_ref(), Ok(&value));
    let known = value.unknowns_as_null();
    let stored = json::read(json::write(&known).as_bytes(), &Type::Dynamic);
    let model = pentaform_schema::load(&[], &[]).model;
    let shown = |value: &Cty| Edge(&model).for_program(value, &pentaform_schema::Type::Any);
    assert_eq!(shown(&stored.unwrap()), shown(&known));
    assert!(!shown(&value).any(&|it| matches!(it, Value::Float(number) if !number.is_finite())));
    if let Cty::Dynamic(ty, inner) = &value {
        assert_eq!(
            inner.clone().recast(ty, &Type::Dynamic).as_ref(),
            Ok(&value)
        );
    }
    true
}

#[test]
fn the_seeds_pass() {
    for seed in std::fs::read_dir("../../fuzz/seeds/terraform").unwrap() {
        let seed = seed.unwrap().path();
        assert!(terraform(&std::fs::read(&seed).unwrap()), "{seed:?}");
    }
}
