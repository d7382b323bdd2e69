//! The directions, numbers and texts that a verb may take in place of things.

use std::ops::Range;

use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::{Action, Trigger, gadget_of};
use crate::lang::gist;
use crate::library::positions;
use crate::world::logic::Named;
use crate::world::{Meaning, Noun, Particle, Pattern, Takes, Timing, Verb};

/// How many places are tried for the border between two nouns, at each end of a long line.
const MOST_BORDERS: usize = 8;
/// A longer text keeps its stops and commas only in quotes.
const MOST_WORDS: usize = 32;

const QUOTES: [char; 9] = ['"', '\'', '„', '“', '”', '‘', '’', '«', '»'];

/// What stands in one place, with where in the line its text is.
type Filling = (Noun, Range<usize>);

impl Parser<'_> {
    /// With any prepositions, and any values that the verb takes. `tokens` are those after it.
    pub(super) fn open_action(&self, verb: Verb, tokens: &[Token<'_>]) -> Reading {
        let things = self.with_gadgets(self.action(verb, tokens));
        let takes = self
            .as_ordered(Action::bare(verb))
            .verb
            .takes(self.view.world);
        if tokens.is_empty() || !takes.iter().any(|place| place.has(Takes::VALUE)) {
            return things;
        }
        let values = self.with_values(verb, takes, tokens);
        match (things, values.map(|values| self.with_gadgets(values))) {
            (Ok(things), Some(Ok(values))) => {
                let is_by_id = tokens.iter().any(|token| token.typed.starts_with('#'));
                Ok(match things.action().zip(values.action()) {
                    Some((old, new)) if self.prefers_things(old, new, is_by_id) => things,
                    _ => values,
                })
            }
            (things @ Ok(_), _) | (things, None) => things,
            (Err(_), Some(values @ Ok(_))) => values,
            (Err(old), Some(Err(new))) => Err(old.or_better(new)),
        }
    }

    /// Whether a command that can be read both ways is about things alone.
    fn prefers_things(&self, things: Action, values: Action, is_by_id: bool) -> bool {
        let verb = things.verb;
        if values.way().is_some() && values.verb != verb {
            return false;
        }
        let own_forms = verb.own_forms(self.view.world);
        let place = usize::from(values.first == things.first);
        match [things.first, things.second][place] {
            // All the words name the thing, as in "consult the red book".
            _ if things.second.is_none() && values.second == Some(Noun::Text(None)) => true,
            Some(_) if is_by_id && values.first.is_some() => true,
            Some(_) => {
                let is_other_text = [values.first, values.second].contains(&Some(Noun::Text(None)));
                let is_far_fetched =
                    is_other_text && !own_forms.iter().any(|it| it.has(Takes::TEXT));
                is_far_fetched || self.rule_names(things, place)
            }
            // In "push the button down" the direction means nothing, unless a rule says so.
            None if matches!(values.second, Some(Noun::Direction(_))) && verb.stock().is_some() => {
                !self.rule_names(values, 1) && gadget_of(self.view.world, values).is_none()
            }
            None => false,
        }
    }

    /// Whether a rule that the action sets off names what is in this place, or asks what it is.
    pub(super) fn rule_names(&self, action: Action, place: usize) -> bool {
        let (world, action) = (self.view.world, self.as_ordered(action));
        let mut rules = [Timing::Instead, Timing::After]
            .into_iter()
            .flat_map(|timing| Trigger::Action(action).rules(world, timing));
        rules.any(|rule| {
            let rule = &world.rules[rule];
            let is_thing = [action.thing(), action.other()][place].is_some();
            (is_thing && rule.mentions([Named::Noun, Named::Second][place]))
                || rule.qualified_patterns().any(|(pattern, properties)| {
                    let is_named = matches!(pattern, Pattern::Action { first, second, .. }
                        if [first, second][place].is_some());
                    action.matches(pattern) && (is_named || properties[place].is_some())
                })
        })
    }

    /// The likeliest reading that is not only of things. Either noun may be typed first.
    fn with_values(&self, verb: Verb, takes: [Takes; 2], tokens: &[Token<'_>]) -> Option<Reading> {
        let is_joint = |position: &usize| {
            self.dictionary
                .is(&tokens[*position], Particle::Preposition)
        };
        let near_an_end =
            |position: &usize| *position <= MOST_BORDERS || position + MOST_BORDERS >= tokens.len();
        let borders = (1..tokens.len()).filter(near_an_end);
        let (marked, unmarked): (Vec<_>, Vec<_>) = borders.rev().partition(is_joint);
        let mut splits = Vec::new();
        for &border in marked.iter().chain(&unmarked) {
            let (one, other) = tokens.split_at(border);
            // Only a preposition ends a text, and "say hello guard" is all text.
            let may_be_first = |place: Takes| is_joint(&border) || !place.has(Takes::TEXT);
            splits.extend(may_be_first(takes[0]).then_some([one, other]));
            splits.extend(may_be_first(takes[1]).then_some([other, one]));
        }
        splits.extend([[tokens, &[]], [&[], tokens]]);

        let mut problem = None;
        let mut readings = Vec::new();
        for split in splits {
            match self.filled(verb, takes, split) {
                Ok(reading) => readings.extend(reading),
                Err(doubt @ Problem::Ambiguous(_)) if readings.is_empty() => {
                    return Some(Err(doubt));
                }
                Err(new) => {
                    let is_telling = !split[0].is_empty() && !marked.is_empty();
                    problem = problem.or(is_telling.then_some(new));
                }
            }
        }
        // Any words make a text, so all else is likelier. The least likely is text in place of a thing.
        let doubt = |(action, _): &(Action, Range<usize>)| {
            let has_other_text = [action.first, action.second].contains(&Some(Noun::Text(None)));
            let has_thing = action.thing().or(action.other()).is_some();
            let is_only_thing = action.first.is_none() && action.other().is_some();
            (has_other_text || is_only_thing, !has_thing)
        };
        let best = readings.into_iter().min_by_key(doubt);
        let lacks_thing =
            |action: Action| action.first.is_none() && action.second == Some(Noun::Text(None));
        match best {
            Some((action, text)) if problem.is_none() || !lacks_thing(action) => {
                Some(Ok(Command::Act {
                    actions: smallvec::smallvec![action],
                    is_all: false,
                    text,
                }))
            }
            _ => problem.map(Err),
        }
    }

    /// `None` if the words do not fit their places, and an error if a thing is not found.
    fn filled(
        &self,
        verb: Verb,
        takes: [Takes; 2],
        split: [&[Token<'_>]; 2],
    ) -> Result<Option<(Action, Range<usize>)>, Problem> {
        let (world, own_forms) = (self.view.world, verb.own_forms(self.view.world));
        let is_lone_second = split[0].is_empty();
        let (mut nouns, mut text) = ([None; 2], 0..0);
        let mut things = Vec::new();
        for (place, tokens) in split
            .into_iter()
            .enumerate()
            .filter(|(_, it)| !it.is_empty())
        {
            // Any words would make a text, so they do only where a thing is not expected first.
            let is_thing_first = takes[place].has(Takes::THING)
                && !own_forms[place].has(Takes::TEXT)
                && self
                    .past_prepositions(tokens, |it| self.candidates(verb, it))
                    .is_ok();
            match self.value(verb, takes[place], tokens, place) {
                Some((Noun::Text(None), _)) if is_thing_first => things.push(place),
                Some((noun, range)) => {
                    nouns[place] = Some(noun);
                    text = if range.is_empty() { text } else { range };
                }
                None if takes[place].has(Takes::THING) => things.push(place),
                None => return Ok(None),
            }
        }
        let needs_joint = is_lone_second && own_forms[0].has(Takes::TEXT);
        if nouns == [None; 2]
            && (!is_lone_second
                || (needs_joint && !self.dictionary.is(&split[1][0], Particle::Preposition)))
        {
            return Ok(None);
        }
        let action = |[first, second]: [Option<Noun>; 2]| Action {
            verb,
            first,
            second,
        };
        for place in things {
            let found = self.past_prepositions(split[place], |it| self.candidates(verb, it))?;
            let with = |thing| {
                let mut nouns = nouns;
                nouns[place] = Some(Noun::Thing(thing));
                action(nouns)
            };
            nouns[place] = Some(Noun::Thing(self.choose(&found, with)?));
        }
        let action = action(nouns);
        Ok(action.can_be_typed(world).then_some((action, text)))
    }

    fn value(
        &self,
        verb: Verb,
        takes: Takes,
        tokens: &[Token<'_>],
        place: usize,
    ) -> Option<Filling> {
        let small = tokens
            .iter()
            .take(4)
            .take_while(|token| self.is_small(token))
            .count();
        let ends = || {
            (0..=small)
                .map(|skipped| &tokens[skipped..])
                .filter(|it| !it.is_empty())
        };
        let range = |words: &[Token<'_>]| words[0].start..words[words.len() - 1].end();
        let awaited = |words: &[Token<'_>]| {
            let text = String::from_iter(words.iter().map(|token| gist(&token.word)));
            let text = self.view.world.index().texts.get(&text)?;
            Some((Noun::Text(Some(*text)), range(words)))
        };
        let number = |words: &[Token<'_>]| match words {
            [digits] if digits.word.len() <= Noun::MOST_DIGITS => {
                Some((Noun::Number(digits.word.parse().ok()?), 0..0))
            }
            _ => None,
        };
        let direction = |words: &[Token<'_>]| {
            let compass =
                self.dictionary
                    .readings(words)
                    .find_map(|(entry, rest)| match entry.meaning {
                        Meaning::Direction(compass) if rest.is_empty() => Some(compass.direction()),
                        _ => None,
                    });
            let exit = || self.exit_named(words).map(|(direction, _)| direction);
            let keyed =
                || (self.dictionary).direction_keyed(self.view.world, &super::tokens::typed(words));
            let by_room = || {
                let is_journey =
                    [Verb::PUSH, Verb::PULL, Verb::Library(positions::DRIVE)].contains(&verb);
                is_journey.then(|| self.way_to_neighbour(words))?
            };
            let direction = compass.or_else(exit).or_else(keyed).or_else(by_room);
            Some((Noun::Direction(direction?), 0..0))
        };
        let other_text = || {
            let is_joint = place == 1
                && tokens.len() > 1
                && self.dictionary.is(&tokens[0], Particle::Preposition);
            Some((Noun::Text(None), range(&tokens[usize::from(is_joint)..])))
        };
        let first = |kind, read: &dyn Fn(&[Token<'_>]) -> Option<Filling>| {
            ends().filter(|_| takes.has(kind)).find_map(read)
        };
        first(Takes::TEXT, &awaited)
            .or_else(|| first(Takes::NUMBER, &number))
            .or_else(|| first(Takes::DIRECTION, &direction))
            .or_else(|| other_text().filter(|_| takes.has(Takes::TEXT)))
    }

    /// The tokens that are one text whatever stops they hold: those in quotes, or those that a
    /// rule waits for.
    pub(super) fn unbroken_text(&self, line: &str, tokens: &[Token<'_>]) -> Range<usize> {
        let world = self.view.world;
        let known = self
            .dictionary
            .readings(tokens)
            .map(|(entry, _)| entry.meaning);
        let mut meanings = known.chain(self.library_openings(tokens).map(|it| it.meaning));
        let takes_text = |verb: Verb| verb.takes(world).iter().any(|it| it.has(Takes::TEXT));
        if !meanings.any(|meaning| matches!(meaning, Meaning::Verb(verb) if takes_text(verb))) {
            return 0..0;
        }
        let ends_sentence = |token: &Token<'_>| token.word == ".";
        let sentence = tokens
            .iter()
            .take_while(|token| !ends_sentence(token))
            .count();
        for start in 1..sentence.min(MOST_BORDERS) {
            let later = tokens.iter().enumerate().skip(start);
            if line[..tokens[start].start].ends_with(QUOTES) {
                let mut closed = later.filter(|(_, token)| line[token.end()..].starts_with(QUOTES));
                return closed.next().map_or(0..0, |(last, _)| start..last + 1);
            }
            let mut text = String::new();
            let awaited = later.take(MOST_WORDS).filter(|(_, token)| {
                text += &gist(&token.word);
                token.is_word() && world.index().texts.contains_key(&text)
            });
            if let Some((last, _)) = awaited.last().filter(|_| tokens[start].is_word()) {
                return start..last + 1;
            }
        }
        0..0
    }
}
