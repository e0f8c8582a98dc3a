//! What works: resolving, downloading, pinning and sharing.

use std::fs;
use std::net::TcpListener;
use std::process::Stdio;

use pentaform_provider_terraform::target;
use serde_json::json;

use super::server::{Registry, VERSIONS, file};
use super::*;

#[test]
fn a_fresh_clone_provisions_with_the_pinned_version_and_then_needs_no_network() {
    let registry = Registry::start();
    let binary = fs::read(real_provider()).unwrap();
    let zip = zipped(&[("LICENSE.txt", b"text"), (BINARY, &binary)]);
    registry.publish("3.9.0", zip.clone());
    for version in ["3.1.0", "4.0.0", "3.11.0-beta1", "nightly"] {
        registry.list(version, "5.0");
    }
    registry.list("3.12.0", "7.0");

    let author = User::of(&registry.url);
    let added = author.run(ADD);
    let lines: Vec<&str> = added.stderr.lines().collect();
    assert_eq!(lines.len(), 2, "{added}");
    assert!(lines[0].starts_with("Downloading acme/random 3.9.0 (") && lines[0].ends_with(" MiB)"));
    assert!(lines[1].starts_with("Verified acme/random 3.9.0, signed by the key "));
    assert_eq!(added.success(), "Added random 3.9.0.\n");
    let asked = registry.asked();
    assert_eq!(asked.iter().filter(|path| *path == VERSIONS).count(), 1);
    let hashes = [
        (target(), pinned(&binary)),
        (own_archive_key(), pinned(&zip)),
        (format!("{ELSEWHERE}.zip"), pinned(archive(ELSEWHERE))),
    ];
    assert_eq!(
        author.pin()["hashes"],
        toml::Table::from_iter(hashes).into()
    );

    registry.publish("3.10.0", archive("newer"));
    let colleague = author.colleague(&registry.url);
    colleague.run("up --yes").success();
    assert!(colleague.run("state list").success().contains("pet"));
    assert_eq!(colleague.pin(), author.pin());

    assert!(registry.asked().contains(&file("3.9.0", "provider.zip")));
    colleague.run("preview --expect-no-changes").success();
    colleague.run("destroy --yes").success();
    assert_eq!(registry.asked(), [""; 0]);
}

#[test]
fn a_lock_from_another_platform_pins_what_this_one_downloads() {
    let registry = Registry::with_a_release();
    let author = User::of(&registry.url);
    author.run(ADD).success();
    let whole = author.pin();
    author.forget_hash(&target());

    let colleague = author.colleague(&registry.url);
    colleague.run("install").success();
    assert_eq!(colleague.pin(), whole);

    // It is signed as well as the first was.
    registry.publish("3.9.0", archive("second"));
    let late = author.colleague(&registry.url);
    let refusal =
        "the registry's archive of acme/random 3.9.0 is not the one that pentaform.lock pins";
    late.fails("install", refusal);
    assert!(late.cached_binaries().is_empty());
    assert_eq!(late.pin(), author.pin());
}

#[test]
fn processes_that_share_a_cache_download_once() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    let start = |number: usize| {
        let import = format!("schema import terraform acme/random --name r --out {number}.json");
        let mut command = user.command(&import);
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        command.spawn().unwrap()
    };
    for child in [0, 1, 2].map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(user.sandbox.read("0.json"), user.sandbox.read("2.json"));
    let asked = registry.asked();
    assert_eq!(
        asked
            .iter()
            .filter(|it| it.ends_with("/provider.zip"))
            .count(),
        1
    );
}

#[test]
fn what_an_interrupted_run_left_is_not_used() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    user.run(ADD).success();
    let binary = user.cached_binaries().remove(0);
    fs::write(&binary, "#!/bi").unwrap();
    fs::remove_file(binary.parent().unwrap().with_file_name("binary.sha256")).unwrap();
    user.run("install").success();
    assert_eq!(fs::read_to_string(binary).unwrap(), launcher("first"));
}

#[test]
fn an_address_with_a_host_keeps_to_that_registry() {
    let registry = Registry::with_a_release();
    let user = User::of(&registry.url);
    let address = format!("{}/acme/random", registry.url.replace("http://", ""));
    let import = format!("schema import terraform {address} --name random --out random.json");
    user.run(&import).success();
    assert!(
        user.sandbox
            .read("random.json")
            .contains(&format!("\"source\": \"{address}\""))
    );
    user.run("add schema:random.json").success();
    assert_eq!(
        user.pin()["hashes"][&own_archive_key()],
        pinned(archive("first"))
    );
    registry.asked();
    user.run("install").success();

    let hangs_up = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = hangs_up.local_addr().unwrap();
    std::thread::spawn(move || hangs_up.accept().map(drop));
    let add = format!("add terraform:{host}/acme/random");
    user.fails(
        &add,
        &format!("cannot get https://{host}/.well-known/terraform.json"),
    );
    User::of("off").fails(&add, "because PENTAFORM_REGISTRY is `off`");
    assert_eq!(registry.asked(), [""; 0]);
}

#[test]
fn a_token_goes_to_the_registry_and_not_to_its_files() {
    let registry = Registry::with_a_release();
    registry.site().token = Some("sesame");
    registry.edit(VERSIONS, |it| {
        it["warnings"] = json!(["It has\u{1b}moved."])
    });
    let user = User::of(&registry.url);
    user.fails(
        ADD,
        "401 Unauthorized; a private registry's token goes in TF_TOKEN_127_0_0_1",
    );
    let mut add = user.command(ADD);
    let added = user.sandbox.finish(add.env("TF_TOKEN_127_0_0_1", "sesame"));
    assert!(
        added.stderr.contains("says of acme/random: It has moved."),
        "{added}"
    );
    added.success();
    let site = registry.site();
    let files = site
        .requests
        .iter()
        .filter(|it| it.0.starts_with("/releases/"));
    assert_eq!(files.map(|it| it.1).collect::<Vec<_>>(), [false; 4]);
}

#[test]
fn what_a_registry_lacks_is_named() {
    let registry = Registry::with_a_release();
    registry.list("3.8.0", "5.0");
    let user = User::of(&registry.url);
    for (source, cause) in [
        ("acme/rondom", "has no provider acme/rondom"),
        (
            "acme/random@4",
            "no version for acme/random@4; its newest are 3.9.0, 3.8.0",
        ),
        (
            "acme/random@3.8.0",
            "has no build of acme/random 3.8.0 for ",
        ),
    ] {
        user.fails(&format!("add terraform:{source}"), cause);
    }
    registry.put(VERSIONS, "<html>");
    user.fails(ADD, "versions: no registry answers so");
    registry.site().files.clear();
    user.fails(ADD, "has no provider registry");
    assert!(!user.sandbox.read("pentaform.toml").contains("acme"));
}

#[test]
fn a_token_does_not_follow_redirects_to_another_host() {
    let registry = Registry::with_a_release();
    let elsewhere = registry.url.replace("127.0.0.1", "localhost");
    let discovery = "/.well-known/terraform.json";
    let hops = [
        (discovery, format!("{elsewhere}/first")),
        ("/first", "/second".to_owned()),
    ];
    let hops = hops.map(|(from, to)| (from.to_owned(), to));
    registry.site().redirects.extend(hops);
    registry.put("/second", r#"{"providers.v1": "/v1/providers/"}"#);
    let user = User::of(&registry.url);
    let mut add = user.command(ADD);
    let added = user.sandbox.finish(add.env("TF_TOKEN_127_0_0_1", "sesame"));
    added.success();
    let mut requests = std::mem::take(&mut registry.site().requests);
    requests.retain(|(_, has_token)| *has_token);
    assert_eq!(requests, [(discovery.to_owned(), true)]);
}
