//! The promises that a provider must keep. Those built on the legacy SDK are excused.

use pentaform_runtime::Step;
use pentaform_schema::import::terraform::{Block, Content, Field, Nesting};

use super::blocks::has_unknown_block;
use super::pairing::{Index, Places};
use crate::cty::Cty;
use crate::edge::joined;

/// The first place where a plan does not follow the configuration.
pub fn departure_from_config(
    block: &Block,
    [prior, config, planned]: [&Cty; 3],
    path: &[Step],
) -> Option<Vec<Step>> {
    if !matches!((config, planned), (Cty::Map(_), Cty::Map(_))) {
        return (config != planned).then(|| path.to_vec());
    }
    block.fields.iter().find_map(|(name, field)| {
        let values = [prior, config, planned].map(|object| object.field(name));
        field_departure(field, values, joined(path, Step::Key(name.clone())))
    })
}

fn field_departure(field: &Field, values: [&Cty; 3], path: Vec<Step>) -> Option<Vec<Step>> {
    let [prior, config, planned] = values;
    // An attribute may keep its prior value if that means the same as the configured one.
    let is_attribute = !matches!(field.content, Content::Blocks { .. });
    let keeps_prior = is_attribute && planned == prior && !prior.is_null() && !config.is_null();
    if planned == config || keeps_prior || field.write_only || field.computed && config.is_null() {
        return None;
    }
    let is_opaque = |value: &Cty| matches!(value, Cty::Null | Cty::Unknown);
    match field.nested() {
        None => Some(path),
        Some((Nesting::Single | Nesting::Group, block)) => {
            departure_from_config(block, values, &path)
        }
        Some(_) if is_opaque(config) || is_opaque(planned) => Some(path),
        Some(_) if has_unknown_block(field, planned) => Some(path),
        // The items of sets cannot be paired, and those with unknowns cannot be counted.
        Some((Nesting::Set, _)) => {
            let can_count = is_attribute && config.is_known() && planned.is_known();
            (can_count && config.children().len() != planned.children().len()).then_some(path)
        }
        Some(_) if config.children().len() != planned.children().len() => Some(path),
        Some((_, block)) => config.children().into_iter().find_map(|(step, config)| {
            let [prior, planned] = [prior, planned].map(|it| it.child(&step).unwrap_or(&Cty::Null));
            departure_from_config(block, [prior, config, planned], &joined(&path, step))
        }),
    }
}

/// The first place where a result differs from a value that the plan knew.
pub fn departure_from_plan(planned: &Cty, actual: &Cty, path: &[Step]) -> Option<Vec<Step>> {
    let is_kept = match (planned, actual) {
        (Cty::Unknown, _) => true,
        (Cty::Dynamic(_, planned), Cty::Dynamic(_, actual)) => {
            return departure_from_plan(planned, actual, path);
        }
        (Cty::Set(planned), Cty::Set(actual)) => planned == actual || is_set_kept(planned, actual),
        (Cty::List(_), Cty::List(_)) | (Cty::Map(_), Cty::Map(_))
            if planned.children().len() == actual.children().len() =>
        {
            return planned.children().into_iter().find_map(|(step, planned)| {
                let (actual, path) = (actual.child(&step), joined(path, step));
                match actual {
                    Some(actual) => departure_from_plan(planned, actual, &path),
                    None => Some(path),
                }
            });
        }
        _ => planned == actual,
    };
    (!is_kept).then(|| path.to_vec())
}

/// Whether each planned item has become an actual one, and each actual one was planned.
fn is_set_kept(planned: &[Cty], actual: &[Cty]) -> bool {
    let mut index = Index::default();
    index.items.extend(actual.iter().enumerate());
    let mut was_planned = vec![false; actual.len()];
    // Items that are equal but for their unknowns lie together, and fit the same ones.
    for equals in planned.chunk_by(Cty::eq) {
        let item = &equals[0];
        let alike = index.agreeing(item, settled_places(item, &[])).iter();
        let made = alike.filter(|&&it| departure_from_plan(item, &actual[it], &[]).is_none());
        if made.map(|&it| was_planned[it] = true).count() == 0 {
            return false;
        }
    }
    actual.len() <= planned.len() && !was_planned.contains(&false)
}

/// The largest parts of a planned value that its result has to equal. A dynamic one may change type.
fn settled_places(planned: &Cty, path: &[Step]) -> Places {
    match planned {
        _ if !planned.any(&|it| matches!(it, Cty::Unknown | Cty::Dynamic(..))) => {
            vec![path.to_vec()]
        }
        Cty::List(_) | Cty::Map(_) => (planned.children().into_iter())
            .flat_map(|(step, child)| settled_places(child, &joined(path, step)))
            .collect(),
        _ => Vec::new(),
    }
}
