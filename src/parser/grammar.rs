//! Which words after a verb belong to each of its nouns.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::nouns::{Mention, Things};
use super::roles::Role;
use super::{Command, Parser, Problem, Reading, Token};
use crate::adventure::{Action, Grammar, Slot};
use crate::lang::catalogue::dialogue;
use crate::world::{Particle, ThingId, Verb};

/// How many places are tried for the border between two nouns, which keeps a long line cheap.
const MOST_BORDERS: usize = 16;

impl Parser<'_> {
    /// As [`Parser::action`], if the prepositions fit the verb too.
    pub(super) fn exact_action(&self, verb: Verb, tokens: &[Token<'_>]) -> Reading {
        let tokens = if verb == Verb::ATTACK {
            self.without_weapon(tokens)
        } else {
            tokens
        };
        let command = self.with_gadgets(self.action(verb, tokens))?;
        if let (Command::Act { actions, .. }, [.., last]) = (&command, tokens)
            && actions.iter().any(|&action| self.wastes_remedy(action))
        {
            let is_joint = |token: &&Token<'_>| self.dictionary.is(token, Particle::Preposition);
            let odd = tokens.iter().rfind(is_joint).unwrap_or(last);
            return Err(Problem::OddWord(odd.typed.to_owned()));
        }
        if let Command::Act { actions, .. } = &command
            && tokens
                .iter()
                .any(|token| self.dictionary.is(token, Particle::Preposition))
        {
            // In a list, a preposition may be part of the name of any one of the things.
            let mut checks = actions
                .iter()
                .map(|&action| self.check_prepositions(action, tokens));
            if !checks.clone().any(|check| check.is_ok()) {
                checks.next().transpose()?;
            }
        }
        Ok(command)
    }

    /// "use the pill on the dog" must not heal the player, unless a rule has a say in it.
    fn wastes_remedy(&self, action: Action) -> bool {
        let (view, things) = (self.view, &self.view.world.things);
        action.verb == Verb::USE
            && action.thing().is_some_and(|thing| things[thing].is_remedy())
            // Scenery that the player carries is a part of them, such as a wound.
            && action.other().is_some_and(|other| things[other].is_portable() || !view.state.is_carried(other))
            && !view.is_intercepted(action)
            && !view.is_awaited(action)
    }

    /// "attack the rat with the dagger", if that is the weapon in hand.
    fn without_weapon<'s, 't>(&self, tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
        let is_with = |token| self.dictionary.plays(token, Role::With);
        let is_in_hand = |joint: &usize| {
            let weapon = self.view.state.load().weapon;
            weapon.is_some_and(|weapon| {
                self.names(weapon)
                    .fit(self.dictionary, &tokens[joint + 1..])
                    .is_some()
            })
        };
        &tokens[..tokens
            .iter()
            .rposition(is_with)
            .filter(is_in_hand)
            .unwrap_or(tokens.len())]
    }

    pub(super) fn action(&self, verb: Verb, tokens: &[Token<'_>]) -> Reading {
        let grammar = verb.grammar(self.view.world);
        let is_small = |token: &Token<'_>| {
            !token.is_word()
                || self.serves_as(token, Particle::Ignored)
                || self.serves_as(token, Particle::Preposition)
        };
        let is_bare = tokens.iter().all(is_small);
        if grammar.first == Slot::Nothing {
            return if is_bare {
                Ok(Command::single(Action::bare(verb)))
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
        if let Some(reading) = self.obvious_gadget(verb) {
            return reading;
        }
        let obvious = match verb {
            _ if grammar.first == Slot::MaybeThing => {
                return Ok(Command::single(Action::bare(verb)));
            }
            Verb::ATTACK => self
                .view
                .monster_here()
                .filter(|&monster| self.view.is_in_sight(monster)),
            Verb::TALK => self.only_character(),
            _ => None,
        };
        let thing = obvious.ok_or(match verb.stock() {
            Some(_) => Problem::Missing {
                question: &dialogue::WHAT_THING,
                joint: "",
            },
            None => Problem::WHAT,
        })?;
        Ok(Command::single(Action::on(verb, thing)))
    }

    pub(super) fn only_character(&self) -> Option<ThingId> {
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
            let token = &tokens[*position];
            self.dictionary.is(token, Particle::Preposition)
                && !self.dictionary.is_natively(token, Particle::It)
        };
        // "ask the king of Spain" asks no other king about Spain.
        let is_joint = |position: &usize| {
            is_preposition(position)
                && (verb != Verb::ASK || !self.dictionary.plays(&tokens[*position], Role::Of))
        };
        let marked = (1..tokens.len()).filter(is_joint).take(MOST_BORDERS);
        let unmarked = (1..tokens.len())
            .filter(|position| !is_preposition(position) && self.is_border(verb, tokens, *position))
            .take(MOST_BORDERS);
        let mut has_marked_failure = false;
        for border in marked.chain(unmarked) {
            match self.with_nouns(verb, grammar, &tokens[..border], &tokens[border..]) {
                // "take the red ball", where there are only a red key and a blue ball
                Ok(_) | Err(Problem::Ambiguous(_))
                    if !is_preposition(&border) && self.names_one_thing(tokens) =>
                {
                    break;
                }
                reading @ (Ok(_) | Err(Problem::Ambiguous(_) | Problem::NothingForAll(_))) => {
                    return reading;
                }
                Err(new)
                    if is_preposition(&border)
                        && !std::mem::replace(&mut has_marked_failure, true) =>
                {
                    problem = new.or_better(problem)
                }
                // "give anna coin", where only the coin is out of sight
                Err(new)
                    if grammar.second == Slot::Thing
                        && !has_marked_failure
                        && self
                            .past_prepositions(&tokens[..border], |tokens| {
                                self.mention(verb, tokens)
                            })
                            .is_ok() =>
                {
                    problem = problem.or_better(new)
                }
                Err(_) => {}
            }
        }
        // "ask about the gate", with only one person to ask
        match self.only_character().filter(|_| {
            grammar.second == Slot::Topic
                && self.has_sense(&tokens[0], &[Role::About, Role::On, Role::For])
        }) {
            Some(character) => self.question(character, tokens),
            None => Err(problem),
        }
    }

    /// Whether two nouns can meet here with no preposition between them.
    fn is_border(&self, verb: Verb, tokens: &[Token<'_>], position: usize) -> bool {
        let (first, second) = tokens.split_at(position);
        let last = &first[position - 1];
        // The "to" of "talk to the gull" is not the Czech for "it".
        if self.dictionary.is_natively(last, Particle::Preposition)
            || !last.is_word() && !last.in_name
        {
            return false;
        }
        let is_within_name = last.in_name && second[0].in_name && !self.is_whole_name(first);
        // The Czech "dej jí truhlu" puts nothing in the chest.
        let is_receiver = verb == Verb::PUT
            && [last, &second[0]]
                .iter()
                .any(|token| self.dictionary.is(token, Particle::It));
        verb != Verb::TAKE && !is_within_name && !is_receiver && !self.ends_in_modifier(first)
    }

    /// Tries a phrase as it is, then without the prepositions before it, or the "up" after it.
    pub(super) fn past_prepositions<T>(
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
                (Err(Problem::Unseen { .. }), [rest @ .., last])
                    if rest.last().is_some_and(Token::is_word)
                        && self.dictionary.plays(last, Role::AfterNoun) =>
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
        if verb == Verb::GIVE
            && let Some(reading) = self.gift_to_pronoun(first, second)
        {
            return reading;
        }
        let mention = self.past_prepositions(first, |tokens| self.mention(verb, tokens))?;
        if self.names_nothing(second) {
            return self.without_second(verb, grammar, &mention, !second.is_empty());
        }
        if grammar.second == Slot::Topic {
            return self.question(self.select(verb, &mention, None)?.0[0], second);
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

    fn without_second(
        &self,
        verb: Verb,
        grammar: Grammar,
        mention: &Mention,
        has_preposition: bool,
    ) -> Reading {
        let obvious = match verb {
            // "feed the goat"
            Verb::GIVE if self.receiver_named_first(verb, mention)?.is_some() => {
                return Err(Problem::WHAT);
            }
            _ if !self.may_guess => None,
            Verb::GIVE => self.only_character(),
            Verb::PUT => self.only_holder(mention),
            _ => None,
        };
        if obvious.is_none() && matches!(grammar.second, Slot::Thing | Slot::Topic) {
            return Err(self.missing_second(verb, has_preposition));
        }
        self.each(verb, mention, obvious)
    }

    /// Whether there is nothing but prepositions where a second noun could be.
    pub(super) fn names_nothing(&self, tokens: &[Token<'_>]) -> bool {
        // In "about pod", the last word is a topic, though it is a Czech preposition too.
        let is_native = |token| self.dictionary.is_natively(token, Particle::Preposition);
        let is_foreign_noun =
            matches!(tokens, [first, .., last] if is_native(first) && !is_native(last));
        !is_foreign_noun
            && tokens.iter().all(|token| {
                self.serves_as(token, Particle::Preposition)
                    && !self.dictionary.is_natively(token, Particle::It)
            })
    }

    /// "hang the cloak", with one place to put it and nobody to give it to.
    fn only_holder(&self, mention: &Mention) -> Option<ThingId> {
        let is_named = |thing| match mention {
            Mention::Each(each) => each.iter().flatten().any(|&(named, _)| named == thing),
            Mention::AllBut(_) => false,
        };
        let mut holders = self
            .sight()
            .iter()
            .copied()
            .filter(|&thing| self.view.world.things[thing].can_hold() && !is_named(thing));
        let only = holders.next().filter(|_| holders.next().is_none())?;
        (self.view.shows_contents(only) && !self.view.state.is_carried(only)).then_some(only)
    }

    fn missing_second(&self, verb: Verb, has_preposition: bool) -> Problem {
        let question = match verb {
            _ if has_preposition => return Problem::WHAT,
            Verb::GIVE => &dialogue::WHOM,
            Verb::ASK => &dialogue::ABOUT_WHAT,
            _ => &dialogue::WHERE,
        };
        let joint = self.dictionary.joint(verb.definition().id);
        Problem::Missing { question, joint }
    }

    pub(super) fn question(&self, character: ThingId, tokens: &[Token<'_>]) -> Reading {
        let topic = match self.past_prepositions(tokens, |tokens| self.topic(character, tokens)) {
            Err(doubt @ Problem::Ambiguous(_)) => return Err(doubt),
            topic => topic.ok(),
        };
        Ok(Command::single(Action {
            second: topic,
            ..Action::on(Verb::ASK, character)
        }))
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
        let mut named = FxHashSet::default();
        for candidates in each {
            // "Which do you mean?" "Both."
            let chosen = candidates.iter().map(|&(thing, _)| thing);
            let chosen = Things::from_iter(chosen.filter(|&thing| self.was_chosen(thing)));
            if chosen.len() > 1 && each.len() == 1 {
                things.extend(chosen);
                continue;
            }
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
            let thing = self.choose(candidates, |thing| Action::on(verb, thing).with(other))?;
            if each.len() == 1 || named.insert(thing) {
                things.push(thing);
            }
        }
        Ok((things, false))
    }

    pub(super) fn each(&self, verb: Verb, mention: &Mention, other: Option<ThingId>) -> Reading {
        let (things, is_all) = self.select(verb, mention, other)?;
        let actions = things
            .into_iter()
            .map(|thing| self.in_expected_order(Action::on(verb, thing).with(other)));
        Ok(Command::Act {
            actions: SmallVec::from_iter(actions),
            is_all,
            text: 0..0,
        })
    }
}
