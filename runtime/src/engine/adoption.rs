//! Imports another tool's state. Every object is found first, and one commit then stores them all.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, mpsc};

use pentaform_schema::{Owner, ResourceId};

use super::run::{Run, Stopped};
use super::steps::step_of;
use crate::check::as_input;
use crate::foreign::{Foreign, ForeignKind, ForeignResource};
use crate::provider::{Object, Provider};
use crate::report::{Action, Plan, Step};
use crate::state::Record;
use crate::{Diagnostic, Path, Properties, Urn, revealed};

/// A foreign resource with its record to be, which has no object yet.
struct Candidate {
    foreign: ForeignResource,
    /// `None` for a component.
    resource: Option<ResourceId>,
    record: Record,
    /// An earlier import has brought it in.
    is_in_state: bool,
}

impl Run<'_> {
    pub(super) fn adopt(&mut self, mut foreign: Foreign, protect: bool) -> Result<Plan, Stopped> {
        let excluded = foreign.exclude(&self.scope.excludes);
        excluded.map_err(|cause| self.halt(Diagnostic::new(cause)))?;
        foreign.warnings.into_iter().for_each(&*self.warner());
        let found = self
            .candidates(foreign.resources, protect)
            .and_then(|mut candidates| {
                let objects = self.find_objects(&candidates)?;
                for (position, object) in &objects {
                    self.account_for_withheld(&mut candidates[*position], object);
                }
                self.refuse_second_records(&candidates, &objects)?;
                Ok((candidates, objects))
            });
        let (candidates, mut objects) = found.inspect_err(|Stopped| {
            self.warner()(
                "nothing is imported; leave out what cannot be with --exclude".to_owned(),
            );
        })?;
        let steps = candidates.into_iter().enumerate();
        let steps = steps.map(|(position, it)| self.take_in_foreign(it, objects.remove(&position)));
        let steps = steps.collect();
        self.store_if_approved(steps)
    }

    fn candidates(
        &mut self,
        resources: Vec<ForeignResource>,
        protect: bool,
    ) -> Result<Vec<Candidate>, Stopped> {
        let mut urns: HashMap<String, Urn> = HashMap::new();
        let mut addresses: HashMap<Urn, String> = HashMap::new();
        let mut refused: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let mut candidates = Vec::new();
        for foreign in resources {
            let address = foreign.address.clone();
            let parent = foreign.parent.as_ref().and_then(|it| urns.get(it));
            let candidate = self
                .candidate(foreign, parent, protect)
                .and_then(|candidate| {
                    match addresses.insert(candidate.record.urn.clone(), address.clone()) {
                        Some(other) => Err(format!("{other} gets the same type and name")),
                        None => Ok(candidate),
                    }
                });
            match candidate {
                Ok(candidate) => {
                    urns.insert(address, candidate.record.urn.clone());
                    candidates.push(candidate);
                }
                Err(reason) => refused.entry(reason).or_default().push(address),
            }
        }
        for (reason, addresses) in refused {
            let others = match addresses.len() - 1 {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            self.report(Diagnostic::new(format!(
                "{}{others}: {reason}",
                addresses[0]
            )));
        }
        self.verdict()?;
        candidates.iter_mut().for_each(|it| it.link(&urns));
        Ok(candidates)
    }

    fn candidate(
        &self,
        foreign: ForeignResource,
        parent: Option<&Urn>,
        protect: bool,
    ) -> Result<Candidate, String> {
        let model = &self.catalog.model;
        let (resource, token, id) = match foreign.kind.as_ref()? {
            ForeignKind::Component(token) => (None, token, None),
            ForeignKind::Object(resource, object) => (
                Some(*resource),
                &model[*resource].header.token,
                object.id.as_deref(),
            ),
        };
        if foreign.name.is_empty() {
            return Err("it has no name".to_owned());
        }
        let urn = Urn::new(parent, token, &foreign.name);
        let stored = self.state.current(&urn).and_then(|id| self.state.get(id));
        let stored = stored.filter(|record| !record.is_vacant());
        if stored
            .and_then(|it| it.id())
            .zip(id)
            .is_some_and(|(stored, id)| stored != id)
        {
            return Err(format!(
                "{urn} is in state already, as another object; rename that with `pentaform state move`"
            ));
        }
        let mut record = Record {
            component: resource.is_none(),
            parent: parent.cloned(),
            protect: foreign.protect,
            retain_on_delete: foreign.retain_on_delete,
            tainted: foreign.tainted,
            ..Record::new(urn, token, &foreign.name)
        };
        if let Some(resource) = resource {
            // Protection would refuse the replacement that a tainted object is due.
            record.protect |= protect && !foreign.tainted;
            record
                .version
                .clone_from(&model[self.catalog.package_of(resource)].version);
            let provider = foreign.provider.as_ref().filter(|_| stored.is_none());
            record.provider = provider
                .map(|name| self.provider_named(resource, name))
                .transpose()?;
            record.values.inputs = self.fitting_inputs(resource, foreign.inputs.as_ref());
        }
        Ok(Candidate {
            is_in_state: stored.is_some(),
            foreign,
            resource,
            record,
        })
    }

    /// The default provider may look in another account or region, and take the object for gone.
    fn provider_named(&self, resource: ResourceId, name: &str) -> Result<Urn, String> {
        let model = &self.catalog.model;
        let provider = model[self.catalog.package_of(resource)].provider;
        let is_it = |record: &Record| {
            record.token == model[provider].header.token
                && record.name == name
                && !record.is_vacant()
        };
        let mut found = self.state.records().filter(|(_, record)| is_it(record));
        let kind = self
            .catalog
            .name(pentaform_schema::Decl::Resource(provider));
        match (found.next(), found.next()) {
            (Some((_, record)), None) => Ok(record.urn.clone()),
            (Some(_), Some(_)) => Err(format!(
                "state has several of {kind} {name:?}; rename all but its own"
            )),
            (None, _) => Err(format!(
                "its provider is not the default one. Declare {kind} {name:?} with the same settings in \
                 a program that has none of these resources yet, run `pentaform up`, and import again"
            )),
        }
    }

    fn fitting_inputs(&self, resource: ResourceId, given: Option<&Properties>) -> Properties {
        let known = given.into_iter().flatten().filter(|(_, it)| it.is_known());
        let fitting = known.filter_map(|(name, value)| {
            self.masker.learn(value);
            let property = self.catalog.model.property(Owner::Inputs(resource), name)?;
            Some((name.clone(), as_input(&self.catalog, &property.ty, value)?))
        });
        fitting.collect()
    }

    /// By position among the candidates.
    fn find_objects(&mut self, all: &[Candidate]) -> Result<HashMap<usize, Object>, Stopped> {
        let (sender, found) = mpsc::channel();
        for (position, candidate) in all.iter().enumerate().filter(|(_, it)| !it.is_in_state) {
            let Ok(ForeignKind::Object(_, stub)) = &candidate.foreign.kind else {
                continue;
            };
            stub.outputs
                .values()
                .for_each(|output| self.masker.learn(output));
            let stub = stub.clone();
            let secrets = candidate.foreign.secrets.clone();
            let read = move |provider: &dyn Provider, resource| {
                let mut found = provider.adopt(resource, &stub)?;
                if let Some(object) = &mut found {
                    secrets
                        .iter()
                        .for_each(|path| mark(path, &mut object.outputs));
                }
                Ok(found)
            };
            let sender = sender.clone();
            self.fetch_by(
                &Arc::new(candidate.record.clone()),
                read,
                move |run, subject, found| match found {
                    Some(object) => drop(sender.send((position, object))),
                    None => run.report(subject.diagnostic(
                        "its provider finds no object with its id; check the provider's settings",
                    )),
                },
            );
        }
        self.drive()?;
        Ok(found.try_iter().collect())
    }

    /// Programs would take an output that is lost for an empty one, and hand that on.
    fn account_for_withheld(&mut self, candidate: &mut Candidate, object: &Object) {
        let Some(resource) = candidate.resource else {
            return;
        };
        let catalog = self.catalog.clone();
        let owners = [Owner::Inputs(resource), Owner::Outputs(resource)];
        for name in &candidate.foreign.withheld {
            if object
                .outputs
                .get(name)
                .is_some_and(|it| it.as_str() != Some(""))
            {
                continue;
            }
            let lost = |owner| {
                format!(
                    "`{}` is encrypted or damaged in the file, and its provider cannot read it back; \
                     `pulumi stack export --show-secrets` has it",
                    catalog.spell(owner, name)
                )
            };
            match owners.map(|owner| catalog.model.property(owner, name)) {
                [Some(_), _] => candidate.foreign.notes.push(lost(owners[0])),
                [None, Some(output)] if output.required => {
                    self.report(
                        self.subject_of(&candidate.record)
                            .diagnostic(lost(owners[1])),
                    );
                }
                [None, Some(_)] => candidate.foreign.notes.push(lost(owners[1])),
                [None, None] => {}
            }
        }
    }

    /// With two records of one object, deleting either would lose the other's. Where the id
    /// says nothing, or the provider is another, all the outputs have to agree.
    fn refuse_second_records(
        &mut self,
        candidates: &[Candidate],
        objects: &HashMap<usize, Object>,
    ) -> Result<(), Stopped> {
        let mut by_id: HashMap<_, Vec<Arc<Record>>> = HashMap::new();
        // The file's own resources are distinct, whatever their ids.
        let in_file: BTreeSet<&Urn> = candidates.iter().map(|it| &it.record.urn).collect();
        let is_other = |record: &Record| record.id().is_some() && !in_file.contains(&record.urn);
        for (_, record) in self.state.records().filter(|(_, it)| is_other(it)) {
            let key = (record.token.clone(), record.id().map(str::to_owned));
            by_id.entry(key).or_default().push(record.clone());
        }
        for (position, object) in objects {
            let record = &candidates[*position].record;
            let has_identity = !matches!(object.id.as_deref(), None | Some("" | "none" | "-"));
            let is_twin = |other: &&Arc<Record>| {
                let stored = other.values.object.as_ref();
                (has_identity && other.provider == record.provider)
                    || stored
                        .is_some_and(|other| revealed(&other.outputs) == revealed(&object.outputs))
            };
            let same_id = by_id.get(&(record.token.clone(), object.id.clone()));
            if let Some(twin) = same_id.into_iter().flatten().find(is_twin) {
                let message = format!("its object is in state already, as {}", twin.urn);
                self.report(self.subject_of(record).diagnostic(message));
            }
        }
        self.verdict()
    }

    fn take_in_foreign(&mut self, candidate: Candidate, object: Option<Object>) -> Step {
        let Candidate {
            foreign,
            mut record,
            ..
        } = candidate;
        let subject = self.subject_of(&record);
        if candidate.is_in_state {
            return step_of(&record, Action::Same, subject.label);
        }
        let (Some(resource), Some(object)) = (candidate.resource, object) else {
            let step = step_of(&record, Action::Import, subject.label);
            record.values.object = Some(Arc::default());
            self.put_imported(record);
            return Step {
                notes: foreign.notes,
                ..step
            };
        };
        let (urn, given) = (record.urn.clone(), foreign.inputs);
        let mut step = self.take_in(record, subject, object, |property| {
            property.required
                || given
                    .as_ref()
                    .is_none_or(|it| it.contains_key(&property.name))
        });
        // Those of a whole stack would bury what needs attention.
        (step.differences, step.notes) = (Vec::new(), foreign.notes);
        step.notes.extend(
            foreign
                .tainted
                .then(|| "it is tainted, so the next `up` replaces it".to_owned()),
        );
        let stored = self.state.current(&urn).and_then(|id| self.state.get(id));
        for (name, value) in stored.iter().flat_map(|record| &record.values.inputs) {
            if foreign.generated.contains(name) {
                let name = self.catalog.spell(Owner::Inputs(resource), name);
                let shown = value.to_json();
                step.notes.push(format!(
                    "`{name}` was generated; the program must now set it to {shown}"
                ));
                step.generated.insert(name, value.clone());
            }
        }
        step
    }
}

impl Candidate {
    fn link(&mut self, urns: &HashMap<String, Urn>) {
        let Candidate {
            foreign, record, ..
        } = self;
        let own = record.urn.clone();
        let adopted = |addresses: &[String]| -> BTreeSet<Urn> {
            let found = addresses.iter().filter_map(|it| urns.get(it));
            found.filter(|urn| **urn != own).cloned().collect()
        };
        record.deleted_with = adopted(foreign.deleted_with.as_slice()).pop_first();
        record.dependencies = adopted(&foreign.dependencies);
        for (name, addresses) in &foreign.property_dependencies {
            let sources = adopted(addresses);
            if !sources.is_empty() {
                record.dependencies.extend(sources.iter().cloned());
                record.property_dependencies.insert(name.clone(), sources);
            }
        }
        let holders = [&record.parent, &record.provider, &record.deleted_with];
        record
            .dependencies
            .extend(holders.into_iter().flatten().cloned());
    }
}

/// Marks what stands at the path or, if nothing does, the nearest that holds the place.
fn mark(path: &Path, outputs: &mut Properties) {
    let mut places = (1..=path.0.len())
        .rev()
        .map(|length| Path(path.0[..length].to_vec()));
    if let Some((value, place)) = places.find_map(|it| Some((it.find(outputs)?, it))) {
        place.put(outputs, Some(value.into_secret()));
    }
}
