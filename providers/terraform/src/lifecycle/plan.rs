//! Validates a resource, has the provider plan it, and decides what kind of change that is.

use pentaform_runtime::provider::{Change, Failure, Planned, Request};
use pentaform_runtime::{Step, Value};

use super::apply::Transition;
use super::state::State;
use super::subject::steps;
use super::{Subject, blocks, contract, drift, proposed};
use crate::cty::Cty;
use crate::plugin::proto;

impl Subject<'_> {
    pub fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let config = self.with_timeouts(self.config(&request.inputs)?, request.timeouts);
        self.plan_config(request, config.clone())
            .or_else(|failure| {
                // The engine's unknowns have no type, and `kubernetes_manifest` refuses such a one.
                let guessed = config.with_unknowns_as_strings();
                match guessed == config {
                    true => Err(failure),
                    false => self.plan_config(request, guessed),
                }
            })
    }

    fn plan_config(&self, request: &Request, config: Cty) -> Result<Planned, Failure> {
        let edge = self.driver.edge();
        let to_wire = |path| edge.path_to_wire(self.inputs, &self.schema.ty, path);
        let mut ignored: Vec<_> = request.ignored.iter().filter_map(to_wire).collect();
        // State has no earlier value of a write-only attribute to keep.
        ignored.retain(|path| !blocks::is_write_only(&self.schema.block, path));
        self.validate(&config, &ignored)?;
        let Some(prior) = &request.prior else {
            let (create, _) = self.transition(State::default(), config, &[])?;
            return Ok(self.planned(Change::Create, create));
        };

        let (update, replacing) = self.transition(self.load(prior)?, config.clone(), &ignored)?;
        let forcing = self.forcing(&update, &replacing)?;
        if forcing.is_empty() && update.planned.value.is_same(&update.prior.value) {
            return Ok(self.planned(Change::None, update));
        }
        let changed = self.names(|name| {
            let (before, after) = (&update.prior.value, &update.planned.value);
            forcing.iter().any(|it| it == name) || !before.field(name).is_same(after.field(name))
        });
        if forcing.is_empty() {
            return Ok(self.planned(Change::Update { changed }, update));
        }

        // The first plan still shows the old object's computed values.
        let nothing = State {
            private: update.planned.private,
            ..State::default()
        };
        let (create, _) = self.transition(nothing, config, &[])?;
        let forced_by = self.names(|name| forcing.iter().any(|it| it == name));
        Ok(self.planned(Change::Replace { changed, forced_by }, create))
    }

    /// Values that an `earlier` plan knew must hold, if those that it was made from have. Not even
    /// the legacy SDK is excused.
    pub fn confirm(&self, now: &Transition, earlier: &Transition) -> Result<(), Failure> {
        let departure = |earlier, now| contract::departure_from_plan(earlier, now, &[]);
        let is_same_question = earlier.prior.value == now.prior.value
            && departure(&earlier.config, &now.config).is_none();
        match departure(&earlier.planned.value, &now.planned.value) {
            Some(path) if is_same_question => {
                Err(self.bug(&path, "changed its plan after that was approved"))
            }
            _ => Ok(()),
        }
    }

    /// Ignored places hold stored values, which a provider may refuse as input (an empty string for
    /// an unset choice, say), so it is told that they are unknown.
    fn validate(&self, config: &Cty, ignored: &[Vec<Step>]) -> Result<(), Failure> {
        let is_set = |path: &&Vec<Step>| config.at(path).is_some_and(|value| !value.is_null());
        let hide = |config, path: &Vec<Step>| blocks::with_prior_at(&config, &Cty::Unknown, path);
        let config = ignored.iter().filter(is_set).fold(config.clone(), hide);
        let verdict = self.driver.plugin.call(proto::ValidateResource {
            type_name: self.schema.name.clone(),
            config: self.encode(&config),
            capabilities: proto::CAPABILITIES,
        })?;
        self.report(&verdict.diagnostics)
    }

    /// One plan by the provider, with the places where it says that a change needs a new object.
    pub fn transition(
        &self,
        prior: State,
        config: Cty,
        ignored: &[Vec<Step>],
    ) -> Result<(Transition, Vec<Vec<Step>>), Failure> {
        let block = &self.schema.block;
        let ignoring = |value: Cty| {
            let keep = |value, path: &Vec<Step>| blocks::with_prior_at(&value, &prior.value, path);
            ignored.iter().fold(value, keep)
        };
        let config = blocks::without_read_only(block, &ignoring(config));
        let proposed = proposed::propose(block, &prior.value, &config);
        let reply = self.ask_for_plan(&prior, &proposed, &config)?;
        let mut value = self.decode(&reply.planned)?;
        if !matches!(value, Cty::Map(_)) {
            return Err(self.bug(&[], "planned no object"));
        }
        let scrubbed = blocks::without_write_only(block, &value);
        if let Some(path) = contract::departure_from_plan(&scrubbed, &value, &[]) {
            return Err(self.bug(&path, "put a write-only value in its plan"));
        }
        if reply.legacy {
            value = ignoring(value);
            // In Terraform the refresh before every plan has already evened these out.
            if drift::is_only_blurred(&prior.value, &value) {
                value = prior.value.clone();
            }
        } else if let Some(path) =
            contract::departure_from_config(block, [&prior.value, &config, &value], &[])
        {
            return Err(self.bug(&path, "planned a value other than the one given"));
        }
        let planned = State {
            value,
            private: reply.private,
            identity: self.identity(&reply.identity, &prior.identity)?,
        };
        let transition = Transition {
            prior,
            config,
            planned,
        };
        Ok((
            transition,
            reply.requires_replace.iter().map(steps).collect(),
        ))
    }

    pub fn ask_for_plan(
        &self,
        prior: &State,
        proposed: &Cty,
        config: &Cty,
    ) -> Result<proto::PlanReply, Failure> {
        let reply = self.driver.plugin.call(proto::Plan {
            type_name: self.schema.name.clone(),
            prior: self.encode(&prior.value),
            proposed: self.encode(proposed),
            config: self.encode(config),
            private: prior.private.clone(),
            meta: self.driver.meta(),
            capabilities: proto::CAPABILITIES,
            identity: prior.encoded_identity(),
        })?;
        self.accept(&reply.diagnostics, &reply.deferred)?;
        Ok(reply)
    }

    /// The attributes that force a replacement. Providers also list places that do not change.
    fn forcing(&self, update: &Transition, listed: &[Vec<Step>]) -> Result<Vec<String>, Failure> {
        let mut forcing = Vec::new();
        for path in listed {
            if path.is_empty() {
                let (before, after) = (&update.prior.value, &update.planned.value);
                let names = self.schema.block.fields.keys().cloned();
                forcing.extend(names.filter(|it| !before.field(it).is_same(after.field(it))));
                continue;
            }
            let values = [&update.prior, &update.planned].map(|state| state.value.at(path));
            let (Some(Step::Key(name)), true) = (path.first(), values != [None, None]) else {
                return Err(self.bug(path, "wants a replacement for a place that is not there"));
            };
            let [before, after] = values.map(|value| value.unwrap_or(&Cty::Null));
            if !before.is_same(after) || blocks::is_write_only(&self.schema.block, path) {
                forcing.push(name.clone());
            }
        }
        Ok(forcing)
    }

    /// The inputs whose attributes pass `test`; if there are none, the outputs.
    fn names(&self, test: impl Fn(&str) -> bool) -> Vec<String> {
        let edge = self.driver.edge();
        let among = |owner| -> Vec<String> {
            let attributes = self.schema.block.fields.keys().filter(|name| test(name));
            let properties = attributes.filter_map(|name| edge.property_by_wire_name(owner, name));
            properties.map(|property| property.name.clone()).collect()
        };
        let inputs = among(self.inputs);
        if inputs.is_empty() {
            among(self.outputs)
        } else {
            inputs
        }
    }

    fn planned(&self, change: Change, transition: Transition) -> Planned {
        let id = self.planned_id(&transition.prior, &transition.planned);
        let value = &transition.planned.value;
        Planned {
            change,
            id: id.map_or(Value::Unknown, Value::String),
            outputs: self.driver.edge().object_for_program(self.outputs, value),
            creates_first: false,
            private: Box::new(transition),
        }
    }
}
