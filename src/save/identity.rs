//! Which world is which, so that a world finds its own games and no other's.
//!
//! An `id` that the author chose settles it. A world without one is known by its place and by what
//! it contains: an edit leaves the place as it was, and a move the contents.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Save;
use super::names::former_ids;
use crate::world::logic::Text;
use crate::world::{Content, World};

const FORMAT: u32 = 1;
const MOST_MARKS: usize = 256;
/// Of the marks of the smaller world, an edit keeps more than this share.
const KEPT_BY_AN_EDIT: f64 = 1.0 / 3.0;
/// Where the place is no evidence, more is asked.
const KEPT_BY_A_MOVE: f64 = 0.5;
/// And more again where nobody can tell whether the world has left its old place, as on a web site.
const KEPT_BY_AN_UNSEEN_MOVE: f64 = 0.7;

/// A world, as it is found now.
pub(crate) struct Identity {
    world: World,
    looks: Looks,
}

#[derive(Clone, Serialize, Deserialize)]
struct Looks {
    /// The `id` in the file.
    id: Option<String>,
    /// Whether that is more than the file's name, which `engine new` gives to any number of worlds.
    is_chosen: bool,
    place: String,
    title: u32,
    /// The smallest hashes of its ids and texts: a MinHash sketch.
    marks: BTreeSet<u32>,
}

/// Where a world's games are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shelf {
    pub(crate) key: String,
    /// Each id that the world has gone by, the latest last.
    pub(crate) ids: Vec<String>,
}

/// The worlds that have a shelf. Players keep it: add keys, and change none.
#[derive(Serialize, Deserialize)]
pub(crate) struct Register {
    format: u32,
    worlds: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    shelf: Shelf,
    looks: Looks,
}

/// Whether a world is still where it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    There,
    Gone,
    Unknown,
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub(crate) fn stable_hash(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The lower half, since texts that differ only at their ends have much the same upper one.
fn mark(text: &str) -> u32 {
    stable_hash(text) as u32
}

fn words_of(text: &Text) -> String {
    let mut words = Vec::new();
    text.for_each_literal(None, &mut |_, run| words.extend(run.split_whitespace()));
    words.join(" ")
}

fn marks_of(world: &World) -> BTreeSet<u32> {
    let mut marks = BTreeSet::new();
    let mut note = |text: &str| {
        marks.extend((!text.is_empty()).then(|| mark(text)));
        if marks.len() > MOST_MARKS {
            marks.pop_last();
        }
    };
    let mut texts = vec![&world.about.title, &world.about.intro];
    match &world.content {
        Content::Adventure(adventure) => {
            for room in adventure.rooms.values() {
                note(&room.id);
                texts.push(&room.description);
            }
            for thing in adventure.things.values() {
                note(&thing.id);
                texts.extend([&thing.name, &thing.description]);
            }
            former_ids(adventure).for_each(|(id, _)| note(id));
        }
        Content::Ludo(ludo) => {
            note("a game of ludo");
            note(&format!("{} fields, {} sides", ludo.length, ludo.sides));
        }
        Content::TicTacToe(board) => {
            note("a game of tic-tac-toe");
            note(&format!("{} cells", board.cells));
        }
    }
    texts.into_iter().for_each(|text| note(&words_of(text)));
    marks
}

impl Identity {
    /// `place` is the path of the world's file or page.
    pub(crate) fn of(world: &World, place: &str) -> Identity {
        let about = &world.about;
        let looks = Looks {
            id: about.has_id.then(|| about.id.clone()),
            is_chosen: about.id != about.file_stem,
            place: place.to_owned(),
            title: mark(&words_of(&about.title)),
            marks: marks_of(world),
        };
        Identity {
            world: world.clone(),
            looks,
        }
    }

    /// For a save that is on no shelf. One that cannot be read is given the benefit of the doubt.
    pub(crate) fn may_have_saved(&self, text: &str) -> bool {
        match (Save::parse(text), &self.world.content) {
            (Ok(save), _) if self.looks.is_chosen && save.world == self.world.id() => true,
            (Ok(save), Content::Adventure(adventure)) => save.resembles(adventure),
            (save, _) => save.is_err(),
        }
    }
}

impl Looks {
    /// The overlap coefficient, over the range of hashes that both sketches cover.
    fn overlap(&self, other: &Looks) -> f64 {
        let full = [self, other].map(|looks| looks.marks.iter().nth(MOST_MARKS - 1));
        let covered = ..=*full.into_iter().flatten().min().unwrap_or(&u32::MAX);
        let [one, two] = [self, other].map(|looks| looks.marks.range(covered).count());
        self.marks.intersection(&other.marks).count() as f64 / one.min(two).max(1) as f64
    }

    fn is_later_state_of(&self, known: &Looks, presence: impl FnOnce() -> Presence) -> bool {
        let has_same_id = self.id.is_some() && self.id == known.id;
        let has_same_place = self.place == known.place;
        if self.id.is_some() && known.id.is_some() && !has_same_id {
            return false;
        }
        let (overlap, has_same_title) = (self.overlap(known), self.title == known.title);
        if has_same_id && (self.is_chosen || known.is_chosen || has_same_place) {
            // Strangers who publish on one site may choose the same id.
            let is_alike = has_same_place || has_same_title || overlap > KEPT_BY_AN_EDIT;
            return is_alike || presence() != Presence::Unknown;
        }
        if has_same_place {
            return overlap > KEPT_BY_AN_EDIT;
        }
        let is_copy = self.id == known.id && self.marks == known.marks;
        let is_version = has_same_id && has_same_title;
        let has_moved = || match presence() {
            Presence::There => false,
            Presence::Gone => true,
            Presence::Unknown => has_same_title && overlap > KEPT_BY_AN_UNSEEN_MOVE,
        };
        overlap > KEPT_BY_A_MOVE && (is_copy || is_version || has_moved())
    }
}

impl Default for Register {
    fn default() -> Register {
        Register {
            format: FORMAT,
            worlds: Vec::new(),
        }
    }
}

impl Register {
    /// `None` if it is damaged, or of a newer format.
    pub(crate) fn parse(text: &str) -> Option<Register> {
        let register: Register = serde_json::from_str(text).ok()?;
        (register.format == FORMAT).then_some(register)
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a register holds nothing that JSON lacks")
    }

    pub(crate) fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.worlds.iter().map(|entry| &entry.shelf)
    }

    /// The shelf of a known world, whose entry is brought up to date. `presence` is asked about the
    /// places at which other worlds were seen.
    pub(crate) fn find(
        &mut self,
        identity: &Identity,
        presence: impl Fn(&str) -> Presence,
    ) -> Option<Shelf> {
        let looks = &identity.looks;
        let rank = |entry: &Entry| {
            (
                entry.looks.place == looks.place,
                looks.overlap(&entry.looks),
            )
        };
        let known = self.worlds.iter().enumerate().filter(|(_, entry)| {
            looks.is_later_state_of(&entry.looks, || presence(&entry.looks.place))
        });
        let (index, entry) = known.reduce(|best, next| {
            if rank(next.1) > rank(best.1) {
                next
            } else {
                best
            }
        })?;
        // A copy only borrows the shelf, or its edits would carry it off from the original.
        if entry.looks.place == looks.place || presence(&entry.looks.place) != Presence::There {
            self.vacate(&looks.place);
            let known = &mut self.worlds[index].looks;
            let id = looks.id.clone().or(known.id.take());
            *known = Looks {
                id,
                ..looks.clone()
            };
        }
        let shelf = &mut self.worlds[index].shelf;
        shelf.ids.retain(|id| id != identity.world.id());
        shelf.ids.push(identity.world.id().to_owned());
        Some(shelf.clone())
    }

    /// Gives a new world a shelf. Before there was a register, the key was always the id, so the
    /// caller says whether what lies under that may be this world's.
    pub(crate) fn add(&mut self, identity: &Identity, may_take_id: bool) -> Shelf {
        let (id, looks) = (identity.world.id(), &identity.looks);
        let others = (0..).map(|attempt| mark(&format!("{attempt} {}", looks.place)));
        let keys = may_take_id.then(|| id.to_owned()).into_iter();
        let key = keys
            .chain(others.map(|suffix| format!("{id}-{suffix:08x}")))
            .find(|key| self.shelves().all(|shelf| shelf.key != *key));
        let shelf = Shelf {
            key: key.unwrap_or_default(),
            ids: vec![id.to_owned()],
        };
        self.vacate(&looks.place);
        self.worlds.push(Entry {
            shelf: shelf.clone(),
            looks: looks.clone(),
        });
        shelf
    }

    /// Whichever world was at this place has been moved or replaced.
    fn vacate(&mut self, place: &str) {
        let known = self.worlds.iter_mut().map(|entry| &mut entry.looks);
        known
            .filter(|looks| looks.place == place)
            .for_each(|looks| looks.place.clear());
    }
}
