//! Makes a run shorter: leaves out what it can do without, and puts the rest in a better order.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Puzzle;
use super::budget::Allowance;
use super::errands::Runner;
use super::moves::Move;
use super::run::Run;
use crate::adventure::Attempt;
use crate::world::{Adventure, Arena, RoomId};

/// With more stops times rooms than this, a run is left as it is.
const LARGEST_TABLE: usize = 100_000;
/// How many stops in a row are left out, or moved, together.
const LONGEST_STRETCH: usize = 4;

/// A move that is more than a step on the way, and where it is made.
#[derive(Clone, Copy)]
struct Stop {
    room: RoomId,
    played: Move,
    /// Whether the game let it through, so that a refusal now means that something is missing.
    worked: bool,
}

struct Shortener<'a, 'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    runner: Runner<'p, 'w>,
    start: Run,
    best: Run,
    stops: Vec<Stop>,
    will_do: &'a dyn Fn(&Run) -> bool,
    distances: FxHashMap<RoomId, Arena<RoomId, i64>>,
}

/// A run with the same seed of which `will_do` is still true.
pub(super) fn shorten(
    puzzle: &Puzzle<'_>,
    run: Run,
    will_do: &dyn Fn(&Run) -> bool,
    allowance: Allowance,
) -> Run {
    let start = puzzle.start(run.seed);
    let fewest_stops = run
        .moves
        .iter()
        .filter(|played| played.action().direction().is_none())
        .count();
    let is_too_large = |stops: usize| (stops + 1) * puzzle.world.rooms.len() > LARGEST_TABLE;
    if is_too_large(fewest_stops) || !puzzle.has_left(allowance) {
        return run;
    }
    let stops = stops_of(puzzle, start.fork(puzzle), &run.moves);
    if is_too_large(stops.len()) {
        return run;
    }
    let runner = Runner::new(puzzle, allowance);
    let mut shortener = Shortener {
        puzzle,
        runner,
        start,
        best: run,
        stops,
        will_do,
        distances: FxHashMap::default(),
    };
    shortener.try_stops(shortener.stops.clone());
    while shortener.leave_out() | shortener.reorder() {}
    shortener.best
}

fn stops_of(puzzle: &Puzzle<'_>, mut run: Run, moves: &[Move]) -> Vec<Stop> {
    let mut stops = Vec::new();
    for (position, &played) in moves.iter().enumerate() {
        let room = run.room();
        let exit = played
            .action()
            .direction()
            .and_then(|direction| puzzle.world.rooms[room].exit(direction));
        let happenings = run.play(puzzle, played).unwrap_or_default();
        let is_plain = exit.is_some_and(|exit| {
            let has_effects = exit
                .long_form
                .as_ref()
                .is_some_and(|long| !long.effects.is_empty());
            exit.to == run.room() && !has_effects && !puzzle.relevance.visits[exit.to]
        });
        if !is_plain
            || happenings.fought
            || happenings.acting_rule(puzzle).is_some()
            || position + 1 == moves.len()
        {
            stops.push(Stop {
                room,
                played,
                worked: happenings.attempt != Some(Attempt::Refused),
            });
        }
    }
    stops
}

impl Shortener<'_, '_, '_> {
    fn has_time(&self) -> bool {
        self.runner.has_time()
    }

    /// Keeps these stops if they make a shorter run that will do, or one as short with fewer stops.
    fn try_stops(&mut self, stops: Vec<Stop>) -> bool {
        let mut run = self.start.fork(self.puzzle);
        let longest = self.best.moves.len()
            - usize::from(stops.len() == self.stops.len() && !self.best.moves.is_empty());
        let is_played = stops.iter().all(|stop| {
            run.is_over()
                || (self
                    .runner
                    .walk(&mut run, false, |_, room| room == stop.room)
                    && run
                        .play(self.puzzle, stop.played)
                        .is_some_and(|happenings| {
                            !stop.worked || happenings.attempt != Some(Attempt::Refused)
                        })
                    && run.moves.len() <= longest)
        });
        let is_better = is_played && (self.will_do)(&run);
        if is_better {
            (self.best, self.stops) = (run, stops);
        }
        is_better
    }

    fn leave_out(&mut self) -> bool {
        let mut has_improved = false;
        for length in 1..=LONGEST_STRETCH {
            // From the end, since what comes later is what needs the rest.
            for end in (length..=self.stops.len()).rev() {
                if end <= self.stops.len() && self.has_time() {
                    has_improved |=
                        self.try_stops([&self.stops[..end - length], &self.stops[end..]].concat());
                }
            }
        }
        has_improved
    }

    fn reorder(&mut self) -> bool {
        let mut has_improved = false;
        for length in (1..=LONGEST_STRETCH).rev() {
            for end in length..self.stops.len() {
                has_improved |= self.has_time() && self.move_stretch(end - length, end);
            }
        }
        has_improved
    }

    /// Tries the stretch at each place where the map says that it would save walking.
    fn move_stretch(&mut self, start: usize, end: usize) -> bool {
        let stretch = self.stops[start..end].to_vec();
        let rest = [&self.stops[..start], &self.stops[end..]].concat();
        let mut detour_at = |position: usize| {
            let before = position
                .checked_sub(1)
                .map_or(self.start.room(), |earlier| rest[earlier].room);
            let (first, last, after) = (
                stretch[0].room,
                stretch[stretch.len() - 1].room,
                rest[position].room,
            );
            self.distance(before, first) + self.distance(last, after) - self.distance(before, after)
        };
        let mut places: Vec<(i64, usize)> = (0..rest.len())
            .map(|position| (detour_at(position), position))
            .collect();
        let now = places[start].0;
        places.retain(|&(detour, _)| detour < now);
        places.sort_unstable_by_key(|&(detour, position)| (detour, position.abs_diff(start)));
        // Neighbouring places in one room mostly fail for the same reason.
        places.dedup_by_key(|&mut (detour, position)| {
            (detour, rest[position].room, position < start)
        });
        places.iter().any(|&(_, position)| {
            self.has_time()
                && self.try_stops([&rest[..position], &stretch, &rest[position..]].concat())
        })
    }

    fn distance(&mut self, from: RoomId, to: RoomId) -> i64 {
        self.puzzle.spend(2);
        self.distances
            .entry(from)
            .or_insert_with(|| distances_from(self.puzzle.world, from))[to]
    }
}

/// With every door open.
fn distances_from(world: &Adventure, start: RoomId) -> Arena<RoomId, i64> {
    let far = world.rooms.len() as i64;
    let mut distances = world.rooms.map(|_| far);
    distances[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(room) = queue.pop_front() {
        for exit in &world.rooms[room].exits {
            if distances[exit.to] == far {
                distances[exit.to] = distances[room] + 1;
                queue.push_back(exit.to);
            }
        }
    }
    distances
}
