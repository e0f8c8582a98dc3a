//! Descriptions as docstrings.

use pentaform_schema::{Header, Property};

use super::PYTHON;
use crate::doc;

/// A description followed by its deprecation.
pub fn text(description: &Option<String>, deprecation: &Option<String>) -> String {
    let description = description.as_ref().map(|it| doc::markdown(it, PYTHON));
    let deprecation = deprecation.as_ref().map(|it| doc::line(it, PYTHON));
    paragraphs([
        description.unwrap_or_default(),
        deprecation.map_or(String::new(), |it| format!("Deprecated: {it}")),
    ])
}

pub fn of_header(header: &Header) -> String {
    text(&header.description, &header.deprecation)
}

pub fn of_property(property: &Property) -> String {
    text(&property.description, &property.deprecation)
}

/// An `Args:` section, of those parameters that have a description.
pub fn arguments<'a>(parameters: impl Iterator<Item = (&'a str, &'a Property)>) -> String {
    let described = parameters.filter_map(|(name, property)| {
        let text = of_property(property);
        (!text.is_empty()).then(|| format!("\n    {name}: {}", indented(&text, 8)))
    });
    let entries: String = described.collect();
    match entries.is_empty() {
        true => entries,
        false => format!("Args:{entries}"),
    }
}

pub fn paragraphs<const N: usize>(parts: [String; N]) -> String {
    let parts: Vec<&str> = parts.iter().map(|it| it.trim_end()).collect();
    let parts: Vec<&str> = parts.into_iter().filter(|it| !it.is_empty()).collect();
    parts.join("\n\n")
}

/// The indented string literal, or nothing for no text.
pub fn literal(text: &str, indent: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let escaped = text.replace('\\', r"\\").replace(r#"""""#, r#"\"\"\""#);
    let margin = " ".repeat(indent);
    let body = indented(&escaped, indent);
    match text.contains('\n') || text.ends_with('"') {
        true => format!("{margin}\"\"\"{body}\n{margin}\"\"\""),
        false => format!("{margin}\"\"\"{body}\"\"\""),
    }
}

/// Indents every line but the first and the empty ones.
fn indented(text: &str, indent: usize) -> String {
    let mut lines = text.split('\n');
    let mut result = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        result.push('\n');
        if !line.is_empty() {
            result.extend(std::iter::repeat_n(' ', indent));
        }
        result.push_str(line);
    }
    result
}

#[cfg(test)]
mod tests {
    use super::literal;

    #[test]
    fn quotes_and_backslashes_stay_inside() {
        assert_eq!(literal(r#"a """ \n"#, 0), r#""""a \"\"\" \\n""""#);
        assert_eq!(literal("\"a\"", 2), "  \"\"\"\"a\"\n  \"\"\"");
    }
}
