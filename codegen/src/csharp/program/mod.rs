//! Prints a declarative program as C#.

mod values;

use std::collections::BTreeSet;

use pentaform_schema::{Decl, FunctionId, Literal, PackageId, Type};
use serde_json::json;

use self::values::{call, collection, initializer, text};
use super::literal;
use super::manifest::alias;
use super::rules::{FUNCTIONS, OUTPUT};
use super::types::Namespace;
use crate::layout::{Sdk, positions_without_default};
use crate::names::Case;
use crate::program::code::{Code, Page, code};
use crate::program::script::{Certainty, Script};
use crate::program::{
    Action, Field, Frame, Options, Program, SettingId, StackOutput, StepId, print,
};
use crate::templates::Templates;
use crate::{Error, File};

const PAGE: Page = Page(100, "    ");

/// The underscore keeps it apart from every package's alias.
fn class(entry: &str) -> String {
    format!("Program_{entry}")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let context = json!({"classes": Vec::from_iter(entries.iter().map(|entry| class(entry)))});
    Templates::new("csharp")?.file("Program.cs", "main", &context)
}

pub fn print(sdk: &Sdk, program: &Program, frame: Frame) -> File {
    let script = Script::new(sdk, program, ["args", "text"].map(String::from));
    let mut printer = Printer {
        sdk,
        script: &script,
        usings: BTreeSet::new(),
    };
    let body = print::spaced(print::body(&script, &mut printer, frame));
    let usings = printer.usings.iter().chain(&["Pentaform"]);
    let usings = Code::lines(usings.map(|it| code!["using ", *it, ";"]));
    let (path, parts) = match frame {
        Frame::Main => {
            let run = braced("return Deployment.Run(() =>", body);
            ("Program.cs".to_owned(), [usings, code![run, ");"]])
        }
        Frame::Part(entry) => {
            let allow = "#pragma warning disable CS0618 // What the schema deprecates.";
            let run = braced("public static void Run()", body);
            let declaration = braced(&format!("internal static class {}", class(entry)), run);
            (
                class(entry) + ".cs",
                [Code::lines([allow.into(), usings]), declaration],
            )
        }
        Frame::Snippet(_) => ("Program.cs".to_owned(), [usings, body]),
    };
    File::new(path, print::spaced(parts).render(PAGE) + "\n")
}

fn braced(head: &str, body: Code) -> Code {
    Code::block(code![head, Code::newline(), "{"], body, "}")
}

struct Printer<'a> {
    sdk: &'a Sdk,
    script: &'a Script<'a>,
    usings: BTreeSet<&'static str>,
}

impl Printer<'_> {
    fn package(&self, id: PackageId) -> &str {
        let names = self.sdk.names.package(id);
        alias(self.sdk, id)
            .filter(|_| self.sdk.model[id].is_root)
            .unwrap_or(&names.import)
    }

    fn qualified(&self, decl: Decl, name: &str) -> String {
        let module = self.sdk.names.module(self.sdk.names.module_of(decl));
        let path = module.path.iter().map(String::as_str);
        let parts = [self.package(module.package)]
            .into_iter()
            .chain(path)
            .chain([name]);
        Vec::from_iter(parts).join(".")
    }

    fn declared(&self, decl: Decl) -> String {
        self.qualified(decl, self.sdk.names.declaration(decl))
    }

    /// A type as an SDK's own files spell it, without the aliases that only they have.
    fn spelled(&mut self, spell: impl FnOnce(Namespace) -> String) -> String {
        let ty = spell(Namespace::outside(self.sdk));
        if ty.contains("Immutable::") {
            self.usings.insert("System.Collections.Immutable");
        }
        ty.replace("Immutable::", "")
            .replace("Pf::", "")
            .replace("global::", "")
    }

    /// A step's variable, where it is known to be set.
    fn variable(&self, id: StepId) -> String {
        match self.script.certainty(id) {
            Certainty::Always | Certainty::Assigned => self.script.name(id).to_owned(),
            _ => format!("{}!", self.script.name(id)),
        }
    }

    fn positional(&mut self, id: FunctionId, fields: &[Field]) -> Option<Vec<Code>> {
        let function = &self.sdk.model[id];
        let positions = function.positional.as_ref()?;
        let names = self.sdk.names.parameters(id);
        let needed = positions_without_default(function).len();
        let arguments = positions.iter().enumerate().filter_map(|(order, &at)| {
            let value = match fields.iter().find(|field| field.property == at) {
                Some(field) => self.expr(&field.value),
                None if order < needed => "null".into(),
                None => return None,
            };
            Some(code![&names[at], ": ", value])
        });
        Some(arguments.collect())
    }

    fn options(&self, options: &Options) -> Option<Code> {
        let step = |id: Option<StepId>| id.map(|id| code![self.script.name(id)]);
        let flag = |is_set: bool| is_set.then(|| code!["true"]);
        let some = |items: Vec<Code>| (!items.is_empty()).then(|| collection(items));
        let texts = |texts: &[String]| some(texts.iter().map(|it| text(it)).collect());
        let dependencies = options.depends_on.iter().map(|&id| {
            let name = self.script.name(id);
            code![match self.script.certainty(id) {
                Certainty::OnlyIf(_) => format!(".. {name} is null ? [] : new[] {{ {name} }}"),
                _ => self.variable(id),
            }]
        });
        let aliases = options.aliases.iter();
        let aliases =
            aliases.map(|name| initializer("new Alias", vec![code!["Name = ", text(name)]]));
        let timeouts = Vec::from_iter(options.timeouts().map(|(operation, seconds)| {
            code![
                Case::Pascal.apply(operation),
                format!(" = TimeSpan.FromSeconds({seconds})")
            ]
        }));
        let members = [
            ("Parent", step(options.parent)),
            ("Provider", step(options.provider)),
            ("DependsOn", some(dependencies.collect())),
            ("DeletedWith", step(options.deleted_with)),
            ("Protect", options.protect.map(|it| it.to_string().into())),
            ("CreateBeforeDelete", flag(options.create_before_delete)),
            ("RetainOnDelete", flag(options.retain_on_delete)),
            ("Import", options.import.as_deref().map(text)),
            ("IgnoreChanges", texts(&options.ignore_changes)),
            ("ReplaceOnChanges", texts(&options.replace_on_changes)),
            (
                "AdditionalSecretOutputs",
                texts(&options.additional_secret_outputs),
            ),
            ("Aliases", some(aliases.collect())),
            (
                "Timeouts",
                (!timeouts.is_empty()).then(|| initializer("new()", timeouts)),
            ),
        ];
        let given = members
            .into_iter()
            .filter_map(|(name, it)| Some(code![name, " = ", it?]));
        let given = Vec::from_iter(given);
        (!given.is_empty()).then(|| initializer("new()", given))
    }
}

impl print::Printer for Printer<'_> {
    const NOTHING: &'static str = "null";

    fn scalar(&self, value: &Literal) -> String {
        literal(value)
    }

    fn operator(word: &'static str) -> Code {
        code![Code::line(" "), word, " "]
    }

    fn setting(&mut self, id: SettingId) -> Code {
        let (name, setting) = self.script.setting(id);
        let verb = if setting.must_be_set() {
            "Require"
        } else {
            "Get"
        };
        let suffix = match setting.ty {
            _ if setting.secret => "Secret",
            Type::Bool => "Bool",
            Type::Int => "Int",
            Type::Number => "Number",
            Type::String => "",
            _ => "Object<object>",
        };
        let mut value = call(code!["Config.", verb, suffix], vec![text(&setting.key)]);
        if !setting.secret {
            let fallback = setting.fallback().map(|it| code![" ?? ", self.expr(&it)]);
            value = code![value, fallback.unwrap_or_default()];
        } else if let Some(fallback) = setting.secret_fallback() {
            value = code![value, ".Or(Output.Secret(", text(&fallback), "))"];
        }
        if setting.is_parsed() {
            self.usings.insert("System.Text.Json");
            value = code![
                value,
                ".Apply(text => JsonSerializer.Deserialize<object>(text))"
            ];
        }
        code!["var ", name, " = ", value, ";"]
    }

    fn condition(&mut self, name: &str, test: Code) -> Code {
        code!["var ", name, " = ", test.indent().group(), ";"]
    }

    fn before_block(&mut self, id: StepId) -> Option<Code> {
        let (sdk, step) = (self.sdk, self.script.step(id));
        let ty = match step.action {
            Action::Call(function) => {
                let result = sdk.model[function].result.as_ref();
                self.spelled(|it| it.output(result.unwrap_or(&Type::Any), false))
            }
            _ => self.declared(step.decl()),
        };
        Some(code![ty, "? ", self.script.name(id), " = null;"])
    }

    fn block(&mut self, test: &str, body: Code) -> Code {
        braced(&format!("if ({test})"), body)
    }

    fn fail(&mut self, message: &str) -> Code {
        code!["throw new PentaformException(", text(message), ");"]
    }

    fn step(&mut self, id: StepId) -> Code {
        let (names, step) = (&self.sdk.names, self.script.step(id));
        let (decl, mut options) = (step.decl(), self.options(&step.options));
        let has_args = !step.inputs.is_empty() || options.is_some();
        let args = |it: &mut Self| has_args.then(|| it.fields("new()", step.owner(), &step.inputs));
        let (callee, mut arguments) = match &step.action {
            Action::Declare(_) => {
                let arguments = [text(&step.name)].into_iter().chain(args(self));
                (format!("new {}", self.declared(decl)), arguments.collect())
            }
            Action::Find(_, id) => (
                self.declared(decl) + ".Get",
                vec![text(&step.name), self.expr(id)],
            ),
            &Action::Call(id) => {
                let positional = self.positional(id, &step.inputs);
                if positional.is_some() {
                    options = options.map(|it| code!["options: ", it]);
                }
                let callee = match step.receiver.zip(names.method(id)) {
                    Some((receiver, method)) => format!("{}.{method}", self.variable(receiver)),
                    None => [
                        &self.qualified(decl, FUNCTIONS),
                        names.derived(decl, OUTPUT),
                    ]
                    .join("."),
                };
                (
                    callee,
                    positional.unwrap_or_else(|| Vec::from_iter(args(self))),
                )
            }
        };
        arguments.extend(options);
        let keyword = if self.script.escapes(id) { "" } else { "var " };
        let target = self
            .script
            .variable(id)
            .map(|name| code![keyword, name, " = "]);
        code![target.unwrap_or_default(), call(callee, arguments), ";"]
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let arguments = [text(token), text(&step.name)]
            .into_iter()
            .chain(self.options(&step.options));
        let target = self
            .script
            .variable(id)
            .map(|name| code!["var ", name, " = "]);
        code![
            target.unwrap_or_default(),
            call("new Component", arguments.collect()),
            ";"
        ]
    }

    fn output(&mut self, output: &StackOutput) -> Code {
        let apply = if output.through_apply {
            ".Apply(value => value)"
        } else {
            ""
        };
        let value = code![self.loose(&output.value), apply];
        code![
            call("Deployment.Output", vec![text(&output.name), value]),
            ";"
        ]
    }
}
