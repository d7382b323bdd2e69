//! What became of each rule that a turn came to.

use std::collections::BTreeSet;

use serde::Serialize;

use super::reasons::{Reason, weigh};
use crate::adventure::{Action, Event, Omission, Trigger, View};
use crate::world::logic::Condition;
use crate::world::{Entity, RuleId, Timing, Verb};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct TracedTurn {
    /// What `turns` was when it began. `None` for the start of a game.
    pub(crate) turns: Option<i64>,
    pub(crate) entries: Vec<(Subject, Fate)>,
}

/// By its ids, since a `restore` may bring in a world that numbers its parts otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    /// Or a topic, or a choice.
    Rule(String),
    Room(String),
    Exit {
        room: String,
        key: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    /// The rule ran, or the player arrived in the room.
    Reached,
    Unmet(Vec<Reason>),
    /// The rule ran, but for a table among its effects.
    PartUnmet(Vec<Reason>),
    /// It has `once`.
    UsedUp,
    RanThisTurn,
    GameOver,
    /// With the id of the `instead` rule that took the action's place.
    Forestalled(String),
    /// It follows an action that the world refused.
    ActionRefused,
}

#[derive(Clone, Copy)]
pub(in crate::game) enum Sign<'a> {
    Event(Event<'a>),
    Omission(Omission<'a>),
    /// The choices are about to be shown, if any are on offer.
    Menu,
}

#[derive(Clone, Debug)]
pub(in crate::game) struct Trace {
    pub(in crate::game) turns: Vec<TracedTurn>,
    /// A pointer, so that a program that never traces, such as a page, is built without the code.
    note: fn(View<'_>, Sign<'_>, &mut Entries),
}

type Entries = Vec<(Subject, Fate)>;

impl Trace {
    pub(super) fn new() -> Trace {
        Trace {
            turns: Vec::new(),
            note,
        }
    }

    pub(in crate::game) fn begin_turn(&mut self, turns: i64) {
        let (turns, entries) = (Some(turns), Vec::new());
        self.turns.push(TracedTurn { turns, entries });
    }

    pub(in crate::game) fn call_last_turn_the_start(&mut self) {
        if let Some(turn) = self.turns.last_mut() {
            turn.turns = None;
        }
    }

    pub(in crate::game) fn note(&mut self, view: View<'_>, sign: Sign<'_>) {
        if let Some(turn) = self.turns.last_mut() {
            (self.note)(view, sign, &mut turn.entries);
        }
    }
}

fn note(view: View<'_>, sign: Sign<'_>, entries: &mut Entries) {
    let mut notes = Notes { view, entries };
    match sign {
        Sign::Event(Event::RuleRan(rule)) => notes.rule(rule, Fate::Reached),
        Sign::Event(Event::Arrived(room)) => {
            let room = Subject::Room(view.world.rooms[room].id.to_string());
            entries.push((room, Fate::Reached));
        }
        Sign::Event(Event::Refused { action, .. }) => notes.refusal(action),
        Sign::Event(_) => {}
        Sign::Omission(omission) => notes.omission(omission),
        Sign::Menu => notes.choices(),
    }
}

struct Notes<'a> {
    view: View<'a>,
    entries: &'a mut Entries,
}

impl Notes<'_> {
    fn rule(&mut self, rule: RuleId, fate: Fate) {
        let id = self.view.world.rules[rule].id.to_string();
        self.entries.push((Subject::Rule(id), fate));
    }

    fn omission(&mut self, omission: Omission<'_>) {
        let view = self.view;
        match omission {
            Omission::Barred(rule) if view.state.is_spent(rule) => self.rule(rule, Fate::UsedUp),
            Omission::Barred(rule) if view.state.hero.ending.is_some() => {
                self.rule(rule, Fate::GameOver)
            }
            Omission::Barred(rule) => self.rule(rule, Fate::RanThisTurn),
            Omission::Unmet(rule, condition, fallen) => {
                let (_, reasons) = weigh(view, condition, fallen);
                match &view.world.rules[rule].condition {
                    Some(own) if std::ptr::eq(own, condition) => {
                        self.rule(rule, Fate::Unmet(reasons))
                    }
                    _ => self.rule(rule, Fate::PartUnmet(reasons)),
                }
            }
            Omission::Replaced(trigger, by) => {
                let later = matching(view, trigger, Timing::Instead).filter(|&rule| rule > by);
                let has_action = !matches!(trigger, Trigger::Unseen(_));
                let following = matching(view, trigger, Timing::After).filter(|_| has_action);
                for rule in later.chain(following) {
                    self.rule(rule, Fate::Forestalled(view.world.rules[by].id.to_string()));
                }
            }
        }
    }

    fn refusal(&mut self, action: Action) {
        let (view, world) = (self.view, self.view.world);
        let room = &world.rooms[view.here()];
        if let Some(direction) = action.direction().filter(|_| action.verb == Verb::GO)
            && let Some(exit) = room
                .exit(direction)
                .and_then(|exit| exit.long_form.as_ref())
            && let Some(reasons) = failure(view, &exit.condition).filter(|_| !exit.only_refuses)
        {
            let (room, key) = (room.id.to_string(), world.directions[direction].to_string());
            (self.entries).push((Subject::Exit { room, key }, Fate::Unmet(reasons)));
        }
        if let Some(character) = action.thing().filter(|_| action.verb == Verb::ASK) {
            let topics = world.things[character].topics().iter();
            for topic in topics.filter(|topic| Some(topic.about) == action.second) {
                self.unless_open(topic.rule);
            }
        }
        for rule in matching(view, Trigger::Named(action), Timing::After) {
            self.rule(rule, Fate::ActionRefused);
        }
    }

    /// Of the open menu, and of any that a rule has offered in vain since it was empty.
    fn choices(&mut self) {
        let world = self.view.world;
        let offered = self.entries.iter().filter_map(|entry| match entry {
            (Subject::Rule(id), Fate::Reached) if let Entity::Rule(rule) = world.entity(id)? => {
                world.rules[rule].menu
            }
            _ => None,
        });
        for menu in BTreeSet::from_iter(offered.chain(self.view.state.hero.menu)) {
            for &choice in &world.menus[menu].choices {
                self.unless_open(world.choices[choice].rule);
            }
        }
    }

    /// For a topic or a choice, which the turn leaves alone unless it could run.
    fn unless_open(&mut self, rule: RuleId) {
        if self.view.state.is_spent(rule) {
            self.rule(rule, Fate::UsedUp);
        } else if let Some(reasons) = failure(self.view, &self.view.world.rules[rule].condition) {
            self.rule(rule, Fate::Unmet(reasons));
        }
    }
}

/// Why the condition fails, if it does whatever the dice.
fn failure(view: View<'_>, condition: &Option<Condition>) -> Option<Vec<Reason>> {
    let mut hopeless = condition.as_ref().filter(|it| !view.can_be(it, true))?;
    // A `chance` that was never rolled is not to blame.
    while let Condition::All(parts) = hopeless {
        hopeless = parts.iter().find(|part| !view.can_be(part, true))?;
    }
    Some(weigh(view, hopeless, &[]).1)
}

fn matching(view: View<'_>, trigger: Trigger, timing: Timing) -> impl Iterator<Item = RuleId> {
    let rules = trigger.rules(view.world, timing).into_iter();
    rules.filter(move |&rule| view.meets_proviso(trigger, &view.world.rules[rule]))
}
