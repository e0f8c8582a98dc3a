//! A step's property changes, each under the objects and lists that hold it.

use pentaform_runtime::report::{Action, Difference, Step};
use pentaform_runtime::{Path, Step as PathStep};

use super::{GREEN, RED, YELLOW, printable, value};

struct Change<'a> {
    path: Vec<PathStep>,
    difference: &'a Difference,
}

/// The lines for a step, with no indentation of their own.
pub fn of(step: &Step) -> String {
    let mut out = String::new();
    if step.action == Action::Create {
        for Difference { path, new, .. } in &step.differences {
            let value = new.as_ref().map(value::of).unwrap_or_default();
            out += &format!("{}: {value}\n", printable(path));
        }
    } else {
        write_level(&mut out, &changes(step), 0, "");
    }
    out
}

/// The top-level properties that force the step's replacement.
pub fn forcing(step: &Step) -> Vec<String> {
    let changes = changes(step).into_iter();
    let forcing = changes.filter(|change| change.difference.forces_replacement);
    let mut names = Vec::from_iter(forcing.map(|change| name(&change.path[..1])));
    names.dedup();
    names
}

fn changes(step: &Step) -> Vec<Change<'_>> {
    let path = |text: &str| {
        let parsed = Path::parse(text).filter(|path| !path.0.is_empty());
        parsed.unwrap_or_else(|| Path::property(text)).0
    };
    let changes = step.differences.iter().map(|difference| Change {
        path: path(&difference.path),
        difference,
    });
    changes.collect()
}

/// The `changes` share their paths' first `known` steps, which have been written.
fn write_level(out: &mut String, changes: &[Change], known: usize, indent: &str) {
    let is_within = |change: &Change, step: usize| change.path.len() > step + 1;
    let share = |a: &Change, b: &Change, step: usize| {
        is_within(a, step) && is_within(b, step) && a.path[step] == b.path[step]
    };
    for group in changes.chunk_by(|a, b| share(a, b, known)) {
        let first = &group[0];
        // Providers say which property forces it, and not which part of that property.
        let mark = match known == 0 && first.difference.forces_replacement {
            true => format!("  {RED}forces replacement{RED:#}"),
            false => String::new(),
        };
        if group.len() == 1 {
            let text = leaf(&name(&first.path[known..]), first.difference, &mark);
            out.extend(text.lines().flat_map(|line| [indent, line, "\n"]));
            continue;
        }
        let is_shared = |step: &usize| group.iter().all(|other| share(first, other, *step));
        let shared = known + (known..).take_while(is_shared).count();
        let name = name(&first.path[known..shared]);
        *out += &format!("{indent}{YELLOW}~{YELLOW:#} {name}:{mark}\n");
        write_level(out, group, shared, &format!("{indent}  "));
    }
}

fn leaf(name: &str, difference: &Difference, mark: &str) -> String {
    let whole = |value| {
        let mut words = value::of(value);
        let lines = words.split_off(words.find('\n').unwrap_or(words.len()));
        (words, lines.replace('\n', "\n  "))
    };
    let (sign, style, (words, lines)) = match (&difference.old, &difference.new) {
        (Some(old), Some(new)) => ('~', YELLOW, value::change(old, new)),
        (Some(old), None) => ('-', RED, whole(old)),
        (None, new) => ('+', GREEN, new.as_ref().map(whole).unwrap_or_default()),
    };
    let head = format!("{name}: {words}");
    format!("{style}{sign}{style:#} {}{mark}{lines}", head.trim_end())
}

fn name(steps: &[PathStep]) -> String {
    printable(&Path(steps.to_vec()).to_string()).into_owned()
}
