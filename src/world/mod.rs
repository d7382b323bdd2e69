//! A checked world. Only the checker makes one; it never changes, and its ids always resolve.

mod adventure;
mod boards;
mod ending;
mod ids;
mod index;
mod language;
pub(crate) mod logic;
mod menu;
mod mover;
mod name_grammar;
mod origins;
mod overrides;
mod patterns;
mod property;
mod room;
mod rule;
mod takes;
mod thing;
mod two_words;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use adventure::*;
pub(crate) use boards::*;
pub(crate) use ending::*;
pub(crate) use ids::*;
pub(crate) use index::*;
pub(crate) use language::*;
pub(crate) use menu::*;
pub(crate) use mover::*;
pub(crate) use name_grammar::*;
pub(crate) use origins::*;
pub(crate) use overrides::*;
pub(crate) use patterns::*;
pub(crate) use property::*;
pub(crate) use room::*;
pub(crate) use rule::*;
pub(crate) use takes::*;
pub(crate) use thing::*;
pub(crate) use two_words::TwoWords;
pub(crate) use vocabulary::*;

use crate::diagnostic::Report;
use crate::lang::Register;
use crate::world::logic::Text;

/// The limit for containers, and for a file's tables, lists, brackets and includes alike.
pub(crate) const DEEPEST_NESTING: usize = 64;
/// The limit for an attack, a defence, a health, a value and a weight.
pub(crate) const LARGEST_NUMBER: i64 = 1_000_000;

/// A world that has passed every check. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) about: Arc<About>,
    pub(crate) content: Content,
    /// Only warnings, and not all of them if the world was loaded just to be played.
    pub(crate) report: Arc<Report>,
    pub(crate) origins: Arc<Origins>,
}

/// The `format` of a world's main file. A world plays for ever as its edition did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    #[default]
    One,
    Two,
}

/// What a world of any kind says about itself.
#[derive(Debug)]
pub(crate) struct About {
    pub(crate) register: Register,
    /// The name of the world's file, if that gives no `id`.
    pub(crate) id: String,
    pub(crate) has_id: bool,
    pub(crate) file_stem: String,
    pub(crate) title: Text,
    pub(crate) author: Text,
    pub(crate) intro: Text,
    /// Never empty. The first is the default.
    pub(crate) languages: Vec<Language>,
    /// The world's replacements for the engine's messages, by `Message::key`.
    pub(crate) messages: BTreeMap<&'static str, Text>,
    /// Each `KEY=VALUE` that overrode the file.
    pub(crate) overrides: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Adventure(Arc<Adventure>),
    Ludo(LudoSettings),
    TicTacToe(TicTacToeSettings),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorldKind {
    Adventure,
    Ludo,
    TicTacToe,
}

impl Content {
    pub(crate) fn kind(&self) -> WorldKind {
        match self {
            Content::Adventure(_) => WorldKind::Adventure,
            Content::Ludo(_) => WorldKind::Ludo,
            Content::TicTacToe(_) => WorldKind::TicTacToe,
        }
    }
}
