//! Rewrites a program into the few shapes that printers take. Afterwards:
//!
//! - `Untyped` is only ever null: any other value is a literal, a list or a map.
//! - Whatever a type checker would refuse in its place is in a `Cast`, and nothing else is.
//! - A `Part` with no keys is its value as an output, which is absent where the value is unset.

use std::mem::replace;

use pentaform_schema::{Literal, Model, Owner, Type};
use serde_json::Value as Json;

use super::{Action, Condition, ConditionId, Expr, Field, Form, Program, Test};

pub(super) fn prepared(model: &Model, original: &Program) -> Program {
    let preparer = Preparer { model, original };
    let mut program = original.clone();
    for step in &mut program.steps {
        preparer.fields(step.owner(), &mut step.inputs);
        if let Action::Find(_, id) = &mut step.action {
            preparer.needed(id);
        }
    }
    for output in &mut program.outputs {
        // An output is left out with the setting that it repeats.
        if let Form::Setting(id) = output.value.form
            && original.may_be_unset(&output.value)
        {
            let tests = output
                .condition
                .map(Test::Named)
                .into_iter()
                .chain([Test::IsSet(id)]);
            output.condition = Some(ConditionId(program.conditions.len()));
            program.conditions.push(Condition {
                name: format!("has {}", output.name),
                test: Test::All(tests.collect()),
            });
            continue;
        }
        preparer.expr(&mut output.value);
        if original.may_be_unset(&output.value) {
            as_output(&mut output.value);
        }
    }
    program
}

impl Program {
    /// Whether it may be the language's own "nothing", as opposed to an absent output.
    pub(crate) fn may_be_unset(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Absent => true,
            Form::Setting(id) => self.settings[id.0].may_be_absent() && !self.settings[id.0].secret,
            Form::If(..) | Form::Match(..) | Form::Variant(..) => {
                expr.parts().into_iter().any(|it| self.may_be_unset(it))
            }
            _ => false,
        }
    }

    /// The type that it has whatever its place.
    pub(crate) fn own_type(&self, model: &Model, expr: &Expr) -> Type {
        match &expr.form {
            Form::Read(read) => self.type_of(model, read),
            Form::Setting(id) if self.settings[id.0].is_parsed() => Type::Any,
            Form::Setting(id) => self.settings[id.0].ty.clone(),
            Form::Id(_) | Form::StackName | Form::ProjectName => Type::String,
            Form::Format(_) | Form::Join(..) | Form::Json(_) => Type::String,
            Form::Part(..) => Type::Any,
            Form::Secret(inner) => inner.ty.clone(),
            _ => expr.ty.clone(),
        }
    }
}

struct Preparer<'a> {
    model: &'a Model,
    original: &'a Program,
}

impl Preparer<'_> {
    fn fields(&self, owner: Owner, fields: &mut [Field]) {
        for Field { property, value } in fields {
            match self.model.properties(owner)[*property].must_be_given() {
                true => self.needed(value),
                false => self.expr(value),
            }
        }
    }

    /// Where "nothing" does not compile, it is left for the engine to refuse.
    fn needed(&self, expr: &mut Expr) {
        self.expr(expr);
        if self.original.may_be_unset(expr) {
            match expr.ty {
                Type::Any => as_output(expr),
                _ => wrap(expr, Form::Cast),
            }
        }
    }

    fn expr(&self, expr: &mut Expr) {
        match &mut expr.form {
            Form::Untyped(value) => expr.form = untyped(value).form,
            Form::Object(id, fields) => self.fields(Owner::Object(*id), fields),
            Form::List(items) => items.iter_mut().for_each(|it| self.needed(it)),
            Form::Format(parts) => {
                for part in parts {
                    self.expr(part);
                    let own = self.original.own_type(self.model, part);
                    if self.original.may_be_unset(part) || matches!(own, Type::Union(_)) {
                        as_output(part);
                    }
                }
            }
            Form::Map(entries) => {
                for (_, value) in entries {
                    self.expr(value);
                    // In an untyped map, a plain null would stay.
                    if value.ty == Type::Any && self.original.may_be_unset(value) {
                        as_output(value);
                    }
                }
            }
            Form::Join(_, list) => {
                self.needed(list);
                let strings = Type::List(Box::new(Type::String));
                if list.ty != strings {
                    wrap(list, Form::Cast);
                    list.ty = strings;
                }
            }
            Form::Secret(inner) | Form::Variant(_, _, inner) => self.needed(inner),
            Form::Cast(inner) => {
                self.expr(inner);
                if expr.ty == Type::Any && is_self_typed(inner) {
                    expr.form = replace(&mut inner.form, Form::Absent);
                }
            }
            _ => expr.parts_mut().into_iter().for_each(|it| self.expr(it)),
        }
        let own = self.original.own_type(self.model, expr);
        if expr.ty != Type::Any && own != expr.ty {
            let inner = Expr::new(own, replace(&mut expr.form, Form::Absent));
            expr.form = Form::Cast(Box::new(inner));
        }
    }
}

fn is_self_typed(expr: &Expr) -> bool {
    matches!(
        expr.form,
        Form::Read(_) | Form::Id(_) | Form::Setting(_) | Form::Part(..)
    )
}

fn wrap(expr: &mut Expr, around: impl FnOnce(Box<Expr>) -> Form) {
    let inner = Expr::new(expr.ty.clone(), replace(&mut expr.form, Form::Absent));
    expr.form = around(Box::new(inner));
}

fn as_output(expr: &mut Expr) {
    wrap(expr, |inner| Form::Part(inner, Vec::new()));
    expr.ty = Type::Any;
}

/// A value of `Any`, part by part.
pub(super) fn untyped(value: &Json) -> Expr {
    let form = match value {
        Json::Null => Form::Untyped(Json::Null),
        Json::Bool(flag) => Form::Literal(Literal::Bool(*flag)),
        Json::Number(number) => Form::Literal(match number.as_i64() {
            Some(integer) => Literal::Int(integer),
            None => Literal::Number(number.as_f64().unwrap_or_default()),
        }),
        Json::String(text) => Form::Literal(Literal::String(text.clone())),
        Json::Array(items) => Form::List(items.iter().map(untyped).collect()),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, it)| (key.clone(), untyped(it)));
            Form::Map(entries.collect())
        }
    };
    Expr::new(Type::Any, form)
}
