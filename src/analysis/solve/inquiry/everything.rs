//! Runs the exhaustive search, and takes its findings into the answer.

use super::*;

impl<'p, 'w> Inquiry<'p, 'w> {
    /// The exhaustive search: first as if the player were always rested, which is much smaller and
    /// usually settles everything, and then with every wound counted.
    pub(super) fn try_everything(&mut self) {
        let relevance = &self.puzzle.relevance;
        if relevance.health && !relevance.reads_health && !self.try_everything_with(Wounds::Ignored)
        {
            return;
        }
        self.try_everything_with(Wounds::Counted);
    }

    /// `true` if it finished, but left something open.
    pub(super) fn try_everything_with(&mut self, wounds: Wounds) -> bool {
        let puzzle = self.puzzle;
        let draws = Draws::of(
            puzzle,
            if wounds == Wounds::Counted {
                Healths::All
            } else {
                Healths::Least
            },
        );
        let (graph, is_whole) = self.explore(wounds, &draws);
        let findings = Findings {
            survey: graph.survey(),
            graph: &graph,
        };
        self.solution.situations = self.solution.situations.max(graph.explored());
        if findings.every_layout_is(&draws, Prospect::Lost) {
            (self.solution.obstacle, self.solution.coverage) =
                (Some(findings.obstacle()), Coverage::Complete);
            return false;
        }
        self.solution.has_lucky_win |= findings.some_layout_is(Prospect::Winnable);
        self.solution.wins_every_layout |=
            findings.every_layout_is(&Draws::of(puzzle, Healths::Least), Prospect::Winnable);
        let allowance = puzzle.allow(
            self.scaled(
                if self.win.is_some() {
                    MILLION
                } else {
                    100 * MILLION
                },
                0,
            ),
            END_OF_LOOKING_HARDER,
        );
        findings
            .win(allowance)
            .into_iter()
            .for_each(|run| self.offer_win(run));
        if self.solution.losing_layout.is_none() && findings.some_layout_is(Prospect::Lost) {
            self.record_losing_seed(
                findings.losing_seed(puzzle.allow(usize::MAX, END_OF_LOOKING_HARDER)),
            );
        }
        let seed = self.win.as_ref().map(|win| win.seed);
        let shows_all =
            findings.report_dead_ends(&mut self.register, seed, puzzle.allow(usize::MAX, END));
        if is_whole && findings.survey.is_certain() {
            let coverage = if shows_all {
                Coverage::Complete
            } else {
                Coverage::AllButUnshown
            };
            self.solution.coverage = self.solution.coverage.max(coverage);
        }
        is_whole && (self.solution.coverage != Coverage::Complete || !self.are_layouts_settled())
    }

    /// The graph, and whether it has all that can happen in every layout.
    pub(super) fn explore(&self, wounds: Wounds, draws: &Draws<'w>) -> (Graph<'p, 'w>, bool) {
        let (puzzle, budget) = (self.puzzle, self.puzzle.budget());
        let is_brief = self.win.is_some()
            && !budget.is_thorough
            && self.estimate() * draws.count() > HOPELESSLY_MANY;
        let must_stop = |graph: &Graph<'_, '_>| {
            (is_brief && graph.work() > TURNS_OF_A_BRIEF_CHANCE)
                || graph.bytes() > budget.bytes
                || (budget.used)() > END_OF_EXPLORING
        };
        let mut graph = Graph::new(puzzle, wounds);
        let mut explore = |layout: Layout| graph.explore(&layout, &must_stop) && !must_stop(&graph);
        let first = puzzle
            .draw(
                self.win
                    .as_ref()
                    .map_or(puzzle.question.first_seed, |win| win.seed),
            )
            .0;
        let has_all = explore(first)
            && match draws.layouts(puzzle.world) {
                Some(mut layouts) => layouts.all(&mut explore),
                None => {
                    puzzle
                        .seeds()
                        .take(LAYOUTS_SAMPLED)
                        .all(|seed| explore(puzzle.draw(seed).0));
                    false
                }
            };
        let is_whole = has_all && graph.is_finished();
        (graph, is_whole)
    }

    /// A generous guess at the situations of one layout.
    pub(super) fn estimate(&self) -> f64 {
        let (world, relevance) = (self.puzzle.world, &self.puzzle.relevance);
        let rooms = world.rooms.len() as f64;
        let ways_to_be = |id: ThingId| match &world.things[id] {
            thing if thing.is_portable() => rooms,
            thing if thing.lid.is_some() || thing.monster().is_some() => 2.0,
            _ => 1.0,
        };
        let variables = relevance
            .variables
            .values()
            .filter(|&&matters| matters)
            .count();
        rooms * relevance.thing_ids().map(ways_to_be).product::<f64>() * (variables as f64).exp2()
    }
}
