//! A step's options in Rust, as a chain of setters.

use super::Printer;
use super::layout::{Value, array, call, chain, text};
use crate::program::code::code;
use crate::program::{Action, Step, StepId};

impl Printer<'_> {
    /// With whether none is set.
    pub fn options(&self, step: &Step) -> (Value, bool) {
        let (options, imports) = (&step.options, &self.imports);
        let mut links = Vec::new();
        let mut add = |name: &str, argument: Option<Value>| {
            links.extend(argument.map(|it| call(code![".", name], vec![it]).code));
        };
        let named = |id: Option<StepId>| id.map(|id| Value::atom(self.variable(id)));
        let some = |items: Vec<Value>| (!items.is_empty()).then(|| array("[", items));
        let texts = |texts: &[String]| some(texts.iter().map(|it| text(it)).collect());
        add("parent", named(options.parent));
        add("provider", named(options.provider));
        for &id in &options.depends_on {
            let name = if self.script.escapes(id) {
                "depends_on_all"
            } else {
                "depends_on"
            };
            add(name, Some(Value::atom(self.script.name(id))));
        }
        add("deleted_with", named(options.deleted_with));
        add(
            "protect_if",
            (options.protect == Some(false)).then(|| Value::atom("false")),
        );
        add("import", options.import.as_deref().map(text));
        add("ignore_changes", texts(&options.ignore_changes));
        add("replace_on_changes", texts(&options.replace_on_changes));
        add(
            "additional_secret_outputs",
            texts(&options.additional_secret_outputs),
        );
        let made = |ty, links| chain(code![imports.core(ty), "::new()"], links);
        let alias = |name: &String| made("Alias", vec![call(".name", vec![text(name)]).code]);
        add("aliases", some(options.aliases.iter().map(alias).collect()));
        let timeouts = Vec::from_iter(options.timeouts().map(|(operation, seconds)| {
            let duration = imports.standard("time", "Duration");
            code![format!(".{operation}({duration}::from_secs({seconds}))")]
        }));
        add(
            "timeouts",
            (!timeouts.is_empty()).then(|| made("Timeouts", timeouts)),
        );
        let flags = [
            (".protect()", options.protect == Some(true)),
            (".create_before_delete()", options.create_before_delete),
            (".retain_on_delete()", options.retain_on_delete),
        ];
        links.extend(flags.iter().filter(|it| it.1).map(|it| it.0.into()));
        let is_call = matches!(step.action, Action::Call(_));
        let is_bare = links.is_empty();
        (
            made(if is_call { "InvokeOptions" } else { "Options" }, links),
            is_bare,
        )
    }
}
