//! The echo provider's answers.

use std::sync::Arc;

use pentaform_provider_echo::{Echo, sample};
use pentaform_runtime::provider::{Change, Provider, Request};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::limited;
use pentaform_schema::{FunctionId, Literal, Model, PackageId, Source, Type};
use serde_json::json;

fn model() -> Arc<Model> {
    let (string, node) = (
        json!({"type": "string"}),
        json!({"$ref": "#/types/p:index:Node"}),
    );
    let strings = json!({"type": "array", "items": string});
    let schema = json!({
        "name": "p",
        "types": {
            "p:index:Endless": {
                "type": "object",
                "properties": {"next": {"$ref": "#/types/p:index:Endless"}},
                "required": ["next"],
            },
            "p:index:Node": {
                "type": "object",
                "properties": {
                    "kind": {"type": "string", "const": "node"},
                    "parent": node,
                    "children": {"type": "array", "items": node},
                },
                "required": ["children"],
            },
        },
        "resources": {"p:index:Pot": {
            "inputProperties": {
                "label": string,
                "note": string,
                "size": {"type": "integer", "willReplaceOnChanges": true},
            },
            "properties": {"label": string, "note": string, "size": string, "zones": strings},
            "required": ["zones"],
        }},
        "functions": {"p:index:getPot": {
            "inputs": {"properties": {"label": string}},
            "outputs": {"properties": {"label": string, "owner": string}},
        }},
    });
    let loaded = pentaform_schema::load(&[Source::new("p.json", schema.to_string())], &[]);
    Arc::new(loaded.into_model().unwrap())
}

fn request(model: &Model) -> Request {
    let resource = model
        .resource_ids()
        .find(|&id| id != model[PackageId(0)].provider);
    Request {
        resource: resource.unwrap(),
        name: "a".to_owned(),
        inputs: [
            ("label".into(), "tea".into()),
            ("size".into(), Value::Int(1)),
        ]
        .into(),
        prior: None,
        prior_inputs: Properties::new(),
        ignored: Vec::new(),
        timeouts: Default::default(),
    }
}

#[test]
fn outputs_repeat_inputs_and_the_rest_are_known_once_it_exists() {
    let model = model();
    let (echo, request) = (Echo::new(Arc::clone(&model)), request(&model));
    let planned = echo.plan(&request).unwrap();
    let unknown = json!({"label": "tea", "size": "[unknown]", "zones": "[unknown]"});
    assert_eq!(Value::Object(planned.outputs.clone()).to_json(), unknown);
    let object = echo.apply(&request, &planned).unwrap();
    let known = json!({"label": "tea", "size": "size", "zones": ["zones-0", "zones-1"]});
    assert_eq!(Value::Object(object.outputs.clone()).to_json(), known);
    assert_eq!(object.id.as_deref(), Some("a-id"));

    let mut next = request.clone();
    (next.prior, next.prior_inputs) = (Some(Arc::new(object)), request.inputs);
    assert_eq!(echo.plan(&next).unwrap().change, Change::None);
    next.inputs.remove("label");
    let planned = echo.plan(&next).unwrap();
    assert_eq!(
        planned.change,
        Change::Update {
            changed: vec!["label".into()]
        }
    );
    assert!(planned.id == "a-id".into() && planned.outputs["zones"].is_known());
    next.inputs.insert("size".into(), Value::Unknown);
    let (changed, forced_by) = (vec!["label".into(), "size".into()], vec!["size".into()]);
    assert_eq!(
        echo.plan(&next).unwrap().change,
        Change::Replace { changed, forced_by }
    );
}

#[test]
fn functions_and_look_ups_answer_with_samples() {
    let model = model();
    let (echo, request) = (Echo::new(Arc::clone(&model)), request(&model));
    let result = echo.invoke(FunctionId(0), &request.inputs).unwrap();
    assert_eq!(result.to_json(), json!({"label": "tea", "owner": "owner"}));
    let found = echo
        .find(request.resource, "pot-9", &Properties::new())
        .unwrap()
        .unwrap();
    assert_eq!(found.id.as_deref(), Some("pot-9"));
    assert_eq!(
        Value::Object(found.outputs).to_json(),
        json!({"zones": ["zones-0", "zones-1"]})
    );
}

#[test]
fn samples_of_recursive_types_are_finite() {
    let model = model();
    let sample_of = |name: &str| {
        let id = model.object_ids().find(|&id| model[id].header.name == name);
        sample(&model, "it", &Type::Object(id.unwrap()))
    };
    assert_eq!(
        sample_of("Node"),
        Some(json!({"kind": "node", "children": []}).into())
    );
    assert_eq!(sample_of("Endless"), None);
}

#[test]
fn a_scalar_is_found_within_any_usual_limits() {
    let text = || Literal::String("not this!".to_owned());
    let name = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
    for (limits, wanted) in [
        (
            json!({"minimum": 40, "maximum": 45, "multipleOf": 7}),
            Literal::Int(7),
        ),
        (
            json!({"exclusiveMinimum": 0, "exclusiveMaximum": 1}),
            Literal::Number(1.5),
        ),
        (json!({"allowed": [1, 2]}), Literal::Number(1.5)),
        (json!({"maxLength": 2}), text()),
        (
            json!({"pattern": name, "minLength": 30, "maxLength": 32}),
            text(),
        ),
        (
            json!({"pattern": r"^(0|(\d{1,5}(h|ms)){1,4})$", "minLength": 2, "maxLength": 3}),
            text(),
        ),
    ] {
        let parsed = serde_json::from_value(limits.clone()).unwrap();
        for seed in 0..20 {
            let found = limited(&parsed, wanted.clone(), seed);
            assert!(
                found.is_some_and(|it| parsed.check_scalar(&it).is_ok()),
                "{limits} {seed}"
            );
        }
    }
}
