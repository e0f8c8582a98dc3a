//! From a bound program and a stack's settings to the messages of `docs/protocol.md`.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentaform_codegen::declarative::{Template, as_type};
use pentaform_codegen::program::{
    Action, Archive, Asset, ConditionId, Expr, Field, Form, Key, Options, Program, SettingId, Step,
    StepId, Test,
};
use pentaform_runtime::Settings;
use pentaform_schema::{Model, Owner, Type};
use serde_json::{Map, Value as Json, json};

use super::parameters::Given;

struct Lowering<'a> {
    model: &'a Model,
    program: &'a Program,
    settings: &'a Settings,
    given: &'a HashMap<&'a str, Given>,
    /// Whether each condition holds.
    conditions: Vec<bool>,
    /// Each step's node; `None` for one that is not made.
    steps: Vec<Option<u64>>,
    last_node: u64,
    /// The place of the step that is being lowered.
    at: Json,
    script: Vec<Json>,
}

pub fn script(
    model: &Model,
    template: &Template,
    file: &str,
    settings: &Settings,
    given: &HashMap<&str, Given>,
) -> Result<Vec<Json>> {
    let program = &template.program;
    let mut lowering = Lowering {
        model,
        program,
        settings,
        given,
        conditions: Vec::new(),
        steps: Vec::new(),
        last_node: 0,
        at: Json::Null,
        script: Vec::new(),
    };
    for parameter in &template.parameters {
        if let Some(reason) = &parameter.unchecked {
            let message = format!("`{}` is not checked, as {reason}", parameter.key);
            lowering.send(json!({"type": "log", "level": "warning", "message": message}));
        }
    }
    for condition in &program.conditions {
        let holds = lowering.test(&condition.test);
        let context = || format!("{file}: cannot decide the condition `{}`", condition.name);
        lowering.conditions.push(holds.with_context(context)?);
    }
    for choice in &template.choices {
        let context = || format!("{file}: cannot decide a condition");
        lowering.value(choice).with_context(context)?;
    }
    for step in &program.steps {
        lowering.at = json!({"file": file, "line": step.line});
        let node = lowering.holds(step.condition).then(|| lowering.step(step));
        let context = || format!("{file}:{}: cannot declare `{}`", step.line, step.name);
        lowering.steps.push(node.transpose().with_context(context)?);
    }
    lowering.at = json!({"file": file, "line": 1});
    for output in &program.outputs {
        let value = lowering.holds(output.condition);
        let value = value.then(|| lowering.value(&output.value)).transpose();
        let context = || format!("{file}: cannot declare the output `{}`", output.name);
        if let Some(value) = value.with_context(context)?.flatten() {
            let at = lowering.at.clone();
            lowering.send(json!({"type": "output", "name": output.name, "value": value, "at": at}));
        }
    }
    Ok(lowering.script)
}

/// Plain data in the wire's tagged form.
fn tagged(value: impl Into<pentaform_runtime::Value>) -> Json {
    json!(value.into())
}

impl Lowering<'_> {
    fn send(&mut self, message: Json) {
        self.script.push(message);
    }

    /// Sends a node, and gives the expression that refers to it.
    fn node(&mut self, op: &str, mut fields: Json) -> Json {
        self.last_node += 1;
        fields["type"] = "node".into();
        fields["op"] = op.into();
        fields["id"] = self.last_node.into();
        fields["at"] = self.at.clone();
        self.send(fields);
        json!({"node": self.last_node})
    }

    fn holds(&self, condition: Option<ConditionId>) -> bool {
        condition.is_none_or(|id| self.conditions[id.0])
    }

    fn test(&self, test: &Test) -> Result<bool> {
        let each = |tests: &[Test]| {
            tests
                .iter()
                .map(|it| self.test(it))
                .collect::<Result<Vec<_>>>()
        };
        let plain = |id| anyhow::Ok(self.plain_setting(id)?.map(pentaform_runtime::Value::from));
        Ok(match test {
            Test::Always(holds) => *holds,
            Test::Named(id) => self.conditions[id.0],
            Test::IsSet(id) => plain(*id)?.is_some(),
            Test::Is(id, literal) => plain(*id)? == Some(literal.into()),
            Test::Same(a, b) => plain(*a)? == plain(*b)?,
            Test::Not(inner) => !self.test(inner)?,
            Test::All(tests) => !each(tests)?.contains(&false),
            Test::Any(tests) => each(tests)?.contains(&true),
        })
    }

    /// Its value as its type, and whether that is secret.
    fn setting(&self, id: SettingId) -> Result<(Option<Json>, bool)> {
        let setting = &self.program.settings[id.0];
        let Some(given) = self.given.get(&*setting.key) else {
            return Ok((setting.default.clone(), setting.secret));
        };
        let (value, expected) = match setting.ty {
            Type::String => (Some(given.text.as_str().into()), ""),
            Type::Bool => (as_type(&given.value, &setting.ty), "true or false"),
            Type::Int => (as_type(&given.value, &setting.ty), "an integer"),
            _ => (as_type(&given.value, &setting.ty), "a number"),
        };
        let wrong = || anyhow!("the setting `{}` has to be {expected} here", setting.key);
        Ok((Some(value.ok_or_else(wrong)?), given.secret))
    }

    /// For a choice, which would give a secret away.
    fn plain_setting(&self, id: SettingId) -> Result<Option<Json>> {
        let ((value, secret), key) = (self.setting(id)?, &self.program.settings[id.0].key);
        ensure!(
            !secret,
            "the setting `{key}` is secret; set it without --secret"
        );
        Ok(value)
    }

    fn made(&self, step: StepId) -> Result<u64> {
        let name = &self.program.steps[step.0].name;
        self.steps[step.0].with_context(|| {
            format!("it uses `{name}`, whose condition does not hold; put both under one condition")
        })
    }

    fn step(&mut self, step: &Step) -> Result<u64> {
        let token = &self.model.header(step.decl()).token;
        let inputs = self.fields(step.owner(), &step.inputs)?;
        let mut node = json!({"token": token, "options": self.options(&step.options)?});
        if let Action::Find(_, id) = &step.action {
            node["lookup"] = self.present(id)?;
        }
        let (op, key) = match step.action {
            Action::Call(_) => ("invoke", "args"),
            _ => {
                node["name"] = step.name.as_str().into();
                ("resource", "inputs")
            }
        };
        node[key] = inputs.into();
        self.node(op, node);
        Ok(self.last_node)
    }

    fn options(&self, options: &Options) -> Result<Json> {
        let made = |step: Option<StepId>| step.map(|step| self.made(step)).transpose();
        let needed = options.depends_on.iter().filter_map(|it| self.steps[it.0]);
        let aliases = options.aliases.iter().map(|name| json!({"name": name}));
        let [create, update, delete] = options.timeouts;
        let timeouts = json!({"create": create, "update": update, "delete": delete});
        let mut all = json!({
            "parent": made(options.parent)?,
            "provider": made(options.provider)?,
            "deletedWith": made(options.deleted_with)?,
            "dependsOn": Vec::from_iter(needed),
            "protect": options.protect,
            "createBeforeDelete": options.create_before_delete.then_some(true),
            "retainOnDelete": options.retain_on_delete.then_some(true),
            "import": options.import,
            "ignoreChanges": options.ignore_changes,
            "replaceOnChanges": options.replace_on_changes,
            "additionalSecretOutputs": options.additional_secret_outputs,
            "aliases": Vec::from_iter(aliases),
            "timeouts": (options.timeouts != [None; 3]).then_some(timeouts),
        });
        if let Some(all) = all.as_object_mut() {
            all.retain(|_, option| !option.is_null() && *option != json!([]));
        }
        Ok(all)
    }

    fn fields(&mut self, owner: Owner, fields: &[Field]) -> Result<Map<String, Json>> {
        let properties = self.model.properties(owner);
        let name = |field: &Field| &properties[field.property].name;
        self.entries(fields.iter().map(|field| (name(field), &field.value)))
    }

    fn entries<'e>(
        &mut self,
        entries: impl Iterator<Item = (&'e String, &'e Expr)>,
    ) -> Result<Map<String, Json>> {
        let mut lowered = Map::new();
        for (key, value) in entries {
            lowered.extend(self.value(value)?.map(|value| (key.clone(), value)));
        }
        Ok(lowered)
    }

    fn present(&mut self, expr: &Expr) -> Result<Json> {
        match (self.value(expr)?, &expr.form) {
            (Some(value), _) => Ok(value),
            (None, Form::Setting(id)) => {
                let key = &self.program.settings[id.0].key;
                bail!("the setting `{key}` is not set, and a list or a text needs its value")
            }
            (None, _) => bail!("a list or a text needs the value of a setting that is not set"),
        }
    }

    fn each(&mut self, items: &[Expr]) -> Result<Vec<Json>> {
        items.iter().map(|item| self.present(item)).collect()
    }

    /// `None` where it is absent.
    fn value(&mut self, expr: &Expr) -> Result<Option<Json>> {
        let model = self.model;
        Ok(Some(match &expr.form {
            Form::Absent => return Ok(None),
            Form::Variant(_, _, inner) | Form::Cast(inner) => return self.value(inner),
            Form::If(id, yes, no) => {
                return self.value(if self.conditions[id.0] { yes } else { no });
            }
            Form::Match(id, arms) => return self.value(self.arm(*id, arms)?),
            Form::Setting(id) => return self.setting_value(*id),
            Form::Literal(literal) => tagged(literal),
            Form::Member(id, position) => tagged(&model[*id].members[*position].value),
            Form::Untyped(value) => tagged(value.clone()),
            Form::StackName => self.settings.stack.as_str().into(),
            Form::ProjectName => self.settings.project.as_str().into(),
            Form::List(items) => self.each(items)?.into(),
            Form::Map(entries) => self.map(entries)?,
            Form::Object(id, fields) => json!({"object": self.fields(Owner::Object(*id), fields)?}),
            Form::Asset(Asset::Text(text)) => json!({"asset": {"text": text}}),
            Form::Asset(Asset::Path(path)) => json!({"asset": {"path": path}}),
            Form::Asset(Asset::Uri(uri)) => json!({"asset": {"uri": uri}}),
            Form::Archive(Archive::Assets(all)) => json!({"archive": {"assets": self.map(all)?}}),
            Form::Archive(Archive::Path(path)) => json!({"archive": {"path": path}}),
            Form::Archive(Archive::Uri(uri)) => json!({"archive": {"uri": uri}}),
            Form::Resource(step) => self.node("reference", json!({"resource": self.made(*step)?})),
            Form::Id(step) => self.node("id", json!({"resource": self.made(*step)?})),
            Form::Read(read) => {
                let whole = json!({"node": self.made(read.step)?});
                self.part(whole, read.path.iter().map(|access| &access.key))
            }
            Form::Format(parts) => {
                let parts = self.each(parts)?;
                self.node("concat", json!({"of": parts}))
            }
            Form::Json(inner) => {
                let inner = self.present(inner)?;
                self.node("json", json!({"of": inner}))
            }
            Form::Join(separator, list) => {
                let list = self.present(list)?;
                self.node("join", json!({"of": list, "separator": separator}))
            }
            Form::Secret(inner) => {
                let inner = self.value(inner)?;
                return Ok(inner.map(|inner| self.node("secret", json!({"of": inner}))));
            }
            Form::Part(whole, keys) => {
                return Ok(self
                    .value(whole)?
                    .map(|whole| self.part(whole, keys.iter())));
            }
        }))
    }

    fn map(&mut self, entries: &[(String, Expr)]) -> Result<Json> {
        let entries = self.entries(entries.iter().map(|(key, value)| (key, value)))?;
        Ok(json!({"object": entries}))
    }

    fn part<'k>(&mut self, whole: Json, keys: impl Iterator<Item = &'k Key>) -> Json {
        keys.fold(whole, |of, key| {
            let key = match key {
                Key::Property(owner, position) => {
                    json!(self.model.properties(*owner)[*position].name)
                }
                Key::Index(index) => json!(index),
                Key::Entry(key) => json!(key),
            };
            self.node("get", json!({"of": of, "key": key}))
        })
    }

    fn arm<'e>(&self, id: SettingId, arms: &'e [(String, Expr)]) -> Result<&'e Expr> {
        let chosen = self.plain_setting(id)?.unwrap_or_default();
        let arm = arms.iter().find(|(key, _)| chosen == **key);
        arm.map(|(_, value)| value).with_context(|| {
            let keys = Vec::from_iter(arms.iter().map(|(key, _)| format!("{key:?}")));
            let key = &self.program.settings[id.0].key;
            format!(
                "the setting `{key}` is {chosen}; expected one of {}",
                keys.join(", ")
            )
        })
    }

    fn setting_value(&mut self, id: SettingId) -> Result<Option<Json>> {
        let (setting, (value, secret)) = (&self.program.settings[id.0], self.setting(id)?);
        let Some(value) = value.filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        // State keeps a `config` node unresolved, so a provider gets today's credentials.
        let value = match setting.ty == Type::String && self.given.contains_key(&*setting.key) {
            true => self.node("config", json!({"key": setting.key})),
            false => tagged(value),
        };
        Ok(Some(match secret {
            true => self.node("secret", json!({"of": value})),
            false => value,
        }))
    }
}
