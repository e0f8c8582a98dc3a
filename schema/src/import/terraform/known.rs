//! What we know about particular providers that their schemas do not say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::words;
use crate::Source;

/// Stands for the provider's configuration where tables are keyed by Terraform type.
pub const PROVIDER_CONFIG: &str = "provider";

/// How the tables of integers name the attribute at `path`: by its last two names, so that a
/// shape that recurs thousands of times in a type is listed once.
pub fn integer_key(path: &[&str]) -> String {
    path[path.len().saturating_sub(2)..].join(".")
}

/// Terraform types, each with the dotted path of one of its attributes.
type Places = &'static [(&'static str, &'static str)];

#[derive(Default)]
pub(super) struct Known {
    modules: Vec<ModuleRule>,
    /// By type, the attributes in which the provider's own validation refused a fraction.
    /// `providers/terraform/examples/find_integers.rs` makes these tables.
    integers: BTreeMap<String, BTreeSet<String>>,
    /// Integers that only the provider sets, so that no validation can show them.
    counters: Places,
    /// Blocks that can be given once, though the schema has no limit.
    single: Places,
    /// Credentials that the schema does not call sensitive.
    secrets: Places,
    /// By type and dotted path. The empty path is the type itself.
    descriptions: BTreeMap<String, BTreeMap<String, String>>,
    /// By the resource's token.
    examples: BTreeMap<String, Vec<Example>>,
}

#[derive(Deserialize, Serialize)]
struct Example {
    title: String,
    description: String,
    program: String,
    /// The tokens of the other resources and functions that it uses.
    #[serde(skip_serializing)]
    needs: Vec<String>,
}

#[derive(Deserialize)]
struct ModuleRule {
    module: String,
    r#match: String,
    strip: String,
    name: Option<String>,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

static AWS: LazyLock<Known> = LazyLock::new(|| Known {
    modules: table(include_str!("aws/modules.json")),
    integers: table(include_str!("aws/integers.json")),
    counters: &[("aws_launch_template", "latest_version")],
    single: &[
        (PROVIDER_CONFIG, "assume_role_with_web_identity"),
        (PROVIDER_CONFIG, "default_tags"),
        (PROVIDER_CONFIG, "ignore_tags"),
    ],
    secrets: &[
        (PROVIDER_CONFIG, "secret_key"),
        (PROVIDER_CONFIG, "token"),
        (
            PROVIDER_CONFIG,
            "assume_role_with_web_identity.web_identity_token",
        ),
    ],
    descriptions: table(include_str!("aws/descriptions.json")),
    examples: yaml_table(include_str!("aws/examples.yaml")),
});

static RANDOM: LazyLock<Known> = LazyLock::new(|| Known {
    integers: table(include_str!("random/integers.json")),
    counters: &[("random_integer", "result")],
    ..Known::default()
});

static NOTHING: LazyLock<Known> = LazyLock::new(Known::default);

fn table<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("a bundled table is valid")
}

fn yaml_table<T: DeserializeOwned>(yaml: &str) -> T {
    let json = Source::new("table.yaml", yaml).to_json();
    table(&json.expect("a bundled table is valid").to_string())
}

impl Known {
    /// Gives each resource of an imported package those of our examples that the package can run.
    pub(super) fn add_examples(&self, package: &mut Json) {
        for (token, examples) in &self.examples {
            let has = |token: &String| {
                ["resources", "functions"]
                    .iter()
                    .any(|it| package[it].get(token).is_some())
            };
            let usable = Vec::from_iter(examples.iter().filter(|it| it.needs.iter().all(has)));
            if has(token) && !usable.is_empty() {
                package["resources"][token]["language"]["pentaform"]["examples"] = json!(usable);
            }
        }
    }

    pub(super) fn about(address: &str) -> &'static Known {
        match address {
            "hashicorp/aws" | "opentofu/aws" => &AWS,
            "hashicorp/random" | "opentofu/random" => &RANDOM,
            _ => &NOTHING,
        }
    }

    /// The module and name of a resource or data source of the provider called `provider`.
    pub(super) fn place(&self, provider: &str, wire_type: &str) -> (String, String) {
        if let Some(rule) = self.modules.iter().find(|rule| rule.matches(wire_type)) {
            let derived = || words::type_name(&wire_type[rule.strip.len()..]);
            let name = rule.name.clone().unwrap_or_else(derived);
            return (rule.module.clone(), name);
        }
        // The types of `google-beta` start with `google_`.
        let first_word = provider.split('-').next().unwrap_or(provider);
        let rest = [provider.replace('-', "_").as_str(), first_word]
            .iter()
            .find_map(|prefix| wire_type.strip_prefix(prefix)?.strip_prefix('_'))
            .unwrap_or(wire_type);
        let is_word = |word: &str| word.starts_with(|c: char| c.is_ascii_lowercase());
        match rest.split_once('_') {
            Some((service, name)) if !self.modules.is_empty() && is_word(service) => {
                (service.to_owned(), words::type_name(name))
            }
            _ => ("index".to_owned(), words::type_name(rest)),
        }
    }

    pub(super) fn is_integer(&self, wire_type: &str, path: &[&str]) -> bool {
        let proven = self.integers.get(wire_type);
        proven.is_some_and(|keys| keys.contains(&integer_key(path)))
            || lists(self.counters, wire_type, path)
    }

    pub(super) fn is_single(&self, wire_type: &str, path: &[&str]) -> bool {
        lists(self.single, wire_type, path)
    }

    pub(super) fn is_secret(&self, wire_type: &str, path: &[&str]) -> bool {
        lists(self.secrets, wire_type, path)
    }

    pub(super) fn descriptions(&self, resource: &str) -> Option<&BTreeMap<String, String>> {
        self.descriptions.get(resource)
    }
}

fn lists(places: Places, wire_type: &str, path: &[&str]) -> bool {
    places
        .iter()
        .any(|(owner, place)| *owner == wire_type && *place == path.join("."))
}

impl ModuleRule {
    fn matches(&self, wire_type: &str) -> bool {
        let compile = || Regex::new(&self.r#match).expect("a bundled pattern is valid");
        wire_type.starts_with(&self.strip) && self.compiled.get_or_init(compile).is_match(wire_type)
    }
}
