//! Prints a [`Program`] as Go source, laid out as `gofmt` would.

mod layout;
mod options;
mod settings;
mod values;

use std::collections::BTreeSet;

use pentaform_schema::{Literal, Type};

use self::layout::text;
use self::values::wrapped;
use super::cycles::Cycles;
use super::rules::{ARGS, GET, NEW, OUTPUT};
use super::source::{Place, Source, package_name};
use crate::layout::Sdk;
use crate::names::Case;
use crate::program::code::{Code, Page, call, code};
use crate::program::logic::Logic;
use crate::program::print;
use crate::program::script::Script;
use crate::program::{Action, Form, Frame, Program, SettingId, StackOutput, StepId, Test};
use crate::{File, Language};

/// `gofmt` breaks no line, so [`layout`] has settled every break.
const PAGE: Page = Page(usize::MAX, "\t");

/// What a program's own statements name.
const OWN_NAMES: [&str; 8] = [
    "config", "errors", "isSet", "json", "main", "program", "time", "value",
];

/// No import has a capital letter, so none has this name.
pub fn entry_function(entry: &str) -> String {
    format!("run{}", Case::Pascal.apply(entry))
}

pub fn print(sdk: &Sdk, program: &Program, frame: Frame) -> File {
    let homes = program
        .declarations()
        .into_iter()
        .map(|it| sdk.names.module_of(it));
    let imports = homes.flat_map(|module| {
        [package_name(sdk, module), &sdk.names.module(module).alias].map(String::from)
    });
    let own = OWN_NAMES.map(String::from);
    let script = Script::new(sdk, program, imports.chain(own.clone()));
    let cycles = Cycles::default();
    let mut printer = Printer {
        source: Source::new(sdk, &cycles, Place::Program, own.to_vec()),
        script: &script,
        standard: BTreeSet::new(),
        hoisted: Vec::new(),
        subject: String::new(),
    };
    printer.source.use_core();
    let body = print::body(&script, &mut printer, frame);

    let standard = printer.standard.iter().map(|path| code!["\"", *path, "\""]);
    let ours = printer.source.imports();
    let ours = ours.iter().map(|it| code![&it.name, "\"", &it.path, "\""]);
    let standard = (!printer.standard.is_empty()).then(|| Code::lines(standard));
    let groups = standard.into_iter().chain([Code::lines(ours)]);
    let imports = Code::block("import (", print::spaced(groups), ")");
    let function = |name: &str| {
        let end = if body.is_empty() {
            code![]
        } else {
            Code::newline()
        };
        let body = code![print::spaced(body.clone()), end, "return nil"];
        Code::block(code!["func ", name, "(ctx *pf.Context) error {"], body, "}")
    };
    let package = code!["package main"];
    let (path, parts) = match frame {
        Frame::Main => {
            let main = Code::block("func main() {", "pf.Run(program)".into(), "}");
            (
                "main.go".to_owned(),
                vec![package, imports, main, function("program")],
            )
        }
        Frame::Part(entry) => {
            let function = function(&entry_function(entry));
            (
                format!("{entry}-program.go"),
                vec![package, imports, function],
            )
        }
        Frame::Snippet(_) => ("main.go".to_owned(), [vec![imports], body].concat()),
    };
    File::new(path, print::spaced(parts).render(PAGE) + "\n")
}

struct Printer<'a> {
    source: Source<'a>,
    script: &'a Script<'a>,
    /// The packages of the standard library that it uses.
    standard: BTreeSet<&'static str>,
    /// Go has no conditional expression, so these statements go before the one being printed.
    hoisted: Vec<Code>,
    /// What the statement being printed is about, for naming their variables.
    subject: String,
}

impl Printer<'_> {
    /// A statement, after those that it needs.
    fn statement(&mut self, make: impl FnOnce(&mut Self) -> Code) -> Code {
        let outer = std::mem::take(&mut self.hoisted);
        let statement = make(self);
        let hoisted = std::mem::replace(&mut self.hoisted, outer);
        Code::lines(hoisted.into_iter().chain([statement]))
    }

    fn call(&mut self, id: StepId) -> Code {
        let (sdk, step) = (self.source.sdk, self.script.step(id));
        let (decl, mut arguments) = (step.decl(), vec![code!["ctx"]]);
        let args = |it: &mut Self| {
            let ty = it.source.derived(decl, ARGS);
            it.args(&ty, step.owner(), &step.inputs)
        };
        let function = match &step.action {
            Action::Declare(_) => {
                arguments.extend([text(&step.name), args(self)]);
                self.source.derived(decl, NEW)
            }
            Action::Find(_, id) => {
                arguments.extend([text(&step.name), self.input(id, "id")]);
                self.source.derived(decl, GET)
            }
            &Action::Call(id) => {
                match &sdk.model[id].positional {
                    Some(order) => arguments.extend(order.iter().map(|&at| {
                        let name = &sdk.model[id].inputs[at].name;
                        (step.input(at)).map_or("nil".into(), |it| self.input(it, name))
                    })),
                    None => arguments.push(args(self)),
                }
                if let Some((receiver, method)) = self.script.method(step) {
                    return call(code![self.script.name(receiver), ".", method], arguments);
                }
                self.source.derived(decl, OUTPUT)
            }
        };
        let options = self.options(&step.options);
        if !Code::from_iter(options.clone()).is_within(layout::LONGEST_LINE) && options.len() > 1 {
            let options = Code::lines(options.into_iter().map(|it| code![it, ","]));
            let open = code![function, "(", Code::join(arguments, ", "), ","];
            return Code::block(open, options, ")");
        }
        call(function, [arguments, options].concat())
    }
}

impl print::Printer for Printer<'_> {
    const NOTHING: &'static str = "nil";

    fn scalar(&self, value: &Literal) -> String {
        crate::text::literal(value, Language::Go)
    }

    fn operator(word: &'static str) -> Code {
        code![" ", word, " "]
    }

    /// A setting that may be absent is an input, so what it is compared with has to be one too.
    fn optional_test(&self, test: &Test, holds: bool) -> Option<Logic> {
        let input = |id: &SettingId| match self.script.setting(*id) {
            (name, it) if it.may_be_absent() => code![name],
            (name, it) => wrapped(&it.ty, name.into()),
        };
        let (a, b) = match test {
            Test::Is(id, value) => (
                input(id),
                wrapped(&self.script.setting(*id).1.ty, self.scalar(value).into()),
            ),
            Test::Same(a, b) => (input(a), input(b)),
            _ => return None,
        };
        Some(Logic::Comparison(code![
            a,
            if holds { " == " } else { " != " },
            b
        ]))
    }

    fn before_settings(&mut self) -> Option<Code> {
        Some("config := ctx.Config()".into())
    }

    fn setting(&mut self, id: SettingId) -> Code {
        self.read_setting(id)
    }

    fn condition(&mut self, name: &str, test: Code) -> Code {
        code![name, " := ", test]
    }

    fn before_block(&mut self, id: StepId) -> Option<Code> {
        let step = self.script.step(id);
        let ty = match step.action {
            Action::Call(function) => {
                let result = self.source.sdk.model[function].result.as_ref();
                self.source.output(result.unwrap_or(&Type::Any), false)
            }
            _ => format!("*{}", self.source.name(step.decl())),
        };
        Some(code!["var ", self.script.name(id), " ", ty])
    }

    fn block(&mut self, test: &str, body: Code) -> Code {
        Code::block(code!["if ", test, " {"], body, "}")
    }

    fn fail(&mut self, message: &str) -> Code {
        self.standard.insert("errors");
        code!["return errors.New(", text(message), ")"]
    }

    fn step(&mut self, id: StepId) -> Code {
        self.subject.clone_from(&self.script.step(id).name);
        let sign = if self.script.escapes(id) {
            " = "
        } else {
            " := "
        };
        let target = self.script.variable(id).map(|name| code![name, sign]);
        self.statement(|it| code![target.unwrap_or_default(), it.call(id)])
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let arguments = [
            vec!["ctx".into(), text(token), text(&step.name)],
            self.options(&step.options),
        ];
        let target = self.script.variable(id).map(|name| code![name, " := "]);
        code![
            target.unwrap_or_default(),
            call("pf.NewComponent", arguments.concat())
        ]
    }

    fn output(&mut self, output: &StackOutput) -> Code {
        self.subject = "output".to_owned();
        self.statement(|it| {
            let mut value = it.input(&output.value, &output.name);
            if let (true, Form::Read(read)) = (output.through_apply, &output.value.form) {
                let mut plain = it.source.plain(&it.script.own_type(&output.value));
                if read.is_optional() {
                    (value, plain) = (call("pf.Optional", vec![value]), format!("*{plain}"));
                }
                let open = code!["pf.Apply(", value, format!(", func(v {plain}) {plain} {{")];
                value = Code::block(open, "return v".into(), "})");
            }
            call("ctx.Output", vec![text(&output.name), value])
        })
    }
}
