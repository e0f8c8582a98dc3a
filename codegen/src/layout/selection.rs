//! Which declarations the SDKs hold, in every language.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, Header, Model, ObjectId, Owner, PackageId, Type, did_you_mean};

use crate::Error;
use crate::names::Kind;

/// What to keep of root packages: modules (`ec2`), resources (`s3.Bucket`) and functions
/// (`ec2.getVpc`), as the schema spells them. A package with no selector is kept whole.
pub type Only = BTreeMap<PackageId, Vec<String>>;

/// Refuses a selector that names nothing.
pub fn check_only(model: &Model, only: &Only) -> Result<(), Error> {
    Selection::new(model, only).map(drop)
}

#[derive(Debug)]
pub struct Selection {
    pub(crate) declarations: BTreeSet<Decl>,
    pub(super) inputs: BTreeSet<Decl>,
    pub(super) outputs: BTreeSet<Decl>,
    pub(super) variants: BTreeSet<ObjectId>,
}

impl Selection {
    /// What `only` names and all that it needs. A package always has its provider and config.
    pub fn new(model: &Model, only: &Only) -> Result<Selection, Error> {
        Selection::with(model, only, Vec::new())
    }

    /// Likewise, and `wanted` too.
    pub(crate) fn with(
        model: &Model,
        only: &Only,
        mut wanted: Vec<Decl>,
    ) -> Result<Selection, Error> {
        for package in model.package_ids().filter(|&id| model[id].is_root) {
            let selectors = only.get(&package).map(Vec::as_slice).unwrap_or_default();
            wanted.push(Decl::Resource(model[package].provider));
            wanted.extend(select(model, package, selectors)?);
        }
        let declarations = closure(wanted, |decl| {
            let provider = model[model.header(decl).package].provider;
            let mut needed = references(model, decl);
            needed.push(Decl::Resource(provider));
            needed
        });
        let (inputs, outputs) = directions(model, &declarations);
        let variants = declarations.iter().flat_map(|decl| match decl {
            Decl::Union(id) => model[*id].variants.as_slice(),
            _ => &[],
        });
        let variants = variants.filter_map(|variant| match variant.ty {
            Type::Object(id) => Some(id),
            _ => None,
        });
        Ok(Selection {
            inputs,
            outputs,
            variants: variants.collect(),
            declarations,
        })
    }
}

/// The types that are taken and those that are given. A type that nothing here uses is both, and so
/// is one of a package that is only referred to: other SDKs may use it either way.
fn directions(model: &Model, selected: &BTreeSet<Decl>) -> (BTreeSet<Decl>, BTreeSet<Decl>) {
    let is_type = |decl: &Decl| !decl.is_callable();
    let reached = |start: Vec<Decl>| {
        closure(start, |decl| match is_type(&decl) {
            true => references(model, decl),
            false => Vec::new(),
        })
    };
    let uses = || selected.iter().map(|&decl| Uses::of(model, decl));
    let inputs = reached(uses().flat_map(|uses| uses.inputs).collect());
    let outputs = reached(uses().flat_map(|uses| uses.outputs).collect());
    let is_open = |decl: &Decl| {
        !model[model.header(*decl).package].is_root
            || !(inputs.contains(decl) || outputs.contains(decl))
    };
    let both = reached(
        selected
            .iter()
            .copied()
            .filter(is_type)
            .filter(is_open)
            .collect(),
    );
    (&inputs | &both, &outputs | &both)
}

/// What a package's schema declares, but for methods. The rest follows from those.
pub(crate) fn declared(model: &Model, package: PackageId) -> impl Iterator<Item = Decl> {
    model
        .declarations()
        .filter(move |&decl| model.header(decl).package == package)
        .filter(|&decl| Kind::of(model, decl) != Kind::Method && !model.header(decl).derived)
}

fn select(model: &Model, package: PackageId, selectors: &[String]) -> Result<Vec<Decl>, Error> {
    let all = declared(model, package);
    if selectors.is_empty() {
        return Ok(all.collect());
    }
    let mut named: BTreeMap<String, Vec<Decl>> = BTreeMap::new();
    for decl in all.chain([Decl::Resource(model[package].provider)]) {
        for selector in selectors_of(model.header(decl), decl.is_callable()) {
            named.entry(selector).or_default().push(decl);
        }
    }
    let mut selected = Vec::new();
    for selector in selectors {
        let dotted = selector.trim().replace('/', ".");
        selected.extend(named.get(&dotted).ok_or_else(|| Error::UnknownSelector {
            package: model[package].name.clone(),
            selector: selector.clone(),
            hint: did_you_mean(
                &dotted,
                named.keys().map(String::as_str),
                "name one as in `ec2` or `s3.Bucket`",
            ),
        })?);
    }
    Ok(selected)
}

/// Its module and those around that, and its own name if it can be asked for alone.
fn selectors_of(header: &Header, is_callable: bool) -> Vec<String> {
    let modules = (1..=header.module.len()).map(|length| header.module[..length].join("."));
    let mut selectors: Vec<String> = modules.collect();
    let module = selectors.last().cloned();
    match module {
        Some(module) if is_callable => selectors.push(format!("{module}.{}", header.name)),
        Some(_) => {}
        None if is_callable => selectors.extend(["index".to_owned(), header.name.clone()]),
        None => selectors.push("index".to_owned()),
    }
    selectors
}

/// `start`, and everything that `next` leads to from it.
pub(crate) fn closure<T: Ord + Copy>(mut start: Vec<T>, next: impl Fn(T) -> Vec<T>) -> BTreeSet<T> {
    let mut reached = BTreeSet::new();
    while let Some(item) = start.pop() {
        if reached.insert(item) {
            start.extend(next(item));
        }
    }
    reached
}

/// What a resource or function takes and gives.
#[derive(Default)]
struct Uses {
    inputs: Vec<Decl>,
    outputs: Vec<Decl>,
}

impl Uses {
    fn of(model: &Model, decl: Decl) -> Uses {
        let mut uses = Uses::default();
        match decl {
            Decl::Resource(id) => {
                let resource = &model[id];
                uses.inputs.extend(named_by(model, Owner::Inputs(id)));
                uses.inputs.extend(resource.state.map(Decl::Object));
                uses.outputs.extend(named_by(model, Owner::Outputs(id)));
                let package = resource.header.package;
                if model[package].provider == id {
                    uses.outputs.extend(named_by(model, Owner::Config(package)));
                }
                for method in &resource.methods {
                    let method = Uses::of(model, Decl::Function(method.function));
                    uses.inputs.extend(method.inputs);
                    uses.outputs.extend(method.outputs);
                }
            }
            Decl::Function(id) => {
                uses.inputs.extend(named_by(model, Owner::Arguments(id)));
                uses.outputs
                    .extend(model[id].result.as_ref().and_then(declaration_in));
            }
            Decl::Object(_) | Decl::Enum(_) | Decl::Union(_) => {}
        }
        uses
    }
}

/// The declarations that `decl` names, sorted and distinct. A resource's include its state type and
/// what its methods name, and a provider's what its package's config names.
pub fn references(model: &Model, decl: Decl) -> Vec<Decl> {
    let mut references: Vec<Decl> = match decl {
        Decl::Object(id) => named_by(model, Owner::Object(id)).collect(),
        Decl::Union(id) => (model[id].variants.iter())
            .filter_map(|variant| declaration_in(&variant.ty))
            .collect(),
        Decl::Resource(_) | Decl::Function(_) | Decl::Enum(_) => {
            let uses = Uses::of(model, decl);
            [uses.inputs, uses.outputs].concat()
        }
    };
    references.sort();
    references.dedup();
    references
}

fn named_by(model: &Model, owner: Owner) -> impl Iterator<Item = Decl> {
    let properties = model.properties(owner).iter();
    properties.filter_map(|property| declaration_in(&property.ty))
}

/// The declaration that a type names, inside any lists and maps.
pub fn declaration_in(ty: &Type) -> Option<Decl> {
    match ty {
        Type::List(element) | Type::Map(element) => declaration_in(element),
        Type::Object(id) => Some(Decl::Object(*id)),
        Type::Enum(id) => Some(Decl::Enum(*id)),
        Type::Union(id) => Some(Decl::Union(*id)),
        Type::Resource(id) => Some(Decl::Resource(*id)),
        _ => None,
    }
}
