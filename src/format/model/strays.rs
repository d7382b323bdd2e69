//! Help for keys that stand in the wrong table, or that the format has another word for.

use super::*;
use crate::diagnostic::{Quoted, joined};
use crate::lang::fold;

/// Keys with the words that authors try for them, folded, in English and Czech.
const OTHER_NAMES: [(&str, &[&str]); 12] = [
    ("at", &["location", "room", "place", "where", "in", "kde"]),
    ("aliases", &["synonyms", "words"]),
    ("attack", &["damage", "strength", "utok"]),
    ("defence", &["armour", "armor", "obrana"]),
    ("description", &["text", "popis"]),
    ("do", &["effect", "effects", "then"]),
    ("exits", &["directions", "vychody"]),
    ("health", &["hp", "life", "zdravi", "zivoty"]),
    ("if", &["condition", "when", "requires"]),
    ("instead", &["before"]),
    ("name", &["jmeno", "nazev"]),
    ("say", &["text", "message", "print"]),
];

/// The keys that `word` may be another name for.
pub(crate) fn other_names(word: &str) -> impl Iterator<Item = &'static str> {
    let word = fold(word);
    let names = OTHER_NAMES.into_iter();
    names.filter_map(move |(key, others)| others.contains(&&*word).then_some(key))
}

/// Help for a key that `record` lacks but other tables have.
pub(crate) fn where_key_belongs(entry: Node<'_>, record: &RecordShape) -> Option<String> {
    let key = entry.key();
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
    if record.has("rooms")
        && entry
            .get("description")
            .is_some_and(|text| text.value() != Value::Table)
    {
        let path = format!("rooms.{key}");
        return Some(format!(
            "a room goes inside `rooms`, as {}, and an item inside `items`",
            Quoted(&path)
        ));
    }
    if record.has("instead") && key == "else" {
        return Some("write a second rule after this one, with the opposite `if`".into());
    }
    if is_among(&worlds) {
        return owners(&worlds)
            .map(|owners| format!("{quoted} belongs to {owners}; check the `kind` of this world"));
    }
    if record.noun == RoomKeys::record_shape().noun {
        if is_section(key) {
            return Some("a thing says where it is: give it `at` with this room's id".into());
        }
        if crate::lang::direction_named(key).is_some() {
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
