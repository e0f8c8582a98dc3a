//! Markdown's markup. A description is written anew from its events, with all its text escaped, so
//! nothing depends on another parser reading the original as ours did.

use pulldown_cmark::{Event, Tag, TagEnd};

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
        let mut writer = Writer::default();
        events.into_iter().for_each(|event| writer.event(event));
        writer.text
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    /// What each open quotation and list item puts before a line.
    margins: Vec<String>,
    /// For each open list, the number of its next item.
    lists: Vec<Option<u64>>,
    addresses: Vec<String>,
    /// Set inside a table.
    columns: Option<usize>,
    /// Whether nothing is written yet in the innermost block.
    is_fresh: bool,
    /// Whether a block has ended, so that more text needs a paragraph of its own.
    is_after_block: bool,
}

impl Writer {
    fn event(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) => self.inline(&Markdown.text(&text)),
            Event::Code(code) => self.code(&Markdown.literal(&code)),
            Event::InlineHtml(markup) => self.code(&markup),
            Event::Html(block) => self.whole_block(&block),
            Event::Rule => self.whole_block("___"),
            Event::HardBreak => self.inline("<br>"),
            _ => self.inline(" "),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Paragraph => self.block(),
            Tag::Heading { .. } => {
                self.block();
                self.inline("##### ");
            }
            Tag::BlockQuote(_) => self.container("> ", "> ".to_owned()),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{number}. "),
                    _ => "- ".to_owned(),
                };
                self.container(&marker, " ".repeat(marker.len()));
            }
            Tag::Table(columns) => {
                self.block();
                self.columns = Some(columns.len());
            }
            Tag::TableHead => self.inline("|"),
            Tag::TableRow => {
                self.line();
                self.inline("|");
            }
            Tag::Link { dest_url, .. } => {
                self.addresses.push(dest_url.replace('&', "&amp;"));
                self.inline("[");
            }
            other => self.inline(mark(other.to_end())),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) => {}
            TagEnd::BlockQuote(_) | TagEnd::Item => drop(self.margins.pop()),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Table => self.columns = None,
            TagEnd::TableHead => {
                self.line();
                return self.inline(&format!("|{}", "---|".repeat(self.columns.unwrap_or(0))));
            }
            TagEnd::TableCell => return self.inline(" |"),
            TagEnd::Link => {
                let address = self.addresses.pop().unwrap_or_default();
                return self.inline(&format!("]({address})"));
            }
            other => return self.inline(mark(other)),
        }
        (self.is_fresh, self.is_after_block) = (false, true);
    }

    fn container(&mut self, marker: &str, margin: String) {
        self.block();
        self.text.push_str(marker);
        self.margins.push(margin);
    }

    fn whole_block(&mut self, block: &str) {
        self.block();
        for (number, line) in block.lines().enumerate() {
            if number > 0 {
                self.line();
            }
            self.text.push_str(line);
        }
        (self.is_fresh, self.is_after_block) = (false, true);
    }

    fn block(&mut self) {
        if !self.is_fresh && !self.text.is_empty() {
            self.line();
            self.line();
        }
        (self.is_fresh, self.is_after_block) = (true, false);
    }

    fn line(&mut self) {
        self.text.push('\n');
        self.text.extend(self.margins.iter().map(String::as_str));
    }

    fn code(&mut self, span: &str) {
        // Two runs of backticks that touch would be one, and end neither span.
        if self.text.ends_with('`') {
            self.inline(" ");
        }
        match self.columns {
            Some(_) => self.inline(&span.replace('|', "\\|")),
            None => self.inline(span),
        }
    }

    fn inline(&mut self, markup: &str) {
        if self.is_after_block {
            self.block();
        }
        // Spaces at a block's start would move its margin.
        let markup = if self.is_fresh {
            markup.trim_start()
        } else {
            markup
        };
        self.text.push_str(markup);
        self.is_fresh &= markup.is_empty();
    }
}

fn mark(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Emphasis => "*",
        TagEnd::Strong => "**",
        TagEnd::Strikethrough => "~~",
        TagEnd::TableCell => " ",
        _ => "",
    }
}
