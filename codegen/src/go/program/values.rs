//! A program's expressions in Go. `name` is always that of the nearest property or entry.

use pentaform_schema::{Decl, Literal, Owner, Type};

use super::Printer;
use super::layout::{keyed, listed, text};
use crate::go::rules::{ARGS, MEMBER};
use crate::go::types::quoted;
use crate::program::code::{Code, call, code};
use crate::program::print::Printer as _;
use crate::program::strings::{interleave, pieces};
use crate::program::{Archive, Expr, Field, Form, Key};

impl Printer<'_> {
    /// The value of a field, which for `Any` needs no wrapper.
    pub fn input(&mut self, expr: &Expr, name: &str) -> Code {
        let (script, names) = (self.script, &self.source.sdk.names);
        match &expr.form {
            Form::Setting(id)
                if script.setting(*id).1.secret || script.program.may_be_unset(expr) =>
            {
                self.bare(expr, name)
            }
            Form::Literal(_) | Form::Setting(_) | Form::StackName | Form::ProjectName => {
                wrapped(&expr.ty, self.bare(expr, name))
            }
            Form::Member(id, at) => self
                .source
                .derived_member(Decl::Enum(*id), MEMBER, *at)
                .into(),
            Form::List(items) => {
                let (ty, is_typed) = self.collection(&expr.ty, "List", "[]any");
                listed(
                    &ty,
                    items
                        .iter()
                        .map(|it| self.element(it, is_typed, name))
                        .collect(),
                )
            }
            Form::Map(entries) => {
                let (ty, is_typed) = self.collection(&expr.ty, "Map", "map[string]any");
                self.entries(&ty, entries, is_typed)
            }
            Form::Object(id, fields) => {
                let ty = self.source.derived(Decl::Object(*id), ARGS);
                self.args(&ty, Owner::Object(*id), fields)
            }
            Form::Variant(id, at, value) => {
                let field = (names.variants(*id)[*at].clone(), self.input(value, name));
                keyed(&self.source.derived(Decl::Union(*id), ARGS), vec![field])
            }
            Form::Untyped(_) | Form::Absent => "nil".into(),
            Form::Asset(asset) => {
                let (constructor, from) = asset.source();
                from_text(constructor, from)
            }
            Form::Archive(archive) if expr.ty == Type::Asset => {
                call("pf.ArchiveAsset", vec![self.archive(archive)])
            }
            Form::Archive(archive) => self.archive(archive),
            Form::Resource(step) => script.name(*step).into(),
            Form::Read(read) => {
                let accesses = read.path.iter().map(|access| match &access.key {
                    Key::Property(owner, at) => format!(".{}()", names.properties(*owner)[*at]),
                    Key::Index(position) => format!(".Index({position})"),
                    Key::Entry(key) => format!(".Entry({})", quoted(key)),
                });
                code![script.name(read.step), String::from_iter(accesses)]
            }
            Form::Id(step) => code![script.name(*step), ".ID()"],
            Form::Format(parts) => self.format(&expr.ty, parts, name),
            Form::Join(separator, items) => {
                call("pf.Join", vec![text(separator), self.input(items, name)])
            }
            Form::Json(value) => call("pf.JSON", vec![self.bare(value, name)]),
            Form::Secret(value) => call("pf.Secret", vec![self.element(value, true, name)]),
            Form::Part(whole, keys) => {
                let function = if keys.is_empty() { "pf.Any" } else { "pf.At" };
                let keys = keys.iter().map(|key| match key {
                    Key::Entry(key) => text(key),
                    Key::Index(at) | Key::Property(_, at) => at.to_string().into(),
                });
                call(
                    function,
                    [self.bare(whole, name)].into_iter().chain(keys).collect(),
                )
            }
            Form::Cast(value) => {
                let function = format!("pf.Untyped[{}]", self.source.plain(&expr.ty));
                call(function, vec![self.bare(value, name)])
            }
            Form::If(..) | Form::Match(..) => self.hoist(expr, name),
        }
    }

    /// For a place of type `any`, where a literal, a setting or a name needs no wrapper.
    pub fn bare(&mut self, expr: &Expr, name: &str) -> Code {
        match &expr.form {
            Form::Literal(Literal::String(it)) => text(it),
            Form::Literal(value) => self.scalar(value).into(),
            Form::Setting(id) => self.script.setting(*id).0.into(),
            Form::StackName => "ctx.Stack()".into(),
            Form::ProjectName => "ctx.Project()".into(),
            _ => self.input(expr, name),
        }
    }

    /// A variable that is set before the statement being printed.
    fn hoist(&mut self, expr: &Expr, name: &str) -> Code {
        let variable = self
            .script
            .fresh(&[name, &format!("{} {name}", self.subject)]);
        let declaration = code!["var ", &variable, " ", self.source.input(&expr.ty)];
        let assignment = self.assignment(&variable, expr, name);
        self.hoisted.extend([declaration, assignment]);
        variable.into()
    }

    fn assignment(&mut self, variable: &str, expr: &Expr, name: &str) -> Code {
        match &expr.form {
            Form::If(condition, then, otherwise) => {
                let condition = self.script.condition(*condition);
                if matches!(then.form, Form::Absent) {
                    let otherwise = self.assignment(variable, otherwise, name);
                    return Code::block(code!["if !", condition, " {"], otherwise, "}");
                }
                let then = self.assignment(variable, then, name);
                let then = Code::block(code!["if ", condition, " {"], then, "}");
                match otherwise.form {
                    Form::Absent => then,
                    Form::If(..) => {
                        code![then, " else ", self.assignment(variable, otherwise, name)]
                    }
                    _ => {
                        let otherwise = self.assignment(variable, otherwise, name);
                        Code::block(code![then, " else {"], otherwise, "}")
                    }
                }
            }
            Form::Match(id, arms) => {
                let case =
                    |label: Code, body| code![label, ":", code![Code::newline(), body].indent()];
                let mut lines = vec![code!["switch ", self.script.setting(*id).0, " {"]];
                for (key, value) in arms {
                    let setting = self.script.setting(*id).1;
                    let ty = if setting.may_be_absent() {
                        &setting.ty
                    } else {
                        &Type::Any
                    };
                    let label = code!["case ", wrapped(ty, quoted(key).into())];
                    lines.push(case(label, self.assignment(variable, value, name)));
                }
                lines.push(case(
                    "default".into(),
                    self.fail(&self.script.no_arm(*id, arms)),
                ));
                Code::lines(lines.into_iter().chain(["}".into()]))
            }
            _ => self.statement(|it| code![variable, " = ", it.input(expr, name)]),
        }
    }

    fn format(&mut self, ty: &Type, parts: &[Expr], name: &str) -> Code {
        let (texts, parts) = pieces(parts);
        if parts.is_empty() {
            return wrapped(ty, text(&texts[0]));
        }
        let texts = texts.iter().map(|it| it.replace('%', "%%"));
        let mut arguments = vec![text(&interleave(
            texts,
            &vec!["%v".to_owned(); parts.len()],
        ))];
        for part in parts {
            // Go would write these otherwise than the engine does.
            let is_unlike = matches!(self.script.own_type(part), Type::Number | Type::Any);
            let is_output = matches!(part.form, Form::Read(_) | Form::Part(..));
            let value = self.bare(part, name);
            arguments.push(if is_unlike && !is_output {
                call("pf.Any", vec![value])
            } else {
                value
            });
        }
        call("pf.Format", arguments)
    }

    pub fn args(&mut self, ty: &str, owner: Owner, fields: &[Field]) -> Code {
        let sdk = self.source.sdk;
        let (names, properties) = (sdk.names.properties(owner), sdk.model.properties(owner));
        let field = |it: &Field| {
            let value = self.input(&it.value, &properties[it.property].name);
            (names[it.property].clone(), value)
        };
        keyed(ty, fields.iter().map(field).collect())
    }

    /// The type of a literal, and whether its elements have to be inputs.
    fn collection(&mut self, ty: &Type, generic: &str, untyped: &str) -> (String, bool) {
        match ty {
            Type::List(element) | Type::Map(element) => (
                format!("pf.{generic}[{}]", self.source.plain(element)),
                true,
            ),
            _ => (untyped.to_owned(), false),
        }
    }

    fn element(&mut self, expr: &Expr, is_typed: bool, name: &str) -> Code {
        let value = self.input(expr, name);
        match is_typed && expr.ty == Type::Any && !matches!(expr.form, Form::Part(..)) {
            true => call("pf.Any", vec![value]),
            false => value,
        }
    }

    fn entries(&mut self, ty: &str, entries: &[(String, Expr)], is_typed: bool) -> Code {
        let entry =
            |(key, value): &(String, Expr)| (quoted(key), self.element(value, is_typed, key));
        keyed(ty, entries.iter().map(entry).collect())
    }

    fn archive(&mut self, archive: &Archive) -> Code {
        match archive {
            Archive::Path(path) => from_text("FileArchive", path),
            Archive::Uri(uri) => from_text("RemoteArchive", uri),
            Archive::Assets(assets) => {
                let mut assets = assets.clone();
                for (_, asset) in &mut assets {
                    asset.ty = Type::Asset;
                }
                call(
                    "pf.AssetArchive",
                    vec![self.entries("pf.Map[pf.Asset]", &assets, true)],
                )
            }
        }
    }
}

/// A plain value as an input of `ty`.
pub fn wrapped(ty: &Type, plain: Code) -> Code {
    let wrapper = match ty {
        Type::Bool => "pf.Bool",
        Type::Int => "pf.Int",
        Type::Number => "pf.Float",
        Type::String => "pf.String",
        _ => return plain,
    };
    call(wrapper, vec![plain])
}

fn from_text(constructor: &str, from: &str) -> Code {
    code!["pf.", constructor, "(pf.String(", text(from), "))"]
}
