//! Whether every layout can be won, where the state space is too large to say.

use rustc_hash::FxHashSet;

use super::{Portfolio, wins};
use crate::solve::LosingLayout;
use crate::solve::budget::Allowance;
use crate::solve::explain::Explainer;
use crate::solve::model::Model;
use crate::solve::prove::StateSpace;
use crate::solve::relaxation::Reach;
use crate::solve::replay::Run;
use crate::solve::search::{Goal, Outcome, Position, Simulator};
use crate::task::{Command, Fights};
use crate::world::Verb;

/// More layouts than this are not played one by one.
const MOST_LAYOUTS_TO_PLAY: f64 = 1000.0;
/// How many seeds are looked at for want of a proof, and how many of them are played.
const SEEDS_SAMPLED: u64 = 100;
const SEEDS_PLAYED: usize = 20;

impl Portfolio<'_> {
    /// Tries to show that the walkthrough, or something like it, wins every layout.
    pub(super) fn settle_layouts(&mut self, allowance: Allowance<'_>) {
        if self.are_layouts_settled() {
            return;
        }
        let models = self.models;
        let plain = models.broad().ok().filter(|model| model.is_exact);
        let guide = plain
            .and(models.without_ballast())
            .or(plain)
            .filter(|model| !model.has_dice);
        self.solution.wins_every_layout = plain
            .is_some_and(|model| model.task.count_layouts() == 1.0)
            || guide.is_some_and(|model| self.plays_every_layout(model, allowance).is_some())
            || self.proves_every_layout(allowance);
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
                simulator.allow(4 * wins::work_of_a_try(model));
                commands = simulator.search(&start, Goal::Win, &|_| false).ok()?;
            }
            (!allowance.is_spent()).then_some(())?;
        }
        (self.solution.layouts_tried, self.solution.layouts_won) = (count as usize, count as usize);
        Some(())
    }

    /// A player who only walks, rests and types the walkthrough's commands has few states.
    fn proves_every_layout(&self, allowance: Allowance<'_>) -> bool {
        let Some(commands) = self.win.as_ref().and_then(|win| win.commands.as_ref()) else {
            return false;
        };
        let commands = FxHashSet::<Command>::from_iter(commands.iter().copied());
        let allows = |command: Command| {
            commands.contains(&command) || matches!(command.verb(), Some(Verb::GO | Verb::REST))
        };
        let Ok(model) = self.models.narrow(Fights::Sneaking, &allows) else {
            return false;
        };
        let space = (model.task.variables.len() <= super::MOST_VARIABLES_TO_PROVE)
            .then(|| StateSpace::of(&model.task, &model.relaxation, allowance));
        matches!(space, Some(Ok(space)) if space.is_exact && space.winnable_layouts == space.layouts)
    }

    /// Looks at some seeds for one that cannot be won, and counts those that can.
    pub(super) fn sample_layouts(&mut self, allowance: Allowance<'_>) {
        let (question, models, mut reach) = (self.question, self.models, Reach::default());
        let Some(model) = models
            .exact_if_made()
            .or(models.broad().ok())
            .filter(|_| !self.are_layouts_settled())
        else {
            return;
        };
        let seeds = (0..SEEDS_SAMPLED).map(|offset| question.first_seed.wrapping_add(offset));
        for seed in seeds.clone().take_while(|_| !allowance.is_spent()) {
            let layout = model.task.observe(
                question.adventure,
                &Run::draw(question.adventure, seed).state,
            );
            model.relaxation.explore_layout(&layout, &mut reach);
            if !model.relaxation.may_win(&reach) {
                let reason =
                    Explainer::explain(question.adventure, model, &reach, Some(&layout)).into();
                self.solution.losing_layout = Some(LosingLayout {
                    seed: Some(seed),
                    reason,
                });
                return;
            }
        }
        for seed in seeds
            .take(SEEDS_PLAYED)
            .take_while(|_| !allowance.is_spent())
        {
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
