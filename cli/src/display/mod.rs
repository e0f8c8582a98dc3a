//! What a run looks like: text for people, or one JSON event a line.

pub mod download;
mod markdown;
mod plan;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anstream::{eprintln, println};
use anstyle::{AnsiColor, Style};
use pentaform_runtime::report::{Action, Event, Frontend, Plan, Progress};
use pentaform_runtime::state::Operation;
use pentaform_runtime::{Error, Urn, Value};
use serde_json::json;

pub use plan::totals_done;

use crate::report::warn;

const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const RED: Style = AnsiColor::Red.on_default();
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

#[derive(clap::Args, Default)]
pub struct Look {
    /// Show secrets in property changes and outputs
    #[arg(long)]
    pub show_secrets: bool,
    /// Standard output is to be only a page of Markdown about this stack.
    #[arg(skip)]
    pub markdown: Option<String>,
}

pub struct Terminal {
    look: Look,
    /// Kept for the page of Markdown.
    warnings: Mutex<Vec<String>>,
    json: bool,
    /// `--yes`: every plan is approved.
    yes: bool,
    /// A preview ends with its plan, so the planned outputs go there.
    is_preview: bool,
    started: Mutex<HashMap<Urn, Instant>>,
    finished: Mutex<BTreeMap<Action, usize>>,
    /// Set while a question is open, and by the first interrupt.
    pub exit_on_interrupt: Arc<AtomicBool>,
}

impl Terminal {
    pub fn new(json: bool, yes: bool, is_preview: bool, look: Look) -> Terminal {
        Terminal {
            look,
            warnings: Mutex::default(),
            json,
            yes,
            is_preview,
            started: Mutex::default(),
            finished: Mutex::default(),
            exit_on_interrupt: Arc::default(),
        }
    }

    /// Closes a run that has been applied.
    pub fn done(&self, done: &Plan) {
        let done = &*self.visible(done);
        if self.json {
            let outputs = Value::Object(done.outputs.clone()).to_json();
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

    fn visible<'a>(&self, plan: &'a Plan) -> Cow<'a, Plan> {
        match self.look.show_secrets {
            true => Cow::Owned(plan.revealed()),
            false => Cow::Borrowed(plan),
        }
    }

    fn take_warnings(&self) -> Vec<String> {
        let warnings = self.warnings.lock();
        warnings.map_or(Vec::new(), |mut all| std::mem::take(&mut all))
    }

    /// How many operations have succeeded so far.
    pub fn finished(&self) -> BTreeMap<Action, usize> {
        (self.finished.lock()).map_or(BTreeMap::new(), |finished| finished.clone())
    }

    pub fn failed(&self, error: &Error) {
        if let Some(stack) = &self.look.markdown {
            let errors = error.to_string();
            print(&markdown::failure(stack, &errors, &self.take_warnings()));
        }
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
        if let Event::Finished(progress) = event
            && let Ok(mut finished) = self.finished.lock()
        {
            let action = match progress.operation {
                Operation::Create => Action::Create,
                Operation::Update => Action::Update,
                Operation::Delete => Action::Delete,
            };
            *finished.entry(action).or_default() += 1;
        }
        let visible;
        let event = match event {
            Event::Plan(plan) => {
                visible = self.visible(plan);
                Event::Plan(&visible)
            }
            other => other,
        };
        if self.json {
            return println!("{}", json!(event));
        }
        if let Some(stack) = &self.look.markdown {
            return match event {
                Event::Plan(plan) => print(&markdown::plan(stack, plan, &self.take_warnings())),
                Event::Print { text } | Event::Info { message: text } => eprintln!("{text}"),
                Event::Warning { message } => {
                    warn(&message);
                    if let Ok(mut warnings) = self.warnings.lock() {
                        warnings.push(message);
                    }
                }
                Event::Started(_) | Event::Finished(_) | Event::Failed(_) => {}
            };
        }
        match event {
            Event::Print { text } => println!("{text}"),
            Event::Info { message } => println!("{DIM}info:{DIM:#} {}", printable(&message)),
            Event::Warning { message } => warn(message),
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
        let before = self.exit_on_interrupt.swap(true, Ordering::SeqCst);
        let approved = confirm(false);
        self.exit_on_interrupt.store(before, Ordering::SeqCst);
        approved
    }
}

/// Asks about the changes that have just been shown, unless `yes` has answered.
pub fn confirm(yes: bool) -> bool {
    if yes {
        return true;
    }
    if !std::io::stdin().is_terminal() {
        eprintln!("There is no terminal to ask on: pass --yes to make these changes.");
        return false;
    }
    anstream::eprint!("{BOLD}Make these changes?{BOLD:#} [y/N] ");
    let _ = std::io::stderr().flush();
    let mut answer = String::new();
    let _ = std::io::stdin().read_line(&mut answer);
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

pub fn shown(value: &Value, show_secrets: bool) -> serde_json::Value {
    match show_secrets {
        true => value.revealed().to_json(),
        false => value.to_json(),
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
