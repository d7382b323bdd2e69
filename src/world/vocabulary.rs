//! The words that a world adds to the engine's.

use super::{Arena, Compass, Language, OwnVerbId, Verb};
use crate::world::logic::Text;

/// A word or several, as the author wrote them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    /// `None` serves every language.
    pub(crate) language: Option<Language>,
    pub(crate) text: Box<str>,
}

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) verbs: Arena<OwnVerbId, OwnVerb>,
    /// All of `[verbs]` and `[words]`, in the order of the file. A new verb with no words has its id.
    pub(crate) words: Vec<(Meaning, Phrase)>,
}

#[derive(Debug)]
pub(crate) struct OwnVerb {
    pub(crate) id: Box<str>,
    /// The reply when no rule replaces the action.
    pub(crate) default: Text,
    /// Whether it is a secret, such as a magic word, that `help` keeps.
    pub(crate) hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Verb(Verb),
    Request(Request),
    Direction(Compass),
    Particle(Particle),
}

/// A command that is not an action: it takes no turn, and no rule sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Request {
    Info,
    Inventory,
    Score,
    Map,
    Again,
    Undo,
    Save,
    Restore,
    Saves,
    Restart,
    Help,
    Quit,
}

impl Request {
    /// Each with the id under which `[verbs]` adds words to it.
    pub(crate) const ALL: [(Request, &str); 12] = [
        (Request::Info, "info"),
        (Request::Inventory, "inventory"),
        (Request::Score, "score"),
        (Request::Map, "map"),
        (Request::Again, "again"),
        (Request::Undo, "undo"),
        (Request::Save, "save"),
        (Request::Restore, "restore"),
        (Request::Saves, "saves"),
        (Request::Restart, "restart"),
        (Request::Help, "help"),
        (Request::Quit, "quit"),
    ];

    pub(crate) fn id(self) -> &'static str {
        Request::ALL[self as usize].1
    }
}

/// A small word that holds a command together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Particle {
    Preposition,
    Ignored,
    All,
    But,
    And,
    Then,
    It,
    Them,
}

impl Particle {
    /// Each with its key in `[words]`.
    pub(crate) const ALL: [(Particle, &str); 8] = [
        (Particle::Preposition, "prepositions"),
        (Particle::Ignored, "ignore"),
        (Particle::All, "all"),
        (Particle::But, "but"),
        (Particle::And, "and"),
        (Particle::Then, "then"),
        (Particle::It, "it"),
        (Particle::Them, "them"),
    ];
}

impl Phrase {
    pub(crate) fn serves(&self, language: Language) -> bool {
        self.language.is_none_or(|own| own == language)
    }
}
