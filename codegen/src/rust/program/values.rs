//! A program's expressions in Rust.

use pentaform_schema::{Decl, Literal, Owner, Type, UnionId};

use super::Printer;
use super::branches::Kind;
use super::layout::{Value, array, braced, call, chain, text};
use crate::Language;
use crate::program::code::{Code, code};
use crate::program::strings::{doubled_braces, interleave, pieces};
use crate::program::{Archive, Asset, Expr, Field, Form, Key};
use crate::rust::choices::has_rival;
use crate::rust::rules::ARGS;
use crate::text::{literal, quoted};

/// `rustfmt` keeps the first link of a chain on the line of a variable up to this long.
const SHORT_ROOT: usize = 4;

impl Printer<'_> {
    pub fn expr(&self, expr: &Expr) -> Value {
        let (script, names, imports) = (self.script, &self.sdk.names, &self.imports);
        let source = |kind, function: &str, content: Value| {
            call(code![imports.core(kind), "::", function], vec![content])
        };
        match &expr.form {
            Form::Literal(Literal::String(it)) => text(it),
            Form::Literal(value) => Value::atom(literal(value, Language::Rust)),
            Form::Member(id, at) => {
                imports.note(&self.sdk.model[*id].members[*at].deprecation);
                Value::atom(code![
                    imports.declared(Decl::Enum(*id)),
                    "::",
                    &names.enum_members(*id)[*at]
                ])
            }
            Form::List(items) if self.is_uniform(items) => {
                array("[", items.iter().map(|item| self.exact(item)).collect())
            }
            Form::List(_) => self.exact(expr),
            Form::Map(entries) => self.map(entries),
            Form::Object(id, fields) => self.args(Decl::Object(*id), Owner::Object(*id), fields),
            Form::Variant(id, position, value) => self.variant(*id, *position, value),
            Form::Untyped(_) => Value::atom(code![imports.core("Value"), "::Null"]),
            Form::Absent => Value::atom(format!("None::<{}>", imports.ty(&expr.ty))),
            Form::Asset(Asset::Text(it)) => source("Asset", "text", text(it)),
            Form::Asset(Asset::Path(it)) => source("Asset", "path", text(it)),
            Form::Asset(Asset::Uri(it)) => source("Asset", "uri", text(it)),
            Form::Archive(Archive::Assets(it)) => source("Archive", "assets", self.map(it)),
            Form::Archive(Archive::Path(it)) => source("Archive", "path", text(it)),
            Form::Archive(Archive::Uri(it)) => source("Archive", "uri", text(it)),
            Form::Resource(step) => Value::atom(self.variable(*step)),
            Form::Read(read) => {
                self.path(self.variable(read.step), read.path.iter().map(|it| &it.key))
            }
            Form::Id(step) => Value::atom(self.variable(*step) + ".id()"),
            Form::Setting(id) => Value::atom(match script.setting(*id) {
                (name, it) if it.secret || !matches!(it.ty, Type::String | Type::Any) => {
                    name.to_owned()
                }
                (name, _) => format!("&{name}"),
            }),
            Form::StackName => Value::atom("ctx.stack()"),
            Form::ProjectName => Value::atom("ctx.project()"),
            Form::Format(parts) => self.format(parts),
            Form::Join(separator, items) => call(
                imports.core("join"),
                vec![text(separator), self.expr(items)],
            ),
            Form::Json(value) => self.json("pentaform::json!", value),
            Form::Secret(value) => match self.kind(value) {
                Some(Kind::Collection(_)) | None => {
                    let secret = call(imports.core("secret"), vec![self.untyped(value)]);
                    call(imports.core("untyped"), vec![secret])
                }
                _ => call(imports.core("secret"), vec![self.expr(value)]),
            },
            Form::Part(whole, keys) => {
                let whole = match whole.form {
                    _ if script.is_untyped_output(whole) => self.expr(whole),
                    Form::Setting(_) => self.output_of(self.expr(whole)),
                    _ => self.output_of(self.untyped(whole)),
                };
                match keys.is_empty() {
                    true => whole,
                    false => self.path(whole.code.flat(), keys.iter()),
                }
            }
            Form::Cast(value) => self.untyped(value),
            Form::If(..) | Form::Match(..) => self.branches(expr),
        }
    }

    /// With the very Rust type that its [`Kind`] stands for.
    pub fn exact(&self, expr: &Expr) -> Value {
        match &expr.form {
            Form::Setting(id) if self.kind(expr) == Some(Kind::Plain(Type::String)) => {
                Value::atom(code![self.script.setting(*id).0, ".as_str()"])
            }
            Form::List(items) => {
                let open = format!("{}![", self.imports.core("list"));
                array(&open, items.iter().map(|item| self.expr(item)).collect())
            }
            _ => self.expr(expr),
        }
    }

    pub fn untyped(&self, expr: &Expr) -> Value {
        match &expr.form {
            Form::Cast(value) => self.untyped(value),
            _ => call(self.imports.core("untyped"), vec![self.expr(expr)]),
        }
    }

    pub fn output_of(&self, value: Value) -> Value {
        call(code![self.imports.core("Output"), "::of"], vec![value])
    }

    /// Whether the items have one Rust type, and so can be a plain array.
    fn is_uniform(&self, items: &[Expr]) -> bool {
        let first = items.first().and_then(|it| self.kind(it));
        !matches!(first, None | Some(Kind::Collection(_)))
            && items.iter().all(|it| self.kind(it) == first)
    }

    fn property(&self, owner: Owner, position: usize) -> &str {
        self.imports
            .note(&self.sdk.model.properties(owner)[position].deprecation);
        &self.sdk.names.properties(owner)[position]
    }

    pub fn args(&self, decl: Decl, owner: Owner, fields: &[Field]) -> Value {
        let args = self.imports.path(decl, self.sdk.names.derived(decl, ARGS));
        let setter = |it: &Field| {
            call(
                code![".", self.property(owner, it.property)],
                vec![self.expr(&it.value)],
            )
            .code
        };
        chain(args + "::new()", fields.iter().map(setter).collect())
    }

    /// A union takes a variant's input as it is, unless that leaves the variant in doubt.
    fn variant(&self, id: UnionId, position: usize, value: &Expr) -> Value {
        let union = &self.sdk.model[id];
        let ty = &union.variants[position].ty;
        if !has_rival(union, ty) || !matches!(self.kind(value), Some(Kind::Collection(_))) {
            return self.expr(value);
        }
        let of = format!(
            "{}::<{}>::of",
            self.imports.core("Output"),
            self.imports.ty(ty)
        );
        call(of, vec![self.exact(value)])
    }

    fn map(&self, entries: &[(String, Expr)]) -> Value {
        let entry = |(key, it): &(String, Expr)| {
            code![quoted(key, Language::Rust), " => ", self.expr(it).code]
        };
        let open = format!("{}! {{", self.imports.core("map"));
        braced(&open, entries.iter().map(entry).collect(), "}")
    }

    /// A call of a macro that takes JSON's own syntax.
    pub fn json(&self, name: &str, value: &Expr) -> Value {
        Value::bracketed(code![name, "(", self.json_part(value), ")"])
    }

    fn json_part(&self, value: &Expr) -> Code {
        match &value.form {
            Form::Untyped(_) => "null".into(),
            Form::List(items) => Code::list(
                "[",
                items.iter().map(|it| self.json_part(it)).collect(),
                "]",
                "",
            ),
            Form::Map(entries) => {
                let entry = |(key, it): &(String, Expr)| {
                    code![quoted(key, Language::Rust), ": ", self.json_part(it)]
                };
                Code::list("{", entries.iter().map(entry).collect(), "}", " ")
            }
            _ => self.expr(value).code,
        }
    }

    fn format(&self, parts: &[Expr]) -> Value {
        let (texts, parts) = pieces(parts);
        let (mut holes, mut arguments) = (Vec::new(), Vec::new());
        for part in parts {
            let kind = self.kind(part);
            let captured = match part.form {
                Form::Setting(id) if matches!(kind, Some(Kind::Plain(_))) => {
                    Some(self.script.setting(id).0)
                }
                _ => None,
            };
            let captured = captured.filter(|name| !name.starts_with("r#"));
            holes.push(format!("{{{}}}", captured.unwrap_or_default()));
            let is_output = matches!(part.form, Form::Part(..));
            arguments.extend(match captured {
                Some(_) => None,
                None if kind.is_some() || is_output => Some(self.expr(part)),
                None => Some(self.output_of(self.expr(part))),
            });
        }
        let texts = texts.iter().map(|it| doubled_braces(it));
        arguments.insert(0, text(&interleave(texts, &holes)));
        call("pentaform::format!", arguments)
    }

    fn path<'k>(&self, mut root: String, keys: impl Iterator<Item = &'k Key>) -> Value {
        let mut links = keys.map(|key| match key {
            Key::Property(owner, at) => format!(".{}()", self.property(*owner, *at)),
            Key::Index(index) => format!(".at({index})"),
            Key::Entry(key) => format!(".get({})", quoted(key, Language::Rust)),
        });
        if root.len() <= SHORT_ROOT {
            root.extend(links.next());
        }
        chain(root, links.map(Code::from).collect())
    }
}
