//! A plan as a tree, with each resource's property changes under it.

use std::collections::BTreeMap;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use anstyle::Style;
use pentaform_runtime::report::{Action, Difference, Plan, Step};
use pentaform_runtime::{Properties, Urn, Value};

use super::{BOLD, DIM, GREEN, RED, YELLOW, printable};

/// Longer values are cut, and longer lists and objects are spread over lines.
const WIDTH: usize = 100;
const LONGEST_TEXT: usize = 400;

#[derive(Clone, Copy)]
pub enum Tense {
    Planned,
    Done,
}

/// The sign, the colour, and the words for the plan and for the result.
fn look(action: Action) -> (&'static str, Style, &'static str, &'static str) {
    match action {
        Action::Create => ("+", GREEN, "to create", "created"),
        Action::Import => ("=", GREEN, "to import", "imported"),
        Action::Update => ("~", YELLOW, "to update", "updated"),
        Action::Replace => ("±", RED, "to replace", "replaced"),
        Action::Move => (">", YELLOW, "to move", "moved"),
        Action::Delete => ("-", RED, "to delete", "deleted"),
        Action::Forget => ("-", YELLOW, "to forget", "forgotten"),
        Action::Undetermined => ("?", YELLOW, "not yet determined", "not yet determined"),
        Action::Same => (" ", DIM, "unchanged", "unchanged"),
    }
}

pub fn totals(plan: &Plan, tense: Tense) -> String {
    counts(&plan.totals(), tense)
}

pub fn totals_done(totals: &BTreeMap<Action, usize>) -> String {
    counts(totals, Tense::Done)
}

fn counts(totals: &BTreeMap<Action, usize>, tense: Tense) -> String {
    let count = |(action, count): (&Action, &usize)| {
        let (_, _, planned, done) = look(*action);
        match tense {
            Tense::Planned => format!("{count} {planned}"),
            Tense::Done => format!("{count} {done}"),
        }
    };
    totals.iter().map(count).collect::<Vec<_>>().join(", ")
}

pub fn render(plan: &Plan, with_outputs: bool) -> String {
    let mut out = String::new();
    if plan.late {
        let _ = writeln!(
            out,
            "{BOLD}These steps were not in the approved plan:{BOLD:#}"
        );
    }
    for (depth, step) in tree(&plan.steps) {
        write_step(&mut out, depth, step);
    }
    if with_outputs {
        out += &outputs(&plan.outputs);
    }
    if !out.is_empty() {
        out.push('\n');
    }
    let totals = totals(plan, Tense::Planned);
    let _ = match (plan.has_changes(), plan.steps.len()) {
        (true, _) => writeln!(out, "{BOLD}Plan:{BOLD:#} {totals}."),
        (false, 0) => writeln!(out, "{BOLD}No changes.{BOLD:#}"),
        (false, _) => writeln!(out, "{BOLD}No changes:{BOLD:#} {totals}."),
    };
    if plan.incomplete {
        out += "The plan is incomplete: callbacks wait for values that are not known yet.\n";
    }
    out
}

pub fn outputs(outputs: &Properties) -> String {
    let mut out = String::new();
    if !outputs.is_empty() {
        let _ = writeln!(out, "\n{BOLD}Outputs:{BOLD:#}");
    }
    for (name, value) in outputs {
        let _ = writeln!(out, "  {}: {}", printable(name), shown(value, 1));
    }
    out
}

/// The changes and their ancestors, each child after its parent, with its depth.
fn tree(steps: &[Step]) -> Vec<(usize, &Step)> {
    let by_urn: HashMap<&Urn, &Step> = steps.iter().map(|step| (&step.urn, step)).collect();
    let parent = |step: &Step| by_urn.get(step.parent.as_ref()?).copied();
    let mut leads_to_change = HashSet::new();
    for step in steps.iter().filter(|step| step.is_change()) {
        let mut ancestors = std::iter::successors(parent(step), |step| parent(step));
        ancestors.find(|ancestor| !leads_to_change.insert(&ancestor.urn));
    }
    let mut children: HashMap<Option<&Urn>, Vec<&Step>> = HashMap::new();
    for step in steps {
        if step.is_change() || leads_to_change.contains(&step.urn) {
            children
                .entry(parent(step).map(|p| &p.urn))
                .or_default()
                .push(step);
        }
    }
    let mut ordered = Vec::new();
    let mut pending = vec![(0, children.remove(&None).unwrap_or_default().into_iter())];
    while let Some((depth, siblings)) = pending.last_mut() {
        let (depth, Some(step)) = (*depth, siblings.next()) else {
            pending.pop();
            continue;
        };
        ordered.push((depth, step));
        pending.extend(
            children
                .remove(&Some(&step.urn))
                .map(|own| (depth + 1, own.into_iter())),
        );
    }
    ordered
}

fn write_step(out: &mut String, depth: usize, step: &Step) {
    let (sign, style, words, _) = look(step.action);
    let indent = "  ".repeat(depth * 2);
    let label = printable(&step.label);
    let _ = writeln!(
        out,
        "{indent}{style}{sign} {label}{style:#}  {DIM}{words}{DIM:#}"
    );
    let moved = step
        .moved_from
        .iter()
        .map(|urn| format!("moved from {urn}"));
    for note in moved.chain(step.notes.iter().cloned()) {
        let _ = writeln!(out, "{indent}    {DIM}({}){DIM:#}", printable(&note));
    }
    let depth = depth * 2 + 2;
    for Difference {
        path,
        old,
        new,
        forces_replacement,
    } in &step.differences
    {
        let [old, new] = [old, new].map(|side| side.as_ref().map(|value| shown(value, depth)));
        let unset = || "(unset)".to_owned();
        let change = match old {
            None if step.action == Action::Create => new.unwrap_or_else(unset),
            _ => format!(
                "{} -> {}",
                old.unwrap_or_else(unset),
                new.unwrap_or_else(unset)
            ),
        };
        let _ = write!(out, "{indent}    {}: {change}", printable(path));
        if *forces_replacement {
            let _ = write!(out, "  {RED}forces replacement{RED:#}");
        }
        out.push('\n');
    }
}

/// A value on one line if it fits there. `depth` counts the indentation, in pairs of spaces.
fn shown(value: &Value, depth: usize) -> String {
    let (open, close, parts): (_, _, Vec<String>) = match value {
        Value::Unknown => return "[unknown]".to_owned(),
        Value::Secret(_) => return "[secret]".to_owned(),
        Value::String(text) if text.chars().nth(LONGEST_TEXT).is_some() => {
            let start: String = text.chars().take(LONGEST_TEXT).collect();
            return format!("{start:?}... ({} bytes)", text.len());
        }
        Value::String(text) => return format!("{text:?}"),
        Value::List(items) => (
            '[',
            ']',
            items.iter().map(|item| shown(item, depth + 1)).collect(),
        ),
        Value::Object(fields) | Value::Special(_, fields) => {
            let field = |(key, field): (&String, _)| {
                format!("{}: {}", printable(key), shown(field, depth + 1))
            };
            ('{', '}', fields.iter().map(field).collect())
        }
        scalar => return scalar.to_json().to_string(),
    };
    let line = parts.join(", ");
    if line.len() + depth * 2 <= WIDTH && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let indent = "  ".repeat(depth);
    let lines: String = parts
        .iter()
        .map(|part| format!("{indent}  {part}\n"))
        .collect();
    format!("{open}\n{lines}{indent}{close}")
}
