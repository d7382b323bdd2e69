//! Sets of states as multi-valued decision diagrams.
//!
//! Level `n` of a diagram is variable `n` of the task, the last one is on top, and no level is
//! skipped. Nodes are shared, so two sets are equal only if they are the same node.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::task::Var;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Set(pub(super) u32);

impl Set {
    pub(crate) const EMPTY: Set = Set(0);
    /// What lies below the last level.
    pub(super) const END: Set = Set(1);
}

/// A value of the node's variable, and the set that the variables below it can then be in.
pub(super) type Edge = (i32, Set);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Union,
    Intersection,
    Difference,
}

pub(super) struct Diagrams {
    /// The edges of each node in turn, sorted by value. None leads to the empty set.
    edges: Vec<Edge>,
    starts: Vec<u32>,
    /// An open hash table of all nodes.
    unique: Vec<Set>,
    /// The edges of the nodes that are being built.
    stack: Vec<Edge>,
    combined: Cache,
}

/// Remembers results by three numbers, and forgets them all when it is full.
pub(super) struct Cache {
    entries: Vec<([u32; 3], Set)>,
    pub(super) stored: usize,
    most_entries: usize,
}

impl Cache {
    pub(super) fn new(most_bytes: usize) -> Cache {
        Cache {
            entries: vec![Default::default(); 256],
            stored: 0,
            most_entries: most_bytes / 16,
        }
    }

    fn place(&self, [a, b, c]: [u32; 3]) -> usize {
        let mixed =
            (u64::from(a) << 32 | u64::from(b)) ^ u64::from(c).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.entries.len().ilog2())) as usize
    }

    /// The place that has the key, or else a free one.
    fn find(&self, key: [u32; 3]) -> usize {
        let mut place = self.place(key);
        while self.entries[place].0 != key && self.entries[place].0[0] != 0 {
            place = (place + 1) & (self.entries.len() - 1);
        }
        place
    }

    /// The first number of a key is never 0.
    pub(super) fn get(&self, key: [u32; 3]) -> Option<Set> {
        let entry = self.entries[self.find(key)];
        (entry.0 == key).then_some(entry.1)
    }

    pub(super) fn put(&mut self, key: [u32; 3], result: Set) -> Set {
        if 8 * self.stored > 5 * self.entries.len() {
            self.make_room();
        }
        let place = self.find(key);
        self.stored += usize::from(self.entries[place].0 != key);
        self.entries[place] = (key, result);
        result
    }

    fn make_room(&mut self) {
        if 2 * self.entries.len() > self.most_entries {
            self.entries.fill(Default::default());
            self.stored = 0;
            return;
        }
        let larger = vec![Default::default(); 2 * self.entries.len()];
        for entry in std::mem::replace(&mut self.entries, larger)
            .into_iter()
            .filter(|entry| entry.0[0] != 0)
        {
            let place = self.find(entry.0);
            self.entries[place] = entry;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }
}

impl Diagrams {
    pub(super) fn new(cache_bytes: usize) -> Diagrams {
        Diagrams {
            edges: Vec::new(),
            starts: vec![0; 3],
            unique: vec![Set::EMPTY; 256],
            stack: Vec::new(),
            combined: Cache::new(cache_bytes),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..])
            + 4 * (self.starts.len() + self.unique.len())
            + self.combined.bytes()
    }

    /// The positions of a node's edges, for a loop that makes nodes as it goes.
    pub(super) fn span(&self, set: Set) -> std::ops::Range<usize> {
        self.starts[set.0 as usize] as usize..self.starts[set.0 as usize + 1] as usize
    }

    pub(super) fn edge(&self, position: usize) -> Edge {
        self.edges[position]
    }

    pub(super) fn edges(&self, set: Set) -> &[Edge] {
        &self.edges[self.span(set)]
    }

    pub(super) fn child(&self, set: Set, value: i32) -> Set {
        child(self.edges(set), value)
    }

    pub(super) fn node(&mut self, edges: &[Edge]) -> Set {
        if edges.is_empty() {
            return Set::EMPTY;
        }
        let place = self.find(edges);
        if self.unique[place] != Set::EMPTY {
            return self.unique[place];
        }
        let set = Set(self.starts.len() as u32 - 1);
        self.edges.extend_from_slice(edges);
        self.starts.push(self.edges.len() as u32);
        self.unique[place] = set;
        if 2 * self.starts.len() > self.unique.len() {
            self.unique = vec![Set::EMPTY; 2 * self.unique.len()];
            for old in (2..=set.0).map(Set) {
                let place = self.find(self.edges(old));
                self.unique[place] = old;
            }
        }
        set
    }

    /// Where the node with these edges is in the table, or belongs.
    fn find(&self, edges: &[Edge]) -> usize {
        let words = edges
            .iter()
            .map(|edge| (edge.0 as u64) << 32 | u64::from(edge.1.0));
        let hash = words.fold(0, |hash: u64, word| FxBuildHasher.hash_one(hash ^ word));
        let mut place = hash as usize & (self.unique.len() - 1);
        while self.unique[place] != Set::EMPTY && self.edges(self.unique[place]) != edges {
            place = (place + 1) & (self.unique.len() - 1);
        }
        place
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
        let key = [one.0, other.0, operation as u32];
        if let Some(known) = self.combined.get(key) {
            return known;
        }
        let (mut left, mut right, base) = (self.span(one), self.span(other), self.stack.len());
        let mut last = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        while !(left.is_empty() && right.is_empty()) {
            let next = |span: &std::ops::Range<usize>| match span.is_empty() {
                true => (i32::MAX, Set::EMPTY),
                false => self.edges[span.start],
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
        self.combined.put(key, result)
    }

    /// All combinations of these sorted values, which are given from the lowest level up.
    pub(super) fn product(&mut self, levels: impl Iterator<Item = Vec<i32>>) -> Set {
        levels.fold(Set::END, |below, values| {
            let edges = values.into_iter().map(|value| (value, below));
            self.node(&Vec::from_iter(edges.filter(|edge| edge.1 != Set::EMPTY)))
        })
    }

    /// The set in which, at each of these levels, the second value goes wherever the first does. It
    /// must be greater than any that is there.
    pub(super) fn with_alias(
        &mut self,
        set: Set,
        top: Var,
        levels: &[Var],
        alias: (i32, i32),
    ) -> Set {
        self.add_alias(set, top, levels, alias, &mut FxHashMap::default())
    }

    fn add_alias(
        &mut self,
        set: Set,
        level: Var,
        levels: &[Var],
        alias: (i32, i32),
        known: &mut FxHashMap<Set, Set>,
    ) -> Set {
        if set <= Set::END {
            return set;
        }
        if let Some(&result) = known.get(&set) {
            return result;
        }
        let mut edges = self.edges(set).to_vec();
        for edge in &mut edges {
            edge.1 = self.add_alias(edge.1, level.wrapping_sub(1), levels, alias, known);
        }
        let states = child(&edges, alias.0);
        edges
            .extend((levels.contains(&level) && states != Set::EMPTY).then_some((alias.1, states)));
        let result = self.node(&edges);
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
