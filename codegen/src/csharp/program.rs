//! Prints a declarative program as C#.

use pentaform_schema::{Decl, FunctionId, Owner, Type};
use serde_json::{Value as Json, json};

use super::rules::{ARGS, FUNCTIONS, OUTPUT};
use super::types::namespace;
use super::{literal, quoted};
use crate::layout::{Sdk, positions_without_default};
use crate::program::{Action, Archive, Asset, Expr, Field, Form, Key, Program, Read, Step, StepId};
use crate::templates::Templates;
use crate::{Error, File};

/// The longest list of items that stays on one line.
const LONGEST_LINE: usize = 80;

/// The underscore keeps it apart from every package's alias.
fn class(entry: &str) -> String {
    format!("Program_{entry}")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let context = json!({"classes": Vec::from_iter(entries.iter().map(|entry| class(entry)))});
    Templates::new("csharp")?.file("Program.cs", "main", &context)
}

pub fn print(sdk: &Sdk, program: &Program, entry: &str) -> Result<File, Error> {
    let printer = Printer {
        sdk,
        program,
        variables: program.variables(&sdk.names, &[]),
    };
    let steps = program.steps.iter().zip(&printer.variables);
    let steps = steps.map(|(step, variable)| match variable {
        Some(variable) => format!("var {variable} = {}", printer.step(step)),
        None => format!("_ = {}", printer.step(step)),
    });
    let outputs = program.outputs.iter().map(|output| {
        let (name, mut value) = (quoted(&output.name), printer.expression(&output.value));
        if output.through_apply {
            value.push_str(".Apply(value => value)");
        }
        format!("Deployment.Output({name}, {value})")
    });
    let statements = steps
        .chain(outputs)
        .map(|it| it.replace('\n', "\n        "));
    let context = json!({"class": class(entry), "statements": Vec::from_iter(statements)});
    Templates::new("csharp")?.file(class(entry) + ".cs", "program", &context)
}

struct Printer<'a> {
    sdk: &'a Sdk,
    program: &'a Program,
    variables: Vec<Option<String>>,
}

impl Printer<'_> {
    fn qualified(&self, decl: Decl, name: &str) -> String {
        let home = self.sdk.names.module_of(decl);
        format!("{}.{name}", namespace(self.sdk, home))
    }

    fn declared(&self, decl: Decl) -> String {
        self.qualified(decl, self.sdk.names.declaration(decl))
    }

    fn args(&self, decl: Decl) -> String {
        self.qualified(decl, self.sdk.names.derived(decl, ARGS))
    }

    fn variable(&self, step: StepId) -> &str {
        self.variables[step.0].as_deref().unwrap_or_default()
    }

    fn step(&self, step: &Step) -> String {
        let decl = step.decl();
        let args = || format!("new(){}", self.fields(step.owner(), &step.inputs));
        match step.action {
            Action::Declare(_) | Action::Find(..) => {
                let (class, name) = (self.declared(decl), quoted(&step.name));
                format!("new {class}({name}, {})", args())
            }
            Action::Call(id) => {
                let arguments = self.positional(id, &step.inputs).unwrap_or_else(args);
                if let Some((receiver, method)) = step.receiver.zip(self.sdk.names.method(id)) {
                    return format!("{}.{method}({arguments})", self.variable(receiver));
                }
                let class = self.qualified(decl, FUNCTIONS);
                let name = self.sdk.names.derived(decl, OUTPUT);
                format!("{class}.{name}({arguments})")
            }
        }
    }

    fn positional(&self, id: FunctionId, fields: &[Field]) -> Option<String> {
        let function = &self.sdk.model[id];
        let positions = function.positional.as_ref()?;
        let names = self.sdk.names.parameters(id);
        let needed = positions_without_default(function).len();
        let arguments = positions.iter().enumerate().filter_map(|(order, &at)| {
            let value = match fields.iter().find(|field| field.property == at) {
                Some(field) => self.expression(&field.value),
                None if order < needed => "null".to_owned(),
                None => return None,
            };
            Some(format!("{}: {value}", names[at]))
        });
        Some(Vec::from_iter(arguments).join(", "))
    }

    fn fields(&self, owner: Owner, fields: &[Field]) -> String {
        let names = self.sdk.names.properties(owner);
        let field = |it: &Field| format!("{} = {}", names[it.property], self.expression(&it.value));
        initializer(fields.iter().map(field))
    }

    fn entries(&self, entries: &[(String, Expr)]) -> String {
        let entries = entries.iter().map(|(key, it)| (key, self.expression(it)));
        format!("new(){}", indexed(entries))
    }

    fn expression(&self, expr: &Expr) -> String {
        let made = |maker: &str, from: &str| format!("{maker}({})", quoted(from));
        match &expr.form {
            Form::Literal(value) => literal(value),
            Form::Member(id, at) => {
                let member = &self.sdk.names.enum_members(*id)[*at];
                format!("{}.{member}", self.declared(Decl::Enum(*id)))
            }
            Form::List(items) => match layout(items.iter().map(|it| self.expression(it))) {
                Layout::Line(line) => format!("[{line}]"),
                Layout::Lines(lines) => format!("[\n{lines}]"),
            },
            Form::Map(entries) => self.entries(entries),
            Form::Object(id, fields) => {
                let fields = self.fields(Owner::Object(*id), fields);
                let call = if fields.is_empty() { "()" } else { "" };
                format!("new {}{call}{fields}", self.args(Decl::Object(*id)))
            }
            Form::Variant(id, at, value) => match value.form {
                // These have no type of their own for a conversion to start from.
                Form::List(_) | Form::Map(_) => {
                    let (args, value) = (self.args(Decl::Union(*id)), self.expression(value));
                    format!("{args}.{}({value})", self.sdk.names.variants(*id)[*at])
                }
                _ => self.expression(value),
            },
            Form::Untyped(Json::Null) => "null!".to_owned(),
            Form::Untyped(value) => untyped(value),
            Form::Asset(Asset::Text(it)) => made("Asset.FromText", it),
            Form::Asset(Asset::Path(it)) => made("Asset.FromPath", it),
            Form::Asset(Asset::Uri(it)) => made("Asset.FromUri", it),
            Form::Archive(Archive::Path(it)) => made("Archive.FromPath", it),
            Form::Archive(Archive::Uri(it)) => made("Archive.FromUri", it),
            Form::Archive(Archive::Assets(entries)) => {
                format!("Archive.FromAssets({})", self.entries(entries))
            }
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
            Form::Resource(step) => self.variable(*step).to_owned(),
            Form::Read(read) => self.read_as(read, &expr.ty),
        }
    }

    /// `Output<T>` is invariant, so one that the engine would widen goes through the escape.
    fn read_as(&self, read: &Read, place: &Type) -> String {
        let widened = match (self.program.type_of(&self.sdk.model, read), place) {
            (Type::Int, Type::Number) => "double",
            (Type::Archive, Type::Asset) => "AssetOrArchive",
            _ => return self.read(read),
        };
        format!("Output.Untyped<{widened}>({})", self.read(read))
    }

    fn read(&self, read: &Read) -> String {
        let path = read.path.iter().map(|access| match &access.key {
            Key::Property(owner, at) => format!(".{}", self.sdk.names.properties(*owner)[*at]),
            Key::Index(index) => format!("[{index}]"),
            Key::Entry(key) => format!("[{}]", quoted(key)),
        });
        self.variable(read.step).to_owned() + &path.collect::<String>()
    }
}

fn untyped(value: &Json) -> String {
    match value {
        Json::Null | Json::Bool(_) | Json::Number(_) => value.to_string(),
        Json::String(text) => quoted(text),
        Json::Array(items) if items.is_empty() => "System.Array.Empty<object?>()".to_owned(),
        Json::Array(items) => format!("new object?[]{}", initializer(items.iter().map(untyped))),
        Json::Object(entries) => {
            let entries = indexed(entries.iter().map(|(key, it)| (key, untyped(it))));
            format!("new InputMap<object?, object?>(){entries}")
        }
    }
}

fn indexed<'a>(entries: impl Iterator<Item = (&'a String, String)>) -> String {
    initializer(entries.map(|(key, value)| format!("[{}] = {value}", quoted(key))))
}

/// What follows `new T()`: nothing, or the items in braces.
fn initializer(items: impl Iterator<Item = String>) -> String {
    match layout(items) {
        Layout::Line(line) if line.is_empty() => line,
        Layout::Line(line) => format!(" {{ {line} }}"),
        Layout::Lines(lines) => format!("\n{{\n{lines}}}"),
    }
}

enum Layout {
    Line(String),
    Lines(String),
}

/// The items on one line if they fit, or else one to a line.
fn layout(items: impl Iterator<Item = String>) -> Layout {
    let items = Vec::from_iter(items);
    let line = items.join(", ");
    if line.len() <= LONGEST_LINE && !line.contains('\n') {
        return Layout::Line(line);
    }
    let indented = |item: &String| format!("    {},\n", item.replace('\n', "\n    "));
    Layout::Lines(items.iter().map(indented).collect())
}
