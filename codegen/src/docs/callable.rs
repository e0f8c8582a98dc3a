//! The page of a resource, of the provider or of a function.

use pentaform_schema::{Decl, FunctionId, Owner, ResourceId, ResourceKind, Type};
use serde_json::json;

use super::each::Each;
use super::markup::NO_LINKS;
use super::page::Page;
use super::rows::{Row, Rows};
use super::sheet::{Contents, Group, Sheet, Subject, as_type};
use super::site::Site;
use crate::layout::{declaration_in, references};
use crate::names::unescaped;
use crate::reference::Direction::{Input, Output};
use crate::reference::named_in;
use crate::{Error, File, text};

const ANY_INPUT: &str = "Each takes a value or an output, at any depth.";
const PROVIDER_DECIDES: &str = "The provider decides whether a change is made in place or by \
    replacing the resource, and `pentaform preview` says which.";
const LOOK_UP: &str = "Read one that exists, by its id, without managing it.";
const IMPORT: &str = "To manage it from now on, import it instead.";
const EXPLICIT_PROVIDER: &str = "For other settings, such as a second region, make a provider in \
    the program and give it to a resource as its `provider` option.";
const FORMS: &str = "The plain form gives its result at once. The output form takes arguments \
    that come from resources.";

pub fn page(site: &Site, decl: Decl) -> Result<(File, Contents), Error> {
    let (header, markup) = (site.model.header(decl), site.markup);
    let sheet = match decl {
        Decl::Resource(id) => resource_sheet(site, id),
        Decl::Function(id) => function_sheet(site, id),
        _ => return Err(Error::internal("a type has no page")),
    };
    let name = site.name(decl);
    let module = site.slugs().module_of(decl);
    let place = Some(site.module_title(module)).filter(|it| !it.is_empty());
    let mut page = Page {
        title: markup
            .text(&place.map_or(header.name.clone(), |it| format!("{} · {it}", header.name))),
        heading: markup.choice(&Each::new(|language| markup.text(&name[language]))),
        kind: site.kind(decl),
        facts: site.identity(decl),
        deprecation: sheet.prose(header.deprecation.as_deref(), None),
        description: sheet.prose(header.description.as_deref(), None),
        sections: Vec::new(),
    };
    match decl {
        Decl::Function(id) => sheet.function(&mut page, id)?,
        Decl::Resource(id) => sheet.resource(&mut page, id)?,
        _ => {}
    }
    page.section("package", "Package details", vec![site.package_details()?]);
    let contents = Contents {
        subject: Subject::Callable(decl),
        groups: sheet.all_groups(),
    };
    Ok((page.file(site, module, &site.path(decl))?, contents))
}

/// Its groups are the inputs, the outputs, each method's arguments, and a provider's settings.
fn resource_sheet<'a>(site: &'a Site, id: ResourceId) -> Sheet<'a> {
    let resource = &site.model[id];
    let mut groups = vec![
        Group::new(Owner::Inputs(id), Input, "input"),
        Group::new(Owner::Outputs(id), Output, "output"),
    ];
    let mut others = Vec::from_iter(resource.state.map(|state| (Decl::Object(state), Input)));
    for (method, slug) in resource.methods.iter().zip(site.slugs().methods(id)) {
        let prefix = format!("method-{}", unescaped(slug));
        groups.push(Group::new(Owner::Arguments(method.function), Input, prefix));
        let result = site.model[method.function].result.as_ref();
        others.extend(result.and_then(declaration_in).map(|it| (it, Output)));
    }
    if resource.kind == ResourceKind::Provider {
        groups.push(Group::new(Owner::Config(site.package), Output, "setting"));
    }
    Sheet::new(
        site,
        site.slugs().module_of(Decl::Resource(id)),
        groups,
        &others,
        None,
    )
}

/// Its groups are the arguments and, if that has no name in the schema, the result.
fn function_sheet<'a>(site: &'a Site, id: FunctionId) -> Sheet<'a> {
    let module = site.slugs().module_of(Decl::Function(id));
    let mut groups = vec![Group::new(Owner::Arguments(id), Input, "input")];
    match &site.model[id].result {
        &Some(Type::Object(result)) if site.model[result].header.derived => {
            groups.push(Group::new(Owner::Object(result), Output, "output"));
            Sheet::new(
                site,
                module,
                groups,
                &[],
                Some((Decl::Object(result), "outputs")),
            )
        }
        result => {
            let named = result.as_ref().and_then(declaration_in);
            let others = Vec::from_iter(named.map(|it| (it, Output)));
            Sheet::new(site, module, groups, &others, None)
        }
    }
}

impl Sheet<'_> {
    fn resource(&self, page: &mut Page, id: ResourceId) -> Result<(), Error> {
        let (site, decl, resource) = (self.site, Decl::Resource(id), &self.site.model[id]);
        let (given, read) = (&self.groups[0], &self.groups[1]);
        let inputs = self.rows(given);
        let mut outputs = self.rows_after(read, &[given], "These inputs are outputs too:");
        outputs.rows.splice(0..0, self.identity_rows(resource.kind));
        let definitions = self.definitions(resource.state.map(Decl::Object));

        let mut lead = ANY_INPUT.to_owned();
        let mut constructor = vec![self.signatures(
            decl,
            &site.ask(|backend, sdk| {
                format!(
                    "{}\n\n{}",
                    backend.import(sdk, decl),
                    backend.constructor(sdk, id)
                )
            }),
        )];
        constructor.push(site.render("parameters", &())?);
        if resource.kind == ResourceKind::Provider {
            page.section("configuration", "Configuration", site.configuration(id));
            constructor.insert(0, site.prose(EXPLICIT_PROVIDER));
        } else {
            page.section("examples", "Examples", self.examples(decl)?);
        }
        if resource.kind == ResourceKind::Custom && !self.knows_replacements() {
            lead = format!("{lead} {PROVIDER_DECIDES}");
        }
        let read = if outputs.repeats.is_empty() {
            "Outputs"
        } else {
            "Outputs, besides inputs"
        };
        let shape = self.shape(&[("Inputs", &inputs), (read, &outputs)], &definitions)?;
        page.section("shape", "At a glance", vec![shape]);
        page.section("constructor", "Constructor", constructor);
        page.section("inputs", "Inputs", self.led(&lead, &inputs)?);
        page.section("outputs", "Outputs", vec![self.print(&outputs)?]);
        if resource.kind == ResourceKind::Provider {
            let group = self.groups.last().expect("a provider has settings");
            let settings = self.rows_after(
                group,
                &[given],
                "A program can read these inputs from the stack's configuration:",
            );
            page.section("settings", "Settings", vec![self.print(&settings)?]);
        }
        page.section("methods", "Methods", self.methods(id)?);
        if resource.kind == ResourceKind::Custom {
            page.section("look-up", "Look up an existing one", self.look_up(id));
        }
        let types = self.print_types(&[&inputs, &outputs], &definitions)?;
        page.section("types", "Supporting types", types);
        Ok(())
    }

    fn function(&self, page: &mut Page, id: FunctionId) -> Result<(), Error> {
        let (site, decl) = (self.site, Decl::Function(id));
        let inputs = self.rows(&self.groups[0]);
        let outputs = match self.groups.get(1) {
            Some(group) => {
                self.rows_after(group, &[&self.groups[0]], "It has these arguments too:")
            }
            None => self.result(id, "output".to_owned()),
        };
        let definitions = self.definitions(None);
        let forms = site.ask(|backend, sdk| {
            format!(
                "{}\n\n{}",
                backend.import(sdk, decl),
                backend.function(sdk, id)
            )
        });
        let shape = self.shape(
            &[("Arguments", &inputs), ("Result", &outputs)],
            &definitions,
        )?;
        page.section("examples", "Examples", self.examples(decl)?);
        page.section("shape", "At a glance", vec![shape]);
        page.section(
            "call",
            "Call",
            vec![site.prose(FORMS), self.signatures(decl, &forms)],
        );
        page.section("inputs", "Arguments", self.led("", &inputs)?);
        let mut result = self.print(&outputs)?;
        if result.trim().is_empty() {
            result = site.prose("It gives nothing.");
        }
        page.section("outputs", "Result", vec![result]);
        let types = self.print_types(&[&inputs, &outputs], &definitions)?;
        page.section("types", "Supporting types", types);
        Ok(())
    }

    /// Inputs under a sentence. The section is there without any too, as signatures link to it.
    fn led(&self, lead: &str, inputs: &Rows) -> Result<Vec<String>, Error> {
        let lead = if inputs.rows.is_empty() {
            "There are none."
        } else {
            lead
        };
        Ok(vec![self.site.prose(lead), self.print(inputs)?])
    }

    /// Source in which the names of `decl`'s types lead to their definitions.
    fn signatures(&self, decl: Decl, source: &Each<String>) -> String {
        let site = self.site;
        let types = references(site.model, decl).into_iter().map(as_type);
        let named = Vec::from_iter(types.flat_map(|ty| named_in(site.model, &ty)));
        let is_method = matches!(decl, Decl::Function(id) if site.model[id].receiver.is_some());
        let links = |language, word: &str| match self.is_name_of(decl, language, word) {
            true => (word.ends_with("Args") && !is_method).then(|| "#inputs".to_owned()),
            false => self.link(&named, language, word),
        };
        site.markup.source(source, &links)
    }

    fn identity_rows(&self, kind: ResourceKind) -> Vec<Row> {
        let meanings = [
            ("output-id", "The id that the provider gave it."),
            (
                "output-urn",
                "Its identity in the stack: its type, parents and logical name.",
            ),
        ];
        let rows = meanings
            .into_iter()
            .enumerate()
            .map(|(at, (anchor, meaning))| {
                let name = self
                    .site
                    .ask(|backend, _| backend.identity()[at].to_owned());
                Row {
                    anchor: anchor.to_owned(),
                    description: self.site.prose(meaning),
                    ..self.typed_row(&name, &Type::String, Output)
                }
            });
        rows.skip(usize::from(kind != ResourceKind::Custom))
            .collect()
    }

    fn result(&self, id: FunctionId, anchor: String) -> Rows {
        let row = self.site.model[id].result.as_ref().map(|ty| Row {
            anchor,
            ..self.typed_row(&Each::new(|_| "result".to_owned()), ty, Output)
        });
        Vec::from_iter(row).into()
    }

    fn methods(&self, id: ResourceId) -> Result<Vec<String>, Error> {
        let site = self.site;
        let methods = site.model[id].methods.iter().zip(&self.groups[2..]);
        let methods = methods.enumerate().map(|(at, (method, group))| {
            let (function, header) = (method.function, &site.model[method.function].header);
            let name = site.ask(|_, sdk| sdk.names.methods(id)[at].clone());
            let signature = site
                .ask(|backend, sdk| backend.method(sdk, function, id, &sdk.names.methods(id)[at]));
            let mut rows = self.rows(group);
            rows.rows.extend(
                self.result(function, format!("{}.result", group.prefix))
                    .rows,
            );
            let body = [
                self.signatures(Decl::Function(function), &signature),
                self.print(&rows)?,
            ];
            site.render(
                "type",
                &json!({
                    "anchor": group.prefix,
                    "name": site.markup.code(&name, NO_LINKS),
                    "spellings": site.markup.spellings(&[&name]),
                    "kind": "method",
                    "facts": [],
                    "deprecation": self.prose(header.deprecation.as_deref(), Some(group)),
                    "description": self.prose(header.description.as_deref(), Some(group)),
                    "rows": body.join("\n\n"),
                }),
            )
        });
        methods.collect()
    }

    fn look_up(&self, id: ResourceId) -> Vec<String> {
        let site = self.site;
        let look_ups = site.ask(|backend, sdk| backend.look_ups(sdk, id));
        let token = text::shell_word(&site.model[id].header.token);
        vec![
            site.prose(LOOK_UP),
            self.signatures(Decl::Resource(id), &look_ups),
            site.prose(IMPORT),
            site.markup
                .block("sh", &format!("pentaform import {token} NAME ID")),
        ]
    }
}
