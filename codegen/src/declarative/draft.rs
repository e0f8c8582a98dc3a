//! A program as its file says it, with names resolved and no types yet.

use pentaform_schema::document::Node;
use pentaform_schema::{FunctionId, ResourceId};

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
