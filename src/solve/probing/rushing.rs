//! Mistakes that are made by going straight for them, with nothing in hand that they do not need.

use super::*;
use crate::solve::relaxed::{Errand, Moment, Net, Node};
use crate::solve::shape::{Shape, shapes};
use crate::world::{Area, Noun, RuleId, ThingId, Timing};

/// How many seeds get a try at reaching a trap, since a monster may be in the way.
const SEEDS_FOR_A_TRAP: usize = 20;
const MOST_REPEATS: usize = 100;

impl Prober<'_, '_, '_> {
    /// Shows that an exit is a dead end, and says whether it could.
    pub(crate) fn walk_into(&mut self, from: RoomId, exit: &Exit, any_seed_wins: bool) -> bool {
        let last = Errand::action(Action::go(exit.direction), Some(Area::Room(from)));
        let others = self
            .puzzle
            .seeds()
            .take(if any_seed_wins { SEEDS_FOR_A_TRAP } else { 0 });
        [self.win.seed].into_iter().chain(others).any(|seed| {
            self.rush(seed, &[Net::arrival_in(exit.to)], Some(last));
            self.register
                .has_any_by(Mistake::Exit(from, exit.direction))
        })
    }

    pub(super) fn rush_to_rules(&mut self) {
        let puzzle = self.puzzle;
        for (rule, _) in puzzle.relevance.acting_rules() {
            self.rush(self.win.seed, &[puzzle.net.running_of(rule)], None);
        }
    }

    /// Hands each needed thing to each rule that takes any thing, and to each that waits for a gift,
    /// which is gone even if the rule changes nothing.
    pub(super) fn give_things_away(&mut self) {
        let (world, relevance) = (self.puzzle.world, &self.puzzle.relevance);
        let awaited = world
            .rules
            .values()
            .filter(|rule| rule.timing == Timing::After);
        for gift in awaited
            .flat_map(shapes)
            .filter(|shape| shape.verb == Some(Verb::GIVE))
        {
            self.hand_over(gift, None);
        }
        for (id, rule) in relevance.acting_rules() {
            for shape in
                shapes(rule).filter(|shape| shape.first.is_none() && shape.verb != Some(Verb::GO))
            {
                self.hand_over(shape, Some(id));
            }
        }
    }

    fn hand_over(&mut self, shape: Shape, rule: Option<RuleId>) {
        let net = &self.puzzle.net;
        let receiver = Vec::from_iter(shape.other().map(|other| net.sight_of(other)));
        let things = match shape.thing() {
            Some(named) => vec![named],
            None if self.has_time() => self.likely_losses(&receiver),
            None => Vec::new(),
        };
        for thing in things
            .into_iter()
            .filter(|&id| self.puzzle.relevance.needed[id])
        {
            let shape = Shape {
                first: Some(Noun::Thing(thing)),
                ..shape
            };
            let facts = [&[net.carrying_of(thing)], &receiver[..]].concat();
            self.rush(
                self.win.seed,
                &facts,
                Some(Errand {
                    rule,
                    ..Errand::action(shape, None)
                }),
            );
        }
    }

    /// The things that can be carried: first those that a win needs, and that have not done their job
    /// by the time that these facts hold.
    fn likely_losses(&self, facts: &[Node]) -> Vec<ThingId> {
        let (puzzle, start) = (self.puzzle, self.puzzle.start(self.win.seed));
        let outlook = puzzle.outlook(&start.state, Moment::InPlay);
        let [for_the_win, on_the_way] =
            [&[puzzle.net.goal], facts].map(|facts| outlook.plan(facts).keepsakes);
        let mut things = Vec::from_iter(puzzle.relevance.thing_ids());
        things.retain(|&id| puzzle.world.things[id].is_portable());
        things.sort_by_key(|id| {
            (
                for_the_win.binary_search(id).is_err(),
                on_the_way.binary_search(id).is_ok(),
            )
        });
        things
    }

    fn rush(&mut self, seed: u64, facts: &[Node], last: Option<Errand>) {
        if self.has_time() {
            let mut run = self.puzzle.start(seed);
            if self
                .planner
                .bring_about(&mut run, facts, last, self.allowance)
            {
                self.overdo(&mut run);
                self.consider(&run);
            }
        }
    }

    /// Repeats the last move for as long as it sets off a rule, as one who spends all their money.
    fn overdo(&self, run: &mut Run) {
        let Some(&last) = run
            .moves
            .last()
            .filter(|last| last.action().direction().is_none())
        else {
            return;
        };
        for _ in 0..MOST_REPEATS {
            let before = run.checkpoint();
            let has_acted = run
                .play(self.puzzle, last)
                .is_some_and(|happenings| happenings.acting_rule(self.puzzle).is_some());
            if !has_acted || !self.has_time() || run.is_over() {
                return run.rewind(self.puzzle, &before);
            }
        }
    }
}
