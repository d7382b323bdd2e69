//! Places in a world's files, and changes to them.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A stretch of one file. Lines and columns count from 1, and columns are in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    #[serde(serialize_with = "as_str")]
    file: Arc<str>,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl Location {
    pub(super) fn new(
        file: Arc<str>,
        (line, column): (usize, usize),
        (end_line, end_column): (usize, usize),
    ) -> Location {
        Location {
            file,
            line,
            column,
            end_line,
            end_column,
        }
    }

    /// The main file as it was named, an included one under its folder, or `--set` for an override.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which it starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of its first character.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line and the column just past its last character.
    pub fn end(&self) -> (usize, usize) {
        (self.end_line, self.end_column)
    }
}

/// As in `cave.toml:3:14`.
impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

fn as_str<S: Serializer>(text: &Arc<str>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

/// One way to do what a diagnostic's help says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// To be made together. They do not overlap, and each speaks of the text before any is made.
    pub edits: Vec<Edit>,
}

/// Text to put in the place of a stretch of a file. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// What is replaced.
    #[serde(flatten)]
    pub location: Location,
    /// What replaces it, with `\n` for a line ending.
    pub text: String,
}
