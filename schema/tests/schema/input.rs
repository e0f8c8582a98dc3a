//! Files as people save them, and the limits.

use insta::assert_snapshot;
use pentaform_schema::{MAX_DEPTH, Source, load};

use crate::check;

const JSON: &str = r#"{
  "name": "shop", "version": "1.0.0", "description": "Café\nopen\n",
  "types": {
    "shop::Switch": {"type": "string", "enum": [{"value": "on"}, {"value": "no"}, {"value": "007"}]},
    "shop::T": {"properties": {"1": {"type": "integer", "default": 9007199254740993},
                               "y": {"type": "integer", "default": 9007199254740993}}}
  }
}"#;

const YAML: &str = "\
name: shop
version: 1.0.0
description: |
  Café
  open
types:
  shop::Switch:
    type: string
    enum: [{value: on}, {value: no}, {value: '007'}]
  shop::T:
    properties:
      1: &wide {type: integer, default: 9007199254740993} # A comment.
      y: *wide
";

fn model(label: &str, bytes: impl Into<Vec<u8>>) -> String {
    let model = load(&[Source::new(label, bytes)], &[]).into_model();
    format!("{:#?}", model.unwrap())
}

#[test]
fn syntax_encoding_and_line_ends_change_nothing() {
    let clean = model("a.json", JSON);
    for (label, text) in [("a.json", JSON), ("a.yaml", YAML), ("A.YML", YAML)] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));
        assert_eq!(model(label, text), clean);
        assert_eq!(model(label, windows.as_str()), clean);
        assert_eq!(model(label, utf16(u16::to_le_bytes)), clean);
        assert_eq!(model(label, utf16(u16::to_be_bytes)), clean);
    }
}

#[test]
fn what_cannot_be_read_has_its_cause_named() {
    let unmarked: Vec<u8> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 11] = [
        ("comment.json", b"{\n// Ours.\n\"name\": \"a\"}"),
        ("comment-at-end.json", b"{\"name\": \"a\"}\n/* Ours. */"),
        ("comma.json", b"{\"name\": \"a\",\n}"),
        ("latin-1.json", b"{\n\"description\": \"Caf\xe9\"}"),
        ("utf-16.json", &unmarked),
        ("empty.json", b"\n"),
        ("cut.json", b"{\"name\": \"a/"),
        ("list.json", b"[]"),
        ("empty.yaml", b""),
        ("tab.yaml", b"name: a\ntypes:\n\ta: b\n"),
        ("two.yaml", b"name: a\n---\nname: b\n"),
    ];
    assert_snapshot!(files.map(|(label, bytes)| check(label, bytes)).join("\n"));
}

#[test]
fn nesting_is_bound_up_to_the_limit_and_refused_past_it() {
    // The schema, `config`, `variables` and the innermost type are four levels.
    let nested = |levels: usize| {
        let (open, close) = (
            r#"{"type": "array", "items": "#.repeat(levels - 4),
            "}".repeat(levels - 4),
        );
        format!(
            r#"{{"name": "a", "version": "1.0.0", "config": {{"variables": {{"v": {open}{{"type": "string", "x": 1}}{close}}}}}}}"#
        )
    };
    // Unoptimized, the YAML parser needs more stack than a test's thread has: give it a main one's.
    let check = |label: &'static str, text: String| {
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread
            .spawn(move || check(label, text))
            .unwrap()
            .join()
            .unwrap()
    };
    for label in ["a.json", "a.yaml"] {
        assert!(check(label, nested(MAX_DEPTH)).contains("warning: unknown key `x`"));
        for levels in [MAX_DEPTH + 1, 100_000] {
            let printed = check(label, nested(levels));
            assert!(
                printed.contains("the nesting is over the limit"),
                "{printed}"
            );
        }
    }
}

#[test]
fn yaml_aliases_cannot_expand_without_bound() {
    let mut schema = "name: a\nk0: &k0 [x, x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        let aliases = vec![format!("*k{}", level - 1); 10].join(", ");
        schema += &format!("k{level}: &k{level} [{aliases}]\n");
    }
    assert_snapshot!(check("a.yaml", schema), @r"
    a.yaml:7: error: the YAML is over the limits on anchors, aliases and what they expand to
      hint: repeat less; a schema can declare what repeats under `types`
    ");
}

#[test]
fn a_stream_has_each_document_with_its_tags_and_lines() {
    use pentaform_schema::document::Document;

    let text = "a: !Ref b\n---\n---\nc: !Join\n  - !!str 1\n  - - !Sub 2\n    - !GetAZs\nd: !If {e: Null}\n";
    let source = pentaform_schema::Source::new("stream.yaml", text);
    let document = Document::parse_stream(&source).unwrap();
    let expected = serde_json::json!([
        {"a": {"!Ref": "b"}},
        {"c": {"!Join": ["1", [{"!Sub": 2}, {"!GetAZs": null}]]}, "d": {"!If": {"e": null}}},
    ]);
    assert_eq!(document.root.to_json(), expected);
    let mut tagged = Vec::new();
    document.root.walk(&mut |_, node| {
        let is_tag = |(key, _): &(Box<str>, _)| key.starts_with('!');
        tagged.extend(node.entries().iter().any(is_tag).then_some(node));
    });
    assert_eq!(document.lines(&tagged), [1, 4, 6, 7, 8]);
}
