//! Writes messages and an author's text in one language.

use std::fmt::Write;

use super::emphasis::mark_of;
use super::listing::Group;
use super::{Output, Style};
use crate::lang::catalogue::Message;
use crate::lang::{Argument, Part};
use crate::world::logic::{Condition, Piece, Rotation, Text};
use crate::world::{About, Language, Thing};

/// In bytes. Placeholders and rules can repeat a text until it fills any memory, so nothing more is
/// added to a string this long.
pub(crate) const LONGEST_REPLY: usize = 64 << 20;

/// What varying text can ask about a game in progress.
pub(crate) trait Facts {
    fn holds(&self, condition: &Condition) -> bool;
    /// The position of the entry to show.
    fn entry(&self, rotation: &Rotation) -> usize;
    /// Appends a number, the noun or the player's name.
    fn write(&self, piece: &Piece, voice: Voice<'_>, into: &mut String);
}

/// Outside a game no condition holds, and a placeholder has no value.
struct NoGame;

impl Facts for NoGame {
    fn holds(&self, _: &Condition) -> bool {
        false
    }

    fn entry(&self, _: &Rotation) -> usize {
        0
    }

    fn write(&self, _: &Piece, _: Voice<'_>, into: &mut String) {
        into.push('?');
    }
}

/// What fills a placeholder of a message.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Number(i64),
    Str(&'a str),
    Text(&'a Text),
    Thing(&'a Thing),
    Things(&'a [Group<'a>]),
}

#[derive(Clone, Copy)]
pub(crate) struct Voice<'a> {
    pub(crate) about: &'a About,
    pub(crate) language: Language,
    pub(crate) facts: &'a dyn Facts,
    /// Within a name no other is written, so that none can ask for itself.
    pub(super) is_in_name: bool,
    /// Whether emphasis is written, which only a line of [`Output`] can take.
    pub(super) is_marked: bool,
}

impl<'a> Voice<'a> {
    /// A voice that knows of no game in progress.
    pub(crate) fn new(about: &'a About, language: Language) -> Voice<'a> {
        Voice {
            about,
            language,
            facts: &NoGame,
            is_in_name: false,
            is_marked: false,
        }
    }

    pub(super) fn marked(mut self) -> Voice<'a> {
        self.is_marked = true;
        self
    }

    /// Adds the message to `output` as a line. `values` go in the order of the message's names.
    pub(crate) fn say(
        self,
        output: &mut Output,
        style: Style,
        message: &Message,
        values: &[Value<'_>],
    ) {
        output.line(style, |line| {
            self.marked().write_message(message, values, line)
        });
    }

    pub(crate) fn message(self, message: &Message, values: &[Value<'_>]) -> String {
        let mut written = String::new();
        self.write_message(message, values, &mut written);
        written
    }

    pub(crate) fn text(self, text: &Text) -> String {
        let mut written = String::new();
        self.write_text(text, &[], &mut written);
        written
    }

    pub(crate) fn write_message(self, message: &Message, values: &[Value<'_>], into: &mut String) {
        debug_assert_eq!(
            values.len(),
            message.names.len(),
            "the values of `{}`",
            message.key
        );
        if let Some(text) = self.replacement(message) {
            return self.write_text(text, values, into);
        }
        if into.len() > LONGEST_REPLY {
            return;
        }
        let written = |position| {
            let mut number = String::new();
            self.write_value(values.get(position), &mut number);
            number
        };
        for part in &*message.parts(self.language.pack(), self.about.register, written) {
            match part {
                Part::Literal(text) => into.push_str(text),
                Part::Argument(argument) => self.write_argument(argument, values, into),
            }
        }
    }

    /// A replacement that lacks the language of play yields to the engine's own message.
    fn replacement(self, message: &Message) -> Option<&'a Text> {
        match self.about.messages.get(message.key)? {
            Text::ByLanguage(entries) => self.entry_for_language(entries),
            text => Some(text),
        }
    }

    fn entry_for_language(self, entries: &[(Language, Text)]) -> Option<&Text> {
        entries
            .iter()
            .find(|(language, _)| *language == self.language)
            .map(|(_, text)| text)
    }

    pub(crate) fn write_text(self, text: &Text, values: &[Value<'_>], into: &mut String) {
        match text {
            Text::Empty => {}
            _ if into.len() > LONGEST_REPLY => {}
            Text::Plain(text) => into.push_str(text),
            Text::Template(pieces) => {
                for piece in pieces {
                    match piece {
                        Piece::Literal(text) => into.push_str(text),
                        Piece::Argument(argument) => self.write_argument(argument, values, into),
                        Piece::Toggle(it) => into.extend(self.is_marked.then_some(mark_of(*it))),
                        Piece::Name(..) if self.is_in_name => {}
                        fact => self.facts.write(fact, self, into),
                    }
                }
            }
            Text::ByLanguage(entries) => {
                let text = self.entry_for_language(entries).unwrap_or(&entries[0].1);
                self.write_text(text, values, into);
            }
            Text::Rotating(rotation) => {
                self.write_text(&rotation.entries[self.facts.entry(rotation)], values, into)
            }
            Text::Varying(entries) => {
                let holds = |condition: &Condition| self.facts.holds(condition);
                if let Some((_, text)) = entries
                    .iter()
                    .find(|(condition, _)| condition.as_ref().is_none_or(holds))
                {
                    self.write_text(text, values, into);
                }
            }
        }
    }

    #[inline]
    pub(super) fn write_value(self, value: Option<&Value<'_>>, into: &mut String) {
        match value {
            Some(Value::Number(number)) => drop(write!(into, "{number}")),
            Some(Value::Str(text)) => into.push_str(text),
            Some(Value::Text(text)) => self.write_text(text, &[], into),
            Some(Value::Thing(thing)) => self.write_name(&thing.name, into),
            Some(Value::Things(groups)) => self.write_groups(groups, &Default::default(), into),
            None => {}
        }
    }

    pub(super) fn write_name(mut self, name: &Text, into: &mut String) {
        // Marks would hide its first letter and its ending from the grammar.
        (self.is_in_name, self.is_marked) = (true, false);
        self.write_text(name, &[], into);
    }

    fn write_argument(self, argument: &Argument, values: &[Value<'_>], into: &mut String) {
        if let Some(value) = values.get(argument.position) {
            self.write_inflected(value, &argument.inflection, into);
        }
    }
}
