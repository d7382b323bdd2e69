//! What a line gets in return: text for people, and events for programs.

use serde_json::{Map, Value, json};

use super::debug::{Sign, Trace};
use crate::adventure::{self, Action, Observer, Omission, Shown, View};
use crate::lang::catalogue::Message;
use crate::narrate::{Audience, Narrator, Output};
use crate::world::logic::Ending;
use crate::world::{Noun, ThingId};

/// The answer to a line.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub(crate) output: Output,
    events: Vec<Event>,
    pub(crate) setback: Option<Setback>,
    /// Whether the world said no to an action.
    pub(crate) has_refusal: bool,
    pub(crate) has_restarted: bool,
    /// Whether the game now stands where no turn has led: after `restart`, `restore` or `@do`.
    pub(crate) has_jumped: bool,
    pub(super) trace: Option<Trace>,
    pub(super) skips_events: bool,
    pub(super) owes_description: bool,
}

/// Why a command of the line was not even tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setback {
    /// It made no sense, or named something out of sight.
    NotUnderstood,
    GameOver,
    /// A command for saves failed.
    Declined,
}

/// Something that happened, as `engine play --json` reports it. `docs/bots.md` lists the kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event(pub(super) Map<String, Value>);

impl Event {
    /// What sort of thing happened, such as `arrived` or `blow`.
    pub fn kind(&self) -> &str {
        self.word("type").unwrap_or_default()
    }

    /// A key whose value is an id or a word, such as `room`.
    pub fn word(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    /// A key whose value is a number, such as `damage`.
    pub fn number(&self, key: &str) -> Option<i64> {
        self.0.get(key)?.as_i64()
    }

    fn new(kind: &str, keys: impl IntoIterator<Item = (&'static str, Value)>) -> Event {
        Event(
            [("type", json!(kind))]
                .into_iter()
                .chain(keys)
                .map(|(key, value)| (key.to_owned(), value))
                .collect(),
        )
    }

    /// `None` for what only the text has a use for.
    fn of(view: View<'_>, event: adventure::Event<'_>) -> Option<Event> {
        use adventure::Event as Happened;
        let world = view.world;
        let monster = |id: ThingId| ("monster", json!(world.things[id].id));
        let noun =
            |noun: Option<Noun>| json!(noun.map(|noun| noun.id(world)).filter(|id| !id.is_empty()));
        let keys = |action: Action| {
            [
                ("verb", json!(action.verb.id(world))),
                ("noun", noun(action.first)),
                ("second", noun(action.second)),
            ]
            .into_iter()
            .chain((action.verb.actor()).map(|actor| ("actor", json!(world.things[actor].id))))
        };
        Some(match event {
            Happened::Did { action, .. } => Event::new("did", keys(action)),
            Happened::Refused { action, refusal } => Event::new(
                "refused",
                keys(action).chain([("reason", json!(refusal.reason.key))]),
            ),
            Happened::Noticed(verb, feature) => Event::new(
                "feature",
                [
                    ("verb", json!(verb.id(world))),
                    ("feature", json!(feature.key)),
                ],
            ),
            Happened::RuleRan(rule) => Event::new("rule", [("rule", json!(world.rules[rule].id))]),
            Happened::Arrived(room) => {
                Event::new("arrived", [("room", json!(world.rooms[room].id))])
            }
            Happened::Woke { monster: id, .. } => Event::new("woke", [monster(id)]),
            Happened::FightBegan {
                monster: id,
                health,
            } => Event::new("fight", [monster(id), ("health", json!(health))]),
            Happened::Struck { monster: id, blow } => {
                let by = (
                    "by",
                    json!(if blow.by_player { "player" } else { "monster" }),
                );
                Event::new(
                    "blow",
                    [
                        monster(id),
                        by,
                        ("damage", json!(blow.damage)),
                        ("health", json!(blow.health_left)),
                    ],
                )
            }
            Happened::Defeated(id) => Event::new("defeated", [monster(id)]),
            Happened::Standoff(id) => Event::new("standoff", [monster(id)]),
            Happened::Found(things) => {
                let ids = Vec::from_iter(things.iter().map(|&id| &world.things[id].id));
                Event::new("found", [("things", json!(ids))])
            }
            Happened::Followed(id) => {
                Event::new("followed", [("character", json!(world.things[id].id))])
            }
            Happened::Walked {
                character,
                from,
                to,
            } => Event::new(
                "walked",
                [
                    ("character", json!(world.things[character].id)),
                    ("from", json!(world.rooms[from].id)),
                    ("to", json!(world.rooms[to].id)),
                ],
            ),
            Happened::HealthChanged(change) => Event::new("health", [("change", json!(change))]),
            Happened::ScoreChanged(change) => Event::new("score", [("change", json!(change))]),
            Happened::Ended { ending, .. } => Event::new(
                "ended",
                [(
                    "outcome",
                    json!(if ending == Ending::Win { "win" } else { "lose" }),
                )],
            ),
            Happened::Began
            | Happened::CameToNothing
            | Happened::Said(_)
            | Happened::Described(_)
            | Happened::Darkened
            | Happened::TookStock
            | Happened::Examined(_)
            | Happened::Revealed(_)
            | Happened::Greeted(_) => return None,
        })
    }
}

impl Reply {
    /// What a player would read, with a newline after each line.
    pub fn text(&self) -> &str {
        self.output.text()
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether every command of the line made sense, and named only things in sight.
    pub(crate) fn is_understood(&self) -> bool {
        matches!(self.setback, None | Some(Setback::Declined))
    }

    pub(super) fn clear(&mut self) {
        self.output.clear();
        self.events.clear();
        self.setback = None;
        (self.has_refusal, self.has_restarted, self.has_jumped) = (false, false, false);
        if let Some(trace) = &mut self.trace {
            trace.turns.clear();
        }
    }

    /// Adds an event of the game loop's own.
    pub(super) fn note<const KEYS: usize>(
        &mut self,
        kind: &str,
        keys: [(&'static str, &str); KEYS],
    ) {
        if !self.skips_events {
            self.events
                .push(Event::new(kind, keys.map(|(key, word)| (key, json!(word)))));
        }
    }

    pub(super) fn misunderstood(&mut self, reason: &Message) {
        self.setback = Some(Setback::NotUnderstood);
        self.note("not_understood", [("reason", reason.key)]);
    }
}

/// Writes what happens in a turn into a reply.
pub(super) struct Listener<'a> {
    narrator: Narrator<'a>,
    events: Option<&'a mut Vec<Event>>,
    has_refusal: &'a mut bool,
    trace: Option<&'a mut Trace>,
}

impl<'a> Listener<'a> {
    pub(super) fn new(
        reply: &'a mut Reply,
        audience: Audience<'a>,
        shown: &'a mut Shown,
        defers_description: bool,
    ) -> Listener<'a> {
        let narrator = Narrator {
            audience,
            shown,
            output: &mut reply.output,
            defers_description,
            owes_description: &mut reply.owes_description,
        };
        Listener {
            narrator,
            events: (!reply.skips_events).then_some(&mut reply.events),
            has_refusal: &mut reply.has_refusal,
            trace: reply.trace.as_mut(),
        }
    }
}

impl Observer for Listener<'_> {
    fn position(&self) -> usize {
        self.narrator.position()
    }

    fn retract(&mut self, said: std::ops::Range<usize>) {
        self.narrator.retract(said);
    }

    fn notice(&mut self, view: View<'_>, event: adventure::Event<'_>) {
        self.narrator.notice(view, event);
        if let Some(events) = &mut self.events {
            events.extend(Event::of(view, event));
        }
        *self.has_refusal |= matches!(event, adventure::Event::Refused { .. });
        if let Some(trace) = &mut self.trace {
            trace.note(view, Sign::Event(event));
        }
    }

    fn notice_omission(&mut self, view: View<'_>, omission: Omission<'_>) {
        if let Some(trace) = &mut self.trace {
            trace.note(view, Sign::Omission(omission));
        }
    }
}
