//! TOML into the tree.
//!
//! The parser is given one statement at a time, and its events go straight into the tree. So a
//! mistake cannot reach past its statement, and no text costs much more memory than its nodes.

mod damage;
mod events;
mod salvage;
mod statements;
mod tables;

use toml_parser::parser::{parse_document, parse_value};

use super::tree::{Content, Key, NodeId, Tree};
use crate::diagnostic::{Problem, Problems, Span};
use damage::{Damage, Flaw};
use events::Reader;
pub(super) use salvage::salvage;
use statements::Statement;
use tables::Tables;

/// Reads what it can of `text`, which stands at `file`, even past syntax errors.
pub(super) fn read(
    text: &str,
    file: Span,
    tree: &mut Tree,
    problems: &mut Problems,
) -> Option<NodeId> {
    match read_statements(text.trim_ascii_end(), file, tree) {
        Ok((root, damage)) => {
            damage.report(problems);
            Some(root)
        }
        Err(refusal) => {
            problems.push(*refusal);
            None
        }
    }
}

fn read_statements<'a>(
    text: &'a str,
    file: Span,
    tree: &mut Tree,
) -> Result<(NodeId, Damage<'a>), Box<Problem>> {
    let tables = Tables::new(text, file, tree);
    let root = tables.root();
    let mut reader = Reader::new(tables, root);
    let mut damage = Damage::new(text, file);
    let (mut at, mut table_start) = (0, 0);
    while at < text.len() {
        let (statement, flaw) = Statement::at(text, file, at);
        if statement.is_header {
            table_start = at;
        }
        at = match flaw.or_else(|| reader.parse(statement.range.clone(), parse_document)) {
            None => statement.range.end,
            Some(Flaw::Refused(problem)) => return Err(problem),
            Some(flaw) => damage.note(&statement, flaw, table_start)?,
        };
    }
    Ok((root.id, damage))
}

/// Reads `text` as a single value, if it is one that a world could use.
pub(super) fn read_value(text: &str, file: Span, key: Key, tree: &mut Tree) -> Option<NodeId> {
    let mut tables = Tables::new(text, file, tree);
    let list = tables.detached_list(key);
    let flaw = Reader::new(tables, list).parse(0..text.len(), parse_value);
    let value = tree.children(list.id).next().filter(|_| flaw.is_none())?;
    (!matches!(tree[value].content, Content::Foreign)).then_some(value)
}
