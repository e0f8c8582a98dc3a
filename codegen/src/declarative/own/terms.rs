//! Pentaform YAML: values, `${references}` and `fn::` functions.

use pentaform_schema::did_you_mean;
use pentaform_schema::document::Node;

use super::{BUILT_IN, INVOKE, Reader};
use crate::declarative::draft::{Check, Kind, Term};
use crate::declarative::interpolation::{Piece, pieces};
use crate::declarative::shapes::Shapes;
use crate::program::{Archive, Asset};
use crate::yaml::is_function;

const FUNCTIONS: [&str; 12] = [
    "fn::if",
    "fn::join",
    "fn::select",
    "fn::toJSON",
    "fn::secret",
    "fn::literal",
    "fn::stringAsset",
    "fn::fileAsset",
    "fn::remoteAsset",
    "fn::assetArchive",
    "fn::fileArchive",
    "fn::remoteArchive",
];

impl<'d> Reader<'_, 'd> {
    /// After an error it is absent.
    pub(super) fn term(&self, node: &'d Node) -> Term<'d> {
        let kind = match (node, node.entries()) {
            (Node::Text(text), _) => self.text(node, text),
            (_, [(name, argument)]) if is_function(name) => self.function(name, argument),
            (_, entries) => {
                for (name, argument) in entries.iter().filter(|(key, _)| key.starts_with("fn::")) {
                    let message = format!("`{name}` has other keys beside it");
                    (self.document).error(argument, message, "check the indentation");
                }
                return Term::around(node, &mut |inner| self.term(inner));
            }
        };
        Term::new(node, kind.unwrap_or(Kind::Absent))
    }

    /// Text that can hold no reference.
    pub(super) fn plain_text(&self, node: &'d Node) -> Option<String> {
        match self.term(node).kind {
            Kind::Scalar(serde_json::Value::String(text)) => return Some(text),
            _ => self.document.error(
                node,
                "expected a string with no reference in it",
                "write the text itself, in quotes",
            ),
        }
        None
    }

    fn text(&self, node: &'d Node, text: &'d str) -> Option<Kind<'d>> {
        let Some(pieces) = pieces(text, "$${") else {
            let hint = "close it with `}`, or write `$${` for a plain `${`";
            self.document.error(node, "a `${` is not closed", hint);
            return None;
        };
        if !pieces.iter().any(|it| matches!(it, Piece::Reference(_))) {
            return Some(Kind::Scalar(text.replace("$${", "${").into()));
        }
        let terms = pieces.into_iter().map(|piece| match piece {
            Piece::Text(text) => Some(Term::scalar(node, text)),
            Piece::Reference(reference) => self.reference(node, reference),
        });
        let mut terms = terms.collect::<Option<Vec<_>>>()?;
        Some(match terms.len() {
            1 => terms.remove(0).kind,
            _ => Kind::Format(terms),
        })
    }

    fn reference(&self, node: &'d Node, reference: &str) -> Option<Term<'d>> {
        let Some(path) = path(reference).filter(|path| path.len() <= pentaform_schema::MAX_DEPTH)
        else {
            let hint = r#"write one like `${web.tags["a.b"]}`, or `$${` for a plain `${`"#;
            let message = format!("`${{{reference}}}` is not a reference");
            self.document.error(node, message, hint);
            return None;
        };
        let (kind, rest) = match (&path[..], self.names.get(path[0])) {
            ([BUILT_IN, "stack"], _) => (Kind::StackName, &[][..]),
            ([BUILT_IN, "project"], _) => (Kind::ProjectName, &[][..]),
            ([_, "id", rest @ ..], Some(&Kind::Step(step))) if step < self.resources => {
                (Kind::Id(step), rest)
            }
            (_, Some(kind)) => (kind.clone(), &path[1..]),
            (_, None) => {
                let otherwise = "declare it, or write `$${` for a plain `${`";
                let hint = did_you_mean(path[0], self.names.keys().copied(), otherwise);
                let message = format!("there is no setting, variable or resource `{}`", path[0]);
                self.document.error(node, message, hint);
                return None;
            }
        };
        let select = |term: Term<'d>, key: &&str| term.select(Term::scalar(node, *key));
        Some(rest.iter().fold(Term::new(node, kind), select))
    }

    fn function(&self, name: &str, argument: &'d Node) -> Option<Kind<'d>> {
        let document = self.document;
        let (inner, text) = (
            |node| Box::new(self.term(node)),
            || self.plain_text(argument),
        );
        Some(match name {
            "fn::if" => {
                let [test, yes, no] = document.arguments(argument, "[CONDITION, THEN, ELSE]")?;
                Kind::If(Box::new((self.check(test), self.term(yes), self.term(no))))
            }
            "fn::join" => {
                let [separator, list] = document.arguments(argument, "[SEPARATOR, LIST]")?;
                Kind::Join(document.as_text(separator)?, inner(list))
            }
            "fn::select" => {
                let [key, from] = document.arguments(argument, "[INDEX or KEY, LIST or MAP]")?;
                self.term(from).select(self.term(key)).kind
            }
            "fn::toJSON" => Kind::Json(inner(argument)),
            "fn::secret" => Kind::Secret(inner(argument)),
            "fn::literal" => Term::data(argument).kind,
            "fn::stringAsset" => Kind::Asset(Asset::Text(text()?)),
            "fn::fileAsset" => Kind::Asset(Asset::Path(text()?)),
            "fn::remoteAsset" => Kind::Asset(Asset::Uri(text()?)),
            "fn::fileArchive" => Kind::Archive(Archive::Path(text()?)),
            "fn::remoteArchive" => Kind::Archive(Archive::Uri(text()?)),
            "fn::assetArchive" => match self.term(argument).kind {
                Kind::Map(entries) => Kind::AssetArchive(entries),
                _ => {
                    document.wrong_kind(argument, "an object of assets and archives");
                    return None;
                }
            },
            INVOKE => {
                let message = "`fn::invoke` can only be the whole value of a variable";
                document.error(argument, message, "move it under `variables`");
                return None;
            }
            _ => {
                let all = format!("the functions are {}", FUNCTIONS.join(", "));
                let message = format!("the function `{name}` is not supported");
                document.error(argument, message, did_you_mean(name, FUNCTIONS, &all));
                return None;
            }
        })
    }

    pub(super) fn check(&self, node: &'d Node) -> Check<'d> {
        let each = |name| {
            self.document
                .list(node, name)
                .iter()
                .map(|it| self.check(it))
        };
        match (node, node.entries()) {
            (Node::Text(name), _) if !name.contains("${") => {
                self.document.condition(&self.conditions, node)
            }
            (_, [(name, argument)]) => match &**name {
                "fn::equals" => match self.document.arguments(argument, "[VALUE, VALUE]") {
                    Some([a, b]) => Check::Equals(Box::new((self.term(a), self.term(b)))),
                    None => Check::All(Vec::new()),
                },
                "fn::not" => Check::Not(Box::new(self.check(argument))),
                "fn::and" => Check::All(each(name).collect()),
                "fn::or" => Check::Any(each(name).collect()),
                _ => self.term(node).into_check(),
            },
            _ => self.term(node).into_check(),
        }
    }
}

/// The keys of `a.b[0]["c.d"]`: at least one.
fn path(mut text: &str) -> Option<Vec<&str>> {
    let mut keys = Vec::new();
    loop {
        let (key, rest) = if let Some(quoted) = text.strip_prefix("[\"") {
            quoted.split_once("\"]")?
        } else if let Some(index) = text.strip_prefix('[') {
            index
                .split_once(']')
                .filter(|(index, _)| index.parse::<usize>().is_ok())?
        } else {
            let name = if keys.is_empty() {
                text
            } else {
                text.strip_prefix('.')?
            };
            let (name, rest) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
            (!name.is_empty()).then_some((name, rest))?
        };
        keys.push(key);
        text = rest;
        if text.is_empty() {
            return Some(keys);
        }
    }
}
