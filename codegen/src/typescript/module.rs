//! A module's two files. Its JavaScript imports no other module, so the order of loading is free.

use handlebars::Context;
use pentaform_schema::{Decl, Owner};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::syntax::{list, quoted};
use super::types::Types;
use super::{declarations, resources};
use crate::layout::Sdk;
use crate::names::ModuleId;
use crate::templates::Templates;
use crate::text::GENERATED;
use crate::{Error, File};

/// A part of each file.
struct Code {
    declarations: String,
    script: String,
}

pub fn files(sdk: &Sdk, templates: &Templates, id: ModuleId) -> Result<Vec<File>, Error> {
    let types = Types { sdk, module: id };
    let mut whole = head(types, templates)?;
    let parts = sdk.module(id).declarations.par_iter();
    let parts = parts.map(|&decl| declaration(types, templates, decl));
    for part in parts.collect::<Result<Vec<_>, _>>()? {
        whole.declarations += &part.declarations;
        whole.script += &part.script;
    }
    let directory = &sdk.names.module(id).directory;
    Ok(vec![
        File::new(format!("{directory}index.d.ts"), whole.declarations),
        File::new(format!("{directory}index.js"), whole.script),
    ])
}

fn render(templates: &Templates, name: &str, context: &impl Serialize) -> Result<Code, Error> {
    let context = Context::wraps(context).map_err(Error::internal)?;
    Ok(Code {
        declarations: templates.render_in(&format!("{name}.d.ts"), &context)?,
        script: templates.render_in(&format!("{name}.js"), &context)?,
    })
}

fn declaration(types: Types<'_>, templates: &Templates, decl: Decl) -> Result<Code, Error> {
    match decl {
        Decl::Resource(id) => render(templates, "resource", &resources::resource(types, id)),
        Decl::Function(id) => render(templates, "function", &resources::function(types, id)),
        Decl::Object(id) => render(templates, "object", &declarations::object(types, id)),
        Decl::Enum(id) => render(templates, "enum", &declarations::enumeration(types, id)),
        Decl::Union(id) => Ok(Code {
            declarations: templates.render("union.d.ts", &declarations::union(types, id))?,
            script: String::new(),
        }),
    }
}

/// Imports, submodules and, in a package's root, its config.
fn head(types: Types<'_>, templates: &Templates) -> Result<Code, Error> {
    let Types { sdk, module: id } = types;
    let here = sdk.names.module(id);
    let imports = sdk.module(id).refers_to.iter().map(|&other| {
        let there = sdk.names.module(other);
        let path = if there.package == here.package {
            let up = "../".repeat(here.directory.matches('/').count());
            let up = if up.is_empty() { "./" } else { &up };
            format!("{up}{}index.js", there.directory)
        } else {
            let package = &sdk.names.package(there.package).import;
            let path = format!("{package}/{}", there.directory);
            path.trim_end_matches('/').to_owned()
        };
        json!({"alias": there.alias, "path": quoted(&path)})
    });
    let children = sdk.module(id).children.iter().map(|&child| {
        let child = sdk.names.module(child);
        let folder = &child.directory[here.directory.len()..];
        json!({"name": child.path.last(), "path": quoted(&format!("./{folder}index.js"))})
    });
    let package = &sdk.model[here.package];
    let config = (here.parent.is_none() && !package.config.is_empty()).then(|| {
        json!({
            "package": quoted(&package.name),
            "keys": list(package.config.iter().map(|setting| quoted(&setting.name))),
            "settings": types.outputs(Owner::Config(here.package)),
        })
    });
    let context = json!({
        "generated": GENERATED,
        "imports": Vec::from_iter(imports),
        "children": Vec::from_iter(children),
        "config": config,
    });
    render(templates, "module", &context)
}
