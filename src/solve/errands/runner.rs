//! Running an errand: fetching what a step of the relaxation needs, walking there, and doing it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::Planner;
use super::graph::{Exploration, Node, Role, Shape};
use crate::dice::{Dice, Roll};
use crate::task::{Evaluator, Expr, Var};

/// How deep errands are run for the sake of errands.
const DEEPEST: usize = 24;
const MOST_TURNS: usize = 3000;
/// How often a step is repeated for the sake of luck or of a count.
const MOST_REPEATS: usize = 12;
const MOST_WAITS: usize = 60;

/// A game, and the operators that have led to it since the errand began.
#[derive(Clone, Default)]
pub(super) struct Trip {
    pub(super) state: Vec<i64>,
    pub(super) turns: usize,
    pub(super) path: SmallVec<[u32; 24]>,
    pub(super) is_won: bool,
}

pub(super) struct Runner<'a> {
    pub(super) planner: &'a Planner<'a>,
    seed: u64,
    /// The faces of the task's dice in each turn so far.
    faces: Vec<Vec<i64>>,
    pub(super) evaluator: Evaluator,
    /// For the search's own choices.
    pub(super) dice: Dice,
    /// Of the state in which the errand begins.
    pub(super) exploration: Exploration,
    /// By variable, how soon the relaxed plan asks for a thing. Those that it never does have 0.
    urgency: Vec<u32>,
    /// The things that the errands under way need at hand.
    kept: Vec<Var>,
    depth: usize,
    /// Whether to bring things one at a time.
    is_patient: bool,
    /// The last state from which a walk failed, and the rooms that it got to.
    walled_in: (Vec<i64>, Vec<bool>),
    /// Counted in operators tried.
    pub(super) work: usize,
    last_work: usize,
}

/// What a step needs.
#[derive(Default)]
struct Needs {
    operator: Option<usize>,
    room: Option<i64>,
    tests: SmallVec<[(Node, Expr, Shape); 8]>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(planner: &'a Planner<'a>, seed: u64, attempt: u64) -> Runner<'a> {
        Runner {
            planner,
            seed,
            faces: Vec::new(),
            evaluator: Evaluator::default(),
            dice: Dice::new(attempt),
            exploration: Exploration::default(),
            urgency: vec![0; planner.task.variables.len()],
            kept: Vec::new(),
            depth: 0,
            is_patient: false,
            walled_in: Default::default(),
            work: 0,
            last_work: 0,
        }
    }

    /// Works out from the relaxed plan which things to keep when the load is too great.
    pub(super) fn weigh_things(&mut self) {
        self.urgency.fill(0);
        let mut depth = 0;
        for &node in &self.exploration.plan {
            match self.planner.graph.roles[node as usize] {
                Role::Step(..) => depth = self.exploration.depth(node).into(),
                Role::Test(
                    _,
                    Shape::Is(thing, _) | Shape::LiesHere(thing) | Shape::AtHand(thing),
                ) => {
                    self.urgency[thing] = self.urgency[thing].max(2 + 4u32.saturating_sub(depth));
                }
                _ => {}
            }
        }
    }

    /// Makes a test hold, or takes a step. Each `manner` waits a turn longer first, for other dice,
    /// and the later ones take along some talismans at random.
    pub(super) fn run(&mut self, start: &Trip, errand: Node, manner: usize) -> Option<Trip> {
        let mut trip = start.clone();
        self.last_work = self.work + MOST_TURNS;
        self.walled_in.0.clear();
        self.is_patient = manner % 2 == 1;
        for _ in 0..manner * usize::from(self.planner.has_dice) {
            trip = self.after(&trip, self.planner.chores.wait?)?;
        }
        self.kept.clear();
        let talismans = &self.planner.chores.talismans;
        for _ in 0..(manner / 2).min(talismans.len()) {
            let thing = talismans[self.dice.index(talismans.len())];
            let holding = self.planner.graph.holding[&thing];
            if self.exploration.depth(holding) <= 1 {
                self.kept.push(thing);
                trip = self.perform(trip.clone(), holding).unwrap_or(trip);
            }
        }
        self.perform(trip, errand)
    }

    pub(super) fn after(&mut self, trip: &Trip, number: usize) -> Option<Trip> {
        let (planner, task) = (self.planner, self.planner.task);
        while self.faces.len() <= trip.turns {
            let (world, turns) = (planner.question.adventure, self.faces.len());
            let faces = task
                .chances
                .iter()
                .map(|it| it.is_some_and(|it| it.succeeds(world, self.seed, turns)));
            self.faces.push(faces.map(i64::from).collect());
        }
        self.work += 1;
        self.evaluator.faces.clone_from(&self.faces[trip.turns]);
        let (exprs, operator) = (&planner.graph.exprs, &task.operators[number]);
        (!trip.is_won && self.holds(operator.guard, trip)).then_some(())?;
        let mut next = trip.clone();
        for &(variable, value) in &operator.effects {
            next.state[variable] = self.evaluator.value(exprs, value, &trip.state);
        }
        next.turns += usize::from(planner.chores.takes_a_turn[number]);
        next.path.push(number as u32);
        next.is_won = operator.wins;
        Some(next)
    }

    fn holds(&mut self, condition: Expr, trip: &Trip) -> bool {
        let exprs = &self.planner.graph.exprs;
        self.evaluator.forget(exprs);
        self.evaluator.value(exprs, condition, &trip.state) != 0
    }

    pub(super) fn room(&self, trip: &Trip) -> i64 {
        trip.state[self.planner.task.here]
    }

    /// Follows the supporters from a test or a step down to the next tests.
    fn needs_of(&self, errand: Node) -> Needs {
        let (graph, mut needs) = (&self.planner.graph, Needs::default());
        let (mut pending, mut seen) = (vec![errand], SmallVec::<[Node; 32]>::new());
        while let Some(node) = pending.pop() {
            if seen.contains(&node) {
                continue;
            }
            seen.push(node);
            match graph.roles[node as usize] {
                Role::Test(test, shape) if node != errand => match shape {
                    Shape::Is(variable, room) if variable == self.planner.task.here => {
                        needs.room = needs.room.or(Some(room));
                        needs.tests.push((node, test, shape));
                    }
                    _ => needs.tests.push((node, test, shape)),
                },
                Role::Test(..) | Role::Any | Role::Delay(_) => {
                    pending.push(self.exploration.supporters[node as usize])
                }
                Role::All => pending.extend(graph.children.of(node)),
                Role::Step(operator, _) => {
                    needs.operator = Some(operator as usize);
                    pending.extend(graph.children.of(node).iter().rev());
                }
            }
        }
        needs
    }

    fn perform(&mut self, trip: Trip, errand: Node) -> Option<Trip> {
        let goal = match self.planner.graph.roles[errand as usize] {
            Role::Test(test, _) if self.holds(test, &trip) => return Some(trip),
            Role::Test(_, Shape::Is(variable, room))
                if variable == self.planner.task.here
                    && let Some(there) = self.walk(&trip, room) =>
            {
                return Some(there);
            }
            Role::Test(test, _) => Some(test),
            Role::All | Role::Any | Role::Step(..) | Role::Delay(_) => None,
        };
        (self.depth < DEEPEST && self.work < self.last_work).then_some(())?;
        let kept = self.kept.len();
        self.depth += 1;
        let done = self.carry_out(trip, &self.needs_of(errand), goal);
        self.depth -= 1;
        self.kept.truncate(kept);
        done
    }

    fn carry_out(&mut self, mut trip: Trip, needs: &Needs, goal: Option<Expr>) -> Option<Trip> {
        let (planner, operator) = (self.planner, needs.operator?);
        let (here, held) = (planner.task.here, planner.task.held());
        let lying = needs.tests.iter().filter_map(|test| match test.2 {
            Shape::LiesHere(thing) | Shape::AtHand(thing) => {
                Some(trip.state[thing]).filter(|&place| planner.task.is_room(place))
            }
            _ => None,
        });
        let lying = SmallVec::<[i64; 4]>::from_iter(lying);
        let room = needs
            .room
            .or_else(|| (!lying.is_empty()).then(|| lying[self.dice.index(lying.len())]));
        let (mut wanted, mut unwanted) = (SmallVec::<[Var; 4]>::new(), SmallVec::<[Var; 4]>::new());
        for &(node, _, shape) in &needs.tests {
            match shape {
                Shape::Is(thing, place) if place == held && planner.chores.is_loose(thing) => {
                    wanted.push(thing)
                }
                Shape::Is(thing, place)
                    if Some(place) == room && planner.chores.is_loose(thing) =>
                {
                    wanted.extend((trip.state[thing] != place).then_some(thing));
                    unwanted.push(thing);
                }
                Shape::LiesHere(thing) | Shape::AtHand(thing) => {
                    wanted.extend((Some(trip.state[thing]) != room).then_some(thing));
                    unwanted.push(thing);
                }
                Shape::IsNot(thing, place) if place == held => {
                    let is_barred = |test: &(_, _, Shape)| {
                        room.is_some_and(|room| test.2 == Shape::IsNot(thing, room))
                    };
                    if needs.tests.iter().any(is_barred) && trip.state[thing] == held {
                        trip = self.put_down(&trip, thing)?;
                    }
                    unwanted.push(thing);
                }
                Shape::Is(variable, _) | Shape::IsNot(variable, _) if variable == here => {}
                // What time undoes may be put right by the way there.
                _ if self.exploration.holds[node as usize] && self.depth == 1 => {}
                _ => trip = self.perform(trip, node)?,
            }
        }
        // What need only be there may be brought a piece at a time.
        if let Some(room) = room.filter(|_| self.is_patient) {
            for &thing in &unwanted {
                if let Some(position) = wanted.iter().position(|&one| one == thing) {
                    wanted.swap_remove(position);
                    self.kept.push(thing);
                    trip = self.perform(trip, planner.graph.holding[&thing])?;
                    trip = self.perform(trip, planner.graph.rooms[room as usize])?;
                    trip = self.put_down(&trip, thing)?;
                    self.kept.pop();
                }
            }
        }
        self.kept.extend(wanted.iter().copied());
        while !wanted.is_empty() {
            let distance = |&position: &usize| match trip.state[wanted[position]] {
                place if planner.task.is_room(place) => planner
                    .chores
                    .distance(self.room(&trip) as usize, place as usize),
                _ => 0,
            };
            let thing = wanted.swap_remove((0..wanted.len()).min_by_key(distance)?);
            trip = self.perform(trip, planner.graph.holding[&thing])?;
        }
        if let Some(room) = room.filter(|&room| room != self.room(&trip)) {
            trip = self.perform(trip, planner.graph.rooms[room as usize])?;
        }
        for &(node, test, shape) in &needs.tests {
            let is_settled_now = match shape {
                Shape::Is(variable, _) => variable != here && !planner.chores.is_loose(variable),
                Shape::IsNot(variable, _) => !planner.chores.is_loose(variable),
                Shape::Other => true,
                Shape::LiesHere(_) | Shape::AtHand(_) => false,
            };
            if is_settled_now && !self.holds(test, &trip) {
                trip = self.perform(trip, node)?;
                if let Some(room) = room {
                    trip = self.perform(trip, planner.graph.rooms[room as usize])?;
                }
            }
        }
        loop {
            let is_in_the_way = |thing: &mut Var| trip.state[*thing] == held;
            unwanted.retain(is_in_the_way);
            let done = self.apply(&trip, operator, goal, unwanted.is_empty());
            match unwanted.pop() {
                Some(thing) if done.is_none() => trip = self.put_down(&trip, thing)?,
                _ => return done,
            }
        }
    }

    /// Applies the operator so that the goal holds: if it `insists`, with a lighter load or many times.
    fn apply(
        &mut self,
        trip: &Trip,
        operator: usize,
        goal: Option<Expr>,
        insists: bool,
    ) -> Option<Trip> {
        let once = |this: &mut Self, trip: &Trip| {
            let next = this.after(trip, operator)?;
            goal.is_none_or(|goal| next.is_won || this.holds(goal, &next))
                .then_some(next)
        };
        if let done @ Some(_) = once(self, trip) {
            return done;
        }
        insists.then_some(())?;
        let mut lighter = trip.clone();
        for _ in 0..2 * usize::from(self.planner.chores.minds_the_load[operator]) {
            let Some(next) = self.lighten(&lighter) else {
                break;
            };
            lighter = next;
            if let done @ Some(_) = once(self, &lighter) {
                return done;
            }
        }
        let (goal, mut trip) = (goal?, trip.clone());
        let (exprs, effects) = (
            &self.planner.graph.exprs,
            &self.planner.task.operators[operator],
        );
        let variables = exprs.support([goal]);
        let is_a_gamble = variables
            .iter()
            .filter_map(|&it| effects.effect_on(it))
            .any(|it| exprs.has_dice(it));
        let is_waiting = Some(operator) == self.planner.chores.wait;
        for _ in 0..if is_waiting { MOST_WAITS } else { MOST_REPEATS } {
            let next = self.after(&trip, operator)?;
            if self.holds(goal, &next) {
                return Some(next);
            }
            (is_a_gamble || next.state != trip.state).then_some(())?;
            trip = next;
        }
        None
    }

    /// Puts down the thing that is least likely to be missed.
    fn lighten(&mut self, trip: &Trip) -> Option<Trip> {
        let held = self.planner.task.held();
        let things = (0..trip.state.len()).filter(|&thing| {
            trip.state[thing] == held
                && !self.planner.chores.drops[thing].is_empty()
                && !self.kept.contains(&thing)
        });
        let mut things = SmallVec::<[Var; 12]>::from_iter(things);
        things.sort_by_cached_key(|&thing| 8 * self.urgency[thing] + self.dice.die(16));
        things
            .into_iter()
            .find_map(|thing| self.put_down(trip, thing))
    }

    fn put_down(&mut self, trip: &Trip, thing: Var) -> Option<Trip> {
        let (planner, room) = (self.planner, self.room(trip));
        let mut drops = planner.chores.drops[thing].iter();
        drops.find_map(|&drop| {
            self.after(trip, drop)
                .filter(|next| next.state[thing] == room)
        })
    }

    /// A* by real turns, with one way into each room.
    pub(super) fn walk(&mut self, start: &Trip, goal: i64) -> Option<Trip> {
        let chores = &self.planner.chores;
        if self.walled_in.0 == start.state && !self.walled_in.1[goal as usize] {
            return None;
        }
        let mut is_seen = vec![false; chores.moves.len()];
        let (mut trips, mut queue) = (Vec::new(), BinaryHeap::new());
        let mut arrival = Some(start.clone());
        loop {
            if let Some(trip) = arrival.take() {
                let room = self.room(&trip) as usize;
                if room == goal as usize {
                    return Some(trip);
                }
                if !std::mem::replace(&mut is_seen[room], true) {
                    let moves = chores.moves[room].iter().enumerate();
                    for (position, &(_, to)) in
                        moves.filter(|it| it.1.1.is_none_or(|to| !is_seen[to]))
                    {
                        let left = to.map_or(1, |to| chores.distance(to, goal as usize));
                        let ranks = [trip.turns - start.turns + left, left, trips.len(), position];
                        queue.push(Reverse(
                            ranks
                                .into_iter()
                                .fold(0u64, |all, rank| all << 16 | rank as u64),
                        ));
                    }
                    trips.push(trip);
                }
            }
            let Some(Reverse(ranks)) = queue.pop() else {
                self.walled_in = (start.state.clone(), is_seen);
                return None;
            };
            let from = &trips[usize::from((ranks >> 16) as u16)];
            let (number, to) = chores.moves[self.room(from) as usize][usize::from(ranks as u16)];
            if to.is_none_or(|to| !is_seen[to]) {
                arrival = self.after(from, number);
            }
        }
    }
}
