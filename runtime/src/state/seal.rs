//! Secrets at rest: one data key a stack, which age wraps for each of its recipients.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use chacha20poly1305::aead::{Aead, Generate, Key, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};

use super::StateError;
use crate::Value;

/// Stands among the recipients for whoever knows the stack's passphrase.
pub const PASSPHRASE: &str = "passphrase";

/// scrypt's cost, as a power of two. Fixed, since age would choose by the speed of one machine.
const WORK_FACTOR: u8 = 18;
const MAX_WORK_FACTOR: u8 = 22;

/// An age file in base64 for each recipient. One file will not do: age keeps classic keys,
/// post-quantum keys and passphrases apart.
pub type WrappedKeys = BTreeMap<String, String>;

/// A recipient in its one spelling.
pub fn recipient(text: &str) -> Result<String, StateError> {
    let text = text.trim().to_lowercase();
    if text != PASSPHRASE {
        public_key(&text)?;
    }
    Ok(text)
}

fn public_key(text: &str) -> Result<Box<dyn age::Recipient>, StateError> {
    if let Ok(key) = text.parse::<age::pq::Recipient>() {
        return Ok(Box::new(key));
    }
    #[expect(deprecated, reason = "people have classic keys already")]
    if let Ok(key) = text.parse::<age::x25519::Recipient>() {
        return Ok(Box::new(key));
    }
    let what = match text.contains("age-secret-key") {
        true => "a private key".to_owned(),
        false => format!("{:?}", abbreviated(text)),
    };
    Err(StateError::Key(format!(
        "{what} is not an age public key, which starts with `age1`; its owner prints it with \
         `pentaform key show`"
    )))
}

/// A post-quantum public key has nearly 2,000 characters, too many for a message.
pub fn abbreviated(recipient: &str) -> String {
    match recipient.chars().nth(70) {
        Some(_) => format!("{}...", String::from_iter(recipient.chars().take(24))),
        None => recipient.to_owned(),
    }
}

#[derive(Clone)]
pub struct DataKey {
    bytes: Key<XChaCha20Poly1305>,
    pub wrapped: WrappedKeys,
}

impl DataKey {
    /// A key that is wrapped for nobody yet.
    pub fn generate() -> DataKey {
        DataKey {
            bytes: Key::<XChaCha20Poly1305>::generate(),
            wrapped: WrappedKeys::new(),
        }
    }

    pub fn wrap_for(&mut self, recipient: &str) -> Result<(), StateError> {
        self.wrap(recipient, public_key(recipient)?.as_ref())
    }

    pub fn wrap_with_passphrase(&mut self, passphrase: &str) -> Result<(), StateError> {
        let mut recipient = age::scrypt::Recipient::new(passphrase.into());
        recipient.set_work_factor(WORK_FACTOR);
        self.wrap(PASSPHRASE, &recipient)
    }

    fn wrap(&mut self, name: &str, recipient: &dyn age::Recipient) -> Result<(), StateError> {
        let wrap = || -> Result<String, Box<dyn Error>> {
            let encryptor = age::Encryptor::with_recipients([recipient].into_iter())?;
            let mut writer = encryptor.wrap_output(Vec::new())?;
            writer.write_all(&self.bytes)?;
            Ok(BASE64_STANDARD.encode(writer.finish()?))
        };
        let wrapped = wrap().map_err(|error| {
            StateError::Key(format!("cannot seal for {}: {error}", abbreviated(name)))
        })?;
        self.wrapped.insert(name.to_owned(), wrapped);
        Ok(())
    }

    pub(super) fn unwrap_with_passphrase(
        wrapped: &WrappedKeys,
        passphrase: &str,
    ) -> Result<DataKey, Box<dyn Error>> {
        let mut identity = age::scrypt::Identity::new(passphrase.into());
        identity.set_max_work_factor(MAX_WORK_FACTOR);
        DataKey::unwrap(wrapped, PASSPHRASE, &identity)
    }

    pub(super) fn unwrap(
        wrapped: &WrappedKeys,
        recipient: &str,
        identity: &dyn age::Identity,
    ) -> Result<DataKey, Box<dyn Error>> {
        let file = BASE64_STANDARD.decode(wrapped.get(recipient).ok_or("it is no recipient")?)?;
        let mut bytes = Vec::new();
        age::Decryptor::new(file.as_slice())?
            .decrypt([identity].into_iter())?
            .read_to_end(&mut bytes)?;
        Ok(DataKey {
            bytes: bytes.as_slice().try_into()?,
            wrapped: wrapped.clone(),
        })
    }

    /// `path` is the setting's, so that its value opens in no other place.
    pub fn seal_setting(&self, path: &str, value: &Value) -> Option<String> {
        let plain = serde_json::to_string(&value.revealed()).ok()?;
        self.seal(&setting_entry(path), &plain)
    }

    pub fn open_setting(&self, path: &str, sealed: &str) -> Option<Value> {
        let plain = self.open(&setting_entry(path), sealed)?;
        serde_json::from_slice(&plain).map(Value::into_secret).ok()
    }

    /// The entry's name is bound in, so that sealed values cannot be swapped between entries.
    pub(super) fn seal(&self, entry: &str, plain: &str) -> Option<String> {
        let nonce = XNonce::generate();
        let payload = Payload {
            msg: plain.as_bytes(),
            aad: entry.as_bytes(),
        };
        let sealed = self.cipher().encrypt(&nonce, payload).ok()?;
        Some(BASE64_STANDARD.encode([nonce.as_slice(), &sealed].concat()))
    }

    pub(super) fn open(&self, entry: &str, sealed: &str) -> Option<Vec<u8>> {
        let bytes = BASE64_STANDARD.decode(sealed).ok()?;
        let (nonce, msg) = bytes.split_first_chunk::<24>()?;
        let payload = Payload {
            msg,
            aad: entry.as_bytes(),
        };
        self.cipher().decrypt(nonce.into(), payload).ok()
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.bytes)
    }
}

fn setting_entry(path: &str) -> String {
    format!("setting/{path}")
}
