//! The life of a resource, with the random and local providers.

use std::fs;

use pentaform_runtime::provider::{Change, Outcome};
use pentaform_runtime::{Path, Value};
use serde_json::json;

use crate::support::{Started, problems, properties};

#[test]
fn a_file_is_created_kept_replaced_read_and_deleted() {
    let local = Started::new("hashicorp/local");
    let (provider, path) = (&local.provider, local.dir.path().join("out/a.txt"));
    let inputs = |content: &str| json!({"filename": "out/a.txt", "content": content});
    let first = local.create("File", inputs("one"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "one");
    assert_eq!(first.outputs["filePermission"], "0777".into());
    assert_eq!(first.outputs["contentSha1"].as_str(), first.id.as_deref());

    let same = local.request("File", inputs("one"), Some(&first));
    assert_eq!(provider.plan(&same).unwrap().change, Change::None);

    let mut edit = local.request("File", inputs("two"), Some(&first));
    let planned = provider.plan(&edit).unwrap();
    let (changed, forced_by) = (vec!["content".to_owned()], vec!["content".to_owned()]);
    assert_eq!(planned.change, Change::Replace { changed, forced_by });
    provider.delete(edit.resource, &first, None).unwrap();
    assert!(!path.exists());
    edit.prior = None;
    let second = provider.apply(&edit, &planned).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "two");

    let read = || provider.read(edit.resource, &second).unwrap();
    assert_eq!(read().as_ref(), Some(&second));
    fs::remove_file(&path).unwrap();
    assert_eq!(read(), None);
    provider.delete(edit.resource, &second, None).unwrap();
}

#[test]
fn a_replacement_shows_none_of_the_old_objects_values() {
    let random = Started::new("hashicorp/random");
    let pet = random.create("Pet", json!({}));
    let mut request = random.request("Pet", json!({}), Some(&pet));
    request.inputs.insert("prefix".to_owned(), Value::Unknown);
    let planned = random.provider.plan(&request).unwrap();
    assert!(matches!(planned.change, Change::Replace { forced_by, .. } if forced_by == ["prefix"]));
    assert_eq!(planned.id, Value::Unknown);
    assert_eq!(planned.outputs["length"], Value::Int(2));
}

#[test]
fn an_update_keeps_the_object() {
    let random = Started::new("hashicorp/random");
    let id = random.create("Id", json!({"byteLength": 4}));
    // A keeper without a value is the one change that this provider makes in place.
    let inputs = json!({"byteLength": 4, "keepers": {"camel_Case": null}});
    let request = random.request("Id", inputs, Some(&id));
    let planned = random.provider.plan(&request).unwrap();
    let changed = vec!["keepers".to_owned()];
    assert_eq!(planned.change, Change::Update { changed });
    let updated = random.provider.apply(&request, &planned).unwrap();
    assert_eq!(updated.outputs["hex"], id.outputs["hex"]);
    assert_eq!(updated.outputs["keepers"], request.inputs["keepers"]);
}

#[test]
fn an_ignored_input_keeps_its_stored_value() {
    let random = Started::new("hashicorp/random");
    let pet = random.create("Pet", json!({"prefix": "old"}));
    let mut request = random.request("Pet", json!({"prefix": "new"}), Some(&pet));
    request.ignored.push(Path::property("prefix"));
    assert_eq!(random.provider.plan(&request).unwrap().change, Change::None);

    let text = random.create("String", json!({"length": 3}));
    let mut request = random.request("String", json!({"length": 0}), Some(&text));
    assert!(problems(random.provider.plan(&request)).starts_with("length: "));
    request.ignored.push(Path::property("length"));
    assert_eq!(random.provider.plan(&request).unwrap().change, Change::None);
}

#[test]
fn wide_integers_are_exact() {
    let random = Started::new("hashicorp/random");
    let wide = (1_i64 << 53) + 1;
    let inputs = json!({"min": wide, "max": wide});
    let integer = random.create("Integer", inputs.clone());
    assert_eq!(integer.outputs["result"], Value::Int(wide));
    let same = random.request("Integer", inputs, Some(&integer));
    assert_eq!(random.provider.plan(&same).unwrap().change, Change::None);
}

#[test]
fn older_state_is_upgraded_and_newer_state_is_refused() {
    let random = Started::new("hashicorp/random");
    let mut object = random.create("String", json!({"length": 3}));
    let plan = |object: &_| {
        let request = random.request("String", json!({"length": 3}), Some(object));
        random.provider.plan(&request).map(|planned| planned.change)
    };
    let today = object.private["state"]["json"].as_str().unwrap().to_owned();

    let with_a_removed_attribute = today.replacen('{', r#"{"removed":1,"#, 1);
    object.private["state"]["json"] = with_a_removed_attribute.into();
    assert_eq!(plan(&object).unwrap(), Change::None);

    let before_numeric = today.replace(r#""numeric":true,"#, "");
    assert_ne!(before_numeric, today);
    object.private["state"] = json!({"version": 1, "json": before_numeric});
    assert_eq!(plan(&object).unwrap(), Change::None);

    object.private["state"]["version"] = 99.into();
    assert!(problems(plan(&object)).contains("a newer version of the provider wrote this state"));
}

#[test]
fn an_object_is_found_by_its_id() {
    let random = Started::new("hashicorp/random");
    let id = random.request("Id", json!({}), None).resource;
    let find = |text| random.provider.find(id, text, &properties(json!({})));
    let found = find("AQID").unwrap().unwrap();
    assert_eq!(found.outputs["hex"], "010203".into());
    assert_eq!(found.outputs["byteLength"], Value::Int(3));
    assert!(problems(find("!")).contains("illegal base64"));
}

#[test]
fn a_data_source_is_a_function() {
    let local = Started::new("hashicorp/local");
    let mut all = local.model.function_ids();
    let get_file = all.find(|&id| local.model[id].header.name == "getFile");
    let arguments = properties(json!({"filename": "a.txt"}));
    let call = || local.provider.invoke(get_file.unwrap(), &arguments);
    assert!(problems(call()).contains("no such file"));
    fs::write(local.dir.path().join("a.txt"), "hi").unwrap();
    assert_eq!(call().unwrap().to_json()["contentBase64"], "aGk=");
}

#[test]
fn errors_and_warnings_use_the_schemas_names() {
    let local = Started::new("hashicorp/local");
    let inputs = json!({"filename": "a", "content": "", "filePermission": "rwx"});
    let refused = problems(local.provider.plan(&local.request("File", inputs, None)));
    assert!(refused.starts_with("filePermission: "), "{refused}");

    let mut request = local.request("File", json!({"filename": "a"}), None);
    let secret = Value::from("hush").into_secret();
    request.inputs.insert("sensitiveContent".to_owned(), secret);
    request.timeouts.create = Some(5.0);
    local.provider.plan(&request).unwrap();
    local.apply(&request).unwrap();
    let warnings = local.warnings.lock().unwrap();
    let [timeout, deprecation] = &warnings[..] else {
        panic!("{warnings:?}");
    };
    assert!(timeout.ends_with("takes no create timeout for it"));
    assert!(deprecation.starts_with("File \"it\": sensitiveContent: Attribute Deprecated"));
}

#[test]
fn a_create_that_fails_cleanly_leaves_nothing() {
    let local = Started::new("hashicorp/local");
    fs::write(local.dir.path().join("file"), "").unwrap();
    let request = local.request("File", json!({"filename": "file/a", "content": ""}), None);
    let failure = local.apply(&request).unwrap_err();
    assert!(matches!(failure.outcome, Outcome::Unchanged));
    assert!(failure.problems[0].message.contains("not a directory"));
}

#[test]
fn a_cancel_ends_a_running_apply() {
    let time = Started::new("hashicorp/time");
    let request = time.request("Sleep", json!({"createDuration": "1h"}), None);
    let planned = time.provider.plan(&request).unwrap();
    std::thread::scope(|scope| {
        let applying = scope.spawn(|| time.provider.apply(&request, &planned));
        // Nothing tells when the provider has begun to wait.
        while !applying.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(300));
            time.provider.cancel();
        }
        let failure = applying.join().unwrap().unwrap_err();
        assert!(matches!(failure.outcome, Outcome::Unchanged));
    });
}
