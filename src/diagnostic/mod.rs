//! What is wrong with a world, as plain data: a code, a place, a message, a line of help and fixes.

mod code;
mod help;
mod location;
mod problem;
mod render;
mod sources;
mod wording;

use std::borrow::Cow;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use help::{Change, Help, Target};
pub use location::{Edit, Fix, Location};
pub(crate) use problem::*;
pub(crate) use render::drawn_error;
pub(crate) use sources::{Sources, Span};
pub(crate) use wording::*;

/// How many diagnostics are drawn, and so get an excerpt and a suggestion.
pub(crate) const SHOWN: usize = 100;

/// One error or warning. `Display` draws it with its line of source, and `Serialize` gives the object
/// of `engine validate --json`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    message: String,
    help: Option<Cow<'static, str>>,
    mark: Mark,
    related: Option<(&'static str, Box<Mark>)>,
    fixes: Vec<Fix>,
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
struct Mark {
    location: Location,
    excerpt: Option<Box<sources::Excerpt>>,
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
        self.location().file()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.location().line()
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.location().column()
    }

    /// All of the text that is at fault.
    pub fn location(&self) -> &Location {
        &self.mark.location
    }

    /// A second place with its label, such as where a duplicate was first given.
    pub fn related(&self) -> Option<(&str, &Location)> {
        let (label, mark) = self.related.as_ref()?;
        Some((label, &mark.location))
    }

    /// The changes that the help names, to choose one from.
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (end_line, end_column) = self.location().end();
        let mut object = serializer.serialize_struct("Diagnostic", 10)?;
        object.serialize_field("severity", self.severity().name())?;
        object.serialize_field("code", self.code())?;
        object.serialize_field("message", self.message())?;
        object.serialize_field("help", &self.help())?;
        object.serialize_field("file", self.file())?;
        object.serialize_field("line", &self.line())?;
        object.serialize_field("column", &self.column())?;
        object.serialize_field("end_line", &end_line)?;
        object.serialize_field("end_column", &end_column)?;
        object.serialize_field("fixes", self.fixes())?;
        object.end()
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

    /// The first error on one line, for a program that is built without the renderer.
    pub(crate) fn summary(&self) -> String {
        let line = |first: &Diagnostic| format!("{}: {}", first.location(), first.message);
        self.diagnostics().first().map(line).unwrap_or_default()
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
