//! RON into the tree.
//!
//! The `ron` crate parses, but tells no positions. So a cursor follows it through the text, a token
//! at a time, and each node takes its span from that.

mod damage;
mod salvage;

use std::fmt;

use ron::extensions::Extensions;
use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::changes::with_separators;
use super::strings::{is_blank_character, literal_length, skip_blanks, starts_literal};
use super::tree::{Chars, Children, Content, Key, NodeId, Tree};
use super::{DEEPEST_NESTING, Syntax, duplicate_key, too_deep, too_many_values};
use crate::diagnostic::{Code, Problem, Problems, Span};
use damage::Halt;
pub(super) use salvage::salvage;

/// The parser stops at its first error, so each slip that can be mended costs another pass.
const MOST_BYTES_READ_AGAIN: usize = 4 << 20;

/// Reads `text`, which stands at `file`.
pub(super) fn read(
    text: &str,
    file: Span,
    tree: &mut Tree,
    problems: &mut Problems,
) -> Option<NodeId> {
    let mut text = std::borrow::Cow::Borrowed(text);
    for _ in 0..=(MOST_BYTES_READ_AGAIN / text.len().max(1)).min(100) {
        let mut reader = Reader {
            text: &text,
            file,
            tree,
            at: 0,
            last_string: 0..0,
            open: Vec::new(),
            unwraps_some: false,
            borrows_bracket: false,
            refusal: None,
            duplicates: Vec::new(),
        };
        let (problem, repair) = match reader.document() {
            Ok(root) => {
                for &(id, first) in &reader.duplicates {
                    let [span, first] = [id, first].map(|id| reader.tree[id].key.span);
                    let entry = span.through(reader.tree[id].span);
                    let entry =
                        (entry.start - file.start) as usize..(entry.end - file.start) as usize;
                    // The span of a string in `Some( )` may leave the brackets out.
                    let is_whole = !text[entry.clone()].contains("Some");
                    let removal =
                        is_whole.then(|| (file.part(with_separators(&text, entry)), String::new()));
                    problems.push(duplicate_key(reader.key_of(id), span, Some(first), removal));
                }
                return Some(root);
            }
            Err(halt) => match reader.refusal {
                Some(problem) => (problem, None),
                None => damage::explain(&text, file, &halt),
            },
        };
        problems.push(problem);
        let (at, replacement) = repair?;
        text.to_mut().replace_range(at..=at, replacement);
    }
    None
}

struct Reader<'a> {
    text: &'a str,
    file: Span,
    tree: &'a mut Tree,
    /// The end of the last token that was read.
    at: usize,
    last_string: std::ops::Range<usize>,
    /// Where each bracket that is still open stands.
    open: Vec<usize>,
    /// Whether the file enables `unwrap_variant_newtypes`, which writes `Some((a: 1))` as `Some(a: 1)`.
    unwraps_some: bool,
    /// Whether the table or list that comes next has only the brackets of its `Some`.
    borrows_bracket: bool,
    /// Why we stopped the parser, if it was we who did.
    refusal: Option<Problem>,
    /// Each entry that repeats a key, with the first that has it.
    duplicates: Vec<(NodeId, NodeId)>,
}

impl<'a> Reader<'a> {
    fn document(&mut self) -> Result<NodeId, Box<Halt>> {
        let options = ron::Options::default().without_recursion_limit();
        let (result, offset) = match ron::Deserializer::from_str_with_options(self.text, &options) {
            Ok(mut parser) => {
                self.at = self.text.len() - parser.remainder().len();
                self.unwraps_some = parser
                    .extensions()
                    .contains(Extensions::UNWRAP_VARIANT_NEWTYPES);
                let root = Seed {
                    reader: self,
                    key: Key::default(),
                }
                .deserialize(&mut parser);
                (
                    root.and_then(|root| parser.end().map(|()| root)),
                    self.text.len() - parser.remainder().len(),
                )
            }
            Err(error) => (
                Err(error.code),
                self.text.len() - skip_blanks(self.text, Syntax::Ron).len(),
            ),
        };
        let error = match result {
            Ok(Some(root)) if matches!(self.tree[root].content, Content::Table(_)) => {
                self.tree[root].span.end = self.tree[root].span.start + 1;
                return Ok(root);
            }
            Ok(_) => ron::Error::ExpectedStructLike,
            Err(error) => error,
        };
        let last_string = self.last_string.clone();
        Err(Box::new(Halt {
            error,
            offset,
            last_token_end: self.at,
            last_string,
            bracket: self.open.last().copied(),
        }))
    }

    /// Moves to the next token, past any `,` or `:`, and gives the text from there.
    fn next_token(&mut self) -> &'a str {
        let mut rest = skip_blanks(self.text.get(self.at..).unwrap_or_default(), Syntax::Ron);
        if let [b',' | b':', ..] = rest.as_bytes() {
            rest = skip_blanks(&rest[1..], Syntax::Ron);
        }
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Passes a number or a bare word.
    fn word(&mut self) -> &'a str {
        let rest = self.next_token();
        let is_end = |character| is_blank_character(character) || ",:()[]{}/".contains(character);
        let length = match rest.starts_with("b'") {
            true => literal_length(rest, Syntax::Ron),
            false => rest.find(is_end),
        };
        let word = &rest[..length.unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    fn bare_word(&mut self) -> Content {
        let word = self.word();
        Content::String(self.keep(word.strip_prefix("r#").unwrap_or(word)))
    }

    fn keep(&mut self, string: &str) -> Chars {
        self.tree.keep(string, self.text, self.file)
    }

    /// Passes the literal, or the field name, whose value is `string`.
    fn string(&mut self, string: &str) -> Content {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let chars = self.keep(string);
        let end_in_source = chars
            .in_source()
            .map(|span| (span.end - self.file.start) as usize);
        self.at = match (rest.as_bytes(), end_in_source) {
            ([b'"', ..], Some(end)) => end + 1,
            _ if starts_literal(rest, Syntax::Ron) => {
                start + literal_length(rest, Syntax::Ron).unwrap_or(0)
            }
            (_, end) => end.unwrap_or(start),
        };
        self.last_string = start..self.at;
        Content::String(chars)
    }

    /// Reads what stands between brackets.
    fn inside<T, E: de::Error>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if std::mem::take(&mut self.borrows_bracket) {
            return read(self);
        }
        self.enter()?;
        let content = read(self)?;
        self.leave();
        Ok(content)
    }

    /// Whether the bracket that was just passed holds anything but one value.
    fn holds_fields(&self) -> bool {
        let (mut rest, mut depth) = (skip_blanks(&self.text[self.at..], Syntax::Ron), 0);
        if rest.starts_with(')') {
            return true;
        }
        while let Some(first) = rest.chars().next() {
            let length = match starts_literal(rest, Syntax::Ron) {
                true => literal_length(rest, Syntax::Ron).unwrap_or(rest.len()),
                false => first.len_utf8(),
            };
            rest = skip_blanks(&rest[length..], Syntax::Ron);
            match (first, depth) {
                (':', 0) => return true,
                (',', 0) => return !rest.starts_with(')'),
                (')' | ']' | '}', 0) => break,
                (')' | ']' | '}', _) => depth -= 1,
                ('(' | '[' | '{', _) => depth += 1,
                _ => {}
            }
        }
        false
    }

    /// Passes an opening bracket, and any name before it.
    fn enter<E: de::Error>(&mut self) -> Result<(), E> {
        let name = self.word().len();
        let name = self.file.part(self.at - name..self.at);
        if !self.next_token().starts_with(['(', '[', '{']) {
            let problem = Problem::new(Code::Syntax, name, "a world has no use for a range");
            return Err(self.refuse(problem.help("write `(min: 1, max: 2)`")));
        }
        if self.open.len() > DEEPEST_NESTING {
            return Err(self.refuse(too_deep(
                self.file.part(self.at..self.at + 1),
                "tables and lists",
            )));
        }
        self.open.push(self.at);
        self.at += 1;
        Ok(())
    }

    fn leave(&mut self) {
        if self.next_token().starts_with([')', ']', '}']) {
            self.at += 1;
            self.open.pop();
        }
    }

    fn refuse<E: de::Error>(&mut self, problem: Problem) -> E {
        self.refusal = Some(problem);
        E::custom("refused")
    }

    fn key_of(&self, id: NodeId) -> &str {
        self.tree.key_in(id, self.text, self.file)
    }

    /// The parser would quietly keep the last of two equal keys.
    fn without_duplicates(&mut self, children: Children, count: usize) -> Children {
        let entries = self.tree.each(children);
        let mut seen = FxHashMap::default();
        let is_small = count <= 12;
        if !is_small {
            seen.reserve(count);
        }
        let first_with_key = |id: NodeId| {
            let key = self.key_of(id);
            let first = match is_small {
                true => entries.clone().find(|&other| self.key_of(other) == key)?,
                false => *seen.entry(key).or_insert(id),
            };
            (first != id).then_some((id, first))
        };
        let repeated: Vec<_> = entries.clone().filter_map(first_with_key).collect();
        if repeated.is_empty() {
            return children;
        }
        let mut repeated = repeated.into_iter().peekable();
        let mut distinct = Children::NONE;
        for id in entries.collect::<Vec<_>>() {
            match repeated.next_if(|(duplicate, _)| *duplicate == id) {
                Some(pair) => self.duplicates.push(pair),
                None => self.tree.append(&mut distinct, id),
            }
        }
        distinct
    }
}

/// Reads one value into a node. `None` gives no node, as if the key were left out.
struct Seed<'r, 'a> {
    reader: &'r mut Reader<'a>,
    key: Key,
}

impl Seed<'_, '_> {
    fn content<'de, D: Deserializer<'de>>(
        &mut self,
        parser: D,
    ) -> Result<(Option<Content>, Span), D::Error> {
        let is_quoted = self.reader.next_token().starts_with('"') && !self.reader.borrows_bracket;
        let start = self.reader.at;
        let visitor = Seed {
            reader: self.reader,
            key: self.key,
        };
        let content = if is_quoted {
            parser.deserialize_str(visitor)
        } else {
            parser.deserialize_any(visitor)
        }?;
        let is_some = !is_quoted && self.reader.text[start..].starts_with("Some");
        let range = match content {
            Some(Content::String(chars)) if is_some && chars.in_source().is_none() => {
                self.reader.last_string.clone()
            }
            _ => start..self.reader.at,
        };
        Ok((content, self.reader.file.part(range)))
    }

    fn scalar<E>(self, content: Content) -> Result<Option<Content>, E> {
        self.reader.word();
        Ok(Some(content))
    }

    fn whole<E>(self, number: impl TryInto<i64>) -> Result<Option<Content>, E> {
        self.scalar(
            number
                .try_into()
                .map_or(Content::Fraction(f64::INFINITY), Content::Whole),
        )
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = Option<NodeId>;

    fn deserialize<D: Deserializer<'de>>(mut self, parser: D) -> Result<Option<NodeId>, D::Error> {
        let (content, span) = self.content(parser)?;
        if self.reader.tree.is_full() {
            return Err(self.reader.refuse(too_many_values(span)));
        }
        Ok(content.map(|content| self.reader.tree.add(self.key, span, content)))
    }
}

struct KeySeed<'r, 'a>(Seed<'r, 'a>);

impl<'de> DeserializeSeed<'de> for KeySeed<'_, '_> {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(mut self, parser: D) -> Result<Key, D::Error> {
        let (content, span) = self.0.content(parser)?;
        let reader = self.0.reader;
        let name = match content {
            Some(Content::String(name)) => name,
            Some(Content::List(_) | Content::Table(_)) => {
                let problem = Problem::new(Code::Syntax, span, "a key must be a word or a string");
                return Err(reader.refuse(problem.help("write `\"key\": value`")));
            }
            _ => reader.keep(&reader.text[(span.start - reader.file.start) as usize..reader.at]),
        };
        Ok(Key { name, span })
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = Option<Content>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("text, a number, a list or a table")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        self.scalar(Content::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        self.scalar(Content::Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        self.whole(number)
    }

    fn visit_i128<E>(self, number: i128) -> Result<Self::Value, E> {
        self.whole(number)
    }

    fn visit_u128<E>(self, number: u128) -> Result<Self::Value, E> {
        self.whole(number)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(str::from_utf8(bytes).map_err(|_| E::custom("these bytes are not UTF-8"))?)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        self.scalar(Content::Fraction(number))
    }

    fn visit_str<E>(self, string: &str) -> Result<Self::Value, E> {
        Ok(Some(self.reader.string(string)))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        self.reader.word();
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        let key = self.key;
        self.reader.inside(|reader| {
            reader.borrows_bracket = reader.unwraps_some && reader.holds_fields();
            Ok(Seed { reader, key }.content(parser)?.0)
        })
    }

    /// The parser says this both for `()` and for a bare word, such as `win`.
    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        if !self.reader.next_token().starts_with('(') && !self.reader.borrows_bracket {
            return Ok(Some(self.reader.bare_word()));
        }
        self.reader.inside(|_| Ok(Some(Content::EMPTY_TABLE)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Self::Value, A::Error> {
        let key = self.key.of_element();
        self.reader.inside(|reader| {
            let is_round = reader.text[..reader.at].ends_with('(');
            let mut children = Children::NONE;
            while let Some(element) = elements.next_element_seed(Seed { reader, key })? {
                element
                    .into_iter()
                    .for_each(|element| reader.tree.append(&mut children, element));
            }
            let is_empty_struct = is_round && reader.tree.each(children).next().is_none();
            Ok(Some(if is_empty_struct {
                Content::Table(children)
            } else {
                Content::List(children)
            }))
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        self.reader.inside(|reader| {
            let (mut children, mut count) = (Children::NONE, 0);
            while let Some(key) = entries.next_key_seed(KeySeed(Seed {
                reader,
                key: Key::default(),
            }))? {
                if let Some(child) = entries.next_value_seed(Seed { reader, key })? {
                    reader.tree.append(&mut children, child);
                    count += 1;
                }
            }
            Ok(Some(Content::Table(
                reader.without_duplicates(children, count),
            )))
        })
    }
}
