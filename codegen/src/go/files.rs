//! The files of one package's SDK: a Go module, with a Go package for each schema module.

use pentaform_schema::{Decl, FunctionId, PackageId};
use rayon::prelude::*;
use serde_json::json;

use super::comment::Comment;
use super::cycles::{Cycles, SHARED};
use super::items::Item;
use super::modules::{core_path, module_path, version};
use super::source::{Place, Source, package_name};
use crate::layout::{Package, Sdk, closure};
use crate::names::ModuleId;
use crate::templates::Templates;
use crate::text::GENERATED;
use crate::{Error, File};

/// A source file that is yet to be lowered.
struct Plan {
    path: String,
    place: Place,
    content: Content,
}

enum Content {
    PackageDoc(ModuleId),
    Config(PackageId),
    Declarations(Vec<Decl>),
}

pub fn package(sdk: &Sdk, package: &Package, templates: &Templates) -> Result<Vec<File>, Error> {
    let cycles = Cycles::new(sdk, package);
    let plans = (package.modules.iter()).flat_map(|&module| plans(sdk, &cycles, module));
    let mut files: Vec<File> = (plans.collect::<Vec<_>>().into_par_iter())
        .map(|plan| render(sdk, &cycles, plan, templates))
        .collect::<Result<_, _>>()?;
    files.push(manifest(sdk, package, templates)?);
    Ok(files)
}

fn plans(sdk: &Sdk, cycles: &Cycles, module: ModuleId) -> Vec<Plan> {
    let names = sdk.names.module(module);
    let declarations = &sdk.module(module).declarations;
    let plan = |stem: &str, content| Plan {
        path: format!("{}{stem}.go", names.directory),
        place: Place::Module(module),
        content,
    };
    let (callables, types): (Vec<Decl>, Vec<Decl>) =
        (declarations.iter()).partition(|decl| decl.is_callable());
    let mut plans = vec![plan("doc", Content::PackageDoc(module))];
    plans.extend(callables.into_iter().map(|decl| {
        // Hyphens, since the `go` command reads a suffix such as `_test` only after an underscore.
        let stem = sdk.names.file(decl).trim_end_matches('_').replace('_', "-");
        plan(&stem, Content::Declarations(vec![decl]))
    }));
    if !types.is_empty() {
        plans.push(plan("types", Content::Declarations(types)));
    }
    if names.parent.is_none() && !sdk.model[names.package].config.is_empty() {
        plans.push(plan("config", Content::Config(names.package)));
    }
    if let Some(member) = cycles.member(module) {
        let moved = declarations.iter().filter(|&&decl| cycles.is_moved(decl));
        plans.push(Plan {
            path: format!("{}{}-types.go", member.directory, member.prefix).to_lowercase(),
            place: Place::Shared(module),
            content: Content::Declarations(moved.copied().collect()),
        });
    }
    plans
}

fn render(sdk: &Sdk, cycles: &Cycles, plan: Plan, templates: &Templates) -> Result<File, Error> {
    let parameters = match &plan.content {
        Content::Declarations(all) => positional_parameters(sdk, all),
        _ => Vec::new(),
    };
    let mut source = Source::new(sdk, cycles, plan.place, parameters);
    let mut doc = String::new();
    let mut items: Vec<Item> = Vec::new();
    match (plan.content, plan.place) {
        (Content::PackageDoc(module), _) => doc = package_doc(sdk, module),
        (Content::Config(package), _) => items.push(source.config(package)),
        (Content::Declarations(all), Place::Shared(_)) => {
            items.extend(all.into_iter().flat_map(|decl| source.definitions(decl)));
        }
        (Content::Declarations(all), _) => {
            items.extend(all.into_iter().flat_map(|decl| source.public_items(decl)));
        }
    }
    let package = match plan.place {
        Place::Module(module) => package_name(sdk, module),
        _ => SHARED,
    };
    let head = json!({"generated": GENERATED, "doc": doc, "package": package, "imports": source.imports()});
    let mut text = templates.render("head", &head)?;
    for item in &items {
        text.push('\n');
        text.push_str(&templates.render(item.template(), item)?);
    }
    Ok(File::new(plan.path, text))
}

fn positional_parameters(sdk: &Sdk, declarations: &[Decl]) -> Vec<String> {
    let functions = declarations.iter().flat_map(|&decl| -> Vec<FunctionId> {
        match decl {
            Decl::Function(id) => vec![id],
            Decl::Resource(id) => sdk.model[id].methods.iter().map(|it| it.function).collect(),
            _ => Vec::new(),
        }
    });
    functions
        .filter(|&id| sdk.model[id].positional.is_some())
        .flat_map(|id| sdk.names.parameters(id))
        .collect()
}

fn package_doc(sdk: &Sdk, module: ModuleId) -> String {
    let names = sdk.names.module(module);
    let package = &sdk.model[names.package];
    let (name, of) = (package_name(sdk, module), &package.name);
    let comment = match names.parent {
        Some(_) => Comment::default().sentence(&format!("Package {name} is a module of {of}.")),
        None => Comment::default()
            .sentence(&format!(
                "Package {name} is the SDK of {of} {}.",
                package.version
            ))
            .description(package.description.as_deref()),
    };
    comment.print("")
}

/// A `go.mod` lists indirect dependencies too, as their own `replace` lines do not count.
fn manifest(sdk: &Sdk, package: &Package, templates: &Templates) -> Result<File, Error> {
    let direct = |id: PackageId| {
        let found = sdk.packages.iter().filter(|it| it.id == id);
        found.flat_map(|it| it.dependencies.clone()).collect()
    };
    let others = closure(package.dependencies.clone(), direct).into_iter();
    let mut required: Vec<_> = others
        .map(|id| json!({"path": module_path(sdk, id), "folder": sdk.names.package(id).folder}))
        .collect();
    required.push(json!({"path": core_path(sdk), "folder": "pentaform"}));
    let module = module_path(sdk, package.id);
    let context = json!({"generated": GENERATED, "module": module, "version": version(sdk), "required": required});
    templates.file("go.mod", "manifest", &context)
}
