//! A program as its file says it, with names resolved and no types yet.

use pentaform_schema::document::{Document, Node};
use pentaform_schema::{FunctionId, ResourceId, did_you_mean};

use super::Parameter;
use crate::program::Options;

#[derive(Default)]
pub struct Draft<'d> {
    pub parameters: Vec<Parameter>,
    pub conditions: Vec<(&'d str, Check<'d>)>,
    /// Named values, which are written out wherever they are used.
    pub variables: Vec<(&'d str, Term<'d>)>,
    pub steps: Vec<Step<'d>>,
    pub outputs: Vec<Output<'d>>,
}

pub struct Step<'d> {
    pub at: &'d Node,
    pub name: String,
    pub action: Action<'d>,
    pub inputs: Term<'d>,
    /// Its steps are positions in [`Draft::steps`].
    pub options: Options,
    pub condition: Option<Check<'d>>,
}

pub enum Action<'d> {
    Declare(ResourceId),
    Find(ResourceId, Term<'d>),
    Call(FunctionId),
}

pub struct Output<'d> {
    pub name: &'d str,
    pub value: Term<'d>,
    pub condition: Option<Check<'d>>,
}

#[derive(Clone)]
pub struct Term<'d> {
    pub at: &'d Node,
    pub kind: Kind<'d>,
}

/// A number is a position in the draft's list of that kind.
#[derive(Clone)]
pub enum Kind<'d> {
    /// Null is data in an untyped value, and unset anywhere else.
    Scalar(serde_json::Value),
    Absent,
    List(Vec<Term<'d>>),
    Map(Vec<(&'d str, Term<'d>)>),
    Parameter(usize),
    Variable(usize),
    /// A resource, or a function's result.
    Step(usize),
    Id(usize),
    StackName,
    ProjectName,
    Select {
        from: Box<Term<'d>>,
        key: Box<Term<'d>>,
    },
    Format(Vec<Term<'d>>),
    Join(&'d str, Box<Term<'d>>),
    Json(Box<Term<'d>>),
    Secret(Box<Term<'d>>),
    If(Box<(Check<'d>, Term<'d>, Term<'d>)>),
    Asset(crate::program::Asset),
    Archive(crate::program::Archive),
    AssetArchive(Vec<(&'d str, Term<'d>)>),
}

#[derive(Clone)]
pub enum Check<'d> {
    Named(usize, &'d Node),
    Equals(Box<(Term<'d>, Term<'d>)>),
    Not(Box<Check<'d>>),
    All(Vec<Check<'d>>),
    Any(Vec<Check<'d>>),
}

impl<'d> Term<'d> {
    pub fn new(at: &'d Node, kind: Kind<'d>) -> Term<'d> {
        Term { at, kind }
    }

    pub fn scalar(at: &'d Node, value: impl Into<serde_json::Value>) -> Term<'d> {
        Term::new(at, Kind::Scalar(value.into()))
    }

    /// A node in which nothing is a function or a reference.
    pub fn data(at: &'d Node) -> Term<'d> {
        Term::around(at, &mut Term::data)
    }

    /// A node's own shape, with `inner` for what is directly inside it.
    pub fn around(at: &'d Node, inner: &mut impl FnMut(&'d Node) -> Term<'d>) -> Term<'d> {
        let kind = match at {
            Node::List(items) => Kind::List(items.iter().map(inner).collect()),
            Node::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| (&**key, inner(value)));
                Kind::Map(entries.collect())
            }
            scalar => Kind::Scalar(scalar.to_json()),
        };
        Term::new(at, kind)
    }

    pub fn select(self, key: Term<'d>) -> Term<'d> {
        let (at, from, key) = (key.at, Box::new(self), Box::new(key));
        Term::new(at, Kind::Select { from, key })
    }

    /// Holds when this is `true`.
    pub fn into_check(self) -> Check<'d> {
        let truth = Term::scalar(self.at, true);
        Check::Equals(Box::new((self, truth)))
    }

    /// Calls `visit` with this term and all inside it, but for those in conditions.
    pub fn walk(&self, visit: &mut impl FnMut(&Term<'d>)) {
        visit(self);
        match &self.kind {
            Kind::List(items) | Kind::Format(items) => items.iter().for_each(|it| it.walk(visit)),
            Kind::Map(entries) | Kind::AssetArchive(entries) => {
                entries.iter().for_each(|(_, it)| it.walk(visit));
            }
            Kind::Join(_, inner) | Kind::Json(inner) | Kind::Secret(inner) => inner.walk(visit),
            Kind::Select { from, key } => [from, key].iter().for_each(|it| it.walk(visit)),
            Kind::If(parts) => [&parts.1, &parts.2].iter().for_each(|it| it.walk(visit)),
            _ => {}
        }
    }
}

/// What both dialects that have functions ask of a document.
pub trait Shapes {
    /// Whether `node` is an object. Any key but the `known` is an error: none may go unheeded.
    fn has_only(&self, node: &Node, known: &[&str]) -> bool;

    /// Read as a program with no resources, a file that was cut short would delete them all.
    fn require_resources(&self, root: &Node, sections: [&str; 2]);

    /// A function's arguments, when it takes a list of `N`.
    fn arguments<'d, const N: usize>(&self, node: &'d Node, usage: &str) -> Option<&'d [Node; N]>;

    /// The position of the condition that `node` names.
    fn condition<'d>(&self, names: &[&str], node: &'d Node) -> Check<'d>;
}

impl Shapes for Document<'_> {
    fn has_only(&self, node: &Node, known: &[&str]) -> bool {
        let Node::Map(entries) = node else {
            self.wrong_kind(node, "an object");
            return false;
        };
        for (key, value) in entries.iter().filter(|(key, _)| !known.contains(&&**key)) {
            let keys = format!("the keys here are {}", known.join(", "));
            let hint = did_you_mean(key, known.iter().copied(), &keys);
            self.error(value, format!("`{key}` is not supported here"), hint);
        }
        true
    }

    fn require_resources(&self, root: &Node, [resources, outputs]: [&str; 2]) {
        let is_named = root.entries().iter().any(|(key, _)| &**key == resources);
        if root.get(resources).is_none() && (is_named || root.get(outputs).is_none()) {
            let hint = format!("write `{resources}: {{}}` if that is meant");
            self.error(root, "the program has no resources", hint);
        }
    }

    fn arguments<'d, const N: usize>(&self, node: &'d Node, usage: &str) -> Option<&'d [Node; N]> {
        let arguments = match node {
            Node::List(items) => (&**items).try_into().ok(),
            _ => None,
        };
        if arguments.is_none() {
            let message = format!("expected a list of {N} arguments");
            self.error(node, message, format!("write {usage}"));
        }
        arguments
    }

    fn condition<'d>(&self, names: &[&str], node: &'d Node) -> Check<'d> {
        let name = self.as_text(node).unwrap_or_default();
        match names.binary_search(&name) {
            Ok(position) => Check::Named(position, node),
            Err(_) => {
                let hint = did_you_mean(name, names.iter().copied(), "declare it");
                self.error(node, format!("there is no condition `{name}`"), hint);
                Check::All(Vec::new())
            }
        }
    }
}

/// A stretch of text that may hold `${...}`.
pub enum Piece<'d> {
    Text(&'d str),
    Reference(&'d str),
}

/// Splits text at its references. `escape` stands for a plain `${`. `None` if one is not closed.
pub fn pieces<'d>(mut text: &'d str, escape: &str) -> Option<Vec<Piece<'d>>> {
    let mut pieces = Vec::new();
    while let Some(dollar) = text.find('$') {
        pieces.push(Piece::Text(&text[..dollar]));
        let rest = &text[dollar..];
        let (piece, after) = match (rest.strip_prefix(escape), rest.strip_prefix("${")) {
            (Some(after), _) => (Piece::Text("${"), after),
            (_, Some(inside)) => {
                let (name, after) = inside.split_once('}')?;
                (Piece::Reference(name.trim()), after)
            }
            _ => (Piece::Text("$"), &rest[1..]),
        };
        pieces.push(piece);
        text = after;
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| !matches!(piece, Piece::Text("")));
    Some(pieces)
}
