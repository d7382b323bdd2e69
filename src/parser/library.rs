//! Reads a command by the words of the standard library, and weighs that against how the world
//! and the engine read it. A command that did something without the library still does that.

use super::roles::Role;
use super::{Command, Parser, Problem, Reading, Token};
use crate::library;
use crate::world::{Compass, Edition, Meaning, Noun, Particle, Takes, Verb};

/// The library has words of these verbs only for what they cannot mean: "take it with the tongs".
const SHARED: [Verb; 4] = [Verb::TAKE, Verb::PUT, Verb::ATTACK, Verb::GIVE];

/// One way to read the first words.
pub(super) struct Opening<'s, 't> {
    pub(super) meaning: Meaning,
    /// How many words the phrase has.
    length: usize,
    pub(super) rest: &'s [Token<'t>],
}

impl Parser<'_> {
    /// The library's phrases with which the tokens start, the longest first.
    pub(super) fn library_openings<'s, 't>(
        &self,
        tokens: &'s [Token<'t>],
    ) -> impl Iterator<Item = Opening<'s, 't>> {
        let first = tokens.first().filter(|first| !first.in_name);
        let first = first.filter(|_| self.view.world.edition == Edition::Two);
        let phrases = first.map_or(&[][..], |first| library::phrases(&first.word));
        phrases.iter().filter_map(move |phrase| {
            // In English "ne" is a direction, and not the Czech for "no".
            let is_understood = phrase.pack().is_one_of(&[self.dictionary.language])
                || (self.dictionary.understands(phrase.pack())
                    && !(self.dictionary.readings(tokens)).any(|(entry, _)| entry.is_native));
            let length = phrase.words().count();
            let spells = |own: &[Token<'_>], skipped| {
                let mut pairs = own.iter().zip(phrase.words().skip(skipped));
                pairs.all(|(token, word)| token.word == word && !token.in_name)
            };
            let rest = match tokens.split_at_checked(length).filter(|_| is_understood)? {
                (own, rest) if spells(own, 0) => rest,
                // "turn the lamp on"
                (_, [_, ..]) if length == 2 && spells(&tokens[tokens.len() - 1..], 1) => {
                    &tokens[1..tokens.len() - 1]
                }
                _ => return None,
            };
            let meaning = Meaning::of_library_entry(phrase.entry)?;
            Some(Opening {
                meaning,
                length,
                rest,
            })
        })
    }

    /// `plain` is how the command reads without the library.
    pub(super) fn with_library(&self, tokens: &[Token<'_>], plain: Reading) -> Reading {
        if self.view.world.edition == Edition::One {
            return plain;
        }
        let is_filler = |token: &&Token<'_>| self.dictionary.is_filler(token);
        let tokens = &tokens[tokens.iter().take_while(is_filler).count()..];
        let Some((reading, length)) = self.library_reading(tokens) else {
            return plain;
        };
        let rivals = || self.dictionary.readings(tokens).map(|(entry, _)| entry);
        let is_longer = rivals().all(|entry| entry.later_words.len() + 1 < length);
        let is_worlds = rivals().any(|entry| entry.is_worlds);
        let has_native = (library::phrases(&tokens[0].word).iter())
            .any(|phrase| phrase.pack().is_one_of(&[self.dictionary.language]));
        let is_better = match (&plain, &reading) {
            (Ok(old), Ok(new)) => match (old.action(), new.action()) {
                (Some(old), None) if old.verb == Verb::LOOK => true,
                // "restart the game" names no seed.
                (None, None) => is_longer && matches!(old, Command::Request(..)),
                (Some(old), _) if SHARED.contains(&old.verb) && length == 1 => false,
                // That was the library too, with a word left out.
                (Some(old), Some(_)) if old.verb.stock().is_some() && !is_worlds => true,
                // A chair takes no exit's name away.
                (Some(way), Some(it))
                    if way.verb == Verb::GO
                        && !self.is_idle(old)
                        && tokens.len() == length
                        && (it.verb == Verb::GET_IN
                            || (it.verb == Verb::GET_OUT && self.is_bare_way(tokens))) =>
                {
                    false
                }
                (_, action) if !self.is_idle(old) => {
                    let is_stock = action.is_some_and(|action| action.verb.stock().is_some());
                    is_stock && !is_worlds && !self.is_idle(new)
                }
                (_, action) => {
                    let has_noun = action.is_some_and(|action| action.first.is_some());
                    let is_only_native = has_native && !rivals().any(|entry| entry.is_native);
                    !self.is_idle(new) || is_only_native || (has_noun && (is_longer || !is_worlds))
                }
            },
            (Ok(_), Err(_)) => false,
            (Err(Problem::Ambiguous(_)), _) => false,
            (
                Err(Problem::Missing { .. } | Problem::WrongSide(_) | Problem::NothingForAll(_)),
                Ok(new),
            ) => is_longer || !self.is_idle(new),
            // Any words make a text, so that is no reason to take a word away from the world.
            (Err(_), Ok(new)) => {
                let has_other_text = (new.action())
                    .is_some_and(|it| [it.first, it.second].contains(&Some(Noun::Text(None))));
                !(is_worlds && has_other_text && self.is_idle(new)) || is_longer
            }
            // "go to the cellar" is about a place, unless a thing here has that name.
            (Err(Problem::UnknownWay(_)), Err(Problem::Unseen { .. })) => false,
            (Err(old), Err(new)) => is_longer || new.understanding() > old.understanding(),
        };
        if is_better { reading } else { plain }
    }

    /// "out" and "go out", but not "leave" or "get out".
    fn is_bare_way(&self, tokens: &[Token<'_>]) -> bool {
        let way = self.after_verb(Verb::GO, tokens).unwrap_or(tokens);
        let mut meanings = self
            .dictionary
            .readings(way)
            .map(|(entry, _)| entry.meaning);
        matches!(way, [only] if !self.dictionary.plays(only, Role::Leave))
            && meanings.any(|meaning| meaning == Meaning::Direction(Compass::Out))
    }

    pub(super) fn is_idle(&self, command: &Command) -> bool {
        matches!(command, Command::Act { actions, .. }
            if actions.iter().all(|&action| self.view.is_idle(self.as_ordered(action))))
    }

    /// "turn the dial" does not set it.
    fn lacks_number(&self, command: &Command) -> bool {
        command.action().is_some_and(|action| {
            action.second.is_none() && action.verb.own_forms(self.view.world)[1] == Takes::NUMBER
        })
    }

    /// The likeliest reading, with the length of its phrase.
    fn library_reading(&self, tokens: &[Token<'_>]) -> Option<(Reading, usize)> {
        // "set the dial" and "bring the lamp" leave nothing with the only holder or person in sight.
        let has_place = |opening: &Opening<'_, '_>| {
            let mut later = opening.rest.iter().skip(1);
            let is_rival = |other: &Opening<'_, '_>| other.length == opening.length;
            !matches!(opening.meaning, Meaning::Verb(Verb::PUT | Verb::GIVE))
                || later.any(|token| self.dictionary.is(token, Particle::Preposition))
                || self.library_openings(tokens).filter(is_rival).count() == 1
        };
        let readings = self
            .library_openings(tokens)
            .filter(has_place)
            .map(|opening| {
                let reading = self.read_as(&opening, tokens);
                let merit = match &reading {
                    Ok(command) if !self.is_idle(command) && !self.lacks_number(command) => {
                        let action = command.action();
                        // "toggle" switches off what is on.
                        let works = |it| self.view.allows(it) || self.view.is_intercepted(it);
                        let nouns = action.map_or(0, |it| it.second.iter().count());
                        // "light the lamp" burns it, if a rule is about that.
                        let is_named = action.is_some_and(|it| self.rule_names(it, 0));
                        [
                            3,
                            nouns,
                            action.is_none_or(works).into(),
                            opening.length,
                            is_named.into(),
                        ]
                    }
                    Ok(command) => {
                        let works = command.action().is_some_and(|it| self.view.allows(it));
                        [1, opening.length, works.into(), 0, 0]
                    }
                    Err(Problem::Ambiguous(_)) => [2, 0, 0, 0, 0],
                    Err(problem) => [0, opening.length, problem.understanding().into(), 0, 0],
                };
                (std::cmp::Reverse(merit), reading, opening.length)
            });
        let (_, reading, length) = readings.min_by_key(|(merit, ..)| *merit)?;
        Some((reading, length))
    }

    fn read_as(&self, opening: &Opening<'_, '_>, tokens: &[Token<'_>]) -> Reading {
        let rest = match opening.rest {
            // "sedni si na židli"
            [filler, rest @ ..]
                if self.dictionary.is_filler(filler)
                    && rest.len() > 1
                    && self.dictionary.is(&rest[0], Particle::Preposition) =>
            {
                rest
            }
            rest => rest,
        };
        let reading = match opening.meaning {
            Meaning::Verb(Verb::GO) => self.destination(rest),
            Meaning::Verb(verb) if verb.is_built_in() => self.exact_action(verb, rest),
            Meaning::Verb(verb) => (self.open_action(verb, rest)).or_else(|problem| {
                let shorter = self.without_the_obvious(rest);
                (shorter.and_then(|shorter| self.open_action(verb, shorter).ok())).ok_or(problem)
            }),
            Meaning::Request(request) => self.request(request, tokens, rest),
            Meaning::Direction(_) | Meaning::Particle(_) => Err(Problem::WHAT),
        };
        reading.map_err(|problem| match problem {
            Problem::TooManyWords(_) => Problem::only_as_far_as(&tokens[..opening.length]),
            other => other,
        })
    }

    /// "wash myself" and "dig in the ground" say no more than "wash" and "dig".
    fn without_the_obvious<'s, 't>(&self, tokens: &'s [Token<'t>]) -> Option<&'s [Token<'t>]> {
        let (last, before) = tokens.split_last()?;
        let plays = |role| self.dictionary.plays(last, role);
        let is_obvious = [Role::Myself, Role::Floor, Role::Here]
            .into_iter()
            .any(plays);
        let end = before.iter().rposition(|token| !self.is_small(token));
        (is_obvious && !self.names_things(&last.word))
            .then(|| &before[..end.map_or(0, |last| last + 1)])
    }
}
