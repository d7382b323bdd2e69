//! Adds an entry to a file's text, after its siblings, and leaves comments and order as they are.
//!
//! A table can be spelled in many ways. So each likely place is tried, and one is taken only if
//! the file then says what it said before, and the new entry.

use std::ops::Range;

use crate::diagnostic::Problems;
use crate::format::{Document, Node, Syntax, Value};

/// A key with its value, for the table at `path`.
pub(super) struct Entry<'a> {
    pub(super) path: &'a [&'a str],
    pub(super) key: &'a str,
    /// As the file's syntax spells it.
    pub(super) value: String,
    /// The lines that TOML would put under a header, with the sibling to put them after.
    pub(super) section: Option<(String, &'a str)>,
}

type Replacement = (Range<usize>, String);

/// The new text of the file. `None` if the table is not in it, or has the key.
pub(super) fn inserted(file: &str, text: &str, entry: &Entry<'_>) -> Option<String> {
    let document = parsed(file, text)?;
    let root = document.root()?;
    let table = find(root, entry.path).filter(|table| table.get(entry.key).is_none())?;
    let path = [entry.path, &[entry.key]].concat();
    let is_right = |edited: &String| {
        let document = parsed(file, edited);
        let now = document.as_ref().and_then(Document::root);
        now.is_some_and(|now| find(now, &path).is_some() && is_same(root, now, &path))
    };
    let places = match table.source().starts_with(['{', '(']) {
        true => in_brackets(text, table, entry),
        false => on_lines(text, table, entry),
    };
    let own_key = entry.path.last().map_or(String::new(), |key| toml_key(key));
    let first = table.adding(&[(entry.key, entry.value.clone())], &own_key);
    let first = first.map(|(span, new)| (span.range(), new));
    let mut edits = places.into_iter().chain(first).filter_map(|(range, new)| {
        Some([text.get(..range.start)?, &new, text.get(range.end..)?].concat())
    });
    edits.find(is_right)
}

/// The tree of a file with no syntax error. Its spans are offsets in `text`.
pub(super) fn parsed(file: &str, text: &str) -> Option<Document> {
    let mut problems = Problems::default();
    let document = Document::read_alone(file, text.into(), &mut problems);
    (problems.errors() == 0).then_some(document)
}

pub(super) fn find<'d>(root: Node<'d>, path: &[&str]) -> Option<Node<'d>> {
    path.iter().try_fold(root, |table, key| table.get(key))
}

/// Where the line ends on which the node's last value does.
pub(super) fn end_of_lines(text: &str, node: Node<'_>) -> usize {
    fn end_of(node: Node<'_>) -> usize {
        (node.children().map(end_of)).fold(node.span().range().end, usize::max)
    }
    let end = end_of(node).min(text.len());
    text[end..].find('\n').map_or(text.len(), |rest| end + rest)
}

pub(super) fn start_of_line(text: &str, node: Node<'_>) -> usize {
    let before = &text[..node.key_span().range().start];
    before.rfind('\n').map_or(0, |newline| newline + 1)
}

fn in_brackets(text: &str, table: Node<'_>, entry: &Entry<'_>) -> Vec<Replacement> {
    let Entry { key, value, .. } = entry;
    let written = match table.syntax() {
        Syntax::Toml => format!("{} = {value}", toml_key(key)),
        Syntax::Ron if table.source().starts_with('{') => format!("\"{key}\": {value}"),
        Syntax::Ron => format!("{key}: {value}"),
    };
    let Some(last) = table.children().last() else {
        return Vec::new();
    };
    let (end, line_end) = (last.span().range().end, end_of_lines(text, last));
    let line = &text[start_of_line(text, last)..];
    let indent = &line[..line.len() - line.trim_start().len()];
    let rest = &text[end..line_end];
    let comma = if rest.trim_start().starts_with(',') {
        ""
    } else {
        ","
    };
    let lines = written.replace('\n', &format!("\n{indent}"));
    let own_line = (end..line_end, format!("{comma}{rest}\n{indent}{lines},"));
    let one_line = Vec::from_iter(written.lines().map(str::trim)).join(" ");
    let beside = (end..end, format!(", {one_line}"));
    match table.span().range().end > line_end {
        true => vec![own_line, beside],
        false => vec![beside],
    }
}

/// For a table of TOML that has a header, or dotted keys.
fn on_lines(text: &str, table: Node<'_>, entry: &Entry<'_>) -> Vec<Replacement> {
    let keys = entry.path.iter().chain([&entry.key]);
    let keys = Vec::from_iter(keys.map(|key| toml_key(key)));
    let mut places = Vec::new();
    if let Some((lines, sibling)) = &entry.section {
        let ends = table.get(sibling).map(|node| end_of_lines(text, node));
        for end in ends.into_iter().chain([text.trim_end().len()]) {
            places.push((end..end, format!("\n\n[{}]\n{lines}", keys.join("."))));
        }
    }
    let end = end_of_lines(text, table);
    for first in (0..keys.len()).rev() {
        let line = format!("\n{} = {}", keys[first..].join("."), entry.value);
        places.push((end..end, line));
    }
    places
}

fn toml_key(key: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    match key.bytes().all(is_bare) {
        true => key.to_owned(),
        false => crate::json::to_string(&key),
    }
}

/// Whether `now` says what `before` does, in the same order, but for what is at the path `new`.
fn is_same(before: Node<'_>, now: Node<'_>, new: &[&str]) -> bool {
    let is_old = |child: &Node<'_>| new != [child.key()];
    let is_same_child = |(before, now): (Node<'_>, Node<'_>)| {
        let inside = new.strip_prefix(&[now.key()]).unwrap_or_default();
        before.key() == now.key() && is_same(before, now, inside)
    };
    let old = now.children().filter(is_old);
    match before.value() {
        Value::Table | Value::List => {
            before.children().count() == old.clone().count()
                && before.children().zip(old).all(is_same_child)
        }
        _ => before.source() == now.source(),
    }
}
