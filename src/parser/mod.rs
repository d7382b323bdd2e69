//! From a typed line to what the player means, and from an action back to a line.
//!
//! The parser keeps nothing between lines: pronouns and open questions belong to the game.

mod choosing;

mod counting;
mod dictionary;
mod features;
mod fragments;
mod gadgets;
mod grammar;
mod headings;
mod hidden;
mod idioms;
mod library;
mod naming;
mod nouns;
mod orders;
mod paraphrase;
mod phrases;
mod phrasing;
mod prepositions;
mod receivers;
mod roles;
mod sentence;
mod spelling;
mod splitting;
mod suggest;
#[cfg(test)]
mod tests;
mod tokens;
mod topics;
mod two_words;
mod values;
mod ways;

use std::cell::OnceCell;

pub(crate) use dictionary::Dictionary;
pub(crate) use hidden::{Hidden, hidden_words};
pub(crate) use phrases::PhraseCheck;
pub(crate) use phrasing::Prefer;
use smallvec::SmallVec;
pub(crate) use tokens::{Token, tokenize};

use crate::adventure::{Action, View};
use crate::lang::catalogue::{Message, dialogue};
use crate::world::{Request, RoomId, ThingId, Verb};

/// A line of input may have this many bytes.
pub(crate) const LONGEST_LINE: usize = 4096;

/// Reads commands in one moment of a game. After an action, make another.
pub(crate) struct Parser<'a> {
    view: View<'a>,
    dictionary: &'a Dictionary,
    context: &'a Context,
    sight: OnceCell<SmallVec<[ThingId; 16]>>,
    /// Whether the only person or holder in sight may stand in for a second noun that was not typed.
    may_guess: bool,
    /// The character, while an order is being read.
    actor: Option<ThingId>,
}

/// What earlier lines add to the meaning of this one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Context {
    pub(crate) it: Option<ThingId>,
    pub(crate) them: Vec<ThingId>,
    /// What both of those mean after a command about a feature: a position in a room's features.
    pub(crate) feature: Option<(RoomId, usize)>,
    /// The player's answers to "Which do you mean?" for this command.
    pub(crate) chosen: Vec<Choice>,
}

/// One of the meanings between which the player is asked to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Thing(ThingId),
    /// A character, and a position in their topics.
    Topic(ThingId, usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// One action for each thing named. `all` goes on past a thing that is refused.
    Act {
        actions: SmallVec<[Action; 2]>,
        is_all: bool,
        /// Where in the line its typed text is.
        text: std::ops::Range<usize>,
    },
    WalkTo(RoomId),
    GoBack,
    /// With a position in the features of the player's room.
    Feature(Verb, usize),
    ExamineSelf,
    /// An answer that takes no turn, and that no rule sees.
    Remark(&'static Message),
    /// With where in the line its own words end, and so its argument starts.
    Request(Request, usize),
}

/// Why a command was not understood.
#[derive(Clone, Debug)]
pub(crate) enum Problem {
    UnknownCommand(String),
    /// The part that made sense.
    TooManyWords(String),
    UnknownWay(String),
    /// A preposition that the verb has no use for.
    OddWord(String),
    /// The holder takes things in it and not on it, or the other way round.
    WrongSide(ThingId),
    Unseen {
        verb: Verb,
        words: String,
    },
    /// The question to ask, and the word that joins its answer to the command.
    Missing {
        question: &'static Message,
        joint: &'static str,
    },
    NoPronoun(String),
    NothingForAll(&'static Message),
    Ambiguous(Vec<Choice>),
}

type Reading = Result<Command, Problem>;

impl Command {
    fn request(request: Request, own_words: &[Token<'_>]) -> Command {
        Command::Request(request, own_words.last().map_or(0, Token::end))
    }

    /// The first, if there are several.
    fn action(&self) -> Option<Action> {
        match self {
            Command::Act { actions, .. } => actions.first().copied(),
            Command::WalkTo(_)
            | Command::GoBack
            | Command::Request(..)
            | Command::Feature(..)
            | Command::Remark(_)
            | Command::ExamineSelf => None,
        }
    }

    fn single(action: Action) -> Command {
        Command::Act {
            actions: smallvec::smallvec![action],
            is_all: false,
            text: 0..0,
        }
    }
}

impl Problem {
    /// "Take what?"
    const WHAT: Problem = Problem::Missing {
        question: &dialogue::WHAT,
        joint: "",
    };

    /// "Go where?"
    const WHERE: Problem = Problem::Missing {
        question: &dialogue::WHERE,
        joint: "",
    };

    fn only_as_far_as(understood: &[Token<'_>]) -> Problem {
        Problem::TooManyWords(tokens::typed(understood))
    }

    fn understanding(&self) -> u8 {
        match self {
            Problem::UnknownCommand(_) => 0,
            Problem::TooManyWords(_) => 1,
            Problem::UnknownWay(_) | Problem::Unseen { .. } => 2,
            Problem::NoPronoun(_) | Problem::Missing { .. } => 3,
            Problem::OddWord(_) => 4,
            Problem::WrongSide(_) => 5,
            Problem::NothingForAll(_) | Problem::Ambiguous(_) => 6,
        }
    }

    /// Of two ways in which a command failed, the one to tell the player about.
    fn or_better(self, other: Problem) -> Problem {
        let is_narrower = match (&self, &other) {
            (Problem::Unseen { words: old, .. }, Problem::Unseen { words: new, .. }) => {
                new.len() < old.len()
            }
            _ => false,
        };
        if is_narrower || other.understanding() > self.understanding() {
            other
        } else {
            self
        }
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        view: View<'a>,
        dictionary: &'a Dictionary,
        context: &'a Context,
    ) -> Parser<'a> {
        Parser {
            view,
            dictionary,
            context,
            sight: OnceCell::new(),
            may_guess: true,
            actor: None,
        }
    }

    fn sight(&self) -> &[ThingId] {
        self.sight.get_or_init(|| {
            let mut sight = SmallVec::new();
            self.view.each_thing_in_sight(|thing| sight.push(thing));
            sight
        })
    }
}
