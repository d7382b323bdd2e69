//! The changes to a file's text that take an entry out or put one in, and leave all else as it is.
//!
//! Each gives `None` where the layout is one that it cannot be sure of, or the value is an override.

use super::strings::line_around;
use super::tree::Origin;
use super::{Node, Syntax, Value};
use crate::diagnostic::{Change, Span};

const SPACES: [char; 2] = [' ', '\t'];

impl<'d> Node<'d> {
    /// The text of the node's file, and where it stands.
    fn file(self) -> Option<(&'d str, Span)> {
        let sources = &self.document.sources;
        let (name, file) = sources.file_at(self.span().start);
        Syntax::of(name).map(|_| (sources.text(*file), *file))
    }

    /// Where the entry starts: at its key with any quotes, or at its value in a list.
    fn start(self) -> Span {
        match self.is_element() {
            true => self.span().before(),
            false => self.stored().key.span.before(),
        }
    }

    /// Takes the entry out, with its comma, and with its line if that is all of it.
    pub(crate) fn removal(self) -> Option<Change> {
        let (text, file) = self
            .file()
            .filter(|_| self.stored().origin == Origin::Value)?;
        let [start, value, end] = [self.start().start, self.span().start, self.span().end]
            .map(|at| (at - file.start) as usize);
        if text[..value].trim_end().ends_with('(') {
            return None;
        }
        Some((file.part(with_separators(text, start..end)), String::new()))
    }

    /// Gives a table's `key` a `value`, which must be spelled the same in both syntaxes.
    pub(crate) fn setting(self, key: &str, value: &str) -> Option<Change> {
        if let Some(old) = self.get(key) {
            return old.file().map(|_| (old.span(), value.to_owned()));
        }
        let is_written_out = matches!(self.stored().origin, Origin::Header | Origin::Value);
        self.adding(&[(key, value.to_owned())], self.key())
            .filter(|_| is_written_out)
    }

    /// Adds keys that a table does not have, as [`Node::setting`] does. Where TOML needs the table's
    /// own key once more, it is spelled as `own_key`.
    pub(crate) fn adding(self, entries: &[(&str, String)], own_key: &str) -> Option<Change> {
        let (text, file) = self.file().filter(|_| self.value() == Value::Table)?;
        let entry = |(key, value): &(&str, String)| match self.syntax() {
            Syntax::Toml => format!("{key} = {value}"),
            Syntax::Ron if self.source().starts_with('{') => format!("\"{key}\": {value}"),
            Syntax::Ron => format!("{key}: {value}"),
        };
        let entries = Vec::from_iter(entries.iter().map(entry));
        let (lines, entry) = (entries.join("\n"), entries.join(", "));
        let key = (self.start().start.saturating_sub(file.start) as usize).min(text.len());
        let path = before_dotted_key(&text[..key]).len()..key;
        match self.stored().origin {
            Origin::Header => {
                let end = line_around(text, (self.span().end - file.start) as usize).end;
                Some((file.part(end..end), format!("\n{lines}")))
            }
            Origin::Value if self.document.root == Some(self.id) => {
                let first = self.children().map(Node::start).min()?;
                let at = ((first.start - file.start) as usize).min(text.len());
                Some(match self.syntax() {
                    Syntax::Toml => (
                        file.part(line_around(text, at)).before(),
                        format!("{lines}\n"),
                    ),
                    Syntax::Ron => (file.part(at..at), format!("{entry}, ")),
                })
            }
            Origin::Value => self.prepending(&entries),
            Origin::Implied => {
                let header = format!("[{}{own_key}]\n{lines}\n\n", &text[path]);
                Some((file.part(line_around(text, key)).before(), header))
            }
            Origin::Dotted => {
                let is_inline = text[..path.start].trim_end().ends_with(['{', ',']);
                let gap = match indent_before(text, path.start) {
                    Some(indent) if !is_inline => format!("\n{indent}"),
                    _ => ", ".to_owned(),
                };
                let dotted = |entry| format!("{}{own_key}.{entry}{gap}", &text[path.clone()]);
                Some((
                    file.part(path.clone()).before(),
                    entries.iter().map(dotted).collect(),
                ))
            }
            Origin::Repeated => None,
        }
    }

    /// Adds a string that needs no escapes to the list that is a table's `key`.
    pub(crate) fn listing(self, key: &str, string: &str) -> Option<Change> {
        let entry = format!("\"{string}\"");
        match self.get(key) {
            None => self.setting(key, &format!("[{entry}]")),
            Some(list) if list.value() == Value::List => match list.children().last() {
                Some(last) if list.source().ends_with(']') && !list.source().contains('(') => list
                    .file()
                    .map(|_| (last.span().after(), format!(", {entry}"))),
                _ => list.prepending(&[entry]),
            },
            Some(single) => self.setting(key, &format!("[{}, {entry}]", single.source())),
        }
    }

    /// Makes `entries` the first between the node's brackets, on lines of their own if the others are.
    fn prepending(self, entries: &[String]) -> Option<Change> {
        let ((text, file), span) = (self.file()?, self.span());
        match self.children().next().map(Node::start) {
            Some(first) if span.range().contains(&(first.start as usize)) => {
                let indent = indent_before(text, (first.start - file.start) as usize);
                let gap = indent.map_or(", ".to_owned(), |indent| format!(",\n{indent}"));
                Some((first, entries.join(&gap) + &gap))
            }
            None if self.source().starts_with(['(', '[', '{']) => {
                Some((span.part(1..1), entries.join(", ")))
            }
            _ => None,
        }
    }
}

/// The spaces before `at`, if they are all that its line has there.
fn indent_before(text: &str, at: usize) -> Option<&str> {
    let indent = &text[line_around(text, at).start..at];
    indent
        .trim_start_matches(SPACES)
        .is_empty()
        .then_some(indent)
}

/// `before` without the earlier parts of a dotted key that it ends in.
fn before_dotted_key(mut before: &str) -> &str {
    while let Some(path) = before.trim_end_matches(SPACES).strip_suffix('.') {
        let path = path.trim_end_matches(SPACES);
        before = match path.chars().next_back() {
            Some(quote @ ('"' | '\'')) => &path[..path[..path.len() - 1].rfind(quote).unwrap_or(0)],
            _ => path
                .trim_end_matches(|each: char| each.is_ascii_alphanumeric() || "_-".contains(each)),
        };
    }
    before
}

/// The range of an entry, widened to the earlier parts of a dotted key and to a comma or a line.
pub(super) fn with_separators(text: &str, entry: std::ops::Range<usize>) -> std::ops::Range<usize> {
    let mut before = before_dotted_key(&text[..entry.start]);
    let indented = before.trim_end_matches(SPACES);
    let mut after = &text[entry.end..];
    if let Some(rest) = after.trim_ascii_start().strip_prefix(',') {
        after = rest.trim_start_matches(SPACES);
    } else if let Some(rest) = indented.strip_suffix(',') {
        before = rest;
    }
    if let Some(next_line) = after.trim_start_matches(SPACES).strip_prefix('\n')
        && (indented.is_empty() || indented.ends_with('\n'))
    {
        (before, after) = (indented, next_line);
    }
    before.len()..text.len() - after.len()
}
