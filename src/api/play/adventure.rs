//! What a front end shows of an adventure, beside its replies.

use serde::Serialize;

use crate::draw::map::sketch_svg;
use crate::game::Game;
use crate::lang::catalogue::{Message, page::*, story};
use crate::narrate::{Output, Style, Value, Voice};
use crate::world::About;

/// A line of the player's sheet.
#[derive(Serialize)]
pub(crate) struct Figure {
    name: String,
    value: String,
    percent: Option<i64>,
}

/// How full a bar of health is. Only the dead have an empty one.
pub(crate) fn percent(left: i64, full: u32) -> i64 {
    let full = i64::from(full.max(1));
    (left.clamp(0, full) * 100 + full - 1) / full
}

impl Game {
    pub(crate) fn about(&self) -> &About {
        &self.setting.about
    }

    /// For words that depend on nothing in the game.
    pub(crate) fn voice(&self) -> Voice<'_> {
        Voice::new(self.about(), self.moment().voice().language)
    }

    /// A message as the world words it now.
    pub(crate) fn wording(&self, message: &Message, values: &[Value<'_>]) -> String {
        self.moment().voice().message(message, values)
    }

    /// The same as a line to show.
    pub(crate) fn remark(&self, style: Style, message: &Message, values: &[Value<'_>]) -> Output {
        let mut output = Output::default();
        self.moment()
            .voice()
            .say(&mut output, style, message, values);
        output
    }

    pub(crate) fn seed(&self) -> u64 {
        self.progress.seed
    }

    pub(crate) fn turns(&self) -> i64 {
        self.progress.state.hero.turns
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.setting.name.as_deref()
    }

    pub(crate) fn asks_name(&self) -> bool {
        self.setting.world.player.ask_name
    }

    /// Whether the two players stand alike: room, health, points, turns and ending.
    pub(crate) fn is_level_with(&self, other: &Game) -> bool {
        self.progress.state.hero == other.progress.state.hero
    }

    /// The words that could finish `partial`, after the start of the line in `before`.
    pub(crate) fn completions(&self, before: &str, partial: &str) -> Vec<String> {
        (self.parser()).completions(self.moment().voice(), before, partial)
    }

    /// The room, told again without a turn.
    pub(crate) fn surroundings(&self) -> Output {
        let mut room = Output::default();
        self.moment().scene(&mut room).room();
        room
    }

    /// How the game came out, once it is over.
    pub(crate) fn ending(&self) -> Option<Output> {
        let Some(ending) = self.progress.state.hero.ending else {
            return (self.has_quit()).then(|| self.remark(Style::Plain, &story::GOODBYE, &[]));
        };
        let mut output = Output::default();
        self.moment().scene(&mut output).outcome(ending);
        Some(output)
    }

    /// The rooms that the player knows, as SVG.
    pub(crate) fn explored_map(&self) -> String {
        sketch_svg(self.view(), self.moment().voice())
    }

    /// Only the figures that the world uses.
    pub(crate) fn sheet(&self) -> Vec<Figure> {
        let view = self.view();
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
                .then(|| figure(&PAGE_SCORE, self.score().to_string())),
            Some(figure(&PAGE_STEPS, hero.turns.to_string())),
        ];
        figures.into_iter().flatten().collect()
    }
}
