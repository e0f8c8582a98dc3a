//! The contents of assets and archives, as part of a resource's inputs.

use std::sync::Arc;
use std::thread;

use serde_json::json;
use sha2::{Digest, Sha256};
use tiny_http::{Response, Server};

use super::{step, take_calls, with_depot};

/// Of the same three files in the tar that Go's `archive/tar` writes, as Pulumi hashes an archive.
const GO_TAR: &str = "ac0172665291526acc868099998ad38f62b462904fc2eaed20eb66fc73049318";

fn sha256(text: &str) -> String {
    pentaform_runtime::plugin::hex(&Sha256::digest(text))
}

#[test]
fn changed_contents_are_a_change() {
    let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
    let url = format!("http://{}/file", server.server_addr());
    let serving = server.clone();
    thread::spawn(move || {
        for request in serving.incoming_requests() {
            request.respond(Response::from_string("afar")).unwrap();
        }
    });
    let program = format!(
        "members = {{'readme': pf.StringAsset('hello'), 'site': pf.FileArchive('site')}}\n\
         depot.Parcel('bundle', bundle=pf.AssetArchive(members))\n\
         depot.Parcel('file', content=pf.FileAsset('notes.txt'))\n\
         depot.Parcel('remote', content=pf.RemoteAsset('{url}'))\n\
         depot.Parcel('secret', content=pf.StringAsset(pf.secret('a-secret-text')))\n\
         made = host.File('made', path='made.txt', content='later')\n\
         depot.Parcel('later', content=pf.FileAsset(made.path))"
    );
    let mut project = with_depot("pulumi-assets", &program);
    project.env.push(("NO_PROXY", "127.0.0.1".to_owned()));
    project.write("notes.txt", "first");
    project.write("site/index.html", "one");
    project.write(&format!("site/{}/deep.txt", "d".repeat(120)), "deep");
    let ran = project.run("up --yes");
    assert!(
        !ran.text().contains(&sha256("a-secret-text")),
        "{}",
        ran.text()
    );
    let calls = take_calls(&project);
    let sent = |name: &str| &calls.iter().find(|it| it["name"] == name).unwrap()["properties"];
    assert_eq!(sent("bundle")["bundle"]["hash"], GO_TAR);
    assert_eq!(sent("file")["content"]["hash"], sha256("first"));
    assert_eq!(sent("remote")["content"]["hash"], sha256("afar"));
    assert_eq!(sent("later")["content"]["hash"], sha256("later"));
    assert_eq!(sent("secret")["content"]["value"]["text"], "a-secret-text");

    project.write("notes.txt", "second");
    project.write("site/index.html", "two");
    let plan = project.event("preview", "plan");
    let names = ["bundle", "file", "remote", "secret", "later"];
    let actions = names.map(|name| step(&plan, name)["action"].clone());
    assert_eq!(actions, ["update", "update", "same", "same", "same"]);
    let shown = json!({"hash": sha256("second"), "path": "notes.txt"});
    assert_eq!(step(&plan, "file")["differences"][0]["new"], shown);
    server.unblock();
}
