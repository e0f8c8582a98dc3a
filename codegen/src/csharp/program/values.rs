//! A program's expressions in C#.

use pentaform_schema::{Decl, Literal, Owner, Type};

use super::Printer;
use crate::csharp::rules::ARGS;
use crate::csharp::{literal, quoted};
use crate::program::code::{Code, call, code};
use crate::program::strings::{doubled_braces, interleave, is_multiline, pieces};
use crate::program::{Archive, Asset, Expr, Field, Form, Key};

impl Printer<'_> {
    /// Where the place has the expression's type.
    pub fn expr(&mut self, expr: &Expr) -> Code {
        self.value(expr, expr.ty == Type::Any)
    }

    /// Where the place is an `object`, and so gives a literal no type.
    pub fn loose(&mut self, expr: &Expr) -> Code {
        self.value(expr, true)
    }

    fn value(&mut self, expr: &Expr, is_loose: bool) -> Code {
        let (script, names) = (self.script, &self.sdk.names);
        let made = |maker: &str, from: &str| call(maker, vec![text(from)]);
        let inner = |it: &mut Self, part: &Expr| it.value(part, is_loose || part.ty == Type::Any);
        match &expr.form {
            Form::Literal(Literal::String(it)) => text(it),
            Form::Literal(value) => literal(value).into(),
            Form::Member(id, at) => {
                code![
                    self.declared(Decl::Enum(*id)),
                    ".",
                    &names.enum_members(*id)[*at]
                ]
            }
            Form::List(items) => {
                let is_text = |it: &Expr| matches!(it.form, Form::Literal(Literal::String(_)));
                let values = items.iter().map(|it| inner(self, it)).collect();
                match is_loose {
                    false => collection(values),
                    true if items.is_empty() => "Array.Empty<object>()".into(),
                    true if items.iter().all(is_text) => initializer("new[]", values),
                    true => initializer("new object?[]", values),
                }
            }
            Form::Map(entries) => self.entries(entries, is_loose),
            Form::Object(id, fields) => {
                let decl = Decl::Object(*id);
                let class = self.qualified(decl, names.derived(decl, ARGS));
                self.fields(&format!("new {class}"), Owner::Object(*id), fields)
            }
            // A conversion starts only from a value that has a type of its own.
            Form::Variant(id, at, value) if !is_loose && has_no_type(value) => {
                let args = self.qualified(Decl::Union(*id), names.derived(Decl::Union(*id), ARGS));
                call(
                    code![args, ".", &names.variants(*id)[*at]],
                    vec![self.expr(value)],
                )
            }
            Form::Variant(_, _, value) => inner(self, value),
            Form::Untyped(_) | Form::Absent => "null".into(),
            Form::Asset(Asset::Text(it)) => made("Asset.FromText", it),
            Form::Asset(Asset::Path(it)) => made("Asset.FromPath", it),
            Form::Asset(Asset::Uri(it)) => made("Asset.FromUri", it),
            Form::Archive(Archive::Path(it)) => made("Archive.FromPath", it),
            Form::Archive(Archive::Uri(it)) => made("Archive.FromUri", it),
            Form::Archive(Archive::Assets(entries)) => {
                call("Archive.FromAssets", vec![self.entries(entries, false)])
            }
            Form::Resource(step) => self.script.asserted(*step).into(),
            Form::Read(read) => {
                let path = read.path.iter().map(|access| match &access.key {
                    Key::Property(owner, at) => format!(".{}", names.properties(*owner)[*at]),
                    Key::Index(index) => format!("[{index}]"),
                    Key::Entry(key) => format!("[{}]", quoted(key)),
                });
                code![self.script.asserted(read.step), String::from_iter(path)]
            }
            Form::Id(step) => code![self.script.asserted(*step), ".Id"],
            Form::Setting(id) => script.setting(*id).0.into(),
            Form::StackName => "Deployment.Stack".into(),
            Form::ProjectName => "Deployment.Project".into(),
            Form::Format(parts) => self.format(parts),
            Form::Join(separator, items) => {
                call("Output.Join", vec![text(separator), self.expr(items)])
            }
            Form::Json(value) => call("Output.Json", vec![self.loose(value)]),
            Form::Secret(value) => {
                let value = match value.ty == Type::String && !has_no_type(value) {
                    true => self.expr(value),
                    false => self.cast(value, &value.ty),
                };
                call("Output.Secret", vec![value])
            }
            Form::Part(whole, keys) => {
                let keys = keys.iter().map(|key| match key {
                    Key::Entry(key) => text(key),
                    Key::Index(at) | Key::Property(_, at) => at.to_string().into(),
                });
                match keys.len() {
                    0 => self.cast(whole, &Type::Any),
                    _ => call(
                        "Output.At",
                        [self.loose(whole)].into_iter().chain(keys).collect(),
                    ),
                }
            }
            Form::Cast(value) => self.cast(value, &expr.ty),
            Form::If(condition, then, otherwise) => {
                let (then, otherwise) = (inner(self, then), inner(self, otherwise));
                Code::ternary(script.condition(*condition), then, otherwise).group()
            }
            Form::Match(id, arms) => {
                let fail = code![
                    "_ => throw new PentaformException(",
                    text(&script.no_arm(*id, arms)),
                    ")"
                ];
                let arms = arms
                    .iter()
                    .map(|(key, it)| code![quoted(key), " => ", inner(self, it)]);
                let head = format!("{} switch", script.setting(*id).0);
                initializer(&head, arms.chain([fail]).collect())
            }
        }
    }

    fn cast(&mut self, value: &Expr, ty: &Type) -> Code {
        let ty = self.spelled(|it| it.value(ty));
        call(code!["Output.Untyped<", ty, ">"], vec![self.loose(value)])
    }

    /// A member whose type has no null, though the engine takes one.
    fn member(&mut self, target: String, value: &Expr, is_loose: bool, takes_null: bool) -> Code {
        let code = self.value(value, is_loose || value.ty == Type::Any);
        let is_null =
            matches!(value.form, Form::Untyped(_)) || self.script.program.may_be_unset(value);
        match (is_null && !takes_null, &value.form) {
            (true, Form::If(..) | Form::Match(..)) => code![target, " = (", code, ")!"],
            (true, _) => code![target, " = ", code, "!"],
            (false, _) => code![target, " = ", code],
        }
    }

    pub fn fields(&mut self, head: &str, owner: Owner, fields: &[Field]) -> Code {
        let (names, properties) = (
            self.sdk.names.properties(owner),
            self.sdk.model.properties(owner),
        );
        let field = |it: &Field| {
            let takes_null = !properties[it.property].must_be_given();
            self.member(names[it.property].clone(), &it.value, false, takes_null)
        };
        initializer(head, fields.iter().map(field).collect())
    }

    fn entries(&mut self, entries: &[(String, Expr)], is_loose: bool) -> Code {
        let head = if is_loose {
            "new Dictionary<string, object?>"
        } else {
            "new()"
        };
        let entry = |(key, it): &(String, Expr)| {
            self.member(format!("[{}]", quoted(key)), it, is_loose, is_loose)
        };
        initializer(head, entries.iter().map(entry).collect())
    }

    fn format(&mut self, parts: &[Expr]) -> Code {
        let (texts, parts) = pieces(parts);
        if parts.is_empty() {
            return text(&texts[0]);
        }
        let values = Vec::from_iter(parts.iter().map(|part| match part.form {
            // A colon would start a format.
            Form::If(..) => format!("({})", self.loose(part).flat()),
            _ => self.loose(part).flat(),
        }));
        let literal = interpolated(&texts, &values);
        // C# writes an integer's sign as the machine's culture has it.
        let is_plain =
            |it: &&Expr| self.script.is_plain_text(it) && self.script.own_type(it) == Type::String;
        match parts.iter().all(is_plain) {
            true => literal,
            false => call("Output.Format", vec![literal]),
        }
    }
}

/// Whether only its place says what type it has.
fn has_no_type(expr: &Expr) -> bool {
    matches!(
        expr.form,
        Form::List(_) | Form::Map(_) | Form::If(..) | Form::Match(..)
    )
}

pub fn collection(items: Vec<Code>) -> Code {
    Code::list("[", items, "]", "")
}

pub fn initializer(head: &str, items: Vec<Code>) -> Code {
    match items.is_empty() {
        true => code![head.trim_end_matches("()"), "()"],
        false => Code::list(code![head, Code::line(" "), "{"], items, "}", " "),
    }
}

fn fits_raw(text: &str) -> bool {
    is_multiline(text) && !text.contains("\"\"\"")
}

/// A raw string literal, whose lines are indented along with its closing quotes.
fn raw(dollars: &str, text: &str) -> Code {
    let lines = text.split('\n').chain(["\"\"\""]);
    let lines = lines.map(|line| code![Code::newline(), line]);
    code![dollars, "\"\"\"", Code::from_iter(lines).indent()]
}

pub fn text(text: &str) -> Code {
    match fits_raw(text) {
        true => raw("", text),
        false => quoted(text).into(),
    }
}

fn interpolated(texts: &[String], values: &[String]) -> Code {
    let holes = |count: usize| {
        let hole = |value| format!("{}{value}{}", "{".repeat(count), "}".repeat(count));
        Vec::from_iter(values.iter().map(hole))
    };
    let sample = texts.join("x");
    if fits_raw(&sample) && !sample.contains("{{") && !sample.contains("}}") {
        let count = 1 + usize::from(texts.iter().any(|it| it.contains(['{', '}'])));
        return raw(
            &"$".repeat(count),
            &interleave(texts.to_vec(), &holes(count)),
        );
    }
    let texts = texts.iter().map(|text| {
        let literal = quoted(&doubled_braces(text));
        literal[1..literal.len() - 1].to_owned()
    });
    format!("$\"{}\"", interleave(texts, &holes(1))).into()
}
