//! The operators that only get the player or a thing somewhere, told by what they do.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use crate::task::{Expr, Op, Operator, Task, Var};
use crate::world::Adventure;

const FAR: u8 = 60;

pub(super) struct Chores {
    /// Lets a turn pass.
    pub(super) wait: Option<usize>,
    /// By operator.
    pub(super) takes_a_turn: Vec<bool>,
    pub(super) minds_the_load: Vec<bool>,
    /// Whether each operator changes nothing but the player's room and what time changes anyway.
    pub(super) is_move: Vec<bool>,
    /// By room, the moves that may start there, each with the room to which it mostly leads.
    pub(super) moves: Vec<Vec<(usize, Option<usize>)>>,
    /// By variable, the operators that pick that thing up from the room, and that put it down.
    pub(super) takes: Vec<Vec<usize>>,
    pub(super) drops: Vec<Vec<usize>>,
    /// The loose things whose not being carried has a bearing on what waiting does.
    pub(super) talismans: Vec<Var>,
    /// Whether waiting may change each variable.
    pub(super) is_clock: Vec<bool>,
    /// The fewest moves to each room from each, were no way barred.
    distances: Vec<Vec<u8>>,
}

impl Chores {
    pub(super) fn of(task: &Task, world: &Adventure) -> Chores {
        let takes_a_turn = Vec::from_iter(
            task.operators
                .iter()
                .map(|one| one.command.takes_a_turn(world)),
        );
        let (exprs, variables) = (&task.exprs, task.variables.len());
        let rooms = task.variables[task.here].range.clone().count();
        let mut operators = task.operators.iter().zip(&takes_a_turn);
        let wait = operators.position(|(one, &takes)| one.only_passes_time() && takes && !one.wins);
        let mut chores = Chores {
            wait,
            takes_a_turn,
            minds_the_load: minding_the_load(task),
            is_move: Vec::new(),
            moves: vec![Vec::new(); rooms],
            takes: vec![Vec::new(); variables],
            drops: vec![Vec::new(); variables],
            is_clock: vec![false; variables],
            talismans: Vec::new(),
            distances: Vec::new(),
        };
        (task.clocks().into_iter()).for_each(|clock| chores.is_clock[clock] = true);
        let swept_to = wait.and_then(|wait| task.operators[wait].effect_on(task.here));
        let swept_to = swept_to.map(|room| exprs.leaves(room)).unwrap_or_default();
        let mut sources = vec![Vec::new(); rooms];
        for (number, operator) in task.operators.iter().enumerate() {
            chores.note_carrying(task, number);
            let mut changed = operator.effects.iter().map(|effect| effect.0);
            let is_plain = changed.all(|one| one == task.here || chores.is_clock[one]);
            let mut ends = Vec::from_iter(
                operator
                    .effect_on(task.here)
                    .iter()
                    .flat_map(|&to| exprs.leaves(to)),
            );
            let stays = task.room_of(operator);
            let is_own = |end: &Expr| {
                !swept_to.contains(end) && (stays.is_none() || exprs.value(*end) != stays)
            };
            // Time may take the player where an exit leads too.
            if !is_exit(operator) || ends.iter().any(is_own) {
                ends.retain(is_own);
            }
            ends.retain(|&end| end != exprs.variable(task.here));
            chores.is_move.push(is_plain && !ends.is_empty());
            if chores.is_move[number] {
                let to = ends
                    .iter()
                    .filter_map(|&end| exprs.value(end))
                    .min()
                    .map(|to| to as usize);
                let starts = rooms_of(task, operator);
                for from in starts.clone().unwrap_or((0..rooms).collect()) {
                    chores.moves[from].push((number, to));
                }
                to.inspect(|&to| sources[to].extend(starts.into_iter().flatten()));
            }
        }
        let waiting = wait.map(|wait| task.operators[wait].expressions());
        chores.talismans = missed_by(task, waiting.into_iter().flatten().collect());
        chores
            .talismans
            .retain(|&thing| !chores.takes[thing].is_empty());
        chores.distances = (0..rooms).map(|to| distances_to(to, &sources)).collect();
        chores
    }

    fn note_carrying(&mut self, task: &Task, number: usize) {
        let (exprs, operator) = (&task.exprs, &task.operators[number]);
        let is_here = |place: Expr| match exprs.value(place) {
            None => place == exprs.variable(task.here),
            room => room == task.room_of(operator),
        };
        let is_held = |place: Expr| exprs.value(place) == Some(task.held());
        for (thing, from) in places_asked(task, operator) {
            let Some(ends) = operator.effect_on(thing).map(|place| exprs.leaves(place)) else {
                continue;
            };
            if is_here(from) && ends.iter().any(|&to| is_held(to)) {
                self.takes[thing].push(number);
            } else if is_held(from) && ends.iter().any(|&to| is_here(to)) {
                self.drops[thing].push(number);
            }
        }
    }

    /// Whether the variable is the place of a thing that can be fetched.
    pub(super) fn is_loose(&self, variable: Var) -> bool {
        !self.takes[variable].is_empty()
    }

    pub(super) fn distance(&self, from: usize, to: usize) -> usize {
        self.distances[to][from].into()
    }
}

pub(super) fn is_exit(operator: &Operator) -> bool {
    (operator.command.action()).is_some_and(|action| action.direction().is_some())
}

/// The things of which some conjunction in the expressions asks that they are not carried.
fn missed_by(task: &Task, mut pending: Vec<Expr>) -> Vec<Var> {
    let (exprs, mut seen, mut things) = (&task.exprs, FxHashSet::default(), BTreeSet::new());
    while let Some(expr) = pending.pop() {
        for &part in exprs
            .arguments(expr)
            .iter()
            .filter(|_| exprs.op(expr) == Op::All)
        {
            let pins = exprs
                .pins(!part)
                .filter(|pin| exprs.op(part) == Op::Equal && pin.1 == task.held());
            things.extend(pins.map(|pin| pin.0));
        }
        pending.extend(
            exprs
                .arguments(expr)
                .iter()
                .filter(|part| seen.insert(part.positive())),
        );
    }
    things.into_iter().collect()
}

/// For each operator, whether it fills the bag or counts many things, as a limit on carrying does.
fn minding_the_load(task: &Task) -> Vec<bool> {
    let (exprs, mut counts) = (&task.exprs, Vec::<bool>::new());
    for expr in exprs.all_nodes() {
        let arguments = exprs.arguments(expr);
        let is_count = exprs.op(expr) == Op::Sum && arguments.len() > 2;
        counts.push(is_count || arguments.iter().any(|one| counts[one.index()]));
    }
    let bag = task.bag();
    let minds = |operator: &Operator| {
        operator.expressions().any(|expr| counts[expr.index()])
            || bag.is_some_and(|bag| operator.effect_on(bag).is_some())
    };
    task.operators.iter().map(minds).collect()
}

/// The things that the guard wants in one place, each with that place. One that may also be
/// carried counts for the room.
fn places_asked(task: &Task, operator: &Operator) -> Vec<(Var, Expr)> {
    let exprs = &task.exprs;
    let mut asked = Vec::new();
    for part in exprs.conjuncts(operator.guard) {
        let ways = match part.is_negated() && exprs.op(part) == Op::All {
            true => Vec::from_iter(exprs.arguments(part).iter().map(|&way| !way)),
            false => vec![part],
        };
        for way in ways
            .into_iter()
            .filter(|&way| exprs.op(way) == Op::Equal && !way.is_negated())
        {
            let sides = exprs.arguments(way);
            for (side, other) in [(sides[0], sides[1]), (sides[1], sides[0])] {
                if let Op::Variable(thing) = exprs.op(side)
                    && thing != task.here
                    && task.variables[thing].aspect.is_place()
                {
                    asked.push((thing, other));
                }
            }
        }
    }
    asked
}

/// The rooms in which a thing can ever lie. `None` if that may be any.
pub(super) fn rooms_for(task: &Task, thing: Var) -> Option<Vec<usize>> {
    let exprs = &task.exprs;
    let operators = task.operators.iter().chain(&task.opening);
    let leaves = operators
        .filter_map(|one| one.effect_on(thing))
        .flat_map(|place| exprs.leaves(place));
    let leaves = leaves.filter(|&leaf| leaf != exprs.variable(thing));
    let mut rooms: Vec<i64> = leaves
        .map(|leaf| exprs.value(leaf))
        .collect::<Option<_>>()?;
    rooms.extend(task.variables[thing].initial.iter());
    rooms.sort_unstable();
    rooms.dedup();
    Some(
        rooms
            .into_iter()
            .filter(|&room| task.is_room(room))
            .map(|room| room as usize)
            .collect(),
    )
}

/// The rooms in which the operator can apply, if they are few.
fn rooms_of(task: &Task, operator: &Operator) -> Option<Vec<usize>> {
    let (exprs, here) = (&task.exprs, task.exprs.variable(task.here));
    let beside = |part: Expr| match (exprs.op(part), exprs.arguments(part)) {
        (Op::Equal, sides) if !part.is_negated() && sides.contains(&here) => {
            let thing = exprs
                .last_variable(part)
                .filter(|&thing| thing != task.here)?;
            rooms_for(task, thing)
        }
        _ => None,
    };
    let pinned = task.room_of(operator).map(|room| vec![room as usize]);
    pinned.or_else(|| exprs.conjuncts(operator.guard).find_map(beside))
}

fn distances_to(goal: usize, sources: &[Vec<usize>]) -> Vec<u8> {
    let mut distances = vec![FAR; sources.len()];
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((room, distance)) = queue.pop_front() {
        if distance < distances[room] {
            distances[room] = distance;
            queue.extend(sources[room].iter().map(|&from| (from, distance + 1)));
        }
    }
    distances
}
