//! Go projects among Go's own tools.

use std::fs;

use reqwest::Url;
use serde_json::json;

use super::{Desk, outputs_of_up, pinned};
use crate::project::{Project, copy_tree, repository};

/// The module path of the desk's folder `repository`.
const REPOSITORY: &str = "acme.test/infra";

/// Its only source of modules is the folder that [`publish`] fills.
fn desk(name: &str) -> Desk {
    let mut desk = Desk::new(&format!("go {name}"));
    let dir = &desk.0.dir;
    let proxy = Url::from_file_path(dir.join("proxy")).unwrap();
    desk.0.env = vec![
        ("GOPROXY", proxy.to_string()),
        ("GONOPROXY", "none".to_owned()),
        ("GOSUMDB", "off".to_owned()),
        ("GOMODCACHE", dir.join("modules").display().to_string()),
        ("GOFLAGS", "-modcacherw -buildvcs=false".to_owned()),
    ];
    desk
}

/// Packs folders of the repository as module zips of v1.2.0, with `git archive` as a proxy does.
fn publish(desk: &Desk, folders: &[&str]) {
    let origin = desk.folder("repository");
    desk.git_clone(&origin, "clone of the repository");
    for folder in folders {
        let module = format!("{REPOSITORY}/{folder}");
        let served = desk.folder(&format!("proxy/{module}/@v"));
        served.write("list", "v1.2.0\n");
        served.write("v1.2.0.info", r#"{"Version": "v1.2.0"}"#);
        served.write(
            "v1.2.0.mod",
            &origin.read(&format!("{folder}/go.mod")).unwrap(),
        );
        let zip = format!("../proxy/{module}/@v/v1.2.0.zip");
        let archive = format!("archive --prefix={module}@v1.2.0/ --output={zip} HEAD:{folder}");
        origin.tool("git", &archive).expect(0);
    }
}

#[track_caller]
fn go(project: &Project, arguments: &str) -> String {
    project.tool("go", arguments).expect(0).stdout
}

/// The program's body starts on line 7.
fn write_program(project: &Project, imports: &[&str], body: &str) {
    let imports = imports.join("; ");
    let head = format!("package main\n\nimport ({imports})\n\nfunc main() {{");
    let run = format!("pf.Run(func(ctx *pf.Context) error {{\n{body}\nreturn nil\n}})");
    project.write("main.go", &format!("{head}\n{run}\n}}\n"));
}

const CORE: &str = r#"pf "pentaform.local/pentaform""#;
const HOST: &str = r#""pentaform.local/host""#;
const WORDS: &str = r#""acme.test/infra/words""#;

/// A module of someone else's, yet to be published.
fn write_words(desk: &Desk) {
    let words = desk.folder("repository/words");
    words.write("go.mod", &format!("module {REPOSITORY}/words\n\ngo 1.22\n"));
    words.write("words.go", "package words\n\nconst Hello = \"hello\"\n");
}

#[test]
fn gopls_checks_a_fresh_project() {
    let mut desk = desk("editor");
    // Its telemetry has no variable, and is kept in the user's configuration.
    let settings = desk.folder("settings");
    settings.write("go/telemetry/mode", "off");
    (desk.0.env).push(("XDG_CONFIG_HOME", settings.dir.display().to_string()));
    let project = desk.project("go", "shop");
    let program = project.read("main.go").unwrap();
    project.write("main.go", &program.replace("Length:", "Lenght:"));
    let checked = project.tool(pinned("gopls/bin/gopls").to_str().unwrap(), "check main.go");
    checked.says("unknown field Lenght in struct literal of type host.PasswordArgs");
    assert_eq!(checked.text().lines().count(), 1, "{}", checked.transcript);
}

#[test]
fn a_dependency_survives_tidying_vendoring_and_cloning() {
    let desk = desk("dependency");
    write_words(&desk);
    publish(&desk, &["words"]);
    let project = desk.project("go", "shop");
    go(&project, "vet ./...");

    go(&project, &format!("get {REPOSITORY}/words@v1.2.0"));
    write_program(
        &project,
        &[CORE, WORDS],
        r#"ctx.Output("word", words.Hello)"#,
    );
    go(&project, "mod tidy");
    let tidy = project.read("go.mod");
    project.run("install");
    assert_eq!(outputs_of_up(&project), json!({"word": "hello"}));
    assert_eq!(project.read("go.mod"), tidy, "the unused SDK came back");

    // The SDK that was tidied away is used again, and then grows behind its vendored copy.
    let value = r#"value := host.NewValue(ctx, "value", host.ValueArgs{Input: words.Hello})"#;
    let body = format!("{value}\nctx.Output(\"word\", value.Output())");
    write_program(&project, &[CORE, HOST, WORDS], &body);
    project.run("add host --only Value");
    go(&project, "mod vendor");
    assert!(
        project
            .read("vendor/pentaform.local/host/file.go")
            .is_none()
    );
    project.run("add host --only Value,File");
    assert!(
        project
            .read("vendor/pentaform.local/host/file.go")
            .is_some()
    );

    let mut clone = desk.git_clone(&project, "clone");
    let no_modules = desk.0.dir.join("no modules").display().to_string();
    (clone.env).extend([("GOPROXY", "off".to_owned()), ("GOMODCACHE", no_modules)]);
    clone.run("install");
    assert_eq!(outputs_of_up(&clone), json!({"word": "hello"}));
    assert_eq!(clone.tool("git", "status --short").expect(0).stdout, "");
}

/// The folder of each module of ours in the build, from the project's.
fn our_folders(project: &Project) -> Vec<String> {
    let listed = go(project, "list -m -f {{.Dir}} pentaform.local/...");
    let inside = format!("{}/", project.dir.display());
    listed.lines().map(|it| it.replace(&inside, "")).collect()
}

#[test]
fn two_projects_use_a_library_alone_and_in_a_workspace() {
    let desk = desk("library");
    write_words(&desk);
    let library = desk.library("go", "repository/logins");
    assert!(go(&library, "test -v ./...").contains("--- PASS"));
    let path = format!("{REPOSITORY}/logins");
    go(
        &library,
        &format!("mod edit -module={path} -require={REPOSITORY}/words@v1.2.0"),
    );
    let hello = format!("package logins\n\nimport {WORDS}\n\nconst Hello = words.Hello\n");
    library.write("hello.go", &hello);
    publish(&desk, &["words", "logins"]);

    let (shop, blog) = (desk.project("go", "shop"), desk.project("go", "blog"));
    shop.run("add library:../repository/logins");
    go(&blog, &format!("mod download {path}@v1.2.0"));
    blog.run(&format!("add library:../modules/{path}@v1.2.0"));
    assert!(!blog.read("go.mod").unwrap().contains("modules/"));
    let made =
        r#"logins.NewSettings(ctx, "s", logins.SettingsArgs{Path: pf.String(logins.Hello)})"#;
    let body = format!("ctx.Output(\"path\", {made}.Path)");
    for project in [&shop, &blog] {
        write_program(project, &[CORE, &format!("{path:?}")], &body);
        assert_eq!(our_folders(project), ["sdks/go/host", "sdks/go/pentaform"]);
        assert_eq!(outputs_of_up(project), json!({"path": "hello"}));
    }

    go(&desk.0, "work init shop repository/logins");
    blog.run("preview --expect-no-changes");
    go(&desk.0, "work use blog");
    library.run("install");
    shop.run("install");
    go(&shop, "vet ./...");
    assert_eq!(our_folders(&shop), ["sdks/go/host", "sdks/go/pentaform"]);

    // The workspace has chosen the shop's SDKs, and the blog is still built with its own.
    let chosen = desk.0.read("go.work");
    fs::remove_file(shop.dir.join("sdks/go/host/password.go")).unwrap();
    blog.run("preview --expect-no-changes");
    assert_eq!(desk.0.read("go.work"), chosen);
}

#[test]
fn an_sdk_is_installed_from_its_module_zip() {
    let desk = desk("package");
    let generated = desk.host_sdk("go", &format!("--go-modules {REPOSITORY}/go@v1.2.0"));
    fs::rename(generated.dir, desk.folder("repository").dir.join("go")).unwrap();
    publish(&desk, &["go/host", "go/pentaform"]);
    fs::remove_dir_all(desk.0.dir.join("repository")).unwrap();

    let project = desk.folder("empty");
    go(&project, "mod init example.com/empty");
    go(&project, &format!("get {REPOSITORY}/go/host@v1.2.0"));
    let manifest = "format = 1\nname = 'empty'\nlanguage = 'go'\n[packages.host]\nsource = 'host'";
    project.write("pentaform.toml", manifest);
    let imports = [
        r#""acme.test/infra/go/host""#,
        r#"pf "acme.test/infra/go/pentaform""#,
    ];
    let value =
        r#"ctx.Output("n", host.NewValue(ctx, "value", host.ValueArgs{Input: 7}).Output())"#;
    write_program(&project, &imports, value);
    assert_eq!(outputs_of_up(&project), json!({"n": 7}));

    write_program(
        &project,
        &imports,
        r#"host.NewFile(ctx, "file", host.FileArgs{})"#,
    );
    project.try_run("preview").expect(1).says("main.go:7");
}

#[test]
fn the_manuals_samples_compile_and_its_test_passes() {
    let desk = desk("manual");
    let project = desk.project("go", "manual");
    let aws = repository().join("schema/packages/aws.json");
    fs::copy(aws, project.dir.join("aws.json")).unwrap();
    project.run("add schema:aws.json --only ec2.SpotFleetRequest");
    copy_tree(&repository().join("tests/manual/go"), &project.dir);
    go(&project, "vet ./...");
    assert!(go(&project, "test -v ./...").contains("--- PASS"));
}
