//! A game in the Scott Adams format, as the text of a world file.

use super::{Source, Syntax};
use crate::import::Game;
pub(crate) use crate::import::{BadFile, ImportedEnding, LARGEST_GAME};

pub(crate) struct Import {
    pub(crate) text: String,
    /// In the order of their actions.
    pub(crate) endings: Vec<ImportedEnding>,
    /// How many treasures win the game, if storing them can.
    pub(crate) treasures: Option<usize>,
}

#[derive(Debug)]
pub(crate) enum ImportError {
    BadFile(BadFile),
    /// An action that was to win, and the actions that do end the game.
    NoEnding(usize, Vec<usize>),
    /// Why the world would not load.
    NoWorld(String),
}

/// `wins` are the numbers of the actions whose endings win. The text is sure to load.
pub(crate) fn import(
    content: Vec<u8>,
    wins: &[usize],
    syntax: Syntax,
) -> Result<Import, ImportError> {
    let mut draft = Game::read(content)
        .map_err(ImportError::BadFile)?
        .draft(wins);
    draft.endings.sort_by_key(|ending| ending.action);
    let ending = Vec::from_iter(draft.endings.iter().map(|ending| ending.action));
    if let Some(&action) = wins.iter().find(|action| !ending.contains(action)) {
        return Err(ImportError::NoEnding(action, ending));
    }
    let path = if syntax == Syntax::Toml {
        "game.toml"
    } else {
        "game.ron"
    };
    let (plain, mut allowed) = (draft.clone(), Vec::new());
    // Only so many warnings are told at once.
    loop {
        let too_large = || ImportError::NoWorld("it is too large".into());
        let text = draft.text(syntax).ok_or_else(too_large)?;
        let world = Source::new(path, text.clone()).check();
        let world = world.map_err(|error| ImportError::NoWorld(error.summary()))?;
        let known = allowed.len();
        allowed.extend(world.warnings().iter().map(|warning| warning.code()));
        allowed.sort_unstable();
        allowed.dedup();
        if allowed.len() == known {
            return Ok(Import {
                text,
                endings: draft.endings,
                treasures: draft.treasures,
            });
        }
        draft = plain.clone();
        draft.allow(&allowed);
    }
}
