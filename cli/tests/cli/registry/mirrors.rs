//! Filesystem mirrors, and archives that must not be unpacked.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::server::Registry;
use super::*;

const FOLDER: &str = "mirror/mirror.test/acme/random";

fn pack(user: &User, platform: &str, zip: Vec<u8>) {
    let path = format!("{FOLDER}/{}", archive_name("3.9.0", platform));
    user.sandbox.write(&path, zip);
}

fn unpack(user: &User, build: &str) {
    let path = format!("{FOLDER}/3.9.0/{}/{BINARY}", target());
    user.sandbox.write(&path, launcher(build));
    fs::set_permissions(user.sandbox.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn a_packed_mirror_pins_every_platform_that_it_has() {
    let registry = Registry::with_a_release();
    registry.publish("3.10.0", archive("newer"));
    let user = User::of(&registry.url);
    pack(&user, &target(), archive("first"));
    pack(&user, ELSEWHERE, archive(ELSEWHERE));
    assert_eq!(user.run(ADD).success(), "Added random 3.9.0.\n");
    assert_eq!(registry.asked(), [""; 0]);

    let downloader = User::of(&registry.url);
    downloader
        .run("add terraform:acme/random@3.9.0 --only Pet")
        .success();
    assert_eq!(user.pin()["hashes"], downloader.pin()["hashes"]);

    pack(&user, &target(), archive("changed"));
    user.fails("install", ".zip is not the one that pentaform.lock pins");
}

#[test]
fn an_unpacked_mirror_serves_only_where_its_binary_is_pinned() {
    let registry = Registry::with_a_release();
    let author = User::of(&registry.url);
    author.run(ADD).success();
    let offline = author.colleague("off");
    offline.fails("install", "is not installed");
    unpack(&offline, "first");
    offline.run("install").success();

    offline.forget_hash(&target());
    offline.fails(
        "install",
        "was passed over, as only the hash of its zip is pinned",
    );
    offline.forget_hash(&own_archive_key());
    offline.run("install").success();
    assert_eq!(
        offline.pin()["hashes"][&target()],
        pinned(launcher("first"))
    );
}

#[test]
fn a_download_is_held_to_a_binary_that_was_pinned_from_a_mirror() {
    let author = User::of("off");
    unpack(&author, "first");
    author.run(ADD).success();
    let registry = Registry::with_a_release();
    let colleague = author.colleague(&registry.url);
    colleague.run("install").success();
    assert_eq!(
        colleague.pin()["hashes"][&own_archive_key()],
        pinned(archive("first"))
    );

    registry.publish("3.9.0", archive("second"));
    let remedy = format!("remove the `{}` hash", target());
    author.colleague(&registry.url).fails("install", &remedy);
}

/// An archive whose list of entries gives each file this size.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = zipped(&[(BINARY, b"12345678"), ("other", b"12345678")]);
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_bad_archive_is_refused_and_leaves_nothing() {
    let user = User::of("off");
    let outside = user.sandbox.path("outside");
    let beside_the_binary = |name: &str| zipped(&[(BINARY, b""), (name, b"")]);
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink(BINARY, "other", stored()).unwrap();
    let names: Vec<String> = (0..=10_000).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    for (zip, cause) in [
        (
            beside_the_binary("a/../../outside"),
            "leads out of its folder",
        ),
        (
            beside_the_binary(outside.to_str().unwrap()),
            "leads out of its folder",
        ),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (claiming(3 << 30), "over the limit of 4 GiB"),
        (claiming(4), "cannot unpack"),
        (zipped(&many), "over the limit of 10000 files"),
        (
            zipped(&[("README", b"")]),
            "holds no file `terraform-provider-*`",
        ),
        (archive("first")[..60].to_vec(), "cannot unpack"),
    ] {
        pack(&user, &target(), zip);
        user.fails(ADD, cause);
        assert!(
            user.cached_binaries().is_empty() && !outside.exists(),
            "{cause}"
        );
    }
}
