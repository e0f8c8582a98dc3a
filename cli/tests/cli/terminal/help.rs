use std::process::Command;

use insta::assert_snapshot;

use super::transcript;
use crate::support::Sandbox;

#[test]
fn help_has_examples() {
    assert_snapshot!(transcript(&Sandbox::new(), &["--help", "up --help"]));
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run("completions bash").success());
    let complete = |line: &str| {
        let ask = r#". ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _pentaform "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
            printf %s "${COMPREPLY[*]}""#;
        let mut bash = Command::new("bash");
        bash.current_dir(sandbox.path("."));
        bash.args(["-c", ask, "-"]).args(line.split(' '));
        sandbox.finish(&mut bash).success()
    };
    assert_eq!(complete("pentaform m"), "man");
    assert_eq!(complete("pentaform state un"), "unprotect untaint");
    assert_eq!(complete("pentaform up --con"), "--continue-on-error");
    assert_eq!(complete("pentaform new py"), "python");
    assert_eq!(complete("pentaform generate --lang t"), "typescript");
}

#[test]
fn there_is_a_man_page_for_each_command() {
    let sandbox = Sandbox::new();
    sandbox.run("man --out pages").success();
    let page = sandbox.run("man state move").success();
    assert_eq!(page, sandbox.read("pages/pentaform-state-move.1"));
    assert!(page.contains(r"\-\-no\-parent") && page.contains("pentaform state move db database"));
    let main = sandbox.run("man").success().replace(r"\-", "-");
    let referred = Vec::from_iter(main.lines().filter_map(|line| line.strip_suffix("(1)")));
    assert!(referred.contains(&"pentaform-up"), "{main}");
    for name in referred {
        assert!(sandbox.path(&format!("pages/{name}.1")).exists(), "{name}");
    }
    assert!(!sandbox.path("pages/pentaform-mock.1").exists());
}
