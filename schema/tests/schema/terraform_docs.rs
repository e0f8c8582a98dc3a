//! Descriptions from a Terraform provider's Markdown pages, in `provider_docs/`.

use std::fs;
use std::path::{Path, PathBuf};

use pentaform_schema::import::terraform::{Docs, Options, import_with_docs, read_dump};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

const CART: &str = "website/docs/r/cart.html.markdown";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/schema/provider_docs")
}

fn block(attributes: &[&str], blocks: Json) -> Json {
    let attribute = |name: &&str| {
        (
            name.to_string(),
            json!({"type": "string", "optional": true}),
        )
    };
    let attributes: Json = attributes.iter().map(attribute).collect();
    json!({"nesting_mode": "list", "block": {"attributes": attributes, "block_types": blocks}})
}

fn cart() -> Json {
    let leaf = |attributes: &[&str]| block(attributes, json!({}));
    let blocks = json!({
        "filter": leaf(&["name"]),
        "lid": leaf(&["name"]),
        "lock": leaf(&["name"]),
        "rule": block(&["name"], json!({"filter": leaf(&["name"])})),
        "timeouts": leaf(&["create"]),
        "wheel_options": leaf(&["count", "swivel"]),
    });
    let mut cart = block(
        &["colour", "name", "owner", "serial", "size", "zone"],
        blocks,
    );
    let status = json!({"type": ["list", ["object", {"code": "number"}]], "computed": true});
    cart["block"]["attributes"]["status"] = status;
    cart["block"]["attributes"]["owner"]["description"] = "The provider's own words.".into();
    cart
}

fn imported(resource: &Json, docs: &Docs) -> Json {
    let provider = json!({
        "provider": block(&["name"], json!({})),
        "resource_schemas": {"shop_cart": resource, "shop_till": resource},
        "data_source_schemas": {"shop_cart": block(&["name"], json!({}))},
    });
    let dump = json!({"format_version": "1.0", "provider_schemas": {"acme/shop": provider}});
    let providers = read_dump(dump.to_string().as_bytes()).unwrap();
    let options = Options {
        name: "shop",
        address: "acme/shop",
        version: "1.0.0",
        only: &[],
    };
    let text = import_with_docs(&providers["acme/shop"], options, docs).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn with_page(page: impl AsRef<[u8]>) -> Docs {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("resources")).unwrap();
    fs::write(folder.path().join("resources/shop_cart.md"), page).unwrap();
    Docs::read(folder.path()).unwrap()
}

/// Takes out what docs can add, and lists it by place.
fn take_descriptions(json: &mut Json, place: &str, lines: &mut String) {
    let Some(object) = json.as_object_mut() else {
        return;
    };
    let mark = object
        .remove("willReplaceOnChanges")
        .map_or("", |_| " (replaces)");
    if let Some(text) = object.remove("description") {
        *lines += &format!("{place}{mark}: {text}\n");
    }
    for (key, inner) in object {
        take_descriptions(
            inner,
            &format!("{place} {}", key.rsplit(':').next().unwrap()),
            lines,
        );
    }
}

fn bare(mut package: Json) -> Json {
    take_descriptions(&mut package, "", &mut String::new());
    package
}

#[test]
fn both_styles_of_page_describe_every_level() {
    let mut package = imported(&cart(), &Docs::read(&fixtures()).unwrap());
    for resource in package["resources"].as_object_mut().unwrap().values_mut() {
        let outputs = resource.as_object_mut().unwrap().remove("properties");
        assert_eq!(
            outputs.unwrap()["name"],
            resource["inputProperties"]["name"]
        );
    }
    let mut lines = String::new();
    take_descriptions(&mut package, "shop", &mut lines);
    insta::assert_snapshot!(lines);
}

#[test]
fn docs_change_no_name_even_where_types_are_shared() {
    let mut large = cart();
    for number in 0..200 {
        large["block"]["block_types"][format!("part{number}")] = block(&["name"], json!({}));
    }
    let documented = imported(&large, &Docs::read(&fixtures()).unwrap());
    let plain = imported(&large, &Docs::default());
    assert_ne!(documented, plain);
    assert_eq!(bare(documented), bare(plain));
}

#[test]
fn a_page_saved_on_windows_says_the_same() {
    let page = fs::read_to_string(fixtures().join(CART)).unwrap();
    let clean = imported(&cart(), &with_page(&page));
    assert_ne!(clean, imported(&cart(), &Docs::default()));
    let windows = format!("\u{feff}{}", page.replace('\n', "\r\n"));
    assert_eq!(imported(&cart(), &with_page(&windows)), clean);
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(imported(&cart(), &with_page(wide)), clean);
}

#[test]
fn lists_of_any_depth_are_read() {
    let page: String = (0..300)
        .map(|depth| format!("{}- `rule` - Deep.\n", "  ".repeat(depth)))
        .collect();
    let package = imported(&cart(), &with_page(format!("## Arguments\n{page}")));
    let rules = &package["resources"]["shop:index/cart:Cart"]["properties"]["rules"];
    assert_eq!(rules["description"], "Deep.");
}

#[test]
fn a_folder_without_pages_is_refused() {
    let cause = |folder: &str| {
        Docs::read(&fixtures().join(folder))
            .err()
            .unwrap()
            .to_string()
    };
    assert!(cause("gone").contains("gone: No such file"));
    assert!(cause("docs/resources").contains("it has no Markdown pages in `resources`"));
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_scrambled_page_changes_only_descriptions(
        picks in prop::collection::vec((any::<prop::sample::Index>(), "[ \té>`(-]{0,4}"), 0..80),
    ) {
        let page = fs::read_to_string(fixtures().join(CART)).unwrap();
        let lines: Vec<&str> = page.lines().collect();
        let page: String = picks.iter().map(|(at, noise)| format!("{noise}{}\n", at.get(&lines))).collect();
        let documented = imported(&cart(), &with_page(page));
        prop_assert_eq!(bare(documented), bare(imported(&cart(), &Docs::default())));
    }
}
