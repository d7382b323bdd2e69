//! The words that a world adds to the engine's.

use std::collections::BTreeMap;

use super::{Arena, Compass, Edition, Language, OwnVerbId, Takes, TextId, TwoWords, Verb};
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
    /// The library's verbs that the world declares too, by their positions.
    pub(crate) amended: BTreeMap<u16, OwnVerb>,
    /// The typed texts that rules wait for, as first written.
    pub(crate) texts: Arena<TextId, Box<str>>,
    /// All of `[verbs]` and `[words]`, in the order of the file. A new verb with no words has its id.
    pub(crate) words: Vec<(Meaning, Phrase)>,
    /// The verbs that take no turn.
    pub(crate) free: std::collections::BTreeSet<Verb>,
    pub(crate) two_words: Option<TwoWords>,
}

#[derive(Debug, Default)]
pub(crate) struct OwnVerb {
    pub(crate) id: Box<str>,
    /// The reply when no rule replaces the action.
    pub(crate) default: Text,
    /// The same when nothing is named, if that is another.
    pub(crate) alone: Text,
    pub(crate) takes: Option<[Takes; 2]>,
    /// Whether it is a secret, such as a magic word, that `help` keeps.
    pub(crate) hidden: bool,
    /// Whether its things need only be in sight, and not in reach.
    pub(crate) remote: bool,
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
    Oops,
    Exits,
    About,
    Version,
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

    /// Those that format 2 adds. Their words are in the library.
    pub(crate) const SINCE_2: [(Request, &str); 4] = [
        (Request::Oops, "oops"),
        (Request::Exits, "exits"),
        (Request::About, "about"),
        (Request::Version, "version"),
    ];

    pub(crate) fn all_in(edition: Edition) -> impl Iterator<Item = (Request, &'static str)> {
        let added = Request::SINCE_2.into_iter();
        (Request::ALL.into_iter()).chain(added.filter(move |_| edition == Edition::Two))
    }

    pub(crate) fn named(id: &str, edition: Edition) -> Option<Request> {
        Request::all_in(edition).find_map(|(request, own)| (own == id).then_some(request))
    }

    pub(crate) fn id(self) -> &'static str {
        let entry = Request::all_in(Edition::Two).nth(self as usize);
        entry.map_or("", |(_, id)| id)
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

impl Vocabulary {
    /// What the world says of a verb of its own, or of one of the library's.
    pub(crate) fn declared(&self, verb: Verb) -> Option<&OwnVerb> {
        match verb {
            Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Order(..) => None,
            Verb::Own(id) => Some(&self.verbs[id]),
            Verb::Library(position) => self.amended.get(&position),
        }
    }

    /// With `[two_words]`, most of the engine's verbs are known only if the world gives them words.
    pub(crate) fn understands(&self, verb: Verb) -> bool {
        let basic = [Verb::GO, Verb::LOOK, Verb::WAIT, Verb::TAKE, Verb::DROP];
        self.two_words.is_none()
            || basic.contains(&verb)
            || matches!(verb, Verb::Own(_) | Verb::Choose(_))
            || self.words.iter().any(|word| word.0 == Meaning::Verb(verb))
    }

    pub(crate) fn is_hidden(&self, verb: Verb) -> bool {
        self.declared(verb).is_some_and(|verb| verb.hidden)
    }
}

impl Phrase {
    pub(crate) fn serves(&self, language: Language) -> bool {
        self.language.is_none_or(|own| own == language)
    }
}
