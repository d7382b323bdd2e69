//! The parser of a world with `[two_words]`: a verb and a noun, known by their first letters.

use super::dictionary::Entry;
use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::Action;
use crate::lang::gist;
use crate::narrate::Voice;
use crate::world::{Meaning, Noun, Particle, Request, Takes, ThingId, TwoWords, Verb};

/// Typed in full, these stay the engine's even where a verb of the world starts like them.
const KEPT_REQUESTS: [Request; 5] = [
    Request::Undo,
    Request::Save,
    Request::Restore,
    Request::Saves,
    Request::Restart,
];

/// A word of the line, and where it starts.
type Word<'l> = (&'l str, usize);

impl Parser<'_> {
    /// The rules by which to read the line. One that names a thing by `#id` is read as in any world.
    pub(super) fn two_words_for(&self, line: &str) -> Option<&TwoWords> {
        let two_words = self.view.world.vocabulary.two_words.as_ref();
        two_words.filter(|_| !line.contains(" #"))
    }

    pub(super) fn parse_two_words(
        &self,
        rules: &TwoWords,
        line: &str,
        tokens: &[Token<'_>],
    ) -> Reading {
        let mut start = 0;
        let mut words = line.split_whitespace().map(|word| {
            let found = start + line[start..].find(word).unwrap_or(0);
            start = found + word.len();
            (word, found)
        });
        let (verb, noun) = (words.next().unwrap_or_default(), words.next());
        let engines = || {
            let entries = self.dictionary.readings(&tokens[..1]).map(|it| it.0);
            entries.filter(|entry| !entry.is_worlds)
        };
        let read = |meaning| self.command_of(rules, meaning, noun, tokens);
        let command = rules.meanings(verb.0).iter().copied().find_map(read);

        let is_over = self.view.state.hero.ending.is_some();
        let is_awaited = (command.as_ref().and_then(Command::action))
            .is_some_and(|action| action.first.is_some() && self.rule_names(action, 0));
        let beats_the_world = |entry: &&Entry| match entry.meaning {
            Meaning::Request(request) => {
                let is_kept = KEPT_REQUESTS.contains(&request) && tokens[0].word == request.id();
                is_over || (is_kept && !is_awaited)
            }
            _ => false,
        };
        let kept = engines().filter(beats_the_world);
        (kept.map(|entry| entry.meaning).find_map(read))
            .or(command)
            .or_else(|| engines().find_map(|entry| read(entry.meaning)))
            .ok_or_else(|| Problem::UnknownCommand(verb.0.to_owned()))
    }

    /// `None` if the first word cannot have this meaning with this noun.
    fn command_of(
        &self,
        rules: &TwoWords,
        meaning: Meaning,
        noun: Option<Word<'_>>,
        tokens: &[Token<'_>],
    ) -> Option<Command> {
        let world = self.view.world;
        let verb = match meaning {
            Meaning::Direction(compass) => {
                let is_known = world.words_for(meaning).next().is_some()
                    || world.rooms[self.view.here()]
                        .exit(compass.direction())
                        .is_some();
                return is_known.then(|| Command::single(Action::go(compass.direction())));
            }
            Meaning::Request(request) => return self.request(request, tokens, &tokens[1..]).ok(),
            Meaning::Verb(verb) if world.vocabulary.understands(verb) => verb,
            Meaning::Verb(_) | Meaning::Particle(_) => return None,
        };
        let (typed, start) = noun.unwrap_or_default();
        let takes = match verb {
            Verb::GO => Takes::DIRECTION,
            Verb::LOOK | Verb::WAIT => Takes::NONE,
            _ if verb.is_built_in() => Takes::THING,
            _ => verb.takes(world)[0],
        };
        let is_quoted = typed.starts_with('"');
        let word = typed.trim_matches('"');
        if matches!(verb, Verb::TAKE | Verb::DROP)
            && rules.noun(word).is_none()
            && (tokens.get(1)).is_some_and(|all| self.dictionary.is(all, Particle::All))
        {
            return self.action(verb, &tokens[1..2]).ok();
        }
        let wanted = |kind| takes.has(kind) && !is_quoted && noun.is_some();
        let first = (wanted(Takes::THING).then(|| self.thing_called(rules, verb, word)))
            .flatten()
            .map(Noun::Thing)
            .or_else(|| {
                self.way_called(rules, word)
                    .filter(|_| wanted(Takes::DIRECTION))
            })
            .or_else(|| {
                let is_number = wanted(Takes::NUMBER) && word.len() <= Noun::MOST_DIGITS;
                word.parse().ok().filter(|_| is_number).map(Noun::Number)
            })
            .or_else(|| {
                let known = rules.noun(word);
                let awaited = world.index().texts.get(&gist(known.unwrap_or(word)));
                let is_text = known.is_some() || awaited.is_some() || is_quoted;
                (takes.has(Takes::TEXT) && is_text).then_some(Noun::Text(awaited.copied()))
            });
        let may_stand_alone = !verb.is_built_in() || (takes == Takes::NONE && noun.is_none());
        (first.is_some() || may_stand_alone).then(|| Command::Act {
            actions: smallvec::smallvec![Action {
                first,
                ..Action::bare(verb)
            }],
            is_all: false,
            text: start..start + typed.len(),
        })
    }

    /// The first in the file. `take` and `drop` pass over what they could not move.
    fn thing_called(&self, rules: &TwoWords, verb: Verb, word: &str) -> Option<ThingId> {
        let (world, state) = (self.view.world, self.view.state);
        let stem = rules.stem(rules.noun(word).unwrap_or(word));
        let fits = |&id: &ThingId| {
            let is_movable =
                |is_carried| world.things[id].is_portable() && state.is_carried(id) == is_carried;
            let is_fit = match verb {
                Verb::TAKE => is_movable(false),
                Verb::DROP => is_movable(true),
                _ => true,
            };
            is_fit && self.words_of(id).any(|own| rules.stem(own) == stem)
        };
        self.sight().iter().copied().filter(fits).min()
    }

    /// Its aliases or, if it has none, the parts of its id.
    fn words_of(&self, id: ThingId) -> impl Iterator<Item = &str> {
        let thing = &self.view.world.things[id];
        let parts = thing.id.rsplit('_').filter(|_| thing.aliases.is_empty());
        thing.aliases.iter().map(|alias| &*alias.text).chain(parts)
    }

    fn way_called(&self, rules: &TwoWords, word: &str) -> Option<Noun> {
        let world = self.view.world;
        let own = match rules.meanings(word) {
            [Meaning::Direction(compass), ..] => Some(compass.direction()),
            _ => None,
        };
        let mut exits = (world.rooms[self.view.here()].exits.iter()).map(|exit| exit.direction);
        own.or_else(|| exits.find(|&way| gist(&world.directions[way]) == gist(word)))
            .map(Noun::Direction)
    }

    /// Two words that mean the action, if there are any.
    pub(super) fn phrase_in_two_words(&self, voice: Voice<'_>, action: Action) -> Option<String> {
        let world = self.view.world;
        let rules = world.vocabulary.two_words.as_ref()?;
        let nouns = match action.first {
            None => vec![String::new()],
            Some(Noun::Thing(thing)) => self.words_of(thing).map(str::to_owned).collect(),
            Some(Noun::Text(None)) => rules.nouns().map(str::to_owned).collect(),
            Some(Noun::Direction(way)) => vec![voice.direction_name(world, way).to_owned()],
            Some(noun) => vec![noun.id(world).into_owned()],
        };
        let own = world.words_for(Meaning::Verb(action.verb));
        let verbs = (own.map(|phrase| &*phrase.text)).chain(self.words_for(voice, action.verb));
        let mut lines = verbs.flat_map(|verb| {
            let line = move |noun| format!("{verb} {noun}").trim_end().to_owned();
            nouns.iter().map(line)
        });
        lines.find(|line| self.means(line, action))
    }
}
