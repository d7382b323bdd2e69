//! All that can be made of broken TOML, for an index.
//!
//! To report each mistake once, the reader skips what follows it. An editor wants the names there,
//! and most of all those of the statement that is being typed.

use toml_parser::parser::parse_document;

use super::damage::Flaw;
use super::events::Reader;
use super::statements::{Statement, looks_like_assignment, looks_like_header};
use super::tables::Tables;
use crate::diagnostic::Span;
use crate::format::strings::line_around;
use crate::format::tree::{NodeId, Tree};

/// Each may cost a search through the rest of the file.
const MOST_MISTAKES: usize = 200;

pub(in crate::format) fn salvage(text: &str, file: Span, tree: &mut Tree) -> NodeId {
    let mut tables = Tables::new(text, file, tree);
    tables.is_lenient = true;
    let root = tables.root();
    let mut reader = Reader::new(tables, root);
    let (mut at, mut mistakes) = (0, 0);
    while at < text.len() && mistakes < MOST_MISTAKES {
        let (Statement { mut range, .. }, unclosed) = Statement::at(text, file, at);
        match unclosed {
            Some(Flaw::Refused(_)) => break,
            Some(_) => range.end = line_around(text, range.end - 1).end.max(range.end),
            None => {}
        }
        let mistake = match reader.parse(range.clone(), parse_document) {
            None => {
                at = range.end;
                continue;
            }
            Some(Flaw::Refused(_)) => break,
            Some(Flaw::Syntax(range, _) | Flaw::Unquoted(range) | Flaw::Taken { range, .. }) => {
                range.start
            }
            Some(Flaw::NoKey | Flaw::Unclosed { .. }) => at,
        };
        mistakes += 1;
        // A missing bracket shows only on the next line, which may be sound.
        let second_line = line_around(text, at).end + 1;
        at = next_statement(text, line_around(text, mistake).start.max(second_line));
    }
    root.id
}

/// The first line from `at` on that seems to start a statement.
fn next_statement(text: &str, mut at: usize) -> usize {
    while let Some(line) = text.get(at..) {
        if looks_like_header(line) || looks_like_assignment(line) {
            break;
        }
        at = line_around(text, at).end + 1;
    }
    at
}
