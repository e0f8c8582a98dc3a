//! What one page holds, and so where its links lead.

use std::collections::{BTreeSet, HashMap};

use pentaform_schema::{Decl, Owner, Property, Type};

use super::markup::NO_LINKS;
use super::prose;
use super::site::Site;
use crate::Language;
use crate::layout::{closure, declaration_in, references};
use crate::names::{Kind, ModuleId};
use crate::reference::Direction;

/// Properties that are listed together.
#[derive(Clone)]
pub struct Group {
    pub owner: Owner,
    pub direction: Direction,
    /// What their anchors start with.
    pub prefix: String,
}

impl Group {
    pub fn new(owner: Owner, direction: Direction, prefix: impl Into<String>) -> Group {
        Group {
            owner,
            direction,
            prefix: prefix.into(),
        }
    }
}

/// A page's groups of properties, for the search index.
pub struct Contents {
    pub subject: Subject,
    pub groups: Vec<Group>,
}

pub enum Subject {
    Callable(Decl),
    Module(ModuleId),
}

pub struct Sheet<'a> {
    pub site: &'a Site<'a>,
    module: ModuleId,
    /// The subject's own properties.
    pub groups: Vec<Group>,
    /// The supporting types, each after the first that uses it.
    pub types: Vec<(Decl, Direction)>,
    anchors: HashMap<Decl, String>,
    /// The types inside properties that force a replacement.
    pub fixed: BTreeSet<Decl>,
}

impl<'a> Sheet<'a> {
    /// It defines every type that `groups` and `others` lead to, but for those that are `inlined`
    /// at an anchor.
    pub fn new(
        site: &'a Site<'a>,
        module: ModuleId,
        groups: Vec<Group>,
        others: &[(Decl, Direction)],
        inlined: Option<(Decl, &str)>,
    ) -> Sheet<'a> {
        let mut sheet = Sheet {
            site,
            module,
            groups,
            types: Vec::new(),
            anchors: inlined
                .map(|(decl, at)| (decl, at.to_owned()))
                .into_iter()
                .collect(),
            fixed: BTreeSet::new(),
        };
        let own = sheet
            .groups
            .iter()
            .flat_map(|it| sheet.held(it.owner, it.direction));
        let mut starts = Vec::from_iter(own.chain(others.iter().copied()));
        // A type that is both given and read is shown as it is given.
        for direction in [Direction::Input, Direction::Output] {
            let later = sheet.add_types(&starts, direction);
            starts.extend(later);
        }
        let owners = sheet.all_groups().into_iter().map(|it| it.owner);
        let properties = owners.flat_map(|owner| site.model.properties(owner));
        let fixed = properties.filter(|it| forces_replacement(it));
        let fixed = fixed.filter_map(|it| declaration_in(&it.ty)).collect();
        sheet.fixed = closure(fixed, |decl| match decl.is_callable() {
            true => Vec::new(),
            false => references(site.model, decl),
        });
        sheet
    }

    /// Adds what `starts` lead to, and gives the types that it leaves for the outputs' turn.
    fn add_types(
        &mut self,
        starts: &[(Decl, Direction)],
        turn: Direction,
    ) -> Vec<(Decl, Direction)> {
        let (mut pending, mut later) = (Vec::from_iter(starts.iter().rev().copied()), Vec::new());
        while let Some((decl, direction)) = pending.pop() {
            if decl.is_callable() || self.anchors.contains_key(&decl) {
                continue;
            }
            if (turn, direction) == (Direction::Input, Direction::Output) {
                later.push((decl, direction));
                continue;
            }
            self.anchors.insert(decl, self.type_anchor(decl));
            self.types.push((decl, direction));
            let held = match decl {
                Decl::Object(id) => self.held(Owner::Object(id), direction),
                _ => Vec::from_iter(
                    references(self.site.model, decl)
                        .into_iter()
                        .map(|it| (it, direction)),
                ),
            };
            pending.extend(held.into_iter().rev());
        }
        later
    }

    fn held(&self, owner: Owner, direction: Direction) -> Vec<(Decl, Direction)> {
        let properties = self.site.model.properties(owner);
        let held = in_order(properties, direction)
            .into_iter()
            .map(|at| &properties[at]);
        held.filter_map(|it| Some((declaration_in(&it.ty)?, self.direction(it, direction))))
            .collect()
    }

    /// A field that only the provider sets is read, if the SDKs have its type in that form.
    pub fn direction(&self, property: &Property, of_owner: Direction) -> Direction {
        let is_readable = |decl| self.site.sdks[Language::Rust].is_output(decl);
        match property.output_only && declaration_in(&property.ty).is_none_or(is_readable) {
            true => Direction::Output,
            false => of_owner,
        }
    }

    fn type_anchor(&self, decl: Decl) -> String {
        let slugs = self.site.slugs();
        let (home, stem) = (slugs.module(slugs.module_of(decl)), slugs.file(decl));
        match self.is_beside(decl) {
            true => format!("type-{stem}"),
            false => format!("type-{}.{stem}", home.alias),
        }
    }

    /// Whether a declaration is in the page's own module.
    pub fn is_beside(&self, decl: Decl) -> bool {
        self.site.slugs().module_of(decl) == self.module
    }

    pub fn anchor(&self, decl: Decl) -> &str {
        &self.anchors[&decl]
    }

    pub fn property_anchor(&self, group: &Group, position: usize) -> String {
        format!(
            "{}-{}",
            group.prefix,
            self.site.property_slug(group.owner, position)
        )
    }

    pub fn type_group(&self, decl: Decl, direction: Direction) -> Option<Group> {
        match decl {
            Decl::Object(id) => Some(Group::new(Owner::Object(id), direction, self.anchor(decl))),
            _ => None,
        }
    }

    /// The subject's groups, and those of the supporting types.
    pub fn all_groups(&self) -> Vec<Group> {
        let types = self
            .types
            .iter()
            .filter_map(|&(decl, way)| self.type_group(decl, way));
        self.groups.iter().cloned().chain(types).collect()
    }

    /// Where a declaration is defined, unless it is a resource of another package.
    pub fn target(&self, decl: Decl) -> Option<String> {
        let site = self.site;
        match self.anchors.get(&decl) {
            Some(anchor) => Some(format!("#{anchor}")),
            None => (decl.is_callable() && site.model.header(decl).package == site.package)
                .then(|| site.root(self.module) + &site.path(decl)),
        }
    }

    /// Where a word leads, if it is a name of one of `named`.
    pub fn link(&self, named: &[Decl], language: Language, word: &str) -> Option<String> {
        let found = named
            .iter()
            .find(|&&it| self.is_name_of(it, language, word));
        self.target(*found?)
    }

    pub fn is_name_of(&self, decl: Decl, language: Language, word: &str) -> bool {
        let (names, kind) = (
            &self.site.sdks[language].names,
            Kind::of(self.site.model, decl),
        );
        let derived = language.rules().derived.iter();
        let mut derived = derived.filter(|it| it.of == kind && !it.pattern.contains("{member}"));
        word.starts_with(char::is_uppercase)
            && (names.declaration(decl) == word
                || derived.any(|it| names.derived(decl, it.pattern) == word))
    }

    /// A description in which the properties of `group` and of the subject are spelled for the
    /// reader's language, and linked.
    pub fn prose(&self, text: Option<&str>, group: Option<&Group>) -> String {
        let mentions = |code: &str| {
            // A plain lower-case word is as likely to be a value.
            if !code.contains(|c: char| c.is_ascii_uppercase() || c == '_') {
                return None;
            }
            let mut groups = group.into_iter().chain(&self.groups);
            groups.find_map(|group| self.mention(group, code))
        };
        text.map_or(String::new(), |text| {
            prose::render(self.site.markup, text, &mentions)
        })
    }

    fn mention(&self, group: &Group, code: &str) -> Option<String> {
        let (site, owner) = (self.site, group.owner);
        let mut properties = site.model.properties(owner).iter().enumerate();
        let (position, _) = properties.find(|&(at, it)| {
            [&it.name, it.wire_name(), site.property_slug(owner, at)].contains(&code)
        })?;
        let name = site.markup.code(&site.property(owner, position), NO_LINKS);
        Some(site.markup.link(
            &name,
            &format!("#{}", self.property_anchor(group, position)),
        ))
    }
}

/// The positions of properties as a page lists them: those that must be given come first, and
/// those that cannot be come last.
pub fn in_order(properties: &[Property], direction: Direction) -> Vec<usize> {
    let mut order = Vec::from_iter(0..properties.len());
    if direction == Direction::Input {
        order.sort_by_key(|&at| (!properties[at].must_be_given(), properties[at].output_only));
    }
    order
}

pub fn forces_replacement(property: &Property) -> bool {
    property.replace_on_changes || property.provider_replaces
}

/// A supporting type as a property would name it.
pub fn as_type(decl: Decl) -> Type {
    match decl {
        Decl::Object(id) => Type::Object(id),
        Decl::Enum(id) => Type::Enum(id),
        Decl::Union(id) => Type::Union(id),
        Decl::Resource(id) => Type::Resource(id),
        Decl::Function(_) => Type::Any,
    }
}
