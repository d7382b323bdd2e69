//! The keys that a world of any kind has.

use std::collections::BTreeMap;

use super::checker::{Checker, Given};
use super::names::sort;
use crate::diagnostic::{Code, Problem, Quoted, Span};
use crate::format::model::{AboutKeys, MessageKeys};
use crate::format::{Strings, duplicate_key};
use crate::logic::Text;
use crate::text::catalogue;
use crate::world::{About, Language};

/// More than any world has, and few enough to search for every text.
const MOST_LANGUAGES: usize = 200;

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
                        .help("remove one of the two"),
                    );
                }
                Some(language) if language.code() == "cz" => {
                    let problem = Problem::new(
                        Code::NoEffect,
                        code.span(),
                        "`cz` does not make the game speak Czech",
                    );
                    self.report(
                        problem.help("did you mean `cs`? `cz` is the country, not the language"),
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
            self.report(
                Problem::new(code, span, message).help("use a code such as `en`, `cs` or `pt-br`"),
            );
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
            id: id.map(|id| id.text.to_owned()).unwrap_or_default(),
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
                let problem = Problem::new(
                    Code::UnknownKey,
                    span,
                    format!("the engine has no message {}", Quoted(key)),
                );
                self.report(
                    problem
                        .help("docs/messages.md lists the keys")
                        .unknown(key, sort::MESSAGE),
                );
                continue;
            };
            if let Some(first) = places.insert(key, span) {
                self.report(duplicate_key(key, span, Some(first)));
            }
            messages.insert(message.key, self.wording(entry, Some(message)));
        }
        messages
    }
}
