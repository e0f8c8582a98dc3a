//! Schema types as annotations, as one file writes them.

use std::collections::BTreeSet;
use std::mem::discriminant;

use pentaform_schema::{Decl, Literal, Owner, Property, Type, UnionId};

use super::PYTHON;
use super::files::{Homes, SourceFile};
use super::rules::{ARGS, OUTPUT};
use crate::layout::Sdk;
use crate::text::{literal, quoted};

/// The built-in names that generated code uses.
pub const BUILTINS: [&str; 7] = ["bool", "classmethod", "dict", "float", "int", "list", "str"];

/// Each level of a collection of inputs makes the type four times as large for a type checker, so
/// the engine alone checks what is deeper than this.
const DEEPEST_TYPED_INPUT: usize = 6;

/// Whether an output may be absent.
#[derive(Clone, Copy, PartialEq)]
pub enum Absence {
    Never,
    Possible,
    /// If the object that it is a field of may be.
    Inherited,
}

impl Absence {
    fn argument(self) -> Option<&'static str> {
        match self {
            Absence::Never => None,
            Absence::Possible => Some("None"),
            Absence::Inherited => Some("_rt.Absent"),
        }
    }
}

pub struct Types<'a> {
    pub sdk: &'a Sdk,
    /// `None` on a reference page, which imports nothing.
    place: Option<(&'a Homes, &'a SourceFile)>,
    /// Whether a name in the file hides one of [`BUILTINS`].
    qualifies_builtins: bool,
    pub imports: BTreeSet<String>,
}

impl<'a> Types<'a> {
    pub fn new(
        sdk: &'a Sdk,
        homes: &'a Homes,
        file: &'a SourceFile,
        qualifies_builtins: bool,
    ) -> Types<'a> {
        Types {
            sdk,
            place: Some((homes, file)),
            qualifies_builtins,
            imports: BTreeSet::new(),
        }
    }

    pub fn for_readers(sdk: &'a Sdk) -> Types<'a> {
        Types {
            sdk,
            place: None,
            qualifies_builtins: false,
            imports: BTreeSet::new(),
        }
    }

    pub fn builtin(&self, name: &str) -> String {
        match self.qualifies_builtins {
            true => format!("_builtins.{name}"),
            false => name.to_owned(),
        }
    }

    /// How this file refers to `name`, which is that of `decl` or one derived from it.
    pub fn refer(&mut self, decl: Decl, name: &str) -> String {
        let Some((homes, file)) = self.place else {
            return name.to_owned();
        };
        let (home, stem) = (self.sdk.names.module_of(decl), homes.stem(self.sdk, decl));
        if home == file.module {
            if stem != file.stem {
                self.imports.insert(format!("from .{stem} import {name}"));
            }
            return name.to_owned();
        }
        let module = self.sdk.names.module(home);
        let package = &self.sdk.names.package(module.package).import;
        let path = module.directory.replace('/', ".");
        let alias = format!("_{}_{name}", module.alias);
        (self.imports).insert(format!(
            "from {package}.{path}{stem} import {name} as {alias}"
        ));
        alias
    }

    fn declared(&mut self, decl: Decl) -> String {
        self.refer(decl, self.sdk.names.declaration(decl))
    }

    pub fn derived(&mut self, decl: Decl, pattern: &str) -> String {
        self.refer(decl, self.sdk.names.derived(decl, pattern))
    }

    /// What a callback or a function's plain form gives.
    pub fn value(&mut self, ty: &Type) -> String {
        match ty {
            Type::Bool => self.builtin("bool"),
            Type::Int => self.builtin("int"),
            Type::Number => self.builtin("float"),
            Type::String => self.builtin("str"),
            Type::Any => "_t.Any".to_owned(),
            Type::Asset => "_pf.Asset | _pf.Archive".to_owned(),
            Type::Archive => "_pf.Archive".to_owned(),
            Type::List(element) => format!("{}[{}]", self.builtin("list"), self.value(element)),
            Type::Map(entry) => {
                let (dict, key) = (self.builtin("dict"), self.builtin("str"));
                format!("{dict}[{key}, {}]", self.value(entry))
            }
            Type::Object(id) => self.declared(Decl::Object(*id)),
            Type::Enum(id) => self.declared(Decl::Enum(*id)),
            Type::Union(id) => self.union_value(*id),
            Type::Resource(id) => format!("_pf.Reference[{}]", self.declared(Decl::Resource(*id))),
        }
    }

    fn union_value(&mut self, id: UnionId) -> String {
        let union = &self.sdk.model[id];
        let values: Vec<String> = union.variants.iter().map(|it| self.value(&it.ty)).collect();
        let (Some(discriminator), Some(_)) = (&union.discriminator, self.place) else {
            return values.join(" | ");
        };
        let tags = (union.variants.iter().zip(&values)).flat_map(|(variant, value)| {
            (variant.tags.iter()).map(move |tag| format!("{}: {value}", quoted(tag, PYTHON)))
        });
        format!(
            "_t.Annotated[{}, _rt.Tagged({}, {{{}}})]",
            values.join(" | "),
            quoted(discriminator, PYTHON),
            tags.collect::<Vec<_>>().join(", ")
        )
    }

    /// A field of an object's value.
    pub fn value_field(&mut self, property: &Property) -> String {
        let value = constant(property).unwrap_or_else(|| self.value(&property.ty));
        or_none_unless(property.required, value)
    }

    pub fn output(&mut self, ty: &Type, absence: Absence) -> String {
        let argument = absence.argument();
        match ty {
            Type::Any => "_pf.Output[_t.Any]".to_owned(),
            Type::Object(id) => {
                let class = self.derived(Decl::Object(*id), OUTPUT);
                argument.map_or(class.clone(), |absent| format!("{class}[{absent}]"))
            }
            Type::Resource(id) => {
                let class = self.declared(Decl::Resource(*id));
                let absent = argument.map_or(String::new(), |absent| format!(", {absent}"));
                format!("_pf.ReferenceOutput[{class}{absent}]")
            }
            Type::List(element) if has_fields(element) => {
                let whole = with_absence(self.value(ty), absence);
                format!("_pf.ListOutput[{whole}, {}]", self.output(element, absence))
            }
            Type::Map(entry) if has_fields(entry) => {
                let whole = with_absence(self.value(ty), absence);
                let entry = self.output(entry, Absence::Possible);
                format!("_pf.MapOutput[{whole}, {entry}]")
            }
            _ => format!("_pf.Output[{}]", with_absence(self.value(ty), absence)),
        }
    }

    /// A property of `owner` as an output.
    pub fn output_field(&mut self, owner: Owner, property: &Property) -> String {
        let absence = match owner {
            _ if !owner.always_has(property) => Absence::Possible,
            Owner::Object(_) => Absence::Inherited,
            _ => Absence::Never,
        };
        match constant(property) {
            Some(value) => format!("_pf.Output[{}]", with_absence(value, absence)),
            None => self.output(&property.ty, absence),
        }
    }

    /// A value or an output, with outputs allowed at any depth.
    pub fn input(&mut self, ty: &Type) -> String {
        self.input_at(ty, 0)
    }

    fn input_at(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::Any => "_t.Any".to_owned(),
            Type::List(element) if **element == Type::String => "_pf.InputStrings".to_owned(),
            Type::List(element) => format!("_pf.InputList[{}]", self.given(element, depth + 1)),
            Type::Map(entry) => format!("_pf.InputMap[{}]", self.given(entry, depth + 1)),
            _ => format!("_pf.Input[{}]", self.given(ty, depth)),
        }
    }

    /// An input that is not itself an output.
    pub fn given(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::List(_) | Type::Map(_) => self.collection(ty, &[ty], depth),
            Type::Object(id) => {
                let decl = Decl::Object(*id);
                format!("{} | {}", self.derived(decl, ARGS), self.declared(decl))
            }
            Type::Union(id) => {
                let variants = Vec::from_iter(self.sdk.model[*id].variants.iter().map(|it| &it.ty));
                let mut given = Vec::new();
                for &variant in &variants {
                    let mut alike = variants.clone();
                    alike.retain(|it| discriminant(*it) == discriminant(variant));
                    match variant {
                        Type::List(_) | Type::Map(_) if alike[0] != variant => {}
                        Type::List(_) | Type::Map(_) => {
                            given.push(self.collection(variant, &alike, depth));
                        }
                        _ => given.push(self.given(variant, depth)),
                    }
                }
                given.join(" | ")
            }
            Type::Resource(id) => {
                format!(
                    "{} | {}",
                    self.declared(Decl::Resource(*id)),
                    self.value(ty)
                )
            }
            _ => self.value(ty),
        }
    }

    /// A list or a map, like `kind`, of what any of `alike` holds. A union's lists are given as one,
    /// and so are its maps, since mypy cannot choose among several for a literal.
    fn collection(&mut self, kind: &Type, alike: &[&Type], depth: usize) -> String {
        if depth >= DEEPEST_TYPED_INPUT {
            return "_t.Any".to_owned();
        }
        let held = alike.iter().filter_map(|ty| match ty {
            Type::List(part) | Type::Map(part) => Some(self.input_at(part, depth + 1)),
            _ => None,
        });
        let held = Vec::from_iter(held).join(" | ");
        match kind {
            Type::List(_) => format!("_t.Sequence[{held}]"),
            _ => {
                let entry = or_none_unless(false, held);
                format!("_t.Mapping[{}, {entry}]", self.builtin("str"))
            }
        }
    }

    /// The constant property by which a variant is told from the others.
    pub fn tag(&mut self, property: &Property) -> String {
        match (constant(property), &property.ty) {
            (Some(value), Type::Enum(_)) => format!("{value} | {}", self.value(&property.ty)),
            (Some(value), _) => value,
            (None, _) => self.builtin("float"),
        }
    }
}

/// A constant's `Literal` type, which Python has for all but floats. mypy cannot read the least
/// integer in one.
fn constant(property: &Property) -> Option<String> {
    let value = property.constant.as_ref();
    let value = value.filter(|it| !matches!(it, Literal::Number(_) | Literal::Int(i64::MIN)))?;
    Some(format!("_t.Literal[{}]", literal(value, PYTHON)))
}

/// Whether an output of it, or of its elements, has attributes that `Output` lacks.
fn has_fields(ty: &Type) -> bool {
    match ty {
        Type::List(inner) | Type::Map(inner) => has_fields(inner),
        _ => matches!(ty, Type::Object(_) | Type::Resource(_)),
    }
}

fn with_absence(value: String, absence: Absence) -> String {
    match absence.argument() {
        Some(absent) => format!("{value} | {absent}"),
        None => value,
    }
}

pub fn or_none_unless(required: bool, annotation: String) -> String {
    match required || annotation == "_t.Any" {
        true => annotation,
        false => annotation + " | None",
    }
}
