//! Finds the names that a player cannot type, because the parser reads them as something else.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::engine_words;
use super::tokenize;
use super::ways::each_own_name;
use crate::adventure::Slot;
use crate::lang::{Pack, fold};
use crate::world::{Adventure, Compass, DirectionId, Language, Meaning, Particle, RoomId, ThingId};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct HiddenWord {
    pub(crate) hidden: Hidden,
    /// The name as the author wrote it.
    pub(crate) word: String,
    /// What the parser takes it for, worded to follow "it is read as".
    pub(crate) read_as: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Hidden {
    Name(ThingId),
    Exit(RoomId, DirectionId),
}

type Reserved = FxHashMap<String, String>;

pub(crate) fn hidden_words(world: &Adventure, languages: &[Language]) -> Vec<HiddenWord> {
    let (for_names, for_exits) = reserved_words(world, languages);
    let mut found = Vec::new();
    for (id, thing) in world.things.iter() {
        thing.name.for_each_literal(None, &mut |_, name| {
            let has_words = || {
                name.contains(char::is_alphanumeric)
                    || tokenize(name).iter().any(|token| token.is_word())
            };
            let read_as = match &thing.name {
                crate::world::logic::Text::Template(_) => None,
                _ if !has_words() => Some("punctuation".to_owned()),
                _ => for_names.get(fold(name).trim()).cloned(),
            };
            found.extend(read_as.map(|read_as| HiddenWord {
                hidden: Hidden::Name(id),
                word: name.to_owned(),
                read_as,
            }));
        });
    }
    for room in world.rooms.ids() {
        hidden_exits(world, room, &for_exits, &mut found);
    }
    found.dedup_by(|one, other| one.hidden == other.hidden);
    found
}

/// The words that beat a thing's name, and the commands that beat an exit typed without `go`.
fn reserved_words(world: &Adventure, languages: &[Language]) -> (Reserved, Reserved) {
    let spoken = Pack::understood(languages).filter(|pack| pack.is_one_of(languages));
    let engine = spoken.flat_map(|pack| -> Vec<(Meaning, &str)> { engine_words(pack) });
    let own = world
        .vocabulary
        .words
        .iter()
        .map(|(meaning, phrase)| (*meaning, &*phrase.text));
    let (mut for_names, mut for_exits) = (Reserved::default(), Reserved::default());
    for (meaning, word) in engine.chain(own) {
        let (reserved, read_as) = match meaning {
            Meaning::Particle(Particle::All) => {
                (&mut for_names, "the word for everything".to_owned())
            }
            Meaning::Particle(Particle::It | Particle::Them) => {
                (&mut for_names, "a pronoun".to_owned())
            }
            Meaning::Particle(Particle::Then | Particle::And) => {
                (&mut for_names, "a word that joins two commands".to_owned())
            }
            Meaning::Verb(verb)
                if matches!(
                    verb.definition().grammar.first,
                    Slot::Nothing | Slot::MaybeThing
                ) =>
            {
                (
                    &mut for_exits,
                    format!("the command `{}`, unless `go` comes first", verb.id(world)),
                )
            }
            Meaning::Request(_) => (
                &mut for_exits,
                format!("the command `{word}`, unless `go` comes first"),
            ),
            _ => continue,
        };
        reserved.insert(fold(word).into_owned(), read_as);
    }
    (for_names, for_exits)
}

fn hidden_exits(world: &Adventure, room: RoomId, commands: &Reserved, found: &mut Vec<HiddenWord>) {
    let exits = &world.rooms[room].exits;
    if exits
        .iter()
        .all(|exit| exit.long_form.is_none() && Compass::of(exit.direction).is_some())
    {
        return;
    }
    let mut owners: FxHashMap<Cow<'_, str>, DirectionId> = FxHashMap::default();
    let mut reported = FxHashSet::default();
    let mut report = |direction, word: &str, read_as| {
        if reported.insert(direction) {
            found.push(HiddenWord {
                hidden: Hidden::Exit(room, direction),
                word: word.to_owned(),
                read_as,
            });
        }
    };
    let other_exit = |direction: DirectionId| format!("the exit `{}`", world.directions[direction]);
    for exit in exits {
        each_own_name(world, exit, &[], |name| {
            let folded = fold(name.trim());
            match (
                commands.get(&*folded),
                *owners.entry(folded).or_insert(exit.direction),
            ) {
                (_, owner) if owner != exit.direction => {
                    report(exit.direction, name, other_exit(owner))
                }
                (Some(command), _) => report(exit.direction, name, command.clone()),
                _ => {}
            }
        });
    }
    for (exit, compass) in exits
        .iter()
        .filter_map(|exit| Some((exit, Compass::of(exit.direction)?)))
    {
        for name in
            Pack::understood(&[]).filter_map(|pack| pack.directions.get(compass.id()).next())
        {
            if let Some(&owner) = owners
                .get(&fold(name))
                .filter(|&&owner| owner != exit.direction)
            {
                report(exit.direction, name, other_exit(owner));
            }
        }
    }
}
