//! Applying operators to one state at a time.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Goal;
use crate::adventure::Action;
use crate::solve::Question;
use crate::solve::budget::Allowance;
use crate::solve::model::Model;
use crate::solve::replay::Run;
use crate::task::{Command, Evaluator, Expr, Operator};
use crate::world::Verb;

const WORK_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 512;

/// A state of the task. A task says which rolls can happen, and only a game says which one a seed
/// gives, so where there are dice a game goes along and decides each turn.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) state: Vec<i64>,
    run: Option<Box<Run>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    GoesOn,
    Won,
    /// The command cannot be typed, or ends the game in another way. The position is spoilt.
    Fails,
}

pub(crate) struct Simulator<'a> {
    pub(super) question: &'a Question<'a>,
    pub(crate) model: &'a Model,
    allowance: Allowance<'a>,
    evaluator: Evaluator,
    /// Counted in about as much as a turn takes.
    pub(crate) work: usize,
    pub(super) most_work: usize,
    pub(super) bytes: usize,
    next_look_at_the_clock: usize,
    is_out_of_time: bool,
}

impl Position {
    /// For a task with no dice.
    pub(crate) fn bare(state: Vec<i64>) -> Position {
        Position { state, run: None }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let luck = self
            .run
            .as_ref()
            .map(|run| (run.dice.clone().bits(), run.state.hero.health));
        FxBuildHasher.hash_one((&self.state, luck))
    }
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(
        question: &'a Question<'a>,
        model: &'a Model,
        allowance: Allowance<'a>,
    ) -> Self {
        Simulator {
            question,
            model,
            allowance,
            evaluator: Evaluator::default(),
            work: 0,
            most_work: usize::MAX,
            bytes: 0,
            next_look_at_the_clock: 0,
            is_out_of_time: false,
        }
    }

    /// The game must not be over.
    pub(crate) fn position(&self, run: &Run) -> Position {
        Position {
            state: self.model.task.observe(self.question.adventure, &run.state),
            run: self.model.has_dice.then(|| Box::new(run.clone())),
        }
    }

    pub(super) fn bytes_of_a_position(&self) -> usize {
        100 + 8 * self.model.task.variables.len()
            + usize::from(self.model.has_dice) * self.question.bytes_of_a_run()
    }

    pub(crate) fn allow(&mut self, work: usize) {
        self.most_work = self.work.saturating_add(work);
    }

    pub(crate) fn must_stop(&mut self) -> bool {
        if self.work >= self.next_look_at_the_clock {
            self.next_look_at_the_clock = self.work + WORK_BETWEEN_LOOKS_AT_THE_CLOCK;
            self.is_out_of_time = self.allowance.check(self.bytes).is_err();
        }
        self.is_out_of_time || self.work >= self.most_work
    }

    pub(crate) fn room(&self, position: &Position) -> i64 {
        position.state[self.model.task.here]
    }

    pub(crate) fn operator(&self, number: usize) -> &'a Operator {
        &self.model.task.operators[number]
    }

    /// Whether some dice may let the condition hold.
    pub(crate) fn allows(&mut self, condition: Expr, position: &Position) -> bool {
        self.evaluator.forget(&self.model.task.exprs);
        self.evaluator
            .allows(&self.model.task.exprs, condition, &position.state)
    }

    /// Those of the operators that may apply.
    pub(super) fn applicable(
        &mut self,
        operators: impl Iterator<Item = usize>,
        position: &Position,
    ) -> SmallVec<[usize; 32]> {
        let (task, mut tried) = (&self.model.task, 0);
        self.evaluator.forget(&task.exprs);
        let applicable = operators.filter(|&number| {
            tried += 1;
            self.evaluator
                .allows(&task.exprs, task.operators[number].guard, &position.state)
        });
        let applicable = applicable.collect();
        self.work += tried / 8;
        applicable
    }

    /// An operator for each command that may apply.
    pub(crate) fn options(&mut self, position: &Position) -> SmallVec<[usize; 32]> {
        let mut options = self.applicable(self.model.candidates(self.room(position)), position);
        options.sort_unstable();
        options.dedup_by_key(|number| self.operator(*number).command);
        options
    }

    pub(crate) fn play(&mut self, position: &mut Position, command: Command) -> Outcome {
        let (question, task) = (self.question, &self.model.task);
        self.work += 1 + task.variables.len() / 256;
        if let Some(run) = &mut position.run {
            self.work += 2 + question.bytes_of_a_run() / 4096;
            if !run.play(question.adventure, command) || run.is_over() {
                return if question.is_won(&run.state) {
                    Outcome::Won
                } else {
                    Outcome::Fails
                };
            }
            position.state = task.observe(question.adventure, &run.state);
            return Outcome::GoesOn;
        }
        let operators = self.model.operators_of(command, self.room(position));
        match self.applicable(operators, position).first() {
            Some(&number) => self.apply(position, &task.operators[number]),
            None => Outcome::Fails,
        }
    }

    /// Starts the game from a layout, in a task with no dice.
    pub(crate) fn begin(&mut self, layout: &mut Position) -> Outcome {
        let opening = self
            .model
            .task
            .opening
            .iter()
            .find(|opening| self.allows(opening.guard, layout));
        opening.map_or(Outcome::Fails, |opening| self.apply(layout, opening))
    }

    fn apply(&mut self, position: &mut Position, operator: &Operator) -> Outcome {
        let exprs = &self.model.task.exprs;
        self.evaluator.forget(exprs);
        let values = operator
            .effects
            .iter()
            .map(|effect| self.evaluator.value(exprs, effect.1, &position.state));
        let values: SmallVec<[i64; 8]> = values.collect();
        for (&(variable, _), value) in operator.effects.iter().zip(values) {
            let (least, most) = exprs.range(exprs.variable(variable));
            if !(least..=most).contains(&value) {
                return Outcome::Fails;
            }
            position.state[variable] = value;
        }
        if operator.wins {
            Outcome::Won
        } else {
            Outcome::GoesOn
        }
    }

    /// The position after a command, if the game goes on.
    pub(crate) fn after(&mut self, position: &Position, command: Command) -> Option<Position> {
        let mut next = position.clone();
        (self.play(&mut next, command) == Outcome::GoesOn).then_some(next)
    }

    /// A task with effortless fights has no reason to rest, but the game that goes along has.
    pub(super) fn rest_if_hurt(&mut self, position: &Position) -> Option<(Command, Position)> {
        let hero = |position: &Position| position.run.as_ref().map(|run| run.state.hero);
        let before = hero(position).filter(|_| !self.model.is_exact && !self.must_stop())?;
        (4 * before.health < 3 * i64::from(before.max_health)).then_some(())?;
        let rest = Command::Act(Action::bare(Verb::REST));
        let rested = self.after(position, rest)?;
        (hero(&rested)?.health > before.health).then_some((rest, rested))
    }

    /// Whether one command leads to the state of the earlier position.
    pub(crate) fn can_go_back(&mut self, position: &Position, earlier: &Position) -> bool {
        let mut states = position.state.iter().zip(&earlier.state);
        let Some(changed) = states.position(|(now, then)| now != then) else {
            return true;
        };
        let task = &self.model.task;
        let undoing = (self.model.candidates(self.room(position)))
            .filter(|&number| task.operators[number].effect_on(changed).is_some());
        self.applicable(undoing, position)
            .into_iter()
            .any(|number| {
                let back = self.after(position, task.operators[number].command);
                back.is_some_and(|back| back.state == earlier.state)
            })
    }

    /// The command that meets the goal at once.
    pub(super) fn last_command(&mut self, position: &Position, goal: Goal<'_>) -> Option<Command> {
        match goal {
            Goal::Win => {
                let model = self.model;
                let winning = self.applicable(model.winning(self.room(position)), position);
                let mut commands = winning
                    .into_iter()
                    .map(|number| model.task.operators[number].command);
                commands.find(|&command| self.play(&mut position.clone(), command) == Outcome::Won)
            }
            Goal::Mistake {
                command,
                is_ripe,
                is_fatal,
                ..
            } => {
                let next = is_ripe(&position.state).then(|| self.after(position, command))??;
                is_fatal(&next.state).then_some(command)
            }
        }
    }
}
