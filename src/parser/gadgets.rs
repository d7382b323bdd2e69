//! What a player means by a command that names a gadget loosely, or leaves it out.

use super::naming::Fit;
use super::nouns::{CERTAIN, Candidates};
use super::{Command, Parser, Reading, Token};
use crate::adventure::{Action, Place, gadget_of};
use crate::library::positions;
use crate::world::{Noun, Takes, ThingId, Verb};

/// A longer name is not tried as that of a whole and its part.
const MOST_WORDS: usize = 10;

impl Parser<'_> {
    /// Where the words as typed would come to nothing, and no rule waits for them.
    pub(super) fn with_gadgets(&self, mut reading: Reading) -> Reading {
        if let (Ok(Command::Act { actions, .. }), None) = (&mut reading, self.actor)
            && let [action] = &mut actions[..]
            && let Some(meant) = self.kindred_action(*action)
            && !self.view.is_named_by_rule(*action)
        {
            *action = meant;
        }
        reading
    }

    fn kindred_action(&self, action: Action) -> Option<Action> {
        let (view, world) = (self.view, self.view.world);
        let with = |verb| Action { verb, ..action };
        let acts = |action: &Action| gadget_of(world, *action).is_some();
        match action.verb {
            // "row north", "ride the horse north"
            Verb::Library(positions::DRIVE) => {
                let vehicle = view.vehicle()?;
                let way = action.direction().or(match action.second {
                    Some(Noun::Direction(way)) => Some(way),
                    _ => None,
                });
                (action.things().all(|thing| thing == vehicle)).then_some(Action::go(way?))
            }
            Verb::PULL => Some(with(Verb::PUSH)).filter(acts),
            Verb::Library(positions::HIDE) if action.second.is_none() => {
                let is_container = world.things[action.thing()?].is_container();
                Some(with(Verb::GET_IN)).filter(|it| is_container && acts(it))
            }
            // "drink from the cup"
            Verb::DRINK if !acts(&action) => {
                let vessel = action.thing().filter(|&it| view.shows_contents(it))?;
                let inside = view.state.things_at(Place::Inside(vessel));
                let mut meals = inside
                    .map(|thing| Action::on(action.verb, thing))
                    .filter(acts);
                meals.next().filter(|_| meals.next().is_none())
            }
            Verb::USE if action.second.is_none() && !view.allows(action) => {
                let uses = [
                    Verb::SWITCH_ON,
                    Verb::SWITCH_OFF,
                    Verb::GET_IN,
                    Verb::EAT,
                    Verb::DRINK,
                ];
                // Nobody means to eat the bait by using it.
                let heals = world.things[action.thing()?].heals.is_some();
                let uses = uses[..if heals { 5 } else { 3 }]
                    .iter()
                    .map(|&verb| with(verb));
                uses.filter(acts).find(|&it| view.allows(it))
            }
            _ => None,
        }
    }

    /// For a verb that is typed alone, if no rule waits for it so.
    pub(super) fn obvious_gadget(&self, verb: Verb) -> Option<Reading> {
        let (view, seat) = (self.view, self.view.state.hero.seat);
        let apt = self.sight().iter().copied().filter(|&thing| {
            let action = Action::on(verb, thing);
            gadget_of(view.world, action).is_some() && view.allows(action)
        });
        let things = match verb {
            _ if self.actor.is_some() => return None,
            Verb::GET_OUT => vec![seat?],
            _ if self.has_rule_for_nothing(verb) => return None,
            Verb::GET_IN => {
                let within = apt.filter(|&thing| view.seat_around(thing) == seat);
                Some(Vec::from_iter(within))
                    .filter(|things| !things.is_empty())
                    .or(seat.map(|it| vec![it]))?
            }
            Verb::SWITCH_ON | Verb::SWITCH_OFF => Vec::from_iter(apt),
            _ => return None,
        };
        let candidates = Candidates::from_iter(things.into_iter().map(|thing| (thing, CERTAIN)));
        candidates.first()?;
        let thing = self.choose(&candidates, |thing| Action::on(verb, thing));
        Some(thing.map(|thing| Command::single(Action::on(verb, thing))))
    }

    fn has_rule_for_nothing(&self, verb: Verb) -> bool {
        let named = self.view.world.index().named_verbs.get(&verb);
        named.is_some_and(|places| places[0].has(Takes::NOTHING))
            && self.view.is_named_by_rule(Action::bare(verb))
    }

    /// "coat pocket", "the guard's nose", "kapsa kabátu"
    pub(super) fn part_named(&self, tokens: &[Token<'_>]) -> Candidates {
        let mut words = Vec::from_iter(tokens.iter().take(MOST_WORDS + 1).cloned());
        words.retain(|token| token.word != "s");
        for token in &mut words {
            if let Some(owner) = token
                .word
                .strip_suffix("'s")
                .or(token.word.strip_suffix("’s"))
            {
                token.word = owner.to_owned().into();
            }
        }
        let fit = |thing, words: &[Token<'_>]| self.names(thing).fit(self.dictionary, words);
        let as_part = |&part: &ThingId| -> Option<(ThingId, Fit)> {
            let whole = self
                .view
                .whole_of(part)
                .filter(|_| words.len() <= MOST_WORDS)?;
            let splits = (1..words.len()).map(|border| words.split_at(border));
            let mut both_ways = splits.flat_map(|(one, other)| [(one, other), (other, one)]);
            both_ways
                .find_map(|(one, other)| fit(whole, one).and(fit(part, other)))
                .map(|fit| (part, fit))
        };
        self.sight().iter().filter_map(as_part).collect()
    }
}
