//! Finds what a program holds.

use std::collections::BTreeSet;

use pentaform_schema::Decl;

use super::{Action, Archive, Expr, Form, Options, Program, Read, Step, StepId};
use crate::layout::declaration_in;

/// The expressions directly inside a form, borrowed as the form is.
macro_rules! parts {
    ($form:expr, $iter:ident, $($borrow:tt)+) => {
        match $form {
            Form::List(items) | Form::Format(items) => items.$iter().collect(),
            Form::Map(entries) | Form::Match(_, entries) | Form::Archive(Archive::Assets(entries)) => {
                entries.$iter().map(|(_, value)| value).collect()
            }
            Form::Object(_, fields) => fields.$iter().map(|it| $($borrow)+ it.value).collect(),
            Form::Variant(_, _, inner)
            | Form::Join(_, inner)
            | Form::Json(inner)
            | Form::Secret(inner)
            | Form::Part(inner, _)
            | Form::Cast(inner) => vec![$($borrow)+ **inner],
            Form::If(_, then, otherwise) => vec![$($borrow)+ **then, $($borrow)+ **otherwise],
            _ => Vec::new(),
        }
    };
}

impl Expr {
    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Expr> {
        parts!(&self.form, iter, &)
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Expr> {
        parts!(&mut self.form, iter_mut, &mut)
    }

    /// Itself, and the expressions inside it at any depth.
    pub fn all(&self) -> Vec<&Expr> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(&expr) = found.get(next) {
            found.extend(expr.parts());
            next += 1;
        }
        found
    }

    /// The steps that it refers to, at any depth.
    pub fn steps(&self) -> impl Iterator<Item = StepId> {
        self.all().into_iter().filter_map(|expr| match expr.form {
            Form::Resource(step) | Form::Id(step) | Form::Read(Read { step, .. }) => Some(step),
            _ => None,
        })
    }
}

impl Options {
    /// The steps that must have been made: all that it names but `depends_on`.
    pub fn owners(&self) -> impl Iterator<Item = StepId> + use<> {
        [self.parent, self.provider, self.deleted_with]
            .into_iter()
            .flatten()
    }
}

impl Step {
    /// Its inputs, or the id that it finds.
    pub fn values(&self) -> Vec<&Expr> {
        match &self.action {
            Action::Find(_, id) => vec![id],
            _ => self.inputs.iter().map(|field| &field.value).collect(),
        }
    }

    /// The steps that it refers to in any way.
    pub fn steps(&self) -> BTreeSet<StepId> {
        let read = self.values().into_iter().flat_map(Expr::steps);
        let named = self.options.owners().chain(self.receiver);
        read.chain(named)
            .chain(self.options.depends_on.iter().copied())
            .collect()
    }
}

impl Program {
    /// The resources and functions of its steps, and the types of its expressions.
    pub fn declarations(&self) -> BTreeSet<Decl> {
        let expressions = self.expressions().into_iter();
        let types = expressions.filter_map(|expr| declaration_in(&expr.ty));
        self.steps.iter().map(Step::decl).chain(types).collect()
    }

    /// Every expression, at any depth.
    pub fn expressions(&self) -> Vec<&Expr> {
        let inputs = self.steps.iter().flat_map(Step::values);
        let outputs = self.outputs.iter().map(|output| &output.value);
        inputs.chain(outputs).flat_map(Expr::all).collect()
    }
}
