//! What every `Store` must do.

use std::collections::BTreeMap;
use std::sync::Barrier;

use pentaform_runtime::state::StateError;

use super::{Site, batch, fails_with};

crate::on_each_store!(
    commits_add_change_and_remove,
    writing_needs_the_lock,
    one_of_eight_takes_the_lock,
    readers_see_whole_batches,
    erasing_leaves_a_new_stack,
);

fn commits_add_change_and_remove(site: Site) {
    assert_eq!(site.store().load().unwrap(), BTreeMap::new());
    let awkward = "\"\\\n\u{0}é😀".repeat(50_000);
    let mut store = site.locked_store();
    let first = [("a", Some("1")), ("b", Some("2")), ("c/é", Some(&*awkward))];
    store.commit(&batch(&first)).unwrap();
    let second = [("a", Some("3")), ("b", None), ("absent", None)];
    store.commit(&batch(&second)).unwrap();
    let expected = BTreeMap::from([("a".into(), "3".into()), ("c/é".into(), awkward)]);
    assert!(store.load().unwrap() == expected);
    assert!(site.store().load().unwrap() == expected);
    drop(store);
    assert!(site.store().load().unwrap() == expected);

    // A writer that never read keeps what it does not touch.
    let removal = batch(&[("c/é", None)]);
    site.locked_store().commit(&removal).unwrap();
    let left = BTreeMap::from([("a".into(), "3".into())]);
    assert_eq!(site.store().load().unwrap(), left);
}

fn writing_needs_the_lock(site: Site) {
    let entry = batch(&[("a", Some("1"))]);
    fails_with(site.store().commit(&entry), "not locked");
    let mut owner = site.locked_store();
    owner.commit(&entry).unwrap();
    let mut other = site.store();
    fails_with(other.lock(), ", since ");
    fails_with(other.commit(&entry), "not locked");
    fails_with(other.erase(), "not locked");
    drop(owner);
    other.lock().unwrap();
    assert_eq!(other.load().unwrap().len(), 1);
}

fn one_of_eight_takes_the_lock(site: Site) {
    // The first round is for a stack that does not exist yet.
    for round in 0..3 {
        let (mut stores, start) = ([(); 8].map(|()| site.store()), &Barrier::new(8));
        let outcomes = std::thread::scope(|scope| {
            let runners = stores.each_mut().map(|store| {
                scope.spawn(move || {
                    start.wait();
                    store.lock()?;
                    store.commit(&batch(&[(&format!("round {round}"), Some("won"))]))
                })
            });
            runners.map(|runner| runner.join().unwrap())
        });
        let is_refusal = |outcome: &&_| matches!(outcome, Err(StateError::Locked { .. }));
        assert_eq!(
            outcomes.iter().filter(is_refusal).count(),
            7,
            "{outcomes:?}"
        );
        assert_eq!(site.store().load().unwrap().len(), round + 1);
    }
}

fn readers_see_whole_batches(site: Site) {
    let pair = |number: u32| {
        let number = format!("{number:02}");
        batch(&[("a", Some(&number)), ("b", Some(&number))])
    };
    site.locked_store().commit(&pair(0)).unwrap();
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            // On S3 each run ends with a snapshot, which deletes what a reader may be about to get.
            for run in 0..5 {
                let mut store = site.locked_store();
                (1..=2).for_each(|step| store.commit(&pair(run * 2 + step)).unwrap());
            }
        });
        let (mut reader, mut latest) = (site.store(), String::new());
        while !writer.is_finished() {
            let entries = reader.load().unwrap();
            assert_eq!(entries["a"], entries["b"]);
            assert!(entries["a"] >= latest);
            latest.clone_from(&entries["a"]);
        }
    });
    assert_eq!(site.store().load().unwrap()["a"], "10");
}

fn erasing_leaves_a_new_stack(site: Site) {
    let mut store = site.locked_store();
    store.commit(&batch(&[("a", Some("1"))])).unwrap();
    store.commit(&batch(&[("b", Some("2"))])).unwrap();
    store.erase().unwrap();
    assert_eq!(site.store().load().unwrap(), BTreeMap::new());
    store.commit(&batch(&[("c", Some("3"))])).unwrap();
    drop(store);
    assert_eq!(Vec::from_iter(site.store().load().unwrap().keys()), ["c"]);
}
