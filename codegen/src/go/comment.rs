//! Markdown as doc comments that `gofmt` leaves as they are.
//!
//! `gofmt` parses a doc comment and prints it again, so everything here is in the form that it
//! prints: indented lines only for code and lists, with a blank line on each side.

use crate::{Language, doc};

#[derive(Debug)]
enum Block {
    Prose(Vec<String>),
    List(Vec<String>),
    Code(Vec<String>),
}

/// A doc comment being put together from paragraphs.
#[derive(Debug, Default)]
pub struct Comment(Vec<Block>);

impl Comment {
    /// Adds a schema's description.
    pub fn description(mut self, description: Option<&str>) -> Comment {
        self.parse(&doc::markdown(description.unwrap_or(""), Language::Go));
        self
    }

    pub fn sentence(mut self, text: &str) -> Comment {
        self.0
            .push(Block::Prose(vec![doc::line(text, Language::Go)]));
        self
    }

    pub fn deprecation(self, message: Option<&str>) -> Comment {
        match message {
            Some(message) => self.sentence(&format!("Deprecated: {message}")),
            None => self,
        }
    }

    /// Whole lines, each starting with `indent`; nothing for an empty comment.
    pub fn print(&self, indent: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        let mut may_indent = false;
        for (position, block) in self.0.iter().enumerate() {
            if position > 0 {
                lines.push(String::new());
            }
            // Two indented blocks in a row would be read as one, and a first one as the margin.
            may_indent = match block {
                Block::List(items) if may_indent => {
                    lines.extend(items.iter().map(|item| format!("   - {}", prose(item))));
                    false
                }
                Block::Code(code) if may_indent && !looks_like_list(&code[0]) => {
                    lines.extend(code.iter().map(|line| format!("\t{}", inert(line))));
                    false
                }
                _ => {
                    let is_inner = position > 0 && position + 1 < self.0.len();
                    lines.extend(paragraph(block, is_inner).map(|line| format!(" {line}")));
                    true
                }
            };
        }
        let line = |text: &String| format!("{indent}//{}\n", text.trim_end());
        lines.iter().map(line).collect()
    }

    fn parse(&mut self, markdown: &str) {
        let mut lines = markdown.lines().peekable();
        let mut continues = false;
        while let Some(line) = lines.next() {
            let text = line.trim_start();
            let follows_text = std::mem::replace(&mut continues, false);
            if let Some(fence) = fence(text) {
                let inside = |line: &&str| !line.trim_start().starts_with(fence);
                self.code(lines.by_ref().take_while(inside).collect());
            } else if let Some(title) = heading(text) {
                self.0.push(Block::Prose(vec![format!("# {title}")]));
            } else if let Some(item) = bullet(text) {
                match self.0.last_mut() {
                    Some(Block::List(items)) => items.push(item.to_owned()),
                    _ => self.0.push(Block::List(vec![item.to_owned()])),
                }
                continues = true;
            } else if line.starts_with("    ") && !follows_text {
                let is_code = |line: &&str| line.is_empty() || line.starts_with("    ");
                let rest = std::iter::from_fn(|| lines.next_if(is_code));
                self.code([line].into_iter().chain(rest).collect());
            } else if !text.is_empty() {
                match self.0.last_mut().filter(|_| follows_text) {
                    Some(Block::Prose(lines)) => lines.push(text.to_owned()),
                    Some(Block::List(items)) => {
                        let item = items.last_mut().expect("a list has an item");
                        item.extend([" ", text]);
                    }
                    _ => self.0.push(Block::Prose(vec![text.to_owned()])),
                }
                continues = true;
            }
        }
    }

    fn code(&mut self, lines: Vec<&str>) {
        let margin = |line: &&str| line.len() - line.trim_start_matches(' ').len();
        let written = lines.iter().filter(|line| !line.is_empty());
        if let Some(margin) = written.map(margin).min() {
            let lines = lines.iter().map(|line| line.get(margin..).unwrap_or(""));
            let code = lines.collect::<Vec<_>>().join("\n");
            let code = code.trim_matches('\n').lines().map(str::to_owned);
            self.0.push(Block::Code(code.collect()));
        }
    }
}

/// Any block as one paragraph with no indentation.
fn paragraph(block: &Block, is_inner: bool) -> impl Iterator<Item = String> {
    let (marker, lines) = match block {
        Block::List(items) => ("- ", items),
        Block::Prose(lines) | Block::Code(lines) => ("", lines),
    };
    let written = lines.iter().filter(|line| !line.is_empty());
    let mut lines: Vec<String> = written
        .map(|line| marker.to_owned() + &prose(line))
        .collect();
    if let [only] = lines.as_mut_slice() {
        if let Some(title) = only.strip_prefix("# ") {
            *only = format!("# {}", title.trim_start());
        } else if is_inner && looks_like_title(only) {
            only.push('.');
        }
    }
    lines.into_iter()
}

/// A line without what `gofmt` would turn into curly quotes, or move as a link's definition.
fn prose(line: &str) -> String {
    let mut text = inert(line.trim()).replace("''", "\"\"");
    while text.contains("``") {
        text = text.replace("``", "`");
    }
    if text.starts_with('[') {
        text = text.replace("]: ", "] - ");
    }
    text
}

/// A line that is not taken for a build constraint.
fn inert(line: &str) -> String {
    let text = line.trim_start();
    match text.starts_with("+build") || text.starts_with("go:build") {
        true => format!("{}`{text}`", &line[..line.len() - text.len()]),
        false => line.to_owned(),
    }
}

/// Whether `gofmt` might make a heading of it, when it stands alone between two paragraphs.
fn looks_like_title(line: &str) -> bool {
    line.starts_with(char::is_uppercase)
        && line.ends_with(char::is_alphanumeric)
        && !line.contains([':', '/', '='])
}

fn looks_like_list(line: &str) -> bool {
    let line = line.trim_start();
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_digits.starts_with(". ") || after_digits.starts_with(") ");
    bullet(line).is_some() || numbered
}

fn bullet(text: &str) -> Option<&str> {
    let item = text.strip_prefix(['-', '*', '+', '•'])?.strip_prefix(' ')?;
    Some(item.trim_start())
}

fn heading(text: &str) -> Option<&str> {
    let title = text.strip_prefix('#')?.trim_start_matches('#');
    title.strip_prefix(' ').map(str::trim_start)
}

/// The run of backticks or tildes that opens a code block.
fn fence(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = text.trim_start_matches(mark);
    let run = &text[..text.len() - info.len()];
    (run.len() >= 3 && !info.contains('`')).then_some(run)
}
