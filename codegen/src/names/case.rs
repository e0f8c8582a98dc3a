//! Turns any text into an ASCII identifier.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    /// `target_group_arns`
    Snake,
    /// `TARGET_GROUP_ARNS`
    UpperSnake,
    /// `targetgrouparns`
    Flat,
    /// `TargetGroupARNs`
    Pascal,
    /// `targetGroupARNs`
    Camel,
    /// For properties in JavaScript, whose keys can be any text: the schema's spelling, unless that
    /// is reserved. No other case starts with anything but a letter.
    Schema,
}

/// Words whose capitals mark no break. Their first letter may have either case.
const MIXED_WORDS: [&str; 18] = [
    "DDoS", "ETag", "GBps", "GiB", "IPsec", "IPv4", "IPv6", "IoT", "KBps", "KiB", "MBps", "MiB",
    "OAuth", "PiB", "QoS", "TiB", "VCpu", "VSwitch",
];

impl Case {
    pub fn apply(self, text: &str) -> String {
        let text = legible(text);
        let words = || pieces(&text).flat_map(words);
        let joined = |gap: &str, recase: fn(&mut str)| {
            let mut name = String::with_capacity(2 * text.len());
            for word in words() {
                name.extend([if name.is_empty() { "" } else { gap }, word]);
            }
            recase(&mut name);
            name
        };
        match self {
            Case::Snake => joined("_", str::make_ascii_lowercase),
            Case::UpperSnake => joined("_", str::make_ascii_uppercase),
            Case::Flat => joined("", str::make_ascii_lowercase),
            Case::Pascal => raised(&text),
            Case::Camel | Case::Schema => {
                let mut name = raised(&text);
                let starts_low = text.starts_with(|c: char| c.is_ascii_lowercase());
                let first_word = words().next().filter(|_| !starts_low);
                let length = first_word.map_or(1, str::len);
                name[..length].make_ascii_lowercase();
                name
            }
        }
    }
}

/// ASCII text whose first piece starts with a letter.
pub(super) fn legible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return text.into();
    }
    let mut ascii = deunicode::deunicode_with_tofu(text, " ");
    if pieces(&ascii).next().is_none() {
        ascii = spell_symbols(&ascii, |_| true);
    }
    let from_first_piece = ascii.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    match from_first_piece.chars().next() {
        None => "empty".into(),
        Some('0'..='9') => format!("n{from_first_piece}").into(),
        Some(_) => from_first_piece.to_owned().into(),
    }
}

/// The runs of letters and digits.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|piece| !piece.is_empty())
}

/// The pieces with their first letters raised. An underscore keeps two numbers apart.
fn raised(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    for piece in pieces(text) {
        let is_digit = |c: char| c.is_ascii_digit();
        if name.ends_with(is_digit) && piece.starts_with(is_digit) {
            name.push('_');
        }
        let start = name.len();
        name.push_str(piece);
        name[start..=start].make_ascii_uppercase();
    }
    name
}

/// Splits a piece at its capitals. Digits stay with the word before them.
fn words(piece: &str) -> impl Iterator<Item = &str> {
    let has_lowercase = piece.bytes().any(|c| c.is_ascii_lowercase());
    let mut rest = piece;
    std::iter::from_fn(move || {
        let length = match rest {
            "" => return None,
            _ if has_lowercase => first_word_length(rest.as_bytes()),
            _ => rest.len(),
        };
        let word;
        (word, rest) = rest.split_at(length);
        Some(word)
    })
}

fn first_word_length(text: &[u8]) -> usize {
    let is_upper = |at: usize| text.get(at).is_some_and(u8::is_ascii_uppercase);
    let is_lower = |at: usize| text.get(at).is_some_and(u8::is_ascii_lowercase);
    let next_capital = |from: usize| (from..text.len()).find(|&at| is_upper(at));
    if let Some(length) = mixed_word_length(text) {
        return next_capital(length).unwrap_or(text.len());
    }
    // An acronym, perhaps with its first letter lowered (`aRN`), ends before the capital that
    // starts the next word. A lone `s` is its plural, and `v2` is a word of its own.
    let mut end = 1;
    while !text[0].is_ascii_digit() && is_upper(end) {
        let is_plural = text.get(end + 1) == Some(&b's') && !is_lower(end + 2);
        if mixed_word_length(&text[end..]).is_some() {
            return end;
        }
        if matches!(text[end + 1..], [b'v', b'0'..=b'9', ..]) {
            return end + 1;
        }
        if is_lower(end + 1) && !is_plural {
            return end;
        }
        end += 1;
    }
    next_capital(end).unwrap_or(text.len())
}

fn mixed_word_length(text: &[u8]) -> Option<usize> {
    MIXED_WORDS.iter().find_map(|word| {
        let word = word.as_bytes();
        if text.get(1) != Some(&word[1]) || !text[0].eq_ignore_ascii_case(&word[0]) {
            return None;
        }
        let rest = text[1..].strip_prefix(&word[1..])?;
        let rest = rest
            .strip_prefix(b"es")
            .or(rest.strip_prefix(b"s"))
            .unwrap_or(rest);
        let ends = !rest.first().is_some_and(u8::is_ascii_lowercase);
        ends.then_some(text.len() - rest.len())
    })
}

/// Replaces the chosen symbols with their names.
pub(super) fn spell_symbols(text: &str, chosen: impl Fn(char) -> bool) -> String {
    let mut spelled = String::new();
    for character in text.chars() {
        match symbol_name(character).filter(|_| chosen(character)) {
            Some(name) => spelled.extend([" ", name, " "]),
            None => spelled.push(character),
        }
    }
    spelled
}

fn symbol_name(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        ' ' => "space",
        '!' => "not",
        '"' | '\'' | '`' => "quote",
        '#' => "hash",
        '$' => "dollar",
        '%' => "percent",
        '&' => "and",
        '*' => "asterisk",
        '+' => "plus",
        ',' => "comma",
        '-' => "dash",
        '.' => "dot",
        '/' => "slash",
        ':' => "colon",
        ';' => "semicolon",
        '<' => "less",
        '=' => "equal",
        '>' => "greater",
        '?' => "question",
        '@' => "at",
        '\\' => "backslash",
        '^' => "caret",
        '_' => "underscore",
        '|' => "pipe",
        '~' => "tilde",
        '\t' => "tab",
        '\n' => "newline",
        _ => return None,
    })
}
