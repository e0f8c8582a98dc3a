//! The site's markup. What differs by language is in the page for each, and CSS shows one.

use handlebars::html_escape;
use pulldown_cmark::Event;

use super::each::Each;
use super::highlight::{Kind, tokens};
use super::markup::{Links, Markup, NO_LINKS};
use crate::Language;
use crate::reference::words;

pub struct Html;

impl Markup for Html {
    fn extension(&self) -> &'static str {
        "html"
    }

    fn text(&self, text: &str) -> String {
        html_escape(text)
    }

    fn literal(&self, code: &str) -> String {
        format!("<code>{}</code>", html_escape(code))
    }

    fn link(&self, label: &str, target: &str) -> String {
        format!("<a href=\"{}\">{label}</a>", html_escape(target))
    }

    fn code(&self, code: &Each<String>, links: Links) -> String {
        let linked = Each::new(|language| {
            let pieces = words(&code[language]).map(|word| match links(language, word) {
                Some(target) => self.link(word, &target),
                None => html_escape(word),
            });
            pieces.collect()
        });
        format!("<code>{}</code>", variants("span", &linked))
    }

    fn choice(&self, markup: &Each<String>) -> String {
        let is_block = markup.0.iter().any(|it| it.ends_with('\n'));
        variants(if is_block { "div" } else { "span" }, markup)
    }

    fn spellings(&self, _: &[&Each<String>]) -> String {
        String::new()
    }

    fn source(&self, source: &Each<String>, links: Links) -> String {
        let source = Each::new(|language| self.highlighted(&source[language], language, links));
        framed(&variants("span", &source))
    }

    fn block(&self, syntax: &str, code: &str) -> String {
        let language = match syntax {
            "js" | "javascript" | "json" | "ts" => Some(Language::TypeScript),
            other => other.parse().ok(),
        };
        framed(&match language {
            Some(language) => self.highlighted(code, language, NO_LINKS),
            None => html_escape(code),
        })
    }

    fn prose(&self, events: Vec<Event>) -> String {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        html
    }
}

impl Html {
    fn highlighted(&self, source: &str, language: Language, links: Links) -> String {
        let pieces = tokens(source.trim_end(), language).map(|(kind, token)| {
            let text = html_escape(token);
            let class = match kind {
                Kind::Plain => return text,
                Kind::Type => match links(language, token) {
                    Some(target) => return self.link(&text, &target),
                    None => 't',
                },
                Kind::Comment => 'c',
                Kind::Call => 'f',
                Kind::Keyword => 'k',
                Kind::Number => 'n',
                Kind::String => 's',
            };
            format!("<i class={class}>{text}</i>")
        });
        pieces.collect()
    }
}

fn framed(code: &str) -> String {
    format!("<div class=\"code\"><pre tabindex=\"0\"><code>{code}</code></pre></div>\n")
}

/// Each distinct markup once, marked with the initials of its languages.
fn variants(tag: &str, markup: &Each<String>) -> String {
    let groups = markup.grouped();
    if let [(_, only)] = groups[..] {
        return only.clone();
    }
    let shown = groups.iter().filter(|(_, markup)| !markup.is_empty());
    let elements = shown.map(|(languages, markup)| {
        let initials: String = languages.iter().map(|it| &it.name()[..1]).collect();
        format!("<{tag} data-l={initials}>{markup}</{tag}>")
    });
    elements.collect()
}
