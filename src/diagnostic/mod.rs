//! What is wrong with a world, as plain data: a code, a place, a message and a line of help.

mod code;
mod problem;
mod render;
mod sources;
mod wording;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use problem::*;
#[cfg(feature = "cli")]
pub(crate) use render::Role;
pub(crate) use sources::{Sources, Span};
pub(crate) use wording::*;

/// How many diagnostics are drawn, and so get an excerpt and a suggestion.
const SHOWN: usize = 100;

/// One error or warning. `Display` draws it with its line of source.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    message: String,
    help: Option<Cow<'static, str>>,
    location: Location,
    related: Option<(Location, &'static str)>,
}

#[derive(Clone, Debug)]
struct Location {
    file: Arc<str>,
    line: usize,
    column: usize,
    excerpt: Option<Box<Excerpt>>,
}

/// A line of source, clipped around the part to underline.
#[derive(Clone, Debug)]
struct Excerpt {
    before: String,
    marked: String,
    after: String,
}

impl Diagnostic {
    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// The lasting name of this sort of problem, such as `unreachable-room`.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file that holds the problem, or `--set` for an override.
    pub fn file(&self) -> &str {
        &self.location.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.location.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.location.column
    }
}

/// All that one check found: the errors, then the warnings, each in the order of the files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The counts include any that were too many to keep.
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    /// Those of the errors that a player may need in another language.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) bad_settings: Vec<BadSetting>,
}

/// A wrong value in a board game, which a player sets as often as an author does.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct BadSetting {
    pub(crate) key: String,
    /// As it is written.
    pub(crate) value: String,
    pub(crate) wanted: Wanted,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Wanted {
    Whole { min: i64, max: i64 },
    Probability,
    OneOf(Vec<&'static str>),
    List,
    NoThreeInARow,
}

/// Why a world was refused. `Display` draws it as `engine validate` does.
#[derive(Clone)]
pub struct LoadError(pub(crate) Report);

impl LoadError {
    /// At least one error, and then any warnings. Of each, only the first 250,000 are kept.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// For a file that there is no text of.
    pub(crate) fn unreadable(name: &str, message: String, help: Option<String>) -> LoadError {
        let mut sources = Sources::default();
        let span = sources.add(name, String::new());
        let mut problems = Problems::default();
        problems.push(Problem::new(Code::UnreadableFile, span, message).help_if(help));
        LoadError(problems.into_report(&sources, |_| None))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The same as `Display`, since `unwrap` and a `main` that returns an error show this one.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
