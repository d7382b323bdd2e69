//! The search for a walkthrough.

use super::*;

/// About what a dash through a small world takes.
const WORK_FOR_A_SEED: usize = 2000;
const WORK_OF_A_FIRST_LOOK: usize = 4 * MILLION;
const ROUNDS_OF_LOOKING_HARDER: usize = 7;

impl Inquiry<'_, '_> {
    pub(super) fn look_for_win(&mut self, is_small: bool) {
        let (work, seeds_searched) = if is_small {
            (WORK_FOR_A_SEED, 0)
        } else {
            (WORK_OF_A_FIRST_LOOK, 4)
        };
        self.try_seeds(work, seeds_searched, END_OF_FIRST_LOOK);
    }

    /// Tries again and again, with four times the work each time.
    pub(super) fn look_harder_for_win(&mut self) {
        for round in 1..=ROUNDS_OF_LOOKING_HARDER {
            if self.win.is_none() {
                let work = WORK_OF_A_FIRST_LOOK.saturating_mul(1 << (2 * round));
                self.try_seeds(work, 2, END_OF_LOOKING_HARDER);
            }
        }
    }

    /// Searches the first few seeds with this much work each, and dashes through many more.
    fn try_seeds(&mut self, work: usize, mut searches_left: usize, share_of_time: f64) {
        let puzzle = self.puzzle;
        let dash = self.scaled(work, 500);
        let whole = puzzle.allow(dash.saturating_mul(1 + 2 * searches_left), share_of_time);
        for seed in puzzle.seeds().take(work / WORK_FOR_A_SEED) {
            if self.win.is_some() || !puzzle.has_left(whole) {
                return;
            }
            let start = puzzle.start(seed);
            // In a vast world the first dash is most of the job, and stopping it would waste it.
            let allowance = if seed == puzzle.question.first_seed {
                puzzle.allow(dash, END_OF_EXPLORING.max(share_of_time))
            } else {
                puzzle.allow_within(dash, whole)
            };
            let mut found = self.planner.dash(&start, allowance);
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
            if let Some(run) = found {
                self.offer_win(run);
            }
        }
    }

    /// Keeps a win if it is the first, or has the seed that was asked for, or is shorter.
    pub(super) fn offer_win(&mut self, run: Run) {
        let puzzle = self.puzzle;
        let run = shorten(
            puzzle,
            run,
            &|run| puzzle.is_won(&run.state),
            puzzle.allow(20 * MILLION, END_OF_LOOKING_HARDER),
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
}
