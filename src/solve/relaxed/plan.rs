//! The errands that lead to a fact in the kinder game, as advice for the real one.

use super::amounts::{Change, Inequality};
use super::*;

use crate::world::logic::{Comparison, Operand};

/// A number that is further than this from where it should be counts as no further.
const WIDEST_GAP: i128 = 1000;

#[derive(Default)]
pub(crate) struct Plan {
    /// Each comes after those that it depends on.
    pub(crate) errands: Vec<Errand>,
    /// The things that the plan wants carried, sorted.
    pub(crate) keepsakes: Vec<ThingId>,
    /// A guess at how much there is left to do.
    pub(crate) length: usize,
}

impl Outlook<'_> {
    /// Goes back from the targets by the way in which each fact was first reached. The targets that
    /// are out of reach are passed over.
    pub(crate) fn plan(&self, targets: &[Node]) -> Plan {
        let mut plan = Plan::default();
        let mut errands = Vec::new();
        let mut is_planned = vec![false; self.times.len()];
        let mut pending =
            Vec::from_iter(targets.iter().copied().filter(|&node| self.reaches(node)));
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_planned[node as usize], true) {
                continue;
            }
            let gate = self.net.gate(node);
            let (cause, time) = (self.causes[node as usize], self.times[node as usize]);
            plan.length += usize::from(matches!(gate.fact, Fact::At(_)) && cause != ALWAYS);
            plan.keepsakes.extend(self.thing_carried(gate.fact));
            errands.extend(gate.errand.as_deref().map(|&errand| (time, errand)));
            if cause == NEVER {
                let inequality = self
                    .net
                    .inequality_at(node)
                    .filter(|_| !self.puzzle.budget().is_spent());
                if inequality.is_some_and(|gap| self.close_gap(gap, &mut pending, &mut plan.length))
                {
                    errands.push((time, Errand::waiting()));
                }
            } else if gate.needs_all {
                pending.extend(
                    gate.inputs
                        .iter()
                        .filter(|&&input| self.times[input as usize] < time),
                );
            } else {
                pending.push(cause);
            }
        }
        errands.sort_by_key(|&(time, _)| time);
        plan.errands = errands.into_iter().map(|(_, errand)| errand).collect();
        plan.errands.dedup();
        plan.length += 3 * plan.errands.len();
        plan.keepsakes.sort_unstable();
        plan
    }

    /// The thing, if the fact is that the player carries one.
    fn thing_carried(&self, fact: Fact) -> Option<ThingId> {
        let Fact::Test(index) = fact else {
            return None;
        };
        match self.net.tests[index as usize] {
            (Condition::In(Operand::Thing(thing), Operand::Player), true, _) => Some(thing),
            _ => None,
        }
    }

    /// What would make fights easier: the best weapon within reach, armour and healing things.
    pub(crate) fn preparations(&self) -> Vec<Node> {
        let weapons = self
            .view
            .world
            .things
            .iter()
            .filter_map(|(id, thing)| Some((thing.weapon()?, self.net.carrying_of(id))));
        let best = weapons
            .filter(|&(_, carried)| self.reaches(carried))
            .max_by_key(|(strength, _)| u64::from(strength.attack) + u64::from(strength.defence));
        self.net
            .comforts
            .iter()
            .copied()
            .chain(best.map(|(_, carried)| carried))
            .collect()
    }

    /// Adds the facts that move a sum to where it should be. `true` if that takes waiting.
    fn close_gap(
        &self,
        inequality: &Inequality,
        pending: &mut Vec<Node>,
        length: &mut usize,
    ) -> bool {
        let now = inequality.sum_now(self.view);
        let (upward, is_strict) = match inequality.comparison {
            Comparison::Less => (false, true),
            Comparison::Greater | Comparison::NotEqual => (true, true),
            _ => (now < 0, false),
        };
        let either_way = inequality.comparison == Comparison::NotEqual;
        let mut gap = now.abs() + i128::from(is_strict);
        *length += gap.min(WIDEST_GAP).isqrt() as usize;
        let factors = &inequality.sum.factors;
        for &(number, factor) in factors {
            let factor = if upward { factor } else { -factor };
            if number == Number::Score && factor > 0 {
                gap -= self.add_loot(gap, pending);
            }
            for change in self.changes_before(inequality.node, number) {
                let old = if change.replaces {
                    self.view.number(number).into()
                } else {
                    0
                };
                let gain = change.amount.map_or(1, |amount| factor * (amount - old));
                if gap > 0 && (gain > 0 || (either_way && gain != 0)) {
                    pending.push(change.ran);
                    gap -= if change.once || change.replaces {
                        gain.abs()
                    } else {
                        gap
                    };
                }
            }
        }
        gap > 0 && factors.iter().any(|&(number, _)| number == Number::Turns)
    }

    /// The changes to a number that were within reach before the node was, the earliest first.
    fn changes_before(&self, node: Node, number: Number) -> Vec<&Change> {
        let time = |node: Node| self.times[node as usize];
        let mut changes = Vec::from_iter(
            self.changes(number)
                .filter(|change| time(change.ran) < time(node)),
        );
        changes.sort_by_key(|change| time(change.ran));
        changes
    }

    /// Adds as few treasures as raise the score by `gap`, and gives what they raise it by.
    fn add_loot(&self, gap: i128, pending: &mut Vec<Node>) -> i128 {
        let (world, state) = (self.view.world, self.view.state);
        let mut load = self.richest_load();
        let mut gain = load.value - i128::from(state.load().value);
        load.things
            .sort_by_key(|&id| (state.is_carried(id), world.things[id].value));
        for id in load.things {
            match i128::from(world.things[id].value) {
                value if gain - value >= gap => gain -= value,
                _ => pending.push(self.net.carrying_of(id)),
            }
        }
        gain
    }
}
