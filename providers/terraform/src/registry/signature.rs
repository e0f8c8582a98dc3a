//! Checks the OpenPGP signature on a release's list of checksums.
//!
//! A key that has expired still counts, as in OpenTofu: releases outlive their keys.

use pgp::composed::{Deserializable, DetachedSignature, SignedPublicKey, SignedPublicSubKey};
use pgp::packet::{Signature, SignatureType};
use pgp::types::KeyDetails;

/// The fingerprint of the one among the ASCII-armoured `keys` that signed `document`.
pub(super) fn signer(document: &[u8], signature: &[u8], keys: &[&str]) -> Result<String, String> {
    let signatures: Vec<DetachedSignature> = DetachedSignature::from_reader_many(signature)
        .and_then(|(signatures, _)| signatures.collect())
        .map_err(|_| "its signature cannot be read")?;
    // One key that cannot be read does not spoil another.
    let rings = keys.iter().map(|it| SignedPublicKey::from_string_many(it));
    let keys = rings
        .flatten()
        .flat_map(|(ring, _)| ring.map_while(Result::ok));
    let mut refusal = "its checksums are not signed by any key that the registry lists".to_owned();
    for key in keys {
        let fingerprint = format!("{:X}", key.fingerprint());
        let by_subkey = key.public_subkeys.iter().find(|subkey| {
            signatures
                .iter()
                .any(|it| it.verify(subkey, document).is_ok())
                && may_sign(subkey, &key)
        });
        if by_subkey.is_none()
            && signatures
                .iter()
                .all(|it| it.verify(&key, document).is_err())
        {
            continue;
        }
        if !is_revoked(&key, by_subkey) {
            return Ok(fingerprint);
        }
        refusal = format!("the key that signed it, {fingerprint}, has been revoked");
    }
    Err(refusal)
}

fn may_sign(subkey: &SignedPublicSubKey, key: &SignedPublicKey) -> bool {
    subkey.signatures.iter().any(|it| it.key_flags().sign())
        && subkey.verify_bindings(&key.primary_key).is_ok()
}

fn is_revoked(key: &SignedPublicKey, subkey: Option<&SignedPublicSubKey>) -> bool {
    let revokes = |it: &Signature| it.typ() == Some(SignatureType::SubkeyRevocation);
    !key.details.revocation_signatures.is_empty()
        || subkey.is_some_and(|subkey| subkey.signatures.iter().any(revokes))
}
