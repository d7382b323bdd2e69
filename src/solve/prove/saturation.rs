//! Reachability by saturation (Ciardo, Lüttgen and Siminiceanu), and its constrained form for
//! going backwards (Zhao and Ciardo).
//!
//! A node is saturated when no operator that lies wholly at or below its level adds to it. Nodes
//! are saturated from the bottom up as soon as they are made, which keeps them small. Sets that
//! are built breadth first instead must also say how far each state is from the start.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagram::{Diagrams, Edge, Set, child};
use super::relation::{Relation, Relations};
use crate::solve::budget::{Allowance, Limit};
use crate::task::{Operator, Task, Var};

const CALLS_BETWEEN_LOOKS_AT_THE_CLOCK: u32 = 2048;

type Edges = SmallVec<[Edge; 32]>;

/// Whether to go on from the states that a relation leads to or from, as far as operators lead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extent {
    OneStep,
    Closure,
}

/// A set, the target of a step backwards or else the empty set, and a relation with its extent.
type Key = (Set, Set, u32);

fn key(set: Set, target: Set, relation: Relation, extent: Extent) -> Key {
    (set, target, 2 * relation.0 + extent as u32)
}

pub(super) struct Saturation<'a> {
    pub(super) sets: Diagrams,
    pub(super) relations: Relations,
    /// The operators that closures follow forwards and backwards, by their top level.
    events: Vec<Vec<Relation>>,
    backward_events: Vec<Vec<Relation>>,
    /// By level.
    pub(super) results: Vec<FxHashMap<Key, Set>>,
    pub(super) allowance: Allowance<'a>,
    calls: u32,
    /// Once this is set every result is empty, and none may be believed.
    pub(super) stopped: Option<Limit>,
}

impl<'a> Saturation<'a> {
    pub(super) fn new(task: Task, allowance: Allowance<'a>) -> Saturation<'a> {
        Saturation {
            sets: Diagrams::new(task.variables.len()),
            results: vec![FxHashMap::default(); task.variables.len()],
            events: vec![Vec::new(); task.variables.len()],
            backward_events: Vec::new(),
            relations: Relations::new(task),
            allowance,
            calls: 0,
            stopped: None,
        }
    }

    /// Chooses the operators that closures follow forwards, and backwards.
    pub(super) fn follow(&mut self, forwards: &[Operator], backwards: &[Operator]) {
        self.sets.forget_results();
        self.results.fill(FxHashMap::default());
        [self.events, self.backward_events] = [forwards, backwards].map(|operators| {
            let mut events = vec![Vec::new(); self.relations.task.variables.len()];
            for operator in operators.iter().filter(|operator| !operator.wins) {
                let event = self
                    .relations
                    .relation(operator.guard, operator.effects.clone());
                if let Some((event, top)) =
                    event.and_then(|event| Some((event, self.relations.top(event)?)))
                {
                    events[top].push(event);
                }
            }
            for events in &mut events {
                events.sort_unstable_by_key(|event: &Relation| event.0);
                events.dedup();
            }
            events
        });
    }

    fn known(&self, key: Key) -> Option<Set> {
        self.results[key.0.level()].get(&key).copied()
    }

    fn remember(&mut self, key: Key, result: Set) -> Set {
        self.results[key.0.level()].insert(key, result);
        result
    }

    fn must_stop(&mut self) -> bool {
        self.calls += 1;
        if self.calls.is_multiple_of(CALLS_BETWEEN_LOOKS_AT_THE_CLOCK) && self.stopped.is_none() {
            let (nodes, combined) = self.sets.bytes();
            let results = 20 * self.results.iter().map(FxHashMap::capacity).sum::<usize>();
            let kept = nodes + self.relations.bytes();
            // Tables need room to double.
            if kept + combined + results > self.allowance.bytes() / 4 * 3 {
                self.sets.forget_results();
                self.results.fill(FxHashMap::default());
            }
            // With no room for results, the same work would be done again and again.
            self.stopped = self.allowance.check(kept.saturating_mul(2)).err();
        }
        self.stopped.is_some()
    }

    /// Calls `visit` with each new value of the level, and the relation for the levels below.
    fn each_step(
        &mut self,
        level: Var,
        relation: Relation,
        value: i32,
        mut visit: impl FnMut(&mut Self, i32, Relation),
    ) {
        if self.relations.top(relation) != Some(level) {
            return visit(self, value, relation);
        }
        for position in self.relations.steps(relation, value) {
            let (new, below) = self.relations.step(position);
            visit(self, new, below);
        }
    }

    /// Adds states to the child of a value, and says whether any was new.
    fn add(&mut self, edges: &mut Edges, value: i32, states: Set) -> bool {
        match edges.binary_search_by_key(&value, |edge| edge.0) {
            _ if states == Set::EMPTY => false,
            Ok(position) => {
                let union = self.sets.union(edges[position].1, states);
                std::mem::replace(&mut edges[position].1, union) != union
            }
            Err(position) => {
                edges.insert(position, (value, states));
                true
            }
        }
    }

    /// All that can be reached from the set.
    pub(super) fn closure(&mut self, set: Set) -> Set {
        if set <= Set::END {
            return set;
        }
        let key = key(set, Set::EMPTY, Relation::IDENTITY, Extent::Closure);
        if let Some(known) = self.known(key) {
            return known;
        }
        let mut edges = Edges::from_slice(self.sets.edges(set));
        for edge in &mut edges {
            edge.1 = self.closure(edge.1);
        }
        edges.retain(|edge| edge.1 != Set::EMPTY);
        let result = self.saturate(set.level(), edges);
        self.remember(key, result)
    }

    /// The children must be saturated.
    fn saturate(&mut self, level: Var, mut edges: Edges) -> Set {
        let start = self.sets.node(&edges);
        if start == Set::EMPTY || self.events[level].is_empty() {
            return start;
        }
        let key = key(start, Set::EMPTY, Relation::IDENTITY, Extent::Closure);
        if let Some(known) = self.known(key) {
            return known;
        }
        let mut pending = std::collections::VecDeque::from_iter(edges.iter().map(|edge| edge.0));
        while let Some(value) = pending.pop_front().filter(|_| !self.must_stop()) {
            let mut states = child(&edges, value);
            for event in 0..self.events[level].len() {
                self.each_step(
                    level,
                    self.events[level][event],
                    value,
                    |this, new, below| {
                        let reached = this.image(states, below, Extent::Closure);
                        if this.add(&mut edges, new, reached) {
                            if new == value {
                                states = child(&edges, value);
                            }
                            if !pending.contains(&new) {
                                pending.push_back(new);
                            }
                        }
                    },
                );
            }
        }
        let result = self.sets.node(&edges);
        self.remember((result, key.1, key.2), result);
        self.remember(key, result)
    }

    /// Where the relation leads from the set, which for a closure must be saturated.
    pub(super) fn image(&mut self, set: Set, relation: Relation, extent: Extent) -> Set {
        if relation == Relation::IDENTITY || set == Set::EMPTY {
            return set;
        }
        let (key, level) = (key(set, Set::EMPTY, relation, extent), set.level());
        if let Some(known) = self.known(key) {
            return known;
        }
        if self.must_stop() {
            return Set::EMPTY;
        }
        let (mut edges, mut last) = (Edges::new(), (Set::EMPTY, relation, Set::EMPTY));
        for position in self.sets.span(set) {
            let (value, states) = self.sets.edge(set, position);
            self.each_step(level, relation, value, |this, new, below| {
                if (states, below) != (last.0, last.1) {
                    last = (states, below, this.image(states, below, extent));
                }
                this.add(&mut edges, new, last.2);
            });
        }
        let result = match extent {
            Extent::OneStep => self.sets.node(&edges),
            Extent::Closure => self.saturate(level, edges),
        };
        self.remember(key, result)
    }

    /// The states of `within` from which the relation leads into `target`. For a closure, also
    /// those from which operators lead to these without leaving `within`.
    pub(super) fn preimage(
        &mut self,
        within: Set,
        target: Set,
        relation: Relation,
        extent: Extent,
    ) -> Set {
        if within == Set::EMPTY || target == Set::EMPTY {
            return Set::EMPTY;
        }
        if relation == Relation::IDENTITY && (within == target || target == Set::EVERYTHING) {
            return within;
        }
        let (key, level) = (key(within, target, relation, extent), within.level());
        if let Some(known) = self.known(key) {
            return known;
        }
        if self.must_stop() {
            return Set::EMPTY;
        }
        let (mut edges, mut last) = (Edges::new(), (Set::EMPTY, Set::EMPTY, relation, Set::EMPTY));
        for position in self.sets.span(within) {
            let (value, states) = self.sets.edge(within, position);
            self.each_step(level, relation, value, |this, new, below| {
                let wanted = if target == Set::EVERYTHING {
                    target
                } else {
                    this.sets.child(target, new)
                };
                if (states, wanted, below) != (last.0, last.1, last.2) {
                    last = (
                        states,
                        wanted,
                        below,
                        this.preimage(states, wanted, below, extent),
                    );
                }
                this.add(&mut edges, value, last.3);
            });
        }
        let result = match extent {
            Extent::OneStep => self.sets.node(&edges),
            Extent::Closure => self.saturate_backwards(level, within, edges),
        };
        self.remember(key, result)
    }

    fn saturate_backwards(&mut self, level: Var, within: Set, mut edges: Edges) -> Set {
        let start = self.sets.node(&edges);
        if start == Set::EMPTY || start == within || self.backward_events[level].is_empty() {
            return start;
        }
        let key = key(within, start, Relation::IDENTITY, Extent::Closure);
        if let Some(known) = self.known(key) {
            return known;
        }
        // The values whose children have grown since the steps into them were last followed.
        let mut grown = SmallVec::<[i32; 32]>::from_iter(edges.iter().map(|edge| edge.0));
        while !grown.is_empty() && !self.must_stop() {
            let mut earlier = std::mem::take(&mut grown);
            earlier.sort_unstable();
            for position in self.sets.span(within) {
                let (value, states) = self.sets.edge(within, position);
                let mut found = child(&edges, value);
                for event in 0..self.backward_events[level].len() {
                    if found == states {
                        break;
                    }
                    self.each_step(
                        level,
                        self.backward_events[level][event],
                        value,
                        |this, new, below| {
                            if found != states && earlier.binary_search(&new).is_ok() {
                                let more = this.preimage(
                                    states,
                                    child(&edges, new),
                                    below,
                                    Extent::Closure,
                                );
                                if this.add(&mut edges, value, more) {
                                    found = child(&edges, value);
                                    grown.push(value);
                                }
                            }
                        },
                    );
                }
            }
        }
        let result = self.sets.node(&edges);
        self.remember(key, result)
    }
}
