//! How the careful bot goes at puzzles.
//!
//! It plays in rounds, and tries each thing once a round. After a round that brought nothing new
//! it dares more, and in the end it gives up.

use rustc_hash::FxHashSet;

use super::baggage::is_remedy;
use super::chart::any_of;
use super::{HURT, Scene};
use crate::adventure::{Action, Event, gadget_of};
use crate::dice::Dice;
use crate::world::logic::Text;
use crate::world::{RoomId, ThingId, Verb};

/// The bot gives up after this many rounds in a row that brought nothing new.
const PATIENCE: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mood {
    /// It looks at things, opens, wears and uses them, and talks.
    Curious,
    /// It also parts with things, waits, and wakes monsters.
    Bold,
    /// It tries whatever is on offer, in the dark too.
    Reckless,
}

#[derive(Default)]
pub(super) struct Curiosity {
    /// In this round, each with its room if that may matter.
    tried: FxHashSet<(Action, Option<RoomId>)>,
    tried_in_earlier_rounds: FxHashSet<(Action, Option<RoomId>)>,
    /// Actions that cost health, points or light.
    shunned: FxHashSet<Action>,
    /// Things that the story was pleased to have put somewhere.
    placed: FxHashSet<ThingId>,
    /// Things that the bot failed to take, and tries for again after news or on its next visit.
    withheld: Vec<ThingId>,
    /// The passages that the bot has read, by their addresses.
    read: FxHashSet<*const Text>,
    last: Option<Action>,
    effect: Effect,
    has_progressed: bool,
    idle_rounds: u32,
}

/// What came of the last action.
#[derive(Default)]
struct Effect {
    is_news: bool,
    is_reward: bool,
    is_harm: bool,
}

impl Curiosity {
    pub(super) fn mood(&self) -> Mood {
        match self.idle_rounds {
            0 => Mood::Curious,
            1..=2 => Mood::Bold,
            _ => Mood::Reckless,
        }
    }

    pub(super) fn notice(&mut self, event: Event<'_>) {
        match event {
            Event::Said(text) => self.effect.is_news |= self.read.insert(text),
            Event::ScoreChanged(change) if change > 0 => self.effect.is_reward = true,
            Event::ScoreChanged(change) | Event::HealthChanged(change) => {
                self.effect.is_harm |= change < 0
            }
            Event::Defeated(_) => self.effect.is_news = true,
            _ => {}
        }
    }

    /// Learns from the last action. `has_found` is whether it led to a new room or thing.
    pub(super) fn review(&mut self, scene: Scene<'_>, has_found: bool, has_lost_light: bool) {
        let effect = std::mem::take(&mut self.effect);
        if has_found {
            self.idle_rounds = 0;
        }
        if has_found || effect.is_news {
            self.has_progressed = true;
        }
        let Some(action) = self.last.take() else {
            return;
        };
        if action.verb == Verb::TAKE {
            self.withheld.extend(
                action
                    .thing()
                    .filter(|&thing| !scene.view.state.is_carried(thing)),
            );
        } else if effect.is_news || action.verb == Verb::GO {
            for thing in self.withheld.drain(..) {
                self.tried.remove(&(Action::on(Verb::TAKE, thing), None));
            }
        }
        // Only what was done to the lamp is blamed, since a lamp also goes out by itself.
        let is_lamp = |thing| scene.view.world.things[thing].light.is_some();
        let has_doused = has_lost_light && !scene.is_dark() && action.thing().is_some_and(is_lamp);
        if (effect.is_harm || has_doused) && !effect.is_reward {
            self.shunned.insert(action);
        }
        let left = action
            .thing()
            .filter(|&thing| !scene.view.state.is_carried(thing));
        if let Some(thing) = left.filter(|_| matches!(action.verb, Verb::PUT | Verb::GIVE)) {
            if effect.is_reward || effect.is_news {
                self.placed.insert(thing);
            } else {
                self.tried
                    .remove(&self.attempt(scene, Action::on(Verb::TAKE, thing)));
            }
        }
    }

    pub(super) fn note(&mut self, scene: Scene<'_>, action: Action) {
        if action.verb != Verb::GO {
            self.tried.insert(self.attempt(scene, action));
        }
        if action.verb == Verb::GET_OUT && scene.view.state.hero.seat.is_some() {
            let back = Action {
                verb: Verb::GET_IN,
                ..action
            };
            self.tried.insert(self.attempt(scene, back));
        }
        self.last = Some(action);
    }

    /// `None` if it is time to give up.
    pub(super) fn start_round(&mut self) -> Option<()> {
        self.idle_rounds = if std::mem::take(&mut self.has_progressed) {
            0
        } else {
            self.idle_rounds + 1
        };
        self.tried_in_earlier_rounds.extend(self.tried.drain());
        (self.idle_rounds < PATIENCE).then_some(())
    }

    pub(super) fn is_untried(&self, scene: Scene<'_>, action: Action) -> bool {
        !self.tried.contains(&self.attempt(scene, action))
    }

    pub(super) fn may_take(&self, scene: Scene<'_>, thing: ThingId) -> bool {
        let take = Action::on(Verb::TAKE, thing);
        let is_settled = self.placed.contains(&thing) || self.shunned.contains(&take);
        !is_settled && self.is_untried(scene, take)
    }

    /// Until the bot is stuck, it does not expect the place to matter to what it does with its own things.
    fn attempt(&self, scene: Scene<'_>, action: Action) -> (Action, Option<RoomId>) {
        let is_own = |thing| scene.view.state.is_carried(thing);
        let is_same_anywhere = match action.verb {
            Verb::EXAMINE | Verb::TAKE | Verb::WEAR | Verb::UNWEAR => true,
            _ => {
                self.mood() == Mood::Curious
                    && action.thing().is_some_and(is_own)
                    && action.other().is_none_or(is_own)
            }
        };
        (action, (!is_same_anywhere).then_some(scene.view.here()))
    }

    /// One of the choices on offer that has not been picked in this round.
    pub(super) fn answer(&self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        scene.view.state.hero.menu?;
        let picks = scene
            .view
            .choices()
            .map(|choice| Action::bare(Verb::Choose(choice)));
        let is_open = |action: &Action| {
            self.is_untried(scene, *action)
                && (self.mood() == Mood::Reckless || !self.shunned.contains(action))
        };
        any_of(Vec::from_iter(picks.filter(is_open)).into_iter(), dice)
    }

    /// A push to another room that has not been tried in this round.
    pub(super) fn push(&self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        let is_open = |action: &Action| {
            gadget_of(scene.view.world, *action).is_some() && self.is_untried(scene, *action)
        };
        any_of(scene.with_verb(Verb::PUSH).filter(is_open), dice)
    }

    /// Something that has not been tried in this round. Looking comes before touching, but
    /// a lamp may burn out, so its light is first spent on what is new.
    pub(super) fn experiment(&self, scene: Scene<'_>, dice: &mut Dice) -> Option<Action> {
        let mood = self.mood();
        let needs_lamp = scene.needs_lamp();
        let is_stale = |action: Action| {
            mood == Mood::Curious
                && (needs_lamp || action.verb == Verb::EXAMINE)
                && self
                    .tried_in_earlier_rounds
                    .contains(&self.attempt(scene, action))
        };
        let is_open = |action: &Action| {
            daring(scene, *action).is_some_and(|needed| needed <= mood)
                && self.is_untried(scene, *action)
                && !is_stale(*action)
                && (mood == Mood::Reckless || !self.shunned.contains(action))
        };
        let look = scene
            .with_verb(Verb::EXAMINE)
            .filter(|_| !needs_lamp)
            .find(is_open);
        look.or_else(|| any_of(scene.actions.iter().copied().filter(is_open), dice))
    }
}

/// The mood in which the bot tries an action just to see what happens.
fn daring(scene: Scene<'_>, action: Action) -> Option<Mood> {
    Some(match action.verb {
        Verb::GO => return None,
        Verb::PUSH if gadget_of(scene.view.world, action).is_some() => return None,
        Verb::ATTACK if scene.is_health_below(HURT) => Mood::Reckless,
        Verb::TAKE
        | Verb::DROP
        | Verb::CLOSE
        | Verb::LOCK
        | Verb::UNWEAR
        | Verb::REST
        | Verb::LOOK => Mood::Reckless,
        _ if is_remedy(scene, action) => Mood::Reckless,
        Verb::EAT | Verb::DRINK if gadget_of(scene.view.world, action).is_some() => Mood::Reckless,
        Verb::SWITCH_OFF if gadget_of(scene.view.world, action).is_some() => Mood::Bold,
        Verb::PUT | Verb::ATTACK | Verb::WAIT => Mood::Bold,
        _ => Mood::Curious,
    })
}
