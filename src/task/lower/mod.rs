//! Lowering a world to a task, by playing each command once on expressions instead of values.
//!
//! The files mirror those of `adventure/`: where the turn asks whether something holds and goes one
//! way, this goes both ways and merges what they write. A property test holds the two together.

mod conditions;
mod counters;
mod effects;
mod fights;
mod gadgets;
mod going;
mod grounding;
mod menus;
mod movers;
mod numbers;
mod scope;
mod seats;
mod store;
mod survey;
mod turn;
mod typed_numbers;
mod variables;
mod verbs;
mod view;

pub(crate) use fights::Fights;
use store::{Slot, Store};
use survey::Survey;
use variables::Declarations;

use super::{Command, Effects, Expr, Operator, Places, Task};
use crate::world::logic::Condition;
use crate::world::{Adventure, EndingId, RuleId, ThingId};
use grounding::Ground;

/// Why there is no task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Stopped,
    /// What the world has, as in "containers that can nest 64 deep".
    Unsupported(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) struct Lowering<'a> {
    pub(crate) world: &'a Adventure,
    /// Only wins in which this holds count.
    pub(crate) goal: Option<&'a Condition>,
    /// If there is one, it alone counts as a win.
    pub(crate) ending: Option<EndingId>,
    pub(crate) fights: Fights,
    /// Which commands to lower.
    pub(crate) allows: &'a dyn Fn(Command) -> bool,
    /// Is told how many bytes are in use.
    pub(crate) should_stop: &'a dyn Fn(usize) -> bool,
}

/// A turn being played on expressions.
struct Symbolic<'a> {
    world: &'a Adventure,
    goal: Option<&'a Condition>,
    survey: &'a Survey<'a>,
    places: Places,
    store: Store<'a>,
    fights: fights::Functions,
    noun: Option<ThingId>,
    second: Option<ThingId>,
    actor: Option<ThingId>,
    typed_number: Option<u32>,
    /// How many branches and `try` effects are under way.
    depth: usize,
    /// See [`Operator::rule`]. It is fixed when the `turn` rules begin.
    rule: std::cell::OnceCell<Option<RuleId>>,
    /// The rooms whose darkness is being worked out.
    darkening: Vec<Expr>,
}

impl Lowering<'_> {
    /// Whether the task allows all that the game does, so that what it rules out is ruled out.
    pub(crate) fn allows_everything(&self) -> bool {
        match self.fights {
            Fights::Exact => true,
            Fights::Effortless => !Survey::of(self.world, self.goal, self.ending).reads_health,
            Fights::Typical | Fights::Sneaking => false,
        }
    }

    pub(crate) fn task(&self) -> Result<Task, Refusal> {
        let mut survey = Survey::of(self.world, self.goal, self.ending);
        if self.fights == Fights::Effortless && !survey.may_monsters_matter() {
            // Slicing would leave them out, but only after they had been played in every turn.
            survey.monsters.clear();
        }
        let mut declarations = Declarations::of(&survey, self)?;
        let layout = declarations.layout(&survey, self.should_stop)?;
        let mut turn = Symbolic {
            world: self.world,
            goal: self.goal,
            survey: &survey,
            places: Places::of(self.world),
            store: Store::new(declarations, self.should_stop),
            fights: fights::Functions::new(&survey, self.fights),
            noun: None,
            second: None,
            actor: None,
            typed_number: None,
            depth: 0,
            rule: Default::default(),
            darkening: Vec::new(),
        };
        let (mut opening, mut operators) = (Vec::new(), Vec::new());
        turn.lower(Ground::anywhere(Command::Start), &mut opening)?;
        grounding::each_command(&survey, &mut |ground| match (self.allows)(ground.command) {
            true => turn.lower(ground, &mut operators),
            false => Ok(()),
        })?;
        let constants = turn.store.declarations.constants().into();
        let Declarations {
            exprs,
            variables,
            chances,
            ..
        } = turn.store.declarations;
        Ok(Task {
            exprs,
            variables,
            here: variables::HERE,
            constants,
            chances: chances.into(),
            operators,
            opening,
            layout,
            has_exact_layouts: true,
        })
    }
}

impl Symbolic<'_> {
    /// Adds an operator for each way that the command can go: by each rule that may replace it, as
    /// a success, and as a refusal.
    fn lower(&mut self, ground: Ground<'_>, operators: &mut Vec<Operator>) -> Result<(), Refusal> {
        self.store.first_fork();
        loop {
            (self.noun, self.second, self.rule) = Default::default();
            if self.play(ground) {
                self.emit(ground.command, operators);
            }
            self.store.check(size_of_val(&operators[..]))?;
            if !self.store.next_fork() {
                return Ok(());
            }
        }
    }

    fn emit(&mut self, command: Command, operators: &mut Vec<Operator>) {
        let (is_over, is_won) = (self.store.get(Slot::Over), self.store.get(Slot::Won));
        (self.noun, self.second) = (None, None);
        let wins = self.provided(is_won, |turn| turn.holds_if_any(turn.goal));
        for (outcome, wins) in [(!is_over, false), (wins, true)] {
            let (guard, effects) = self.store.operator(outcome);
            if guard != Expr::FALSE {
                operators.push(Operator {
                    command,
                    guard,
                    effects: if wins { Effects::new() } else { effects },
                    wins,
                    rule: self.rule.get().copied().flatten(),
                });
            }
        }
    }

    /// Does the steps if the condition holds.
    fn when(&mut self, condition: Expr, steps: impl FnOnce(&mut Self)) {
        if let Some(branch) = self.store.enter(condition) {
            steps(self);
            self.store.leave(branch);
        }
    }

    /// Whether the condition and the test hold. The test is worked out knowing that the first does.
    fn provided(&mut self, condition: Expr, test: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let mut holds = Expr::FALSE;
        self.when(condition, |turn| holds = test(turn));
        self.store.and(condition, holds)
    }
}
