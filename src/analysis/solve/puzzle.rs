//! A question with all that every method needs to know about it, and the account of work done.

use std::cell::Cell;

use super::relaxed::Net;
use super::relevance::{Relevance, Role};
use super::shape::shapes;
use super::{Budget, Question};
use crate::adventure::{Action, Layout, State, View};
use crate::logic::{Condition, Ending};
use crate::world::{Adventure, Placement, Verb};

/// Work is counted in units of a few nanoseconds. Limits on it, unlike limits on time, give the
/// same answer on every machine.
pub(super) const MILLION: usize = 1_000_000;

pub(super) struct Puzzle<'w> {
    pub(super) question: &'w Question<'w>,
    pub(super) world: &'w Adventure,
    pub(super) relevance: Relevance<'w>,
    pub(super) net: Net,
    rules_watch_resting: bool,
    work: Cell<usize>,
}

/// When a piece of work has to stop.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    work: usize,
    share_of_time: f64,
}

impl<'w> Puzzle<'w> {
    pub(super) fn new(question: &'w Question<'w>) -> Puzzle<'w> {
        let world = question.adventure;
        let relevance = Relevance::of(world, question.goal);
        let rest = Action::bare(Verb::REST).into();
        let mut rules = world
            .rules
            .iter()
            .filter(|&(id, _)| relevance.rules[id] != Role::Idle);
        Puzzle {
            question,
            world,
            net: Net::of(world, &relevance, question.goal),
            rules_watch_resting: rules
                .any(|(_, rule)| shapes(rule).any(|shape| shape.overlaps(rest))),
            relevance,
            work: Cell::new(0),
        }
    }

    pub(super) fn budget(&self) -> Budget<'w> {
        self.question.budget
    }

    pub(super) fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    /// This much more work, but none once this share of the time is gone.
    pub(super) fn allow(&self, work: usize, share_of_time: f64) -> Allowance {
        Allowance {
            work: self.work.get().saturating_add(work),
            share_of_time,
        }
    }

    /// A part of another allowance.
    pub(super) fn allow_within(&self, work: usize, whole: Allowance) -> Allowance {
        Allowance {
            work: self.work.get().saturating_add(work).min(whole.work),
            ..whole
        }
    }

    pub(super) fn has_left(&self, allowance: Allowance) -> bool {
        self.work.get() < allowance.work && (self.budget().used)() < allowance.share_of_time
    }

    /// The seeds to try. One is enough in a world where chance decides nothing that matters.
    pub(super) fn seeds(&self) -> impl Iterator<Item = u64> + use<> {
        let relevance = &self.relevance;
        let is_drawn = |id| matches!(self.world.things[id].at, Placement::Random(_));
        let is_random = relevance.health
            || relevance.weight
            || relevance.thing_ids().any(is_drawn)
            || relevance
                .conditions
                .iter()
                .any(|condition| rolls_dice(condition));
        let first = self.question.first_seed;
        (0..if is_random { u64::MAX } else { 1 }).map(move |offset| first.wrapping_add(offset))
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

    pub(super) fn rules_watch_resting(&self) -> bool {
        self.rules_watch_resting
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

    /// The end of a sentence on what can keep a player from what is within reach of the kinder game.
    pub(super) fn suspects(&self) -> String {
        let relevance = &self.relevance;
        let suspects = [
            (relevance.health, "the player's health"),
            (relevance.weight, "what the bag holds"),
            (relevance.time, "the turns that it takes"),
        ];
        let suspects = suspects
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, name)| name.to_string());
        let suspects: Vec<String> = suspects
            .chain(["steps that rule each other out".to_owned()])
            .collect();
        format!(
            "; each step of a win is possible by itself, so look at {}",
            crate::diagnostic::joined(&suspects, "or")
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
    let mut found = false;
    condition.for_each_test(&mut |test| found |= matches!(test, Condition::Chance(_)));
    found
}
