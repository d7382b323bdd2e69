//! The state of a symbolic turn: what it has written, and what is known on its path.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::Refusal;
use super::variables::Declarations;
use crate::task::{Aspect, Chance, Effects, Expr, Expressions, Facts};
use crate::world::{Id, RuleId, ThingId};

/// Expressions are walked by recursion, and this keeps that within the stack.
const DEEPEST_EXPRESSION: u32 = 400;
const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 1024;

/// A part of the state, or of what lasts only for the turn and starts as false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    State(Aspect),
    Over,
    Won,
    Arrival,
    /// The room that the player leaves by arriving anywhere. It is offstage when the game begins.
    LastRoom,
    Noise,
    /// The last menu that a rule has offered, numbered as in [`Aspect::Menu`].
    Offered,
    Attacked(ThingId),
    Ran(RuleId),
    /// The strength at which the monster here is at a standoff.
    Standoff,
    /// Whether a beaten monster's rules may have brought on another arrival or fight.
    Unsettled,
}

impl From<Aspect> for Slot {
    fn from(aspect: Aspect) -> Slot {
        Slot::State(aspect)
    }
}

pub(super) struct Store<'a> {
    pub(super) declarations: Declarations,
    /// Later ones hide earlier ones.
    writes: Vec<(Slot, Expr)>,
    /// What holds where the turn has got to. Outside all branches it is the guard.
    path: Expr,
    facts: Facts,
    /// How each fork goes in this run of the command, and how many have been reached.
    forks: Vec<bool>,
    forks_reached: usize,
    /// Whether a [decision](Store::decide) makes two operators of one.
    pub(super) may_fork: bool,
    /// The dice that were rolled in this turn, by what they were rolled for.
    rolls: Vec<u64>,
    should_stop: &'a dyn Fn(usize) -> bool,
    steps: usize,
    bytes_elsewhere: usize,
    refusal: Option<Refusal>,
}

/// What to go back to at the end of a branch.
pub(super) struct Branch {
    condition: Expr,
    path: Expr,
    writes: usize,
    facts: usize,
    may_fork: bool,
}

impl<'a> Store<'a> {
    pub(super) fn new(declarations: Declarations, should_stop: &'a dyn Fn(usize) -> bool) -> Self {
        Store {
            declarations,
            writes: Vec::new(),
            path: Expr::TRUE,
            facts: Facts::new(),
            forks: Vec::new(),
            forks_reached: 0,
            may_fork: true,
            rolls: Vec::new(),
            should_stop,
            steps: 0,
            bytes_elsewhere: 0,
            refusal: None,
        }
    }

    pub(super) fn first_fork(&mut self) {
        self.writes.clear();
        self.facts.clear();
        self.rolls.clear();
        (self.path, self.forks_reached, self.may_fork) = (Expr::TRUE, 0, true);
    }

    /// Makes ready to run the command again, down another way. False if there is none left.
    pub(super) fn next_fork(&mut self) -> bool {
        while self.forks.pop_if(|holds| !*holds).is_some() {}
        self.first_fork();
        self.forks.last_mut().map(|holds| *holds = false).is_some()
    }

    /// True or false, as this run goes. Past the forks it is just the condition.
    pub(super) fn decide(&mut self, condition: Expr) -> Expr {
        let condition = self.simplified(condition);
        if !self.may_fork || self.value(condition).is_some() {
            return condition;
        }
        if self.forks_reached == self.forks.len() {
            self.forks.push(true);
        }
        let holds = self.forks[self.forks_reached];
        self.forks_reached += 1;
        self.require(if holds { condition } else { !condition });
        holds.into()
    }

    /// Adds to the path, and says whether that can still hold.
    pub(super) fn require(&mut self, condition: Expr) -> bool {
        if condition != Expr::TRUE {
            let exprs = &mut self.declarations.exprs;
            let (old, new) = (self.path, exprs.and(self.path, condition));
            let is_new = |part: &Expr| exprs.conjuncts(old).all(|known| known != *part);
            for part in SmallVec::<[Expr; 4]>::from_iter(exprs.conjuncts(new).filter(is_new)) {
                exprs.assume(&mut self.facts, part);
            }
            self.path = new;
        }
        self.path != Expr::FALSE
    }

    pub(super) fn simplified(&mut self, expr: Expr) -> Expr {
        if self.depth(expr) > DEEPEST_EXPRESSION {
            self.refuse("a turn with hundreds of steps that each depend on the one before");
            return Expr::FALSE;
        }
        self.declarations.exprs.given(expr, &self.facts)
    }

    fn written(&mut self, slot: Slot) -> Expr {
        match (self.writes.iter().rfind(|write| write.0 == slot), slot) {
            (Some(write), _) => write.1,
            (None, Slot::State(aspect)) => self.declarations.at_first(aspect),
            (None, _) => Expr::FALSE,
        }
    }

    pub(super) fn get(&mut self, slot: impl Into<Slot>) -> Expr {
        let value = self.written(slot.into());
        self.simplified(value)
    }

    pub(super) fn set(&mut self, slot: impl Into<Slot>, value: Expr) {
        let (slot, value) = (slot.into(), self.simplified(value));
        if self.get(slot) != value {
            self.writes.push((slot, value));
        }
    }

    /// The value of a flag of the turn, which is then cleared.
    pub(super) fn take(&mut self, slot: Slot) -> Expr {
        let value = self.get(slot);
        self.set(slot, Expr::FALSE);
        value
    }

    pub(super) fn add(&mut self, aspect: Aspect, amount: Expr) {
        if self.has(aspect) {
            let old = self.get(aspect);
            let new = self.plus(old, amount);
            self.set(aspect, new);
        }
    }

    pub(super) fn has(&self, aspect: Aspect) -> bool {
        self.declarations.variable_of(aspect).is_some()
    }

    /// Whether anything has happened that may matter to the rest of the turn.
    pub(super) fn has_changed(&self) -> bool {
        let is_trifle = |slot| matches!(slot, Slot::Ran(_) | Slot::Standoff | Slot::LastRoom);
        self.writes.iter().any(|write| !is_trifle(write.0))
    }

    /// A die from 0 to `most`. The first for a purpose is the same die in every operator.
    pub(super) fn roll(&mut self, purpose: u64, most: i64) -> Expr {
        let earlier = self.count_roll(purpose);
        self.declarations.die((purpose, earlier), most, None)
    }

    /// A die that shows 1 if a `chance` succeeds. `is_own` is whether the rule has dice of its own.
    pub(super) fn roll_chance(&mut self, rule: RuleId, per_cent: u32, is_own: bool) -> Expr {
        let purpose = rule.index() as u64;
        let earlier = self.count_roll(purpose);
        let chance = is_own.then_some(Chance {
            rule,
            earlier,
            per_cent,
        });
        self.declarations.die((purpose, earlier), 1, chance)
    }

    fn count_roll(&mut self, purpose: u64) -> usize {
        self.rolls.push(purpose);
        self.rolls.iter().filter(|&&other| other == purpose).count() - 1
    }

    /// `None` if the branch cannot be reached.
    pub(super) fn enter(&mut self, condition: Expr) -> Option<Branch> {
        self.count_step();
        let branch = Branch {
            condition: self.simplified(condition),
            path: self.path,
            writes: self.writes.len(),
            facts: self.facts.len(),
            may_fork: self.may_fork,
        };
        if branch.condition == Expr::FALSE || self.refusal.is_some() {
            return None;
        }
        self.may_fork &= branch.condition == Expr::TRUE;
        if self.require(branch.condition) {
            return Some(branch);
        }
        self.leave(branch);
        None
    }

    /// Makes what the branch wrote depend on its condition.
    pub(super) fn leave(&mut self, branch: Branch) {
        if branch.condition == Expr::TRUE {
            return;
        }
        (self.path, self.may_fork) = (branch.path, branch.may_fork);
        self.facts.truncate(branch.facts);
        for (slot, inside) in latest(self.writes.drain(branch.writes..)) {
            let outside = self.get(slot);
            let merged = self.choose(branch.condition, inside, outside);
            self.set(slot, merged);
        }
    }

    /// The guard and the effects of the turn so far, for when `outcome` holds.
    pub(super) fn operator(&mut self, outcome: Expr) -> (Expr, Effects) {
        let Some(branch) = self.enter(outcome) else {
            return (Expr::FALSE, Effects::new());
        };
        let mut effects = Effects::new();
        for (slot, value) in latest(self.writes.iter().copied()) {
            if let Slot::State(aspect) = slot
                && let Some(variable) = self.declarations.variable_of(aspect)
            {
                let value = self.simplified(value);
                effects.push((variable, self.declarations.within_range(variable, value)));
            }
        }
        effects.sort_unstable();
        let path = self.path;
        let guard = self.propagate(path, &mut effects);
        effects.retain(|&mut (variable, value)| {
            let old = self.variable(variable);
            self.simplified(old) != value
        });
        self.leave(branch);
        (guard, effects)
    }

    pub(super) fn refuse(&mut self, feature: &'static str) {
        self.refusal.get_or_insert(Refusal::Unsupported(feature));
    }

    /// Whether to go on.
    pub(super) fn count_step(&mut self) -> bool {
        self.steps += 1 + self.writes.len() / 16;
        if self.steps >= STEPS_BETWEEN_LOOKS_AT_THE_CLOCK {
            self.steps = 0;
            if (self.should_stop)(self.bytes() + self.bytes_elsewhere) {
                self.refusal.get_or_insert(Refusal::Stopped);
            }
        }
        self.refusal.is_none()
    }

    pub(super) fn check(&mut self, bytes_elsewhere: usize) -> Result<(), Refusal> {
        self.bytes_elsewhere = bytes_elsewhere;
        self.count_step();
        self.refusal.map_or(Ok(()), Err)
    }
}

/// The last write to each slot.
fn latest(writes: impl DoubleEndedIterator<Item = (Slot, Expr)>) -> SmallVec<[(Slot, Expr); 8]> {
    let mut latest = SmallVec::<[(Slot, Expr); 8]>::new();
    for write in writes.rev() {
        if latest.iter().all(|later| later.0 != write.0) {
            latest.push(write);
        }
    }
    latest
}

impl Deref for Store<'_> {
    type Target = Expressions;

    fn deref(&self) -> &Expressions {
        &self.declarations.exprs
    }
}

impl DerefMut for Store<'_> {
    fn deref_mut(&mut self) -> &mut Expressions {
        &mut self.declarations.exprs
    }
}
