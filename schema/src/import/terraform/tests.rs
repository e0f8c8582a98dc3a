use serde_json::{Value as Json, json};

use super::*;

fn try_import(address: &str, resources: Json, only: &[&str]) -> Result<Json, Error> {
    let blocks = resources.as_object().unwrap().iter();
    let schemas: Json = blocks
        .map(|(name, block)| (name.clone(), json!({"block": block})))
        .collect();
    let provider = json!({"resource_schemas": schemas, "data_source_schemas": schemas});
    let key = format!("mirror.test/{address}");
    let dump = json!({"format_version": "1.0", "provider_schemas": {key: provider}});
    let only: Vec<String> = only.iter().map(|name| name.to_string()).collect();
    let options = Options {
        name: "p",
        address,
        version: "1.2.3",
        only: &only,
    };
    let providers = read_dump(format!("\u{feff}{dump}\r\n").as_bytes())?;
    Ok(serde_json::from_str(&import(&providers[address], options)?).unwrap())
}

fn imported(resources: Json) -> Json {
    try_import("acme/shop", resources, &[]).unwrap()
}

fn keys(object: &Json) -> Vec<&str> {
    let keys = object.as_object().unwrap().keys();
    keys.map(String::as_str).collect()
}

fn blocks(max_items: usize, block: Json) -> Json {
    json!({"nesting_mode": "list", "max_items": max_items, "block": block})
}

#[test]
fn lists_are_plural_and_single_blocks_are_flat() {
    let strings = json!({"type": ["set", "string"], "optional": true});
    let package = imported(json!({"shop_cart": {
        "attributes": {"tag": strings, "tags": strings, "sha_256_sum": strings},
        "block_types": {"inline_policy": blocks(0, json!({})), "options": blocks(1, json!({}))},
    }}));
    let inputs = &package["resources"]["p:index/cart:Cart"]["inputProperties"];
    let names = ["inlinePolicies", "options", "sha256Sums", "tag", "tags"];
    assert_eq!(keys(inputs), names);
    let policy = "#/types/p:index/CartInlinePolicy:CartInlinePolicy";
    assert_eq!(inputs["inlinePolicies"]["items"]["$ref"], policy);
    let options = json!({"$ref": "#/types/p:index/CartOptions:CartOptions"});
    assert_eq!(inputs["options"], options);
    let extension = json!({"name": "sha_256_sums", "set": true, "wireName": "sha_256_sum"});
    assert_eq!(inputs["sha256Sums"]["language"]["pentaform"], extension);
}

#[test]
fn flags_decide_inputs_outputs_and_secrets() {
    let attributes = json!({
        "arn": {"type": "string", "computed": true},
        "key": {"type": "string", "optional": true, "sensitive": true},
        "name": {"type": "string", "required": true},
        "pin": {"type": "string", "optional": true, "write_only": true},
        "zone": {"type": "string", "optional": true, "computed": true},
    });
    let mut outer = attributes.clone();
    let nested = json!({"nesting_mode": "map", "attributes": attributes});
    outer["parts"] = json!({"nested_type": nested, "optional": true});
    let package = imported(json!({"shop_cart": {"attributes": outer}}));
    let cart = &package["resources"]["p:index/cart:Cart"];
    let (inputs, outputs) = (&cart["inputProperties"], &cart["properties"]);
    assert_eq!(keys(inputs), ["key", "name", "parts", "pin", "zone"]);
    assert_eq!(keys(outputs), ["arn", "key", "name", "parts", "zone"]);
    assert_eq!(cart["requiredInputs"], json!(["name"]));
    assert_eq!(cart["required"], json!(["arn", "name", "zone"]));
    assert_eq!(outputs["key"]["secret"], true);
    assert_eq!(inputs["pin"]["secret"], true);
    let part = &package["types"]["p:index/CartPart:CartPart"];
    assert_eq!(part["required"], json!(["arn", "name"]));
    let extension = &part["properties"]["arn"]["language"]["pentaform"];
    assert_eq!(*extension, json!({"outputOnly": true}));
}

#[test]
fn reserved_names_are_freed() {
    let text = json!({"type": "string", "required": true});
    let own_id = json!({"type": "string", "optional": true, "computed": true});
    let package = imported(json!({
        "shop_cart": {"attributes": {"id": text, "cart_id": text, "urn": text}},
        "shop_provider": {"attributes": {"id": own_id}},
    }));
    let inputs = |token: &str| keys(&package["resources"][token]["inputProperties"]);
    let renamed = ["cartId", "shopCartId", "shopUrn"];
    assert_eq!(inputs("p:index/cart:Cart"), renamed);
    assert!(inputs("p:index/shopProvider:ShopProvider").is_empty());
    let function = &package["functions"]["p:index/getProvider:getProvider"];
    assert_eq!(keys(&function["outputs"]["properties"]), ["id"]);
}

#[test]
fn only_keeps_the_names_of_the_whole() {
    let resources = json!({
        "aws_s3_bucket": {"block_types": {"logging": blocks(1, json!({}))}},
        "aws_s3_bucket_logging": {},
        "aws_newservice_big_thing": {},
    });
    let only = |names: &[&str]| try_import("hashicorp/aws", resources.clone(), names);
    let part = only(&["s3.Bucket", "newservice"]).unwrap();
    let kept = ["p:newservice/bigThing:BigThing", "p:s3/bucket:Bucket"];
    assert_eq!(keys(&part["resources"]), kept);
    let logging = "p:s3/BucketLoggingBlock:BucketLoggingBlock";
    assert_eq!(keys(&part["types"]), [logging]);
    assert!(keys(&only(&[]).unwrap()["types"]).contains(&logging));
    assert_eq!(
        only(&["s3.bucket"]).unwrap_err().to_string(),
        "hashicorp/aws has no module, resource or function `s3.bucket`; did you mean `s3.Bucket`?"
    );
}

#[test]
fn only_a_large_resource_shares_shapes() {
    let types_with = |copies: usize| {
        let deep: Json = (0..copies)
            .map(|number| (format!("b{number}"), blocks(1, json!({}))))
            .collect();
        let deep = blocks(1, json!({"block_types": deep}));
        let cart = json!({"block_types": {"deep": deep, "shallow": blocks(1, json!({}))}});
        try_import("acme/shop", json!({"shop_cart": cart}), &["Cart"]).unwrap()["types"].take()
    };
    assert_eq!(keys(&types_with(198)).len(), 200);
    let shared = ["CartDeep", "CartShallow"].map(|name| format!("p:index/{name}:{name}"));
    assert_eq!(keys(&types_with(199)), shared);
}

#[test]
fn a_number_is_an_integer_only_where_that_is_proven() {
    let number = json!({"type": "number", "optional": true});
    let attributes = json!({"target_capacity": number, "added_later": number});
    let resources = json!({"aws_spot_fleet_request": {"attributes": attributes}});
    let types = |address: &str| {
        let package = try_import(address, resources.clone(), &[]).unwrap();
        let fleet = &package["resources"][keys(&package["resources"])[0]];
        ["targetCapacity", "addedLater"].map(|name| fleet["properties"][name]["type"].clone())
    };
    assert_eq!(types("hashicorp/aws"), ["integer", "number"]);
    assert_eq!(types("acme/aws"), ["number", "number"]);
}

#[test]
fn a_bad_dump_names_the_cause() {
    let cause = |json: &[u8]| read_dump(json).unwrap_err().to_string();
    assert!(cause(b"\xff\xfe{\0").contains("UTF-16"));
    assert!(cause(br#"{"name": "aws"}"#).contains("missing field `format_version`"));
    assert!(cause(br#"{"format_version": "2.0"}"#).contains("format 2.0 is newer"));
    let odd = json!({"shop_cart": {"attributes": {"a": {"type": ["list"]}}}});
    let error = try_import("acme/shop", odd, &[]).unwrap_err().to_string();
    assert!(error.contains(r#"["list"] is not a Terraform type"#));
}

#[test]
fn only_links_that_work_from_an_sdk_stay() {
    let kept = "[c](https://example.com/c)";
    let text = format!("[a](../index.html), [b](https://site.test/providers/acme/shop), {kept}");
    let package = imported(json!({"shop_cart": {"description": text}}));
    let description = &package["resources"]["p:index/cart:Cart"]["description"];
    assert_eq!(*description, format!("a, b, {kept}"));
}
