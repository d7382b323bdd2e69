//! A bot that plays as a sensible person does on a first visit, but cannot read.
//!
//! It knows its own sheet, the things in sight with their listed numbers, the commands on offer
//! (the `actions` of `play --json`) and what it remembers. It never learns where an exit leads
//! before taking it, how strong a monster is, or what a rule tests.

mod baggage;
mod chart;
mod curiosity;

use baggage::Baggage;
use chart::Chart;
use curiosity::{Curiosity, Mood};

use super::Player;
use crate::adventure::{Action, Event, View};
use crate::dice::Dice;
use crate::world::Verb;

/// In per cent of full health: below these the bot seeks a place to rest, uses what heals, and has
/// had a fright.
const HURT: i64 = 75;
const BADLY_HURT: i64 = 50;
const NEAR_DEATH: i64 = 35;

#[derive(Default)]
pub(super) struct Careful {
    chart: Chart,
    baggage: Baggage,
    curiosity: Curiosity,
    /// The health that the bot had before the rest that it has just taken.
    rested_from: Option<i64>,
    cannot_rest: bool,
    has_had_a_fright: bool,
    has_light: bool,
}

/// What the bot has before it when it chooses.
#[derive(Clone, Copy)]
struct Scene<'a> {
    view: View<'a>,
    actions: &'a [Action],
}

impl Scene<'_> {
    fn offers(self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    fn with_verb(self, verb: Verb) -> impl Iterator<Item = Action> {
        self.actions
            .iter()
            .copied()
            .filter(move |action| action.verb == verb)
    }

    fn is_dark(self) -> bool {
        self.view.is_dark(self.view.here())
    }

    fn needs_lamp(self) -> bool {
        self.view.world.rooms[self.view.here()].dark.is_some() && self.view.carries_light()
    }

    fn sees_monster(self) -> bool {
        self.view.monster_here().is_some() && !self.is_dark()
    }

    fn is_health_below(self, per_cent: i64) -> bool {
        let hero = &self.view.state.hero;
        100 * hero.health < per_cent * i64::from(hero.max_health)
    }
}

impl Player for Careful {
    fn choose(&mut self, view: View<'_>, actions: &[Action], dice: &mut Dice) -> Option<Action> {
        let scene = Scene { view, actions };
        self.take_stock(scene);
        loop {
            if let Some(action) = self.next_action(scene, dice) {
                self.chart.note(view.here(), action);
                self.curiosity.note(scene, action);
                return Some(action);
            }
            self.curiosity.start_round()?;
            self.chart.start_round();
        }
    }

    fn notice(&mut self, event: Event<'_>) {
        self.curiosity.notice(event);
    }
}

impl Careful {
    fn take_stock(&mut self, scene: Scene<'_>) {
        let is_new_room = self.chart.survey(scene);
        let has_new_thing = self.baggage.survey(scene);
        let had_light = std::mem::replace(&mut self.has_light, scene.view.carries_light());
        if has_new_thing || (self.has_light && !had_light) {
            self.chart.reconsider_obstacles();
        }
        self.curiosity.review(
            scene,
            is_new_room || has_new_thing,
            had_light && !self.has_light,
        );
        self.has_had_a_fright |= scene.is_health_below(NEAR_DEATH);
        let health = scene.view.state.hero.health;
        let was_in_vain = self
            .rested_from
            .take()
            .is_some_and(|before| health <= before);
        let is_calm = !scene.sees_monster() && !scene.is_dark();
        self.cannot_rest |= was_in_vain || (is_calm && !scene.offers(Action::bare(Verb::REST)));
    }

    /// `None` if nothing is left to do in this round.
    fn next_action(&mut self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        let mood = self.curiosity.mood();
        if scene.is_dark() && mood < Mood::Reckless {
            let is_lamp = |thing| scene.view.world.things[thing].light.is_some();
            let lights_lamp = |&action: &Action| {
                action.thing().is_some_and(is_lamp) && self.curiosity.is_untried(scene, action)
            };
            return (scene.with_verb(Verb::SWITCH_ON).find(lights_lamp))
                .or_else(|| self.chart.retreat(scene, dice));
        }
        let is_leaving = self.has_had_enough(scene) && self.chart.has_way_out();
        // Any other action would close the menu.
        (self.curiosity.answer(scene, dice))
            .or_else(|| self.recover(scene))
            .or_else(|| self.baggage.improve(scene, &self.curiosity, is_leaving))
            .or_else(|| {
                // A vehicle is of no use to one who gets out again at once.
                (scene.needs_lamp() || scene.view.vehicle().is_some())
                    .then(|| self.chart.untried_exit(scene, dice))?
            })
            .or_else(|| self.curiosity.experiment(scene, dice))
            .or_else(|| is_leaving.then(|| self.chart.leave(scene))?)
            // What is pushed away takes the bot with it, so the room's exits come first.
            .or_else(|| {
                self.chart
                    .has_tried_every_exit(scene)
                    .then(|| self.curiosity.push(scene, dice))?
            })
            .or_else(|| self.chart.explore(scene, dice))
            .or_else(|| self.chart.leave(scene))
    }

    fn recover(&mut self, scene: Scene<'_>) -> Option<Action> {
        let (hero, settings) = (&scene.view.state.hero, &scene.view.world.player);
        let missing = i64::from(hero.max_health) - hero.health;
        // Rests that are counted are not spent on scratches.
        let is_worth_a_rest = match settings.rest_limit {
            None => missing > 0,
            Some(_) => missing >= settings.rest.max(1).into() || scene.is_health_below(BADLY_HURT),
        };
        if is_worth_a_rest && !self.cannot_rest {
            let rest = Action::bare(Verb::REST);
            if !scene.sees_monster() && scene.offers(rest) {
                self.rested_from = Some(hero.health);
                return Some(rest);
            }
            if scene.is_health_below(HURT)
                && let Some(step) = self.chart.seek_shelter(scene)
            {
                return Some(step);
            }
        }
        let mut remedies =
            (scene.actions.iter().copied()).filter(|_| scene.is_health_below(BADLY_HURT));
        remedies.find(|&action| {
            baggage::is_remedy(scene, action) && self.curiosity.is_untried(scene, action)
        })
    }

    fn has_had_enough(&self, scene: Scene<'_>) -> bool {
        let state = scene.view.state;
        let is_laden = 4 * state.load().weight >= 3 * i64::from(state.hero.capacity.max(1));
        let is_worn_out = self.cannot_rest && scene.is_health_below(BADLY_HURT);
        is_worn_out || (state.load().value > 0 && (is_laden || self.has_had_a_fright))
    }
}
