//! Looks for dead ends where they usually are, in a world with too many situations to try them all.
//!
//! It makes the mistakes that players make, and reports one only if the kinder game proves it fatal.

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::dead_ends::{LONGEST_WAIT, Mistake, Register, Way};
use super::moves::Move;
use super::planner::Planner;
use super::puzzle::{Allowance, MILLION};
use super::relaxed::{Deed, Errand, Net, Node};
use super::relevance::Role;
use super::run::{Happenings, Run};
use super::shape::{Shape, shapes};
use super::shortening::shorten;
use super::terrain::{Terrain, ways_on};
use crate::adventure::{Action, Attempt, Place};
use crate::world::{Area, Exit, Noun, RoomId, Timing, Verb};

/// How many seeds get a try at reaching a trap, since a monster may be in the way.
const SEEDS_FOR_A_TRAP: usize = 20;
/// How far the walkthrough is followed after something was left behind.
const MOVES_AFTER_A_DROP: usize = 3;
const MOST_REPEATS: usize = 100;

pub(super) struct Prober<'a, 'p, 'w> {
    pub(super) puzzle: &'p Puzzle<'w>,
    pub(super) planner: &'a mut Planner<'p, 'w>,
    pub(super) register: &'a mut Register,
    /// A run that wins, so that its layout is known to be winnable.
    pub(super) win: &'a Run,
    pub(super) allowance: Allowance,
}

impl Prober<'_, '_, '_> {
    fn has_time(&self) -> bool {
        self.puzzle.has_left(self.allowance) && !self.register.is_full()
    }

    /// Shows that an exit is a dead end, and says whether it could.
    pub(super) fn walk_into(&mut self, from: RoomId, exit: &Exit, any_seed_wins: bool) -> bool {
        let deed = Deed::Do(Action::go(exit.direction).into());
        let last = Errand {
            deed,
            venue: Some(Area::Room(from)),
            rule: None,
        };
        let others = self
            .puzzle
            .seeds()
            .take(if any_seed_wins { SEEDS_FOR_A_TRAP } else { 0 });
        [self.win.seed].into_iter().chain(others).any(|seed| {
            self.rush(seed, Net::arrival_in(exit.to), Some(last));
            self.register
                .has_any_by(Mistake::Exit(from, exit.direction))
        })
    }

    /// Goes straight for a fact, with nothing in hand that it does not need.
    fn rush(&mut self, seed: u64, fact: Node, last: Option<Errand>) {
        if self.has_time() {
            let mut run = self.puzzle.start(seed);
            if self
                .planner
                .bring_about(&mut run, fact, last, self.allowance)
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
            if !has_acted || run.is_over() {
                return run.rewind(self.puzzle, &before);
            }
        }
    }

    /// Each kind of probe gets this much work.
    pub(super) fn probe(&mut self, terrain: &Terrain, work: usize) {
        let (puzzle, whole) = (self.puzzle, self.allowance);
        let world = puzzle.world;
        let leads_back = |from: RoomId, exit: &Exit| {
            ways_on(world, exit.to)
                .iter()
                .any(|back| back.to == from && back.condition().is_none())
        };
        let mut one_way = terrain.borders(world);
        one_way.retain(|&(from, exit)| {
            world.rooms[exit.to].ending.is_none() && !leads_back(from, exit)
        });
        self.allowance = puzzle.allow_within(work, whole);
        for &(from, exit) in &one_way {
            self.walk_into(from, exit, false);
        }
        self.allowance = puzzle.allow_within(work, whole);
        for (rule, _) in puzzle.relevance.acting_rules() {
            self.rush(self.win.seed, puzzle.net.running_of(rule), None);
        }
        self.allowance = puzzle.allow_within(work, whole);
        self.give_things_away();
        let risky: FxHashSet<(RoomId, Move)> = one_way
            .iter()
            .map(|&(from, exit)| (from, Move::Act(Action::go(exit.direction))))
            .collect();
        self.allowance = puzzle.allow_within(work, whole);
        self.stray(|prober, run, rest| prober.leave_things_behind(run, rest, &risky));
        self.allowance = puzzle.allow_within(work, whole);
        self.stray(|prober, run, _| prober.set_off_rules(run));
        if puzzle.relevance.time {
            self.allowance = puzzle.allow_within(work, whole);
            self.stray(|prober, run, _| prober.dawdle(run));
        }
    }

    /// Hands each needed thing to each rule that takes any thing, and to each that waits for a gift,
    /// which is gone even if the rule changes nothing.
    fn give_things_away(&mut self) {
        let (puzzle, relevance) = (self.puzzle, &self.puzzle.relevance);
        let awaited = puzzle
            .world
            .rules
            .values()
            .filter(|rule| rule.timing == Timing::After)
            .flat_map(shapes);
        let gifts = awaited
            .filter(|shape| shape.verb == Some(Verb::GIVE))
            .map(|shape| (shape, None));
        let acting = relevance
            .acting_rules()
            .flat_map(|(id, rule)| shapes(rule).map(move |shape| (shape, Some(id))));
        let needed: Vec<_> = relevance
            .thing_ids()
            .filter(|&id| relevance.needed[id] && puzzle.world.things[id].is_portable())
            .collect();
        for (shape, rule) in gifts.chain(
            acting.filter(|(shape, _)| shape.first.is_none() && shape.verb != Some(Verb::GO)),
        ) {
            for &thing in needed
                .iter()
                .filter(|&&thing| shape.thing().is_none_or(|named| named == thing))
            {
                let deed = Deed::Do(Shape {
                    first: Some(Noun::Thing(thing)),
                    ..shape
                });
                self.rush(
                    self.win.seed,
                    puzzle.net.carrying_of(thing),
                    Some(Errand {
                        deed,
                        venue: None,
                        rule,
                    }),
                );
            }
        }
    }

    /// Calls `detour` at each point of the win, with the moves that are still to come.
    fn stray(&mut self, mut detour: impl FnMut(&mut Self, &mut Run, &[Move])) {
        let (puzzle, moves) = (self.puzzle, &self.win.moves);
        let mut run = puzzle.start(self.win.seed);
        for (position, &played) in moves.iter().enumerate() {
            if !self.has_time() {
                return;
            }
            let before = run.checkpoint();
            detour(self, &mut run, &moves[position..]);
            run.rewind(puzzle, &before);
            run.play(puzzle, played);
        }
    }

    fn leave_things_behind(
        &mut self,
        run: &mut Run,
        rest: &[Move],
        risky: &FxHashSet<(RoomId, Move)>,
    ) {
        let (puzzle, before) = (self.puzzle, run.checkpoint());
        let room = &puzzle.world.rooms[run.room()];
        let exit = rest[0]
            .action()
            .direction()
            .and_then(|direction| room.exit(direction));
        let has_effects = exit
            .and_then(|exit| exit.long_form.as_ref())
            .is_some_and(|long| long.condition.is_some() || !long.effects.is_empty());
        let is_risky = risky.contains(&(run.room(), rest[0])) || room.dark.is_some() || has_effects;
        let sets_off_rule = run
            .play(puzzle, rest[0])
            .is_some_and(|happenings| happenings.acting_rule(puzzle).is_some());
        run.rewind(puzzle, &before);
        if !is_risky && !sets_off_rule {
            return;
        }
        for thing in Vec::from_iter(run.state.things_at(Place::Player)) {
            if puzzle.relevance.needed[thing] && self.has_time() {
                let moves = [Move::on(Verb::DROP, thing)]
                    .into_iter()
                    .chain(rest.iter().copied().take(MOVES_AFTER_A_DROP));
                self.play_short_of_the_end(run, moves);
                self.consider(run);
                run.rewind(puzzle, &before);
            }
        }
    }

    fn set_off_rules(&mut self, run: &mut Run) {
        let (puzzle, before) = (self.puzzle, run.checkpoint());
        let mut moves = Vec::new();
        puzzle.list_moves(&run.state, &mut moves);
        moves.retain(|played| {
            puzzle.relevance.may_trigger(played.action().into())
                || matches!(played.action().verb, Verb::GIVE | Verb::USE)
        });
        for played in moves {
            let changes_something = |happenings: Happenings| {
                happenings.acting_rule(puzzle).is_some()
                    || happenings.attempt == Some(Attempt::Done)
            };
            if self.has_time() && run.play(puzzle, played).is_some_and(changes_something) {
                self.consider(run);
            }
            run.rewind(puzzle, &before);
        }
    }

    fn dawdle(&mut self, run: &mut Run) {
        let puzzle = self.puzzle;
        let mut waited = 0;
        // A timer that runs shows itself in every turn, unless it goes by `turns`.
        let ticks = |run: &mut Run| {
            let before = run.checkpoint();
            let ticks = run
                .play(puzzle, puzzle.idle_move())
                .is_some_and(|happenings| {
                    happenings
                        .rules
                        .iter()
                        .any(|&rule| puzzle.relevance.rules[rule] == Role::Acts)
                        || puzzle.relevance.turns
                });
            if run.is_over() {
                run.rewind(puzzle, &before);
                return false;
            }
            ticks
        };
        while waited < LONGEST_WAIT && self.has_time() && ticks(run) {
            waited += 1;
        }
        if waited > 0 && !self.register.has_any_by(Mistake::Dawdling) {
            self.consider(run);
        }
    }

    fn play_short_of_the_end(&self, run: &mut Run, moves: impl Iterator<Item = Move>) {
        for played in moves {
            let before = run.checkpoint();
            if run.play(self.puzzle, played).is_none() || run.is_over() {
                return run.rewind(self.puzzle, &before);
            }
        }
    }

    /// Reports the run, up to its fatal move, if it is provably lost in a new way.
    fn consider(&mut self, run: &Run) {
        let puzzle = self.puzzle;
        let Some((run, way)) = puzzle
            .is_hopeless(&run.state)
            .then(|| self.up_to_the_mistake(run))
            .flatten()
        else {
            return;
        };
        if self.register.has(way) {
            return;
        }
        let goes_the_same_way = |shorter: &Run| {
            puzzle.is_hopeless(&shorter.state)
                && self
                    .up_to_the_mistake(shorter)
                    .is_some_and(|(_, other)| other == way)
        };
        let run = shorten(
            puzzle,
            run,
            &goes_the_same_way,
            puzzle.allow_within(2 * MILLION, self.allowance),
        );
        self.register.add(puzzle, way, &run);
    }

    /// Finds by halving a move before which there was hope, and after which there is none.
    fn up_to_the_mistake(&self, lost: &Run) -> Option<(Run, Way)> {
        let puzzle = self.puzzle;
        let mut run = puzzle.start(lost.seed);
        let mut fatal_within = lost.moves.len();
        if fatal_within == 0 || puzzle.is_hopeless(&run.state) {
            return None;
        }
        // The last move is the usual culprit, so the first cut is just before it.
        let mut cut = fatal_within - 1;
        while run.moves.len() + 1 < fatal_within {
            let before = run.checkpoint();
            for position in run.moves.len()..cut {
                run.play(puzzle, lost.moves[position])?;
            }
            if puzzle.is_hopeless(&run.state) {
                run.rewind(puzzle, &before);
                fatal_within = cut;
            }
            cut = run.moves.len().midpoint(fatal_within);
        }
        let played = lost.moves[run.moves.len()];
        let mut idler = run.fork(puzzle);
        idler.play(puzzle, puzzle.idle_move());
        let is_too_late = puzzle.relevance.time
            && puzzle.is_hopeless(&idler.state)
            && puzzle.mistake(run.state.clone(), puzzle.idle_move()) == Mistake::Dawdling;
        let mistake = if is_too_late {
            Mistake::Dawdling
        } else {
            puzzle.mistake(run.state.clone(), played)
        };
        run.play(puzzle, played)?;
        let lack = if is_too_late {
            None
        } else {
            puzzle.lack(&run.state)
        };
        Some((run, Way { mistake, lack }))
    }
}
