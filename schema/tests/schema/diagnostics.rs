use insta::assert_snapshot;
use pentaform_schema::{Source, load};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::check;

const FAULTS: &str = include_str!("faults.txt");

#[test]
fn one_run_reports_every_problem() {
    assert_snapshot!(check("shop.json", FAULTS));
}

#[test]
fn yaml_problems_have_the_line_of_their_key() {
    let schema = "\
# A comment.
name: shop
version: 1.0
types:
  shop:index:Cart:
    propertys:
      size: {type: integer}
    required:
      - size
name: shop
";
    assert_snapshot!(check("shop.yaml", schema), @r"
    shop.yaml:3: error: expected a string, found a number
      at: /version
      hint: write a string here
    shop.yaml:6: warning: unknown key `propertys`
      at: /types/shop:index:Cart/propertys
      hint: did you mean `properties`?
    shop.yaml:9: error: no property `size`
      at: /types/shop:index:Cart/required/0
      hint: declare it, or take it off this list
    shop.yaml:10: error: duplicate key `name`
      at: /name
      hint: remove or rename one of them
    ");
}

#[test]
fn a_schemas_text_cannot_act_on_the_terminal() {
    let printed = check(
        "a.json",
        r#"{"name": "a", "version": "1.0.0", "\u001b[2J": 1}"#,
    );
    assert!(
        printed.contains(r"\u{1b}[2J") && !printed.contains('\u{1b}'),
        "{printed}"
    );
}

#[test]
fn two_roots_cannot_share_a_name() {
    let source = |label| Source::new(label, r#"{"name": "a", "version": "1.0.0"}"#);
    let rejected = load(&[source("a.json"), source("b.json")], &[]).into_model();
    assert_snapshot!(rejected.unwrap_err(), @r"
    the schema is not valid
    b.json:1: error: a.json is also the package `a`
      at: /name
      hint: use only one of them
    ");
}

fn pointers(value: &Value, here: String) -> Vec<String> {
    let below = value
        .as_object()
        .into_iter()
        .flatten()
        .flat_map(|(key, child)| pointers(child, format!("{here}/{}", key.replace('/', "~1"))));
    below.chain([here.clone()]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_anywhere_is_reported_at_a_place_that_exists(place: prop::sample::Index, choice: prop::sample::Index) {
        let mut schema: Value = serde_json::from_str(FAULTS).unwrap();
        let places = pointers(&schema, String::new());
        let values = [json!(null), json!(true), json!(-1.5), json!(""), json!([[]]), json!({"oneOf": [{}, 1]})];
        *schema.pointer_mut(&places[place.index(places.len())]).unwrap() = choice.get(&values).clone();
        let text = serde_json::to_string_pretty(&schema).unwrap();
        let diagnostics = load(&[Source::new("a.json", text.clone())], &[]).diagnostics;
        prop_assert!(!diagnostics.is_empty());
        for diagnostic in diagnostics {
            prop_assert!(schema.pointer(&diagnostic.pointer).is_some());
            let line = text.lines().nth(diagnostic.line - 1).unwrap();
            prop_assert_eq!(line.len() - line.trim_start().len(), 2 * diagnostic.pointer.matches('/').count());
        }
    }
}
