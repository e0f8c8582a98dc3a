//! Hashes, in the form that the lock file has.

use sha2::{Digest, Sha256};

/// Leaves out a byte order mark and carriage returns, which differ between editors and checkouts.
pub fn text_hash(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    sha256(bytes.split(|&byte| byte == b'\r'))
}

pub fn sha256<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hasher = parts.into_iter().fold(Sha256::new(), Sha256::chain_update);
    let digits: String = hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("sha256:{digits}")
}
