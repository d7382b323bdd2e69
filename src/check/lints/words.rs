//! Names and exits that the parser would read as something else.

use rustc_hash::FxHashMap;

use super::*;
use crate::diagnostic::Quoted;
use crate::parser::{Hidden, hidden_words};
use crate::world::DirectionId;

impl<'d> Checker<'d> {
    pub(super) fn lint_words(&mut self, adventure: &Adventure) {
        let mut exits = FxHashMap::default();
        for found in hidden_words(adventure, &self.languages) {
            let (owner, span, what) = match found.hidden {
                Hidden::Name(thing) => {
                    let node = self.nodes.things[thing];
                    (
                        node,
                        node.get("name").map_or(node.key_span(), Node::span),
                        "name",
                    )
                }
                Hidden::Exit(room, direction) => {
                    let node = self.nodes.rooms[room];
                    let written = exits
                        .entry(room)
                        .or_insert_with(|| self.written_exits(node));
                    (
                        node,
                        written.get(&direction).unwrap_or(&node).key_span(),
                        "exit",
                    )
                }
            };
            let message = format!(
                "the {what} {} cannot be typed: it is read as {}",
                Quoted(&found.word),
                found.read_as
            );
            self.warn_of(
                owner,
                Problem::new(Code::HiddenWord, span, message).help("choose another word"),
            );
        }
    }

    fn written_exits(&self, room: Node<'d>) -> FxHashMap<DirectionId, Node<'d>> {
        let exits = room.get("exits").into_iter().flat_map(Node::children);
        exits
            .filter_map(|exit| Some((*self.lexicon.directions.get(exit.key())?, exit)))
            .collect()
    }
}
