//! Where in a file's tables a cursor stands, and what may be written there.
//!
//! The text at a cursor is seldom whole, so this reads only the words and signs before it.

use std::ops::Range;

use super::strings::{comment_length, line_around, literal_length, starts_literal};
use super::{KeyShape, Node, Shape, Syntax};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    /// To the table that a key is in, or to a value. `None` stands for an element of a list.
    pub(crate) path: Vec<Option<String>>,
    pub(crate) part: Part,
    /// The word at the cursor, or all that is between the quotes around it. It may be empty.
    pub(crate) word: Range<usize>,
    pub(crate) is_quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Key,
    /// A key between RON's curly brackets, where it is usual to quote it.
    MapKey,
    /// A key in TOML's `[header]`.
    Header,
    Value,
}

/// What the format allows at the end of a path.
pub(crate) struct Expected {
    pub(crate) shapes: Vec<Shape>,
    /// The last key of the path, if it is one of the engine's.
    pub(crate) key: Option<KeyShape>,
}

impl Spot {
    /// `None` in a comment, and wherever nothing can be written but a sign.
    pub(crate) fn at(text: &str, syntax: Syntax, offset: usize) -> Option<Spot> {
        let root = match syntax {
            Syntax::Toml => Bracket::Table(Part::Key),
            Syntax::Ron => Bracket::Wrapper,
        };
        let mut scanner = Scanner {
            syntax,
            header: Vec::new(),
            outer: Vec::new(),
            level: Level::new(root),
        };
        let mut at = 0;
        while let Some(first) = text[at..].chars().next().filter(|_| at <= offset) {
            let rest = &text[at..];
            if let Some(atom) = Atom::at(text, syntax, at) {
                if (atom.word.start..=atom.word.end).contains(&offset) {
                    return scanner.spot(atom.word, atom.is_quoted);
                }
                if offset < atom.end {
                    return None;
                }
                at = atom.end + scanner.atom(&text[atom.word], &text[atom.end..]);
            } else if at == offset {
                break;
            } else if let Some(length) = ignored_length(rest, syntax) {
                at += length;
                if offset < at || (offset == at && !text[..at].ends_with("*/")) {
                    return None;
                }
            } else {
                at += first.len_utf8();
                scanner.sign(first, &text[at..]);
            }
        }
        scanner.spot(offset..offset, false)
    }

    /// `root` is the shape of the whole file.
    pub(crate) fn expected(&self, root: Shape) -> Expected {
        let (mut shapes, mut key) = (root.alternatives(), None);
        for step in &self.path {
            let (mut known, mut entries) = (None, Vec::new());
            for shape in shapes {
                match (shape, step) {
                    (Shape::Record(record), Some(name)) => {
                        let mut keys = record.keys.into_iter();
                        known = known.or(keys.find(|key| key.spellings.contains(&&**name)));
                    }
                    (Shape::Table(entry), Some(_)) | (Shape::List(entry), None) => {
                        entries.push(entry)
                    }
                    _ => {}
                }
            }
            let inner = known.as_ref().map_or(entries, |key| vec![key.shape]);
            shapes = Vec::from_iter(inner.into_iter().flat_map(|shape| shape().alternatives()));
            key = if step.is_some() { known } else { key };
        }
        Expected { shapes, key }
    }

    /// The node at the end of the path, unless that leads through a list.
    pub(crate) fn node<'d>(&self, root: Node<'d>) -> Option<Node<'d>> {
        (self.path.iter()).try_fold(root, |node, step| node.get(step.as_deref()?))
    }
}

/// A word or a string.
struct Atom {
    word: Range<usize>,
    end: usize,
    is_quoted: bool,
}

impl Atom {
    fn at(text: &str, syntax: Syntax, at: usize) -> Option<Atom> {
        let rest = &text[at..];
        if !starts_literal(rest, syntax) {
            let is_in_word = |each: char| each.is_alphanumeric() || "_-".contains(each);
            let end = text.len() - rest.trim_start_matches(is_in_word).len();
            return (end > at).then_some(Atom {
                word: at..end,
                end,
                is_quoted: false,
            });
        }
        let is_triple =
            syntax == Syntax::Toml && ["\"\"\"", "'''"].iter().any(|it| rest.starts_with(it));
        let quotes = if is_triple { 3 } else { 1 };
        let marks = rest.find(['"', '\''])?;
        let start = at + marks + quotes;
        let (word_end, end) = match literal_length(rest, syntax) {
            Some(length) => (
                at + length - quotes - rest[..marks].matches('#').count(),
                at + length,
            ),
            // Nothing closes these, so a search from each later quote would be in vain too.
            None if is_triple || syntax == Syntax::Ron => (text.len(), text.len()),
            None => (line_around(text, at).end, line_around(text, at).end),
        };
        Some(Atom {
            word: start..text.floor_char_boundary(word_end).max(start),
            end,
            is_quoted: true,
        })
    }
}

/// The length of a comment, or of a line such as RON's `#![enable(..)]`.
fn ignored_length(text: &str, syntax: Syntax) -> Option<usize> {
    match syntax {
        Syntax::Ron if text.starts_with("#!") => {
            Some(text.find(']').map_or(text.len(), |at| at + 1))
        }
        Syntax::Ron if text.starts_with("/*") => comment_length(text, syntax).or(Some(text.len())),
        _ => comment_length(text, syntax),
    }
}

struct Scanner {
    syntax: Syntax,
    header: Vec<Option<String>>,
    outer: Vec<Level>,
    level: Level,
}

/// What is between two brackets, as far as it has been read.
struct Level {
    bracket: Bracket,
    /// The parts of the present entry's key.
    keys: Vec<String>,
    next: Next,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    /// With the sort of its keys.
    Table(Part),
    List,
    /// RON's `Some( )`, and its whole file.
    Wrapper,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Key,
    Separator,
    Value,
    Comma,
}

impl Level {
    fn new(bracket: Bracket) -> Level {
        Level {
            bracket,
            keys: Vec::new(),
            next: match bracket {
                Bracket::Table(_) => Next::Key,
                Bracket::List | Bracket::Wrapper => Next::Value,
            },
        }
    }
}

impl Scanner {
    fn spot(mut self, word: Range<usize>, is_quoted: bool) -> Option<Spot> {
        let part = match (self.level.next, self.level.bracket) {
            (Next::Key, Bracket::Table(part)) => part,
            (Next::Value, _) => Part::Value,
            _ => return None,
        };
        if part == Part::Header {
            self.header.clear();
        }
        for level in self.outer.into_iter().chain([self.level]) {
            self.header.extend(level.keys.into_iter().map(Some));
            self.header
                .extend((level.bracket == Bracket::List).then_some(None));
        }
        Some(Spot {
            path: self.header,
            part,
            word,
            is_quoted,
        })
    }

    /// Gives how much of `after` belongs to the atom.
    fn atom(&mut self, word: &str, after: &str) -> usize {
        match self.level.next {
            Next::Key => {
                self.level.keys.push(word.to_owned());
                self.level.next = Next::Separator;
            }
            Next::Value if word == "Some" && after.starts_with('(') => {
                self.open(Bracket::Wrapper);
                return 1;
            }
            // RON lets a name stand before the round brackets of a table.
            Next::Value if after.trim_start().starts_with('(') => {}
            Next::Value => self.level.next = Next::Comma,
            Next::Separator | Next::Comma => {}
        }
        0
    }

    fn sign(&mut self, sign: char, after: &str) {
        let is_toml = self.syntax == Syntax::Toml;
        let (is_root, level) = (self.outer.is_empty(), &mut self.level);
        let is_header = level.bracket == Bracket::Table(Part::Header);
        match sign {
            '.' if level.next == Next::Separator => level.next = Next::Key,
            '=' | ':' if level.next == Next::Separator => level.next = Next::Value,
            ',' if !is_root => *level = Level::new(level.bracket),
            '[' if is_toml && is_root && level.next == Next::Key => {
                *level = Level::new(Bracket::Table(Part::Header));
            }
            ']' if is_header => level.next = Next::Comma,
            '[' => self.open(Bracket::List),
            '{' if !is_toml => self.open(Bracket::Table(Part::MapKey)),
            '{' | '(' => self.open(Bracket::Table(Part::Key)),
            ']' | '}' | ')' => {
                if let Some(outer) = self.outer.pop() {
                    self.level = outer;
                    self.level.next = Next::Comma;
                }
            }
            '\n' => self.end_line(after),
            _ => {}
        }
    }

    fn open(&mut self, bracket: Bracket) {
        let outer = std::mem::replace(&mut self.level, Level::new(bracket));
        self.outer.push(outer);
    }

    fn end_line(&mut self, after: &str) {
        if self.level.bracket == Bracket::Table(Part::Header) {
            self.header = self.level.keys.drain(..).map(Some).collect();
        }
        // A header ends whatever was left open above it.
        let starts_header =
            (after.strip_prefix('[')).is_some_and(|name| name.starts_with(char::is_alphabetic));
        if self.syntax == Syntax::Toml && (self.outer.is_empty() || starts_header) {
            self.outer.clear();
            self.level = Level::new(Bracket::Table(Part::Key));
        } else if matches!(self.level.next, Next::Comma | Next::Separator) {
            // The comma may be yet to come.
            self.level = Level::new(self.level.bracket);
        }
    }
}
