//! The stack's data key, of which its state and its settings file each keep a wrapped copy.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use pentaform_runtime::state::{Access, DataKey, Keyring, State, recipient};

use super::{SettingsFile, Stack};
use crate::display::live;
use crate::project::home;

/// What this user has, whatever the stack.
pub fn own_keyring() -> Result<Keyring> {
    // One for the process, so that it remembers a passphrase.
    static SHARED: LazyLock<Keyring> = LazyLock::new(Keyring::default);
    let variable = |name| std::env::var(name).ok().filter(|text| !text.is_empty());
    let mut keyring = SHARED.clone();
    keyring.file = home::config_dir()?.join("key.txt");
    keyring.given = variable("PENTAFORM_KEY");
    keyring.passphrase = variable("PENTAFORM_PASSPHRASE");
    keyring.new_passphrase = variable("PENTAFORM_NEW_PASSPHRASE");
    if std::io::stderr().is_terminal() {
        keyring.ask = Some(|question| live::aside(|| rpassword::prompt_password(question)));
    }
    Ok(keyring)
}

impl Stack {
    pub fn keyring(&self) -> Result<Keyring> {
        let options = self.options()?;
        let recipients = options.recipients.iter().map(|text| recipient(text));
        let mut keyring = own_keyring()?;
        keyring.recipients = (recipients.collect::<Result<_, _>>())
            .with_context(|| format!("cannot use `recipients` in {}", self.file_name()))?;
        keyring.existing = options.keys;
        keyring.may_make = options.store.is_none();
        Ok(keyring)
    }

    /// The key to seal a setting with. One that the file lacks is put in it.
    pub fn key_for(&self, file: &mut SettingsFile) -> Result<DataKey> {
        let mut keyring = self.keyring()?;
        if !keyring.existing.is_empty() {
            return Ok(keyring.open(&keyring.existing)?);
        }
        keyring.existing = self.state(Access::Outline)?.wrapped_keys().clone();
        let key = keyring.first_key()?;
        file.set_keys(&key.wrapped)?;
        if keyring.recipients.is_empty() {
            file.set_recipients(key.wrapped.keys())?;
        }
        Ok(key)
    }

    /// Seals the settings and then the state with `key`. Each is replaced in one step together
    /// with its own copy of the key, so a crash in between leaves both readable.
    pub fn reseal(&self, state: &mut State, key: DataKey) -> Result<()> {
        let mut file = self.file()?;
        for (path, value) in self.secret_settings()? {
            file.seal(&path, &value, &key)?;
        }
        file.set_recipients(key.wrapped.keys())?;
        file.set_keys(&key.wrapped)?;
        file.save()?;
        let unfinished = "the settings have the new key, and the state does not yet; nothing is \
                          lost, and the same command finishes the change";
        state.reseal(key).context(unfinished)
    }

    /// A warning, if the recipients and the two copies of the key do not all agree.
    pub fn key_drift(&self, state: &State) -> Result<Option<String>> {
        let keyring = self.keyring()?;
        let copies = [state.wrapped_keys(), &keyring.existing];
        let copies: BTreeSet<_> = copies.into_iter().filter(|it| !it.is_empty()).collect();
        let named = &keyring.recipients;
        let is_as_named = copies.iter().all(|copy| copy.keys().eq(named));
        let agree = copies.len() <= 1 && (named.is_empty() || is_as_named);
        Ok((!agree).then(|| {
            format!(
                "the stack's secrets are not sealed as {} says; if that file is up to date, run \
                 `pentaform key rotate`",
                self.file_name()
            )
        }))
    }
}
