//! Puts the methods to work, the cheapest first, until every question is answered or time is up.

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
const TURNS_OF_A_BRIEF_CHANCE: usize = 150_000;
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
            let work = self.scaled(6 * MILLION, 10);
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

    /// Keeps a win if it is the first, or has an earlier seed, or is shorter.
    fn offer_win(&mut self, run: Run) {
        let puzzle = self.puzzle;
        let run = shorten(
            puzzle,
            run,
            &|run| puzzle.is_won(&run.state),
            puzzle.allow(25 * MILLION, END),
        );
        let rank = |run: &Run| (run.seed != puzzle.question.first_seed, run.moves.len());
        if self
            .win
            .as_ref()
            .is_none_or(|known| rank(&run) < rank(known))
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

    /// Tries seeds that put a thing where the worst layout has it, and a few others.
    fn look_for_losing_layout(&mut self, terrain: &Terrain) {
        let puzzle = self.puzzle;
        let draws = Draws::of(puzzle, Healths::Least);
        let mut undrawn = puzzle.undrawn_state();
        undrawn.hero.capacity = puzzle.world.player.capacity.min;
        let worst = puzzle.outlook(&undrawn, Moment::WorstLayout(&terrain.doomed));
        let is_at_stake = |&&(thing, rooms): &&(ThingId, &[_])| {
            puzzle.relevance.needed[thing]
                && !worst.finds(thing)
                && rooms.iter().any(|&room| worst.sees_into(room))
        };
        let at_stake: Vec<ThingId> = draws
            .things
            .iter()
            .filter(is_at_stake)
            .map(|&(thing, _)| thing)
            .collect();
        let is_suspect = |layout: &Layout| {
            (puzzle.relevance.weight && layout.capacity == undrawn.hero.capacity)
                || at_stake
                    .iter()
                    .any(|&thing| layout.rooms[thing].is_some_and(|room| !worst.sees_into(room)))
        };
        let seeds = if worst.may_win() {
            8.0
        } else {
            200.0 * draws.count()
        };
        let allowance = puzzle.allow(self.scaled(30 * MILLION, 500), END_OF_EXPLORING);
        for (position, seed) in puzzle
            .seeds()
            .take(seeds as usize)
            .take_while(|_| puzzle.has_left(allowance))
            .enumerate()
        {
            let layout = puzzle.draw(seed).0;
            if (position < 8 || is_suspect(&layout)) && self.is_proved_lost(&layout, Some(seed)) {
                return;
            }
        }
    }

    /// Records the layout if the kinder game shows that it cannot be won.
    fn is_proved_lost(&mut self, layout: &Layout, seed: Option<u64>) -> bool {
        let state = State::new(self.puzzle.world, layout);
        let outlook = self.puzzle.outlook(&state, Moment::Drawn);
        if !outlook.may_win() {
            self.solution.losing_layout = Some(LosingLayout {
                seed,
                reason: outlook.obstacle().sentence,
            });
        }
        !outlook.may_win()
    }

    /// The exhaustive search: first as if the player were always rested, which is much smaller and
    /// usually settles everything, and then with every wound counted.
    fn try_everything(&mut self) {
        let relevance = &self.puzzle.relevance;
        if relevance.health && !relevance.reads_health && !self.try_everything_with(Wounds::Ignored)
        {
            return;
        }
        self.try_everything_with(Wounds::Counted);
    }

    /// `true` if it finished, but left something open.
    fn try_everything_with(&mut self, wounds: Wounds) -> bool {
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
        let shows_all =
            findings.report_dead_ends(&mut self.register, puzzle.allow(usize::MAX, END));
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
    fn explore(&self, wounds: Wounds, draws: &Draws<'w>) -> (Graph<'p, 'w>, bool) {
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
    fn estimate(&self) -> f64 {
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

    /// For a layout that the exhaustive search has proved lost.
    fn record_losing_seed(&mut self, seed: Option<u64>) {
        let layout = seed.map(|seed| self.puzzle.draw(seed).0);
        if !layout
            .as_ref()
            .is_some_and(|layout| self.is_proved_lost(layout, seed))
        {
            let drawn = layout
                .map(|layout| format!("with {}, ", self.draws_of(&layout)))
                .unwrap_or_default();
            self.solution.losing_layout = Some(LosingLayout {
                seed,
                reason: format!("{drawn}every way to play was tried, and none wins"),
            });
        }
    }

    fn draws_of(&self, layout: &Layout) -> String {
        let (world, relevance) = (self.puzzle.world, &self.puzzle.relevance);
        let placed = relevance.thing_ids().filter_map(|id| {
            Some(format!(
                "{} in {}",
                Quoted(&world.things[id].id),
                Quoted(&world.rooms[layout.rooms[id]?].id)
            ))
        });
        let health = relevance
            .health
            .then(|| format!("a health of {}", layout.max_health));
        let capacity = relevance
            .weight
            .then(|| format!("a capacity of {}", layout.capacity));
        joined(&Vec::from_iter(placed.chain(health).chain(capacity)), "and")
    }

    /// Wins each layout with any dice if they are few, and else those of some seeds.
    fn play_other_layouts(&mut self) {
        let puzzle = self.puzzle;
        let draws = Draws::of(puzzle, Healths::Least);
        let is_listed = draws.count() <= MOST_LAYOUTS_PLAYED;
        let allowance = puzzle.allow(
            self.scaled(
                if is_listed {
                    60 * MILLION
                } else {
                    10 * MILLION
                },
                0,
            ),
            END_OF_LOOKING_HARDER,
        );
        let layouts: Box<dyn Iterator<Item = (Layout, Option<u64>)>> =
            match draws.layouts(puzzle.world).filter(|_| is_listed) {
                Some(layouts) => Box::new(layouts.map(|layout| (layout, None))),
                None => Box::new(
                    puzzle
                        .seeds()
                        .take(LAYOUTS_SAMPLED)
                        .map(|seed| (puzzle.draw(seed).0, Some(seed))),
                ),
            };
        let (mut tried, mut won, mut has_played_all) = (0, 0, is_listed);
        for (layout, seed) in layouts {
            if self.can_win(&layout, allowance) {
                (tried, won) = (tried + 1, won + 1);
            } else if self.is_proved_lost(&layout, seed) {
                return self.find_seed_for(&draws, &layout);
            } else if puzzle.has_left(allowance) {
                tried += 1;
            } else {
                has_played_all = false;
                break;
            }
        }
        if won > 0 {
            (self.solution.layouts_tried, self.solution.layouts_won) = (tried, won);
        }
        self.solution.wins_every_layout = has_played_all && won == tried;
    }

    fn can_win(&mut self, layout: &Layout, allowance: Allowance) -> bool {
        let puzzle = self.puzzle;
        let start = |dice| puzzle.start_with(layout, Dice::new(dice), dice);
        let tries = if puzzle.relevance.monsters {
            DICE_TRIED_ON_A_LAYOUT
        } else {
            1
        };
        puzzle.has_left(allowance)
            && ((0..tries).any(|dice| self.planner.dash(&start(dice), allowance).is_some())
                || self
                    .planner
                    .search(&start(0), puzzle.allow_within(2 * MILLION, allowance))
                    .is_some())
    }

    /// Gives the losing layout a seed that draws it, if it has none yet.
    fn find_seed_for(&mut self, draws: &Draws<'w>, wanted: &Layout) {
        let (puzzle, allowance) = (self.puzzle, self.puzzle.allow(usize::MAX, END));
        let is_alike = |layout: Layout| {
            (!puzzle.relevance.weight || layout.capacity == wanted.capacity)
                && (!puzzle.relevance.reads_health || layout.max_health == wanted.max_health)
                && draws
                    .things
                    .iter()
                    .all(|&(thing, _)| layout.rooms[thing] == wanted.rooms[thing])
        };
        if let Some(LosingLayout {
            seed: seed @ None, ..
        }) = &mut self.solution.losing_layout
        {
            *seed = puzzle
                .seeds()
                .take_while(|_| puzzle.has_left(allowance))
                .find(|&seed| is_alike(puzzle.draw(seed).0));
        }
    }
}
