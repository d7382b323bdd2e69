//! What could be written at a cursor.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Analysis, Cursor, Surroundings, alone};
use crate::api::{Index, Symbol, json};
use crate::diagnostic::Code;
use crate::format::{Node, Part, Shape, Syntax, Value};
use crate::lang::{Language, PACKS, catalogue};
use crate::world::Compass;

/// Stands in for the word at the cursor, so that the checker meets a name there.
const STAND_IN: &str = "qzxjw";

#[derive(Debug, Default, Serialize)]
pub(crate) struct Completions {
    /// What each item replaces, on the cursor's line.
    pub(crate) columns: Range<usize>,
    /// The likeliest first. They are not filtered by what has been typed.
    pub(crate) items: Vec<Completion>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Completion {
    pub(crate) label: String,
    /// The label, with the quotes and the sign that its place needs.
    pub(crate) text: String,
    /// That of a [`Symbol`], or `key`, `keyword` or `file`.
    pub(crate) sort: &'static str,
    pub(crate) description: Option<&'static str>,
}

fn item(label: &str, sort: &'static str) -> Completion {
    Completion {
        label: label.to_owned(),
        text: label.to_owned(),
        sort,
        description: None,
    }
}

fn keywords<'a>(words: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Completion> {
    words.into_iter().map(|word| item(word, "keyword"))
}

impl Analysis {
    pub(crate) fn completions(&self, cursor: Cursor<'_>) -> Completions {
        let Some(around) = self.surroundings(cursor) else {
            return Completions::default();
        };
        let (text, word) = (&around.text, word_at(&around));
        let mut items = match around.spot.part {
            Part::Value => self.values(&around, cursor, word.clone()),
            Part::Key | Part::MapKey | Part::Header => self.keys(&around),
        };
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(item.label.clone()));
        let line = text[..word.start]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let column = |offset| text[line..offset].chars().count() + 1;
        Completions {
            columns: column(word.start)..column(word.end),
            items,
        }
    }

    fn keys(&self, around: &Surroundings) -> Vec<Completion> {
        let Surroundings { spot, syntax, .. } = around;
        let typed = &around.text[spot.word.clone()];
        let table = around.document.root().and_then(|root| spot.node(root));
        let is_given = |key: &str| key != typed && table.and_then(|it| it.get(key)).is_some();
        let is_table = |shape: &Shape| matches!(shape, Shape::Table(_) | Shape::Record(_));
        let after = around.text[spot.word.end..].trim_start_matches(' ');
        let wants_sign = !spot.is_quoted && !after.starts_with(['=', ':', '.']);
        let mut items = Vec::new();
        let mut offer = |mut item: Completion, value: fn() -> Shape| {
            let value = value().alternatives();
            let (may_be_table, is_table) = (value.iter().any(is_table), value.iter().all(is_table));
            let needs_quotes =
                spot.part == Part::MapKey || (*syntax == Syntax::Toml && !item.text.is_ascii());
            if needs_quotes && !spot.is_quoted {
                item.text = json::to_string(&item.text);
            }
            item.text += match (spot.part, syntax) {
                (Part::Header, _) if may_be_table => "",
                (Part::Header, _) => return,
                // TOML adds to a table by a further dotted key.
                _ if is_given(&item.label) && !(is_table && *syntax == Syntax::Toml) => return,
                (_, Syntax::Ron) if wants_sign => ": ",
                (_, Syntax::Toml) if wants_sign && !is_table => " = ",
                _ => "",
            };
            items.push(item);
        };
        for shape in &around.expected.shapes {
            match shape {
                Shape::Record(record) => {
                    for key in &record.keys {
                        let mut item = item(key.spellings[0], "key");
                        item.description = Some(key.description.trim());
                        offer(item, key.shape);
                    }
                }
                Shape::Table(entry) => {
                    let own = table.filter(|_| spot.part == Part::Header).into_iter();
                    let own = own.flat_map(Node::children).filter(|it| it.key() != typed);
                    let own = own.map(|entry| item(entry.key(), "key"));
                    (own.chain(self.names_of_entries(around))).for_each(|name| offer(name, *entry));
                }
                _ => {}
            }
        }
        items
    }

    /// For a table whose keys the author chooses.
    fn names_of_entries(&self, around: &Surroundings) -> Vec<Completion> {
        let symbols = |fits: fn(&Symbol) -> bool| {
            let fitting = self
                .index()
                .symbols
                .iter()
                .filter(move |symbol| fits(symbol));
            fitting
                .map(|symbol| item(&symbol.name, symbol.sort))
                .collect()
        };
        match around.key() {
            "exits" => keywords(Compass::ALL.map(Compass::id)).collect(),
            "has" => symbols(Symbol::is_property),
            "topics" => symbols(Symbol::is_thing),
            "messages" => Vec::from_iter(catalogue::all().map(|message| Completion {
                description: Some(message.wording(Language::ENGLISH.pack())),
                ..item(message.key, "key")
            })),
            // A table that may stand in the place of a plain value is one by language.
            key if key == "words" || around.expected.shapes.len() > 1 => self.languages(),
            _ => Vec::new(),
        }
    }

    fn languages(&self) -> Vec<Completion> {
        let main = alone(&self.main, self.text(&self.main));
        let Some(listed) = main.root().and_then(|root| root.get("languages")) else {
            return keywords([Language::ENGLISH.code()]).collect();
        };
        let codes = listed
            .children()
            .chain([listed])
            .filter_map(|code| match code.value() {
                Value::String(code) => Some(code),
                _ => None,
            });
        keywords(codes).collect()
    }

    fn values(
        &self,
        around: &Surroundings,
        cursor: Cursor<'_>,
        word: Range<usize>,
    ) -> Vec<Completion> {
        let (mut strings, mut flags) = (Vec::new(), Vec::new());
        for shape in &around.expected.shapes {
            match shape {
                Shape::Flag if !around.spot.is_quoted => flags.extend(keywords(["true", "false"])),
                Shape::Choice(words) => strings.extend(keywords(words.iter().copied())),
                Shape::String => strings.extend(self.strings(around, cursor, word.clone())),
                _ => {}
            }
        }
        for item in strings.iter_mut().filter(|_| !around.spot.is_quoted) {
            item.text = json::to_string(&item.label);
        }
        flags.into_iter().chain(strings).collect()
    }

    fn strings(
        &self,
        around: &Surroundings,
        cursor: Cursor<'_>,
        word: Range<usize>,
    ) -> Vec<Completion> {
        let before = &around.text[around.spot.word.start..word.start];
        let words: Vec<_> = match (around.key(), before.trim()) {
            ("include", _) => return self.files_beside(cursor.file, before),
            ("allow", _) => return keywords(Code::warnings().map(Code::name)).collect(),
            ("languages", _) => {
                return Vec::from_iter(
                    PACKS
                        .iter()
                        .map(|pack| item(pack.language.code(), "keyword")),
                );
            }
            ("ending", "") | ("do", "end") => keywords(["win", "lose"]).collect(),
            ("do", "") => keywords(Index::effect_words()).collect(),
            _ => Vec::new(),
        };
        let quote = if around.spot.is_quoted { "" } else { "\"" };
        let (start, end) = (&around.text[..word.start], &around.text[word.end..]);
        let text = [start, quote, STAND_IN, quote, end].concat();
        let Some(source) = self.with_texts(BTreeMap::from([(cursor.file.to_owned(), text)])) else {
            return words;
        };
        let index = source.index();
        // The mention that ends where `text` does.
        let mention_after = |text: &str, more: usize| {
            let column = text.chars().rev().take_while(|&each| each != '\n').count() + 1;
            index.mention_at(cursor.file, text.matches('\n').count() + 1, column + more)
        };
        let subject = start.trim_end();
        let subject = subject
            .strip_suffix(" not")
            .unwrap_or(subject)
            .strip_suffix(" is");
        let is_test = !before.starts_with("now ")
            && subject
                .is_some_and(|it| it.ends_with(Index::is_in_id) && mention_after(it, 0).is_some());
        let states = keywords(index.states().filter(|_| is_test));
        let mention = mention_after(start, quote.len() + 1).into_iter();
        let names = mention.flat_map(|mention| index.fitting(mention));
        // Of the engine's own properties, an effect can change only `on`.
        let is_setting = before.starts_with("now ") && subject.is_some();
        let names = names.filter(|&(name, sort)| !is_setting || sort != "keyword" || name == "on");
        let names = names.map(|(name, sort)| item(name, sort));
        words.into_iter().chain(states).chain(names).collect()
    }

    /// `typed` is the start of a path, up to its last slash.
    fn files_beside(&self, file: &str, typed: &str) -> Vec<Completion> {
        let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
        let folder = format!("{folder}{typed}");
        let mut names = (self.folder.list(folder.trim_end_matches('/'))).unwrap_or_default();
        names.sort();
        names.retain(|name| {
            let is_folder = !name.contains('.');
            (is_folder || Syntax::of(name).is_some()) && !self.has_file(&format!("{folder}{name}"))
        });
        names.iter().map(|name| item(name, "file")).collect()
    }
}

/// The word around the cursor that a completion replaces.
fn word_at(around: &Surroundings) -> Range<usize> {
    let (whole, offset) = (around.spot.word.clone(), around.offset);
    let is_in_word = |each: char| match around.key() {
        "include" => Index::is_in_id(each) || "-. ".contains(each),
        "allow" | "languages" => Index::is_in_id(each) || each == '-',
        _ => Index::is_in_id(each),
    };
    let before = around.text[whole.start..offset].trim_end_matches(is_in_word);
    let after = around.text[offset..whole.end].trim_start_matches(is_in_word);
    whole.start + before.len()..whole.end - after.len()
}
