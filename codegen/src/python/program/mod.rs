//! Prints a declarative program as Python, laid out as `ruff format` would.

mod values;

use heck::ToSnakeCase;
use pentaform_schema::{Literal, Type};
use serde_json::json;

use self::values::{call, list, text};
use super::PYTHON;
use super::rules::OUTPUT_FORM;
use crate::layout::{Sdk, positions_without_default};
use crate::program::code::{Code, Page, code};
use crate::program::imports::Imports;
use crate::program::logic::Logic;
use crate::program::options::Given;
use crate::program::print;
use crate::program::script::{Certainty, Script};
use crate::program::{Action, Frame, Program, SettingId, StackOutput, Step, StepId, Test};
use crate::templates::Templates;
use crate::text::literal;
use crate::{Error, File};

const PAGE: Page = Page(88, "    ");

fn module_name(entry: &str) -> String {
    format!("program_{entry}")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let modules: Vec<String> = entries.iter().map(|entry| module_name(entry)).collect();
    let context = json!({"modules": modules});
    Templates::new("python")?.file("__main__.py", "main", &context)
}

pub fn print(sdk: &Sdk, program: &Program, frame: Frame) -> File {
    let (imports, script) = Imports::new(sdk, program, &["json"]);
    let mut printer = Printer {
        sdk,
        script: &script,
        imports,
        uses_json: false,
    };
    let body = print::body(&script, &mut printer, frame);

    let mut parts = Vec::from_iter(printer.uses_json.then(|| code!["import json"]));
    parts.extend((printer.imports).lines(|path, alias| code!["import ", path, " as ", alias]));
    let path = match frame {
        Frame::Part(entry) => {
            let body = if body.is_empty() {
                code!["pass"]
            } else {
                print::spaced(body)
            };
            let body = code![Code::newline(), body].indent();
            parts.push(code![Code::newline(), "def run() -> None:", body]);
            module_name(entry) + ".py"
        }
        Frame::Main | Frame::Snippet(_) => {
            parts.extend(body);
            "__main__.py".to_owned()
        }
    };
    File::new(path, print::spaced(parts).render(PAGE) + "\n")
}

struct Printer<'a> {
    sdk: &'a Sdk,
    script: &'a Script<'a>,
    imports: Imports<'a>,
    uses_json: bool,
}

impl Printer<'_> {
    fn core(&mut self, name: &str) -> String {
        self.imports.core(name)
    }

    fn option(&mut self, given: Given) -> Code {
        let script = self.script;
        let dependency = |&id: &StepId| match script.certainty(id) {
            Certainty::OnlyIf(condition) => {
                let (name, condition) = (script.name(id), script.condition(condition));
                code![format!("*([{name}] if {condition} else [])")]
            }
            _ => code![script.name(id)],
        };
        match given {
            Given::Step(id) => script.name(id).into(),
            Given::Dependencies(steps) => list(steps.iter().map(dependency).collect()),
            Given::Flag(it) => literal(&Literal::Bool(it), PYTHON).into(),
            Given::Text(it) => text(it),
            Given::Texts(texts) => list(texts.iter().map(|it| text(it)).collect()),
            Given::Aliases(names) => {
                let alias =
                    |name: &String| call(self.core("Alias"), vec![code!["name=", text(name)]]);
                list(names.iter().map(alias).collect())
            }
            Given::Timeouts(limits) => {
                let limits = limits
                    .iter()
                    .map(|(it, limit)| code![format!("{it}={limit}")]);
                call(self.core("Timeouts"), limits.collect())
            }
        }
    }

    fn options(&mut self, step: &Step) -> Option<Code> {
        let given = Vec::from_iter(step.options.given().map(|(name, value)| {
            let escape = if name == "import" { "_" } else { "" };
            code![name.to_snake_case(), escape, "=", self.option(value)]
        }));
        let class = match step.action {
            Action::Call(_) => "InvokeOptions",
            _ => "ResourceOptions",
        };
        (!given.is_empty()).then(|| code!["opts=", call(self.core(class), given)])
    }
}

impl print::Printer for Printer<'_> {
    const COMMENT: &'static str = "#";
    const AND: &'static str = "and";
    const OR: &'static str = "or";
    const NOT: &'static str = "not ";
    const NOTHING: &'static str = "None";

    fn scalar(&self, value: &Literal) -> String {
        match value {
            Literal::String(it) => values::one_line(it),
            other => literal(other, PYTHON),
        }
    }

    fn operator(word: &'static str) -> Code {
        code![Code::line(" "), word, " "]
    }

    fn optional_test(&self, test: &Test, holds: bool) -> Option<Logic> {
        let not = |is_negated| if is_negated { " not" } else { "" };
        let (id, is) = match test {
            Test::IsSet(id) => (id, format!("{} None", not(holds))),
            Test::Is(id, value @ Literal::Bool(_)) => {
                (id, format!("{} {}", not(!holds), self.scalar(value)))
            }
            _ => return None,
        };
        Some(Logic::Comparison(code![
            self.script.setting(*id).0,
            " is",
            is
        ]))
    }

    fn setting(&mut self, id: SettingId) -> Code {
        let (name, setting) = self.script.setting(id);
        let verb = setting.verb();
        let suffix = match setting.ty {
            _ if setting.secret => "_secret",
            Type::Bool => "_bool",
            Type::Int => "_int",
            Type::Number => "_float",
            Type::String => "",
            _ => "_object",
        };
        let mut arguments = vec![text(&setting.key)];
        arguments.extend(
            setting
                .fallback()
                .filter(|_| !setting.secret)
                .map(|it| self.expr(&it)),
        );
        let mut value = call(self.core(&format!("config.{verb}{suffix}")), arguments);
        if let Some(fallback) = setting.secret_fallback().filter(|_| setting.secret) {
            let fallback = call(self.core("secret"), vec![text(&fallback)]);
            value = code![value.flat(), call(".or_else", vec![fallback])];
        }
        if !setting.is_parsed() {
            return code![name, " = ", value];
        }
        self.uses_json = true;
        let parse = call(".apply", vec!["json.loads".into()]);
        match setting.secret_fallback() {
            None => code![name, " = ", value.flat(), parse],
            Some(_) => {
                let text = self.script.fresh(&[&format!("{} text", setting.key)]);
                Code::lines([code![&text, " = ", value], code![name, " = ", text, parse]])
            }
        }
    }

    fn condition(&mut self, name: &str, test: Code) -> Code {
        code![name, " = ", values::enclosed(test)]
    }

    fn before_block(&mut self, _: StepId) -> Option<Code> {
        None
    }

    fn block(&mut self, test: &str, body: Code) -> Code {
        code!["if ", test, ":", code![Code::newline(), body].indent()]
    }

    fn fail(&mut self, message: &str) -> Code {
        call("raise RuntimeError", vec![text(message)])
    }

    fn step(&mut self, id: StepId) -> Code {
        let (sdk, script, step) = (self.sdk, self.script, self.script.step(id));
        let mut arguments = self.keywords(step.owner(), &step.inputs);
        let mut callee = match script.method(step) {
            Some((receiver, method)) => format!("{}.{method}", script.name(receiver)),
            None => self.imports.callee(step, OUTPUT_FORM),
        };
        match &step.action {
            Action::Declare(_) => arguments.insert(0, text(&step.name)),
            Action::Find(_, id) => {
                callee += ".get";
                arguments = vec![text(&step.name), self.expr(id)];
            }
            &Action::Call(function) => {
                let needed = positions_without_default(&sdk.model[function]).iter();
                let unset = needed.filter(|&&at| step.input(at).is_none());
                let parameters = sdk.names.properties(step.owner());
                arguments.extend(unset.map(|&at| code![&parameters[at], "=None"]));
            }
        }
        arguments.extend(self.options(step));
        code![script.target(id, ""), call(callee, arguments)]
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let mut arguments = vec![text(token), text(&step.name)];
        arguments.extend(self.options(step));
        let made = call(self.core("Component"), arguments);
        code![self.script.target(id, ""), made]
    }

    fn output(&mut self, output: &StackOutput) -> Code {
        let apply = if output.through_apply {
            ".apply(lambda value: value)"
        } else {
            ""
        };
        let value = code![self.expr(&output.value), apply];
        call(self.core("output"), vec![text(&output.name), value])
    }
}
