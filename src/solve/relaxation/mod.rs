//! The delete relaxation: the task in which a variable keeps every value that it has ever had.
//!
//! Exploring it takes time in proportion to the task. What is out of reach there is out of reach
//! in the game, which is a proof, and the steps that it takes to a goal are a guess at a plan.

mod build;

use rustc_hash::FxHashMap;

use super::budget::{Allowance, Limit};
use crate::task::{Expr, Task, Var};

/// A node of the graph: a fact, a condition or an operator.
type Node = u32;

const NEVER: Node = 0;
const ALWAYS: Node = 1;
const COST_OF_A_MISSING_FACT: usize = 50;
const UNREACHED: u32 = u32::MAX;

/// An and-or graph.
pub(super) struct Relaxation {
    children: Lists,
    parents: Lists,
    /// How many children each node waits for: all of them, or one.
    needs: Vec<u32>,
    roles: Vec<Role>,
    facts: Vec<Facts>,
    conditions: FxHashMap<Expr, Node>,
    operators: Vec<Node>,
    /// Is given while the game has yet to begin.
    opening: Node,
    win: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    All,
    Any,
    Fact(u32),
    Operator(u32),
}

/// The values of a variable that are told apart, sorted, and one node for all the others.
#[derive(Default)]
struct Facts {
    values: Vec<(i64, Node)>,
    other: Option<Node>,
}

/// A list for each node, in one array.
struct Lists {
    starts: Vec<u32>,
    entries: Vec<Node>,
}

/// What one exploration has reached.
#[derive(Default)]
pub(super) struct Reach {
    /// The fewest turns that each node can take.
    depths: Vec<u32>,
    waiting: Vec<u32>,
    /// The child that came last.
    supporters: Vec<Node>,
}

/// The operators with which the relaxation meets a goal, the earliest first.
pub(super) struct RelaxedPlan {
    /// Each with whether it is there for more than a step across the map.
    pub(super) steps: Vec<(usize, bool)>,
    /// Their number, and many more for each fact that is out of reach.
    pub(super) estimate: usize,
}

impl Facts {
    fn node(&self, value: i64) -> Option<Node> {
        let position = self.values.binary_search_by_key(&value, |fact| fact.0);
        position
            .ok()
            .map(|position| self.values[position].1)
            .or(self.other)
    }
}

impl Lists {
    fn new(nodes: usize, pairs: impl Iterator<Item = (Node, Node)> + Clone) -> Lists {
        let mut starts = vec![0u32; nodes + 2];
        pairs
            .clone()
            .for_each(|(owner, _)| starts[owner as usize + 2] += 1);
        for position in 1..starts.len() {
            starts[position] += starts[position - 1];
        }
        let mut entries = vec![NEVER; starts[nodes + 1] as usize];
        for (owner, entry) in pairs {
            let next = &mut starts[owner as usize + 1];
            entries[*next as usize] = entry;
            *next += 1;
        }
        Lists { starts, entries }
    }

    fn of(&self, node: Node) -> &[Node] {
        &self.entries[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

impl Relaxation {
    pub(super) fn of(task: &Task, allowance: Allowance<'_>) -> Result<Relaxation, Limit> {
        build::build(task, allowance)
    }

    /// The work of one exploration.
    pub(super) fn size(&self) -> usize {
        self.needs.len() + self.children.entries.len()
    }

    pub(super) fn explore(&self, state: &[i64], reach: &mut Reach) {
        self.spread(self.facts_of(state), &[], reach);
    }

    /// Explores from all layouts at once, before the game has begun.
    pub(super) fn explore_layouts(&self, task: &Task, reach: &mut Reach) {
        let variables = self.facts.iter().zip(&task.variables);
        let facts = variables.flat_map(|(facts, variable)| {
            let few = if facts.values.is_empty() {
                1
            } else {
                usize::MAX
            };
            variable
                .initial
                .iter()
                .take(few)
                .filter_map(|&value| facts.node(value))
        });
        self.spread(facts.chain([self.opening]), &[], reach);
    }

    /// Explores from one layout, before the game has begun.
    pub(super) fn explore_layout(&self, layout: &[i64], reach: &mut Reach) {
        self.spread(self.facts_of(layout).chain([self.opening]), &[], reach);
    }

    /// Explores no further than an exact search has: to these values of each variable, and no win.
    pub(super) fn explore_within(&self, values: &[Vec<i64>], reach: &mut Reach) {
        let is_barred =
            |&node: &Node| node == self.win || matches!(self.roles[node as usize], Role::Fact(_));
        let barred = Vec::from_iter((0..self.roles.len() as Node).filter(is_barred));
        let facts = self
            .facts
            .iter()
            .zip(values)
            .flat_map(|(facts, values)| values.iter().filter_map(|&value| facts.node(value)));
        self.spread(facts, &barred, reach);
    }

    fn facts_of(&self, state: &[i64]) -> impl Iterator<Item = Node> {
        self.facts
            .iter()
            .zip(state)
            .filter_map(|(facts, &value)| facts.node(value))
    }

    fn spread(&self, given: impl Iterator<Item = Node>, barred: &[Node], reach: &mut Reach) {
        reach.waiting.clone_from(&self.needs);
        reach.depths.clear();
        reach.depths.resize(self.needs.len(), UNREACHED);
        reach.supporters.resize(self.needs.len(), NEVER);
        for &node in barred {
            reach.waiting[node as usize] = u32::MAX;
        }
        let (mut now, mut later, mut depth) = (vec![ALWAYS], Vec::new(), 0);
        for node in given {
            if std::mem::take(&mut reach.waiting[node as usize]) > 0 {
                reach.supporters[node as usize] = ALWAYS;
                now.push(node);
            }
        }
        while !now.is_empty() {
            while let Some(node) = now.pop() {
                reach.depths[node as usize] = depth;
                for &parent in self.parents.of(node) {
                    let waiting = &mut reach.waiting[parent as usize];
                    if *waiting == 1 {
                        reach.supporters[parent as usize] = node;
                        let takes_a_turn = matches!(self.roles[parent as usize], Role::Operator(_));
                        if takes_a_turn { &mut later } else { &mut now }.push(parent);
                    }
                    *waiting = waiting.saturating_sub(1);
                }
            }
            later.reverse();
            std::mem::swap(&mut now, &mut later);
            depth += 1;
        }
    }

    pub(super) fn may_win(&self, reach: &Reach) -> bool {
        reach.has(self.win)
    }

    pub(super) fn may_apply(&self, operator: usize, reach: &Reach) -> bool {
        reach.has(self.operators[operator])
    }

    /// True of whatever no operator asks.
    pub(super) fn may_hold(&self, condition: Expr, reach: &Reach) -> bool {
        self.conditions
            .get(&condition)
            .is_none_or(|&node| reach.has(node))
    }

    pub(super) fn may_be(&self, variable: Var, value: i64, reach: &Reach) -> bool {
        let facts = &self.facts[variable];
        [facts.node(value), facts.other]
            .into_iter()
            .flatten()
            .any(|node| reach.has(node))
    }

    /// The fewest turns in which the operator can have been applied.
    pub(super) fn turns_to(&self, operator: usize, reach: &Reach) -> u32 {
        reach.depths[self.operators[operator] as usize]
    }

    /// A plan for these facts or, with none, for a win. `None` if there is no win. Facts that are
    /// out of reach are passed over.
    pub(super) fn plan(
        &self,
        task: &Task,
        facts: Option<&[(Var, i64)]>,
        reach: &Reach,
    ) -> Option<RelaxedPlan> {
        let mut pending = match facts {
            None => vec![(self.may_win(reach).then_some(self.win)?, true)],
            Some(facts) => {
                let nodes = facts
                    .iter()
                    .filter_map(|&(variable, value)| self.facts[variable].node(value));
                nodes
                    .filter(|&node| reach.has(node))
                    .map(|node| (node, true))
                    .collect()
            }
        };
        let mut needed = FxHashMap::<Node, bool>::default();
        while let Some((node, is_errand)) = pending.pop() {
            if reach.depths[node as usize] == 0 {
                continue;
            }
            let is_new = !needed.contains_key(&node);
            *needed.entry(node).or_default() |= is_errand;
            let supporter = reach.supporters[node as usize];
            match self.roles[node as usize] {
                _ if !is_new => {}
                Role::Fact(variable) => pending.push((supporter, variable as Var != task.here)),
                Role::Any => pending.push((supporter, is_errand)),
                Role::All => pending.extend(
                    self.children
                        .of(node)
                        .iter()
                        .map(|&child| (child, is_errand)),
                ),
                Role::Operator(_) => pending.push((supporter, false)),
            }
        }
        let steps =
            needed
                .into_iter()
                .filter_map(|(node, is_errand)| match self.roles[node as usize] {
                    Role::Operator(operator) => Some((operator as usize, is_errand)),
                    Role::All | Role::Any | Role::Fact(_) => None,
                });
        let mut steps = Vec::from_iter(steps);
        steps.sort_unstable_by_key(|step| (self.turns_to(step.0, reach), step.0));
        let missing = facts
            .into_iter()
            .flatten()
            .filter(|fact| !self.may_be(fact.0, fact.1, reach));
        Some(RelaxedPlan {
            estimate: steps.len() + COST_OF_A_MISSING_FACT * missing.count(),
            steps,
        })
    }
}

impl Reach {
    fn has(&self, node: Node) -> bool {
        self.depths[node as usize] != UNREACHED
    }
}
