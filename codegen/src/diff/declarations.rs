//! Compares packages and what they declare.

use pentaform_schema::{
    Decl, EnumId, FunctionId, Literal, Model, Owner, PackageId, ResourceId, ResourceKind,
};

use super::Comparison;
use super::properties::Use;
use crate::Language;
use crate::names::Kind;

impl Comparison<'_> {
    pub fn compare_packages(&mut self) {
        let (old, new) = (self.old, self.new);
        let root = |model: &Model| model.package_ids().find(|&id| model[id].is_root);
        let (Some(before), Some(after)) = (root(&old.model), root(&new.model)) else {
            return;
        };
        self.subject = old.model[before].name.clone();
        if old.model[before].name != new.model[after].name {
            // Every token and import changes with it, so there is no more to say.
            return self.report(format!("the package is now `{}`", new.model[after].name));
        }
        let imports = (
            &old.names.package(before).import,
            &new.names.package(after).import,
        );
        self.compare_names("the import ", imports.0, imports.1);
        self.compare_properties(
            Owner::Config(before),
            Owner::Config(after),
            "setting",
            Use::READ,
        );
        self.compare_declarations(before);
    }

    fn compare_declarations(&mut self, package: PackageId) {
        let model = &self.old.model;
        for before in model
            .declarations()
            .filter(|&it| model.header(it).package == package)
        {
            let (header, kind) = (model.header(before), Kind::of(model, before));
            // A method goes with its resource, and a union with the properties that have it.
            if matches!(kind, Kind::Method | Kind::Union) {
                continue;
            }
            self.subject = header.token.clone();
            match self.successors.get(&before) {
                Some(&after) => self.compare_declaration(before, after),
                // Its resource or function reports that.
                None if header.derived => {}
                None => self.report(format!("the {} is gone", noun(kind))),
            }
        }
    }

    fn compare_declaration(&mut self, before: Decl, after: Decl) {
        let names = (
            self.old.names.qualified(before),
            self.new.names.qualified(after),
        );
        self.compare_names("", &names.0, &names.1);
        if names.0 == names.1 {
            self.compare_derived_names(before, after, None);
        }
        match (before, after) {
            (Decl::Resource(before), Decl::Resource(after)) => {
                self.compare_resources(before, after)
            }
            (Decl::Function(before), Decl::Function(after)) => {
                self.compare_functions(before, after)
            }
            (Decl::Enum(before), Decl::Enum(after)) => self.compare_enums(before, after),
            (Decl::Object(old), Decl::Object(new)) => {
                let how = Use {
                    written: self.old.is_input(before),
                    read: self.old.is_output(before) || !self.old.is_input(before),
                };
                self.compare_properties(Owner::Object(old), Owner::Object(new), "property", how);
            }
            _ => {}
        }
    }

    /// Compares names such as `FooArgs`, or those made for the members at these positions.
    fn compare_derived_names(
        &mut self,
        before: Decl,
        after: Decl,
        members: Option<(usize, usize)>,
    ) {
        let kind = Kind::of(&self.old.model, before);
        let (from, to) = members.unwrap_or_default();
        for derived in self.language.rules().derived {
            if derived.of == kind && derived.pattern.contains("{member}") == members.is_some() {
                let old = self.old.names.derived_member(before, derived.pattern, from);
                let new = self.new.names.derived_member(after, derived.pattern, to);
                self.compare_names("", old, new);
            }
        }
    }

    fn compare_resources(&mut self, before: ResourceId, after: ResourceId) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        let token = &new.header.token;
        if old.header.token != *token && !new.aliases.contains(&old.header.token) {
            self.report(format!(
                "the token is now `{token}`, with no alias, so existing resources would be replaced"
            ));
        }
        if old.kind == ResourceKind::Custom && new.kind != old.kind {
            self.report("it is now a component, which has no id and no `get`");
        } else if old.state.is_some() && new.state.is_none() {
            self.report("its state inputs are gone");
        }
        self.compare_properties(
            Owner::Inputs(before),
            Owner::Inputs(after),
            "input",
            Use::WRITTEN,
        );
        self.compare_properties(
            Owner::Outputs(before),
            Owner::Outputs(after),
            "output",
            Use::READ,
        );

        for (method, name) in old.methods.iter().zip(self.old.names.methods(before)) {
            self.subject = self.old.model[method.function].header.token.clone();
            let Some(position) = new.methods.iter().position(|it| it.name == method.name) else {
                self.report("the method is gone");
                continue;
            };
            let function = new.methods[position].function;
            self.compare_names("", name, &self.new.names.methods(after)[position]);
            self.compare_derived_names(
                Decl::Function(method.function),
                Decl::Function(function),
                None,
            );
            self.compare_functions(method.function, function);
        }
    }

    fn compare_functions(&mut self, before: FunctionId, after: FunctionId) {
        self.compare_properties(
            Owner::Arguments(before),
            Owner::Arguments(after),
            "argument",
            Use::WRITTEN,
        );
        match (
            parameters(&self.old.model, before),
            parameters(&self.new.model, after),
        ) {
            (None, None) => {}
            (Some(_), None) => self.report("its arguments are no longer positional"),
            (None, Some(_)) => self.report("its arguments are now positional"),
            (Some(old), Some(new)) => {
                let may_omit = !matches!(self.language, Language::Rust | Language::Go);
                if old != new && !(may_omit && new.starts_with(&old)) {
                    self.report(format!(
                        "its parameters were ({}) and are now ({})",
                        old.join(", "),
                        new.join(", ")
                    ));
                }
            }
        }
        match (
            &self.old.model[before].result,
            &self.new.model[after].result,
        ) {
            (Some(old), Some(new)) => self.compare_types("the result", old, new, Use::READ),
            (Some(_), None) => self.report("the result is gone"),
            // A Go call has to take every value that it is given.
            (None, Some(_)) if self.language == Language::Go => self.report("it now has a result"),
            (None, _) => {}
        }
    }

    /// Enums are open when read, so a new member breaks nothing.
    fn compare_enums(&mut self, before: EnumId, after: EnumId) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        if old.base != new.base {
            return self.compare_types("the enum", &old.base, &new.base, Use::BOTH);
        }
        let (old_names, new_names) = (
            self.old.names.enum_members(before),
            self.new.names.enum_members(after),
        );
        for (from, member) in old.members.iter().enumerate() {
            // Two members may have one value.
            let same_value =
                (0..new.members.len()).filter(|&to| new.members[to].value == member.value);
            let Some(to) = same_value.min_by_key(|&to| new_names[to] != old_names[from]) else {
                self.report(format!("the value {} is gone", shown(&member.value)));
                continue;
            };
            if old_names[from] != new_names[to] {
                self.compare_names("the member ", &old_names[from], &new_names[to]);
            } else if self.old.names.declaration(Decl::Enum(before))
                == self.new.names.declaration(Decl::Enum(after))
            {
                self.compare_derived_names(Decl::Enum(before), Decl::Enum(after), Some((from, to)));
            }
        }
    }
}

fn parameters(model: &Model, id: FunctionId) -> Option<Vec<&str>> {
    let positions = model[id].positional.as_ref()?.iter();
    Some(positions.map(|&at| &*model[id].inputs[at].name).collect())
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Resource => "resource",
        Kind::Function | Kind::Method => "function",
        Kind::Object | Kind::Union => "type",
        Kind::Enum => "enum",
    }
}

pub fn shown(value: &Literal) -> String {
    match value {
        Literal::String(text) => format!("{text:?}"),
        other => other.to_text(),
    }
}
