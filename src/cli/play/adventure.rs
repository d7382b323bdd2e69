//! The loop of an adventure on standard input and output.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::keeping::{self, Keeping};
use super::watch::Watch;
use super::{Arguments, Pause, Stage};
use crate::api::catalogue::{Message, dialogue, saving, story};
use crate::api::{self, Game, Output, Session, Status, Style, Value, debug_completions};
use crate::cli::Outcome;
use crate::cli::console::{Complete, Console};
use crate::cli::failure::tell;
use crate::cli::load::reloader;
use crate::cli::options::Presentation;
use crate::cli::storage::{SaveFolder, Shelving};

struct Table<'a> {
    play: Play,
    options: &'a Arguments,
    console: &'a mut Console,
    /// `None` for episodes, which leave no trace.
    keeping: Option<Keeping>,
    watch: Option<Watch>,
    /// Whether the last line was a command for debugging.
    was_aside: bool,
}

/// Only an author's game pays for remembering its lines.
enum Play {
    Plain(Box<Game>),
    Authored(Box<Session>),
}

impl Play {
    fn game(&self) -> &Game {
        match self {
            Play::Plain(game) => game,
            Play::Authored(session) => session.game(),
        }
    }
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
    if options.debug {
        game.debug();
    }
    let shelving = Arc::new(Shelving::new(stage.world, stage.source));
    let saves = Arc::new(SaveFolder::new(Arc::clone(&shelving)));
    game.keep_saves_in(saves.clone(), reloader(stage.source));
    let resumed = options
        .resume
        .then(|| keeping::resume(&mut game, &shelving, console.is_typed()))
        .transpose()?;
    let keeping = (!options.episodes).then(|| Keeping::new(shelving, console.is_typed(), resumed));
    if !introduce(&mut game, options, console)? {
        return Ok(());
    }
    stage.start_recording(game.name().map(str::to_owned), console)?;
    if !options.resume {
        game.restart(game.seed());
    }
    console.replay(stage.replayed, |line| game.is_quit(line));
    let play = match options.watch || options.debug || options.replay.is_some() {
        true => {
            let session = Session::new(stage.world, game, saves, reloader(stage.source));
            Play::Authored(Box::new(session))
        }
        false => Play::Plain(Box::new(game)),
    };
    let mut table = Table {
        play,
        options,
        console,
        keeping,
        watch: stage.watch,
        was_aside: false,
    };
    let mut goes_on = table.open()?;
    while goes_on && let Some(line) = table.next_line()? {
        table.send(&line);
        goes_on = table.show_reply()?;
    }
    table.close(stage.source)
}

/// Shows the title, and learns the player's name. `false` if the input ended first.
fn introduce(game: &mut Game, options: &Arguments, console: &mut Console) -> Outcome<bool> {
    if options.presentation.json || options.resume {
        return Ok(true);
    }
    // The course's format has no title, so a transcript shows one only above an introduction.
    let title_page = game.title_page();
    if !title_page.text().is_empty() && (console.is_terminal() || !game.about().intro.is_empty()) {
        console.show(&title_page)?;
        console.blank_line()?;
    }
    if game.asks_name() && options.name.is_none() && options.replay.is_none() {
        let Some(name) = console.read_line(&game.wording(&story::ASK_NAME, &[]))? else {
            return Ok(false);
        };
        game.set_name(&name);
    }
    Ok(true)
}

impl Table<'_> {
    fn wording(&self, message: &Message) -> String {
        self.play.game().wording(message, &[])
    }

    fn send(&mut self, line: &str) {
        match &mut self.play {
            Play::Plain(game) => _ = game.send(line),
            Play::Authored(session) => {
                let started = Instant::now();
                self.was_aside = session.is_aside(line);
                session.only_pretend_to_save(self.console.is_replaying());
                session.send(line, || started.elapsed());
            }
        }
        if let Some(keeping) = &mut self.keeping {
            keeping.keep(self.play.game());
        }
    }

    /// Shows the player and the room. `false` if the input ended at a pause.
    fn open(&mut self) -> Outcome<bool> {
        let is_new = !self.options.resume;
        if let Some(keeping) = &mut self.keeping {
            keeping.begin(self.play.game());
        }
        if is_new && self.options.presentation.json && !self.play.game().about().intro.is_empty() {
            let status = self
                .play
                .game()
                .status()
                .after_title_page(self.play.game().title_page().text());
            return show_status(self.console, self.options, status).map(|()| true);
        }
        self.show_reply()
    }

    /// `None` when the game is over for good, or the input has ended.
    fn next_line(&mut self) -> Outcome<Option<String>> {
        if self.play.game().has_quit() {
            return Ok(None);
        }
        if let Some(outcome) = self
            .play
            .game()
            .outcome()
            .filter(|_| !self.options.episodes)
        {
            // An author goes on after any ending, to edit it or to ask how it came about.
            let stays_open = self.options.watch || self.options.debug;
            if outcome != api::Outcome::Lose && !stays_open {
                return Ok(None);
            }
            if !self.console.is_terminal() && !stays_open {
                return self.line_that_revives();
            }
            // A line that could not be played has had these very words for its reply.
            if self.play.game().reply().is_understood()
                && !self.was_aside
                && !self.options.presentation.json
            {
                self.remark(&dialogue::GAME_OVER, &[])?;
            }
        }
        let (presentation, game) = (&self.options.presentation, self.play.game());
        let prompt = if presentation.json {
            String::new()
        } else {
            self.console.blank_line()?;
            self.wording(&story::PROMPT)
        };
        if self.watch.is_some() {
            return self.read_while_watching(&prompt);
        }
        let shared = || Arc::new(Mutex::new(game.clone()));
        read(self.console, &prompt, presentation, shared)
    }

    fn read_while_watching(&mut self, prompt: &str) -> Outcome<Option<String>> {
        let (Play::Authored(session), Some(watch)) = (&mut self.play, &mut self.watch) else {
            return Ok(None);
        };
        let (shared, mut has_moved) = (Arc::new(Mutex::new(session.game().clone())), false);
        let on_move = |game: &Game| {
            has_moved = true;
            _ = shared.lock().map(|mut old| old.clone_from(game));
        };
        let line = watch.during(session, self.console, on_move, |console| {
            read(console, prompt, &self.options.presentation, || {
                shared.clone()
            })
        })?;
        if let Some(recorder) = self.console.recorder.as_mut().filter(|_| has_moved) {
            recorder.retake(session.world())?;
        }
        Ok(line)
    }

    /// After a loss a script is not prompted, and goes on only if its next line takes the loss back.
    fn line_that_revives(&mut self) -> Outcome<Option<String>> {
        let line = self.console.read_silently()?;
        let Some(line) = line.filter(|line| self.play.game().is_second_chance(line)) else {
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
        let pauses = pauses && !self.console.is_replaying();
        let output = &self.play.game().reply().output;
        if self.options.presentation.json {
            show_status(self.console, self.options, self.play.game().status())?;
        } else if pauses {
            let moment = self.play.game().moment();
            return self.console.show_with_pauses(output, moment.voice());
        } else {
            self.console.show(output)?;
        }
        Ok(true)
    }

    fn remark(&mut self, message: &Message, values: &[Value<'_>]) -> Outcome {
        self.show_paragraph(&self.play.game().remark(Style::Aside, message, values))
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
        if recorded.is_some_and(|recorded| !recorded.is_level_with(self.play.game())) {
            tell(
                "warning: the recording went another way than the game, since it knows only the saves that were made in it\n",
            );
        }
        let Some(keeping) = self.keeping.take().filter(|_| self.console.is_terminal()) else {
            return Ok(());
        };
        if self.play.game().outcome().is_some() {
            self.show_paragraph(&keeping.best_heroes(self.play.game()))?;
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

/// The line editor outlives any borrow of the game, so it completes words from a `shared` copy.
fn read(
    console: &mut Console,
    prompt: &str,
    presentation: &Presentation,
    shared: impl FnOnce() -> Arc<Mutex<Game>>,
) -> Outcome<Option<String>> {
    let line = console.read_command(prompt, || Some(completion(shared(), presentation.clone())))?;
    if line.is_some() && !presentation.json {
        console.blank_line()?;
    }
    Ok(line)
}

fn completion(game: Arc<Mutex<Game>>, presentation: Presentation) -> Box<Complete> {
    Box::new(move |before, partial| {
        let Ok(game) = game.lock() else {
            return Vec::new();
        };
        debug_completions(&game, before, partial).unwrap_or_else(|| {
            let words = game.completions(before, partial).into_iter();
            words
                .map(|word| presentation.shown(&word).into_owned())
                .collect()
        })
    })
}

fn show_status(console: &mut Console, options: &Arguments, status: Status<'_>) -> Outcome {
    if options.presentation.ascii {
        return console.json(&status.without_diacritics());
    }
    console.json(&status)
}
