//! Looks for dead ends where they usually are, in a world with too many situations to try them all.
//!
//! It makes the mistakes that players make: [`rushing`] from the start, and [`straying`] from the
//! walkthrough. One is reported only if the kinder game proves it fatal, in the layout of a known win.

mod rushing;
mod straying;

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::budget::{Allowance, MILLION};
use super::dead_ends::{Mistake, Register, Way};
use super::moves::Move;
use super::planner::Planner;
use super::run::Run;
use super::shortening::shorten;
use super::terrain::Terrain;
use crate::adventure::Action;
use crate::world::{Exit, RoomId, Verb};

pub(super) struct Prober<'a, 'p, 'w> {
    pub(super) puzzle: &'p Puzzle<'w>,
    pub(super) planner: &'a mut Planner<'p, 'w>,
    pub(super) register: &'a mut Register,
    /// A run that wins, so that its layout is known to be winnable.
    pub(super) win: &'a Run,
    pub(super) allowance: Allowance,
}

impl Prober<'_, '_, '_> {
    /// Each kind of probe gets this much work.
    pub(super) fn probe(&mut self, terrain: &Terrain, work: usize) {
        let one_way = one_way_exits(self.puzzle, terrain);
        let probes: [&dyn Fn(&mut Self); 6] = [
            &|prober| {
                one_way
                    .iter()
                    .for_each(|&(from, exit)| _ = prober.walk_into(from, exit, false))
            },
            &Self::rush_to_rules,
            &Self::give_things_away,
            &|prober| prober.leave_things_behind(&one_way),
            &Self::set_off_rules,
            &Self::dawdle,
        ];
        let whole = self.allowance;
        for probe in probes {
            self.allowance = self.puzzle.allow_within(work, whole);
            if self.has_time() {
                probe(self);
            }
        }
    }

    fn has_time(&self) -> bool {
        self.puzzle.has_left(self.allowance) && !self.register.is_full()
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

    /// The run up to its fatal move, and the way in which that goes wrong.
    fn up_to_the_mistake(&self, lost: &Run) -> Option<(Run, Way)> {
        let puzzle = self.puzzle;
        let mut run = self.last_hope(lost)?;
        let (played, idling) = (lost.moves[run.moves.len()], puzzle.idle_move());
        let mut idler = run.fork(puzzle);
        idler.play(puzzle, idling);
        let is_too_late = puzzle.relevance.time
            && puzzle.is_hopeless(&idler.state)
            && puzzle.mistake(run.state.clone(), idling) == Mistake::Dawdling;
        let mistake = if is_too_late {
            Mistake::Dawdling
        } else {
            puzzle.mistake(run.state.clone(), played)
        };
        run.play(puzzle, played)?;
        let way = puzzle.way(mistake, &run.state);
        Some((run, way))
    }

    /// Finds by halving a start of the run that has hope, and none after the next move.
    fn last_hope(&self, lost: &Run) -> Option<Run> {
        let puzzle = self.puzzle;
        let mut run = puzzle.start(lost.seed);
        let mut fatal_within = lost.moves.len();
        if fatal_within == 0 || puzzle.is_hopeless(&run.state) {
            return None;
        }
        // The last move is the usual culprit, so the first cut is just before it.
        let mut cut = fatal_within - 1;
        while run.moves.len() + 1 < fatal_within {
            puzzle.budget().check()?;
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
        Some(run)
    }
}

/// The exits between districts that have no sure way straight back.
fn one_way_exits<'w>(puzzle: &Puzzle<'w>, terrain: &Terrain) -> Vec<(RoomId, &'w Exit)> {
    let world = puzzle.world;
    let mut borders = terrain.borders(world);
    let sure = borders
        .iter()
        .filter(|(_, exit)| exit.condition().is_none());
    let sure: FxHashSet<(RoomId, RoomId)> = sure.map(|&(from, exit)| (from, exit.to)).collect();
    borders.retain(|&(from, exit)| {
        world.rooms[exit.to].ending.is_none() && !sure.contains(&(exit.to, from))
    });
    borders
}
