//! Prints a declarative program as Python.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, ObjectId, Owner, PackageId};
use serde_json::{Value as Json, json};

use super::PYTHON;
use super::callable::has_constructor;
use super::rules::{ARGS, CONSTRUCTOR, OUTPUT_FORM};
use crate::layout::{Sdk, positions_without_default};
use crate::program::{Action, Archive, Asset, Expr, Field, Form, Key, Program, Read, Step, StepId};
use crate::templates::Templates;
use crate::text::{literal, quoted};
use crate::{Error, File};

/// The longest bracketed group that stays on one line.
const LONGEST_GROUP: usize = 60;

fn module_name(entry: &str) -> String {
    format!("program_{entry}")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let modules: Vec<String> = entries.iter().map(|entry| module_name(entry)).collect();
    let context = json!({"modules": modules});
    Templates::new("python")?.file("__main__.py", "main", &context)
}

pub fn print(sdk: &Sdk, program: &Program, entry: &str) -> Result<File, Error> {
    let expressions = program.expressions();
    let named = expressions.iter().filter_map(|expr| named_by(sdk, expr));
    let named = named.chain(program.steps.iter().map(Step::decl));
    let packages: BTreeSet<PackageId> = named.map(|it| sdk.model.header(it).package).collect();
    let names = packages.iter().map(|&id| sdk.names.package(id));
    let aliases = sdk
        .names
        .variables(names.map(|it| it.name.as_str()), &["pf"]);
    let taken: Vec<&str> = aliases.iter().map(String::as_str).chain(["pf"]).collect();
    let printer = Printer {
        sdk,
        variables: program.variables(&sdk.names, &taken),
        aliases: packages.into_iter().zip(aliases).collect(),
    };

    let steps = program.steps.iter().enumerate();
    let steps = steps.map(|(position, step)| printer.step(StepId(position), step));
    let outputs = program.outputs.iter().map(|output| {
        let mut value = printer.expression(&output.value);
        if output.through_apply {
            value.push_str(".apply(lambda value: value)");
        }
        format!("pf.output{}", group("()", [text(&output.name), value]))
    });
    let statements = steps.chain(outputs).map(|it| it.replace('\n', "\n    "));
    let imports = (printer.aliases.iter())
        .map(|(&id, alias)| format!("import {} as {alias}", sdk.names.package(id).import));
    let is_file = |expr: &&Expr| matches!(expr.form, Form::Asset(_) | Form::Archive(_));
    let context = json!({
        "uses_core": !program.outputs.is_empty() || expressions.iter().any(is_file),
        "imports": Vec::from_iter(imports),
        "statements": Vec::from_iter(statements),
    });
    Templates::new("python")?.file(module_name(entry) + ".py", "program", &context)
}

/// The declaration whose name an expression is written with. Most objects are bare dictionaries.
fn named_by(sdk: &Sdk, expr: &Expr) -> Option<Decl> {
    match expr.form {
        Form::Member(id, _) => Some(Decl::Enum(id)),
        Form::Object(id, _) if sdk.is_variant(id) => Some(Decl::Object(id)),
        _ => None,
    }
}

struct Printer<'a> {
    sdk: &'a Sdk,
    variables: Vec<Option<String>>,
    aliases: BTreeMap<PackageId, String>,
}

impl Printer<'_> {
    fn qualified(&self, decl: Decl, name: &str) -> String {
        let module = self.sdk.names.module(self.sdk.names.module_of(decl));
        let path = module.directory.replace('/', ".");
        format!("{}.{path}{name}", self.aliases[&module.package])
    }

    fn variable(&self, step: StepId) -> &str {
        self.variables[step.0].as_deref().unwrap_or_default()
    }

    fn step(&self, id: StepId, step: &Step) -> String {
        let (names, decl) = (&self.sdk.names, step.decl());
        let mut arguments = self.keywords(step.owner(), &step.inputs);
        let callee = match step.action {
            Action::Declare(_) | Action::Find(..) => {
                arguments.insert(0, text(&step.name));
                self.qualified(decl, names.declaration(decl))
            }
            Action::Call(function) => {
                let unset = (positions_without_default(&self.sdk.model[function]).iter())
                    .filter(|&&at| step.inputs.iter().all(|field| field.property != at));
                let parameters = names.properties(step.owner());
                arguments.extend(unset.map(|&at| format!("{}=None", parameters[at])));
                match step.receiver.zip(names.method(function)) {
                    Some((receiver, method)) => format!("{}.{method}", self.variable(receiver)),
                    None => self.qualified(decl, names.derived(decl, OUTPUT_FORM)),
                }
            }
        };
        let call = callee + &group("()", arguments);
        match &self.variables[id.0] {
            Some(variable) => format!("{variable} = {call}"),
            None => call,
        }
    }

    fn keywords(&self, owner: Owner, fields: &[Field]) -> Vec<String> {
        let names = self.sdk.names.properties(owner);
        let keyword = |it: &Field| format!("{}={}", names[it.property], self.expression(&it.value));
        fields.iter().map(keyword).collect()
    }

    fn expression(&self, expr: &Expr) -> String {
        match &expr.form {
            Form::Literal(value) => literal(value, PYTHON),
            Form::Member(id, position) => {
                let (names, decl) = (&self.sdk.names, Decl::Enum(*id));
                let class = self.qualified(decl, names.declaration(decl));
                format!("{class}.{}", names.enum_members(*id)[*position])
            }
            Form::List(items) => group("[]", items.iter().map(|it| self.expression(it))),
            Form::Map(entries) => self.dictionary(entries.iter().map(|(key, it)| (key, it))),
            Form::Object(id, fields) => self.object(*id, fields),
            Form::Variant(_, _, value) => self.expression(value),
            Form::Untyped(value) => untyped(value),
            Form::Asset(Asset::Text(it)) => format!("pf.StringAsset({})", text(it)),
            Form::Asset(Asset::Path(it)) => format!("pf.FileAsset({})", text(it)),
            Form::Asset(Asset::Uri(it)) => format!("pf.RemoteAsset({})", text(it)),
            Form::Archive(Archive::Path(it)) => format!("pf.FileArchive({})", text(it)),
            Form::Archive(Archive::Uri(it)) => format!("pf.RemoteArchive({})", text(it)),
            Form::Archive(Archive::Assets(entries)) => {
                let assets = self.dictionary(entries.iter().map(|(key, it)| (key, it)));
                format!("pf.AssetArchive{}", group("()", [assets]))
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
            Form::Read(read) => self.read(read),
        }
    }

    fn dictionary<'e>(&self, entries: impl Iterator<Item = (&'e String, &'e Expr)>) -> String {
        let entry = |(key, it): (&String, _)| format!("{}: {}", text(key), self.expression(it));
        group("{}", entries.map(entry))
    }

    /// A variant names its type, so that a type checker does not have to guess it.
    fn object(&self, id: ObjectId, fields: &[Field]) -> String {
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
        let maker = self.qualified(decl, names.derived(decl, pattern));
        maker + &group("()", self.keywords(owner, fields))
    }

    fn read(&self, read: &Read) -> String {
        let path = read.path.iter().map(|access| match &access.key {
            Key::Property(owner, at) => format!(".{}", self.sdk.names.properties(*owner)[*at]),
            Key::Index(index) => format!("[{index}]"),
            Key::Entry(key) => format!("[{}]", text(key)),
        });
        self.variable(read.step).to_owned() + &path.collect::<String>()
    }
}

fn untyped(value: &Json) -> String {
    match value {
        Json::Null => "None".to_owned(),
        Json::Bool(true) => "True".to_owned(),
        Json::Bool(false) => "False".to_owned(),
        Json::Number(number) => number.to_string(),
        Json::String(string) => text(string),
        Json::Array(items) => group("[]", items.iter().map(untyped)),
        Json::Object(entries) => {
            let entries = entries.iter();
            group(
                "{}",
                entries.map(|(key, it)| format!("{}: {}", text(key), untyped(it))),
            )
        }
    }
}

fn text(text: &str) -> String {
    quoted(text, PYTHON)
}

/// Items between a pair of brackets: on one line if they are short, and otherwise one a line.
fn group(brackets: &str, items: impl IntoIterator<Item = String>) -> String {
    let (open, close) = brackets.split_at(1);
    let items = Vec::from_iter(items);
    let line = items.join(", ");
    if line.len() <= LONGEST_GROUP && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let lines = items.iter().map(|item| item.replace('\n', "\n    "));
    let lines: String = lines.map(|item| format!("    {item},\n")).collect();
    format!("{open}\n{lines}{close}")
}
