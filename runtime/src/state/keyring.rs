//! What a user opens a stack's data key with: their own age key, or a passphrase.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use age::secrecy::ExposeSecret;

use super::StateError;
use super::seal::{DataKey, PASSPHRASE, WrappedKeys};

type Identity = Box<dyn age::Identity + Send + Sync>;

/// Clones share what they have learnt, so that a passphrase is asked for and stretched once.
#[derive(Clone, Default)]
pub struct Keyring {
    /// An age identity file.
    pub file: PathBuf,
    /// The same content from the environment, which wins.
    pub given: Option<String>,
    pub passphrase: Option<String>,
    /// The passphrase that is to take the place of the present one.
    pub new_passphrase: Option<String>,
    /// Puts a question to the user, and hides the answer.
    pub ask: Option<fn(&str) -> io::Result<String>>,
    /// Whether `file` may be made unasked.
    pub may_make: bool,
    /// Whom a stack's first key is for. With none, it is for this user alone.
    pub recipients: BTreeSet<String>,
    /// The stack's key as it is kept elsewhere, to take where there is none yet.
    pub existing: WrappedKeys,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Default)]
struct Memory {
    opened: Vec<(DataKey, String)>,
    made: Option<PathBuf>,
}

impl Keyring {
    pub fn given(identity: &str) -> Keyring {
        Keyring {
            given: Some(identity.to_owned()),
            ..Keyring::default()
        }
    }

    /// A key that is kept nowhere.
    pub fn scratch() -> Keyring {
        Keyring::given(&Keyring::generate())
    }

    /// The text of a new identity file.
    pub fn generate() -> String {
        let identity = age::pq::Identity::generate();
        format!("{}\n", identity.to_string().expose_secret())
    }

    /// The user's public keys: none if they have no key.
    pub fn public_keys(&self) -> Result<Vec<String>, StateError> {
        Ok(self.own()?.into_iter().map(|(public, _)| public).collect())
    }

    fn own(&self) -> Result<Vec<(String, Identity)>, StateError> {
        let read = || -> Result<_, Box<dyn Error>> {
            let text = match self
                .given
                .clone()
                .map_or_else(|| fs::read_to_string(&self.file), Ok)
            {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
                text => text?,
            };
            let text = text.trim_start_matches('\u{feff}').trim();
            let file = age::IdentityFile::from_buffer(text.as_bytes())?;
            let mut public = Vec::new();
            file.write_recipients_file(&mut public)?;
            let public = String::from_utf8(public)?;
            let public = public.lines().map(str::to_owned);
            Ok(public.zip(file.into_identities()?).collect())
        };
        read().map_err(|error| {
            StateError::Key(format!("cannot use the key in {}: {error}", self.source()))
        })
    }

    fn source(&self) -> String {
        match self.given {
            Some(_) => "PENTAFORM_KEY".to_owned(),
            None => self.file.display().to_string(),
        }
    }

    /// Makes the user's key if there is none.
    pub fn ensure(&self) -> Result<(), StateError> {
        if self.given.is_some() || self.file.exists() {
            return Ok(());
        }
        let create = || -> Result<(), Box<dyn Error>> {
            let folder = self.file.parent().ok_or("it is in no folder")?;
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(Keyring::generate().as_bytes())?;
            draft.as_file().sync_all()?;
            match draft.persist_noclobber(&self.file) {
                Ok(_) => crate::lock(&self.memory).made = Some(self.file.clone()),
                // Another run has made one meanwhile, and may have used it.
                Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => {}
                Err(failed) => return Err(failed.error.into()),
            }
            Ok(fs::File::open(folder)?.sync_all()?)
        };
        create().map_err(|error| {
            StateError::Key(format!("cannot make a key at {}: {error}", self.source()))
        })
    }

    /// What to tell the user, once, if their key has been made.
    pub fn take_notice(&self) -> Option<String> {
        let file = crate::lock(&self.memory).made.take()?;
        Some(format!(
            "made the key {}. Back it up: without it, what is sealed for it cannot be opened",
            file.display()
        ))
    }

    pub fn open(&self, wrapped: &WrappedKeys) -> Result<DataKey, StateError> {
        let own = self.own()?;
        if let Some((public, identity)) = own.iter().find(|own| wrapped.contains_key(&own.0)) {
            return DataKey::unwrap(wrapped, public, identity.as_ref()).map_err(|error| {
                StateError::Key(format!("the stack's wrapped key is damaged: {error}"))
            });
        }
        if wrapped.contains_key(PASSPHRASE) {
            return self.open_with_passphrase(wrapped).map(|(key, _)| key);
        }
        let lack = match own.is_empty() {
            true => format!("there is no key in {}", self.source()),
            false => format!("the key in {} does not open them", self.source()),
        };
        Err(StateError::Key(format!(
            "the stack holds secrets, and {lack}. Restore your key, put one in PENTAFORM_KEY, or \
             give the output of `pentaform key show` to someone who can run `pentaform key add`"
        )))
    }

    /// The key, and the passphrase that opened it.
    pub fn open_with_passphrase(
        &self,
        wrapped: &WrappedKeys,
    ) -> Result<(DataKey, String), StateError> {
        let opened = &mut crate::lock(&self.memory).opened;
        if let Some(known) = opened.iter().find(|(key, _)| key.wrapped == *wrapped) {
            return Ok(known.clone());
        }
        let known = opened.iter().map(|(_, passphrase)| passphrase);
        let known = known.chain(&self.passphrase).chain(&self.new_passphrase);
        let known: BTreeSet<String> = known.cloned().collect();
        let asked = self.ask.iter().map(|ask| ask("The stack's passphrase: "));
        let mut fault = "it needs its passphrase: set PENTAFORM_PASSPHRASE".to_owned();
        for passphrase in known.into_iter().map(Ok).chain(asked) {
            let passphrase = passphrase.map_err(unanswered)?;
            match DataKey::unwrap_with_passphrase(wrapped, &passphrase) {
                Ok(key) => {
                    opened.push((key.clone(), passphrase.clone()));
                    return Ok((key, passphrase));
                }
                Err(error) => fault = format!("the passphrase does not open them: {error}"),
            }
        }
        Err(StateError::Key(format!(
            "the stack holds secrets, and {fault}"
        )))
    }

    /// A passphrase to seal with. A stack's first may also be the one in the usual variable.
    pub fn choose_passphrase(&self, is_first: bool) -> Result<String, StateError> {
        let usual = self.passphrase.clone().filter(|_| is_first);
        if let Some(passphrase) = self.new_passphrase.clone().or(usual) {
            return Ok(passphrase);
        }
        let refusal = |why: &str| StateError::Key(why.to_owned());
        let ask = self.ask.ok_or_else(|| {
            refusal("there is no terminal to ask for a passphrase on: set PENTAFORM_NEW_PASSPHRASE")
        })?;
        let passphrase = ask("A new passphrase: ").map_err(unanswered)?;
        if passphrase.is_empty() {
            Err(refusal("a passphrase cannot be empty"))
        } else if passphrase != ask("The same again: ").map_err(unanswered)? {
            Err(refusal("the two passphrases differ"))
        } else {
            Ok(passphrase)
        }
    }

    /// Whether this user could open what is sealed for these.
    pub fn is_among(&self, recipients: &BTreeSet<String>) -> Result<bool, StateError> {
        let mut own = self.public_keys()?.into_iter();
        Ok(recipients.contains(PASSPHRASE) || own.any(|key| recipients.contains(&key)))
    }

    /// The key for a place that has none yet.
    pub fn first_key(&self) -> Result<DataKey, StateError> {
        if !self.existing.is_empty() {
            return self.open(&self.existing);
        }
        let recipients = match self.recipients.is_empty() {
            true => self.alone()?,
            false => self.recipients.clone(),
        };
        if !self.is_among(&recipients)? {
            return Err(StateError::Key(
                "none of the stack's `recipients` is your key, so you could not open what you \
                 seal; add the output of `pentaform key show` to them"
                    .to_owned(),
            ));
        }
        let mut key = DataKey::generate();
        for recipient in &recipients {
            match recipient.as_str() {
                PASSPHRASE => key.wrap_with_passphrase(&self.choose_passphrase(true)?)?,
                public => key.wrap_for(public)?,
            }
        }
        Ok(key)
    }

    /// The recipients of a stack that names none.
    pub fn alone(&self) -> Result<BTreeSet<String>, StateError> {
        if self.given.is_none() && self.passphrase.is_some() {
            return Ok(BTreeSet::from([PASSPHRASE.to_owned()]));
        }
        if self.may_make {
            self.ensure()?;
        }
        match self.public_keys()? {
            own if own.is_empty() => Err(StateError::Key(
                "the stack needs a key for its secrets, and none is made unasked for a shared \
                 store. Run `pentaform key new`, or set PENTAFORM_KEY or PENTAFORM_PASSPHRASE"
                    .to_owned(),
            )),
            own => Ok(own.into_iter().collect()),
        }
    }
}

fn unanswered(error: io::Error) -> StateError {
    StateError::Key(format!("cannot read the passphrase: {error}"))
}
