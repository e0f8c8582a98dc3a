//! What a value has to keep to, beyond its type.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use regex::Regex;
use serde::Deserialize;
use serde_json::Number;

use crate::{Literal, Type};

/// Each limit holds for the values of its own kind, and says nothing of the others.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Limits {
    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub exclusive_minimum: Option<Number>,
    pub exclusive_maximum: Option<Number>,
    pub multiple_of: Option<Number>,
    /// Of a string's characters, a list's elements or a map's entries.
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub pattern: Option<Pattern>,
    /// Empty allows every value.
    pub allowed: Vec<Literal>,
    /// For the elements of a list or the values of a map.
    pub items: Option<Box<Limits>>,
}

/// What a length counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Characters,
    Elements,
    Entries,
}

impl Limits {
    /// Fails with the limit that is broken, in words that follow "expected": `at most 10`.
    pub fn check_scalar(&self, value: &Literal) -> Result<(), String> {
        let is_value = |allowed: &Literal| match (allowed.number(), value.number()) {
            (Some(left), Some(right)) => compare(&left, &right).is_eq(),
            _ => allowed == value,
        };
        if let Some(words) = self.choices()
            && !self.allowed.iter().any(is_value)
        {
            return Err(words);
        }
        if let Literal::String(text) = value {
            self.check_length(text.chars().count(), Unit::Characters)?;
            if let Some(pattern) = self.pattern.as_ref().filter(|it| !it.allows(text)) {
                return Err(pattern.describe());
            }
        }
        if let Some(number) = value.number() {
            for (words, bound, holds) in self.bounds() {
                if !holds(compare(&number, bound)) {
                    return Err(format!("{words} {bound}"));
                }
            }
            if let Some(step) = (self.multiple_of.as_ref()).filter(|it| !divides(it, &number)) {
                return Err(format!("a multiple of {step}"));
            }
        }
        Ok(())
    }

    /// Fails as [`Limits::check_scalar`] does: `at most 10 elements`.
    pub fn check_length(&self, length: usize, unit: Unit) -> Result<(), String> {
        match self.lengths(Some(unit)) {
            Some(words) if self.nearest_length(length) != length => Err(words),
            _ => Ok(()),
        }
    }

    pub fn nearest_length(&self, length: usize) -> usize {
        let longest = self.max_length.unwrap_or(usize::MAX);
        length.max(self.min_length.unwrap_or(0)).min(longest)
    }

    /// One phrase a limit, in plain text, for values of `ty`: `at least 1`, `at most 5 elements`.
    pub fn describe(&self, ty: &Type) -> Vec<String> {
        let (unit, item) = match ty {
            Type::String | Type::Enum(_) => (Some(Unit::Characters), &Type::Any),
            Type::List(item) => (Some(Unit::Elements), &**item),
            Type::Map(item) => (Some(Unit::Entries), &**item),
            _ => (None, &Type::Any),
        };
        let mut phrases = Vec::from_iter(self.choices());
        phrases.extend((self.bounds()).map(|(words, bound, _)| format!("{words} {bound}")));
        phrases.extend((self.multiple_of.iter()).map(|step| format!("a multiple of {step}")));
        phrases.extend(self.lengths(unit));
        phrases.extend(self.pattern.iter().map(Pattern::describe));
        let of_items = self.items.iter().flat_map(|items| items.describe(item));
        phrases.extend(of_items.map(|phrase| format!("each {phrase}")));
        phrases
    }

    fn bounds(&self) -> impl Iterator<Item = (&'static str, &Number, Holds)> {
        let all: [(_, _, Holds); 4] = [
            ("at least", &self.minimum, Ordering::is_ge),
            ("more than", &self.exclusive_minimum, Ordering::is_gt),
            ("at most", &self.maximum, Ordering::is_le),
            ("less than", &self.exclusive_maximum, Ordering::is_lt),
        ];
        (all.into_iter()).filter_map(|(words, bound, holds)| Some((words, bound.as_ref()?, holds)))
    }

    fn choices(&self) -> Option<String> {
        let values: Vec<_> = self.allowed.iter().map(Literal::to_string).collect();
        (!values.is_empty()).then(|| format!("one of {}", values.join(", ")))
    }

    fn lengths(&self, unit: Option<Unit>) -> Option<String> {
        let (range, last) = match (self.min_length.filter(|&it| it > 0), self.max_length) {
            (None, None) => return None,
            (Some(least), None) => (format!("at least {least}"), least),
            (None, Some(most)) => (format!("at most {most}"), most),
            (Some(least), Some(most)) if least == most => (format!("exactly {most}"), most),
            (Some(least), Some(most)) => (format!("{least} to {most}"), most),
        };
        let (one, many) = match unit {
            None => return Some(format!("a length of {range}")),
            Some(Unit::Characters) => ("character", "characters"),
            Some(Unit::Elements) => ("element", "elements"),
            Some(Unit::Entries) => ("entry", "entries"),
        };
        Some(format!("{range} {}", if last == 1 { one } else { many }))
    }

    /// Whether a lower bound lies above an upper one.
    pub(crate) fn is_contradictory(&self) -> bool {
        let lower = || self.minimum.iter().chain(&self.exclusive_minimum);
        let mut upper = self.maximum.iter().chain(&self.exclusive_maximum);
        upper.any(|most| lower().any(|least| compare(least, most).is_gt()))
            || (self.min_length.zip(self.max_length)).is_some_and(|(least, most)| least > most)
    }
}

type Holds = fn(Ordering) -> bool;

/// Exact between integers, which a float would round.
fn compare(left: &Number, right: &Number) -> Ordering {
    match (left.as_i128(), right.as_i128()) {
        (Some(left), Some(right)) => left.cmp(&right),
        _ => (left.as_f64().partial_cmp(&right.as_f64())).unwrap_or(Ordering::Equal),
    }
}

fn divides(step: &Number, number: &Number) -> bool {
    if let (Some(step), Some(number)) = (step.as_i128(), number.as_i128()) {
        return number.checked_rem(step).is_none_or(|rest| rest == 0);
    }
    // 0.3 is a multiple of 0.1, though not in binary.
    let times = number.as_f64().unwrap_or(0.0) / step.as_f64().unwrap_or(1.0);
    !times.is_finite() || (times - times.round()).abs() <= times.abs() * 4.0 * f64::EPSILON
}

/// A regular expression that has to match somewhere in a string.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    source: String,
    /// On first use, as a large schema has thousands. `None` if it is too large to compile.
    compiled: Arc<OnceLock<Option<Regex>>>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Pattern, String> {
        let fault = match regex_syntax::parse(&source) {
            Ok(_) => {
                let compiled = Arc::default();
                return Ok(Pattern { source, compiled });
            }
            Err(regex_syntax::Error::Parse(error)) => error.kind().to_string(),
            Err(regex_syntax::Error::Translate(error)) => error.kind().to_string(),
            Err(other) => other.to_string(),
        };
        Err(format!("the pattern cannot be used: {fault}"))
    }
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.source
    }

    fn allows(&self, text: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| Regex::new(&self.source).ok());
        compiled.as_ref().is_none_or(|regex| regex.is_match(text))
    }

    fn describe(&self) -> String {
        format!("text that matches {}", self.source)
    }
}
