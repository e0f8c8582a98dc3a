//! Reads one page into its introduction and its lists of arguments and attributes.
//!
//! tfplugindocs heads a block's list with its whole path. A hand-written page has a heading, a
//! sentence or an outer list item that gives some of the path, in any spelling.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};

use super::entry::Entry;
use super::label::{self, Words};

/// What starts the registry's coloured notes.
const NOTE_MARKS: [&str; 3] = ["->", "~>", "!>"];
/// The first words of headings under which lists are not about properties.
const OTHER_TOPICS: [&str; 3] = ["example", "import", "usage"];

#[derive(Default)]
pub(super) struct Page {
    pub introduction: String,
    sections: Vec<Section>,
}

struct Section {
    subject: Subject,
    entries: Vec<Entry>,
}

#[derive(Clone, Default)]
enum Subject {
    /// The resource itself.
    #[default]
    Top,
    /// A block, by each way to read its label.
    Block(Vec<Words>),
    /// Only the names in its list can tell.
    Unclear,
    /// No properties.
    Other,
}

/// A piece of Markdown, and the pieces inside it.
struct Node<'a> {
    /// `None` for a rule.
    tag: Option<Tag<'a>>,
    range: Range<usize>,
    children: Vec<Node<'a>>,
}

struct Reader<'a> {
    markdown: &'a str,
    /// The names of the resource's blocks, at any depth.
    blocks: HashSet<Words>,
    page: Page,
}

impl Page {
    pub(super) fn parse<'a>(markdown: &str, blocks: impl Iterator<Item = &'a str>) -> Page {
        let mut reader = Reader {
            markdown: without_front_matter(markdown),
            blocks: blocks.map(label::words).collect(),
            page: Page::default(),
        };
        reader.read();
        reader.page
    }

    /// The best entry for each of the `names` of the block at `path`.
    pub(super) fn entries(
        &self,
        path: &[String],
        names: &BTreeSet<&str>,
    ) -> BTreeMap<&str, &Entry> {
        let path: Vec<Words> = path.iter().map(|name| label::words(name)).collect();
        let rank = |section: &Section| match &section.subject {
            Subject::Top => path.is_empty().then_some((1, true)),
            Subject::Block(readings) => {
                let ranks = readings.iter().map(|it| label::agreement(it, &path));
                ranks.max().flatten()
            }
            Subject::Unclear => section.fits(names).then_some((0, false)),
            Subject::Other => None,
        };
        let mut ranked: Vec<_> = (self.sections.iter())
            .filter_map(|section| Some((rank(section)?, section)))
            .collect();
        ranked.sort_by_key(|(rank, _)| Reverse(*rank));
        let mut best = BTreeMap::new();
        for entry in ranked.iter().flat_map(|(_, section)| &section.entries) {
            best.entry(entry.name.as_str()).or_insert(entry);
        }
        best
    }
}

impl Section {
    /// Whether four in five of its entries are among `names`; a page may be a version behind.
    fn fits(&self, names: &BTreeSet<&str>) -> bool {
        let known = self.entries.iter().filter(|it| names.contains(&*it.name));
        known.count() * 5 >= self.entries.len() * 4
    }
}

impl Reader<'_> {
    fn read(&mut self) {
        let markdown = self.markdown;
        let mut headings: Vec<(HeadingLevel, Subject)> = Vec::new();
        let innermost = |headings: &[(HeadingLevel, Subject)]| {
            headings.last().map(|it| it.1.clone()).unwrap_or_default()
        };
        let (mut subject, mut is_introduction) = (Subject::Other, true);
        let (mut introduction, mut has_title) = (Vec::new(), false);
        for node in outline(markdown) {
            let text = markdown[node.range.clone()].trim();
            match node.tag {
                Some(Tag::Heading {
                    level: HeadingLevel::H1,
                    ..
                }) if is_introduction && !has_title => has_title = true,
                Some(Tag::Heading { level, .. }) => {
                    headings.retain(|(outer, _)| *outer < level.max(HeadingLevel::H2));
                    subject = self.under_heading(text, level, innermost(&headings));
                    headings.push((level.max(HeadingLevel::H2), subject.clone()));
                    is_introduction = false;
                }
                Some(Tag::Paragraph | Tag::List(_) | Tag::BlockQuote(_)) if is_introduction => {
                    introduction.push(without_note_mark(text));
                }
                _ if is_introduction || matches!(innermost(&headings), Subject::Other) => {}
                Some(Tag::Paragraph) if announces_a_block(text) => {
                    let outer = innermost(&headings);
                    subject = self.block(label::readings(text), &outer).unwrap_or(outer);
                }
                Some(Tag::List(_)) => self.list(&node, subject.clone()),
                None => subject = innermost(&headings),
                _ => {}
            }
        }
        self.page.introduction = introduction.join("\n\n");
    }

    fn under_heading(&self, heading: &str, level: HeadingLevel, outer: Subject) -> Subject {
        let first_word = label::words(heading).into_iter().next().unwrap_or_default();
        let (is_main, is_generic) = (level <= HeadingLevel::H2, label::is_generic(heading));
        match self.block(label::readings(heading), &outer) {
            _ if is_main && OTHER_TOPICS.contains(&first_word.as_str()) => Subject::Other,
            _ if is_generic && (is_main || matches!(outer, Subject::Other)) => Subject::Top,
            _ if matches!(outer, Subject::Other) => outer,
            Some(block) => block,
            None if is_generic => outer,
            None => Subject::Unclear,
        }
    }

    /// The block that one of the readings ends with, if there is one.
    fn block(&self, mut readings: Vec<Words>, outer: &Subject) -> Option<Subject> {
        readings.retain(|words| (0..words.len()).any(|at| self.blocks.contains(&words[at..])));
        if let Subject::Block(outer) = outer {
            let own = readings.clone();
            // Those with the most of the path come first, and are enough.
            let outer = outer.iter().take(2);
            let joined =
                outer.flat_map(|outer| own.iter().map(move |own| [&outer[..], own].concat()));
            readings.splice(0..0, joined);
        }
        (!readings.is_empty()).then_some(Subject::Block(readings))
    }

    fn list(&mut self, list: &Node, subject: Subject) {
        let mut entries = Vec::new();
        for item in &list.children {
            let Some(mut entry) = Entry::parse(&self.item_text(item.range.clone())) else {
                continue;
            };
            // `status.0.code` is the `code` of the block `status`.
            if let Some((block, name)) = entry.name.rsplit_once('.') {
                let mut words = label::words(block);
                words.retain(|word| word != "0");
                let subject = self.block(vec![words], &subject).unwrap_or(Subject::Other);
                entry.name = name.to_owned();
                let entries = vec![entry];
                self.page.sections.push(Section { subject, entries });
                continue;
            }
            // A list under any other property gives its values, and stays in its text.
            let words = label::words(&entry.name);
            if let Some(inner) = item.children.first()
                && self.blocks.contains(&words)
                && let Some(block) = self.block(vec![words], &subject)
            {
                let own = self.item_text(item.range.start..inner.range.start);
                entry = Entry::parse(&own).unwrap_or(entry);
                for inner in &item.children {
                    self.list(inner, block.clone());
                }
            }
            entries.push(entry);
        }
        self.page.sections.push(Section { subject, entries });
    }

    /// Without its bullet, and the indentation that goes with that.
    fn item_text(&self, range: Range<usize>) -> String {
        let mut lines = self.markdown[range].trim().lines();
        let first = lines.next().unwrap_or_default();
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let filled = lines.clone().filter(|line| !line.trim().is_empty());
        let margin = filled.map(indentation).min().unwrap_or(0);
        let rest = lines.map(|line| without_note_mark(&line[margin.min(indentation(line))..]));
        let first = first.trim_start_matches(['*', '-', '+']).trim_start();
        let lines: Vec<&str> = [first].into_iter().chain(rest).map(str::trim_end).collect();
        lines.join("\n")
    }
}

/// The page's top-level pieces, and inside a list its items and their lists.
fn outline(markdown: &str) -> Vec<Node<'_>> {
    /// Real blocks nest 15 deep, and each level is a list and an item.
    const MAX_DEPTH: usize = 64;
    let (mut top, mut open) = (Vec::new(), Vec::<Node>::new());
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let node = |tag| Node {
            tag,
            range,
            children: Vec::new(),
        };
        let ended = match event {
            Event::Start(tag) => {
                open.push(node(Some(tag)));
                None
            }
            Event::End(_) => open.pop(),
            Event::Rule => Some(node(None)),
            _ => None,
        };
        let is_shallow = open.len() < MAX_DEPTH;
        match (ended, open.last_mut()) {
            (Some(node), None) => top.push(node),
            (Some(node), Some(outer))
                if is_shallow && matches!(node.tag, Some(Tag::List(_) | Tag::Item)) =>
            {
                outer.children.push(node);
            }
            _ => {}
        }
    }
    top
}

/// Such as "A `rule` block supports the following:".
fn announces_a_block(paragraph: &str) -> bool {
    let is_note = without_note_mark(paragraph) != paragraph;
    let introduces = paragraph.ends_with(':') || paragraph.contains(" supports the following");
    !is_note && introduces && paragraph.contains('`')
}

fn without_note_mark(text: &str) -> &str {
    let unmarked = NOTE_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    unmarked.map_or(text, str::trim_start)
}

fn without_front_matter(markdown: &str) -> &str {
    let matter = markdown.trim_start().strip_prefix("---");
    let parts = matter.and_then(|rest| rest.split_once("\n---"));
    parts.map_or(markdown, |(_, body)| body)
}
