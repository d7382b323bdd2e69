//! The delete relaxation: the task in which a variable keeps every value that it has ever had.
//!
//! Exploring it takes time in proportion to the task. What is out of reach there is out of reach
//! in the game, which is a proof, and the steps that it takes to a goal are a guess at a plan.

mod build;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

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
    /// How many children each node waits for: all of them, one, or some.
    needs: Vec<u32>,
    roles: Vec<Role>,
    facts: Vec<Facts>,
    conditions: FxHashMap<Expr, Node>,
    operators: Vec<Node>,
    /// The nodes that take no errand of their own: space in the bag, and what time does.
    incidental: FxHashSet<Node>,
    here: Var,
    /// Whether the player's capacity matters.
    has_bag: bool,
    /// Is given while the game has yet to begin.
    opening: Node,
    win: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    All,
    Any,
    AtLeast(u32),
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
pub(super) struct Lists {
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

enum Visit {
    /// With whether it is needed for more than a step across the map.
    Enter(Node, bool),
    Leave(Node, usize),
}

/// The operators with which the relaxation meets a goal. The earliest come first or, if the bag can
/// fill up, each thing is fetched just before its use.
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
    pub(super) fn new(nodes: usize, pairs: impl Iterator<Item = (Node, Node)> + Clone) -> Lists {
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

    pub(super) fn of(&self, node: Node) -> &[Node] {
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
    pub(super) fn plan(&self, facts: Option<&[(Var, i64)]>, reach: &Reach) -> Option<RelaxedPlan> {
        let goals = match facts {
            None => vec![self.may_win(reach).then_some(self.win)?],
            Some(facts) => {
                let nodes = facts
                    .iter()
                    .filter_map(|&(variable, value)| self.facts[variable].node(value));
                nodes.filter(|&node| reach.has(node)).collect()
            }
        };
        let mut steps = self.supporters_of(&goals, reach);
        if !self.has_bag {
            steps.sort_unstable_by_key(|step| (self.turns_to(step.0, reach), step.0));
        }
        let facts = facts.into_iter().flatten();
        let missing = facts.filter(|fact| !self.may_be(fact.0, fact.1, reach));
        Some(RelaxedPlan {
            estimate: steps.len() + COST_OF_A_MISSING_FACT * missing.count(),
            steps,
        })
    }

    /// Depth first, so that each operator comes right after what only it needs.
    fn supporters_of(&self, goals: &[Node], reach: &Reach) -> Vec<(usize, bool)> {
        let mut needed = FxHashMap::<Node, bool>::default();
        let mut finished = Vec::new();
        let mut pending = Vec::new();
        // The hardest need comes first, and the others are not carried about meanwhile.
        let add_all = |pending: &mut Vec<Visit>, nodes: &[Node], is_errand| {
            let mut nodes = SmallVec::<[Node; 8]>::from_slice(nodes);
            nodes.sort_by_key(|&node| reach.depths[node as usize]);
            pending.extend(nodes.into_iter().map(|node| Visit::Enter(node, is_errand)));
        };
        add_all(&mut pending, goals, true);
        while let Some(visit) = pending.pop() {
            let (node, is_errand) = match visit {
                Visit::Enter(node, _) if reach.depths[node as usize] == 0 => continue,
                Visit::Enter(node, is_errand) => (node, is_errand),
                Visit::Leave(node, operator) => {
                    finished.push((node, operator));
                    continue;
                }
            };
            let is_new = !needed.contains_key(&node);
            *needed.entry(node).or_default() |= is_errand;
            let supporter = reach.supporters[node as usize];
            match self.roles[node as usize] {
                _ if !is_new => {}
                _ if self.incidental.contains(&node) => {
                    pending.push(Visit::Enter(supporter, false))
                }
                Role::Fact(variable) => {
                    pending.push(Visit::Enter(supporter, variable as Var != self.here))
                }
                Role::Any => pending.push(Visit::Enter(supporter, is_errand)),
                Role::All => add_all(&mut pending, self.children.of(node), is_errand),
                Role::AtLeast(count) => {
                    let mut first = self.children.of(node).to_vec();
                    first.sort_by_key(|&child| reach.depths[child as usize]);
                    add_all(&mut pending, &first[..count as usize], is_errand)
                }
                Role::Operator(operator) => {
                    pending.push(Visit::Leave(node, operator as usize));
                    pending.push(Visit::Enter(supporter, false));
                }
            }
        }
        Vec::from_iter(
            finished
                .into_iter()
                .map(|(node, operator)| (operator, needed[&node])),
        )
    }
}

impl Reach {
    fn has(&self, node: Node) -> bool {
        self.depths[node as usize] != UNREACHED
    }
}
