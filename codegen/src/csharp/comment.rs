//! What stands above a declaration: its XML documentation and its attributes.

use pulldown_cmark::{Event, Parser, Tag};

use super::quoted;
use crate::{Language, doc};

/// Lines above a type or a member.
#[derive(Default)]
pub struct Head {
    comments: Vec<String>,
    attributes: Vec<String>,
}

impl Head {
    pub fn new(description: &Option<String>, deprecation: &Option<String>) -> Head {
        let summary = description.as_deref().unwrap_or_default();
        (Head::default().described("summary", "", summary)).obsolete(deprecation)
    }

    /// Adds a comment that is XML already.
    pub fn comment(mut self, xml: impl Into<String>) -> Head {
        self.comments.push(xml.into());
        self
    }

    /// Adds an element that holds a schema's text, unless that is empty.
    pub fn described(self, element: &str, attributes: &str, description: &str) -> Head {
        let body = xml(&doc::markdown(description, Language::CSharp));
        let edge = if body.contains('\n') { "\n" } else { "" };
        match body.is_empty() {
            true => self,
            false => self.comment(format!(
                "<{element}{attributes}>{edge}{body}{edge}</{element}>"
            )),
        }
    }

    pub fn attribute(mut self, attribute: String) -> Head {
        self.attributes.push(attribute);
        self
    }

    pub fn obsolete(self, deprecation: &Option<String>) -> Head {
        let Some(message) = deprecation else {
            return self;
        };
        let message = quoted(&doc::line(message, Language::CSharp));
        self.attribute(format!("global::System.Obsolete({message})"))
    }

    pub fn above_type(self) -> String {
        self.lines("")
    }

    pub fn above_member(self) -> String {
        self.lines("    ")
    }

    fn lines(self, indent: &str) -> String {
        let comments = self.comments.iter().flat_map(|comment| comment.lines());
        let comments = comments.map(|line| format!("/// {line}"));
        let attributes = self.attributes.iter().map(|it| format!("[{it}]"));
        (comments.chain(attributes))
            .map(|line| format!("{indent}{}\n", line.trim_end()))
            .collect()
    }
}

pub fn escape(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

/// Marks code, paragraphs and list items. The rest stays as written, so that no character is lost.
fn xml(markdown: &str) -> String {
    let prose = |text: &str| escape(text).replace("\n\n", "\n<para/>\n");
    let (mut xml, mut done) = (String::new(), 0);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        if range.start < done {
            continue;
        }
        let (markup, end) = match event {
            Event::Code(code) => (format!("<c>{}</c>", escape(&code)), range.end),
            Event::Start(Tag::Item) => ("<br/>".to_owned(), range.start),
            Event::Start(Tag::CodeBlock(_)) => {
                let lines = markdown[range.clone()].lines();
                let code = Vec::from_iter(lines.filter(|line| !line.trim().starts_with("```")));
                let code = escape(&code.join("\n"));
                (format!("<code>\n{code}\n</code>"), range.end)
            }
            _ => continue,
        };
        xml += &(prose(&markdown[done..range.start]) + &markup);
        done = end;
    }
    xml + &prose(&markdown[done..])
}
