//! What keeps an operator from doing what it is wanted for, within what an exploration has reached.

use super::words::Words;
use crate::adventure::{Action, Trigger};
use crate::solve::model::Model;
use crate::solve::relaxation::Reach;
use crate::task::{Aspect, Expr, Op, Var, Variable};
use crate::world::logic::{Effect, Latching, Operand};
use crate::world::{ThingId, Timing, Verb};

/// How many parts of a guard are looked at, and how many branches of an effect.
const MOST_STEPS: usize = 1000;
const MOST_BRANCHES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lack {
    /// The thing whose place this is has to be carried, or in the player's room.
    Thing(Var),
    /// A condition with no `and` or `or` in it.
    Test(Expr),
    /// With the monster, if it is known, and the place of a weapon that is not to be had.
    Fight(Option<ThingId>, Option<Var>),
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Win,
    Room(i64),
    /// To have the thing whose place this is.
    Thing(Var),
    /// A value that the variable has not had.
    Change(Var),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Need {
    pub(super) operator: usize,
    pub(super) want: Want,
}

pub(super) struct Clues<'a> {
    pub(super) words: Words<'a>,
    pub(super) model: &'a Model,
    reach: &'a Reach,
    /// The operators that change each variable.
    pub(super) writers: Vec<Vec<usize>>,
}

/// Gathers lacks of which at least one has to be made up for.
pub(super) struct Alternatives<'c> {
    clues: &'c Clues<'c>,
    /// What is being sought. That it is lacking explains nothing.
    sought: Option<Var>,
    steps: usize,
    pub(super) lacks: Vec<Lack>,
}

impl Want {
    pub(super) fn variable(self) -> Option<Var> {
        match self {
            Want::Thing(variable) | Want::Change(variable) => Some(variable),
            Want::Win | Want::Room(_) => None,
        }
    }
}

impl<'a> Clues<'a> {
    pub(super) fn new(words: Words<'a>, model: &'a Model, reach: &'a Reach) -> Clues<'a> {
        let mut writers = vec![Vec::new(); model.task.variables.len()];
        for (number, operator) in model.task.operators.iter().enumerate() {
            for &(variable, _) in &operator.effects {
                writers[variable].push(number);
            }
        }
        Clues {
            words,
            model,
            reach,
            writers,
        }
    }

    pub(super) fn may_hold(&self, condition: Expr) -> bool {
        self.model.relaxation.may_hold(condition, self.reach)
    }

    pub(super) fn may_be(&self, variable: Var, value: i64) -> bool {
        self.model.relaxation.may_be(variable, value, self.reach)
    }

    pub(super) fn is_reached(&self, room: i64) -> bool {
        self.may_be(self.model.task.here, room)
    }

    /// The variable that a lack is about, which is the player's room only if there is no other.
    pub(super) fn variable_of(&self, lack: Lack) -> Option<Var> {
        let task = &self.model.task;
        match lack {
            Lack::Thing(variable) => Some(variable),
            Lack::Test(test) => {
                let read = task.exprs.support([test]).into_iter();
                read.min_by_key(|&variable| variable == task.here)
            }
            Lack::Fight(_, weapon) => weapon,
            Lack::Other => None,
        }
    }

    /// The operators that might make up for a lack, other than that of being elsewhere.
    pub(super) fn remedies(&self, lack: Lack) -> Vec<Need> {
        let Some(variable) = self.variable_of(lack) else {
            return Vec::new();
        };
        let want = match lack {
            Lack::Test(_) => Want::Change(variable),
            _ => Want::Thing(variable),
        };
        let needs = self.writers[variable]
            .iter()
            .map(|&operator| Need { operator, want });
        // What needs the variable changed first cannot be the first to change it.
        let begs_the_question = |demands: &Vec<Expr>| {
            let exprs = &self.model.task.exprs;
            let mut parts = demands.iter().flat_map(|&demand| exprs.conjuncts(demand));
            parts.any(|part| !self.may_hold(part) && exprs.support([part]) == [variable])
        };
        // A monster may fall in any turn, but an author thinks of attacking it.
        let is_fought = matches!(self.model.task.variables[variable].aspect, Aspect::Dead(_));
        let verb = |need: &Need| self.model.task.operators[need.operator].command.verb();
        needs
            .filter(|need| !is_fought || verb(need) == Some(Verb::ATTACK))
            .filter(|&need| !self.branches(need).iter().all(begs_the_question))
            .collect()
    }

    /// Whether a lack is a test of what is wanted and of much else, which no words put plainly.
    pub(super) fn is_tangle(&self, lack: Lack, want: Want) -> bool {
        let Lack::Test(test) = lack else {
            return false;
        };
        let read = self.model.task.exprs.support([test]);
        read.len() > 2 && want.variable().is_some_and(|wanted| read.contains(&wanted))
    }

    /// For each way in which the operator can do what is wanted, the conditions that must all hold.
    fn branches(&self, need: Need) -> Vec<Vec<Expr>> {
        let (task, exprs) = (&self.model.task, &self.model.task.exprs);
        let operator = &task.operators[need.operator];
        if need.want == Want::Win {
            return Vec::from_iter(operator.wins.then(|| vec![operator.guard]));
        }
        let variable = need.want.variable().unwrap_or(task.here);
        let effect = operator.effect_on(variable);
        let mut pending = Vec::from_iter(effect.map(|value| (value, vec![operator.guard])));
        let (mut branches, ticks) = (Vec::new(), self.ticks(variable));
        for _ in 0..MOST_BRANCHES {
            let Some((value, mut demands)) = pending.pop() else {
                return branches;
            };
            match (exprs.value(value), exprs.op(value), exprs.arguments(value)) {
                _ if !operator.is_idler() && ticks.contains(&value) => {}
                (Some(constant), ..) if !self.serves(need.want, constant) => {}
                (_, Op::If, &[condition, then, otherwise]) => {
                    pending.push((then, [&demands[..], &[condition]].concat()));
                    pending.push((otherwise, [&demands[..], &[!condition]].concat()));
                }
                _ if value == exprs.variable(variable) => {}
                (_, Op::All, _) => {
                    demands.push(if self.may_be(variable, 1) {
                        !value
                    } else {
                        value
                    });
                    branches.push(demands);
                }
                _ => branches.push(demands),
            }
        }
        vec![vec![operator.guard]]
    }

    /// The new values that waiting can give a number, as with a timer's tick. They are no merit of
    /// any other command.
    fn ticks(&self, variable: Var) -> Vec<Expr> {
        let task = &self.model.task;
        let Variable { range, aspect, .. } = &task.variables[variable];
        if aspect.is_place() || range.clone().nth(2).is_none() {
            return Vec::new();
        }
        let writers = self.writers[variable]
            .iter()
            .map(|&one| &task.operators[one]);
        let idlers = writers.filter(|one| one.is_idler());
        let effects = idlers.filter_map(|one| one.effect_on(variable));
        effects
            .flat_map(|effect| task.exprs.leaves(effect))
            .collect()
    }

    fn serves(&self, want: Want, value: i64) -> bool {
        match want {
            Want::Win => false,
            Want::Room(room) => value == room,
            Want::Thing(variable) => {
                !self.words.is_offstage(value) && !self.may_be(variable, value)
            }
            Want::Change(variable) => !self.may_be(variable, value),
        }
    }

    /// The branches of all operators that the same command has in the same room.
    pub(super) fn ways(&self, need: Need) -> Vec<Vec<Expr>> {
        let task = &self.model.task;
        let operator = &task.operators[need.operator];
        let room = task.room_of(operator).unwrap_or(0);
        let others = self.model.operators_of(operator.command, room);
        others
            .flat_map(|operator| self.branches(Need { operator, ..need }))
            .collect()
    }

    /// What the command lacks, of which any one might do. `None` if nothing is plainly lacking, and
    /// empty if it takes the very thing that it is wanted for.
    pub(super) fn lacks(&self, need: Need) -> Option<Vec<Lack>> {
        let mut alternatives = Alternatives::new(self, need.want);
        let mut ways = self.ways(need);
        ways.iter_mut()
            .for_each(|way| way.retain(|&part| !self.may_hold(part)));
        // What one way cannot do without often rules out the others too.
        ways.sort_by_key(Vec::len);
        for unmet in ways {
            if unmet.is_empty() {
                return None;
            }
            alternatives.add_one_of(&unmet);
        }
        let all = alternatives.lacks;
        let distinct = all
            .iter()
            .copied()
            .filter(|&lack| !self.comes_to_its_key(lack, &all));
        Some(self.with_monsters_as_fights(need, distinct.collect()))
    }

    /// A door's being unlocked is no alternative to having its key, unless a rule can unlock it.
    fn comes_to_its_key(&self, lack: Lack, all: &[Lack]) -> bool {
        let world = self.words.world;
        let aspect = |lack| Some(self.model.task.variables[self.variable_of(lack)?].aspect);
        let Some(Aspect::Locked(door)) = aspect(lack) else {
            return false;
        };
        let unlocks_it = |effect: &Effect| match *effect {
            Effect::Latch(Latching::Open | Latching::Unlock, thing) => {
                [Operand::Thing(door), Operand::Noun].contains(&thing)
            }
            _ => false,
        };
        let key = world.things[door].key().map(Aspect::Place);
        matches!(lack, Lack::Test(test) if test.is_negated())
            && all
                .iter()
                .any(|&other| matches!(other, Lack::Thing(_)) && aspect(other) == key)
            && !world.effects().any(unlocks_it)
    }

    /// A guard lets the player by if the monster is gone, or asleep, or can be beaten.
    fn with_monsters_as_fights(&self, need: Need, mut lacks: Vec<Lack>) -> Vec<Lack> {
        let monster_of = |&lack: &Lack| {
            let thing = self.model.task.variables[self.variable_of(lack)?]
                .aspect
                .thing()?;
            self.words.world.things[thing].monster().map(|_| thing)
        };
        let fight = lacks.iter().find_map(|lack| match *lack {
            Lack::Fight(_, weapon) => Some(weapon),
            _ => None,
        });
        // A fight that is lost whatever the player holds leaves no trace but the monster.
        let is_guarded =
            lacks.iter().any(|lack| monster_of(lack).is_some()) && self.is_plain_exit(need);
        if let Some(weapon) = fight.or(is_guarded.then_some(None)) {
            let mut monsters = Vec::from_iter(lacks.iter().filter_map(monster_of));
            monsters.dedup();
            let monster = monsters.pop().filter(|_| monsters.is_empty());
            lacks.retain(|lack| !matches!(lack, Lack::Fight(..)) && monster_of(lack).is_none());
            lacks.insert(0, Lack::Fight(monster, weapon));
        }
        lacks
    }

    /// Whether no condition of the author's bears on the step, or on what follows it.
    fn is_plain_exit(&self, need: Need) -> bool {
        let (world, operator) = (self.words.world, &self.model.task.operators[need.operator]);
        let Some((room, direction)) = self.words.exit_of(operator) else {
            return false;
        };
        let rules = Trigger::Action(Action::go(direction)).rules(world, Timing::Instead);
        let exit = world.rooms[room].exit(direction);
        matches!(need.want, Want::Room(_))
            && rules.is_empty()
            && operator.rule.is_none()
            && self.words.deadline().is_none()
            && exit.is_some_and(|exit| exit.condition().is_none())
    }

    /// For a test with no `and` or `or` in it.
    pub(super) fn lack_of(&self, test: Expr) -> Lack {
        let (task, exprs) = (&self.model.task, &self.model.task.exprs);
        let read = exprs.support([test]);
        let is_place =
            |&&variable: &&Var| matches!(task.variables[variable].aspect, Aspect::Place(_));
        let mut places = read.iter().filter(is_place).copied();
        if exprs.has_call(test) {
            let is_missed = |&place: &Var| {
                let thing = task.variables[place].aspect.thing();
                thing.is_some_and(|thing| self.words.world.things[thing].weapon().is_some())
                    && !self.may_be(place, self.words.carried())
            };
            return Lack::Fight(None, places.find(is_missed));
        }
        let is_with_player = |&side: &Expr| {
            side == exprs.variable(task.here) || exprs.value(side) == Some(self.words.carried())
        };
        let wants_it = exprs.op(test) == Op::Equal
            && !test.is_negated()
            && exprs.arguments(test).iter().any(is_with_player);
        match places.next() {
            Some(place) if wants_it => Lack::Thing(place),
            _ if read.is_empty() => Lack::Other,
            _ => Lack::Test(test),
        }
    }
}

impl<'c> Alternatives<'c> {
    pub(super) fn new(clues: &'c Clues<'c>, want: Want) -> Alternatives<'c> {
        Alternatives {
            clues,
            sought: want.variable(),
            steps: 0,
            lacks: Vec::new(),
        }
    }

    /// Adds enough that one of the lacks has to go for the condition to hold.
    pub(super) fn add(&mut self, condition: Expr) {
        let exprs = &self.clues.model.task.exprs;
        let parts = exprs.arguments(condition).iter();
        self.steps += 1;
        if exprs.op(condition) != Op::All {
            self.push(self.clues.lack_of(condition));
        } else if self.steps > MOST_STEPS {
            self.push(Lack::Other);
        } else if condition.is_negated() {
            // The plain ones first, since the others are often about the same things.
            let mut options = Vec::from_iter(parts.map(|&part| !part));
            options.sort_by_key(|&option| exprs.op(option) == Op::All);
            options.into_iter().for_each(|option| self.add(option));
        } else if !parts.clone().any(|&part| self.is_a_way_to_have(part)) {
            let is_met = self.clues.may_hold(condition);
            let unmet = parts
                .copied()
                .filter(|&part| is_met || !self.clues.may_hold(part));
            self.add_one_of(&Vec::from_iter(unmet));
        }
    }

    /// Whether the test puts a thing that is lacking anyway in some place, such as a bag.
    fn is_a_way_to_have(&self, test: Expr) -> bool {
        let exprs = &self.clues.model.task.exprs;
        match (exprs.op(test), exprs.arguments(test)) {
            (Op::Equal, &[left, _]) if !test.is_negated() => {
                matches!(exprs.op(left), Op::Variable(place) if self.lacks.contains(&Lack::Thing(place)))
            }
            _ => false,
        }
    }

    /// All the conditions are needed, so any one tells the truth. This takes the briefest.
    fn add_one_of(&mut self, conditions: &[Expr]) {
        let (clues, before) = (self.clues, self.lacks.clone());
        let each = conditions.iter().map(|&condition| {
            self.lacks.clone_from(&before);
            self.add(condition);
            self.lacks.clone()
        });
        let is_about_the_room =
            |&lack: &Lack| clues.variable_of(lack) == Some(clues.model.task.here);
        let briefest = each.min_by_key(|lacks| (lacks.len(), lacks.iter().any(is_about_the_room)));
        self.lacks = briefest.unwrap_or(before);
    }

    fn push(&mut self, lack: Lack) {
        let clues = self.clues;
        let variable = clues
            .variable_of(lack)
            .filter(|_| !matches!(lack, Lack::Fight(..)));
        // "Needs the key" covers wherever it would have to be.
        let is_covered = variable.is_some_and(|variable| {
            Some(variable) == self.sought || self.lacks.contains(&Lack::Thing(variable))
        });
        if is_covered || self.lacks.contains(&lack) {
            return;
        }
        if let Lack::Thing(place) = lack {
            let is_of_it =
                |other| matches!(other, Lack::Test(_)) && clues.variable_of(other) == Some(place);
            self.lacks.retain(|&other| !is_of_it(other));
        }
        self.lacks.push(lack);
    }
}
