//! Why the goal is out of reach: a chain from the goal to its root cause, in an author's words.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::*;
use crate::adventure::Place;
use crate::diagnostic::Quoted;
use crate::logic::{Operand, Property};
use crate::world::Placement;

/// Of a longer chain, only the start and the end are told.
const MOST_CLAUSES: usize = 12;

pub(in crate::analysis::solve) struct Obstacle {
    pub(in crate::analysis::solve) sentence: String,
    /// The same for two states that lack the same thing, wherever it may be.
    pub(in crate::analysis::solve) root: Node,
}

/// A part of the sentence.
struct Clause {
    subject: String,
    predicate: String,
    /// What the next clause may call "which".
    object: Option<String>,
}

impl Outlook<'_> {
    /// The goal must be out of reach.
    pub(in crate::analysis::solve) fn obstacle(&self) -> Obstacle {
        let mut chain = vec![self.net.goal];
        let mut is_told = FxHashSet::from_iter([self.net.goal]);
        let mut is_circle = false;
        while let Some(next) = self
            .culprit(chain[chain.len() - 1], &is_told)
            .filter(|_| !is_circle)
        {
            is_circle = !is_told.insert(next);
            chain.push(next);
            // Coming back to a way that is barred says more with what bars it.
            is_circle &= !matches!(self.net.gate(next).fact, Fact::At(_) | Fact::Crossed(..))
                || chain.len() > 2 * is_told.len();
        }
        let is_lack = |node: &&Node| {
            matches!(
                self.net.gate(**node).fact,
                Fact::Seen(_) | Fact::Near(_) | Fact::Test(_) | Fact::Unspent(_) | Fact::Avoided(_)
            )
        };
        // A key is the same lack whether it lies on a floor or in a chest.
        let is_portable = |node: &&Node| matches!(self.net.gate(**node).fact, Fact::Seen(thing) | Fact::Near(thing) if self.view.world.things[thing].is_portable());
        let root = chain
            .iter()
            .rfind(is_portable)
            .or_else(|| chain.iter().rfind(is_lack));
        let root = root.copied().unwrap_or(NEVER);
        Obstacle {
            sentence: sentence(self.clauses(&chain, is_circle)),
            root,
        }
    }

    fn missing_inputs(&self, node: Node) -> impl Iterator<Item = Node> {
        let tied = self
            .ties
            .iter()
            .filter(move |&&(_, gate)| gate == node)
            .map(|&(input, _)| input);
        // That a box is not carried is seldom why its contents are not.
        let own = self.net.gate(node).inputs.iter().copied();
        let is_test = matches!(self.net.gate(node).fact, Fact::Test(_));
        let inputs = tied.filter(move |_| !is_test).chain(own);
        inputs.filter(|&input| {
            input != NEVER && !self.reaches(input) && !self.net.gate(input).is_far_fetched
        })
    }

    /// The input that best explains why a node is out of reach.
    fn culprit(&self, node: Node, is_told: &FxHashSet<Node>) -> Option<Node> {
        let gate = self.net.gate(node);
        if gate.needs_all {
            return self.missing_inputs(node).next().filter(|_| {
                !gate.inputs.contains(&NEVER) || matches!(gate.fact, Fact::Crossed(..))
            });
        }
        if matches!(gate.fact, Fact::At(_)) {
            return self.frontier(node);
        }
        let changers = self
            .net
            .comparisons
            .iter()
            .filter(|inequality| inequality.node == node)
            .flat_map(|inequality| {
                let numbers = inequality
                    .sum
                    .factors
                    .iter()
                    .filter(|(number, _)| *number != Number::Score);
                let now = inequality.sum_now(self.view);
                numbers
                    .flat_map(move |&(number, factor)| {
                        self.changes(number).filter(move |change| {
                            change.replaces
                                || change.amount.is_none_or(|amount| {
                                    inequality.is_helped_by(factor * amount, now)
                                })
                        })
                    })
                    .map(|change| change.ran)
                    .filter(|&ran| !self.reaches(ran))
            });
        self.missing_inputs(node)
            .chain(changers)
            .min_by_key(|input| is_told.contains(input))
    }

    /// The nearest barrier between a room and those that are within reach.
    fn frontier(&self, room: Node) -> Option<Node> {
        let mut is_queued = FxHashSet::from_iter([room]);
        let mut queue = VecDeque::from([room]);
        let mut by_rule = None;
        while let Some(node) = queue.pop_front() {
            let gate = self.net.gate(node);
            let earlier = match gate.fact {
                Fact::At(_) => &gate.inputs[..],
                Fact::Stays(room) if self.view.world.rooms[room].ending.is_some() => continue,
                Fact::Crossed(..) | Fact::Stays(_) if self.reaches(gate.inputs[0]) => {
                    return Some(node);
                }
                Fact::Crossed(..) | Fact::Stays(_) => &gate.inputs[..1],
                _ => {
                    by_rule.get_or_insert(node);
                    continue;
                }
            };
            queue.extend(
                earlier
                    .iter()
                    .filter(|&&input| !self.reaches(input) && is_queued.insert(input)),
            );
        }
        by_rule
    }

    fn clauses(&self, chain: &[Node], is_circle: bool) -> Vec<Clause> {
        let mut clauses: Vec<Clause> = Vec::new();
        // What the clause to come is about, and how it is linked to what it lacks.
        let mut topic = ("the goal".to_owned(), "needs");
        for (position, &node) in chain.iter().enumerate() {
            let next = chain
                .get(position + 1)
                .map(|&next| self.net.gate(next).fact);
            let is_last = next.is_none();
            let mut say = |subject: &str, verb: &str, object: Option<String>| {
                let predicate = object
                    .as_ref()
                    .map_or(verb.to_owned(), |object| format!("{verb} {object}"));
                clauses.push(Clause {
                    subject: subject.to_owned(),
                    predicate,
                    object,
                });
            };
            match self.net.gate(node).fact {
                Fact::Win if is_last => say("the world", "has no winning ending", None),
                Fact::Win => topic = ("winning".to_owned(), "needs"),
                Fact::At(room) | Fact::Lit(room) => {
                    let name = self.room(room);
                    if topic.0 != name && topic.0 != "winning" {
                        say(
                            &topic.0,
                            &format!("{} the player in", topic.1),
                            Some(name.clone()),
                        );
                    }
                    let is_dark = self.reaches(self.net.stays[room]);
                    match is_last && !is_circle {
                        true if is_dark => say(&name, "is dark, and nothing can light it", None),
                        true => say(
                            &name,
                            &format!("cannot be reached from {}", self.room(self.view.here())),
                            None,
                        ),
                        false => {
                            topic = (
                                name,
                                if is_dark {
                                    "is dark without"
                                } else {
                                    "is reached only through"
                                },
                            )
                        }
                    }
                }
                Fact::Stays(room) if is_last => say(&self.room(room), "ends the game", None),
                Fact::Stays(room) if !self.reaches(Net::arrival_in(room)) => {}
                Fact::Stays(room) => {
                    let name = self.room(room);
                    if topic.0 != name {
                        say(&topic.0, "lies beyond", Some(name.clone()));
                    }
                    topic = (format!("getting past {name}"), "needs");
                }
                Fact::Crossed(..) if matches!(next, Some(Fact::Passable(_))) => {}
                Fact::Crossed(room, direction) => {
                    let exit = format!(
                        "the exit {} of {}",
                        Quoted(&self.view.world.directions[direction]),
                        self.room(room)
                    );
                    say(&topic.0, "lies beyond", Some(exit.clone()));
                    if is_last && !is_circle {
                        say(&exit, "can never be taken", None);
                    }
                    topic = (exit, "needs");
                }
                Fact::Passable(door) => {
                    say(&topic.0, "is behind", Some(self.thing(door)));
                    topic = (self.thing(door), "needs");
                }
                Fact::KeyFor(lock) => topic = (self.thing(lock), "needs"),
                Fact::Fits(thing) => say(&self.thing(thing), "is too heavy to carry", None),
                Fact::Near(thing) | Fact::Seen(thing) => {
                    let name = self.thing(thing);
                    if topic.0 != name {
                        say(&topic.0, topic.1, Some(name.clone()));
                    }
                    let (verb, place) = self.whereabouts(thing);
                    if !(is_last && is_circle) {
                        say(&name, verb, place.clone());
                    }
                    topic = (place.unwrap_or(name), "needs");
                }
                Fact::Fired(rule) => {
                    say(&topic.0, topic.1, Some(self.rule(rule)));
                    if is_last && !is_circle {
                        say(&self.rule(rule), "can never run", None);
                    }
                    topic = (self.rule(rule), "needs");
                }
                Fact::Avoided(rule) => {
                    say(&topic.0, "is stopped by", Some(self.rule(rule)));
                    topic = (self.rule(rule), "gives way only to");
                }
                Fact::Unspent(rule) => say(&self.rule(rule), "runs only once", None),
                Fact::Starting => say(&topic.0, "runs only at the start", None),
                Fact::Test(index) => {
                    let (name, verdict) = self.test(index as usize);
                    if topic.0 != name {
                        say(&topic.0, topic.1, Some(name.clone()));
                    }
                    if is_last && !is_circle {
                        say(&name, &verdict, None);
                    }
                    topic = (name, "needs");
                }
                Fact::Link if is_last && !is_circle && !self.net.gate(node).inputs.is_empty() => {
                    let is_fight = self
                        .net
                        .gate(node)
                        .errand
                        .as_ref()
                        .is_some_and(|errand| matches!(errand.deed, Deed::Defeat(_)));
                    let held = if is_fight {
                        "cannot come about: no weapon wins that fight"
                    } else {
                        "cannot be had"
                    };
                    say(&topic.0, held, None);
                }
                Fact::Link | Fact::Gone(_) | Fact::Stirred(_) => {}
            }
        }
        clauses
    }

    /// What to call a test, and what to say if nothing leads to it.
    fn test(&self, index: usize) -> (String, String) {
        let (test, value, node) = &self.net.tests[index];
        let world = self.view.world;
        let written = Quoted(&wording::test(world, test, *value)).to_string();
        match (test, value) {
            (Condition::In(Operand::Thing(thing), Operand::Player), true) => {
                (self.thing(*thing), "cannot be taken".to_owned())
            }
            (Condition::Is(Operand::Thing(thing), Property::Open), true)
            | (Condition::Is(Operand::Thing(thing), Property::Locked), false) => (
                self.thing(*thing),
                "is locked, and no key or rule opens it".to_owned(),
            ),
            (Condition::Compare(..), _) => {
                let inequality = self
                    .net
                    .comparisons
                    .iter()
                    .find(|inequality| inequality.node == *node);
                let verdict = match inequality
                    .map(|inequality| (&inequality.sum.factors[..], inequality.sum.constant))
                {
                    Some((&[(number, factor)], constant)) => {
                        let (low, high) = self.range(number);
                        let (word, bound) = if high * factor.abs() <= -constant * factor.signum() {
                            ("most", high)
                        } else {
                            ("least", low)
                        };
                        format!(
                            "cannot hold, as {} is at {word} {bound}",
                            Quoted(&wording::number(world, number))
                        )
                    }
                    _ => "cannot come to hold".to_owned(),
                };
                (written, verdict)
            }
            _ => (written, "nothing brings about".to_owned()),
        }
    }

    fn whereabouts(&self, thing: ThingId) -> (&'static str, Option<String>) {
        let world = self.view.world;
        match (self.view.state.thing(thing).place, world.things[thing].at) {
            (Place::Room(room), _) => ("is in", Some(self.room(room))),
            (Place::Inside(holder), _) if world.things[holder].storage.is_some() => {
                ("is in", Some(self.thing(holder)))
            }
            (Place::Inside(holder), _) => ("is held by", Some(self.thing(holder))),
            (Place::Offstage, Placement::Random(_)) if self.is_undrawn => {
                ("is placed only in rooms that are out of reach", None)
            }
            (Place::Offstage, Placement::Offstage) => ("is offstage", None),
            (Place::Offstage, _) => ("is gone", None),
            _ => ("is out of reach", None),
        }
    }

    fn room(&self, room: RoomId) -> String {
        Quoted(&self.view.world.rooms[room].id).to_string()
    }

    fn thing(&self, thing: ThingId) -> String {
        Quoted(&self.view.world.things[thing].id).to_string()
    }

    fn rule(&self, rule: RuleId) -> String {
        format!("the rule {}", Quoted(&self.view.world.rules[rule].id))
    }
}

fn sentence(mut clauses: Vec<Clause>) -> String {
    if clauses.len() > MOST_CLAUSES {
        clauses.splice(MOST_CLAUSES / 2..clauses.len() - MOST_CLAUSES / 2, []);
    }
    let mut text = String::new();
    let mut previous: Option<&Clause> = None;
    let mut was_relative = false;
    for clause in &clauses {
        let follows = previous.filter(|previous| {
            previous.object.as_ref() == Some(&clause.subject)
                && !previous.predicate.starts_with("is behind")
        });
        let behind = clause
            .predicate
            .strip_prefix("is behind ")
            .filter(|_| follows.is_some_and(|previous| previous.predicate.starts_with("is in")));
        let is_relative = follows.is_some() && (!was_relative || clause.object.is_none());
        text += &match behind {
            Some(door) => format!(", behind {door}"),
            None if is_relative => format!(", which {}", clause.predicate),
            None => {
                let subject = if clause.predicate.starts_with("nothing") {
                    format!("{} is something that", clause.subject)
                } else {
                    clause.subject.clone()
                };
                format!(
                    "{}{subject} {}",
                    if previous.is_some() { "; " } else { "" },
                    clause.predicate
                )
            }
        };
        (previous, was_relative) = (Some(clause), is_relative);
    }
    text
}
