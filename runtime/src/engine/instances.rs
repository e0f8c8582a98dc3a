//! Provider instances: one for each package and configuration, started on first use.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use pentaform_schema::{Owner, PackageId};

use super::run::Run;
use crate::check::check;
use crate::program::{Fault, NodeId};
use crate::provider::{Failure, Log, Problem, Provider, ProviderFactory};
use crate::state::Record;
use crate::{Catalog, Properties, Value};

pub(super) struct Instance {
    pub config: Properties,
    package: PackageId,
    catalog: Arc<Catalog>,
    pub factory: Arc<dyn ProviderFactory>,
    log: Log,
    started: OnceLock<Result<Arc<dyn Provider>, String>>,
    is_cancelled: AtomicBool,
}

impl Instance {
    pub(super) fn ticket_scope(&self) -> Option<Properties> {
        self.factory.ticket_scope(&self.config)
    }

    /// Blocks while the provider starts, so it is for workers.
    pub(super) fn provider(&self) -> Result<&dyn Provider, Failure> {
        let start = || {
            let started = self.factory.start(&self.config, self.log.clone());
            started.map_err(|failure| misconfigured(&self.catalog, self.package, &failure.problems))
        };
        let started = self.started.get_or_init(start);
        // One that was still starting has missed its `cancel`.
        if self.is_cancelled.load(Ordering::SeqCst) {
            return Err(Failure::new("interrupted before its provider was called"));
        }
        started.as_deref().map_err(Failure::new)
    }
}

#[derive(Default)]
pub(super) struct Instances {
    /// By package and configuration, so that both passes and all equal providers share a process.
    all: HashMap<(PackageId, String), Arc<Instance>>,
    defaults: HashMap<PackageId, Arc<Instance>>,
}

impl Run<'_> {
    pub(super) fn cancel_providers(&mut self) {
        let instances: Vec<_> = self.instances.all.values().cloned().collect();
        for instance in instances {
            instance.is_cancelled.store(true, Ordering::SeqCst);
            if let Some(Ok(provider)) = instance.started.get().cloned() {
                let cancel = move || {
                    provider.cancel();
                    Ok(())
                };
                self.launch(cancel, |_, _| {});
            }
        }
    }

    pub(super) fn factory(&self, package: PackageId) -> Result<&Arc<dyn ProviderFactory>, String> {
        let mock = self.mocks.as_ref().map(|mocks| Ok(&mocks.factory));
        mock.unwrap_or_else(|| self.catalog.factory(package))
    }

    /// The instance for a declared resource or function: `None` while its configuration is unknown.
    pub(super) fn instance_for(
        &mut self,
        package: PackageId,
        explicit: Option<NodeId>,
    ) -> Result<Option<Arc<Instance>>, Fault> {
        let Some(node) = explicit else {
            return Ok(Some(self.default_instance(package)?));
        };
        let package = self.catalog.server_of(package);
        match self.walk.provider_configs.get(&node).cloned() {
            Some(config) if super::is_known(&config) => Ok(Some(self.instance(package, config)?)),
            Some(_) => Ok(None),
            None => Err(self
                .walk
                .result(node)
                .and_then(|r| r.clone().err())
                .unwrap_or(Fault::Reported)),
        }
    }

    /// The instance for a record, with today's environment and settings.
    pub(super) fn instance_of(&mut self, record: &Record) -> Result<Arc<Instance>, String> {
        let package = self
            .catalog
            .package_of(self.catalog.resource(&record.token)?);
        let Some(urn) = &record.provider else {
            return self.default_instance(package);
        };
        let provider = self.state.current(urn).and_then(|id| self.state.get(id));
        let provider = provider.ok_or_else(|| format!("its provider {urn} is not in state"))?;
        let given = match self.evaluator().fields(&provider.values.config) {
            Ok(given) => given,
            Err(Fault::Latent(cause)) => return Err(format!("its provider {urn}: {cause}")),
            Err(_) => return Err(format!("its provider {urn} has failed")),
        };
        let package = self.catalog.server_of(package);
        self.require_location(package, &provider.values.config, &given)
            .map_err(|cause| format!("its provider {urn}: {cause}"))?;
        self.checked_instance(package, &given)
    }

    fn default_instance(&mut self, package: PackageId) -> Result<Arc<Instance>, String> {
        if (self.settings.packages).contains_key(&self.catalog.model[package].name) {
            self.catalog.require_own_provider(package)?;
        }
        let package = self.catalog.server_of(package);
        if let Some(instance) = self.instances.defaults.get(&package) {
            return Ok(instance.clone());
        }
        let model = &self.catalog.model;
        let owner = Owner::Inputs(model[package].provider);
        let settings = self.settings.packages.get(&model[package].name);
        let mut given = settings.cloned().unwrap_or_default();
        // The same table holds the package's settings that only programs read.
        given.retain(|key, _| {
            self.catalog.find_property(owner, key).is_some()
                || model.property(Owner::Config(package), key).is_none()
        });
        let instance = match self.mocks {
            Some(_) => self.instance(package, given)?,
            None => self.checked_instance(package, &given)?,
        };
        self.instances.defaults.insert(package, instance.clone());
        Ok(instance)
    }

    fn checked_instance(
        &mut self,
        package: PackageId,
        given: &Properties,
    ) -> Result<Arc<Instance>, String> {
        let owner = Owner::Inputs(self.catalog.model[package].provider);
        let config = check(&self.catalog, owner, given)
            .map_err(|problems| misconfigured(&self.catalog, package, &problems))?;
        self.instance(package, config)
    }

    fn instance(
        &mut self,
        package: PackageId,
        config: Properties,
    ) -> Result<Arc<Instance>, String> {
        let key = (package, format!("{config:?}"));
        if let Some(instance) = self.instances.all.get(&key) {
            return Ok(instance.clone());
        }
        self.masker.learn(&Value::Object(config.clone()));
        let instance = Arc::new(Instance {
            config,
            package,
            catalog: self.catalog.clone(),
            factory: self.factory(package)?.clone(),
            log: self.warner(),
            started: OnceLock::new(),
            is_cancelled: AtomicBool::new(false),
        });
        self.instances.all.insert(key, instance.clone());
        Ok(instance)
    }
}

fn misconfigured(catalog: &Catalog, package: PackageId, problems: &[Problem]) -> String {
    let package = &catalog.model[package];
    let describe = |problem| catalog.describe(Owner::Inputs(package.provider), problem);
    let problems: Vec<String> = problems.iter().map(describe).collect();
    format!(
        "the `{}` provider cannot start: {}",
        package.name,
        problems.join("; ")
    )
}
