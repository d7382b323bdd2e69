//! What players say besides the commands that they were told of.
//!
//! Only a command that failed is read in these ways, and only where the world's own words, even
//! those of what is out of sight, do not explain it.

use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::Action;
use crate::world::{Meaning, Particle, Request, Verb};

/// Words that can be left out with no loss, as in "put it back in the box".
const IDLE_WORDS: [&str; 13] = [
    "back", "up", "away", "here", "now", "quickly", "zpet", "zpatky", "tady", "zde", "sem", "ted",
    "smerem",
];
const WORDS_FOR_HERE: [&str; 9] = [
    "here",
    "room",
    "place",
    "surroundings",
    "around",
    "mistnost",
    "mistnosti",
    "okoli",
    "kolem",
];
const WORDS_FOR_FLOOR: [&str; 7] = [
    "floor", "ground", "zem", "zemi", "zeme", "podlahu", "podlahy",
];

impl Parser<'_> {
    /// `problem` is why the command failed as it stands.
    pub(super) fn idiom(
        &self,
        line: &str,
        tokens: &[Token<'_>],
        problem: &Problem,
    ) -> Option<Reading> {
        if matches!(problem, Problem::Ambiguous(_) | Problem::NothingForAll(_)) {
            return None;
        }
        let usable = |reading: Option<Reading>| {
            reading.filter(|reading| {
                matches!(
                    reading,
                    Ok(Command::Act { .. } | Command::WalkTo(_)) | Err(Problem::Ambiguous(_))
                )
            })
        };
        usable(self.without_verb(tokens, problem))
            .or_else(|| self.stock_phrase(line, tokens, problem))
            .or_else(|| usable(self.as_kindred_verb(tokens)))
            .or_else(|| usable(self.without_idle_words(line, tokens)))
    }

    fn stock_phrase(&self, line: &str, tokens: &[Token<'_>], problem: &Problem) -> Option<Reading> {
        let reading = (self.set_phrase(tokens))
            .or_else(|| self.look_about(tokens).map(Ok))
            .or_else(|| self.after_light_verb(line, tokens).map(Ok))?;
        let mut meanings = self
            .dictionary
            .readings(tokens)
            .map(|(entry, _)| entry.meaning);
        let has_own_verb = meanings.any(|meaning| matches!(meaning, Meaning::Verb(Verb::Own(_))));
        // "read the map" is about the world's map, if it has one.
        let names_thing =
            matches!(problem, Problem::Unseen { words, .. } if self.names_things(words));
        (!has_own_verb && !names_thing).then_some(reading)
    }

    fn set_phrase(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        let words = tokens
            .iter()
            .filter(|token| !self.dictionary.is_filler(token));
        let request = |request| Ok(Command::request(request, tokens));
        let bare = |verb| Ok(Command::single(Action::bare(verb)));
        Some(
            match &*Vec::from_iter(words.map(|token| &*token.word)).join(" ") {
                "back" | "go back" | "return" | "zpatky" | "jdi zpet" | "jdi zpatky"
                | "vrat se" => self
                    .context
                    .came_from
                    .map(Command::WalkTo)
                    .ok_or(Problem::NoWayBack),
                "where am i" | "exits" | "kde jsem" | "vychody" => bare(Verb::LOOK),
                "go to sleep" | "lie down" | "jdi spat" => bare(Verb::REST),
                "health" | "stats" | "zdravi" => request(Request::Info),
                "ukaz mapu" => request(Request::Map),
                "quit game" | "end game" | "konec hry" | "ukonci hru" => request(Request::Quit),
                _ => return None,
            },
        )
    }

    /// "look north", "examine the room", "look around the cove"
    fn look_about(&self, tokens: &[Token<'_>]) -> Option<Command> {
        let rest = self
            .after_verb(Verb::EXAMINE, tokens)
            .or_else(|| self.after_verb(Verb::LOOK, tokens))?;
        let rest = &rest[rest.iter().take_while(|token| self.is_small(token)).count()..];
        let is_direction = self.dictionary.readings(rest).any(|(entry, after)| {
            matches!(entry.meaning, Meaning::Direction(_)) && after.is_empty()
        });
        (is_direction || self.names_this_room(rest))
            .then(|| Command::single(Action::bare(Verb::LOOK)))
    }

    pub(super) fn names_this_room(&self, tokens: &[Token<'_>]) -> bool {
        let room = &self.view.world.rooms[self.view.here()];
        let name = Vec::from_iter(
            tokens
                .iter()
                .filter(|token| {
                    !WORDS_FOR_HERE.contains(&&*token.word) && !self.dictionary.is_filler(token)
                })
                .cloned(),
        );
        !tokens.is_empty()
            && (name.is_empty() || self.room_names(room).fit(self.dictionary, &name).is_some())
    }

    /// "take inventory", "have a look at the boat", "show the map"
    fn after_light_verb(&self, line: &str, tokens: &[Token<'_>]) -> Option<Command> {
        let rest = match &*tokens[0].word {
            "take" | "have" | "show" | "ukaz" => &tokens[1..],
            _ => self.after_verb(Verb::EXAMINE, tokens)?,
        };
        let rest = &rest[rest
            .iter()
            .position(|token| !self.dictionary.is_filler(token))?..];
        // A slip such as "take r" must not take a turn.
        (rest[0].word.len() > 2).then_some(())?;
        match self.parse_literally(line, rest).ok()? {
            Command::Request(
                request @ (Request::Info | Request::Inventory | Request::Score | Request::Map),
                _,
            ) => Some(Command::request(request, tokens)),
            Command::Act { actions, is_all }
                if matches!(actions[0].verb, Verb::LOOK | Verb::EXAMINE | Verb::REST) =>
            {
                Some(Command::Act { actions, is_all })
            }
            _ => None,
        }
    }

    /// "remove the letter from the bag" takes it, "put it on the floor" drops it, and "from the
    /// floor" goes without saying.
    fn as_kindred_verb(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        if let Some(rest) = self.after_verb(Verb::UNWEAR, tokens) {
            return Some(self.action(Verb::TAKE, rest));
        }
        let (verb, rest) = match self.after_verb(Verb::PUT, tokens) {
            Some(rest) => (Verb::DROP, rest),
            None => (Verb::TAKE, self.after_verb(Verb::TAKE, tokens)?),
        };
        let is_preposition = |token| self.dictionary.is(token, Particle::Preposition);
        let joint = rest.iter().rposition(is_preposition)?;
        let (floor, before) = rest[joint..].split_last()?;
        let is_floor = WORDS_FOR_FLOOR.contains(&&*floor.word)
            && before.iter().all(|token| self.is_small(token))
            && !self.names_things(&floor.word);
        is_floor.then(|| self.action(verb, &rest[..joint]))
    }

    fn without_idle_words(&self, line: &str, tokens: &[Token<'_>]) -> Option<Reading> {
        let is_in_a_name = |word: &str| {
            self.stands_as_name(word, tokens) && (self.names_things(word) || self.names_rooms(word))
        };
        if IDLE_WORDS.into_iter().any(is_in_a_name) {
            return None;
        }
        let is_idle = |token: &Token<'_>| IDLE_WORDS.contains(&&*token.word);
        let needed = Vec::from_iter(tokens.iter().filter(|token| !is_idle(token)).cloned());
        (1..tokens.len())
            .contains(&needed.len())
            .then(|| self.parse_literally(line, &needed))
    }

    /// Whether `word` stands where a word of a name would, as in "the back door" and "open back door".
    fn stands_as_name(&self, word: &str, tokens: &[Token<'_>]) -> bool {
        tokens.array_windows().any(|[left, right]| {
            (self.is_small(left) && right.word == word)
                || (left.word == word && !self.is_small(right))
        })
    }

    fn names_rooms(&self, word: &str) -> bool {
        let mut rooms = self.view.world.rooms.values();
        rooms.any(|room| self.room_names(room).has_word(word))
    }

    /// "to the north", or a topic right after `talk to` has listed it.
    fn without_verb(&self, tokens: &[Token<'_>], problem: &Problem) -> Option<Reading> {
        if !matches!(problem, Problem::UnknownCommand(_)) {
            return None;
        }
        if let way @ Ok(Command::Act { .. }) = self.destination(tokens)
            && self.dictionary.is(&tokens[0], Particle::Preposition)
        {
            return Some(way);
        }
        let character = self
            .context
            .it
            .filter(|&thing| self.view.is_in_sight(thing))?;
        self.view.world.things[character].topics().first()?;
        match self.question(character, tokens) {
            Ok(Command::Act { actions, .. }) if !self.view.allows(actions[0]) => None,
            reading => Some(reading),
        }
    }

    fn after_verb<'s, 't>(
        &'s self,
        verb: Verb,
        tokens: &'s [Token<'t>],
    ) -> Option<&'s [Token<'t>]> {
        let mut readings = self.dictionary.readings(tokens);
        readings
            .find(|(entry, _)| entry.meaning == Meaning::Verb(verb))
            .map(|(_, rest)| rest)
    }
}
