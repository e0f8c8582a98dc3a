//! Whether an object is ready, from its status and from what its kind promises to report.

use pentaform_runtime::Value;

use crate::address::Address;
use crate::api::{Api, Place};
use crate::desired::{CONDITION, WAIT};
use crate::document::{annotation, at, entries, field, integer, items, text};

const ACK_SYNCED: &str = "ACK.ResourceSynced";
/// Each of these that an object has must be true.
const READY: [&str; 4] = [ACK_SYNCED, "Available", "Established", "Ready"];
/// A condition with this status means that waiting is of no use.
const FATAL: [(&str, &str); 4] = [
    ("ACK.Terminal", "True"),
    ("Failed", "True"),
    ("NamesAccepted", "False"),
    ("Stalled", "True"),
];

pub enum Verdict {
    Ready,
    Failed(String),
    Pending(String),
    /// A controller may be about to say more, or there may be none: worth a short wait only.
    Unsure(String),
}

/// What a kind's definition leads one to expect of its status.
#[derive(Clone, Copy, PartialEq)]
pub enum Promise {
    Nothing,
    /// It has a status, with no sign that a controller must write it.
    Status,
    /// A controller reports on each object.
    Report,
}

impl Promise {
    pub fn of(api: &Api, place: &Place) -> Promise {
        let address = &place.address;
        if !address.may_be_custom() {
            return Promise::Nothing;
        }
        let definition = match api.definition(place) {
            Ok(Some(definition)) => definition,
            // Not everyone may read definitions.
            Err(_) if place.has_status_subresource && !address.group().ends_with(".k8s.io") => {
                return Promise::Report;
            }
            _ => return Promise::Nothing,
        };
        let own = address.api_version.rsplit('/').next();
        let mut versions = items(&definition, "spec.versions").iter();
        let Some(version) = versions.find(|version| text(version, "name") == own) else {
            return Promise::Nothing;
        };
        let root = at(version, "schema.openAPIV3Schema");
        let status = at(root, "properties.status");
        let has = |name| *field(field(status, "properties"), name) != Value::Null;
        let schema = if *status == Value::Null { root } else { status };
        let is_open = *field(schema, "x-kubernetes-preserve-unknown-fields") == Value::Bool(true);
        let reports = is_open || has("conditions") || has("observedGeneration");
        match entries(field(status, "properties")).next() {
            _ if reports && place.has_status_subresource => Promise::Report,
            Some(_) => Promise::Status,
            None => Promise::Nothing,
        }
    }
}

/// `earlier` is the status from before the change, if the change made a new generation.
pub fn judge(live: &Value, promise: Promise, earlier: Option<&Value>) -> Verdict {
    let status = field(live, "status");
    let conditions = items(status, "conditions");
    let generation = integer(live, "metadata.generation").unwrap_or_default();
    let observed = integer(status, "observedGeneration");
    if let Some(seen) = observed.filter(|seen| *seen < generation) {
        return Verdict::Pending(format!(
            "its controller has seen generation {seen}, not {generation}"
        ));
    }
    let observed_by = |condition: &Value| integer(condition, "observedGeneration");
    let is_dated = observed.is_some() || conditions.iter().any(|it| observed_by(it).is_some());
    let is_current = |it: &Value| observed_by(it).is_none_or(|seen| seen >= generation);
    let address = Address::of(live);
    // The server itself writes a definition's status, and leaves it alone while all is well.
    if !is_dated && !conditions.is_empty() && earlier == Some(status) && !address.is_definition() {
        return Verdict::Unsure("its status is still the one from before the change".to_owned());
    }
    let find = |name: &str| conditions.iter().find(|it| text(it, "type") == Some(name));
    for (name, fatal) in FATAL {
        if let Some(it) =
            find(name).filter(|it| is_current(it) && text(it, "status") == Some(fatal))
        {
            return Verdict::Failed(describe(it));
        }
    }
    let require = |name: &str| match find(name) {
        Some(it) if !is_current(it) => {
            Verdict::Pending(format!("{name} is of an earlier generation"))
        }
        Some(it) if text(it, "status") == Some("True") => Verdict::Ready,
        // ACK gives the cause of a passing failure in a condition of its own.
        Some(it) => Verdict::Pending(describe(find("ACK.Recoverable").unwrap_or(it))),
        None => Verdict::Pending(format!("it has no {name} condition yet")),
    };
    let named = annotation(live, WAIT).as_str();
    if let Some(name) = named.and_then(|text| text.strip_prefix(CONDITION)) {
        return require(name);
    }
    let is_silent = entries(status).next().is_none();
    match (address.group(), address.kind.as_str()) {
        _ if address.is_definition() => return require("Established"),
        ("apps", "DaemonSet" | "Deployment" | "StatefulSet") if observed.is_none() => {
            return unseen();
        }
        ("apps", "DaemonSet" | "Deployment" | "StatefulSet") => {
            return rollout(live, &address.kind);
        }
        ("batch", "Job") if *at(live, "spec.suspend") == Value::Bool(true) => {
            return Verdict::Ready;
        }
        ("batch", "Job") if is_silent => return unseen(),
        ("batch", "Job") => return require("Complete"),
        ("", "Pod") => match text(status, "phase") {
            Some("Succeeded") => return Verdict::Ready,
            Some("Failed") => return Verdict::Failed("its phase is Failed".to_owned()),
            _ if conditions.is_empty() => return unseen(),
            _ => return require("Ready"),
        },
        _ => {}
    }
    let is_acks = |it: &Value| text(it, "type").is_some_and(|name| name.starts_with("ACK."));
    let is_ack =
        *field(status, "ackResourceMetadata") != Value::Null || conditions.iter().any(is_acks);
    let is_needed = |name: &&str| find(name).is_some() || (is_ack && *name == ACK_SYNCED);
    let needed: Vec<Verdict> = READY.into_iter().filter(is_needed).map(require).collect();
    let has_signal = observed.is_some() || !needed.is_empty();
    let unmet = needed.into_iter().find(|it| !matches!(it, Verdict::Ready));
    match (unmet, promise) {
        (Some(unmet), _) => unmet,
        _ if has_signal => Verdict::Ready,
        (_, Promise::Report) if is_silent => Verdict::Pending(UNSEEN.to_owned()),
        (_, Promise::Report) => {
            Verdict::Unsure("its status does not say whether it is ready".to_owned())
        }
        (_, Promise::Status) if is_silent => unseen(),
        _ => Verdict::Ready,
    }
}

const UNSEEN: &str = "no controller has written its status";

fn unseen() -> Verdict {
    Verdict::Unsure(UNSEEN.to_owned())
}

/// A workload's conditions hold during a rollout too, so its pods are counted.
fn rollout(live: &Value, kind: &str) -> Verdict {
    let is_overdue = |it: &&Value| text(it, "reason") == Some("ProgressDeadlineExceeded");
    if let Some(condition) = items(live, "status.conditions").iter().find(is_overdue) {
        return Verdict::Failed(describe(condition));
    }
    let paths = match kind {
        "DaemonSet" => [
            "status.desiredNumberScheduled",
            "status.updatedNumberScheduled",
            "status.numberAvailable",
        ],
        _ => [
            "spec.replicas",
            "status.updatedReplicas",
            "status.availableReplicas",
        ],
    };
    let count = |path| integer(live, path).unwrap_or_default();
    let [wanted, updated, available] = paths.map(count);
    let is_held = *at(live, "spec.paused") == Value::Bool(true)
        || text(live, "spec.updateStrategy.type") == Some("OnDelete");
    let to_update =
        wanted.max(count("status.replicas")) - count("spec.updateStrategy.rollingUpdate.partition");
    match is_held || (updated >= to_update && available >= wanted) {
        true => Verdict::Ready,
        false => Verdict::Pending(format!(
            "of {wanted} pods, {updated} are up to date and {available} available"
        )),
    }
}

fn describe(condition: &Value) -> String {
    let [name, status] = ["type", "status"].map(|key| text(condition, key).unwrap_or_default());
    let details = ["reason", "message"]
        .into_iter()
        .filter_map(|key| text(condition, key));
    let details = details.filter(|detail| !detail.is_empty());
    details.fold(format!("{name} is {status}"), |said, detail| {
        format!("{said}: {detail}")
    })
}
