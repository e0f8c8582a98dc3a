//! What a page tells of a schema.

use pentaform_codegen::Language;
use pentaform_codegen::docs::{Format, generate};
use pentaform_schema::PackageId;
use serde_json::{Map, Value, json};

use super::{links, site, stretches, visible};
use crate::model;

fn shop(provider: &str) -> Value {
    let ours = |extra: Value| json!({"pentaform": extra});
    json!({
        "name": "shop",
        "language": ours(json!({"provider": provider})),
        "types": {
            "shop:index:Size": {"type": "string", "enum": [{"value": "small"}, {"value": "large"}]},
            "shop:index:Lid": {"type": "object", "properties": {"hinged": {"type": "boolean", "default": true}}},
        },
        "resources": {"shop:index:Barrel": {
            "description": "Set <span pulumi-lang-nodejs=\"a\" pulumi-lang-python=\"b\">c</span> or `maxLoad`.",
            "inputProperties": {
                "maxLoad": {"type": "integer", "language": ours(json!({
                    "wireName": "MaxKg", "providerDefault": 5, "limits": {"minimum": 1, "maximum": 10},
                }))},
                "lid": {"$ref": "#/types/shop:index:Lid", "willReplaceOnChanges": true},
                "size": {"$ref": "#/types/shop:index:Size", "default": "small"},
                "pin": {"type": "string", "secret": true, "deprecationMessage": "Use a key.",
                    "language": ours(json!({"limits": {"pattern": "^[0-9]+$"}}))},
            },
            "requiredInputs": ["maxLoad"],
            "properties": {"barcode": {"type": "integer"}},
        }},
    })
}

fn row(page: &str, anchor: &str, language: Language) -> String {
    let start = format!("<div class=\"row\" id=\"{anchor}\"");
    let row = stretches(page, &start, "</div>\n").next().unwrap();
    Vec::from_iter(visible(row, language).split_whitespace()).join(" ")
}

#[test]
fn a_row_has_all_that_the_schema_says() {
    let page = &site(&model(shop("ros")), Format::Html)["barrel.html"];
    let anchors = [
        "input-max_load",
        "input-lid",
        "type-lid-hinged",
        "input-size",
        "input-pin",
        "output-barcode",
    ];
    let rows = anchors.map(|anchor| row(page, anchor, Language::Python));
    insta::assert_snapshot!(rows.join("\n"), @r#"
    max_load int required editable MaxKg Provider's default 5 Limits at least 1, at most 10
    lid LidArgs optional forces replacement
    hinged bool optional Default True
    size Size optional editable Default "small" Allowed "small", "large"
    pin str optional editable secret deprecated Use a key. Pattern ^[0-9]+$
    barcode int may be absent
    "#);
    let lead = stretches(page, "<div class=\"lead\"", "<dl")
        .next()
        .unwrap();
    let leads = [Language::TypeScript, Language::Python, Language::Go]
        .map(|it| visible(lead, it).trim().to_owned());
    assert_eq!(
        leads,
        [
            "Set a or maxLoad.",
            "Set b or max_load.",
            "Set c or MaxLoad."
        ]
    );
}

#[test]
fn nothing_is_called_editable_where_the_schema_cannot_know() {
    let page = &site(&model(shop("terraform")), Format::Html)["barrel.html"];
    assert!(!page.contains("editable") && page.contains("The provider decides"));
}

#[test]
fn types_that_repeat_or_recur_are_opened_once() {
    // Written out, the tree would have 2^60 leaves before it came back to its root.
    let level = |number: usize| {
        let next = json!({"$ref": format!("#/types/p:index:T{}", (number + 1) % 60)});
        json!({"type": "object", "properties": {"left": next, "right": next}})
    };
    let types = Map::from_iter((0..60).map(|it| (format!("p:index:T{it}"), level(it))));
    let inputs = json!({"root": {"$ref": "#/types/p:index:T0"}});
    let model = model(
        json!({"name": "p", "types": types, "resources": {"p:index:R": {"inputProperties": inputs}}}),
    );
    let site = site(&model, Format::Html);
    links::check("deep", &site);
    let page = &site["r.html"];
    assert_eq!(page.matches("<article").count(), 60);
    let shape = stretches(page, "<section id=\"shape\"", "</section>")
        .next()
        .unwrap();
    assert_eq!(
        (
            shape.matches("<details").count(),
            shape.matches("</details>").count()
        ),
        (32, 32)
    );
}

#[test]
fn a_resource_without_an_example_gets_a_minimal_one() {
    let page = &site(&model(shop("ros")), Format::Html)["barrel.html"];
    let example = stretches(page, "<section id=\"examples\"", "</pre>")
        .next()
        .unwrap();
    let spellings = [
        ".max_load(",
        "maxLoad: ",
        "max_load=",
        "MaxLoad: ",
        "MaxLoad = ",
    ];
    for (language, own) in Language::ALL.into_iter().zip(spellings) {
        let shown = visible(example, language);
        let found = Vec::from_iter(spellings.into_iter().filter(|it| shown.contains(it)));
        assert_eq!(found, [own], "{shown}");
    }
}

#[test]
fn a_broken_example_is_named() {
    let mut schema = shop("ros");
    let examples = json!([{"title": "Heavy", "program": "resources: {a: {type: shop.Keg}}"}]);
    schema["resources"]["shop:index:Barrel"]["language"] =
        json!({"pentaform": {"examples": examples}});
    let error = generate(&model(schema), PackageId(0), &[], Format::Html).unwrap_err();
    assert!(
        error.to_string().contains("the example \"Heavy\" of "),
        "{error}"
    );
}
