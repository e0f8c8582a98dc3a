//! A schema's Markdown as events that can do no harm: no HTML, no image that loads, and only links
//! to the web or to a mail address.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream,
};

use super::each::Each;
use super::markup::Markup;
use crate::{Language, doc};

const SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];
const LONGEST_SUMMARY: usize = 200;

/// What could end an address in HTML or Markdown, or is no part of one.
#[rustfmt::skip]
const ENCODED: &AsciiSet = &CONTROLS
    .add(b' ').add(b'"').add(b'\'').add(b'(').add(b')').add(b'<').add(b'>')
    .add(b'[').add(b'\\').add(b']').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// Markup for inline code that names a property.
pub type Mentions<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn render(markup: &dyn Markup, description: &str, mentions: Mentions) -> String {
    let rendered = |language| {
        let text = doc::markdown(description, language);
        markup.prose(clean(markup, &text, mentions))
    };
    match doc::differs_by_language(description) {
        true => markup.choice(&Each::new(rendered)),
        false => rendered(Language::TypeScript),
    }
}

/// A description's first sentence, as plain text.
pub fn summary(description: &str) -> String {
    let (text, mut summary) = (
        doc::markdown(description, Language::TypeScript),
        String::new(),
    );
    let events = Parser::new(&text).skip_while(|it| *it != Event::Start(Tag::Paragraph));
    for event in events.take_while(|it| *it != Event::End(TagEnd::Paragraph)) {
        match event {
            Event::Text(text) | Event::Code(text) => summary.push_str(&text),
            Event::SoftBreak | Event::HardBreak => summary.push(' '),
            _ => {}
        }
    }
    let ends_sentence = |&(at, _): &(usize, _)| summary[at + 2..].starts_with(char::is_uppercase);
    if let Some((at, _)) = summary.match_indices(". ").find(ends_sentence) {
        summary.truncate(at + 1);
    }
    match summary.char_indices().nth(LONGEST_SUMMARY) {
        Some((at, _)) => format!("{}…", &summary[..at]),
        None => summary,
    }
}

/// The address with all that could end it percent-encoded, if it is safe to follow.
pub fn safe_address(address: &str) -> Option<String> {
    let has_scheme = |scheme: &str| {
        (address.get(..scheme.len())).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    let is_safe = SCHEMES.into_iter().any(has_scheme);
    is_safe.then(|| utf8_percent_encode(address, ENCODED).to_string())
}

fn clean<'a>(markup: &dyn Markup, text: &'a str, mentions: Mentions) -> Vec<Event<'a>> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut events = TextMergeStream::new(Parser::new_ext(text, options));
    let mut cleaned = Vec::new();
    // For each link and image that is open, whether it is kept as a link.
    let mut links: Vec<bool> = Vec::new();
    while let Some(event) = events.next() {
        let is_in_link = links.contains(&true);
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = text_until(&mut events, TagEnd::CodeBlock);
                let syntax = match &kind {
                    CodeBlockKind::Fenced(info) => {
                        info.split(|c: char| !c.is_alphanumeric()).next()
                    }
                    CodeBlockKind::Indented => None,
                };
                let block = markup.block(syntax.unwrap_or_default(), code.trim_end());
                cleaned.push(Event::Html(block.into()));
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = text_until(&mut events, TagEnd::HtmlBlock);
                if !is_comment(&html) {
                    let text = Event::Text(html.trim().to_owned().into());
                    cleaned.extend([
                        Event::Start(Tag::Paragraph),
                        text,
                        Event::End(TagEnd::Paragraph),
                    ]);
                }
            }
            Event::Html(html) | Event::InlineHtml(html) if is_comment(&html) => {}
            // Often a placeholder, such as `<region>`.
            Event::Html(html) | Event::InlineHtml(html) => cleaned.push(Event::Text(html)),
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    ..
                },
            ) => {
                let scheme = if link_type == LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                let address = safe_address(&format!("{scheme}{dest_url}")).filter(|_| !is_in_link);
                links.push(address.is_some());
                cleaned.extend(address.map(link_to));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if links.pop() == Some(true) {
                    cleaned.push(Event::End(TagEnd::Link));
                }
            }
            // A description's headings stay below the page's own.
            Event::Start(Tag::Heading { .. }) => cleaned.push(Event::Start(Tag::Heading {
                level: HeadingLevel::H5,
                id: None,
                classes: Vec::new(),
                attrs: Vec::new(),
            })),
            Event::End(TagEnd::Heading(_)) => {
                cleaned.push(Event::End(TagEnd::Heading(HeadingLevel::H5)))
            }
            Event::Code(code) if !is_in_link => cleaned.push(match mentions(&code) {
                Some(markup) => Event::InlineHtml(markup.into()),
                None => Event::Code(code),
            }),
            Event::Text(text) if !is_in_link && text.contains("://") => {
                link_addresses(&text, &mut cleaned)
            }
            other => cleaned.push(other),
        }
    }
    cleaned
}

fn text_until<'a>(events: &mut impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let inside = events.take_while(|event| *event != Event::End(end));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Html(text) => Some(text.into_string()),
        _ => None,
    });
    texts.collect()
}

fn is_comment(html: &str) -> bool {
    let inside = html.trim().strip_prefix("<!--");
    inside.is_some_and(|it| {
        it.split_once("-->")
            .is_some_and(|(_, after)| after.is_empty())
    })
}

fn link_to(address: String) -> Event<'static> {
    Event::Start(Tag::Link {
        link_type: LinkType::Inline,
        dest_url: address.into(),
        title: "".into(),
        id: "".into(),
    })
}

/// Text with its bare web addresses as links, as descriptions in CRDs have no others.
fn link_addresses(text: &str, events: &mut Vec<Event>) {
    let mut rest = text;
    while let Some(start) = rest.find("https://") {
        let (before, from) = rest.split_at(start);
        let end = from.find(|c: char| c.is_whitespace() || "()<>\"".contains(c));
        let address = from[..end.unwrap_or(from.len())].trim_end_matches(['.', ',', ';', '\'']);
        events.push(Event::Text(before.to_owned().into()));
        events.extend(safe_address(address).map(link_to));
        events.extend([
            Event::Text(address.to_owned().into()),
            Event::End(TagEnd::Link),
        ]);
        rest = &from[address.len()..];
    }
    events.push(Event::Text(rest.to_owned().into()));
}

#[test]
fn an_address_keeps_only_what_cannot_end_it() {
    for byte in 0..128u8 {
        let character = char::from(byte);
        let expected = match byte.is_ascii_alphanumeric() || b"-._~:/?#@!$&*+,;=%".contains(&byte) {
            true => format!("https://{character}%C3%A9"),
            false => format!("https://%{byte:02X}%C3%A9"),
        };
        assert_eq!(
            safe_address(&format!("https://{character}é")),
            Some(expected)
        );
    }
}
