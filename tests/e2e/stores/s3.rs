//! Leases, fencing, snapshots and damage on S3.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use pentaform_runtime::state::{StateError, Store};
use pentaform_store_s3::{Address, MOST_OBJECTS, S3Store};

use super::bucket::{Bucket, store_at, variables};
use super::{Kind, Site, batch, fails_with, wait_until};

/// A locked store that will not renew its lease while the test lasts, as if it had stalled.
fn stalled(bucket: &Bucket) -> S3Store {
    let mut store = bucket.store("the stalled run");
    store.lease = Duration::from_secs(3600);
    store.lock().unwrap();
    store
}

#[test]
fn a_lease_is_renewed_in_the_background() {
    let bucket = Bucket::create("renewal");
    let mut store = bucket.store("the owner");
    store.lease = Duration::from_secs(2);
    store.lock().unwrap();
    let first = bucket.head();
    wait_until(|| bucket.head()["writes"].as_u64() > first["writes"].as_u64().map(|n| n + 1));
    assert_eq!(bucket.head()["lease"], first["lease"]);
    store.commit(&batch(&[("a", Some("1"))])).unwrap();
    drop(store);
    assert!(bucket.head()["lease"].is_null());
}

#[test]
fn a_run_that_lost_its_lease_cannot_write() {
    let bucket = Bucket::create("fencing");
    let mut old = stalled(&bucket);
    old.commit(&batch(&[("a", Some("old"))])).unwrap();
    old.commit(&batch(&[("b", Some("old"))])).unwrap();
    let mut new = bucket.store("the new run");
    fails_with(new.lock(), "in use by the stalled run, since 20");
    bucket.set_lease(0);
    wait_until(|| new.lock().is_ok());

    let late = batch(&[("a", Some("late"))]);
    fails_with(old.commit(&late), "the new run took the stack");
    new.commit(&batch(&[("b", Some("new"))])).unwrap();
    fails_with(old.erase(), "the new run took the stack");
    // Neither its last snapshot nor its release takes effect.
    drop(old);
    assert_eq!(bucket.head()["lease"]["holder"], "the new run");
    let entries = bucket.store("a reader").load().unwrap();
    assert_eq!(Vec::from_iter(entries.values()), ["old", "new"]);
}

#[test]
fn a_write_whose_answer_was_lost_is_not_taken_for_a_lost_lease() {
    let bucket = Bucket::create("lost-answer");
    let mut store = stalled(&bucket);
    let mut renewed = bucket.head();
    renewed["writes"] = 2.into();
    bucket.put("head.json", &renewed.to_string());
    store.commit(&batch(&[("a", Some("1"))])).unwrap();
    assert_eq!(bucket.head()["writes"], 3);
    assert_eq!(bucket.store("a reader").load().unwrap()["a"], "1");
}

#[test]
fn the_journal_is_compacted() {
    let bucket = Bucket::create("compaction");
    let mut store = stalled(&bucket);
    for number in 0..MOST_OBJECTS + 2 {
        let entry = batch(&[(&number.to_string(), Some("x"))]);
        store.commit(&entry).unwrap();
    }
    let count = || bucket.store("a reader").load().unwrap().len();
    assert_eq!((bucket.data().len(), count()), (2, MOST_OBJECTS + 2));
    drop(store);
    assert_eq!((bucket.data().len(), count()), (1, MOST_OBJECTS + 2));
}

#[test]
fn any_object_that_is_missing_or_cut_short_is_damage() {
    let bucket = Bucket::create("damage");
    let mut store = stalled(&bucket);
    for name in ["a", "b", "c"] {
        store.commit(&batch(&[(name, Some("1"))])).unwrap();
    }
    let mut names = bucket.data();
    names.push("head.json".to_owned());
    assert_eq!(names.len(), 4);
    let mut reader = bucket.store("a reader");
    for name in &names {
        let whole = bucket.get(name);
        for content in [None, Some(""), Some(&whole[..whole.len() / 2]), Some("{}")] {
            match content {
                Some(content) => bucket.put(name, content),
                None => bucket.delete(name),
            }
            let read = reader.load();
            assert!(matches!(read, Err(StateError::Damaged { .. })), "{read:?}");
            fails_with(read, name);
        }
        bucket.put(name, &whole);
    }
    assert_eq!(reader.load().unwrap().len(), 3);
    bucket.put("head.json", r#"{"format": 2}"#);
    fails_with(reader.load(), "upgrade Pentaform");
}

#[test]
fn reading_writes_nothing_and_needs_no_lock() {
    let site = Site::new("read-only", Kind::S3);
    let bucket = site.bucket.as_ref().unwrap();
    site.project.run("up --yes");
    let _owner = stalled(bucket);
    let before = bucket.writes();
    assert!(before > 2);
    site.project.run("preview --expect-no-changes");
    for command in ["output", "state list", "stack history", "stack export"] {
        site.project.run(command);
    }
    assert_eq!(bucket.writes(), before);
}

#[test]
fn no_key_is_made_unasked_for_a_shared_store() {
    let mut site = Site::new("no-key", Kind::S3);
    site.project.env.push(("PENTAFORM_KEY", String::new()));
    assert!(!site.start_up("up.log").wait().unwrap().success());
    let said = site.read("up.log");
    assert!(said.contains("pentaform key new"), "{said}");
    assert!(!site.project.dir.join(".home/config/key.txt").exists());
    assert!(site.store().load().unwrap().is_empty());
}

#[test]
fn a_wrong_address_is_an_error_and_no_empty_stack() {
    let mut missing = store_at("s3://no-such-bucket/x", None, "").unwrap();
    fails_with(missing.load(), "NoSuchBucket");
    for url in [
        "bucket/x",
        "gs://bucket",
        "s3://",
        "s3://a b/x",
        "s3://../x",
    ] {
        fails_with(store_at(url, None, ""), "s3://bucket/prefix");
    }
    fails_with(store_at("s3://bucket/a/../b", None, ""), "..");
    let bare = Some("127.0.0.1".to_owned());
    fails_with(store_at("s3://bucket", bare, ""), "no https:// or http://");

    let address = Address {
        url: "s3://bucket".to_owned(),
        endpoint: None,
        region: None,
        project: "shop".to_owned(),
        stack: "dev".to_owned(),
    };
    let endpoints = (variables().into_iter()).filter(|(name, _)| name.contains("ENDPOINT"));
    let endpoints = endpoints.map(|(name, value)| (name.to_owned(), value));
    let anonymous = S3Store::new(&address, endpoints, String::new());
    fails_with(anonymous, "set AWS_ACCESS_KEY_ID");
}

#[test]
fn a_server_that_ignores_conditions_is_refused() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    // An empty bucket that accepts every write.
    std::thread::spawn(move || {
        for mut socket in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&socket).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) = match &request[0] {
                line if line.contains("list-type") => (200, "<ListBucketResult/>"),
                line if line.starts_with("GET") => (404, ""),
                _ => (200, ""),
            };
            let headers = "ETag: \"1\"\r\nConnection: close";
            write!(socket, "HTTP/1.1 {status} -\r\n{headers}\r\n\r\n{body}").unwrap();
        }
    });
    let mut store = store_at("s3://bucket", Some(endpoint), "").unwrap();
    fails_with(store.lock(), "ignores conditional writes");
}
