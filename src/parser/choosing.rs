//! Which of several things the player means, and what `all` covers.

use super::naming::Fit;
use super::nouns::Things;
use super::roles::Role;
use super::{Choice, Parser, Problem, Token};
use crate::adventure::{Action, Place};
use crate::lang::catalogue::{dialogue, verbs};
use crate::world::{Particle, ThingId, Verb};

/// A longer list would help nobody; the player can name the thing more fully.
pub(super) const MOST_OPTIONS: usize = 20;

impl Parser<'_> {
    /// Whether it takes what is held, or parts with what is not, which nobody means to do.
    pub(super) fn is_moot(&self, action: Action) -> bool {
        let reason = self.view.refusal(action).map(|refusal| refusal.reason);
        reason.is_some_and(|reason| {
            [&verbs::ALREADY_CARRIED, &verbs::NOT_CARRIED]
                .iter()
                .any(|moot| std::ptr::eq(*moot, reason))
        })
    }

    pub(super) fn was_chosen(&self, thing: ThingId) -> bool {
        self.context.chosen.contains(&Choice::Thing(thing))
    }

    /// Settles which candidate is meant, given the action that each would make.
    pub(super) fn choose(
        &self,
        candidates: &[(ThingId, Fit)],
        action: impl Fn(ThingId) -> Action,
    ) -> Result<ThingId, Problem> {
        if let [(only, _)] = candidates {
            return Ok(*only);
        }
        let merit = |&(thing, fit): &(ThingId, Fit)| {
            let action = action(thing);
            let works = self
                .view
                .refusal(action)
                .is_none_or(|refusal| refusal.noisy)
                || self.view.is_intercepted(action);
            (
                self.was_chosen(thing),
                !self.is_moot(action),
                fit.is_whole,
                works,
                fit.is_uninflected,
            )
        };
        let best = candidates.iter().map(merit).max();
        let mut options = Vec::new();
        for &(thing, _) in candidates
            .iter()
            .filter(|candidate| Some(merit(candidate)) == best)
        {
            if options.len() < MOST_OPTIONS
                && !options
                    .iter()
                    .any(|&other| self.view.are_alike(thing, other))
            {
                options.push(thing);
            }
        }
        if let [only] = options[..] {
            Ok(only)
        } else {
            Err(Problem::Ambiguous(
                options.into_iter().map(Choice::Thing).collect(),
            ))
        }
    }

    /// What `all` covers: the things to which the verb can be done, and those too heavy for it.
    pub(super) fn everything(
        &self,
        verb: Verb,
        other: Option<ThingId>,
        excepted: &[ThingId],
    ) -> Result<Things, Problem> {
        let (world, state) = (self.view.world, self.view.state);
        let is_covered = |thing: ThingId| {
            let action = Action::on(verb, thing).with(other);
            let is_stowed = match state.thing(thing).place {
                Place::Inside(holder) => Some(holder) != other && self.travels_with(holder, verb),
                _ => false,
            };
            let is_listed =
                self.view.is_on_lists(thing) && !excepted.contains(&thing) && Some(thing) != other;
            is_listed
                && !is_stowed
                && self
                    .view
                    .refusal(action)
                    .is_none_or(|refusal| refusal.noisy)
        };
        let mut things = Things::from_iter(
            self.sight()
                .iter()
                .copied()
                .filter(|&thing| is_covered(thing)),
        );
        let mut nothing = &dialogue::NOTHING_FOR_ALL;
        if verb == Verb::TAKE && !things.is_empty() {
            // Each weapon would displace the last, so `all` only arms a player who has none.
            let attack =
                |thing: &ThingId| world.things[*thing].weapon().map(|weapon| weapon.attack);
            let best = things
                .iter()
                .rev()
                .copied()
                .max_by_key(attack)
                .filter(|_| state.load().weapon.is_none());
            things.retain(|thing| attack(thing).is_none() || Some(*thing) == best);
            nothing = &dialogue::ONLY_WEAPONS;
        }
        if things.is_empty() {
            Err(Problem::NothingForAll(nothing))
        } else {
            Ok(things)
        }
    }

    /// Whether what is in the holder goes along with it, and so is no business of `all`.
    fn travels_with(&self, holder: ThingId, verb: Verb) -> bool {
        self.view.state.is_carried(holder)
            || (verb == Verb::TAKE && self.view.allows(Action::on(verb, holder)))
    }

    /// The option that a line picks in answer to "Which do you mean?", or those that it leaves.
    pub(crate) fn narrow(&self, options: &[Choice], tokens: &[Token<'_>]) -> Vec<Choice> {
        let words = Vec::from_iter(
            tokens
                .iter()
                .filter(|token| token.is_word() && !self.dictionary.plays(token, Role::One))
                .cloned(),
        );
        if let [number] = &words[..]
            && let Some(&option) = number
                .word
                .parse::<usize>()
                .ok()
                .and_then(|number| options.get(number.checked_sub(1)?))
        {
            return vec![option];
        }
        let fits = Vec::from_iter(options.iter().map(|&option| match option {
            Choice::Thing(thing) => self.names(thing).fit(self.dictionary, &words),
            Choice::Topic(character, position) => self.topic_fit(
                &self.view.world.things[character].topics()[position],
                &words,
            ),
        }));
        let best = fits.iter().flatten().max();
        options
            .iter()
            .zip(&fits)
            .filter(|(_, fit)| fit.is_some() && fit.as_ref() == best)
            .map(|(&option, _)| option)
            .collect()
    }

    /// Whether the line leans on what "them" means now.
    pub(crate) fn has_plural_pronoun(&self, line: &str) -> bool {
        super::tokenize(line).iter().any(|token| {
            self.dictionary.is(token, Particle::Them) || self.dictionary.plays(token, Role::Both)
        })
    }

    /// Whether a line answers "Which do you mean?" with "both" or "all of them".
    pub(crate) fn picks_all(&self, options: usize, tokens: &[Token<'_>]) -> bool {
        self.after_quantifier(tokens).is_some_and(|rest| {
            (options == 2 || !self.dictionary.plays(&tokens[0], Role::Both))
                && rest
                    .iter()
                    .all(|token| !token.is_word() || self.dictionary.is(token, Particle::Them))
        })
    }
}
