//! What each name of a world stands for, and the error for one that will not do.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Help, Problem, Quoted, Span};
use crate::world::{Adventure, BUILT_IN_PROPERTIES, Entity, Id, Kind, PropertyId, Storage};

/// What a name is, or what it may be, as a set of bits.
pub(super) type Sorts = u32;

pub(super) mod sort {
    use super::Sorts;

    pub(crate) const ROOM: Sorts = 1;
    pub(crate) const REGION: Sorts = 1 << 1;
    pub(crate) const ITEM: Sorts = 1 << 2;
    pub(crate) const WEAPON: Sorts = 1 << 3;
    pub(crate) const MONSTER: Sorts = 1 << 4;
    pub(crate) const DOOR: Sorts = 1 << 5;
    pub(crate) const CHARACTER: Sorts = 1 << 6;
    pub(crate) const FLAG: Sorts = 1 << 7;
    pub(crate) const NUMBER: Sorts = 1 << 8;
    pub(crate) const RULE: Sorts = 1 << 9;

    // What an item may be besides.
    pub(crate) const CONTAINER: Sorts = 1 << 10;
    pub(crate) const SURFACE: Sorts = 1 << 11;
    pub(crate) const CLOSABLE: Sorts = 1 << 12;
    pub(crate) const WEARABLE: Sorts = 1 << 13;

    // Reserved words.
    pub(crate) const PLAYER: Sorts = 1 << 14;
    pub(crate) const HERE: Sorts = 1 << 15;
    pub(crate) const NOUN: Sorts = 1 << 16;
    pub(crate) const ANYWHERE: Sorts = 1 << 17;
    pub(crate) const TRUTH: Sorts = 1 << 18;
    pub(crate) const TALLY: Sorts = 1 << 19;
    pub(crate) const TURNS: Sorts = 1 << 20;
    pub(crate) const OPERATOR: Sorts = 1 << 21;

    // Names that are not ids.
    pub(crate) const DIRECTION: Sorts = 1 << 22;
    pub(crate) const SUBJECT: Sorts = 1 << 23;
    pub(crate) const VERB: Sorts = 1 << 24;
    pub(crate) const MESSAGE: Sorts = 1 << 25;

    // What format 2 adds. `second` and `actor` are each a `NOUN` as well.
    pub(crate) const ENTERABLE: Sorts = 1 << 26;
    pub(crate) const ACTOR: Sorts = 1 << 28;
    pub(crate) const ENDING: Sorts = 1 << 27;
    pub(crate) const SECOND: Sorts = 1 << 29;
    pub(crate) const FLAG_PROPERTY: Sorts = 1 << 30;
    pub(crate) const NUMBER_PROPERTY: Sorts = 1 << 31;

    pub(crate) const THING: Sorts = ITEM | WEAPON | MONSTER | DOOR | CHARACTER;
    pub(crate) const HOLDER: Sorts = CONTAINER | SURFACE | CHARACTER | MONSTER;
}

pub(super) const RESERVED: [(&str, Sorts); 15] = [
    ("player", sort::PLAYER),
    ("anywhere", sort::ANYWHERE),
    ("here", sort::HERE),
    ("noun", sort::NOUN),
    ("and", sort::OPERATOR),
    ("or", sort::OPERATOR),
    ("not", sort::OPERATOR),
    ("in", sort::OPERATOR),
    ("is", sort::OPERATOR),
    ("true", sort::TRUTH),
    ("false", sort::TRUTH),
    ("chance", sort::OPERATOR),
    ("health", sort::TALLY),
    ("score", sort::TALLY),
    ("turns", sort::TURNS),
];

pub(super) fn reserved(word: &str) -> Option<Sorts> {
    RESERVED
        .iter()
        .find(|(name, _)| *name == word)
        .map(|(_, sorts)| *sorts)
}

/// The names that format 2 adds. They are not reserved: an id of the same spelling hides one.
pub(super) fn keywords() -> impl Iterator<Item = (&'static str, Meant)> {
    let words = [
        ("second", sort::NOUN | sort::SECOND),
        ("actor", sort::NOUN | sort::ACTOR),
        ("number", sort::TURNS),
    ];
    let words = words.map(|(word, sorts)| {
        (
            word,
            Meant {
                entity: None,
                sorts,
            },
        )
    });
    let properties = BUILT_IN_PROPERTIES
        .iter()
        .enumerate()
        .map(|(index, property)| {
            let meant = Meant {
                entity: Some(Entity::Property(PropertyId::new(index))),
                sorts: property_sort(property.is_flag),
            };
            (property.id, meant)
        });
    words.into_iter().chain(properties)
}

/// Whether an id of this spelling would be refused, or would hide a word of the rule language.
pub(crate) fn is_word_of_rules(word: &str) -> bool {
    reserved(word).is_some() || keyword(word).is_some()
}

pub(super) fn keyword(word: &str) -> Option<Meant> {
    keywords()
        .find(|(name, _)| *name == word)
        .map(|(_, meant)| meant)
}

fn property_sort(is_flag: bool) -> Sorts {
    if is_flag {
        sort::FLAG_PROPERTY
    } else {
        sort::NUMBER_PROPERTY
    }
}

/// A letter of any script, with the marks that some scripts write on their letters, a digit or `_`.
pub(super) fn is_in_id(character: char) -> bool {
    character.is_alphanumeric()
        || character == '_'
        || (!character.is_ascii() && unicode_normalization::char::is_combining_mark(character))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Meant {
    /// `None` for a reserved word.
    pub(super) entity: Option<Entity>,
    pub(super) sorts: Sorts,
}

/// The sorts of name that will do in some place, and how a message says so.
#[derive(Clone, Copy)]
pub(super) struct Wanted(pub(super) Sorts, pub(super) &'static str);

impl Wanted {
    pub(super) const ROOM: Wanted = Wanted(sort::ROOM, "a room");
    pub(super) const REGION: Wanted = Wanted(sort::REGION, "a region");
    pub(super) const THING: Wanted = Wanted(sort::THING, "a thing");
    pub(super) const MONSTER: Wanted = Wanted(sort::MONSTER, "a monster");
    pub(super) const ENDING: Wanted = Wanted(sort::ENDING, "an ending");
    pub(super) const FLAG_PROPERTY: Wanted = Wanted(sort::FLAG_PROPERTY, "a true/false property");

    pub(super) fn unknown(self, name: &str, span: Span) -> Problem {
        let help = match name {
            "inventory" | "bag" if self.0 & sort::PLAYER != 0 => {
                Help::new("what the player carries is in `player`").replacing("player")
            }
            "yes" | "no" if self.0 & sort::TRUTH != 0 => {
                Help::new("write `true` or `false`").replacing((name == "yes").to_string())
            }
            _ if name.contains(',') => {
                "give each name quotes of its own, in a list between `[` and `]`".into()
            }
            _ => format!(
                "{} is needed here; check the spelling, or add it to the world",
                self.1
            )
            .into(),
        };
        let message = match self.1.strip_prefix("a ").filter(|noun| !noun.contains(' ')) {
            Some(noun) => format!("there is no {noun} called {}", Quoted(name)),
            None => format!("nothing is called {}", Quoted(name)),
        };
        Problem::new(Code::UnknownId, span, message)
            .help(help)
            .unknown(name, self.0)
    }

    fn wrong_sort(self, name: &str, found: Sorts, span: Span) -> Problem {
        let message = format!(
            "{} is {}, but {} is needed here",
            Quoted(name),
            in_words(found),
            self.1
        );
        let is_item = found & sort::ITEM != 0;
        let help: String = match self.0 {
            wanted if wanted & sort::CLOSABLE != 0 && found & sort::CONTAINER != 0 => {
                "give the container `open` or `locked`".into()
            }
            wanted if is_item && wanted & (sort::CONTAINER | sort::CLOSABLE) != 0 => {
                "an item holds things only if `container` or `surface` is true".into()
            }
            wanted if is_item && wanted & sort::WEARABLE != 0 => {
                "set `wearable` to true on the item".into()
            }
            wanted if is_item && wanted & sort::ENTERABLE != 0 => {
                "name a room, or set `enterable` to true on the item".into()
            }
            _ if found & sort::FLAG_PROPERTY != 0 => {
                format!("test it as in `noun is {name}`, and set it as in `now noun is {name}`")
            }
            _ if found & sort::NUMBER_PROPERTY != 0 => {
                format!("say whose it is, as in `{name} of noun`")
            }
            _ => format!("name {} instead", self.1),
        };
        Problem::new(Code::WrongSort, span, message).help(help)
    }
}

pub(super) fn in_words(sorts: Sorts) -> &'static str {
    let words = [
        (sort::ROOM, "a room"),
        (sort::REGION, "a region"),
        (sort::ITEM, "an item"),
        (sort::WEAPON, "a weapon"),
        (sort::MONSTER, "a monster"),
        (sort::DOOR, "a door"),
        (sort::CHARACTER, "a character"),
        (sort::FLAG, "a true/false variable"),
        (sort::NUMBER, "a number variable"),
        (sort::RULE, "a rule"),
        (sort::ENDING, "an ending"),
        (sort::FLAG_PROPERTY, "a true/false property"),
        (sort::NUMBER_PROPERTY, "a number property"),
        (sort::PLAYER, "the player"),
        (sort::HERE, "the player's room"),
        (sort::NOUN, "the thing that the command named"),
        (sort::TRUTH, "a true/false value"),
        (sort::TALLY | sort::TURNS, "a number that the engine keeps"),
    ];
    words
        .iter()
        .find(|(sort, _)| sorts & sort != 0)
        .map_or("a reserved word", |(_, words)| words)
}

/// Somewhere to look ids up: a world that is being checked, or one that has been.
pub(super) trait Scope {
    fn declared(&self, id: &str) -> Option<Meant>;

    fn find(&self, name: &str) -> Option<Meant> {
        self.declared(name).or_else(|| {
            reserved(name).map(|sorts| Meant {
                entity: None,
                sorts,
            })
        })
    }

    /// `span` is asked for only if there is a problem.
    fn resolve(
        &self,
        name: &str,
        wanted: Wanted,
        span: &dyn Fn() -> Span,
    ) -> Result<Meant, Box<Problem>> {
        match self.find(name) {
            Some(meant) if meant.sorts & wanted.0 != 0 => Ok(meant),
            Some(meant) => Err(wanted.wrong_sort(name, meant.sorts, span()).into()),
            None => keyword(name)
                .filter(|meant| meant.sorts & wanted.0 != 0)
                .ok_or_else(|| wanted.unknown(name, span()).into()),
        }
    }
}

pub(super) type Ids<'d> = FxHashMap<&'d str, Meant>;

impl Scope for Ids<'_> {
    #[inline]
    fn declared(&self, id: &str) -> Option<Meant> {
        self.get(id).copied()
    }
}

impl Scope for Adventure {
    fn declared(&self, id: &str) -> Option<Meant> {
        let entity = self.entity(id)?;
        let when = |holds: bool, sorts| if holds { sorts } else { 0 };
        let sorts = match entity {
            Entity::Room(_) => sort::ROOM,
            Entity::Region(_) => sort::REGION,
            Entity::Rule(_) => sort::RULE,
            Entity::Ending(_) => sort::ENDING,
            Entity::Property(id) => property_sort(self.properties[id].declared.is_flag),
            Entity::Variable(variable) if self.variables[variable].is_flag => sort::FLAG,
            Entity::Variable(_) => sort::NUMBER,
            Entity::Thing(thing) => match (&self.things[thing].kind, &self.things[thing]) {
                (Kind::Weapon(_), _) => sort::WEAPON,
                (Kind::Monster(_), _) => sort::MONSTER,
                (Kind::Door, _) => sort::DOOR,
                (Kind::Character(_), _) => sort::CHARACTER,
                (Kind::Item, item) => {
                    sort::ITEM
                        | when(item.is_container(), sort::CONTAINER)
                        | when(item.enterable, sort::ENTERABLE)
                        | when(item.storage == Some(Storage::Surface), sort::SURFACE)
                        | when(item.lid.is_some(), sort::CLOSABLE)
                        | when(item.clothing.is_some(), sort::WEARABLE)
                }
            },
        };
        Some(Meant {
            entity: Some(entity),
            sorts,
        })
    }
}

/// The sets of names, in each of which one word may stand for something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Id,
    Verb,
    Exit,
    Topic,
}

/// A name in a string, or an empty span where one is missing.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    /// From the start of the string.
    pub(super) span: Span,
    pub(super) namespace: Namespace,
    pub(super) accepts: Sorts,
    /// Whether it is written with a capital that the name lacks, as in `{Lamp}`.
    pub(super) is_capitalised: bool,
}
