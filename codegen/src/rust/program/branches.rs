//! `if` and `match`, whose branches must have one Rust type though inputs have many.

use pentaform_schema::{Literal, Type};

use super::Printer;
use super::layout::{Value, call, conditional, text};
use crate::program::code::{Choice, Code, code};
use crate::program::{Expr, Form};

/// Expressions of one kind have one Rust type.
#[derive(Clone, PartialEq)]
pub enum Kind {
    /// A `&str`, a number, a boolean, an enum's member or args.
    Plain(Type),
    Output(Type),
    OptionalOutput(Type),
    /// `list!` or `map!`.
    Collection(Type),
}

/// What each branch is wrapped in.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    AsItIs,
    /// A plain one is made an output.
    Lifted,
    Untyped,
}

fn leaves(expr: &Expr) -> Vec<&Expr> {
    match expr.form {
        Form::If(..) | Form::Match(..) => expr.parts().into_iter().flat_map(leaves).collect(),
        _ => vec![expr],
    }
}

fn is_absent(expr: &&Expr) -> bool {
    matches!(expr.form, Form::Absent)
}

pub fn failure(message: &str) -> Code {
    call(
        "return Err",
        vec![Value::atom(code![text(message).code, ".into()"])],
    )
    .code
}

impl Printer<'_> {
    pub fn kind(&self, expr: &Expr) -> Option<Kind> {
        let ty = self.script.own_type(expr);
        Some(match &expr.form {
            Form::Literal(value) => Kind::Plain(match value {
                Literal::Bool(_) => Type::Bool,
                Literal::Int(_) => Type::Int,
                Literal::Number(_) => Type::Number,
                Literal::String(_) => Type::String,
            }),
            Form::Member(id, _) => Kind::Plain(Type::Enum(*id)),
            Form::Object(id, _) => Kind::Plain(Type::Object(*id)),
            Form::StackName | Form::ProjectName => Kind::Plain(ty),
            Form::Setting(id) => match self.script.setting(*id).1 {
                it if it.is_parsed() => Kind::Output(ty),
                it if it.secret && it.may_be_absent() => Kind::OptionalOutput(ty),
                it if it.secret => Kind::Output(ty),
                it if it.may_be_absent() || ty == Type::Any => return None,
                _ => Kind::Plain(ty),
            },
            Form::Read(read) if read.is_optional() => Kind::OptionalOutput(ty),
            Form::Read(_) | Form::Id(_) | Form::Format(_) | Form::Join(..) | Form::Json(_) => {
                Kind::Output(ty)
            }
            Form::List(_) | Form::Map(_) if ty != Type::Any => Kind::Collection(ty),
            Form::If(..) | Form::Match(..) if !leaves(expr).iter().any(is_absent) => {
                return self.way(expr).1;
            }
            _ => return None,
        })
    }

    /// How the branches come to have one type, and the kind that they then have.
    fn way(&self, expr: &Expr) -> (Way, Option<Kind>) {
        let given = leaves(expr).into_iter().filter(|it| !is_absent(it));
        let kinds = Vec::from_iter(given.map(|it| self.kind(it)));
        let first = kinds.first().cloned().flatten();
        if kinds.len() == 1 || first.is_some() && kinds.iter().all(|it| *it == first) {
            return (Way::AsItIs, first);
        }
        let Some(Kind::Plain(ty) | Kind::Output(ty)) = first else {
            return (Way::Untyped, None);
        };
        let is_liftable = |kind: &Option<Kind>| matches!(kind, Some(Kind::Plain(it) | Kind::Output(it)) if *it == ty);
        match kinds.iter().all(is_liftable) {
            true => (Way::Lifted, Some(Kind::Output(ty))),
            false => (Way::Untyped, None),
        }
    }

    pub fn branches(&self, expr: &Expr) -> Value {
        self.branch(expr, self.way(expr).0, leaves(expr).iter().any(is_absent))
    }

    fn branch(&self, expr: &Expr, way: Way, is_optional: bool) -> Value {
        let branch = |it| self.branch(it, way, is_optional).code;
        match &expr.form {
            Form::Absent => Value::atom("None"),
            Form::If(condition, then, otherwise) => {
                let test = self.script.condition(*condition);
                if matches!(
                    (&then.form, &otherwise.form),
                    (Form::Literal(_), Form::Absent)
                ) {
                    return call(
                        code![test, ".then_some"],
                        vec![self.branch(then, way, false)],
                    );
                }
                let is_plain_if = |then: &Expr, otherwise: &Expr| {
                    !matches!(
                        (&then.form, &otherwise.form),
                        (Form::Literal(_), Form::Absent)
                    )
                };
                let is_chain = matches!(&otherwise.form, Form::If(_, a, b) if is_plain_if(a, b));
                conditional(test, branch(then), branch(otherwise), is_chain)
            }
            Form::Match(id, arms) => {
                let (name, setting) = self.script.setting(*id);
                let view = if setting.may_be_absent() {
                    "as_deref().unwrap_or_default()"
                } else {
                    "as_str()"
                };
                let fail = failure(&self.script.no_arm(*id, arms));
                let fail = Choice {
                    hugged: Code::block("{", code![fail.clone(), ";"], "}"),
                    spread: code![fail, ","],
                    unless_fits: None,
                };
                let fail = code!["_ => ", fail];
                let arms = arms
                    .iter()
                    .map(|(key, it)| code![text(key).code, " => ", branch(it), ","]);
                let open = format!("match {name}.{view} {{");
                Value::bracketed(Code::block(open, Code::lines(arms.chain([fail])), "}"))
            }
            _ => {
                let value = match (way, self.kind(expr)) {
                    (Way::Untyped, _) => self.untyped(expr),
                    (Way::Lifted, Some(Kind::Plain(_))) => self.output_of(self.expr(expr)),
                    _ => self.exact(expr),
                };
                if is_optional {
                    call("Some", vec![value])
                } else {
                    value
                }
            }
        }
    }
}
