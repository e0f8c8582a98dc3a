//! Follows a run of the engine, and shows it in the form that was asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use pentaform_runtime::report::{Action, Event, Frontend, Plan, Progress};
use pentaform_runtime::{Error, Value};
use serde::Serialize;
use serde_json::json;

use super::live::{self, Shown, scroll};
use super::operations::{self, Operations};
use super::plan::{self, Tense};
use super::{BOLD, DIM, confirm, lock, markdown, printable};
use crate::report;

#[derive(Clone, PartialEq)]
pub enum Form {
    Text,
    Events,
    /// Standard output is only a page about this stack.
    Markdown(String),
}

pub struct Terminal {
    pub form: Form,
    pub show_secrets: bool,
    /// `--yes`: every plan is approved.
    pub yes: bool,
    /// A preview ends with its plan, so the planned outputs go there.
    pub is_preview: bool,
    /// Set while a question is open, and by the first interrupt.
    pub exit_on_interrupt: Arc<AtomicBool>,
    operations: Arc<Mutex<Operations>>,
    /// The stage of the run that is on the screen.
    stage: Mutex<Option<Shown>>,
    /// Kept for the page of Markdown.
    warnings: Mutex<Vec<String>>,
}

#[derive(Serialize)]
struct Timed<'a> {
    #[serde(flatten)]
    event: &'a Event<'a>,
    seconds: f64,
}

impl Terminal {
    pub fn new(form: Form) -> Terminal {
        let operations = Arc::default();
        if form == Form::Text && !live::is_on() {
            operations::remind(&operations);
        }
        Terminal {
            form,
            show_secrets: false,
            yes: false,
            is_preview: false,
            exit_on_interrupt: Arc::default(),
            operations,
            stage: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    /// Says what the run is doing until it has a plan.
    pub fn begin(&self, what: &str) {
        *lock(&self.stage) = Some(live::busy(what));
    }

    /// Closes a run that has succeeded.
    pub fn done(&self, done: &Plan) {
        *lock(&self.stage) = None;
        let done = &*self.visible(done);
        if self.form == Form::Events {
            let outputs = Value::Object(done.outputs.clone()).to_json();
            report::event(&json!({"event": "done", "totals": done.totals(), "outputs": outputs}));
        } else if !self.is_preview {
            scroll(&plan::outputs(&done.outputs));
            if done.has_changes() {
                let totals = plan::totals(&done.totals(), Tense::Done);
                scroll(&format!("\n{BOLD}Done:{BOLD:#} {totals}.\n"));
            }
        }
    }

    pub fn failed(&self, error: &Error) {
        *lock(&self.stage) = None;
        let finished = self.finished();
        match &self.form {
            Form::Markdown(stack) => {
                let errors = error.to_string();
                scroll(&markdown::failure(stack, &errors, &lock(&self.warnings)));
            }
            Form::Text if !finished.is_empty() => {
                let totals = plan::totals(&finished, Tense::Done);
                scroll(&format!("\n{BOLD}Done in part:{BOLD:#} {totals}.\n"));
            }
            Form::Text | Form::Events => {}
        }
        error.0.iter().for_each(report::diagnostic);
    }

    /// How many operations have succeeded so far.
    pub fn finished(&self) -> BTreeMap<Action, usize> {
        lock(&self.operations).finished.clone()
    }

    fn visible<'a>(&self, plan: &'a Plan) -> Cow<'a, Plan> {
        match self.show_secrets {
            true => Cow::Owned(plan.revealed()),
            false => Cow::Borrowed(plan),
        }
    }

    fn show_operations(&self) {
        if live::is_on() {
            lock(&self.stage).get_or_insert_with(|| live::show(self.operations.clone()));
        }
    }

    fn planned(&self, plan: &Plan) {
        *lock(&self.stage) = None;
        lock(&self.operations).expect(plan);
        let plan = &*self.visible(plan);
        match &self.form {
            Form::Text => scroll(&plan::render(plan, self.is_preview)),
            Form::Events => report::event(&Event::Plan(plan)),
            Form::Markdown(stack) => scroll(&markdown::plan(stack, plan, &lock(&self.warnings))),
        }
    }

    fn ended(&self, event: &Event, progress: &Progress, succeeded: bool) {
        let took = lock(&self.operations).end(progress, succeeded, Instant::now());
        if self.form == Form::Events {
            let seconds = took.as_millis() as f64 / 1000.0;
            return report::event(&Timed { event, seconds });
        }
        self.show_operations();
        scroll(&operations::ended(progress, succeeded, took));
    }
}

impl Frontend for Terminal {
    fn event(&self, event: Event) {
        if let Event::Started(progress) = event {
            lock(&self.operations).start(progress, Instant::now());
        }
        match (&event, &self.form) {
            (Event::Plan(plan), _) => self.planned(plan),
            (Event::Finished(progress), _) => self.ended(&event, progress, true),
            (Event::Failed(progress), _) => self.ended(&event, progress, false),
            (Event::Warning { message }, form) => {
                report::warn(message);
                if let Form::Markdown(_) = form {
                    lock(&self.warnings).push(message.clone());
                }
            }
            (_, Form::Events) => report::event(&event),
            (Event::Started(_), _) if live::is_on() => self.show_operations(),
            (Event::Started(progress), _) => scroll(&operations::started(progress)),
            (Event::Print { text }, Form::Text) => scroll(&format!("{text}\n")),
            (Event::Info { message }, Form::Text) => {
                scroll(&format!("{DIM}info:{DIM:#} {}\n", printable(message)));
            }
            (Event::Print { text } | Event::Info { message: text }, _) => report::tell(text),
        }
    }

    fn approve(&self, plan: &Plan) -> bool {
        let before = (!self.yes).then(|| self.exit_on_interrupt.swap(true, Ordering::SeqCst));
        let approved = confirm(self.yes);
        before.inspect(|before| self.exit_on_interrupt.store(*before, Ordering::SeqCst));
        if plan.late {
            self.show_operations();
        }
        approved
    }
}
