//! The statement that reads a setting into its variable in Rust.

use pentaform_schema::Type;

use super::Printer;
use super::layout::{Value, assignment, call, chain, text};
use crate::program::SettingId;
use crate::program::code::{Code, code};

impl Printer<'_> {
    pub fn read_setting(&self, id: SettingId) -> Code {
        let (name, setting) = self.script.setting(id);

        let read = |method: &str| call(code![".", method], vec![text(&setting.key)]).code;
        if setting.secret {
            let mut links = vec![match setting.must_be_set() {
                true => code![read("require_secret"), "?"],
                false => read("get_secret"),
            }];
            links.extend(setting.secret_fallback().map(|it| {
                call(
                    ".or",
                    vec![call(self.imports.core("secret"), vec![text(&it)])],
                )
                .code
            }));
            links.extend(setting.is_parsed().then(|| {
                code![
                    ".then(|_, text| Ok(text.parse::<",
                    self.imports.core("Value"),
                    ">()?))"
                ]
            }));
            return assignment(code!["let ", name], chain("config", links).code);
        }
        let mut links = vec![code![read(setting.verb()), "?"]];
        links.extend(setting.fallback().map(|default| {
            let default = match setting.ty {
                Type::String => Value::atom(code![self.expr(&default).code, ".into()"]),
                Type::Any => self.json(
                    &format!("{}::json!", self.imports.core("serde_json")),
                    &default,
                ),
                _ => self.expr(&default),
            };
            call(".unwrap_or", vec![default]).code
        }));
        let ty = match (self.imports.ty(&setting.ty), setting.may_be_absent()) {
            (ty, true) => format!("Option<{ty}>"),
            (ty, false) => ty,
        };
        assignment(code!["let ", name, ": ", ty], chain("config", links).code)
    }
}
