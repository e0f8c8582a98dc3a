//! The names in one module: declarations, what is derived from them, and their files.

use pentaform_schema::{Decl, Model, ResourceKind};

use super::members::choice_texts;
use super::modules::ModuleName;
use super::rules::{Derived, Kind};
use super::scope::{Claim, Granted, Scope};
use super::{Names, overrides};

#[derive(Debug, Clone, Default)]
pub(super) struct DeclName {
    pub own: Granted,
    pub file: String,
    /// By pattern, and by member or variant in their order.
    pub derived: Vec<(&'static str, String)>,
}

impl Kind {
    pub fn of(model: &Model, decl: Decl) -> Kind {
        match decl {
            Decl::Resource(_) => Kind::Resource,
            Decl::Function(id) if model[id].receiver.is_some() => Kind::Method,
            Decl::Function(_) => Kind::Function,
            Decl::Object(_) => Kind::Object,
            Decl::Enum(_) => Kind::Enum,
            Decl::Union(_) => Kind::Union,
        }
    }
}

/// The turns in which declarations are named. Each has settled all its clashes before the next.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Provider,
    Declared,
    MadeByBinder,
    Method,
}

impl Names {
    /// The names of the module's declarations, in their order.
    pub(super) fn name_declarations(&self, module: &ModuleName) -> Vec<DeclName> {
        let reserved = &self.rules.reserved;
        let submodules = module.children.values();
        let submodules = submodules.filter_map(|&child| self.module(child).path.last());
        let mut scope = Scope::identifiers(self.rules).without(reserved.declarations);
        if module.parent.is_none() {
            scope = scope.without(reserved.root_declarations);
        }
        if self.rules.modules_share_scope {
            scope = scope.without(submodules.clone());
        }
        let mut files = Scope::on_disk(self.rules)
            .without(reserved.files)
            .without(submodules);

        let decls = &module.declarations;
        let mut names = vec![DeclName::default(); decls.len()];
        for turn in [
            Turn::Provider,
            Turn::Declared,
            Turn::MadeByBinder,
            Turn::Method,
        ] {
            let positions = (0..decls.len()).filter(|&at| self.turn(decls[at]) == turn);
            let positions: Vec<usize> = positions.collect();
            let claims: Vec<Claim> = positions
                .iter()
                .map(|&at| self.own_claim(decls[at]))
                .collect();
            let granted = match turn {
                Turn::Method => Scope::identifiers(self.rules).grant(&claims),
                _ => scope.grant_if(&claims, |claim, name| {
                    claim.rank != Kind::Resource as usize
                        || !reserved.resource_names.contains(&name)
                }),
            };
            let claims = positions.iter().zip(&granted).map(|(&at, granted)| Claim {
                case: self.rules.cases.file,
                ..self.claim(decls[at], &granted.text)
            });
            let stems = files.grant(&claims.collect::<Vec<_>>());
            for ((at, own), stem) in positions.into_iter().zip(granted).zip(stems) {
                names[at].own = own;
                names[at].file = super::unescaped(&stem.name).to_owned();
            }
        }

        let (mut owners, mut claims) = (Vec::new(), Vec::new());
        for (at, &decl) in decls.iter().enumerate() {
            let kind = Kind::of(&self.model, decl);
            let all = self.rules.derived.iter().enumerate();
            for (rank, derived) in all.filter(|(_, derived)| derived.of == kind) {
                for claim in self.derived_claims(decl, &names[at].own.text, derived) {
                    owners.push((at, derived.pattern));
                    claims.push(claim.ranked(rank));
                }
            }
        }
        for ((at, pattern), granted) in owners.into_iter().zip(scope.grant(&claims)) {
            names[at].derived.push((pattern, granted.name));
        }
        names
    }

    fn turn(&self, decl: Decl) -> Turn {
        match decl {
            Decl::Resource(id) if self.model[id].kind == ResourceKind::Provider => Turn::Provider,
            _ if Kind::of(&self.model, decl) == Kind::Method => Turn::Method,
            _ if self.model.header(decl).derived => Turn::MadeByBinder,
            _ => Turn::Declared,
        }
    }

    fn own_claim(&self, decl: Decl) -> Claim {
        let header = self.model.header(decl);
        let wanted = overrides::name(&header.language, self.language);
        self.claim(decl, wanted.unwrap_or(&header.name))
    }

    fn claim(&self, decl: Decl, text: &str) -> Claim {
        let kind = Kind::of(&self.model, decl);
        let case = match kind {
            Kind::Function => self.rules.cases.function,
            _ => self.rules.cases.ty,
        };
        let identity = format!("{} {}", kind.word(), self.model.header(decl).token);
        Claim::or_with(identity, text, kind.word(), case).ranked(kind as usize)
    }

    fn derived_claims(&self, decl: Decl, text: &str, derived: &Derived) -> Vec<Claim> {
        let around = |pattern: &str, hole: &str| {
            let (before, after) = pattern.split_once(hole).expect("a pattern has its hole");
            (before.to_owned(), after.to_owned())
        };
        let own = self.claim(decl, text);
        let identity = format!("{} {}", own.identity, derived.pattern);
        if !derived.pattern.contains("{member}") {
            return vec![Claim {
                identity,
                case: derived.case,
                around: around(derived.pattern, "{}"),
                ..own
            }];
        }
        let pattern = derived.pattern.replace("{}", &derived.case.apply(text));
        let members = choice_texts(&self.model, decl).into_iter();
        members
            .map(|(member, wishes)| Claim {
                around: around(&pattern, "{member}"),
                ..Claim::new(format!("{identity} {member}"), wishes, derived.case)
            })
            .collect()
    }
}
