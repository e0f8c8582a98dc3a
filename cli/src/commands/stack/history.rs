//! `pentaform stack history`.

use anyhow::Result;
use pentaform_runtime::state::{PastRun, RunResult};

use crate::args::Global;
use crate::display::{Tense, totals};
use crate::report;
use crate::stack::Stack;

pub fn run(global: &Global) -> Result<()> {
    let stack = Stack::here(&global.stack)?;
    let mut runs = stack.export(&mut *stack.store()?)?.history()?;
    runs.reverse();
    let widest = |text: fn(&PastRun) -> &String| {
        let widths = runs.iter().map(|run| text(run).chars().count());
        widths.max().unwrap_or_default()
    };
    let (commands, users) = (widest(|run| &run.command), widest(|run| &run.user));
    let line = |run: &PastRun| {
        let result = match run.result {
            RunResult::Succeeded => "succeeded",
            RunResult::Failed => "failed",
            RunResult::Unfinished => "unfinished",
        };
        let (time, command, user) = (&run.time, &run.command, &run.user);
        let totals = totals(&run.totals, Tense::Done);
        let line = format!("{time}  {command:commands$}  {user:users$}  {result:10}  {totals}");
        line.trim_end().to_owned()
    };
    let text = if runs.is_empty() {
        format!("No run has changed the stack `{}`.", stack.name)
    } else {
        runs.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    Ok(report::result(&runs, text)?)
}
