//! `--set KEY=VALUE`: edits of the tree, made before it is checked.

use std::ops::Range;

use super::strings::literal_length;
use super::tree::{Content, Key, NodeId};
use super::{DEEPEST_NESTING, Document, Node, Syntax, Value, toml_reader};
use crate::diagnostic::{Code, Problem, Problems, Quoted};

#[derive(Clone, Debug)]
pub(crate) struct Override {
    text: String,
    /// Each key of the dotted path, without its quotes. There is at least one.
    path: Vec<Range<usize>>,
    value: Range<usize>,
}

impl Override {
    /// `None` unless `text` is a dotted path, `=` and a value.
    pub(crate) fn parse(text: &str) -> Option<Override> {
        let start_of = |rest: &str| text.len() - rest.len();
        let mut path = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start();
            let (key, length) = if rest.starts_with(['"', '\'']) {
                let length = literal_length(rest, Syntax::Toml)?;
                (1..length - 1, length)
            } else {
                let length = rest.find(['.', '='])?;
                (0..rest[..length].trim_end().len(), length)
            };
            if key.is_empty() || path.len() > DEEPEST_NESTING {
                return None;
            }
            path.push(start_of(rest) + key.start..start_of(rest) + key.end);
            rest = rest[length..].trim_start();
            if let Some(value) = rest.strip_prefix('=').map(str::trim_start) {
                let value = start_of(value)..start_of(value) + value.trim_end().len();
                return Some(Override {
                    text: text.to_owned(),
                    path,
                    value,
                });
            }
            rest = rest.strip_prefix('.')?;
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_for(&self, first_key: &str) -> bool {
        &self.text[self.path[0].clone()] == first_key
    }

    pub(super) fn apply(&self, document: &mut Document, root: NodeId, problems: &mut Problems) {
        let source = document.sources.add("--set", self.text.clone());
        let mut target = root;
        let mut key = Key::default();
        for (depth, range) in self.path.iter().enumerate() {
            let table = document.node(target);
            if table.value() != Value::Table {
                let message = format!(
                    "{} is not a table, so it has no keys to set",
                    Quoted(table.key())
                );
                return problems.push(
                    Problem::new(Code::WrongType, key.span, message).help("set it as a whole"),
                );
            }
            let name = &self.text[range.clone()];
            let is_of_fighter = self.is_for("player")
                || (depth == 2
                    && ["items", "weapons", "monsters"]
                        .iter()
                        .any(|kind| self.is_for(kind)));
            let existing = table
                .get(name)
                .or_else(|| other_spelling(table, name).filter(|_| is_of_fighter))
                .map(|node| node.id);
            key = Key {
                name: document.tree.keep(name, &self.text, source),
                span: source.part(range.clone()),
            };
            target = existing.unwrap_or_else(|| {
                let added = document.tree.add(key, key.span, Content::EMPTY_TABLE);
                document.tree.adopt(target, added);
                added
            });
        }
        let (text, mut span) = (
            &self.text[self.value.clone()],
            source.part(self.value.clone()),
        );
        let tree = &mut document.tree;
        let content = match toml_reader::read_value(text, span, key, tree) {
            Some(value) => {
                span = tree[value].span;
                tree[value].content
            }
            None => Content::String(tree.keep(text, text, span)),
        };
        let stored = &mut tree[target];
        (stored.key, stored.span, stored.content) = (key, span, content);
    }
}

fn other_spelling<'d>(table: Node<'d>, key: &str) -> Option<Node<'d>> {
    match key {
        "defence" => table.get("defense"),
        "defense" => table.get("defence"),
        _ => None,
    }
}
