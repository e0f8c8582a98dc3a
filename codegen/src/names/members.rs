//! The names inside a declaration: properties, methods, enum members and variants.

use std::collections::BTreeMap;

use pentaform_schema::{Decl, EnumMember, Model, Owner, Property, ResourceId};

use super::case::{legible, pieces, spell_symbols};
use super::rules::Words;
use super::scope::{self, Claim, Scope, UNDERSCORE};
use super::{Case, Names, overrides};

/// A resource's members, each list in the model's order.
#[derive(Debug)]
pub(super) struct ResourceMembers {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub methods: Vec<String>,
}

impl Names {
    /// Inputs and outputs are named together, so that a property has one name.
    pub(super) fn name_resource_members(&self, id: ResourceId) -> ResourceMembers {
        let resource = &self.model[id];
        let mut scope = self.member_scope(Some(Decl::Resource(id)), self.rules.reserved.resource);
        let named =
            self.grant_properties(&mut scope, resource.outputs.iter().chain(&resource.inputs));
        let methods = resource.methods.iter().map(|method| {
            Claim::or_with(
                &method.name,
                &method.name,
                "method",
                self.rules.cases.method,
            )
        });
        ResourceMembers {
            inputs: match self.rules.cases.property {
                // Args are plain data, in which nothing is reserved.
                Case::Schema => resource.inputs.iter().map(|it| it.name.clone()).collect(),
                _ => in_order(&resource.inputs, &named),
            },
            outputs: in_order(&resource.outputs, &named),
            methods: scope::names(scope.grant(&methods.collect::<Vec<_>>())),
        }
    }

    pub(super) fn name_properties(
        &self,
        owner: Owner,
        decl: Option<Decl>,
        reserved: Words,
    ) -> Vec<String> {
        let properties = self.model.properties(owner);
        let mut scope = self.member_scope(decl, reserved);
        in_order(
            properties,
            &self.grant_properties(&mut scope, properties.iter()),
        )
    }

    /// An enum's members or a union's variants.
    pub(super) fn name_choices(&self, decl: Decl, case: Case, reserved: Words) -> Vec<String> {
        let texts = choice_texts(&self.model, decl).into_iter();
        let claims = texts.map(|(identity, wishes)| Claim::new(identity, wishes, case));
        let mut scope = self.member_scope(Some(decl), reserved);
        scope::names(scope.grant(&claims.collect::<Vec<_>>()))
    }

    fn member_scope(&self, owner: Option<Decl>, reserved: Words) -> Scope {
        let scope = Scope::identifiers(self.rules)
            .allowing_keywords(self.rules.members_may_be_keywords)
            .without(reserved);
        match owner.filter(|_| !self.rules.members_may_match_owner) {
            Some(decl) => {
                let names = self.declaration_names(decl);
                let derived = names.derived.iter().map(|(_, name)| name);
                scope.without([&names.own.name]).without(derived)
            }
            None => scope,
        }
    }

    /// Names by schema name. None is another property's schema name, as the engine takes both.
    fn grant_properties<'a>(
        &self,
        scope: &mut Scope,
        properties: impl Iterator<Item = &'a Property>,
    ) -> BTreeMap<&'a str, String> {
        let case = self.rules.cases.property;
        let mut wanted: BTreeMap<&str, Option<&str>> = BTreeMap::new();
        for property in properties {
            let snake =
                || overrides::snake_name(&property.language).filter(|_| case == Case::Snake);
            let asked = overrides::name(&property.language, self.language).or_else(snake);
            let entry = wanted.entry(&property.name).or_default();
            *entry = entry.or(asked);
        }
        let mut kept = BTreeMap::new();
        if case == Case::Schema {
            let free = wanted.keys().filter(|name| scope.take_verbatim(name));
            kept.extend(free.map(|&name| (name, name.to_owned())));
            wanted.retain(|name, _| !kept.contains_key(name));
        }
        let claims = wanted.iter().map(|(name, asked)| {
            Claim::new(*name, member_wishes(asked.unwrap_or(name), case), case)
        });
        let allowed =
            |claim: &Claim, name: &str| name == claim.identity || !wanted.contains_key(name);
        let granted = scope.grant_if(&claims.collect::<Vec<_>>(), allowed);
        kept.extend(wanted.into_keys().zip(scope::names(granted)));
        kept
    }
}

fn in_order(properties: &[Property], named: &BTreeMap<&str, String>) -> Vec<String> {
    let name = |property: &Property| named[property.name.as_str()].clone();
    properties.iter().map(name).collect()
}

/// The text; or else its symbols spelled out, since they are what sets it apart; or a suffix.
pub(super) fn member_wishes(text: &str, case: Case) -> Vec<String> {
    let spelled = spell_symbols(text, |symbol| symbol != '_' || text.starts_with('_'));
    let second = match case {
        _ if spelled != text => spelled,
        Case::Snake | Case::UpperSnake | Case::Flat => format!("{text}{UNDERSCORE}"),
        Case::Pascal | Case::Camel | Case::Schema => format!("{} value", legible(text)),
    };
    vec![text.to_owned(), second]
}

/// The identity and the wishes of each member of an enum, or each variant of a union.
pub(super) fn choice_texts(model: &Model, decl: Decl) -> Vec<(String, Vec<String>)> {
    match decl {
        Decl::Enum(id) => model[id].members.iter().map(enum_member_texts).collect(),
        Decl::Union(id) => (model[id].variants.iter().enumerate())
            .map(|(position, variant)| {
                let suffixed = format!("{} variant", legible(&variant.name));
                (position.to_string(), vec![variant.name.clone(), suffixed])
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn enum_member_texts(member: &EnumMember) -> (String, Vec<String>) {
    let value = member.value.to_text();
    let name = member.name.as_ref().filter(|name| !name.is_empty());
    let written = name.unwrap_or(&value);
    let is_digit = |c: char| c.is_ascii_digit();
    let mut text = match written
        .strip_prefix('-')
        .filter(|rest| rest.starts_with(is_digit))
    {
        Some(magnitude) => format!("minus {magnitude}"),
        None => written.clone(),
    };
    text = spell_symbols(&text, |symbol| "!#%&*+<=>@~".contains(symbol));
    if name.is_none() && !written.contains(char::is_lowercase) {
        // `READ_ONLY` is `ReadOnly`, not `READONLY`.
        text = text.to_lowercase();
    }
    if pieces(&text)
        .next()
        .is_some_and(|piece| piece.starts_with(is_digit))
    {
        text = format!("value {text}");
    }
    let spelled = spell_symbols(written, |_| true);
    let second = match spelled == text {
        true => format!("{} value", legible(&text)),
        false => spelled,
    };
    (format!("{value} {name:?}"), vec![text, second])
}
