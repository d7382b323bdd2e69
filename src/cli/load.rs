//! From a WORLD on the command line, which is a file or a bundled name, to a checked world.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::boards::refuse_settings;
use super::options::{Overrides, Presentation};
use super::{Failure, Outcome, disk, report};
use crate::api::{
    Override, Reload, Source, Syntax, World, bundled_names, closest, correction, file_name,
    file_stem, listed,
};

/// Loads a world to use it. Its errors are shown as `validate` shows them, and its warnings are not.
/// The same `world` can be loaded again with other overrides.
pub(super) fn load(world: &str, overrides: &Overrides) -> Outcome<World> {
    (overridden(world, overrides)?.load()).map_err(|error| report::refuse(world, &error))
}

/// As [`load`], but a board game's wrong settings are refused in the language of play.
pub(super) fn load_in_language(
    world: &str,
    overrides: &Overrides,
    presentation: &Presentation,
) -> Outcome<World> {
    let refuse = |error| {
        refuse_settings(&error, presentation).unwrap_or_else(|| report::refuse(world, &error))
    };
    overridden(world, overrides)?.load().map_err(refuse)
}

/// Loads the same world again, for a save that was made with other overrides.
pub(super) fn reloader(world: &str) -> Arc<Reload> {
    let world = world.to_owned();
    Arc::new(move |overrides| source(&world).ok()?.with(overrides).load().ok())
}

fn overridden(world: &str, overrides: &Overrides) -> Outcome<Source<'static>> {
    let overrides = parse_overrides(overrides)?;
    Ok(source(world)?.with(&overrides))
}

pub(super) fn parse_overrides(overrides: &Overrides) -> Outcome<Vec<Override>> {
    let wrong = |text: &str| {
        Failure::wrong_call(
            format!("`--set {text}` is not of the form KEY=VALUE"),
            "write it as in --set length=12 or --set player.health=40",
        )
    };
    overrides
        .set
        .iter()
        .map(|text| Override::parse(text).ok_or_else(|| wrong(text)))
        .collect()
}

pub(super) fn source(world: &str) -> Result<Source<'static>, Unreadable> {
    // A name without an extension cannot be a world file, so the disk need not be asked.
    match Source::bundled(world) {
        Some(bundled) => Ok(bundled),
        None => Source::open(world).map_err(|error| Unreadable::new(world, &error)),
    }
}

pub(super) struct Unreadable {
    pub(super) message: String,
    pub(super) help: Option<String>,
}

impl Unreadable {
    fn new(world: &str, error: &io::Error) -> Unreadable {
        let path = Path::new(world);
        let worlds_in = |folder| {
            disk::names_in(folder)
                .into_iter()
                .filter(|name| Syntax::of(name).is_some())
        };
        let (reason, help) = match error.kind() {
            io::ErrorKind::NotFound => {
                let (name, neighbours) = (
                    file_name(world),
                    worlds_in(disk::folder_of(path)).collect::<Vec<_>>(),
                );
                let names = neighbours.iter().map(String::as_str);
                let neighbour = names
                    .clone()
                    .find(|other| file_stem(other) == file_stem(name))
                    .or_else(|| closest(name, names));
                let meant = neighbour.map(|other| path.with_file_name(other).display().to_string());
                let meant =
                    meant.or_else(|| closest(file_stem(name), bundled_names()).map(str::to_owned));
                let general = || {
                    format!(
                        "give the path of a world file, or one of {}",
                        listed(bundled_names(), "and")
                    )
                };
                (
                    "there is no such file".to_owned(),
                    Some(meant.map_or_else(general, |meant| correction(world, &meant))),
                )
            }
            io::ErrorKind::IsADirectory => {
                let example = worlds_in(path)
                    .next()
                    .unwrap_or_else(|| "world.toml".to_owned());
                (
                    error.to_string(),
                    Some(format!(
                        "name the world's main file, such as `{}`",
                        path.join(example).display()
                    )),
                )
            }
            _ => (error.to_string(), None),
        };
        Unreadable {
            message: format!("cannot read `{world}`: {reason}"),
            help,
        }
    }
}

impl From<Unreadable> for Failure {
    fn from(Unreadable { message, help }: Unreadable) -> Failure {
        Failure::Unusable { message, help }
    }
}
