//! A property as a row: its name and type, badges, description and limits.

use pentaform_schema::{Decl, Limits, Literal, Owner, Property, ResourceKind, Type, addition};
use serde::{Deserialize, Serialize};

use super::each::Each;
use super::markup::NO_LINKS;
use super::page::Fact;
use super::sheet::{Group, Sheet, forces_replacement, in_order};
use crate::layout::declaration_in;
use crate::reference::{Direction, named_in};
use crate::{Error, text};

/// An enum with more members has them only in its own definition.
const MEMBERS_SHOWN: usize = 12;

/// The providers whose schemas mark every property that forces a replacement.
const MARK_EVERY_REPLACEMENT: [&str; 2] = ["host", "ros"];

/// Its strings are markup, and are empty if there is nothing to say.
#[derive(Serialize, Default)]
pub struct Row {
    pub anchor: String,
    pub name: String,
    pub ty: String,
    pub spellings: String,
    pub wire: String,
    pub badges: Vec<&'static str>,
    pub deprecation: String,
    pub description: String,
    pub facts: Vec<Fact>,
    #[serde(skip)]
    pub holds: Option<Type>,
}

pub const REQUIRED: &str = "required";
pub const OPTIONAL: &str = "optional";
pub const OUTPUT_ONLY: &str = "output only";

#[derive(Serialize, Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// Properties that the page has described already, under this sentence.
    pub repeats: Vec<Repeat>,
    repeats_lead: &'static str,
}

impl From<Vec<Row>> for Rows {
    fn from(rows: Vec<Row>) -> Rows {
        Rows {
            rows,
            ..Rows::default()
        }
    }
}

#[derive(Serialize)]
pub struct Repeat {
    anchor: String,
    link: String,
    may_be_absent: bool,
}

impl Sheet<'_> {
    pub fn print(&self, rows: &Rows) -> Result<String, Error> {
        self.site.render("rows", rows)
    }

    pub fn rows(&self, group: &Group) -> Rows {
        self.rows_after(group, &[], "")
    }

    /// A property that one of the `earlier` groups has too is only named, under `lead`.
    pub fn rows_after(&self, group: &Group, earlier: &[&Group], lead: &'static str) -> Rows {
        let (site, mut rows) = (self.site, Rows::default());
        let properties = site.model.properties(group.owner);
        for at in in_order(properties, group.direction) {
            let property = &properties[at];
            let described = earlier.iter().find_map(|other| {
                let theirs = site.model.properties(other.owner);
                let found = site.model.property_position(other.owner, &property.name)?;
                says_no_more(property, &theirs[found]).then(|| self.property_anchor(other, found))
            });
            let Some(target) = described else {
                rows.rows.push(self.row(group, at));
                continue;
            };
            let name = site.markup.code(&site.property(group.owner, at), NO_LINKS);
            rows.repeats.push(Repeat {
                anchor: self.property_anchor(group, at),
                link: site.markup.link(&name, &format!("#{target}")),
                may_be_absent: group.direction == Direction::Output && !property.required,
            });
        }
        Rows {
            repeats_lead: lead,
            ..rows
        }
    }

    /// A row with a name and a type, which leads to its definition.
    pub fn typed_row(&self, name: &Each<String>, ty: &Type, direction: Direction) -> Row {
        let (site, markup) = (self.site, self.site.markup);
        let (spelled, named) = (site.ty(ty, direction), named_in(site.model, ty));
        let links = |language, word: &str| self.link(&named, language, word);
        Row {
            name: markup.code(name, NO_LINKS),
            ty: markup.code(&spelled, &links),
            spellings: markup.spellings(&[name, &spelled]),
            holds: Some(ty.clone()),
            ..Row::default()
        }
    }

    fn row(&self, group: &Group, position: usize) -> Row {
        let (site, property) = (
            self.site,
            &self.site.model.properties(group.owner)[position],
        );
        let name = site.property(group.owner, position);
        let wire = Each::new(|language| match name[language] == property.wire_name() {
            true => String::new(),
            false => site.markup.literal(property.wire_name()),
        });
        Row {
            anchor: self.property_anchor(group, position),
            wire: site.markup.choice(&wire),
            badges: self.badges(group, property),
            deprecation: self.prose(property.deprecation.as_deref(), Some(group)),
            description: self.prose(property.description.as_deref(), Some(group)),
            facts: self.facts(property),
            ..self.typed_row(
                &name,
                &property.ty,
                self.direction(property, group.direction),
            )
        }
    }

    fn badges(&self, group: &Group, property: &Property) -> Vec<&'static str> {
        let is_in_input = group.direction == Direction::Input;
        let is_given = is_in_input && !property.output_only;
        let badges = [
            (REQUIRED, is_given && property.must_be_given()),
            (OPTIONAL, is_given && !property.must_be_given()),
            (OUTPUT_ONLY, is_in_input && property.output_only),
            ("may be absent", !is_in_input && !property.required),
            (
                "forces replacement",
                is_given && forces_replacement(property),
            ),
            (
                "editable",
                is_given && !forces_replacement(property) && self.is_editable(group.owner),
            ),
            ("secret", property.secret),
            ("write-only", property.is_write_only()),
            ("unordered", addition(&property.language, "set") == true),
            ("deprecated", property.deprecation.is_some()),
        ];
        badges
            .into_iter()
            .filter_map(|(badge, applies)| applies.then_some(badge))
            .collect()
    }

    /// Whether the page is about a resource whose unmarked inputs are known to change in place.
    pub fn knows_replacements(&self) -> bool {
        let is_custom = |it: &Group| matches!(it.owner, Owner::Inputs(id) if self.site.model[id].kind == ResourceKind::Custom);
        let kind = self.site.provider_kind().unwrap_or_default();
        MARK_EVERY_REPLACEMENT.contains(&kind) && self.groups.first().is_some_and(is_custom)
    }

    fn is_editable(&self, owner: Owner) -> bool {
        self.knows_replacements()
            && match owner {
                Owner::Inputs(_) => true,
                Owner::Object(id) => !self.fixed.contains(&Decl::Object(id)),
                _ => false,
            }
    }

    fn facts(&self, property: &Property) -> Vec<Fact> {
        let (model, markup) = (self.site.model, self.site.markup);
        let provided = addition(&property.language, "providerDefault");
        let provided = match Literal::deserialize(provided) {
            Ok(value) => self.value(&value),
            Err(_) if provided.is_null() => String::new(),
            Err(_) => markup.literal(&provided.to_string()),
        };
        let keys = addition(&property.language, "mapKeys")
            .as_array()
            .into_iter()
            .flatten();
        let limits = property.limits.as_deref();
        let allowed = match declaration_in(&property.ty) {
            Some(Decl::Enum(id)) if model[id].members.len() <= MEMBERS_SHOWN => {
                self.values(model[id].members.iter().map(|it| &it.value))
            }
            _ => self.values(limits.into_iter().flat_map(|it| &it.allowed)),
        };
        let facts = [
            ("Always", self.values(&property.constant)),
            (
                "Environment",
                list(property.default_env.iter().map(|it| markup.literal(it))),
            ),
            ("Default", self.values(&property.default)),
            ("Provider's default", provided),
            ("Allowed", allowed),
            (
                "Limits",
                limits.map_or(String::new(), |it| self.bounds(it, &property.ty)),
            ),
            (
                "Pattern",
                list(
                    limits
                        .iter()
                        .flat_map(|it| &it.pattern)
                        .map(|it| markup.literal(it.as_str())),
                ),
            ),
            (
                "Keyed by",
                list(keys.filter_map(|key| Some(markup.literal(key.as_str()?)))),
            ),
        ];
        let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
        facts
            .map(|(label, value)| Fact::new(label, value))
            .collect()
    }

    /// The limits that have no fact of their own.
    fn bounds(&self, limits: &Limits, ty: &Type) -> String {
        let rest = Limits {
            allowed: Vec::new(),
            pattern: None,
            ..limits.clone()
        };
        self.site.markup.text(&rest.describe(ty).join(", "))
    }

    pub fn value(&self, value: &Literal) -> String {
        let literal = Each::new(|language| text::literal(value, language));
        self.site.markup.code(&literal, NO_LINKS)
    }

    fn values<'v>(&self, values: impl IntoIterator<Item = &'v Literal>) -> String {
        list(values.into_iter().map(|value| self.value(value)))
    }
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

/// Whether a row for `property` would add nothing to the one for `described`.
fn says_no_more(property: &Property, described: &Property) -> bool {
    let repeats = |own: &Option<String>, other| own.is_none() || own == other;
    property.ty == described.ty
        && property.secret == described.secret
        && property.wire_name() == described.wire_name()
        && repeats(&property.description, &described.description)
        && repeats(&property.deprecation, &described.deprecation)
}
