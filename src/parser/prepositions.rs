//! Whether a command's prepositions fit its verb: "get on the table" does not take the table.

use super::roles::Role::{self, *};

use super::{Parser, Problem, Token};
use crate::adventure::Action;
use crate::world::{Cue, Edition, Particle, Pattern, Storage, Timing, Verb};

/// The senses that a preposition may have before the verb's first noun, and after it.
fn senses(verb: Verb) -> [&'static [Role]; 2] {
    match verb {
        Verb::TAKE => [&[], &[From, In, On]],
        Verb::PUT => [&[], &[In, On]],
        Verb::OPEN | Verb::UNLOCK | Verb::LOCK => [&[], &[With]],
        Verb::USE => [&[], &[On, In, With, To, For]],
        Verb::GIVE => [&[To], &[To, With]],
        Verb::WEAR => [&[In, With], &[On]],
        Verb::UNWEAR => [&[From, With], &[]],
        Verb::ATTACK | Verb::TALK => [&[To, With, On, In], &[]],
        Verb::ASK => [&[To, With], &[]],
        _ => [&[], &[]],
    }
}

impl Parser<'_> {
    /// `tokens` are those after the verb, which were read as the action.
    pub(super) fn check_prepositions(
        &self,
        action: Action,
        tokens: &[Token<'_>],
    ) -> Result<(), Problem> {
        if action.first.is_none() || !action.verb.is_built_in() || action.verb == Verb::EXAMINE {
            return Ok(());
        }
        let mut is_after_noun = false;
        for (position, token) in tokens.iter().enumerate() {
            if !self.is_preposition_of(action, &tokens[position..], is_after_noun) {
                is_after_noun |= token.is_word() && !self.serves_as(token, Particle::Ignored);
                continue;
            }
            if is_after_noun && self.dictionary.plays(token, Of) {
                continue;
            }
            if action.verb == Verb::ASK && self.has_sense(token, &[About, On, For]) {
                break;
            }
            // Whatever the tool, "hit the door with the axe" would not help.
            if self.view.world.edition == Edition::Two
                && action.verb == Verb::ATTACK
                && self.dictionary.plays(token, With)
                && !self.view.allows(action)
            {
                continue;
            }
            // A rule can give a meaning to what the verb itself refuses: "put the key under the mat".
            let is_for_rule =
                || is_after_noun && self.has_rule_for_second(action) && !self.view.allows(action);
            if !self.has_sense(token, senses(action.verb)[usize::from(is_after_noun)]) {
                return (is_for_rule().then_some(()))
                    .ok_or_else(|| Problem::OddWord(token.typed.to_owned()));
            }
            self.check_side(action, token)?;
        }
        Ok(())
    }

    /// A preposition of the world's own has whatever sense is wanted.
    pub(super) fn has_sense(&self, token: &Token<'_>, wanted: &[Role]) -> bool {
        let plays = |role: &Role| self.dictionary.plays(token, *role);
        let entry = self.dictionary.particle(token, Particle::Preposition);
        entry.is_some_and(|entry| entry.is_worlds || wanted.iter().any(plays))
    }

    /// Whether the first token is a preposition here, and neither a pronoun nor part of a name.
    fn is_preposition_of(&self, action: Action, tokens: &[Token<'_>], is_after_noun: bool) -> bool {
        let is_preposition = |token| self.dictionary.is(token, Particle::Preposition);
        let token = &tokens[0];
        let is_pronoun = || {
            let entry = self.dictionary.particle(token, Particle::It);
            entry.is_some_and(|entry| entry.is_native || tokens.get(1).is_none_or(is_preposition))
        };
        let is_in_name = || {
            let mut things = [action.thing(), action.other()].into_iter().flatten();
            things.any(|thing| self.names(thing).has_word(&token.word))
                && (is_after_noun || !self.dictionary.is_natively(token, Particle::Preposition))
        };
        is_preposition(token) && !is_pronoun() && !is_in_name()
    }

    /// Whether a rule is about this action, and names its second thing.
    fn has_rule_for_second(&self, action: Action) -> bool {
        let world = self.view.world;
        let things = [action.thing(), action.other()].into_iter().flatten();
        let rules = things.flat_map(|thing| {
            [Timing::Instead, Timing::After]
                .map(|timing| world.index().rules(timing, Cue::Thing(thing)))
        });
        let mut patterns = rules
            .flatten()
            .flat_map(|&rule| &world.rules[rule].patterns);
        patterns.any(|&pattern| {
            action.matches(pattern)
                && matches!(
                    pattern,
                    Pattern::Action {
                        second: Some(_),
                        ..
                    }
                )
        })
    }

    /// What is put on a box must not end up in it, unless a rule waits for it there.
    fn check_side(&self, action: Action, preposition: &Token<'_>) -> Result<(), Problem> {
        let Some(holder) = action.other().filter(|_| action.verb == Verb::PUT) else {
            return Ok(());
        };
        let side = match self.view.world.things[holder].storage {
            Some(Storage::Surface) => On,
            Some(Storage::Container) => In,
            None => return Ok(()),
        };

        if self.has_sense(preposition, &[side]) || self.has_rule_for_second(action) {
            Ok(())
        } else {
            Err(Problem::WrongSide(holder))
        }
    }
}
