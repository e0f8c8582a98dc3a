//! The benchmarks' limit: 1,000 `random_id` through the plugin's driver, with no program, engine or
//! state. `create` leaves the objects in a file, and `plan` plans them again.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use pentaform_provider_terraform::{Cache, Factory, Requirement, plugin_path};
use pentaform_runtime::provider::{Change, Failure, Object, ProviderFactory, Request};
use pentaform_runtime::{DEFAULT_PARALLELISM, Properties, Value};
use pentaform_schema::{PackageId, Source};
use rayon::prelude::*;

const OBJECTS: &str = "objects.json";

fn main() -> Result<()> {
    let binary = Requirement::parse("hashicorp/random@3.9.0")?.locate(&plugin_path())?;
    let cache = Cache::new("bare-cache");
    let schema = Source::new("random", cache.package(&binary, "random", &[])?);
    let model = Arc::new(pentaform_schema::load(&[schema], &[]).into_model()?);
    let resource = model
        .resource_ids()
        .find(|id| model[*id].header.name == "Id");
    let resource = resource.context("the provider has no random_id")?;
    let factory = Factory {
        cache,
        binary,
        model,
        package: PackageId(0),
        directory: PathBuf::from("."),
    };
    let failed = |failure: Failure| anyhow!("{failure:?}");
    let provider = factory.start(&Properties::new(), Arc::new(drop));
    let provider = provider.map_err(failed)?;
    let inputs = Properties::from([("byteLength".to_owned(), Value::Int(8))]);
    let request = |prior: Option<Object>| Request {
        resource,
        name: String::new(),
        inputs: inputs.clone(),
        prior_inputs: prior.as_ref().map(|_| inputs.clone()).unwrap_or_default(),
        prior: prior.map(Arc::new),
        ignored: Vec::new(),
        timeouts: Default::default(),
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(DEFAULT_PARALLELISM);
    threads.build_global()?;

    if std::env::args().nth(1).as_deref() == Some("create") {
        let create = |_| provider.apply(&request(None), &provider.plan(&request(None))?);
        let objects: Result<Vec<_>, _> = (0..1000).into_par_iter().map(create).collect();
        return Ok(fs::write(
            OBJECTS,
            serde_json::to_vec(&objects.map_err(failed)?)?,
        )?);
    }
    let objects: Vec<Object> = serde_json::from_slice(&fs::read(OBJECTS)?)?;
    objects.into_par_iter().try_for_each(|object| {
        let change = provider
            .plan(&request(Some(object)))
            .map_err(failed)?
            .change;
        ensure!(
            change == Change::None,
            "expected no change, found {change:?}"
        );
        Ok(())
    })
}
