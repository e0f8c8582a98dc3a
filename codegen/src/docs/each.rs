//! A value for each language.

use std::ops::Index;

use crate::Language;

/// In the order of [`Language::ALL`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Each<T>(pub [T; 5]);

impl<T> Each<T> {
    pub fn new(value: impl FnMut(Language) -> T) -> Each<T> {
        Each(Language::ALL.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Language, &T)> {
        Language::ALL.into_iter().zip(&self.0)
    }

    /// The distinct values, each with the languages that have it.
    pub fn grouped(&self) -> Vec<(Vec<Language>, &T)>
    where
        T: PartialEq,
    {
        let mut groups: Vec<(Vec<Language>, &T)> = Vec::new();
        for (language, value) in self.iter() {
            match groups.iter_mut().find(|(_, known)| *known == value) {
                Some((languages, _)) => languages.push(language),
                None => groups.push((vec![language], value)),
            }
        }
        groups
    }
}

impl<T> Index<Language> for Each<T> {
    type Output = T;

    fn index(&self, language: Language) -> &T {
        &self.0[language as usize]
    }
}

/// What people call a language.
pub fn title(language: Language) -> &'static str {
    match language {
        Language::Rust => "Rust",
        Language::TypeScript => "TypeScript",
        Language::Python => "Python",
        Language::Go => "Go",
        Language::CSharp => "C#",
    }
}
