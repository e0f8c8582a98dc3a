//! A step's options as a list, for languages that give them by name.

use super::{Options, StepId};

/// The value of an option that is set.
pub(crate) enum Given<'a> {
    Step(StepId),
    Dependencies(&'a [StepId]),
    Flag(bool),
    Text(&'a str),
    Texts(&'a [String]),
    /// Earlier logical names.
    Aliases(&'a [String]),
    /// Seconds, by operation.
    Timeouts(Vec<(&'static str, u64)>),
}

impl Options {
    /// Those that are set, by their names on the wire.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, Given<'_>)> {
        fn listed<T>(items: &[T]) -> Option<&[T]> {
            (!items.is_empty()).then_some(items)
        }
        let flag = |is_set: bool| is_set.then_some(Given::Flag(true));
        let texts = |texts| listed(texts).map(Given::Texts);
        let timeouts = Vec::from_iter(self.timeouts());
        let all = [
            ("parent", self.parent.map(Given::Step)),
            ("provider", self.provider.map(Given::Step)),
            (
                "dependsOn",
                listed(&self.depends_on).map(Given::Dependencies),
            ),
            ("deletedWith", self.deleted_with.map(Given::Step)),
            ("protect", self.protect.map(Given::Flag)),
            ("createBeforeDelete", flag(self.create_before_delete)),
            ("retainOnDelete", flag(self.retain_on_delete)),
            ("import", self.import.as_deref().map(Given::Text)),
            ("ignoreChanges", texts(&self.ignore_changes[..])),
            ("replaceOnChanges", texts(&self.replace_on_changes[..])),
            (
                "additionalSecretOutputs",
                texts(&self.additional_secret_outputs[..]),
            ),
            ("aliases", listed(&self.aliases).map(Given::Aliases)),
            (
                "timeouts",
                (!timeouts.is_empty()).then_some(Given::Timeouts(timeouts)),
            ),
        ];
        all.into_iter().filter_map(|(name, it)| Some((name, it?)))
    }
}
