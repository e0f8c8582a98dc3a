//! Secrets stay out of everything that is stored or shown.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine as _};
use pentaform_runtime::state::{Access, Keyring, State, Store};
use pentaform_runtime::{SavedPlan, Scope};
use serde_json::json;

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes};
use crate::world::Mishap;

const SECRETS: [&str; 3] = ["nested-5ecret", "literal-5ecret", "provider-5ecret"];

fn confiding(size: i64) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let [nested, token] = [SECRETS[0], SECRETS[2]].map(|text| core.secret(text.into()));
        let provider = core.provider("own", json!({"token": token}));
        let inputs = json!({"data": [{"object": {"deep": nested}}], "password": SECRETS[1], "diskSize": size});
        let a = core.thing_with("a", inputs, json!({"provider": provider}));
        let plain = core.thing_with("plain", json!({}), json!({"provider": provider}));
        for (name, resource) in [("a", a), ("plain", plain)] {
            let echo = core.get(resource, "echo");
            core.thing(&format!("copy of {name}"), json!({"link": echo}));
            core.output(name, echo);
        }
    }
}

#[test]
fn secrets_that_a_provider_echoes_appear_nowhere() {
    let rig = Rig::default();
    rig.world.cloud().echoes = true;
    rig.up(confiding(1)).unwrap();
    let plan = rig.preview(confiding(2)).unwrap();
    let saved = SavedPlan::new(
        &plan,
        rig.state().version(),
        BTreeMap::new(),
        Scope::default(),
    );
    rig.refresh().unwrap();
    rig.world.fail("update a", Mishap::Halfway);
    let error = rig.up(confiding(2)).unwrap_err();
    assert!(error.contains("[secret]"), "{error}");

    let places = [
        format!("{:?}", rig.store.clone().load().unwrap()),
        serde_json::to_string(&saved).unwrap(),
        rig.watcher.events.lock().unwrap().clone(),
        error,
    ];
    for (place, secret) in places
        .iter()
        .flat_map(|place| SECRETS.map(|secret| (place, secret)))
    {
        let encoded = BASE64_STANDARD_NO_PAD.encode(secret);
        assert!(
            !place.contains(secret) && !place.contains(&encoded),
            "{secret} is in {place}"
        );
    }
    let output = rig.state().outputs()["a"].revealed();
    assert!(
        SECRETS
            .iter()
            .all(|secret| output.as_str().unwrap().contains(secret))
    );
}

#[test]
fn what_a_callback_on_a_secret_declares_is_secret() {
    let rig = Rig::with(|core| {
        let secret = core.secret("hunter2".into());
        core.apply(secret, |core, _| {
            core.thing("inner", json!({"link": "2retnuh"})).into()
        });
    });
    assert!(rig.record("inner").values.inputs["link"].has_secret());
    assert!(!format!("{:?}", rig.store.clone().load().unwrap()).contains("2retnuh"));
}

#[test]
fn making_a_value_secret_seals_it_without_a_call() {
    let rig = Rig::with(|core| _ = core.thing("a", json!({"link": "was-plain"})));
    let now_secret = |core: &mut Core| {
        let secret = core.secret("was-plain".into());
        core.thing("a", json!({"link": secret}));
    };
    assert_eq!(changes(rig.up(now_secret)), NOTHING);
    assert!(!format!("{:?}", rig.store.clone().load().unwrap()).contains("was-plain"));
}

#[test]
fn only_state_with_secrets_needs_its_key() {
    let open = |rig: &Rig| {
        State::open(
            Box::new(rig.store.clone()),
            Keyring::scratch(),
            Access::Read,
        )
        .map(drop)
    };
    open(&Rig::with(|core| _ = core.thing("a", json!({})))).unwrap();
    let error = open(&Rig::with(confiding(1))).unwrap_err().to_string();
    assert!(error.contains("the stack holds secrets"), "{error}");
}

#[test]
fn the_users_key_is_made_unasked_only_where_that_is_allowed() {
    let home = tempfile::tempdir().unwrap();
    let mut keyring = Keyring::default();
    keyring.file = home.path().join("key.txt");
    let error = keyring.first_key().map(drop).unwrap_err().to_string();
    assert!(error.contains("pentaform key new") && !keyring.file.exists());
    keyring.may_make = true;
    keyring.open(&keyring.first_key().unwrap().wrapped).unwrap();
    assert!(keyring.take_notice().is_some());
}

#[test]
fn what_a_function_makes_of_a_secret_is_secret() {
    let rig = Rig::with(|core| {
        let (with, without) = (
            core.thing("with", json!({"password": "hunter2"})),
            core.thing("without", json!({})),
        );
        let ids = [core.id(with), core.id(without), core.secret("id-9".into())];
        for (name, id) in ["read", "plain", "given"].into_iter().zip(ids) {
            let result = core
                .op(json!({"op": "invoke", "token": "fake:index:describe", "args": {"id": id}}));
            core.output(name, result);
        }
    });
    let state = rig.state();
    assert_eq!(
        ["read", "plain", "given"].map(|name| state.outputs()[name].has_secret()),
        [true, false, true]
    );
}
