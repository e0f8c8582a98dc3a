//! What differs between HTML and Markdown. Every method takes plain text and gives safe markup,
//! unless it says otherwise.

use pulldown_cmark::Event;

use super::each::Each;
use crate::Language;

/// Where a word of code leads, if anywhere.
pub type Links<'a> = &'a dyn Fn(Language, &str) -> Option<String>;

pub const NO_LINKS: Links = &|_, _| None;

pub trait Markup: Sync {
    fn extension(&self) -> &'static str;

    fn text(&self, text: &str) -> String;

    /// Inline code that is the same in every language.
    fn literal(&self, code: &str) -> String;

    /// `label` is markup.
    fn link(&self, label: &str, target: &str) -> String;

    /// Inline code in the reader's language, or in TypeScript where the reader cannot choose.
    fn code(&self, code: &Each<String>, links: Links) -> String;

    /// Markup for the reader's language, chosen like [`Markup::code`].
    fn choice(&self, markup: &Each<String>) -> String;

    /// What [`Markup::code`] left out of these pieces of code, which belong side by side.
    fn spellings(&self, pieces: &[&Each<String>]) -> String;

    /// A block of source in each language.
    fn source(&self, source: &Each<String>, links: Links) -> String;

    /// A block that is the same in every language. `syntax` is one word, such as `sh`.
    fn block(&self, syntax: &str, code: &str) -> String;

    /// Events that [`super::prose`] has cleaned. The HTML among them is markup of our own.
    fn prose(&self, events: Vec<Event>) -> String;
}
