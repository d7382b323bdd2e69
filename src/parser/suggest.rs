//! Guesses at a typing mistake, and completions. Both draw only on what the player can see.

use std::ops::Range;

use super::dictionary::engine_words;
use super::{Parser, Problem, Token, tokenize};
use crate::lang::fold;
use crate::library;
use crate::narrate::Voice;
use crate::world::{Edition, Meaning, ThingId, Verb};

impl Parser<'_> {
    /// The word that the player probably meant.
    pub(crate) fn suggestion(&self, voice: Voice<'_>, problem: &Problem) -> Option<String> {
        let (typed, known) = match problem {
            _ if self.view.world.vocabulary.two_words.is_some() => return None,
            Problem::UnknownCommand(word) => (
                word,
                [self.command_words(voice), self.exit_words(voice)].concat(),
            ),
            Problem::UnknownWay(words) => (words, self.exit_words(voice)),
            Problem::Unseen { words, .. } => (words, self.thing_words(voice)),
            _ => return None,
        };
        let is_known = |token: &Token<'_>| known.iter().any(|word| fold(word) == token.word);
        let mistake = tokenize(typed).into_iter().find(|token| {
            token.is_word() && !self.dictionary.is_filler(token) && !is_known(token)
        })?;
        let length = mistake.word.chars().count();
        let most_edits = match length {
            0..=2 => return None,
            3..=5 => 1,
            _ => 2,
        };
        let close = known
            .iter()
            .filter(|word| word.chars().count().abs_diff(length) <= most_edits)
            // A short word with another first letter is another word: "jump" is not "pump".
            .filter(|word| {
                length > 4
                    || mistake
                        .word
                        .chars()
                        .take(2)
                        .any(|letter| fold(word).starts_with(letter))
            });
        let distances = close.map(|word| (strsim::osa_distance(&mistake.word, &fold(word)), word));
        distances
            .filter(|(edits, _)| *edits <= most_edits)
            .min_by_key(|(edits, _)| *edits)
            .map(|(_, word)| word.clone())
    }

    /// Where in the command the word is that it failed on.
    pub(crate) fn wrong_word(&self, typed: &str, problem: &Problem) -> Option<Range<usize>> {
        let (Problem::UnknownCommand(words)
        | Problem::UnknownWay(words)
        | Problem::OddWord(words)
        | Problem::Unseen { words, .. }) = problem
        else {
            return None;
        };
        let is_unknown = |token: &&Token<'_>| {
            let has_it = |&thing: &ThingId| self.names(thing).has_word(&token.word);
            !self.is_small(token) && !self.sight().iter().any(has_it)
        };
        let words = tokenize(words);
        let wrong = words.iter().find(is_unknown).or(words.first())?;
        let tokens = tokenize(typed);
        let mut same = tokens.iter().filter(|token| token.word == wrong.word);
        let token = match problem {
            Problem::UnknownCommand(_) => same.next(),
            _ => same.next_back(),
        };
        token.map(|token| token.start..token.end())
    }

    /// The words with which `partial` could go on, after the start of the line in `before`.
    pub(crate) fn completions(&self, voice: Voice<'_>, before: &str, partial: &str) -> Vec<String> {
        let tokens = tokenize(before);
        let command = tokens
            .rsplit(|token| token.word == ".")
            .next()
            .unwrap_or_default();
        let is_going = self
            .dictionary
            .readings(command)
            .any(|(entry, _)| entry.meaning == Meaning::Verb(Verb::GO));
        let mut words = match command {
            [] => [self.command_words(voice), self.exit_words(voice)].concat(),
            _ if is_going => self.exit_words(voice),
            _ => self.thing_words(voice),
        };
        let partial = fold(partial);
        words.retain(|word| word.chars().count() > 2 && fold(word).starts_with(&*partial));
        words.sort();
        words.dedup();
        words
    }

    fn command_words(&self, voice: Voice<'_>) -> Vec<String> {
        let world = self.view.world;
        let is_public = |meaning: Meaning| match meaning {
            Meaning::Verb(verb) => !world.vocabulary.is_hidden(verb),
            Meaning::Particle(_) => false,
            _ => true,
        };
        let engine = engine_words(voice.language.pack())
            .into_iter()
            .filter(|(meaning, _)| is_public(*meaning))
            .map(|(_, word)| word);
        let own = world
            .vocabulary
            .words
            .iter()
            .filter(|(meaning, phrase)| is_public(*meaning) && phrase.serves(voice.language));
        let entries = (0..).zip(library::ENTRIES).filter(|&(position, _)| {
            world.edition == Edition::Two
                && Meaning::of_library_entry(position).is_some_and(is_public)
        });
        // Its synonyms would crowd out all else, and nearly any slip is close to one of them.
        let stock = entries.filter_map(|(_, entry)| entry.words(voice.language.pack()).next());
        let phrases = own
            .map(|(_, phrase)| &*phrase.text)
            .chain(engine.chain(stock).map(|word| -> &str { word }));
        phrases
            .filter_map(|phrase| phrase.split(' ').next())
            .map(str::to_owned)
            .collect()
    }

    fn exit_words(&self, voice: Voice<'_>) -> Vec<String> {
        let mut names = String::new();
        if !self.view.is_dark(self.view.here()) {
            for exit in self.view.world.rooms[self.view.here()]
                .exits
                .iter()
                .filter(|exit| self.view.is_listed(exit))
            {
                voice.write_exit_name(self.view.world, exit, &mut names);
                names.push(' ');
            }
        }
        words_of(&names)
    }

    fn thing_words(&self, voice: Voice<'_>) -> Vec<String> {
        let words_for = |&id: &ThingId| {
            let thing = &self.view.world.things[id];
            let mut names = voice.text(&thing.name);
            let aliases = thing
                .aliases
                .iter()
                .filter(|alias| alias.serves(voice.language));
            names.extend(aliases.flat_map(|alias| [" ", &alias.text]));
            let (mut words, known) = (words_of(&names), self.names(id));
            words.retain(|word| known.has_word(&fold(word)));
            words
        };
        self.sight().iter().flat_map(words_for).collect()
    }
}

fn words_of(names: &str) -> Vec<String> {
    tokenize(names)
        .iter()
        .filter(|token| token.is_word())
        .map(|token| token.typed.to_owned())
        .collect()
}
