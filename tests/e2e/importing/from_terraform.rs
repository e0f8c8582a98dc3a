//! State files that OpenTofu has written.

use std::fs;

use serde_json::{Value, json};

use super::{assert_code_matches, dependencies};
use crate::project::{Project, copy_tree, repository};
use crate::pulumi::step;

const IMPORT: &str = "import --terraform-state terraform.tfstate";
/// `{"kept":"MQ=="}` in base64.
const PRIVATE: &str = "eyJrZXB0IjoiTVE9PSJ9";

fn tofu(project: &Project, arguments: &str) {
    project.tool("tofu", arguments).expect(0);
}

/// A project without providers, in whose folder OpenTofu has applied `configure`'s files.
fn applied(name: &str, configure: impl FnOnce(&Project)) -> Project {
    let mut project = Project::python(name, "");
    configure(&project);
    project.write("tofurc", "");
    let settings = project.dir.join("tofurc").display().to_string();
    project.env.push(("TF_CLI_CONFIG_FILE", settings));
    let mirror = std::env::var("PENTAFORM_PLUGIN_PATH").unwrap();
    // OpenTofu finds a provider only under the host that the mirror has it under.
    let host = std::fs::read_dir(&mirror).unwrap().next().unwrap().unwrap();
    let host = host.file_name().into_string().unwrap();
    for file in ["main.tf", "site/main.tf"] {
        if let Some(text) = project.read(file) {
            project.write(file, &text.replace("mirror.example", &host));
        }
    }
    tofu(&project, &format!("init -plugin-dir={mirror}"));
    tofu(&project, "apply -auto-approve");
    project
}

#[test]
fn the_matching_program_previews_no_change() {
    let fixture = repository().join("tests/fixtures/terraform-state");
    let project = applied("import-terraform", |project| {
        copy_tree(&fixture, &project.dir)
    });
    let login = project.read("login.txt").unwrap();
    project.run("add terraform:hashicorp/local");
    project.run("add terraform:hashicorp/tls --only PrivateKey");
    let refused = project.try_run(&format!("{IMPORT} --yes")).expect(1);
    refused.says("and 4 more: the project lacks its provider; run `pentaform add terraform:hashicorp/random`");
    refused.says("the package `tls` has no `tls_self_signed_cert`; widen its `only`");
    project.run("add terraform:hashicorp/random");
    project.run("add terraform:hashicorp/tls --only SelfSignedCert");
    project.try_run(IMPORT).expect(1).says("not approved");
    assert_eq!(project.statuses(), [""; 0]);

    let first = project.run(&format!("{IMPORT} --exclude tls_* --yes"));
    first.says("terraform_data.marker is not imported");
    assert_eq!(project.statuses().len(), 6);
    assert_code_matches(&project, &first.stdout);
    let totals = &project.event(&format!("{IMPORT} --yes"), "done")["totals"];
    assert_eq!(*totals, json!({"import": 2, "same": 6}));
    let sources = ["admin[0]", "admin[1]", "host[blue]", "host[green.eu]"];
    assert_eq!(dependencies(&project, "site[0].login"), sources);
    let pet = project.json("state show host[green.eu]");
    assert_eq!(
        pet["outputs"]["keepers"],
        json!({"token": "[secret]", "zone": "a"})
    );
    assert_eq!(pet["protect"], true);
    let (export, password) = (
        project.run("stack export").stdout,
        login.split_once(':').unwrap().1,
    );
    for secret in [password, "hush-hush-token", "PRIVATE KEY"] {
        assert!(
            !export.contains(secret) && !first.text().contains(secret),
            "{secret}"
        );
    }

    let plan = project.event("preview --expect-no-changes", "plan");
    assert_eq!(plan["outputs"]["wide"], 9_007_199_254_740_993_i64);
    project.run("up --yes --refresh").says("No changes");
    assert_eq!(project.read("login.txt").unwrap(), login);
    project.run("destroy --yes");
    assert_eq!(project.read("login.txt"), None);
}

#[test]
fn taints_aliases_and_deposed_objects_are_accounted_for() {
    let configuration = r#"
        terraform {
          required_providers { random = { source = "mirror.example/hashicorp/random" } }
        }
        provider "random" { alias = "other" }
        resource "random_pet" "aliased" { provider = random.other }
        resource "random_pet" "spoiled" {}
    "#;
    let project = applied("import-terraform-marks", |it| {
        it.write("main.tf", configuration)
    });
    tofu(&project, "taint random_pet.spoiled");
    let mut state: Value = project.read("terraform.tfstate").unwrap().parse().unwrap();
    let instances = state["resources"][0]["instances"].as_array_mut().unwrap();
    instances[0]["private"] = PRIVATE.into();
    instances.push(instances[0].clone());
    instances[1]["deposed"] = "00c0ffee".into();
    // As PowerShell saves what `tofu state pull` prints.
    let text = format!("\u{feff}{state:#}").replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(project.dir.join("terraform.tfstate"), utf16).unwrap();

    let import = format!("{IMPORT} --yes");
    project.run("add terraform:hashicorp/random");
    let refused = project.try_run(&import).expect(1);
    refused.says("random_pet.aliased: its provider is not the default one. Declare random.Provider \"other\"");
    let providers = "import pentaform_random as random\nother = random.Provider('other')";
    project.program(&format!("{providers}\nrandom.Pet('spoiled')"));
    project.run("up --yes");
    let refused = project.try_run(&import).expect(1);
    refused.says("spoiled is in state already, as another object");
    project.run("state rm spoiled --yes");

    project
        .run(&import)
        .says("random_pet.aliased has a deposed object (00c0ffee)");
    assert_eq!(
        project.statuses(),
        ["other ok", "aliased ok", "spoiled tainted"]
    );
    assert_eq!(dependencies(&project, "aliased"), ["other"]);
    project.run("stack export").says(PRIVATE);
    let aliased = "random.Pet('aliased', opts=pf.ResourceOptions(provider=other))";
    project.program(&format!("{providers}\n{aliased}\nrandom.Pet('spoiled')"));
    let plan = project.event("preview", "plan");
    assert_eq!(step(&plan, "aliased")["action"], "same");
    assert_eq!(step(&plan, "spoiled")["action"], "replace");

    project.run("state move aliased renamed");
    project
        .try_run(&import)
        .expect(1)
        .says("its object is in state already");

    state["resources"][0]["name"] = "".into();
    project.write("terraform.tfstate", &state.to_string());
    project.try_run(&import).expect(1).says("it has no name");
}

#[test]
fn an_object_that_was_renamed_and_updated_is_not_imported_again() {
    let project = Project::python("import-terraform-again", "");
    project.run("add terraform:hashicorp/time");
    let sleep = |name: &str| {
        let attributes = json!({"id": "2020-01-01T00:00:00Z", "create_duration": "1ms"});
        json!({
            "mode": "managed", "type": "time_sleep", "name": name,
            "provider": "provider[\"mirror.example/hashicorp/time\"]",
            "instances": [{"schema_version": 0, "attributes": attributes}],
        })
    };
    let state = json!({"version": 4, "resources": [sleep("old"), sleep("namesake")]});
    project.write("terraform.tfstate", &state.to_string());
    let import = format!("{IMPORT} --yes");
    project.run(&format!("{import} --exclude namesake"));
    // Two of one file may share an id.
    project.run(&import);
    project.program(
        "import pentaform_time as time\ntime.Sleep('namesake', create_duration='1ms')\n\
         time.Sleep('new', create_duration='2ms', opts=pf.ResourceOptions(aliases=[pf.Alias(name='old')]))",
    );
    project.run("up --yes");
    let refused = project.try_run(&import).expect(1);
    refused.says("its object is in state already");
    assert_eq!(project.statuses().len(), 2);
}
