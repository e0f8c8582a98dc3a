//! Re-casing and English inflection of snake_case names.

/// Last words that take no plural ending.
const UNCOUNTED: &[&str] = &["children", "egress", "ingress", "series"];

/// Last words that the rules would get wrong, with their plurals.
const IRREGULAR: &[(&str, &str)] = &[
    ("alias", "aliases"),
    ("analysis", "analyses"),
    ("axis", "axes"),
    ("bus", "buses"),
    ("cache", "caches"),
    ("child", "children"),
    ("cookie", "cookies"),
    ("epoch", "epochs"),
    ("status", "statuses"),
];

const DIGITS: [&str; 10] = [
    "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
];

/// Underscores at either end stay.
pub(super) fn camel(snake: &str) -> String {
    let core = snake.trim_matches('_');
    let (leading, rest) = snake.split_at(snake.len() - snake.trim_start_matches('_').len());
    let mut words = core.split('_');
    let first = words.next().unwrap_or_default();
    let others: String = words.map(raised).collect();
    format!("{leading}{first}{others}{}", &rest[core.len()..])
}

/// Only letters and digits stay.
pub(super) fn pascal(snake: &str) -> String {
    let words = snake.split(|c: char| !c.is_ascii_alphanumeric());
    words.map(raised).collect()
}

/// A name that can start a token: a leading digit is spelled out.
pub(super) fn type_name(snake: &str) -> String {
    let name = pascal(snake);
    match name.bytes().next() {
        Some(digit @ b'0'..=b'9') => format!("{}{}", DIGITS[usize::from(digit - b'0')], &name[1..]),
        Some(_) => name,
        None => "Resource".to_owned(),
    }
}

fn raised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|c| c.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

pub(super) fn lowered(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().map(|c| c.to_ascii_lowercase());
    first.into_iter().chain(letters).collect()
}

/// Whether splitting `camel(snake)` at its capitals is sure to give `snake` back.
pub(super) fn survives_recasing(snake: &str) -> bool {
    let is_plain = |word: &str| word.len() > 1 && word.bytes().all(|c| c.is_ascii_lowercase());
    snake.split('_').all(is_plain)
}

/// `hostAliases` as `host_aliases`, so that its last word can be made singular.
pub(super) fn last_word_apart(camel: &str) -> String {
    let at = camel.rfind(|c: char| c.is_ascii_uppercase()).unwrap_or(0);
    let (start, last) = camel.split_at(at);
    format!("{start}_{}", last.to_ascii_lowercase())
}

pub(super) fn plural(snake: &str) -> String {
    inflect(snake, |word| {
        if let Some((_, plural)) = IRREGULAR.iter().find(|(one, _)| *one == word) {
            return (*plural).to_owned();
        }
        let is_consonant = |c: char| !"aeiou".contains(c);
        match word.strip_suffix('y') {
            Some(stem) if stem.ends_with(is_consonant) => format!("{stem}ies"),
            _ if ends_with_any(word, &["ss", "x", "ch", "sh"]) => format!("{word}es"),
            _ if word.ends_with('s') => word.to_owned(),
            _ => format!("{word}s"),
        }
    })
}

pub(super) fn singular(snake: &str) -> String {
    inflect(snake, |word| {
        let is_listed = |(one, many): &&(&str, &str)| *one == word || *many == word;
        if let Some((singular, _)) = IRREGULAR.iter().find(is_listed) {
            return (*singular).to_owned();
        }
        match word.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None if ends_with_any(word, &["sses", "xes", "ches", "shes"]) => {
                word[..word.len() - 2].to_owned()
            }
            None if ends_with_any(word, &["ss", "dns", "tls", "aws", "sns", "sqs"]) => {
                word.to_owned()
            }
            None => word.strip_suffix('s').unwrap_or(word).to_owned(),
        }
    })
}

fn inflect(snake: &str, change: impl Fn(&str) -> String) -> String {
    let (start, last) = snake.split_at(snake.rfind('_').map_or(0, |at| at + 1));
    if last.len() < 2 || UNCOUNTED.contains(&last) {
        return snake.to_owned();
    }
    format!("{start}{}", change(last))
}

fn ends_with_any(word: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| word.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflects_the_last_word() {
        for (one, many) in [
            ("launch_specification", "launch_specifications"),
            ("inline_policy", "inline_policies"),
            ("key", "keys"),
            ("ip_address", "ip_addresses"),
            ("secondary_index", "secondary_indexes"),
            ("match", "matches"),
            ("cache", "caches"),
            ("status", "statuses"),
            ("alias", "aliases"),
            ("ingress", "ingress"),
            ("private_dns", "private_dns"),
        ] {
            assert_eq!([plural(one), plural(many)], [many, many]);
            assert_eq!([singular(one), singular(many)], [one, one]);
        }
    }

    #[test]
    fn recases() {
        assert_eq!(camel("s3_us_east_1_endpoint"), "s3UsEast1Endpoint");
        assert_eq!(camel("__type_name_"), "__typeName_");
        assert_eq!(camel("_"), "_");
        assert_eq!(type_name("3d_model"), "ThreedModel");
        assert!(survives_recasing("target_group_arns"));
        assert!(!survives_recasing("sha_256") && !survives_recasing("x_y"));
    }
}
