//! Reads the state file of Terraform or OpenTofu, for an import.

mod address;

use std::collections::HashMap;

use pentaform_runtime::Step;
use pentaform_runtime::foreign::{Foreign, ForeignKind, ForeignResource};
use pentaform_schema::import::terraform;
use pentaform_schema::{Model, Owner, ResourceId};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::edge::Edge;
use crate::lifecycle::foreign_object;
use address::{ProviderAddress, bare, joined, modules, quoted};

const BUILT_IN: &str = "builtin/terraform";
const HOW_TO_GET_ONE: &str =
    "write the state to a file with `terraform state pull` or `tofu state pull`";

/// Enough to tell a state file from the others that Terraform writes.
#[derive(Deserialize)]
struct Outline {
    version: Option<Json>,
    backend: Option<IgnoredAny>,
    deployment: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct StateFile {
    #[serde(default)]
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    #[serde(default)]
    module: String,
    mode: Mode,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    /// OpenTofu puts it on each instance instead, if the provider has a `for_each`.
    #[serde(default)]
    provider: String,
    instances: Vec<Instance>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Managed,
    Data,
    Ephemeral,
}

#[derive(Deserialize)]
struct Instance {
    index_key: Option<Step>,
    status: Option<String>,
    deposed: Option<String>,
    provider: Option<String>,
    #[serde(default)]
    schema_version: i64,
    /// As text, so that no number is rounded.
    attributes: Option<Box<RawValue>>,
    sensitive_attributes: Option<Vec<Vec<Json>>>,
    /// In base64.
    private: Option<String>,
    #[serde(default)]
    identity_schema_version: i64,
    identity: Option<Box<RawValue>>,
    /// Addresses without keys, each of which stands for all its instances.
    #[serde(default)]
    dependencies: Vec<String>,
}

/// The managed resources in the text of a version 4 state file.
pub fn read_state_file(text: &str, model: &Model) -> Result<Foreign, String> {
    let mut resources = parse(text)?.resources;
    resources.retain(|resource| resource.mode == Mode::Managed);
    let types = Types::new(model);
    let mut foreign = Foreign::default();
    let mut instances: HashMap<String, Vec<String>> = HashMap::new();
    for resource in &resources {
        let (module, local) = (
            &resource.module,
            format!("{}.{}", resource.type_name, resource.name),
        );
        let unkeyed = joined(&modules(module, false), &local);
        for instance in &resource.instances {
            let key = instance.index_key.as_ref();
            let address = joined(module, &local) + &key.map(quoted).unwrap_or_default();
            let name =
                joined(&modules(module, true), &resource.name) + &key.map(bare).unwrap_or_default();
            let provider =
                ProviderAddress::parse(instance.provider.as_ref().unwrap_or(&resource.provider));
            let provider = provider.ok_or_else(|| {
                format!("the `provider` of {address} is not a provider's address")
            })?;
            if let Some(key) = &instance.deposed {
                foreign.warnings.push(format!(
                    "{address} has a deposed object ({key}), which is not imported; have Terraform \
                     delete it by an apply before the import, or delete it by hand"
                ));
            } else if provider.source.ends_with(BUILT_IN) {
                foreign.warnings.push(format!(
                    "{address} is not imported, as it stands for no object; `host.Value` and \
                     `host.Command` do its jobs"
                ));
            } else {
                let found = types.find(&provider.source, &resource.type_name);
                instances
                    .entry(unkeyed.clone())
                    .or_default()
                    .push(address.clone());
                foreign.resources.push(ForeignResource {
                    provider: provider.explicit,
                    ..instance.to_foreign(address, name, found, model)
                });
            }
        }
    }
    // Each lists its indirect dependencies too, so this puts it after them.
    foreign
        .resources
        .sort_by_key(|resource| resource.dependencies.len());
    for resource in &mut foreign.resources {
        let listed = resource.dependencies.iter();
        let all = listed.filter_map(|it| instances.get(&modules(it, false)));
        resource.dependencies = all.flatten().cloned().collect();
    }
    Ok(foreign)
}

fn parse(text: &str) -> Result<StateFile, String> {
    let malformed = |cause| format!("it is not a Terraform state file: {cause}");
    let outline: Outline = serde_json::from_str(text).map_err(malformed)?;
    match outline.version.as_ref().and_then(Json::as_u64) {
        _ if outline.encrypted_data.is_some() => Err(format!("it is encrypted; {HOW_TO_GET_ONE}")),
        _ if outline.backend.is_some() => Err(format!("it only names a backend; {HOW_TO_GET_ONE}")),
        _ if outline.deployment.is_some() => {
            Err("it is Pulumi's; pass it with --pulumi-state".to_owned())
        }
        Some(4) => serde_json::from_str(text).map_err(malformed),
        Some(version) => Err(format!(
            "it has version {version}, and only version 4 is read, which Terraform writes from 0.12 on"
        )),
        None => Err(format!(
            "it has no whole number as its `version`; {HOW_TO_GET_ONE}"
        )),
    }
}

impl Instance {
    fn to_foreign(
        &self,
        address: String,
        name: String,
        found: Result<ResourceId, String>,
        model: &Model,
    ) -> ForeignResource {
        let step = |step: &Json| {
            // An index is a typed value.
            let value = &step["value"];
            Step::deserialize(value.get("value").unwrap_or(value)).ok()
        };
        let secret = |path: &Vec<Json>| {
            let steps: Vec<Step> = path.iter().map_while(step).collect();
            Some(Edge(model).path_for_program(Owner::Outputs(*found.as_ref().ok()?), &steps))
        };
        let secrets = self
            .sensitive_attributes
            .iter()
            .flatten()
            .filter_map(secret)
            .collect();
        let kind = found.and_then(|resource| {
            let flat =
                "it has no `attributes`; run `terraform apply -refresh-only` to have them written";
            let state = (
                self.schema_version,
                &**self.attributes.as_ref().ok_or(flat)?,
            );
            let identity = self
                .identity
                .as_deref()
                .map(|it| (self.identity_schema_version, it));
            let private = self.private.clone().unwrap_or_default();
            Ok(ForeignKind::Object(
                resource,
                foreign_object(state, private, identity),
            ))
        });
        ForeignResource {
            dependencies: self.dependencies.clone(),
            tainted: self.status.as_deref() == Some("tainted"),
            secrets,
            ..ForeignResource::new(address, name, kind)
        }
    }
}

/// The project's Terraform resources, by their provider's `namespace/type` and their own type.
struct Types<'a>(HashMap<String, (&'a str, HashMap<&'a str, ResourceId>)>);

impl<'a> Types<'a> {
    fn new(model: &'a Model) -> Types<'a> {
        let packages = model.package_ids().filter_map(|id| {
            let ours = model[id].language.get("pentaform");
            let source = ours.filter(|it| it["provider"] == "terraform")?["source"].as_str()?;
            let own = model
                .resource_ids()
                .filter(|it| model[*it].header.package == id);
            let own = own.map(|it| (model[it].header.wire_name(), it));
            Some((
                without_host(source),
                (model[id].name.as_str(), own.collect()),
            ))
        });
        Types(packages.collect())
    }

    fn find(&self, source: &str, type_name: &str) -> Result<ResourceId, String> {
        let short = without_host(source);
        let Some((package, resources)) = self.0.get(&short) else {
            return Err(format!(
                "the project lacks its provider; run `pentaform add terraform:{short}`, with the host in front if its registry is private"
            ));
        };
        resources.get(type_name).copied().ok_or_else(|| {
            format!("the package `{package}` has no `{type_name}`; widen its `only`, or use a version that has")
        })
    }
}

/// The same provider comes from Terraform's registry, OpenTofu's or a mirror.
fn without_host(source: &str) -> String {
    terraform::without_host(source).to_lowercase()
}
