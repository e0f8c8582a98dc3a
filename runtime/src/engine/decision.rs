//! Decides what one resource needs, from its provider's plan and its own options.

use std::sync::Arc;

use pentaform_schema::Owner;

use super::instances::Instance;
use crate::catalog::Place;
use crate::check::as_input;
use crate::program::Declaration;
use crate::provider::{Change, Failure, Object, Occupant, Planned, Provider, Request};
use crate::report::Action;
use crate::state::{Operation, Record};
use crate::{Catalog, Path, Properties, Value};

/// All that a decision is made from, so that an equal question need not be asked twice.
#[derive(Clone)]
pub(super) struct Question {
    pub declared: Arc<Declaration>,
    pub inputs: Properties,
    pub prior: Option<Arc<Record>>,
    pub instance: Arc<Instance>,
    /// Why it is to be replaced whatever its provider thinks.
    pub replace_because: Option<&'static str>,
    pub has_new_provider: bool,
    /// The objects that state has under the physical key that the inputs ask for.
    pub key_holders: Vec<Arc<Object>>,
    /// The id to adopt if state has no object.
    pub import: Option<String>,
}

pub(super) struct Decision {
    pub question: Question,
    /// `Create`, `Update`, `Replace` or `Same`.
    pub action: Action,
    pub request: Request,
    pub planned: Planned,
    /// The object that is there: the stored one, or the one that was read or imported.
    pub existing: Option<Arc<Object>>,
    pub imported: bool,
    /// The order of a replacement's halves.
    pub deletes_first: bool,
    /// Top-level properties.
    pub changed: Vec<String>,
    pub forced_by: Vec<String>,
}

impl Decision {
    /// Whether it still holds. A replacement outlives the deletion of its old object.
    pub(super) fn answers(&self, question: &Question) -> bool {
        let object = |question: &Question| question.prior.as_ref()?.values.object.clone();
        super::is_known(&self.question.inputs)
            && self.question.inputs == question.inputs
            && Arc::ptr_eq(&self.question.instance, &question.instance)
            && (self.action == Action::Replace || object(&self.question) == object(question))
    }

    /// Has the provider hold it to an `earlier` one that it replaces, and upgrade an object that
    /// stays as it is. For workers.
    pub(super) fn finished(mut self, earlier: Option<Decision>) -> Result<Decision, Failure> {
        let instance = self.question.instance.clone();
        let provider = instance.provider()?;
        if let Some(earlier) = earlier.filter(|it| Arc::ptr_eq(&it.question.instance, &instance)) {
            provider.confirm(&self.request, &self.planned, &earlier.planned)?;
        }
        if self.action == Action::Same
            && let Some(object) = provider.upgraded(&self.request, &self.planned)
        {
            self.existing = Some(Arc::new(object));
        }
        Ok(self)
    }
}

/// Calls the provider, so it is for workers. An occupant is what stands in the new object's way.
pub(super) fn decide(
    catalog: &Catalog,
    question: Question,
) -> Result<Result<Decision, Occupant>, Failure> {
    let provider = question.instance.provider()?;
    let declared = &question.declared;
    let stored = question.prior.as_ref().filter(|record| !record.is_vacant());
    let (mut existing, imported) = existing(provider, &question)?;
    let fresh = Request {
        resource: declared.resource,
        name: declared.identity.name.clone(),
        inputs: question.inputs.clone(),
        prior: None,
        prior_inputs: Properties::new(),
        ignored: Vec::new(),
        timeouts: declared.timeouts,
    };
    let is_held = |occupant: &Occupant| question.key_holders.iter().any(|it| occupant.is(it));
    if existing.is_none() {
        let is_resumed = stored.is_some_and(|record| record.intent == Some(Operation::Create));
        existing = match provider.occupant(&fresh)? {
            Some(occupant) if is_held(&occupant) => None,
            Some(occupant) if is_resumed && occupant.is_our_make => Some(Arc::new(occupant.object)),
            Some(occupant) => return Ok(Err(occupant)),
            None => None,
        };
    }
    let (mut changed, mut forced_by) = (Vec::new(), Vec::new());
    let mut deletes_first = !declared.create_before_delete;
    let (action, request, planned) = match &existing {
        None => (Action::Create, fresh.clone(), provider.plan(&fresh)?),
        Some(_)
            if stored
                .is_some_and(|record| record.tainted || question.replace_because.is_some()) =>
        {
            (Action::Replace, fresh.clone(), provider.plan(&fresh)?)
        }
        Some(object) => {
            let prior_inputs = stored.map_or(&question.inputs, |record| &record.values.inputs);
            let mut request = Request {
                prior: Some(object.clone()),
                prior_inputs: prior_inputs.clone(),
                ..fresh.clone()
            };
            ignore_changes(catalog, declared, object, &mut request);
            let planned = provider.plan(&request)?;
            match planned.change.clone() {
                Change::None | Change::Create => {}
                Change::Update { changed: names } => changed = names,
                Change::Replace {
                    changed: names,
                    forced_by: forcing,
                } => (changed, forced_by) = (names, forcing),
            }
            let provider_replaces = matches!(planned.change, Change::Replace { .. });
            deletes_first &= !(provider_replaces && planned.creates_first);
            for name in replacing_changes(declared, &request) {
                for names in [&mut changed, &mut forced_by] {
                    if !names.contains(&name) {
                        names.push(name.clone());
                    }
                }
            }
            if provider_replaces && request.ignored.is_empty() {
                (Action::Replace, fresh, planned)
            } else if provider_replaces || !forced_by.is_empty() {
                // The new object is made from the inputs as written, with nothing ignored.
                (Action::Replace, fresh.clone(), provider.plan(&fresh)?)
            } else if planned.change == Change::None {
                (Action::Same, request, planned)
            } else {
                (Action::Update, request, planned)
            }
        }
    };
    if imported && action == Action::Replace {
        let message = "importing the object would replace it; make this input match it";
        let path = forced_by.first().map(|name| Path::property(name));
        return Err(Failure::at(path.unwrap_or_default(), message));
    }
    if action == Action::Replace
        && let Some(occupant) = provider.occupant(&request)?
    {
        let is_old = existing.as_ref().is_some_and(|old| occupant.is(old));
        if !is_old && !is_held(&occupant) {
            return Ok(Err(occupant));
        }
        // With inputs unknown it may yet need no replacement, and is decided again.
        if is_old && !deletes_first && super::is_known(&question.inputs) {
            return Err(Failure::new(
                "its replacement has the same name, so it cannot be made before the old object is \
                 deleted; give it another name, or drop the create-before-delete option",
            ));
        }
    }
    Ok(Ok(Decision {
        question,
        action,
        request,
        planned,
        existing,
        imported,
        deletes_first,
        changed,
        forced_by,
    }))
}

/// State is trusted, unless it says itself that the object may be otherwise.
fn existing(
    provider: &dyn Provider,
    question: &Question,
) -> Result<(Option<Arc<Object>>, bool), Failure> {
    let declared = &question.declared;
    let stored = question.prior.as_ref().filter(|record| !record.is_vacant());
    match (stored, &question.import) {
        (Some(record), _) => match &record.values.object {
            Some(object) if question.has_new_provider && question.replace_because.is_none() => {
                let advice = "pass --replace to delete it with the old one and make it anew";
                let mut failure = match provider.read(declared.resource, object) {
                    Ok(Some(found)) => return Ok((Some(Arc::new(found)), false)),
                    Ok(None) => Failure::default(),
                    Err(failure) => failure,
                };
                let unseen = format!("its new provider does not find its object; {advice}");
                failure.problems.extend(Failure::new(unseen).problems);
                Err(failure)
            }
            Some(object)
                if !question.has_new_provider && (record.tainted || record.intent.is_some()) =>
            {
                Ok((
                    provider.read(declared.resource, object)?.map(Arc::new),
                    false,
                ))
            }
            object => Ok((object.clone(), false)),
        },
        (None, Some(id)) => match provider.find(declared.resource, id, &Properties::new())? {
            Some(object) => Ok((Some(Arc::new(object)), true)),
            None => Err(Failure::new(format!(
                "there is no object with the id {id:?} to import"
            ))),
        },
        (None, None) => Ok((None, false)),
    }
}

/// Puts what the object has now in place of each ignored input.
fn ignore_changes(
    catalog: &Catalog,
    declared: &Declaration,
    object: &Object,
    request: &mut Request,
) {
    let owner = Owner::Inputs(declared.resource);
    if declared.ignore_changes.is_empty() {
        return;
    }
    let (given, mut current) = (request.inputs.clone(), request.prior_inputs.clone());
    for (name, output) in &object.outputs {
        let property = catalog.model.property(owner, name);
        let as_input = property.and_then(|p| as_input(catalog, &p.ty, output));
        current.extend(as_input.map(|value| (name.clone(), value)));
    }
    for pattern in &declared.ignore_changes {
        for path in pattern.matches(&request.inputs, &current) {
            // An object that is new, or gone from the inputs, has nothing to keep.
            let parent = Path(path.0[..path.0.len() - 1].to_vec());
            let place = parent
                .0
                .iter()
                .fold(Place::Properties(owner), |p, s| catalog.descend(p, s));
            let is_object = matches!(place, Place::Properties(Owner::Object(_)));
            if is_object
                && [&request.inputs, &current]
                    .iter()
                    .any(|side| parent.find(side).is_none())
            {
                continue;
            }
            let kept = path.find(&current);
            path.put(&mut request.prior_inputs, kept.clone());
            path.put(&mut request.inputs, kept);
            request.ignored.push(path);
        }
    }
    // These have no earlier value to keep.
    crate::write_only::restore(catalog, declared, &given, &mut request.inputs);
}

/// The top-level properties in which a `replaceOnChanges` path has changed.
fn replacing_changes(declared: &Declaration, request: &Request) -> Vec<String> {
    let (old, new) = (&request.prior_inputs, &request.inputs);
    let patterns = declared.replace_on_changes.iter();
    let plain = |path: &Path, side| path.find(side).as_ref().map(Value::revealed);
    patterns
        .flat_map(|pattern| pattern.matches(old, new))
        .filter(|path| plain(path, old) != plain(path, new))
        .filter_map(|path| path.root().map(str::to_owned))
        .collect()
}
