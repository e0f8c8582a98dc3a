//! Every example on the pages of the bundled packages.

use std::sync::{Arc, OnceLock};

use pentaform_codegen::Language;
use pentaform_codegen::examples::{self, Example};
use pentaform_codegen::layout::{Only, Sdk};
use pentaform_codegen::program::Frame;
use pentaform_schema::{Decl, Model, Source};

use super::{BUNDLED, manifest};
use crate::project::{Project, empty_folder, repository};

const LOG: &str = "echo.log";

struct Expected {
    model: Arc<Model>,
    examples: Vec<Example>,
    settings: String,
    /// What providers are sent when each example runs as YAML.
    calls: Vec<String>,
}

/// With the host package echoed too, so that no example touches this machine.
fn echoed(language: &str) -> String {
    let host = repository().join("schema/packages/host.json");
    let source = toml::Value::from(format!("schema:{}", host.display()));
    manifest(language).replace(
        "source = \"host\"",
        &format!("source = {source}\nprovider = \"echo\""),
    )
}

fn expected() -> &'static Expected {
    static EXPECTED: OnceLock<Expected> = OnceLock::new();
    EXPECTED.get_or_init(|| {
        let read = |name| {
            Source::read(&repository().join(format!("schema/packages/{name}.json"))).unwrap()
        };
        let sources = Vec::from_iter(BUNDLED.into_iter().chain(["host"]).map(read));
        let model = Arc::new(pentaform_schema::load(&sources, &[]).into_model().unwrap());
        let pages = (model.resource_ids().map(Decl::Resource))
            .chain(model.function_ids().map(Decl::Function));
        let examples = Vec::from_iter(pages.flat_map(|decl| {
            let examples = examples::of(&model, decl).unwrap();
            assert!(
                !examples.is_empty(),
                "{} has no example",
                model.header(decl).token
            );
            examples
        }));
        let required = examples
            .iter()
            .flat_map(|it| &it.program.settings)
            .filter(|it| it.required);
        let settings =
            toml::Table::from_iter(required.map(|it| (it.key.clone(), "given".into()))).to_string();

        let mut calls = Vec::new();
        for (number, example) in examples.iter().enumerate() {
            let project = Project::at(empty_folder(&format!("convert-examples/{number}")));
            project.write("pentaform.toml", &echoed("yaml"));
            project.write("pentaform.dev.toml", &settings);
            project.write("main.yaml", &example.yaml);
            calls.extend(calls_of(&project));
        }
        calls.sort();
        assert!(calls.len() >= 25, "{calls:#?}");
        Expected {
            model,
            examples,
            settings,
            calls,
        }
    })
}

fn calls_of(project: &Project) -> Vec<String> {
    project.write(LOG, "");
    let mut env = project.env.clone();
    env.push((
        "PENTAFORM_ECHO_LOG",
        project.dir.join(LOG).display().to_string(),
    ));
    env.push(("ALIBABA_CLOUD_REGION_ID", "cn-hangzhou".to_owned()));
    let dir = project.dir.clone();
    Project { dir, env }.run("up --yes");
    let untagged = |log: String, number| log.replace(&format!("example{number}-"), "");
    let log = (0..100).fold(project.read(LOG).unwrap(), untagged);
    log.lines().map(str::to_owned).collect()
}

/// All run in one program, with a tag before each name to keep them apart.
pub fn compare(project: &Project, name: &str) {
    let (expected, language) = (expected(), name.parse::<Language>().unwrap());
    let sdk = Sdk::new(&expected.model, language, &Only::new()).unwrap();
    let entries =
        Vec::from_iter((0..expected.examples.len()).map(|number| format!("example{number}")));
    let parts = expected
        .examples
        .iter()
        .zip(&entries)
        .map(|(example, entry)| {
            let mut program = example.program.clone();
            let outputs = program.outputs.iter_mut().map(|it| &mut it.name);
            for name in program
                .steps
                .iter_mut()
                .map(|it| &mut it.name)
                .chain(outputs)
            {
                *name = format!("{entry}-{name}");
            }
            sdk.program(&program, Frame::Part(entry))
        });
    for file in parts.chain([sdk.main(&entries).unwrap()]) {
        project.write(&file.path, std::str::from_utf8(&file.bytes).unwrap());
    }
    project.write("pentaform.toml", &echoed(name));
    project.write("pentaform.dev.toml", &expected.settings);
    std::fs::remove_dir_all(project.dir.join(".pentaform/state")).unwrap();

    let mut calls = calls_of(project);
    calls.sort();
    assert_eq!(calls, expected.calls);
    super::check_types(project, name);
}
