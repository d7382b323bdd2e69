//! Where a command ends, which verb it has, and which words belong to each of its nouns.

use smallvec::{SmallVec, smallvec};

use super::nouns::{Candidates, Mention, Things};
use super::tokens::typed;
use super::{Command, Parser, Problem, Token, tokenize};
use crate::adventure::{Action, Grammar, Slot};
use crate::text::catalogue::dialogue;
use crate::world::{Meaning, Particle, Request, ThingId, Verb};

type Reading = Result<Command, Problem>;

/// How many places are tried for the border between two nouns, which keeps a long line cheap.
const MOST_BORDERS: usize = 16;

impl Problem {
    fn understanding(&self) -> u8 {
        match self {
            Problem::UnknownCommand(_) => 0,
            Problem::TooManyWords(_) => 1,
            Problem::UnknownWay(_) | Problem::Unseen { .. } => 2,
            Problem::NoPronoun(_) | Problem::Missing { .. } => 3,
            Problem::NothingForAll(_) | Problem::Ambiguous(_) => 4,
        }
    }

    /// Of two ways in which a command failed, the one to tell the player about.
    fn or_better(self, other: Problem) -> Problem {
        if other.understanding() > self.understanding() {
            other
        } else {
            self
        }
    }
}

fn act(action: Action) -> Reading {
    Ok(Command::Act {
        actions: smallvec![action],
        is_all: false,
    })
}

impl Parser<'_> {
    /// The tokens of the first command, and those after it. `line` is what they were made from.
    pub(crate) fn split_command<'s, 't>(
        &self,
        line: &str,
        tokens: &'s [Token<'t>],
    ) -> (&'s [Token<'t>], &'s [Token<'t>]) {
        let is_link = |token: &Token<'_>| {
            !token.is_word()
                || self.dictionary.is(token, Particle::Then)
                || self.dictionary.is(token, Particle::And)
        };
        if !tokens.iter().any(is_link) || self.exit_spelled_out(line, tokens).is_some() {
            return (tokens, &[]);
        }
        let tokens = &tokens[tokens.iter().take_while(|token| is_link(token)).count()..];
        let ends_at = |position: usize| {
            let after = &tokens[position..][tokens[position..]
                .iter()
                .take_while(|token| is_link(token))
                .count()..];
            let Some(next) = after.first() else {
                return true;
            };
            let is_name = || {
                self.sight()
                    .iter()
                    .any(|&thing| self.names(thing).has_word(&next.word))
            };
            if tokens[position].word == "." || self.dictionary.is(&tokens[position], Particle::Then)
            {
                // A stop may belong to a name, as in "Dr. Sova".
                let is_one_name = |&thing: &ThingId| {
                    [&tokens[position - 1], next]
                        .iter()
                        .all(|token| self.names(thing).has_word(&token.word))
                };
                return self.starts_command(after) || !self.sight().iter().any(is_one_name);
            }
            let is_last_link = position + 1 + after.len() == tokens.len();
            !is_last_link && !self.is_list_link(&tokens[position + 1])
                || self.starts_command(after) && !is_name()
        };
        let end =
            (1..tokens.len()).find(|&position| is_link(&tokens[position]) && ends_at(position));
        tokens.split_at(end.unwrap_or(tokens.len()))
    }

    fn is_list_link(&self, token: &Token<'_>) -> bool {
        token.word == "," || self.dictionary.is(token, Particle::And)
    }

    /// Whether the tokens start with a verb, a request or a way out.
    fn starts_command(&self, tokens: &[Token<'_>]) -> bool {
        self.dictionary
            .readings(tokens)
            .any(|(entry, _)| !matches!(entry.meaning, Meaning::Particle(_)))
            || tokens
                .get(..1)
                .is_some_and(|first| self.exit_named(first).is_some_and(|(_, is_whole)| is_whole))
    }

    /// Whether a line answers "Take what?", making `completed`, or is a new command.
    pub(crate) fn is_noun_for(&self, completed: &str, answer: &str) -> bool {
        let (answer, all) = (tokenize(answer), tokenize(completed));
        let names_something = || match self.parse(completed, self.split_command(completed, &all).0)
        {
            Ok(Command::Act { actions, .. }) => {
                actions[0].verb != Verb::ASK || actions[0].second.is_some()
            }
            other => matches!(other, Ok(_) | Err(Problem::Ambiguous(_))),
        };
        // "out" could pass for a preposition, but is meant as a move.
        let is_lone_preposition =
            matches!(&answer[..], [only] if self.dictionary.is(only, Particle::Preposition));
        answer.iter().any(Token::is_word)
            && (!self.starts_command(&answer) || (!is_lone_preposition && names_something()))
    }

    /// Reads one command, which has at least one token.
    pub(crate) fn parse(&self, line: &str, tokens: &[Token<'_>]) -> Reading {
        let own_exit = self.exit_spelled_out(line, tokens);
        let mut problem = None;
        let mut fallback = None;
        for (meaning, rest) in self.readings(tokens) {
            let reading = match meaning {
                Meaning::Verb(Verb::GO) | Meaning::Direction(_) if own_exit.is_some() => break,
                Meaning::Verb(Verb::GO) => self.destination(rest),
                Meaning::Verb(verb) => self.action(verb, rest),
                Meaning::Direction(compass) if rest.is_empty() => {
                    act(Action::go(compass.direction()))
                }
                Meaning::Direction(compass) => self.destination_after(compass, rest),
                Meaning::Request(request) => self.request(request, tokens, rest),
                Meaning::Particle(_) => continue,
            };
            match reading {
                Ok(command) if self.is_far_fetched(&command) => _ = fallback.get_or_insert(command),
                Ok(_) | Err(Problem::Ambiguous(_)) => return reading,
                Err(Problem::TooManyWords(_)) => {
                    problem.get_or_insert_with(|| {
                        Problem::TooManyWords(typed(&tokens[..tokens.len() - rest.len()]))
                    });
                }
                Err(new) => {
                    problem = Some(problem.map_or(new.clone(), |old: Problem| old.or_better(new)))
                }
            }
        }
        if let Some(command) = fallback {
            return Ok(command);
        }
        if let Some(direction) = own_exit.or_else(|| self.bare_way(tokens, problem.is_none())) {
            return act(Action::go(direction));
        }
        match (problem, tokens) {
            (Some(problem), _) => Err(problem),
            (None, [first, rest @ ..])
                if !rest.is_empty()
                    && self.dictionary.is_filler(first)
                    && self.starts_command(rest) =>
            {
                self.parse(line, rest)
            }
            (None, _) => Err(Problem::UnknownCommand(typed(&tokens[..1]))),
        }
    }

    /// Each meaning of the first words, the likeliest first, with the tokens left for its nouns.
    fn readings<'s, 't>(
        &'s self,
        tokens: &'s [Token<'t>],
    ) -> impl Iterator<Item = (Meaning, &'s [Token<'t>])> {
        // "pick the lamp up"
        let around =
            self.dictionary
                .entries(&tokens[0].word)
                .iter()
                .filter_map(move |entry| match (&*entry.later_words, tokens) {
                    ([particle], [_, nouns @ .., last])
                        if !nouns.is_empty() && **particle == *last.word =>
                    {
                        Some((entry.meaning, nouns))
                    }
                    _ => None,
                });
        around.chain(
            self.dictionary
                .readings(tokens)
                .map(|(entry, rest)| (entry.meaning, rest)),
        )
    }

    /// The Czech "dej" is both `put` and `give`, and nobody means to put a thing into a person.
    fn is_far_fetched(&self, command: &Command) -> bool {
        let Command::Act { actions, .. } = command else {
            return false;
        };
        let holder = actions[0].other().filter(|_| actions[0].verb == Verb::PUT);
        holder.is_some_and(|holder| {
            self.view.world.things[holder].storage.is_none()
                && self.view.world.things[holder].can_hold()
        })
    }

    fn request(&self, request: Request, tokens: &[Token<'_>], rest: &[Token<'_>]) -> Reading {
        let takes_more = matches!(
            request,
            Request::Save | Request::Restore | Request::Restart | Request::Help
        );
        // The Czech "ulož" is also `put`: "ulož minci do truhly" must not make a save of that name.
        let is_put = self
            .dictionary
            .readings(tokens)
            .any(|(entry, _)| entry.meaning == Meaning::Verb(Verb::PUT))
            && rest
                .iter()
                .skip(1)
                .any(|token| self.dictionary.is(token, Particle::Preposition));
        if rest.is_empty() || (takes_more && !is_put) {
            Ok(Command::Request(request, tokens.len() - rest.len()))
        } else {
            Err(Problem::TooManyWords(String::new()))
        }
    }

    fn action(&self, verb: Verb, tokens: &[Token<'_>]) -> Reading {
        let grammar = verb.grammar(self.view.world);
        let is_small = |token: &Token<'_>| {
            self.dictionary.is_filler(token) || self.dictionary.is(token, Particle::Preposition)
        };
        let is_bare = tokens.iter().all(is_small);
        if grammar.first == Slot::Nothing {
            return if is_bare {
                act(Action::bare(verb))
            } else {
                Err(Problem::TooManyWords(String::new()))
            };
        }
        let whole = self.with_nouns(verb, grammar, tokens, &[]);
        match whole {
            Ok(_)
            | Err(Problem::Ambiguous(_) | Problem::NoPronoun(_) | Problem::NothingForAll(_)) => {
                whole
            }
            Err(_) if is_bare => self.without_nouns(verb, grammar),
            Err(problem) if grammar.second == Slot::Nothing => Err(problem),
            Err(problem) => self.with_two_nouns(verb, grammar, tokens, problem),
        }
    }

    fn without_nouns(&self, verb: Verb, grammar: Grammar) -> Reading {
        let obvious = match verb {
            _ if grammar.first == Slot::MaybeThing => return act(Action::bare(verb)),
            Verb::ATTACK => self
                .view
                .monster_here()
                .filter(|&monster| self.view.is_in_sight(monster)),
            Verb::TALK => self.only_character(),
            _ => None,
        };
        obvious.map_or(
            Err(Problem::Missing {
                question: &dialogue::WHAT,
                joint: "",
            }),
            |thing| act(Action::on(verb, thing)),
        )
    }

    fn only_character(&self) -> Option<ThingId> {
        let mut characters = self
            .sight()
            .iter()
            .copied()
            .filter(|&thing| self.view.world.things[thing].is_character());
        characters.next().filter(|_| characters.next().is_none())
    }

    /// Tries the borders at prepositions, then any other, as prepositions are optional.
    fn with_two_nouns(
        &self,
        verb: Verb,
        grammar: Grammar,
        tokens: &[Token<'_>],
        mut problem: Problem,
    ) -> Reading {
        let is_preposition = |position: &usize| {
            self.dictionary
                .is(&tokens[*position], Particle::Preposition)
        };
        let marked = (1..tokens.len()).filter(is_preposition).take(MOST_BORDERS);
        let unmarked = (1..tokens.len())
            .filter(|position| !is_preposition(position))
            .take(MOST_BORDERS);
        let mut has_marked_failure = false;
        for border in marked.chain(unmarked) {
            match self.with_nouns(verb, grammar, &tokens[..border], &tokens[border..]) {
                reading @ (Ok(_) | Err(Problem::Ambiguous(_) | Problem::NothingForAll(_))) => {
                    return reading;
                }
                Err(new)
                    if is_preposition(&border)
                        && !std::mem::replace(&mut has_marked_failure, true) =>
                {
                    problem = new.or_better(problem)
                }
                Err(_) => {}
            }
        }
        // "ask about the gate", with only one person to ask
        match self
            .only_character()
            .filter(|_| grammar.second == Slot::Topic && is_preposition(&0))
        {
            Some(character) => self.question(verb, character, tokens),
            None => Err(problem),
        }
    }

    /// Tries a phrase as it is, then without each preposition that it starts with.
    fn past_prepositions<T>(
        &self,
        mut tokens: &[Token<'_>],
        read: impl Fn(&[Token<'_>]) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        for _ in 0..2 {
            match (read(tokens), tokens) {
                (Err(Problem::Unseen { .. }), [first, rest @ ..])
                    if !rest.is_empty() && self.dictionary.is(first, Particle::Preposition) =>
                {
                    tokens = rest
                }
                (result, _) => return result,
            }
        }
        read(tokens)
    }

    fn with_nouns(
        &self,
        verb: Verb,
        grammar: Grammar,
        first: &[Token<'_>],
        second: &[Token<'_>],
    ) -> Reading {
        let mention = self.past_prepositions(first, |tokens| self.mention(verb, tokens))?;
        let is_dangling = second.iter().all(|token| {
            self.dictionary.is(token, Particle::Preposition)
                && !self
                    .dictionary
                    .particle(token, Particle::It)
                    .is_some_and(|entry| entry.is_native)
        });
        if is_dangling && matches!(grammar.second, Slot::Thing | Slot::Topic) {
            return Err(self.missing_second(verb, !second.is_empty()));
        }
        if grammar.second == Slot::Topic {
            let character = self.select(verb, &mention, None)?.0[0];
            return self.question(verb, character, second);
        }
        if is_dangling {
            return self.each(verb, &mention, None);
        }
        // "give the scribe the coin and the ring"
        if let Some(receiver) = self.receiver_named_first(verb, &mention)? {
            let gifts = self.past_prepositions(second, |tokens| self.mention(verb, tokens))?;
            if !matches!(&gifts, Mention::Each(each) if self.is_all_people(&each[0])) {
                return self.each(verb, &gifts, Some(receiver));
            }
        }
        let others = self.past_prepositions(second, |tokens| self.candidates(verb, tokens))?;
        let likely_first = match &mention {
            Mention::Each(each) => self
                .choose(&each[0], |thing| Action::on(verb, thing))
                .unwrap_or(each[0][0].0),
            Mention::AllBut(_) => others[0].0,
        };
        let other = self.choose(&others, |other| {
            Action::on(verb, likely_first).with(Some(other))
        })?;
        self.each(verb, &mention, Some(other))
    }

    fn missing_second(&self, verb: Verb, has_preposition: bool) -> Problem {
        let is_czech = self.dictionary.language.base() == crate::world::Language::CZECH;
        let joint = if has_preposition {
            ""
        } else {
            verb.definition().joint[usize::from(is_czech)]
        };
        let question = match verb {
            _ if has_preposition => &dialogue::WHAT,
            Verb::GIVE => &dialogue::WHOM,
            Verb::ASK => &dialogue::ABOUT_WHAT,
            _ => &dialogue::WHERE,
        };
        Problem::Missing { question, joint }
    }

    fn is_all_people(&self, candidates: &Candidates) -> bool {
        candidates
            .iter()
            .all(|&(thing, _)| self.view.world.things[thing].receives_gifts())
    }

    /// A character is the receiver of a gift in either order.
    fn receiver_named_first(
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

    fn question(&self, verb: Verb, character: ThingId, tokens: &[Token<'_>]) -> Reading {
        let unknown = || Problem::Unseen {
            verb,
            words: String::new(),
        };
        let topic = self.past_prepositions(tokens, |tokens| {
            self.topic(character, tokens).ok_or_else(unknown)
        });
        act(Action {
            second: topic.ok(),
            ..Action::on(verb, character)
        })
    }

    fn select(
        &self,
        verb: Verb,
        mention: &Mention,
        other: Option<ThingId>,
    ) -> Result<(Things, bool), Problem> {
        let each = match mention {
            Mention::AllBut(excepted) => {
                return Ok((self.everything(verb, other, excepted)?, true));
            }
            Mention::Each(each) => each,
        };
        let mut things = Things::new();
        for candidates in each {
            // "coin and coin" are two coins, if there are two.
            let mut unused = candidates.clone();
            if unused.len() > 1 {
                unused.retain(|(thing, _)| !things.contains(thing));
            }
            let candidates = if unused.is_empty() {
                candidates
            } else {
                &unused
            };
            things.push(self.choose(candidates, |thing| Action::on(verb, thing).with(other))?);
        }
        Ok((things, false))
    }

    fn each(&self, verb: Verb, mention: &Mention, other: Option<ThingId>) -> Reading {
        let (things, is_all) = self.select(verb, mention, other)?;
        let actions = things
            .into_iter()
            .map(|thing| self.in_expected_order(Action::on(verb, thing).with(other)));
        Ok(Command::Act {
            actions: SmallVec::from_iter(actions),
            is_all,
        })
    }

    /// "show the guard the pass" is "show the pass to the guard", unless a rule has it the first way.
    fn in_expected_order(&self, action: Action) -> Action {
        let swapped = Action {
            first: action.second,
            second: action.first,
            ..action
        };
        let is_person = |thing: Option<ThingId>| {
            thing.is_some_and(|thing| self.view.world.things[thing].receives_gifts())
        };
        let has_rule = |action| self.view.is_intercepted(action) || self.view.is_awaited(action);
        let may_swap = matches!(action.verb, Verb::Own(_))
            && action.second.is_some()
            && is_person(action.thing());
        if may_swap && !has_rule(action) && has_rule(swapped) {
            swapped
        } else {
            action
        }
    }
}
