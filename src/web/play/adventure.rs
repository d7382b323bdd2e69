//! An adventure on a page.

use std::sync::Arc;

use super::buttons::Buttons;
use super::memory::{Kept, Step};
use super::saves::Saves;
use super::screen::{Choice, Controls, Figure, Panel, Prompt, percent};
use super::story::Story;
use super::{Table, says};
use crate::draw::map::sketch_svg;
use crate::game::{Reload, USUAL_NAME};
use crate::lang::catalogue::{Message, dialogue, page::*, story as told};
use crate::narrate::{Output, Style, Value, Voice};
use crate::save::{Save, Storage};
use crate::world::Language;
use crate::{Game, Outcome};

/// The name of the save that keeps a remembered game which this export cannot go on with.
const SET_ASIDE: &str = "last visit";

pub(super) struct AdventureTable {
    game: Game,
    /// The game as exported. A save may bring other overrides, and a new game is rid of them.
    untouched: Game,
    saves: Arc<Saves>,
    /// The seed of the game that begins once the player has given a name.
    awaits_name: Option<u64>,
    last_step: Option<Step>,
}

impl AdventureTable {
    pub(super) fn new(mut game: Game, saves: Arc<Saves>, reload: Arc<Reload>) -> Self {
        game.keep_saves_in(saves.clone(), reload);
        AdventureTable {
            untouched: game.clone(),
            game,
            saves,
            awaits_name: None,
            last_step: None,
        }
    }

    pub(super) fn save_file(&self) -> Option<String> {
        let has_begun = self.awaits_name.is_none();
        has_begun.then(|| self.game.to_save().to_text())
    }

    /// A file that is refused leaves the game as it was.
    pub(super) fn load(&mut self, file: Vec<u8>, story: &mut Story) {
        let (text, _) = crate::format::decode_text(file);
        match self.game.resume(&text) {
            Ok(()) => {
                (self.awaits_name, self.last_step) = (None, None);
                story.replaces_game = true;
                story.begin(self.voice(), &self.game.title_page());
                self.tell_reply(None, story);
            }
            Err(reason) => story.notice = Some(reason),
        }
    }

    /// Keeps a game that cannot go on as a save, and says where it is.
    pub(super) fn set_aside(&self, game: &str) -> Option<String> {
        self.saves.write(SET_ASIDE, game).ok()?;
        Some(
            self.voice()
                .message(&PAGE_SET_ASIDE, &[Value::Str(SET_ASIDE)]),
        )
    }

    pub(super) fn menu(&self, key: &str) -> Vec<Choice> {
        Buttons::new(&self.game, self.game.moment().voice()).menu(key)
    }

    pub(super) fn completions(&self, before: &str, partial: &str) -> Vec<String> {
        let (moment, parser) = (self.game.moment(), self.game.parser());
        parser.completions(moment.voice(), before, partial)
    }

    fn play(&mut self, line: &str, story: &mut Story) {
        let before = self.lasting_save();
        let events = self.game.send(line).events();
        let has = |kinds: &[&str]| events.iter().any(|event| kinds.contains(&event.kind()));
        story.replaces_game = has(&["restarted", "restored"]);
        let is_only_play = !story.replaces_game && !has(&["undone", "saved", "not_saved", "quit"]);
        if self.lasting_save() != before {
            let line = line.to_owned();
            self.last_step = is_only_play.then_some(Step { before, line });
        }
        let output = &self.game.reply().output;
        story.finds_nothing_to_undo = says(output, self.voice(), &dialogue::NOTHING_TO_UNDO);
        self.tell_reply(Some(line), story);
    }

    /// Comes to the present moment by way of its last step, if that step still leads there.
    fn retrace(&mut self, step: Step) {
        let (arrived, expected) = (self.game.clone(), self.lasting_save());
        if self.game.resume(&step.before).is_ok() {
            self.game.send(&step.line);
        }
        if self.lasting_save() == expected {
            self.last_step = Some(step);
        } else {
            self.game = arrived;
        }
    }

    /// How far the game had come that a plain `save` would replace.
    fn steps_saved(&self) -> Option<i64> {
        let text = self.saves.read(USUAL_NAME).ok()??;
        Some(Save::parse(&text).ok()?.player.turns)
    }

    fn lasting_save(&self) -> String {
        self.saves.lasting(self.game.to_save())
    }

    /// How the game came out, once it is over.
    fn ending(&self) -> Option<Output> {
        let (style, message) = match self.game.outcome()? {
            Outcome::Win => (Style::Good, &told::WON),
            Outcome::Lose => (Style::Bad, &told::LOST),
            Outcome::Quit => (Style::Plain, &told::GOODBYE),
        };
        let mut ending = Output::default();
        let moment = self.game.moment();
        moment.scene(&mut ending).say(style, message, &[]);
        Some(ending)
    }

    fn tell_reply(&self, command: Option<&str>, story: &mut Story) {
        story.tell(self.voice(), command, &self.game.reply().output);
    }

    fn prompt(&self, label: &Message, button: &Message) -> Option<Prompt> {
        let moment = self.game.moment();
        Some(Prompt {
            label: moment.voice().message(label, &[]),
            button: moment.voice().message(button, &[]),
            takes_commands: self.awaits_name.is_none(),
        })
    }

    /// Only the figures that the world uses.
    fn sheet(&self) -> Vec<Figure> {
        let view = self.game.view();
        let (uses, hero) = (view.world.index().uses, view.state.hero);
        let figure = |name, value: String| Figure {
            name: self.voice().message(name, &[]),
            value,
            percent: None,
        };
        let health = Figure {
            percent: Some(percent(hero.health, hero.max_health)),
            ..figure(&PAGE_HEALTH, format!("{}/{}", hero.health, hero.max_health))
        };
        let capacity = figure(&PAGE_CAPACITY, view.state.capacity_left().to_string());
        let figures = [
            uses.health.then_some(health),
            uses.weights.then_some(capacity),
            uses.score
                .then(|| figure(&PAGE_SCORE, self.game.score().to_string())),
            Some(figure(&PAGE_STEPS, hero.turns.to_string())),
        ];
        figures.into_iter().flatten().collect()
    }
}

impl Table for AdventureTable {
    fn voice(&self) -> Voice<'_> {
        Voice::new(
            &self.game.setting.about,
            self.game.moment().voice().language,
        )
    }

    fn speak(&mut self, language: Language) {
        self.game.speak(language);
        self.untouched.speak(language);
        self.saves.speak(language);
    }

    fn begin(&mut self, seed: u64, story: &mut Story) {
        self.game = self.untouched.clone();
        self.game.restart(seed);
        self.last_step = None;
        story.begin(self.voice(), &self.game.title_page());
        self.awaits_name = self.game.setting.world.player.ask_name.then_some(seed);
        if self.awaits_name.is_none() {
            self.tell_reply(None, story);
        }
    }

    fn send(&mut self, line: &str, story: &mut Story) {
        let Some(seed) = self.awaits_name.take() else {
            return self.play(line, story);
        };
        if !line.trim().is_empty() {
            self.game.set_name(line);
        }
        self.game.restart(seed);
        self.tell_reply(None, story);
    }

    fn recap(&self, story: &mut Story) {
        // Before the first step, all that was told can be told again in other words.
        if self.game.view().state.hero.turns == 0 {
            story.begin(self.voice(), &self.game.title_page());
        }
        if self.awaits_name.is_none() {
            let mut room = Output::default();
            self.game.moment().scene(&mut room).room();
            story.tell(self.voice(), None, &room);
            story.tell(self.voice(), None, &self.ending().unwrap_or_default());
        }
    }

    fn controls(&self) -> Controls {
        if self.awaits_name.is_some() {
            return Controls {
                prompt: self.prompt(&told::ASK_NAME, &PAGE_BEGIN),
                has_saves: true,
                ..Controls::default()
            };
        }
        let (view, moment) = (self.game.view(), self.game.moment());
        let buttons = Buttons::new(&self.game, moment.voice());
        Controls {
            prompt: self.prompt(&told::PROMPT, &PAGE_SEND),
            rows: buttons.rows(),
            menu: buttons.page_menu(self.steps_saved().unwrap_or_default()),
            panel: Panel::Adventure {
                sheet: self.sheet(),
                bag: buttons.bag(),
                map: sketch_svg(view, moment.voice()),
            },
            result: self.ending().map(|ending| ending.text().trim().to_owned()),
            steps: view.state.hero.turns,
            has_saves: true,
        }
    }

    fn remember(&self) -> Option<Kept> {
        self.awaits_name.is_none().then(|| Kept {
            game: self.lasting_save(),
            has_quit: self.game.outcome() == Some(Outcome::Quit),
            last_step: self.last_step.clone(),
        })
    }

    fn recall(&mut self, kept: Kept, is_same_world: bool, story: &mut Story) -> Result<(), String> {
        self.game.resume(&kept.game)?;
        (self.awaits_name, self.last_step) = (None, None);
        // The reply says that the game goes on, and what an edited world has lost.
        if kept.has_quit || !is_same_world {
            self.tell_reply(None, story);
        }
        if let Some(step) = kept.last_step.filter(|_| is_same_world) {
            self.retrace(step);
        }
        Ok(())
    }

    fn adventure(&mut self) -> Option<&mut AdventureTable> {
        Some(self)
    }
}
