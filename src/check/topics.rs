//! What characters can be asked about.

use super::checker::{Checker, Given};
use crate::diagnostic::{Code, Problem};
use crate::format::model::TopicKeys;
use crate::format::{Node, Table};
use crate::world::*;

/// The id of each topic's rule repeats its character's.
pub(super) const LONGEST_ID: usize = 200;

/// The rule of each topic, with where it is written. They follow the file's own rules.
pub(super) type TopicRules<'d> = Vec<(Node<'d>, Rule)>;

impl<'d> Checker<'d> {
    pub(super) fn topics(
        &mut self,
        key: Given<'d, Table<'d, TopicKeys<'d>>>,
        character: ThingId,
        rules: &mut TopicRules<'d>,
    ) -> Box<[Topic]> {
        let character = self.nodes.things[character];
        if character.key().len() > LONGEST_ID {
            let message =
                format!("the id of a character is longer than the limit of {LONGEST_ID} bytes");
            let problem = Problem::new(Code::InvalidId, character.key_span(), message);
            self.report(problem.help("choose a shorter one, and keep the long one as its `name`"));
            return Box::default();
        }
        let mut topics = Vec::new();
        for entry in self.read(key).into_iter().flat_map(Table::iter) {
            let name = entry.node.key();
            let keys = self
                .mapping(|checker| checker.read(entry))
                .unwrap_or_default();
            self.owner = Some(if keys.response.allow.is_some() {
                entry.node
            } else {
                character
            });
            topics.push(Topic {
                about: self.subject(name),
                name: self.text(keys.name),
                aliases: self.words(keys.aliases, false).into(),
                hidden: self.flag(keys.hidden),
                rule: RuleId::new(self.nodes.rules.len() + rules.len()),
            });
            let id = format!("{}.{name}", character.key());
            rules.push((
                entry.node,
                self.response(id.into(), Timing::Topic, &keys.response),
            ));
        }
        self.owner = Some(character);
        topics.into()
    }

    /// What the topic with this key is about.
    fn subject(&mut self, key: &'d str) -> Noun {
        if let Some(thing) = self.ids.get(key).and_then(|meant| meant.entity?.thing()) {
            return Noun::Thing(thing);
        }
        let subject = self.lexicon.subjects.entry(key);
        Noun::Subject(*subject.or_insert_with(|| self.subjects.push(key.into())))
    }
}
