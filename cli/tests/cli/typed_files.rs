//! Files as people type and save them, and the folders that they keep them in.

use std::fs;

use insta::assert_snapshot;

use crate::support::Sandbox;

const PROBE: &str = include_str!("../../../tests/conformance/probe.json");
const CRDS: &str = include_str!("../../../tests/schemas/crds/bakery.yaml");
const HEAD: &str = "format = 1\nname = \"shop\"\nlanguage = \"yaml\"\n";
const PROGRAM: &str = "\
config:
  banner: {}
resources:
  note:
    type: host.File
    properties:
      path: note.txt
      content: |
        Voilà
        ${banner}
";

fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    let host = "[packages.host]\nsource = \"host\"\n";
    sandbox.write("pentaform.toml", format!("{HEAD}{host}"));
    sandbox.write("pentaform.dev.toml", "banner = \"\"\"\nété\nhiver\"\"\"\n");
    sandbox.write("main.yaml", PROGRAM);
    sandbox
}

fn as_notepad_saves(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()
}

fn as_powershell_redirects(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_file_gives_the_same_result_when_saved_on_windows() {
    for save in [as_notepad_saves, as_powershell_redirects] {
        let sandbox = shop();
        sandbox.write("crds.yaml", CRDS);
        sandbox.run("add crd:crds.yaml").success();
        sandbox.run("preview --save-plan plan.json").success();
        let lock = sandbox.read("pentaform.lock");
        let own = ["pentaform.toml", "pentaform.dev.toml", "pentaform.lock"];
        for file in own
            .into_iter()
            .chain(["main.yaml", "crds.yaml", "plan.json"])
        {
            sandbox.write(file, save(&sandbox.read(file)));
        }
        sandbox.run("up --plan plan.json").success();
        assert_eq!(sandbox.read("note.txt"), "Voilà\nété\nhiver\n");
        assert_eq!(
            fs::read(sandbox.path("pentaform.lock")).unwrap(),
            save(&lock)
        );

        sandbox.write("dev.json", save(&sandbox.run("stack export").success()));
        fs::remove_dir_all(sandbox.path(".pentaform")).unwrap();
        sandbox.run("stack import dev.json").success();
        sandbox.run("preview --expect-no-changes").success();
    }
}

#[test]
fn a_value_keeps_its_own_line_ends_whatever_the_file_has() {
    for file in ["# Ours.\n", "# Ours.\r\n"] {
        let sandbox = shop();
        sandbox.write("pentaform.dev.toml", file);
        let mut set = sandbox.command();
        set.args(["config", "set", "banner", "a\r\nb\nc"]);
        sandbox.finish(&mut set).success();
        assert_eq!(sandbox.run("config get banner").success(), "a\r\nb\nc\n");
    }
}

#[test]
fn characters_that_only_look_right_are_named() {
    let files: [(&str, &[u8]); 4] = [
        ("pentaform.dev.toml", "banner =\u{a0}'a'\n".as_bytes()),
        ("pentaform.dev.toml", "banner = “a”\n".as_bytes()),
        ("pentaform.dev.toml", b"banner = '\xe9t\xe9'\n"),
        ("main.yaml", "outputs:\n  a:\u{a0}1\n\n  b: 2\n".as_bytes()),
    ];
    let errors = files.map(|(file, bytes)| {
        let sandbox = shop();
        sandbox.write(file, bytes);
        sandbox.run("preview").failure()
    });
    let causes = [
        "no-break space",
        "curly quote",
        "not UTF-8",
        "no-break space",
    ];
    for (error, cause) in errors.iter().zip(causes) {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn add_leaves_each_comment_beside_what_it_is_about() {
    let sandbox = Sandbox::new();
    sandbox.write("probe.json", PROBE);
    let probe = "
  [packages.probe]
    source = 'schema:probe.json'  # ours
    only = [
      'net.Firewall'  # for the shop
    ]
    # provider = 'echo'";
    sandbox.write("pentaform.toml", format!("{HEAD}{probe}"));
    sandbox.run("add host").success();
    let more = "add schema:probe.json --only net.getZones";
    sandbox.run(more).success();
    assert_snapshot!(sandbox.read("pentaform.toml"), @r#"
    format = 1
    name = "shop"
    language = "yaml"

      [packages.probe]
        source = "schema:probe.json"  # ours
        only = [
          'net.Firewall',  # for the shop
          "net.getZones",
        ]
        # provider = 'echo'

    [packages.host]
    source = "host"
    "#);
}

#[test]
fn add_takes_packages_in_each_form_that_toml_has() {
    let forms = [
        "packages.host.source = 'host'\n",
        "packages = { host = { source = 'host' } }\n",
        "[packages]\nhost = { source = 'host' }\n",
    ];
    for form in forms {
        let sandbox = Sandbox::new();
        sandbox.write("pentaform.toml", format!("{HEAD}{form}"));
        sandbox.run("add kubernetes").success();
        let installed = sandbox.run("install").success();
        assert!(installed.contains("host 1.0.0, kubernetes"), "{installed}");
    }
}

#[test]
fn a_recipient_goes_together_with_its_comments() {
    let sandbox = shop();
    let key = |home: &str| {
        let mut command = sandbox.command();
        command.env("PENTAFORM_HOME", sandbox.path(home));
        let shown = sandbox.finish(command.args(["key", "new"])).success();
        shown.trim().to_owned()
    };
    let [ada, bob, eve] = [".home", "bob", "eve"].map(key);
    let list = format!("[\n  '{ada}', # laptop\n  # until May\n  '{bob}', # guest\n]");
    sandbox.write(
        "pentaform.dev.toml",
        format!("[pentaform]\nrecipients = {list}\n"),
    );
    sandbox.run("config set token x --secret").success();
    sandbox.run(&format!("key add {eve} --yes")).success();
    sandbox.run(&format!("key rm {bob} --yes")).success();
    let file = sandbox.read("pentaform.dev.toml");
    let list = format!("[\n  '{ada}', # laptop\n  \"{eve}\",\n]");
    assert!(file.contains(&list), "{file}");
}

#[test]
fn new_adds_to_a_gitignore_in_its_own_line_ends() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "/sdks/\r\nnotes.txt");
    let made = sandbox.run("new yaml .").success();
    assert!(made.contains(" in this folder. "), "{made}");
    let ignored = sandbox.read(".gitignore");
    assert!(
        ignored.starts_with("/sdks/\r\nnotes.txt\r\n/.pentaform/\r\n"),
        "{ignored:?}"
    );
}

#[test]
fn a_command_in_a_subfolder_is_about_the_project_and_its_paths_start_where_it_runs() {
    let sandbox = shop();
    sandbox.write("a/b/probe.json", PROBE);
    sandbox.write("a/schemas/none", "");
    let inside = |command: &str| sandbox.run(&format!("-C a/b {command}")).success();
    inside("add schema:probe.json --deps ../schemas --provider echo");
    let manifest = sandbox.read("pentaform.toml");
    let entry = "source = \"schema:a/b/probe.json\"\ndeps = \"a/schemas\"\n";
    assert!(manifest.contains(entry), "{manifest}");

    inside("stack new live");
    inside("stack select live");
    inside("config set banner hello");
    inside("preview --save-plan plan.json");
    inside("up --plan plan.json");
    assert_eq!(sandbox.read("note.txt"), "Voilà\nhello\n");
    assert!(sandbox.path(".pentaform/state/live.db").exists());
    let made = fs::read_dir(sandbox.path("a/b")).unwrap();
    let mut made = Vec::from_iter(made.map(|file| file.unwrap().file_name()));
    made.sort();
    assert_eq!(made, ["plan.json", "probe.json"]);
}

/// Each path is far longer than that of a Unix socket may be.
#[test]
fn deep_folders_with_spaces_and_accents_work() {
    let sandbox = Sandbox::new();
    let deep = |name: &str| format!("{}{name}", "Mes données d'été & co/".repeat(12));
    sandbox.write(&deep("temp/none"), "");
    let run = |arguments: &[&str]| {
        let mut command = sandbox.command();
        command.env("PENTAFORM_HOME", sandbox.path(&deep("home")));
        command.env("TMPDIR", sandbox.path(&deep("temp")));
        sandbox.finish(command.args(arguments)).success()
    };
    let project = deep("Café");
    run(&["new", "python", &project]);
    run(&["-C", &project, "config", "set", "token", "x", "--secret"]);
    run(&["-C", &project, "up", "--yes"]);
    run(&["-C", &project, "preview", "--expect-no-changes"]);
    assert!(sandbox.path(&deep("home/config/key.txt")).exists());
}
