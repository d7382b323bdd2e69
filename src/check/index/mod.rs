//! Where each name of a world is defined and used, for editors. It is built only on request.

mod gather;
mod rename;

pub(crate) use rename::Renaming;
use serde::{Serialize, Serializer};

use super::names::{RESERVED, Sorts, in_words, is_in_id, keywords, reserved, sort};
use super::parse::{EFFECT_WORDS, states};
use crate::diagnostic::{Location, Span};
use crate::world::{Compass, Edition, Verb};

/// The names of a world. In a broken one, those that an error hides are left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Index {
    /// The main file and then those that it includes, named as in a [`Location`].
    pub files: Vec<String>,
    /// In the order of the files.
    pub symbols: Vec<Symbol>,
    /// In the order of the files. They do not overlap.
    pub mentions: Vec<Mention>,
    #[serde(skip)]
    edition: Edition,
}

/// Something that a world defines: an id, a new verb, a topic, or an exit that is no direction.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Symbol {
    /// Without quotes or escapes.
    pub name: String,
    /// `room`, `region`, `item`, `weapon`, `monster`, `door`, `character`, `flag`, `number`, `rule`,
    /// `flag_property`, `number_property`, `ending`, `exit`, `topic` or `verb`.
    pub sort: &'static str,
    /// The name in its first definition.
    pub location: Location,
    /// From that name to the end of what it defines.
    pub extent: Location,
    #[serde(skip)]
    sorts: Sorts,
}

/// A place where a name stands or, if it is empty, where one is still to be typed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mention {
    /// The name with its escapes, and without its quotes.
    pub location: Location,
    /// A position in [`Index::symbols`]. `None` for one of the engine's words, or an unknown name.
    pub symbol: Option<usize>,
    /// Whether it is a key that defines the symbol. There may be several, as when TOML names a table again.
    pub is_definition: bool,
    #[serde(serialize_with = "as_names")]
    accepts: Sorts,
    #[serde(skip)]
    span: Span,
    /// Whether it is a whole key or value with no quotes, which another name may need.
    #[serde(skip)]
    is_bare: bool,
    #[serde(skip)]
    is_capitalised: bool,
}

/// The sort of a symbol is the first of these that it has.
const NAMES: [(Sorts, &str); 20] = [
    (sort::ROOM, "room"),
    (sort::REGION, "region"),
    (sort::ITEM, "item"),
    (sort::WEAPON, "weapon"),
    (sort::MONSTER, "monster"),
    (sort::DOOR, "door"),
    (sort::CHARACTER, "character"),
    (sort::FLAG, "flag"),
    (sort::NUMBER, "number"),
    (sort::RULE, "rule"),
    (sort::ENDING, "ending"),
    (sort::FLAG_PROPERTY, "flag_property"),
    (sort::NUMBER_PROPERTY, "number_property"),
    (sort::DIRECTION, "exit"),
    (sort::SUBJECT, "topic"),
    (sort::VERB, "verb"),
    (sort::CONTAINER, "container"),
    (sort::SURFACE, "surface"),
    (sort::CLOSABLE, "closable"),
    (sort::WEARABLE, "wearable"),
];

fn names_of(sorts: Sorts) -> impl Iterator<Item = &'static str> {
    NAMES
        .into_iter()
        .filter(move |(sort, _)| sorts & sort != 0)
        .map(|(_, name)| name)
}

fn as_names<S: Serializer>(sorts: &Sorts, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(names_of(*sorts))
}

impl Symbol {
    pub(crate) fn is_thing(&self) -> bool {
        self.sorts & sort::THING != 0
    }

    pub(crate) fn is_property(&self) -> bool {
        self.sorts & (sort::FLAG_PROPERTY | sort::NUMBER_PROPERTY) != 0
    }

    /// Whether it is one of the ids, of which each has one definition.
    pub(crate) fn is_id(&self) -> bool {
        self.sorts & (sort::DIRECTION | sort::SUBJECT | sort::VERB) == 0
    }
}

impl Index {
    /// The mention that a cursor before this column is in, or at either end of.
    pub fn mention_at(&self, file: &str, line: usize, column: usize) -> Option<&Mention> {
        self.mentions.iter().find(|Mention { location, .. }| {
            let start = (location.line(), location.column());
            (start..=location.end()).contains(&(line, column)) && location.file() == file
        })
    }

    /// The definitions and the uses of a symbol, which is all that renaming it must change.
    pub fn mentions_of(&self, symbol: usize) -> impl Iterator<Item = &Mention> {
        self.mentions
            .iter()
            .filter(move |mention| mention.symbol == Some(symbol))
    }

    /// Each name that could stand at a use, with its sort. The engine's own have the sort `keyword`.
    pub fn fitting(&self, mention: &Mention) -> impl Iterator<Item = (&str, &'static str)> {
        let accepts = mention.accepts;
        let own = self
            .symbols
            .iter()
            .filter(move |symbol| symbol.sorts & accepts != 0);
        let directions = Compass::ALL.map(|compass| (compass.id(), sort::DIRECTION));
        let verbs = Verb::built_in_ids()
            .chain(Verb::library_ids(self.edition).filter(|id| !super::parse::EVENTS.contains(id)))
            .chain(super::parse::EVENTS)
            .map(|id| (id, sort::VERB));
        let added = keywords().filter(|_| self.edition == Edition::Two);
        let added = added.map(|(word, meant)| (word, meant.sorts));
        let keywords = (RESERVED
            .into_iter()
            .chain(added)
            .chain(directions)
            .chain(verbs))
        .filter(move |(_, sorts)| sorts & accepts != 0)
        .map(|(word, _)| -> (&str, _) { (word, "keyword") });
        own.map(|symbol| (&*symbol.name, symbol.sort))
            .chain(keywords)
    }

    /// The engine's own words that may follow `is`.
    pub(crate) fn states(&self) -> impl Iterator<Item = &'static str> {
        states(self.edition)
    }

    /// The words with which an effect may start.
    pub(crate) fn effect_words() -> impl Iterator<Item = &'static str> {
        EFFECT_WORDS.into_iter()
    }

    /// Whether a character may be in an id.
    pub(crate) fn is_in_id(character: char) -> bool {
        is_in_id(character)
    }

    /// What `word` is, if it is one of the engine's at this mention.
    pub(crate) fn meaning_of(&self, mention: &Mention, word: &str) -> Option<&'static str> {
        let mut fitting = self.fitting(mention);
        fitting.find(|&found| found == (word, "keyword"))?;
        let added = keywords().find(|(name, _)| *name == word);
        Some(
            match reserved(word).or(added.map(|(_, meant)| meant.sorts)) {
                _ if word == "second" => "the second thing that the command named",
                _ if word == "actor" => "the character who is given an order",
                _ if word == "number" => "the number that the command named",
                Some(sorts) => in_words(sorts),
                None if mention.accepts & sort::VERB == 0 => "a direction",
                None if super::parse::EVENTS.contains(&word) => "an event",
                None if Verb::built_in(word).is_some() => "one of the engine's verbs",
                None => "a verb of the standard library",
            },
        )
    }
}
