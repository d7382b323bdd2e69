//! The loop of an adventure on standard input and output.

use super::{Pause, Play};
use crate::cli::Outcome;
use crate::cli::console::Console;
use crate::game::{self, Game};
use crate::text::catalogue::{Message, dialogue, story};
use crate::text::without_diacritics;

/// A name is cut to this many characters.
const LONGEST_NAME: usize = 60;

struct Table<'a> {
    game: Game,
    options: &'a Play,
    console: &'a mut Console,
}

pub(super) fn play(game: Game, options: &Play, console: &mut Console) -> Outcome {
    let mut table = Table {
        game,
        options,
        console,
    };
    let mut goes_on = if options.presentation.json {
        table.open_for_program()?
    } else {
        table.open_for_person()?
    };
    while goes_on && let Some(line) = table.next_line()? {
        table.game.send(&line);
        goes_on = table.show_reply()?;
    }
    Ok(())
}

impl Table<'_> {
    fn wording(&self, message: &Message) -> String {
        self.game.moment().voice().message(message, &[])
    }

    fn set_name(&mut self, name: Option<&str>) {
        self.game.setting.name = name.map(|name| name.trim().chars().take(LONGEST_NAME).collect());
    }

    fn open_for_program(&mut self) -> Outcome<bool> {
        self.set_name(self.options.name.as_deref());
        self.game.restart(self.game.progress.seed);
        let mut status = self.game.status();
        if !self.game.setting.about.intro.is_empty() {
            status.text = format!("{}\n{}", self.game.title_page().text(), status.text);
        }
        show_status(self.console, self.options, status).map(|()| true)
    }

    /// Shows all that comes before the first command. `false` if the input ended first.
    fn open_for_person(&mut self) -> Outcome<bool> {
        self.game.skip_events();
        self.set_name(self.options.name.as_deref());
        // The course's format has no title, so a transcript shows one only above an introduction.
        let title_page = self.game.title_page();
        if !title_page.text().is_empty()
            && (self.console.is_terminal() || !self.game.setting.about.intro.is_empty())
        {
            self.console.show(&title_page)?;
            self.console.blank_line()?;
        }
        if self.game.setting.world.player.ask_name && self.options.name.is_none() {
            let Some(name) = self.console.read_line(&self.wording(&story::ASK_NAME))? else {
                return Ok(false);
            };
            self.set_name(Some(&name));
        }
        self.game.restart(self.game.progress.seed);
        self.show_reply()
    }

    /// `None` when the game is over for good, or the input has ended.
    fn next_line(&mut self) -> Outcome<Option<String>> {
        let is_json = self.options.presentation.json;
        match self.game.outcome() {
            None => {}
            Some(game::Outcome::Lose) if !self.game.has_quit() && self.console.is_terminal() => {
                self.console
                    .write(&format!("\n{}\n", self.wording(&dialogue::GAME_OVER)))?;
            }
            Some(game::Outcome::Lose) if !self.game.has_quit() => return self.line_that_revives(),
            Some(_) => return Ok(None),
        }
        if is_json {
            return self.console.read_silently();
        }
        self.console.blank_line()?;
        let line = self.console.read_line(&self.wording(&story::PROMPT))?;
        line.map(|line| self.console.blank_line().map(|()| line))
            .transpose()
    }

    /// After a loss a script is not prompted, and goes on only if its next line takes the loss back.
    fn line_that_revives(&mut self) -> Outcome<Option<String>> {
        let line = self
            .console
            .read_silently()?
            .filter(|line| self.game.is_second_chance(line));
        if let Some(line) = line.as_ref().filter(|_| !self.options.presentation.json) {
            self.console
                .write(&format!("\n{} {line}\n\n", self.wording(&story::PROMPT)))?;
        }
        Ok(line)
    }

    /// `false` if the input ended at a pause.
    fn show_reply(&mut self) -> Outcome<bool> {
        let pauses = self.options.pause == Pause::Always
            || (self.options.pause == Pause::Auto && self.console.is_terminal());
        let output = &self.game.reply().output;
        if self.options.presentation.json {
            show_status(self.console, self.options, self.game.status())?;
        } else if pauses {
            return self
                .console
                .show_with_pauses(output, &self.wording(&story::PRESS_ENTER));
        } else {
            self.console.show(output)?;
        }
        Ok(true)
    }
}

fn show_status(console: &mut Console, options: &Play, mut status: game::Status<'_>) -> Outcome {
    if options.presentation.ascii {
        for text in status.actions.iter_mut().chain([&mut status.text]) {
            *text = without_diacritics(text).into_owned();
        }
    }
    console.json(&status)
}
