//! The AWS provider, in what needs no service: its schema, validation and plans.

use std::collections::{BTreeMap, BTreeSet};
use std::net::TcpListener;

use pentaform_provider_terraform::find_integers;
use pentaform_runtime::Value;
use pentaform_runtime::provider::Change;
use serde_json::{Value as Json, json};

use crate::support::{Started, binary, cache, problems};

const AWS: &str = "hashicorp/aws@6.46.0";
const BUNDLED: &str = include_str!("../../../../schema/packages/aws.json");
const ONLY: [&str; 6] = [
    "ec2.LaunchTemplate",
    "ec2.SpotFleetRequest",
    "ec2.getSubnets",
    "ec2.getVpc",
    "iam.InstanceProfile",
    "iam.Role",
];

const OUR_WORDS: &str =
    include_str!("../../../../schema/src/import/terraform/aws/descriptions.json");

/// The provider's own descriptions are its makers' text, so the bundled schema leaves them out.
fn keep_our_words(json: &mut Json, ours: &[&Json]) {
    if let Json::Object(fields) = json {
        fields.retain(|key, field| {
            key != "description" || !field.is_string() || ours.contains(&&*field)
        });
        let others = fields.iter_mut().filter(|(key, _)| *key != "examples");
        others.for_each(|(_, field)| keep_our_words(field, ours));
    }
}

#[test]
fn the_bundled_schema_is_a_fresh_import() {
    let fresh = cache().package(&binary(AWS), "aws", &ONLY.map(String::from));
    let mut fresh: Json = serde_json::from_str(&fresh.unwrap()).unwrap();
    let (summary, words) = (
        fresh["description"].clone(),
        serde_json::from_str::<Json>(OUR_WORDS).unwrap(),
    );
    let by_resource = words.as_object().unwrap().values();
    let ours = by_resource.flat_map(|by_path| by_path.as_object().unwrap().values());
    keep_our_words(&mut fresh, &ours.chain([&summary]).collect::<Vec<_>>());

    let (fresh, copy) = (
        format!("{fresh:#}\n"),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/aws.json"),
    );
    std::fs::write(copy, &fresh).unwrap();
    assert!(
        fresh == BUNDLED,
        "it is stale; run: cp {copy} schema/packages/ && cargo xtask sdks"
    );
}

#[test]
fn everything_about_a_spot_fleet_is_described() {
    let schema: Json = serde_json::from_str(BUNDLED).unwrap();
    let declarations = ["resources", "types"].map(|kind| schema[kind].as_object().unwrap());
    let declarations = declarations.into_iter().flatten();
    let fleet: Vec<_> = declarations
        .filter(|(token, _)| token.contains(":SpotFleet"))
        .collect();
    assert_eq!(fleet.len(), 21);
    for (token, declaration) in fleet {
        assert!(declaration["description"].is_string(), "{token}");
        for (name, property) in declaration["properties"].as_object().unwrap() {
            assert!(property["description"].is_string(), "{token}: {name}");
        }
    }
}

#[test]
fn the_tables_of_integers_are_what_the_providers_prove() {
    let aws = include_str!("../../../../schema/src/import/terraform/aws/integers.json");
    let random = include_str!("../../../../schema/src/import/terraform/random/integers.json");
    let is_sampled = |name: &str| {
        let starts = [
            "provider",
            "random_",
            "aws_spot_",
            "aws_vpc",
            "aws_cloudwatch_",
        ];
        starts.iter().any(|start| name.starts_with(start))
    };
    for (source, table) in [(AWS, aws), ("hashicorp/random@3.9.0", random)] {
        let mut table: BTreeMap<String, BTreeSet<String>> = serde_json::from_str(table).unwrap();
        table.retain(|name, _| is_sampled(name));
        let proven = find_integers(&cache(), &binary(source), is_sampled).unwrap();
        assert_eq!(proven, table);
        if let Some(fleet) = proven.get("aws_spot_fleet_request") {
            assert!(fleet.contains("target_capacity") && fleet.contains("memory_mib.min"));
            assert!(!fleet.contains("overrides.priority"));
            assert!(!fleet.contains("memory_gib_per_vcpu.min"));
        }
    }
}

#[test]
fn nested_blocks_are_planned_and_blamed_in_the_schemas_shape() {
    // Nothing here calls AWS. If it did, the call would end at this socket.
    let dead_end = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("http://{}", dead_end.local_addr().unwrap());
    let config = json!({
        "region": "us-west-2", "accessKey": "test", "secretKey": "test",
        "skipCredentialsValidation": true, "skipRequestingAccountId": true,
        "skipMetadataApiCheck": "true", "httpProxy": proxy, "httpsProxy": proxy,
        "defaultTags": {"tags": {"team_name": "shop"}},
    });
    let aws = Started::with(binary(AWS), &ONLY.map(String::from), config);

    let template = json!({"launchTemplateSpecification": {"id": "lt-0123456789abcdef0"}, "overrides": [{"priority": 0.1}]});
    let role = "arn:aws:iam::123456789012:role/fleet";
    let inputs =
        json!({"iamFleetRole": role, "targetCapacity": 2, "launchTemplateConfigs": [template]});
    let mut request = aws.request("SpotFleetRequest", inputs, None);
    request.timeouts.delete = Some(90.0);
    let planned = aws.provider.plan(&request).unwrap();
    assert_eq!(
        (planned.change, planned.id),
        (Change::Create, Value::Unknown)
    );
    let outputs = Value::Object(planned.outputs).to_json();
    let config = &outputs["launchTemplateConfigs"][0];
    assert_eq!(
        config["launchTemplateSpecification"]["id"],
        "lt-0123456789abcdef0"
    );
    assert_eq!(config["overrides"][0]["priority"], 0.1);
    assert_eq!(config["overrides"][0]["subnetId"], "[unknown]");
    assert_eq!(outputs["tagsAll"], json!({"team_name": "shop"}));
    assert_eq!(outputs["timeouts"], json!({"delete": "90s"}));
    // Only the legacy SDK may plan a default for what is not computed.
    assert_eq!(outputs["fleetType"], "maintain");

    let inputs = json!({"blockDeviceMappings": [{}, {"ebs": {"volumeType": "tape"}}]});
    let refused = problems(
        aws.provider
            .plan(&aws.request("LaunchTemplate", inputs, None)),
    );
    assert!(
        refused.starts_with("blockDeviceMappings[1].ebs.volumeType: "),
        "{refused}"
    );
}
