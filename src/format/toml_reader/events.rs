//! The parser's events, turned into keys and values.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::Range;

use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::lexer::Token;
use toml_parser::parser::{EventReceiver, ValidateWhitespace};
use toml_parser::{ErrorSink, ParseError, Raw, Source, Span};

use super::damage::Flaw;
use super::tables::{Name, Place, Tables};
use crate::format::too_large;
use crate::format::tree::Content;

/// The parser needs all the tokens of a statement at once, and each takes 24 bytes.
const MOST_TOKENS: usize = 10_000_000;

type Grammar = fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink);

pub(super) struct Reader<'a, 't> {
    tables: Tables<'a, 't>,
    /// The table of the last header.
    section: Place,
    /// The lists and inline tables that are open.
    open: Vec<Place>,
    /// The key that is being read.
    path: Vec<Name<'a>>,
    tokens: Vec<Token>,
}

impl<'a, 't> Reader<'a, 't> {
    pub(super) fn new(tables: Tables<'a, 't>, section: Place) -> Self {
        Reader {
            tables,
            section,
            open: Vec::new(),
            path: Vec::new(),
            tokens: Vec::new(),
        }
    }

    /// Reads a stretch of the text, as far as its first flaw.
    pub(super) fn parse(&mut self, range: Range<usize>, grammar: Grammar) -> Option<Flaw> {
        let start = range.start;
        let source = Source::new(&self.tables.text[range]);
        // The lexer would take it for the byte order mark of a file.
        if source.input().starts_with('\u{feff}') {
            return Some(Flaw::NoKey);
        }
        let mut tokens = std::mem::take(&mut self.tokens);
        tokens.clear();
        tokens.extend(source.lex().take(MOST_TOKENS + 1));
        if tokens.len() > MOST_TOKENS {
            let span = self.tables.file.part(start..start);
            let problem = too_large(span, "this value has more words and signs", MOST_TOKENS);
            return Some(Flaw::Refused(
                problem.help("split it into tables with headers").into(),
            ));
        }
        self.open.clear();
        self.path.clear();
        let flaw = OnceCell::new();
        let mut events = Events {
            reader: self,
            start,
            header_start: None,
            flaw: &flaw,
        };
        let mut on_error = |error: ParseError| {
            flaw.get_or_init(|| {
                let span = error.unexpected().or(error.context()).unwrap_or_default();
                let range = start + span.start()..start + span.end();
                Flaw::Syntax(range, error.description().to_owned())
            });
        };
        let mut receiver = ValidateWhitespace::new(&mut events, source);
        grammar(&tokens, &mut receiver, &mut on_error);
        let is_header = events.header_start.is_some();
        self.tokens = tokens;
        let flaw = flaw.into_inner()?;
        match (is_header, self.tables.is_lenient) {
            (false, false) => self.mark_unfinished(),
            (true, true) => self.open_unfinished_header(),
            _ => {}
        }
        Some(flaw)
    }

    fn open_unfinished_header(&mut self) {
        if let Some(range) = self.path.last().map(|name| name.range.clone()) {
            self.section = self
                .tables
                .header(&self.path, false, range)
                .unwrap_or(self.section);
        }
    }

    /// Gives the key or the list that a flaw cut short a value that no key takes, so that the checker
    /// draws no conclusions from what it lacks.
    fn mark_unfinished(&mut self) {
        let holder = self.open.last().copied().unwrap_or(self.section);
        if let Some(name) = self.path.last() {
            let range = name.range.clone();
            let _ = self
                .tables
                .value(holder, &self.path, range, Content::Foreign);
        } else if let content @ Content::List(_) = &mut self.tables.tree[holder.id].content {
            *content = Content::Foreign;
        }
    }
}

struct Events<'r, 'a, 't> {
    reader: &'r mut Reader<'a, 't>,
    /// Where the parser's spans count from.
    start: usize,
    header_start: Option<usize>,
    /// Once there is one, the events are only the parser's guesses.
    flaw: &'r OnceCell<Flaw>,
}

impl<'a> Events<'_, 'a, '_> {
    fn is_sound(&self) -> bool {
        self.flaw.get().is_none()
    }

    fn keep(&self, result: Result<Place, Flaw>) -> Option<Place> {
        result.map_err(|flaw| self.flaw.set(flaw)).ok()
    }

    fn range(&self, span: Span) -> Range<usize> {
        self.start + span.start()..self.start + span.end()
    }

    fn raw(&self, span: Span, encoding: Option<Encoding>) -> Raw<'a> {
        let text = self.reader.tables.text.get(self.range(span));
        Raw::new_unchecked(text.unwrap_or_default(), encoding, span)
    }

    fn close_header(&mut self, span: Span, is_repeated: bool) {
        if let Some(start) = self.header_start.filter(|_| self.is_sound()) {
            let range = start..self.range(span).end;
            let reader = &mut *self.reader;
            let table = reader.tables.header(&reader.path, is_repeated, range);
            self.reader.section = self.keep(table).unwrap_or(self.reader.section);
        }
    }

    fn add(&mut self, span: Span, content: Content) -> Result<Place, Flaw> {
        let range = self.range(span);
        let reader = &mut *self.reader;
        let holder = reader.open.last().copied().unwrap_or(reader.section);
        let added = reader.tables.value(holder, &reader.path, range, content);
        reader.path.clear();
        added
    }

    /// Whether the parser may go inside.
    fn open(&mut self, span: Span, content: Content) -> bool {
        if self.is_sound() {
            let added = self.add(span, content);
            self.reader.open.extend(self.keep(added));
        }
        self.is_sound()
    }

    fn close(&mut self, span: Span) {
        if self.is_sound()
            && let Some(place) = self.reader.open.pop()
        {
            let end = self.reader.tables.file.part(self.range(span)).end;
            self.reader.tables.tree[place.id].span.end = end;
        }
    }

    /// `None` for a number or a date that is not one after all.
    fn content(&mut self, kind: ScalarKind, decoded: &str) -> Option<Content> {
        let tables = &mut self.reader.tables;
        Some(match kind {
            ScalarKind::String => {
                Content::String(tables.tree.keep(decoded, tables.text, tables.file))
            }
            ScalarKind::Boolean(flag) => Content::Flag(flag),
            ScalarKind::Integer(radix) => match i64::from_str_radix(decoded, radix.value()) {
                Ok(number) => Content::Whole(number),
                Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
                    Content::Fraction(f64::INFINITY)
                }
                Err(_) => return None,
            },
            ScalarKind::Float => Content::Fraction(decoded.parse().ok()?),
            ScalarKind::DateTime => {
                decoded.parse::<toml::value::Datetime>().ok()?;
                Content::Foreign
            }
        })
    }
}

impl EventReceiver for Events<'_, '_, '_> {
    fn std_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.header_start = Some(self.range(span).start);
    }

    fn std_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close_header(span, false);
    }

    fn array_table_open(&mut self, span: Span, errors: &mut dyn ErrorSink) {
        self.std_table_open(span, errors);
    }

    fn array_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close_header(span, true);
    }

    fn inline_table_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.open(span, Content::EMPTY_TABLE)
    }

    fn inline_table_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close(span);
    }

    fn array_open(&mut self, span: Span, _: &mut dyn ErrorSink) -> bool {
        self.open(span, Content::EMPTY_LIST)
    }

    fn array_close(&mut self, span: Span, _: &mut dyn ErrorSink) {
        self.close(span);
    }

    fn simple_key(&mut self, span: Span, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        if self.is_sound() {
            let (mut text, range) = (Cow::Borrowed(""), self.range(span));
            self.raw(span, encoding).decode_key(&mut text, errors);
            self.reader.path.push(Name { text, range });
        }
    }

    fn scalar(&mut self, span: Span, encoding: Option<Encoding>, errors: &mut dyn ErrorSink) {
        if !self.is_sound() {
            return;
        }
        let (mut decoded, mut error) = (Cow::Borrowed(""), None);
        let raw = self.raw(span, encoding);
        let kind = raw.decode_scalar(&mut decoded, &mut error);
        let content = self.content(kind, &decoded).filter(|_| error.is_none());
        if content.is_none() && self.reader.tables.is_lenient {
            let (tables, quotes) = (&mut self.reader.tables, ['"', '\'', '“', '”', '„']);
            let text = raw
                .as_str()
                .trim_start_matches(quotes)
                .trim_end_matches(quotes);
            let text = Content::String(tables.tree.keep(text, tables.text, tables.file));
            let _ = self.add(span, text);
        }
        match error {
            Some(error) if encoding.is_some() && !raw.is_empty() => errors.report_error(error),
            _ if content.is_none() => drop(self.flaw.set(Flaw::Unquoted(self.range(span)))),
            _ => {}
        }
        if let Some(content) = content {
            let added = self.add(span, content);
            self.keep(added);
        }
    }
}
