//! An author's text: plain, with placeholders, by language, varying with conditions, or rotating.

use super::{Condition, Number, Operand, Sum};
use crate::lang::{Argument, Inflection};
use crate::world::Language;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Text {
    #[default]
    Empty,
    /// With `{{` and `}}` already turned into braces.
    Plain(Box<str>),
    Template(Box<[Piece]>),
    /// Never empty. The first entry serves the languages that have none.
    ByLanguage(Box<[(Language, Text)]>),
    /// The first entry that holds is used.
    Varying(Box<[(Option<Condition>, Text)]>),
    Rotating(Box<Rotation>),
}

/// A text that gives another entry each time that it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rotation {
    /// What a save calls it: the key of the table that it is in, and which of that table's it is.
    pub(crate) key: std::sync::Arc<str>,
    pub(crate) order: Order,
    /// Never empty.
    pub(crate) entries: Box<[Text]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Sequence,
    Cycle,
    Shuffle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Italic,
    Bold,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Literal(Box<str>),
    /// A flag shows as `true` or `false`.
    Number(Number),
    /// It shows as nothing if one of its numbers is missing.
    Sum(Sum),
    /// A thing's name, or a word that agrees with it. Nothing, if the command named no such thing.
    Name(Operand, Inflection),
    PlayerName,
    /// Switches it on or off. These come in pairs.
    Toggle(Emphasis),
    /// The text in the command.
    Typed,
    /// Only in `[messages]`: one of the values that the replaced message is given.
    Argument(Argument),
}

impl Text {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Text::Empty)
    }

    pub(crate) fn varies(&self) -> bool {
        match self {
            Text::Varying(_) => true,
            Text::ByLanguage(entries) => entries.iter().any(|(_, text)| text.varies()),
            Text::Rotating(rotation) => rotation.entries.iter().any(Text::varies),
            Text::Empty | Text::Plain(_) | Text::Template(_) => false,
        }
    }

    /// Calls `visit` on each literal run of every wording, with the language that it is for.
    pub(crate) fn for_each_literal<'a>(
        &'a self,
        language: Option<Language>,
        visit: &mut impl FnMut(Option<Language>, &'a str),
    ) {
        match self {
            Text::Empty => {}
            Text::Plain(text) => visit(language, text),
            Text::Template(pieces) => {
                for piece in pieces {
                    if let Piece::Literal(text) = piece {
                        visit(language, text);
                    }
                }
            }
            Text::ByLanguage(entries) => {
                for (language, text) in entries {
                    text.for_each_literal(Some(*language), visit);
                }
            }
            Text::Rotating(rotation) => {
                for text in &rotation.entries {
                    text.for_each_literal(language, visit);
                }
            }
            Text::Varying(entries) => {
                for (_, text) in entries {
                    text.for_each_literal(language, visit);
                }
            }
        }
    }
}
