//! A step's options in Go, each an argument of its own.

use super::Printer;
use super::layout::{keyed, text};
use crate::names::Case;
use crate::program::code::{Code, call, code};
use crate::program::script::Certainty;
use crate::program::{Options, StepId};

impl Printer<'_> {
    pub fn options(&mut self, options: &Options) -> Vec<Code> {
        let script = self.script;
        let mut given = Vec::new();
        let mut add = |name: &str, arguments: Vec<Code>| {
            given.extend((!arguments.is_empty()).then(|| call(code!["pf.", name], arguments)));
        };
        let step = |id: Option<StepId>| Vec::from_iter(id.map(|id| code![script.name(id)]));
        let texts = |texts: &[String]| Vec::from_iter(texts.iter().map(|it| text(it)));
        let (doubtful, sure): (Vec<StepId>, _) = (options.depends_on.iter())
            .partition(|&&id| matches!(script.certainty(id), Certainty::OnlyIf(_)));
        add("Parent", step(options.parent));
        add("Provider", step(options.provider));
        add(
            "DependsOn",
            sure.into_iter().map(|id| script.name(id).into()).collect(),
        );
        add("DeletedWith", step(options.deleted_with));
        add("Import", texts(options.import.as_slice()));
        add("IgnoreChanges", texts(&options.ignore_changes));
        add("ReplaceOnChanges", texts(&options.replace_on_changes));
        add(
            "AdditionalSecretOutputs",
            texts(&options.additional_secret_outputs),
        );
        let alias = |name: Code| code!["pf.Alias{Name: ", name, "}"];
        add(
            "Aliases",
            texts(&options.aliases).into_iter().map(alias).collect(),
        );
        let timeouts = Vec::from_iter(options.timeouts().map(|(operation, seconds)| {
            let limit = match seconds % 60 {
                0 => format!("{} * time.Minute", seconds / 60),
                _ => format!("{seconds} * time.Second"),
            };
            (Case::Pascal.apply(operation), limit.into())
        }));
        if !timeouts.is_empty() {
            self.standard.insert("time");
            add("WithTimeouts", vec![keyed("pf.Timeouts", timeouts)]);
        }
        let flags = [
            ("pf.Protect()", options.protect == Some(true)),
            ("pf.Unprotect()", options.protect == Some(false)),
            ("pf.CreateBeforeDelete()", options.create_before_delete),
            ("pf.RetainOnDelete()", options.retain_on_delete),
        ];
        given.extend(flags.iter().filter(|it| it.1).map(|it| it.0.into()));
        for id in doubtful {
            let name = script.name(id);
            let option = script.fresh(&[&format!("after {name}")]);
            let set = code![&option, " = pf.DependsOn(", name, ")"];
            self.hoisted
                .push(code!["var ", &option, " pf.ResourceOrInvokeOption"]);
            self.hoisted
                .push(Code::block(code!["if ", name, " != nil {"], set, "}"));
            given.push(option.into());
        }
        given
    }
}
