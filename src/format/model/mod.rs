//! Every key that a world file may hold. The comments on the keys are the schema's descriptions.

mod adventure;
mod boards;
mod grammar;
mod strays;
mod things;
mod vocabulary;

pub(crate) use adventure::*;
pub(crate) use boards::*;
pub(crate) use grammar::*;
pub(super) use strays::*;
pub(crate) use things::*;
pub(crate) use vocabulary::*;

use super::decode::*;
use super::{FORMAT, Node, Value};
use crate::diagnostic::{Code, Problem, Problems};
use crate::world::{LARGEST_NUMBER, WorldKind};

pub(crate) type Amount = Whole<0, LARGEST_NUMBER>;
pub(crate) type Health = Whole<1, LARGEST_NUMBER>;

impl Choice for WorldKind {
    const ALL: &[(&str, Self)] = &[
        ("adventure", WorldKind::Adventure),
        ("ludo", WorldKind::Ludo),
        ("tictactoe", WorldKind::TicTacToe),
    ];
}

record! {
    AboutKeys, "a world" {
        /// The version of the file format: 1 or 2. It is 1 if left out.
        "format" => format: Whole<1, FORMAT>,
        /// The sort of game. An adventure if left out.
        "kind" => kind: WorldKind,
        /// The name under which saves and scores are kept. The file's name without its extension
        /// if left out.
        "id" => id: Str<'d>,
        /// The title, shown when a game starts.
        "title" => title: WrittenText<'d>,
        /// Who made the world.
        "author" => author: WrittenText<'d>,
        /// What the player reads before the game begins.
        "intro" => intro: WrittenText<'d>,
        /// The codes of the languages that the world is written in, the default first. English
        /// if left out.
        "languages" => languages: Strings<'d>,
        /// The codes of warnings to silence in the whole world.
        "allow" => allow: Strings<'d>,
    }
}

either! {
    /// Text as an author writes it: plain, rotating, by language, or varying with conditions.
    WrittenText<'d> {
        Plain(Str<'d>),
        Rotating(Recognised<RotationKeys<'d>>),
        ByLanguage(Table<'d, WrittenText<'d>>),
        Varying(List<'d, TextEntry<'d>>),
    } as Shape::Text
}

record! {
    RotationKeys, "a text that rotates" {
        /// Texts of which the next is shown each time, and the last for ever. Needs format 2.
        "sequence" => sequence: List<'d, WrittenText<'d>>,
        /// Texts of which the next is shown each time, and the first after the last. Needs format 2.
        "cycle" => cycle: List<'d, WrittenText<'d>>,
        /// Texts of which one is shown each time, at random. Needs format 2.
        "shuffle" => shuffle: List<'d, WrittenText<'d>>,
    }
}

impl Telltale for RotationKeys<'_> {
    const KEYS: &'static [&'static str] = &["sequence", "cycle", "shuffle"];
}

either! {
    TextEntry<'d> {
        Plain(Str<'d>),
        Conditional(TextEntryKeys<'d>),
    }
}

record! {
    TextEntryKeys, "an entry of a text", requires ["text"] {
        /// The condition under which this entry is used. It always holds if left out.
        "if" => condition: WrittenCondition<'d>,
        /// What is said if this is the first entry that holds.
        "text" => text: WrittenText<'d>,
    }
}

either! {
    WrittenCondition<'d> {
        Constant(bool),
        Written(Str<'d>),
    }
}

either! {
    /// Words for every language, or by language.
    Words<'d> {
        Shared(Strings<'d>),
        ByLanguage(Table<'d, Strings<'d>>),
    }
}

/// Checks `format` alone. Of a newer file nothing else can be judged.
pub(crate) fn has_known_format(root: Node<'_>, problems: &mut Problems) -> bool {
    let Some(format) = root.get("format") else {
        return true;
    };
    match format.value() {
        Value::Whole(version) if version > FORMAT => {
            let message = format!(
                "the file is in format {version}, but this engine reads only up to format {FORMAT}"
            );
            let problem = Problem::new(Code::NewerFormat, format.span(), message);
            problems.push(problem.help("upgrade the engine"));
            return false;
        }
        Value::Whole(version) if version < 1 => {
            let message = format!("there is no format {version}: the first is 1");
            let problem = Problem::new(Code::OutOfRange, format.span(), message);
            problems.push(problem.help("write `1`, or leave `format` out"));
        }
        _ => drop(Slot::<Whole<1, FORMAT>>::new(format).read(problems)),
    }
    true
}

/// Whether `key` is one of the tables that included files add to.
pub(super) fn is_section(key: &str) -> bool {
    SectionKeys::record_shape().has(key)
}

/// Whether an included file could hold this entry at its top.
pub(crate) fn may_be_included(entry: Node<'_>) -> bool {
    let is_other_kind = entry.key() == "kind" && entry.value() != Value::String("adventure");
    !is_other_kind && PartKeys::record_shape().has(entry.key())
}
