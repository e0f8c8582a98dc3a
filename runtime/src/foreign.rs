//! Another tool's state, as its reader hands it to [`crate::Engine::adopt`].

use std::collections::{BTreeMap, BTreeSet, HashSet};

use pentaform_schema::ResourceId;

use crate::provider::Object;
use crate::urn::fits;
use crate::{Path, Properties};

#[derive(Default)]
pub struct Foreign {
    /// Each after its parent.
    pub resources: Vec<ForeignResource>,
    /// What is left out, and what to do about it.
    pub warnings: Vec<String>,
}

/// It refers to others by address. A reference to one that is not adopted is dropped.
pub struct ForeignResource {
    /// The other tool's own name for it.
    pub address: String,
    /// The logical name.
    pub name: String,
    /// Or else why it cannot be adopted. Resources with the same reason are reported together.
    pub kind: Result<ForeignKind, String>,
    pub parent: Option<String>,
    /// The logical name of an explicit provider, which has to be in state.
    pub provider: Option<String>,
    pub dependencies: Vec<String>,
    pub property_dependencies: BTreeMap<String, Vec<String>>,
    pub deleted_with: Option<String>,
    pub protect: bool,
    pub retain_on_delete: bool,
    pub tainted: bool,
    /// By schema names, if the other tool has kept them. The object's outputs stand in for those
    /// that are unknown or do not fit.
    pub inputs: Option<Properties>,
    /// Those of `inputs` that the other tool made up.
    pub generated: BTreeSet<String>,
    /// Outputs that are secret whatever the schema says.
    pub secrets: Vec<Path>,
    /// Properties whose values are encrypted, so that only the provider can give them.
    pub withheld: BTreeSet<String>,
    pub notes: Vec<String>,
}

pub enum ForeignKind {
    /// With its type.
    Component(String),
    /// For [`crate::provider::Provider::adopt`].
    Object(ResourceId, Object),
}

impl ForeignResource {
    /// One with no relations and no options.
    pub fn new(address: String, name: String, kind: Result<ForeignKind, String>) -> Self {
        ForeignResource {
            address,
            name,
            kind,
            parent: None,
            provider: None,
            dependencies: Vec::new(),
            property_dependencies: BTreeMap::new(),
            deleted_with: None,
            protect: false,
            retain_on_delete: false,
            tainted: false,
            inputs: None,
            generated: BTreeSet::new(),
            secrets: Vec::new(),
            withheld: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    fn is(&self, selector: &str) -> bool {
        fits(selector, &self.address) || fits(selector, &self.name)
    }
}

impl Foreign {
    /// Leaves out, with their children, the resources that a selector names by address or name.
    pub(crate) fn exclude(&mut self, selectors: &[String]) -> Result<(), String> {
        let is_used = |selector: &&String| self.resources.iter().any(|it| it.is(selector));
        if let Some(unused) = selectors.iter().find(|selector| !is_used(selector)) {
            return Err(format!(
                "no resource in the file has the address or name `{unused}`"
            ));
        }
        let mut excluded = HashSet::new();
        self.resources.retain(|resource| {
            let is_excluded = selectors.iter().any(|selector| resource.is(selector))
                || resource
                    .parent
                    .as_ref()
                    .is_some_and(|it| excluded.contains(it));
            if is_excluded {
                excluded.insert(resource.address.clone());
            }
            !is_excluded
        });
        Ok(())
    }
}
