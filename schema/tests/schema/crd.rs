//! Importing Kubernetes CustomResourceDefinitions.

use std::path::Path;

use pentaform_schema::Source;
use pentaform_schema::import::crd::{self, Error, Imported, Options};
use serde_json::{Value as Json, json};

const BAKERY: &str = include_str!("../../../tests/schemas/crds/bakery.yaml");

fn try_import(label: &str, bytes: impl Into<Vec<u8>>) -> Result<Imported, Error> {
    crd::import(&[Source::new(label, bytes)], Options::default())
}

/// It binds without a warning.
fn checked(imported: Result<Imported, Error>) -> Json {
    let schema = imported.unwrap().schema;
    assert_eq!(crate::check("imported.json", schema.as_str()), "");
    serde_json::from_str(&schema).unwrap()
}

fn import(documents: Json) -> Json {
    checked(try_import("crds.json", documents.to_string()))
}

fn definition(group: &str, kind: &str, versions: &[&str], spec: Json) -> Json {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let version = |name: &&str| json!({"name": name, "served": true, "schema": schema});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": "things"},
            "scope": "Namespaced",
            "versions": Json::from_iter(versions.iter().map(version)),
        },
    })
}

fn cart(spec: Json) -> Json {
    definition("shop.test", "Cart", &["v1"], spec)
}

fn object(properties: Json) -> Json {
    json!({"type": "object", "properties": properties})
}

/// The properties that those of a `spec` become.
fn fields(spec: Json) -> Json {
    import(cart(spec))["types"]["shop:shop/v1:CartSpec"]["properties"].take()
}

fn keys(object: &Json) -> Vec<&str> {
    let keys = object.as_object().unwrap().keys();
    keys.map(String::as_str).collect()
}

#[test]
fn each_served_version_is_a_resource() {
    let package = checked(try_import("bakery.yaml", BAKERY));
    let tokens = ["baking/v1:Oven", "baking/v1beta1:Oven", "milling/v1:Mill"];
    let tokens = tokens.map(|it| format!("bakery:{it}"));
    assert_eq!(keys(&package["resources"]), tokens);
    let [oven, old, mill] = tokens.map(|token| &package["resources"][token]);

    assert_eq!(keys(&oven["inputProperties"]), ["metadata", "spec"]);
    assert_eq!(oven["requiredInputs"], json!(["metadata", "spec"]));
    let outputs = ["apiVersion", "kind", "metadata", "spec", "status"];
    assert_eq!(keys(&oven["properties"]), outputs);
    let aliases =
        ["v1alpha1", "v1beta1"].map(|it| json!({"type": format!("bakery:baking/{it}:Oven")}));
    assert_eq!(oven["aliases"], json!(aliases));

    assert_eq!(old["deprecationMessage"], "Use v1.");
    assert_eq!(keys(&old["properties"]), outputs);
    assert_eq!(keys(&mill["inputProperties"]), ["metadata", "stones"]);
    assert_eq!(
        mill["language"]["pentaform"],
        json!({"apiVersion": "milling.bakery.example/v1", "kind": "Mill", "plural": "mills", "namespaced": false})
    );
    let metadata = &package["types"]["bakery:index:ObjectMeta"];
    assert_eq!(metadata["required"], json!(["name"]));
    assert_eq!(
        metadata["properties"]["uid"]["language"]["pentaform"]["outputOnly"],
        true
    );
}

#[test]
fn fields_keep_their_types_and_limits() {
    let types = checked(try_import("bakery.yaml", BAKERY))["types"].take();
    let ty = |name: &str| &types[format!("bakery:baking/v1:Oven{name}")];
    let named = |name: &str| json!({"$ref": format!("#/types/bakery:baking/v1:OvenSpec{name}")});
    let with = |mut ty: Json, ours: Json| {
        ty["language"] = json!({"pentaform": ours});
        ty
    };
    let limited = |name: &str, limits: Json| with(json!({"type": name}), json!({"limits": limits}));
    let any = json!({"$ref": "pulumi.json#/Any"});
    let int_or_string = json!({"oneOf": [{"type": "integer"}, {"type": "string"}]});
    let expected = json!({
        "anything": any,
        "door": named("Door"),
        "extras": {"type": "object", "additionalProperties": any, "description": "It takes any keys, among them `fan_speed`."},
        "fuel": named("Fuel"),
        "heat": with(json!({"type": "integer"}), json!({"providerDefault": 200, "limits": {"exclusiveMinimum": 0, "maximum": 300}})),
        "job": named("Job"),
        "manifest": {"type": "object", "additionalProperties": any},
        "modes": with(json!({"type": "array", "items": {"type": "string"}}), json!({"set": true, "limits": {"maxLength": 3, "items": {"maxLength": 8}}})),
        "note": {"type": "string", "description": "Für den Bäcker."},
        "prices": with(json!({"type": "object", "additionalProperties": {"type": "number"}}), json!({"limits": {"maxLength": 9, "items": {"minimum": 0}}})),
        "racks": limited("integer", json!({"allowed": [2, 4]})),
        "serial": with(json!({"type": "string", "willReplaceOnChanges": true}), json!({"limits": {"minLength": 2, "pattern": "^[a-z]+$"}})),
        "steam": limited("number", json!({"multipleOf": 0.5})),
        "timer": with(int_or_string.clone(), json!({"limits": {"pattern": "^[0-9]+m$"}})),
        "trayStatuses": with(json!({"type": "array", "items": named("TrayStatus")}), json!({"mapKeys": ["name"]})),
    });
    assert_eq!(ty("Spec")["properties"], expected);
    assert_eq!(ty("Spec")["required"], json!(["fuel", "serial"]));
    assert_eq!(
        ty("SpecFuel")["enum"],
        json!([{"value": "gas"}, {"value": ""}, {"value": "*"}])
    );
    assert_eq!(
        ty("SpecDoor")["properties"],
        json!({"glass": {"type": "boolean"}, "side": {"type": "string", "willReplaceOnChanges": true}})
    );
    assert_eq!(ty("SpecJob")["required"], json!(["apiVersion", "kind"]));
    let metadata = &ty("SpecJob")["properties"]["metadata"];
    assert_eq!(metadata["$ref"], "#/types/bakery:index:EmbeddedObjectMeta");
    assert_eq!(
        ty("Status")["properties"],
        json!({"ready": {"type": "boolean"}})
    );
    assert_eq!(
        types["bakery:milling/v1:MillStone"]["properties"]["size"],
        int_or_string
    );
}

#[test]
fn only_a_rule_without_exceptions_forces_a_replacement() {
    for (rule, expected) in [
        ("self.a == oldSelf.a", &["a"][..]),
        ("(oldSelf.b==self.b)", &["b"]),
        (
            "self.a == oldSelf.a &&\n self.b == oldSelf.b && self.c > 0",
            &["a", "b"],
        ),
        ("self.a == oldSelf.b", &[]),
        ("self.a >= oldSelf.a", &[]),
        ("self.c == 0 || self.a == oldSelf.a", &[]),
        ("!(self.c > 0 && self.a == oldSelf.a && self.b > 0)", &[]),
    ] {
        let number = json!({"type": "integer"});
        let mut spec = object(json!({"a": number, "b": number, "c": number}));
        spec["x-kubernetes-validations"] = json!([{"rule": rule}]);
        let fields = fields(spec);
        let mut frozen = keys(&fields);
        frozen.retain(|name| fields[name]["willReplaceOnChanges"] == true);
        assert_eq!(frozen, expected, "{rule}");
    }
    let mut item = object(json!({"a": {"type": "string"}}));
    item["x-kubernetes-validations"] = json!([{"rule": "self == oldSelf"}]);
    let package = import(cart(object(
        json!({"lines": {"type": "array", "items": item}}),
    )));
    let property =
        |ty: &str, name: &str| &package["types"][format!("shop:shop/v1:{ty}")]["properties"][name];
    assert_eq!(property("CartSpecLine", "a")["willReplaceOnChanges"], true);
    assert_eq!(
        property("CartSpec", "lines")["willReplaceOnChanges"],
        Json::Null
    );
}

#[test]
fn a_pattern_that_we_would_misread_is_left_to_the_server() {
    for (pattern, is_kept) in [
        (r"^[a-z]([-a-z0-9]*[a-z0-9])?$", true),
        (r"^[[:alpha:]\[]+--[a]\\<$", true),
        (r"^\Qa.b\E$", false),
        (r"^(?!a)", false),
        (r"^[+--a]$", false),
        (r"^[a&&b]$", false),
        (r"^[a[b]]$", false),
        (r"^\<a\>$", false),
    ] {
        let fields = fields(object(json!({"a": {"type": "string", "pattern": pattern}})));
        let kept = fields["a"]["language"]["pentaform"]["limits"]["pattern"].as_str();
        assert_eq!(kept, is_kept.then_some(pattern), "{pattern}");
    }
}

#[test]
fn a_new_version_or_kind_renames_nothing() {
    let spec = object(json!({"line": object(json!({"size": {"type": "integer"}}))}));
    let before = import(definition("shop.test", "Cart", &["v1beta1"], spec.clone()));
    let mut after = import(json!([
        definition("shop.test", "Cart", &["v1", "v1beta1"], spec.clone()),
        definition("shop.test", "Till", &["v1beta1"], spec),
    ]));
    let cart = &mut after["resources"]["shop:shop/v1beta1:Cart"];
    cart.as_object_mut().unwrap().remove("aliases").unwrap();
    for section in ["resources", "types"] {
        for (token, declaration) in before[section].as_object().unwrap() {
            assert_eq!(after[section][token], *declaration);
        }
    }
}

#[test]
fn clashes_are_settled_whatever_is_kept() {
    let spec = object(json!({"size": {"type": "integer"}}));
    let all = json!([
        definition("ec2.a.cloud.test", "Subnet", &["v1"], spec.clone()),
        definition("ec2.b.cloud.test", "Vpc", &["v1"], spec.clone()),
        definition("ec2.b.cloud.test", "VpcSpec", &["v1"], spec),
    ]);
    let only = |selector: &str| {
        let (name, only) = (None, &[selector.to_owned()][..]);
        crd::import(
            &[Source::new("all.json", all.to_string())],
            Options { name, only },
        )
    };
    let package = checked(only("ec2/v1/Vpc"));
    assert_eq!(keys(&package["resources"]), ["cloud:ec2/v1:Vpc"]);
    assert_eq!(keys(&package["types"])[0], "cloud:ec2/v1:VpcSpecType");
    let error = only("VpcSpec").unwrap_err().to_string();
    assert!(error.ends_with("did you mean `ec2.v1.VpcSpec`?"), "{error}");
}

#[test]
fn groups_share_a_module_unless_a_token_clashes() {
    let with = |kind| {
        let other = definition("shop.b.test", kind, &["v1"], json!({}));
        let all = json!([cart(json!({})), other]).to_string();
        let (name, only) = (Some("shop"), &[][..]);
        crd::import(&[Source::new("all.json", all)], Options { name, only })
    };
    let tokens = ["shop:shop/v1:Cart", "shop:shop/v1:Till"];
    assert_eq!(keys(&checked(with("Till"))["resources"]), tokens);
    let error = with("Cart").unwrap_err().to_string();
    assert!(error.contains("would both be shop.v1.Cart"), "{error}");
    assert!(error.contains("a second package, with --name"), "{error}");
}

#[test]
fn only_a_large_kind_shares_shapes() {
    let types_with = |copies: usize| {
        let same = |number| {
            (
                format!("f{number}"),
                object(json!({"a": {"type": "string"}})),
            )
        };
        let package = import(cart(object((0..copies).map(same).collect())));
        keys(&package["types"])
            .iter()
            .filter(|it| it.contains("Cart"))
            .count()
    };
    assert_eq!([types_with(199), types_with(200)], [200, 2]);
}

#[test]
fn a_package_is_named_after_who_publishes_it() {
    let name = |groups: &[&str]| {
        let all = groups
            .iter()
            .map(|it| definition(it, "Cart", &["v1"], json!({})));
        let imported = try_import("all.json", Json::from_iter(all).to_string());
        imported.map_or_else(|error| error.to_string(), |it| it.name)
    };
    assert_eq!(
        name(&["cert-manager.io", "acme.cert-manager.io"]),
        "cert-manager"
    );
    assert_eq!(name(&["gateway.networking.k8s.io"]), "gateway");
    assert!(name(&["a.test", "b.test"]).contains("(a.test, b.test) suggest no one name"));
    assert!(name(&["3scale.net"]).ends_with("give one with --name"));
}

#[test]
fn lists_copies_and_encodings_make_no_difference() {
    let one = cart(object(json!({"size": {"type": "integer"}})));
    let typed = json!({
        "apiVersion": one["apiVersion"], "kind": "CustomResourceDefinitionList", "items": [{"spec": one["spec"]}],
    });
    for wrapped in [
        json!({"kind": "List", "items": [one, one]}),
        json!([one]),
        typed,
    ] {
        assert_eq!(import(wrapped), import(one.clone()));
    }
    let windows = format!("\u{feff}{}", BAKERY.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let with_point = BAKERY.replace("minLength: 2", "minLength: 2.0");
    for bytes in [windows.into_bytes(), utf16, with_point.into_bytes()] {
        assert_eq!(
            checked(try_import("b.yml", bytes)),
            checked(try_import("b.yaml", BAKERY))
        );
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (old, new, expected) in [
        (
            "k8s.io/v1\n",
            "k8s.io/v2\n",
            "2: error: `apiextensions.k8s.io/v2` is not a version",
        ),
        (
            "group: baking",
            "gruop: baking",
            "5: error: `group` is missing\n  at: /spec\n  hint: is `gruop`",
        ),
        (
            "group: baking",
            "group: a/b",
            "6: error: `a/b.bakery.example` is not a valid `group`",
        ),
        (
            "plural: ovens",
            "plural: ../pods",
            "7: error: `../pods` is not a valid `plural`",
        ),
        (
            "scope: Namespaced",
            "scope: namespaced",
            "8: error: `namespaced` is not a scope",
        ),
        (
            "name: v1beta1",
            "name: v1",
            "20: error: the version `v1` is listed twice",
        ),
        (
            "served: false",
            "served: no",
            "11: error: expected true or false, found a string",
        ),
        (
            "minLength: 2",
            "minLength: -2",
            "39: error: expected a whole number, 0 or more",
        ),
        (
            "racks: {type: integer",
            "racks: {type: interger",
            "45: error: `interger` is not a type",
        ),
        (
            "steam: {type: number,",
            "steam: {$ref: x,",
            "46: error: Kubernetes allows no `$ref`",
        ),
        ("steam: {", "racks: {", "46: error: duplicate key `racks`"),
        (
            "glass: {type: boolean}",
            "glass: boolean",
            "51: error: expected an object, found a string",
        ),
        (
            "  version: v1\n",
            "",
            "89: error: the definition has no versions",
        ),
        (
            "  version: v1\n",
            "  version: @v1\n",
            "91: error: not valid YAML",
        ),
    ] {
        let error = try_import("b.yaml", BAKERY.replacen(old, new, 1))
            .unwrap_err()
            .to_string();
        assert!(error.contains(&format!("\nb.yaml:{expected}")), "{error}");
    }
    let other = BAKERY.replace("Bakes bread", "Bakes cake");
    let both = [Source::new("a.yaml", BAKERY), Source::new("b.yaml", other)];
    let error = crd::import(&both, Options::default())
        .unwrap_err()
        .to_string();
    let expected =
        "b.yaml:5: error: Oven of baking.bakery.example is defined otherwise at a.yaml:5";
    assert!(error.contains(expected), "{error}");
    for nothing in ["", "kind: Pod", "just text"] {
        assert!(matches!(
            try_import("b.yaml", nothing),
            Err(Error::Nothing(_))
        ));
    }
}

#[test]
fn the_bundled_schemas_are_the_imports_of_their_definitions() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (name, file) in [
        ("ack", "autoscalinggroup"),
        ("kubeform", "spotfleetrequest"),
    ] {
        let (source, out) = (
            format!("examples/kubernetes/crds/{file}.yaml"),
            format!("schema/packages/{name}.json"),
        );
        let sources = crd::read(&[root.join(&source)]).unwrap();
        let imported = checked(crd::import(&sources, Options::default()));
        let mut bundled = Source::read(&root.join(&out)).unwrap().to_json().unwrap();
        for resource in bundled["resources"].as_object_mut().unwrap().values_mut() {
            resource["language"]["pentaform"]
                .as_object_mut()
                .unwrap()
                .remove("examples");
        }
        assert!(
            imported == bundled,
            "run `pentaform schema import crd {source} --name {name} --out {out}`, and keep the examples"
        );
        for ty in imported["types"].as_object().unwrap().values() {
            for (name, property) in ty["properties"].as_object().unwrap() {
                assert!(
                    property["description"].is_string(),
                    "{name} has no description"
                );
            }
        }
    }
}
