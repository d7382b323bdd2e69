//! Which of two nouns is the person, as in "give her the amber" and "show the guard the pass".

use super::nouns::{Candidates, Mention};
use super::roles::Role;
use super::{Parser, Problem, Reading, Token};
use crate::adventure::Action;
use crate::library::positions;
use crate::world::{ThingId, Verb};

impl Parser<'_> {
    /// "give her the amber", where the last thing spoken of was not she.
    pub(super) fn gift_to_pronoun(
        &self,
        first: &[Token<'_>],
        second: &[Token<'_>],
    ) -> Option<Reading> {
        if self.names_nothing(second) {
            return None;
        }
        let readings = [Role::Person, Role::Receiver]
            .into_iter()
            .flat_map(|role| [(role, first, second), (role, second, first)]);
        readings.into_iter().find_map(|(role, receiver, gifts)| {
            let (pronoun, before) = receiver.split_last()?;
            (self.dictionary.plays(pronoun, role)
                && before.iter().all(|token| self.is_small(token)))
            .then_some(())?;
            let gifts = self.past_prepositions(gifts, |tokens| self.mention(Verb::GIVE, tokens));
            // "dej ji Martě" gives it to Marta.
            if role == Role::Receiver
                && matches!(&gifts, Ok(Mention::Each(each)) if self.is_all_people(&each[0]))
            {
                return None;
            }
            Some(gifts.and_then(|gifts| {
                let people = self.person(Verb::GIVE, pronoun)?;
                let receiver = self.choose(&people, |person| Action::on(Verb::TALK, person))?;
                self.each(Verb::GIVE, &gifts, Some(receiver))
            }))
        })
    }

    pub(super) fn is_all_people(&self, candidates: &Candidates) -> bool {
        candidates
            .iter()
            .all(|&(thing, _)| self.view.world.things[thing].receives_gifts())
    }

    /// A character is the receiver of a gift in either order.
    pub(super) fn receiver_named_first(
        &self,
        verb: Verb,
        mention: &Mention,
    ) -> Result<Option<ThingId>, Problem> {
        match mention {
            Mention::Each(each)
                if verb == Verb::GIVE && each.len() == 1 && self.is_all_people(&each[0]) =>
            {
                self.choose(&each[0], |thing| Action::on(Verb::TALK, thing))
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    /// "show the guard the pass" is "show the pass to the guard", unless a rule has it the first way.
    pub(super) fn in_expected_order(&self, action: Action) -> Action {
        let swapped = Action {
            first: action.second,
            second: action.first,
            ..action
        };
        let is_person = |thing: Option<ThingId>| {
            thing.is_some_and(|thing| self.view.world.things[thing].receives_gifts())
        };
        let has_rule = |action| self.view.is_intercepted(action) || self.view.is_awaited(action);
        let may_swap =
            !action.verb.is_built_in() && action.second.is_some() && is_person(action.thing());
        let is_shown = action.verb == Verb::Library(positions::SHOW) && !is_person(action.other());
        if may_swap && !has_rule(action) && (is_shown || has_rule(swapped)) {
            swapped
        } else {
            action
        }
    }
}
