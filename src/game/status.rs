//! A reply and the state after it, as the JSON object that programs read.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Game, Outcome};
use crate::adventure::Action;
use crate::lang::without_diacritics;
use crate::parser::Prefer;

/// Programs depend on these keys: add to them, and change none.
#[derive(Serialize)]
pub(crate) struct Status<'a> {
    text: String,
    events: Vec<&'a Map<String, Value>>,
    room: &'a str,
    health: i64,
    max_health: u32,
    capacity: i64,
    score: i64,
    bag: Vec<&'a str>,
    weapon: Option<&'a str>,
    here: Vec<&'a str>,
    actions: Vec<String>,
    outcome: Option<&'static str>,
    turns: i64,
    seed: u64,
    ending: Option<&'a str>,
    max_score: Option<u32>,
    choices: Vec<String>,
    seat: Option<&'a str>,
}

impl Status<'_> {
    pub(crate) fn after_title_page(mut self, page: &str) -> Self {
        self.text = format!("{page}\n{}", self.text);
        self
    }

    /// As `--ascii` asks.
    pub(crate) fn without_diacritics(mut self) -> Self {
        for text in self
            .actions
            .iter_mut()
            .chain(&mut self.choices)
            .chain([&mut self.text])
        {
            *text = without_diacritics(text).into_owned();
        }
        self
    }
}

impl Game {
    /// As [`Game::command`], but spelled as [`Status::actions`] spells it.
    pub(crate) fn command_as_listed(&self, action: Action) -> Option<String> {
        let (moment, parser) = (self.moment(), self.parser());
        let spell = parser.speller(moment.voice(), self.actions().len(), Prefer::Ids);
        (self.outcome().is_none() && self.is_in_reach(action))
            .then(|| spell(self.view().shortest_form(action)))
    }

    pub(crate) fn status(&self) -> Status<'_> {
        let (view, moment, parser) = (self.view(), self.moment(), self.parser());
        Status {
            text: self.reply.text().trim_end().to_owned(),
            events: self.reply.events().iter().map(|event| &event.0).collect(),
            room: self.room(),
            health: self.health(),
            max_health: view.state.hero.max_health,
            capacity: view.state.capacity_left(),
            score: self.score(),
            bag: self.bag(),
            weapon: view
                .state
                .load()
                .weapon
                .map(|weapon| &*view.world.things[weapon].id),
            here: self.here(),
            actions: parser.phrase_all(moment.voice(), &self.actions(), Prefer::Ids),
            outcome: self.outcome().map(|outcome| match outcome {
                Outcome::Win => "win",
                Outcome::Lose => "lose",
                Outcome::Quit => "quit",
            }),
            turns: view.state.hero.turns,
            seed: self.progress.seed,
            ending: (view.state.hero.named_ending).map(|id| &*view.world.endings[id].id),
            max_score: view.world.max_score,
            choices: self.prompts(),
            seat: (view.state.hero.seat).map(|seat| &*view.world.things[seat].id),
        }
    }
}
