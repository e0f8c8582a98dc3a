//! The rules that need no plugin. A value is written as JSON, with `"?"` for an unknown.

use pentaform_runtime::{Path, Step};
use pentaform_schema::import::terraform::{Block, read_dump};
use serde_json::{Value as Json, json};

use super::{blocks, contract, proposed};
use crate::cty::{self, Cty};

/// An object of `name`, a computed `arn` and an optional and computed `zone`, nested in every way.
fn schema() -> Block {
    let attributes = json!({
        "name": {"type": "string", "optional": true},
        "arn": {"type": "string", "computed": true},
        "zone": {"type": "string", "optional": true, "computed": true},
        "pin": {"type": "string", "optional": true, "write_only": true},
        "tags": {"type": ["map", "string"], "optional": true},
        "ports": {"type": ["set", "string"], "optional": true, "computed": true},
    });
    let nested = |mode: &str| {
        let block = json!({"attributes": attributes});
        json!({"nesting_mode": mode, "max_items": 2, "block": block})
    };
    let mut outer = attributes.clone();
    let object = json!({"nesting_mode": "single", "attributes": attributes});
    outer["object"] = json!({"nested_type": object, "optional": true, "computed": true});
    let modes = ["single", "list", "set", "map"].into_iter();
    let block_types: Json = modes.map(|mode| (mode, nested(mode))).collect();
    let provider =
        json!({"provider": {"block": {"attributes": outer, "block_types": block_types}}});
    let dump = json!({"format_version": "1.0", "provider_schemas": {"a/b": provider}});
    let mut providers = read_dump(dump.to_string().as_bytes()).unwrap();
    providers.remove("a/b").unwrap().config
}

fn value(json: Json) -> Cty {
    fn with_unknowns(value: &Cty) -> Cty {
        match value {
            Cty::String(text) if text == "?" => Cty::Unknown,
            other => other.map(|_, child| with_unknowns(child)),
        }
    }
    let block = schema();
    let value = cty::json::read(json.to_string().as_bytes(), &block.ty()).unwrap();
    blocks::with_empty_blocks(&block, &with_unknowns(&value))
}

#[track_caller]
fn assert_proposes(prior: Json, config: Json, expected: Json) {
    let proposal = proposed::propose(&schema(), &value(prior), &value(config));
    assert_eq!(proposal, value(expected));
}

fn shown(path: Option<Vec<Step>>) -> String {
    path.map_or("fine".to_owned(), |steps| Path(steps).to_string())
}

#[test]
fn computed_attributes_come_from_the_prior_state_and_all_others_from_the_config() {
    let prior = json!({"name": "a", "arn": "1", "zone": "z"});
    assert_proposes(prior.clone(), json!({}), json!({"arn": "1", "zone": "z"}));
    let config = json!({"name": "b", "zone": "?"});
    let expected = json!({"name": "b", "arn": "1", "zone": "?"});
    assert_proposes(prior, config.clone(), expected);
    assert_proposes(Json::Null, config.clone(), config);
}

#[test]
fn lists_pair_by_index_and_maps_by_key() {
    let (a, b) = (json!({"name": "a"}), json!({"name": "b"}));
    let old = json!({"name": "a", "arn": "1"});
    assert_proposes(
        json!({"list": [old], "map": {"x": old}, "single": old}),
        json!({"list": [b, a], "map": {"w": a, "x": a}}),
        json!({"list": [{"name": "b", "arn": "1"}, a], "map": {"w": a, "x": old}}),
    );
}

#[test]
fn sets_pair_by_what_was_configured() {
    let (a, b) = (
        json!({"name": "a", "arn": "2"}),
        json!({"name": "b", "arn": "1"}),
    );
    assert_proposes(
        json!({"set": [a, b]}),
        json!({"set": [{"name": "c"}, {"name": "b"}, {"name": "a", "zone": "new"}]}),
        json!({"set": [{"name": "c"}, b, {"name": "a", "zone": "new"}]}),
    );
    let config = json!({"set": [{"name": "a"}]});
    let holding_a_set = json!({"set": [{"name": "a", "arn": "1", "ports": ["80"]}]});
    assert_proposes(holding_a_set, config.clone(), config);
}

#[test]
fn the_items_of_a_large_set_find_their_partners() {
    // Half are told apart by an attribute that is also computed, and their order is not the prior one.
    let set = |arn: fn(usize) -> Json| {
        let item = |number: usize| {
            let key = ["name", "zone"][number % 2];
            json!({key: number.to_string(), "arn": arn(number)})
        };
        value(json!({"set": Vec::from_iter((0..4000).map(item))}))
    };
    let prior = set(|number| (9999 - number).to_string().into());
    assert_eq!(
        proposed::propose(&schema(), &prior, &set(|_| Json::Null)),
        prior
    );
    let departure = |planned| shown(contract::departure_from_plan(&planned, &prior, &[]));
    assert_eq!(departure(set(|_| "?".into())), "fine");
    assert_eq!(
        departure(set(|number| if number == 7 { "1" } else { "?" }.into())),
        "set"
    );
}

#[test]
fn a_computed_nested_attribute_is_dropped_if_it_was_once_configured() {
    let computed = json!({"object": {"arn": "1"}});
    assert_proposes(computed.clone(), json!({}), computed);
    let configured = json!({"object": {"arn": "1", "name": "a"}});
    assert_proposes(configured, json!({}), json!({}));
}

#[test]
fn a_plan_must_follow_the_config() {
    let (prior, config) = (json!({"name": "A"}), json!({"name": "a", "list": [{}]}));
    let (prior, config) = (value(prior), value(config));
    for (planned, departure) in [
        (
            json!({"name": "a", "arn": "?", "list": [{"zone": "z"}]}),
            "fine",
        ),
        (json!({"name": "A", "list": [{}]}), "fine"),
        (json!({"name": "b", "list": [{}]}), "name"),
        (json!({"name": "a", "list": []}), "list"),
        (
            json!({"name": "a", "list": [{"name": "x"}]}),
            "list[0].name",
        ),
        (json!({"name": "a", "list": [{}], "single": {}}), "single"),
    ] {
        let values = [&prior, &config, &value(planned)];
        let found = contract::departure_from_config(&schema(), values, &[]);
        assert_eq!(shown(found), departure);
    }
}

#[test]
fn a_result_must_keep_what_the_plan_knew() {
    let planned = value(json!({"arn": "?", "tags": {"k": "v"}, "ports": ["80", "?"]}));
    for (tags, ports, departure) in [
        (json!({"k": "v"}), json!(["443", "80"]), "fine"),
        (json!({"k": "v"}), json!(["80"]), "fine"),
        (json!({"k": "v"}), json!(["443"]), "ports"),
        (json!({"k": "w"}), json!(["80"]), "tags.k"),
        (json!({"k": "v", "l": "v"}), json!(["80"]), "tags"),
    ] {
        let actual = value(json!({"arn": "1", "tags": tags, "ports": ports}));
        let found = contract::departure_from_plan(&planned, &actual, &[]);
        assert_eq!(shown(found), departure);
    }
}

#[test]
fn blocks_are_counted_once_that_is_possible() {
    let faults = |config: Json| blocks::miscounted(&schema(), &value(config), &[]);
    let three = |last: &str| json!([{"name": "a"}, {"name": "b"}, {"name": last}]);
    let too_many = |name| {
        [(
            Path::property(name).0,
            "takes at most 2, but has 3".to_owned(),
        )]
    };
    assert_eq!(faults(json!({"list": three("?")})), too_many("list"));
    assert_eq!(faults(json!({"set": three("c")})), too_many("set"));
    assert_eq!(faults(json!({"set": three("?")})), []);
    assert_eq!(faults(json!({"set": three("a")})), []);
}

#[test]
fn write_only_values_are_removed_at_any_depth() {
    let given = value(json!({"pin": "1", "list": [{"name": "a", "pin": "2"}]}));
    let kept = blocks::without_write_only(&schema(), &given);
    assert_eq!(kept, value(json!({"list": [{"name": "a"}]})));
    let key = |name: &str| Step::Key(name.to_owned());
    let path = |name| [key("list"), Step::Index(0), key(name)];
    assert!(blocks::is_write_only(&schema(), &path("pin")));
    assert!(!blocks::is_write_only(&schema(), &path("name")));
}

#[test]
fn an_ignored_map_entry_is_as_it_was() {
    let prior = value(json!({"tags": {"kept": "old", "other": "old"}}));
    let mut config = value(json!({"tags": {"added": "new", "other": "new"}}));
    for key in ["kept", "added"] {
        let path = ["tags", key].map(|key| Step::Key(key.to_owned()));
        config = blocks::with_prior_at(&config, &prior, &path);
    }
    assert_eq!(
        config,
        value(json!({"tags": {"kept": "old", "other": "new"}}))
    );
}
