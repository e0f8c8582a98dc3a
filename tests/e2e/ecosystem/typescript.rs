//! TypeScript among Node, npm and tsc.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::{Desk, outputs_of_up, pinned};
use crate::project::{Project, copy_tree, repository};

const IMPORTS: &str =
    "import * as pf from 'pentaform';\nimport * as host from '@pentaform/host';\n";

/// Holds only if the library's core and SDK are the project's.
const USES_LIBRARY: &str = "
import { File, Settings } from 'settings';
const settings: pf.Component = new Settings('main', { path: pf.literal('main.env') });
const same: typeof host.File = File;
pf.output('same', same === host.File && settings instanceof pf.Component);";

fn desk(name: &str) -> Desk {
    let mut desk = Desk::new(&format!("typescript-{name}"));
    let cache = desk.0.dir.join("npm-cache").display().to_string();
    desk.0.env = vec![
        ("npm_config_offline", "true".to_owned()),
        ("npm_config_audit", "false".to_owned()),
        ("npm_config_cache", cache),
    ];
    desk
}

fn program(project: &Project, body: &str) {
    project.write("index.ts", &format!("{IMPORTS}{body}\n"));
}

#[track_caller]
fn npm(project: &Project, arguments: &str) {
    project.tool("npm", arguments).expect(0);
}

/// Only a registry has the template's development tools.
fn drop_tools(project: &Project) {
    let manifest = project.read("package.json").unwrap();
    let mut manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    let tools = manifest["devDependencies"].as_object_mut().unwrap();
    tools.retain(|_, source| source.as_str().unwrap().starts_with("file:"));
    if tools.is_empty() {
        manifest.as_object_mut().unwrap().remove("devDependencies");
    }
    project.write("package.json", &manifest.to_string());
}

/// Packs a plain JavaScript package as `shout-1.0.0.tgz` on the desk.
fn pack_shout(desk: &Desk) {
    let package = desk.folder("shout");
    let manifest =
        json!({"name": "shout", "version": "1.0.0", "type": "module", "main": "index.js"});
    package.write("package.json", &manifest.to_string());
    package.write("index.js", "export default (text) => text.toUpperCase();");
    package.write(
        "index.d.ts",
        "export default function (text: string): string;",
    );
    npm(&package, "pack --pack-destination ..");
}

#[test]
fn types_are_checked_by_an_editor_at_once_and_by_up_once_tsc_is_installed() {
    let project = desk("types").project("typescript", "app");
    let template = project.read("index.ts").unwrap();
    project.write("index.ts", &format!("{template}console.log('made');\n"));
    project.tool("tsc", "").expect(0);
    project.run("preview").says("types are not checked");

    // The pinned tsc, and a line for each time that it runs.
    let tsc = "#!/bin/sh\necho >> checks\nexec tsc \"$@\"\n";
    project.write("node_modules/.bin/tsc", tsc);
    project.tool("chmod", "+x node_modules/.bin/tsc").expect(0);
    project.run("up --yes");
    project.run("preview --expect-no-changes");
    assert_eq!(project.read("checks").unwrap(), "\n");

    program(&project, "pf.output('size', 'large' satisfies number);");
    let refused = project.try_run("up --yes").expect(1);
    refused.says("index.ts(3,27): error TS1360");
    assert!(project.read("settings.env").is_some());
}

#[test]
fn a_dependency_from_npm_survives_and_a_clone_gets_it() {
    let desk = desk("dependency");
    pack_shout(&desk);
    let project = desk.project("typescript", "app");
    drop_tools(&project);
    npm(&project, "install ../shout-1.0.0.tgz");
    project.run("install");
    let body = "import shout from 'shout';
        pf.output('said', new host.Value('said', { input: shout('hi') }).output);
        export const said = pf.literal('listed'), forgotten = pf.literal('not listed');";
    program(&project, body);
    let ran = project.run("up --yes");
    ran.says("exporting forgotten does not make it a stack output");
    assert!(!ran.text().contains("exporting said"));

    let clone = desk.git_clone(&project, "clone");
    clone.run("install");
    assert_eq!(outputs_of_up(&clone), json!({"said": "HI"}));
    npm(&clone, "ci");
    clone.run("preview --expect-no-changes");
    for file in ["package.json", "package-lock.json"] {
        assert_eq!(clone.read(file), project.read(file));
    }
}

#[test]
fn two_projects_use_a_library_with_their_own_core_and_sdk() {
    let desk = desk("library");
    pack_shout(&desk);
    let library = desk.library("typescript", "settings");
    drop_tools(&library);
    npm(&library, "install ../shout-1.0.0.tgz");
    let component = library.read("index.ts").unwrap();
    library.write(
        "index.ts",
        &format!("{component}export * from './more.ts';"),
    );
    let more = "export { File } from '@pentaform/host';";
    library.write(
        "more.ts",
        &format!("{more} export {{ default as shout }} from 'shout';"),
    );
    library.write("own.test.ts", "throw new Error('the library tests this');");

    // From its checkout, which has a core and an SDK of its own.
    let first = desk.project("typescript", "first");
    drop_tools(&first);
    first.run("add library:../settings");
    program(&first, USES_LIBRARY);
    assert_eq!(outputs_of_up(&first), json!({"same": true}));
    assert!(first.read("main.env").unwrap().starts_with("PASSWORD="));
    let listed = first.tool("tsc", "--listFiles").expect(0).stdout;
    let cores = listed.matches("/pentaform/index.d.ts").count();
    assert_eq!((cores, listed.matches("/host/index.d.ts").count()), (1, 1));
    let test = "import { run } from 'pentaform/testing';
        const resource = ({ name }) => ({ outputs: name === 'password' ? { result: 'p' } : {} });
        await run(() => import('./index.ts'), { resource });";
    first.write("index.test.ts", test);
    let tested = first.tool("node", "--test --test-reporter=tap").expect(0);
    tested.says("# tests 1\n");

    // An edit reaches the project, also when it replaces the file.
    fs::remove_file(library.dir.join("more.ts")).unwrap();
    library.write("more.ts", &format!("{more} console.error('edited');"));
    first.run("preview").says("edited");

    // Code that is imported by its path has the wrong core, and says so.
    program(
        &first,
        &USES_LIBRARY.replace("'settings'", "'../settings/index.ts'"),
    );
    first
        .try_run("preview")
        .expect(1)
        .says("the copy of pentaform in");

    // From its package.
    npm(&library, "pkg delete dependencies");
    npm(&library, "pack --pack-destination ..");
    let second = desk.project("typescript", "second");
    drop_tools(&second);
    npm(&second, "install ../settings-0.1.0.tgz");
    second.run("add library:node_modules/settings");
    program(&second, USES_LIBRARY);
    assert_eq!(outputs_of_up(&second), json!({"same": true}));
    for own in ["sdks", "node_modules", "index.ts"] {
        assert!(!second.dir.join("node_modules/settings").join(own).exists());
    }
}

#[test]
fn a_packed_sdk_installs_into_an_empty_project_and_runs() {
    let desk = desk("pack");
    let sdks = desk.host_sdk("typescript", "");
    let project = desk.folder("app");
    npm(
        &sdks,
        "pack ./pentaform ./host --pack-destination ../../app",
    );
    fs::remove_dir_all(&sdks.dir).unwrap();

    project.write("package.json", r#"{"type": "module"}"#);
    npm(
        &project,
        "install pentaform-0.1.0.tgz pentaform-host-1.0.0.tgz",
    );
    let manifest =
        "format = 1\nname = 'app'\nlanguage = 'typescript'\n[packages.host]\nsource = 'host'";
    project.write("pentaform.toml", manifest);
    let body = "pf.output('from', new host.Value('from', { input: import.meta.resolve('@pentaform/host') }).output);";
    program(&project, body);
    let from = outputs_of_up(&project)["from"].to_string();
    assert!(
        from.contains("/app/node_modules/@pentaform/host/"),
        "{from}"
    );
}

#[test]
fn the_manuals_samples_type_check_and_their_test_passes() {
    let project = desk("manual").folder("manual");
    copy_tree(&repository().join("tests/manual/typescript"), &project.dir);
    let schema = repository().join("schema/packages/aws.json");
    fs::copy(schema, project.dir.join("aws.json")).unwrap();
    project.run("install");
    let types = pinned("node/node_modules/@types");
    symlink(types, project.dir.join("node_modules/@types")).unwrap();
    project.tool("tsc", "").expect(0);
    let tested = project.tool("node", "--test --test-reporter=tap").expect(0);
    tested.says("ok 1 - the page is private");
}
