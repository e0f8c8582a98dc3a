//! The definitions of a page's supporting types.

use std::collections::HashMap;

use pentaform_schema::{Decl, EnumId, UnionId};
use serde::Serialize;

use super::markup::NO_LINKS;
use super::page::Fact;
use super::rows::{Row, Rows, list};
use super::sheet::{Sheet, as_type};
use crate::layout::declaration_in;
use crate::reference::Direction;
use crate::{Error, Language};

const USES_SHOWN: usize = 6;

/// The rows of each supporting type.
pub type Definitions = HashMap<Decl, Rows>;

#[derive(Serialize)]
struct Definition<'a> {
    anchor: &'a str,
    name: String,
    spellings: String,
    kind: &'static str,
    facts: Vec<Fact>,
    deprecation: String,
    description: String,
    rows: String,
}

impl Sheet<'_> {
    /// A resource's `state` type only names what the resource's own rows describe.
    pub fn definitions(&self, state: Option<Decl>) -> Definitions {
        let own = Vec::from_iter(&self.groups);
        let definitions = self.types.iter().map(|&(decl, direction)| {
            let rows = match (decl, self.type_group(decl, direction)) {
                (_, Some(group)) if state == Some(decl) => {
                    self.rows_after(&group, &own, "It takes these properties of the resource:")
                }
                (_, Some(group)) => self.rows(&group),
                (Decl::Enum(id), _) => self.members(id).into(),
                (Decl::Union(id), _) => self.variants(id, direction).into(),
                _ => Rows::default(),
            };
            (decl, rows)
        });
        definitions.collect()
    }

    /// `own` are the rows of the page's subject.
    pub fn print_types(
        &self,
        own: &[&Rows],
        definitions: &Definitions,
    ) -> Result<Vec<String>, Error> {
        let nested = self.types.iter().map(|(decl, _)| &definitions[decl]);
        let mut uses: HashMap<Decl, Vec<&Row>> = HashMap::new();
        for row in own.iter().copied().chain(nested).flat_map(|it| &it.rows) {
            if let Some(decl) = row.holds.as_ref().and_then(declaration_in) {
                uses.entry(decl).or_default().push(row);
            }
        }
        let printed = self.types.iter().map(|&(decl, direction)| {
            let uses = uses.get(&decl).map(Vec::as_slice).unwrap_or_default();
            self.print_type(decl, direction, uses, &definitions[&decl])
        });
        printed.collect()
    }

    fn print_type(
        &self,
        decl: Decl,
        direction: Direction,
        uses: &[&Row],
        rows: &Rows,
    ) -> Result<String, Error> {
        let (site, markup, header) = (self.site, self.site.markup, self.site.model.header(decl));
        let name = site.ty(&as_type(decl), direction);
        let mut facts = Vec::new();
        if !uses.is_empty() {
            let links = uses
                .iter()
                .map(|row| markup.link(&row.name, &format!("#{}", row.anchor)));
            let more =
                (uses.len() > USES_SHOWN).then(|| format!("and {} more", uses.len() - USES_SHOWN));
            facts.push(Fact::new(
                "Used by",
                list(links.take(USES_SHOWN).chain(more)),
            ));
        }
        let is_read = site.sdks[Language::Rust].is_output(decl);
        if is_read && direction == Direction::Input && matches!(decl, Decl::Object(_)) {
            facts.push(Fact::new(
                "Read as",
                markup.code(&site.name(decl), NO_LINKS),
            ));
        }
        if !self.is_beside(decl) && !matches!(decl, Decl::Union(_)) {
            let path = site.ask(|backend, sdk| backend.path(sdk, decl));
            facts.push(Fact::new("Full name", markup.code(&path, NO_LINKS)));
        }
        let group = self.type_group(decl, direction);
        let definition = Definition {
            anchor: self.anchor(decl),
            name: markup.code(&name, NO_LINKS),
            spellings: markup.spellings(&[&name]),
            kind: match decl {
                Decl::Enum(_) => "enum",
                Decl::Union(_) => "one of",
                _ => "object",
            },
            facts,
            deprecation: self.prose(header.deprecation.as_deref(), group.as_ref()),
            description: self.prose(header.description.as_deref(), group.as_ref()),
            rows: self.print(rows)?,
        };
        site.render("type", &definition)
    }

    fn members(&self, id: EnumId) -> Vec<Row> {
        let (site, markup) = (self.site, self.site.markup);
        // Python's differ in more than their case.
        let slugs = site.sdks[Language::Python].names.enum_members(id);
        let members = site.model[id]
            .members
            .iter()
            .enumerate()
            .map(|(at, member)| {
                let name = site.ask(|backend, sdk| backend.enum_member(sdk, id, at));
                Row {
                    anchor: format!(
                        "{}-{}",
                        self.anchor(Decl::Enum(id)),
                        slugs[at].to_lowercase()
                    ),
                    name: markup.code(&name, NO_LINKS),
                    ty: self.value(&member.value),
                    spellings: markup.spellings(&[&name]),
                    badges: Vec::from_iter(member.deprecation.as_ref().map(|_| "deprecated")),
                    deprecation: self.prose(member.deprecation.as_deref(), None),
                    description: self.prose(member.description.as_deref(), None),
                    ..Row::default()
                }
            });
        members.collect()
    }

    fn variants(&self, id: UnionId, direction: Direction) -> Vec<Row> {
        let (site, union) = (self.site, &self.site.model[id]);
        let variants = union.variants.iter().enumerate().map(|(at, variant)| {
            let name = site.ask(|_, sdk| sdk.names.variants(id)[at].clone());
            let tags = union.discriminator.iter().flat_map(|key| {
                (variant.tags.iter()).map(move |tag| site.markup.literal(&format!("{key}: {tag}")))
            });
            let tags = Some(list(tags)).filter(|it| !it.is_empty());
            Row {
                anchor: format!("{}-{}", self.anchor(Decl::Union(id)), at + 1),
                facts: Vec::from_iter(tags.map(|tags| Fact::new("Tag", tags))),
                ..self.typed_row(&name, &variant.ty, direction)
            }
        });
        variants.collect()
    }
}
