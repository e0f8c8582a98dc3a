//! Each link in the chain from a signing key to the binary that runs.

use std::cell::RefCell;
use std::fs;

use pentaform_provider_terraform as terraform;
use serde_json::json;

use super::server::{Registry, file, offer, public_key};
use super::*;

/// Of the key in `gpg/`, whose files GnuPG 2.2 and Info-ZIP made. It is RSA, signs with a subkey as
/// HashiCorp's does, and expired in 2020.
const FINGERPRINT: &str = "0138ECA7DD30B8C8CFDDDA6CD98A75D2A18B7902";

fn set_keys(registry: &Registry, keys: &[&str]) {
    let keys: Vec<_> = keys.iter().map(|key| json!({"ascii_armor": key})).collect();
    registry.edit(&offer("3.9.0"), |it| {
        it["signing_keys"]["gpg_public_keys"] = keys.into()
    });
}

#[test]
fn gnupgs_signature_counts_until_its_key_is_revoked() {
    let registry = Registry::start();
    registry.publish("3.9.0", include_bytes!("gpg/provider.zip").into());
    registry.put(
        &file("3.9.0", "SHA256SUMS"),
        include_bytes!("gpg/SHA256SUMS"),
    );
    registry.put(
        &file("3.9.0", "SHA256SUMS.sig"),
        include_bytes!("gpg/SHA256SUMS.sig"),
    );
    let user = User::of(&registry.url);
    for key in [
        include_str!("gpg/revoked.asc"),
        include_str!("gpg/revoked-subkey.asc"),
    ] {
        set_keys(&registry, &[key]);
        user.fails(ADD, &format!("{FINGERPRINT}, has been revoked"));
    }
    set_keys(
        &registry,
        &["no key", &public_key(2), include_str!("gpg/key.asc")],
    );
    let added = user.run(ADD);
    assert!(
        added
            .stderr
            .contains(&format!("signed by the key {FINGERPRINT}")),
        "{added}"
    );
    added.success();
    assert_eq!(user.pin()["hashes"].as_table().unwrap().len(), 5);
}

#[test]
fn a_release_that_fails_a_check_is_refused() {
    type Fault = fn(&Registry);
    let faults: [(Fault, &str); 9] = [
        (
            |it| set_keys(it, &[&public_key(2)]),
            "not signed by any key",
        ),
        (|it| set_keys(it, &[]), "lists no signing key"),
        (
            |it| it.put(&file("3.9.0", "SHA256SUMS.sig"), "gone"),
            "signature cannot be read",
        ),
        (
            |it| {
                it.site()
                    .files
                    .get_mut(&file("3.9.0", "SHA256SUMS"))
                    .unwrap()
                    .push(b'\n')
            },
            "not signed by any key",
        ),
        (
            |it| it.edit(&offer("3.9.0"), |it| it["shasum"] = sha256("other").into()),
            "is not the one in the release's SHA256SUMS",
        ),
        (
            |it| it.put(&file("3.9.0", "provider.zip"), archive("other")),
            "its archive has the SHA-256",
        ),
        (
            |it| drop(it.site().files.remove(&file("3.9.0", "provider.zip"))),
            ".zip: 404 Not Found",
        ),
        (
            |it| {
                let url = it.url.replace("http", "ftp") + "/a.zip?key=hidden";
                it.edit(&offer("3.9.0"), |it| it["download_url"] = url.into());
            },
            "/a.zip: only HTTPS is used",
        ),
        (
            |it| {
                let path = file("3.9.0", "provider.zip");
                it.site().redirects.insert(path.clone(), path);
            },
            "too many redirects",
        ),
    ];
    for (fault, cause) in faults {
        let registry = Registry::with_a_release();
        fault(&registry);
        let user = User::of(&registry.url);
        user.fails(ADD, cause);
        assert!(user.cached_binaries().is_empty(), "{cause}");
        assert!(!user.sandbox.path("pentaform.lock").exists(), "{cause}");
    }
}

#[test]
fn a_registry_that_may_lack_keys_is_still_held_to_those_it_has() {
    let (served, sandbox) = (Registry::with_a_release(), Sandbox::new());
    let mut registry = terraform::Registry::parse(&served.url).unwrap();
    registry.may_lack_keys = true;
    let events = RefCell::new(Vec::new());
    let installer = terraform::Installer {
        cache: terraform::Cache::new(sandbox.path("cache")),
        mirrors: Vec::new(),
        registry: Some(registry),
        report: &|event| events.borrow_mut().push(format!("{event:?}")),
    };
    let wanted = Requirement::parse("acme/random").unwrap();
    let install = || installer.install(&wanted, &Default::default());
    set_keys(&served, &[&public_key(2)]);
    assert!(install().unwrap_err().to_string().contains("not signed"));
    served.edit(&offer("3.9.0"), |it| {
        it["signing_keys"]["gpg_public_keys"] = json!(null)
    });
    assert_eq!(install().unwrap().binary.version, "3.9.0");
    assert!(events.borrow()[0].contains("only its checksums are verified"));
}

#[test]
fn plain_http_is_for_loopback_alone() {
    let parse = terraform::Registry::parse;
    for text in [
        "a.test",
        "https://a.test/tofu",
        "http://localhost:1",
        "http://[::1]:1/",
    ] {
        assert!(!parse(text).unwrap().may_lack_keys, "{text}");
    }
    for text in [
        "http://a.test",
        "http://127.0.0.1.a.test",
        "ftp://127.0.0.1",
    ] {
        assert!(parse(text).unwrap_err().contains("only HTTPS"), "{text}");
    }
}

#[test]
fn a_changed_binary_in_the_cache_is_refused() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    user.run(ADD).success();
    let binary = user.cached_binaries().remove(0);
    fs::write(&binary, launcher("changed")).unwrap();
    user.fails(
        "preview",
        "has changed since it was unpacked; delete that folder",
    );
    fs::remove_dir_all(binary.ancestors().nth(2).unwrap()).unwrap();
    user.run("install").success();
}

#[test]
fn a_damaged_pin_is_named() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    user.run(ADD).success();
    let lock = user.sandbox.read("pentaform.lock");
    for version in ["4.0.0", "../3.9.0"] {
        user.sandbox
            .write("pentaform.lock", lock.replace("3.9.0", version));
        user.fails("install", "which `acme/random@~>3.0` does not allow");
    }
    user.sandbox.write(
        "pentaform.lock",
        lock.replace(&sha256(launcher("first")), ""),
    );
    user.fails("install", "hash of random is not `sha256:` and 64");

    user.sandbox.write(
        "pentaform.lock",
        format!("\u{feff}{}", lock.replace('\n', "\r\n")),
    );
    registry.asked();
    user.run("install").success();
    assert_eq!(registry.asked(), [""; 0]);
}

#[test]
fn another_constraint_keeps_the_hashes_of_the_same_release() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    user.run(ADD).success();
    let lock = user.sandbox.read("pentaform.lock");
    let lock = lock.replace(&sha256(launcher("first")), &sha256(launcher("other")));
    user.sandbox.write("pentaform.lock", lock);
    user.fails(
        "add terraform:acme/random@>=3",
        "is not the one that pentaform.lock pins",
    );
}
