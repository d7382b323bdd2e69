//! Games in the Scott Adams format, as ScottFree reads them, turned into ordinary worlds.
//!
//! [`reader`] checks a file and gives a [`database`]. [`world`] writes that as the keys of a world
//! file, with the help of [`rules`], [`words`] and [`ids`]. `docs/import.md` says what becomes of what.

mod database;
mod ids;
mod reader;
mod rules;
#[cfg(test)]
mod tests;
mod words;
mod world;

use crate::diagnostic::Problems;
use crate::format::write::written_with;
use crate::format::{Document, Syntax};

pub(crate) use reader::{BadFile, LARGEST_GAME};

pub(crate) struct Game(database::Database);

/// An action that ends the game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct ImportedEnding {
    /// Counted from 0.
    pub(crate) action: usize,
    pub(crate) id: String,
    pub(crate) win: bool,
    /// What the action says.
    pub(crate) message: String,
}

#[derive(Clone)]
pub(crate) struct Draft {
    keys: serde_json::Map<String, serde_json::Value>,
    /// By the key of a table, or "" for the file's, and a key in it.
    comments: rustc_hash::FxHashMap<(String, String), String>,
    pub(crate) endings: Vec<ImportedEnding>,
    /// How many treasures win the game, if storing them can.
    pub(crate) treasures: Option<usize>,
}

impl Game {
    pub(crate) fn read(content: Vec<u8>) -> Result<Game, BadFile> {
        reader::read(content).map(Game)
    }

    /// `wins` are the numbers of the actions whose endings win.
    pub(crate) fn draft(&self, wins: &[usize]) -> Draft {
        world::draft(&self.0, wins)
    }
}

impl Draft {
    /// Silences warnings about what the game has always been like.
    pub(crate) fn allow(&mut self, codes: &[&str]) {
        self.keys.shift_insert(2, "allow".into(), codes.into());
        let comment = "Warnings that the original game earns. Remove this line to see them.";
        (self.comments).insert((String::new(), "allow".into()), comment.into());
    }

    /// `None` if it is larger than a world file may be.
    pub(crate) fn text(&self, syntax: Syntax) -> Option<String> {
        let (plain, mut problems) = (toml::to_string(&self.keys).ok()?, Problems::default());
        let document = Document::read_alone("draft.toml", plain.into(), &mut problems);
        let root = document.root().filter(|_| problems.errors() == 0)?;
        let comment =
            |table: &str, key: &str| self.comments.get(&(table.into(), key.into())).cloned();
        Some(written_with(root, syntax, &comment))
    }
}
