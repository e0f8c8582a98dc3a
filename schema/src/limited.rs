//! Scalars that keep to limits.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::{Limits, Literal};

/// `wanted` if it keeps to the limits, or else a value of its kind that does, if one is found.
/// Other seeds tend to give other values.
pub fn limited(limits: &Limits, wanted: Literal, seed: usize) -> Option<Literal> {
    let fits = |value: &Literal| limits.check_scalar(value).is_ok();
    if fits(&wanted) {
        return Some(wanted);
    }
    let mut allowed = limits.allowed.clone();
    allowed.rotate_left(seed % limits.allowed.len().max(1));
    let of_its_kind = allowed.into_iter().filter_map(|it| match (&wanted, it) {
        (Literal::Number(_), Literal::Int(whole)) => Some(Literal::Number(whole as f64)),
        (_, it) => (std::mem::discriminant(&wanted) == std::mem::discriminant(&it)).then_some(it),
    });
    let others: Box<dyn Iterator<Item = Literal>> = match &wanted {
        Literal::Bool(_) => Box::new(std::iter::empty()),
        Literal::Int(_) => Box::new(numbers(limits, seed).map(|it| Literal::Int(it as i64))),
        Literal::Number(_) => Box::new(numbers(limits, seed).map(Literal::Number)),
        Literal::String(text) => Box::new(texts(limits, text, seed).map(Literal::String)),
    };
    of_its_kind.chain(others).find(fits)
}

/// Near each bound and near 0, and then halfway between two bounds.
fn numbers(limits: &Limits, seed: usize) -> impl Iterator<Item = f64> {
    let step = limits.multiple_of.as_ref().and_then(|it| it.as_f64());
    let step = step.unwrap_or(1.0);
    let bounds = [
        &limits.minimum,
        &limits.exclusive_minimum,
        &limits.maximum,
        &limits.exclusive_maximum,
    ];
    let bounds: Vec<_> = (bounds.into_iter())
        .filter_map(|bound| bound.as_ref()?.as_f64())
        .collect();
    let middle = bounds.iter().sum::<f64>() / bounds.len().max(1) as f64;
    let far = (seed % 50) as f64;
    let near = move |bound: f64| {
        [far, -far, 0.0, 1.0, -1.0].map(|steps| ((bound / step).round() + steps) * step + 0.0)
    };
    (bounds.into_iter().chain([0.0]).flat_map(near)).chain([middle])
}

fn texts(limits: &Limits, wanted: &str, seed: usize) -> impl Iterator<Item = String> {
    let pattern = limits.pattern.as_ref();
    let pattern = pattern.and_then(|it| regex_syntax::parse(it.as_str()).ok());
    let spares = (4..limits.nearest_length(0) + 12).chain([3, 2, 1, 0].repeat(8));
    let matches = spares.enumerate().filter_map(move |(attempt, spare)| {
        let mut writer = Writer {
            text: String::new(),
            spare,
            dice: seed + attempt,
        };
        writer.write(pattern.as_ref()?);
        Some(writer.text)
    });
    let resized = |text: String| {
        let length = limits.nearest_length(text.chars().count());
        let padded = text.chars().chain(std::iter::repeat('x'));
        padded.take(length).collect()
    };
    [wanted.to_owned()].into_iter().chain(matches).map(resized)
}

/// Writes a text that a pattern is likely to match: its assertions are not looked at.
struct Writer {
    text: String,
    /// How many repetitions beyond the least are still to be made.
    spare: usize,
    dice: usize,
}

impl Writer {
    fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        self.dice = (self.dice % 65_537 * 75 + 74) % 65_537;
        choices.get(self.dice.checked_rem(choices.len())?)
    }

    fn write(&mut self, pattern: &Hir) {
        match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text += &String::from_utf8_lossy(&literal.0),
            HirKind::Class(class) => {
                let letter = self.pick(&letters(class)).copied();
                self.text.extend(letter);
            }
            HirKind::Capture(group) => self.write(&group.sub),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.write(part)),
            HirKind::Alternation(choices) => {
                if let Some(choice) = self.pick(choices) {
                    self.write(choice);
                }
            }
            HirKind::Repetition(repeated) => {
                let room = repeated.max.unwrap_or(u32::MAX) - repeated.min;
                let extra = self.spare.min(room as usize);
                self.spare -= extra;
                (0..repeated.min as usize + extra).for_each(|_| self.write(&repeated.sub));
            }
        }
    }
}

/// The class's visible ASCII characters, or else the first of each of its ranges.
fn letters(class: &Class) -> Vec<char> {
    let ranges: Vec<_> = match class {
        Class::Unicode(class) => class.iter().map(|it| it.start()..=it.end()).collect(),
        Class::Bytes(class) => (class.iter())
            .map(|it| char::from(it.start())..=char::from(it.end()))
            .collect(),
    };
    let is_in = |letter: &char| ranges.iter().any(|range| range.contains(letter));
    let visible: Vec<_> = ('!'..='~').filter(is_in).collect();
    match visible.is_empty() {
        true => ranges.iter().map(|range| *range.start()).collect(),
        false => visible,
    }
}
