//! Which format a world is in, and the error for using what only a later one has.

use super::checker::{Checker, Given};
use crate::diagnostic::{Code, Help, Problem, Problems, Quoted, Span};
use crate::format::{Node, Value};
use crate::world::Edition;

const HELP: &str = "put `format = 2` at the top of the main file";

/// A `format` that is wrong or unreadable counts as the newest, so that its error has no echoes.
pub(super) fn edition_of(root: Node<'_>, problems: &Problems) -> Edition {
    match root.get("format").map(Node::value) {
        Some(Value::Whole(1)) => Edition::One,
        None if !problems.may_have_lost("format") => Edition::One,
        _ => Edition::Two,
    }
}

pub(super) fn lacks_format_2(span: Span, written: &str) -> Problem {
    let message = format!("{} needs `format = 2`", Quoted(written));
    Problem::new(Code::NeedsFormat, span, message).help(HELP)
}

impl<'d> Checker<'d> {
    /// Reports what is `written` at `span` if the world is in format 1.
    pub(super) fn needs_format_2(&mut self, span: Span, written: &str) {
        if self.edition == Edition::One {
            let problem = self.with_edition_help(lacks_format_2(span, written));
            self.report(problem);
        }
    }

    /// A key that format 2 brought. It is handed on even after the error, so that what depends on
    /// it raises no more.
    pub(super) fn since_2<T>(&mut self, key: Given<'d, T>) -> Given<'d, T> {
        if let Some(key) = &key {
            self.needs_format_2(key.node.key_span(), key.node.key());
        }
        key
    }

    /// Adds the fix that sets `format`, if that is what the problem is about.
    pub(super) fn with_edition_help(&self, problem: Problem) -> Problem {
        if problem.code != Code::NeedsFormat {
            return problem;
        }
        let change = (self.problems).search(problem.code, || self.root.setting("format", "2"));
        problem.help(Help::new(HELP).making(change))
    }
}
