//! Names and exits that the parser would read as something else.

use super::*;
use crate::diagnostic::Quoted;
use crate::parser::{Hidden, hidden_words};

impl Checker<'_> {
    pub(super) fn lint_words(&mut self, adventure: &Adventure) {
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
                    // With the map whole, each exit that is written is in the room, in that order.
                    let position = adventure.rooms[room]
                        .exits
                        .iter()
                        .position(|exit| exit.direction == direction);
                    let exit =
                        position.and_then(|position| node.get("exits")?.children().nth(position));
                    (node, exit.unwrap_or(node).key_span(), "exit")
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
}
