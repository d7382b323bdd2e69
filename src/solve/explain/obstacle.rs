//! What stands between a state and a win: a chain from the winning operators back to something
//! that the player lacks and cannot get.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Culprit;
use super::words::{self, Words, room_id};
use crate::adventure::{Action, Trigger};
use crate::diagnostic::joined;
use crate::solve::Reason;
use crate::solve::model::Model;
use crate::solve::relaxation::Reach;
use crate::task::{Aspect, Expr, Op, Var};
use crate::world::{Adventure, Entity, Id, ThingId, Timing};

const MOST_CLAUSES: usize = 4;
const MOST_ALTERNATIVES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacle {
    pub(crate) sentence: String,
    /// The variable at the root of it, with the author's name for that.
    pub(crate) lacking: Option<(Var, String)>,
    pub(crate) culprit: Option<(Culprit, String)>,
}

impl Obstacle {
    pub(crate) fn unexplained() -> Obstacle {
        Obstacle {
            sentence: "no commands lead to a win".to_owned(),
            ..Obstacle::default()
        }
    }
}

impl From<Obstacle> for Reason {
    fn from(
        Obstacle {
            sentence, culprit, ..
        }: Obstacle,
    ) -> Reason {
        Reason { sentence, culprit }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lack {
    /// The thing with this variable is not where it has to be.
    Thing(Var),
    /// The player is not.
    Room(Expr),
    Fight(Option<ThingId>),
    Test(Expr),
}

/// An operator, and the variable that it is wanted for, if not for a win.
type Need = (usize, Option<Var>);

pub(crate) struct Explainer<'a> {
    words: Words<'a>,
    model: &'a Model,
    reach: &'a Reach,
    /// `None` for all layouts at once.
    state: Option<&'a [i64]>,
    writers: FxHashMap<Var, Vec<usize>>,
    told: Vec<Lack>,
    rooms_told: FxHashSet<i64>,
    clauses: Vec<String>,
    lacking: Option<(Var, String)>,
    culprit: Option<Culprit>,
}

impl<'a> Explainer<'a> {
    /// `reach` must fall short of a win.
    pub(crate) fn explain(
        world: &'a Adventure,
        model: &'a Model,
        reach: &'a Reach,
        state: Option<&'a [i64]>,
    ) -> Obstacle {
        let (task, mut writers) = (&model.task, FxHashMap::<Var, Vec<usize>>::default());
        for (number, operator) in task.operators.iter().enumerate() {
            operator
                .effects
                .iter()
                .for_each(|effect| writers.entry(effect.0).or_default().push(number));
        }
        let (told, rooms_told, clauses, lacking, culprit) = Default::default();
        let mut explainer = Explainer {
            words: Words { world, task },
            model,
            reach,
            state,
            writers,
            told,
            rooms_told,
            clauses,
            lacking,
            culprit,
        };
        let winning = (0..task.operators.len()).filter(|&number| task.operators[number].wins);
        let mut wanted = Vec::from_iter(winning.map(|number| (number, None)));
        if wanted.is_empty() {
            explainer
                .clauses
                .push("no turn can ever end in a win".to_owned());
        }
        while !wanted.is_empty() && explainer.clauses.len() < MOST_CLAUSES {
            wanted = explainer.tell(wanted);
        }
        if explainer.clauses.is_empty() {
            return Obstacle::unexplained();
        }
        Obstacle {
            sentence: explainer.clauses.join("; "),
            lacking: explainer.lacking,
            culprit: explainer
                .culprit
                .map(|culprit| (culprit, words::name(world, culprit))),
        }
    }

    fn may_hold(&self, condition: Expr) -> bool {
        self.model.relaxation.may_hold(condition, self.reach)
    }

    fn is_reached(&self, room: i64) -> bool {
        self.model
            .relaxation
            .may_be(self.model.task.here, room, self.reach)
    }

    /// Adds a clause on why none of these happens, and gives what would have helped in its turn.
    fn tell(&mut self, wanted: Vec<Need>) -> Vec<Need> {
        let task = &self.model.task;
        let (mut queue, mut rooms) = (VecDeque::from(wanted), Vec::new());
        let mut at_once = None;
        let mut entrances = None;
        while let Some(need) = queue.pop_front() {
            let operator = &task.operators[need.0];
            if let Some(room) = task
                .room_of(operator)
                .filter(|&room| !self.is_reached(room))
            {
                if self.rooms_told.insert(room) {
                    rooms.push(room);
                    let entrances = entrances.get_or_insert_with(|| self.entrances());
                    queue.extend(
                        entrances
                            .get(&room)
                            .into_iter()
                            .flatten()
                            .map(|&number| (number, Some(task.here))),
                    );
                }
                continue;
            }
            let lacks = self.lacks_of_command(need);
            if let Some(&first) = lacks.first() {
                return self.tell_lacks(need, &lacks, first);
            }
            let is_barred = need.1.is_none_or(|variable| {
                operator
                    .effect_on(variable)
                    .is_some_and(|value| task.exprs.value(value).is_some())
            });
            at_once = at_once.or((is_barred
                && self.model.relaxation.may_apply(need.0, self.reach)
                && self.is_news(need))
            .then_some(need.0));
        }
        match at_once {
            Some(number) => self.tell_at_once(number),
            None if rooms.is_empty() => {}
            None => self.tell_cut_off(&rooms),
        }
        Vec::new()
    }

    /// Whether what the operator would bring about never happens.
    fn is_news(&self, (number, variable): Need) -> bool {
        let task = &self.model.task;
        let value = |variable| {
            task.exprs
                .value(task.operators[number].effect_on(variable)?)
        };
        variable.is_none_or(|variable| {
            value(variable)
                .is_some_and(|value| !self.model.relaxation.may_be(variable, value, self.reach))
        })
    }

    /// The operators that may lead to each room.
    fn entrances(&self) -> FxHashMap<i64, Vec<usize>> {
        let (task, mut entrances) = (&self.model.task, FxHashMap::<i64, Vec<usize>>::default());
        for &number in self.writers.get(&task.here).into_iter().flatten() {
            let (mut pending, mut seen) = (
                Vec::from_iter(task.operators[number].effect_on(task.here)),
                FxHashSet::default(),
            );
            while let Some(value) = pending.pop() {
                match task.exprs.value(value) {
                    Some(room) => entrances.entry(room).or_default().push(number),
                    None if task.exprs.op(value) == Op::If && seen.insert(value) => {
                        pending.extend(&task.exprs.arguments(value)[1..])
                    }
                    None => {}
                }
            }
        }
        entrances
    }

    /// What each way of typing the operator's command there lacks. Any one of them might do.
    fn lacks_of_command(&self, (number, variable): Need) -> Vec<Lack> {
        let (task, mut lacks) = (&self.model.task, Vec::new());
        let operator = &task.operators[number];
        let ways = self
            .model
            .operators_of(operator.command, task.room_of(operator).unwrap_or(0));
        let does_it = |&other: &usize| {
            let other = &task.operators[other];
            other.wins == operator.wins
                && variable.is_none_or(|variable| {
                    other.effect_on(variable) == operator.effect_on(variable)
                })
        };
        for way in ways.filter(does_it) {
            lacks.extend(
                self.lacks_of((way, variable))
                    .into_iter()
                    .filter(|lack| !self.told.contains(lack)),
            );
        }
        let mut distinct = Vec::new();
        for &lack in &lacks {
            // Unlocking a door is no alternative to having its key.
            let comes_to_another = |need: &Need| {
                self.lacks_of(*need).iter().any(|other| {
                    *other != lack && matches!(other, Lack::Thing(_)) && lacks.contains(other)
                })
            };
            let remedies = if matches!(lack, Lack::Test(_)) {
                self.remedies(lack)
            } else {
                Vec::new()
            };
            if !distinct.contains(&lack)
                && (remedies.is_empty() || !remedies.iter().all(comes_to_another))
            {
                distinct.push(lack);
            }
        }
        distinct
    }

    fn lacks_of(&self, (number, variable): Need) -> Vec<Lack> {
        let (operator, exprs) = (&self.model.task.operators[number], &self.model.task.exprs);
        let mut demands = vec![operator.guard];
        let mut value = variable.and_then(|variable| operator.effect_on(variable));
        while let Some(effect) = value.take() {
            match (exprs.op(effect), exprs.arguments(effect)) {
                (Op::If, &[condition, then, otherwise]) => {
                    demands.extend([condition, !condition]);
                    value = Some(if exprs.op(then) == Op::If {
                        then
                    } else {
                        otherwise
                    });
                }
                (Op::All, _) => demands.extend([effect, !effect]),
                _ => {}
            }
        }
        let mut lacks = Vec::new();
        if let Some(&unmet) = demands.iter().find(|&&demand| !self.may_hold(demand)) {
            self.collect_lacks(
                unmet,
                operator.command.things().next(),
                &mut lacks,
                &mut FxHashSet::default(),
            );
        }
        if lacks.iter().any(|lack| !matches!(lack, Lack::Room(_))) {
            lacks.retain(|lack| !matches!(lack, Lack::Room(_)));
        }
        lacks
    }

    fn collect_lacks(
        &self,
        unmet: Expr,
        noun: Option<ThingId>,
        lacks: &mut Vec<Lack>,
        seen: &mut FxHashSet<Expr>,
    ) {
        let (task, exprs) = (&self.model.task, &self.model.task.exprs);
        if !seen.insert(unmet) {
            return;
        }
        let (parts, read) = (
            exprs.arguments(unmet).iter().copied(),
            exprs.support([unmet]),
        );
        let things = read
            .iter()
            .filter_map(|&variable| task.variables[variable].aspect.thing());
        let is_conjunction = exprs.op(unmet) == Op::All && !unmet.is_negated();
        if is_conjunction {
            // What lies in the dark is lacking for want of light, and not the other way round.
            let mut unmet = Vec::from_iter(parts.filter(|&part| !self.may_hold(part)));
            unmet.sort_by_key(|&part| exprs.last_variable(part) == Some(task.here));
            unmet
                .first()
                .iter()
                .for_each(|&&part| self.collect_lacks(part, noun, lacks, seen));
        } else if exprs.has_call(unmet) {
            let mut monsters = things
                .chain(noun)
                .filter(|&thing| self.words.world.things[thing].monster().is_some());
            let first = monsters.next();
            lacks.push(Lack::Fight(
                first.filter(|&first| monsters.all(|other| other == first)),
            ));
        } else if exprs.op(unmet) == Op::All {
            parts.for_each(|part| self.collect_lacks(!part, noun, lacks, seen));
        } else if matches!(exprs.op(unmet), Op::Equal | Op::Among(_))
            && read
                .iter()
                .all(|&one| task.variables[one].aspect.is_place())
        {
            lacks.push(
                read.iter()
                    .find(|&&variable| variable != task.here)
                    .map_or(Lack::Room(unmet), |&thing| Lack::Thing(thing)),
            );
        } else if !read.is_empty() {
            lacks.push(Lack::Test(unmet));
        }
    }

    fn variables_of(&self, lack: Lack) -> Vec<Var> {
        match lack {
            Lack::Thing(variable) => vec![variable],
            Lack::Test(test) => self.model.task.exprs.support([test]),
            Lack::Room(_) | Lack::Fight(_) => Vec::new(),
        }
    }

    /// The operators that might make up for a lack.
    fn remedies(&self, lack: Lack) -> Vec<Need> {
        let task = &self.model.task;
        let is_remedy = |&(number, variable): &(usize, Var)| match (
            lack,
            task.operators[number].effect_on(variable),
        ) {
            (Lack::Test(test), Some(value)) if task.exprs.op(test) == Op::Variable(variable) => {
                value != test.is_negated().into()
            }
            _ => true,
        };
        let each = self.variables_of(lack).into_iter().flat_map(|variable| {
            self.writers
                .get(&variable)
                .into_iter()
                .flatten()
                .map(move |&number| (number, variable))
        });
        each.filter(is_remedy)
            .map(|(number, variable)| (number, Some(variable)))
            .collect()
    }

    fn name(&self, lack: Lack) -> String {
        match lack {
            Lack::Thing(variable) => self.words.variable(variable),
            Lack::Room(_) => "the player to be somewhere out of reach".to_owned(),
            Lack::Fight(Some(monster)) => format!(
                "the player to survive a fight with {}",
                words::thing(self.words.world, monster)
            ),
            Lack::Fight(None) => "the player to survive a fight".to_owned(),
            Lack::Test(test) => self.words.test(test),
        }
    }

    fn tell_lacks(&mut self, need: Need, lacks: &[Lack], first: Lack) -> Vec<Need> {
        let (task, operator) = (&self.model.task, &self.model.task.operators[need.0]);
        let mut names = Vec::from_iter(
            lacks
                .iter()
                .take(MOST_ALTERNATIVES)
                .map(|&lack| self.name(lack)),
        );
        names.extend((lacks.len() > MOST_ALTERNATIVES).then(|| "something else".to_owned()));
        let subject = if operator.wins {
            format!("winning by {}", self.words.operator(operator))
        } else {
            self.words.operator(operator)
        };
        let mut clause = format!("{subject} needs {}", joined(&names, "or"));
        self.told.push(first);
        self.culprit = self.words.culprit(operator);
        let variable = self.variables_of(first).first().copied();
        // A thing that cannot be had says more than the flag that it would have set.
        if matches!(first, Lack::Thing(_))
            || !self.told.iter().any(|lack| matches!(lack, Lack::Thing(_)))
        {
            self.lacking = variable
                .map(|variable| (variable, self.words.variable(variable)))
                .or(self.lacking.take());
        }
        let mut remedies = self.remedies(first);
        let initial = variable.map(|variable| &task.variables[variable].initial[..]);
        let place = match (self.state, initial, first) {
            (Some(state), _, Lack::Thing(variable)) => Some(state[variable]),
            (None, Some(&[only]), Lack::Thing(_))
                if task
                    .opening
                    .iter()
                    .all(|start| variable.and_then(|one| start.effect_on(one)).is_none()) =>
            {
                Some(only)
            }
            _ => None,
        };
        let which = if lacks.len() == 1 {
            ", which".to_owned()
        } else {
            format!(
                ", and {}",
                variable.map_or("that".to_owned(), |one| self.words.variable(one))
            )
        };
        if let Some(place) = place {
            clause += &format!(
                "{which} is {}",
                self.words.place(place, initial != Some(&[place]))
            );
            self.culprit = variable
                .and_then(|one| self.words.entity(one))
                .map(Culprit::Entity);
            if task.variables[task.here].range.contains(&place) && !self.is_reached(place) {
                let is_told = !self.rooms_told.insert(place);
                let entrances = self.entrances().remove(&place).unwrap_or_default();
                let entrances = entrances
                    .into_iter()
                    .map(|number| (number, Some(task.here)));
                remedies = if is_told {
                    Vec::new()
                } else {
                    entrances.collect()
                };
                clause += if is_told {
                    ", beyond it"
                } else {
                    ", out of reach"
                };
            }
        } else if lacks.len() == 1 && !matches!(first, Lack::Thing(_) | Lack::Room(_)) {
            clause += if self.state.is_some() {
                ", which can no longer happen"
            } else {
                ", which can never happen"
            };
        }
        if let Lack::Fight(Some(monster)) = first {
            self.culprit = Some(Culprit::Entity(Entity::Thing(monster)));
        }
        self.clauses.push(clause);
        remedies
    }

    /// Each part of the guard can be met, and an exact search has shown that the whole cannot.
    fn tell_at_once(&mut self, number: usize) {
        let (task, operator) = (&self.model.task, &self.model.task.operators[number]);
        let mut names = Vec::new();
        for part in task.exprs.conjuncts(operator.guard) {
            let read = Vec::from_iter(
                task.exprs
                    .support([part])
                    .into_iter()
                    .filter(|&variable| variable != task.here),
            );
            let name = match read.first() {
                Some(&first)
                    if task.variables[first].aspect.is_place()
                        || task.exprs.op(part) == Op::All =>
                {
                    self.words.variable(first)
                }
                Some(_) => self.words.test(part),
                None => continue,
            };
            names.extend((!names.contains(&name)).then_some(name));
        }
        let things = task
            .exprs
            .support([operator.guard])
            .into_iter()
            .filter_map(|one| match task.variables[one].aspect {
                Aspect::Place(thing) => Some(i64::from(self.words.world.things[thing].weight)),
                _ => None,
            });
        let (weight, capacity) = (things.sum::<i64>(), self.words.world.player.capacity.min);
        let load = (weight > capacity.into()).then(|| {
            format!(" (together they weigh {weight}, and the bag may hold only {capacity})")
        });
        let (subject, once) = (
            self.words.operator(operator),
            if names.len() > 1 { " at once" } else { "" },
        );
        self.clauses.push(match names.is_empty() {
            true => format!("the player never gets to use {subject}"),
            false => format!(
                "{subject} needs {}{once}, and no commands get the player there with that{}",
                joined(&names, "and"),
                load.unwrap_or_default()
            ),
        });
        self.culprit = self.words.culprit(operator);
    }

    /// No operator leads into these rooms from where the player can be.
    fn tell_cut_off(&mut self, rooms: &[i64]) {
        let (world, target) = (self.words.world, self.words.room(rooms[0]));
        let reached = world
            .rooms
            .iter()
            .filter(|(id, _)| self.is_reached(id.index() as i64));
        let mut exits =
            reached.flat_map(|(id, room)| room.exits.iter().map(move |exit| (id, exit)));
        let inside = FxHashSet::from_iter(rooms.iter().copied().map(room_id));
        let Some((from, exit)) = exits.find(|(_, exit)| inside.contains(&exit.to)) else {
            let here = self.state.map_or(world.start.index() as i64, |state| {
                state[self.model.task.here]
            });
            if self.clauses.is_empty() {
                self.culprit = Some(Culprit::Entity(Entity::Room(room_id(rooms[0]))));
                self.clauses.push(format!(
                    "the game is won in {target}, and no way leads there from {}",
                    self.words.room(here)
                ));
            }
            return;
        };
        let rules = Trigger::Action(Action::go(exit.direction)).rules(world, Timing::Instead);
        let always = rules
            .first()
            .filter(|&&rule| world.rules[rule].condition.is_none() && !world.rules[rule].once);
        let because = always.map(|&rule| format!(", because of {}", words::rule(world, rule)));
        let culprit = Culprit::Exit(from, exit.direction);
        self.clauses.push(format!(
            "{} never gets the player through{}",
            words::name(world, culprit),
            because.unwrap_or_default()
        ));
        self.culprit = Some(always.map_or(culprit, |&rule| Culprit::Entity(Entity::Rule(rule))));
    }
}
