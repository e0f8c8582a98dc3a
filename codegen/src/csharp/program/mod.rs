//! Prints a declarative program as C#.

mod values;

use std::collections::BTreeSet;

use pentaform_schema::{Decl, FunctionId, Literal, PackageId, Type};
use serde_json::json;

use self::values::{collection, initializer, text};
use super::literal;
use super::manifest::alias;
use super::rules::{FUNCTIONS, OUTPUT};
use super::types::Namespace;
use crate::layout::{Sdk, positions_without_default};
use crate::names::Case;
use crate::program::code::{Code, Page, call, code};
use crate::program::options::Given;
use crate::program::script::{Certainty, Script};
use crate::program::{
    Action, Frame, Options, Program, SettingId, StackOutput, Step, StepId, print,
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

    fn positional(&mut self, id: FunctionId, step: &Step) -> Option<Vec<Code>> {
        let function = &self.sdk.model[id];
        let positions = function.positional.as_ref()?;
        let names = self.sdk.names.parameters(id);
        let needed = positions_without_default(function).len();
        let arguments = positions.iter().enumerate().filter_map(|(order, &at)| {
            let value = match step.input(at) {
                Some(value) => self.expr(value),
                None if order < needed => "null".into(),
                None => return None,
            };
            Some(code![&names[at], ": ", value])
        });
        Some(arguments.collect())
    }

    fn option(&self, given: Given) -> Code {
        let script = self.script;
        let dependency = |&id: &StepId| {
            let name = script.name(id);
            code![match script.certainty(id) {
                Certainty::OnlyIf(_) => format!(".. {name} is null ? [] : new[] {{ {name} }}"),
                _ => script.asserted(id),
            }]
        };
        let alias = |name: &String| initializer("new Alias", vec![code!["Name = ", text(name)]]);
        let timeout = |(operation, seconds): (&str, u64)| {
            let limit = format!("TimeSpan.FromSeconds({seconds})");
            code![Case::Pascal.apply(operation), " = ", limit]
        };
        match given {
            Given::Step(id) => script.name(id).into(),
            Given::Dependencies(steps) => collection(steps.iter().map(dependency).collect()),
            Given::Flag(it) => it.to_string().into(),
            Given::Text(it) => text(it),
            Given::Texts(texts) => collection(texts.iter().map(|it| text(it)).collect()),
            Given::Aliases(names) => collection(names.iter().map(alias).collect()),
            Given::Timeouts(all) => initializer("new()", all.into_iter().map(timeout).collect()),
        }
    }

    fn options(&self, options: &Options) -> Option<Code> {
        let member = |(name, it)| code![Case::Pascal.apply(name), " = ", self.option(it)];
        let given = Vec::from_iter(options.given().map(member));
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
        let verb = Case::Pascal.apply(setting.verb());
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
                let positional = self.positional(id, step);
                if positional.is_some() {
                    options = options.map(|it| code!["options: ", it]);
                }
                let callee = match self.script.method(step) {
                    Some((receiver, method)) => {
                        format!("{}.{method}", self.script.asserted(receiver))
                    }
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
        code![self.script.target(id, "var "), call(callee, arguments), ";"]
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let mut arguments = vec![text(token), text(&step.name)];
        arguments.extend(self.options(&step.options));
        let made = call("new Component", arguments);
        code![self.script.target(id, "var "), made, ";"]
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
