//! Keeps known secrets out of text that people see.

use std::collections::BTreeSet;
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
    texts: BTreeSet<String>,
    /// Built on first use after `texts` has grown.
    finder: Option<AhoCorasick>,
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
                let forms = [
                    quoted[1..quoted.len() - 1].to_owned(),
                    // As Go's JSON has it, and so the messages of servers and plugins.
                    ['&', '<', '>', '\u{2028}', '\u{2029}']
                        .into_iter()
                        .fold(quoted[1..quoted.len() - 1].to_owned(), |form, it| {
                            form.replace(it, &format!("\\u{:04x}", u32::from(it)))
                        }),
                    BASE64_STANDARD_NO_PAD.encode(text),
                ];
                // Output is masked a line at a time.
                let lines = text.lines().map(|line| line.trim().to_owned());
                let mut known = crate::lock(&self.0);
                for form in lines.chain(forms).filter(|form| form.len() >= SHORTEST) {
                    if known.texts.insert(form) {
                        known.finder = None;
                    }
                }
            }
            _ => {}
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let mut known = crate::lock(&self.0);
        if known.texts.is_empty() {
            return text.to_owned();
        }
        if known.finder.is_none() {
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest);
            // Building a DFA takes quadratic time for a long secret that repeats itself.
            builder.kind(Some(AhoCorasickKind::ContiguousNFA));
            known.finder = builder.build(&known.texts).ok();
        }
        let Some(finder) = &known.finder else {
            return "[secret]".to_owned();
        };
        let mut masked = String::new();
        finder.replace_all_with(text, &mut masked, |_, _, out| {
            out.push_str("[secret]");
            true
        });
        masked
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
