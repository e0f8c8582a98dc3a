//! Providers that a program declares. They have a record but no object behind them.

use std::collections::BTreeMap;

use pentaform_schema::{Owner, PackageId};

use super::run::{Run, Stopped};
use super::walk::{Pass, Walk};
use super::{Scope, difference};
use crate::program::{Declaration, Expr, Fault, NodeId, Op};
use crate::report::Action;
use crate::secrecy::Confidences;
use crate::{Program, Properties, Value};

/// Bounds the formula that is kept for a setting, since shared nodes are copied into it.
const MAX_OPERATIONS: usize = 24;

impl Run<'_> {
    pub(super) fn visit_provider(
        &mut self,
        id: NodeId,
        declared: &Declaration,
    ) -> Result<(), Fault> {
        let mut wanted = self.wanted(id, declared)?;
        let config = std::mem::take(&mut wanted.values.inputs);
        let package = self.catalog.package_of(declared.resource);
        let (given, _) = self.resolve_inputs(id, &declared.inputs)?;
        self.require_location(package, &declared.inputs, &given)?;
        wanted.values.config = self.formulas(id, &declared.inputs)?;
        let formulas = (id, wanted.values.config.clone(), wanted.secret);
        self.walk.provider_records.push(formulas);
        // A saved plan is held to what the program wrote, not to today's credentials.
        let written = wanted
            .values
            .config
            .iter()
            .filter(|(_, formula)| !formula.has_operation());
        let written = written.filter_map(|(name, _)| {
            let name = &self
                .catalog
                .find_property(Owner::Inputs(declared.resource), name)?
                .name;
            Some((name.clone(), config.get(name)?.clone()))
        });
        let written: Properties = written.collect();
        let catalog = self.catalog.clone();
        self.record_without_object(id, wanted, |step| {
            step.inputs = written;
            match step.action {
                Action::Create => {
                    step.differences = difference::of_new(&catalog, declared.resource, &config)
                }
                Action::Update => step.notes.push("its configuration changes".to_owned()),
                _ => {}
            }
        })?;

        let mut outputs = config.clone();
        let owner = Owner::Outputs(declared.resource);
        Confidences::new(&config, &Properties::new()).mark_outputs(
            &self.catalog,
            owner,
            &declared.secret_outputs,
            &mut outputs,
        );
        self.walk.provider_configs.insert(id, config);
        self.settle_resource(id, Value::Null, Value::Object(outputs));
        Ok(())
    }

    /// Refuses a setting that says where objects are, if it is `written` and has no value in `given`.
    pub(super) fn require_location(
        &self,
        package: PackageId,
        written: &BTreeMap<String, Expr>,
        given: &Properties,
    ) -> Result<(), String> {
        let Ok(factory) = self.factory(package) else {
            return Ok(());
        };
        let owner = Owner::Inputs(self.catalog.model[package].provider);
        let absent = written.iter().filter(|(name, expr)| {
            !matches!(expr, Expr::Literal(_))
                && given
                    .get(*name)
                    .is_none_or(|it| *it.peeled() == Value::Null)
        });
        let mut absent = absent.filter_map(|(name, _)| self.catalog.find_property(owner, name));
        let locating = factory.nature().locating_settings;
        match absent.find(|it| locating.contains(&it.name.as_str())) {
            Some(setting) => Err(format!(
                "`{}` turned out absent, and without it the provider would work somewhere else; \
                 see that it has a value, or give it a default with `or`",
                self.catalog.spell(owner, &setting.name)
            )),
            None => Ok(()),
        }
    }

    /// Runs the program with every resource left as it is, to take its providers' configuration.
    pub(super) fn reconfigure_providers(
        &mut self,
        program: Option<Program>,
    ) -> Result<(), Stopped> {
        let Some(program) = program else {
            return Ok(());
        };
        let nothing = Scope {
            excludes: vec!["*".to_owned()],
            ..Scope::default()
        };
        let scope = std::mem::replace(&mut self.scope, nothing);
        self.start_program(program)?;
        self.finish_walk()?;
        self.end_program();
        for (node, config, secret) in std::mem::take(&mut self.walk.provider_records) {
            if let Some((id, _)) = self.record_of(node) {
                self.state.update(id, |record| {
                    record.values.config = config;
                    record.secret = secret;
                });
            }
        }
        self.scope = scope;
        self.graph = Default::default();
        self.claims = Default::default();
        self.walk = Walk::new(Pass::Plan);
        Ok(())
    }

    /// The inputs with every node replaced by its value, except what leads to `env` or `config`.
    fn formulas(
        &self,
        id: NodeId,
        inputs: &BTreeMap<String, Expr>,
    ) -> Result<BTreeMap<String, Expr>, Fault> {
        let mut formulas = inputs.clone();
        for (name, formula) in &mut formulas {
            let mut operations = 0;
            let mut pending = formula.leaves_mut();
            while let Some(leaf) = pending.pop() {
                let Expr::Node(node) = *leaf else { continue };
                match &self.graph[node].op {
                    Op::Pure(pure) if self.graph[node].is_ambient => {
                        operations += 1;
                        if operations > MAX_OPERATIONS {
                            return Err(format!(
                                "`{name}` is made from settings or variables in over \
                                 {MAX_OPERATIONS} operations, which is the limit"
                            )
                            .into());
                        }
                        *leaf = Expr::Inline(Box::new(pure.clone()));
                        pending.extend(leaf.leaves_mut());
                    }
                    _ => *leaf = Expr::Literal(Value::clone(&self.resolve(id, leaf)?.value)),
                }
            }
        }
        Ok(formulas)
    }
}
