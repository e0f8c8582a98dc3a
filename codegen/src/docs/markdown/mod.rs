//! Markdown's markup.

mod events;

use pulldown_cmark::Event;

use super::each::{Each, title};
use super::markup::{Links, Markup};
use crate::reference::words;
use crate::{Language, doc};

/// Its names are the schema's own.
const SHOWN: Language = Language::TypeScript;

pub struct Markdown;

impl Markup for Markdown {
    fn extension(&self) -> &'static str {
        "md"
    }

    fn text(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        // Until a letter comes, the text may be taken for a list's marker or a heading's line.
        let mut is_marker = true;
        for character in text.chars() {
            match character {
                '<' => escaped.push_str("&lt;"),
                '>' => escaped.push_str("&gt;"),
                '&' => escaped.push_str("&amp;"),
                '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '!' | '{' | '}' => {
                    escaped.extend(['\\', character]);
                }
                '-' | '+' | '=' | '.' | ')' if is_marker => escaped.extend(['\\', character]),
                _ if character.is_control() => escaped.push(' '),
                _ => escaped.push(character),
            }
            is_marker &= character.is_ascii_digit() || character.is_whitespace();
        }
        escaped
    }

    fn literal(&self, code: &str) -> String {
        let code = code.replace(char::is_control, " ");
        let marks = "`".repeat(doc::longest_backtick_run(&code) + 1);
        let gap = if marks.len() > 1 || code.is_empty() {
            " "
        } else {
            ""
        };
        format!("{marks}{gap}{code}{gap}{marks}")
    }

    fn link(&self, label: &str, target: &str) -> String {
        format!("[{label}]({})", target.replace('&', "&amp;"))
    }

    fn code(&self, code: &Each<String>, links: Links) -> String {
        let literal = self.literal(&code[SHOWN]);
        match words(&code[SHOWN]).find_map(|word| links(SHOWN, word)) {
            Some(target) => self.link(&literal, &target),
            None => literal,
        }
    }

    fn choice(&self, markup: &Each<String>) -> String {
        markup[SHOWN].clone()
    }

    fn spellings(&self, pieces: &[&Each<String>]) -> String {
        let spelled = Each::new(|language| {
            Vec::from_iter(pieces.iter().map(|piece| self.literal(&piece[language]))).join(" ")
        });
        let others = spelled.grouped().into_iter();
        let others = others.filter(|(languages, _)| !languages.contains(&SHOWN));
        let others = others.map(|(languages, code)| {
            let titles = Vec::from_iter(languages.into_iter().map(title));
            format!("{} {code}", titles.join(", "))
        });
        Vec::from_iter(others).join(" · ")
    }

    fn source(&self, source: &Each<String>, _: Links) -> String {
        let blocks = source.iter().map(|(language, code)| {
            let open = if language == SHOWN { " open" } else { "" };
            let (title, block) = (
                title(language),
                self.block(language.name(), code.trim_end()),
            );
            format!("<details{open}><summary>{title}</summary>\n\n{block}\n\n</details>")
        });
        Vec::from_iter(blocks).join("\n")
    }

    fn block(&self, syntax: &str, code: &str) -> String {
        let fence = "`".repeat(doc::longest_backtick_run(code).max(2) + 1);
        format!("{fence}{syntax}\n{code}\n{fence}")
    }

    fn prose(&self, events: Vec<Event>) -> String {
        events::written(events)
    }
}
