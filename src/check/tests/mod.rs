//! Worlds in, diagnostics or checked worlds out. Most tests run on both syntaxes.

mod fixes;
mod index;
mod language;
mod limits;
mod lints;
mod mutation;
mod never;
mod properties;
mod reading;
mod ron_agreement;
mod schema;
mod slips;
mod toml_agreement;

use std::ops::Range;
use std::sync::Arc;

use super::{Scrutiny, load};
use crate::diagnostic::{Diagnostic, Fix, LoadError, Location, Problems, Severity};
use crate::format::write::written;
use crate::format::{Document, Files, Syntax};
use crate::world::Override;
use crate::world::{Adventure, Content, World};

/// A hall with a way out that wins, and then `rest`.
fn in_hall(rest: &str) -> String {
    let rooms = "[rooms.street]\ndescription = 'A street.'\nending = 'win'\n[rooms.hall]\ndescription = 'A hall.'";
    format!("start = 'hall'\n{rooms}\nexits.out = 'street'\n{rest}")
}

/// `None` if `text` is not even well-formed.
fn converted(file_name: &str, text: &str, syntax: Syntax) -> Option<String> {
    let mut problems = Problems::default();
    let document = Document::read_alone(file_name, text.into(), &mut problems);
    document
        .root()
        .filter(|_| problems.errors() == 0)
        .map(|root| written(root, syntax))
}

fn diagnostics(loaded: Result<World, LoadError>) -> Vec<Diagnostic> {
    loaded.map_or_else(
        |error| error.diagnostics().to_vec(),
        |world| world.warnings().to_vec(),
    )
}

/// Each diagnostic's code, and the word or the sign that its line and column point at.
fn findings(file_name: &str, text: &str) -> Vec<String> {
    let is_in_word = |character: &char| character.is_alphanumeric() || *character == '_';
    let finding = |diagnostic: &Diagnostic| {
        let mut rest = text
            .lines()
            .nth(diagnostic.line() - 1)
            .unwrap()
            .chars()
            .skip(diagnostic.column() - 1);
        let word: String = rest.clone().take_while(is_in_word).collect();
        let word = if word.is_empty() {
            rest.next().unwrap_or('$').to_string()
        } else {
            word
        };
        format!("{} {word}", diagnostic.code())
    };
    diagnostics(World::from_source(file_name, text))
        .iter()
        .map(finding)
        .collect()
}

/// Checks the findings of a world in TOML, and of the same in RON, in any order.
#[track_caller]
fn check(toml: &str, expected: &[&str]) {
    let sorted = |findings: Vec<String>| {
        let mut findings: Vec<String> = findings
            .iter()
            .map(|finding| finding.replace('\'', "\""))
            .collect();
        findings.sort();
        findings
    };
    let expected = sorted(expected.iter().map(ToString::to_string).collect());
    assert_eq!(sorted(findings("test.toml", toml)), expected, "in\n{toml}");
    let ron = converted("test.toml", toml, Syntax::Ron).unwrap();
    assert_eq!(sorted(findings("test.ron", &ron)), expected, "in\n{ron}");
}

fn help(toml: &str) -> String {
    diagnostics(World::from_source("test.toml", toml))[0]
        .help()
        .unwrap()
        .to_owned()
}

#[track_caller]
fn adventure_of(world: World) -> Arc<Adventure> {
    match world.content {
        Content::Adventure(adventure) => adventure,
        other => panic!("{other:?} is not an adventure"),
    }
}

#[track_caller]
fn adventure(toml: &str) -> Arc<Adventure> {
    adventure_of(World::from_source("test.toml", toml).unwrap())
}

/// The first file is the main one.
fn load_all(files: &[(&str, &str)], overrides: &[&str]) -> Result<World, LoadError> {
    let texts = files
        .iter()
        .map(|&(name, text)| (name.to_owned(), text.to_owned()))
        .collect();
    let overrides: Vec<Override> = overrides
        .iter()
        .map(|text| Override::parse(text).unwrap())
        .collect();
    let main = files[0].0.to_owned();
    load(Files { main, texts }.input(&overrides), Scrutiny::Errors)
}

fn codes(loaded: Result<World, LoadError>) -> Vec<&'static str> {
    diagnostics(loaded).iter().map(Diagnostic::code).collect()
}

/// All that a world is, for comparing two.
fn essence(world: &World) -> String {
    format!("{:#?}\n{:#?}", world.about, world.content)
}

/// The bytes of `text` that a location covers, found by counting its lines and characters.
fn range_in(text: &str, location: &Location) -> Range<usize> {
    let offset = |(line, column): (usize, usize)| {
        let start: usize = text
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum();
        let mut boundaries = text[start..]
            .char_indices()
            .map(|(at, _)| start + at)
            .chain([text.len()]);
        boundaries.nth(column - 1).unwrap()
    };
    offset((location.line(), location.column()))..offset(location.end())
}

fn fixed(text: &str, fix: &Fix) -> String {
    let mut text = text.to_owned();
    for edit in fix.edits.iter().rev() {
        text.replace_range(range_in(&text, &edit.location), &edit.text);
    }
    text
}
