//! What there is to say about each fact of a chain.

use super::sentence::{Clause, IS_BEHIND, IS_IN, NOTHING_BRINGS_ABOUT};
use super::*;
use crate::adventure::Place;
use crate::diagnostic::{Quoted, joined};
use crate::world::logic::{Operand, Property};
use crate::world::{Adventure, Placement};

const WINNING: &str = "winning";
const MOST_THINGS_NAMED: usize = 6;

/// What comes after a fact in the chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    Fact(Fact),
    /// Nothing leads to this fact.
    Root,
    /// The chain stops, though something does.
    Untold,
}

struct Teller<'a> {
    outlook: &'a Outlook<'a>,
    world: &'a Adventure,
    clauses: Vec<Clause>,
    /// What the next clause is about.
    topic: String,
    /// The verb between the topic and what it lacks.
    link: &'static str,
}

pub(super) fn clauses(outlook: &Outlook<'_>, chain: &Chain) -> Vec<Clause> {
    let mut teller = Teller {
        outlook,
        world: outlook.view.world,
        clauses: Vec::new(),
        topic: "the goal".to_owned(),
        link: "needs",
    };
    for (position, &node) in chain.nodes.iter().enumerate() {
        let sequel = match chain.nodes.get(position + 1) {
            Some(&next) => Sequel::Fact(outlook.net.gate(next).fact),
            None if chain.has_root => Sequel::Root,
            None => Sequel::Untold,
        };
        teller.tell(outlook.net.gate(node), sequel);
    }
    teller.clauses
}

impl Teller<'_> {
    fn tell(&mut self, gate: &Gate, sequel: Sequel) {
        let is_root = sequel == Sequel::Root;
        match gate.fact {
            Fact::Win if is_root => self.conclude("the world".to_owned(), "has no winning ending"),
            Fact::Win => self.turn_to(WINNING.to_owned()),
            Fact::At(room) | Fact::Lit(room) => self.tell_room(room, is_root),
            Fact::Stays(room) => self.tell_stay(room),
            Fact::Crossed(..) if matches!(sequel, Sequel::Fact(Fact::Passable(_))) => {}
            Fact::Crossed(room, direction) => {
                let direction = Quoted(&self.world.directions[direction]);
                self.go_on(
                    "lies beyond",
                    format!("the exit {direction} of {}", self.room(room)),
                );
                self.end_if(is_root, "can never be taken");
            }
            Fact::Passable(door) => self.go_on(IS_BEHIND, self.thing(door)),
            Fact::KeyFor(lock) => self.turn_to(self.thing(lock)),
            Fact::Fits(thing) => self.conclude(self.thing(thing), "is too heavy to carry"),
            Fact::FitTogether(load) => self.tell_load(&self.outlook.net.loads[load as usize]),
            Fact::Near(thing) | Fact::Seen(thing) => {
                self.go_on(self.link, self.thing(thing));
                self.tell_whereabouts(thing, sequel);
            }
            Fact::Fired(rule) => {
                self.go_on(self.link, self.rule(rule));
                self.end_if(is_root, "can never run");
            }
            Fact::Avoided(rule) => {
                self.go_on("is stopped by", self.rule(rule));
                self.link = "gives way only to";
            }
            Fact::Unspent(rule) => self.conclude(self.rule(rule), "runs only once"),
            Fact::Starting => self.end_if(true, "runs only at the start"),
            Fact::Test(index) => self.tell_test(&self.outlook.net.tests[index as usize], is_root),
            Fact::Link => match gate.errand.as_deref().map(|errand| errand.deed) {
                Some(Deed::Defeat(_)) => {
                    self.end_if(is_root, "cannot come about: no weapon wins that fight")
                }
                _ => self.end_if(is_root && !gate.inputs.is_empty(), "cannot be had"),
            },
            Fact::Gone(_) | Fact::Stirred(_) => {}
        }
    }

    fn turn_to(&mut self, topic: String) {
        (self.topic, self.link) = (topic, "needs");
    }

    /// Says how the topic depends on something, which becomes the topic.
    fn go_on(&mut self, verb: &str, object: String) {
        if self.topic != object {
            let (subject, verb) = (self.topic.clone(), verb.to_owned());
            self.clauses.push(Clause {
                subject,
                verb,
                object: Some(object.clone()),
            });
        }
        self.turn_to(object);
    }

    fn conclude(&mut self, subject: String, verb: &str) {
        self.clauses.push(Clause {
            subject,
            verb: verb.to_owned(),
            object: None,
        });
    }

    fn end_if(&mut self, is_root: bool, verb: &str) {
        if is_root {
            self.conclude(self.topic.clone(), verb);
        }
    }

    fn tell_room(&mut self, room: RoomId, is_root: bool) {
        if self.topic == WINNING {
            self.turn_to(self.room(room));
        }
        self.go_on(&format!("{} the player in", self.link), self.room(room));
        if self.outlook.reaches(self.outlook.net.stays[room]) {
            self.end_if(is_root, "is dark, and nothing can light it");
            self.link = "is dark without";
        } else {
            let here = self.room(self.outlook.view.here());
            self.end_if(is_root, &format!("cannot be reached from {here}"));
            let ways_in = &self.outlook.net.gate(Net::arrival_in(room)).inputs;
            self.link = match ways_in.len() {
                1 => "is reached only through",
                _ => "could be reached through",
            };
        }
    }

    fn tell_stay(&mut self, room: RoomId) {
        if self.world.rooms[room].ending.is_some() {
            self.conclude(self.room(room), "ends the game");
        } else if self.outlook.reaches(Net::arrival_in(room)) {
            self.go_on("lies beyond", self.room(room));
            self.turn_to(format!("getting past {}", self.room(room)));
        }
    }

    fn tell_load(&mut self, load: &[ThingId]) {
        let things = match load.len() {
            ..=MOST_THINGS_NAMED => joined(
                &Vec::from_iter(load.iter().map(|&id| self.thing(id))),
                "and",
            ),
            count => format!("{count} things"),
        };
        self.go_on(self.link, format!("{things} at once"));
        let (weight, capacity) = (
            self.outlook.weight_of(load),
            self.outlook.view.state.hero.capacity,
        );
        self.conclude(
            "they".to_owned(),
            &format!("weigh {weight}, and the bag holds at most {capacity}"),
        );
    }

    fn tell_whereabouts(&mut self, id: ThingId, sequel: Sequel) {
        let things = &self.world.things;
        match (self.outlook.view.state.thing(id).place, things[id].at) {
            _ if sequel == Sequel::Untold => {}
            (Place::Room(room), _) => self.go_on(IS_IN, self.room(room)),
            (Place::Inside(holder), _) if things[holder].storage.is_some() => {
                self.go_on(IS_IN, self.thing(holder))
            }
            (Place::Inside(holder), _) => {
                self.go_on("is held by", self.thing(holder));
                if matches!(sequel, Sequel::Fact(Fact::Fired(_))) {
                    self.turn_to(self.thing(id));
                }
            }
            (Place::Offstage, Placement::Random(_)) if self.outlook.is_undrawn => {
                self.end_if(true, "is placed only in rooms that are out of reach")
            }
            (Place::Offstage, Placement::Offstage) => self.end_if(true, "is offstage"),
            (Place::Offstage, _) => self.end_if(true, "is gone"),
            _ => self.end_if(true, "is out of reach"),
        }
    }

    fn tell_test(&mut self, (test, value, node): &(Condition, bool, Node), is_root: bool) {
        let written = || Quoted(&wording::test(self.world, test, *value)).to_string();
        let (name, verdict) = match (test, value) {
            (Condition::In(Operand::Thing(thing), Operand::Player), true) => {
                (self.thing(*thing), "cannot be taken".to_owned())
            }
            (Condition::Is(Operand::Thing(thing), Property::Open), true)
            | (Condition::Is(Operand::Thing(thing), Property::Locked), false) => (
                self.thing(*thing),
                "is locked, and no key or rule opens it".to_owned(),
            ),
            (Condition::Compare(..), _) if is_root => (written(), self.shortfall(*node)),
            _ => (written(), NOTHING_BRINGS_ABOUT.to_owned()),
        };
        self.go_on(self.link, name);
        self.end_if(is_root, &verdict);
    }

    /// Why a comparison cannot hold.
    fn shortfall(&self, node: Node) -> String {
        let sum = self
            .outlook
            .net
            .inequality_at(node)
            .map(|inequality| &inequality.sum);
        let Some((&[(number, factor)], constant)) = sum.map(|sum| (&sum.factors[..], sum.constant))
        else {
            return "cannot come to hold".to_owned();
        };
        let (low, high) = self.outlook.range(number);
        let is_too_low = high * factor.abs() <= -constant * factor.signum();
        let (word, bound) = if is_too_low {
            ("most", high)
        } else {
            ("least", low)
        };
        format!(
            "cannot hold, as {} is at {word} {bound}",
            Quoted(&wording::number(self.world, number))
        )
    }

    fn room(&self, room: RoomId) -> String {
        Quoted(&self.world.rooms[room].id).to_string()
    }

    fn thing(&self, thing: ThingId) -> String {
        Quoted(&self.world.things[thing].id).to_string()
    }

    fn rule(&self, rule: RuleId) -> String {
        format!("the rule {}", Quoted(&self.world.rules[rule].id))
    }
}
