//! The files of a project: where they start from, which is the main one, and its transcripts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Answer, language_of};
use crate::api::editor::Role;
use crate::api::{
    self, Files, Listing, Override, Reload, Setup, Syntax, Template, Tester, Typed, Voice, World,
};

pub(super) fn bundled(language: &str) -> Value {
    let listing = |(name, world): (_, World)| {
        Listing::of(
            name,
            &world,
            Voice::new(&world.about, language_of(&world, language)),
        )
    };
    json!(Vec::from_iter(api::bundled_worlds().map(listing)))
}

/// A bundled world in its own syntax, under an id of its own.
pub(super) fn copy(name: &str) -> Answer {
    let template = |syntax| Template::bundled(name, syntax).ok_or("there is no such world");
    let (template, main) = match template(Syntax::Toml)? {
        toml if toml.converted_from().is_none() => (toml, format!("my_{name}.toml")),
        _ => (template(Syntax::Ron)?, format!("my_{name}.ron")),
    };
    let files = template.copy_as(&main).map_err(|error| error.summary())?;
    // A project has no schema beside it.
    let without_schema = |(path, text): (String, String)| match text.split_once("\n\n") {
        Some((first, rest)) if first.starts_with("#:schema") => (path, rest.to_owned()),
        _ => (path, text),
    };
    let texts = files.into_iter().map(without_schema).collect();
    Ok(json!(Files { main, texts }))
}

pub(super) fn decode(bytes: Vec<u8>) -> Answer {
    match api::decode_text(bytes) {
        (text, None) => Ok(text.into()),
        (_, Some(problem)) => Err(problem.message.to_string()),
    }
}

/// The file that is most like the main one of a world, and of equals the one in fewest folders.
pub(super) fn main_among(texts: &BTreeMap<String, String>) -> Option<String> {
    let rank = |(path, text): (&String, &String)| {
        let doubt = match Syntax::of(path).map(|_| Role::of(path, text))? {
            Role::Main => 0,
            Role::Rooms => 1,
            Role::Other => return None,
        };
        Some((doubt, path.matches('/').count(), path.clone()))
    };
    texts.iter().filter_map(rank).min().map(|(.., path)| path)
}

/// Gives the same world with other overrides, as a save or a transcript may ask for.
pub(super) fn reload(world: &World) -> Arc<Reload> {
    let world = world.clone();
    Arc::new(move |overrides| api::load_files(&Files::of(&world), overrides).ok())
}

/// Replays a transcript. With `accepts`, the report has its text with the new replies.
pub(super) fn test(world: &World, transcript: &str, accepts: bool) -> Answer {
    let load = |set: &[String]| {
        let overrides = Vec::from_iter(set.iter().filter_map(|text| Override::parse(text)));
        match overrides.is_empty() {
            true => Ok(world.clone()),
            false => api::load_files(&Files::of(world), &overrides).map_err(|it| it.summary()),
        }
    };
    let mut tester = Tester {
        defaults: Setup::default(),
        updates: accepts,
        load,
        reload: reload(world),
        reached: None,
    };
    let report = tester.test(transcript.into())?;
    let failures = report.failures.iter().map(|failure| {
        let (expected, actual) = match failure {
            api::TestFailure::Mismatch(it) => (Some(&it.expected), Some(&it.actual)),
            api::TestFailure::Fault(it) => (None, Some(&it.reply)),
            api::TestFailure::Unplayable(_) => (None, None),
        };
        json!({ "complaint": failure.complaint(), "expected": expected, "actual": actual })
    });
    Ok(json!({
        "commands": report.commands,
        "failures": Vec::from_iter(failures),
        "updated": report.updated,
    }))
}

/// The game of a transcript, to be played on the stage.
pub(super) fn typed(transcript: &str) -> Answer {
    let Typed { setup, commands } = Typed::read(transcript.into()).map_err(|it| it.message)?;
    Ok(json!({
        "seed": setup.seed.unwrap_or(api::solve::USUAL_SEED).to_string(),
        "language": setup.lang.unwrap_or_default(),
        "lines": Vec::from_iter(commands.into_iter().map(|(_, line)| line)),
    }))
}
