//! The proposed new state: the configuration, with prior values for what the provider computes.

use std::collections::BTreeMap;

use pentaform_runtime::Step;
use pentaform_schema::import::terraform::{Block, Field, Nesting};

use super::pairing::{Index, Places};
use crate::cty::Cty;
use crate::edge::joined;

pub fn propose(block: &Block, prior: &Cty, config: &Cty) -> Cty {
    if !matches!((prior, config), (Cty::Map(_), Cty::Map(_))) {
        return config.clone();
    }
    let field = |(name, field): (&String, &Field)| {
        let value = propose_field(field, prior.field(name), config.field(name));
        (name.clone(), value)
    };
    Cty::Map(block.fields.iter().map(field).collect())
}

fn propose_field(field: &Field, prior: &Cty, config: &Cty) -> Cty {
    if field.computed && config.is_null() {
        let was_configured = field.optional && has_configured_leaf(field, prior);
        return if was_configured {
            Cty::Null
        } else {
            prior.clone()
        };
    }
    match field.nested() {
        None => config.clone(),
        Some((Nesting::Single | Nesting::Group, block)) => propose(block, prior, config),
        Some((Nesting::List | Nesting::Map, block)) => {
            config.map(|step, item| propose(block, prior.child(&step).unwrap_or(&Cty::Null), item))
        }
        Some((Nesting::Set, block)) => propose_set(block, prior, config),
    }
}

/// Pairs each item with the first prior one that is still free and could have come from it.
fn propose_set(block: &Block, prior: &Cty, config: &Cty) -> Cty {
    let (Cty::Set(old), Cty::Set(new)) = (prior, config) else {
        return config.clone();
    };
    let mut by_shape: BTreeMap<Places, Index> = BTreeMap::new();
    for (position, item) in old.iter().enumerate() {
        let shape = leaves(block, item, &[]);
        by_shape
            .entry(shape)
            .or_default()
            .items
            .push((position, item));
    }
    let mut is_free = vec![true; old.len()];
    let items = new.iter().map(|item| {
        let partners = by_shape.iter_mut().filter_map(|(shape, index)| {
            let is_set = |place: &&Vec<Step>| item.at(place).is_some_and(|it| !it.is_null());
            let alike = index.agreeing(item, shape.iter().filter(is_set).cloned().collect());
            (alike.iter().copied())
                .find(|&it| is_free[it] && could_come_from(block, &old[it], item))
        });
        let Some(partner) = partners.min() else {
            return item.clone();
        };
        is_free[partner] = false;
        propose(block, &old[partner], item)
    });
    Cty::set(items.collect())
}

/// The places in a prior object that [`could_come_from`] compares whole, where they are configured.
fn leaves(block: &Block, object: &Cty, path: &[Step]) -> Places {
    if !matches!(object, Cty::Map(_)) {
        return vec![path.to_vec()];
    }
    let of_field = |(name, field): (&String, &Field)| {
        let (value, path) = (object.field(name), joined(path, Step::Key(name.clone())));
        match field.nested() {
            None | Some((Nesting::Set, _)) => vec![path],
            Some((Nesting::Single | Nesting::Group, block)) => leaves(block, value, &path),
            Some((Nesting::List | Nesting::Map, block)) => (value.children().into_iter())
                .flat_map(|(step, item)| leaves(block, item, &joined(&path, step)))
                .collect(),
        }
    };
    block.fields.iter().flat_map(of_field).collect()
}

/// Whether a nested attribute holds something that only a configuration can have put there.
fn has_configured_leaf(field: &Field, value: &Cty) -> bool {
    let Some((nesting, block)) = field.nested() else {
        return false;
    };
    let in_object = |object: &Cty| {
        block.fields.iter().any(|(name, field)| {
            let value = object.field(name);
            !value.is_null() && (!field.computed || has_configured_leaf(field, value))
        })
    };
    match nesting {
        Nesting::Single | Nesting::Group => in_object(value),
        _ => value.children().iter().any(|(_, item)| in_object(item)),
    }
}

/// Whether `prior` differs from `config` only in computed attributes that `config` leaves null.
fn could_come_from(block: &Block, prior: &Cty, config: &Cty) -> bool {
    if !matches!((prior, config), (Cty::Map(_), Cty::Map(_))) {
        return prior == config;
    }
    block.fields.iter().all(|(name, field)| {
        let (prior, config) = (prior.field(name), config.field(name));
        match field.nested() {
            _ if prior == config => true,
            // There is no pairing the items of a set within a set.
            _ if matches!(prior, Cty::Set(_)) => false,
            _ if config.is_null() => field.computed,
            None | Some((Nesting::Set, _)) => false,
            Some((Nesting::Single | Nesting::Group, block)) => {
                could_come_from(block, prior, config)
            }
            Some((Nesting::List | Nesting::Map, block)) => {
                prior.children().iter().all(|(step, old)| {
                    let item = config.child(step);
                    item.is_some_and(|item| could_come_from(block, old, item))
                })
            }
        }
    })
}
