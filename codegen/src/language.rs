use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::names::Rules;
use crate::{Backend, csharp, go, python, rust, typescript};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    TypeScript,
    Python,
    Go,
    CSharp,
}

impl Language {
    pub const ALL: [Language; 5] = [
        Language::Rust,
        Language::TypeScript,
        Language::Python,
        Language::Go,
        Language::CSharp,
    ];

    /// Its name on the command line, in the project file and as a folder.
    pub fn name(self) -> &'static str {
        match self {
            Language::Rust => "rust",
            Language::TypeScript => "typescript",
            Language::Python => "python",
            Language::Go => "go",
            Language::CSharp => "csharp",
        }
    }

    pub fn rules(self) -> &'static Rules {
        self.backend().rules()
    }

    pub(crate) fn backend(self) -> &'static dyn Backend {
        match self {
            Language::Rust => &rust::Rust,
            Language::TypeScript => &typescript::TypeScript,
            Language::Python => &python::Python,
            Language::Go => &go::Go,
            Language::CSharp => &csharp::CSharp,
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Language, String> {
        let found = Language::ALL.into_iter().find(|it| it.name() == text);
        found.ok_or_else(|| {
            let known = Language::ALL.map(Language::name).join(", ");
            format!("`{text}` is not one of the languages: {known}")
        })
    }
}
