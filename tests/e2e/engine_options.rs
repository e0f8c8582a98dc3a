//! Each option of the engine's commands, through the binary, and what a run looks like.

use std::os::unix::process::CommandExt;

use serde_json::json;

use crate::project::Project;

const TWO_FILES: &str = r#"
text = pf.config.get("text", "one")
a = host.File("a", path=pf.config.get("path", "a"), content=text)
host.File("b", path="b", content=pf.format("{} after {}", text, a.path))
pf.output("size", a.size)
"#;

fn deployed(name: &str) -> Project {
    let project = Project::python(name, TWO_FILES);
    project.run("up --yes");
    project
}

fn contents(project: &Project) -> [String; 2] {
    ["a", "b"].map(|path| project.read(path).unwrap())
}

#[test]
fn target_exclude_and_replace_choose_what_changes() {
    let project = deployed("target");
    project.run("config set text two");
    project.run("up --yes --target a");
    assert_eq!(contents(&project), ["two", "one after a"]);
    project.run("config set text three");
    project.run("up --yes --exclude a");
    assert_eq!(contents(&project), ["two", "three after a"]);
    let done = project.event("up --yes --replace b", "done");
    assert_eq!(done["totals"], json!({"update": 1, "replace": 1}));
}

#[test]
fn drift_is_seen_only_by_a_refresh() {
    let project = deployed("refresh");
    project.write("a", "drifted");
    project.run("preview --expect-no-changes");
    project.run("up --yes --refresh");
    assert_eq!(project.read("a").unwrap(), "one");
    project.write("a", "drifted");
    project.run("refresh --yes").says(r#""one" -> "drifted""#);
    project.try_run("preview --expect-no-changes").expect(3);
}

#[test]
fn an_imported_object_is_protected_until_it_is_declared() {
    let project = Project::python("import", "");
    project.write("found", "as it was");
    project.tool("chmod", "640 found").expect(0);
    project.run("import host.File found found --yes");
    project.try_run("up --yes").expect(1).says("protected");
    project.program("host.File('found', path='found', content='as it was', mode='0640')");
    project.run("preview --expect-no-changes");
}

#[test]
fn a_saved_plan_is_applied_once_and_as_it_is() {
    let project = Project::python("saved-plan", TWO_FILES);
    project.run("preview --save-plan plan.json");
    project.run("config set text other");
    let departed = project.try_run("up --plan plan.json").expect(1);
    departed.says("not as in the saved plan");
    project.run("config rm text");
    project.run("up --plan plan.json");
    assert_eq!(contents(&project), ["one", "one after a"]);
    project
        .try_run("up --plan plan.json")
        .expect(1)
        .says("stale");
}

#[test]
fn run_program_takes_a_providers_configuration_again() {
    let program = "print('the program ran')\n\
                   own = host.Provider('own')\n\
                   host.File('a', path='a', content='a', opts=pf.ResourceOptions(provider=own))";
    let project = Project::python("run-program", program);
    project.run("up --yes");
    assert!(
        !project
            .run("refresh --yes")
            .stdout
            .contains("the program ran")
    );
    project
        .run("refresh --yes --run-program")
        .says("the program ran");
    project
        .run("destroy --yes --run-program")
        .says("the program ran");
    assert_eq!((project.read("a"), project.statuses()), (None, vec![]));
}

#[test]
fn a_failure_stops_the_run_unless_it_is_told_to_go_on() {
    let program = "bad = host.Command('bad', create='echo no such thing >&2; exit 7')\n\
                   host.File('needs', path='needs', content=bad.stdout)\n\
                   host.File('free', path='free', content='free')";
    let project = Project::python("failure", program);
    let failed = project.try_run("up --yes --parallel 1").expect(1);
    // A step that takes a second has its time after it.
    let untimed = |line: &str| match line.ends_with(" s)") {
        true => format!("{}\n", line.rsplit_once(" (").unwrap().0),
        false => format!("{line}\n"),
    };
    insta::assert_snapshot!(
        "failed_step",
        String::from_iter(failed.text().lines().map(untimed))
    );
    assert_eq!(project.read("free"), None);
    project
        .try_run("up --yes --parallel 1 --continue-on-error")
        .expect(1);
    assert_eq!(project.read("free").unwrap(), "free");
    assert_eq!(project.read("needs"), None);

    project.program("host.File('a', path='a', content='a', mode='rw')\nhost.Password('p', length=pf.untyped('long'))");
    insta::assert_snapshot!("bad_inputs", project.try_run("preview").expect(1).text());
}

#[test]
fn a_replacement_is_shown_with_its_cause() {
    let project = deployed("replacement");
    project.run("config set path elsewhere");
    insta::assert_snapshot!("replacement", project.run("preview").text());
}

#[test]
fn a_markdown_preview_needs_only_read_access_and_keeps_names_as_text() {
    let project = deployed("markdown");
    let awkward = r#"print("noise")
host.File("```<img src=x> @all", path="c", content=pf.secret("hush-hush"))
pf.output("\n````\n# heading", "[link](x)")
pf.log.warning("*mind* this")"#;
    project.program(&format!("{TWO_FILES}{awkward}"));
    let without_privilege = |arguments| {
        let mut command = project.command(env!("CARGO_BIN_EXE_pentaform"), arguments);
        // SAFETY: `prctl` is safe between fork and exec. It fails for all but root, who alone
        // would otherwise ignore permissions.
        #[cfg(target_os = "linux")]
        unsafe {
            const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
            command.pre_exec(|| {
                libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
                Ok(())
            });
        }
        let output = command.output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    project.tool("chmod", "-R a-w .pentaform/state").expect(0);
    let [page, said] = without_privilege("preview --format markdown");
    let [_, refusal] = without_privilege("up --yes");
    project.tool("chmod", "-R u+w .pentaform/state").expect(0);
    assert!(refusal.contains("Permission denied"), "{refusal}");
    assert!(said.contains("noise") && !said.contains("error"), "{said}");
    insta::assert_snapshot!("markdown", page);

    project.program("host.File('a', path='a', content='a', mode='rw')");
    let failed = project.try_run("preview --format markdown").expect(1);
    assert!(
        failed
            .stdout
            .starts_with("### Stack `dev`: the preview failed\n\n```text\n")
    );
}
