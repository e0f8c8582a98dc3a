//! Python projects among Python's own tools. What they install comes from wheels built here.

use std::os::unix::fs::symlink;
use std::{env, fs};

use serde_json::json;

use super::{Desk, outputs_of_up, pinned};
use crate::project::{Project, Ran, copy_tree, repository};

const USES_GREETING: &str =
    "import greeting\nimport pentaform as pf\n\npf.output('text', greeting.TEXT)\n";

/// With uv on PATH, and its folder `wheels` in place of an index.
fn desk(name: &str) -> Desk {
    let mut desk = Desk::new(&format!("python {name}"));
    let (bin, wheels) = (desk.folder("bin").dir, desk.folder("wheels").dir);
    symlink(pinned("packaging/bin/uv"), bin.join("uv")).unwrap();
    let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
    let cache = wheels.with_file_name("uv-cache");
    let settings = [
        ("PATH", path.as_str()),
        ("PIP_FIND_LINKS", "../wheels"),
        ("PIP_NO_INDEX", "1"),
        ("UV_CACHE_DIR", cache.to_str().unwrap()),
        ("UV_FIND_LINKS", "../wheels"),
        ("UV_OFFLINE", "1"),
        ("UV_PYTHON_DOWNLOADS", "never"),
        ("VIRTUAL_ENV", ""),
    ];
    desk.0.env = settings.map(|(name, it)| (name, it.to_owned())).into();
    desk
}

#[track_caller]
fn packaging(project: &Project, tool: &str, arguments: &str) -> Ran {
    let tool = pinned("packaging/bin").join(tool);
    project.tool(tool.to_str().unwrap(), arguments)
}

#[track_caller]
fn uv(project: &Project, arguments: &str) -> Ran {
    packaging(project, "uv", arguments).expect(0)
}

/// Builds a source distribution, and from that a wheel.
#[track_caller]
fn pack(desk: &Desk, folder: &str) {
    let mut builder = desk.folder("wheels");
    (builder.env).push((
        "UV_PYTHON",
        pinned("packaging/bin/python").display().to_string(),
    ));
    uv(
        &builder,
        &format!("build --no-build-isolation --out-dir . ../{folder}"),
    );
}

fn publish_greeting(desk: &Desk) {
    let package = desk.folder("greeting");
    package.write("greeting.py", "TEXT = 'hello'\n");
    let manifest = "[build-system]\nrequires = []\nbuild-backend = 'flit_core.buildapi'\n\
                    [project]\nname = 'greeting'\nversion = '1'\ndescription = ''\n";
    package.write("pyproject.toml", manifest);
    pack(desk, "greeting");
}

fn pyright(project: &Project) -> Ran {
    let pyright = pinned("pyright/node_modules/.bin/pyright");
    project.tool(pyright.to_str().unwrap(), "--warnings")
}

#[test]
fn mypy_and_pyright_know_a_fresh_project_and_what_is_added() {
    let desk = desk("editors");
    let project = desk.project("python", "shop");
    desk.library("python", "vault");
    let aws = repository().join("schema/packages/aws.json");
    fs::copy(aws, project.dir.join("aws.json")).unwrap();
    project.tool("mypy", "").expect(0);

    project.run("add schema:aws.json");
    project.run("add library:../vault");
    let wrong = "import pentaform_aws as aws\nimport vault\n\n\
                 aws.ec2.LaunchTemplate('a', image_id=1)\nvault.SecretFile('b', path=2)\n";
    project.write("wrong.py", wrong);
    let checked = pyright(&project).expect(1);
    for expected in ["wrong.py:4:", "wrong.py:5:", "2 errors, 0 warnings"] {
        checked.says(expected);
    }

    // mypy stops at a file that it cannot parse, so this shows which modules it reads.
    project.write("sdks/python/aws/pentaform_aws/iam/_role.py", "(");
    let checked = project.tool("mypy", "").expect(1);
    for expected in [
        "Argument \"image_id\"",
        "Argument \"path\"",
        "Found 2 errors",
    ] {
        checked.says(expected);
    }
    project.write("wrong.py", &format!("{wrong}aws.iam.Role\n"));
    project.tool("mypy", "").expect(2).says("_role.py");
}

#[test]
fn what_uv_adds_serves_the_program_its_tests_and_a_clone() {
    let desk = desk("uv");
    publish_greeting(&desk);
    let project = desk.project("python", "shop");
    project.write("__main__.py", USES_GREETING);
    project
        .try_run("up --yes")
        .expect(1)
        .says("No module named 'greeting'");

    uv(&project, "add greeting");
    let manifest = project.read("pyproject.toml");
    project.run("install");
    uv(&project, "sync --locked");
    assert_eq!(outputs_of_up(&project), json!({"text": "hello"}));
    assert_eq!(project.read("pyproject.toml"), manifest);
    uv(&project, "run python -m pentaform_host._file");
    symlink(
        env!("CARGO_BIN_EXE_pentaform"),
        desk.0.dir.join("bin/pentaform"),
    )
    .unwrap();
    uv(&project, "run pentaform preview --expect-no-changes");

    let clone = desk.git_clone(&project, "clone");
    clone.run("install");
    assert_eq!(outputs_of_up(&clone), json!({"text": "hello"}));
}

#[test]
fn pip_installs_a_projects_dependencies_in_its_own_environment_or_the_active_one() {
    let desk = desk("pip");
    publish_greeting(&desk);
    let mut project = desk.project("python", "shop");
    let program = format!("{USES_GREETING}pf.output('from', greeting.__file__)\n");
    project.write("__main__.py", &program);
    let assert_is_from = |project: &Project, folder: &str| {
        let outputs = outputs_of_up(project);
        assert!(
            outputs["from"].as_str().unwrap().contains(folder),
            "{outputs}"
        );
    };
    project.write("requirements.txt", "greeting==1\n");
    project.run("install");
    assert_is_from(&project, "/shop/.venv/");

    uv(&desk.0, "venv shared");
    let shared = desk.0.dir.join("shared");
    project
        .env
        .push(("VIRTUAL_ENV", shared.display().to_string()));
    fs::remove_file(project.dir.join("requirements.txt")).unwrap();
    project.write("pyproject.toml", "[project]\ndependencies = ['greeting']\n");
    project.run("install");
    assert_is_from(&project, "/shared/");
    let sdks = project.tool(
        shared.join("bin/python").to_str().unwrap(),
        "-m pentaform_host._file",
    );
    sdks.expect(1).says("No module named 'pentaform_host'");
}

#[test]
fn two_projects_use_a_library_each_with_its_own_core_and_sdks() {
    let desk = desk("library");
    let library = desk.library("python", "key-store");
    packaging(&library, "pytest", "").expect(0).says("1 passed");
    library.tool("mypy", "").expect(0);
    library
        .tool("ruff", "format --isolated --check --exclude sdks")
        .expect(0);
    pack(&desk, "key-store");
    let program = "import key_store, os, sys\nimport pentaform as pf\n\
                   pf.output('path', key_store.SecretFile('key', path='key.txt').path)\n\
                   ours = [it for name, it in sys.modules.items() if name.startswith('pentaform')]\n\
                   homes = {os.path.realpath(it.__file__).split('/sdks/')[0] for it in ours}\n\
                   pf.output('homes', sorted(homes))\n";

    for (name, source) in [
        ("beside", "../key-store"),
        ("packed", "libraries/key_store"),
    ] {
        let project = desk.project("python", name);
        // The host package comes from the library alone.
        let manifest = format!("format = 1\nname = '{name}'\nlanguage = 'python'\n");
        project.write("pentaform.toml", &manifest);
        if name == "packed" {
            uv(&project, "pip install --target libraries key-store");
        }
        project.run(&format!("add library:{source}"));
        project.write("__main__.py", program);
        let home = project.dir.canonicalize().unwrap();
        assert_eq!(
            outputs_of_up(&project),
            json!({"path": "key.txt", "homes": [home]})
        );
        assert_eq!(project.read("key.txt").unwrap().len(), 24);

        project.write("pentaform.toml", &manifest);
        project
            .try_run("preview")
            .expect(1)
            .says("No module named 'key_store'");
    }
}

#[test]
fn an_sdk_runs_from_its_wheel() {
    let desk = desk("wheels");
    desk.host_sdk("python", "");
    pack(&desk, "generated/python/pentaform");
    pack(&desk, "generated/python/host");
    fs::remove_dir_all(desk.0.dir.join("generated")).unwrap();

    let project = desk.folder("empty");
    uv(&project, "venv");
    uv(&project, "pip install pentaform-host");
    let manifest =
        "format = 1\nname = 'a'\nlanguage = 'python'\n[packages.host]\nsource = 'host'\n";
    project.write("pentaform.toml", manifest);
    let program = "import pentaform.testing\nimport pentaform_host as host\n\
                   run = pentaform.testing.run(lambda: host.Value('a', input=7))\n\
                   print(run.resource('a').inputs, 'site-packages' in host.__file__)\n\
                   wrong = lambda: host.Password('b', length='long')\n";
    project.write("program.py", program);
    uv(&project, "run program.py").says("{'input': 7} True");
    let checked = project.tool("mypy", "--python-executable .venv/bin/python program.py");
    checked.expect(1).says("Argument \"length\"");
}

#[test]
fn the_manuals_samples_are_typed_and_its_test_passes() {
    let mut project = desk("manual").project("python", "manual");
    copy_tree(&repository().join("tests/manual/python"), &project.dir);
    copy_tree(
        &repository().join("schema/packages"),
        &project.dir.join("schemas"),
    );
    for package in ["ack", "aws"] {
        project.run(&format!("add schema:schemas/{package}.json"));
    }
    project.run("add kubernetes");
    project.tool("mypy", "").expect(0);
    project
        .env
        .push(("PYTHONPATH", "sdks/python/_site".to_owned()));
    project
        .tool("python", "-m unittest -v")
        .expect(0)
        .says("... ok");
}
