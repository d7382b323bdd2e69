//! From the files of a world, wherever they are, to the world, its diagnostics or its index.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::Serialize;

use super::disk::{self, Disk};
use crate::bundled;
pub use crate::check::index::{Index, Mention, Symbol};
pub(crate) use crate::check::load_files;
use crate::check::{self, Scrutiny};
pub(crate) use crate::diagnostic::{
    BadSetting, Report, Wanted, closest, correction, drawn_error, listed,
};
pub use crate::diagnostic::{Diagnostic, Edit, Fix, LoadError, Location, Severity};
use crate::diagnostic::{Quoted, suggest_or_list};
use crate::format::Input;
pub use crate::format::{FileError, Folder};
pub(crate) use crate::format::{Files, Syntax, file_name, file_stem};
pub(crate) use crate::world::Override;
use crate::world::World;

/// The main file of a world, with the folder that its includes come from.
///
/// ```
/// use std::collections::BTreeMap;
///
/// let main = "start = 'cav'\ninclude = 'cave.ron'";
/// let part = "(rooms: {cave: (description: \"Dark.\", ending: win)})";
/// let folder = BTreeMap::from([("cave.ron".to_owned(), part.to_owned())]);
/// let error = textovka::Source::new("main.toml", main).including(folder).check().unwrap_err();
///
/// let edit = &error.diagnostics()[0].fixes()[0].edits[0];
/// assert_eq!((edit.location.column(), &*edit.text), (10, "cave"));
/// ```
pub struct Source<'a> {
    pub(super) path: String,
    pub(super) content: Vec<u8>,
    folder: Box<dyn Folder + 'a>,
    overrides: Vec<Override>,
}

impl<'a> Source<'a> {
    /// A file in memory, with nothing to include. The extension of `path` says whether it is TOML or RON.
    pub fn new(path: &str, content: impl Into<Vec<u8>>) -> Source<'a> {
        Source {
            path: path.to_owned(),
            content: content.into(),
            folder: Box::new(BTreeMap::new()),
            overrides: Vec::new(),
        }
    }

    /// A file on disk, with the files beside it.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Source<'a>> {
        let path = path.as_ref();
        let source = Source::new(&path.to_string_lossy(), disk::read(path)?);
        Ok(source.including(Disk::around(path)))
    }

    /// One of the worlds that come with the engine, such as `pyramid`.
    pub fn bundled(name: &str) -> Option<Source<'a>> {
        let (&(path, text), included) = bundled::named(name)?.files.split_first()?;
        let included = included
            .iter()
            .map(|&(path, text)| (path.to_owned(), text.to_owned()));
        Some(Source::new(path, text).including(BTreeMap::from_iter(included)))
    }

    /// Takes the included files from `folder`.
    pub fn including(self, folder: impl Folder + 'a) -> Source<'a> {
        Source {
            folder: Box::new(folder),
            ..self
        }
    }

    /// Changes a key, as `--set` does. `None` unless `assignment` is of the form `KEY=VALUE`.
    pub fn set(self, assignment: &str) -> Option<Source<'a>> {
        Some(self.with(&[Override::parse(assignment)?]))
    }

    pub(crate) fn with(mut self, overrides: &[Override]) -> Source<'a> {
        self.overrides.extend_from_slice(overrides);
        self
    }

    /// The world with its warnings, or all that is wrong with it.
    pub fn check(self) -> Result<World, LoadError> {
        self.read(|input| check::load(input, Scrutiny::Warnings))
    }

    /// As [`Source::check`], but looks for no warnings in a world that can be played.
    pub(crate) fn load(self) -> Result<World, LoadError> {
        self.read(|input| check::load(input, Scrutiny::Errors))
    }

    /// Where each name is defined and used, as far as that can be made out, however broken the world is.
    ///
    /// ```
    /// let text = "start = 'cave'\n[rooms.cave]\ndark = 'not cave is visited";
    /// let index = textovka::Source::new("cave.toml", text).index();
    ///
    /// let cave = index.mention_at("cave.toml", 1, 11).and_then(|mention| mention.symbol).unwrap();
    /// assert_eq!(index.symbols[cave].sort, "room");
    /// assert!(index.mentions_of(cave).map(|mention| mention.location.line()).eq([1, 2, 3]));
    /// ```
    pub fn index(self) -> Index {
        self.read(Index::of)
    }

    pub(super) fn read<T>(self, reader: impl FnOnce(Input<'_>) -> T) -> T {
        reader(Input {
            path: &self.path,
            content: self.content,
            folder: &*self.folder,
            overrides: &self.overrides,
        })
    }
}

/// The verdict on one world. It serialises to a line of `engine validate --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validation<'a> {
    /// What the caller called the world.
    pub world: &'a str,
    /// Whether it has no errors.
    pub valid: bool,
    /// How many errors it has, including any that were too many to list.
    pub errors: usize,
    /// The same for warnings.
    pub warnings: usize,
    /// The errors and then the warnings, each in the order of the files.
    pub diagnostics: &'a [Diagnostic],
}

impl<'a> Validation<'a> {
    /// Sums up what [`Source::check`] gave.
    pub fn of(world: &'a str, checked: &'a Result<World, LoadError>) -> Validation<'a> {
        let report = Report::of(checked);
        Validation {
            world,
            valid: checked.is_ok(),
            errors: report.errors,
            warnings: report.warnings,
            diagnostics: &report.diagnostics,
        }
    }

    /// Lets a warning count against `valid` too.
    pub fn strictly(self) -> Validation<'a> {
        Validation {
            valid: self.valid && self.warnings == 0,
            ..self
        }
    }
}

impl Report {
    pub(crate) fn of(checked: &Result<World, LoadError>) -> &Report {
        checked
            .as_ref()
            .map_or_else(|error| &error.0, |world| &world.report)
    }
}

/// The name as the engine spells it, if a bundled world has it.
pub(crate) fn bundled_name(name: &str) -> Option<&'static str> {
    bundled::named(name).map(|bundled| bundled.name())
}

pub(crate) fn bundled_names() -> impl Iterator<Item = &'static str> + Clone {
    bundled::names()
}

impl World {
    /// One of the worlds that come with the engine, such as `pyramid`.
    pub fn bundled(name: &str) -> Result<World, LoadError> {
        let missing = || {
            let message = format!("no bundled world is called {}", Quoted(name));
            LoadError::unreadable(name, message, Some(suggest_or_list(name, bundled::names())))
        };
        Source::bundled(name).ok_or_else(missing)?.load()
    }

    /// Reads and checks a world file, with the files that it includes.
    pub fn open(path: impl AsRef<Path>) -> Result<World, LoadError> {
        let path = path.as_ref();
        let unreadable = |error| {
            let message = format!("cannot read `{}`: {error}", path.display());
            LoadError::unreadable(&path.to_string_lossy(), message, None)
        };
        Source::open(path).map_err(unreadable)?.check()
    }

    /// Checks the text of a world of one file. The extension of `file_name` says whether it is TOML
    /// or RON.
    ///
    /// ```
    /// let error = textovka::World::from_source("cave.toml", "start = 'cave'").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].code(), "unknown-id");
    /// ```
    pub fn from_source(file_name: &str, text: &str) -> Result<World, LoadError> {
        Source::new(file_name, text).check()
    }

    /// The name under which the world's saves and scores are kept.
    pub fn id(&self) -> &str {
        &self.about.id
    }

    /// What is allowed in the world, but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }
}
