//! What a run looks like: text for people, or one JSON event a line.

mod plan;

use std::collections::HashMap;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anstream::{eprintln, println};
use anstyle::{AnsiColor, Style};
use pentaform_runtime::report::{Event, Frontend, Plan, Progress};
use pentaform_runtime::state::Operation;
use pentaform_runtime::{Error, Urn};
use serde_json::json;

const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const RED: Style = AnsiColor::Red.on_default();
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

pub struct Terminal {
    json: bool,
    /// `--yes`: every plan is approved.
    yes: bool,
    /// A preview ends with its plan, so the planned outputs go there.
    is_preview: bool,
    started: Mutex<HashMap<Urn, Instant>>,
    /// Set while a question is open, and by the first interrupt.
    pub exit_on_interrupt: Arc<AtomicBool>,
}

impl Terminal {
    pub fn new(json: bool, yes: bool, is_preview: bool) -> Terminal {
        Terminal {
            json,
            yes,
            is_preview,
            started: Mutex::default(),
            exit_on_interrupt: Arc::default(),
        }
    }

    /// Closes a run that has been applied.
    pub fn done(&self, done: &Plan) {
        if self.json {
            let outputs = pentaform_runtime::Value::Object(done.outputs.clone()).to_json();
            println!(
                "{}",
                json!({"event": "done", "totals": done.totals(), "outputs": outputs})
            );
        } else {
            print(&plan::outputs(&done.outputs));
            if done.has_changes() {
                println!(
                    "\n{BOLD}Done:{BOLD:#} {}.",
                    plan::totals(done, plan::Tense::Done)
                );
            }
        }
    }

    pub fn failed(&self, error: &Error) {
        for diagnostic in &error.0 {
            if self.json {
                let mut event = json!(diagnostic);
                event["event"] = "error".into();
                println!("{event}");
            }
            let text = printable(&diagnostic.to_string()).replace('\n', "\n  ");
            eprintln!("{RED}{BOLD}error:{BOLD:#} {text}");
        }
    }

    fn progress(&self, progress: &Progress, outcome: Option<bool>) {
        let [doing, did] = match progress.operation {
            Operation::Create => ["creating", "created"],
            Operation::Update => ["updating", "updated"],
            Operation::Delete => ["deleting", "deleted"],
        };
        let Ok(mut started) = self.started.lock() else {
            return;
        };
        let label = printable(&progress.label);
        let Some(succeeded) = outcome else {
            started.insert(progress.urn.clone(), Instant::now());
            return println!("  {DIM}{doing:8} {label}{DIM:#}");
        };
        let took = started
            .remove(&progress.urn)
            .map(|start| start.elapsed().as_secs_f64());
        let took = took
            .filter(|seconds| *seconds >= 1.0)
            .map(|seconds| format!(" ({seconds:.0} s)"));
        let (style, word) = if succeeded {
            (GREEN, did)
        } else {
            (RED, "failed")
        };
        println!(
            "  {style}{word:8}{style:#} {label}{}",
            took.unwrap_or_default()
        );
    }
}

impl Frontend for Terminal {
    fn event(&self, event: Event) {
        if self.json {
            return println!("{}", json!(event));
        }
        match event {
            Event::Print { text } => println!("{text}"),
            Event::Info { message } => println!("{DIM}info:{DIM:#} {}", printable(&message)),
            Event::Warning { message } => eprintln!("{YELLOW}warning:{YELLOW:#} {message}"),
            Event::Plan(plan) => print(&plan::render(plan, self.is_preview)),
            Event::Started(progress) => self.progress(progress, None),
            Event::Finished(progress) => self.progress(progress, Some(true)),
            Event::Failed(progress) => self.progress(progress, Some(false)),
        }
    }

    fn approve(&self, _plan: &Plan) -> bool {
        if self.yes {
            return true;
        }
        if !std::io::stdin().is_terminal() {
            eprintln!("There is no terminal to ask on: pass --yes to make these changes.");
            return false;
        }
        anstream::eprint!("{BOLD}Make these changes?{BOLD:#} [y/N] ");
        let _ = std::io::stderr().flush();
        let mut answer = String::new();
        let before = self.exit_on_interrupt.swap(true, Ordering::SeqCst);
        let _ = std::io::stdin().read_line(&mut answer);
        self.exit_on_interrupt.store(before, Ordering::SeqCst);
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
    }
}

fn print(text: &str) {
    anstream::print!("{text}");
}

/// Names and messages come from programs and providers, and must not steer the terminal.
pub fn printable(text: &str) -> String {
    let is_plain = |c: char| !c.is_control() || c == '\n' || c == '\t';
    text.chars()
        .map(|c| {
            if is_plain(c) {
                c.to_string()
            } else {
                c.escape_default().to_string()
            }
        })
        .collect()
}
