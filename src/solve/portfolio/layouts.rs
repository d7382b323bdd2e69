//! Whether every layout can be won, where the state space is too large to say.

use rustc_hash::FxHashSet;

use super::{Portfolio, wins};
use crate::solve::LosingLayout;
use crate::solve::budget::Allowance;
use crate::solve::explain::{Origin, explain};
use crate::solve::model::Model;
use crate::solve::prove::StateSpace;
use crate::solve::relaxation::Reach;
use crate::solve::search::{Goal, Outcome, Position, Simulator};
use crate::task::{Aspect, Command, Fights};
use crate::world::{Placement, Verb};

/// More layouts than this are not played one by one.
const MOST_LAYOUTS_TO_PLAY: f64 = 1000.0;
/// How many seeds are looked at for want of a proof, and how many of them are played.
const SEEDS_SAMPLED: u64 = 100;
const SEEDS_PLAYED: usize = 20;
/// The work of a search in one layout, in tries.
const TRIES: usize = 4;

impl Portfolio<'_> {
    /// Tries to show that the walkthrough, or something like it, wins every layout.
    pub(super) fn settle_layouts(&mut self, allowance: Allowance<'_>) {
        if self.are_layouts_settled() {
            return;
        }
        let Ok(broad) = self.models.broad() else {
            return;
        };
        let guide = self.models.without_ballast().unwrap_or(broad);
        self.solution.wins_every_layout = self.has_one_layout(broad)
            || (broad.is_exact
                && !guide.has_dice
                && self.plays_every_layout(guide, allowance).is_some())
            || self
                .proves_every_layout(self.models.with_loot().unwrap_or(guide), allowance)
                .is_some();
    }

    fn has_one_layout(&self, broad: &Model) -> bool {
        if broad.is_exact {
            return broad.task.count_layouts() == 1.0;
        }
        let world = self.question.adventure;
        let numbers = [world.player.health, world.player.capacity];
        numbers.iter().all(|bounds| bounds.min == bounds.max)
            && !world
                .things
                .values()
                .any(|thing| matches!(thing.at, Placement::Random(_)))
    }

    /// For a task with no dice.
    fn plays_every_layout(&mut self, model: &Model, allowance: Allowance<'_>) -> Option<()> {
        let (task, count) = (&model.task, model.task.count_layouts());
        (count <= MOST_LAYOUTS_TO_PLAY && model.has_certain_opening()).then_some(())?;
        let mut simulator = Simulator::new(self.question, model, allowance);
        let mut commands = self.win.as_ref()?.commands.clone().unwrap_or_default();
        for mut number in 0..count as usize {
            let layout = task.variables.iter().map(|variable| {
                let value = variable.initial[number % variable.initial.len()];
                number /= variable.initial.len();
                value
            });
            let mut start = Position::bare(layout.collect());
            match simulator.begin(&mut start) {
                Outcome::Won => continue,
                Outcome::Fails => return None,
                Outcome::GoesOn => {}
            }
            let mut position = start.clone();
            let mut outcomes = commands
                .iter()
                .map(|&command| simulator.play(&mut position, command));
            if outcomes.find(|&outcome| outcome != Outcome::GoesOn) != Some(Outcome::Won) {
                simulator.allow(TRIES * wins::work_of_a_try(model));
                commands = simulator.search(&start, Goal::Win, &|_| false).ok()?;
            }
            (!allowance.is_spent()).then_some(())?;
        }
        self.solution.layouts_tried = count as usize;
        self.solution.layouts_won = count as usize;
        Some(())
    }

    /// A player who only walks and types the commands of one win has few states.
    fn proves_every_layout(&self, guide: &Model, allowance: Allowance<'_>) -> Option<()> {
        let mut commands = FxHashSet::from_iter(self.win_with_the_smallest_bag(guide, allowance)?);
        // The guide knows nothing of the weapons that the walkthrough takes.
        let walkthrough = self.win.as_ref()?.commands.iter().flatten().copied();
        let is_unknown = |command: &Command| {
            guide
                .task
                .operators
                .iter()
                .all(|one| one.command != *command)
        };
        commands.extend(walkthrough.filter(is_unknown));
        // Whether the player can rest depends on where each monster is.
        let may_rest = self.models.count_monster_layouts() <= MOST_LAYOUTS_TO_PLAY;
        let allows = |command: Command| match command.verb() {
            Some(Verb::GO) => true,
            Some(Verb::REST) => may_rest,
            _ => commands.contains(&command),
        };
        let model = self.models.narrow(Fights::Sneaking, &allows).ok()?;
        (model.task.variables.len() <= super::MOST_VARIABLES_TO_PROVE).then_some(())?;
        let space = StateSpace::of(&model.task, &model.relaxation, allowance).ok()?;
        (space.is_exact && space.winnable_layouts == space.layouts).then_some(())
    }

    /// In the walkthrough's layout otherwise, and with every die showing 0.
    fn win_with_the_smallest_bag(
        &self,
        guide: &Model,
        allowance: Allowance<'_>,
    ) -> Option<Vec<Command>> {
        let win = self.win.as_ref()?;
        let mut start = Position::bare(self.layout_of(guide, win.script.seed));
        let mut variables = guide.task.variables.iter().enumerate();
        match variables.find(|(_, one)| one.aspect == Aspect::CapacityLeft) {
            Some((bag, variable)) => start.state[bag] = variable.initial[0],
            None if win.commands.is_some() => return win.commands.clone(),
            None => {}
        }
        let mut simulator = Simulator::new(self.question, guide, allowance);
        simulator.allow(TRIES * wins::work_of_a_try(guide));
        let commands = match simulator.begin(&mut start) {
            Outcome::GoesOn => simulator.search(&start, Goal::Win, &|_| false).ok(),
            Outcome::Won | Outcome::Fails => None,
        };
        commands.or_else(|| win.commands.clone())
    }

    /// Looks at some seeds for one that cannot be won, and counts those that can.
    pub(super) fn sample_layouts(&mut self, allowance: Allowance<'_>) {
        if self.are_layouts_settled() {
            return;
        }
        let Some(model) = self.models.exact_if_made().or(self.models.broad().ok()) else {
            return;
        };
        let first = self.question.first_seed;
        let seeds = (0..SEEDS_SAMPLED).map(|offset| first.wrapping_add(offset));
        let seeds = seeds.take_while(|_| !allowance.is_spent());
        let mut reach = Reach::default();
        for seed in seeds.clone() {
            let layout = self.layout_of(model, seed);
            model.relaxation.explore_layout(&layout, &mut reach);
            if !model.relaxation.may_win(&reach) {
                self.solution.losing_layout = Some(LosingLayout {
                    seed: Some(seed),
                    reason: explain(self.question, model, &reach, Origin::Layout(&layout)).reason,
                });
                return;
            }
        }
        for seed in seeds.take(SEEDS_PLAYED) {
            self.solution.layouts_tried += 1;
            self.solution.layouts_won += usize::from(self.is_winnable(seed, allowance));
        }
    }

    /// Whether the layout of a seed is known to be winnable, or a small try wins it.
    pub(super) fn is_winnable(&self, seed: u64, allowance: Allowance<'_>) -> bool {
        self.solution.wins_every_layout
            || self.win.as_ref().is_some_and(|win| win.script.seed == seed)
            || wins::quickly(self.models, &self.start(seed), 1, allowance).is_some()
    }
}
