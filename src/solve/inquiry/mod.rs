//! Puts the methods to work, the cheapest first, until every question is answered or time is up.

mod everything;
mod other_layouts;
mod wins;

use super::budget::{Allowance, MILLION};
use super::dead_ends::Register;
use super::exhaustive::{Findings, Graph, Prospect, Thrift};
use super::forgiving::{Forgiveness, forgiveness};

use super::layouts::{Draws, Healths};
use super::planner::Planner;
use super::probing::Prober;
use super::relaxed::Moment;
use super::replay::script_of;
use super::run::Run;
use super::shortening::shorten;
use super::snapshot::Wounds;
use super::terrain::Terrain;
use super::{Coverage, Limit, LosingLayout, Puzzle, Solution};
use crate::adventure::{Layout, State};
use crate::diagnostic::{Quoted, joined};
use crate::dice::Dice;
use crate::world::ThingId;

// The share of the time at which each stage stops, so that the later ones get their turn.
const END_OF_FIRST_LOOK: f64 = 0.3;
const END_OF_EXPLORING: f64 = 0.6;
const END_OF_LOOKING_HARDER: f64 = 0.9;
const END: f64 = 1.0;

/// With no more situations than this, trying them all is quicker than guessing well.
const FEW: f64 = 20_000.0;
/// How many layouts are looked at when there are too many to go through.
const LAYOUTS_SAMPLED: usize = 100;
/// How many times more work is done when the budget was asked for.
const THOROUGHNESS: usize = 20;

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
        if best.may_win() {
            let terrain = Terrain::of(puzzle.world);
            self.search(&terrain, forgiveness(puzzle, &terrain, &best).as_ref());
        } else {
            self.record_obstacle(best.obstacle());
        }
        Solution {
            dead_ends: self.register.into_list(puzzle),
            ..self.solution
        }
    }

    fn search(&mut self, terrain: &Terrain, forgiveness: Option<&Forgiveness<'w>>) {
        let is_small = self.estimate(Healths::Least) <= FEW;
        self.look_for_win(is_small);
        self.use_forgiveness(forgiveness);
        if !self.are_layouts_settled() && !is_small {
            self.look_for_losing_layout(terrain);
        }
        if self.is_undecided()
            && !is_small
            && let Some(thrift) = Thrift::of(self.puzzle)
        {
            self.try_everything(Some(&thrift));
        }
        if !self.is_all_answered() {
            self.try_everything(None);
        }
        if self.is_undecided() {
            self.look_harder_for_win();
            self.use_forgiveness(forgiveness);
        }
        if self.win.is_some() && !self.are_layouts_settled() {
            self.play_other_layouts();
        }
        if self.solution.coverage == Coverage::Partial {
            let work = self.scaled(4 * MILLION, 10);
            self.with_prober(usize::MAX, |prober| prober.probe(terrain, work));
        }
        self.solution.suspects = self.is_undecided().then(|| self.puzzle.suspects());
    }

    /// With no win there is no dead end either.
    fn record_obstacle(&mut self, obstacle: String) {
        (self.solution.obstacle, self.solution.coverage) = (Some(obstacle), Coverage::Complete);
    }

    fn is_undecided(&self) -> bool {
        self.win.is_none() && self.solution.obstacle.is_none()
    }

    fn is_all_answered(&self) -> bool {
        self.solution.obstacle.is_some()
            || (self.are_layouts_settled() && self.solution.coverage == Coverage::Complete)
    }

    /// Some work, and in a large world enough for this many looks at all of it.
    fn scaled(&self, work: usize, looks: usize) -> usize {
        let generosity = if self.puzzle.budget().is_thorough {
            THOROUGHNESS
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

    /// A forgiving world has no dead ends but its traps, so it is settled once each has been shown.
    fn use_forgiveness(&mut self, forgiveness: Option<&Forgiveness<'w>>) {
        let Some(forgiveness) = forgiveness.filter(|_| self.win.is_some()) else {
            return;
        };
        self.solution.wins_every_layout |= forgiveness.layouts_are_alike;
        let any_seed_wins = self.solution.wins_every_layout;
        let shown = self.with_prober(self.scaled(20 * MILLION, 200), |prober| {
            let traps = forgiveness.traps.iter();
            traps
                .filter(|&&(from, exit)| prober.walk_into(from, exit, any_seed_wins))
                .count()
        });
        if shown == Some(forgiveness.traps.len()) {
            self.solution.coverage = self.solution.coverage.max(forgiveness.coverage);
        }
    }
}
