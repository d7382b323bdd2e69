//! What outlasts a game of an adventure: its save for `--resume`, and its win.

use std::io::ErrorKind;
use std::sync::Arc;

use crate::api::catalogue::saving;
use crate::api::{self, Game, Output, Value};
use crate::cli::failure::tell;
use crate::cli::storage::{Autosave, Shelving, Unfinished, read_text};
use crate::cli::{Failure, Outcome, report, scores};

pub(super) struct Keeping {
    shelving: Arc<Shelving>,
    /// Only a game that is typed is saved as it goes, so that a script never shadows a person's.
    autosave: Option<Autosave>,
    /// The game that a script has resumed.
    borrowed: Option<Unfinished>,
    has_complained: bool,
    /// The best heroes, once the game is won.
    after_win: Option<Output>,
}

/// Gives `game` the progress of the last game of its world that was left unfinished.
pub(super) fn resume(game: &mut Game, shelving: &Shelving, is_typed: bool) -> Outcome<Unfinished> {
    let id = &game.about().id;
    let unfinished = Unfinished::last(Some(shelving), !is_typed).ok_or_else(|| {
        Failure::wrong_call(
            format!("there is no unfinished game of `{id}` to resume"),
            "leave out --resume; a game on a terminal is saved as it goes, and `restore` opens a named save",
        )
    })?;
    let file = &unfinished.file;
    let resumed = match read_text(file) {
        Ok(text) => game
            .restore(&text.unwrap_or_default())
            .map_err(|reason| reason.to_string()),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidData | ErrorKind::FileTooLarge
            ) =>
        {
            Err(error.to_string())
        }
        Err(error) => return Err(Failure::file("read", file, &error)),
    };
    if let Err(reason) = resumed {
        report::conclude_badly(&format!("{}: {reason}", file.display()));
        return Err(Failure::Rejected);
    }
    Ok(unfinished)
}

impl Keeping {
    pub(super) fn new(
        shelving: Arc<Shelving>,
        is_typed: bool,
        resumed: Option<Unfinished>,
    ) -> Keeping {
        let (autosave, borrowed) = if is_typed {
            (Some(Autosave::new(Arc::clone(&shelving), resumed)), None)
        } else {
            (None, resumed)
        };
        Keeping {
            shelving,
            autosave,
            borrowed,
            has_complained: false,
            after_win: None,
        }
    }

    pub(super) fn begin(&mut self, game: &Game) {
        self.keep_by(game, Autosave::begin);
    }

    /// Call it before the reply is shown, so that whatever the player has seen is kept.
    #[inline]
    pub(super) fn keep(&mut self, game: &Game) {
        if game.reply().has_restarted {
            // The game that was left stays on disk until something is done in the new one.
            return self.begin(game);
        }
        self.keep_by(game, Autosave::write);
    }

    fn keep_by(&mut self, game: &Game, write: fn(&mut Autosave, String) -> Result<(), String>) {
        let outcome = game.outcome();
        if outcome == Some(api::Outcome::Win) && self.after_win.is_none() {
            self.after_win = Some(scores::record_win(game, &self.shelving));
            self.borrowed
                .take()
                .into_iter()
                .for_each(Unfinished::remove);
        }
        let Some(autosave) = &mut self.autosave else {
            return;
        };
        if matches!(outcome, Some(api::Outcome::Win | api::Outcome::Lose)) {
            return autosave.remove();
        }
        if let Err(reason) = write(autosave, game.save())
            && !std::mem::replace(&mut self.has_complained, true)
        {
            tell(&(game.wording(&saving::NOT_AUTOSAVED, &[Value::Str(&reason)]) + "\n"));
        }
    }

    pub(super) fn can_resume(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::has_file)
    }

    pub(super) fn best_heroes(&self, game: &Game) -> Output {
        self.after_win
            .clone()
            .unwrap_or_else(|| scores::best_heroes(game, &self.shelving))
    }
}
