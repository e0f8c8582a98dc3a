//! Tokens for names, literals and comments, and tokens as a file.

use pentaform_schema::Literal;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::text::{self, GENERATED};
use crate::{Error, File, Language, doc};

/// A name from the naming pass.
pub fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

pub fn string(text: &str) -> TokenStream {
    match text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => text.to_token_stream(),
        // quote's own literals keep characters that rustc refuses unescaped.
        false => lex(&text::quoted(text, Language::Rust)),
    }
}

pub fn literal(value: &Literal) -> TokenStream {
    lex(&text::literal(value, Language::Rust))
}

fn lex(literal: &str) -> TokenStream {
    literal.parse().expect("an escaped literal is a token")
}

/// A description as Markdown that rustdoc compiles none of. It is empty if there is none.
pub fn markdown(description: Option<&str>) -> String {
    let clean = |text| doc::code_as_text(&doc::markdown(text, Language::Rust));
    description.map(clean).unwrap_or_default()
}

pub fn doc_comment(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| format!(" {line}"));
    quote!(#(#[doc = #lines])*)
}

pub fn inner_doc_comment(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| format!(" {line}"));
    quote!(#(#![doc = #lines])*)
}

pub fn deprecated(message: Option<&str>) -> TokenStream {
    let message = message.map(|message| string(&doc::line(message, Language::Rust)));
    let message = message.into_iter();
    quote!(#(#[deprecated = #message])*)
}

/// The doc comment and the deprecation of an item.
pub fn attributes(description: &Option<String>, deprecation: &Option<String>) -> TokenStream {
    let mut attributes = doc_comment(&markdown(description.as_deref()));
    attributes.extend(deprecated(deprecation.as_deref()));
    attributes
}

/// A call of one of the core's macros, whose input is written as items. prettyplease would fill
/// lines with a macro's tokens, so it is given a module, which [`print`] turns into the call.
pub fn invocation(name: &str, items: TokenStream) -> TokenStream {
    let name = format_ident!("__{name}");
    quote!(mod #name { #items })
}

/// A generated file, from what [`print`] gave.
pub fn source(path: &str, parts: impl IntoIterator<Item = String>) -> File {
    let mut text = format!("// {GENERATED}\n");
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        text.extend(["\n", &part]);
    }
    File::new(path, text)
}

/// Prints items, with the empty lines between them that prettyplease leaves out.
pub fn print(items: TokenStream) -> Result<String, Error> {
    const STARTS: [&str; 6] = ["///", "#[", "impl", "mod __", "pub fn", "pub struct"];
    let file = syn::parse2(items)
        .map_err(|error| Error::internal(format!("generated Rust is not valid: {error}")))?;
    let dense = prettyplease::unparse(&file);
    let mut text = String::with_capacity(dense.len() + dense.len() / 32);
    let mut follows_item = false;
    for line in dense.lines() {
        let code = line.trim_ascii_start();
        if follows_item && STARTS.iter().any(|start| code.starts_with(start)) {
            text.push('\n');
        }
        match (line.strip_prefix("mod __")).and_then(|rest| rest.strip_suffix(" {")) {
            Some(name) => text.extend(["rt::", name, "! {\n"]),
            None => text.extend([line, "\n"]),
        }
        follows_item = (code == "}" || code.ends_with(';')) && !code.starts_with("//");
    }
    Ok(text)
}
