//! Why the goal is out of reach: a chain from the goal to its root cause, in an author's words.
//!
//! No verdict rests on this. It picks one of the reasons, which [`telling`] turns into clauses and
//! [`sentence`] joins.

mod sentence;
mod telling;
mod wording;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::*;

/// A chain may grow this long whatever the clock says.
const FREE_LINKS: usize = 64;

/// Facts that are out of reach, from the goal on, each for lack of the next.
struct Chain {
    nodes: Vec<Node>,
    /// Whether nothing leads to the last. Otherwise the chain came round in a circle, or was cut short.
    has_root: bool,
}

/// The goal must be out of reach.
impl Outlook<'_> {
    pub(crate) fn obstacle(&self) -> String {
        sentence::sentence(telling::clauses(self, &self.chain()))
    }

    /// The same for two states that lack the same thing, wherever it may be.
    pub(crate) fn lack(&self) -> Node {
        let chain = self.chain().nodes;
        let last_where = |is_wanted: &dyn Fn(Fact) -> bool| {
            chain
                .iter()
                .copied()
                .rfind(|&node| is_wanted(self.net.gate(node).fact))
        };
        // A key is the same lack whether it lies on a floor or in a chest.
        let is_portable = |fact| matches!(fact, Fact::Seen(id) | Fact::Near(id) if self.view.world.things[id].is_portable());
        let is_lack = |fact| {
            matches!(
                fact,
                Fact::Seen(_) | Fact::Near(_) | Fact::Test(_) | Fact::Unspent(_) | Fact::Avoided(_)
            )
        };
        last_where(&is_portable)
            .or_else(|| last_where(&is_lack))
            .unwrap_or(NEVER)
    }

    fn chain(&self) -> Chain {
        let ties = self
            .ties
            .iter()
            .map(|&(input, gate)| (gate as usize, input));
        let ties = Grouped::new(self.net.gates.len(), ties);
        let mut nodes = vec![self.net.goal];
        let mut is_told = FxHashSet::from_iter([self.net.goal]);
        while let Some(next) = self.culprit(nodes[nodes.len() - 1], &ties, &is_told) {
            nodes.push(next);
            // Coming back to a way that is barred says more with what bars it.
            let is_way = matches!(self.net.gate(next).fact, Fact::At(_) | Fact::Crossed(..));
            let is_circle = !is_told.insert(next) && (!is_way || nodes.len() > 2 * is_told.len());
            if is_circle || (nodes.len() > FREE_LINKS && self.puzzle.budget().is_spent()) {
                return Chain {
                    nodes,
                    has_root: false,
                };
            }
        }
        Chain {
            nodes,
            has_root: true,
        }
    }

    /// The input that best explains why a node is out of reach.
    fn culprit(&self, node: Node, ties: &Grouped<Node>, is_told: &FxHashSet<Node>) -> Option<Node> {
        let gate = self.net.gate(node);
        let tied = match gate.fact {
            Fact::At(_) => return self.frontier(node),
            // That a box is not carried is seldom why its contents are not.
            Fact::Test(_) => &[],
            _ => ties.list(node as usize),
        };
        // An exit is in the chain for what bars it, and not for the room that it leaves.
        let inputs = &gate.inputs[usize::from(matches!(gate.fact, Fact::Crossed(..)))..];
        let mut missing = tied.iter().chain(inputs).copied().filter(|&input| {
            input != NEVER && !self.reaches(input) && !self.net.gate(input).is_far_fetched
        });
        if gate.needs_all {
            let is_root = gate.inputs.contains(&NEVER) && !matches!(gate.fact, Fact::Crossed(..));
            return missing.next().filter(|_| !is_root);
        }
        // That no character shows what they hold says less than the rule that would hand it over.
        let says_nothing = |input: Node| {
            let gate = self.net.gate(input);
            gate.fact == Fact::Link && gate.inputs.is_empty()
        };
        missing
            .chain(self.missed_changes(node))
            .min_by_key(|&input| (is_told.contains(&input), says_nothing(input)))
    }

    /// For a comparison, the effects that would bring it nearer if they could run.
    fn missed_changes(&self, node: Node) -> Vec<Node> {
        let Some(inequality) = self.net.inequality_at(node) else {
            return Vec::new();
        };
        let now = inequality.sum_now(self.view);
        let mut missed = Vec::new();
        for &(number, factor) in &inequality.sum.factors {
            let helps = |amount| inequality.is_helped_by(factor * amount, now);
            let helpful = self.changes(number).filter(|change| {
                number != Number::Score && (change.replaces || change.amount.is_none_or(helps))
            });
            missed.extend(
                helpful
                    .map(|change| change.ran)
                    .filter(|&ran| !self.reaches(ran)),
            );
        }
        missed
    }

    /// The nearest barrier between a room and those that are within reach.
    fn frontier(&self, room: Node) -> Option<Node> {
        let mut is_queued = FxHashSet::from_iter([room]);
        let mut queue = VecDeque::from([room]);
        let (mut stopped, mut by_rule) = (None, None);
        while let Some(node) = queue.pop_front() {
            let gate = self.net.gate(node);
            let earlier = match gate.fact {
                Fact::At(_) => &gate.inputs[..],
                Fact::Stays(room) if self.view.world.rooms[room].ending.is_some() => continue,
                Fact::Crossed(..) | Fact::Stays(_) if self.reaches(gate.inputs[0]) => {
                    return Some(node);
                }
                // The last input of a crossing is that no rule stops it.
                Fact::Crossed(..) if !self.reaches(gate.inputs[gate.inputs.len() - 1]) => {
                    stopped.get_or_insert(node);
                    &gate.inputs[..1]
                }
                Fact::Crossed(..) | Fact::Stays(_) => &gate.inputs[..1],
                _ => {
                    by_rule.get_or_insert(node);
                    continue;
                }
            };
            queue.extend(
                earlier
                    .iter()
                    .filter(|&&input| !self.reaches(input) && is_queued.insert(input)),
            );
        }
        stopped.or(by_rule)
    }
}
