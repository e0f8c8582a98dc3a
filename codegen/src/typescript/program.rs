//! Prints a declarative program as TypeScript.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, Literal, Owner, PackageId};
use serde_json::{Value as Json, json};

use super::declarations::filled_in;
use super::rules::{ARGS, OUTPUT_FORM};
use super::syntax::{is_identifier, literal_key, quoted};
use super::types::constant;
use crate::layout::Sdk;
use crate::program::{Action, Archive, Asset, Expr, Field, Form, Key, Program, Read, Step, StepId};
use crate::templates::Templates;
use crate::{Error, File};

/// The longest bracketed group that stays on one line.
const LONGEST_GROUP: usize = 60;

/// The parts of an output that only its `get` reaches, as the name means something else there.
#[rustfmt::skip]
const SHADOWED: &[&str] = &[
    "apply", "constructor", "get", "hasOwnProperty", "isPrototypeOf", "or", "propertyIsEnumerable",
    "then", "toJSON", "toLocaleString", "toString", "valueOf",
];

fn file_name(entry: &str) -> String {
    format!("program-{entry}.ts")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let context = json!({"programs": Vec::from_iter(entries.iter().map(|it| file_name(it)))});
    Templates::new("typescript")?.file("index.ts", "main.ts", &context)
}

pub fn print(sdk: &Sdk, program: &Program, entry: &str) -> Result<File, Error> {
    let expressions = program.expressions();
    let named = expressions.iter().filter_map(|expr| named_by(sdk, expr));
    let named = named.chain(program.steps.iter().map(Step::decl));
    let packages = BTreeSet::from_iter(named.map(|decl| sdk.model.header(decl).package));
    let wishes = packages
        .iter()
        .map(|&id| sdk.names.package(id).name.as_str());
    let aliases = sdk.names.variables(wishes, &["pf", "program"]);
    let taken = aliases.iter().map(String::as_str).chain(["pf", "program"]);
    let variables = program.variables(&sdk.names, &Vec::from_iter(taken));
    let variables = (0..).map(StepId).zip(variables);
    let printer = Printer {
        sdk,
        variables: variables
            .filter_map(|(id, name)| Some((id, name?)))
            .collect(),
        aliases: packages.into_iter().zip(aliases).collect(),
    };

    let steps = (0..).map(StepId).zip(&program.steps);
    let steps = steps.map(|(id, step)| match printer.variables.get(&id) {
        Some(variable) => format!("const {variable} = {}", printer.step(step)),
        None => printer.step(step),
    });
    let outputs = program.outputs.iter().map(|output| {
        let (name, value) = (quoted(&output.name), printer.expr(&output.value));
        match output.through_apply {
            true => format!("pf.output({name}, {value}.apply((value) => value))"),
            false => format!("pf.output({name}, {value})"),
        }
    });
    let imports = (printer.aliases.iter())
        .map(|(&id, alias)| json!({"alias": alias, "path": sdk.names.package(id).import}));
    let holds_files = |expr: &&Expr| matches!(expr.form, Form::Asset(_) | Form::Archive(_));
    let context = json!({
        "imports": Vec::from_iter(imports),
        "uses_core": !program.outputs.is_empty() || expressions.iter().any(holds_files),
        "statements": Vec::from_iter(steps.chain(outputs).map(|it| it.replace('\n', "\n  "))),
    });
    Templates::new("typescript")?.file(file_name(entry), "program.ts", &context)
}

/// The declaration whose name an expression is written with. Most objects are bare literals.
fn named_by(sdk: &Sdk, expr: &Expr) -> Option<Decl> {
    match expr.form {
        Form::Member(id, _) => Some(Decl::Enum(id)),
        Form::Object(id, _) if !filled_in(sdk, id).is_empty() => Some(Decl::Object(id)),
        _ => None,
    }
}

struct Printer<'a> {
    sdk: &'a Sdk,
    /// Of the steps that something refers to.
    variables: BTreeMap<StepId, String>,
    aliases: BTreeMap<PackageId, String>,
}

impl Printer<'_> {
    fn path_to(&self, decl: Decl, name: &str) -> String {
        let module = self.sdk.names.module(self.sdk.names.module_of(decl));
        let parts = [&self.aliases[&module.package]].into_iter();
        let parts = parts.chain(&module.path).map(String::as_str);
        Vec::from_iter(parts.chain([name])).join(".")
    }

    fn step(&self, step: &Step) -> String {
        let (decl, names) = (step.decl(), &self.sdk.names);
        let args = || self.fields(step.owner(), &step.inputs);
        let Action::Call(id) = step.action else {
            let class = self.path_to(decl, names.declaration(decl));
            return format!("new {class}({}, {})", quoted(&step.name), args());
        };
        let arguments = match &self.sdk.model[id].positional {
            Some(order) => Vec::from_iter(order.iter().map(|&at| {
                let field = step.inputs.iter().find(|field| field.property == at);
                field.map_or("undefined".to_owned(), |field| self.expr(&field.value))
            })),
            None => vec![args()],
        };
        let function = match step.receiver.zip(names.method(id)) {
            Some((receiver, method)) => self.variables[&receiver].clone() + &member(method),
            None => self.path_to(decl, names.derived(decl, OUTPUT_FORM)),
        };
        format!("{function}({})", arguments.join(", "))
    }

    fn fields(&self, owner: Owner, fields: &[Field]) -> String {
        let names = self.sdk.names.properties(owner);
        let fields = fields.iter();
        object(fields.map(|field| (&names[field.property], self.expr(&field.value))))
    }

    fn entries(&self, entries: &[(String, Expr)]) -> String {
        object(entries.iter().map(|(key, value)| (key, self.expr(value))))
    }

    fn expr(&self, expr: &Expr) -> String {
        let names = &self.sdk.names;
        let made = |class: &str, source: String| format!("new pf.{class}({source})");
        match &expr.form {
            Form::Literal(value) => constant(value),
            Form::Member(id, position) => {
                let decl = Decl::Enum(*id);
                let members = self.path_to(decl, names.declaration(decl));
                format!("{members}.{}", names.enum_members(*id)[*position])
            }
            Form::List(items) => array(items.iter().map(|item| self.expr(item))),
            Form::Map(entries) => self.entries(entries),
            Form::Object(id, fields) => {
                let args = self.fields(Owner::Object(*id), fields);
                match named_by(self.sdk, expr) {
                    Some(decl) => {
                        format!("{}({args})", self.path_to(decl, names.derived(decl, ARGS)))
                    }
                    None => args,
                }
            }
            Form::Variant(_, _, value) => self.expr(value),
            Form::Untyped(value) => untyped(value),
            Form::Asset(Asset::Text(text)) => made("StringAsset", quoted(text)),
            Form::Asset(Asset::Path(path)) => made("FileAsset", quoted(path)),
            Form::Asset(Asset::Uri(uri)) => made("RemoteAsset", quoted(uri)),
            Form::Archive(Archive::Assets(assets)) => made("AssetArchive", self.entries(assets)),
            Form::Archive(Archive::Path(path)) => made("FileArchive", quoted(path)),
            Form::Archive(Archive::Uri(uri)) => made("RemoteArchive", quoted(uri)),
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
            Form::Resource(step) => self.variables[step].clone(),
            Form::Read(read) => self.read(read),
        }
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
        format!(
            "{}{}",
            self.variables[&read.step],
            String::from_iter(accesses)
        )
    }
}

fn member(name: &str) -> String {
    match is_identifier(name) {
        true => format!(".{name}"),
        false => format!("[{}]", quoted(name)),
    }
}

fn part(name: &str) -> String {
    match SHADOWED.contains(&name) {
        true => format!(".get({})", quoted(name)),
        false => member(name),
    }
}

fn untyped(value: &Json) -> String {
    match value {
        Json::String(text) => quoted(text),
        Json::Array(items) => array(items.iter().map(untyped)),
        Json::Object(fields) => object(fields.iter().map(|(key, it)| (key, untyped(it)))),
        _ => match value.as_i64() {
            Some(integer) => constant(&Literal::Int(integer)),
            None => value.to_string(),
        },
    }
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", group(items.collect(), ""))
}

fn object<'a>(entries: impl Iterator<Item = (&'a String, String)>) -> String {
    let entries = entries.map(|(key, value)| format!("{}: {value}", literal_key(key)));
    format!("{{{}}}", group(entries.collect(), " "))
}

/// What stands between brackets: one padded line, or a line for each item.
fn group(items: Vec<String>, padding: &str) -> String {
    match items.join(", ") {
        line if line.is_empty() => line,
        line if line.len() <= LONGEST_GROUP && !line.contains('\n') => {
            [padding, &line, padding].concat()
        }
        _ => format!("\n{},", items.join(",\n")).replace('\n', "\n  ") + "\n",
    }
}
