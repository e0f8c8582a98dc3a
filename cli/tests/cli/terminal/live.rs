//! Runs on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Child, Command};
use std::ptr::null_mut;

use super::project;
use crate::support::Sandbox;

const GATED: &str = r#"
resources:
  a-name-that-is-far-too-long-for-the-window-7:
    type: host.Command
    properties: {create: "until [ -e gate ]; do sleep 0.05; done"}
    options: {timeouts: {create: 120}}
"#;
const GREEN: &str = "\x1b[32m";

struct Window {
    child: Child,
    terminal: File,
    seen: Vec<u8>,
}

impl Window {
    fn open(mut command: Command, columns: u16) -> Window {
        let (mut ours, mut theirs) = (0, 0);
        let mut size = libc::winsize {
            ws_row: 6,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        // SAFETY: the pointers are valid, and nothing else owns the two new descriptors.
        let [terminal, theirs] = unsafe {
            let (name, modes) = (null_mut(), null_mut());
            assert_eq!(
                libc::openpty(&mut ours, &mut theirs, name, modes, &raw mut size),
                0
            );
            // The clones, unlike the originals, are closed in the processes of other tests.
            [ours, theirs].map(|it| File::from_raw_fd(it).try_clone().unwrap())
        };
        let stream = || theirs.try_clone().unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream());
        Window {
            child: command.env("TERM", "xterm").spawn().unwrap(),
            terminal,
            seen: Vec::new(),
        }
    }

    /// All that has been written, once `text` is among it.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            let seen = String::from_utf8_lossy(&self.seen).into_owned();
            if seen.contains(text) {
                return seen;
            }
            let mut more = [0; 4096];
            let length = self.terminal.read(&mut more).unwrap_or(0);
            assert!(length > 0, "no {text:?} in {seen:?}");
            self.seen.extend(&more[..length]);
        }
    }
}

#[test]
fn up_asks_and_then_shows_each_operation_with_its_time() {
    let sandbox = project(GATED);
    let mut command = sandbox.command();
    command.arg("up").env_remove("NO_COLOR");
    let mut window = Window::open(command, 40);
    assert!(window.wait_for("[y/N]").contains(GREEN));
    window.terminal.write_all(b"y\n").unwrap();
    window.wait_for("0 of 1 done, 1 running");
    let seen = window.wait_for("window-7\" (");
    assert!(
        seen.contains("  creating ho") && seen.contains('…'),
        "{seen:?}"
    );
    sandbox.write("gate", "");
    window.wait_for("1 created.");
    assert!(window.child.wait().unwrap().success());
}

#[test]
fn no_color_leaves_progress_and_no_colour() {
    let sandbox = project(GATED);
    let mut command = sandbox.command();
    command.args(["up", "--yes"]);
    let mut window = Window::open(command, 80);
    window.wait_for("1 running");
    sandbox.write("gate", "");
    let seen = window.wait_for("Done: 1 created.");
    let ends = seen.split("\x1b[").skip(1);
    let mut ends = ends.map(|code| code.chars().find(char::is_ascii_alphabetic));
    assert!(ends.all(|end| end != Some('m')), "{seen:?}");
    assert!(window.child.wait().unwrap().success());
}

#[test]
fn a_long_generation_says_what_it_is_doing() {
    let sandbox = Sandbox::new();
    // A named pipe holds the command up until the schema is written.
    let mut pipe = Command::new("mkfifo");
    assert!(
        pipe.arg(sandbox.path("slow.json"))
            .status()
            .unwrap()
            .success()
    );
    let mut command = sandbox.command();
    command.args(["generate", "slow.json", "--out", "sdks", "--lang", "go"]);
    let mut window = Window::open(command, 80);
    window.wait_for("Reading slow.json");
    sandbox.write("slow.json", r#"{"name": "slow", "version": "1.0.0"}"#);
    assert!(window.child.wait().unwrap().success());
}
