//! What players say besides the commands that they were told of.
//!
//! Only a command that failed is read in these ways, and only where the world's own words, even
//! those of what is out of sight, do not explain it.

use super::roles::Role;
use super::sentence::takes_argument;
use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::Action;
use crate::world::{Meaning, Particle, Request, Verb};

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
                    Ok(Command::Act { .. } | Command::WalkTo(_) | Command::GoBack)
                        | Err(Problem::Ambiguous(_))
                )
            })
        };
        usable(self.without_verb(tokens, problem))
            .or_else(|| self.stock_phrase(line, tokens, problem))
            .or_else(|| usable(self.as_kindred_verb(tokens)))
            .or_else(|| match self.without_idle_words(line, tokens)? {
                // What was left out must not come back as the name of a save.
                Ok(Command::Request(request, _)) if !takes_argument(request) => {
                    Some(Ok(Command::request(request, tokens)))
                }
                reading => usable(Some(reading)),
            })
    }

    fn stock_phrase(&self, line: &str, tokens: &[Token<'_>], problem: &Problem) -> Option<Reading> {
        let reading = (self.set_phrase(tokens))
            .or_else(|| self.look_about(tokens).map(Ok))
            .or_else(|| self.look_in_bag(tokens).map(Ok))
            .or_else(|| self.after_light_verb(line, tokens).map(Ok))?;
        let has_own_verb = (self.dictionary.readings(tokens))
            .any(|(entry, _)| matches!(entry.meaning, Meaning::Verb(verb) if !verb.is_built_in()));
        // "read the map" is about the world's map, if it has one.
        let names_thing = matches!(problem, Problem::Unseen { words, .. } if self.names_things(words))
            && !self.is_own_bag(&tokens[1..]);
        (!has_own_verb && !names_thing).then_some(reading)
    }

    fn set_phrase(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        let words = tokens
            .iter()
            .filter(|token| !self.dictionary.is_filler(token));
        let request = |request| Ok(Command::request(request, tokens));
        let bare = |verb| Ok(Command::single(Action::bare(verb)));
        let meanings = [
            (Role::GoBack, Ok(Command::GoBack)),
            (Role::WhereAmI, bare(Verb::LOOK)),
            (Role::GoToSleep, bare(Verb::REST)),
            (Role::HowAmI, request(Request::Info)),
            (Role::ShowMap, request(Request::Map)),
            (Role::EndGame, request(Request::Quit)),
        ];
        let phrase = Vec::from_iter(words.map(|token| &*token.word)).join(" ");
        let mut meanings = meanings.into_iter();
        meanings.find_map(|(role, reading)| {
            self.dictionary
                .phrase_plays(&phrase, role)
                .then_some(reading)
        })
    }

    fn look_in_bag(&self, tokens: &[Token<'_>]) -> Option<Command> {
        let rest = self
            .after_verb(Verb::EXAMINE, tokens)
            .or_else(|| self.after_verb(Verb::OPEN, tokens))?;
        self.is_own_bag(rest)
            .then(|| Command::request(Request::Inventory, tokens))
    }

    /// "in my bag", or "in the bag" if the world has none.
    fn is_own_bag(&self, tokens: &[Token<'_>]) -> bool {
        let is_mine = tokens
            .iter()
            .any(|token| self.dictionary.plays(token, Role::Mine));
        self.only_word(tokens, Role::Bag)
            .is_some_and(|bag| is_mine || !self.names_things(&bag.word))
    }

    /// The last token, if it plays the role and only small words come before it.
    pub(super) fn only_word<'s, 't>(
        &self,
        tokens: &'s [Token<'t>],
        role: Role,
    ) -> Option<&'s Token<'t>> {
        let (last, before) = tokens.split_last()?;
        (self.dictionary.plays(last, role) && before.iter().all(|token| self.is_small(token)))
            .then_some(last)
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
                    !self.dictionary.plays(token, Role::Here) && !self.dictionary.is_filler(token)
                })
                .cloned(),
        );
        !tokens.is_empty()
            && (name.is_empty() || self.room_names(room).fit(self.dictionary, &name).is_some())
    }

    /// "take inventory", "have a look at the boat", "show the map"
    fn after_light_verb(&self, line: &str, tokens: &[Token<'_>]) -> Option<Command> {
        let rest = if self.dictionary.plays(&tokens[0], Role::LightVerb) {
            &tokens[1..]
        } else {
            self.after_verb(Verb::EXAMINE, tokens)?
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
            command
                if command.action().is_some_and(|it| {
                    matches!(it.verb, Verb::LOOK | Verb::EXAMINE | Verb::REST)
                }) =>
            {
                Some(command)
            }
            _ => None,
        }
    }

    /// "remove the letter from the bag" takes it, "put it on the floor" drops it, "put it in my
    /// bag" takes it, and "from the floor" goes without saying.
    fn as_kindred_verb(&self, tokens: &[Token<'_>]) -> Option<Reading> {
        if let Some(rest) = self.after_verb(Verb::UNWEAR, tokens) {
            return Some(self.exact_action(Verb::TAKE, rest));
        }
        let (is_put, rest) = match self.after_verb(Verb::PUT, tokens) {
            Some(rest) => (true, rest),
            None => (false, self.after_verb(Verb::TAKE, tokens)?),
        };
        let is_preposition = |token| self.dictionary.is(token, Particle::Preposition);
        let (things, place) = rest.split_at(rest.iter().rposition(is_preposition)?);
        let is_floor = self
            .only_word(place, Role::Floor)
            .is_some_and(|floor| !self.names_things(&floor.word));
        let verb = match is_put {
            _ if self.is_own_bag(place) && self.has_sense(&place[0], &[Role::In]) => Verb::TAKE,
            true if is_floor && self.has_sense(&place[0], &[Role::On, Role::To]) => Verb::DROP,
            false if is_floor && self.has_sense(&place[0], &[Role::On, Role::From]) => Verb::TAKE,
            _ => return None,
        };
        Some(self.exact_action(verb, things))
    }

    fn without_idle_words(&self, line: &str, tokens: &[Token<'_>]) -> Option<Reading> {
        let is_idle = |token: &Token<'_>| self.dictionary.plays(token, Role::Idle);
        let is_in_a_name = |word: &str| {
            self.stands_as_name(word, tokens) && (self.names_things(word) || self.names_rooms(word))
        };
        let mut idle = Vec::new();
        for token in tokens.iter().filter(|token| is_idle(token)) {
            idle.extend((!idle.contains(&&*token.word)).then_some(&*token.word));
        }
        let verb = format!("{} {}", tokens[0].word, tokens.get(1)?.word);
        // Ted is no idle word in "talk to Ted".
        let is_object = |[left, right]: &[Token<'_>; 2]| {
            is_idle(right) && self.dictionary.plays(left, Role::To)
        };
        if idle.into_iter().any(is_in_a_name)
            || tokens.array_windows().any(is_object)
            || self.dictionary.phrase_plays(&verb, Role::PhrasalVerb)
        {
            return None;
        }
        let needed = Vec::from_iter(tokens.iter().filter(|token| !is_idle(token)).cloned());
        (1..tokens.len())
            .contains(&needed.len())
            .then(|| self.parse_as_typed(line, &needed))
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

    pub(super) fn after_verb<'s, 't>(
        &'s self,
        verb: Verb,
        tokens: &'s [Token<'t>],
    ) -> Option<&'s [Token<'t>]> {
        let own = (self.dictionary.readings(tokens)).map(|(entry, rest)| (entry.meaning, rest));
        // The library's words for taking off have none of the other senses of "remove".
        let added = (self.library_openings(tokens))
            .filter(|_| verb != Verb::UNWEAR)
            .map(|opening| (opening.meaning, opening.rest));
        own.chain(added)
            .find(|(meaning, _)| *meaning == Meaning::Verb(verb))
            .map(|(_, rest)| rest)
    }
}
