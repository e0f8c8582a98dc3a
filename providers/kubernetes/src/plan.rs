//! Says what applying an object would do. Every write here is a dry run.

use pentaform_runtime::provider::{Change, Failure, Object, Planned, Request};
use pentaform_runtime::{Properties, Value, lock};

use crate::address::{Address, group_of};
use crate::api::{Apply, Place, has_our_fields};
use crate::desired::{Desired, FORCE_CONFLICTS, is_on, set_namespace};
use crate::document::{self, at, field, fields_mut, text};
use crate::error::Error;
use crate::form::{MANIFEST, updated_manifest};
use crate::stored::Stored;
use crate::{Cluster, immutable};

/// Deleting one of these deletes data, so the server's refusal of a change never replaces it.
const HOLDS_DATA: [&str; 4] = [
    "CustomResourceDefinition",
    "Namespace",
    "PersistentVolume",
    "PersistentVolumeClaim",
];

/// What a dry run of an update showed.
enum Trial {
    /// It cannot be tried before other steps of the run are done.
    Untried,
    Accepted {
        live: Value,
        applied: Value,
        /// What `up` will meet. The plan still shows the change, which is how drift is seen.
        conflict: Option<Error>,
    },
    /// Only a new object can be so. It has the inputs at fault.
    OnlyAsNew(Vec<String>),
}

impl Cluster {
    pub fn plan_change(&self, request: &Request, desired: &Desired) -> Result<Planned, Failure> {
        let mut changed = request.changed_inputs();
        if !changed.is_empty() {
            self.note_definition(desired);
        }
        let Some(prior) = &request.prior else {
            return self.plan_new(request, desired, Change::Create);
        };
        let stored = Stored::of(prior)?;
        let is_same_form = stored.is_manifest == desired.form.is_manifest();
        changed.retain(|name| is_same_form || request.inputs.contains_key(name));
        let given_before = stored.document(&request.prior_inputs).revealed();
        let mut forced_by = immutable::changed(desired.form, &given_before, &desired.content);
        if self.moves(desired, &stored.address, &given_before) {
            forced_by.push(desired.form.input_of("metadata"));
        }
        if !forced_by.is_empty() || stored.is_terminating {
            return self.plan_new(request, desired, Change::Replace { changed, forced_by });
        }

        let address = desired.address.as_ref().map(|address| Address {
            namespace: stored.address.namespace.clone(),
            ..address.clone()
        });
        let is_settled =
            is_same_form && !stored.is_unready && address.as_ref() == Some(&stored.address);
        let mut wanted = desired.content.clone();
        set_namespace(&mut wanted, &stored.address);
        let before = document::plain(&stored.document(&prior.outputs));
        let same = || Planned::new(Change::None, Value::Null, Properties::new());
        if is_settled && changed.is_empty() && document::holds(&before, &wanted) {
            return Ok(same());
        }
        let id = (address.as_ref()).map_or(Value::Unknown, |it| desired.form.id(it).into());
        let trial = match address.filter(|_| desired.content.is_known()) {
            Some(address) => self.try_update(request, desired, &stored, &address)?,
            None => Trial::Untried,
        };
        let mut repairing = None;
        match &trial {
            Trial::OnlyAsNew(forced_by) => {
                let forced_by = forced_by.clone();
                return self.plan_new(request, desired, Change::Replace { changed, forced_by });
            }
            Trial::Accepted { live, applied, .. } if is_settled => {
                let is_no_op = document::content(live) == document::content(applied);
                // An imported object's prior inputs are all that it has, not what a program gave.
                if is_no_op && (changed.is_empty() || !has_our_fields(live)) {
                    return Ok(same());
                }
                if changed.is_empty() {
                    let after = document::repaired(&before, &wanted, &document::plain(applied));
                    // State is trusted, so drift that no refresh has seen is no change.
                    if after == before {
                        return Ok(same());
                    }
                    repairing = Some(after);
                }
            }
            _ => {}
        }
        if let Trial::Accepted {
            conflict: Some(error),
            ..
        } = trial
        {
            (self.log)(format!(
                "{} cannot be applied: {}",
                stored.address,
                error.describe()
            ));
        }
        if let Some(after) = repairing {
            return Ok(repair(desired, prior, &after, id));
        }
        if stored.is_unready {
            changed.push("status".to_owned());
        }
        let namespace = stored.address.namespace.map_or(Value::Null, Value::from);
        let mut outputs = (desired.form).foreseen(&desired.content, namespace, stored.uid.into());
        if desired.form.is_manifest() && is_same_form {
            let manifest = updated_manifest(&before, &wanted, &desired.marked);
            outputs.insert(MANIFEST.to_owned(), manifest);
        }
        Ok(Planned::new(Change::Update { changed }, id, outputs))
    }

    fn note_definition(&self, desired: &Desired) {
        if desired.address.as_ref().is_some_and(Address::is_definition) {
            let part = |path| text(&desired.content, path).unwrap_or_default().to_owned();
            lock(&self.redefined).insert((part("spec.group"), part("spec.names.kind")));
        }
    }

    /// Whether the inputs name, or may name, another object than the one `at_present`.
    fn moves(&self, desired: &Desired, at_present: &Address, given_before: &Value) -> bool {
        let content = &desired.content;
        // With the whole of it unknown, the name most likely stays.
        if *field(content, "metadata") == Value::Unknown {
            return false;
        }
        let named = |document| text(document, "metadata.namespace").filter(|it| !it.is_empty());
        let namespace = match (at(content, "metadata.namespace"), named(content)) {
            (Value::Unknown, _) => None,
            (_, Some(namespace)) => Some(namespace),
            // The provider's namespace is for new objects, as reconfiguring replaces nothing.
            _ if named(given_before).is_none() => at_present.namespace.as_deref(),
            _ => Some(self.api.default_namespace()),
        };
        text(content, "apiVersion").map(group_of) != Some(at_present.group())
            || text(content, "kind") != Some(&at_present.kind)
            || text(content, "metadata.name") != Some(&at_present.name)
            || at_present
                .namespace
                .as_deref()
                .is_some_and(|it| namespace != Some(it))
    }

    fn plan_new(
        &self,
        request: &Request,
        desired: &Desired,
        change: Change,
    ) -> Result<Planned, Failure> {
        let place = match &desired.address {
            Some(address) => self.place_if_served(address)?,
            None => None,
        };
        let (id, namespace) = match place.as_ref().map(|place| &place.address) {
            Some(address) => (
                desired.form.id(address).into(),
                address.namespace.clone().map_or(Value::Null, Value::from),
            ),
            None => (Value::Unknown, Value::Unknown),
        };
        if let Some(place) = place.filter(|_| desired.content.is_known()) {
            let body = desired.body(request, &place.address, None)?;
            match self.api.try_as_new(&place, &body) {
                Err(error) if !self.may_pass_later(&error, &place.address) => {
                    return Err(error.into());
                }
                _ => {}
            }
        }
        let outputs = (desired.form).foreseen(&desired.content, namespace, Value::Unknown);
        Ok(Planned::new(change, id, outputs))
    }

    /// `None` for a kind that this run may yet define.
    pub fn place_if_served(&self, address: &Address) -> Result<Option<Place>, Failure> {
        match self.api.place(address)? {
            None if !address.may_be_custom() => Err(Failure::new(address.is_not_served())),
            place => Ok(place),
        }
    }

    /// Whether other steps of the run may remove the cause of a refusal.
    fn may_pass_later(&self, error: &Error, address: &Address) -> bool {
        let passing = [
            "already allocated",
            "exceeded quota",
            "failed calling webhook",
        ];
        error.is_missing_prerequisite()
            || passing.iter().any(|words| error.message().contains(words))
            || (error.is_invalid() && self.is_redefined(address))
    }

    fn try_update(
        &self,
        request: &Request,
        desired: &Desired,
        stored: &Stored,
        address: &Address,
    ) -> Result<Trial, Failure> {
        let Some(place) = self.place_if_served(address)? else {
            return Ok(Trial::Untried);
        };
        let live = self.get_own(&place, stored)?;
        let body = desired.body(request, address, live.as_ref())?;
        let dry_run = |force| {
            self.api.apply(
                &place,
                &body,
                Apply {
                    dry_run: true,
                    force,
                },
            )
        };
        let (answer, conflict) = match dry_run(is_on(&body, FORCE_CONFLICTS, self.forces_conflicts))
        {
            Err(error) if error.is_field_conflict() => (dry_run(true), Some(error)),
            answer => (answer, None),
        };
        let error = match answer {
            Ok(applied) => {
                let live = live.unwrap_or_default();
                return Ok(Trial::Accepted {
                    live,
                    applied,
                    conflict,
                });
            }
            Err(error) if self.may_pass_later(&error, address) => return Ok(Trial::Untried),
            Err(error) => error,
        };
        if error.code() != 422 || self.api.try_as_new(&place, &body).is_err() {
            return Err(error.into());
        }
        if !error.names_fixed_field() || HOLDS_DATA.contains(&address.kind.as_str()) {
            let advice = "To delete it, with all that it holds, and make it anew, pass --replace";
            return Err(Failure::new(format!("{}\n{advice}", error.describe())));
        }
        (self.log)(format!(
            "{address} cannot be changed in place: {}",
            error.message()
        ));
        let roots = error
            .fields()
            .into_iter()
            .filter_map(|path| path.split(['.', '[']).next());
        Ok(Trial::OnlyAsNew(
            roots.map(|root| desired.form.input_of(root)).collect(),
        ))
    }
}

/// The update that undoes drift, with outputs that show it.
fn repair(desired: &Desired, prior: &Object, after: &Value, id: Value) -> Planned {
    let mut outputs = prior.outputs.clone();
    outputs.extend(desired.form.outputs(after, &desired.marked));
    let differs = |name: &&String| {
        outputs.get(*name).map(Value::revealed) != prior.outputs.get(*name).map(Value::revealed)
    };
    let changed = outputs.keys().filter(differs).cloned().collect();
    outputs.insert("status".to_owned(), Value::Unknown);
    if let Some(metadata) = outputs
        .get_mut("metadata")
        .and_then(|it| fields_mut(it, &[]))
    {
        metadata.extend(
            ["generation", "resourceVersion"].map(|name| (name.to_owned(), Value::Unknown)),
        );
    }
    Planned::new(Change::Update { changed }, id, outputs)
}
