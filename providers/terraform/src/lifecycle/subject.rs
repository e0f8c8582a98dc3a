//! What a call is about, and how the provider's complaints about it reach the user.

use std::borrow::Cow;
use std::sync::Arc;

use pentaform_runtime::provider::{Failure, Outcome, Problem};
use pentaform_runtime::{Path, Properties, Step, lock};
use pentaform_schema::Owner;
use pentaform_schema::import::terraform::Type;

use super::{Driver, blocks, loose};
use crate::cty::{Cty, has_dynamic};
use crate::plugin::{TypeSchema, proto};

/// A resource, a data source or the provider's configuration, in both schemas.
pub(super) struct Subject<'a> {
    pub driver: &'a Driver,
    pub schema: Arc<TypeSchema>,
    pub inputs: Owner,
    pub outputs: Owner,
    /// Names it in warnings.
    pub label: String,
}

impl Subject<'_> {
    /// The configuration that Terraform would make of these inputs.
    pub fn config(&self, inputs: &Properties) -> Result<Cty, Failure> {
        let TypeSchema { block, ty, .. } = &*self.schema;
        let edge = self.driver.edge();
        let config = edge.object_to_wire(self.inputs, inputs, ty, &[])?;
        let config = blocks::with_empty_blocks(block, &config);
        let faults = blocks::miscounted(block, &config, &[]).into_iter();
        let problems = faults.map(|(path, message)| Problem {
            path: self.path(&path),
            message,
        });
        unless_any(problems.collect())?;
        Ok(blocks::without_unknown_blocks(block, &config))
    }

    pub fn decode(&self, value: &proto::DynamicValue) -> Result<Cty, Failure> {
        let wire = self.wire_type();
        let value = Cty::decode(value, &wire)?.recast(&wire, &self.schema.ty);
        value.map_err(|cause| self.bug(&[], &format!("sent malformed blocks: {cause}")))
    }

    pub fn encode(&self, value: &Cty) -> proto::DynamicValue {
        self.wire_form(value).encode()
    }

    /// The type of values as they travel and are stored.
    pub fn wire_type(&self) -> Cow<'_, Type> {
        match has_dynamic(&self.schema.ty) {
            true => Cow::Owned(loose::wire_type(&self.schema.block)),
            false => Cow::Borrowed(&self.schema.ty),
        }
    }

    pub fn wire_form<'a>(&self, value: &'a Cty) -> Cow<'a, Cty> {
        match has_dynamic(&self.schema.ty) {
            true => Cow::Owned(loose::loosened(&self.schema.block, value)),
            false => Cow::Borrowed(value),
        }
    }

    /// Logs the warnings, and fails with the errors.
    pub fn report(&self, diagnostics: &[proto::Diagnostic]) -> Result<(), Failure> {
        let mut problems = Vec::new();
        for diagnostic in diagnostics {
            let path = self.path(&diagnostic.path.as_ref().map(steps).unwrap_or_default());
            let message = diagnostic.text();
            if diagnostic.is_error() {
                problems.push(Problem { path, message });
                continue;
            }
            match path.0.is_empty() {
                true => self.warn(&message),
                false => self.warn(&format!("{path}: {message}")),
            }
        }
        unless_any(problems)
    }

    pub fn warn(&self, message: &str) {
        let warning = format!("{}: {message}", self.label);
        if lock(&self.driver.warned).insert(warning.clone()) {
            (self.driver.log)(warning);
        }
    }

    /// As [`Subject::report`], for a reply that could put the work off, which we never allow.
    pub fn accept(
        &self,
        diagnostics: &[proto::Diagnostic],
        deferred: &Option<proto::Deferred>,
    ) -> Result<(), Failure> {
        self.report(diagnostics)?;
        match deferred {
            Some(_) => Err(self.bug(&[], "deferred its work without being allowed to")),
            None => Ok(()),
        }
    }

    /// The provider broke the protocol's rules by doing `what`.
    pub fn bug(&self, path: &[Step], what: &str) -> Failure {
        let place = match path {
            [] => self.schema.name.clone(),
            _ => format!("{}.{}", self.schema.name, Path(path.to_vec())),
        };
        let message = format!("the provider {what} ({place}). This is a bug in the provider.");
        Failure::at(self.path(path), message)
    }

    fn path(&self, steps: &[Step]) -> Path {
        self.driver.edge().path_for_program(self.inputs, steps)
    }
}

pub(super) fn steps(path: &proto::AttributePath) -> Vec<Step> {
    let step = |step: &proto::PathStep| match step.attribute.as_ref().or(step.key.as_ref()) {
        Some(key) => Some(Step::Key(key.clone())),
        None => step.index?.try_into().ok().map(Step::Index),
    };
    path.steps.iter().map_while(step).collect()
}

fn unless_any(problems: Vec<Problem>) -> Result<(), Failure> {
    if problems.is_empty() {
        return Ok(());
    }
    let outcome = Outcome::Unchanged;
    Err(Failure { problems, outcome })
}
