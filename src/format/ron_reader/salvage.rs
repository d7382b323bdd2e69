//! All that can be made of broken RON, for an index.
//!
//! The `ron` crate stops at its first error, so this goes by tokens and brackets alone. Where a
//! bracket is missing, it goes by the indentation.

use std::ops::Range;

use crate::diagnostic::{Problems, Span};
use crate::format::strings::{literal_length, meant_length, skip_blanks, starts_literal};
use crate::format::tree::{Chars, Children, Content, Key, NodeId, Tree};
use crate::format::{DEEPEST_NESTING, MOST_VALUES, Syntax};

/// The search for the end of each goes through the rest of the file.
const MOST_UNCLOSED: usize = 10;

pub(in crate::format) fn salvage(text: &str, file: Span, tree: &mut Tree) -> NodeId {
    let mut problems = Problems::default();
    if let Some(root) = super::read(text, file, tree, &mut problems) {
        return root;
    }
    let tokens = tokens(text);
    let count =
        |is_of_kind: fn(&Token) -> bool| tokens.iter().filter(|token| is_of_kind(token)).count();
    let opened = count(|token| matches!(token.kind, Kind::Open(_)));
    let mut salvager = Salvager {
        text,
        file,
        tree,
        missing: opened.saturating_sub(count(|token| matches!(token.kind, Kind::Close(_)))),
        rest: &tokens,
        end: 0,
        open: Vec::new(),
    };
    let start = tokens
        .iter()
        .position(|token| token.kind == Kind::Colon)
        .unwrap_or(0);
    salvager.rest = &tokens[start.saturating_sub(1)..];
    let children = salvager.entries(Key::default(), None, true);
    tree.add(Key::default(), file.before(), Content::Table(children))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Each with the bracket that closes.
    Open(char),
    Close(char),
    /// Or an `=` in its place.
    Colon,
    Comma,
    Word,
    String {
        is_closed: bool,
    },
}

struct Token {
    kind: Kind,
    range: Range<usize>,
    /// Of the line that it is on.
    indent: usize,
    starts_line: bool,
}

fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut at, mut indent, mut unclosed) = (Vec::new(), 0, 0, 0);
    while unclosed < MOST_UNCLOSED && tokens.len() < MOST_VALUES {
        let rest = skip_blanks(&text[at..], Syntax::Ron);
        let start = text.len() - rest.len();
        let Some((kind, length)) = first_token(rest) else {
            break;
        };
        unclosed +=
            usize::from(kind == Kind::String { is_closed: false } || rest.starts_with("/*"));
        let newline = text[at..start].rfind('\n');
        indent = newline.map_or(indent, |newline| start - at - newline - 1);
        at = start + length;
        tokens.push(Token {
            kind,
            range: start..at,
            indent,
            starts_line: newline.is_some(),
        });
    }
    tokens
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_#-".contains(character);
    let kind = match text.chars().next()? {
        _ if starts_literal(text, Syntax::Ron) => return Some(string_token(text)),
        '(' => Kind::Open(')'),
        '[' => Kind::Open(']'),
        '{' => Kind::Open('}'),
        closer @ (')' | ']' | '}') => Kind::Close(closer),
        ':' | '=' => Kind::Colon,
        first if is_in_word(first) => {
            return Some((
                Kind::Word,
                text.len() - text.trim_start_matches(is_in_word).len(),
            ));
        }
        _ => Kind::Comma,
    };
    Some((kind, text.ceil_char_boundary(1)))
}

/// A string that runs over its line, and is not followed as a value is, has lost its last quote.
fn string_token(text: &str) -> (Kind, usize) {
    let is_whole = |&length: &usize| {
        let rest = skip_blanks(&text[length..], Syntax::Ron);
        !text[..length].contains('\n') || rest.is_empty() || rest.starts_with([',', ')', ']', '}'])
    };
    match literal_length(text, Syntax::Ron).filter(is_whole) {
        Some(length) => (Kind::String { is_closed: true }, length),
        None => (Kind::String { is_closed: false }, meant_length(text)),
    }
}

struct Salvager<'a> {
    text: &'a str,
    file: Span,
    tree: &'a mut Tree,
    rest: &'a [Token],
    /// Of the last token that was taken.
    end: usize,
    /// What closes each bracket that is open, but for the world's own.
    open: Vec<char>,
    /// How many more brackets open than close.
    missing: usize,
}

impl<'a> Salvager<'a> {
    fn kind(&self, ahead: usize) -> Option<Kind> {
        self.rest.get(ahead).map(|token| token.kind)
    }

    fn take(&mut self) -> Option<&'a Token> {
        let token = self.rest.split_off_first()?;
        self.end = token.range.end;
        Some(token)
    }

    /// What stands after `opening` and up to its end, or with none up to the end of the file.
    fn entries(&mut self, key: Key, opening: Option<&Token>, is_table: bool) -> Children {
        let mut children = Children::NONE;
        // Whether the entries are indented at all, so that one that is not stands out.
        let mut are_indented = None;
        while let Some(next) = self.rest.first().filter(|_| !self.tree.is_full()) {
            let is_key = self.kind(1) == Some(Kind::Colon);
            match next.kind {
                Kind::Close(closer) if self.open.last() == Some(&closer) => {
                    self.take();
                    break;
                }
                Kind::Close(closer) if self.open.contains(&closer) => {
                    self.missing = self.missing.saturating_sub(1);
                    break;
                }
                Kind::Close(_) | Kind::Colon | Kind::Comma => {
                    self.take();
                    continue;
                }
                Kind::Open(_) | Kind::Word | Kind::String { .. } => {}
            }
            let is_outdented =
                opening.is_some_and(|opening| next.starts_line && next.indent <= opening.indent);
            let is_out_of_place = match self.open.last() {
                Some(')') => is_key && next.kind != Kind::Word,
                Some(']') => is_key,
                _ => false,
            };
            if self.missing > 0 && (is_out_of_place || (is_outdented && are_indented == Some(true)))
            {
                self.missing -= 1;
                break;
            }
            are_indented.get_or_insert(!is_outdented);
            let key = if is_key { self.key() } else { key.of_element() };
            if let Some(child) = self.value(key).filter(|_| is_key == is_table) {
                self.tree.append(&mut children, child);
            }
        }
        children
    }

    fn key(&mut self) -> Key {
        let key = self.take().map(|token| Key {
            name: self.chars(token),
            span: self.file.part(token.range.clone()),
        });
        self.take();
        key.unwrap_or_default()
    }

    fn value(&mut self, key: Key) -> Option<NodeId> {
        let is_named = self.kind(0)? == Kind::Word && self.kind(1) == Some(Kind::Open(')'));
        let name = is_named
            .then(|| self.take())
            .flatten()
            .map(|name| &self.text[name.range.clone()]);
        if matches!(self.kind(0)?, Kind::Close(_) | Kind::Colon | Kind::Comma)
            || self.kind(1) == Some(Kind::Colon) && !matches!(self.kind(0)?, Kind::Open(_))
        {
            return None;
        }
        let token = self.take()?;
        let content = match (token.kind, &self.text[token.range.clone()]) {
            (Kind::Open(_), _) if self.open.len() == DEEPEST_NESTING => return None,
            (Kind::Open(closer), _) => {
                let has_fields =
                    self.kind(1) == Some(Kind::Colon) || self.kind(0) == Some(Kind::Close(')'));
                let is_table = closer == '}' || (closer == ')' && has_fields);
                self.open.push(closer);
                let children = self.entries(key, Some(token), is_table);
                self.open.pop();
                if name == Some("Some") && !is_table {
                    let inner = self.tree.each(children).next()?;
                    self.tree[inner].key = key;
                    return Some(inner);
                }
                if is_table {
                    Content::Table(children)
                } else {
                    Content::List(children)
                }
            }
            (Kind::Word, "None") => return None,
            (Kind::Word, word) if let Ok(flag) = word.parse() => Content::Flag(flag),
            (Kind::Word, word) if let Ok(number) = word.parse() => Content::Whole(number),
            _ => Content::String(self.chars(token)),
        };
        Some(
            self.tree
                .add(key, self.file.part(token.range.start..self.end), content),
        )
    }

    fn chars(&mut self, token: &Token) -> Chars {
        let source = &self.text[token.range.clone()];
        let plain = match token.kind {
            Kind::String { is_closed: true }
                if source.starts_with('"') && source.contains('\\') =>
            {
                if let Ok(unescaped) = ron::from_str::<String>(source) {
                    return self.tree.keep(&unescaped, self.text, self.file);
                }
                source.trim_matches('"')
            }
            Kind::String { .. } => {
                let quoted = source
                    .trim_start_matches(['b', 'r', '#'])
                    .trim_end_matches('#');
                quoted.trim_matches(['"', '\''])
            }
            _ => source.strip_prefix("r#").unwrap_or(source),
        };
        self.tree.keep(plain, self.text, self.file)
    }
}
