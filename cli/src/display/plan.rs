//! A plan as a tree, with each resource's property changes under it.

use std::collections::{BTreeMap, HashMap, HashSet};

use anstyle::Style;
use pentaform_runtime::report::{Action, Plan, Step};
use pentaform_runtime::{Properties, Urn};

use super::{BOLD, DIM, GREEN, RED, YELLOW, differences, printable, value};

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

pub fn totals(totals: &BTreeMap<Action, usize>, tense: Tense) -> String {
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
        out += &format!("{BOLD}These steps were not in the approved plan:{BOLD:#}\n");
    }
    write_tree(&mut out, &plan.steps);
    if with_outputs {
        out += &outputs(&plan.outputs);
    }
    if !out.is_empty() {
        out.push('\n');
    }
    let totals = totals(&plan.totals(), Tense::Planned);
    out += &match (plan.has_changes(), plan.steps.len()) {
        (true, _) => format!("{BOLD}Plan:{BOLD:#} {totals}.\n"),
        (false, 0) => format!("{BOLD}No changes.{BOLD:#}\n"),
        (false, _) => format!("{BOLD}No changes:{BOLD:#} {totals}.\n"),
    };
    if plan.state_only && plan.has_changes() {
        out += "Only state changes; no object is touched.\n";
    }
    if plan.incomplete {
        out += "The plan is incomplete: callbacks wait for values that are not known yet.\n";
    }
    out.trim_start_matches('\n').to_owned()
}

pub fn outputs(outputs: &Properties) -> String {
    let mut out = String::new();
    if !outputs.is_empty() {
        out += &format!("\n{BOLD}Outputs:{BOLD:#}\n");
    }
    for (name, output) in outputs {
        let value = value::of(output).replace('\n', "\n  ");
        out += &format!("  {}: {value}\n", printable(name));
    }
    out
}

/// The changes and their ancestors, by parent.
fn children(steps: &[Step]) -> HashMap<Option<&Urn>, Vec<&Step>> {
    let by_urn: HashMap<&Urn, &Step> = steps.iter().map(|step| (&step.urn, step)).collect();
    let parent = |step: &Step| by_urn.get(step.parent.as_ref()?).copied();
    let mut leads_to_change = HashSet::new();
    for step in steps.iter().filter(|step| step.is_change()) {
        let mut ancestors = std::iter::successors(parent(step), |step| parent(step));
        ancestors.find(|ancestor| !leads_to_change.insert(&ancestor.urn));
    }
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    for step in steps {
        if step.is_change() || leads_to_change.contains(&step.urn) {
            let parent = parent(step).map(|parent| &parent.urn);
            children.entry(parent).or_default().push(step);
        }
    }
    children
}

fn write_tree(out: &mut String, steps: &[Step]) {
    let mut children = children(steps);
    let top = children.remove(&None).unwrap_or_default();
    // For each level, the steps still to come, and the lines that pass by them to later uncles.
    let mut levels = vec![(top.into_iter(), None::<String>)];
    while let Some((siblings, passing)) = levels.last_mut() {
        let Some(step) = siblings.next() else {
            levels.pop();
            continue;
        };
        let (branch, below) = match (passing, siblings.len()) {
            (None, _) => Default::default(),
            (Some(passing), 0) => (format!("{passing}└─ "), format!("{passing}   ")),
            (Some(passing), _) => (format!("{passing}├─ "), format!("{passing}│  ")),
        };
        let own = children.remove(&Some(&step.urn));
        let stem = if own.is_some() { '│' } else { ' ' };
        write_step(out, step, &branch, &format!("  {below}{stem} "));
        levels.extend(own.map(|own| (own.into_iter(), Some(below))));
    }
}

fn write_step(out: &mut String, step: &Step, branch: &str, margin: &str) {
    let (sign, style, words, _) = look(step.action);
    let forcing = (step.action == Action::Replace).then(|| differences::forcing(step));
    let reason = match forcing.filter(|names| !names.is_empty()) {
        Some(names) => format!(", because of {}", names.join(", ")),
        None => String::new(),
    };
    let label = printable(&step.label);
    *out += &format!(
        "{style}{sign}{style:#} {branch}{style}{label}{style:#}  {DIM}{words}{reason}{DIM:#}\n"
    );
    let moved = (step.moved_from.iter()).map(|urn| format!("moved from {urn}"));
    for note in moved.chain(step.notes.iter().cloned()) {
        *out += &format!("{margin}{DIM}({}){DIM:#}\n", printable(&note));
    }
    let differences = differences::of(step);
    out.extend(differences.lines().flat_map(|line| [margin, line, "\n"]));
}
