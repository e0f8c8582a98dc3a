//! Reads what `pulumi stack export` writes, for an import.

mod generated;
mod types;

use std::collections::{BTreeMap, HashMap};

use pentaform_runtime::foreign::{Foreign, ForeignKind, ForeignResource};
use pentaform_runtime::provider::Object;
use pentaform_runtime::{Path, Value};
use pentaform_schema::{Model, Owner, ResourceId};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value as Json};

use crate::lifecycle::Stored;
use crate::shape::{Shaper, known};
use crate::wire::{Address, decode_exported};
use generated::{filled_in, generated};
use types::{Types, component_type};

const STACK: &str = "pulumi:pulumi:Stack";
const PROVIDERS: &str = "pulumi:providers:";

#[derive(Deserialize)]
struct Outline {
    version: Option<Json>,
    deployment: Option<IgnoredAny>,
    terraform_version: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Export {
    deployment: Deployment,
}

#[derive(Deserialize)]
struct Deployment {
    /// Each after its parent and dependencies.
    resources: Option<Vec<Resource>>,
    pending_operations: Option<Vec<Operation>>,
}

#[derive(Deserialize)]
struct Operation {
    resource: Resource,
    #[serde(rename = "type")]
    doing: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Resource {
    urn: String,
    custom: bool,
    id: String,
    #[serde(rename = "type")]
    token: String,
    inputs: Map<String, Json>,
    outputs: Map<String, Json>,
    parent: Option<String>,
    /// Its URN, `::` and its id.
    provider: String,
    dependencies: Vec<String>,
    property_dependencies: BTreeMap<String, Option<Vec<String>>>,
    deleted_with: Option<String>,
    protect: bool,
    retain_on_delete: bool,
    taint: bool,
    init_errors: Vec<String>,
    additional_secret_outputs: Vec<String>,
    delete: bool,
    pending_replacement: bool,
    external: bool,
    view_of: String,
}

/// The components and managed resources in the text of an export.
pub fn read_export(text: &str, model: &Model) -> Result<Foreign, String> {
    let deployment = parse(text)?;
    let mut foreign = Foreign::default();
    for Operation { resource, doing } in deployment.pending_operations.unwrap_or_default() {
        foreign.warnings.push(format!(
            "Pulumi was interrupted while {doing} {}; run `pulumi refresh` to settle that before the import",
            resource.urn
        ));
    }
    let types = Types::new(model);
    // For each URN, itself or else the nearest ancestor that is imported.
    let mut nearest: HashMap<String, Option<String>> = HashMap::new();
    for (position, resource) in deployment
        .resources
        .unwrap_or_default()
        .into_iter()
        .enumerate()
    {
        let urn = resource.urn.clone();
        let Some(Address { name, .. }) = Address::parse(&urn).filter(|it| !it.name.is_empty())
        else {
            return Err(format!(
                "resource {} of `deployment.resources` has no Pulumi URN",
                position + 1
            ));
        };
        let orphaned =
            || format!("the parent of {urn} is not before it; run `pulumi state repair`");
        let parent = resource.parent.as_ref().filter(|parent| !parent.is_empty());
        let parent = parent
            .map(|it| nearest.get(it).cloned().ok_or_else(orphaned))
            .transpose()?
            .flatten();
        let is_pulumis_own = resource.token == STACK || resource.token.starts_with(PROVIDERS);
        let excuse = resource.excuse();
        if is_pulumis_own || excuse.is_some() || !resource.view_of.is_empty() {
            foreign
                .warnings
                .extend(excuse.map(|why| format!("{urn} is not imported: {why}")));
            nearest.entry(urn).or_insert(parent);
            continue;
        }
        let adopted = resource.into_foreign(name, &types);
        foreign
            .resources
            .push(ForeignResource { parent, ..adopted });
        nearest.insert(urn.clone(), Some(urn));
    }
    Ok(foreign)
}

fn parse(text: &str) -> Result<Deployment, String> {
    let malformed = |cause| format!("it is not a Pulumi export: {cause}");
    let outline: Outline = serde_json::from_str(text).map_err(malformed)?;
    match outline.version.as_ref().and_then(Json::as_u64) {
        _ if outline.terraform_version.is_some() => {
            Err("it is Terraform's; pass it with --terraform-state".to_owned())
        }
        Some(3 | 4) if outline.deployment.is_some() => serde_json::from_str(text)
            .map(|it: Export| it.deployment)
            .map_err(malformed),
        Some(version) if outline.deployment.is_some() => Err(format!(
            "it has version {version}, and only versions 3 and 4 are read"
        )),
        _ => Err(
            "it lacks `deployment`, or a whole number as its `version`; write it with `pulumi stack export --file FILE`"
                .to_owned(),
        ),
    }
}

impl Resource {
    /// Why it has no object for us to manage.
    fn excuse(&self) -> Option<&'static str> {
        if self.delete {
            Some(
                "this is its old object, which awaits deletion; run `pulumi up` before the import, or delete that by hand",
            )
        } else if self.pending_replacement {
            Some(
                "it was deleted for a replacement that was never made, so the next `up` creates it",
            )
        } else if self.external {
            Some("Pulumi only read it; look it up in the program too")
        } else {
            None
        }
    }

    fn into_foreign(mut self, name: &str, types: &Types) -> ForeignResource {
        let component = component_type(&self.token);
        let kind = Ok(ForeignKind::Component(component.clone()));
        let provider = self
            .provider
            .rsplit_once("::")
            .and_then(|(urn, _)| Address::parse(urn));
        let is_default = |name: &str| {
            name.strip_prefix("default")
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        let by_property = std::mem::take(&mut self.property_dependencies).into_iter();
        let mut foreign = ForeignResource {
            provider: provider
                .filter(|it| !is_default(it.name))
                .map(|it| it.name.to_owned()),
            dependencies: std::mem::take(&mut self.dependencies),
            property_dependencies: by_property
                .filter_map(|(name, urns)| Some((name, urns?)))
                .collect(),
            deleted_with: self.deleted_with.take(),
            protect: self.protect,
            retain_on_delete: self.retain_on_delete,
            tainted: self.taint && self.custom,
            ..ForeignResource::new(self.urn.clone(), name.to_owned(), kind)
        };
        if self.custom {
            let found = types.find(&self.token);
            foreign.kind =
                found.and_then(|resource| self.describe(resource, types.model, &mut foreign));
        } else if component != self.token {
            foreign.notes.push(format!(
                "its type was `{}`, and here a type has three parts",
                self.token
            ));
        }
        foreign
    }

    /// Gives `foreign` its inputs and secrets, and says how its object is to be found.
    fn describe(
        self,
        resource: ResourceId,
        model: &Model,
        foreign: &mut ForeignResource,
    ) -> Result<ForeignKind, String> {
        if self.id.is_empty() {
            return Err("it has no `id`".to_owned());
        }
        let (inputs, state) = (decode_exported(self.inputs), decode_exported(self.outputs));
        let all = || inputs.iter().chain(&state);
        let secrets = all()
            .filter(|(_, value)| value.has_secret())
            .map(|(name, _)| name);
        foreign.secrets = secrets
            .chain(&self.additional_secret_outputs)
            .map(|it| Path::property(it))
            .collect();
        foreign.withheld = all()
            .filter(|(_, it)| !it.is_known())
            .map(|(name, _)| name.clone())
            .collect();

        let mut shaper = Shaper::new(model, false);
        let mut given = shaper.properties(Owner::Inputs(resource), &inputs);
        let object = if model[model[resource].header.package].provider_kind() == Some("pulumi") {
            // The plugin gets its own state back, and so keeps the names that it has made up.
            given.retain(|name, _| filled_in(&inputs, name) != Some(true));
            let stored = Stored {
                name: foreign.name.clone(),
                inputs: known(&inputs),
                state: known(&state),
                is_unfinished: !self.init_errors.is_empty(),
            };
            stored.to_object(self.id)
        } else {
            foreign.generated = generated(&inputs, &foreign.name);
            let is_lost = |name: &&String| {
                !name.starts_with("__")
                    && !given.contains_key(*name)
                    && inputs[*name] != Value::Null
                    && filled_in(&inputs, name) != Some(true)
            };
            let lost = inputs.keys().filter(is_lost);
            foreign.notes.extend(
                lost.map(|name| format!("Pulumi's input `{name}` has another name here, or none")),
            );
            Object {
                id: Some(self.id),
                outputs: shaper.properties(Owner::Outputs(resource), &known(&state)),
                private: Json::Null,
            }
        };
        foreign.inputs = Some(given);
        Ok(ForeignKind::Object(resource, object))
    }
}
