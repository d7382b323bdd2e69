//! In format 2, a command that is not understood as it stands is put in plainer words and tried again.
//!
//! Nothing here changes the meaning of a command that has one.

use super::roles::Role;
use super::sentence::takes_argument;
use super::tokens::typed;
use super::{Command, Parser, Problem, Reading, Token, tokenize};
use crate::adventure::Action;
use crate::lang::Morphology;
use crate::world::{Edition, Particle, Verb};

/// A longer command is not worth the many readings.
const MOST_WORDS: usize = 16;
/// Of a phrase that adds nothing, such as "I would like to".
const LONGEST_PADDING: usize = 4;

impl Parser<'_> {
    /// `reading` is how the command reads as it was typed.
    pub(super) fn or_paraphrase(
        &self,
        line: &str,
        tokens: &[Token<'_>],
        reading: Reading,
    ) -> Reading {
        // While there is a menu, words that mean nothing else may be the prompt of a choice.
        if self.view.world.edition == Edition::One
            || self.view.state.hero.menu.is_some()
            || tokens.len() > MOST_WORDS
        {
            return reading;
        }
        let better = match &reading {
            // "push the button on the wall", where the wall is a feature
            Ok(Command::Feature(verb, _)) if *verb != Verb::EXAMINE => (self.without_place(tokens))
                .and_then(|words| self.reworded(line, tokens, &words).ok())
                .filter(|command| needs_no_place(command) && !self.is_idle(command))
                .map(Ok),
            // The library makes something of nearly any words, but a plainer reading may do more.
            Ok(command) if self.is_stock_reply(command) => {
                (self.paraphrase(line, tokens)).filter(|new| {
                    new.as_ref()
                        .is_ok_and(|new| new.action().is_some() && !self.is_idle(new))
                })
            }
            Err(problem) if !is_settled(&reading) => self.after_failure(line, tokens, problem),
            _ => None,
        };
        better.unwrap_or(reading)
    }

    fn is_stock_reply(&self, command: &Command) -> bool {
        let is_stock = |action: Action| action.verb.stock().is_some();
        command.action().is_some_and(is_stock) && self.is_idle(command)
    }

    fn after_failure(
        &self,
        line: &str,
        tokens: &[Token<'_>],
        problem: &Problem,
    ) -> Option<Reading> {
        if let Problem::UnknownCommand(_) = problem
            && let Some(fragment) = self.fragment(tokens)
        {
            return Some(fragment);
        }
        let problem = match (self.paraphrase(line, tokens), problem) {
            (Some(reading), _) if is_settled(&reading) => return Some(reading),
            (Some(Err(new)), Problem::UnknownCommand(_) | Problem::TooManyWords(_)) => new,
            _ => problem.clone(),
        };
        Some(self.about_surroundings(&problem).ok_or(problem))
    }

    /// The first other wording that is understood, or else how the plainest one fails.
    fn paraphrase(&self, line: &str, tokens: &[Token<'_>]) -> Option<Reading> {
        let Some(plain) = self.in_plain_words(tokens) else {
            return self.rearranged(line, tokens, tokens);
        };
        let reading = self.reworded(line, tokens, &plain);
        let is_final =
            is_settled(&reading) && !reading.as_ref().is_ok_and(|it| self.is_stock_reply(it));
        let other = (!is_final).then(|| self.rearranged(line, tokens, &tokenize(&plain)));
        other.flatten().or(Some(reading))
    }

    /// Reads `words` in place of the `tokens` of the line.
    fn reworded(&self, line: &str, tokens: &[Token<'_>], words: &str) -> Reading {
        let all = tokenize(words);
        let (command, later) = self.split_command(words, &all);
        let unknown = || Problem::UnknownCommand(typed(&tokens[..1]));
        if command.is_empty() || !later.is_empty() {
            return Err(unknown());
        }
        match self.parse_as_typed(words, &command)? {
            Command::Act {
                actions,
                is_all,
                text,
            } => {
                let start = line.rfind(&words[text.clone()]).ok_or_else(unknown)?;
                Ok(Command::Act {
                    actions,
                    is_all,
                    text: start..start + text.len(),
                })
            }
            // The name of a save is taken from the line, to the letter.
            Command::Request(request, end) if takes_argument(request) && end < words.len() => {
                Err(unknown())
            }
            Command::Request(request, _) => Ok(Command::request(request, tokens)),
            command => Ok(command),
        }
    }

    /// Without "I want to" and "carefully", and with the verb as an order. `None` if that is no change.
    fn in_plain_words(&self, tokens: &[Token<'_>]) -> Option<String> {
        let mut rest = tokens;
        let mut kept = Vec::new();
        while let Some(first) = rest.first() {
            let lead_in = Some(Role::LeadIn).filter(|_| kept.is_empty());
            let mut lengths = (lead_in.into_iter().chain([Role::Manner]))
                .filter_map(|role| self.padding(rest, role));
            let length = lengths.next().unwrap_or_else(|| {
                kept.push(first.clone());
                1
            });
            rest = &rest[length..];
        }
        // "chci se podívat"
        if kept.len() > 1 && self.dictionary.plays(&kept[0], Role::Reflexive) {
            kept.swap(0, 1);
        }
        let (verb, rest) = kept.split_first()?;
        let verb = self.imperative(&kept).unwrap_or(verb.typed.to_owned());
        let nouns = rest
            .iter()
            .map(|token| self.in_plural(token).unwrap_or(token.typed.to_owned()));
        let words = Vec::from_iter([verb].into_iter().chain(nouns)).join(" ");
        (words != typed(tokens)).then_some(words)
    }

    /// "pebbles" for "pebble", where only that names something in sight.
    fn in_plural(&self, token: &Token<'_>) -> Option<String> {
        let is_name = |word: &str| self.sight().iter().any(|&it| self.names(it).has_word(word));
        let endings = Morphology::of(self.dictionary.language).plurals.iter();
        let mut plurals = endings
            .filter_map(|(several, one)| Some([token.word.strip_suffix(one)?, several].concat()));
        plurals.find(|word| is_name(word) && !is_name(&token.word) && !self.is_small(token))
    }

    /// The length of the longest phrase of this role with which the tokens start.
    fn padding(&self, tokens: &[Token<'_>], role: Role) -> Option<usize> {
        (1..=LONGEST_PADDING.min(tokens.len()))
            .rev()
            .find(|&length| {
                let words = Vec::from_iter(tokens[..length].iter().map(|token| &*token.word));
                let is_name =
                    || role == Role::Manner && length == 1 && self.is_in_a_name(&tokens[0]);
                self.dictionary.phrase_plays(&words.join(" "), role) && !is_name()
            })
    }

    fn is_in_a_name(&self, token: &Token<'_>) -> bool {
        let mut things = self.view.world.things.ids();
        things.any(|thing| self.names(thing).has_word(&token.word))
    }

    /// The word for the verb of which the first token is another form: "otevři" for "otevřu".
    pub(super) fn imperative(&self, tokens: &[Token<'_>]) -> Option<String> {
        let first = tokens.first()?;
        let endings = Morphology::of(self.dictionary.language).verb_endings.iter();
        let mut words = endings
            .filter(|_| self.view.world.edition == Edition::Two)
            .filter_map(|(other, own)| Some([first.word.strip_suffix(other)?, own].concat()));
        // Nearly any word leads to one of the abbreviations.
        words.find(|word| {
            let word = word.as_str().into();
            let verb = Token { word, ..*first };
            let tokens = Vec::from_iter(
                [&verb]
                    .into_iter()
                    .chain(tokens.iter().skip(1).take(3))
                    .cloned(),
            );
            verb.word.len() > 2 && self.starts_with_verb(&tokens)
        })
    }

    /// The first of some other ways to put `words` that is understood.
    fn rearranged(&self, line: &str, tokens: &[Token<'_>], words: &[Token<'_>]) -> Option<Reading> {
        let read = |words: String| Some(self.reworded(line, tokens, &words)).filter(is_settled);
        let orders = self.other_orders(words).into_iter();
        (orders.chain(self.with_tool_last(words)).find_map(read)).or_else(|| {
            let reading = read(self.without_place(words)?)?;
            reading
                .as_ref()
                .map_or(true, is_harmless_without_place)
                .then_some(reading)
        })
    }

    /// "minci vezmi", "vezmi z truhly minci"
    fn other_orders(&self, tokens: &[Token<'_>]) -> Vec<String> {
        let joined = |parts: &[&[Token<'_>]]| typed(&parts.concat());
        if !self.starts_with_verb(tokens) {
            let (nouns, verb) = tokens.split_at(tokens.len() - 1);
            let names_thing = !nouns.is_empty() && self.mention(Verb::TAKE, nouns).is_ok();
            return Vec::from_iter(names_thing.then(|| joined(&[verb, nouns])));
        }
        let is_reflexive = |token: &&Token<'_>| self.dictionary.plays(token, Role::Reflexive);
        let (verb, rest) = tokens.split_at(1 + tokens[1..].iter().take_while(is_reflexive).count());
        let is_place_first = rest.first().is_some_and(|it| self.is_joint(it));
        let borders = (2..rest.len().min(5)).filter(|_| is_place_first);
        Vec::from_iter(borders.map(|border| joined(&[verb, &rest[border..], &rest[..border]])))
    }

    /// "use the key to open the door" is "open the door with the key".
    fn with_tool_last(&self, tokens: &[Token<'_>]) -> Option<String> {
        let rest = self.after_verb(Verb::USE, tokens)?;
        let is_purpose = |&joint: &usize| {
            self.dictionary.plays(&rest[joint], Role::OrderJoint)
                && self.starts_with_verb(&rest[joint + 1..])
        };
        let joint = (1..rest.len()).find(is_purpose)?;
        let [tool, deed] = [&rest[..joint], &rest[joint + 1..]].map(typed);
        Some(format!("{deed} {} {tool}", self.dictionary.joint("other")))
    }

    /// "examine the gem in the box" without the box, and "wait for the ferry" without the ferry.
    fn without_place(&self, tokens: &[Token<'_>]) -> Option<String> {
        let is_waiting = self.after_verb(Verb::WAIT, tokens).is_some();
        let is_place = |words: &[Token<'_>]| {
            self.candidates(Verb::EXAMINE, words).is_ok()
                || self.feature_named(words).is_some()
                || self.is_surroundings(words)
        };
        let joint = (1..tokens.len()).find(|&joint| {
            let is_after_noun = joint > 1 && !self.is_joint(&tokens[joint - 1]);
            self.is_joint(&tokens[joint])
                && (is_waiting || (is_after_noun && is_place(&tokens[joint + 1..])))
        })?;
        Some(typed(&tokens[..joint]))
    }

    fn is_joint(&self, token: &Token<'_>) -> bool {
        self.serves_as(token, Particle::Preposition)
            && !self.dictionary.is_natively(token, Particle::It)
    }
}

/// Whether the command is understood, but perhaps for a choice between things.
fn is_settled(reading: &Reading) -> bool {
    matches!(
        reading,
        Ok(_) | Err(Problem::Ambiguous(_) | Problem::NothingForAll(_))
    )
}

/// Whether leaving out a part of the command can have done no harm, as in "close the door behind me".
fn is_harmless_without_place(command: &Command) -> bool {
    match command.action() {
        Some(action) => matches!(
            action.verb,
            Verb::EXAMINE | Verb::WAIT | Verb::OPEN | Verb::CLOSE | Verb::WEAR | Verb::TALK
        ),
        None => matches!(command, Command::Feature(Verb::EXAMINE, _)),
    }
}

/// Whether the place only told which thing was meant, and not where it should go.
fn needs_no_place(command: &Command) -> bool {
    command.action().is_some_and(|action| {
        let takes_no_place = matches!(action.verb, Verb::TAKE | Verb::OPEN | Verb::CLOSE);
        action.thing().is_some() && (takes_no_place || !action.verb.is_built_in())
    })
}
