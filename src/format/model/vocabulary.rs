//! The keys with which a world changes the engine's words.

use super::*;
use crate::format::OneOrMore;
use crate::world::{Compass, Meaning, Particle, Takes};

impl Choice for Takes {
    const ALL: &[(&str, Self)] = &[
        ("thing", Takes::THING),
        ("direction", Takes::DIRECTION),
        ("number", Takes::NUMBER),
        ("text", Takes::TEXT),
    ];
}

record! {
    MessageKeys, "a file" {
        /// Replacements for the engine's own messages, by key.
        "messages" => messages: Table<'d, WrittenText<'d>>,
    }
}

record! {
    VerbKeys, "a verb" {
        /// What the player types: one list, or a list for each language. A new verb has its id if
        /// left out.
        "words" => words: Words<'d>,
        /// What a new verb takes: up to two of `thing`, `direction`, `number` and `text`. Two things
        /// if left out. Needs format 2.
        "takes" => takes: OneOrMore<'d, Takes>,
        /// The reply to a new verb, or to one of the library's, when no rule replaces the action.
        "default" => default: WrittenText<'d>,
        /// The reply in place of `default` when the verb is typed alone. Needs format 2.
        "alone" => alone: WrittenText<'d>,
        /// Whether `help` leaves a new verb out, as for a magic word.
        "hidden" => hidden: bool,
        /// Whether the verb takes no turn, and sets off no `turn` rule. Needs format 2.
        "free" => free: bool,
        /// Whether a new verb also works on what can be seen but not reached. Needs format 2.
        "remote" => remote: bool,
    }
}

record! {
    TwoWordKeys, "the table `two_words`" {
        /// How many of a word's first letters count. All of them if left out.
        "letters" => letters: Whole<1, 1000>,
        /// The words that can follow a verb, each with a list of its synonyms.
        "nouns" => nouns: Table<'d, Strings<'d>>,
    }
}

/// Declares [`WordKeys`], with the meaning of each key's words.
macro_rules! word_keys {
    ($(#[doc = $doc:literal] $key:literal => $field:ident = $meaning:expr,)*) => {
        record! {
            WordKeys, "a language's table of words" {
                $(#[doc = $doc] $key => $field: Strings<'d>,)*
            }
        }

        impl<'d> WordKeys<'d> {
            pub(crate) fn by_meaning(self) -> impl Iterator<Item = (Meaning, Option<Slot<'d, Strings<'d>>>)> {
                [$(($meaning, self.$field)),*].into_iter()
            }
        }
    };
}

word_keys! {
    /// Words for the direction north. The first is the one that is shown.
    "north" => north = Meaning::Direction(Compass::North),
    /// Words for the direction south. The first is the one that is shown.
    "south" => south = Meaning::Direction(Compass::South),
    /// Words for the direction east. The first is the one that is shown.
    "east" => east = Meaning::Direction(Compass::East),
    /// Words for the direction west. The first is the one that is shown.
    "west" => west = Meaning::Direction(Compass::West),
    /// Words for the direction northeast. The first is the one that is shown.
    "northeast" => northeast = Meaning::Direction(Compass::Northeast),
    /// Words for the direction northwest. The first is the one that is shown.
    "northwest" => northwest = Meaning::Direction(Compass::Northwest),
    /// Words for the direction southeast. The first is the one that is shown.
    "southeast" => southeast = Meaning::Direction(Compass::Southeast),
    /// Words for the direction southwest. The first is the one that is shown.
    "southwest" => southwest = Meaning::Direction(Compass::Southwest),
    /// Words for the direction up. The first is the one that is shown.
    "up" => up = Meaning::Direction(Compass::Up),
    /// Words for the direction down. The first is the one that is shown.
    "down" => down = Meaning::Direction(Compass::Down),
    /// Words for the direction in. The first is the one that is shown.
    "in" => inward = Meaning::Direction(Compass::In),
    /// Words for the direction out. The first is the one that is shown.
    "out" => outward = Meaning::Direction(Compass::Out),
    /// Words that stand between a verb and its nouns, such as `in`, `to` and `with`.
    "prepositions" => prepositions = Meaning::Particle(Particle::Preposition),
    /// Words that mean nothing in a command, such as articles.
    "ignore" => ignore = Meaning::Particle(Particle::Ignored),
    /// Words for everything at hand, as in `take all`.
    "all" => all = Meaning::Particle(Particle::All),
    /// Words that make an exception, as in `take all but the lamp`.
    "but" => but = Meaning::Particle(Particle::But),
    /// Words that join two nouns.
    "and" => and = Meaning::Particle(Particle::And),
    /// Words that join two commands.
    "then" => then = Meaning::Particle(Particle::Then),
    /// Words for the thing that was named last.
    "it" => it = Meaning::Particle(Particle::It),
    /// Words for the things that were named last.
    "them" => them = Meaning::Particle(Particle::Them),
}
