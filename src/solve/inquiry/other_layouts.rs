//! Whether every layout can be won, and a seed for one that cannot.

use super::*;

/// So many seeds are checked for a losing layout with no reason to suspect them.
const SEEDS_ALWAYS_CHECKED: usize = 8;
const MOST_LAYOUTS_PLAYED: f64 = 5000.0;
const DICE_TRIED_ON_A_LAYOUT: u64 = 30;

impl<'w> Inquiry<'_, 'w> {
    /// Tries seeds that put a thing where the worst layout has it, and a few others.
    pub(super) fn look_for_losing_layout(&mut self, terrain: &Terrain) {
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
        let count = if worst.may_win() {
            SEEDS_ALWAYS_CHECKED
        } else {
            (200.0 * draws.count()) as usize
        };
        let allowance = puzzle.allow(self.scaled(30 * MILLION, 500), END_OF_EXPLORING);
        let seeds = puzzle.seeds().take_while(|_| puzzle.has_left(allowance));
        for (position, seed) in seeds.take(count).enumerate() {
            let layout = puzzle.draw(seed).0;
            if (position < SEEDS_ALWAYS_CHECKED || is_suspect(&layout))
                && self.is_proved_lost(&layout, Some(seed))
            {
                return;
            }
        }
    }

    /// Records the layout if the kinder game shows that it cannot be won.
    fn is_proved_lost(&mut self, layout: &Layout, seed: Option<u64>) -> bool {
        let state = State::new(self.puzzle.world, layout);
        let Some(reason) = self.puzzle.obstacle(&state, Moment::Drawn) else {
            return false;
        };
        self.solution.losing_layout = Some(LosingLayout { seed, reason });
        true
    }

    /// For a layout that the exhaustive search has proved lost.
    pub(super) fn record_losing_seed(&mut self, seed: Option<u64>) {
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
    pub(super) fn play_other_layouts(&mut self) {
        let puzzle = self.puzzle;
        let draws = Draws::of(puzzle, Healths::Least);
        let is_listed = draws.count() <= MOST_LAYOUTS_PLAYED;
        let work = if is_listed { 60 } else { 10 } * MILLION;
        let allowance = puzzle.allow(self.scaled(work, 0), END_OF_LOOKING_HARDER);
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
            && ((0..tries)
                .take_while(|_| puzzle.has_left(allowance))
                .any(|dice| self.planner.dash(&start(dice), allowance).is_some())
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
