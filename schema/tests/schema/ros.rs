use pentaform_schema::Source;
use pentaform_schema::import::ros::{Options, import};
use serde_json::{Value as Json, json};

const QUEUE: &str = include_str!("../../../examples/ehpc-queue/resource-types.json");
const DEMO: &str = include_str!("../../../tests/fixtures/ros-types.json");

/// The schema, which has to bind without a warning, and the notes.
fn try_import(text: impl Into<Vec<u8>>, only: &[&str]) -> Result<(Json, String), String> {
    let only = Vec::from_iter(only.iter().map(ToString::to_string));
    let options = Options {
        name: "aliyun",
        only: &only,
    };
    let imported = import(&[Source::new("types.json", text)], options);
    let imported = imported.map_err(|error| error.to_string())?;
    assert_eq!(crate::check("a.json", imported.schema.as_str()), "");
    let notes = imported.notes.iter().map(|it| it.message.as_str());
    Ok((
        serde_json::from_str(&imported.schema).unwrap(),
        notes.collect(),
    ))
}

fn imported(text: impl Into<Vec<u8>>) -> Json {
    try_import(text, &[]).unwrap().0
}

/// The inputs of a type with these properties, as GetResourceType would give it, and the notes.
fn inputs_of(properties: Json) -> (Json, String) {
    let answer =
        json!({"ResourceType": "ALIYUN::A::B", "RequestId": "1", "Properties": properties});
    let (mut schema, notes) = try_import(answer.to_string(), &[]).unwrap();
    (
        schema["resources"]["aliyun:a:B"]["inputProperties"].take(),
        notes,
    )
}

fn keys(object: &Json) -> Vec<&str> {
    object
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect()
}

fn frozen(properties: &Json) -> Vec<&str> {
    let mut names = keys(properties);
    names.retain(|name| properties[name]["willReplaceOnChanges"] == true);
    names
}

#[test]
fn the_bundled_schema_is_the_import_of_the_examples_types() {
    let mut bundled: Json =
        serde_json::from_str(include_str!("../../packages/aliyun.json")).unwrap();
    let ours = &mut bundled["resources"]["aliyun:ehpc:Queue"]["language"]["pentaform"];
    ours.as_object_mut().unwrap().remove("examples");
    assert_eq!(bundled, imported(QUEUE));
}

#[test]
fn the_queue_has_its_limits_replacements_and_typed_attributes() {
    let schema = imported(QUEUE);
    let queue = &schema["resources"]["aliyun:ehpc:Queue"];
    let (inputs, outputs) = (&queue["inputProperties"], &queue["properties"]);
    assert_eq!((keys(inputs).len(), keys(outputs).len()), (12, 13));
    assert_eq!(frozen(inputs), ["clusterId", "initialCount", "queueName"]);
    assert_eq!(
        inputs["vSwitchIds"]["language"]["pentaform"],
        json!({"wireName": "VSwitchIds", "limits": {"minLength": 0, "maxLength": 5}})
    );
    let node = json!({"$ref": "#/types/aliyun:ehpc:QueueComputeNode"});
    assert_eq!(
        [inputs, outputs].map(|it| &it["computeNodes"]["items"]),
        [&node; 2]
    );
    assert_eq!(outputs["maxCount"]["type"], "integer");
}

#[test]
fn flags_defaults_and_secrets_are_read_at_every_depth() {
    let schema = imported(DEMO);
    let team = &schema["resources"]["aliyun:demo:Team"];
    let fields = |name| &schema["types"][format!("aliyun:demo:{name}")]["properties"];
    let ours = |name| &team["inputProperties"][name]["language"]["pentaform"];
    assert_eq!(
        frozen(&team["inputProperties"]),
        ["kmsKeyId", "vault", "zone"]
    );
    assert_eq!(frozen(fields("TeamMember")), ["name"]);
    assert_eq!(frozen(fields("TeamTag")), [""; 0]);
    assert_eq!(fields("TeamMember")["password"]["secret"], true);
    assert_eq!(
        (&ours("tier")["providerDefault"], team.get("requiredInputs")),
        (&json!("basic"), None)
    );
    assert_eq!(
        ours("code")["limits"],
        json!({"pattern": "^(?:[a-z]+|X)$", "maxLength": 4})
    );
    assert_eq!(ours("ports")["limits"], json!({"items": {"minimum": 1}}));
    assert_eq!(team["properties"]["teamId"]["type"], "string");
    assert_eq!(team["properties"]["usage"]["$ref"], "pulumi.json#/Any");
    let function = &schema["functions"]["aliyun:demo:getTeams"];
    assert_eq!(
        function["language"]["pentaform"]["wireName"],
        "DATASOURCE::DEMO::Teams"
    );
    assert_eq!(
        function["outputs"]["properties"]["teamIds"]["type"],
        "array"
    );
}

#[test]
fn names_lower_their_first_word_and_stay_distinct() {
    let wire = [
        "DBName",
        "IPs",
        "IPv6Address",
        "TTL",
        "VPCId",
        "VSwitchId",
        "VpcId",
        "Id",
    ];
    let (inputs, _) = inputs_of(Json::from_iter(
        wire.map(|name| (name, json!({"Type": "String"}))),
    ));
    let names = [
        "dbName",
        "id",
        "ips",
        "ipv6Address",
        "ttl",
        "vSwitchId",
        "vpcId",
        "vpcId2",
    ];
    assert_eq!(keys(&inputs), names);
}

#[test]
fn constraints_are_converted_or_left_to_the_server_with_a_note() {
    let limited = |kind: &str, constraint| {
        let (inputs, notes) = inputs_of(json!({"A": {"Type": kind, "Constraints": [constraint]}}));
        (
            inputs["a"]["language"]["pentaform"]["limits"].clone(),
            notes,
        )
    };
    let allowed = json!({"AllowedValues": ["1", 1, 2]});
    assert_eq!(limited("integer", allowed).0, json!({"allowed": [1, 2]}));
    let length = json!({"Length": {"Min": "1", "Max": 4.0}});
    assert_eq!(
        limited("string", length).0,
        json!({"minLength": 1, "maxLength": 4})
    );
    let allowed = json!({"AllowedValues": ["a"]});
    assert_eq!(
        limited("list", allowed).0,
        json!({"items": {"allowed": ["a"]}})
    );
    for (constraint, note) in [
        (json!({"AllowedPattern": "(?!a).*"}), "look-around"),
        (json!({"Length": {"Min": 2, "Max": 1}}), "above its `Max`"),
        (json!({"Range": {"Min": 1}}), "for the type `string`"),
    ] {
        let (limits, notes) = limited("string", constraint);
        assert!(limits.is_null() && notes.contains(note), "{notes}");
    }
}

#[test]
fn only_keeps_what_it_names() {
    let (schema, _) = try_import(DEMO, &["demo.getTeams"]).unwrap();
    assert_eq!(
        (schema.get("resources"), &schema["types"]),
        (None, &json!({}))
    );
    assert_eq!(schema["functions"], imported(DEMO)["functions"]);
    let error = try_import(DEMO, &["Team"]).unwrap_err();
    assert!(error.contains("did you mean `demo.Team`?"), "{error}");
}

#[test]
fn a_file_saved_on_windows_gives_the_same_schema() {
    let saved = format!("\u{feff}{}", QUEUE.replace('\n', "\r\n"));
    let wide = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!([imported(saved), imported(wide)], [QUEUE; 2].map(imported));
}

#[test]
fn what_is_no_resource_type_is_named_with_its_line() {
    for (text, message) in [
        ("[]", "types.json:1: error: there is no resource type"),
        (
            r#"{"ROSTemplateFormatVersion": "2015-09-01"}"#,
            "this is a template",
        ),
        (
            r#"{"ResourceTypes": {"Queue": {}}}"#,
            "`Queue` is not the name",
        ),
        (
            "{\"ResourceType\": \"A::B::C\",\n\"Properties\": {\"D\": 1}}",
            ":2: error: this has no `Type`",
        ),
    ] {
        let error = try_import(text, &[]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
