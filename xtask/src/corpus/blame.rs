//! Pins the failure of a shared build on the schemas that cause it.

use std::collections::BTreeMap;

use crate::case::Case;

/// What was tried, or why it failed.
pub type Verdict = Result<String, String>;

/// By the cases' tags.
pub type Verdicts = BTreeMap<String, Verdict>;

/// A stage failed for a whole set of cases.
pub struct Stopped {
    pub stage: String,
    pub printed: String,
    /// By tag: the texts by which a tool's message shows that it is about that case.
    pub signs: BTreeMap<String, Vec<String>>,
}

/// A verdict for each case. Those that a failure names fail, and the others are tried again
/// without them. Where it names none, each half is tried alone.
pub fn isolate(
    cases: &[&Case],
    attempt: &dyn Fn(&[&Case]) -> Result<Verdicts, Stopped>,
) -> Verdicts {
    let mut verdicts = Verdicts::new();
    let mut pending = vec![cases.to_vec()];
    while let Some(mut cases) = pending.pop() {
        let stopped = match attempt(&cases) {
            Ok(reached) => {
                verdicts.extend(reached);
                continue;
            }
            Err(stopped) => stopped,
        };
        let failure = |printed: &str| Err(format!("{} failed:\n{printed}", stopped.stage));
        if let [only] = cases[..] {
            verdicts.insert(only.tag.clone(), failure(&stopped.printed));
            continue;
        }
        let named = stopped.by_case();
        if named.is_empty() {
            pending.push(cases.split_off(cases.len() / 2));
        }
        cases.retain(|case| !named.contains_key(case.tag.as_str()));
        verdicts.extend(named.iter().map(|(&tag, it)| (tag.to_owned(), failure(it))));
        if !cases.is_empty() {
            pending.push(cases);
        }
    }
    verdicts
}

impl Stopped {
    /// Each message goes to the first case that it names.
    fn by_case(&self) -> BTreeMap<&str, String> {
        let mut named: BTreeMap<&str, String> = BTreeMap::new();
        for message in messages(&self.printed) {
            let mentions = self.signs.iter().flat_map(|(tag, signs)| {
                let places = signs.iter().filter_map(|sign| message.find(sign.as_str()));
                places.map(move |place| (place, tag))
            });
            if let Some((_, tag)) = mentions.min() {
                named.entry(tag).or_default().push_str(&message);
            }
        }
        named
    }
}

/// A message is a line with those after it that are indented, or that quote numbered source lines.
fn messages(printed: &str) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for line in printed.split_inclusive('\n') {
        let continues = line.starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit());
        match messages.last_mut().filter(|_| continues) {
            Some(message) => message.push_str(line),
            None => messages.push(line.to_owned()),
        }
    }
    messages
}
