//! A program's expressions in Python.

use pentaform_schema::{Decl, Literal, ObjectId, Owner, Type};

use super::Printer;
use crate::program::code::{Code, code};
use crate::program::strings::{doubled_braces, interleave, is_multiline, least_escaped, pieces};
use crate::program::{Archive, Expr, Field, Form, Key};
use crate::python::PYTHON;
use crate::python::callable::has_constructor;
use crate::python::rules::{ARGS, CONSTRUCTOR};
use crate::text::literal;

impl Printer<'_> {
    pub fn expr(&mut self, expr: &Expr) -> Code {
        let script = self.script;
        match &expr.form {
            Form::Literal(Literal::String(it)) => text(it),
            Form::Literal(value) => literal(value, PYTHON).into(),
            Form::Member(id, at) => self.imports.enum_member(*id, *at).into(),
            Form::List(items) => list(items.iter().map(|it| self.expr(it)).collect()),
            Form::Map(entries) => self.dictionary(entries.iter().map(|(key, it)| (key, it))),
            Form::Object(id, fields) => self.object(*id, fields),
            Form::Variant(_, _, value) => self.expr(value),
            Form::Untyped(_) | Form::Absent => "None".into(),
            Form::Asset(asset) => {
                let (class, from) = asset.source();
                self.made(class, text(from))
            }
            Form::Archive(Archive::Path(it)) => self.made("FileArchive", text(it)),
            Form::Archive(Archive::Uri(it)) => self.made("RemoteArchive", text(it)),
            Form::Archive(Archive::Assets(entries)) => {
                let assets = self.dictionary(entries.iter().map(|(key, it)| (key, it)));
                self.made("AssetArchive", assets)
            }
            Form::Resource(step) => script.name(*step).into(),
            Form::Read(read) => {
                let path = read.path.iter().map(|access| self.key(&access.key));
                code![script.name(read.step), String::from_iter(path)]
            }
            Form::Id(step) => code![script.name(*step), ".id"],
            Form::Setting(id) => script.setting(*id).0.into(),
            Form::StackName => self.core("stack()").into(),
            Form::ProjectName => self.core("project()").into(),
            Form::Format(parts) => self.format(parts),
            Form::Join(separator, items) => {
                call(self.core("join"), vec![text(separator), self.expr(items)])
            }
            Form::Json(value) => self.around("json", value),
            Form::Secret(value) => {
                let secret = self.around("secret", value);
                match value.ty {
                    Type::Bool | Type::Int | Type::String | Type::Any => secret,
                    _ => self.made("untyped", secret),
                }
            }
            Form::Part(whole, keys) => {
                let whole = match script.is_untyped_output(whole) {
                    true => self.expr(whole),
                    false => self.around("literal", whole),
                };
                code![
                    whole,
                    String::from_iter(keys.iter().map(|key| self.key(key)))
                ]
            }
            Form::Cast(value) => self.around("untyped", value),
            Form::If(..) => enclosed(self.conditional(expr)),
            Form::Match(id, arms) => {
                let (name, setting) = script.setting(*id);
                let unset = if setting.may_be_absent() {
                    " or \"\""
                } else {
                    ""
                };
                let table = self.dictionary(arms.iter().map(|(key, it)| (key, it)));
                // A type checker knows nothing of the place where a subscripted table stands.
                let is_plain = |it: &Expr| matches!(it.form, Form::Literal(_) | Form::Member(..));
                let table = match expr.ty == Type::Any || arms.iter().all(|(_, it)| is_plain(it)) {
                    true => table,
                    false => self.made("untyped", table),
                };
                code![table, "[", name, unset, "]"]
            }
        }
    }

    fn made(&mut self, function: &str, from: Code) -> Code {
        call(self.core(function), vec![from])
    }

    fn around(&mut self, function: &str, value: &Expr) -> Code {
        let value = self.bare(value);
        self.made(function, value)
    }

    /// Where a conditional needs no brackets to go over several lines.
    fn bare(&mut self, expr: &Expr) -> Code {
        self.conditional(expr).group()
    }

    fn conditional(&mut self, expr: &Expr) -> Code {
        let Form::If(condition, then, otherwise) = &expr.form else {
            return self.expr(expr);
        };
        let then = match then.form {
            Form::If(..) => code!["(", self.bare(then), ")"],
            _ => self.expr(then),
        };
        let (condition, line) = (self.script.condition(*condition), || Code::line(" "));
        code![
            then,
            line(),
            "if ",
            condition,
            line(),
            "else ",
            self.conditional(otherwise)
        ]
    }

    fn format(&mut self, parts: &[Expr]) -> Code {
        let (texts, values) = pieces(parts);
        if values.is_empty() {
            return text(&texts[0]);
        }
        let texts = texts.iter().map(|it| doubled_braces(it));
        let is_plain = values.iter().all(|it| self.script.is_plain_text(it));
        let values = Vec::from_iter(values.into_iter().map(|it| self.bare(it)));
        let hole = |it: &Code| {
            if is_plain {
                format!("{{{}}}", it.flat())
            } else {
                "{}".into()
            }
        };
        let template = text(&interleave(texts, &Vec::from_iter(values.iter().map(hole))));
        match is_plain {
            true => code!["f", template],
            false => call(self.core("format"), [vec![template], values].concat()),
        }
    }

    pub fn keywords(&mut self, owner: Owner, fields: &[Field]) -> Vec<Code> {
        let names = self.sdk.names.properties(owner);
        let keyword = |it: &Field| code![&names[it.property], "=", self.expr(&it.value)];
        fields.iter().map(keyword).collect()
    }

    fn dictionary<'e>(&mut self, entries: impl Iterator<Item = (&'e String, &'e Expr)>) -> Code {
        let entries = entries.map(|(key, it)| code![one_line(key), ": ", self.expr(it)]);
        Code::list("{", entries.collect(), "}", "")
    }

    /// A variant names its type, so that a type checker does not have to guess it.
    fn object(&mut self, id: ObjectId, fields: &[Field]) -> Code {
        let (names, decl, owner) = (&self.sdk.names, Decl::Object(id), Owner::Object(id));
        if !self.sdk.is_variant(id) {
            let names = names.properties(owner);
            return self.dictionary(fields.iter().map(|it| (&names[it.property], &it.value)));
        }
        let pattern = if has_constructor(self.sdk, id) {
            CONSTRUCTOR
        } else {
            ARGS
        };
        call(
            self.imports.derived(decl, pattern),
            self.keywords(owner, fields),
        )
    }

    fn key(&self, key: &Key) -> String {
        match key {
            Key::Property(owner, at) => format!(".{}", self.sdk.names.properties(*owner)[*at]),
            Key::Index(index) => format!("[{index}]"),
            Key::Entry(key) => format!("[{}]", one_line(key)),
        }
    }
}

pub fn call(callee: impl Into<Code>, arguments: Vec<Code>) -> Code {
    Code::list(code![callee.into(), "("], arguments, ")", "")
}

pub fn list(items: Vec<Code>) -> Code {
    Code::list("[", items, "]", "")
}

/// In parentheses if it does not fit on its line.
pub fn enclosed(inner: Code) -> Code {
    let inside = code![Code::line(""), inner.group()].indent();
    code![
        Code::if_broken("("),
        inside,
        Code::line(""),
        Code::if_broken(")")
    ]
    .group()
}

pub fn one_line(text: &str) -> String {
    least_escaped(text, PYTHON)
}

pub fn text(text: &str) -> Code {
    if !is_multiline(text) || text.contains("\"\"\"") || text.ends_with('"') {
        return one_line(text).into();
    }
    format!("\"\"\"\\\n{}\"\"\"", text.replace('\\', "\\\\")).into()
}
