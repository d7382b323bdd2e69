//! A delete relaxation that is small enough to be explored at every step of a search.
//!
//! It has a node for each test that a win can depend on, where the relaxation that proves has one
//! for each value. It only guesses: a test that it cannot follow always holds.

mod build;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solve::relaxation::Lists;
use crate::task::{Evaluator, Expr, Expressions, Var};

pub(super) type Node = u32;

const NEVER: Node = 0;
const ALWAYS: Node = 1;
const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    All,
    Any,
    /// Holds in the state, or once one of its children is reached.
    Test(Expr, Shape),
    /// An operator gives a variable a value.
    Step(u32, Effort),
    /// Is reached a step after its child, on the way to using a thing where it lies.
    /// That counts as a means, numbered after the operators.
    Delay(u32),
}

/// What a test says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Is(Var, i64),
    IsNot(Var, i64),
    /// A loose thing lies in the player's room.
    LiesHere(Var),
    /// It does, or is held.
    AtHand(Var),
    Other,
}

/// Each with what it adds to an estimate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Move = 0,
    Take = 1,
    Drop = 2,
    /// Whatever is not a chore.
    Deed = 3,
}

/// When a node is reached after its children, and by which means. It is kept small for speed.
#[derive(Clone, Copy)]
enum Pace {
    Now,
    Soon(u16),
    Later(u16),
}

pub(super) struct Graph {
    /// The task's, and the tests that follow from them.
    pub(super) exprs: Expressions,
    pub(super) roles: Vec<Role>,
    pub(super) children: Lists,
    parents: Lists,
    needs: Vec<u16>,
    paces: Vec<Pace>,
    pub(super) tests: Vec<Node>,
    /// The tests that an operator makes itself.
    pub(super) asked: Vec<Node>,
    /// For each operator, a step that needs just its guard.
    pub(super) operators: Vec<Node>,
    /// The test that the player holds a thing, by its variable.
    pub(super) holding: FxHashMap<Var, Node>,
    /// The test that the player is in a room, by room.
    pub(super) rooms: Vec<Node>,
    /// The values that operators ask for.
    pub(super) spots: FxHashSet<(Var, i64)>,
    /// The tests whose holding for the first time is progress of a sort.
    pub(super) milestones: Vec<Node>,
    pub(super) win: Node,
}

/// What one exploration has reached.
#[derive(Default)]
pub(super) struct Exploration {
    /// How many deeds, one after the other, each node takes.
    depths: Vec<u16>,
    waiting: Vec<u16>,
    /// The child that came first, even to a test that holds already.
    pub(super) supporters: Vec<Node>,
    pub(super) holds: Vec<bool>,
    is_planned: Vec<bool>,
    /// The tests and steps that the relaxed plan needs.
    pub(super) plan: Vec<Node>,
}

impl Exploration {
    pub(super) fn has(&self, node: Node) -> bool {
        self.depths[node as usize] != UNREACHED
    }

    pub(super) fn depth(&self, node: Node) -> u16 {
        self.depths[node as usize]
    }
}

impl Graph {
    pub(super) fn size(&self) -> usize {
        self.roles.len()
    }

    pub(super) fn note_what_holds(
        &self,
        state: &[i64],
        evaluator: &mut Evaluator,
        into: &mut Exploration,
    ) {
        into.holds.resize(self.size(), false);
        evaluator.forget(&self.exprs);
        for &node in &self.tests {
            into.holds[node as usize] = match self.roles[node as usize] {
                Role::Test(_, Shape::Is(variable, value)) => state[variable] == value,
                // That the thing happens to lie here would not help in the room where it is needed.
                Role::Test(_, Shape::AtHand(_)) => false,
                Role::Test(test, _) => evaluator.value(&self.exprs, test, state) != 0,
                Role::All | Role::Any | Role::Step(..) | Role::Delay(_) => false,
            };
        }
    }

    /// Goes on from what holds, without the `shunned` means, and says whether a win is in reach.
    pub(super) fn explore(&self, shunned: &[bool], into: &mut Exploration) -> bool {
        let Exploration {
            depths,
            waiting,
            supporters,
            holds,
            ..
        } = into;
        waiting.clone_from(&self.needs);
        depths.clear();
        depths.resize(self.size(), UNREACHED);
        supporters.clear();
        supporters.resize(self.size(), NEVER);
        let mut now = vec![ALWAYS];
        now.extend(self.tests.iter().filter(|&&test| holds[test as usize]));
        let (mut soon, mut later, mut depth) = (VecDeque::new(), Vec::new(), 0);
        while depth == 0 || !soon.is_empty() {
            while let Some(node) = now.pop().or_else(|| soon.pop_front()) {
                depths[node as usize] = depth;
                for &parent in self.parents.of(node) {
                    let waiting = &mut waiting[parent as usize];
                    if *waiting == 1 {
                        supporters[parent as usize] = node;
                        match self.paces[parent as usize] {
                            Pace::Now if holds[parent as usize] => {}
                            Pace::Now => now.push(parent),
                            Pace::Soon(means) | Pace::Later(means)
                                if shunned.get(usize::from(means)) == Some(&true) => {}
                            Pace::Soon(_) => soon.push_back(parent),
                            Pace::Later(_) => later.push(parent),
                        }
                    }
                    *waiting = waiting.saturating_sub(1);
                }
            }
            soon.extend(later.drain(..));
            depth = (depth + 1).min(UNREACHED - 1);
        }
        let may_win = depths[self.win as usize] != UNREACHED;
        if may_win {
            self.extract_plan(into);
        }
        may_win
    }

    fn extract_plan(&self, into: &mut Exploration) {
        into.plan.clear();
        into.is_planned.clear();
        into.is_planned.resize(self.size(), false);
        let mut pending = vec![self.win];
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut into.is_planned[node as usize], true) {
                continue;
            }
            let role = self.roles[node as usize];
            into.plan
                .extend((!matches!(role, Role::All | Role::Any)).then_some(node));
            pending.extend(self.support(node, into));
        }
    }

    /// The children by which a node was reached.
    pub(super) fn support<'e>(&'e self, node: Node, exploration: &'e Exploration) -> &'e [Node] {
        match self.roles[node as usize] {
            Role::Test(..) if exploration.holds[node as usize] => &[],
            Role::Any | Role::Test(..) => {
                std::slice::from_ref(&exploration.supporters[node as usize])
            }
            Role::All | Role::Step(..) | Role::Delay(_) => self.children.of(node),
        }
    }

    /// Whether a test that does not hold takes one deed at most, and that as its last step.
    pub(super) fn is_ready(&self, test: Node, exploration: &Exploration) -> bool {
        let is_deed = |step: Node| matches!(self.roles[step as usize], Role::Step(_, Effort::Deed));
        match exploration.depth(test) {
            0 => !exploration.holds[test as usize],
            1 => self.step_of(test, exploration).is_some_and(is_deed),
            _ => false,
        }
    }

    /// The step by which a test was reached, unless the last thing it waited for is another test.
    pub(super) fn step_of(&self, test: Node, exploration: &Exploration) -> Option<Node> {
        let mut node = exploration.supporters[test as usize];
        while node > ALWAYS {
            match self.roles[node as usize] {
                Role::Step(..) => return Some(node),
                Role::Test(..) => break,
                Role::All | Role::Any | Role::Delay(_) => {
                    node = exploration.supporters[node as usize]
                }
            }
        }
        None
    }
}
