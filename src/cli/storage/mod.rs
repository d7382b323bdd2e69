//! The user's data folder, and how files in it are named and written.
//!
//! ```text
//! saves/WORLD/NAME.save          what `save` writes
//! unfinished/WORLD/GAME.save     what a game on a terminal writes as it goes
//! unfinished/WORLD/GAME.world    where its world was; locked while the game runs
//! scores/WORLD.toml              the wins
//! ```

mod file_names;
mod saves;
mod unfinished;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
pub(super) use file_names::file_name_for;
pub(super) use saves::SaveFolder;
pub(super) use unfinished::{Autosave, Unfinished};

use super::disk;
use crate::format::{LARGEST_FILE, decode_text};

const DRAFT_PREFIX: &str = ".draft-";
/// No write takes this long, so an older draft was left by a game that was killed.
const AGE_OF_A_STALE_DRAFT: Duration = Duration::from_secs(3600);

/// A folder inside the data folder. Nothing is created.
pub(super) fn data_folder(name: &str) -> io::Result<PathBuf> {
    if let Some(chosen) = std::env::var_os("ENGINE_DATA_DIR").filter(|path| !path.is_empty()) {
        return Ok(Path::new(&chosen).join(name));
    }
    let homeless = |_| io::Error::other("there is no home folder, so set ENGINE_DATA_DIR");
    let strategy = etcetera::base_strategy::choose_native_strategy().map_err(homeless)?;
    Ok(strategy.data_dir().join("textovka").join(name))
}

/// Whenever the process or the machine stops, the file has all of its old content or all of the new.
pub(super) fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = disk::folder_of(path);
    create_folder(folder)?;
    // Its errors would name the draft, which means nothing to the reader.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .tempfile_in(folder);
    let mut draft = draft.map_err(|error| io::Error::from(error.kind()))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder(folder);
    Ok(())
}

pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = Vec::from_iter(folder.ancestors().take_while(|above| !above.exists()));
    fs::create_dir_all(folder)?;
    missing
        .into_iter()
        .for_each(|made| sync_folder(disk::folder_of(made)));
    Ok(())
}

/// Makes a new name last. Some systems cannot sync a folder, and the file is whole either way.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn remove_stale_drafts(folder: &Path) {
    for name in disk::names_in(folder)
        .iter()
        .filter(|name| name.starts_with(DRAFT_PREFIX))
    {
        let draft = folder.join(name);
        let written = draft.metadata().and_then(|metadata| metadata.modified());
        if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > AGE_OF_A_STALE_DRAFT)) {
            let _ = fs::remove_file(draft);
        }
    }
}

/// `None` if there is no such file. One that is not text has the error kind `InvalidData`.
pub(super) fn read_text(path: &Path) -> io::Result<Option<String>> {
    let invalid = |message: String| Err(io::Error::new(io::ErrorKind::InvalidData, message));
    match disk::read(path) {
        Ok(bytes) if bytes.len() > LARGEST_FILE => invalid(format!(
            "it is larger than the limit of {} MiB",
            LARGEST_FILE >> 20
        )),
        Ok(bytes) => match decode_text(without_half_a_letter(bytes)) {
            (text, None) => Ok(Some(text)),
            (_, Some(problem)) => invalid(problem.message),
        },
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// A file that is cut inside a letter should be reported as cut, not as badly encoded.
fn without_half_a_letter(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Err(error) = std::str::from_utf8(&bytes)
        && error.error_len().is_none()
    {
        bytes.truncate(error.valid_up_to());
    }
    bytes
}

/// An error with the path that it is about, as a reason for the player.
pub(super) fn reason(path: &Path, error: &io::Error) -> String {
    format!("{}: {error}", path.display())
}
