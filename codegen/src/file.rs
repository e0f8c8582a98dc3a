//! What is generated, before it is put on disk.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        File {
            path: path.into(),
            bytes: bytes.into(),
        }
    }
}

/// One language's core, or its SDK of one package.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folder {
    /// `<language>/<package>`, or empty for the output folder itself.
    pub path: String,
    /// Sorted by path.
    pub files: Vec<File>,
}

impl Folder {
    pub fn new(path: String, mut files: Vec<File>) -> Folder {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Folder { path, files }
    }
}
