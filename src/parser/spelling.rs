//! Finds the names in a line that hold stops or the parser's own words, such as "Dr. West" and
//! "bread and butter", so that nothing is split in the middle of one.

use std::borrow::Cow;

use super::naming::Names;
use super::{Parser, Token};
use crate::world::{Meaning, Particle, Verb};

impl Parser<'_> {
    /// The names with such words that the command which starts the tokens could mean.
    pub(super) fn tricky_names(&self, tokens: &[Token<'_>]) -> Vec<Cow<'_, Names>> {
        let is_bare = self.dictionary.entries(&tokens[0].word).is_empty();
        let later = &tokens[usize::from(!is_bare)..];
        if later.len() < 2 || !later.iter().any(|token| self.dictionary.is_tricky(token)) {
            return Vec::new();
        }
        let may_mean = |is_wanted: fn(Meaning) -> bool| {
            let first = tokens
                .iter()
                .position(|token| !self.dictionary.is_filler(token));
            let mut readings = self.dictionary.readings(&tokens[first.unwrap_or(0)..]);
            is_bare || readings.any(|(entry, _)| is_wanted(entry.meaning))
        };
        let mut names = Vec::from_iter(self.sight().iter().map(|&thing| self.names(thing)));
        if may_mean(|meaning| meaning == Meaning::Verb(Verb::ASK)) {
            names.extend(self.tricky_topics());
        }
        if may_mean(|meaning| matches!(meaning, Meaning::Verb(Verb::GO) | Meaning::Direction(_))) {
            names.extend(
                self.named_exits()
                    .map(|exit| Cow::Owned(self.exit_names(exit))),
            );
            // Only a link can split a room's name, and there may be very many rooms.
            if tokens.iter().any(|token| self.is_link(token)) {
                names.extend(
                    self.dictionary
                        .rooms_with_links(self.view.world)
                        .iter()
                        .filter_map(|&room| {
                            let is_known = self.view.state.is_visited(room);
                            is_known
                                .then(|| Cow::Owned(self.room_names(&self.view.world.rooms[room])))
                        }),
                );
            }
        }
        names.retain(|names| names.is_tricky());
        names
    }

    /// How many tokens from `start` on spell one of the names, or a telling part of one.
    pub(super) fn name_length(
        &self,
        names: &[Cow<'_, Names>],
        tokens: &[Token<'_>],
        start: usize,
    ) -> usize {
        let rest = &tokens[start..];
        let is_verb = start == 0 && !self.dictionary.entries(&rest[0].word).is_empty();
        // A stop that clings to the word before it opens no name.
        let is_stop = start > 0 && !rest[0].is_word() && tokens[start - 1].end() == rest[0].start;
        if is_verb || is_stop {
            return 0;
        }
        let runs = names.iter().flat_map(|names| names.runs(rest));
        let lengths = runs.map(|(length, is_whole)| match &rest[..length] {
            [.., last] if is_whole => {
                length - usize::from(self.is_full_stop(last, &rest[length..]))
            }
            part => self.telling_length(part),
        });
        lengths.max().filter(|&length| length > 1).unwrap_or(0)
    }

    /// Whether the stop that ends a name ends the command too: "read Acme Inc. go north".
    fn is_full_stop(&self, last: &Token<'_>, after: &[Token<'_>]) -> bool {
        let goes_on = matches!(after, [next, noun, ..]
            if self.dictionary.is(next, Particle::Preposition) && (noun.is_word() || noun.start > next.end()));
        !last.is_word() && !goes_on && self.starts_command(after)
    }

    /// Part of a name counts from word to word, unless those two name things by themselves.
    fn telling_length(&self, part: &[Token<'_>]) -> usize {
        let is_solid = |token: &Token<'_>| !self.is_link(token) && !self.is_small(token);
        let part = &part[..part.iter().rposition(is_solid).map_or(0, |last| last + 1)];
        match part {
            [first, between @ .., _] if is_solid(first) && !between.iter().all(is_solid) => {
                let ends = [&part[..1], &part[part.len() - 1..]];
                let is_list = ends.iter().all(|end| self.is_whole_name(end));
                if is_list { 0 } else { part.len() }
            }
            _ => 0,
        }
    }
}
