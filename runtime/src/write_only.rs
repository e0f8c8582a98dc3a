//! Inputs that a provider is given and that nothing stores.

use pentaform_schema::Owner;

use crate::catalog::{Catalog, Place};
use crate::program::Declaration;
use crate::{Path, Properties, Step, Value};

/// The inputs as state keeps them. One that `replaceOnChanges` names stays, sealed, to be compared.
pub(crate) fn stored(catalog: &Catalog, declared: &Declaration, inputs: &Properties) -> Properties {
    let patterns = declared.replace_on_changes.iter();
    let compared: Vec<Path> = patterns.flat_map(|it| it.matches(inputs, inputs)).collect();
    let mut stored = inputs.clone();
    for path in places(catalog, declared, inputs) {
        if !compared.iter().any(|it| path.0.starts_with(&it.0)) {
            path.put(&mut stored, None);
        }
    }
    stored
}

/// Puts the write-only values of `given` back into `inputs`, where what holds them is still there.
pub(crate) fn restore(
    catalog: &Catalog,
    declared: &Declaration,
    given: &Properties,
    inputs: &mut Properties,
) {
    for path in places(catalog, declared, given) {
        let parent = Path(path.0[..path.0.len() - 1].to_vec());
        if parent.0.is_empty() || parent.find(inputs).is_some() {
            path.put(inputs, path.find(given));
        }
    }
}

fn places(catalog: &Catalog, declared: &Declaration, inputs: &Properties) -> Vec<Path> {
    let mut found = Vec::new();
    let root = Place::Properties(Owner::Inputs(declared.resource));
    for (name, input) in inputs {
        search(catalog, root, Path::property(name), input, &mut found);
    }
    found
}

/// `value` is at `path`, whose last step is taken from `parent`.
fn search(catalog: &Catalog, parent: Place, path: Path, value: &Value, found: &mut Vec<Path>) {
    let Some(step) = path.0.last() else { return };
    if let (Place::Properties(owner), Step::Key(name)) = (parent, step)
        && (catalog.model.property(owner, name)).is_some_and(|it| it.is_write_only())
    {
        return found.push(path);
    }
    let place = catalog.descend(parent, step);
    let mut enter = |step, child| search(catalog, place, path.child(step), child, found);
    match (place, value.peeled()) {
        (Place::Properties(_) | Place::Map(_), Value::Object(fields)) => {
            (fields.iter()).for_each(|(key, field)| enter(Step::Key(key.clone()), field));
        }
        (Place::List(_), Value::List(items)) => {
            (items.iter().enumerate()).for_each(|(index, item)| enter(Step::Index(index), item));
        }
        _ => {}
    }
}
