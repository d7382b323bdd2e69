//! Words that the parser, or a person, would read as something else.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::diagnostic::Quoted;
use crate::format::{Str, Value};
use crate::parser::{Hidden, PhraseCheck, hidden_words};
use crate::world::{DirectionId, Id, Particle};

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

    /// The words of `verbs` and `words`.
    pub(super) fn lint_commands(&mut self, adventure: &Adventure) {
        let languages = self.languages.clone();
        let phrases = LazyCell::new(|| PhraseCheck::new(adventure, &languages));
        let entries = |section| self.root.get(section).into_iter().flat_map(Node::children);
        let mut words = Vec::new();
        for list in entries("verbs").filter_map(|verb| verb.get("words")) {
            add_phrases(list, &mut words);
        }
        entries("words").for_each(|table| add_phrases(table, &mut words));
        for word in words {
            let is_particle = Particle::ALL.iter().any(|(_, key)| *key == word.node.key());
            if let Some((fault, help)) = phrases.fault(word.text, is_particle) {
                let message = format!("{} {fault}", Quoted(word.text));
                self.report(Problem::new(Code::HiddenWord, word.span(), message).help(help));
            }
        }
    }

    /// Ids that differ only in how a letter is stored, and topics that only seem to be named after one.
    pub(super) fn lint_lookalikes(&mut self, adventure: &Adventure) {
        let mut firsts: FxHashMap<String, Node<'d>> = FxHashMap::default();
        // The variables that the checker adds are named after ids, and written nowhere.
        let is_written = |entity| match entity {
            Entity::Variable(variable) => variable.index() < self.nodes.variables.len(),
            _ => true,
        };
        let ids = (adventure.ids()).filter(|&(id, entity)| !id.is_ascii() && is_written(entity));
        let nodes = Vec::from_iter(ids.map(|(_, entity)| self.node_of(entity)));
        for node in nodes {
            let first = *firsts.entry(node.key().nfc().collect()).or_insert(node);
            if first.key() != node.key() {
                let message = format!(
                    "{} looks like another id, but its accents are stored differently (Unicode normalisation)",
                    Quoted(node.key())
                );
                let problem = Problem::new(Code::LookalikeId, node.key_span(), message)
                    .related(first.key_span(), "the other one");
                self.warn_of(
                    node,
                    problem.help("if they are one, copy it from there; else rename one of them"),
                );
            }
        }
    }

    fn written_exits(&self, room: Node<'d>) -> FxHashMap<DirectionId, Node<'d>> {
        let exits = room.get("exits").into_iter().flat_map(Node::children);
        exits
            .filter_map(|exit| Some((*self.lexicon.directions.get(exit.key())?, exit)))
            .collect()
    }
}

/// Adds each string under `node` that is more than letters, and so may not be a plain word.
fn add_phrases<'d>(node: Node<'d>, phrases: &mut Vec<Str<'d>>) {
    match node.value() {
        Value::String(text) if !text.trim().chars().all(char::is_alphanumeric) => {
            phrases.push(Str { text, node })
        }
        _ => node
            .children()
            .for_each(|child| add_phrases(child, phrases)),
    }
}
