//! Prints a [`Program`] as Go source, laid out as `gofmt` would.

use pentaform_schema::{Decl, Literal, Owner, Type};
use serde_json::{Value, json};

use super::cycles::Cycles;
use super::rules::{ARGS, MEMBER, NEW, OUTPUT};
use super::source::{Place, Source};
use super::types::quoted;
use crate::layout::Sdk;
use crate::names::Case;
use crate::program::{
    Action, Archive, Asset, Expr, Field, Form, Key, Program, Read, StackOutput, Step,
};
use crate::templates::Templates;
use crate::{Error, File, Language, text};

/// `gofmt` aligns values after keys up to this long. Past it, its rule depends on the neighbours.
const LONGEST_ALIGNED_KEY: usize = 40;

/// No import has a capital letter, so none has this name.
pub fn entry_function(entry: &str) -> String {
    format!("run{}", Case::Pascal.apply(entry))
}

pub fn print(
    sdk: &Sdk,
    program: &Program,
    entry: &str,
    templates: &Templates,
) -> Result<File, Error> {
    let variables = program.variables(&sdk.names, &[]);
    let (cycles, taken) = (Cycles::default(), variables.iter().flatten().cloned());
    let mut printer = Printer {
        source: Source::new(sdk, &cycles, Place::Program, taken.collect()),
        program,
        variables,
    };
    printer.source.use_core();
    let steps = program.steps.iter().enumerate();
    let mut statements: Vec<String> = steps.map(|(at, step)| printer.step(at, step)).collect();
    statements.extend(program.outputs.iter().map(|it| printer.stack_output(it)));
    let context = json!({
        "imports": printer.source.imports(),
        "function": entry_function(entry),
        "statements": statements.iter().map(|it| indented(it)).collect::<Vec<_>>(),
    });
    templates.file(format!("{entry}-program.go"), "program", &context)
}

struct Printer<'a> {
    source: Source<'a>,
    program: &'a Program,
    variables: Vec<Option<String>>,
}

impl Printer<'_> {
    fn step(&mut self, position: usize, step: &Step) -> String {
        let decl = step.decl();
        let call = match step.action {
            Action::Declare(_) | Action::Find(..) => {
                let (new, args) = (self.source.derived(decl, NEW), self.step_args(step));
                format!("{new}(ctx, {}, {args})", quoted(&step.name))
            }
            Action::Call(id) => {
                let mut arguments = vec!["ctx".to_owned()];
                match &self.source.sdk.model[id].positional {
                    Some(order) => arguments.extend(order.iter().map(|&at| {
                        let given = step.inputs.iter().find(|field| field.property == at);
                        given.map_or("nil".to_owned(), |field| self.input(&field.value))
                    })),
                    None => arguments.push(self.step_args(step)),
                }
                let function = match step.receiver.zip(self.source.sdk.names.method(id)) {
                    Some((receiver, method)) => format!("{}.{method}", self.variable(receiver.0)),
                    None => self.source.derived(decl, OUTPUT),
                };
                format!("{function}({})", arguments.join(", "))
            }
        };
        match &self.variables[position] {
            Some(variable) => format!("{variable} := {call}"),
            None => call,
        }
    }

    fn step_args(&mut self, step: &Step) -> String {
        self.args(step.decl(), step.owner(), &step.inputs)
    }

    fn args(&mut self, decl: Decl, owner: Owner, fields: &[Field]) -> String {
        let names = self.source.sdk.names.properties(owner);
        let field = |field: &Field| (names[field.property].clone(), self.input(&field.value));
        let fields = fields.iter().map(field).collect();
        keyed(&self.source.derived(decl, ARGS), fields)
    }

    fn stack_output(&mut self, output: &StackOutput) -> String {
        let mut value = self.input(&output.value);
        if let (true, Form::Read(read)) = (output.through_apply, &output.value.form) {
            let ty = self.program.type_of(&self.source.sdk.model, read);
            let mut plain = self.source.plain(&ty);
            if read.is_optional() {
                (value, plain) = (format!("pf.Optional({value})"), format!("*{plain}"));
            }
            value = format!("pf.Apply({value}, func(v {plain}) {plain} {{\n\treturn v\n}})");
        }
        format!("ctx.Output({}, {value})", quoted(&output.name))
    }

    fn variable(&self, position: usize) -> String {
        let variable = self.variables[position].clone();
        variable.expect("a step that is referred to has a variable")
    }

    fn read(&self, read: &Read) -> String {
        let names = &self.source.sdk.names;
        let accesses = read.path.iter().map(|access| match &access.key {
            Key::Property(owner, at) => format!(".{}()", names.properties(*owner)[*at]),
            Key::Index(position) => format!(".Index({position})"),
            Key::Entry(key) => format!(".Entry({})", quoted(key)),
        });
        self.variable(read.step.0) + &accesses.collect::<String>()
    }

    /// The value of a field, which for `Any` needs no wrapper.
    fn input(&mut self, expr: &Expr) -> String {
        match &expr.form {
            Form::Literal(value) => {
                let wrapper = match value {
                    Literal::Bool(_) => "Bool",
                    Literal::Int(_) => "Int",
                    Literal::Number(_) => "Float",
                    Literal::String(_) => "String",
                };
                format!("pf.{wrapper}({})", text::literal(value, Language::Go))
            }
            Form::Member(id, at) => self.source.derived_member(Decl::Enum(*id), MEMBER, *at),
            Form::List(items) => {
                let ty = format!("pf.List[{}]", self.element_type(&expr.ty));
                listed(&ty, items.iter().map(|item| self.element(item)).collect())
            }
            Form::Map(entries) => {
                let ty = format!("pf.Map[{}]", self.element_type(&expr.ty));
                self.entries(&ty, entries)
            }
            Form::Object(id, fields) => self.args(Decl::Object(*id), Owner::Object(*id), fields),
            Form::Variant(id, at, value) => {
                let name = self.source.sdk.names.variants(*id)[*at].clone();
                let field = (name, self.input(value));
                keyed(&self.source.derived(Decl::Union(*id), ARGS), vec![field])
            }
            Form::Untyped(value) => untyped(value),
            Form::Asset(Asset::Text(text)) => from_text("StringAsset", text),
            Form::Asset(Asset::Path(path)) => from_text("FileAsset", path),
            Form::Asset(Asset::Uri(uri)) => from_text("RemoteAsset", uri),
            Form::Archive(archive) if expr.ty == Type::Asset => {
                format!("pf.ArchiveAsset({})", self.archive(archive))
            }
            Form::Archive(archive) => self.archive(archive),
            Form::Id(_)
            | Form::Setting(_)
            | Form::PackageSetting(..)
            | Form::StackName
            | Form::ProjectName
            | Form::Format(_)
            | Form::Join(..)
            | Form::Json(_)
            | Form::Secret(_)
            | Form::Part(..)
            | Form::Cast(_)
            | Form::If(..)
            | Form::Match(..)
            | Form::Absent => unreachable!("only the corpus prints programs"),
            Form::Resource(step) => self.variable(step.0),
            Form::Read(read) => {
                let has = self.program.type_of(&self.source.sdk.model, read);
                if has == expr.ty || expr.ty == Type::Any {
                    return self.read(read);
                }
                let wanted = self.source.plain(&expr.ty);
                format!("pf.Untyped[{wanted}]({})", self.read(read))
            }
        }
    }

    fn element(&mut self, expr: &Expr) -> String {
        match expr.ty {
            Type::Any => format!("pf.Any({})", self.input(expr)),
            _ => self.input(expr),
        }
    }

    fn element_type(&mut self, collection: &Type) -> String {
        match collection {
            Type::List(element) | Type::Map(element) => self.source.plain(element),
            _ => "any".to_owned(),
        }
    }

    fn entries(&mut self, ty: &str, entries: &[(String, Expr)]) -> String {
        let entry = |(key, value): &(String, Expr)| (quoted(key), self.element(value));
        keyed(ty, entries.iter().map(entry).collect())
    }

    fn archive(&mut self, archive: &Archive) -> String {
        match archive {
            Archive::Path(path) => from_text("FileArchive", path),
            Archive::Uri(uri) => from_text("RemoteArchive", uri),
            Archive::Assets(assets) => {
                let mut assets = assets.clone();
                for (_, asset) in &mut assets {
                    asset.ty = Type::Asset;
                }
                let assets = self.entries("pf.Map[pf.Asset]", &assets);
                format!("pf.AssetArchive({assets})")
            }
        }
    }
}

fn from_text(constructor: &str, text: &str) -> String {
    format!("pf.{constructor}(pf.String({}))", quoted(text))
}

fn untyped(value: &Value) -> String {
    match value {
        Value::Null => "nil".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) => quoted(text),
        Value::Array(items) => listed("[]any", items.iter().map(untyped).collect()),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, it)| (quoted(key), untyped(it)));
            keyed("map[string]any", entries.collect())
        }
    }
}

fn indented(text: &str) -> String {
    let line = |line: &str| match line {
        "" => String::new(),
        _ => format!("\t{line}"),
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

fn listed(ty: &str, items: Vec<String>) -> String {
    if items.is_empty() {
        return format!("{ty}{{}}");
    }
    format!("{ty}{{\n{},\n}}", indented(&items.join(",\n")))
}

/// Values are aligned within each run of entries that take one line.
fn keyed(ty: &str, entries: Vec<(String, String)>) -> String {
    let width = |key: &str| key.chars().count();
    let is_long = |(key, _): &(String, String)| key.len() > LONGEST_ALIGNED_KEY;
    let is_aligned = |entry: &(String, String)| !entry.1.contains('\n') && !is_long(entry);
    let mut lines = Vec::new();
    let mut follows_long = false;
    for run in entries.chunk_by(|a, b| is_aligned(a) && is_aligned(b)) {
        let column = run.iter().map(|(key, _)| width(key)).max().unwrap_or(0);
        let mut gap = !lines.is_empty() && (follows_long || is_long(&run[0]));
        follows_long = is_long(&run[0]);
        for (key, value) in run {
            let blank_line = if std::mem::take(&mut gap) { "\n" } else { "" };
            let padding = " ".repeat(column - width(key));
            lines.push(format!("{blank_line}{key}: {padding}{value}"));
        }
    }
    listed(ty, lines)
}
