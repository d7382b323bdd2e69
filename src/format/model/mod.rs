//! Every key that a world file may hold. The comments on the keys are the schema's descriptions.

mod adventure;
mod boards;
mod things;
mod vocabulary;

pub(crate) use adventure::*;
pub(crate) use boards::*;
pub(crate) use things::*;
pub(crate) use vocabulary::*;

use super::decode::*;
use super::{FORMAT, Node, Value};
use crate::diagnostic::{Code, Problem, Problems, Quoted, joined};
use crate::world::WorldKind;

pub(crate) const LARGEST_NUMBER: i64 = 1_000_000;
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
        /// The version of the file format: 1, which is also the default.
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
    /// Text as an author writes it: plain, by language, or varying with conditions.
    WrittenText<'d> {
        Plain(Str<'d>),
        ByLanguage(Table<'d, WrittenText<'d>>),
        Varying(List<'d, TextEntry<'d>>),
    } as Shape::Text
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
    if let Value::Whole(version) = format.value()
        && version > FORMAT
    {
        let message = format!(
            "the file is in format {version}, but this engine reads only up to format {FORMAT}"
        );
        problems.push(
            Problem::new(Code::NewerFormat, format.span(), message).help("upgrade the engine"),
        );
        return false;
    }
    Slot::<Whole<1, FORMAT>>::new(format).read(problems);
    true
}

/// Whether `key` is one of the tables that included files add to.
pub(super) fn is_section(key: &str) -> bool {
    SectionKeys::record_shape().has(key)
}

/// Help for a key that `record` lacks but other tables have.
pub(super) fn where_key_belongs(key: &str, record: &RecordShape) -> Option<String> {
    let owners = |shapes: &[RecordShape]| {
        let nouns: Vec<String> = shapes
            .iter()
            .filter(|shape| shape.has(key))
            .map(|shape| shape.noun.to_owned())
            .collect();
        (!nouns.is_empty()).then(|| joined(&nouns, "or"))
    };
    let things = [
        ItemKeys::record_shape(),
        WeaponKeys::record_shape(),
        MonsterKeys::record_shape(),
        DoorKeys::record_shape(),
        CharacterKeys::record_shape(),
    ];
    let worlds = [
        AdventureKeys::record_shape(),
        LudoKeys::record_shape(),
        TicTacToeKeys::record_shape(),
    ];
    let is_among = |shapes: &[RecordShape]| shapes.iter().any(|shape| shape.noun == record.noun);
    let quoted = Quoted(key);
    if is_among(&worlds) {
        return owners(&worlds)
            .map(|owners| format!("{quoted} belongs to {owners}; check the `kind` of this world"));
    }
    if record.noun == RoomKeys::record_shape().noun {
        if is_section(key) {
            return Some("a thing says where it is: give it `at` with this room's id".into());
        }
        if crate::text::compass_named(key).is_some() {
            return Some(format!("directions go inside `exits`, as in `exits.{key}`"));
        }
    }
    if record.noun == DoorKeys::record_shape().noun && key == "at" {
        return Some("a door is in every room that has an exit with it as its `door`".into());
    }
    if is_among(&things)
        && let Some(owners) = owners(&things)
    {
        return Some(format!("only {owners} has {quoted}"));
    }
    owners(&worlds)
        .map(|_| format!("{quoted} belongs at the top of the main file, above its first table"))
}

/// Whether an included file could hold this entry at its top.
#[cfg(feature = "cli")]
pub(crate) fn may_be_included(entry: Node<'_>) -> bool {
    let is_other_kind = entry.key() == "kind" && entry.value() != Value::String("adventure");
    !is_other_kind && PartKeys::record_shape().has(entry.key())
}
