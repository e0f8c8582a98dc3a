//! Prints a declarative program as TypeScript, laid out as Biome or Prettier would.

mod layout;
mod values;

use pentaform_schema::{Literal, Type};
use serde_json::json;

use self::layout::{Value, array, call, object, text};
use self::values::member;
use super::rules::OUTPUT_FORM;
use crate::layout::Sdk;
use crate::program::code::{Code, Page, code};
use crate::program::imports::Imports;
use crate::program::options::Given;
use crate::program::script::{Certainty, Script};
use crate::program::{
    Action, Frame, Options, Program, SettingId, StackOutput, Step, StepId, print,
};
use crate::templates::Templates;
use crate::{Error, File};

const PAGE: Page = Page(80, "  ");

fn file_name(entry: &str) -> String {
    format!("program-{entry}.ts")
}

pub fn main(entries: &[String]) -> Result<File, Error> {
    let context = json!({"programs": Vec::from_iter(entries.iter().map(|it| file_name(it)))});
    Templates::new("typescript")?.file("index.ts", "main.ts", &context)
}

pub fn print(sdk: &Sdk, program: &Program, frame: Frame) -> File {
    let (imports, script) = Imports::new(sdk, program, &["program"]);
    let mut printer = Printer {
        sdk,
        script: &script,
        imports,
    };
    let body = print::body(&script, &mut printer, frame);

    let import = |path: &str, alias: &str| code!["import * as ", alias, " from \"", path, "\";"];
    let mut parts = Vec::from_iter(printer.imports.lines(import));
    let path = match frame {
        Frame::Part(entry) => {
            parts.push(Code::block(
                "export function program(): void {",
                print::spaced(body),
                "}",
            ));
            file_name(entry)
        }
        Frame::Main | Frame::Snippet(_) => {
            parts.extend(body);
            "index.ts".to_owned()
        }
    };
    File::new(path, print::spaced(parts).render(PAGE) + "\n")
}

struct Printer<'a> {
    sdk: &'a Sdk,
    script: &'a Script<'a>,
    imports: Imports<'a>,
}

impl Printer<'_> {
    fn core(&mut self, name: &str) -> String {
        self.imports.core(name)
    }

    fn callee(&mut self, step: &Step) -> String {
        self.imports.callee(step, OUTPUT_FORM)
    }

    fn option(&self, given: Given) -> Value {
        let dependency = |&id: &StepId| {
            let name = self.script.name(id);
            Value::atom(match self.script.certainty(id) {
                Certainty::OnlyIf(_) => format!("...({name} ? [{name}] : [])"),
                _ => self.script.asserted(id),
            })
        };
        let alias = |name: &String| object(vec![("name", text(name))]);
        let timeout = |(it, limit): (&'static str, u64)| (it, Value::atom(limit.to_string()));
        match given {
            Given::Step(id) => Value::atom(self.script.name(id)),
            Given::Dependencies(steps) => array(steps.iter().map(dependency).collect()),
            Given::Flag(it) => Value::atom(it.to_string()),
            Given::Text(it) => text(it),
            Given::Texts(texts) => array(texts.iter().map(|it| text(it)).collect()),
            Given::Aliases(names) => array(names.iter().map(alias).collect()),
            Given::Timeouts(limits) => object(limits.into_iter().map(timeout).collect()),
        }
    }

    fn options(&self, options: &Options) -> Option<Value> {
        let given = Vec::from_iter(options.given().map(|(key, it)| (key, self.option(it))));
        (!given.is_empty()).then(|| object(given))
    }
}

impl print::Printer for Printer<'_> {
    const EQUALITY: [&'static str; 2] = ["===", "!=="];
    const NOTHING: &'static str = "undefined";

    fn scalar(&self, value: &Literal) -> String {
        layout::scalar(value)
    }

    fn setting(&mut self, id: SettingId) -> Code {
        let (name, setting) = self.script.setting(id);
        let verb = setting.verb();
        let suffix = match setting.ty {
            _ if setting.secret => "Secret",
            Type::Bool => "Boolean",
            Type::Int => "Integer",
            Type::Number => "Number",
            Type::String => "",
            _ => "Object",
        };
        let read = self.core(&format!("config.{verb}{suffix}"));
        let mut value = call(read, vec![text(&setting.key)]).code;
        let mut annotation = "";
        if setting.secret {
            let fallback = setting
                .secret_fallback()
                .map(|it| call(self.core("secret"), vec![text(&it)]));
            let or = fallback.map(|it| call(".or", vec![it]).code);
            let parse = setting
                .is_parsed()
                .then(|| code![".apply<unknown>(JSON.parse)"]);
            value = match (or, parse) {
                (Some(or), Some(parse)) => {
                    let read = call(".getSecret", vec![text(&setting.key)]).code;
                    let links = [read, or, parse].map(|link| code![Code::line(""), link]);
                    code!["pf.config", Code::from_iter(links).indent()].group()
                }
                (Some(link), None) | (None, Some(link)) => code![value.flat(), link],
                (None, None) => value,
            };
        } else if let Some(fallback) = setting.fallback() {
            annotation = if setting.ty == Type::Any {
                ": unknown"
            } else {
                ""
            };
            let fallback = self.expr(&fallback);
            if !fallback.is_bracketed() {
                let test = code![value.flat(), " ??", Code::line(" "), fallback.code];
                return layout::assignment(&format!("{name}{annotation}"), test);
            }
            value = code![value.flat(), " ?? ", fallback.code];
        }
        code!["const ", name, annotation, " = ", value, ";"]
    }

    fn condition(&mut self, name: &str, test: Code) -> Code {
        layout::assignment(name, test)
    }

    fn before_block(&mut self, id: StepId) -> Option<Code> {
        let step = self.script.step(id);
        let ty = match (&step.action, self.script.method(step)) {
            (_, Some((receiver, method))) => {
                let class = self.callee(self.script.step(receiver));
                format!("ReturnType<{class}[{}]>", layout::one_line(method))
            }
            (Action::Call(_), None) => format!("ReturnType<typeof {}>", self.callee(step)),
            _ => self.callee(step),
        };
        Some(code![
            "let ",
            self.script.name(id),
            ": ",
            ty,
            " | undefined;"
        ])
    }

    fn block(&mut self, test: &str, body: Code) -> Code {
        Code::block(code!["if (", test, ") {"], body, "}")
    }

    fn fail(&mut self, message: &str) -> Code {
        code![call("throw new Error", vec![text(message)]).code, ";"]
    }

    fn step(&mut self, id: StepId) -> Code {
        let (sdk, step) = (self.sdk, self.script.step(id));
        let options = self.options(&step.options);
        let args = (!step.inputs.is_empty() || options.is_some())
            .then(|| self.fields(step.owner(), &step.inputs));
        let (callee, mut arguments) = match &step.action {
            Action::Declare(_) => {
                let arguments = [text(&step.name)].into_iter().chain(args);
                (format!("new {}", self.callee(step)), arguments.collect())
            }
            Action::Find(_, id) => (
                self.callee(step) + ".get",
                vec![text(&step.name), self.expr(id)],
            ),
            &Action::Call(function) => {
                let arguments = match &sdk.model[function].positional {
                    Some(order) => Vec::from_iter(order.iter().map(|&at| {
                        let given = step.input(at);
                        given.map_or(Value::atom("undefined"), |it| self.expr(it))
                    })),
                    None => Vec::from_iter(args),
                };
                match self.script.method(step) {
                    Some((receiver, method)) => {
                        (self.script.asserted(receiver) + &member(method), arguments)
                    }
                    None => (self.callee(step), arguments),
                }
            }
        };
        arguments.extend(options);
        let made = call(callee, arguments);
        code![self.script.target(id, "const "), made.code, ";"]
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let mut arguments = vec![text(token), text(&step.name)];
        arguments.extend(self.options(&step.options));
        let made = call(format!("new {}", self.core("Component")), arguments);
        code![self.script.target(id, "const "), made.code, ";"]
    }

    fn output(&mut self, output: &StackOutput) -> Code {
        let mut value = self.expr(&output.value);
        if output.through_apply {
            value = Value::atom(code![value.code, ".apply((value) => value)"]);
        }
        code![
            call(self.core("output"), vec![text(&output.name), value]).code,
            ";"
        ]
    }
}
