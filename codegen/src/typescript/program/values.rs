//! A program's expressions in TypeScript.

use pentaform_schema::{Decl, Literal, Owner, Type};

use super::Printer;
use super::layout::{Kind, Value, array, call, object, one_line, scalar, template, text};
use crate::program::code::{Code, code};
use crate::program::strings::pieces;
use crate::program::{Archive, Expr, Field, Form, Key, Read};
use crate::typescript::declarations::filled_in;
use crate::typescript::rules::ARGS;
use crate::typescript::syntax::is_identifier;

/// The parts of an output that only its `get` reaches, as the name means something else there.
#[rustfmt::skip]
const SHADOWED: &[&str] = &[
    "apply", "constructor", "get", "hasOwnProperty", "isPrototypeOf", "or", "propertyIsEnumerable",
    "then", "toJSON", "toLocaleString", "toString", "valueOf",
];

impl Printer<'_> {
    pub fn expr(&mut self, expr: &Expr) -> Value {
        let script = self.script;
        let path = |code: String| Value::new(Kind::Movable, code);
        match &expr.form {
            Form::Literal(Literal::String(it)) => text(it),
            Form::Literal(value) => Value::atom(scalar(value)),
            Form::Member(id, at) => path(self.imports.enum_member(*id, *at)),
            Form::List(items) => array(items.iter().map(|item| self.expr(item)).collect()),
            Form::Map(entries) => {
                let entries = entries.iter().map(|(key, it)| {
                    // A typed map takes an absent output, but not `undefined`.
                    let value = match (script.program.may_be_unset(it), &it.ty) {
                        (false, _) => self.expr(it),
                        (true, Type::Bool | Type::Int | Type::Number | Type::String) => {
                            self.around("literal", it)
                        }
                        (true, _) => self.around("untyped", it),
                    };
                    (key.as_str(), value)
                });
                object(entries.collect())
            }
            Form::Object(id, fields) => {
                let (args, decl) = (self.fields(Owner::Object(*id), fields), Decl::Object(*id));
                match filled_in(self.sdk, *id).is_empty() {
                    true => args,
                    false => call(self.imports.derived(decl, ARGS), vec![args]),
                }
            }
            Form::Variant(_, _, value) => self.expr(value),
            Form::Untyped(_) => Value::atom("null"),
            Form::Absent => Value::atom("undefined"),
            Form::Asset(asset) => {
                let (class, from) = asset.source();
                self.made(class, text(from))
            }
            Form::Archive(Archive::Path(it)) => self.made("FileArchive", text(it)),
            Form::Archive(Archive::Uri(it)) => self.made("RemoteArchive", text(it)),
            Form::Archive(Archive::Assets(assets)) => {
                let assets = self.entries(assets);
                self.made("AssetArchive", assets)
            }
            Form::Resource(step) => path(self.script.asserted(*step)),
            Form::Read(read) => path(self.read(read)),
            Form::Id(step) => path(self.script.asserted(*step) + ".id"),
            Form::Setting(id) => path(script.setting(*id).0.to_owned()),
            Form::StackName => Value::atom(self.core("stack()")),
            Form::ProjectName => Value::atom(self.core("project()")),
            Form::Format(parts) => self.format(parts),
            Form::Join(separator, items) => {
                call(self.core("join"), vec![text(separator), self.expr(items)])
            }
            Form::Json(value) => self.around("json", value),
            Form::Secret(value) => {
                let secret = self.around("secret", value);
                match value.ty {
                    Type::Bool | Type::Int | Type::Number | Type::String | Type::Any => secret,
                    _ => call(self.core("untyped"), vec![secret]),
                }
            }
            // An entry that is undefined is left out as it is.
            Form::Part(whole, keys) if keys.is_empty() => self.expr(whole),
            Form::Part(whole, keys) => {
                let whole = match whole.form {
                    _ if script.is_untyped_output(whole) => self.expr(whole),
                    Form::Setting(id) if script.setting(id).1.is_parsed() => self.expr(whole),
                    Form::Setting(_) => self.around("literal", whole),
                    _ => self.around("literal<unknown>", whole),
                };
                let keys = keys.iter().map(|key| match key {
                    Key::Entry(key) => format!(".get({})", one_line(key)),
                    Key::Index(at) | Key::Property(_, at) => format!(".get({at})"),
                });
                Value::atom(code![whole.code, String::from_iter(keys)])
            }
            Form::Cast(value) => self.around("untyped", value),
            Form::If(..) => Value::atom(self.conditional(expr).group()),
            Form::Match(id, arms) => {
                let key = Value::atom(script.setting(*id).0);
                call(self.core("pick"), vec![key, self.entries(arms)])
            }
        }
    }

    fn made(&mut self, class: &str, from: Value) -> Value {
        call(format!("new {}", self.core(class)), vec![from])
    }

    fn around(&mut self, function: &str, value: &Expr) -> Value {
        call(self.core(function), vec![self.expr(value)])
    }

    fn conditional(&mut self, expr: &Expr) -> Code {
        let Form::If(condition, then, otherwise) = &expr.form else {
            return self.expr(expr).code;
        };
        let then = self.expr(then).code.indent();
        let otherwise = match otherwise.form {
            Form::If(..) => self.conditional(otherwise),
            _ => self.expr(otherwise).code.indent(),
        };
        Code::ternary(self.script.condition(*condition), then, otherwise)
    }

    fn format(&mut self, parts: &[Expr]) -> Value {
        let (texts, parts) = pieces(parts);
        if parts.is_empty() {
            return text(&texts[0]);
        }
        let values = Vec::from_iter(parts.iter().map(|part| match self.script.own_type(part) {
            Type::Any => self.around("untyped", part),
            _ => self.expr(part),
        }));
        let tag = match parts.iter().all(|it| self.script.is_plain_text(it)) {
            true => String::new(),
            false => self.core("format"),
        };
        Value::atom(tag + &template(&texts, &values))
    }

    pub fn fields(&mut self, owner: Owner, fields: &[Field]) -> Value {
        let names = self.sdk.names.properties(owner);
        let field = |it: &Field| (names[it.property].as_str(), self.expr(&it.value));
        object(fields.iter().map(field).collect())
    }

    fn entries(&mut self, entries: &[(String, Expr)]) -> Value {
        object(
            entries
                .iter()
                .map(|(key, it)| (key.as_str(), self.expr(it)))
                .collect(),
        )
    }

    fn read(&self, read: &Read) -> String {
        let accesses = read.path.iter().map(|access| match &access.key {
            Key::Property(owner, position) => {
                let name = &self.sdk.names.properties(*owner)[*position];
                match owner {
                    Owner::Outputs(_) => member(name),
                    _ => part(name),
                }
            }
            Key::Index(index) => format!("[{index}]"),
            Key::Entry(key) => part(key),
        });
        self.script.asserted(read.step) + &String::from_iter(accesses)
    }
}

pub fn member(name: &str) -> String {
    match is_identifier(name) {
        true => format!(".{name}"),
        false => format!("[{}]", one_line(name)),
    }
}

fn part(name: &str) -> String {
    match SHADOWED.contains(&name) {
        true => format!(".get({})", one_line(name)),
        false => member(name),
    }
}
