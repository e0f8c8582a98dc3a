//! What a project's program is written in.

use std::fmt;
use std::str::FromStr;

use pentaform_codegen::Language;
use pentaform_schema::{nearest, suggest};
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum ProgramLanguage {
    Sdk(Language),
    /// A declarative file, which needs no SDK and no toolchain.
    Yaml,
}

impl ProgramLanguage {
    pub fn sdk(self) -> Option<Language> {
        match self {
            ProgramLanguage::Sdk(language) => Some(language),
            ProgramLanguage::Yaml => None,
        }
    }
}

impl fmt::Display for ProgramLanguage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.sdk().map_or("yaml", Language::name))
    }
}

impl FromStr for ProgramLanguage {
    type Err = String;

    fn from_str(text: &str) -> Result<ProgramLanguage, String> {
        match text {
            "yaml" => Ok(ProgramLanguage::Yaml),
            _ => text.parse().map(ProgramLanguage::Sdk).map_err(|known| {
                let names = Language::ALL.map(Language::name).into_iter();
                match nearest(text, names.chain(["yaml"])) {
                    Some(meant) => format!("`{text}` is not a language; {}", suggest(meant)),
                    None => format!("{known}, yaml"),
                }
            }),
        }
    }
}

impl TryFrom<String> for ProgramLanguage {
    type Error = String;

    fn try_from(text: String) -> Result<ProgramLanguage, String> {
        text.parse()
    }
}
