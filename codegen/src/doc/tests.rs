use super::{code_as_text, line, markdown};
use crate::Language;

#[test]
fn a_span_takes_the_spelling_of_the_language() {
    let span = r#"Set <span pulumi-lang-nodejs="`maxSize`" pulumi-lang-dotnet="`MaxSize`" pulumi-lang-python="`max_size`">`size`</span>."#;
    assert_eq!(
        Language::ALL.map(|language| markdown(span, language)),
        [
            "Set `max_size`.",
            "Set `maxSize`.",
            "Set `max_size`.",
            "Set `size`.",
            "Set `MaxSize`."
        ]
    );
}

#[test]
fn examples_go_with_their_headings() {
    let chooser =
        "<!--Start PulumiCodeChooser -->\n```python\n# a\n```\n<!--End PulumiCodeChooser -->";
    for examples in [
        format!("## Example Usage\n\n### Basic\n\nLike so:\n\n{chooser}"),
        format!("## With a lid\n\n{chooser}"),
        "{{% examples %}}\n## Example Usage\n{{% example %}}\nx\n{{% /example %}}\n{{% /examples %}}".into(),
        "## Import\n\n```sh\n$ pulumi import a b\n```".into(),
    ] {
        let text = format!("A pot.\n\n{examples}\n\n## Care\n\nWash it.\n");
        assert_eq!(markdown(&text, Language::Go), "A pot.\n\n## Care\n\nWash it.");
    }
}

#[test]
fn invisible_characters_are_dropped() {
    let text = " a\0\u{202e} \r\n\r\n\r\nb\u{2028}c\td<break>e";
    assert_eq!(markdown(text, Language::Rust), "a\n\nb\nc    d\ne");
    assert_eq!(line(text, Language::Rust), "a b c d e");
}

#[test]
fn code_blocks_become_text() {
    for (given, expected) in [
        (
            "```\na\n```\n\n~~~rust\nb\n~~~",
            "```text\na\n```\n\n~~~text\nb\n~~~",
        ),
        (
            "So:\n\n    a\n    b\n\nEnd.",
            "So:\n\n```text\n    a\n    b\n```\n\nEnd.",
        ),
        ("- So:\n\n      a", "- So:\n\n  ```text\n      a\n  ```"),
        ("> ```\n> a", "> ```text\n> a"),
        ("Only `rev_12`.", "Only `rev_12`."),
    ] {
        assert_eq!(code_as_text(given), expected);
    }
}
