//! The same configuration and edits beside OpenTofu: the same actions, and the same state.

mod generated;
mod pair;

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::moto::Moto;
use crate::project::Project;
use crate::stand_in::{self, take_calls};
use generated::Generated;
use pair::Pair;

#[test]
fn random_local_time_and_tls() {
    let generated = Generated::new(
        "random_pet:id random_password:result,bcrypt_hash random_id:id,b64_std,b64_url,hex,dec \
         local_file.greeting:id,content_* local_sensitive_file:id,content_* \
         tls_private_key:id,private_key_*,public_key_* \
         tls_self_signed_cert:id,cert_pem,validity_start_time,validity_end_time",
        "",
    );
    let mut pair = Pair::new("small", generated);
    let start = json!({
        "prefix": "one", "text": "Cafe\u{301}", "names": ["a", "b", "c"],
        "days": 1, "ignored": 0, "generation": "1",
    });
    pair.edit(start, "15 create");
    pair.edit(json!({"text": "Caf\u{e9}", "ignored": 1}), "");
    pair.edit(json!({"days": 3}), "1 replace, 2 update");
    pair.edit(json!({"prefix": "two"}), "4 replace");
    pair.edit(json!({"names": ["c", "b", "a"]}), "1 replace");
    pair.edit(
        json!({"names": ["b", "d"]}),
        "1 create, 2 delete, 1 replace",
    );
    pair.edit(json!({"generation": "2"}), "3 replace");
    for side in pair.sides() {
        fs::remove_file(side.dir.join("out/b")).unwrap();
        side.write("out/pointer", "changed");
    }
    pair.edit(json!({}), "");
    pair.refresh_and_edit(json!({}), "2 create");
    pair.destroy("14 delete");
}

/// With the stand-in the calls themselves can be compared. OpenTofu repeats many of them.
fn compare_calls(pair: &mut Pair, counts: impl Fn(&Value) -> bool) {
    let [theirs, ours] = pair.sides().map(|side| take_calls(&side.dir));
    for kind in ["plan", "apply", "read", "read data"] {
        let of_kind = |calls: &[Value]| -> BTreeSet<String> {
            let calls = calls.iter().filter(|it| it["call"] == kind && counts(it));
            calls.map(Value::to_string).collect()
        };
        let (ours, theirs) = (of_kind(&ours), of_kind(&theirs));
        let [ours, theirs] = [&ours - &theirs, &theirs - &ours].map(|only| json!(only));
        pair.compare("calls that only one made", &ours, &theirs);
    }
}

#[test]
fn the_stand_in_gets_the_same_calls() {
    let mut pair = Pair::new("stand-in", Generated::new("", "members"));
    stand_in::add_to(&mut pair.theirs);
    stand_in::add_to(&mut pair.ours);
    let step = |pair: &mut Pair, edit: Value, actions: &str| {
        pair.edit(edit, actions);
        compare_calls(pair, |_| true);
    };
    let go_wrong = |pair: &mut Pair, words: &str| {
        pair.sides().iter().for_each(|it| it.write("mishap", words));
        pair.fails = !words.is_empty();
    };
    let start = json!({
        "name": "first", "note": "Cafe\u{301}", "pin": "1234", "members": ["a", "b"],
        "setting": "on", "anything": {"list": [1, "two"], "e\u{301}": 9007199254740993_u64},
    });
    step(&mut pair, start, "3 create");
    step(&mut pair, json!({"pin": "5678"}), "");
    let edit = json!({"members": ["c", "b"], "setting": null, "anything": "text"});
    step(&mut pair, edit, "2 update");

    go_wrong(&mut pair, "halfway");
    step(&mut pair, json!({"note": "new"}), "2 update");
    go_wrong(&mut pair, "");
    pair.refresh_and_edit(json!({}), "2 update");
    for side in pair.sides() {
        take_calls(&side.dir);
    }

    pair.edit(json!({"name": "renamed"}), "1 replace, 1 update");
    // OpenTofu deletes the old object with the new one's private data, and without a plan.
    compare_calls(&mut pair, |call| !call["config"].is_null());
    pair.destroy("3 delete");
    compare_calls(&mut pair, |_| true);

    go_wrong(&mut pair, "halfway");
    pair.edit(json!({}), "3 create");
    go_wrong(&mut pair, "");
    pair.refresh_and_edit(json!({}), "1 create, 2 replace");
}

fn boto3(side: &Project, script: &str) {
    side.write("outside.py", &format!("import boto3\n{script}\n"));
    side.tool("python", "outside.py").expect(0);
}

#[test]
fn aws_on_moto() {
    // moto dates its images as it starts, so which is the most recent is generated too.
    let generated = Generated::new(
        "aws_vpc:id,default_*_id,main_route_table_id,dhcp_options_id aws_subnet:id \
         aws_security_group:id aws_security_group.ports:vpc_id \
         aws_iam_role:unique_id,create_date \
         aws_iam_instance_profile:unique_id,create_date aws_iam_role_policy:name \
         aws_launch_template:id,image_id aws_launch_template.lt:name aws_autoscaling_group:arn",
        "ingress vpc_zone_identifier",
    );
    let mut pair = Pair::new("aws", generated);
    let motos = pair.sides().map(|it| Moto::start(&it.dir.join("moto.log")));
    pair.theirs.env.extend(motos[0].env());
    pair.ours.env.extend(motos[1].env());
    let settings = motos[1].provider_settings() + "s3UsePathStyle = true\n";
    pair.ours.write("pentaform.dev.toml", &settings);
    pair.theirs.tool("tofu", "get").expect(0);

    let start = json!({
        "endpoint": motos[0].url, "stage": "a", "net": 0, "capacity": 2, "generation": "a",
        "ports": [8080, 22, 443], "parameters": ["one", "two"],
    });
    pair.edit(start, "20 create");
    let updates = json!({
        "stage": "b", "capacity": 3, "ports": [443, 8080, 22], "parameters": ["two", "three"],
    });
    pair.edit(updates, "1 create, 1 delete, 6 update");
    for side in pair.sides() {
        boto3(side, "boto3.client('ssm').delete_parameter(Name='three')");
        let longer = "update_role(RoleName='web', MaxSessionDuration=7200)";
        boto3(side, &format!("boto3.client('iam').{longer}"));
    }
    let replacements = json!({"net": 3, "generation": "b"});
    pair.refresh_and_edit(replacements, "1 create, 6 replace, 2 update");

    let import = r#"import aws.iam.Role again {"name":"web"} --yes"#;
    pair.ours.try_run(import).expect(1).says("in state already");
    let (name, identity) = (r#"aws_ssm_parameter.each["two"]"#, r#"{"name":"two"}"#);
    pair.ours.run(&format!("state rm {name} --yes"));
    let import = format!("import aws.ssm.Parameter {name} {identity} --no-protect --yes");
    pair.ours.run(&import);
    pair.destroy("20 delete");
}
