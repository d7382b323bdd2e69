//! Operators as relations between states, unfolded one level at a time and only as far as needed.
//!
//! A relation is what is left of an operator once the values of the levels above are put in. A new
//! value that depends on a lower level is guessed, and the guard then demands that guess.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::task::{Effects, Expr, Op, Task, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Relation(pub(super) u32);

impl Relation {
    pub(super) const IDENTITY: Relation = Relation(0);
}

/// The new value of a level, and the relation for the levels below it.
pub(super) type Step = (i32, Relation);

struct Residue {
    guard: Expr,
    effects: Effects,
    /// The highest level that it reads or writes.
    top: Option<Var>,
    /// The only value of that level at which the guard can hold, unless it is a flag's.
    only: Option<i32>,
    /// Where the steps from each value are, once they have been asked for.
    steps: Vec<Option<(u32, u32)>>,
}

pub(super) struct Relations {
    pub(super) task: Task,
    residues: Vec<Residue>,
    index: FxHashMap<(Expr, Effects), Option<Relation>>,
    steps: Vec<Step>,
    /// The length of all the residues' lists of steps.
    places: usize,
}

impl Relations {
    pub(super) fn new(task: Task) -> Relations {
        let mut relations = Relations {
            task,
            residues: Vec::new(),
            index: FxHashMap::default(),
            steps: Vec::new(),
            places: 0,
        };
        relations.relation(Expr::TRUE, Effects::new());
        relations
    }

    pub(super) fn bytes(&self) -> usize {
        self.task.exprs.bytes() + 160 * self.index.len() + 16 * self.places + 8 * self.steps.len()
    }

    /// A value as a diagram has it. All that lie beyond one end of the range are one value.
    pub(super) fn encode(&self, level: Var, value: i64) -> i32 {
        let (&least, &most) = (
            self.task.variables[level].range.start(),
            self.task.variables[level].range.end(),
        );
        (value.clamp(least - 1, most + 1) - least) as i32
    }

    pub(super) fn decode(&self, level: Var, value: i32) -> i64 {
        self.task.variables[level].range.start() + i64::from(value)
    }

    /// `None` if the guard plainly cannot hold.
    pub(super) fn relation(&mut self, guard: Expr, mut effects: Effects) -> Option<Relation> {
        let key = (guard, effects.clone());
        if let Some(&known) = self.index.get(&key) {
            return known;
        }
        let exprs = &mut self.task.exprs;
        let mut guard = exprs.propagate(guard, &mut effects);
        effects.retain(|&mut (variable, value)| value != exprs.variable(variable));
        let reads = effects
            .iter()
            .flat_map(|effect| [Some(effect.0), exprs.last_variable(effect.1)]);
        let top = reads.chain([exprs.last_variable(guard)]).max().flatten();
        if top.is_none() {
            guard = exprs.is_satisfiable(guard).into();
        }
        let relation = match (guard, effects) {
            (Expr::FALSE, _) => None,
            simpler if simpler != key => self.relation(simpler.0, simpler.1),
            (guard, effects) => {
                let only = self.task.exprs.pins(guard).find(|pin| Some(pin.0) == top);
                let only = only.filter(|&(level, _)| self.task.variables[level].range != (0..=1));
                let only = only.map(|(level, value)| self.encode(level, value));
                self.residues.push(Residue {
                    guard,
                    effects,
                    top,
                    only,
                    steps: Vec::new(),
                });
                Some(Relation(self.residues.len() as u32 - 1))
            }
        };
        self.index.insert(key, relation);
        relation
    }

    pub(super) fn top(&self, relation: Relation) -> Option<Var> {
        self.residues[relation.0 as usize].top
    }

    /// The positions of the steps from a value of the relation's top level.
    #[inline]
    pub(super) fn steps(&mut self, relation: Relation, value: i32) -> std::ops::Range<usize> {
        let residue = &self.residues[relation.0 as usize];
        let place = match residue.only {
            Some(only) if only != value => return 0..0,
            Some(_) => 0,
            None => (value + 1) as usize,
        };
        let known = residue.steps.get(place).copied().flatten();
        let (start, end) = known.unwrap_or_else(|| self.remember(relation, value, place));
        start as usize..end as usize
    }

    #[cold]
    fn remember(&mut self, relation: Relation, value: i32, place: usize) -> (u32, u32) {
        let (new, start) = (self.unfold(relation, value), self.steps.len() as u32);
        self.steps.extend(new);
        let known = &mut self.residues[relation.0 as usize].steps;
        self.places += (place + 1).saturating_sub(known.len());
        known.resize(known.len().max(place + 1), None);
        *known[place].insert((start, self.steps.len() as u32))
    }

    pub(super) fn step(&self, position: usize) -> Step {
        self.steps[position]
    }

    fn unfold(&mut self, relation: Relation, encoded: i32) -> Vec<Step> {
        let residue = &self.residues[relation.0 as usize];
        let (level, mut effects) = (residue.top.unwrap_or(0), residue.effects.clone());
        let range = &self.task.variables[level].range;
        let value = self.decode(level, encoded);
        // Play is not followed past the end of a counter's range.
        if !range.contains(&value) {
            return Vec::new();
        }
        let exprs = &mut self.task.exprs;
        let old = exprs.constant(value);
        let guard = exprs.substitute(residue.guard, &mut effects, &[(exprs.variable(level), old)]);
        let own = effects.iter().position(|effect| effect.0 == level);
        let Some(new) = own.map(|position| effects.remove(position).1) else {
            return Vec::from_iter(self.relation(guard, effects).map(|below| (encoded, below)));
        };
        let mut guesses = Vec::new();
        if guard != Expr::FALSE {
            self.guess(level, new, &mut guesses, &mut FxHashSet::default());
        }
        guesses.sort_unstable();
        guesses.dedup();
        let steps = guesses.into_iter().filter_map(|guess| {
            let (value, range) = (
                self.decode(level, guess),
                self.task.variables[level].range.clone(),
            );
            let exprs = &mut self.task.exprs;
            let bound = exprs.constant(value);
            let is_right = match value {
                _ if range.contains(&value) => exprs.equal(new, bound),
                _ if self.task.variables[level].is_bounded => return None,
                _ if value < *range.start() => exprs.at_most(new, bound),
                _ => exprs.at_most(bound, new),
            };
            let guard = exprs.and(guard, is_right);
            Some((guess, self.relation(guard, effects.clone())?))
        });
        steps.collect()
    }

    /// Adds every value that the expression may have.
    fn guess(&self, level: Var, expr: Expr, guesses: &mut Vec<i32>, seen: &mut FxHashSet<Expr>) {
        let exprs = &self.task.exprs;
        if !seen.insert(expr) {
            return;
        }
        if exprs.op(expr) == Op::If {
            return exprs.arguments(expr)[1..]
                .iter()
                .for_each(|&branch| self.guess(level, branch, guesses, seen));
        }
        let (least, most) = exprs.range(expr);
        guesses.extend(self.encode(level, least)..=self.encode(level, most));
    }
}
