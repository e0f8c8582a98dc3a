//! Settles who gets which name among things that must differ.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::Case;
use super::case::legible;
use super::rules::{Rules, Words};

/// Leaves room for suffixes under C#'s limit on names and in the file names of documentation.
const LONGEST_IDENTIFIER: usize = 160;
const LONGEST_FILE_NAME: usize = 64;

/// Something that wants a name.
pub(super) struct Claim {
    /// A lower rank wins a clash.
    pub rank: usize,
    /// What tells it from every other claim. Its last-resort suffix is a hash of this alone.
    pub identity: String,
    /// The texts to make its name from, best first.
    pub wishes: Vec<String>,
    pub case: Case,
    /// What goes before and after the cased text.
    pub around: (String, String),
}

impl Claim {
    pub fn new(identity: impl Into<String>, wishes: Vec<String>, case: Case) -> Claim {
        Claim {
            rank: 0,
            identity: identity.into(),
            wishes,
            case,
            around: Default::default(),
        }
    }

    /// A claim to `text`, or else to `text` followed by `word`.
    pub fn or_with(identity: impl Into<String>, text: &str, word: &str, case: Case) -> Claim {
        let wishes = vec![text.to_owned(), format!("{} {word}", legible(text))];
        Claim::new(identity, wishes, case)
    }

    pub fn ranked(self, rank: usize) -> Claim {
        Claim { rank, ..self }
    }

    /// Its choice in a round: each wish in turn, and then the first with a hash.
    fn choice(&self, round: usize, longest: usize) -> Granted {
        if let Some(wish) = self.wishes.get(round) {
            let cased = self.case.apply(wish);
            if cased.len() <= longest {
                return self.spelled(wish.clone(), cased);
            }
        }
        let attempt = round.saturating_sub(self.wishes.len());
        let hash = Sha256::digest(format!("{}\0{attempt}", self.identity));
        let mut text = legible(&self.wishes[0]).into_owned();
        text.truncate(longest);
        while self.case.apply(&text).len() + "_ffff".len() > longest {
            text.pop();
        }
        let text = format!("{text} {:02x}{:02x}", hash[0], hash[1]);
        let cased = self.case.apply(&text);
        self.spelled(text, cased)
    }

    fn spelled(&self, text: String, cased: String) -> Granted {
        let mut name = match text.strip_suffix(UNDERSCORE) {
            Some(text) => self.case.apply(text) + "_",
            None => cased,
        };
        name.insert_str(0, &self.around.0);
        name.push_str(&self.around.1);
        Granted { name, text }
    }
}

/// Ends a wish for a name with a trailing underscore, which casing would drop.
pub(super) const UNDERSCORE: &str = "\0_";

#[derive(Debug, Clone, Default)]
pub(super) struct Granted {
    pub name: String,
    /// What it was made from, for making more names.
    pub text: String,
}

pub(super) struct Scope {
    taken: HashSet<String>,
    keywords: Words,
    escape: fn(&str) -> String,
    on_disk: bool,
}

impl Scope {
    pub fn identifiers(rules: &Rules) -> Scope {
        Scope {
            taken: HashSet::new(),
            keywords: rules.keywords,
            escape: rules.escape,
            on_disk: false,
        }
    }

    /// Names that are also files or folders on any system: short, and distinct in any case.
    pub fn on_disk(rules: &Rules) -> Scope {
        Scope {
            on_disk: true,
            ..Scope::identifiers(rules)
        }
    }

    pub fn allowing_keywords(mut self, allowed: bool) -> Scope {
        if allowed {
            self.keywords = &[];
        }
        self
    }

    pub fn without(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Scope {
        for name in names {
            self.take(name.as_ref());
        }
        self
    }

    /// Whether the name was free.
    fn take(&mut self, name: &str) -> bool {
        let name = unescaped(name);
        if self.on_disk {
            let name = name.to_ascii_lowercase();
            !is_windows_device(&name) && self.taken.insert(name)
        } else {
            self.taken.insert(name.to_owned())
        }
    }

    /// Takes any text as a name, for a language that can quote one. Gives whether it was free.
    pub fn take_verbatim(&mut self, text: &str) -> bool {
        self.taken.insert(text.to_owned())
    }

    pub fn grant(&mut self, claims: &[Claim]) -> Vec<Granted> {
        self.grant_if(claims, |_, _| true)
    }

    /// Names every claim, in their order. Nobody gets a second choice that is another's first, and
    /// the result does not depend on the order of `claims`.
    pub fn grant_if(
        &mut self,
        claims: &[Claim],
        allowed: impl Fn(&Claim, &str) -> bool,
    ) -> Vec<Granted> {
        let longest = match self.on_disk {
            true => LONGEST_FILE_NAME,
            false => LONGEST_IDENTIFIER,
        };
        let mut waiting: Vec<usize> = (0..claims.len()).collect();
        waiting.sort_by_cached_key(|&position| {
            let claim = &claims[position];
            let wish = &claim.wishes[0];
            let is_respelled = claim.case.apply(wish) != *wish;
            let is_plain = !wish.is_empty() && wish.bytes().all(|c| c.is_ascii_alphanumeric());
            // Among the rest, camelCase is the likeliest spelling, so it goes first.
            let starts_low = wish.starts_with(|c: char| c.is_ascii_lowercase());
            (
                claim.rank,
                is_respelled,
                !is_plain,
                !starts_low,
                &claim.identity,
            )
        });
        let mut granted = vec![Granted::default(); claims.len()];
        let mut round = 0;
        while !waiting.is_empty() {
            waiting.retain(|&position| {
                let claim = &claims[position];
                let Granted { mut name, text } = claim.choice(round, longest);
                if self.keywords.contains(&name.as_str()) {
                    name = (self.escape)(&name);
                }
                let is_granted = allowed(claim, unescaped(&name)) && self.take(&name);
                if is_granted {
                    granted[position] = Granted { name, text };
                }
                !is_granted
            });
            round += 1;
        }
        granted
    }
}

/// A name without the mark that lets a keyword be one, which is no part of it.
pub fn unescaped(name: &str) -> &str {
    name.trim_start_matches("r#").trim_start_matches('@')
}

pub(super) fn is_windows_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

pub(super) fn names(granted: Vec<Granted>) -> Vec<String> {
    granted.into_iter().map(|granted| granted.name).collect()
}
