//! A question, with all that every method needs to know about it.

use std::cell::Cell;

use super::Question;
use super::relaxed::Net;
use super::relevance::Relevance;
use super::shape::shapes;
use crate::adventure::{Action, Layout, State, View};
use crate::diagnostic::joined;
use crate::world::logic::{Condition, Ending};
use crate::world::{Adventure, Placement, Verb};

pub(super) struct Puzzle<'w> {
    pub(super) question: &'w Question<'w>,
    pub(super) world: &'w Adventure,
    pub(super) relevance: Relevance<'w>,
    pub(super) net: Net,
    pub(super) rules_watch_resting: bool,
    /// Whether chance decides anything that matters.
    is_random: bool,
    /// The work done so far, as [`super::budget`] counts it.
    pub(super) work: Cell<usize>,
}

impl<'w> Puzzle<'w> {
    /// `None` if the budget does not even cover that.
    pub(super) fn new(question: &'w Question<'w>) -> Option<Puzzle<'w>> {
        let world = question.adventure;
        let relevance = Relevance::of(question)?;
        let rest = Action::bare(Verb::REST).into();
        let rules_watch_resting = relevance
            .live_rules()
            .any(|(_, rule)| shapes(rule).any(|shape| shape.overlaps(rest)));
        let is_drawn = |id| matches!(world.things[id].at, Placement::Random(_));
        let is_random = relevance.health
            || relevance.weight
            || relevance.thing_ids().any(is_drawn)
            || relevance.conditions.iter().copied().any(rolls_dice);
        Some(Puzzle {
            question,
            world,
            net: Net::of(question, &relevance)?,
            relevance,
            rules_watch_resting,
            is_random,
            work: Cell::new(0),
        })
    }

    /// The seeds to try. One is enough in a world where chance decides nothing that matters.
    pub(super) fn seeds(&self) -> impl Iterator<Item = u64> + use<> {
        let first = self.question.first_seed;
        let count = if self.is_random { u64::MAX } else { 1 };
        (0..count).map(move |offset| first.wrapping_add(offset))
    }

    pub(super) fn is_won(&self, state: &State) -> bool {
        let meets = |goal| View::new(self.world, state).holds(goal);
        state.hero.ending == Some(Ending::Win) && self.question.goal.is_none_or(meets)
    }

    /// The state before anything is drawn, with the strongest player that the world allows.
    pub(super) fn undrawn_state(&self) -> State {
        let player = &self.world.player;
        let rooms = self.world.things.map(|_| None);
        State::new(
            self.world,
            &Layout {
                max_health: player.health.max,
                capacity: player.capacity.max,
                rooms,
            },
        )
    }

    /// Whether resting restores all health and changes nothing else, wherever no monster is.
    pub(super) fn resting_is_free(&self) -> bool {
        let player = &self.world.player;
        player.rest > 0
            && player.rest_limit.is_none()
            && !self.relevance.time
            && !self.rules_watch_resting
    }

    pub(super) fn can_rest_freely(&self, state: &State) -> bool {
        self.resting_is_free() && state.monster_in(state.hero.room).is_none()
    }

    /// A clause on what can keep a player from a win that the kinder game allows.
    pub(super) fn suspects(&self) -> String {
        let suspects = [
            (self.relevance.health, "the player's health"),
            (self.relevance.weight, "what the bag holds"),
            (self.relevance.time, "the turns that it takes"),
            (true, "steps that rule each other out"),
        ];
        let suspects = suspects.iter().filter(|(applies, _)| *applies);
        let names: Vec<String> = suspects.map(|(_, name)| name.to_string()).collect();
        format!(
            "each step of a win is possible by itself, so look at {}",
            joined(&names, "or")
        )
    }

    /// Whether some things that can be picked up are left out of the search.
    pub(super) fn has_trinkets(&self) -> bool {
        self.world
            .things
            .iter()
            .any(|(id, thing)| thing.is_portable() && !self.relevance.things[id])
    }
}

pub(super) fn rolls_dice(condition: &Condition) -> bool {
    has_test(condition, |test| matches!(test, Condition::Chance(_)))
}

pub(super) fn has_test(condition: &Condition, is_wanted: impl Fn(&Condition) -> bool) -> bool {
    let mut found = false;
    condition.for_each_test(&mut |test| found |= is_wanted(test));
    found
}
