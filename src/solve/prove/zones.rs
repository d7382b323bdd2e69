//! An abstraction in which a thing that lies about is known only up to its zone: rooms between
//! which the player walks freely while no timer runs, and in which the thing behaves alike.
//!
//! It has two sets of operators. The *may* operators do all that the game can, as if the thing were
//! in whichever room of the zone suits. The *must* operators do only what works wherever it is: the
//! player walks to it and back, with the clocks at rest. What the second can win is won, and what
//! the first cannot is lost, so where the two agree they are exact.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rooms::strong_components;
use crate::task::{Effects, Evaluator, Expr, Expressions, Facts, Op, Operator, Task, Var};

/// Each operator is looked at in each room, so there is no abstraction past this many pairs.
const MOST_PAIRS: usize = 200_000;
/// An operator that asks after more things than this pins them to their rooms.
const MOST_UNCERTAIN_THINGS: usize = 3;

pub(super) struct Abstraction {
    /// With the may operators.
    pub(super) task: Task,
    /// For each of those, the number of the operator that it stands for.
    pub(super) origins: Vec<usize>,
    /// `None` if they are the same.
    pub(super) must: Option<Vec<Operator>>,
    /// For each variable, the room that stands for the zone of each room. Empty for most.
    pub(super) representatives: Vec<Vec<i64>>,
}

/// An operator as it is in one room, and the things of which it asks or says that they lie there.
struct Local {
    room: i64,
    operator: Operator,
    things: Vec<Var>,
}

struct Zoner {
    task: Task,
    rooms: usize,
    /// The rooms that are strongly connected by free moves, and what each lot needs to be free.
    components: Vec<u32>,
    is_free: FxHashMap<u32, Expr>,
    /// For each thing and room, whatever tells that room from others. Empty for other variables.
    traits: Vec<Vec<Vec<Trait>>>,
    representatives: Vec<Vec<i64>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Trait {
    Unique(i64),
    Among(u32),
    /// What an operator does with the thing in this room.
    Does(usize, Expr, Effects),
}

impl Abstraction {
    /// The task as it is.
    pub(super) fn none(task: Task) -> Abstraction {
        Abstraction {
            origins: (0..task.operators.len()).collect(),
            must: None,
            representatives: vec![Vec::new(); task.variables.len()],
            task,
        }
    }

    /// `None` if no zone has two rooms.
    pub(super) fn of(task: &Task) -> Option<Abstraction> {
        let mut zoner = Zoner::new(task)?;
        let locals = Vec::from_iter(
            task.operators
                .iter()
                .map(|operator| zoner.localise(operator)),
        );
        for (number, locals) in locals.iter().enumerate() {
            locals
                .iter()
                .for_each(|local| zoner.note_local(number, local));
        }
        zoner.choose_representatives()?;
        let (mut may, mut origins, mut must) = (Vec::new(), Vec::new(), Vec::new());
        for (number, (operator, locals)) in task.operators.iter().zip(&locals).enumerate() {
            let [some, all] = match locals.is_empty() {
                true => [vec![operator.clone()], vec![operator.clone()]],
                false => zoner.abstracted(operator, locals),
            };
            origins.extend(some.iter().map(|_| number));
            may.extend(some);
            must.extend(all);
        }
        let Zoner {
            mut task,
            representatives,
            ..
        } = zoner;
        for (variable, representatives) in task.variables.iter_mut().zip(&representatives) {
            let mut initial = Vec::from_iter(
                variable
                    .initial
                    .iter()
                    .map(|&value| represent(representatives, value)),
            );
            initial.sort_unstable();
            initial.dedup();
            variable.initial = initial.into();
        }
        task.operators = may;
        Some(Abstraction {
            task,
            origins,
            must: Some(must),
            representatives,
        })
    }
}

pub(super) fn represent(representatives: &[i64], value: i64) -> i64 {
    representatives
        .get(value as usize)
        .copied()
        .unwrap_or(value)
}

impl Zoner {
    fn new(task: &Task) -> Option<Zoner> {
        let rooms = task.variables[task.here].range.clone().count();
        (rooms * task.operators.len() <= MOST_PAIRS).then_some(())?;
        let is_thing =
            |variable: Var| variable != task.here && task.variables[variable].aspect.is_place();
        let traits = (0..task.variables.len())
            .map(|variable| vec![Vec::new(); rooms * usize::from(is_thing(variable))]);
        let (components, is_free, representatives) = Default::default();
        let mut zoner = Zoner {
            task: task.clone(),
            rooms,
            traits: traits.collect(),
            components,
            is_free,
            representatives,
        };
        zoner.connect_rooms();
        let mut seen = FxHashSet::default();
        zoner.note_tests(task.layout, &mut seen);
        for operator in task.operators.iter().chain(&task.opening) {
            operator
                .expressions()
                .for_each(|expr| zoner.note_tests(expr, &mut seen));
            for &(variable, value) in &operator.effects {
                for leaf in leaves(&task.exprs, value) {
                    task.exprs
                        .value(leaf)
                        .into_iter()
                        .for_each(|room| zoner.single_out(variable, room));
                }
            }
        }
        for opening in &task.opening {
            for local in zoner.localise(opening) {
                local
                    .things
                    .iter()
                    .for_each(|&thing| zoner.single_out(thing, local.room));
            }
        }
        Some(zoner)
    }

    /// Any move could count as free, since the must operators demand that it is. Those are chosen
    /// that are free at the start, and that depend on no more than waiting does.
    fn connect_rooms(&mut self) {
        let task = &mut self.task;
        let idlers = task.operators.iter().filter(|operator| operator.is_idler());
        let allowed = task
            .exprs
            .support(idlers.flat_map(|idler| idler.expressions()));
        let mut start = Vec::from_iter(
            task.variables
                .iter()
                .map(|variable| variable.initial.first().copied().unwrap_or(0)),
        );
        let (mut moves, mut evaluator) = (Vec::new(), Evaluator::default());
        for operator in task.operators.clone() {
            let (Some(from), Some(to)) = (task.room_of(&operator), task.destination_of(&operator))
            else {
                continue;
            };
            let exprs = &mut task.exprs;
            let at = [(exprs.variable(task.here), exprs.constant(from))];
            let mut parts = vec![exprs.given(operator.guard, &at)];
            let ticks = operator
                .effects
                .iter()
                .filter(|effect| effect.0 != task.here);
            parts.extend(ticks.map(|&(clock, value)| exprs.equal(value, exprs.variable(clock))));
            let is_free = exprs.all(parts);
            start[task.here] = from;
            evaluator.forget(exprs);
            if !exprs.has_dice(is_free)
                && exprs
                    .support([is_free])
                    .iter()
                    .all(|variable| allowed.contains(variable))
                && evaluator.value(exprs, is_free, &start) == 1
            {
                moves.push((from as usize, to as usize, is_free));
            }
        }
        self.components =
            strong_components(self.rooms, moves.iter().map(|one| (one.0, one.1)).collect());
        for (from, _, is_free) in moves
            .into_iter()
            .filter(|one| self.components[one.0] == self.components[one.1])
        {
            let all = self
                .is_free
                .entry(self.components[from])
                .or_insert(Expr::TRUE);
            *all = task.exprs.and(*all, is_free);
        }
    }

    fn single_out(&mut self, variable: Var, room: i64) {
        if let Some(traits) = self.traits[variable].get_mut(room as usize) {
            traits.push(Trait::Unique(room));
        }
    }

    /// Keeps apart the rooms that a test of a thing against anything but the player tells apart.
    fn note_tests(&mut self, expr: Expr, seen: &mut FxHashSet<Expr>) {
        let exprs = &self.task.exprs;
        if !seen.insert(expr.positive()) {
            return;
        }
        let (op, arguments) = (exprs.op(expr), exprs.arguments(expr).to_vec());
        let variables =
            Vec::from_iter(
                arguments
                    .iter()
                    .filter_map(|&argument| match exprs.op(argument) {
                        Op::Variable(variable) => Some(variable),
                        _ => None,
                    }),
            );
        match (
            op,
            &variables[..],
            arguments.last().and_then(|&last| exprs.value(last)),
        ) {
            (Op::Equal, &[thing], Some(room)) => self.single_out(thing, room),
            (Op::Equal, _, _) if !variables.contains(&self.task.here) => {
                (0..self.rooms as i64).for_each(|room| {
                    variables
                        .iter()
                        .for_each(|&thing| self.single_out(thing, room))
                });
            }
            (Op::Among(set), &[thing], _) => {
                for &room in exprs.members(set) {
                    self.traits[thing]
                        .get_mut(room as usize)
                        .into_iter()
                        .for_each(|traits| traits.push(Trait::Among(set)));
                }
            }
            _ => {}
        }
        arguments
            .into_iter()
            .for_each(|argument| self.note_tests(argument, seen));
    }

    /// Nothing, if the operator never relates a thing to the player's room.
    fn localise(&mut self, operator: &Operator) -> Vec<Local> {
        let here = self.task.exprs.variable(self.task.here);
        let (things, exprs) = (self.things_at(operator, here), &mut self.task.exprs);
        let rooms = (0..self.rooms as i64).filter(|_| !things.is_empty());
        let operators = Vec::from_iter(rooms.filter_map(|room| {
            let (mut operator, there) = (operator.clone(), exprs.constant(room));
            operator.guard =
                exprs.substitute(operator.guard, &mut operator.effects, &[(here, there)]);
            (operator.guard != Expr::FALSE).then_some((room, there, operator))
        }));
        let locals = operators.into_iter().map(|(room, there, operator)| Local {
            room,
            things: self.things_at(&operator, there),
            operator,
        });
        locals.collect()
    }

    /// The things that the operator compares with a room, or moves to it.
    fn things_at(&self, operator: &Operator, room: Expr) -> Vec<Var> {
        let exprs = &self.task.exprs;
        let moved = operator
            .effects
            .iter()
            .filter(|effect| leaves(exprs, effect.1).contains(&room));
        let mut things = Vec::from_iter(moved.map(|effect| effect.0));
        let (mut pending, mut seen) =
            (Vec::from_iter(operator.expressions()), FxHashSet::default());
        while let Some(expr) = pending.pop() {
            let arguments = exprs.arguments(expr);
            if exprs.op(expr) == Op::Equal && arguments.contains(&room) {
                things.extend(exprs.support(arguments.iter().copied()));
            }
            pending.extend(
                arguments
                    .iter()
                    .filter(|argument| seen.insert(argument.positive())),
            );
        }
        things.retain(|&thing| !self.traits[thing].is_empty());
        things.sort_unstable();
        things.dedup();
        things
    }

    /// The operator, given whether the thing lies in the room. It is left in its zone as `left`.
    fn given_presence(
        &mut self,
        operator: &Operator,
        thing: Var,
        room: i64,
        is_there: bool,
        left: i64,
    ) -> Operator {
        let (exprs, mut operator) = (&mut self.task.exprs, operator.clone());
        let [there, left] = [room, left].map(|room| exprs.constant(room));
        let place = exprs.variable(thing);
        let fact = if is_there {
            (place, there)
        } else {
            (exprs.equal(place, there), Expr::FALSE)
        };
        operator.guard = exprs.substitute(operator.guard, &mut operator.effects, &[fact]);
        for effect in operator
            .effects
            .iter_mut()
            .filter(|effect| effect.0 == thing)
        {
            effect.1 = with_leaf(exprs, effect.1, there, left);
        }
        operator
    }

    fn note_local(&mut self, number: usize, local: &Local) {
        let Local {
            room,
            operator,
            things,
        } = local;
        let moves = |variable: Var| operator.effect_on(variable).is_some();
        let is_plain = !moves(self.task.here) && !operator.is_idler();
        match **things {
            [thing] if is_plain => {
                let does = self.given_presence(operator, thing, *room, true, -1);
                self.traits[thing][*room as usize].push(Trait::Does(
                    number,
                    does.guard,
                    does.effects,
                ));
            }
            _ if is_plain
                && things.len() <= MOST_UNCERTAIN_THINGS
                && !things.iter().any(|&thing| moves(thing)) => {}
            _ => things
                .iter()
                .for_each(|&thing| self.single_out(thing, *room)),
        }
    }

    fn choose_representatives(&mut self) -> Option<()> {
        self.representatives = Vec::from_iter(self.traits.iter().map(|traits| {
            let mut firsts = FxHashMap::default();
            let rooms = (0..).zip(traits.iter().zip(&self.components));
            Vec::from_iter(rooms.map(|(room, likeness)| *firsts.entry(likeness).or_insert(room)))
        }));
        let mut all = self
            .representatives
            .iter()
            .flat_map(|representatives| (0..).zip(representatives));
        all.any(|(room, &representative)| room != representative)
            .then_some(())
    }

    /// The may and the must operators for one, each for all the rooms in which it is the same.
    fn abstracted(&mut self, operator: &Operator, locals: &[Local]) -> [Vec<Operator>; 2] {
        let mut rooms = [
            BTreeMap::<(Expr, Effects), Vec<i64>>::new(),
            BTreeMap::new(),
        ];
        for local in locals {
            for (rooms, variants) in rooms.iter_mut().zip(self.variants(local)) {
                for Operator {
                    guard, mut effects, ..
                } in variants
                {
                    let guard = self.task.exprs.propagate(guard, &mut effects);
                    rooms.entry((guard, effects)).or_default().push(local.room);
                }
            }
        }
        let exprs = &mut self.task.exprs;
        rooms.map(|rooms| {
            let possible = rooms
                .into_iter()
                .filter(|((guard, _), _)| *guard != Expr::FALSE);
            Vec::from_iter(possible.map(|((guard, effects), mut rooms)| {
                rooms.dedup();
                let set = exprs.set_of(rooms.into());
                let is_there = exprs.among(exprs.variable(self.task.here), set);
                Operator {
                    guard: exprs.and(guard, is_there),
                    effects,
                    ..*operator
                }
            }))
        })
    }

    fn variants(&mut self, local: &Local) -> [Vec<Operator>; 2] {
        let (mut may, mut must) = (vec![local.operator.clone()], vec![local.operator.clone()]);
        for &thing in &local.things {
            let zone = self.representatives[thing][local.room as usize];
            if self.representatives[thing]
                .iter()
                .filter(|&&other| other == zone)
                .count()
                == 1
            {
                continue;
            }
            let in_zone = self.task.exprs.is(self.task.exprs.variable(thing), zone);
            let mut version = |operator: &Operator, is_there, condition| {
                let mut version = self.given_presence(operator, thing, local.room, is_there, zone);
                version.guard = self.task.exprs.and(version.guard, condition);
                version
            };
            may = may
                .iter()
                .flat_map(|one| [version(one, false, Expr::TRUE), version(one, true, in_zone)])
                .collect();
            let fetching =
                (local.things.len() == 1).then(|| version(&local.operator, true, in_zone));
            must = must
                .iter()
                .map(|one| version(one, false, !in_zone))
                .collect();
            must.extend(fetching.map(|fetching| self.there_and_back(fetching, local.room)));
        }
        [may, must]
    }

    /// Demands that the player can walk freely both before the operator and after it.
    fn there_and_back(&mut self, mut operator: Operator, room: i64) -> Operator {
        let (exprs, before) = (
            &mut self.task.exprs,
            self.is_free[&self.components[room as usize]],
        );
        let changes = Facts::from_iter(
            operator
                .effects
                .iter()
                .map(|&(variable, value)| (exprs.variable(variable), value)),
        );
        let after = if operator.wins {
            Expr::TRUE
        } else {
            exprs.given(before, &changes)
        };
        operator.guard = exprs.all([operator.guard, before, after]);
        operator
    }
}

/// The values among which a tree of `If` chooses.
fn leaves(exprs: &Expressions, value: Expr) -> FxHashSet<Expr> {
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        if seen.insert(value) && exprs.op(value) == Op::If {
            pending.extend(&exprs.arguments(value)[1..]);
        }
    }
    seen.retain(|&value| exprs.op(value) != Op::If);
    seen
}

/// The same tree with one leaf for another. Its conditions may name the same number, and keep it.
fn with_leaf(exprs: &mut Expressions, value: Expr, old: Expr, new: Expr) -> Expr {
    let is_old = exprs.equal(value, old);
    match is_old {
        _ if !leaves(exprs, value).contains(&old) => value,
        Expr::TRUE => new,
        _ => exprs.choose(is_old, new, value),
    }
}
