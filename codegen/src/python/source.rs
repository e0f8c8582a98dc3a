//! One source file, as its templates print it.

use pentaform_schema::{Decl, Owner};
use serde_json::json;

use super::callable::{self, Callable};
use super::class::{self, Class};
use super::files::{Homes, SourceFile};
use super::types::{BUILTINS, Types};
use crate::Error;
use crate::layout::Sdk;
use crate::templates::Templates;
use crate::text::GENERATED;

#[derive(Default)]
pub struct Source {
    qualifies_builtins: bool,
    enums: Vec<Class>,
    classes: Vec<Class>,
    functions: Vec<Callable>,
    config: bool,
    imports: Vec<String>,
    pub exports: Vec<String>,
}

impl Source {
    /// Each definition is rendered alone, as a look-up costs more the deeper it is in its context.
    pub fn render(&self, templates: &Templates) -> Result<String, Error> {
        let ends = json!({
            "generated": GENERATED,
            "qualifies_builtins": self.qualifies_builtins,
            "has_enums": !self.enums.is_empty(),
            "config": self.config,
            "imports": self.imports,
        });
        let ends = ends.into();
        let mut text = templates.render_in("head", &ends)?;
        for class in self.enums.iter().chain(&self.classes) {
            text += &templates.render("class", class)?;
        }
        for function in &self.functions {
            text += &templates.render("function", function)?;
        }
        Ok(text + &templates.render_in("tail", &ends)?)
    }
}

pub fn lower(sdk: &Sdk, homes: &Homes, file: &SourceFile) -> Source {
    let mut source = Source {
        qualifies_builtins: hides_a_builtin(sdk, file),
        ..Source::default()
    };
    let mut types = Types::new(sdk, homes, file, source.qualifies_builtins);
    for &decl in &file.declarations {
        match decl {
            Decl::Resource(id) => source.classes.push(class::resource(&mut types, id)),
            Decl::Function(id) => source.functions.extend(callable::forms(&mut types, id)),
            Decl::Object(id) => {
                // Another package may use a declared type either way, but never a derived one.
                let is_declared = !sdk.model[id].header.derived;
                if is_declared || sdk.is_input(decl) {
                    source.classes.push(class::args(&mut types, id));
                    source.functions.extend(callable::variant(&mut types, id));
                }
                if is_declared || sdk.is_output(decl) {
                    source.classes.push(class::value(&mut types, id));
                    source.classes.push(class::output(&mut types, id));
                }
            }
            Decl::Enum(id) => source.enums.push(class::enumeration(&types, id)),
            Decl::Union(_) => {}
        }
    }
    let classes = source.enums.iter().chain(&source.classes);
    let functions = source.functions.iter().map(|it| it.name.clone());
    source.exports = classes.map(|it| it.name.clone()).chain(functions).collect();
    if let Some(package) = file.config {
        source.classes.push(class::config(&mut types, package));
        source.config = true;
        source.exports.push("config".to_owned());
    }
    source.imports = types.imports.into_iter().collect();
    source
}

/// Whether a function, method, parameter or attribute in the file has the name of a built-in.
fn hides_a_builtin(sdk: &Sdk, file: &SourceFile) -> bool {
    let names = &sdk.names;
    let any_in = |names: &[String]| names.iter().any(|name| BUILTINS.contains(&name.as_str()));
    let in_owner = |owner| any_in(names.properties(owner));
    let in_declaration = |&decl: &Decl| match decl {
        Decl::Resource(id) => {
            let mut methods = sdk.model[id].methods.iter();
            in_owner(Owner::Inputs(id))
                || in_owner(Owner::Outputs(id))
                || any_in(names.methods(id))
                || methods.any(|method| in_owner(Owner::Arguments(method.function)))
        }
        Decl::Function(id) => {
            BUILTINS.contains(&names.declaration(decl)) || in_owner(Owner::Arguments(id))
        }
        Decl::Object(id) => in_owner(Owner::Object(id)),
        Decl::Enum(_) | Decl::Union(_) => false,
    };
    file.declarations.iter().any(in_declaration)
        || file.config.is_some_and(|id| in_owner(Owner::Config(id)))
}
