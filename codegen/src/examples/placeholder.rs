//! Values that look like what a property's name asks for. Addresses are those kept for examples.

use crate::names::Case;

/// By the last words of a name. The first that matches counts.
const TEXTS: [(&[&str], &str); 15] = [
    (
        &["role_arn", "role", "arn"],
        "arn:aws:iam::123456789012:role/example",
    ),
    (&["account_id"], "123456789012"),
    (&["ami", "image_id"], "ami-0123456789abcdef0"),
    (&["cidr", "cidr_block"], "10.0.0.0/16"),
    (&["ip", "ip_address"], "192.0.2.1"),
    (&["url", "uri", "endpoint"], "https://example.com"),
    (&["email", "email_address"], "someone@example.com"),
    (
        &["domain", "domain_name", "host", "hostname"],
        "example.com",
    ),
    (&["availability_zone"], "us-west-2a"),
    (&["region"], "us-west-2"),
    (&["policy", "document", "json"], "{}"),
    (&["version"], "1"),
    (&["description", "comment"], "An example"),
    (&["content", "text", "body"], "Hello"),
    (&["value"], "value"),
];

fn ends_with(words: &str, ending: &str) -> bool {
    let before = words.strip_suffix(ending);
    before.is_some_and(|it| it.is_empty() || it.ends_with('_'))
}

pub fn text(name: &str) -> String {
    let words = Case::Snake.apply(name);
    // Only a role's ARN has a form that we know.
    if let Some(subject) = words
        .strip_suffix("_arn")
        .filter(|it| !ends_with(it, "role"))
    {
        return format!("arn:aws:example:us-west-2:123456789012:{subject}/example");
    }
    let mut known = TEXTS.iter();
    match known.find(|(endings, _)| endings.iter().any(|it| ends_with(&words, it))) {
        Some((_, text)) => (*text).to_owned(),
        None => match words.strip_suffix("_id") {
            Some(subject) => format!("{}-0123456789abcdef0", subject.replace('_', "-")),
            None => "example".to_owned(),
        },
    }
}

pub fn number(name: &str) -> i64 {
    if ends_with(&Case::Snake.apply(name), "port") {
        443
    } else {
        1
    }
}
