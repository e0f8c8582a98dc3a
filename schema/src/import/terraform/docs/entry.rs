//! One item of a page's lists: `` `name` - (Optional, Forces new resource) What it is. ``

use std::sync::LazyLock;

use regex::Regex;

use crate::import::terraform::declare::without_site_links;

pub(super) struct Entry {
    pub name: String,
    /// Without what the schema says anyway, and without directions about the page.
    pub text: String,
    /// Whether the page says that any change to it replaces the resource.
    pub replaces: bool,
}

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)*) => {$(
        $(#[$doc])*
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    )*};
}

patterns! {
    /// The name, what is in brackets after it, and the rest.
    ITEM = r"(?s)\A\**`([\w.]+)`\**[\s:–—-]*(?:\(((?:[^()]|\([^()]*\))*)\)[\s:.–—-]*)?(.*)";
    /// A remark in those brackets that gives a type or a flag.
    FLAG = r"(?ix)\A\**(
        required|optional|computed|read-only|output|sensitive|deprecated|write-only|
        string|number|int|integer|bool|boolean|dynamic|object|(min|max):\s*\d+|
        ((block|attributes)\s?)?(list|set|map)?(\sof\s[\w\ ]+)?
    )\**\z";
    FORCES = r"(?i)\A\**forces?\s?(an?\s)?(new|replacement)(\sresources?)?\**\z";
    /// At the start of a sentence, which leaves out "does not force" and "shrinking it forces".
    SAYS_IT_FORCES = r"(?ix)(\A|[.!]\s+|\n)\**(
        (changing|updating|modifying)\s+(this|it)(\s+(value|property|field|argument|attribute))?\s+
            (will\s+)?(forces?|creates?)\s+(the\s+creation\s+of\s+)?(an?\s+)?(new|replacement)|
        forces\s+(a\s+)?(new\s+resource|replacement)\**(\.|\z)|
        requires\s+replacement\s+if\s+changed
    )";
    POINTER = r"(?x)
        \s*\([Ss]ee\s[^()]{0,80}\b(below|above)\b[^()]{0,30}\)|
        ,?\s+as\ (defined|documented|described|detailed|specified)\ (below|above)|
        \s*\b(See|Defined|Detailed|Documented|Described|Structure\ is)\s
            [^.]{0,80}\b(below|above)\b[^.]{0,30}(\.|\z)";
}

impl Entry {
    /// `None` for an item that does not start with a name.
    pub(super) fn parse(markdown: &str) -> Option<Entry> {
        let markdown = without_site_links(markdown);
        let parts = ITEM.captures(&markdown)?;
        let remarks = parts.get(2).map_or("", |it| it.as_str()).split(',');
        let (forces, remarks): (Vec<_>, Vec<_>) = remarks
            .filter(|it| !FLAG.is_match(it.trim()))
            .partition(|it| FORCES.is_match(it.trim()));
        let mut text = POINTER.replace_all(&parts[3], "").trim().to_owned();
        let replaces = !forces.is_empty() || SAYS_IT_FORCES.is_match(&text);
        match remarks.join(",").trim() {
            "" => {}
            remarks if text.is_empty() => text = remarks.to_owned(),
            remarks => text = format!("({remarks}) {text}"),
        }
        let name = parts[1].to_owned();
        Some(Entry {
            name,
            text,
            replaces,
        })
    }
}
