//! The keys that a world of any kind has.

use std::collections::BTreeMap;

use super::checker::{Checker, Given, help_to_remove};
use super::names::sort;
use crate::diagnostic::{Code, Help, Problem, Quoted, Span, listed};
use crate::format::model::{AboutKeys, MessageKeys};
use crate::format::{Node, Strings, duplicate_key};
use crate::lang::PACKS;
use crate::lang::{catalogue, fold};
use crate::world::logic::Text;
use crate::world::{About, Language};

/// More than any world has, and few enough to search for every text.
pub(super) const MOST_LANGUAGES: usize = 200;

impl<'d> Checker<'d> {
    /// Reads the keys that the checks of all the others depend on.
    pub(super) fn settle(&mut self, keys: &AboutKeys<'d>) {
        let allowed = self.allow(keys.allow);
        self.problems.silence(allowed);
        let errors = self.problems.errors();
        self.languages = self.listed_languages(keys.languages);
        if self.problems.errors() > errors
            || (keys.languages.is_none() && self.problems.may_have_lost("languages"))
        {
            self.languages.clear();
        }
    }

    fn listed_languages(&mut self, key: Given<'d, Strings<'d>>) -> Vec<Language> {
        let Some(list) = key else {
            return vec![Language::ENGLISH];
        };
        let errors = self.problems.errors();
        let codes = self.strings(list);
        if codes.len() > MOST_LANGUAGES || (codes.is_empty() && self.problems.errors() == errors) {
            let message = format!("`languages` must hold from 1 to {MOST_LANGUAGES} codes");
            self.report(
                Problem::new(Code::InvalidValue, list.node.span(), message)
                    .help("list the languages of the world's text, as in `[\"en\", \"cs\"]`"),
            );
            return Vec::new();
        }
        let mut languages = Vec::new();
        for code in codes {
            match self.language(code.text, code.span(), Code::InvalidValue) {
                Some(language) if languages.contains(&language) => {
                    self.report(
                        Problem::new(
                            Code::NoEffect,
                            code.span(),
                            format!("`{language}` is listed twice"),
                        )
                        .help(help_to_remove("remove one of the two", code.node)),
                    );
                }
                Some(language) if language.code() == "cz" => {
                    let problem = Problem::new(
                        Code::NoEffect,
                        code.span(),
                        "`cz` does not make the game speak Czech",
                    );
                    self.report(
                        problem.help(
                            Help::new("did you mean `cs`? `cz` is the country, not the language")
                                .replacing("cs"),
                        ),
                    );
                    languages.push(language);
                }
                language => languages.extend(language),
            }
        }
        languages
    }

    pub(super) fn language(&mut self, text: &str, span: Span, code: Code) -> Option<Language> {
        let language = Language::parse(text);
        if language.is_none() {
            let message = format!("{} is not the code of a language", Quoted(text));
            let help = match text.contains(',') {
                true => "give each code a string of its own, as in `[\"en\", \"cs\"]`",
                false => "use a code such as `en`, `cs` or `pt-br`",
            };
            self.report(Problem::new(code, span, message).help(help));
        }
        language
    }

    /// The id is left empty if the file gives none.
    pub(super) fn about(&mut self, keys: &AboutKeys<'d>, wording: &MessageKeys<'d>) -> About {
        self.owner = None;
        let id = self.read(keys.id);
        if let Some(blank) = id.filter(|id| id.text.trim().is_empty()) {
            self.report(
                Problem::new(Code::InvalidValue, blank.span(), "`id` is empty")
                    .help("give the world a short name, or leave `id` out"),
            );
        }
        About {
            register: crate::lang::Register::Format1,
            id: id.map(|id| id.text.to_owned()).unwrap_or_default(),
            has_id: id.is_some(),
            file_stem: String::new(),
            title: self.text(keys.title),
            author: self.text(keys.author),
            intro: self.text(keys.intro),
            messages: self.messages(wording),
            languages: self.languages.clone(),
            overrides: Vec::new(),
        }
    }

    fn messages(&mut self, keys: &MessageKeys<'d>) -> BTreeMap<&'static str, Text> {
        let mut messages = BTreeMap::new();
        let mut places = BTreeMap::new();
        for entry in self
            .read(keys.messages)
            .into_iter()
            .flat_map(|table| table.iter())
        {
            let (key, span) = (entry.node.key(), entry.node.key_span());
            let Some(message) = catalogue::all().find(|message| message.key == key) else {
                let message = format!("the engine has no message {}", Quoted(key));
                let help = self
                    .problems
                    .search(Code::UnknownKey, || message_help(entry.node));
                let problem = Problem::new(Code::UnknownKey, span, message)
                    .help("a key looks like `no_exit`, and the manual's page on messages lists them all")
                    .help_if(help);
                self.report(problem.unknown(key, sort::MESSAGE));
                continue;
            };
            if let Some(first) = places.insert(key, span) {
                self.report(duplicate_key(key, span, Some(first), entry.node.removal()));
            }
            messages.insert(message.key, self.wording(entry, Some(message)));
        }
        messages
    }
}

/// For an entry of `messages` that is named after a language, or after a part of a key or a wording.
fn message_help(entry: Node<'_>) -> Option<Help> {
    const MOST_LISTED: usize = 6;
    let is_message = |inner: Node<'_>| catalogue::all().any(|message| message.key == inner.key());
    if entry.children().next().is_some_and(is_message) {
        return Some("the message's key comes first, and its languages go inside it".into());
    }
    let sought = fold(entry.key());
    let mut keys = Vec::new();
    for message in catalogue::all().filter(|_| sought.len() > 2) {
        let mut texts = PACKS
            .iter()
            .map(|pack| message.wording(pack))
            .chain([message.key]);
        if message.key.split('_').any(|word| word == sought) {
            keys.push((0, message.key));
        } else if texts.any(|text| fold(text).contains(&*sought)) {
            keys.push((1, message.key));
        }
    }
    keys.sort_by_key(|&(rank, _)| rank);
    let keys = keys.iter().take(MOST_LISTED).map(|&(_, key)| key);
    let help = Help::new(format!("did you mean {}?", listed(keys.clone(), "or")));
    (keys.len() > 0).then(|| keys.fold(help, Help::replacing))
}
