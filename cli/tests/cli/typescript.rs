//! The TypeScript toolchain and launcher, with the real Node.

use std::fs;

use crate::support::{Run, Sandbox};

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new typescript app").success();
    sandbox
}

fn up(sandbox: &Sandbox, program: &str) -> Run {
    let imports = "import * as pf from 'pentaform'; import * as host from '@pentaform/host';";
    sandbox.write("app/index.ts", format!("{imports}\n{program}\n"));
    sandbox.run("-C app up --yes")
}

#[test]
fn a_new_project_runs_with_nothing_installed_even_after_a_move() {
    let sandbox = project();
    fs::rename(sandbox.path("app"), sandbox.path("a #1 é")).unwrap();
    let arguments = ["-C", "a #1 é", "up", "--yes"];
    sandbox.finish(sandbox.command().args(arguments)).success();
    assert!(sandbox.read("a #1 é/settings.env").starts_with("PASSWORD="));
    let manifest = sandbox.read("a #1 é/package.json");
    assert!(manifest.contains(r#""@pentaform/host": "file:sdks/typescript/host""#));
}

#[test]
fn a_program_that_does_not_finish_deletes_nothing() {
    let sandbox = project();
    up(
        &sandbox,
        "new host.File('f', { path: 'kept', content: '' });",
    )
    .success();
    let cases = [
        (
            "await new Promise(() => {});",
            "the program awaits a promise that never settles",
        ),
        (
            "pf.literal(1).apply(() => new Promise(() => {}));",
            "a callback awaits a promise",
        ),
        ("Promise.reject(new Error('dropped'));", "Error: dropped"),
        (
            "setTimeout(() => { throw new Error('late'); }, 20);",
            "Error: late",
        ),
        (
            "pf.literal(1).apply(async () => { throw 'refused'; });",
            "refused",
        ),
        ("process.exit(0);", "before it had finished"),
        ("process.exitCode = 3;", "set the exit code 3"),
        ("const broken: = 1;", "index.ts:2"),
        (
            // The launcher's minute passes at once.
            "const later = setTimeout;
             globalThis.setTimeout = (work, ms) => later(work, ms / 1000);
             setInterval(() => {}, 1000);",
            "a timer keeps it from finishing after 60 seconds",
        ),
    ];
    for (program, expected) in cases {
        let error = up(&sandbox, program).failure();
        assert!(error.contains(expected), "{program}: {error}");
        assert!(sandbox.path("app/kept").exists(), "{program}");
    }
}

#[test]
fn work_that_is_not_awaited_still_counts() {
    let sandbox = project();
    let program = "
        import { setTimeout } from 'node:timers/promises';
        async function main() {
            await setTimeout(50);
            const { content } = await host.readFile({ path: 'pentaform.toml' });
            pf.output('start', pf.literal(content).apply((text) => setTimeout(20, text.slice(0, 6))));
        }
        main();";
    up(&sandbox, program).success();
    assert_eq!(
        sandbox.run("-C app output start").success().trim(),
        "format"
    );
}

#[test]
fn what_node_does_not_run_says_what_to_write() {
    let sandbox = project();
    sandbox.write("app/sizes/index.ts", "export interface Size {}");
    let cases = [
        ("enum Size { Small }", "write  const Size = {"),
        (
            "class Site { constructor(readonly name: string) {} }",
            "declare the field",
        ),
        ("import './sizes';", r#"with "sizes/index.ts""#),
        ("import './sizes/index.js';", r#"with "index.ts""#),
        (
            "import { Size } from './sizes/index.ts';",
            "`import type { Size }`",
        ),
        ("import '@pentaform/aws';", "`pentaform add`"),
        ("pf.output('text');", "use pf.literal"),
    ];
    for (program, expected) in cases {
        let error = up(&sandbox, program).failure();
        assert!(error.contains(expected), "{program}: {error}");
    }
}
