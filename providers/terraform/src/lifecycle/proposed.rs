//! The proposed new state: the configuration, with prior values for what the provider computes.

use pentaform_schema::import::terraform::{Block, Field, Nesting};

use crate::cty::Cty;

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
        Some((Nesting::Set, block)) => {
            let mut unused = prior.children();
            config.map(|_, item| {
                let partner = unused
                    .iter()
                    .position(|(_, old)| could_come_from(block, old, item));
                let old = partner.map_or(&Cty::Null, |position| unused.remove(position).1);
                propose(block, old, item)
            })
        }
    }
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
