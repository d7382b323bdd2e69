//! Carries out a plan in the real game: walks to where each errand is, and does it if it can.

mod carrying;
mod walking;

use rustc_hash::FxHashMap;

use super::Puzzle;
use super::budget::Allowance;
use super::moves::Move;
use super::puzzle::rolls_dice;
use super::relaxed::{Deed, Errand, Plan};
use super::run::{Run, is_hurt};
use super::shape::Shape;
use crate::adventure::{Action, Attempt, Place, State, View};
use crate::world::{Area, Arena, DirectionId, RoomId, ThingId, Verb};

/// After this many errands have failed, a plan is out of date.
const MOST_FAILURES: usize = 8;
const MOST_DETOURS: usize = 6;
const MOST_VENUES: usize = 3;
/// How often to do what works only by chance.
const MOST_TRIES: usize = 1000;
const MOST_RESTS: usize = 50;
const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 16;

pub(super) struct Runner<'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    pub(super) allowance: Allowance,
    /// Whether to heal before meeting a monster.
    pub(super) is_careful: bool,
    keepsakes: Vec<ThingId>,
    /// What each key opens.
    locks: FxHashMap<ThingId, Vec<ThingId>>,
    /// For each room, the search that last reached it, and by which exit.
    trails: Arena<RoomId, (u32, Option<(RoomId, DirectionId)>)>,
    searches: u32,
}

impl<'p, 'w> Runner<'p, 'w> {
    pub(super) fn new(puzzle: &'p Puzzle<'w>, allowance: Allowance) -> Runner<'p, 'w> {
        let trails = puzzle.world.rooms.map(|_| (0, None));
        let mut locks: FxHashMap<ThingId, Vec<ThingId>> = FxHashMap::default();
        for (lock, thing) in puzzle.world.things.iter() {
            if let Some(key) = thing.key() {
                locks.entry(key).or_default().push(lock);
            }
        }
        Runner {
            puzzle,
            allowance,
            is_careful: false,
            keepsakes: Vec::new(),
            locks,
            trails,
            searches: 0,
        }
    }

    pub(super) fn has_time(&self) -> bool {
        self.puzzle.has_left(self.allowance)
    }

    /// Does the errands that can be done, and says whether all could. It never loses the game.
    pub(super) fn follow(&mut self, run: &mut Run, plan: &Plan, errands: &[Errand]) -> bool {
        self.keepsakes.clone_from(&plan.keepsakes);
        let mut failures = 0;
        for (position, errand) in errands.iter().enumerate() {
            if run.is_over() || failures == MOST_FAILURES || !self.has_time() {
                return false;
            }
            if self.can_wait(run, errand, &errands[position + 1..]) {
                continue;
            }
            let before = run.checkpoint();
            if !self.attend_to(run, errand) {
                run.rewind(self.puzzle, &before);
                failures += 1;
            } else if let Some(delivered) = errand.handles(&[Verb::PUT, Verb::GIVE]) {
                self.keepsakes.retain(|&keepsake| keepsake != delivered);
            }
        }
        failures == 0
    }

    /// Whether the errand is to take what does not fit yet, and what a later delivery will fetch.
    fn can_wait(&self, run: &Run, errand: &Errand, later: &[Errand]) -> bool {
        errand
            .handles(&[Verb::TAKE])
            .filter(|_| errand.rule.is_none())
            .is_some_and(|thing| {
                !carrying::fits(View::new(self.puzzle.world, &run.state), thing)
                    && later
                        .iter()
                        .any(|other| other.handles(&[Verb::PUT, Verb::GIVE]) == Some(thing))
            })
    }

    fn attend_to(&mut self, run: &mut Run, errand: &Errand) -> bool {
        let world = self.puzzle.world;
        let is_venue = |room: RoomId| match errand.venue {
            Some(Area::Room(venue)) => venue == room,
            Some(Area::Region(region)) => world.regions[region].contains(room),
            None => true,
        };
        match errand.deed {
            Deed::Arrive => {
                (errand.rule.is_none() && is_venue(run.room()))
                    || self.walk(run, true, |_, room| is_venue(room))
            }
            Deed::Defeat(monster) => {
                let is_dead = |run: &Run| run.state.thing(monster).dead;
                is_dead(run)
                    || (self.walk(run, false, |state, room| {
                        state.monster_in(room) == Some(monster)
                    }) && (is_dead(run)
                        || (self.survives(run, Move::on(Verb::ATTACK, monster)) && is_dead(run))))
            }
            Deed::Do(shape) => match shape.thing() {
                Some(thing) if shape.verb == Some(Verb::TAKE) && errand.rule.is_none() => {
                    self.fetch(run, thing)
                }
                _ => self.go_and_do(run, errand, shape, is_venue),
            },
        }
    }

    fn go_and_do(
        &mut self,
        run: &mut Run,
        errand: &Errand,
        shape: Shape,
        is_venue: impl Fn(RoomId) -> bool,
    ) -> bool {
        let world = self.puzzle.world;
        if errand
            .handles(&[Verb::PUT, Verb::GIVE])
            .is_some_and(|thing| {
                !run.state.is_carried(thing) && !self.fetch(run, thing) && errand.rule.is_none()
            })
        {
            return false;
        }
        let mut tried = Vec::new();
        while tried.len() < MOST_VENUES {
            let will_do = |state: &State, room: RoomId| {
                let is_there = |thing| {
                    state.is_carried(thing) || View::new(world, state).is_in_room(thing, room)
                };
                is_venue(room) && !tried.contains(&room) && shape.things().all(is_there)
            };
            let before = run.checkpoint();
            let mut portables = shape
                .things()
                .filter(|&thing| world.things[thing].is_portable());
            if !(self.walk(run, false, will_do)
                || (portables.all(|thing| self.fetch(run, thing))
                    && self.walk(run, false, will_do)))
            {
                return false;
            }
            if run.is_over() || self.do_here(run, errand, shape) {
                return true;
            }
            tried.push(run.room());
            run.rewind(self.puzzle, &before);
        }
        false
    }

    fn do_here(&mut self, run: &mut Run, errand: &Errand, shape: Shape) -> bool {
        let puzzle = self.puzzle;
        if let (Some(Verb::TAKE), Some(thing)) = (shape.verb, shape.thing()) {
            self.make_room_for(run, thing);
        }
        let moves = puzzle.moves_like(&run.state, shape);
        let condition = errand
            .rule
            .and_then(|rule| puzzle.world.rules[rule].condition.as_ref());
        let is_worth_a_try = |run: &Run| {
            let view = View {
                noun: shape.thing(),
                ..View::new(puzzle.world, &run.state)
            };
            condition.is_some_and(|condition| rolls_dice(condition) && view.can_be(condition, true))
        };
        let before = run.checkpoint();
        for played in moves.into_iter().take_while(|_| self.has_time()) {
            for _ in 0..MOST_TRIES {
                let Some(happenings) = run.play(puzzle, played) else {
                    break;
                };
                let worked = errand
                    .rule
                    .map_or(happenings.attempt == Some(Attempt::Done), |rule| {
                        happenings.rules.contains(&rule)
                    });
                if puzzle.is_won(&run.state) || (worked && !run.is_over()) {
                    return true;
                }
                if !is_worth_a_try(run) || !self.has_time() {
                    break;
                }
            }
            run.rewind(puzzle, &before);
        }
        false
    }

    /// Plays a move, unless it cannot be played or loses the game.
    fn survives(&self, run: &mut Run, played: Move) -> bool {
        let before = run.checkpoint();
        let survives = run.play(self.puzzle, played).is_some()
            && (!run.is_over() || self.puzzle.is_won(&run.state));
        if !survives {
            run.rewind(self.puzzle, &before);
        }
        survives
    }

    fn heal(&self, run: &mut Run) {
        let world = self.puzzle.world;

        for _ in 0..MOST_RESTS {
            let may_rest = world.player.rest > 0
                && View::new(world, &run.state).allows(Action::bare(Verb::REST));
            if !(is_hurt(&run.state) && may_rest && self.survives(run, Move::bare(Verb::REST))) {
                break;
            }
        }
        for thing in Vec::from_iter(run.state.things_at(Place::Player)) {
            if is_hurt(&run.state) && world.things[thing].heals.is_some() && self.has_time() {
                self.survives(run, Move::on(Verb::USE, thing));
            }
        }
    }
}
