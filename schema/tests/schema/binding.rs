use std::fs;

use pentaform_schema::*;
use serde_json::{Value, json};

fn source(mut schema: Value) -> Source {
    let name = schema["name"].as_str().unwrap_or("p").to_owned();
    (schema["name"], schema["version"]) = (json!(name), json!("v1.0.0"));
    Source::new(format!("{name}.json"), schema.to_string())
}

fn bind(schema: Value) -> Model {
    let loaded = load(&[source(schema)], &[]);
    assert_eq!(loaded.diagnostics, []);
    loaded.model
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn types_of(properties: &[Property]) -> Vec<Type> {
    properties.iter().map(|it| it.ty.clone()).collect()
}

fn text(text: &str) -> Option<Literal> {
    Some(Literal::String(text.to_owned()))
}

#[test]
fn every_fixture_binds_cleanly() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/schemas");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let sources: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
        .map(|path| Source::read(&path).unwrap())
        .collect();
    let loaded = load(&sources, &[]);
    assert_eq!(loaded.diagnostics, []);
    assert!(loaded.model.packages.len() >= 33);
    assert!(loaded.model.packages.is_sorted_by_key(|it| &it.name));
}

#[test]
fn tokens_give_modules_and_references_may_be_percent_encoded() {
    let model = bind(json!({
        "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
        "types": {
            "p:a/b/thing:Thing": object(json!({})),
            "p:index/user:User": object(json!({"x": {"$ref": "#/types/p:a%2Fb%2fthing:Thing"}})),
            "p:indexer/z:Z": object(json!({})),
        },
    }));
    let modules: Vec<_> = model
        .objects
        .iter()
        .map(|it| it.header.module.join("."))
        .collect();
    assert_eq!(modules, ["a.b", "", "indexer"]);
    assert_eq!(
        types_of(&model.objects[1].properties),
        [Type::Object(ObjectId(0))]
    );
}

#[test]
fn overlays_are_left_out_with_their_methods() {
    let model = bind(json!({
        "types": {
            "p::Hidden": {"type": "object", "isOverlay": true},
            "p::Kept": object(json!({"a": {"$ref": "#/types/p::Hidden"}, "b": {"$ref": "#/resources/p::Chart"}})),
        },
        "resources": {"p::Chart": {"isOverlay": true, "methods": {"m": "p::Chart/m"}}},
        "functions": {"p::Chart/m": {}, "p::f": {"isOverlay": true}},
    }));
    assert_eq!(
        (
            model.objects.len(),
            model.resources.len(),
            model.functions.len()
        ),
        (1, 1, 0)
    );
    assert_eq!(
        types_of(&model.objects[0].properties),
        [Type::Any, Type::Any]
    );
}

#[test]
fn the_provider_takes_the_settings_unless_it_has_inputs() {
    let config = json!({"variables": {"region": {"type": "string"}}, "defaults": ["region"]});
    let model = bind(json!({"config": config, "resources": {"p::A": {}, "z::Z": {}}}));
    let provider = &model[model.packages[0].provider];
    assert_eq!(provider.header.token, "pentaform:providers:p");
    assert!(provider.inputs[0].name == "region" && provider.inputs[0].required);
    assert!(model.resources.is_sorted_by_key(|it| &it.header.token));

    let own = json!({"inputProperties": {"parent": {"$ref": "#/provider"}}});
    let model = bind(json!({"config": config, "provider": own}));
    assert_eq!(
        types_of(&model.resources[0].inputs),
        [Type::Resource(ResourceId(0))]
    );
}

#[test]
fn resources_have_methods_state_and_aliases() {
    let model = bind(json!({
        "resources": {"p:db:Cluster": {
            "methods": {"login": "p:db:Cluster/login"},
            "stateInputs": object(json!({"size": {"type": "integer"}})),
            "aliases": ["p:old:A", {"type": "p:old:B"}],
        }},
        "functions": {"p:db:Cluster/login": {
            "inputs": {
                "properties": {"__self__": {"$ref": "#/resources/p:db:Cluster"}, "user": {"type": "string"}},
                "required": ["__self__"],
            },
            "outputs": object(json!({"token": {"type": "string"}})),
        }},
    }));
    let cluster = &model.resources[0];
    assert_eq!(cluster.aliases, ["p:old:A", "p:old:B"]);
    assert_eq!(model[cluster.state.unwrap()].header.name, "ClusterState");
    let login = &model[cluster.methods[0].function];
    assert_eq!(
        (login.receiver, login.inputs.len()),
        (Some(ResourceId(0)), 1)
    );
    let Some(Type::Object(result)) = login.result else {
        panic!("the result is {:?}", login.result)
    };
    assert_eq!(model[result].header.name, "ClusterLoginResult");
}

#[test]
fn functions_may_be_positional_scalar_or_without_a_result() {
    let model = bind(json!({"functions": {
        "p::divide": {
            "inputs": object(json!({"top": {"type": "number"}, "bottom": {"type": "number"}})),
            "multiArgumentInputs": ["top", "bottom"],
            "returnType": {"type": "number"},
        },
        "p::ping": {"outputs": {}},
    }}));
    assert_eq!(model.functions[0].positional, Some(vec![1, 0]));
    assert_eq!(model.functions[0].result, Some(Type::Number));
    assert_eq!(model.functions[1].result, None);
}

#[test]
fn values_take_their_propertys_type() {
    let model = bind(json!({"types": {
        "p::Size": {"type": "number", "enum": [{"value": 1}]},
        "p::T": object(json!({
            "a": {"type": "integer", "default": 9007199254740993i64},
            "b": {"type": "integer", "default": 2.0},
            "c": {"$ref": "#/types/p::Size", "default": 1},
            "d": {"oneOf": [{"type": "integer"}, {"type": "string"}], "default": "8"},
        })),
    }}));
    let defaults: Vec<_> = model.objects[0]
        .properties
        .iter()
        .map(|it| it.default.clone())
        .collect();
    let [wide, whole, number] = [
        Literal::Int(9007199254740993),
        Literal::Int(2),
        Literal::Number(1.0),
    ]
    .map(Some);
    assert_eq!(defaults, [wide, whole, number, text("8")]);
}

#[test]
fn unions_are_flattened_shared_and_sorted() {
    let (int, string) = (json!({"type": "integer"}), json!({"type": "string"}));
    let model = bind(json!({"types": {"p:m:T": object(json!({
        "a": {"oneOf": [string, {"type": "array", "items": {"oneOf": [int, string]}}]},
        "b": {"oneOf": [int, {"oneOf": [string, int]}]},
        "c": {"oneOf": [string, string]},
        "d": {"oneOf": [string, {"$ref": "pulumi.json#/Any"}]},
        "e": {"oneOf": [{"type": "boolean"}, {"$ref": "#/types/p:m:T"}]},
    }))}}));
    let names: Vec<_> = model.unions.iter().map(|it| &it.header.name).collect();
    assert_eq!(names, ["BoolOrT", "IntOrString", "StringOrIntOrStringList"]);
    assert_eq!(model.unions[0].header.module, ["m"]);
    let union = |id| Type::Union(UnionId(id));
    assert_eq!(
        model.unions[2].variants[1].ty,
        Type::List(Box::new(union(1)))
    );
    let expected = [union(2), union(1), Type::String, Type::Any, union(0)];
    assert_eq!(types_of(&model.objects[0].properties), expected);
}

#[test]
fn a_single_tag_becomes_a_constant() {
    let tagged = object(json!({"kind": {"type": "string"}}));
    let variants = ["A", "B", "C", "D"].map(|name| json!({"$ref": format!("#/types/p::{name}")}));
    let mapping = json!({"a": "#/types/p::A", "b1": "p::B", "b2": "B", "c": "#/types/p::C"});
    let model = bind(json!({"types": {
        "p::A": tagged,
        "p::B": tagged,
        "p::C": object(json!({})),
        "p::D": object(json!({"kind": {"type": "string", "const": "d"}})),
        "p::User": object(json!({"x": {"oneOf": variants, "discriminator": {"propertyName": "kind", "mapping": mapping}}})),
    }}));
    let tags: Vec<_> = model.unions[0]
        .variants
        .iter()
        .map(|it| it.tags.join(" "))
        .collect();
    assert_eq!(tags, ["a", "b1 b2", "c", "d"]);
    let constant = |id| {
        model
            .property(Owner::Object(ObjectId(id)), "kind")
            .unwrap()
            .constant
            .clone()
    };
    assert_eq!(
        [0, 1, 2, 3].map(constant),
        [text("a"), None, text("c"), text("d")]
    );
}

fn referring(name: &str, other: &str) -> Source {
    let reference = format!("/{other}/v1.0.0/schema.json#/types/{other}::T");
    source(
        json!({"name": name, "types": {format!("{name}::T"): object(json!({"x": {"$ref": reference}}))}}),
    )
}

#[test]
fn external_references_are_served_by_roots_and_then_by_folders() {
    let deps = tempfile::tempdir().unwrap();
    fs::write(deps.path().join("b-1.0.0.json"), referring("b", "a").bytes).unwrap();
    fs::write(deps.path().join("a-1.0.0.json"), "not read").unwrap();
    let a = source(json!({"name": "a", "types": {"a::T": object(json!({}))}}));
    let loaded = load(&[referring("c", "b"), a], &[deps.path().to_owned()]);
    assert_eq!(loaded.diagnostics, []);
    assert_eq!(loaded.roots, [PackageId(2), PackageId(0)]);
    let model = loaded.model;
    assert!(!model.packages[1].is_root);
    assert_eq!(
        types_of(&model.objects[1].properties),
        [Type::Object(ObjectId(0))]
    );
    assert_eq!(
        types_of(&model.objects[2].properties),
        [Type::Object(ObjectId(1))]
    );
}

#[test]
fn packages_never_refer_to_each_other_in_a_circle() {
    let loaded = load(
        &[
            referring("a", "b"),
            referring("b", "c"),
            referring("c", "a"),
        ],
        &[],
    );
    let types: Vec<_> = (loaded.model.objects.iter())
        .flat_map(|it| types_of(&it.properties))
        .collect();
    assert_eq!(
        types,
        [
            Type::Object(ObjectId(1)),
            Type::Object(ObjectId(2)),
            Type::Any
        ]
    );
    assert_eq!(loaded.diagnostics.len(), 1);
    assert!(loaded.into_model().is_ok());
}
