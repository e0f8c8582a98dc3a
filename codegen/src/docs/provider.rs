//! How to configure a package's default provider.

use pentaform_schema::ResourceId;

use super::site::Site;
use crate::text;

const DEFAULT_PROVIDER: &str = "Resources use the package's default provider, whose settings are \
    in the stack's file. A setting may be spelled in any language.";
const SHARED_PROVIDER: &str = "The `kubernetes` package holds the provider's configuration, which \
    serves this package too.";

impl Site<'_> {
    pub fn configuration(&self, id: ResourceId) -> Vec<String> {
        let package = &self.model[self.package];
        if self.provider_kind() == Some("kubernetes") && package.name != "kubernetes" {
            return vec![self.prose(SHARED_PROVIDER)];
        }
        let inputs = &self.model[id].inputs;
        if inputs.is_empty() {
            return vec![self.prose("The provider has no settings.")];
        }
        let set = |key: &str, value: &str| {
            let key = text::shell_word(&format!("{}.{key}", package.name));
            format!("pentaform config set {key} {value}")
        };
        let required = inputs.iter().filter(|it| it.must_be_given());
        let commands =
            required.map(|it| set(&it.name, if it.secret { "--secret" } else { "VALUE" }));
        let mut commands = Vec::from_iter(commands);
        if commands.is_empty() {
            commands.push(set("SETTING", "VALUE"));
        }
        vec![
            self.prose(DEFAULT_PROVIDER),
            self.markup.block("sh", &commands.join("\n")),
        ]
    }
}
