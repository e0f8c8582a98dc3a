//! Resource options, components and explicit providers.

use pentaform_runtime::{Import, Properties};
use serde_json::{Value as Json, json};

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes, fails_with};

fn one(inputs: Json, options: Json) -> impl FnOnce(&mut Core) + Send {
    move |core| _ = core.thing_with("a", inputs, options)
}

#[test]
fn an_ignored_path_keeps_what_was_changed_from_outside() {
    for spelling in ["diskSize", "disk_size"] {
        let program = |link| {
            one(
                json!({"diskSize": 1, "link": link}),
                json!({"ignoreChanges": [spelling]}),
            )
        };
        let rig = Rig::with(program("one"));
        rig.world.drift("a", "diskSize", json!(9));
        rig.refresh().unwrap();
        assert_eq!(changes(rig.preview(program("one"))), NOTHING);
        assert_eq!(changes(rig.up(program("two"))), ["update a"]);
        assert_eq!(rig.world.thing("a").1["diskSize"], json!(9).into());
    }
}

#[test]
fn a_misspelled_path_is_refused() {
    let up = |option: &str, path: &str| Rig::default().up(one(json!({}), json!({option: [path]})));
    fails_with(
        up("ignoreChanges", "disk_sise"),
        "did you mean `disk_size`?",
    );
    fails_with(up("replaceOnChanges", "rules.port"), "write `[*].port`");
    fails_with(up("additionalSecretOutputs", "ran"), "did you mean `arn`?");
    fails_with(up("ignoreChanges", "zone.x"), "past a single value");
}

#[test]
fn a_wildcard_path_works_as_the_list_grows_and_shrinks() {
    let program = |ports: &[i64], size: i64| {
        let rules: Json = ports
            .iter()
            .map(|port| json!({"object": {"port": port, "maxSize": size}}))
            .collect();
        one(
            json!({"rules": rules}),
            json!({"ignoreChanges": ["rules[*].max_size"]}),
        )
    };
    let rig = Rig::with(program(&[1], 10));
    assert_eq!(changes(rig.preview(program(&[1], 20))), NOTHING);
    let grown = rig.up(program(&[1, 2], 20)).unwrap();
    assert_eq!(grown.steps[0].differences.len(), 1);
    let rules = json!([{"port": 1, "maxSize": 10}, {"port": 2, "maxSize": 20}]);
    assert_eq!(rig.world.thing("a").1["rules"], rules.into());
    rig.up(program(&[1], 30)).unwrap();
    assert_eq!(
        rig.world.thing("a").1["rules"],
        json!([{"port": 1, "maxSize": 10}]).into()
    );
}

#[test]
fn replace_on_changes_turns_an_update_into_a_replacement() {
    let program = |size, link| {
        one(
            json!({"diskSize": size, "link": link}),
            json!({"replaceOnChanges": ["disk_size"]}),
        )
    };
    let rig = Rig::with(program(1, "x"));
    assert_eq!(changes(rig.up(program(1, "y"))), ["update a"]);
    let plan = rig.up(program(2, "y")).unwrap();
    assert!(plan.steps[0].differences[0].forces_replacement);
    assert_eq!(changes(Ok(plan)), ["replace a"]);
}

#[test]
fn retained_and_contained_resources_are_not_deleted() {
    let rig = Rig::with(|core| {
        let holder = core.thing("holder", json!({}));
        core.thing_with("inside", json!({}), json!({"deletedWith": holder}));
        core.thing_with("kept", json!({}), json!({"retainOnDelete": true}));
    });
    assert_eq!(
        changes(rig.destroy()),
        ["delete holder", "delete inside", "forget kept"]
    );
    assert_eq!(rig.world.take_calls(), ["delete holder"]);
    assert_eq!(rig.names(), NOTHING);
}

#[test]
fn an_alias_moves_a_component_with_its_children() {
    let program = |name, aliases: Json| {
        move |core: &mut Core| {
            let group = core.component(name, json!({"aliases": aliases}));
            let child = core.thing_with("child", json!({}), json!({"parent": group}));
            let id = core.id(child);
            core.thing("user", json!({"link": id}));
        }
    };
    let rig = Rig::with(program("old", json!([])));
    let steps = rig.preview(program("new", json!([]))).unwrap().steps;
    let advised = steps
        .iter()
        .filter(|step| step.notes.concat().contains("alias"));
    assert_eq!(Vec::from_iter(advised.map(|step| &step.name)), ["new"]);
    assert_eq!(
        changes(rig.up(program("new", json!([{"name": "old"}])))),
        ["move child", "move new"]
    );
    assert_eq!(rig.world.take_calls(), NOTHING);
    assert_eq!(changes(rig.preview(program("new", json!([])))), NOTHING);
}

#[test]
fn importing_adopts_and_never_replaces() {
    let donor = Rig::with(one(json!({"zone": "one"}), json!({})));
    let fresh = || Rig {
        world: donor.world.clone(),
        ..Rig::default()
    };
    let importing = |zone, id| one(json!({"zone": zone}), json!({"import": id}));
    fails_with(
        fresh().up(importing("two", "id-1")),
        "`zone`: importing the object would replace it",
    );
    fails_with(
        fresh().up(importing("one", "id-9")),
        "no object with the id",
    );
    assert_eq!(changes(fresh().up(importing("one", "id-1"))), ["import a"]);

    let rig = fresh();
    let import = Import {
        kind: "Thing".to_owned(),
        name: "a".to_owned(),
        id: "id-1".to_owned(),
        parent: None,
        provider: None,
        protect: true,
    };
    assert_eq!(
        changes(rig.run(|engine, state| engine.import(state, import.clone()))),
        ["import a"]
    );
    fails_with(
        rig.run(|engine, state| engine.import(state, import)),
        "in state already",
    );
    fails_with(rig.up(|_| {}), "protected");
    assert_eq!(
        changes(rig.up(one(json!({"zone": "one"}), json!({})))),
        NOTHING
    );
    assert_eq!(donor.world.take_calls(), NOTHING);
}

#[test]
fn a_child_may_name_its_parent_and_others_wait_for_the_whole_component() {
    let rig = Rig::default();
    let up = rig.up(|core| {
        let group = core.component("group", json!({}));
        core.thing_with("after", json!({}), json!({"dependsOn": [group]}));
        let first = core.thing_with(
            "first",
            json!({}),
            json!({"parent": group, "dependsOn": [group]}),
        );
        let id = core.id(first);
        core.thing_with("second", json!({"link": id}), json!({"parent": group}));
    });
    up.unwrap();
    assert_eq!(
        rig.world.take_calls(),
        ["create first", "create second", "create after"]
    );
}

#[test]
fn a_true_cycle_lists_its_members() {
    let outcome = Rig::default().preview(|core| {
        let group = core.component("group", json!({}));
        let outside = core.thing_with("outside", json!({}), json!({"dependsOn": [group]}));
        let id = core.id(outside);
        let child = core.thing_with("child", json!({"link": id}), json!({"parent": group}));
        core.thing_with("bystander", json!({}), json!({"dependsOn": [child]}));
    });
    let members = "these wait for each other:\nmain:2: Thing \"outside\"\nmain:4: Thing \"child\"";
    assert_eq!(outcome.unwrap_err(), members);
}

#[test]
fn a_provider_with_an_unknown_configuration_is_not_started() {
    let program = |zone| {
        move |core: &mut Core| {
            let cluster = core.thing("cluster", json!({"zone": zone}));
            let arn = core.get(cluster, "arn");
            let provider = core.provider("inner", json!({"region": arn}));
            let group = core.component("group", json!({"providers": [provider]}));
            core.thing_with("app", json!({}), json!({"parent": group}));
        }
    };
    let rig = Rig::default();
    assert!(changes(rig.preview(program("one"))).contains(&"create app".to_owned()));
    rig.up(program("one")).unwrap();
    assert_eq!(rig.world.cloud().configs[1]["region"], "arn:id-1".into());
    assert_eq!(
        changes(rig.preview(program("two"))),
        ["replace cluster", "undetermined app", "update inner"]
    );
    rig.world.take_calls();
    rig.destroy().unwrap();
    assert_eq!(rig.world.take_calls(), ["delete app", "delete cluster"]);
}

#[test]
fn destroy_uses_todays_credentials() {
    let program = |core: &mut Core| {
        let setting = core.op(json!({"op": "config", "key": "token"}));
        let token = core.op(json!({"op": "concat", "of": ["Bearer ", setting]}));
        let provider = core.provider("own", json!({"token": token}));
        core.thing_with("explicit", json!({}), json!({"provider": provider}));
        core.thing("default", json!({}));
    };
    let mut rig = Rig::default();
    let sign_in = |rig: &mut Rig, token: &str| {
        rig.settings.values = Properties::from([("token".to_owned(), token.into())]);
        rig.settings
            .packages
            .insert("fake".to_owned(), rig.settings.values.clone());
        rig.world.cloud().configs.clear();
    };
    sign_in(&mut rig, "expired");
    rig.up(program).unwrap();
    assert!(!format!("{:?}", rig.records()).contains("expired"));

    sign_in(&mut rig, "fresh");
    assert_eq!(changes(rig.preview(program)), NOTHING);
    rig.destroy().unwrap();
    let mut used: Vec<_> = rig
        .world
        .cloud()
        .configs
        .iter()
        .map(|c| c["token"].to_json().to_string())
        .collect();
    used.sort();
    assert_eq!(used, [r#""Bearer fresh""#, r#""fresh""#]);
}

#[test]
fn running_the_program_again_reconfigures_its_providers() {
    let program = |token| {
        move |core: &mut Core| {
            let provider = core.provider("own", json!({"token": token}));
            core.thing_with("a", json!({}), json!({"provider": provider}));
        }
    };
    let rig = Rig::with(program("expired"));
    let destroy = rig.run_program(program("fresh"), |engine, state, program| {
        engine.destroy(state, Some(program))
    });
    assert_eq!(changes(destroy), ["delete a", "delete own"]);
    assert_eq!(rig.world.cloud().configs[1]["token"], "fresh".into());
}

#[test]
fn an_object_that_is_now_imported_or_looked_up_is_not_deleted() {
    let rig = Rig::with(one(json!({}), json!({})));
    let importing =
        |core: &mut Core| _ = core.thing_with("b", json!({}), json!({"import": "id-1"}));
    assert_eq!(changes(rig.up(importing)), ["forget a", "import b"]);
    let lookup =
        json!({"op": "resource", "token": "fake:index:Thing", "name": "b", "lookup": "id-1"});
    assert_eq!(changes(rig.up(|core| _ = core.node(lookup))), ["forget b"]);
    assert_eq!(rig.world.take_calls(), NOTHING);
}

#[test]
fn a_component_that_a_plain_function_needs_keeps_its_one_record() {
    let program = |core: &mut Core| {
        let group = core.component("group", json!({}));
        let urn = core.node(json!({"op": "urn", "resource": group}));
        core.wait(urn);
    };
    let rig = Rig::with(program);
    assert_eq!(changes(rig.up(program)), NOTHING);
    assert_eq!(rig.names(), ["group"]);
}

#[test]
fn a_new_provider_must_find_the_object() {
    let moved = |core: &mut Core| {
        let provider = core.provider("west", json!({}));
        core.thing_with("a", json!({}), json!({"provider": provider}));
    };
    let rig = Rig::with(one(json!({}), json!({})));
    assert_eq!(changes(rig.preview(moved)), ["create west"]);
    rig.world.cloud().things.clear();
    fails_with(rig.up(moved), "its new provider does not find its object");
}

#[test]
fn a_resource_that_others_still_refer_to_can_be_imported_again() {
    let program = |options: Json| {
        move |core: &mut Core| {
            let a = core.thing_with("a", json!({}), options);
            core.thing_with("b", json!({}), json!({"dependsOn": [a]}));
        }
    };
    let rig = Rig::with(program(json!({})));
    let object = rig.world.cloud().things.remove("id-1").unwrap();
    rig.refresh().unwrap();
    rig.world.cloud().things.insert("id-7".to_owned(), object);
    assert_eq!(
        changes(rig.up(program(json!({"import": "id-7"})))),
        ["import a"]
    );
}
