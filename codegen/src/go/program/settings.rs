//! The statements that read a setting into its variable in Go.

use pentaform_schema::Type;

use super::Printer;
use super::layout::text;
use super::values::wrapped;
use crate::names::Case;
use crate::program::SettingId;
use crate::program::code::{Code, code};

impl Printer<'_> {
    pub fn read_setting(&mut self, id: SettingId) -> Code {
        let (name, setting) = self.script.setting(id);
        let key = text(&setting.key);
        let suffix = match setting.ty {
            _ if setting.secret => return code![name, " := ", self.secret_setting(id)],
            Type::Bool => "Bool",
            Type::Int => "Int",
            Type::Number => "Float",
            Type::String => "",
            _ => "Object",
        };

        let verb = Case::Pascal.apply(setting.verb());
        let read = code!["config.", verb, suffix, "(", key];
        if setting.ty == Type::Any {
            self.standard.insert("encoding/json");
            let declaration = match &setting.default {
                Some(it) => code![name, " := json.RawMessage(", text(&it.to_string()), ")"],
                None => code!["var ", name, " json.RawMessage"],
            };
            return Code::lines([declaration, code![read, ", &", name, ")"]]);
        }
        let default = setting.fallback().map(|it| self.bare(&it, name));
        match default {
            Some(zero) if ["false", "0", "0.0", "\"\""].contains(&zero.flat().as_str()) => {
                code![name, ", _ := ", read, ")"]
            }
            Some(default) => {
                let set = Code::block("if !isSet {", code![name, " = ", default], "}");
                Code::lines([code![name, ", isSet := ", read, ")"], set])
            }
            None if setting.must_be_set() => code![name, " := ", read, ")"],
            None => {
                let set = code![name, " = ", wrapped(&setting.ty, "value".into())];
                let set = Code::block(code!["if value, isSet := ", read, "); isSet {"], set, "}");
                Code::lines([
                    code!["var ", name, " ", self.source.input(&setting.ty)],
                    set,
                ])
            }
        }
    }

    fn secret_setting(&mut self, id: SettingId) -> Code {
        let setting = self.script.setting(id).1;
        let key = text(&setting.key);
        let value = match setting.secret_fallback() {
            Some(it) => code![
                "config.GetSecret(",
                key,
                ").Or(pf.Secret(pf.String(",
                text(&it),
                ")))"
            ],
            None if setting.required => code!["config.RequireSecret(", key, ")"],
            None => code!["config.GetSecret(", key, ")"],
        };
        if !setting.is_parsed() {
            return value;
        }
        self.standard.insert("encoding/json");
        let open = code!["pf.Apply(", value, ", func(text string) any {"];
        Code::block(open, "return json.RawMessage(text)".into(), "})")
    }
}
