//! Changes and checks of one value that need to know which of its parts are blocks.

use pentaform_runtime::Step;
use pentaform_schema::import::terraform::{Block, Content, Field, Nesting};

use crate::cty::Cty;
use crate::edge::joined;

/// A place in a value, by Terraform's names, and what is wrong there.
pub type Fault = (Vec<Step>, String);

/// `object` with `change` applied to each field, innermost first.
pub fn rewrite(block: &Block, object: &Cty, change: &impl Fn(&Field, Cty) -> Cty) -> Cty {
    if !matches!(object, Cty::Map(_)) {
        return object.clone();
    }
    let field = |(name, field): (&String, &Field)| {
        let value = object.field(name);
        let value = match field.nested() {
            None => value.clone(),
            Some((Nesting::Single | Nesting::Group, inner)) => rewrite(inner, value, change),
            Some((_, inner)) => value.map(|_, item| rewrite(inner, item, change)),
        };
        (name.clone(), change(field, value))
    };
    Cty::Map(block.fields.iter().map(field).collect())
}

/// Only a single block can be null: other absent blocks are empty.
pub fn with_empty_blocks(block: &Block, object: &Cty) -> Cty {
    rewrite(block, object, &|field, value| match &field.content {
        Content::Blocks { nesting, block, .. } if value.is_null() => match nesting {
            Nesting::Single => Cty::Null,
            Nesting::List => Cty::List(Vec::new()),
            Nesting::Set => Cty::Set(Vec::new()),
            Nesting::Map => Cty::Map(Default::default()),
            Nesting::Group => with_empty_blocks(block, &Cty::Map(Default::default())),
        },
        _ => value,
    })
}

/// Terraform sends a list of blocks as unknown, but never one block in it.
pub fn without_unknown_blocks(block: &Block, object: &Cty) -> Cty {
    rewrite(
        block,
        object,
        &|field, value| match has_unknown_block(field, &value) {
            true => Cty::Unknown,
            false => value,
        },
    )
}

pub fn has_unknown_block(field: &Field, value: &Cty) -> bool {
    let Content::Blocks { nesting, .. } = field.content else {
        return false;
    };
    !matches!(nesting, Nesting::Single | Nesting::Group)
        && value.children().iter().any(|(_, it)| **it == Cty::Unknown)
}

/// Even where the schema does not say so, the legacy SDK may fill in what is not configured.
pub fn with_unset_unknown(block: &Block, object: &Cty) -> Cty {
    rewrite(block, object, &|field, value| {
        let is_blocks = matches!(field.content, Content::Blocks { .. });
        match value.is_null() || is_blocks && value.children().is_empty() {
            true => Cty::Unknown,
            false => value,
        }
    })
}

pub fn without_write_only(block: &Block, object: &Cty) -> Cty {
    rewrite(block, object, &|field, value| match field.write_only {
        true => Cty::Null,
        false => value,
    })
}

/// Leaves only what a configuration can hold.
pub fn without_read_only(block: &Block, object: &Cty) -> Cty {
    rewrite(
        block,
        object,
        &|field, value| match field.is_configurable() {
            true => value,
            false => Cty::Null,
        },
    )
}

/// Whether `path` leads to, or into, a write-only attribute.
pub fn is_write_only(block: &Block, path: &[Step]) -> bool {
    let [Step::Key(name), rest @ ..] = path else {
        return false;
    };
    block.fields.get(name).is_some_and(|field| {
        field.write_only
            || match field.nested() {
                None => false,
                Some((Nesting::Single | Nesting::Group, inner)) => is_write_only(inner, rest),
                Some((_, inner)) => is_write_only(inner, rest.get(1..).unwrap_or_default()),
            }
    })
}

/// Blocks that are given too few or too many times. Providers leave this check to their caller.
pub fn miscounted(block: &Block, object: &Cty, path: &[Step]) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (name, field) in &block.fields {
        let Content::Blocks {
            nesting,
            block,
            min_items: min,
            max_items: max,
        } = &field.content
        else {
            continue;
        };
        let (value, path) = (object.field(name), joined(path, Step::Key(name.clone())));
        if matches!(value, Cty::Null | Cty::Unknown) {
            continue;
        }
        if matches!(nesting, Nesting::Single | Nesting::Group) {
            faults.extend(miscounted(block, value, &path));
            continue;
        }
        let items = value.children();
        let count = items.len();
        // Items of a set that hold unknowns may turn out to be the same one.
        let may_shrink = *nesting == Nesting::Set && !value.is_known();
        if count < *min {
            faults.push((
                path.clone(),
                format!("needs at least {min}, but has {count}"),
            ));
        } else if *max > 0 && count > *max && !may_shrink {
            faults.push((
                path.clone(),
                format!("takes at most {max}, but has {count}"),
            ));
        }
        for (step, item) in items {
            let found = miscounted(block, item, &joined(&path, step));
            // A set's items are in our order, not the program's, so the path stops at the set.
            faults.extend(found.into_iter().map(|(inner, message)| {
                match (nesting, inner.last()) {
                    (Nesting::Set, Some(Step::Key(name))) => {
                        (path.clone(), format!("`{name}` in one of these {message}"))
                    }
                    _ => (inner, message),
                }
            }));
        }
    }
    faults
}

/// `value` with what `prior` has at `path`, where `value` has such a place. A map's entry is added
/// or removed to match.
pub fn with_prior_at(value: &Cty, prior: &Cty, path: &[Step]) -> Cty {
    match (path, value) {
        ([], _) => prior.clone(),
        ([Step::Key(key)], Cty::Map(entries)) => {
            let mut entries = entries.clone();
            match prior.child(&path[0]) {
                Some(old) => entries.insert(key.clone(), old.clone()),
                None if matches!(prior, Cty::Map(_)) => entries.remove(key),
                None => None,
            };
            Cty::Map(entries)
        }
        ([first, rest @ ..], _) => value.map(|step, child| match prior.child(first) {
            Some(old) if step == *first => with_prior_at(child, old, rest),
            _ => child.clone(),
        }),
    }
}
