//! An adventure on a page.

use std::sync::Arc;

use super::memory::{Kept, Step};
use super::saves::Saves;
use super::screen::{Controls, Panel, Prompt};
use super::story::Story;
use super::{Table, says};
use crate::api::catalogue::{Message, dialogue, page::*, story as told};
use crate::api::{
    Buttons, Choice, Game, Language, Outcome, Reload, Save, Storage, USUAL_NAME, Value, Voice,
};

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
        has_begun.then(|| self.game.save())
    }

    /// A file that is refused leaves the game as it was.
    pub(super) fn load(&mut self, save: &str, story: &mut Story) {
        match self.game.restore(save) {
            Ok(_) => {
                (self.awaits_name, self.last_step) = (None, None);
                story.replaces_game = true;
                story.begin(self.voice(), &self.game.title_page());
                self.tell_reply(None, story);
            }
            Err(reason) => story.notice = Some(reason.to_string()),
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
        self.game.completions(before, partial)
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
        if self.game.restore(&step.before).is_ok() {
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

    fn tell_reply(&self, command: Option<&str>, story: &mut Story) {
        story.tell(self.voice(), command, &self.game.reply().output);
    }

    fn prompt(&self, label: &Message, button: &Message) -> Option<Prompt> {
        Some(Prompt {
            label: self.game.wording(label, &[]),
            button: self.game.wording(button, &[]),
            takes_commands: self.awaits_name.is_none(),
        })
    }
}

impl Table for AdventureTable {
    fn voice(&self) -> Voice<'_> {
        self.game.voice()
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
        self.awaits_name = self.game.asks_name().then_some(seed);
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
        if self.game.turns() == 0 {
            story.begin(self.voice(), &self.game.title_page());
        }
        if self.awaits_name.is_none() {
            story.tell(self.voice(), None, &self.game.surroundings());
            story.tell(self.voice(), None, &self.game.ending().unwrap_or_default());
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
        let moment = self.game.moment();
        let buttons = Buttons::new(&self.game, moment.voice());
        Controls {
            prompt: self.prompt(&told::PROMPT, &PAGE_SEND),
            rows: buttons.rows(),
            menu: buttons.page_menu(self.steps_saved().unwrap_or_default()),
            panel: Panel::Adventure {
                sheet: self.game.sheet(),
                bag: buttons.bag(),
                map: self.game.explored_map(),
            },
            result: self
                .game
                .ending()
                .map(|ending| ending.text().trim().to_owned()),
            steps: self.game.turns(),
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
        (self.game.restore(&kept.game)).map_err(|reason| reason.to_string())?;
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
