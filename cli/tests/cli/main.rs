//! Runs the real binary, with a module per theme.

mod all_of_aws;
mod config;
mod convert;
mod crd;
mod csharp;
mod declarative;
mod generate;
mod libraries;
mod manual;
mod project;
mod registry;
mod schema;
mod support;
mod terminal;
mod terraform;
mod terraform_docs;
mod typed_files;
mod typescript;
