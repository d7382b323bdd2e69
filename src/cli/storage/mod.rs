//! The user's data folder, and how files in it are named and written.
//!
//! ```text
//! worlds.json                    which world is which WORLD
//! saves/WORLD/NAME.save          what `save` writes
//! unfinished/WORLD/GAME.save     what a game on a terminal writes as it goes
//! unfinished/WORLD/GAME.world    where its world was
//! unfinished/WORLD/GAME.lock     locked while the game runs
//! scores/WORLD.toml              the wins
//! ```

mod file_names;
mod inheritance;
mod saves;
mod shelving;
mod unfinished;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
pub(super) use file_names::file_name_for;
pub(super) use saves::SaveFolder;
pub(super) use shelving::{Access, Shelving, key_for};
pub(super) use unfinished::{Autosave, Unfinished};

use super::disk;
use super::failure::tell;
use crate::api::{LARGEST_FILE, decode_text};

const SAVES: &str = "saves";
const UNFINISHED: &str = "unfinished";
pub(super) const SCORES: &str = "scores";
const EXTENSION: &str = ".save";
const LOCK_EXTENSION: &str = "lock";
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
        .make_in(folder, |draft| File::create_new(draft));
    let mut draft = draft.map_err(|error| io::Error::from(error.kind()))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
    sync(draft.as_file())?;
    replace(&draft.into_temp_path(), path)?;
    sync_folder(folder);
    Ok(())
}

/// A save that could not be read again must not take the place of one that can.
fn write_save(path: &Path, text: &str) -> io::Result<()> {
    if text.len() > LARGEST_FILE {
        return Err(too_large(LARGEST_FILE));
    }
    write_whole(path, text.as_bytes())
}

/// macOS asks the drive itself to flush, which a network share answers with `ENOTSUP`.
fn sync(file: &File) -> io::Result<()> {
    const ENOTSUP: i32 = 45;
    match file.sync_all() {
        Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP) => Ok(()),
        other => other,
    }
}

/// On Windows `fs::rename` can replace a file that another game is reading, which `tempfile`'s
/// `persist` cannot. Neither can while a virus scanner has it open, which does not last long.
fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    let waits: &[u64] = if cfg!(windows) { &[10, 50, 250] } else { &[] };
    for &milliseconds in waits {
        if fs::rename(draft, path).is_ok() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(milliseconds));
    }
    fs::rename(draft, path)
}

/// The file that is locked in another's stead. A lock on that one would be lost when it is
/// replaced, and on Windows would keep every other handle from reading it.
fn open_lock(guarded: &Path) -> io::Result<File> {
    let path = guarded.with_extension(LOCK_EXTENSION);
    // Windows locks no handle that can only append.
    let mut options = File::options();
    options.create(true).append(true).read(true);
    options
        .open(&path)
        .or_else(|error| File::open(&path).map_err(|_| error))
}

/// Waits for the lock, which is held until the result is dropped.
pub(super) fn lock_beside(guarded: &Path) -> io::Result<File> {
    create_folder(disk::folder_of(guarded))?;
    let lock = open_lock(guarded)?;
    lock.lock().map(|()| lock)
}

/// Renames a damaged file. `subject` begins the warning, up to the words "kept as".
pub(super) fn put_aside(file: &Path, subject: &str) -> io::Result<()> {
    let mut names = (1..).map(|number: u64| file.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !disk::exists(name)).unwrap_or_default();
    fs::rename(file, &aside)?;
    tell(&format!(
        "warning: {subject} kept as `{}`\n",
        aside.display()
    ));
    Ok(())
}

fn saves_in(folder: &Path) -> Vec<PathBuf> {
    let names = disk::names_in(folder).into_iter();
    let saves = names.filter(|name| name.ends_with(EXTENSION));
    saves.map(|name| folder.join(name)).collect()
}

fn create_folder(folder: &Path) -> io::Result<()> {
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
    read_text_up_to(path, LARGEST_FILE)
}

pub(super) fn too_large(limit: usize) -> io::Error {
    let message = format!("it is larger than the limit of {} MiB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

pub(super) fn read_text_up_to(path: &Path, limit: usize) -> io::Result<Option<String>> {
    match disk::read_up_to(path, limit) {
        Ok(bytes) if bytes.len() > limit => Err(too_large(limit)),
        Ok(bytes) => match decode_text(without_half_a_letter(bytes)) {
            (text, None) => Ok(Some(text)),
            (_, Some(problem)) => Err(io::Error::new(io::ErrorKind::InvalidData, problem.message)),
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
