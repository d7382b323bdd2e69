//! `allow`, which silences warnings.

use rustc_hash::FxHashMap;

use super::checker::{Checker, Given, help_to_remove};
use crate::diagnostic::{Code, Help, Problem, Quoted, Severity, Span};
use crate::format::{Node, Strings, Value};

/// What each owner of a warning allows, by where its key is. However many warnings it has, its
/// `allow` is read once.
#[derive(Default)]
pub(super) struct Allowances(FxHashMap<Span, Vec<Code>>);

impl Allowances {
    pub(super) fn allows(&mut self, owner: Node<'_>, code: Code) -> bool {
        let read = || {
            let Some(allow) = owner.get("allow") else {
                return Vec::new();
            };
            let is_named = |code: &Code| {
                let mut entries = allow.children().chain([allow]);
                entries.any(|entry| entry.value() == Value::String(code.name()))
            };
            Code::warnings().filter(is_named).collect()
        };
        let allowed = self.0.entry(owner.key_span()).or_insert_with(read);
        allowed.contains(&code)
    }
}

impl<'d> Checker<'d> {
    /// Reports a problem, unless it is a warning that the present owner allows.
    pub(super) fn report(&mut self, problem: Problem) {
        match self.owner {
            Some(owner) if problem.code.severity() == Severity::Warning => {
                self.warn_of(owner, problem)
            }
            _ => self.problems.push(problem),
        }
    }

    pub(super) fn warn_of(&mut self, owner: Node<'d>, warning: Problem) {
        if self.allowances.allows(owner, warning.code) {
            self.problems.count_silenced();
        } else {
            self.problems.push(warning);
        }
    }

    /// Checks an `allow`, and gives the warnings that it names.
    pub(super) fn allow(&mut self, key: Given<'d, Strings<'d>>) -> Vec<Code> {
        let mut codes = Vec::new();
        for name in self.strings(key) {
            let problem = |reason| {
                let message = format!("{} {reason}", Quoted(name.text));
                Problem::new(Code::NoEffect, name.span(), message)
            };
            match Code::ALL.iter().find(|code| code.name() == name.text) {
                Some(code) if codes.contains(code) => {}
                Some(&code) if code.severity() == Severity::Warning => codes.push(code),
                Some(_) => self.report(problem("is an error, which cannot be allowed").help(
                    help_to_remove("remove it from `allow`, and mend the error", name.node),
                )),
                None => {
                    let meant = self.problems.search(Code::NoEffect, || {
                        Some(Help::one_of(name.text, Code::warnings().map(Code::name)))
                    });
                    let problem = problem("is not the code of a warning")
                        .help(help_to_remove("remove it", name.node));
                    self.report(problem.help_if(meant));
                }
            }
        }
        codes
    }
}
