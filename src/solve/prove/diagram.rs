//! Sets of states as multi-valued decision diagrams.
//!
//! Level `n` of a diagram is variable `n` of the task, the last one is on top, and no level is
//! skipped. Nodes are shared, so two sets are equal only if they are the same node.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::task::Var;

/// The bits of a [`Set`] that number it within its level.
const INDEX_BITS: u32 = 23;
/// The rest number the level. This also keeps the recursion within the stack.
pub(super) const MOST_LEVELS: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Set(u32);

impl Set {
    pub(crate) const EMPTY: Set = Set(0);
    /// What lies below the last level.
    pub(super) const END: Set = Set(1);
    /// Stands for every state, as the target of a step backwards.
    pub(super) const EVERYTHING: Set = Set(u32::MAX);

    /// Of a node, which none of the three above is.
    pub(super) fn level(self) -> Var {
        self.height() - 1
    }

    fn height(self) -> usize {
        (self.0 >> INDEX_BITS) as usize
    }

    fn index(self) -> usize {
        self.0 as usize & ((1 << INDEX_BITS) - 1)
    }
}

/// A value of the node's variable, and the set that the variables below it can then be in.
pub(super) type Edge = (i32, Set);

/// Given a level and a value.
type Labels<'a> = &'a dyn Fn(Var, i32) -> Vec<i32>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Union,
    Intersection,
    Difference,
}

/// Each level has tables of its own. The lowest are asked most often, and so stay small and near.
pub(super) struct Diagrams {
    /// By height, which is 0 for the empty set and the end.
    layers: Vec<Layer>,
    /// The edges of the nodes that are being built.
    stack: Vec<Edge>,
}

#[derive(Clone)]
struct Layer {
    /// The edges of each node in turn, sorted by value. None leads to the empty set.
    edges: Vec<Edge>,
    starts: Vec<u32>,
    /// The nodes, by the hash of their edges.
    unique: HashTable<u32>,
    combined: FxHashMap<(Set, Set, Operation), Set>,
}

impl Layer {
    fn span(starts: &[u32], index: usize) -> Range<usize> {
        starts[index] as usize..starts[index + 1] as usize
    }

    fn node(&mut self, new: &[Edge]) -> u32 {
        let (edges, starts) = (&mut self.edges, &mut self.starts);
        let of = |&index: &u32| &edges[Layer::span(starts, index as usize)];
        let hash = |edges: &[Edge]| FxBuildHasher.hash_one(edges);
        let next = starts.len() as u32 - 1;
        let entry = self
            .unique
            .entry(hash(new), |old| of(old) == new, |old| hash(of(old)));
        let index = *entry.or_insert(next).get();
        if index == next {
            edges.extend_from_slice(new);
            starts.push(edges.len() as u32);
        }
        index
    }
}

impl Diagrams {
    pub(super) fn new(levels: usize) -> Diagrams {
        let layer = Layer {
            edges: Vec::new(),
            starts: vec![0; 3],
            unique: HashTable::new(),
            combined: FxHashMap::default(),
        };
        Diagrams {
            layers: vec![layer; levels + 1],
            stack: Vec::new(),
        }
    }

    /// Those of the nodes, and those of the results that may be forgotten.
    pub(super) fn bytes(&self) -> (usize, usize) {
        let nodes = self.layers.iter().map(|layer| match layer.starts.len() {
            count if count >> (INDEX_BITS - 1) > 0 => usize::MAX / 2 / MOST_LEVELS,
            count => size_of_val(&layer.edges[..]) + 4 * count + layer.unique.allocation_size(),
        });
        let results = self.layers.iter().map(|layer| layer.combined.capacity());
        (nodes.sum(), 20 * results.sum::<usize>())
    }

    pub(super) fn forget_results(&mut self) {
        for layer in &mut self.layers {
            layer.combined = FxHashMap::default();
        }
    }

    /// The positions of a node's edges, for a loop that makes nodes as it goes.
    pub(super) fn span(&self, set: Set) -> Range<usize> {
        Layer::span(&self.layers[set.height()].starts, set.index())
    }

    pub(super) fn edge(&self, set: Set, position: usize) -> Edge {
        self.layers[set.height()].edges[position]
    }

    pub(super) fn edges(&self, set: Set) -> &[Edge] {
        &self.layers[set.height()].edges[self.span(set)]
    }

    pub(super) fn child(&self, set: Set, value: i32) -> Set {
        child(self.edges(set), value)
    }

    pub(super) fn node(&mut self, edges: &[Edge]) -> Set {
        let Some((_, below)) = edges.first() else {
            return Set::EMPTY;
        };
        let height = below.height() + 1;
        Set((height as u32) << INDEX_BITS | self.layers[height].node(edges))
    }

    pub(super) fn union(&mut self, one: Set, other: Set) -> Set {
        self.combine(Operation::Union, one.max(other), one.min(other))
    }

    pub(super) fn combine(&mut self, operation: Operation, one: Set, other: Set) -> Set {
        match operation {
            Operation::Difference if one == other => return Set::EMPTY,
            Operation::Union if one == Set::EMPTY => return other,
            Operation::Intersection if other == Set::EMPTY => return other,
            _ if one == other || one == Set::EMPTY || other == Set::EMPTY => return one,
            _ => {}
        }
        let (key, height) = ((one, other, operation), one.height());
        if let Some(&known) = self.layers[height].combined.get(&key) {
            return known;
        }
        let (mut left, mut right, base) = (self.span(one), self.span(other), self.stack.len());
        let mut last = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        while !(left.is_empty() && right.is_empty()) {
            let next = |span: &Range<usize>| match span.is_empty() {
                true => (i32::MAX, Set::EMPTY),
                false => self.edge(one, span.start),
            };
            let (a, b) = (next(&left), next(&right));
            let value = a.0.min(b.0);
            let a = if a.0 == value {
                left.next().map_or(Set::EMPTY, |_| a.1)
            } else {
                Set::EMPTY
            };
            let b = if b.0 == value {
                right.next().map_or(Set::EMPTY, |_| b.1)
            } else {
                Set::EMPTY
            };
            // Neighbouring values, such as rooms, mostly have the same children.
            if (a, b) != (last.0, last.1) {
                let combined = match operation {
                    Operation::Union => self.union(a, b),
                    Operation::Intersection | Operation::Difference => {
                        self.combine(operation, a, b)
                    }
                };
                last = (a, b, combined);
            }
            if last.2 != Set::EMPTY {
                self.stack.push((value, last.2));
            }
        }
        let mut stack = std::mem::take(&mut self.stack);
        let result = self.node(&stack[base..]);
        stack.truncate(base);
        self.stack = stack;
        self.layers[height].combined.insert(key, result);
        result
    }

    /// All combinations of these values, which are given from the lowest level up.
    pub(super) fn product(&mut self, levels: impl Iterator<Item = Vec<i32>>) -> Set {
        levels.fold(Set::END, |below, mut values| {
            values.sort_unstable();
            values.dedup();
            let edges = values.into_iter().map(|value| (value, below));
            self.node(&Vec::from_iter(edges.filter(|edge| edge.1 != Set::EMPTY)))
        })
    }

    /// The set with each value of each level replaced by some others.
    pub(super) fn relabel(&mut self, set: Set, labels: Labels<'_>) -> Set {
        self.relabel_from(set, labels, &mut FxHashMap::default())
    }

    fn relabel_from(
        &mut self,
        set: Set,
        labels: Labels<'_>,
        known: &mut FxHashMap<Set, Set>,
    ) -> Set {
        if set <= Set::END {
            return set;
        }
        if let Some(&result) = known.get(&set) {
            return result;
        }
        let mut children = BTreeMap::<i32, Set>::new();
        for position in self.span(set) {
            let (value, below) = self.edge(set, position);
            let below = self.relabel_from(below, labels, known);
            for label in labels(set.level(), value) {
                let child = children.entry(label).or_default();
                *child = self.union(*child, below);
            }
        }
        let result = self.node(&Vec::from_iter(children));
        *known.entry(set).or_insert(result)
    }

    /// `state` begins with the top level.
    pub(super) fn contains(&self, set: Set, mut state: impl Iterator<Item = i32>) -> bool {
        let step = |set, value| Some(self.child(set, value)).filter(|&child| child != Set::EMPTY);
        state.try_fold(set, step).is_some()
    }

    pub(super) fn count(&self, set: Set, known: &mut FxHashMap<Set, f64>) -> f64 {
        if let Some(&count) = known.get(&set) {
            return count;
        }
        let below = self.edges(set).iter().map(|edge| self.count(edge.1, known));
        let count = below.sum::<f64>() + f64::from(set == Set::END);
        known.insert(set, count);
        count
    }

    /// The values that each level has anywhere in the set, sorted, from the lowest level up.
    pub(super) fn values(&self, set: Set, levels: usize) -> Vec<Vec<i32>> {
        let mut nodes = FxHashSet::from_iter([set]);
        let each = (0..levels).map(|_| {
            let edges = nodes.iter().flat_map(|&node| self.edges(node)).copied();
            let values: FxHashSet<i32>;
            (values, nodes) = edges.unzip();
            let mut values = Vec::from_iter(values);
            values.sort_unstable();
            values
        });
        let mut values = Vec::from_iter(each);
        values.reverse();
        values
    }

    /// The state of a set that is not empty with the least sum of `cost`, from the lowest level up.
    pub(super) fn cheapest(
        &self,
        set: Set,
        levels: usize,
        cost: &dyn Fn(Var, i32) -> u32,
    ) -> Vec<i32> {
        let (mut known, mut node, mut state) = (FxHashMap::default(), set, vec![0; levels]);
        for level in (0..levels).rev() {
            (state[level], node) = self.cheapest_edge(node, level, cost, &mut known).1;
        }
        state
    }

    fn cheapest_edge(
        &self,
        set: Set,
        level: Var,
        cost: &dyn Fn(Var, i32) -> u32,
        known: &mut FxHashMap<Set, (u32, Edge)>,
    ) -> (u32, Edge) {
        if let Some(&best) = known.get(&set) {
            return best;
        }
        let each = self.edges(set).iter().map(|&edge| {
            let below = level
                .checked_sub(1)
                .map_or(0, |lower| self.cheapest_edge(edge.1, lower, cost, known).0);
            (cost(level, edge.0) + below, edge)
        });
        let best = each.min_by_key(|choice| choice.0).unwrap_or_default();
        known.insert(set, best);
        best
    }
}

pub(super) fn child(edges: &[Edge], value: i32) -> Set {
    let position = edges.binary_search_by_key(&value, |edge| edge.0);
    position.map_or(Set::EMPTY, |position| edges[position].1)
}
