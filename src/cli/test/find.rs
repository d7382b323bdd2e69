//! Which files `engine test` replays.

use std::path::{Path, PathBuf};

use crate::api::file_stem;
use crate::cli::{Failure, Outcome, disk};

pub(super) fn transcripts(world: &str, given: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    if given.is_empty() {
        return of_world(world);
    }
    let mut files = Vec::new();
    for path in given {
        let found = if path.is_dir() {
            in_folder(path)
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            let message = format!("there is no transcript in `{}`", path.display());
            return Err(Failure::wrong_call(
                message,
                "their names must end in .transcript or .txt",
            ));
        }
        files.extend(found);
    }
    Ok(files)
}

/// Those beside the world that are named after it, and those in its folder of tests.
fn of_world(world: &str) -> Outcome<Vec<PathBuf>> {
    let (name, home) = (
        file_stem(world),
        Path::new(world).parent().unwrap_or(Path::new("")),
    );
    let is_named_after_world = |file: &String| {
        let rest = file.strip_prefix(name);
        disk::has_extension(file, &["transcript"])
            && rest.is_some_and(|rest| rest.starts_with(['.', '-']))
    };
    let beside = disk::names_in(disk::folder_of(Path::new(world)))
        .into_iter()
        .filter(is_named_after_world);
    let mut files = Vec::from_iter(beside.map(|file| home.join(file)));
    let folder = Path::new("tests/transcripts").join(name);
    let folders = [home.join(&folder), folder];
    files.extend(
        folders
            .iter()
            .find(|folder| folder.is_dir())
            .into_iter()
            .flat_map(|folder| in_folder(folder)),
    );
    if files.is_empty() {
        let usual = home.join(format!("{name}.transcript"));
        return Err(Failure::wrong_call(
            format!("no transcript was given, and none of `{world}` was found"),
            format!(
                "record one with `engine play {world} --record {}`",
                usual.display()
            ),
        ));
    }
    Ok(files)
}

fn in_folder(folder: &Path) -> Vec<PathBuf> {
    let is_transcript =
        |file: &String| !file.starts_with('.') && disk::has_extension(file, &["transcript", "txt"]);
    let files = disk::names_in(folder).into_iter().filter(is_transcript);
    files.map(|file| folder.join(file)).collect()
}
