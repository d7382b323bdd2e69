//! `--set KEY=VALUE`: edits of the tree, made before it is checked.

use super::tree::{Content, Key, NodeId};
use super::{Document, Node, Value, toml_reader};
use crate::diagnostic::{Code, Problem, Problems, Quoted};
use crate::world::Override;

impl Override {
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
