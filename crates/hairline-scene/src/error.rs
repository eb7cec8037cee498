use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read: the file, the place in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            file: None,
            line_and_column: None,
            cause: cause.to_string(),
        }
    }

    /// An error at a byte offset in `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let column = before[line_start..].chars().count() + 1;
        Self {
            line_and_column: Some((line, column)),
            ..Self::new(cause)
        }
    }

    /// Names the file, unless one that it refers to is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Says which part of the file the cause is in.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self {
            cause: format!("{part}: {}", self.cause),
            ..self
        }
    }

    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where in the file, counting from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line_and_column) {
            (Some(file), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
