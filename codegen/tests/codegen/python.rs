//! The Python backend.

use std::sync::Arc;

use pentaform_codegen::layout::{Only, Sdk};
use pentaform_codegen::program::{
    Access, Action, Expr, Field, Form, Frame, Key, Program, Read, StackOutput, Step, StepId,
};
use pentaform_codegen::{File, Language, Options, generate};
use pentaform_schema::{Decl, Literal, Model, Owner, Type};
use serde_json::json;

fn probe() -> Arc<Model> {
    let schema = include_str!("../../../tests/conformance/probe.json");
    crate::model(serde_json::from_str(schema).unwrap())
}

/// The files of the model's one package.
fn sdk_files(model: &Arc<Model>) -> Vec<File> {
    let options = Options {
        languages: vec![Language::Python],
        ..Options::default()
    };
    generate(model, &options).unwrap().pop().unwrap().files
}

fn listing(files: &[File]) -> String {
    let text = |file: &File| String::from_utf8_lossy(&file.bytes).into_owned();
    let listed = files
        .iter()
        .map(|it| format!("==> {}\n{}", it.path, text(it)));
    listed.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_probe_sdk() {
    insta::assert_snapshot!(listing(&sdk_files(&probe())));
}

#[test]
fn a_type_is_in_its_only_users_file_or_else_shared() {
    let object = json!({"type": "object", "properties": {"a": {"type": "string"}}});
    let to = |name: &str| json!({"$ref": format!("#/types/t:index:{name}")});
    let files = sdk_files(&crate::model(json!({
        "name": "t",
        "version": "1.0.0",
        "types": {"t:index:Own": object, "t:index:Both": object},
        "resources": {
            "t:index:One": {"inputProperties": {"own": to("Own"), "both": to("Both")}},
            "t:index:Two": {"inputProperties": {"both": to("Both")}},
        },
    })));
    let home = |class: &str| {
        let holds = |file: &&File| String::from_utf8_lossy(&file.bytes).contains(class);
        files.iter().find(holds).map(|file| file.path.as_str())
    };
    assert_eq!(home("class OwnArgs("), Some("pentaform_t/_one.py"));
    assert_eq!(home("class BothArgs("), Some("pentaform_t/_types.py"));
}

#[test]
fn a_program_is_printed() {
    let model = probe();
    let Decl::Resource(firewall) = crate::decl(&model, "probe:net:Firewall") else {
        panic!("the firewall is a resource");
    };
    let position = |owner, name: &str| {
        let mut properties = model.properties(owner).iter();
        properties.position(|it| it.name == name).unwrap()
    };
    let outputs = Owner::Outputs(firewall);
    let address = |step| Read {
        step: StepId(step),
        path: vec![Access {
            key: Key::Property(outputs, position(outputs, "address")),
            ty: Type::String,
            optional: false,
        }],
    };
    let step = |name: &str, form| {
        let input = Field {
            property: position(Owner::Inputs(firewall), "displayName"),
            value: Expr::new(Type::String, form),
        };
        Step::new(name, Action::Declare(firewall), vec![input])
    };
    let program = Program {
        steps: vec![
            step(
                "probe",
                Form::Literal(Literal::String("\"a\"\n".to_owned())),
            ),
            step("class", Form::Read(address(0))),
        ],
        outputs: vec![StackOutput {
            name: "address".to_owned(),
            value: Expr::new(Type::Any, Form::Read(address(1))),
            condition: None,
            through_apply: true,
        }],
        ..Program::default()
    };
    let sdk = Sdk::new(&model, Language::Python, &Only::new()).unwrap();
    let printed = sdk.program(&program, Frame::Part("first"));
    let main = sdk.main(&["first".to_owned()]).unwrap();
    insta::assert_snapshot!(listing(&[printed, main]));
}
