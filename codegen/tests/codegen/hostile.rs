//! What holds for any schema, tried on generated ones whose names are made to clash.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pentaform_codegen::names::{Case, Kind, Names, Rules, unescaped};
use pentaform_codegen::{Language, Options, generate, writer};
use pentaform_schema::{Decl, Model, Owner, PackageId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value, json};

use crate::model;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "foo", "Foo", "FOO", "foo_", "_foo", "fooBar", "FooBar", "foo_bar", "foo-bar", "foo bar",
    "FooArgs", "FooOutput", "FooState", "FooType", "FooResource", "NewFoo", "getFoo", "GetFoo",
    "getFooOutput", "GetFooResult", "FooFoo", "fooValue", "Provider", "config", "index", "type",
    "class", "self", "Self", "None", "func", "namespace", "default", "id", "urn", "new", "get",
    "apply", "String", "__proto__", "$ref", "2fa", "*", "..", "con", "NUL", "foo_test", "FooLinux",
    "größe", "名前", "😀", "a\"b\\", "*/ {{x}}",
];

fn name() -> impl Strategy<Value = String> {
    prop_oneof![
        12 => select(NAMES).prop_map(str::to_owned),
        3 => "[abAB1_. -]{1,4}",
        1 => "[ab]".prop_map(|end| "veryLong".repeat(40) + &end),
    ]
}

/// A declaration: its kind, its module, its name and its members' names.
pub type Sketch = (u8, Vec<String>, String, Vec<String>);

pub fn sketches() -> impl Strategy<Value = Vec<Sketch>> {
    let module = prop_oneof![3 => Just(Vec::new()), 1 => vec(name(), 1..3)];
    vec((0..4u8, module, name(), vec(name(), 1..6)), 1..20)
}

pub fn schema(sketches: &[Sketch]) -> Value {
    let mut schema = json!({"name": "p", "resources": {}, "functions": {}, "types": {}});
    let mut types = vec![json!({"type": "string"})];
    for (kind, module, name, members) in sketches {
        let module = if module.is_empty() {
            "index".to_owned()
        } else {
            module.join("/")
        };
        let token = format!("p:{module}:{name}");
        let union = json!({"oneOf": [{"type": "integer"}, types[types.len() - 1]]});
        let typed = members
            .iter()
            .cloned()
            .zip([&union].into_iter().chain(&types).cycle().cloned());
        let properties: Map<String, Value> = typed.collect();
        let object = json!({"type": "object", "properties": properties});
        let values = BTreeSet::from_iter(members)
            .into_iter()
            .map(|it| json!({"value": it}));
        match kind {
            0 => {
                schema["resources"][&token] = json!({
                    "inputProperties": properties, "properties": properties, "stateInputs": object,
                })
            }
            1 => schema["functions"][&token] = json!({"inputs": object, "outputs": object}),
            2 => schema["types"][&token] = object,
            _ => {
                schema["types"][&token] = json!({"type": "string", "enum": Vec::from_iter(values)})
            }
        }
        if *kind >= 2 {
            let escaped: String = token.bytes().map(|byte| format!("%{byte:02X}")).collect();
            types.push(json!({"$ref": format!("#/types/{escaped}")}));
        }
    }
    schema
}

/// Every name, by the scope in which it must be distinct and then by what it names.
type Scopes = BTreeMap<String, BTreeMap<String, String>>;

fn scopes(model: &Arc<Model>, language: Language) -> Scopes {
    let (names, rules) = (Names::new(model, language), language.rules());
    let mut scopes = Scopes::new();
    let mut add = |scope: String, what: String, name: &str| {
        scopes
            .entry(scope)
            .or_default()
            .insert(what, name.to_owned());
    };
    for decl in model.declarations() {
        let kind = Kind::of(model, decl);
        let what = format!("{kind:?} {}", model.header(decl).token);
        let mut module = names.module(names.module_of(decl));
        let place = &module.directory;
        add(
            format!("module {place}"),
            what.clone(),
            names.declaration(decl),
        );
        add(
            format!("folder {place}"),
            what.clone(),
            &names.file(decl).to_lowercase(),
        );
        let choices = match decl {
            Decl::Enum(id) => names.enum_members(id),
            Decl::Union(id) => names.variants(id),
            _ => &[],
        };
        for (position, name) in choices.iter().enumerate() {
            add(format!("members of {what}"), position.to_string(), name);
        }
        for pattern in rules
            .derived
            .iter()
            .filter(|it| it.of == kind)
            .map(|it| it.pattern)
        {
            for position in 0..if pattern.contains("{member}") {
                choices.len()
            } else {
                1
            } {
                let name = names.derived_member(decl, pattern, position);
                add(
                    format!("module {place}"),
                    format!("{what} {pattern} {position}"),
                    name,
                );
            }
        }
        for owner in owners(decl) {
            for (property, name) in model.properties(owner).iter().zip(names.properties(owner)) {
                add(format!("properties of {what}"), property.name.clone(), name);
            }
        }
        while let (Some(parent), Some(name)) = (module.parent, module.path.last()) {
            let what = module.directory.clone();
            module = names.module(parent);
            add(
                format!("folder {}", module.directory),
                what.clone(),
                &name.to_lowercase(),
            );
            if rules.modules_share_scope {
                add(format!("module {}", module.directory), what, name);
            }
        }
    }
    scopes
}

fn owners(decl: Decl) -> Vec<Owner> {
    match decl {
        Decl::Resource(id) => vec![Owner::Inputs(id), Owner::Outputs(id)],
        Decl::Function(id) => vec![Owner::Arguments(id)],
        Decl::Object(id) => vec![Owner::Object(id)],
        Decl::Enum(_) | Decl::Union(_) => Vec::new(),
    }
}

fn check_scope(scope: &str, names: &BTreeMap<String, String>, rules: &Rules) {
    let distinct: BTreeSet<&str> = names.values().map(|name| unescaped(name)).collect();
    assert_eq!(distinct.len(), names.len(), "{scope}: {names:?}");
    let keeps_any_text = scope.starts_with("properties") && rules.cases.property == Case::Schema;
    for (what, written) in names {
        if keeps_any_text && written == what {
            continue;
        }
        let name = unescaped(written);
        let context = format!("{scope}: {what} is {written}");
        assert!(
            name.chars()
                .all(|c| c.is_ascii_alphanumeric() || "_$".contains(c)),
            "{context}"
        );
        assert!(
            name.starts_with(|c: char| !c.is_ascii_digit()) && name.len() <= 400,
            "{context}"
        );
        let is_keyword = rules.keywords.contains(&written.as_str());
        match scope.split(' ').next() {
            Some("folder") => assert!(
                name.len() <= 65 && !["con", "nul"].contains(&name),
                "{context}"
            ),
            Some("module") => assert!(
                !is_keyword && !rules.reserved.declarations.contains(&name),
                "{context}"
            ),
            _ => assert!(!is_keyword || rules.members_may_be_keywords, "{context}"),
        }
        if scope.starts_with("properties") {
            assert!(name == what || !names.contains_key(name), "{context}");
        }
    }
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn names_are_valid_and_distinct(sketches in sketches()) {
        let model = model(schema(&sketches));
        for language in Language::ALL {
            for (scope, names) in scopes(&model, language) {
                check_scope(&scope, &names, language.rules());
            }
        }
    }

    #[test]
    fn an_unrelated_resource_renames_nothing(sketches in sketches(), first in any::<bool>()) {
        let (_, module, _, members) = sketches[0].clone();
        let name = if first { "Aardvark" } else { "zebra" };
        let more = [vec![(0, module, name.to_owned(), members)], sketches.clone()].concat();
        let (before, after) = (model(schema(&sketches)), model(schema(&more)));
        for language in Language::ALL {
            let after = scopes(&after, language);
            for (scope, names) in scopes(&before, language) {
                for (what, name) in names {
                    prop_assert_eq!(&after[&scope][&what], &name, "{} {}", language, what);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn output_is_the_same_on_any_number_of_threads(sketches in sketches()) {
        let [alone, together] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| generate(&model(schema(&sketches)), &Options::default()).unwrap())
        });
        prop_assert!(alone == together);
        // The writer refuses a path that leaves its folder, or that only case tells from another.
        writer::compare(tempfile::tempdir().unwrap().path(), &alone).unwrap();
    }
}

#[test]
fn a_resource_has_one_name_for_an_input_and_its_output() {
    let string = json!({"type": "string"});
    let resource = json!({
        "inputProperties": {"maxSize": string},
        "properties": {"maxSize": string, "max_size": string},
    });
    let model = model(json!({"name": "p", "provider": resource}));
    let id = model[PackageId(0)].provider;
    for language in Language::ALL {
        let names = Names::new(&model, language);
        let [input, output] =
            [Owner::Inputs(id), Owner::Outputs(id)].map(|it| names.property(it, "maxSize"));
        assert_eq!(input, output);
        assert_ne!(input, Some("max_size"));
    }
}
