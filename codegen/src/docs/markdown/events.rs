//! Writes a description anew from its events, with all its text escaped, so that nothing depends on
//! another parser reading the original as ours did.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Markdown;
use crate::docs::markup::Markup;

pub fn written(events: Vec<Event>) -> String {
    let mut writer = Writer::default();
    events.into_iter().for_each(|event| writer.event(event));
    writer.text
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
