//! Keeps known secrets out of text that people see.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine as _};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::Value;

/// A shorter secret would match all over ordinary text, and masking it would give it away.
const SHORTEST: usize = 4;

#[derive(Default)]
pub struct Masker(Mutex<Known>);

#[derive(Default)]
struct Known {
    seen: HashSet<String>,
    /// In the order of learning.
    texts: Vec<String>,
    /// Each finds a stretch of `texts`, over twice as long as the next. A new secret so rebuilds
    /// only the short ones, where one finder for all would make a run quadratic.
    finders: Vec<(Range<usize>, AhoCorasick)>,
}

impl Known {
    /// `None` if the secrets are too many to search for.
    fn find(&mut self, text: &str) -> Option<Vec<Range<usize>>> {
        let covered = self.finders.last().map_or(0, |(stretch, _)| stretch.end);
        let mut new = covered..self.texts.len();
        if !new.is_empty() {
            while let Some((stretch, _)) = self.finders.pop_if(|it| it.0.len() <= 2 * new.len()) {
                new.start = stretch.start;
            }
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest);
            // Building a DFA takes quadratic time for a long secret that repeats itself.
            builder.kind(Some(AhoCorasickKind::ContiguousNFA));
            let finder = builder.build(&self.texts[new.clone()]).ok()?;
            self.finders.push((new, finder));
        }
        let found = self.finders.iter().flat_map(|it| it.1.find_iter(text));
        Some(found.map(|found| found.range()).collect())
    }
}

impl Masker {
    /// Remembers every string that lies under a secret mark.
    pub fn learn(&self, value: &Value) {
        self.learn_under(value, false);
    }

    fn learn_under(&self, value: &Value, secret: bool) {
        match value {
            Value::Secret(inner) => self.learn_under(inner, true),
            Value::List(items) => items.iter().for_each(|item| self.learn_under(item, secret)),
            Value::Object(fields) | Value::Special(_, fields) => {
                for field in fields.values() {
                    self.learn_under(field, secret);
                }
            }
            Value::String(text) if secret && text.len() >= SHORTEST => {
                // Terraform providers are given it, and so repeat it, in composed form.
                if !is_nfc(text) {
                    self.learn_under(&Value::String(text.nfc().collect()), true);
                }
                let quoted = serde_json::Value::from(text.as_str()).to_string();
                let quoted = &quoted[1..quoted.len() - 1];
                let escaping = |also: &str| {
                    also.chars().fold(quoted.to_owned(), |form, it| {
                        form.replace(it, &format!("\\u{:04x}", u32::from(it)))
                    })
                };
                let forms = [
                    quoted.to_owned(),
                    // As Go's JSON and its `%q` have it, and so the messages of servers and plugins.
                    escaping("&<>\u{2028}\u{2029}"),
                    escaping("\u{2028}\u{2029}"),
                    BASE64_STANDARD_NO_PAD.encode(text),
                ];
                // Output is masked a line at a time.
                let lines = text.lines().map(|line| line.trim().to_owned());
                let mut known = crate::lock(&self.0);
                for form in lines.chain(forms).filter(|form| form.len() >= SHORTEST) {
                    if known.seen.insert(form.clone()) {
                        known.texts.push(form);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let Some(mut found) = crate::lock(&self.0).find(text) else {
            return "[secret]".to_owned();
        };
        found.sort_by_key(|secret| secret.start);
        let (mut masked, mut done) = (String::new(), 0);
        for secret in found {
            // Secrets that overlap are masked as one.
            if secret.start >= done {
                masked.extend([&text[done..secret.start], "[secret]"]);
            }
            done = done.max(secret.end);
        }
        masked + &text[done..]
    }

    /// Marks each string in the value that holds a known secret.
    pub(crate) fn mark(&self, value: &mut Value) {
        match value {
            Value::String(text) if self.mask(text) != *text => {
                *value = std::mem::take(value).into_secret();
            }
            Value::List(items) => items.iter_mut().for_each(|item| self.mark(item)),
            Value::Object(fields) | Value::Special(_, fields) => {
                fields.values_mut().for_each(|field| self.mark(field));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_masked_whenever_they_were_learned() {
        let masker = Masker::default();
        let secret = |number| format!("key-{number}-end");
        for count in 1..50 {
            masker.learn(&Value::from(secret(count)).into_secret());
            let line = Vec::from_iter((0..=count).map(secret)).join(" ");
            let expected = format!("key-0-end{}", " [secret]".repeat(count));
            assert_eq!(masker.mask(&line), expected);
        }
        masker.learn(&Value::from("end and more").into_secret());
        assert_eq!(masker.mask("a key-1-end and more b"), "a [secret] b");
    }
}
