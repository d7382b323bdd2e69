//! The standard library: the verbs and words that format 2 adds to every world.
//!
//! `library.toml` is all of it, in the format that authors use. The build turns it into sorted
//! tables, so a game pays only for the words that it looks up and the replies that it shows.

include!(concat!(env!("OUT_DIR"), "/library.rs"));

#[cfg(test)]
mod tests;

use crate::lang::catalogue::Message;
use crate::lang::{COUNT, PACKS, Pack};
use crate::world::Takes;

pub(crate) const SOURCE: &str = include_str!("library.toml");

/// An entry of `verbs`. The first of [`ENTRIES`] are those of [`VERBS`], and the rest add words to
/// the engine's commands.
pub(crate) struct Entry {
    pub(crate) id: &'static str,
    /// By language, with `|` between the words.
    words: [&'static str; COUNT],
}

pub(crate) struct StockVerb {
    /// Its own forms. It takes a thing in either place too, and whatever a rule for it names.
    pub(crate) takes: [Takes; 2],
    pub(crate) reply: Message,
    /// The reply when nothing is named, if that is another.
    pub(crate) alone: Option<Message>,
    /// Whether `reply` does.
    pub(crate) names_thing: bool,
    /// Whether its things need only be in sight, and not in reach.
    pub(crate) remote: bool,
}

/// A word or several that a player may type.
pub(crate) struct Phrase {
    start: u16,
    length: u8,
    pack: u8,
    /// A position in [`ENTRIES`].
    pub(crate) entry: u16,
}

const fn stock_reply(wordings: [&'static str; COUNT]) -> Message {
    Message::new("stock_reply", &["noun"], wordings)
}

impl StockVerb {
    pub(crate) fn needs_thing(&self) -> bool {
        self.names_thing && self.alone.is_none()
    }
}

impl Entry {
    /// The first is the one that the engine writes.
    pub(crate) fn words(&self, pack: &Pack) -> impl Iterator<Item = &'static str> + use<> {
        self.words[pack.position].split_terminator('|')
    }
}

impl Phrase {
    /// Folded.
    pub(crate) fn words(&self) -> std::str::Split<'static, char> {
        LETTERS[self.start.into()..][..self.length.into()].split(' ')
    }

    pub(crate) fn pack(&self) -> &'static Pack {
        &PACKS[usize::from(self.pack)]
    }
}

/// The phrases whose first word is this folded one: the longest first, then in the file's order.
pub(crate) fn phrases(word: &str) -> &'static [Phrase] {
    let later = &PHRASES[PHRASES.partition_point(|phrase| phrase.words().next() < Some(word))..];
    let is_such = |phrase: &&Phrase| phrase.words().next() == Some(word);
    &later[..later.iter().take_while(is_such).count()]
}

pub(crate) fn prepositions(pack: &Pack) -> impl Iterator<Item = &'static str> + use<> {
    PREPOSITIONS[pack.position].split_terminator('|')
}
