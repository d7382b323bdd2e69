//! The loop of an adventure on standard input and output.

use std::sync::Arc;

use super::keeping::{self, Keeping};
use super::{Arguments, Pause, Stage};
use crate::api::catalogue::{Message, dialogue, saving, story};
use crate::api::{self, Game, Output, Status, Style, Value};
use crate::cli::Outcome;
use crate::cli::console::{Complete, Console};
use crate::cli::failure::tell;
use crate::cli::load::reloader;
use crate::cli::options::Presentation;
use crate::cli::storage::{SaveFolder, Shelving};

struct Table<'a> {
    game: Game,
    options: &'a Arguments,
    console: &'a mut Console,
    /// `None` for episodes, which leave no trace.
    keeping: Option<Keeping>,
}

pub(super) fn play(mut game: Game, mut stage: Stage<'_>, console: &mut Console) -> Outcome {
    let options = stage.options;
    game.speak(stage.language);
    if !options.presentation.json {
        game.skip_events();
    }
    if let Some(name) = &options.name {
        game.set_name(name);
    }
    let shelving = Arc::new(Shelving::new(stage.world, stage.source));
    let saves = SaveFolder::new(Arc::clone(&shelving));
    game.keep_saves_in(Arc::new(saves), reloader(stage.source));
    let resumed = options
        .resume
        .then(|| keeping::resume(&mut game, &shelving, console.is_typed()))
        .transpose()?;
    let keeping = (!options.episodes).then(|| Keeping::new(shelving, console.is_typed(), resumed));
    let mut table = Table {
        game,
        options,
        console,
        keeping,
    };
    if !table.introduce()? {
        return Ok(());
    }
    stage.start_recording(table.game.name().map(str::to_owned), table.console)?;
    let mut goes_on = table.open()?;
    while goes_on && let Some(line) = table.next_line()? {
        table.game.send(&line);
        if let Some(keeping) = &mut table.keeping {
            keeping.keep(&table.game);
        }
        goes_on = table.show_reply()?;
    }
    table.close(stage.source)
}

impl Table<'_> {
    fn wording(&self, message: &Message) -> String {
        self.game.wording(message, &[])
    }

    /// Shows the title, and learns the player's name. `false` if the input ended first.
    fn introduce(&mut self) -> Outcome<bool> {
        if self.options.presentation.json || self.options.resume {
            return Ok(true);
        }
        // The course's format has no title, so a transcript shows one only above an introduction.
        let title_page = self.game.title_page();
        if !title_page.text().is_empty()
            && (self.console.is_terminal() || !self.game.about().intro.is_empty())
        {
            self.console.show(&title_page)?;
            self.console.blank_line()?;
        }
        if self.game.asks_name() && self.options.name.is_none() {
            let Some(name) = self.console.read_line(&self.wording(&story::ASK_NAME))? else {
                return Ok(false);
            };
            self.game.set_name(&name);
        }
        Ok(true)
    }

    /// Shows the player and the room. `false` if the input ended at a pause.
    fn open(&mut self) -> Outcome<bool> {
        let is_new = !self.options.resume;
        if is_new {
            self.game.restart(self.game.seed());
        }
        if let Some(keeping) = &mut self.keeping {
            keeping.begin(&self.game);
        }
        if is_new && self.options.presentation.json && !self.game.about().intro.is_empty() {
            let status = self
                .game
                .status()
                .after_title_page(self.game.title_page().text());
            return show_status(self.console, self.options, status).map(|()| true);
        }
        self.show_reply()
    }

    /// `None` when the game is over for good, or the input has ended.
    fn next_line(&mut self) -> Outcome<Option<String>> {
        if self.game.has_quit() {
            return Ok(None);
        }
        if let Some(outcome) = self.game.outcome().filter(|_| !self.options.episodes) {
            if outcome != api::Outcome::Lose {
                return Ok(None);
            }
            if !self.console.is_terminal() {
                return self.line_that_revives();
            }
            // A line that could not be played has had these very words for its reply.
            if self.game.reply().is_understood() {
                self.remark(&dialogue::GAME_OVER, &[])?;
            }
        }
        if self.options.presentation.json {
            return self.console.read_line("");
        }
        self.console.blank_line()?;
        let prompt = self.wording(&story::PROMPT);
        let completion = || Some(completion(&self.game, &self.options.presentation));
        let line = self.console.read_command(&prompt, completion)?;
        line.map(|line| self.console.blank_line().map(|()| line))
            .transpose()
    }

    /// After a loss a script is not prompted, and goes on only if its next line takes the loss back.
    fn line_that_revives(&mut self) -> Outcome<Option<String>> {
        let line = self.console.read_silently()?;
        let Some(line) = line.filter(|line| self.game.is_second_chance(line)) else {
            return Ok(None);
        };
        self.console.record(&line)?;
        if !self.options.presentation.json {
            self.console
                .write(&format!("\n{} {line}\n\n", self.wording(&story::PROMPT)))?;
        }
        Ok(Some(line))
    }

    /// `false` if the input ended at a pause.
    fn show_reply(&mut self) -> Outcome<bool> {
        let pauses = self.options.pause == Pause::Always
            || (self.options.pause == Pause::Auto && self.console.is_terminal());
        let output = &self.game.reply().output;
        if self.options.presentation.json {
            show_status(self.console, self.options, self.game.status())?;
        } else if pauses {
            let moment = self.game.moment();
            return self.console.show_with_pauses(output, moment.voice());
        } else {
            self.console.show(output)?;
        }
        Ok(true)
    }

    fn remark(&mut self, message: &Message, values: &[Value<'_>]) -> Outcome {
        self.show_paragraph(&self.game.remark(Style::Aside, message, values))
    }

    fn show_paragraph(&mut self, output: &Output) -> Outcome {
        if !output.text().is_empty() {
            self.console.blank_line()?;
        }
        self.console.show(output)
    }

    /// On a terminal: the best heroes, and how to come back.
    fn close(&mut self, world: &str) -> Outcome {
        let recorded = self
            .console
            .recorder
            .as_ref()
            .and_then(|recorder| recorder.player.game());
        if recorded.is_some_and(|recorded| !recorded.is_level_with(&self.game)) {
            tell(
                "warning: the recording went another way than the game, since it knows only the saves that were made in it\n",
            );
        }
        let Some(keeping) = self.keeping.take().filter(|_| self.console.is_terminal()) else {
            return Ok(());
        };
        if self.game.outcome().is_some() {
            self.show_paragraph(&keeping.best_heroes(&self.game))?;
        }
        if keeping.can_resume() {
            let quote = if world.contains(' ') { "\"" } else { "" };
            let mut command = format!("engine play {quote}{world}{quote} --resume");
            command.extend(
                self.options
                    .presentation
                    .lang
                    .iter()
                    .flat_map(|code| [" --lang ", code]),
            );
            self.remark(&saving::RESUME_HINT, &[Value::Str(&command)])?;
        }
        Ok(())
    }
}

/// The line editor outlives any borrow of the game, so it gets a copy.
fn completion(game: &Game, presentation: &Presentation) -> Box<Complete> {
    let (game, presentation) = (game.clone(), presentation.clone());
    Box::new(move |before, partial| {
        let words = game.completions(before, partial);
        words
            .iter()
            .map(|word| presentation.shown(word).into_owned())
            .collect()
    })
}

fn show_status(console: &mut Console, options: &Arguments, status: Status<'_>) -> Outcome {
    if options.presentation.ascii {
        return console.json(&status.without_diacritics());
    }
    console.json(&status)
}
