//! ROS templates: `Ref` and the `Fn::` functions, in their long and short forms.

use pentaform_schema::did_you_mean;
use pentaform_schema::document::Node;

use super::{Reader, position};
use crate::declarative::Parameter;
use crate::declarative::draft::{Check, Kind, Term};
use crate::declarative::interpolation::{Piece, pieces};
use crate::declarative::shapes::Shapes;

const SUPPORTED: &str = "Ref, Fn::GetAtt, Fn::Join, Fn::Sub, Fn::Select, Fn::FindInMap, Fn::Str \
                         and Fn::If are; and in conditions Fn::Equals, Fn::Not, Fn::And and Fn::Or";

/// The function that `node` is, by its name without `Fn::`, and its argument.
fn call(node: &Node) -> Option<(&str, &Node)> {
    let [(key, argument)] = node.entries() else {
        return None;
    };
    let name = key.strip_prefix("Fn::").or_else(|| key.strip_prefix('!'));
    Some((name.or((&**key == "Ref").then_some("Ref"))?, argument))
}

impl<'d> Reader<'_, 'd> {
    /// After an error it is absent.
    pub(super) fn term(&self, node: &'d Node) -> Term<'d> {
        if let Some((name, argument)) = call(node) {
            let kind = self.function(name, argument);
            return Term::new(node, kind.unwrap_or(Kind::Absent));
        }
        for (name, argument) in (node.entries().iter()).filter(|(key, _)| key.starts_with("Fn::")) {
            let message = format!("`{name}` has other keys beside it");
            (self.document).error(argument, message, "check the indentation");
        }
        Term::around(node, &mut |inner| self.term(inner))
    }

    fn function(&self, name: &str, argument: &'d Node) -> Option<Kind<'d>> {
        let document = self.document;
        Some(match name {
            "Ref" => self.reference(argument, document.as_text(argument)?)?,
            "GetAtt" => match argument.text().and_then(|text| text.split_once('.')) {
                Some((resource, attribute)) => self.attribute(argument, resource, attribute)?,
                None => {
                    let [resource, key] = document.arguments(argument, "[RESOURCE, ATTRIBUTE]")?;
                    self.attribute(key, document.as_text(resource)?, document.as_text(key)?)?
                }
            },
            "Join" => {
                let [separator, list] = document.arguments(argument, "[SEPARATOR, LIST]")?;
                Kind::Join(document.as_text(separator)?, Box::new(self.term(list)))
            }
            "Sub" => match argument {
                Node::Text(_) => self.substitution(argument, &Node::Null)?,
                _ => {
                    let [text, values] = document.arguments(argument, "TEXT or [TEXT, VALUES]")?;
                    self.substitution(text, values)?
                }
            },
            "Str" => Kind::Format(vec![self.term(argument)]),
            "Select" => {
                let usage = "[INDEX or KEY, LIST or MAP]; a default is not supported";
                let [key, from] = document.arguments(argument, usage)?;
                self.term(from).select(self.term(key)).kind
            }
            "FindInMap" => {
                let [mapping, first, second] =
                    document.arguments(argument, "[MAPPING, KEY, KEY]")?;
                let name = document.as_text(mapping)?;
                let Some(found) = position(self.mappings, name) else {
                    let names = self.mappings.iter().map(|(name, _)| &**name);
                    let hint = did_you_mean(name, names, "declare it under `Mappings`");
                    document.error(mapping, format!("there is no mapping `{name}`"), hint);
                    return None;
                };
                let mapping = Term::new(mapping, Kind::Variable(found));
                mapping
                    .select(self.term(first))
                    .select(self.term(second))
                    .kind
            }
            "If" => {
                let [test, yes, no] = document.arguments(argument, "[CONDITION, THEN, ELSE]")?;
                Kind::If(Box::new((self.check(test), self.term(yes), self.term(no))))
            }
            _ => {
                let message = format!("the function `Fn::{name}` is not supported here");
                document.error(argument, message, SUPPORTED);
                return None;
            }
        })
    }

    fn reference(&self, at: &Node, name: &str) -> Option<Kind<'d>> {
        let resource = position(self.resources, name);
        let (message, hint) = match (name, position(self.parameters, name), resource) {
            (_, Some(parameter), _) => return Some(Kind::Parameter(parameter)),
            (_, _, Some(step)) if !self.is_data_source(step) => return Some(Kind::Id(step)),
            ("ALIYUN::NoValue", ..) => return Some(Kind::Absent),
            ("ALIYUN::StackName", ..) => return Some(Kind::StackName),
            ("ALIYUN::Region", ..) => return Some(self.region()),
            (_, _, Some(_)) => (
                format!("`{name}` is a data source, and has no id"),
                "read one of its attributes with Fn::GetAtt".to_owned(),
            ),
            _ if name.starts_with("ALIYUN::") => (
                format!("the pseudo parameter `{name}` is not supported"),
                "ALIYUN::Region, ALIYUN::StackName and ALIYUN::NoValue are".to_owned(),
            ),
            _ => {
                let names = self.parameters.iter().chain(self.resources);
                let names = names.map(|(name, _)| &**name);
                let hint = did_you_mean(name, names, "declare it");
                (format!("there is no parameter or resource `{name}`"), hint)
            }
        };
        self.document.error(at, message, hint);
        None
    }

    /// The `region` setting of the package that serves the template's resources.
    fn region(&self) -> Kind<'d> {
        self.region.borrow_mut().get_or_insert_with(|| {
            let model = self.lookup.model;
            let kinds = (self.resources.iter()).filter_map(|(_, node)| node.get("Type")?.text());
            let mut packages = kinds.filter_map(|kind| {
                (self.lookup).find(kind, |decl| Some(&*model[model.header(decl).package].name))
            });
            Parameter::text(format!("{}.region", packages.next().unwrap_or("aliyun")))
        });
        Kind::Parameter(self.parameters.len())
    }

    fn attribute(&self, at: &'d Node, resource: &str, attribute: &str) -> Option<Kind<'d>> {
        let resource = Term::new(at, Kind::Step(self.resource_named(at, resource)?));
        Some(resource.select(Term::scalar(at, attribute)).kind)
    }

    fn substitution(&self, text: &'d Node, values: &'d Node) -> Option<Kind<'d>> {
        let Some(pieces) = pieces(self.document.as_text(text)?, "${!") else {
            let hint = "close it with `}`, or write `${!` for a plain `${`";
            self.document.error(text, "a `${` is not closed", hint);
            return None;
        };
        let named = |name: &str| match (values.get(name), name.split_once('.')) {
            (Some(value), _) => Some(self.term(value).kind),
            (None, Some((resource, attribute))) => self.attribute(text, resource, attribute),
            (None, None) => self.reference(text, name),
        };
        let parts = pieces.into_iter().map(|piece| match piece {
            Piece::Text(piece) => Term::scalar(text, piece),
            Piece::Reference(name) => Term::new(text, named(name).unwrap_or(Kind::Absent)),
        });
        Some(Kind::Format(parts.collect()))
    }

    pub(super) fn check(&self, node: &'d Node) -> Check<'d> {
        let document = self.document;
        let each = |argument: &'d Node| match argument {
            Node::List(items) => items.iter().map(|item| self.check(item)).collect(),
            one => vec![self.check(one)],
        };
        let named = node.get("Condition").or(node.text().map(|_| node));
        match (named, call(node)) {
            (Some(name), _) | (_, Some(("Condition", name))) => {
                document.condition(&self.conditions, name)
            }
            (_, Some(("Equals", argument))) => match document.arguments(argument, "[A, B]") {
                Some([a, b]) => Check::Equals(Box::new((self.term(a), self.term(b)))),
                None => Check::All(Vec::new()),
            },
            (_, Some(("Not", Node::List(items)))) if items.len() == 1 => {
                Check::Not(Box::new(self.check(&items[0])))
            }
            (_, Some(("Not", argument))) => Check::Not(Box::new(self.check(argument))),
            (_, Some(("And", argument))) => Check::All(each(argument)),
            (_, Some(("Or", argument))) => Check::Any(each(argument)),
            _ => self.term(node).into_check(),
        }
    }
}
