//! Values that break careless printers and encoders. A serial number makes each one distinct.

use pentaform_codegen::program::{Archive, Asset, Expr, Form};
use pentaform_schema::Type;
use serde_json::{Value as Json, json};

const TEXTS: [&str; 14] = [
    "\"double\" 'single' `back`",
    "back\\slash \\n \\u0041 \\",
    "line\nbreak",
    "carriage\r\nreturn\ttab",
    "${dollar} #{hash} {0} {{twice}} %s %",
    "*/ /* // # --> </script> &amp;",
    "\"\"\" ''' \"# r#\"",
    "nul\0 bell\u{7} escape\u{1b}[0m delete\u{7f}",
    "é e\u{301} 日本 😀 \u{10ffff}",
    "\u{85} \u{a0} \u{2028} \u{2029} \u{feff} \u{202e} \u{fffd}",
    "{\"node\":1}",
    "null",
    "retry_limit",
    "  ",
];

/// Keys that are spelled like properties, like the protocol's tags or like members of objects.
pub const KEYS: [&str; 14] = [
    "retryLimit",
    "retry_limit",
    "__proto__",
    "RetryLimit",
    "__kind",
    "",
    "node",
    "a.b[0] \"é\"\n",
    "constructor",
    "0",
    "secret",
    "apply",
    "object",
    "length",
];

/// Each of its lines holds the serial, so no text repeats a line of another, secret one.
pub fn text(serial: usize) -> String {
    format!("v{serial}<{}>{serial}v", TEXTS[serial % TEXTS.len()])
}

/// Text that reads as another kind of value.
pub fn numeral(serial: usize) -> String {
    (serial % 1000).to_string()
}

pub fn integer(serial: usize) -> i64 {
    let (offset, safe) = ((serial / 6) as i64, 1 << 53);
    [
        i64::MAX - offset,
        i64::MIN + offset,
        safe + 1 + 2 * offset,
        -1 - offset,
        i64::from(i32::MAX) + 1 + offset,
        safe - 1 - offset,
    ][serial % 6]
}

pub fn number(serial: usize) -> f64 {
    let whole = (serial / 7 + 1) as f64;
    [
        whole + 0.1,
        -whole / 3.0,
        whole * 1e-7,
        whole,
        whole * 1e18,
        f64::MAX / whole,
        f64::MIN_POSITIVE / whole,
    ][serial % 7]
}

pub fn untyped(serial: usize) -> Json {
    match serial % 5 {
        0 => json!({
            "retryLimit": integer(serial),
            "retry_limit": [number(serial), null, false, {"node": 1}],
            "__proto__": {"int": "5", "absent": null},
            "__kind": text(serial),
            "object": {},
        }),
        1 => json!([text(serial), integer(serial), [], {"secret": true}]),
        2 => text(serial).into(),
        3 => integer(serial).into(),
        _ => number(serial).into(),
    }
}

pub fn untyped_zero(serial: usize) -> Json {
    json!([false, 0, "", [], {}])[serial % 5].take()
}

/// Neither the engine nor the echo provider opens what these name.
pub fn asset(serial: usize) -> Form {
    match serial % 4 {
        0 => Form::Asset(Asset::Text(text(serial))),
        1 => Form::Asset(Asset::Path(format!("assets/a \"{serial}\".txt"))),
        2 => Form::Asset(Asset::Uri(format!("file:///assets/{serial}?a=%20&b"))),
        _ => archive(serial / 4),
    }
}

pub fn archive(serial: usize) -> Form {
    let entry = |key: &str, ty, form| (key.to_owned(), Expr { ty, form });
    Form::Archive(match serial % 3 {
        0 => Archive::Assets(vec![
            entry("__proto__", Type::Asset, asset(4 * serial)),
            entry("retryLimit/inner", Type::Archive, archive(serial + 1)),
        ]),
        1 => Archive::Path(format!("archives/a \"{serial}\".zip")),
        _ => Archive::Uri(format!("file:///archives/{serial}.tar")),
    })
}
