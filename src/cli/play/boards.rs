//! What comes before and after a board game on standard output.

use super::{Arguments, Pause};
use crate::api::{Output, Voice};
use crate::cli::Outcome;
use crate::cli::boards::{LUDO, refuse_flags};
use crate::cli::console::Console;

/// What either board game is played with.
pub(super) struct Table<'a> {
    pub(super) options: &'a Arguments,
    pub(super) seed: u64,
    pub(super) voice: Voice<'a>,
    pub(super) console: &'a mut Console,
}

impl Table<'_> {
    /// Refuses the flags that only an adventure has a use for, and shows the title.
    pub(super) fn open(&mut self, game: &str) -> Outcome {
        let flags = [
            ("--name", self.options.name.is_some()),
            ("--resume", self.options.resume),
            ("--watch", self.options.watch),
            ("--debug", self.options.debug),
            ("--replay", self.options.replay.is_some() && game == LUDO),
            ("--episodes", self.options.episodes),
            ("--pause always", self.options.pause == Pause::Always),
        ];
        refuse_flags(game, &flags)?;
        // The course's format has no title, so a transcript shows one only above an introduction.
        let has_intro = !self.voice.about.intro.is_empty() && !self.options.presentation.json;
        let mut page = Output::default();
        if self.console.is_terminal() || has_intro {
            self.voice.title_page(&mut page);
        }
        if !page.text().is_empty() {
            self.console.show(&page)?;
            self.console.blank_line()?;
        }
        Ok(())
    }

    pub(super) fn close(self) -> Outcome {
        self.console.flush()?;
        let options = self.options;
        options
            .seed
            .tell_if_fresh(self.seed, self.voice, &options.presentation);
        Ok(())
    }
}
