//! Fuzz targets (`fuzz/README.md`). Each says whether its input was accepted.

mod mirror;
mod player;

use std::sync::{Arc, LazyLock};

use pentaform_schema::Owner;

use crate::pattern::Pattern;
use crate::state::{Access, DataKey, Keyring, MemoryStore, State};
use crate::{Engine, Path, Properties, Settings, Value};
use mirror::{CATALOG, Mirror};

static INPUTS: LazyLock<Properties> = LazyLock::new(|| {
    let tagged = r#"{"label": "a", "marks": ["x", {"unknown": true}], "tags": {"object": {"a.b": "c"}},
        "shelves": {"secret": [{"object": {"row": 1}}, {"object": {"note": "n"}}]},
        "extra": {"object": {"a": [[1], {"object": {"": null}}], "b": {"secret": "s"}}}}"#;
    serde_json::from_str(tagged).unwrap()
});

/// A path reads back as it is shown, and what is put at a pattern's match is found there.
pub fn path(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    if let Some(path) = Path::parse(&text) {
        assert_eq!(Path::parse(&path.to_string()), Some(path.clone()));
        path.put(&mut INPUTS.clone(), Some(Value::Int(7)));
    }
    let owner = Owner::Inputs(CATALOG.resource("shop:stock:Crate").unwrap());
    let Ok(pattern) = Pattern::bind(&CATALOG, owner, &text) else {
        return false;
    };
    for path in pattern.matches(&INPUTS, &Properties::new()) {
        let mut inputs = INPUTS.clone();
        path.put(&mut inputs, Some(Value::Int(7)));
        let found = path.find(&inputs).unwrap().revealed();
        assert!(matches!(found, Value::Int(7) | Value::Unknown), "{path}");
    }
    true
}

/// Wrapping a key for each input would take most of the time.
static KEY: LazyLock<DataKey> = LazyLock::new(|| Keyring::scratch().first_key().unwrap());

/// The input is messages, one a line, and a blank line starts another program. Each is brought up on
/// the same stack, which is then destroyed. State must stay whole and readable throughout.
pub fn wire(bytes: &[u8]) -> bool {
    let store = MemoryStore::default();
    let open = |access| State::open(Box::new(store.clone()), Keyring::default(), access).unwrap();
    let mut state = open(Access::Write);
    state.reseal(KEY.clone()).unwrap();
    let engine = || Engine {
        parallelism: 1,
        ..Engine::new(CATALOG.clone(), Settings::default(), Arc::new(Mirror))
    };
    let mut is_accepted = true;
    for script in String::from_utf8_lossy(bytes).split("\n\n") {
        is_accepted &= player::play(script, |program| {
            engine().up(&mut state, program, None).is_ok()
        });
        state.check_integrity().unwrap();
        assert!(state.outputs().values().all(Value::is_known));
        open(Access::Outline);
    }
    let is_protected = state.records().any(|(_, record)| record.protect);
    if engine().destroy(&mut state, None).is_ok() && !is_protected {
        assert_eq!(state.records().count(), 0);
    }
    is_accepted
}

#[test]
fn the_seeds_pass() {
    for (target, check) in [("path", path as fn(&[u8]) -> bool), ("wire", wire)] {
        for seed in std::fs::read_dir(format!("../fuzz/seeds/{target}")).unwrap() {
            let seed = seed.unwrap().path();
            assert!(check(&std::fs::read(&seed).unwrap()), "{seed:?}");
        }
    }
}
