//! Puts the methods to work, the cheapest first, until every question is answered or time is up.

mod everything;
mod other_layouts;

use super::dead_ends::Register;
use super::exhaustive::Findings;
use super::forgiving::{Forgiveness, forgiveness};
use super::graph::{Graph, Prospect};
use super::layouts::{Draws, Healths};
use super::planner::Planner;
use super::probing::Prober;
use super::puzzle::{Allowance, MILLION};
use super::relaxed::Moment;
use super::replay::script_of;
use super::run::Run;
use super::shortening::shorten;
use super::snapshot::Wounds;
use super::terrain::Terrain;
use super::{Coverage, LosingLayout, Puzzle, Solution};
use crate::adventure::{Layout, State};
use crate::diagnostic::{Quoted, joined};
use crate::dice::Dice;
use crate::world::ThingId;

// The share of the time at which each stage stops, so that the later ones get their turn.
const END_OF_FIRST_LOOK: f64 = 0.3;
const END_OF_EXPLORING: f64 = 0.6;
const END_OF_LOOKING_HARDER: f64 = 0.9;
const END: f64 = 1.0;

/// With an estimate of more situations than this, trying them all is only given a brief chance.
const HOPELESSLY_MANY: f64 = 1e12;
const FEW: f64 = 20_000.0;
/// About what a dash through a small world takes.
const WORK_FOR_A_SEED: usize = 2000;
const TURNS_OF_A_BRIEF_CHANCE: usize = 100_000;
/// How many layouts are played when there are too many to go through.
const LAYOUTS_SAMPLED: usize = 100;
const MOST_LAYOUTS_PLAYED: f64 = 5000.0;
const DICE_TRIED_ON_A_LAYOUT: u64 = 30;

pub(super) struct Inquiry<'p, 'w> {
    puzzle: &'p Puzzle<'w>,
    planner: Planner<'p, 'w>,
    /// The run behind the walkthrough, which is worded last.
    win: Option<Run>,
    register: Register,
    solution: Solution,
}

impl<'p, 'w> Inquiry<'p, 'w> {
    pub(super) fn new(puzzle: &'p Puzzle<'w>) -> Inquiry<'p, 'w> {
        let (register, solution) = Default::default();
        Inquiry {
            puzzle,
            planner: Planner::new(puzzle),
            win: None,
            register,
            solution,
        }
    }

    pub(super) fn conclude(mut self) -> Solution {
        let puzzle = self.puzzle;
        let undrawn = puzzle.undrawn_state();
        let best = puzzle.outlook(&undrawn, Moment::BestLayout);
        if !best.may_win() {
            return Solution {
                obstacle: Some(best.obstacle().sentence),
                coverage: Coverage::Complete,
                ..self.solution
            };
        }
        let terrain = Terrain::of(puzzle.world);
        let forgiveness = forgiveness(puzzle, &terrain, &best);
        let is_small = self.estimate() * Draws::of(puzzle, Healths::Least).count() <= FEW;
        // Trying everything in a small world is quicker than guessing well.
        let (work, seeds_searched) = if is_small {
            (WORK_FOR_A_SEED, 0)
        } else {
            (4 * MILLION, 4)
        };
        self.look_for_win(work, seeds_searched, END_OF_FIRST_LOOK);
        self.use_forgiveness(forgiveness.as_ref());
        if !self.are_layouts_settled() && !is_small {
            self.look_for_losing_layout(&terrain);
        }
        if !self.are_layouts_settled() || self.solution.coverage != Coverage::Complete {
            self.try_everything();
        }
        if self.win.is_none() && self.solution.obstacle.is_none() {
            self.look_harder_for_win();
            self.use_forgiveness(forgiveness.as_ref());
        }
        if self.win.is_some() && !self.are_layouts_settled() {
            self.play_other_layouts();
        }
        if self.solution.coverage == Coverage::Partial {
            let work = self.scaled(4 * MILLION, 10);
            self.with_prober(usize::MAX, |prober| prober.probe(&terrain, work));
        }
        Solution {
            dead_ends: self.register.into_list(),
            ..self.solution
        }
    }

    /// Some work, and in a large world enough for this many looks at all of it.
    fn scaled(&self, work: usize, looks: usize) -> usize {
        let generosity = if self.puzzle.budget().is_thorough {
            20
        } else {
            1
        };
        generosity * work.max(2 * looks * self.puzzle.net.size())
    }

    fn are_layouts_settled(&self) -> bool {
        self.win.is_some()
            && (self.solution.wins_every_layout || self.solution.losing_layout.is_some())
    }

    fn with_prober<T>(
        &mut self,
        work: usize,
        probe: impl FnOnce(&mut Prober<'_, 'p, 'w>) -> T,
    ) -> Option<T> {
        let (puzzle, allowance) = (self.puzzle, self.puzzle.allow(work, END));
        let win = self.win.as_ref()?;
        Some(probe(&mut Prober {
            puzzle,
            planner: &mut self.planner,
            register: &mut self.register,
            win,
            allowance,
        }))
    }

    /// Keeps a win if it is the first, or has the seed that was asked for, or is shorter.
    fn offer_win(&mut self, run: Run) {
        let puzzle = self.puzzle;
        let run = shorten(
            puzzle,
            run,
            &|run| puzzle.is_won(&run.state),
            puzzle.allow(20 * MILLION, END),
        );
        let is_better_than = |known: &Run| match run.seed == known.seed {
            true => run.moves.len() < known.moves.len(),
            false => run.seed == puzzle.question.first_seed,
        };
        if self.win.as_ref().is_none_or(is_better_than)
            && let Some(script) = script_of(puzzle, &run)
        {
            (self.solution.walkthrough, self.win) = (Some(script), Some(run));
            (self.solution.layouts_tried, self.solution.layouts_won) = (1, 1);
            self.solution.wins_every_layout |= Draws::of(puzzle, Healths::All).count() == 1.0;
        }
    }

    /// Searches the first few seeds with this much work each, and dashes through many more.
    fn look_for_win(&mut self, work: usize, seeds_searched: usize, share_of_time: f64) {
        let puzzle = self.puzzle;
        let dash = self.scaled(work, 500);
        let whole = puzzle.allow(dash.saturating_mul(1 + 2 * seeds_searched), share_of_time);
        let mut searches_left = seeds_searched;
        for seed in puzzle.seeds().take(work / WORK_FOR_A_SEED) {
            let start = puzzle.start(seed);
            let mut found = self.planner.dash(&start, puzzle.allow_within(dash, whole));
            if found.is_none()
                && searches_left > 0
                && !start.is_over()
                && !puzzle.is_hopeless(&start.state)
            {
                searches_left -= 1;
                found = self
                    .planner
                    .search(&start, puzzle.allow_within(work, whole));
            }
            found.into_iter().for_each(|run| self.offer_win(run));
            if self.win.is_some() || !puzzle.has_left(whole) {
                return;
            }
        }
    }

    fn look_harder_for_win(&mut self) {
        for round in 1..8 {
            if self.win.is_none() && (self.puzzle.budget().used)() < END_OF_LOOKING_HARDER {
                self.look_for_win(
                    (4 * MILLION).saturating_mul(1 << (2 * round)),
                    2,
                    END_OF_LOOKING_HARDER,
                );
            }
        }
    }

    fn use_forgiveness(&mut self, forgiveness: Option<&Forgiveness<'w>>) {
        let Some(forgiveness) = forgiveness.filter(|_| self.win.is_some()) else {
            return;
        };
        self.solution.wins_every_layout |= forgiveness.layouts_are_alike;
        let (work, any_seed_wins) = (
            self.scaled(20 * MILLION, 200),
            self.solution.wins_every_layout,
        );
        let shows_all = self.with_prober(work, |prober| {
            let traps = forgiveness.traps.iter();
            traps.fold(true, |shows_all, &(from, exit)| {
                prober.walk_into(from, exit, any_seed_wins) & shows_all
            })
        });
        if shows_all == Some(true) {
            self.solution.coverage = self.solution.coverage.max(forgiveness.coverage);
        }
    }
}
