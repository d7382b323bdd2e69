//! Text and lists of words, in all their languages.

use super::checker::{Checker, Given, Setting, help_to_remove};
use super::emphasis::with_emphasis;
use crate::diagnostic::{Code, Help, Problem, closest, listed};
use crate::format::model::{TextEntry, Words, WrittenText};
use crate::format::{List, Node, Slot, Str, Strings, Table, duplicate_key};
use crate::lang::PACKS;
use crate::lang::catalogue::Message;
use crate::world::logic::Text;
use crate::world::{Edition, Language, Phrase};

impl<'d> Checker<'d> {
    #[inline]
    pub(super) fn text(&mut self, key: Given<'d, WrittenText<'d>>) -> Text {
        key.map_or(Text::Empty, |text| self.wording(text, None))
    }

    /// Text that may be a replacement for one of the engine's messages.
    pub(super) fn wording(
        &mut self,
        text: Slot<'d, WrittenText<'d>>,
        message: Option<&Message>,
    ) -> Text {
        let written = self.read(text);
        self.written_text(text.node, written, message)
    }

    pub(super) fn written_text(
        &mut self,
        node: Node<'d>,
        written: Option<WrittenText<'d>>,
        message: Option<&Message>,
    ) -> Text {
        match written {
            None => Text::Empty,
            Some(WrittenText::Plain(string)) => self.template(string, message),
            Some(WrittenText::Rotating(keys)) => self.rotation(&keys.0, message),
            Some(WrittenText::ByLanguage(table)) => self.translations(node, table, message),
            Some(WrittenText::Varying(entries)) => self.variants(entries, message),
        }
    }

    fn template(&mut self, string: Str<'d>, message: Option<&Message>) -> Text {
        let text = if string.text.is_empty() {
            Text::Empty
        } else if string.text.contains('{') || string.text.contains('}') {
            self.parse(string, Code::BadPlaceholder, |parser, _| {
                parser.template(message)
            })
            .unwrap_or_default()
        } else {
            Text::Plain(string.text.into())
        };
        match self.edition > Edition::One && string.text.contains('*') {
            true => with_emphasis(text),
            false => text,
        }
    }

    fn translations(
        &mut self,
        node: Node<'d>,
        table: Table<'d, WrittenText<'d>>,
        message: Option<&Message>,
    ) -> Text {
        if node.get("text").is_some() || node.children().next().is_none() {
            let problem = Problem::new(
                Code::WrongType,
                node.span(),
                "text in a table needs a string for each language",
            );
            self.report(problem.help("write the keys as `en` and `cs`; entries with `if` and `text` go in a list, between `[` and `]`"));
            return Text::Empty;
        }
        let errors = self.problems.errors();
        let mut has_stray = false;
        let mut entries = Vec::with_capacity(self.languages.len());
        for entry in table.iter() {
            let Some(language) = self.language_key(entry.node, message.is_some()) else {
                continue;
            };
            let is_listed = self.languages.contains(&language);
            has_stray |= !is_listed;
            if is_listed && entries.iter().any(|(other, _)| *other == language) {
                self.report(duplicate_key(
                    entry.node.key(),
                    entry.node.key_span(),
                    None,
                    entry.node.removal(),
                ));
            }
            entries.push((language, self.wording(entry, message)));
        }
        let position =
            |language: &Language| entries.iter().position(|(other, _)| other == language);
        let fallback = self.languages.iter().find_map(position).unwrap_or(0);
        // The engine has its own wording for a message, and a stray code is probably the missing one.
        if message.is_none()
            && !has_stray
            && entries.len() < self.languages.len()
            && self.problems.errors() == errors
        {
            let missing = self
                .languages
                .iter()
                .filter(|language| position(language).is_none());
            let text = format!(
                "this text has no translation into {}",
                listed(missing.map(Language::code), "or")
            );
            let help = format!(
                "add one, or write a plain string that serves every language; until then `{}` is shown",
                entries[fallback].0
            );
            self.report(Problem::new(Code::MissingTranslation, node.key_span(), text).help(help));
        }
        if entries.is_empty() {
            return Text::Empty;
        }
        entries.swap(0, fallback);
        Text::ByLanguage(entries.into())
    }

    /// The language that an entry's key names. Words for the engine may be in its languages too.
    pub(super) fn language_key(
        &mut self,
        entry: Node<'d>,
        is_for_engine: bool,
    ) -> Option<Language> {
        let language = self.language(entry.key(), entry.key_span(), Code::UnknownKey)?;
        let is_spoken = is_for_engine && PACKS.iter().any(|pack| pack.language == language);
        if !is_spoken && !self.languages.is_empty() && !self.languages.contains(&language) {
            let meant =
                closest(entry.key(), self.languages.iter().map(Language::code)).map(Help::meant);
            let addition = self.problems.search(Code::UnlistedLanguage, || {
                match self.root.get("languages") {
                    Some(_) => self.root.listing("languages", language.code()),
                    None => self
                        .root
                        .setting("languages", &format!("[\"en\", \"{language}\"]")),
                }
            });
            let problem = Problem::new(
                Code::UnlistedLanguage,
                entry.key_span(),
                format!("`{language}` is not one of the world's `languages`"),
            );
            self.report(
                problem
                    .help(
                        Help::new("add it to `languages` at the top of the main file")
                            .making(addition),
                    )
                    .help_if(meant),
            );
        }
        Some(language)
    }

    fn variants(&mut self, entries: List<'d, TextEntry<'d>>, message: Option<&Message>) -> Text {
        let mut variants = Vec::new();
        let mut catch_all: Option<Node<'d>> = None;
        let mut is_warned = false;
        for entry in entries.iter() {
            let (is_conditional, variant) = match self.read(entry) {
                None => continue,
                Some(TextEntry::Plain(string)) => (false, (None, self.template(string, message))),
                Some(TextEntry::Conditional(keys)) => {
                    let text = keys
                        .text
                        .map_or(Text::Empty, |text| self.wording(text, message));
                    (
                        entry.node.children().count() > 1,
                        (self.condition(keys.condition, Setting::Other), text),
                    )
                }
            };
            if let Some(earlier) = catch_all.filter(|_| !is_warned) {
                is_warned = true;
                let problem = Problem::new(
                    Code::NoEffect,
                    entry.node.span(),
                    "this entry is never used",
                );
                self.report(problem.related(earlier.span(), "this one always holds").help("only the first entry that holds is used, so put the one without `if` last"));
            }
            catch_all = catch_all.or((!is_conditional).then_some(entry.node));
            variants.push(variant);
        }
        if variants.is_empty() {
            Text::Empty
        } else {
            Text::Varying(variants.into())
        }
    }

    /// The aliases of a thing, or with `is_for_engine` the words of a verb.
    pub(super) fn words(&mut self, key: Given<'d, Words<'d>>, is_for_engine: bool) -> Vec<Phrase> {
        let mut phrases = Vec::new();
        match self.read(key) {
            None => {}
            Some(Words::Shared(strings)) => self.add_phrases(strings, None, &mut phrases),
            Some(Words::ByLanguage(table)) => {
                for entry in table.iter() {
                    if let (Some(language), Some(strings)) = (
                        self.language_key(entry.node, is_for_engine),
                        self.read(entry),
                    ) {
                        self.add_phrases(strings, Some(language), &mut phrases);
                    }
                }
            }
        }
        phrases
    }

    pub(super) fn add_phrases(
        &mut self,
        strings: Strings<'d>,
        language: Option<Language>,
        phrases: &mut Vec<Phrase>,
    ) {
        for string in strings.iter() {
            match self.read(string) {
                Some(blank) if blank.text.trim().is_empty() => {
                    self.report(
                        Problem::new(
                            Code::NoEffect,
                            blank.node.span(),
                            "an empty word cannot be typed",
                        )
                        .help(help_to_remove("remove it", blank.node)),
                    );
                }
                string => phrases.extend(string.map(|string| Phrase {
                    language,
                    text: string.text.trim().into(),
                })),
            }
        }
    }
}
