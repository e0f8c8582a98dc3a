//! What a page says of names, types and signatures is in the generated SDK's own text.

use std::collections::HashMap;

use pentaform_codegen::docs::Format;
use pentaform_codegen::{Language, Options, generate};

use super::{load, pages, site, stretches, visible};

/// How far from a property's name its type may be, in words.
const NEAR: usize = 12;

/// Python takes any sequence or mapping, under other names.
const PYTHON_VALUES: [&str; 3] = ["dict", "list", "str"];

/// What follows an object's name in that of its args. The second is for a name that was taken.
const ARGS: [&str; 2] = ["Args", "TypeArgs"];

/// An SDK and its core, without comments.
struct Words {
    all: Vec<String>,
    positions: HashMap<String, Vec<usize>>,
}

/// A page and an SDK call the core by different aliases.
fn words(code: &str) -> Vec<String> {
    let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    // Python imports another module's type as `_module_Type`.
    let words = words.map(|word| match word.find(char::is_uppercase) {
        Some(at) if word.starts_with('_') => &word[at..],
        _ => word,
    });
    words
        .filter(|it| !["", "pf"].contains(it))
        .map(str::to_owned)
        .collect()
}

impl Words {
    fn new(text: &str) -> Words {
        let is_comment = |line: &&str| line.trim_start().starts_with('/');
        let all = Vec::from_iter(text.lines().filter(|it| !is_comment(it)).flat_map(words));
        let mut positions: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, word) in all.iter().enumerate() {
            positions.entry(word.clone()).or_default().push(at);
        }
        Words { all, positions }
    }

    fn around(&self, word: &str, before: usize, after: usize) -> impl Iterator<Item = &[String]> {
        let positions = self.positions.get(word).into_iter().flatten();
        positions
            .map(move |&at| &self.all[at.saturating_sub(before)..self.all.len().min(at + after)])
    }

    /// Its words in order, with no more between them than aliases and paths make.
    fn has_signature(&self, signature: &[String]) -> bool {
        self.around(&signature[0], 0, signature.len() * 2 + 20)
            .any(|near| {
                let mut near = near.iter();
                signature.iter().all(|word| near.any(|it| it == word))
            })
    }

    /// Where args are given for an object, the SDK may name the object.
    fn has_property(&self, name: &str, ty: &[String]) -> bool {
        ty.iter().all(|word| self.positions.contains_key(word))
            && self.around(name, NEAR, NEAR).any(|near| {
                let is_near = |word: &str| {
                    near.iter()
                        .any(|it| it == word || it.strip_suffix("Output") == Some(word))
                };
                ty.iter().all(|it| {
                    is_near(it)
                        || ARGS
                            .iter()
                            .any(|end| it.strip_suffix(end).is_some_and(is_near))
                })
            })
    }
}

fn signatures(page: &str, language: Language) -> Vec<Vec<String>> {
    let sections =
        ["constructor", "call", "methods", "look-up"].map(|it| format!("<section id=\"{it}\""));
    let sections = sections
        .iter()
        .flat_map(|start| stretches(page, start, "</section>"));
    let blocks = sections
        .flat_map(|section| stretches(section, "<pre tabindex=\"0\"><code><span data-l", "</pre>"));
    let frames = ["class ", "impl ", "import ", "use ", "using ", "@"];
    let blocks = blocks.map(|block| {
        let code = visible(block, language);
        let lines = code
            .lines()
            .filter(|line| !frames.iter().any(|it| line.trim().starts_with(it)));
        let code = Vec::from_iter(lines.map(str::trim)).join("\n");
        Vec::from_iter(code.split("\n\n").map(words).filter(|it| it.len() > 3))
    });
    blocks.flatten().collect()
}

fn check(schema: &str) {
    let model = load(schema);
    let (site, sdks) = (
        site(&model, Format::Html),
        generate(&model, &Options::default()).unwrap(),
    );
    let mut missing = Vec::new();
    for language in Language::ALL {
        let own = sdks
            .iter()
            .filter(|it| it.path.starts_with(language.name()));
        let text: String = own
            .flat_map(|it| &it.files)
            .map(|it| str::from_utf8(&it.bytes).unwrap())
            .collect();
        let (sdk, mut calls, mut properties) = (Words::new(&text), 0, 0);
        for (path, page) in pages(&site) {
            for signature in signatures(page, language) {
                calls += 1;
                if !sdk.has_signature(&signature) {
                    missing.push(format!("{language} {path}: {}", signature.join(" ")));
                }
            }
            let rows = stretches(page, "<div class=\"row\"", "</div>");
            // Of all rows, those of properties have a badge, or are outputs.
            for row in rows.filter(|it| it.contains("<b class=") || it.contains("id=\"output-")) {
                let [name, ty] = ["<a class=\"name\"", "<span class=\"ty\""].map(|start| {
                    words(&visible(
                        stretches(row, start, "</code>").next().unwrap(),
                        language,
                    ))
                });
                let ty = ty
                    .into_iter()
                    .filter(|it| language != Language::Python || !PYTHON_VALUES.contains(&&**it));
                let ty = Vec::from_iter(ty);
                properties += 1;
                if !sdk.has_property(name.last().unwrap(), &ty) {
                    missing.push(format!("{language} {path}: {name:?} {ty:?}"));
                }
            }
        }
        assert!(calls > 2 && properties > 2, "{calls} {properties}");
    }
    assert!(missing.is_empty(), "the SDKs lack:\n{}", missing.join("\n"));
}

#[test]
fn aws() {
    check("schema/packages/aws.json");
}

#[test]
fn calls_of_every_kind() {
    check("tests/schemas/calls-of-every-kind.json");
}

#[test]
fn names_that_give_way() {
    check("tests/schemas/properties-collide-after-casing.json");
    check("tests/schemas/keyword-properties.json");
    check("tests/schemas/resource-and-args-type.json");
}
