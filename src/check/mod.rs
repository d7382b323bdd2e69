//! From a file's tree to a [`World`]: reads every key, resolves every name, and then looks for what
//! is allowed but probably not meant. One run finds all the problems that it can.

mod about;
mod adventure;
mod allow;
mod boards;
mod checker;
mod declarations;
mod edition;
mod emphasis;
mod endings;
mod features;
mod gadgets;
pub(crate) mod index;
mod lints;
mod menus;
mod movers;
mod name_grammar;
mod names;
mod parse;
mod placement;
mod rooms;
mod rotations;
mod rules;
pub(crate) mod schema;
mod suggestions;
#[cfg(test)]
mod tests;
mod text;
mod things;
mod topics;
mod variables;
mod vocabulary;

use std::sync::Arc;

use checker::Checker;
pub(crate) use lints::map::reachable_rooms;
use names::Scope;
pub(crate) use names::is_word_of_rules;
use parse::{Parsed, Parser};

use crate::diagnostic::{Code, LoadError, Problem, Problems, Sources};
use crate::format::model;
use crate::format::{Document, Files, Input, Node, Slot, file_stem};
use crate::world::logic::{Condition, Effect, Operand};
use crate::world::{Adventure, Content, Override, PropertyId, World, WorldKind};

/// How much to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scrutiny {
    /// Enough to play: the lints are skipped unless the world is refused anyway.
    Errors,
    Warnings,
}

pub(crate) fn load(input: Input<'_>, scrutiny: Scrutiny) -> Result<World, LoadError> {
    check(input, &|checker, adventure| {
        if scrutiny == Scrutiny::Warnings || checker.problems.errors() > 0 {
            checker.lint(adventure);
        }
    })
}

/// Loads a world that was checked before. A program that calls only this is built without the lints.
pub(crate) fn load_files(files: &Files, overrides: &[Override]) -> Result<World, LoadError> {
    check(files.input(overrides), &|_, _| {})
}

fn check(
    input: Input<'_>,
    lint: &dyn Fn(&mut Checker<'_>, &Adventure),
) -> Result<World, LoadError> {
    let (stem, overrides) = (file_stem(input.path), input.overrides);
    let mut problems = Problems::default();
    let document = Document::read(input, &mut problems);
    let Some(root) = document.root() else {
        return Err(LoadError(problems.into_report(&document.sources, |_| None)));
    };
    let mut checker = Checker::new(root, problems);
    let parts = kind_of(root, &mut checker.problems).and_then(|kind| match kind {
        WorldKind::Adventure => checker.adventure(),
        WorldKind::Ludo => checker.ludo(),
        WorldKind::TicTacToe => checker.tic_tac_toe(),
    });
    if let Some((_, Content::Adventure(adventure))) = &parts {
        lint(&mut checker, adventure);
    }
    let is_sound = checker.problems.errors() == 0;
    let mut origins = checker.take_origins();
    let report = checker.into_report(&document.sources);
    let Some((mut about, content)) = parts.filter(|_| is_sound) else {
        return Err(LoadError(report));
    };
    about.file_stem = stem.to_owned();
    if !about.has_id {
        about.id = stem.to_owned();
    }
    about.overrides = overrides
        .iter()
        .map(|each| each.text().to_owned())
        .collect();
    (origins.sources, origins.files) = (document.sources, document.files);
    Ok(World {
        about: Arc::new(about),
        content,
        report: Arc::new(report),
        origins: Arc::new(origins),
    })
}

/// `None` if it cannot be known which keys the file should have.
fn kind_of(root: Node<'_>, problems: &mut Problems) -> Option<WorldKind> {
    if !model::has_known_format(root, problems) {
        return None;
    }
    match root.get("kind") {
        Some(kind) => Slot::new(kind).read(problems),
        None if problems.may_have_lost("kind") => None,
        None => Some(WorldKind::Adventure),
    }
}

/// Parses a condition about a loaded adventure. Errors give `origin` as their file.
pub(crate) fn condition_from(
    adventure: &Adventure,
    text: &str,
    origin: &str,
) -> Result<Condition, LoadError> {
    let grammar = |parser: &mut Parser<'_>| parser.condition(false);
    parse_alone(adventure, text, origin, Code::BadCondition, grammar)
}

/// Parses an effect on a loaded adventure. It cannot be a `try`.
pub(crate) fn effect(adventure: &Adventure, text: &str) -> Result<Effect, LoadError> {
    let grammar = |parser: &mut Parser<'_>| parser.effect(None);
    parse_alone(adventure, text, "effect", Code::BadEffect, grammar)
}

fn parse_alone<T>(
    adventure: &Adventure,
    text: &str,
    origin: &str,
    code: Code,
    grammar: fn(&mut Parser<'_>) -> Parsed<T>,
) -> Result<T, LoadError> {
    let mut parser = Parser::new(text, adventure, code, adventure.edition);
    let parsed = grammar(&mut parser);
    let is_unknown = |&(property, operand): &(PropertyId, Operand)| {
        property == PropertyId::moved()
            && !matches!(operand, Operand::Thing(thing) if adventure.moved_flag(thing).is_some())
    };
    if parser.properties_read.iter().any(is_unknown) {
        let message = "a game keeps `moved` only for the things of which the world itself asks it";
        let problem = Problem::new(code, (0..text.len()).into(), message);
        parser
            .problems
            .push(problem.help("ask where the thing is instead"));
    }
    if let Ok(parsed) = parsed
        && parser.problems.is_empty()
    {
        return Ok(parsed);
    }
    let mut sources = Sources::default();
    sources.add(origin, text.to_owned());
    let mut problems = Problems::default();
    parser
        .problems
        .into_iter()
        .for_each(|problem| problems.push(problem));
    let ids = adventure
        .ids()
        .filter_map(|(id, _)| Some((id, adventure.declared(id)?.sorts)));
    Err(LoadError(
        problems.into_report(&sources, suggestions::among(ids)),
    ))
}

/// As [`condition_from`], for a condition that comes from no file.
pub(crate) fn condition(adventure: &Adventure, text: &str) -> Result<Condition, LoadError> {
    condition_from(adventure, text, "condition")
}
