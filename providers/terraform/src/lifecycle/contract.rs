//! The promises that a provider must keep. Those built on the legacy SDK are excused.

use pentaform_runtime::Step;
use pentaform_schema::import::terraform::{Block, Content, Field, Nesting};

use super::blocks::has_unknown_block;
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
    let fits = |planned, actual| departure_from_plan(planned, actual, &[]).is_none();
    let is_kept = match (planned, actual) {
        (Cty::Unknown, _) => true,
        (Cty::Dynamic(_, planned), Cty::Dynamic(_, actual)) => {
            return departure_from_plan(planned, actual, path);
        }
        (Cty::Set(planned), Cty::Set(actual)) => {
            // Sets are sorted, so only an item with no equal needs comparing with every other.
            let is_made =
                |it| actual.binary_search(it).is_ok() || actual.iter().any(|to| fits(it, to));
            let was_planned =
                |to| planned.binary_search(to).is_ok() || planned.iter().any(|it| fits(it, to));
            actual.len() <= planned.len()
                && planned.iter().all(is_made)
                && actual.iter().all(was_planned)
        }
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
