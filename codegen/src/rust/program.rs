//! Prints a declarative program as Rust.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use pentaform_schema::{Decl, Literal, Owner, PackageId, Type, UnionId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use serde_json::Value;

use super::choices::has_rival;
use super::lowering::{Scope, path_in_crate};
use super::rules::{ARGS, OUTPUT_FORM};
use super::syntax::{ident, literal, string, unparse};
use crate::layout::Sdk;
use crate::program::{Action, Archive, Asset, Expr, Field, Form, Key, Program, Read, Step};
use crate::{Error, File};

/// `src/programs/<entry>.rs`, whose function `run` is the program.
pub fn print(sdk: &Sdk, program: &Program, entry: &str) -> Result<File, Error> {
    let variables = program.variables(&sdk.names, &[]).into_iter();
    let printer = Printer {
        sdk,
        variables: variables.map(|name| name.map(|it| ident(&it))).collect(),
        builtins: RefCell::new(BTreeSet::from(["Context", "Result"])),
        packages: RefCell::default(),
        uses_deprecated: Cell::default(),
    };
    let steps = program.steps.iter().zip(&printer.variables);
    let steps = steps.map(|(step, variable)| {
        let (value, variable) = (printer.step(step), variable.iter());
        quote!(#(let #variable =)* #value;)
    });
    let outputs = program.outputs.iter().map(|output| {
        let (name, value) = (string(&output.name), printer.expr(&output.value));
        let apply = output.through_apply.then(|| quote!(.apply(|value| value)));
        quote!(ctx.output(#name, #value #apply);)
    });
    let body: TokenStream = steps.chain(outputs).collect();
    let ctx = if body.is_empty() {
        quote!(_)
    } else {
        quote!(ctx)
    };
    let header = printer.header();
    let items = quote!(#header pub fn run(#ctx: &Context) -> Result { #body Ok(()) });
    file(format!("src/programs/{entry}.rs"), items)
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let modules: Vec<Ident> = entries.iter().map(|entry| ident(entry)).collect();
    let items = quote! {
        mod programs { #(pub mod #modules;)* }

        fn main() -> std::process::ExitCode {
            pentaform::run(|ctx| {
                #(programs::#modules::run(ctx)?;)*
                Ok(())
            })
        }
    };
    file("src/main.rs".into(), items)
}

fn file(path: String, items: TokenStream) -> Result<File, Error> {
    let text = unparse(&path, items)?;
    Ok(File::new(path, text))
}

/// It notes what it names, for the file's header.
struct Printer<'a> {
    sdk: &'a Sdk,
    variables: Vec<Option<Ident>>,
    builtins: RefCell<BTreeSet<&'static str>>,
    packages: RefCell<BTreeSet<PackageId>>,
    uses_deprecated: Cell<bool>,
}

impl Scope for Printer<'_> {
    fn builtin(&self, name: &'static str) -> TokenStream {
        match name {
            // A package may be called `std`.
            "BTreeMap" => return quote!(::std::collections::BTreeMap),
            "String" | "Vec" => {}
            _ => _ = self.builtins.borrow_mut().insert(name),
        }
        let name = ident(name);
        quote!(#name)
    }

    fn declared(&self, decl: Decl) -> TokenStream {
        self.path(decl, self.sdk.names.declaration(decl))
    }
}

impl Printer<'_> {
    fn header(&self) -> TokenStream {
        let allow = (self.uses_deprecated.get()).then(|| quote!(#![allow(deprecated)]));
        let builtins = self.builtins.take().into_iter().map(ident);
        let packages = self.packages.take().into_iter().map(|id| {
            let package = self.sdk.names.package(id);
            let (import, name) = (ident(&package.import), ident(&package.name));
            quote!(use #import as #name;)
        });
        quote!(#allow use pentaform::{#(#builtins),*}; #(#packages)*)
    }

    fn note(&self, deprecation: &Option<String>) {
        self.uses_deprecated
            .update(|it| it || deprecation.is_some());
    }

    fn path(&self, decl: Decl, name: &str) -> TokenStream {
        let header = self.sdk.model.header(decl);
        self.note(&header.deprecation);
        self.packages.borrow_mut().insert(header.package);
        let package = ident(&self.sdk.names.package(header.package).name);
        let path = path_in_crate(&self.sdk.names, decl, name);
        quote!(#package::#path)
    }

    fn property(&self, owner: Owner, position: usize) -> Ident {
        self.note(&self.sdk.model.properties(owner)[position].deprecation);
        ident(&self.sdk.names.properties(owner)[position])
    }

    fn step(&self, step: &Step) -> TokenStream {
        let decl = step.decl();
        let args = || self.args(decl, step.owner(), &step.inputs);
        let Action::Call(id) = step.action else {
            let (resource, name, args) = (self.declared(decl), string(&step.name), args());
            let options = self.builtin("Options");
            return quote!(#resource::new(ctx, #name, #args, #options::new()));
        };
        let positional = |&position: &usize| {
            let given = step.inputs.iter().find(|field| field.property == position);
            given
                .map(|field| self.expr(&field.value))
                .unwrap_or_else(|| {
                    let ty = self.ty(&self.sdk.model[id].inputs[position].ty);
                    quote!(None::<#ty>)
                })
        };
        let arguments = match &self.sdk.model[id].positional {
            Some(positions) => positions.iter().map(positional).collect(),
            None => vec![args()],
        };
        if let Some((receiver, method)) = step.receiver.zip(self.sdk.names.method(id)) {
            self.note(&self.sdk.model[id].header.deprecation);
            let (receiver, method) = (&self.variables[receiver.0], ident(method));
            return quote!(#receiver.#method(#(#arguments),*));
        }
        let function = self.path(decl, self.sdk.names.derived(decl, OUTPUT_FORM));
        let options = self.builtin("InvokeOptions");
        quote!(#function(ctx, #(#arguments,)* #options::new()))
    }

    fn args(&self, decl: Decl, owner: Owner, fields: &[Field]) -> TokenStream {
        let args = self.path(decl, self.sdk.names.derived(decl, ARGS));
        let setters = fields.iter().map(|it| self.property(owner, it.property));
        let values = fields.iter().map(|field| self.expr(&field.value));
        quote!(#args::new() #(.#setters(#values))*)
    }

    fn expr(&self, expr: &Expr) -> TokenStream {
        let source = |kind, function: &str, content: TokenStream| {
            let (kind, function) = (self.builtin(kind), ident(function));
            quote!(#kind::#function(#content))
        };
        match &expr.form {
            Form::Literal(value) => literal(value),
            Form::Member(id, position) => {
                self.note(&self.sdk.model[*id].members[*position].deprecation);
                let member = ident(&self.sdk.names.enum_members(*id)[*position]);
                let path = self.declared(Decl::Enum(*id));
                quote!(#path::#member)
            }
            Form::List(items) if is_uniform(items) => {
                let items = items.iter().map(|item| self.expr(item));
                quote!([#(#items),*])
            }
            Form::List(items) => self.list(items.iter().map(|item| self.expr(item))),
            Form::Map(entries) => self.entries(entries),
            Form::Object(id, fields) => self.args(Decl::Object(*id), Owner::Object(*id), fields),
            Form::Variant(id, position, value) => self.variant(*id, *position, value),
            Form::Untyped(value) => self.untyped(value),
            Form::Asset(Asset::Text(text)) => source("Asset", "text", string(text)),
            Form::Asset(Asset::Path(path)) => source("Asset", "path", string(path)),
            Form::Asset(Asset::Uri(uri)) => source("Asset", "uri", string(uri)),
            Form::Archive(Archive::Assets(it)) => source("Archive", "assets", self.entries(it)),
            Form::Archive(Archive::Path(path)) => source("Archive", "path", string(path)),
            Form::Archive(Archive::Uri(uri)) => source("Archive", "uri", string(uri)),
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
            Form::Resource(step) => {
                let variable = &self.variables[step.0];
                quote!(#variable)
            }
            Form::Read(read) => self.read(read),
        }
    }

    /// A union takes a variant's input as it is, unless that leaves the variant in doubt.
    fn variant(&self, id: UnionId, position: usize, value: &Expr) -> TokenStream {
        let union = &self.sdk.model[id];
        let ty = &union.variants[position].ty;
        let collection = match &value.form {
            Form::List(items) if has_rival(union, ty) => {
                self.list(items.iter().map(|item| self.expr(item)))
            }
            Form::Map(entries) if has_rival(union, ty) => self.entries(entries),
            _ => return self.expr(value),
        };
        let (output, ty) = (self.builtin("Output"), self.ty(ty));
        quote!(#output::<#ty>::of(#collection))
    }

    fn untyped(&self, value: &Value) -> TokenStream {
        match value {
            Value::Null => {
                let value = self.ty(&Type::Any);
                quote!(#value::Null)
            }
            Value::Bool(flag) => quote!(#flag),
            Value::Number(number) => literal(&match number.as_i64() {
                Some(integer) => Literal::Int(integer),
                None => Literal::Number(number.as_f64().unwrap_or_default()),
            }),
            Value::String(text) => string(text),
            Value::Array(items) => self.list(items.iter().map(|item| self.untyped(item))),
            Value::Object(entries) => self.map(
                entries
                    .iter()
                    .map(|(key, value)| (key, self.untyped(value))),
            ),
        }
    }

    fn entries(&self, entries: &[(String, Expr)]) -> TokenStream {
        self.map(entries.iter().map(|(key, value)| (key, self.expr(value))))
    }

    fn list(&self, items: impl Iterator<Item = TokenStream>) -> TokenStream {
        let list = self.builtin("list");
        quote!(#list![#(#items),*])
    }

    fn map<'k>(&self, entries: impl Iterator<Item = (&'k String, TokenStream)>) -> TokenStream {
        let map = self.builtin("map");
        let entries = entries.map(|(key, value)| {
            let key = string(key);
            quote!(#key => #value)
        });
        quote!(#map! { #(#entries),* })
    }

    fn read(&self, read: &Read) -> TokenStream {
        let variable = &self.variables[read.step.0];
        let path = read.path.iter().map(|access| match &access.key {
            Key::Property(owner, position) => {
                let getter = self.property(*owner, *position);
                quote!(.#getter())
            }
            Key::Index(index) => {
                let index = proc_macro2::Literal::usize_unsuffixed(*index);
                quote!(.at(#index))
            }
            Key::Entry(key) => {
                let key = string(key);
                quote!(.get(#key))
            }
        });
        quote!(#variable #(#path)*)
    }
}

/// Whether the items have one Rust type, and so can be a plain array.
fn is_uniform(items: &[Expr]) -> bool {
    let is_plain = |it: &Expr| {
        matches!(
            it.form,
            Form::Literal(_) | Form::Member(..) | Form::Object(..)
        )
    };
    let is_typed = |it: &Expr| it.ty != Type::Any;
    !items.is_empty() && items.iter().all(|item| is_plain(item) && is_typed(item))
}
