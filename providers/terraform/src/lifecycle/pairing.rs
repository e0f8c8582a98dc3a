//! Finds the items of a set that may be a value's partner, without trying each.

use std::collections::BTreeMap;

use pentaform_runtime::Step;

use crate::cty::Cty;

pub type Places = Vec<Vec<Step>>;

/// Positions, by what the items there have at some places.
type Table<'a> = BTreeMap<Vec<Option<&'a Cty>>, Vec<usize>>;

/// A set's items differ in their values far more than in which places they leave open, so it needs
/// few tables.
#[derive(Default)]
pub struct Index<'a> {
    /// Each with its position in the set.
    pub items: Vec<(usize, &'a Cty)>,
    tables: BTreeMap<Places, Table<'a>>,
}

impl<'a> Index<'a> {
    /// The positions, in order, of the items that equal `value` at all of `places`.
    pub fn agreeing(&mut self, value: &'a Cty, places: Places) -> &[usize] {
        let key = |of: &'a Cty, places: &Places| Vec::from_iter(places.iter().map(|it| of.at(it)));
        let wanted = key(value, &places);
        let table = self.tables.entry(places).or_insert_with_key(|places| {
            let mut table = Table::new();
            for (position, item) in &self.items {
                table.entry(key(item, places)).or_default().push(*position);
            }
            table
        });
        table.get(&wanted).map_or(&[], Vec::as_slice)
    }
}
