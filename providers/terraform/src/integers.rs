//! Finds out which of a provider's numbers are integers, for the importer's tables.
//!
//! Terraform has one type of number, but both plugin SDKs refuse a fraction in an integer when
//! they validate, and quote it. So each attribute is offered a fraction of its own. Only such a
//! refusal counts: where validation says nothing, the attribute stays a number.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pentaform_schema::import::terraform::{Block, Content, PROVIDER_CONFIG, Type, integer_key};

use crate::cty::{Cty, Number};
use crate::lifecycle::with_empty_blocks;
use crate::plugin::{Plugin, TypeSchema, proto};
use crate::{Binary, Cache, Error};

const REFUSALS: [&str; 2] = ["must be a whole number", "is not an integer"];

/// Validation slows down far faster than a configuration grows.
const BATCH: usize = 16;

/// The names from a type down to one of its numbers.
type Place<'a> = Vec<&'a str>;

type Validate<'a> = &'a dyn Fn(proto::DynamicValue) -> Result<Vec<proto::Diagnostic>, Error>;

/// The keys of the integers in each type that `is_wanted`. The provider is never configured, so
/// it needs no credentials and calls no service.
pub fn find_integers(
    cache: &Cache,
    binary: &Binary,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<BTreeMap<String, BTreeSet<String>>, Error> {
    let schemas = cache.schemas(binary)?;
    let plugin = Plugin::start(binary, Path::new("."))?;
    let mut verdicts = BTreeMap::<String, BTreeMap<String, bool>>::new();
    let mut survey = |schema: TypeSchema, validate: Validate| {
        let verdicts = verdicts.entry(schema.name.clone()).or_default();
        Probe { schema, validate }.survey(verdicts)
    };
    if is_wanted(PROVIDER_CONFIG) {
        survey(schemas.config()?, &|config| {
            Ok(plugin.call(proto::ValidateProvider { config })?.diagnostics)
        })?;
    }
    for name in schemas.reply.resources.keys().filter(|it| is_wanted(it)) {
        survey(schemas.resource(name)?, &|config| {
            let request = proto::ValidateResource {
                type_name: name.clone(),
                config,
                capabilities: proto::CAPABILITIES,
            };
            Ok(plugin.call(request)?.diagnostics)
        })?;
    }
    for name in schemas.reply.data_sources.keys().filter(|it| is_wanted(it)) {
        survey(schemas.data_source(name)?, &|config| {
            let type_name = name.clone();
            let request = proto::ValidateData { type_name, config };
            Ok(plugin.call(request)?.diagnostics)
        })?;
    }
    let tables = verdicts.into_iter().filter_map(|(name, verdicts)| {
        let integers = verdicts.into_iter().filter(|(_, is_integer)| *is_integer);
        let keys: BTreeSet<String> = integers.map(|(key, _)| key).collect();
        (!keys.is_empty()).then_some((name, keys))
    });
    Ok(tables.collect())
}

struct Probe<'a> {
    schema: TypeSchema,
    validate: Validate<'a>,
}

impl Probe<'_> {
    /// A key is an integer's only if every place that has it refuses a fraction.
    fn survey(&self, verdicts: &mut BTreeMap<String, bool>) -> Result<(), Error> {
        let mut open = Vec::new();
        numbers_in_block(&self.schema.block, &[], &mut open);
        for place in &open {
            verdicts.entry(integer_key(place)).or_insert(true);
        }
        // One error can hide others, so ask again without the places that are settled.
        while !open.is_empty() {
            let before = open.len();
            let batches = open.chunks(BATCH).map(|batch| self.not_refused(batch));
            open = batches.collect::<Result<Vec<_>, _>>()?.concat();
            if open.len() == before {
                break;
            }
        }
        // Places that exclude each other are looked at only when given alone.
        for place in open {
            let key = integer_key(&place);
            if verdicts[&key] && !self.not_refused(&[place])?.is_empty() {
                verdicts.insert(key, false);
            }
        }
        Ok(())
    }

    fn not_refused<'p>(&self, places: &[Place<'p>]) -> Result<Vec<Place<'p>>, Error> {
        let TypeSchema { block, ty, .. } = &self.schema;
        let fractions: Vec<String> = (0..places.len()).map(|at| format!("{at}.5")).collect();
        // Other attributes are unknown, which satisfies any rule that they be set.
        let attributes = block.fields.iter().map(|(name, field)| {
            let is_open = field.is_configurable() && field.nested().is_none();
            (name.clone(), if is_open { Cty::Unknown } else { Cty::Null })
        });
        let mut config = Cty::Map(attributes.collect());
        for (place, fraction) in places.iter().zip(&fractions) {
            put(&mut config, ty, place, fraction);
        }
        let diagnostics = (self.validate)(with_empty_blocks(block, &config).encode())?;
        let texts: Vec<String> = diagnostics.iter().map(proto::Diagnostic::text).collect();
        let quoted: BTreeSet<&str> = texts
            .iter()
            .flat_map(|text| text.lines())
            .filter(|line| REFUSALS.iter().any(|words| line.contains(words)))
            .flat_map(|line| line.split(|c: char| !c.is_ascii_digit() && c != '.'))
            .map(|number| number.trim_end_matches('.'))
            .collect();
        let offers = places.iter().zip(&fractions);
        let accepted = offers.filter(|(_, fraction)| !quoted.contains(fraction.as_str()));
        Ok(accepted.map(|(place, _)| place.clone()).collect())
    }
}

fn numbers_in_block<'a>(block: &'a Block, parent: &[&'a str], found: &mut Vec<Place<'a>>) {
    for (name, field) in block.fields.iter().filter(|(_, it)| it.is_configurable()) {
        let place = [parent, &[name]].concat();
        match &field.content {
            Content::Value(ty) => numbers_in_type(ty, place, found),
            Content::Attributes(_, block) | Content::Blocks { block, .. } => {
                numbers_in_block(block, &place, found);
            }
        }
    }
}

fn numbers_in_type<'a>(ty: &'a Type, place: Place<'a>, found: &mut Vec<Place<'a>>) {
    match ty {
        Type::Number => found.push(place),
        Type::List(item) | Type::Set(item) | Type::Map(item) => numbers_in_type(item, place, found),
        Type::Object(types) => {
            for (name, ty) in types {
                numbers_in_type(ty, [&place[..], &[name]].concat(), found);
            }
        }
        _ => {}
    }
}

/// Writes `fraction` at `place`, making one item of each collection on the way.
fn put(value: &mut Cty, ty: &Type, place: &[&str], fraction: &str) {
    if matches!(value, Cty::Null | Cty::Unknown) {
        *value = match ty {
            Type::Object(types) => {
                Cty::Map(types.keys().map(|it| (it.clone(), Cty::Null)).collect())
            }
            Type::Map(_) => Cty::Map([("key".to_owned(), Cty::Null)].into()),
            Type::List(_) | Type::Set(_) => Cty::sequence(ty, vec![Cty::Null]),
            _ => Number::parse(fraction).map_or(Cty::Null, Cty::Number),
        };
    }
    match (value, ty, place) {
        (Cty::Map(fields), Type::Object(types), [name, rest @ ..]) => {
            let field = fields.entry((*name).to_owned()).or_default();
            put(field, &types[*name], rest, fraction);
        }
        (Cty::Map(entries), Type::Map(item), _) => {
            entries
                .values_mut()
                .for_each(|it| put(it, item, place, fraction));
        }
        (Cty::List(items) | Cty::Set(items), Type::List(item) | Type::Set(item), _) => {
            put(&mut items[0], item, place, fraction);
        }
        _ => {}
    }
}
