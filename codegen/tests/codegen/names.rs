//! The right name in each language, case by case.

use pentaform_codegen::Language::{self, CSharp, Go, Python, Rust, TypeScript};
use pentaform_codegen::names::{Case, Names};
use pentaform_schema::{Decl, EnumId, ObjectId, Owner, PackageId};
use serde_json::{Map, Value, json};

use crate::{decl, model};

fn strings(names: &[&str]) -> Value {
    let string = |name: &&str| (name.to_string(), json!({"type": "string"}));
    Value::Object(names.iter().map(string).collect::<Map<_, _>>())
}

/// The names of an object's properties, in the order of `wanted`.
fn named(language: Language, properties: Value, wanted: &[&str]) -> Vec<String> {
    let object = json!({"type": "object", "properties": properties});
    let model = model(json!({"name": "p", "types": {"p:index:Box": object}}));
    let names = Names::new(&model, language);
    let name = |name: &&str| {
        names
            .property(Owner::Object(ObjectId(0)), name)
            .unwrap()
            .to_owned()
    };
    wanted.iter().map(name).collect()
}

fn properties(language: Language, wanted: &[&str]) -> Vec<String> {
    named(language, strings(wanted), wanted)
}

fn members(language: Language, ty: &str, values: Value) -> Vec<String> {
    let values = values.as_array().unwrap().iter();
    let members: Vec<Value> = values.map(|value| json!({"value": value})).collect();
    let model = model(json!({"name": "p", "types": {"p:index:E": {"type": ty, "enum": members}}}));
    Names::new(&model, language)
        .enum_members(EnumId(0))
        .to_vec()
}

#[test]
fn properties_are_cased_as_the_table_says() {
    let rows: Vec<&str> = include_str!("casing.tsv").lines().skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let row: Vec<&str> = row.split('\t').collect();
        for (language, column) in [
            (Python, 1),
            (Rust, 1),
            (TypeScript, 2),
            (Go, 3),
            (CSharp, 3),
        ] {
            assert_eq!(properties(language, &row[..1]), [row[column]], "{language}");
        }
    }
}

#[test]
fn any_text_becomes_an_identifier() {
    for (text, snake, pascal, camel) in [
        ("aRN", "arn", "ARN", "aRN"),
        ("cNAMEs", "cnames", "CNAMEs", "cNAMEs"),
        ("good_URLs", "good_urls", "GoodURLs", "goodURLs"),
        ("HTTP_module", "http_module", "HTTPModule", "httpModule"),
        ("IPAddress", "ip_address", "IPAddress", "ipAddress"),
        ("VSwitchIds", "vswitch_ids", "VSwitchIds", "vswitchIds"),
        ("has-a-hyphen", "has_a_hyphen", "HasAHyphen", "hasAHyphen"),
        ("DBv2", "db_v2", "DBv2", "dbv2"),
        ("K8S", "k8s", "K8S", "k8s"),
        ("v1.10", "v1_10", "V1_10", "v1_10"),
        ("2fa", "n2fa", "N2fa", "n2fa"),
        ("größe", "grosse", "Grosse", "grosse"),
        (
            "../..",
            "dot_dot_slash_dot_dot",
            "DotDotSlashDotDot",
            "dotDotSlashDotDot",
        ),
        ("", "empty", "Empty", "empty"),
    ] {
        let cased = [Case::Snake, Case::Pascal, Case::Camel].map(|case| case.apply(text));
        assert_eq!(cased, [snake, pascal, camel]);
    }
}

#[test]
fn keywords_are_escaped() {
    assert_eq!(properties(Rust, &["type", "self"]), ["r#type", "self_"]);
    assert_eq!(properties(Python, &["lambda"]), ["lambda_"]);
    assert_eq!(properties(TypeScript, &["default"]), ["default"]);
}

#[test]
fn the_exact_spelling_keeps_a_contested_name() {
    let contested = ["max_size", "maxSize", "max-size", "_max_size"];
    assert_eq!(
        properties(Python, &contested),
        [
            "max_size",
            "max_size_",
            "max_dash_size",
            "underscore_max_underscore_size"
        ]
    );
    assert_eq!(
        properties(TypeScript, &contested),
        ["max_size", "maxSize", "max-size", "_max_size"]
    );
}

#[test]
fn a_csharp_property_differs_from_its_owner() {
    assert_eq!(
        properties(CSharp, &["box", "boxArgs"]),
        ["BoxValue", "BoxArgsValue"]
    );
}

#[test]
fn a_property_takes_the_name_that_the_schema_asks_for() {
    let asking = |language: Value| json!({"type": "string", "language": language});
    let properties = json!({
        "kubeconfig": asking(json!({"csharp": {"name": "KubeConfig"}})),
        "s3UsEast1": asking(json!({"pentaform": {"name": "s3_us_east_1"}})),
        "thief": asking(json!({"python": {"name": "kubeconfig"}})),
    });
    let named = |language| {
        named(
            language,
            properties.clone(),
            &["kubeconfig", "s3UsEast1", "thief"],
        )
    };
    assert_eq!(named(CSharp), ["KubeConfig", "S3UsEast1", "Thief"]);
    assert_eq!(named(Rust), ["kubeconfig", "s3_us_east_1", "thief"]);
    assert_eq!(named(Python), ["kubeconfig", "s3_us_east_1", "kubeconfig_"]);
}

#[test]
fn enum_members_keep_their_meaning() {
    assert_eq!(
        members(Rust, "number", json!([1.5, 15, -1.5])),
        ["Value1_5", "Value15", "Minus1_5"]
    );
    let values = json!(["READ_ONLY", "*", "zone+1", "zone-1", "2x", "empty", ""]);
    assert_eq!(
        members(Rust, "string", values.clone()),
        [
            "ReadOnly",
            "Asterisk",
            "ZonePlus1",
            "Zone1",
            "Value2x",
            "Empty",
            "EmptyValue"
        ]
    );
    assert_eq!(
        members(Python, "string", values),
        [
            "READ_ONLY",
            "ASTERISK",
            "ZONE_PLUS_1",
            "ZONE_1",
            "VALUE_2X",
            "EMPTY",
            "EMPTY_VALUE"
        ]
    );
}

#[test]
fn declared_names_win_over_derived_ones() {
    let object = json!({"type": "object", "properties": strings(&["label"])});
    let model = model(json!({
        "name": "p",
        "resources": {"p:index:Kettle": {}, "p:index:Provider": {}},
        "types": {"p:index:KettleArgs": object, "p:index:Kettle": object},
    }));
    let names = Names::new(&model, CSharp);
    let kettle = decl(&model, "p:index:Kettle");
    assert_eq!(names.declaration(kettle), "Kettle");
    assert_eq!(names.derived(kettle, "{}Args"), "KettleResourceArgs");
    let objects = model
        .object_ids()
        .map(|id| names.declaration(Decl::Object(id)));
    assert_eq!(objects.collect::<Vec<_>>(), ["KettleType", "KettleArgs"]);
    assert_eq!(
        names.declaration(Decl::Resource(model[PackageId(0)].provider)),
        "Provider"
    );
    assert_eq!(
        names.declaration(decl(&model, "p:index:Provider")),
        "ProviderResource"
    );
}

#[test]
fn packages_and_modules_take_the_names_that_the_schema_asks_for() {
    let token = "my-cloud:helm.sh/v3:Chart";
    let mut schema = json!({"name": "my-cloud", "resources": {token: {}}});
    let named = |schema: &Value, language| {
        let model = model(schema.clone());
        let names = Names::new(&model, language);
        let package = names.package(PackageId(0));
        assert_eq!(package.folder, "my-cloud");
        [package.import.clone(), names.qualified(decl(&model, token))]
    };
    assert_eq!(
        named(&schema, Rust),
        ["pentaform_my_cloud", "my_cloud::helm_sh::v3::Chart"]
    );
    assert_eq!(
        named(&schema, TypeScript),
        ["@pentaform/my-cloud", "myCloud.helmSh.v3.Chart"]
    );

    schema["language"] = json!({
        "csharp": {"rootNamespace": "Acme", "namespaces": {"helm.sh/v3": "Helm.V3"}},
        "nodejs": {"packageName": "../../escape", "moduleToPackage": {"helm.sh": "helm"}},
        "python": {"packageName": "acme_cloud", "moduleNameOverrides": {"helm.sh/v3": "helm"}},
    });
    assert_eq!(
        named(&schema, CSharp),
        ["Acme.MyCloud", "MyCloud.Helm.V3.Chart"]
    );
    assert_eq!(
        named(&schema, TypeScript),
        ["@pentaform/my-cloud", "myCloud.helm.v3.Chart"]
    );
    assert_eq!(
        named(&schema, Python),
        ["acme_cloud", "my_cloud.helm.Chart"]
    );
}

#[test]
fn no_package_takes_the_place_of_the_core() {
    let model = model(json!({"name": "Pentaform"}));
    for language in Language::ALL {
        let names = Names::new(&model, language);
        assert_eq!(names.package(PackageId(0)).folder, "pentaform-package");
    }
}

#[test]
fn an_override_never_names_a_module_of_the_language() {
    let overrides = json!({
        "csharp": {"rootNamespace": "Pentaform.Output"},
        "nodejs": {"packageName": "fs"},
        "python": {"packageName": "typing"},
    });
    let model = crate::model(json!({"name": "shop", "language": overrides}));
    let package = model.package_ids().next().unwrap();
    let import = |language| Names::new(&model, language).package(package).import.clone();
    assert_eq!(
        [Language::CSharp, Language::TypeScript, Language::Python].map(import),
        ["Pentaform.Shop", "@pentaform/shop", "pentaform_shop"]
    );
}
