//! The packages of a project: their schemas, their providers and how the program spells them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use pentaform_schema::{
    Decl, FunctionId, Model, Owner, PackageId, Property, ResourceId, Type, did_you_mean,
};

use crate::provider::{Problem, ProviderFactory};
use crate::{Path, Properties, Step, Value};

/// The names that the program's language gives to a schema's.
pub trait Spelling: Send + Sync {
    /// In the order of [`Model::properties`].
    fn properties(&self, owner: Owner) -> Vec<String>;

    /// A qualified name, such as `aws.ec2.SpotFleetRequest`.
    fn declaration(&self, decl: Decl) -> String;
}

pub struct Catalog {
    pub(crate) model: Arc<Model>,
    factories: HashMap<PackageId, Arc<dyn ProviderFactory>>,
    resources: HashMap<String, ResourceId>,
    functions: HashMap<String, FunctionId>,
    spelling: Box<dyn Spelling>,
    spelled: Mutex<HashMap<Owner, Arc<[String]>>>,
}

impl Catalog {
    pub fn new(
        model: Arc<Model>,
        factories: HashMap<PackageId, Arc<dyn ProviderFactory>>,
        spelling: Box<dyn Spelling>,
    ) -> Catalog {
        let mut resources = HashMap::new();
        let mut functions = HashMap::new();
        // The project's own packages come last, to win over other versions that are referred to.
        for roots in [false, true] {
            let chosen = |decl| model[model.header(decl).package].is_root == roots;
            let token = |decl| model.header(decl).token.clone();
            for id in model
                .resource_ids()
                .filter(|id| chosen(Decl::Resource(*id)))
            {
                resources.insert(token(Decl::Resource(id)), id);
            }
            for id in model
                .function_ids()
                .filter(|id| chosen(Decl::Function(*id)))
            {
                functions.insert(token(Decl::Function(id)), id);
            }
        }
        for id in model.resource_ids() {
            for former in &model[id].aliases {
                resources.entry(former.clone()).or_insert(id);
            }
        }
        Catalog {
            model,
            factories,
            resources,
            functions,
            spelling,
            spelled: Mutex::default(),
        }
    }

    pub(crate) fn resource(&self, token: &str) -> Result<ResourceId, String> {
        let found = self.resources.get(token).copied();
        found.ok_or_else(|| not_in_project("resource type", token))
    }

    /// By token, or by its qualified name in the program.
    pub(crate) fn resource_named(&self, name: &str) -> Result<ResourceId, String> {
        self.resource(name).or_else(|_| {
            let ids = self.resources.values().copied();
            let names: HashMap<_, _> = ids.map(|id| (self.name(Decl::Resource(id)), id)).collect();
            names.get(name).copied().ok_or_else(|| {
                let names = names.keys().map(String::as_str);
                let hint = did_you_mean(name, names, "`pentaform add` adds a package");
                format!("the project's packages have no resource type `{name}`; {hint}")
            })
        })
    }

    pub(crate) fn function(&self, token: &str) -> Result<FunctionId, String> {
        let found = self.functions.get(token).copied();
        found.ok_or_else(|| not_in_project("function", token))
    }

    pub(crate) fn package_of(&self, resource: ResourceId) -> PackageId {
        self.model[resource].header.package
    }

    /// The package whose providers serve this one: itself, unless it has no provider of its own and
    /// its schema names another of the project's packages.
    pub(crate) fn server_of(&self, package: PackageId) -> PackageId {
        let named = self.model[package].provider_kind();
        let mut servers = self.factories.keys().copied();
        let other = servers.find(|server| Some(self.model[*server].name.as_str()) == named);
        other
            .filter(|_| !self.factories.contains_key(&package))
            .unwrap_or(package)
    }

    /// Refuses configuration for a package that another serves, as nothing would read it.
    pub(crate) fn require_own_provider(&self, package: PackageId) -> Result<(), String> {
        let [own, server] = [package, self.server_of(package)].map(|id| &self.model[id]);
        if own.name == server.name {
            return Ok(());
        }
        Err(format!(
            "`{}` has no provider of its own to configure; use the settings in [{}], or a {}",
            own.name,
            server.name,
            self.name(Decl::Resource(server.provider))
        ))
    }

    pub(crate) fn factory(&self, package: PackageId) -> Result<&Arc<dyn ProviderFactory>, String> {
        self.factories.get(&self.server_of(package)).ok_or_else(|| {
            let name = &self.model[package].name;
            format!("no provider serves the package `{name}`; see its entry in pentaform.toml")
        })
    }

    pub(crate) fn name(&self, decl: Decl) -> String {
        self.spelling.declaration(decl)
    }

    /// The program's names for the owner's properties.
    pub(crate) fn spellings(&self, owner: Owner) -> Arc<[String]> {
        let mut cache = crate::lock(&self.spelled);
        let spell = || self.spelling.properties(owner).into();
        cache.entry(owner).or_insert_with(spell).clone()
    }

    /// The property with this name, in the schema's spelling, the program's or else the provider's.
    pub(crate) fn find_property(&self, owner: Owner, name: &str) -> Option<&Property> {
        self.model.property(owner, name).or_else(|| {
            let properties = self.model.properties(owner);
            match self.spellings(owner).iter().position(|own| own == name) {
                Some(position) => Some(&properties[position]),
                None => properties.iter().find(|it| it.wire_name() == name),
            }
        })
    }

    /// As [`Catalog::find_property`], with a suggestion for a name that it does not find.
    pub(crate) fn require_property(&self, owner: Owner, name: &str) -> Result<&Property, String> {
        self.find_property(owner, name).ok_or_else(|| {
            let spellings = self.spellings(owner);
            let names = spellings.iter().map(String::as_str);
            let hint = did_you_mean(name, names, "`pentaform docs` lists the properties");
            format!("there is no property `{name}`; {hint}")
        })
    }

    pub(crate) fn spell(&self, owner: Owner, name: &str) -> String {
        let properties = self.model.properties(owner);
        match properties.binary_search_by(|property| property.name.as_str().cmp(name)) {
            Ok(position) => self.spellings(owner)[position].clone(),
            Err(_) => name.to_owned(),
        }
    }

    /// A problem as one line, with its path in the program's spelling.
    pub(crate) fn describe(&self, owner: Owner, problem: &Problem) -> String {
        if problem.path.0.is_empty() {
            return problem.message.clone();
        }
        let mut place = Place::Properties(owner);
        let spelled = problem.path.0.iter().map(|step| {
            let spelled = match (place, step) {
                (Place::Properties(owner), Step::Key(name)) => Step::Key(self.spell(owner, name)),
                _ => step.clone(),
            };
            place = self.descend(place, step);
            spelled
        });
        format!("`{}`: {}", Path(spelled.collect()), problem.message)
    }

    /// A copy for display, with the program's names at every depth.
    pub(crate) fn spelled(&self, place: Place, value: &Value) -> Value {
        match value {
            Value::Object(fields) => Value::Object(self.spelled_fields(place, fields)),
            Value::List(items) => {
                let inner = self.descend(place, &Step::Index(0));
                Value::List(items.iter().map(|item| self.spelled(inner, item)).collect())
            }
            other => other.clone(),
        }
    }

    pub(crate) fn spelled_fields(&self, place: Place, fields: &Properties) -> Properties {
        let spell = |(key, field): (&String, &Value)| {
            let name = match place {
                Place::Properties(owner) => self.spell(owner, key),
                _ => key.clone(),
            };
            let inner = self.descend(place, &Step::Key(key.clone()));
            (name, self.spelled(inner, field))
        };
        fields.iter().map(spell).collect()
    }

    /// The reverse of [`Catalog::spelled`].
    pub(crate) fn unspelled(&self, place: Place, value: &Value) -> Result<Value, String> {
        let field = |(key, field): (&String, &Value)| {
            let name = match place {
                Place::Properties(owner) => self.require_property(owner, key)?.name.clone(),
                _ => key.clone(),
            };
            let inner = self.descend(place, &Step::Key(name.clone()));
            Ok((name, self.unspelled(inner, field)?))
        };
        let item = |item| self.unspelled(self.descend(place, &Step::Index(0)), item);
        match value {
            Value::Object(fields) => fields
                .iter()
                .map(field)
                .collect::<Result<_, _>>()
                .map(Value::Object),
            Value::List(items) => items
                .iter()
                .map(item)
                .collect::<Result<_, _>>()
                .map(Value::List),
            other => Ok(other.clone()),
        }
    }

    /// Where one step down leads, by schema names.
    pub(crate) fn descend<'a>(&'a self, place: Place<'a>, step: &Step) -> Place<'a> {
        match (place, step) {
            (Place::Properties(owner), Step::Key(name)) => self
                .model
                .property(owner, name)
                .map_or(Place::Untyped, |property| Place::of(&property.ty)),
            (Place::List(element) | Place::Map(element), _) => Place::of(element),
            _ => Place::Untyped,
        }
    }
}

/// What the schema says stands at some path.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Place<'a> {
    Properties(Owner),
    List(&'a Type),
    Map(&'a Type),
    Scalar,
    /// Data or a union, where the type alone does not say what is inside.
    Untyped,
}

impl Place<'_> {
    pub(crate) fn of(ty: &Type) -> Place<'_> {
        match ty {
            Type::Object(id) => Place::Properties(Owner::Object(*id)),
            Type::List(element) => Place::List(element),
            Type::Map(element) => Place::Map(element),
            Type::Any | Type::Union(_) => Place::Untyped,
            _ => Place::Scalar,
        }
    }
}

fn not_in_project(what: &str, token: &str) -> String {
    format!(
        "none of the project's packages has the {what} `{token}`; \
         add its package with `pentaform add`, or widen the package's `only`"
    )
}
