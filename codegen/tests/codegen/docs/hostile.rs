//! Text from a schema stays text.

use pentaform_codegen::Language;
use pentaform_codegen::docs::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value, json};

use super::{FORMATS, links, site, tags, visible};
use crate::hostile::{schema, sketches};
use crate::model;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "<script>x()</script>", "<img src=x onerror=x()>", "<!--", "-->", "<div>", "</main>", "<", ">", "&lt;b&gt;",
    "[a](javascript:x())", "[a](JaVa&#9;Script:x())", "<javascript:x()>", "[a](data:text/html,x)", "[a](//host/x)",
    "[a](other.md)", "[a](#nowhere)", "[r]: javascript:x()", "[r]", "![a](https://example.test/a.png)", "!",
    "[a](<https://example.test/\"onclick=x() b>)", "https://example.test/`<b>", "[`a`](x)", "`<script>`", "`", "``",
    "```", "~~~", "```js\" onclick=\"x()", "\\", "|", "| a | b |\n|---|---|\n| ", "[", "](", ")", "*", "**", "\"",
    "\n", "\n", "\n\n", "\n\n", "    ", "> ", "- ", "1. ", "# ", "---", " ", "a", "&#10;", "`someName`",
];

fn described(text: &str) -> Value {
    json!({
        "type": "string", "description": text, "deprecationMessage": text, "default": text,
        "language": {"pentaform": {"wireName": text, "providerDefault": text, "limits": {"allowed": [text]}}},
    })
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn no_text_becomes_an_element_or_an_unsafe_link(texts in vec(vec(select(PIECES), 1..12), 100)) {
        let texts = Vec::from_iter(texts.iter().map(|pieces| pieces.concat()));
        let properties = texts.iter().enumerate().map(|(at, text)| (format!("p{at}"), described(text)));
        let mut properties = Map::from_iter(properties);
        properties.insert("someName".to_owned(), described(""));
        properties.insert(texts[0].clone(), described(""));
        let model = model(json!({
            "name": "p", "description": texts[1], "license": texts[2], "homepage": "javascript:x()", "repository": texts[3],
            "resources": {"p:index:R": {"description": texts[4], "deprecationMessage": texts[5], "inputProperties": properties}},
        }));
        for format in FORMATS {
            links::check("text", &site(&model, format));
        }
    }

    #[test]
    fn names_that_clash_break_no_link(sketches in sketches()) {
        let model = model(schema(&sketches));
        for format in FORMATS {
            links::check("names", &site(&model, format));
        }
    }
}

#[test]
fn harmless_markdown_is_kept_and_the_rest_is_shown_as_text() {
    let description = "See **the [guide](https://example.test/a?b&c)** or https://example.test/d.\n\n\
        - in <region>\n  1. `a|b`\n\n![A plan](https://example.test/plan.png) [Run](javascript:x())\n\n\
        <script>x()</script>\n\n| x |\n|---|\n| `a\\|b` |\n\n```\n<b>\n```\n\n{{% examples %}}other{{% /examples %}}";
    let model = model(json!({"name": "p", "description": description}));
    for format in FORMATS {
        let page = &site(&model, format)[format.index()];
        for kept in [
            "<strong>the <a href=\"https://example.test/a?b&amp;c\">guide</a></strong>",
            "<a href=\"https://example.test/d\">https://example.test/d</a>.",
            "<a href=\"https://example.test/plan.png\">A plan</a> Run",
            "in &lt;region&gt;",
            "<p>&lt;script&gt;x()&lt;/script&gt;</p>",
            "<td><code>a|b</code></td>",
            "<code>&lt;b&gt;",
        ] {
            assert!(page.contains(kept), "no {kept} in {page}");
        }
        let nesting: String = tags(page)
            .map(|(tag, _)| tag)
            .filter(|it| *it != "p" && *it != "/p")
            .collect();
        assert!(nesting.contains("ulliollicode/code/li/ol/li/ul"), "{page}");
        assert!(!visible(page, Language::Go).contains("other"));
        assert_eq!(page.contains("<script"), format == Format::Html);
    }
}
