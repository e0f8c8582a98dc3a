//! The property changes that a step shows.

use std::collections::BTreeSet;

use pentaform_schema::{Owner, ResourceId};

use crate::catalog::Place;
use crate::report::Difference;
use crate::{Catalog, Path, Properties, Step, Value};

/// How one top-level property changes, down to the smallest parts that differ.
pub(super) fn of_property(
    catalog: &Catalog,
    resource: ResourceId,
    name: &str,
    [old, new]: [Option<&Value>; 2],
    forces_replacement: bool,
) -> Vec<Difference> {
    let inputs = Owner::Inputs(resource);
    let is_input = catalog.model.property(inputs, name).is_some();
    let owner = if is_input {
        inputs
    } else {
        Owner::Outputs(resource)
    };
    let place = catalog.descend(Place::Properties(owner), &Step::Key(name.to_owned()));
    let [old, new] = [old, new].map(|side| side.map(|value| catalog.spelled(place, value)));
    let mut found = Vec::new();
    let path = Path::property(&catalog.spell(owner, name));
    compare(&path, old.as_ref(), new.as_ref(), &mut |path, old, new| {
        // Where either side is secret, the other would give it away.
        let secret = old
            .iter()
            .chain(&new)
            .any(|side| matches!(side, Value::Secret(_)));
        let [old, new] = [old, new].map(|side| side.map(|value| value.clone().secret_if(secret)));
        found.push(Difference {
            path: path.to_string(),
            old,
            new,
            forces_replacement,
        });
    });
    found
}

/// Every input of a resource that is new.
pub(super) fn of_new(
    catalog: &Catalog,
    resource: ResourceId,
    inputs: &Properties,
) -> Vec<Difference> {
    let added = |(name, value): (&String, _)| {
        of_property(catalog, resource, name, [None, Some(value)], false)
    };
    inputs.iter().flat_map(added).collect()
}

fn compare(
    path: &Path,
    old: Option<&Value>,
    new: Option<&Value>,
    found: &mut impl FnMut(&Path, Option<&Value>, Option<&Value>),
) {
    match (old, new) {
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                compare(
                    &path.child(Step::Key(key.clone())),
                    old.get(key),
                    new.get(key),
                    found,
                );
            }
        }
        (Some(Value::List(old)), Some(Value::List(new))) => {
            // Skips the equal ends, so that one insertion shows as one.
            let start = old
                .iter()
                .zip(new)
                .take_while(|(old, new)| old == new)
                .count();
            let (old, new) = (&old[start..], &new[start..]);
            let pairs = old.iter().rev().zip(new.iter().rev());
            let end = pairs.take_while(|(old, new)| old == new).count();
            let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
            for offset in 0..old.len().max(new.len()) {
                let path = path.child(Step::Index(start + offset));
                compare(&path, old.get(offset), new.get(offset), found);
            }
        }
        _ if old.map(Value::revealed) == new.map(Value::revealed) => {}
        _ => found(path, old, new),
    }
}
