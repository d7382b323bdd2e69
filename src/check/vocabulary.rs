//! `[verbs]` and `[words]`.

use super::checker::{Checker, Given, help_to_remove};
use super::parse::Token;
use crate::diagnostic::{Code, Problem};
use crate::format::model::{SectionKeys, TwoWordKeys, VerbKeys};
use crate::format::{Node, Slot, Table, Value};
use crate::lang::fold;
use crate::world::{
    Edition, Meaning, OwnVerb, Particle, Phrase, Request, Takes, TwoWords, Verb, Vocabulary,
};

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

    pub(super) fn two_words(
        &mut self,
        key: Given<'d, TwoWordKeys<'d>>,
        vocabulary: &Vocabulary,
    ) -> Option<TwoWords> {
        let key = self.since_2(key);
        let keys = self.read(key)?;
        let mut two_words = TwoWords::new(
            self.number(keys.letters, u32::MAX) as usize,
            &vocabulary.words,
        );
        for noun in self.read(keys.nouns).into_iter().flat_map(Table::iter) {
            let mut synonyms = Vec::new();
            if let Some(strings) = self.read(noun) {
                self.add_phrases(strings, None, &mut synonyms);
            }
            two_words.add_noun(noun.node.key(), synonyms.iter().map(|word| &*word.text));
        }
        Some(two_words)
    }

    fn verb(&mut self, entry: Slot<'d, VerbKeys<'d>>, vocabulary: &mut Vocabulary) {
        let id = entry.node.key();
        let keys = self.read(entry).unwrap_or_default();
        let mut phrases = self.words(keys.words, true);
        let request = self.request(id, &keys).map(Meaning::Request);
        let meaning = if let Some(built_in) = Verb::built_in(id).map(Meaning::Verb).or(request) {
            self.only_words(&keys);
            built_in
        } else {
            self.check_spelling(entry.node);
            let stock = Verb::of_library(id, self.edition);
            // Several files may each add words to one verb.
            let verb = *self.lexicon.verbs.entry(id).or_insert_with(|| {
                if phrases.is_empty() {
                    phrases.push(Phrase {
                        language: None,
                        text: id.replace('_', " ").into(),
                    });
                }
                stock.unwrap_or_else(|| Verb::Own(vocabulary.verbs.push(OwnVerb::default())))
            });
            let declared = match verb {
                Verb::Own(verb) => &mut vocabulary.verbs[verb],
                Verb::Library(position) => vocabulary.amended.entry(position).or_default(),
                Verb::BuiltIn(_) | Verb::Choose(_) | Verb::Order(..) => return,
            };
            declared.id = id.into();
            self.amend(declared, &keys);
            self.lexicon
                .takes
                .extend(declared.takes.map(|takes| (verb, takes)));
            Meaning::Verb(verb)
        };
        let free = self.since_2(keys.free);
        match (self.flag(free), meaning) {
            (false, _) => {}
            (true, Meaning::Verb(verb)) => _ = vocabulary.free.insert(verb),
            (true, _) => {
                let help = help_to_remove("remove it", free.map(|key| key.node));
                self.no_effect(free, "on a command that never takes a turn", help);
            }
        }
        if request.is_none() {
            let words = phrases.iter().map(|phrase| (fold(&phrase.text).into(), id));
            self.lexicon.verb_words.extend(words);
        }
        vocabulary
            .words
            .extend(phrases.into_iter().map(|phrase| (meaning, phrase)));
    }

    /// The command with this id. One that format 2 added yields to a verb of the world's own,
    /// which is one that has a reply or a rule.
    fn request(&self, id: &str, keys: &VerbKeys<'d>) -> Option<Request> {
        let starts_with_id = |node: Node<'_>| matches!(node.value(), Value::String(text) if Token::first(text, 0).text == id);
        let has_rule = || {
            let rules = self.nodes.rules.values();
            let lists =
                rules.flat_map(|rule| ["instead", "after", "except"].map(|key| rule.get(key)));
            (lists.flatten())
                .any(|list| starts_with_id(list) || list.children().any(starts_with_id))
        };
        let added =
            || Request::named(id, self.edition).filter(|_| keys.default.is_none() && !has_rule());
        Request::named(id, Edition::One).or_else(added)
    }

    fn only_words(&mut self, keys: &VerbKeys<'d>) {
        let reason = "on one of the engine's own commands";
        for reply in [keys.default, keys.alone] {
            self.text(reply);
            let help = "change its replies in `messages`, or with a rule";
            self.no_effect(reply, reason, help);
        }
        let help = help_to_remove("remove it", keys.takes.map(|key| key.node));
        self.no_effect(keys.takes, reason, help);
        for key in [keys.hidden, keys.remote] {
            self.flag(key);
            let help = help_to_remove("remove it", key.map(|key| key.node));
            self.no_effect(key, reason, help);
        }
    }

    fn takes(&mut self, keys: &VerbKeys<'d>) -> Option<[Takes; 2]> {
        let key = self.since_2(keys.takes);
        let mut takes = [Takes::NONE; 2];
        for (place, kind) in self.read(key)?.iter().enumerate() {
            let Some(place) = takes.get_mut(place) else {
                let message = "a verb takes at most two nouns";
                let problem = Problem::new(Code::InvalidValue, kind.node.span(), message);
                self.report(problem.help(help_to_remove("remove this one", kind.node)));
                break;
            };
            *place = self.read(kind).unwrap_or(Takes::THING.and(Takes::VALUE));
        }
        Some(takes)
    }

    fn amend(&mut self, verb: &mut OwnVerb, keys: &VerbKeys<'d>) {
        verb.hidden |= self.flag(keys.hidden);
        verb.remote |= self.new_flag(keys.remote);
        verb.takes = self.takes(keys).or(verb.takes);
        let alone = self.since_2(keys.alone);
        for (reply, key) in [(&mut verb.default, keys.default), (&mut verb.alone, alone)] {
            let text = self.text(key);
            if reply.is_empty() {
                *reply = text;
            } else {
                self.no_effect(
                    key,
                    "since an earlier file gives this verb one",
                    help_to_remove("keep one of the two", key.map(|key| key.node)),
                );
            }
        }
    }
}
