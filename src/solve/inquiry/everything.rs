//! Runs the exhaustive search, and takes its findings into the answer.

use super::*;

/// With an estimate of more situations than this, trying them all is only given a brief chance.
const HOPELESSLY_MANY: f64 = 1e12;
const TURNS_OF_A_BRIEF_CHANCE: usize = 100_000;

impl<'w> Inquiry<'_, 'w> {
    /// First as if the player were always rested, which is much smaller and usually settles
    /// everything, and then with every wound counted.
    pub(super) fn try_everything(&mut self, thrift: Option<&Thrift>) {
        let relevance = &self.puzzle.relevance;
        let rested = (relevance.health && !relevance.reads_health)
            .then_some((Wounds::Ignored, Healths::Least));
        for (wounds, healths) in rested.into_iter().chain([(Wounds::Counted, Healths::All)]) {
            let mut graph = Graph::new(self.puzzle, wounds, thrift);
            let is_whole = self.explore(&mut graph, healths);
            let findings = Findings::of(graph);
            self.take_verdict(&findings, healths);
            self.take_win(&findings, is_whole && wounds == Wounds::Ignored);
            self.take_losing_layout(&findings);
            self.take_dead_ends(&findings, is_whole && thrift.is_none());
            if !is_whole || self.is_all_answered() || (thrift.is_some() && !self.is_undecided()) {
                return;
            }
        }
    }

    /// Says whether the graph has all that can happen in every layout.
    fn explore(&mut self, graph: &mut Graph<'_, 'w>, healths: Healths) -> bool {
        let (puzzle, budget) = (self.puzzle, self.puzzle.budget());
        let is_vast = self.estimate(healths) > HOPELESSLY_MANY;
        let is_brief = is_vast && self.win.is_some() && !budget.is_thorough;
        let must_stop = |graph: &Graph<'_, '_>| {
            (is_brief && graph.work() > TURNS_OF_A_BRIEF_CHANCE)
                || graph.bytes() > budget.bytes
                || (budget.used)() > END_OF_EXPLORING
        };
        let mut explore = |layout: Layout| !must_stop(graph) && graph.explore(&layout, &must_stop);
        let first_seed = self
            .win
            .as_ref()
            .map_or(puzzle.question.first_seed, |win| win.seed);
        let has_all = explore(puzzle.draw(first_seed).0)
            && match Draws::of(puzzle, healths).layouts(puzzle.world) {
                Some(mut layouts) => layouts.all(explore),
                None => {
                    puzzle
                        .seeds()
                        .take(LAYOUTS_SAMPLED)
                        .all(|seed| explore(puzzle.draw(seed).0));
                    false
                }
            };
        self.solution.situations = self.solution.situations.max(graph.explored());
        self.solution.limit = match is_vast {
            false if graph.bytes() > budget.bytes => Limit::Memory,
            false if (budget.used)() > END_OF_EXPLORING => Limit::Time,
            _ => Limit::Size,
        };
        has_all && graph.is_finished()
    }

    fn take_verdict(&mut self, findings: &Findings<'_, '_>, healths: Healths) {
        let puzzle = self.puzzle;
        if findings.every_layout_is(&Draws::of(puzzle, healths), Prospect::Lost) {
            return self.record_obstacle(findings.obstacle());
        }
        self.solution.has_lucky_win |= findings.some_layout_is(Prospect::Winnable);
        self.solution.wins_every_layout |=
            findings.every_layout_is(&Draws::of(puzzle, Healths::Least), Prospect::Winnable);
    }

    fn take_win(&mut self, findings: &Findings<'_, '_>, can_count_wounds_next: bool) {
        let work = if self.win.is_some() {
            MILLION
        } else {
            100 * MILLION
        };
        // Perhaps only a player who is never wounded can win, and the search that tells needs time.
        let share_of_time = if can_count_wounds_next && !self.solution.has_lucky_win {
            (self.puzzle.budget().used)().midpoint(END_OF_EXPLORING)
        } else {
            END_OF_LOOKING_HARDER
        };
        if let Some(run) = findings.win(self.puzzle.allow(self.scaled(work, 0), share_of_time)) {
            self.offer_win(run);
        }
    }

    fn take_losing_layout(&mut self, findings: &Findings<'_, '_>) {
        let is_known = self.solution.obstacle.is_some() || self.solution.losing_layout.is_some();
        if !is_known && findings.some_layout_is(Prospect::Lost) {
            let seed = findings.losing_seed(self.puzzle.allow(usize::MAX, END_OF_LOOKING_HARDER));
            self.record_losing_seed(seed);
        }
    }

    fn take_dead_ends(&mut self, findings: &Findings<'_, '_>, has_every_move: bool) {
        let (seed, allowance) = (
            self.win.as_ref().map(|win| win.seed),
            self.puzzle.allow(usize::MAX, END),
        );
        let shows_all = findings.report_dead_ends(&mut self.register, seed, allowance);
        if has_every_move && findings.is_certain() {
            let coverage = if shows_all {
                Coverage::Complete
            } else {
                Coverage::AllButUnshown
            };
            self.solution.coverage = self.solution.coverage.max(coverage);
        }
    }

    /// A generous guess at the situations of all layouts.
    pub(super) fn estimate(&self, healths: Healths) -> f64 {
        let (world, relevance) = (self.puzzle.world, &self.puzzle.relevance);
        let rooms = world.rooms.len() as f64;
        let ways_to_be = |id: ThingId| match &world.things[id] {
            thing if thing.is_portable() => rooms,
            thing if thing.lid.is_some() || thing.monster().is_some() => 2.0,
            _ => 1.0,
        };
        let things: f64 = relevance.thing_ids().map(ways_to_be).product();
        let variables = relevance.variables.values().filter(|&&matters| matters);
        rooms * things * (variables.count() as f64).exp2() * Draws::of(self.puzzle, healths).count()
    }
}
