//! Prints a declarative program as Rust, laid out as `rustfmt` would.

mod branches;
mod imports;
mod layout;
mod options;
mod settings;
mod values;

use pentaform_schema::{Literal, Type};

use self::imports::Imports;
use self::layout::{Value, assignment, call, text};
use super::rules::OUTPUT_FORM;
use crate::layout::Sdk;
use crate::program::code::{Code, Page, code};
use crate::program::logic::Logic;
use crate::program::print;
use crate::program::script::{Certainty, Script};
use crate::program::{Action, Frame, Program, SettingId, StackOutput, Step, StepId, Test};
use crate::text::literal;
use crate::{File, Language};

const PAGE: Page = Page(100, "    ");

/// What a program's own statements name.
const OWN_NAMES: [&str; 5] = ["args", "config", "join", "secret", "untyped"];

pub fn print(sdk: &Sdk, program: &Program, frame: Frame) -> File {
    let script = Script::new(sdk, program, OWN_NAMES.map(String::from));
    let mut printer = Printer {
        sdk,
        script: &script,
        imports: Imports::new(sdk),
    };
    let body = print::body(&script, &mut printer, frame);
    let imports = &printer.imports;
    let ctx = if body.is_empty() { "_" } else { "ctx" };
    let end = if body.is_empty() {
        code![]
    } else {
        Code::newline()
    };
    let whole = code![print::spaced(body.clone()), end, "Ok(())"];
    let (path, items) = match frame {
        Frame::Main => {
            let open = format!(
                "fn program({ctx}: &{}) -> {} {{",
                imports.core("Context"),
                imports.core("Result")
            );
            let open_main = format!(
                "fn main() -> {} {{",
                imports.standard("process", "ExitCode")
            );
            let main = Code::block(open_main, "pentaform::run(program)".into(), "}");
            (
                "src/main.rs".to_owned(),
                vec![main, Code::block(open, whole, "}")],
            )
        }
        Frame::Part(entry) => {
            let open = format!(
                "pub fn run({ctx}: &{}) -> {} {{",
                imports.core("Context"),
                imports.core("Result")
            );
            (
                format!("src/programs/{entry}.rs"),
                vec![Code::block(open, whole, "}")],
            )
        }
        Frame::Snippet(_) => ("src/main.rs".to_owned(), body),
    };
    let parts = imports
        .header(!matches!(frame, Frame::Snippet(_)))
        .into_iter()
        .chain(items);
    File::new(path, print::spaced(parts).render(PAGE) + "\n")
}

pub fn main(entries: &[String]) -> File {
    let modules = entries.iter().map(|entry| code!["pub mod ", entry, ";"]);
    let calls = entries
        .iter()
        .map(|entry| code!["programs::", entry, "::run(ctx)?;"]);
    let run = Code::block(
        "pentaform::run(|ctx| {",
        Code::lines(calls.chain(["Ok(())".into()])),
        "})",
    );
    let items = [
        Code::block("mod programs {", Code::lines(modules), "}"),
        Code::block("fn main() -> std::process::ExitCode {", run, "}"),
    ];
    File::new("src/main.rs", print::spaced(items).render(PAGE) + "\n")
}

struct Printer<'a> {
    sdk: &'a Sdk,
    script: &'a Script<'a>,
    imports: Imports<'a>,
}

impl Printer<'_> {
    /// A step's variable, where it is known to be set.
    fn variable(&self, id: StepId) -> String {
        match self.script.certainty(id) {
            Certainty::Always => self.script.name(id).to_owned(),
            _ => format!("{}.unwrap()", self.script.name(id)),
        }
    }

    /// The arguments that are not `ctx` and the options. Args go to a variable, added to `lines`.
    fn arguments(&self, step: &Step, lines: &mut Vec<Code>) -> Vec<Value> {
        let mut args = || {
            let args = self.args(step.decl(), step.owner(), &step.inputs);
            if step.inputs.is_empty() {
                return args;
            }
            lines.push(assignment("let args", args.code));
            Value::atom("args")
        };
        let function = match &step.action {
            Action::Declare(_) => return vec![text(&step.name), args()],
            Action::Find(_, id) => return vec![text(&step.name), self.expr(id)],
            Action::Call(id) => &self.sdk.model[*id],
        };
        let positional = |&at: &usize| match step.input(at) {
            Some(value) => self.expr(value),
            None => Value::atom(format!(
                "None::<{}>",
                self.imports.ty(&function.inputs[at].ty)
            )),
        };
        match &function.positional {
            Some(positions) => positions.iter().map(positional).collect(),
            None => vec![args()],
        }
    }
}

impl print::Printer for Printer<'_> {
    const NOTHING: &'static str = "None";

    fn scalar(&self, value: &Literal) -> String {
        literal(value, Language::Rust)
    }

    fn operator(word: &'static str) -> Code {
        code![Code::line(" "), word, " "]
    }

    fn optional_test(&self, test: &Test, holds: bool) -> Option<Logic> {
        let option = |id: &SettingId| match self.script.setting(*id) {
            (name, it) if it.may_be_absent() && it.ty == Type::String => {
                format!("{name}.as_deref()")
            }
            (name, it) if it.may_be_absent() => name.to_owned(),
            (name, it) if it.ty == Type::String => format!("Some({name}.as_str())"),
            (name, _) => format!("Some({name})"),
        };
        let (a, b) = match test {
            Test::IsSet(id) => {
                let method = if holds { ".is_some()" } else { ".is_none()" };
                return Some(Logic::Atom(code![self.script.setting(*id).0, method]));
            }
            Test::Is(id, value) => (option(id), format!("Some({})", self.scalar(value))),
            Test::Same(a, b) => (option(a), option(b)),
            _ => return None,
        };
        Some(Logic::Comparison(code![
            a,
            if holds { " == " } else { " != " },
            b
        ]))
    }

    fn before_settings(&mut self) -> Option<Code> {
        Some("let config = ctx.config();".into())
    }

    fn setting(&mut self, id: SettingId) -> Code {
        self.read_setting(id)
    }

    fn condition(&mut self, name: &str, test: Code) -> Code {
        assignment(code!["let ", name], test.indent().group())
    }

    fn before_block(&mut self, id: StepId) -> Option<Code> {
        Some(code!["let mut ", self.script.name(id), " = None;"])
    }

    fn block(&mut self, test: &str, body: Code) -> Code {
        Code::block(code!["if ", test, " {"], body, "}")
    }

    fn fail(&mut self, message: &str) -> Code {
        code![branches::failure(message), ";"]
    }

    fn step(&mut self, id: StepId) -> Code {
        let (step, names) = (self.script.step(id), &self.sdk.names);
        let (decl, mut lines) = (step.decl(), Vec::new());
        let arguments = self.arguments(step, &mut lines);
        let value = if let Some((receiver, method)) = self.script.method(step) {
            self.imports.note(&self.sdk.model.header(decl).deprecation);
            call(code![self.variable(receiver), ".", method], arguments)
        } else {
            let callee = match step.action {
                Action::Declare(_) => self.imports.declared(decl) + "::new",
                Action::Find(..) => self.imports.declared(decl) + "::get",
                Action::Call(_) => self.imports.path(decl, names.derived(decl, OUTPUT_FORM)),
            };
            let (mut options, is_bare) = self.options(step);
            if !is_bare {
                lines.push(assignment("let options", options.code));
                options = Value::atom("options");
            }
            call(
                callee,
                [vec![Value::atom("ctx")], arguments, vec![options]].concat(),
            )
        };
        lines.push(match self.script.variable(id) {
            Some(name) if self.script.escapes(id) => {
                assignment(name, call("Some", vec![value]).code)
            }
            Some(name) => assignment(code!["let ", name], value.code),
            None => code![value.code, ";"],
        });
        Code::lines(lines)
    }

    fn component(&mut self, id: StepId, token: &str) -> Code {
        let step = self.script.step(id);
        let arguments = vec![
            Value::atom("ctx"),
            text(token),
            text(&step.name),
            self.options(step).0,
        ];
        let made = call(code![self.imports.core("Component"), "::new"], arguments).code;
        match self.script.variable(id) {
            Some(name) => assignment(code!["let ", name], made),
            None => code![made, ";"],
        }
    }

    fn output(&mut self, output: &StackOutput) -> Code {
        let mut value = self.expr(&output.value);
        if output.through_apply {
            value = Value::atom(code![value.code, ".apply(|value| value)"]);
        }
        code![
            call("ctx.output", vec![text(&output.name), value]).code,
            ";"
        ]
    }
}
