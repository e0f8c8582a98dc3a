//! `pentaform key`: the user's own key, and who can open a stack's secrets.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use pentaform_runtime::state::{
    Access, DataKey, Keyring, PASSPHRASE, State, WrappedKeys, abbreviated, recipient,
};
use serde_json::json;

use crate::args::Global;
use crate::display::confirm;
use crate::report::{count, print, warn};
use crate::stack::{Stack, own_keyring};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print your public key
    Show,
    /// Make your own key, unless you have one, and print its public key
    New {
        /// Keep nothing, and print a new private key instead, for PENTAFORM_KEY in CI
        #[arg(long)]
        print: bool,
    },
    /// List who can open the stack's secrets
    List,
    /// Let the owners of these age public keys open the stack's secrets
    Add {
        #[arg(required = true, value_name = "PUBLIC_KEY")]
        recipients: Vec<String>,
    },
    /// Remove a recipient, and rotate
    Rm {
        /// A public key, enough of its start to tell it from the others, or `passphrase`
        recipient: String,
        /// Go ahead even if you could no longer open the secrets yourself
        #[arg(long)]
        force: bool,
    },
    /// Let a passphrase open the stack's secrets, or change it
    Passphrase,
    /// Seal the stack's secrets again with a new data key, for the recipients in its file
    Rotate,
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::Show => show(global)?,
            Command::New { print: true } => {
                let identity = Keyring::generate();
                let public = Keyring::given(&identity).public_keys()?.concat();
                match global.json {
                    true => print(json!({"publicKey": public, "privateKey": identity.trim()}))?,
                    false => print(format_args!("# public key: {public}\n{}", identity.trim()))?,
                }
            }
            Command::New { print: false } => {
                own_keyring()?.ensure()?;
                show(global)?;
            }
            Command::List => list(global)?,
            Command::Add { recipients } => {
                let added = recipients.iter().map(|text| recipient(text));
                let added: BTreeSet<String> = added.collect::<Result<_, _>>()?;
                let mut change = Change::open(global)?;
                if change.wanted.is_empty() {
                    change.wanted = change.keyring.alone()?;
                }
                change.add(added);
                change.make(global)?;
            }
            Command::Rm { recipient, force } => {
                let mut change = Change::open(global)?;
                change.remove(&recipient)?;
                change.may_lock_out = force;
                change.make(global)?;
            }
            Command::Passphrase => {
                let mut change = Change::open(global)?;
                change.add([PASSPHRASE.to_owned()].into());
                change.new_passphrase = true;
                change.rotate = change.holders().contains(PASSPHRASE);
                change.make(global)?;
            }
            Command::Rotate => {
                let mut change = Change::open(global)?;
                ensure!(!change.wanted.is_empty(), "the stack has no key to rotate");
                change.rotate = true;
                change.make(global)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn show(global: &Global) -> Result<()> {
    let keyring = own_keyring()?;
    keyring.take_notice().inspect(|notice| warn(notice));
    let keys = keyring.public_keys()?;
    ensure!(!keys.is_empty(), "you have no key; run `pentaform key new`");
    Ok(match global.json {
        true => print(json!(keys)),
        false => print(keys.join("\n")),
    }?)
}

fn list(global: &Global) -> Result<()> {
    let stack = Stack::here(&global.stack)?;
    let change = Change::new(stack.state(Access::Outline)?, stack)?;
    let (own, holders) = (change.keyring.public_keys()?, change.holders());
    (change.stack.key_drift(&change.state)?).inspect(|drift| warn(drift));
    let all = holders.union(&change.wanted);
    let rows = all.map(|one| (one, own.contains(one), holders.contains(one)));
    if global.json {
        let row =
            |(one, yours, has_key)| json!({"recipient": one, "yours": yours, "hasKey": has_key});
        return Ok(print(format_args!(
            "{:#}",
            serde_json::Value::from_iter(rows.map(row))
        ))?);
    }
    for (one, yours, has_key) in rows {
        let yours = if yours { "  (you)" } else { "" };
        let pending = if has_key {
            ""
        } else {
            "  (nothing is sealed for it yet)"
        };
        print(format_args!("{}{yours}{pending}", abbreviated(one)))?;
    }
    Ok(())
}

/// A change to the stack's key, or to who has it.
struct Change {
    stack: Stack,
    state: State,
    keyring: Keyring,
    wanted: BTreeSet<String>,
    /// Those that the command itself adds.
    added: BTreeSet<String>,
    rotate: bool,
    new_passphrase: bool,
    may_lock_out: bool,
}

impl Change {
    fn open(global: &Global) -> Result<Change> {
        let stack = Stack::here(&global.stack)?;
        Change::new(stack.state(Access::Write)?, stack)
    }

    fn new(state: State, stack: Stack) -> Result<Change> {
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

    fn holders(&self) -> BTreeSet<String> {
        self.copies().flat_map(|it| it.keys().cloned()).collect()
    }

    fn add(&mut self, added: BTreeSet<String>) {
        self.wanted.extend(added.iter().cloned());
        self.added = added;
    }

    fn remove(&mut self, start: &str) -> Result<()> {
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

    fn make(mut self, global: &Global) -> Result<()> {
        self.keyring.take_notice().inspect(|notice| warn(notice));
        self.seek_approval(global)?;
        let (key, is_new) = self.key()?;
        self.stack.reseal(&mut self.state, key)?;
        if global.json {
            return Ok(print(json!({"recipients": self.wanted, "newKey": is_new}))?);
        }
        let which = if is_new { "a new" } else { "the same" };
        Ok(print(format_args!(
            "The stack's secrets are sealed with {which} key, for {}. Commit {}.",
            count(self.wanted.len(), "recipient"),
            self.stack.file_name()
        ))?)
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
            changes.extend(lost.map(|one| format!("{} loses the key.\n", abbreviated(one))));
            let gained = self.wanted.difference(&self.added);
            let gained = gained.filter(|one| !copy.contains_key(*one));
            changes.extend(gained.map(|one| format!("{} gets the key.\n", abbreviated(one))));
        }
        if changes.is_empty() {
            return Ok(());
        }
        anstream::eprint!("{}", String::from_iter(changes));
        ensure!(confirm(global.yes), "not approved; nothing was changed");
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
