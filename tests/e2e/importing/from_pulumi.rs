//! Exports in the form of `pulumi stack export`, written by hand.

use serde_json::json;

use super::{assert_code_matches, dependencies};
use crate::moto::Moto;
use crate::project::{Project, repository};
use crate::pulumi::{declare, step, take_calls, with_depot};

const IMPORT: &str = "import --pulumi-state export.json --yes";

fn export(name: &str) -> String {
    let path = repository()
        .join("tests/fixtures/pulumi-exports")
        .join(name);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_plugin_gets_its_state_back_and_keeps_its_names() {
    let project = with_depot("import-pulumi-plugin", "");
    project.write("export.json", &export("depot.json"));
    project.write("depot/tools-4f2a9c1", "2");
    let refused = project.try_run(IMPORT).expect(1);
    refused.says("\"manifest\": its provider finds no object with its id");
    assert_eq!(project.statuses(), [""; 0]);

    project.write("depot/manifest", "");
    let ran = project.run(IMPORT);
    for said in [
        "::tools is not imported: this is its old object",
        "::shared is not imported: Pulumi only read it",
        "Pulumi was interrupted while creating",
        "its type was `shop:Store`",
    ] {
        ran.says(said);
    }
    assert_eq!(project.statuses(), ["store ok", "tools ok", "manifest ok"]);
    assert_eq!(dependencies(&project, "manifest"), ["store", "tools"]);
    let stored = project.run("stack export").stdout + ran.text();
    assert!(
        !stored.contains("fragile") && !stored.contains("left-right"),
        "{stored}"
    );

    declare(
        &project,
        "store = pf.Component('shop:index:Store', 'store')\n\
         inside = pf.ResourceOptions(parent=store)\n\
         tools = depot.Crate('tools', net_weight=2, note=pf.secret('fragile'), opts=inside)\n\
         depot.Parcel('manifest', holder=tools, content=pf.StringAsset('hello'), opts=inside)",
    );
    project.run("preview --expect-no-changes");
    assert_code_matches(&project, &ran.stdout);
    assert_eq!(take_calls(&project).len(), 0);
}

#[test]
fn a_terraform_provider_takes_over_and_generated_names_are_listed() {
    let mut project = Project::python("import-pulumi-aws", "");
    let moto = Moto::start(&project.dir.join("moto.log"));
    project.env = moto.env();
    project.write("pentaform.dev.toml", &moto.provider_settings());
    let setup = "import boto3\n\
                 iam = boto3.client('iam')\n\
                 trust = '{\"Version\":\"2012-10-17\",\"Statement\":[{\"Action\":\"sts:AssumeRole\",\"Effect\":\"Allow\",\"Principal\":{\"Service\":\"ec2.amazonaws.com\"}}]}'\n\
                 rights = '{\"Version\":\"2012-10-17\",\"Statement\":[{\"Action\":\"s3:GetObject\",\"Effect\":\"Allow\",\"Resource\":\"*\"}]}'\n\
                 iam.create_role(RoleName='worker-1a2b3c4', AssumeRolePolicyDocument=trust)\n\
                 policy = iam.create_policy(PolicyName='read', PolicyDocument=rights)['Policy']['Arn']\n\
                 iam.attach_role_policy(RoleName='worker-1a2b3c4', PolicyArn=policy)";
    project.write("setup.py", setup);
    project.tool("python", "setup.py").expect(0);
    project.run("add terraform:hashicorp/aws@6.46.0 --only iam.Role,iam.RolePolicyAttachment");
    project.write("export.json", &export("aws.json"));

    let plan = project.event(IMPORT, "plan");
    assert_eq!(
        step(&plan, "worker")["generated"],
        json!({"name": "worker-1a2b3c4"})
    );
    assert_eq!(step(&plan, "reads").get("generated"), None);
    let trust = setup
        .lines()
        .find(|line| line.starts_with("trust"))
        .unwrap();
    project.program(&format!(
        "import pentaform_aws as aws\n{trust}\n\
         role = aws.iam.Role('worker', name='worker-1a2b3c4', assume_role_policy=trust)\n\
         aws.iam.RolePolicyAttachment('reads', role=role.name, \
         policy_arn='arn:aws:iam::123456789012:policy/read', opts=pf.ResourceOptions(parent=role))"
    ));
    project.run("preview --expect-no-changes");

    std::fs::remove_dir_all(project.dir.join(".pentaform/state")).unwrap();
    let ran = project.run(IMPORT);
    ran.says("role=worker.id");
    assert_code_matches(&project, &ran.stdout);
}

#[test]
fn an_encrypted_secret_is_never_taken_for_an_empty_one() {
    let project = Project::python(
        "import-pulumi-secrets",
        "import pentaform_random as random\n\
         pf.output('password', random.Password('admin', length=12).result)",
    );
    project.run("add terraform:hashicorp/random");
    let plaintext = r#""plaintext": "\"twelve-chars\"""#;
    let shown = export("random.json");
    project.write(
        "export.json",
        &shown.replace(plaintext, r#""ciphertext": "v1:AAAA:BBBB""#),
    );
    let refused = project.try_run(IMPORT).expect(1);
    refused
        .says("`result` is encrypted or damaged in the file, and its provider cannot read it back");

    project.write("export.json", &shown);
    assert!(!project.run(IMPORT).text().contains("twelve-chars"));
    project.run("up --yes").says("No changes");
    assert_eq!(
        project.json("output --show-secrets")["password"],
        "twelve-chars"
    );
}
