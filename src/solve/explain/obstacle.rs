//! What stands between a state and a win: a chain from the winning operators back to something
//! that the player lacks and cannot get.

use super::lacks::{Clues, Lack, Need, Want};
use super::routes::{Border, Routes};
use super::words::{self, Words, room_id};
use super::{Culprit, together};
use crate::adventure::{Action, Place, Trigger};
use crate::solve::model::Model;
use crate::solve::relaxation::Reach;
use crate::solve::{Question, Reason};
use crate::task::{Aspect, Places, Var, Variable};
use crate::world::is_sought;
use crate::world::logic::{Effect, Operand, flattened};
use crate::world::{DirectionId, Entity, Id, RoomId, RuleId, Timing};

/// The chain is followed this far, and only its last clauses are told, which are nearest the cause.
const LONGEST_CHAIN: usize = 32;
const MOST_CLAUSES: usize = 3;
const OUT_OF_REACH: &str = ", out of reach";

#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacle {
    pub(crate) reason: Reason,
    /// The variable at the root of it, with the author's name for that.
    pub(crate) lacking: Option<(Var, String)>,
    /// What the last clause is about.
    pub(super) last: Option<Var>,
}

/// Where an exploration began.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    AllLayouts,
    /// Before the `start` rules.
    Layout(&'a [i64]),
    /// With the state one command earlier, if that command is the mistake.
    State(&'a [i64], Option<&'a [i64]>),
}

struct Chain<'a> {
    clues: Clues<'a>,
    origin: Origin<'a>,
    /// What was within reach before the mistake or, failing that, at the start of any game.
    at_first: Reach,
    told: Vec<(Need, Lack)>,
    clauses: Vec<String>,
    /// What to add to the last clause if none follows.
    conclusion: String,
    lacking: Option<Var>,
    culprit: Option<Culprit>,
}

impl Obstacle {
    pub(crate) fn saying(sentence: &str) -> Obstacle {
        let mut obstacle = Obstacle::default();
        obstacle.reason.sentence = sentence.to_owned();
        obstacle
    }

    pub(crate) fn unexplained() -> Obstacle {
        Obstacle::saying("no commands lead to a win")
    }
}

/// `reach` must fall short of a win.
pub(crate) fn explain(
    question: &Question<'_>,
    model: &Model,
    reach: &Reach,
    origin: Origin<'_>,
) -> Obstacle {
    let (world, task) = (question.adventure, &model.task);
    let words = Words { world, task };
    let winning = (0..task.operators.len()).filter(|&number| task.operators[number].wins);
    let needs = Vec::from_iter(winning.map(|operator| Need {
        operator,
        want: Want::Win,
    }));
    if needs.is_empty() && question.goal.is_some() {
        return Obstacle::saying("no turn can ever end in a win that meets the goal");
    }
    let rooms = world.rooms.iter().filter(|(_, room)| {
        needs.is_empty() && is_sought(question.ending, room.ending, room.named_ending)
    });
    let rooms = Vec::from_iter(rooms.map(|(id, _)| id.index() as i64));
    let mut at_first = Reach::default();
    match origin {
        Origin::State(_, Some(before)) => model.relaxation.explore(before, &mut at_first),
        _ => model.relaxation.explore_layouts(task, &mut at_first),
    }
    let mut chain = Chain {
        at_first,
        clues: Clues::new(words, model, reach),
        origin,
        told: Vec::new(),
        clauses: Vec::new(),
        conclusion: String::new(),
        lacking: None,
        culprit: None,
    };
    chain.follow(needs, rooms);
    if chain.clauses.is_empty() {
        return Obstacle::unexplained();
    }
    let last = &chain.clauses[chain.clauses.len().saturating_sub(MOST_CLAUSES)..];
    Obstacle {
        reason: Reason {
            sentence: last.join("; ") + &chain.conclusion,
            culprit: chain.culprit.map(|culprit| words::named(world, culprit)),
        },
        last: (chain.told.last()).and_then(|told| chain.clues.variable_of(told.1)),
        lacking: chain
            .lacking
            .map(|variable| (variable, words.variable(variable))),
    }
}

impl Chain<'_> {
    fn follow(&mut self, mut needs: Vec<Need>, mut rooms: Vec<i64>) {
        let (model, routes) = (self.clues.model, Routes::of(&self.clues));
        while self.told.len() < LONGEST_CHAIN {
            // What was not possible anyway does not explain what has been lost.
            let was_possible =
                |need: &Need| model.relaxation.may_apply(need.operator, &self.at_first);
            if matches!(self.origin, Origin::State(_, Some(_))) {
                needs.retain(was_possible);
            }
            let mut border = routes.border(&self.clues, needs, rooms);
            border.needs.sort_by_key(|need| !was_possible(need));
            let Some(lack) = self.tell(&border) else {
                return;
            };
            rooms = self.rooms_wanted_for(lack);
            // Opening a box that is out of reach is not yet the trouble.
            let is_boxed_afar = !rooms.is_empty() && self.places_around(lack).len() > 1;
            needs = match is_boxed_afar {
                true => Vec::new(),
                false => self.clues.remedies(lack),
            };
            needs.retain(|need| need.want != Want::Change(model.task.here));
        }
    }

    /// Adds a clause on why the border is not crossed, and gives the lack to explain next.
    fn tell(&mut self, border: &Border) -> Option<Lack> {
        let mut circle = None;
        for &need in &border.needs {
            let Some(mut lacks) = self.clues.lacks(need) else {
                if let Some((clause, culprit)) = together::explain(&self.clues, need) {
                    self.say(clause, culprit);
                    return None;
                }
                continue;
            };
            self.forget_what_never_was(&mut lacks);
            let is_told = |lack: &Lack| self.told.iter().any(|told| told.1 == *lack);
            lacks.sort_by_key(|lack| {
                (
                    is_told(lack),
                    !matches!(lack, Lack::Thing(_) | Lack::Fight(..)),
                )
            });
            match lacks.first() {
                Some(&first) if self.clues.is_tangle(first, need.want) => {}
                Some(first) if is_told(first) || self.has_told(need) => {
                    _ = circle.get_or_insert((need, lacks))
                }
                Some(&first) => {
                    self.tell_lacks(need, &lacks);
                    return Some(first);
                }
                None => {}
            }
        }
        match (circle, border.useless_exit, border.room) {
            (Some((need, lacks)), ..) => self.tell_circle(need, &lacks),
            (_, Some((room, direction)), _) => self.tell_useless_exit(room, direction),
            (_, _, Some(room)) if self.clauses.is_empty() => self.tell_cut_off(room),
            _ => {}
        }
        None
    }

    /// An alternative that was not to be had anyway is not worth naming beside one that was lost.
    fn forget_what_never_was(&self, lacks: &mut Vec<Lack>) {
        let relaxation = &self.clues.model.relaxation;
        let was_possible = |lack: &Lack| match *lack {
            Lack::Test(test) => relaxation.may_hold(test, &self.at_first),
            _ => true,
        };
        if matches!(self.origin, Origin::State(..)) && lacks.iter().any(was_possible) {
            lacks.retain(was_possible);
        }
    }

    fn has_told(&self, need: Need) -> bool {
        let (words, subject) = (self.clues.words, self.clues.words.need(need));
        self.told.iter().any(|told| words.need(told.0) == subject)
    }

    fn say(&mut self, clause: String, culprit: Option<Culprit>) {
        self.clauses.push(clause);
        self.conclusion.clear();
        self.culprit = culprit.or(self.culprit);
    }

    fn tell_lacks(&mut self, need: Need, lacks: &[Lack]) {
        let (words, first) = (self.clues.words, lacks[0]);
        let variable = self.clues.variable_of(first);
        let mut clause = format!("{} needs {}", words.need(need), words.lacks(lacks));
        let mut culprit = words.culprit(&words.task.operators[need.operator]);
        let mut conclusion = String::new();
        let places = self.places_around(first);
        if let Some(variable) = variable.filter(|_| !places.is_empty()) {
            let subject = match lacks {
                [Lack::Thing(_)] => "which".to_owned(),
                _ => format!("and {}", words.variable(variable)),
            };
            let places = Vec::from_iter(places.iter().map(|&place| words.place(variable, place)));
            clause += &format!(", {subject} is {}", places.join(", "));
            culprit = words.entity(variable).map(Culprit::Entity);
            if !self.rooms_wanted_for(first).is_empty() {
                conclusion = format!("{OUT_OF_REACH} from {}", words.room(self.here()));
            } else if let Some(rule) = self.idle_supplier(first) {
                conclusion = format!(", and {} never brings it", words::rule(words.world, rule));
                culprit = Some(Culprit::Entity(Entity::Rule(rule)));
            }
        } else if let [Lack::Test(test)] = *lacks {
            conclusion = together::limit(&self.clues, test).unwrap_or_else(|| match self.origin {
                Origin::State(..) => ", which can no longer happen".to_owned(),
                Origin::AllLayouts | Origin::Layout(_) => ", which never happens".to_owned(),
            });
        }
        if let Lack::Fight(Some(monster), _) = first {
            culprit = Some(Culprit::Entity(Entity::Thing(monster)));
        }
        // A thing that cannot be had says more than a flag that it would have set.
        let is_thing =
            |variable: Var| matches!(words.task.variables[variable].aspect, Aspect::Place(_));
        if variable.is_some_and(is_thing) || !self.lacking.is_some_and(is_thing) {
            self.lacking = variable.or(self.lacking);
        }
        self.told.push((need, first));
        self.say(clause, culprit);
        self.conclusion = conclusion;
    }

    /// A rule that is written to move a thing which stays offstage from the start.
    fn idle_supplier(&self, lack: Lack) -> Option<RuleId> {
        let (words, variable) = (self.clues.words, self.clues.variable_of(lack)?);
        let thing = Operand::Thing(words.task.variables[variable].aspect.thing()?);
        let stays_offstage = matches!(self.origin, Origin::AllLayouts)
            && words.is_offstage(self.whereabouts(variable)?)
            && (words.task.variables[variable].range.clone())
                .all(|place| words.is_offstage(place) || !self.clues.may_be(variable, place));
        let moves_it = |effect: &Effect| matches!(*effect, Effect::Move(it, _) if it == thing);
        let mut rules = words.world.rules.iter().filter(|_| stays_offstage);
        let (id, _) = rules.find(|(_, rule)| flattened(&rule.effects).any(moves_it))?;
        Some(id)
    }

    /// What would help needs what it was to help with.
    fn tell_circle(&mut self, need: Need, lacks: &[Lack]) {
        let words = self.clues.words;
        let is_last_told = self
            .told
            .last()
            .is_some_and(|last| words.need(last.0) == words.need(need));
        if is_last_told && matches!(need.want, Want::Room(_)) {
            let has_named_a_room = self.conclusion.starts_with(OUT_OF_REACH);
            let ending = if has_named_a_room {
                ", beyond it"
            } else {
                ", which takes getting through it first"
            };
            self.conclusion = ending.to_owned();
        } else if !is_last_told {
            let clause = format!("{} needs {} in turn", words.need(need), words.lacks(lacks));
            self.say(clause, None);
        }
    }

    fn tell_useless_exit(&mut self, room: RoomId, direction: DirectionId) {
        let world = self.clues.words.world;
        let exit = Culprit::Exit(room, direction);
        let rules = Trigger::Action(Action::go(direction)).rules(world, Timing::Instead);
        let always = rules
            .into_iter()
            .find(|&rule| world.rules[rule].condition.is_none() && !world.rules[rule].once);
        let mut clause = format!("{} never gets the player through", words::name(world, exit));
        if let Some(rule) = always {
            clause += &format!(", because of {}", words::rule(world, rule));
        }
        self.say(
            clause,
            Some(always.map_or(exit, |rule| Culprit::Entity(Entity::Rule(rule)))),
        );
    }

    fn tell_cut_off(&mut self, room: i64) {
        let words = self.clues.words;
        let (goal, here) = (words.room(room), words.room(self.here()));
        let clause = format!("the game is won in {goal}, and no way leads there from {here}");
        self.say(clause, Some(Culprit::Entity(Entity::Room(room_id(room)))));
    }

    fn here(&self) -> i64 {
        match self.origin {
            Origin::State(state, _) => state[self.clues.model.task.here],
            Origin::AllLayouts | Origin::Layout(_) => self.clues.words.world.start.index() as i64,
        }
    }

    /// Where the thing that a lack is about is sure to be now and, if that is in something else,
    /// the room of that.
    fn places_around(&self, lack: Lack) -> Vec<i64> {
        let (world, task) = (self.clues.words.world, &self.clues.model.task);
        let places = Places::of(world);
        let place_of_holder = |&place: &i64| {
            let Place::Inside(holder) = places.place(place) else {
                return None;
            };
            let is_its_place = |one: &Variable| one.aspect == Aspect::Place(holder);
            match task.variables.iter().position(is_its_place) {
                Some(variable) => self.whereabouts(variable),
                None => task.constants.get(&Aspect::Place(holder)).copied(),
            }
        };
        let own = (self.clues.variable_of(lack)).and_then(|variable| self.whereabouts(variable));
        let outwards = std::iter::successors(own, place_of_holder).take(LONGEST_CHAIN);
        let is_room = |&place: &i64| matches!(places.place(place), Place::Room(_));
        own.into_iter()
            .chain(outwards.skip(1).find(is_room))
            .collect()
    }

    /// The value of a variable that is the place of a thing, if it is sure.
    fn whereabouts(&self, variable: Var) -> Option<i64> {
        let task = &self.clues.model.task;
        let is_moved_at_once = task
            .opening
            .iter()
            .any(|start| start.effect_on(variable).is_some());
        match (self.origin, &*task.variables[variable].initial) {
            _ if !matches!(task.variables[variable].aspect, Aspect::Place(_)) => None,
            (Origin::State(state, _), _) => Some(state[variable]),
            _ if is_moved_at_once => None,
            (Origin::Layout(layout), _) => Some(layout[variable]),
            (Origin::AllLayouts, &[only]) => Some(only),
            (Origin::AllLayouts, _) => None,
        }
    }

    /// The rooms out of reach in which the player has to be, or in which the thing lies.
    fn rooms_wanted_for(&self, lack: Lack) -> Vec<i64> {
        let task = &self.clues.model.task;
        let mut rooms = match (lack, self.places_around(lack).pop()) {
            (_, Some(place)) => vec![place],
            (Lack::Thing(variable), None) => task.variables[variable].initial.to_vec(),
            (Lack::Test(test), None)
                if !test.is_negated() && self.clues.variable_of(lack) == Some(task.here) =>
            {
                self.clues.words.places_in(test)
            }
            _ => Vec::new(),
        };
        rooms.retain(|&room| {
            task.variables[task.here].range.contains(&room) && !self.clues.is_reached(room)
        });
        rooms
    }
}
