//! From the types in an export to the project's.

use std::collections::HashMap;

use pentaform_schema::{Header, Model, ResourceId, ResourceKind};

/// Pulumi takes any text for a component's type.
pub fn component_type(token: &str) -> String {
    match token.split(':').collect::<Vec<_>>()[..] {
        [package, name] => format!("{package}:index:{name}"),
        [package, ref modules @ .., name] => format!("{package}:{}:{name}", modules.join("/")),
        _ => format!("{token}:index:{token}"),
    }
}

/// The project's resources, by the tokens that Pulumi may have for them.
pub struct Types<'a> {
    pub model: &'a Model,
    exact: HashMap<&'a str, ResourceId>,
    /// By package, module and name, in lower case.
    loose: HashMap<[String; 3], ResourceId>,
}

impl<'a> Types<'a> {
    pub fn new(model: &'a Model) -> Types<'a> {
        let is_ours = |id: &ResourceId| {
            model[*id].kind == ResourceKind::Custom && model[model[*id].header.package].is_root
        };
        let ids = || model.resource_ids().filter(is_ours);
        let former = ids().flat_map(|id| model[id].aliases.iter().map(move |it| (it.as_str(), id)));
        let place = |Header {
                         package,
                         module,
                         name,
                         ..
                     }: &Header| {
            let module = module.first().map_or("index", String::as_str);
            [model[*package].name.as_str(), module, name.as_str()].map(str::to_lowercase)
        };
        Types {
            model,
            exact: former
                .chain(ids().map(|id| (model[id].header.token.as_str(), id)))
                .collect(),
            loose: ids().map(|id| (place(&model[id].header), id)).collect(),
        }
    }

    pub fn find(&self, token: &str) -> Result<ResourceId, String> {
        let lower = token.to_lowercase();
        let [package, module, name] = lower.split(':').collect::<Vec<_>>()[..] else {
            return Err(format!("{token:?} is not a resource type"));
        };
        let module = module.split('/').next().unwrap_or_default();
        // Pulumi has `random.RandomId` for `random.Id`, and had `aws.s3.BucketV2` for `aws.s3.Bucket`.
        let names = [
            Some(name),
            name.strip_prefix(package),
            name.strip_suffix("v2"),
        ];
        let mut loose = names.into_iter().flatten();
        let loose =
            loose.find_map(|name| self.loose.get(&[package, module, name].map(str::to_owned)));
        self.exact.get(token).or(loose).copied().ok_or_else(|| {
            match self.model.packages.iter().any(|it| it.is_root && it.name == package) {
                true => format!(
                    "the package `{package}` has no `{token}`; widen its `only` or, if it has the type \
                     under another token, write that as the `type` in the export"
                ),
                false => format!(
                    "the project has no package `{package}`; run `pentaform add pulumi:{package}`, or \
                     add the Terraform provider of that name"
                ),
            }
        })
    }
}
