//! An adventure on a page.

use std::sync::Arc;

use super::Table;
use super::buttons::Buttons;
use super::screen::{Choice, Controls, Figure, Panel, Prompt, percent};
use super::story::Story;
use crate::Game;
use crate::draw::map::sketch_svg;
use crate::game::Reload;
use crate::save::Storage;
use crate::text::catalogue::{Message, page::*, story as told};
use crate::text::{Output, Value, Voice};
use crate::world::Language;

/// The name of the save that keeps a remembered game which this export cannot go on with.
const SET_ASIDE: &str = "last visit";

pub(super) struct AdventureTable {
    game: Game,
    /// The game as exported. A save may bring other overrides, and a new game is rid of them.
    untouched: Game,
    storage: Arc<dyn Storage>,
    /// The seed of the game that begins once the player has given a name.
    awaits_name: Option<u64>,
}

impl AdventureTable {
    pub(super) fn new(mut game: Game, storage: Arc<dyn Storage>, reload: Arc<Reload>) -> Self {
        game.skip_events();
        game.keep_saves_in(Arc::clone(&storage), reload);
        AdventureTable {
            untouched: game.clone(),
            game,
            storage,
            awaits_name: None,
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
                self.awaits_name = None;
                story.begin(self.voice(), &self.game.title_page());
                self.tell_reply(None, story);
            }
            Err(reason) => story.notice = Some(reason),
        }
    }

    pub(super) fn menu(&self, key: &str) -> Vec<Choice> {
        Buttons::new(&self.game, self.game.moment().voice()).menu(key)
    }

    pub(super) fn completions(&self, before: &str, partial: &str) -> Vec<String> {
        let (moment, parser) = (self.game.moment(), self.game.parser());
        parser.completions(moment.voice(), before, partial)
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
    }

    fn begin(&mut self, seed: u64, story: &mut Story) {
        self.game = self.untouched.clone();
        self.game.restart(seed);
        story.begin(self.voice(), &self.game.title_page());
        self.awaits_name = self.game.setting.world.player.ask_name.then_some(seed);
        if self.awaits_name.is_none() {
            self.tell_reply(None, story);
        }
    }

    fn send(&mut self, line: &str, story: &mut Story) {
        let Some(seed) = self.awaits_name.take() else {
            self.game.send(line);
            return self.tell_reply(Some(line), story);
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
            menu: buttons.page_menu(),
            panel: Panel::Adventure {
                sheet: self.sheet(),
                bag: buttons.bag(),
                map: sketch_svg(view, moment.voice()),
            },
            is_under_way: self.game.outcome().is_none() && view.state.hero.turns > 0,
            has_saves: true,
        }
    }

    fn remember(&self) -> Option<String> {
        self.save_file()
    }

    fn recall(&mut self, game: &str, is_same_world: bool, story: &mut Story) -> bool {
        if let Err(reason) = self.game.resume(game) {
            let kept = self.storage.write(SET_ASIDE, game).map(|()| {
                self.voice()
                    .message(&PAGE_SET_ASIDE, &[Value::Str(SET_ASIDE)])
            });
            story.notice = Some(format!("{reason} {}", kept.unwrap_or_default()));
            return false;
        }
        // The reply says what an edited world has lost.
        if !is_same_world {
            self.tell_reply(None, story);
        }
        true
    }

    fn adventure(&mut self) -> Option<&mut AdventureTable> {
        Some(self)
    }
}
