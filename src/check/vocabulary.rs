//! `[verbs]` and `[words]`.

use super::checker::{Checker, help_to_remove};
use crate::format::model::{SectionKeys, VerbKeys};
use crate::format::{Slot, Table};
use crate::lang::fold;
use crate::world::{Meaning, OwnVerb, Particle, Phrase, Request, Verb, Vocabulary};

impl<'d> Checker<'d> {
    pub(super) fn vocabulary(&mut self, keys: &SectionKeys<'d>) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        for verb in self.read(keys.verbs).into_iter().flat_map(Table::iter) {
            self.verb(verb, &mut vocabulary);
        }
        for table in self.read(keys.words).into_iter().flat_map(Table::iter) {
            let language = self.language_key(table.node, true);
            for (meaning, key) in self.read(table).unwrap_or_default().by_meaning() {
                let mut phrases = Vec::new();
                if let Some(strings) = self.read(key) {
                    self.add_phrases(strings, language, &mut phrases);
                }
                if matches!(
                    meaning,
                    Meaning::Particle(Particle::Preposition | Particle::Ignored)
                ) {
                    self.lexicon
                        .ignored
                        .extend(phrases.iter().map(|phrase| fold(&phrase.text).into_owned()));
                }
                vocabulary
                    .words
                    .extend(phrases.into_iter().map(|phrase| (meaning, phrase)));
            }
        }
        vocabulary
    }

    fn verb(&mut self, entry: Slot<'d, VerbKeys<'d>>, vocabulary: &mut Vocabulary) {
        let id = entry.node.key();
        let keys = self.read(entry).unwrap_or_default();
        let mut phrases = self.words(keys.words, true);
        let (default, hidden) = (self.text(keys.default), self.flag(keys.hidden));
        let request = Request::ALL
            .iter()
            .find(|(_, name)| *name == id)
            .map(|(request, _)| Meaning::Request(*request));
        let meaning = if let Some(built_in) = Verb::built_in(id).map(Meaning::Verb).or(request) {
            self.no_effect(
                keys.default,
                "on one of the engine's own commands",
                "change its replies in `messages`, or with a rule",
            );
            self.no_effect(
                keys.hidden,
                "on one of the engine's own commands",
                help_to_remove("remove it", keys.hidden.map(|key| key.node)),
            );
            built_in
        } else {
            self.check_spelling(entry.node);
            // Several files may each add words to one verb.
            let verb = *self.lexicon.verbs.entry(id).or_insert_with(|| {
                if phrases.is_empty() {
                    phrases.push(Phrase {
                        language: None,
                        text: id.replace('_', " ").into(),
                    });
                }
                vocabulary.verbs.push(OwnVerb {
                    id: id.into(),
                    default: Default::default(),
                    hidden: false,
                })
            });
            vocabulary.verbs[verb].hidden |= hidden;
            if vocabulary.verbs[verb].default.is_empty() {
                vocabulary.verbs[verb].default = default;
            } else {
                self.no_effect(
                    keys.default,
                    "since an earlier file gives this verb one",
                    help_to_remove("keep one of the two", keys.default.map(|key| key.node)),
                );
            }
            Meaning::Verb(Verb::Own(verb))
        };
        if request.is_none() {
            let words = phrases.iter().map(|phrase| (fold(&phrase.text).into(), id));
            self.lexicon.verb_words.extend(words);
        }
        vocabulary
            .words
            .extend(phrases.into_iter().map(|phrase| (meaning, phrase)));
    }
}
