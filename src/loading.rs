//! The library's ways to get a world.

use crate::bundled;
use crate::check::{self, Scrutiny};
use crate::diagnostic::{Diagnostic, LoadError, Quoted, suggest_or_list};
use crate::format::{Files, Input};
use crate::world::World;

impl World {
    /// One of the worlds that come with the engine, such as `pyramid`.
    pub fn bundled(name: &str) -> Result<World, LoadError> {
        let Some(bundled) = bundled::named(name) else {
            let message = format!("no bundled world is called {}", Quoted(name));
            return Err(LoadError::unreadable(
                name,
                message,
                Some(suggest_or_list(name, bundled::names())),
            ));
        };
        bundled
            .load(&[], Scrutiny::Errors)
            .map(|loaded| loaded.world)
    }

    /// Checks the text of a world of one file. The extension of `file_name` says whether it is TOML
    /// or RON.
    ///
    /// ```
    /// let error = textovka::World::from_source("cave.toml", "start = 'cave'").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].code(), "unknown-id");
    /// ```
    pub fn from_source(file_name: &str, text: &str) -> Result<World, LoadError> {
        let input = Input {
            path: file_name,
            content: text.into(),
            folder: &Files::default(),
            overrides: &[],
        };
        check::load(input, Scrutiny::Warnings).map(|loaded| loaded.world)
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
