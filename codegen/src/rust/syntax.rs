//! Tokens for names, literals and comments, and tokens as a file.

use pentaform_schema::Literal;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::text::{self, GENERATED};
use crate::{Error, File, Language, doc};

/// A name from the naming pass.
pub fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

// Not quote's own literals, which keep characters that rustc refuses unescaped.
pub fn string(text: &str) -> TokenStream {
    lex(&text::quoted(text, Language::Rust))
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

/// A generated file.
pub fn source(path: String, items: TokenStream) -> Result<File, Error> {
    let text = format!("// {GENERATED}\n\n{}", unparse(&path, items)?);
    Ok(File::new(path, text))
}

/// Prints items, with the empty lines between them that prettyplease leaves out.
pub fn unparse(path: &str, items: TokenStream) -> Result<String, Error> {
    let file = syn::parse2(items)
        .map_err(|error| Error::internal(format!("{path} is not valid Rust: {error}")))?;
    let dense = prettyplease::unparse(&file);
    let mut text = String::with_capacity(dense.len() + dense.len() / 32);
    let mut previous = "";
    for line in dense.lines() {
        let starts_item = [
            "///",
            "#[",
            "impl",
            "pub fn",
            "pub enum",
            "pub struct",
            "fn",
        ]
        .iter()
        .any(|start| line.trim_start().starts_with(start));
        let ends_item = matches!(previous, "}" | "    }") || previous.ends_with(';');
        if starts_item && ends_item && !previous.trim_start().starts_with("//") {
            text.push('\n');
        }
        text.extend([line, "\n"]);
        previous = line;
    }
    Ok(text)
}
