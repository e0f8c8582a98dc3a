//! Splits source into tokens, well enough to colour it.

use crate::Language;

#[derive(Clone, Copy)]
pub enum Kind {
    Plain,
    Call,
    Comment,
    Keyword,
    Number,
    String,
    Type,
}

/// Words that a reader takes for keywords, although a name may be spelled so.
fn contextual(language: Language) -> &'static [&'static str] {
    match language {
        Language::Rust | Language::Python => &[],
        Language::TypeScript => &["as", "async", "constructor", "from"],
        Language::Go => &["false", "nil", "true"],
        Language::CSharp => &["async", "await", "var"],
    }
}

/// Put together again, the tokens are the source.
pub fn tokens(source: &str, language: Language) -> impl Iterator<Item = (Kind, &str)> {
    let mut rest = source;
    std::iter::from_fn(move || {
        let (kind, length) = next(rest, language)?;
        let token;
        (token, rest) = rest.split_at(length);
        Some((kind, token))
    })
}

fn next(rest: &str, language: Language) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let comment = if language == Language::Python {
        "#"
    } else {
        "//"
    };
    if rest.starts_with(comment) {
        return Some((Kind::Comment, run(|c| c != '\n')));
    }
    if let Some(length) = string(rest, language) {
        return Some((Kind::String, length));
    }
    Some(match first {
        '0'..='9' => (Kind::Number, run(|c| c.is_ascii_alphanumeric() || c == '.')),
        'a'..='z' | 'A'..='Z' | '_' => {
            let (word, after) = rest.split_at(run(|c| c.is_ascii_alphanumeric() || c == '_'));
            (word_kind(word, after, language), word.len())
        }
        ' ' | '\t' | '\n' => (Kind::Plain, run(|c| c.is_ascii_whitespace())),
        other => (Kind::Plain, other.len_utf8()),
    })
}

fn word_kind(word: &str, after: &str, language: Language) -> Kind {
    let is_key = (after.starts_with(':') && !after.starts_with("::")) || after.starts_with(" = ");
    let keywords = language.rules().keywords;
    if !is_key && (keywords.contains(&word) || contextual(language).contains(&word)) {
        Kind::Keyword
    } else if after.starts_with('(') || after.starts_with("!(") {
        Kind::Call
    } else if word.starts_with(char::is_uppercase)
        && !after.starts_with(": ")
        && !after.starts_with(" = ")
    {
        Kind::Type
    } else {
        Kind::Plain
    }
}

/// The length of the string literal that `rest` starts with. One that never ends takes it all.
fn string(rest: &str, language: Language) -> Option<usize> {
    let (start, end, has_escapes) = match (language, rest.as_bytes()) {
        (Language::Python | Language::CSharp, [b'"', b'"', b'"', ..]) => {
            (3, "\"\"\"", language == Language::Python)
        }
        (Language::Rust, [b'r', b'#', b'"', ..]) => (3, "\"#", false),
        (Language::TypeScript | Language::Go, [b'`', ..]) => {
            (1, "`", language == Language::TypeScript)
        }
        (Language::TypeScript | Language::Python, [b'\'', ..]) => (1, "'", true),
        (_, [b'"', ..]) => (1, "\"", true),
        _ => return None,
    };
    let mut characters = rest.char_indices().skip(start);
    while let Some((at, character)) = characters.next() {
        if rest[at..].starts_with(end) {
            return Some(at + end.len());
        }
        if has_escapes && character == '\\' {
            characters.next();
        }
    }
    Some(rest.len())
}
