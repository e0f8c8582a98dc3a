//! What is read from the PascalCase names of properties and attributes.

use heck::ToSnakeCase;

/// How the name of a credential ends. ROS itself marks none.
const SECRET_ENDINGS: [&str; 12] = [
    "accesstoken",
    "authtoken",
    "kubeconfig",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "privatekeybody",
    "secret",
    "secretdata",
    "secretkey",
    "securitytoken",
];

/// Lowers the first word: `KMSKeyId` gives `kmsKeyId`, and `VSwitchIds` gives `vSwitchIds`.
pub(super) fn camel(wire: &str) -> String {
    let capitals = wire.bytes().take_while(u8::is_ascii_uppercase).count();
    let starts_word = match wire.as_bytes()[capitals..] {
        // `IPs` and `IPv6` are one word each.
        [b's'] | [b's', b'A'..=b'Z', ..] | [b'v', b'0'..=b'9', ..] => false,
        [next, ..] => next.is_ascii_lowercase() && capitals > 1,
        [] => false,
    };
    let (first, rest) = wire.split_at(capitals - usize::from(starts_word));
    format!("{}{rest}", first.to_ascii_lowercase())
}

pub(super) fn is_secret(wire: &str) -> bool {
    let name = wire.to_ascii_lowercase();
    SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Attributes have no types, but these name one piece of text.
pub(super) fn is_text(attribute: &str) -> bool {
    let words = attribute.to_snake_case();
    matches!(
        words.rsplit('_').next(),
        Some("arn" | "id" | "name" | "time")
    )
}
