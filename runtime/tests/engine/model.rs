//! Draws programs, edits, options and failures, and holds state to the fake world after each run.
//! `PENTAFORM_MODEL_SEEDS` sets how many histories are tried.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_runtime::state::{Operation, Record, Status};
use pentaform_runtime::{Resolution, Scope, Value, revealed};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes};
use crate::world::Mishap;

const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

/// Each reference is to a resource earlier in the program, by name; one that is not is left out.
#[derive(Debug, Clone, Default)]
struct Spec {
    name: &'static str,
    zone: u8,
    size: u8,
    /// `base`, `link`, `dependsOn`, `parent`, and the resource in whose callback it is declared.
    references: [Option<&'static str>; 5],
    create_first: bool,
    has_key: bool,
    alias: Option<&'static str>,
}

fn pick<T: Copy>(rng: &mut impl Rng, from: &[T]) -> T {
    from[rng.random_range(0..from.len())]
}

fn edit(rng: &mut impl Rng, specs: &mut Vec<Spec>) {
    let name = pick(rng, &NAMES);
    let Some(position) = specs.iter().position(|spec| spec.name == name) else {
        let references = [0.4, 0.4, 0.2, 0.15, 0.15]
            .map(|odds| rng.random_bool(odds).then(|| pick(rng, &NAMES)));
        let (create_first, has_key) = (rng.random_bool(0.3), rng.random_bool(0.2));
        return specs.push(Spec {
            name,
            references,
            create_first,
            has_key,
            ..Spec::default()
        });
    };
    let other = pick(rng, &NAMES);
    match rng.random_range(0..8) {
        0 => drop(specs.remove(position)),
        1 | 2 => specs[position].zone += 1,
        3 => specs[position].size += 1,
        4 => specs[position].references[rng.random_range(0..5)] = Some(other),
        5 => specs[position].create_first ^= true,
        6 if specs.iter().all(|spec| spec.name != other) => {
            specs[position].name = other;
            specs[position].alias = rng.random_bool(0.7).then_some(name);
        }
        _ => specs.swap(position, 0),
    }
}

fn declare(core: &mut Core, specs: &[Spec]) {
    let mut nodes: BTreeMap<&str, u64> = BTreeMap::new();
    for spec in specs {
        let [base, link, after, parent, behind] =
            spec.references.map(|name| nodes.get(name?).copied());
        let inputs = json!({
            "zone": spec.zone.to_string(),
            "diskSize": spec.size,
            "path": spec.has_key.then(|| format!("{}-{}", spec.name, spec.zone / 2)),
            "base": base.map(|node| core.id(node)),
            "link": link.map(|node| core.id(node)),
        });
        // The engine refuses an alias that takes over what a callback then declares.
        let alias = spec
            .alias
            .filter(|alias| specs.iter().all(|other| other.name != *alias));
        let options = json!({
            "dependsOn": Vec::from_iter(after),
            "parent": parent,
            "createBeforeDelete": spec.create_first,
            "aliases": Vec::from_iter(alias.map(|name| json!({"name": name}))),
        });
        let name = spec.name;
        if let Some(node) = behind {
            let arn = core.get(node, "arn");
            core.apply(arn, move |core, _| {
                core.thing_with(name, inputs, options).into()
            });
        } else {
            nodes.insert(name, core.thing_with(name, inputs, options));
        }
    }
}

/// Does what a user would: looks for the object of each interrupted create.
fn resolve_interrupted(rig: &Rig) {
    for record in rig
        .records()
        .iter()
        .filter(|record| record.intent == Some(Operation::Create))
    {
        let known: Vec<_> = rig
            .records()
            .iter()
            .filter_map(|r| r.id().map(str::to_owned))
            .collect();
        let things = rig.world.cloud().things.clone();
        let is_its = |id: &String| !known.contains(id) || record.values.key.is_some();
        let mut made = things
            .into_iter()
            .filter(|(id, thing)| is_its(id) && thing.name == record.name);
        let found = made.find(|(_, thing)| thing.fields == record.values.inputs);
        rig.resolve(
            record,
            found.map_or(Resolution::Forget, |(id, _)| Resolution::Adopt(id)),
        )
        .unwrap();
    }
}

fn assert_state_agrees_with_world(rig: &Rig) {
    let (records, things) = (rig.records(), rig.world.cloud().things.clone());
    for id in things.keys() {
        assert!(
            records.iter().any(|record| record.id() == Some(id)),
            "{id} is lost"
        );
    }
    let is_shared = |record: &Record| {
        records
            .iter()
            .filter(|other| other.id() == record.id())
            .count()
            > 1
    };
    for record in records
        .iter()
        .filter(|record| record.status() == Status::Ok && !is_shared(record))
    {
        let thing = things
            .get(record.id().unwrap())
            .unwrap_or_else(|| panic!("{record:?} is gone"));
        let mut outputs = revealed(&record.values.object.as_ref().unwrap().outputs);
        outputs.remove("arn");
        assert_eq!(outputs, thing.fields);
    }
}

fn assert_converged(rig: &Rig, specs: &[Spec]) {
    assert_eq!(changes(rig.preview(|core| declare(core, specs))), NOTHING);
    let declared: BTreeSet<String> = specs.iter().map(|spec| spec.name.to_owned()).collect();
    assert_eq!(rig.names(), Vec::from_iter(declared));
    let things = rig.world.cloud().things.clone();
    assert_eq!(things.len(), specs.len());
    let references = things
        .values()
        .flat_map(|thing| ["base", "link"].map(|name| thing.fields.get(name)));
    assert!(
        references
            .flatten()
            .filter_map(Value::as_str)
            .all(|id| things.contains_key(id))
    );
}

fn history(seed: u64, log: &mut Vec<String>) {
    let bytes: Vec<u8> = seed.to_le_bytes().repeat(4);
    let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &bytes);
    let (mut rig, mut specs) = (Rig::default(), Vec::new());
    for round in 0..10 {
        (0..if round == 0 { 8 } else { 3 }).for_each(|_| edit(rng, &mut specs));
        for _ in 0..pick(rng, &[0, 0, 2, 5]) {
            let call = format!(
                "{} {}",
                pick(rng, &["create", "update", "delete"]),
                pick(rng, &NAMES)
            );
            rig.world.fail(
                &call,
                pick(rng, &[Mishap::Refuse, Mishap::Halfway, Mishap::Crash]),
            );
        }
        let (name, dependents) = ([pick(rng, &NAMES)], rng.random_bool(0.5));
        let scope = match rng.random_range(0..10) {
            0 => json!({"targets": name, "targetDependents": dependents}),
            1 => json!({"excludes": name}),
            2 => json!({"replace": name}),
            3 => json!({"refresh": true}),
            _ => Json::Object(Default::default()),
        };
        rig.scope = serde_json::from_value(scope).unwrap();
        rig.parallelism = pick(rng, &[1, 1, 8]);
        rig.continue_on_error = rng.random_bool(0.3);
        let is_destroy = rng.random_bool(0.08);
        let mishaps = rig.world.cloud().mishaps.clone();
        log.push(format!(
            "{specs:?}\n{:?} {mishaps:?} destroy: {is_destroy}",
            rig.scope
        ));

        let outcome = if is_destroy {
            rig.destroy()
        } else {
            rig.up(|core| declare(core, &specs))
        };
        log.push(format!(
            "{:?} -> {:?}",
            rig.world.take_calls(),
            outcome.as_ref().map(drop)
        ));
        let is_plain = std::mem::take(&mut rig.scope) == Scope::default();
        assert!(outcome.is_ok() || !is_plain || !mishaps.is_empty());
        rig.world.mend();
        resolve_interrupted(&rig);
        assert_state_agrees_with_world(&rig);
        if outcome.is_ok() && is_plain && !is_destroy {
            assert_converged(&rig, &specs);
        }
    }
    rig.up(|core| declare(core, &specs)).unwrap();
    assert_converged(&rig, &specs);
    rig.destroy().unwrap();
    assert_eq!(
        (rig.world.names().len(), rig.state().records().count()),
        (0, 0)
    );
}

#[test]
fn state_agrees_with_the_world_through_any_history() {
    let seeds = std::env::var("PENTAFORM_MODEL_SEEDS").map_or(100, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut log = Vec::new();
        let attempt = std::panic::AssertUnwindSafe(|| history(seed, &mut log));
        assert!(
            std::panic::catch_unwind(attempt).is_ok(),
            "seed {seed}:\n{}",
            log.join("\n")
        );
    }
}
