//! How a program reads a setting.

use pentaform_schema::{Literal, Type};
use serde_json::Value as Json;

use super::prepare::untyped;
use super::{Expr, Form, Setting};

impl Setting {
    pub fn may_be_absent(&self) -> bool {
        self.default.is_none() && !self.required
    }

    /// Whether reading it fails when it is unset.
    pub(crate) fn must_be_set(&self) -> bool {
        self.default.is_none() && self.required
    }

    /// A secret is read as text, and any but a string is then parsed as JSON.
    pub(crate) fn is_parsed(&self) -> bool {
        self.secret && self.ty != Type::String
    }

    /// What the name of the core's function for it starts with, in lower case.
    pub(crate) fn verb(&self) -> &'static str {
        if self.must_be_set() { "require" } else { "get" }
    }

    /// Its default as a value of its type.
    pub(crate) fn fallback(&self) -> Option<Expr> {
        let default = self.default.as_ref()?;
        let form = match (&self.ty, default.as_f64()) {
            (Type::Number, Some(number)) => Form::Literal(Literal::Number(number)),
            _ => untyped(default).form,
        };
        Some(Expr::new(self.ty.clone(), form))
    }

    /// The text that stands for a secret setting that is unset.
    pub(crate) fn secret_fallback(&self) -> Option<String> {
        match &self.default {
            Some(Json::String(text)) if !self.is_parsed() => Some(text.clone()),
            Some(default) => Some(default.to_string()),
            None => (self.is_parsed() && !self.required).then(|| "null".to_owned()),
        }
    }
}
