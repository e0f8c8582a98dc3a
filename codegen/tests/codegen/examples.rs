//! Minimal examples.

use pentaform_codegen::examples;
use serde_json::json;

use crate::{decl, model};

#[test]
fn a_minimal_example_keeps_to_enums_and_limits() {
    let limited =
        |ty: &str, limits| json!({"type": ty, "language": {"pentaform": {"limits": limits}}});
    let to = |name: &str| json!({"$ref": format!("#/types/t:index:{name}")});
    let inputs = json!({
        "size": limited("integer", json!({"minimum": 40, "multipleOf": 8})),
        "code": limited("string", json!({"pattern": "^[A-Z]{3}$"})),
        "roleArn": {"type": "string"},
        "password": {"type": "string", "secret": true},
        "tier": to("Tier"),
        "tree": to("Tree"),
        "owner": {"$ref": "#/resources/t:index:Owner"},
        "zones": {"type": "array", "items": {"type": "string"}, "language": {"pentaform": {"limits": {"minLength": 2}}}},
        "optional": {"type": "string"},
    });
    let required = Vec::from_iter(
        inputs
            .as_object()
            .unwrap()
            .keys()
            .filter(|it| *it != "optional"),
    );
    let model = model(json!({
        "name": "t",
        "types": {
            "t:index:Tier": {"type": "string", "enum": [{"value": "old", "deprecationMessage": "No."}, {"value": "new"}]},
            "t:index:Tree": {"type": "object", "properties": {"children": {"type": "array", "items": to("Tree")}}, "required": ["children"]},
            "t:index:Endless": {"type": "object", "properties": {"next": to("Endless")}, "required": ["next"]},
        },
        "resources": {
            "t:index:Owner": {},
            "t:index:Disk": {"inputProperties": inputs, "requiredInputs": required},
            "t:index:Never": {"inputProperties": {"first": to("Endless")}, "requiredInputs": ["first"]},
        },
    }));
    let of = |token| examples::of(&model, decl(&model, token)).unwrap();
    insta::assert_snapshot!(of("t:index:Disk")[0].yaml);
    assert!(of("t:index:Never").is_empty());
}
