//! A tree written out in either syntax, laid out as a person would lay it out.

use super::strings::{comment_length, literal_length, starts_literal};
use super::{Document, Node, Syntax, Value};
use crate::lang::printable;

/// Lists and tables that fit in this many bytes stay on one line.
const WIDTH: usize = 90;

/// The comment above an entry, by the key of its table, which is empty for the root, and its own.
type Comments<'c> = &'c dyn Fn(&str, &str) -> Option<String>;

pub(crate) fn written(root: Node<'_>, syntax: Syntax) -> String {
    written_with(root, syntax, &|_, _| None)
}

/// Only the entries of the root, and those of its tables, can have comments.
pub(crate) fn written_with(root: Node<'_>, syntax: Syntax, comments: Comments<'_>) -> String {
    let mut text = String::new();
    match syntax {
        Syntax::Toml => toml_table(root, "", String::new(), comments, &mut text),
        Syntax::Ron => text = ron_value(root, Keys::Fixed, 0, comments) + "\n",
    }
    text.trim_start().to_owned()
}

/// Each line of a comment, with its mark before it and `end` after it.
fn comment_lines(comment: Option<String>, mark: &str, end: &str) -> String {
    let lines = comment.iter().flat_map(|comment| comment.lines());
    let line = |line| {
        format!(
            "{mark} {}{end}",
            printable(line).replace(char::is_control, " ")
        )
    };
    lines.map(line).collect()
}

pub(crate) fn string_literal(text: &str, syntax: Syntax) -> String {
    match syntax {
        Syntax::Toml => toml::Value::from(text).to_string(),
        // The `ron` crate would also escape every apostrophe, which makes prose hard to read.
        Syntax::Ron => {
            let is_escaped =
                |character: char| character.is_control() || matches!(character, '"' | '\\');
            let mut literal = String::from('"');
            for character in text.chars() {
                if is_escaped(character) {
                    literal.extend(character.escape_default())
                } else {
                    literal.push(character)
                }
            }
            literal + "\""
        }
    }
}

impl Document {
    /// Whether the main file holds a comment, which the tree has no place for.
    pub(crate) fn has_comments(&self) -> bool {
        let Some((syntax, text)) = self
            .files
            .first()
            .and_then(|(name, span)| Some((Syntax::of(name)?, self.sources.text(*span))))
        else {
            return false;
        };
        let mut at = 0;
        while let Some(length) = text
            .get(at..)
            .and_then(|rest| rest.find(['#', '/', '"', '\'', 'r']))
        {
            let rest = &text[at + length..];
            if comment_length(rest, syntax).is_some() {
                return true;
            }
            let literal = starts_literal(rest, syntax).then(|| literal_length(rest, syntax));
            at += length + literal.flatten().unwrap_or(1);
        }
        false
    }
}

fn scalar(node: Node<'_>, syntax: Syntax) -> Option<String> {
    Some(match node.value() {
        Value::Flag(flag) => flag.to_string(),
        Value::Whole(number) => number.to_string(),
        // A whole number that is too large for any key is not turned into `inf`.
        Value::Fraction(_)
            if node
                .source()
                .trim_start_matches('-')
                .bytes()
                .all(|byte| byte.is_ascii_digit()) =>
        {
            node.source().to_owned()
        }
        Value::Fraction(number) if number.is_nan() && syntax == Syntax::Toml => "nan".to_owned(),
        Value::Fraction(number) => format!("{number:?}"),
        Value::String(text) => string_literal(text, syntax),
        Value::Foreign => string_literal(node.source(), syntax),
        Value::List | Value::Table => return None,
    })
}

fn fits(entries: &[String]) -> bool {
    entries.iter().map(|entry| entry.len() + 2).sum::<usize>() <= WIDTH
        && !entries.iter().any(|entry| entry.contains('\n'))
}

fn toml_key(key: &str) -> String {
    let is_bare = !key.is_empty()
        && key
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
    // JSON's strings are TOML's, and never of the sort with three quotes, which a key cannot be.
    if is_bare {
        key.to_owned()
    } else {
        serde_json::Value::from(key)
            .to_string()
            .replace('\x7f', "\\u007f")
    }
}

/// The root, one of its tables, or a room, thing or rule in such a table.
fn toml_table(
    table: Node<'_>,
    path: &str,
    heading: String,
    comments: Comments<'_>,
    text: &mut String,
) {
    let comment = |child: Node<'_>| comment_lines(comments(path, child.key()), "#", "\n");
    let is_table = |node: Node<'_>| node.value() == Value::Table;
    let holds_entities = super::model::is_section(table.key())
        && path == table.key()
        && path != "messages"
        && table.children().all(is_table);
    let has_header = |child: Node<'_>| match path {
        "" => {
            is_table(child)
                && (matches!(child.key(), "player" | "two_words")
                    || super::model::is_section(child.key()))
        }
        _ => holds_entities,
    };
    let is_empty = table.children().next().is_none();
    if !path.is_empty() && (is_empty || !holds_entities) {
        text.push_str(&format!("\n{heading}[{path}]\n"));
    }
    for child in table.children().filter(|&child| !has_header(child)) {
        text.push_str(&comment(child));
        toml_entry(child, &toml_key(child.key()), text);
    }
    for child in table.children().filter(|&child| has_header(child)) {
        let key = toml_key(child.key());
        toml_table(
            child,
            &if path.is_empty() {
                key
            } else {
                format!("{path}.{key}")
            },
            comment(child),
            comments,
            text,
        );
    }
}

/// TOML 1.0 has no table of several lines, so a long one becomes dotted keys.
fn toml_entry(node: Node<'_>, key: &str, text: &mut String) {
    let parts = toml_parts(node);
    match node.value() {
        Value::Table if !fits(&parts) => {
            node.children().for_each(|child| {
                toml_entry(child, &format!("{key}.{}", toml_key(child.key())), text)
            });
        }
        Value::List if !fits(&parts) => {
            text.push_str(&format!("{key} = [\n  {},\n]\n", parts.join(",\n  ")))
        }
        _ => text.push_str(&format!("{key} = {}\n", toml_inline(node))),
    }
}

fn toml_parts(node: Node<'_>) -> Vec<String> {
    let part = |child: Node<'_>| match child.is_element() {
        true => toml_inline(child),
        false => format!("{} = {}", toml_key(child.key()), toml_inline(child)),
    };
    node.children().map(part).collect()
}

fn toml_inline(node: Node<'_>) -> String {
    scalar(node, Syntax::Toml).unwrap_or_else(|| {
        match (node.value(), toml_parts(node).join(", ")) {
            (Value::List, parts) => format!("[{parts}]"),
            (_, parts) if parts.is_empty() => "{}".to_owned(),
            (_, parts) => format!("{{ {parts} }}"),
        }
    })
}

/// Whose keys a table has. RON puts the engine's in round brackets, and the author's in curly ones.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    Fixed,
    Chosen,
}

fn ron_value(node: Node<'_>, keys: Keys, depth: usize, comments: Comments<'_>) -> String {
    if let Some(scalar) = scalar(node, Syntax::Ron) {
        return scalar;
    }
    let is_word = |key: &str| {
        !key.is_empty()
            && key
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    };
    let [open, close] = match node.value() {
        Value::List => ['[', ']'],
        _ if keys == Keys::Fixed && node.children().all(|child| is_word(child.key())) => ['(', ')'],
        _ => ['{', '}'],
    };
    let part = |child: Node<'_>| {
        let is_fixed = match open {
            '(' => matches!(child.key(), "player" | "two_words" | "health" | "capacity"),
            '{' => node.key() != "messages",
            _ => true,
        };
        let value = ron_value(
            child,
            if is_fixed { Keys::Fixed } else { Keys::Chosen },
            depth + 1,
            comments,
        );
        let table = if depth == 0 { "" } else { node.key() };
        let comment = (depth < 2).then(|| comments(table, child.key())).flatten();
        let comment = comment_lines(comment, "//", &format!("\n{}", "    ".repeat(depth + 1)));
        match open {
            '(' => format!("{comment}{}: {value}", child.key()),
            '{' => format!(
                "{comment}{}: {value}",
                string_literal(child.key(), Syntax::Ron)
            ),
            _ => value,
        }
    };
    let parts: Vec<String> = node.children().map(part).collect();
    if parts.is_empty() || (depth > 0 && fits(&parts)) {
        return format!("{open}{}{close}", parts.join(", "));
    }
    let indent = "    ".repeat(depth);
    format!(
        "{open}\n{indent}    {},\n{indent}{close}",
        parts.join(&format!(",\n{indent}    "))
    )
}
