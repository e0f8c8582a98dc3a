//! A parsed JSON or YAML file, and the problems found in it.
//!
//! The accessors report a value of the wrong kind and carry on as if it were absent. A problem
//! holds only its node; pointers and lines are worked out at the end, if there is any.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;

use crate::node::Step;
pub use crate::node::{Entry, Node};
use crate::syntax::{MAX_DEPTH, Syntax, SyntaxError};
use crate::{Diagnostic, Extensions, Severity, Source, did_you_mean};

pub struct Document<'s> {
    pub label: String,
    /// Boxed so that its address, which identifies it in a problem, stays the same.
    pub root: Box<Node>,
    text: Cow<'s, str>,
    syntax: Syntax,
    problems: RefCell<HashMap<*const Node, Vec<Problem>>>,
}

#[derive(PartialEq)]
struct Problem {
    severity: Severity,
    message: String,
    suggestion: String,
}

impl<'s> Document<'s> {
    pub fn parse(source: &'s Source) -> Result<Document<'s>, Diagnostic> {
        Document::parse_as(source, Syntax::of(&source.label))
    }

    /// For files that may hold several documents: the root is the list of those that are not empty.
    /// A YAML tag becomes an object, so `!Ref x` is `{"!Ref": "x"}`.
    pub fn parse_stream(source: &'s Source) -> Result<Document<'s>, Diagnostic> {
        Document::parse_as(source, Syntax::of(&source.label).stream(Syntax::YamlStream))
    }

    /// As [`Document::parse_stream`], with each scalar of the type that kubectl gives it.
    pub fn parse_manifests(source: &'s Source) -> Result<Document<'s>, Diagnostic> {
        Document::parse_as(
            source,
            Syntax::of(&source.label).stream(Syntax::KubectlStream),
        )
    }

    fn parse_as(source: &'s Source, syntax: Syntax) -> Result<Document<'s>, Diagnostic> {
        let label = source.label.clone();
        let parsed =
            crate::syntax::decode(&source.bytes).and_then(|text| Ok((syntax.parse(&text)?, text)));
        let (root, text) = parsed.map_err(|error: SyntaxError| Diagnostic {
            severity: Severity::Error,
            file: label.clone(),
            line: error.line,
            pointer: String::new(),
            message: error.message,
            suggestion: error.suggestion.to_owned(),
        })?;
        let document = Document {
            label,
            root: Box::new(root),
            text,
            syntax,
            problems: RefCell::default(),
        };
        document.root.walk(&mut |path, node| {
            if let Some(Step::Key { name, repeat: 1.. }) = path.last() {
                let message = format!("duplicate key `{name}`");
                document.error(node, message, "remove or rename one of them");
            }
            // The JSON parser stops only at about twice the limit.
            if path.len() == MAX_DEPTH && matches!(node, Node::List(_) | Node::Map(_)) {
                let error = SyntaxError::too_deep(0);
                document.error(node, error.message, error.suggestion);
            }
        });
        Ok(document)
    }

    pub fn into_owned(self) -> Document<'static> {
        Document {
            label: self.label,
            root: self.root,
            text: Cow::Owned(self.text.into_owned()),
            syntax: self.syntax,
            problems: self.problems,
        }
    }

    pub fn error(&self, node: &Node, message: impl Into<String>, suggestion: impl Into<String>) {
        self.report(Severity::Error, node, message.into(), suggestion.into());
    }

    pub fn warn(&self, node: &Node, message: impl Into<String>, suggestion: impl Into<String>) {
        self.report(Severity::Warning, node, message.into(), suggestion.into());
    }

    fn report(&self, severity: Severity, node: &Node, message: String, suggestion: String) {
        let problem = Problem {
            severity,
            message,
            suggestion,
        };
        let mut problems = self.problems.borrow_mut();
        let of_node = problems.entry(ptr::from_ref(node)).or_default();
        if !of_node.contains(&problem) {
            of_node.push(problem);
        }
    }

    /// The problems that are at least as severe as `threshold`, in the document's order.
    pub fn diagnostics(&self, threshold: Severity) -> Vec<Diagnostic> {
        let problems = self.problems.borrow();
        let is_wanted = |problem: &&Problem| problem.severity <= threshold;
        if !problems
            .values()
            .flatten()
            .any(|problem| is_wanted(&problem))
        {
            return Vec::new();
        }
        let (mut paths, mut found) = (Vec::new(), Vec::new());
        self.root.walk(&mut |path, node| {
            let of_node = problems.get(&ptr::from_ref(node)).into_iter().flatten();
            for problem in of_node.filter(is_wanted) {
                paths.push(path.to_vec());
                found.push(problem);
            }
        });
        let lines = self.syntax.lines(&self.text, &paths);
        let mut diagnostics: Vec<_> = (found.iter().zip(&paths).zip(lines))
            .map(|((problem, path), line)| Diagnostic {
                severity: problem.severity,
                file: self.label.clone(),
                line,
                pointer: self.syntax.pointer(path),
                message: problem.message.clone(),
                suggestion: problem.suggestion.clone(),
            })
            .collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        diagnostics
    }

    /// The line of each of `nodes`. It reads the text again, so ask for all at once.
    pub fn lines(&self, nodes: &[&Node]) -> Vec<usize> {
        let addresses = || nodes.iter().map(|node| ptr::from_ref(*node));
        let mut lines: HashMap<_, _> = addresses().map(|address| (address, 0)).collect();
        let (mut paths, mut found) = (Vec::new(), Vec::new());
        self.root.walk(&mut |path, node| {
            if lines.contains_key(&ptr::from_ref(node)) {
                paths.push(path.to_vec());
                found.push(ptr::from_ref(node));
            }
        });
        lines.extend(found.into_iter().zip(self.syntax.lines(&self.text, &paths)));
        addresses().map(|address| lines[&address]).collect()
    }

    pub fn wrong_kind(&self, node: &Node, expected: &str) {
        let message = format!("expected {expected}, found {}", node.kind());
        self.error(node, message, format!("write {expected} here"));
    }

    /// Whether `node` is an object. Warns of each key that is in none of the `known` lists.
    pub fn check_object(&self, node: &Node, known: &[&[&str]]) -> bool {
        let Node::Map(entries) = node else {
            self.wrong_kind(node, "an object");
            return false;
        };
        for (key, value) in entries {
            if !known.iter().any(|keys| keys.contains(&&**key)) {
                let keys = known.iter().copied().flatten().copied();
                let suggestion = did_you_mean(key, keys, "it is ignored; remove it");
                self.warn(value, format!("unknown key `{key}`"), suggestion);
            }
        }
        true
    }

    pub fn object<'n>(&self, owner: &'n Node, key: &str, known: &[&[&str]]) -> Option<&'n Node> {
        owner.get(key).filter(|node| self.check_object(node, known))
    }

    /// The entries of an object whose keys are names, sorted.
    pub fn entries<'n>(&self, owner: &'n Node, key: &str) -> &'n [Entry] {
        match owner.get(key) {
            Some(Node::Map(entries)) => return entries,
            Some(other) => self.wrong_kind(other, "an object"),
            None => {}
        }
        &[]
    }

    pub fn list<'n>(&self, owner: &'n Node, key: &str) -> &'n [Node] {
        match owner.get(key) {
            Some(Node::List(items)) => return items,
            Some(other) => self.wrong_kind(other, "a list"),
            None => {}
        }
        &[]
    }

    pub fn as_text<'n>(&self, node: &'n Node) -> Option<&'n str> {
        if node.text().is_none() {
            self.wrong_kind(node, "a string");
        }
        node.text()
    }

    /// The strings of a list, each with its node.
    pub fn texts<'n>(&self, owner: &'n Node, key: &str) -> Vec<(&'n str, &'n Node)> {
        let items = self.list(owner, key).iter();
        items
            .filter_map(|item| Some((self.as_text(item)?, item)))
            .collect()
    }

    pub fn text<'n>(&self, owner: &'n Node, key: &str) -> Option<&'n str> {
        self.as_text(owner.get(key)?)
    }

    /// Text for readers, where an empty string means none.
    pub fn prose(&self, owner: &Node, key: &str) -> Option<String> {
        let text = self.text(owner, key).filter(|text| !text.is_empty());
        text.map(str::to_owned)
    }

    pub fn flag(&self, owner: &Node, key: &str) -> bool {
        match owner.get(key) {
            Some(Node::Bool(value)) => return *value,
            Some(other) => self.wrong_kind(other, "true or false"),
            None => {}
        }
        false
    }

    pub fn extensions(&self, owner: &Node) -> Extensions {
        let entries = self.entries(owner, "language").iter();
        entries
            .map(|(key, value)| (key.to_string(), value.to_json()))
            .collect()
    }
}
