//! A change to a stack's key, or to who has it.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use pentaform_runtime::state::{
    Access, DataKey, Keyring, PASSPHRASE, State, WrappedKeys, abbreviated,
};
use serde_json::json;

use crate::args::Global;
use crate::display::require_approval;
use crate::report::{self, count, warn};
use crate::stack::Stack;

pub struct Change {
    pub stack: Stack,
    pub state: State,
    pub keyring: Keyring,
    pub wanted: BTreeSet<String>,
    /// Those that the command itself adds.
    added: BTreeSet<String>,
    pub rotate: bool,
    pub new_passphrase: bool,
    pub may_lock_out: bool,
}

impl Change {
    pub fn open(global: &Global) -> Result<Change> {
        let stack = Stack::here(&global.stack)?;
        Change::new(stack.state(Access::Write)?, stack)
    }

    pub fn new(state: State, stack: Stack) -> Result<Change> {
        let keyring = stack.keyring()?;
        let mut change = Change {
            wanted: keyring.recipients.clone(),
            stack,
            state,
            keyring,
            added: BTreeSet::new(),
            rotate: false,
            new_passphrase: false,
            may_lock_out: false,
        };
        if change.wanted.is_empty() {
            change.wanted = change.holders();
        }
        Ok(change)
    }

    /// The settings' copy first: after a change that was cut short, it is the newer.
    fn copies(&self) -> impl Iterator<Item = &WrappedKeys> {
        let both = [&self.keyring.existing, self.state.wrapped_keys()];
        both.into_iter().filter(|copy| !copy.is_empty())
    }

    pub fn holders(&self) -> BTreeSet<String> {
        self.copies().flat_map(|it| it.keys().cloned()).collect()
    }

    pub fn add(&mut self, added: BTreeSet<String>) {
        self.wanted.extend(added.iter().cloned());
        self.added = added;
    }

    pub fn remove(&mut self, start: &str) -> Result<()> {
        let start = start.trim().trim_end_matches('.');
        let all = &self.holders() | &self.wanted;
        let found: Vec<_> = all.iter().filter(|one| one.starts_with(start)).collect();
        match found[..] {
            [one] if !start.is_empty() => self.wanted.remove(one),
            [] => bail!("that is none of the stack's recipients; see `pentaform key list`"),
            _ => bail!("that does not single out one recipient; give more of its key"),
        };
        Ok(())
    }

    pub fn make(mut self, global: &Global) -> Result<()> {
        self.keyring.take_notice().inspect(|notice| warn(notice));
        self.seek_approval(global)?;
        let (key, is_new) = self.key()?;
        self.stack.reseal(&mut self.state, key)?;
        let text = format!(
            "The stack's secrets are sealed with {} key, for {}. Commit {}.",
            if is_new { "a new" } else { "the same" },
            count(self.wanted.len(), "recipient"),
            self.stack.file_name()
        );
        Ok(report::result(
            &json!({"recipients": self.wanted, "newKey": is_new}),
            text,
        )?)
    }

    /// Asks when anyone loses the key, or gains it by the file's word alone: it may be stale.
    fn seek_approval(&self, global: &Global) -> Result<()> {
        ensure!(
            !self.wanted.is_empty(),
            "nobody could open the secrets then; add another recipient first"
        );
        ensure!(
            self.may_lock_out || self.keyring.is_among(&self.wanted)?,
            "you could not open the stack's secrets afterwards, as your key would not be among \
             its recipients. To leave on purpose, use `pentaform key rm --force`"
        );
        let mut changes = BTreeSet::new();
        for copy in self.copies() {
            let lost = copy.keys().filter(|one| !self.wanted.contains(*one));
            changes.extend(lost.map(|one| format!("{} loses the key.", abbreviated(one))));
            let gained = self.wanted.difference(&self.added);
            let gained = gained.filter(|one| !copy.contains_key(*one));
            changes.extend(gained.map(|one| format!("{} gets the key.", abbreviated(one))));
        }
        if changes.is_empty() {
            return Ok(());
        }
        changes.iter().for_each(report::tell);
        require_approval(global.yes)?;
        Ok(())
    }

    /// The key for all who are wanted, and whether it is a new one.
    fn key(&self) -> Result<(DataKey, bool)> {
        let copies: BTreeSet<_> = self.copies().collect();
        let can_stay = !self.rotate && copies.len() == 1 && self.holders().is_subset(&self.wanted);
        let mut key = match copies.first().filter(|_| can_stay) {
            Some(copy) => self.keyring.open(copy)?,
            None => DataKey::generate(),
        };
        for one in &self.wanted {
            match one.as_str() {
                _ if key.wrapped.contains_key(one) => {}
                PASSPHRASE => key.wrap_with_passphrase(&self.passphrase()?)?,
                public => key.wrap_for(public)?,
            }
        }
        Ok((key, !can_stay))
    }

    /// The present one is checked, so that a slip in typing it cannot change it.
    fn passphrase(&self) -> Result<String> {
        let present = self.copies().find(|copy| copy.contains_key(PASSPHRASE));
        Ok(match present {
            Some(copy) if !self.new_passphrase => self.keyring.open_with_passphrase(copy)?.1,
            _ => self.keyring.choose_passphrase(present.is_none())?,
        })
    }
}
