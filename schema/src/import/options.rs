//! What every importer is told: the package's name, and what to keep.

#[derive(Debug, thiserror::Error)]
pub enum Refused {
    #[error(
        "`{0}` cannot name a package: start with a letter, and use only letters, digits, `-` and `_`"
    )]
    PackageName(String),
    #[error("{source_name} has no module, resource or function `{wanted}`; {hint}")]
    NotFound {
        source_name: String,
        wanted: String,
        hint: String,
    },
}

pub(super) fn check_name(name: &str) -> Result<(), Refused> {
    match crate::is_package_name(name) {
        true => Ok(()),
        false => Err(Refused::PackageName(name.to_owned())),
    }
}

/// The entries of `--only`, with dots where the user may have written slashes.
pub(super) struct Selection(Vec<String>);

impl Selection {
    pub(super) fn new(only: &[String]) -> Selection {
        Selection(only.iter().map(|it| it.trim().replace('/', ".")).collect())
    }

    /// `selectors` are the names of a declaration and of its modules.
    pub(super) fn keeps(&self, selectors: &[String]) -> bool {
        self.0.is_empty() || selectors.iter().any(|name| self.0.contains(name))
    }

    /// Refuses an entry that is none of the package's `selectors`.
    pub(super) fn check(
        &self,
        source_name: &str,
        selectors: impl Iterator<Item = String>,
    ) -> Result<(), Refused> {
        let names = Vec::from_iter(selectors);
        let Some(wanted) = self.0.iter().find(|it| !names.contains(it)) else {
            return Ok(());
        };
        let names = names.iter().map(String::as_str);
        Err(Refused::NotFound {
            source_name: source_name.to_owned(),
            wanted: wanted.clone(),
            hint: crate::did_you_mean(wanted, names, "name one as in `ec2` or `s3.Bucket`"),
        })
    }
}
