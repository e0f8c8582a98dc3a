//! Secrets at rest: one data key a stack, which age wraps for the user's own key.

use std::error::Error;
use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;

use age::secrecy::ExposeSecret;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use chacha20poly1305::aead::{Aead, Generate, Key, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};

use super::StateError;

/// Where the user's age identities are.
#[derive(Clone, Default)]
pub struct Keyring {
    /// An age identity file. It is made on first need.
    pub file: PathBuf,
    /// The same content from the environment, which wins.
    pub given: Option<String>,
}

impl Keyring {
    /// A key that is kept nowhere.
    pub fn scratch() -> Keyring {
        Keyring {
            file: PathBuf::new(),
            given: Some(
                age::pq::Identity::generate()
                    .to_string()
                    .expose_secret()
                    .to_owned(),
            ),
        }
    }

    fn identities(&self) -> Result<age::IdentityFile<age::NoCallbacks>, Box<dyn Error>> {
        let text = match &self.given {
            Some(text) => text.clone(),
            None => fs::read_to_string(&self.file)?,
        };
        Ok(age::IdentityFile::from_buffer(text.trim().as_bytes())?)
    }

    fn source(&self) -> String {
        match self.given {
            Some(_) => "PENTAFORM_KEY".to_owned(),
            None => self.file.display().to_string(),
        }
    }

    /// Makes the user's key if there is none, and says whether it did.
    pub(super) fn ensure(&self) -> Result<bool, StateError> {
        if self.given.is_some() || self.file.exists() {
            return Ok(false);
        }
        let create = || -> Result<bool, Box<dyn Error>> {
            let folder = self.file.parent().ok_or("it is in no folder")?;
            fs::create_dir_all(folder)?;
            let identity = age::pq::Identity::generate();
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(draft, "# public key: {}", identity.to_public())?;
            writeln!(draft, "{}", identity.to_string().expose_secret())?;
            draft.as_file().sync_all()?;
            // Another run may have made one meanwhile, and have used it.
            let made = draft.persist_noclobber(&self.file).is_ok();
            fs::File::open(folder)?.sync_all()?;
            Ok(made)
        };
        create().map_err(|error| {
            StateError::Key(format!("cannot make a key at {}: {error}", self.source()))
        })
    }
}

pub(super) struct DataKey(XChaCha20Poly1305);

impl DataKey {
    /// A new key, and its wrapped form for the state.
    pub(super) fn generate(keyring: &Keyring) -> Result<(DataKey, String), StateError> {
        let key = Key::<XChaCha20Poly1305>::generate();
        let wrap = || -> Result<String, Box<dyn Error>> {
            let recipients = keyring.identities()?.to_recipients()?;
            let recipients = recipients.iter().map(|boxed| boxed.as_ref() as _);
            let mut writer = age::Encryptor::with_recipients(recipients)?.wrap_output(Vec::new())?;
            writer.write_all(&key)?;
            Ok(BASE64_STANDARD.encode(writer.finish()?))
        };
        let wrapped = wrap().map_err(|error| {
            StateError::Key(format!(
                "cannot use the key in {}: {error}",
                keyring.source()
            ))
        })?;
        Ok((DataKey(XChaCha20Poly1305::new(&key)), wrapped))
    }

    pub(super) fn recover(keyring: &Keyring, wrapped: &str) -> Result<DataKey, StateError> {
        let recover = || -> Result<DataKey, Box<dyn Error>> {
            let identities = keyring.identities()?.into_identities()?;
            let wrapped = BASE64_STANDARD.decode(wrapped)?;
            let mut key = Vec::new();
            age::Decryptor::new(wrapped.as_slice())?
                .decrypt(identities.iter().map(|boxed| boxed.as_ref() as _))?
                .read_to_end(&mut key)?;
            Ok(DataKey(XChaCha20Poly1305::new_from_slice(&key)?))
        };
        recover().map_err(|error| {
            StateError::Key(format!(
                "the stack holds secrets, and the key in {} does not open them: {error}. \
                 Restore the key that the stack was made with, or put it in PENTAFORM_KEY",
                keyring.source()
            ))
        })
    }

    /// The entry's name is bound in, so that sealed values cannot be swapped between entries.
    pub(super) fn seal(&self, entry: &str, plain: &str) -> Option<String> {
        let nonce = XNonce::generate();
        let payload = Payload {
            msg: plain.as_bytes(),
            aad: entry.as_bytes(),
        };
        let sealed = self.0.encrypt(&nonce, payload).ok()?;
        Some(BASE64_STANDARD.encode([nonce.as_slice(), &sealed].concat()))
    }

    pub(super) fn open(&self, entry: &str, sealed: &str) -> Option<Vec<u8>> {
        let bytes = BASE64_STANDARD.decode(sealed).ok()?;
        let (nonce, msg) = bytes.split_first_chunk::<24>()?;
        let aad = entry.as_bytes();
        self.0.decrypt(nonce.into(), Payload { msg, aad }).ok()
    }
}
