//! The commands worth lowering. Whatever else a player might type plays like one of them.
//!
//! A place of a command is filled with what the verb itself can act on and with what patterns
//! name. All other nouns play alike, so one of them stands for the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Refusal;
use super::survey::{Survey, things_in};
use super::typed_numbers::telling_numbers;
use crate::adventure::{Action, Slot, Trigger, gadget_of};
use crate::task::Command;
use crate::world::logic::Named;
use crate::world::{
    Adventure, Compass, DirectionId, Id, Noun, Pattern, RoomId, Takes, ThingId, Timing, Verb,
};

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) command: Command,
    pub(super) whereabouts: Whereabouts<'a>,
}

/// Where the player is.
#[derive(Clone, Copy)]
pub(super) enum Whereabouts<'a> {
    Anywhere,
    In(RoomId),
    Outside(&'a Arc<[i64]>),
}

impl Ground<'_> {
    pub(super) fn anywhere(command: Command) -> Ground<'static> {
        Ground {
            command,
            whereabouts: Whereabouts::Anywhere,
        }
    }
}

type Visit<'v> = &'v mut dyn FnMut(Ground<'_>) -> Result<(), Refusal>;

struct Grounder<'a> {
    survey: &'a Survey<'a>,
    world: &'a Adventure,
    /// The verb and the first noun of each pattern, with the second nouns named after them.
    patterns: BTreeMap<(Option<Verb>, Option<Noun>), BTreeSet<Noun>>,
    numbers: BTreeSet<u32>,
    /// Whether even a command that no rule sees may differ from all others.
    wants_everything: bool,
}

pub(super) fn each_command(survey: &Survey<'_>, visit: Visit<'_>) -> Result<(), Refusal> {
    let world = survey.world;
    let mut patterns = BTreeMap::<_, BTreeSet<Noun>>::new();
    for rule in world.rules.values() {
        let plain = rule.except.iter().map(|&pattern| (pattern, [None; 2]));
        let qualified = rule
            .provisos
            .iter()
            .flat_map(|provisos| provisos.except.iter().copied());
        let reads_second = rule.mentions(Named::Second);
        for pattern in rule.qualified_patterns().chain(plain).chain(qualified) {
            let (key, second) = match pattern.0 {
                Pattern::Action {
                    verb,
                    first,
                    second,
                } => ((verb, first), second),
                // Any command may lead to an event.
                _ if reads_second => ((None, None), None),
                _ => continue,
            };
            let seconds = patterns.entry(key).or_default();
            seconds.extend(second);
            for thing in reads_second
                .then(|| things_in(world, pattern, 1))
                .into_iter()
                .flatten()
            {
                match thing {
                    Some(thing) => _ = seconds.insert(Noun::Thing(thing)),
                    None => seconds.extend(world.things.ids().map(Noun::Thing)),
                }
            }
        }
    }
    let grounder = Grounder {
        survey,
        world,
        patterns,
        numbers: telling_numbers(survey)?,
        wants_everything: survey.reads_noun_each_turn || survey.idle_verb.is_none(),
    };
    // Of two commands that do the same, the earlier one is kept, so the plainest come first.
    let mut verbs = grounder.verbs();
    verbs.retain(|&verb| world.vocabulary.understands(verb));
    verbs.sort_by_key(|&verb| (verb != Verb::WAIT, verb != Verb::LOOK, verb == Verb::USE));
    for &verb in &verbs {
        grounder.verb(verb, visit)?;
        grounder.with_values(verb, visit)?;
    }
    for (id, _) in world.things.iter().filter(|(_, it)| it.pushable.is_some()) {
        let push = |way| Action {
            second: Some(Noun::Direction(way)),
            ..Action::on(Verb::PUSH, id)
        };
        grounder.going(push, visit)?;
    }
    for choice in world.choices.ids() {
        visit(Ground::anywhere(Command::Act(Action::bare(Verb::Choose(
            choice,
        )))))?;
    }
    for verb in verbs {
        let takes_things = matches!(verb.grammar(world).first, Slot::Thing | Slot::MaybeThing);
        if takes_things
            && !Trigger::Unseen(Action::bare(verb))
                .rules(world, Timing::Instead)
                .is_empty()
        {
            visit(Ground::anywhere(Command::Unseen(verb)))?;
        }
    }
    Ok(())
}

impl Grounder<'_> {
    /// Of the library's verbs that no pattern names, one of each kind stands for the rest.
    fn verbs(&self) -> Vec<Verb> {
        let world = self.world;
        let named = BTreeSet::from_iter(self.patterns.keys().filter_map(|&(verb, _)| verb));
        let (any_orders, orders): (Vec<_>, Vec<_>) = (named.iter().copied())
            .filter(|verb| verb.actor().is_some())
            .partition(|verb| verb.wildcard() == Some(*verb));
        let other_orders = any_orders
            .into_iter()
            .filter_map(Verb::actor)
            .flat_map(|actor| {
                Verb::all_of_library(world.edition).map(move |verb| Verb::order(actor, Some(verb)))
            });
        let mut kinds = FxHashSet::default();
        let mut is_new_kind = |verb: Verb| {
            let forms = (
                verb.grammar(world),
                verb.takes(world),
                verb.own_forms(world),
            );
            kinds.insert((
                verb.actor(),
                forms,
                verb.refuses_by_default(world),
                verb.is_remote(world) && world.index().has_barriers,
                verb == Verb::PUSH,
            ))
        };
        let mut verbs = Vec::from_iter(Verb::all_in(world).filter(|&verb| {
            let is_used = named.contains(&verb) || world.vocabulary.declared(verb).is_some();
            verb.is_built_in() || is_used || verb.has_gadget(world) || is_new_kind(verb)
        }));
        verbs.extend(orders);
        verbs.extend(other_orders.filter(|&verb| !named.contains(&verb) && is_new_kind(verb)));
        verbs
    }

    /// The commands of a verb that have a direction, a number or a text, or only a second noun.
    fn with_values(&self, verb: Verb, visit: Visit<'_>) -> Result<(), Refusal> {
        let world = self.world;
        let takes = verb.takes(world);
        if !takes.iter().any(|place| place.has(Takes::VALUE)) {
            return Ok(());
        }
        let is_named = |direction: &Noun| {
            let mut patterns = self.patterns.iter();
            patterns.any(|((_, first), seconds)| {
                *first == Some(*direction) || seconds.contains(direction)
            })
        };
        let (mut directions, others): (Vec<_>, Vec<_>) =
            (world.directions.ids().map(Noun::Direction)).partition(is_named);
        directions.extend(others.first());
        // A text that only other verbs wait for is like any other.
        let is_awaited = |text: &Noun| {
            let is_for_verb = |own| [None, Some(verb), verb.wildcard()].contains(own);
            let mut patterns = self.patterns.iter().filter(|(key, _)| is_for_verb(&key.0));
            patterns.any(|((_, first), seconds)| *first == Some(*text) || seconds.contains(text))
        };
        let texts = world.vocabulary.texts.ids().map(|id| Noun::Text(Some(id)));
        let texts = Vec::from_iter(texts.filter(is_awaited).chain([Noun::Text(None)]));
        let all = (directions.into_iter())
            .chain(self.numbers.iter().copied().map(Noun::Number))
            .chain(texts)
            .chain(world.things.ids().map(Noun::Thing));
        let [firsts, seconds] = takes.map(|place| {
            let fitting = all
                .clone()
                .map(Some)
                .filter(|&noun| place.has(Takes::of(noun)));
            Vec::from_iter([None].into_iter().chain(fitting))
        });
        let is_value = |noun| Takes::of(noun).has(Takes::VALUE);
        for first in firsts
            .into_iter()
            .filter(|&first| self.is_watched(verb, first))
        {
            let named = || self.matching(verb, first);
            // An empty place stands for every thing that no pattern names there.
            let is_telling = |second: Noun| {
                second.thing().is_none()
                    || named().any(|it| it.contains(&second) || it.contains(&Noun::Nothing))
            };
            for &second in seconds
                .iter()
                .filter(|second| second.is_none_or(is_telling))
            {
                let action = Action {
                    verb,
                    first,
                    second,
                };
                let is_new =
                    is_value(first) || is_value(second) || (first.is_none() && second.is_some());
                let needs_room = action.way().is_some() && gadget_of(world, action).is_some();
                if is_new && !needs_room && action.can_be_typed(world) {
                    visit(Ground::anywhere(Command::Act(action)))?;
                }
            }
        }
        Ok(())
    }

    /// The second nouns of each kind of pattern that can match a command which begins so.
    fn matching(&self, verb: Verb, first: Option<Noun>) -> impl Iterator<Item = &BTreeSet<Noun>> {
        // Opening unlocks on the way, with the second noun that it was given.
        let verbs = [None, Some(verb)]
            .into_iter()
            .chain(verb.wildcard().map(Some))
            .chain((verb == Verb::OPEN).then_some(Some(Verb::UNLOCK)));
        let keys =
            verbs.flat_map(move |verb| [(verb, None), (verb, first.or(Some(Noun::Nothing)))]);
        keys.filter_map(|key| self.patterns.get(&key))
    }

    fn is_watched(&self, verb: Verb, first: Option<Noun>) -> bool {
        self.wants_everything || self.matching(verb, first).next().is_some()
    }

    fn verb(&self, verb: Verb, visit: Visit<'_>) -> Result<(), Refusal> {
        let first = verb.grammar(self.world).first;
        let bare = Ground::anywhere(Command::Act(Action::bare(verb)));
        match first {
            Slot::Nothing => return visit(bare),
            Slot::Direction if verb.actor().is_some() => {
                return self.world.directions.ids().try_for_each(|way| {
                    visit(Ground::anywhere(Command::Act(Action {
                        verb,
                        ..Action::go(way)
                    })))
                });
            }
            Slot::Direction => return self.going(Action::go, visit),
            Slot::MaybeThing if self.is_watched(verb, None) => visit(bare)?,
            Slot::Thing | Slot::MaybeThing | Slot::Topic => {}
        }
        let is_named = |first| {
            let mut verbs = [verb.wildcard(), Some(verb)].into_iter();
            verbs.any(|verb| self.patterns.contains_key(&(verb, first)))
        };
        let bare_stands_for_all = first == Slot::MaybeThing
            && !self.survey.reads_any_noun
            && !self.world.index().has_barriers
            && verb != Verb::GET_OUT
            && self.matching(verb, None).all(BTreeSet::is_empty)
            && !is_named(Some(Noun::Nothing));
        for id in self.world.things.ids() {
            let first = Some(Noun::Thing(id));
            if is_named(first)
                || verb.acts_on(self.world, id)
                || (self.is_watched(verb, first) && !bare_stands_for_all)
            {
                for second in self.seconds(verb, id) {
                    visit(Ground::anywhere(Command::Act(Action {
                        verb,
                        first,
                        second,
                    })))?;
                }
            }
        }
        Ok(())
    }

    fn seconds(&self, verb: Verb, id: ThingId) -> Vec<Option<Noun>> {
        let (things, first) = (&self.world.things, Noun::Thing(id));
        let slot = verb.grammar(self.world).second;
        let is_watched = self.is_watched(verb, Some(first));
        let mut special = BTreeSet::from_iter(self.matching(verb, Some(first)).flatten().copied());
        let receivers = things.ids().filter(|&other| things[other].receives_gifts());
        match verb {
            Verb::ASK => special.extend(things[id].topics().iter().map(|topic| topic.about)),
            Verb::PUT if things[id].is_portable() => {
                special.extend(self.survey.storages.iter().copied().map(Noun::Thing))
            }
            Verb::GIVE if things[id].is_portable() => special.extend(receivers.map(Noun::Thing)),
            Verb::TAKE if !special.is_empty() => special.extend(
                things
                    .ids()
                    .filter(|&other| things[other].can_enclose())
                    .map(Noun::Thing),
            ),
            Verb::OPEN | Verb::UNLOCK | Verb::LOCK if !special.is_empty() => {
                special.extend(things[id].key().map(Noun::Thing))
            }
            _ => {}
        }
        // Naming what is out of reach is one more way to be refused.
        if self.wants_everything && self.world.index().has_barriers {
            special.extend(things.ids().map(Noun::Thing));
        }
        // Leaving the noun out stands for the rest, unless the game then finds one or needs one.
        let finds_one = matches!(verb, Verb::TAKE | Verb::OPEN | Verb::UNLOCK | Verb::LOCK);
        let needs_another = slot == Slot::Thing
            || special.contains(&Noun::Nothing)
            || (finds_one && is_watched && (verb == Verb::OPEN || !special.is_empty()));
        let others = match needs_another && is_watched {
            false => Vec::new(),
            true if special.contains(&first) => things
                .ids()
                .map(Noun::Thing)
                .filter(|other| !special.contains(other))
                .collect(),
            // It is in sight whenever the command can be typed.
            true => vec![first],
        };
        let fits = |noun: &Noun| match slot {
            Slot::Nothing | Slot::Direction => false,
            Slot::Thing | Slot::MaybeThing => noun.thing().is_some(),
            Slot::Topic => matches!(noun, Noun::Thing(_) | Noun::Subject(_)),
        };
        let nouns = special.into_iter().chain(others).filter(fits).map(Some);
        (slot != Slot::Thing)
            .then_some(None)
            .into_iter()
            .chain(nouns)
            .collect()
    }

    /// `action` is a `go`, or a push of some thing.
    fn going(
        &self,
        action: impl Fn(DirectionId) -> Action,
        visit: Visit<'_>,
    ) -> Result<(), Refusal> {
        let go = |direction| Command::Act(action(direction));
        let mut having = BTreeMap::<DirectionId, Vec<i64>>::new();
        for direction in self.world.directions.ids() {
            // Ways that no pattern names all play alike where they do not exist, so a few will do.
            let (own, way) = (action(direction), Noun::Direction(direction));
            let is_named = self.patterns.contains_key(&(Some(Verb::GO), Some(way)))
                || self
                    .matching(own.verb, own.first)
                    .any(|seconds| seconds.contains(&way));
            let is_watched =
                self.is_watched(Verb::GO, None) || self.is_watched(own.verb, own.first);
            if is_named || (direction.index() < 2 * Compass::ALL.len() && is_watched) {
                having.insert(direction, Vec::new());
            }
        }
        for (id, room) in self.world.rooms.iter() {
            for exit in &room.exits {
                visit(Ground {
                    command: go(exit.direction),
                    whereabouts: Whereabouts::In(id),
                })?;
                having
                    .entry(exit.direction)
                    .and_modify(|rooms| rooms.push(id.index() as i64));
            }
        }
        having.into_iter().try_for_each(|(direction, rooms)| {
            visit(Ground {
                command: go(direction),
                whereabouts: Whereabouts::Outside(&rooms.into()),
            })
        })
    }
}
