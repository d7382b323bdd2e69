//! The saves that games make as they go, for `--resume`.
//!
//! Each game has a file of its own, and holds a lock while it runs. The system frees the lock
//! however the process ends, so a file that is not locked is of a game that was left.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use super::{
    Access, EXTENSION, LOCK_EXTENSION, Shelving, UNFINISHED, create_folder, data_folder, open_lock,
    read_text, reason, remove_stale_drafts, saves_in, write_save, write_whole,
};
use crate::cli::disk;

pub(super) const WORLD_EXTENSION: &str = "world";
/// For each world. Older games that were left are forgotten.
const MOST_KEPT: usize = 20;

/// A game that has not ended.
pub(in crate::cli) struct Unfinished {
    pub(in crate::cli) file: PathBuf,
    /// `None` if the game is still being played elsewhere, so that its file is not ours.
    lock: Option<File>,
}

/// Writes the save of one running game.
pub(in crate::cli) struct Autosave {
    shelving: Arc<Shelving>,
    /// Taken when there is first something to write.
    own: Option<Unfinished>,
    written: String,
}

/// The saves in the folders, the newest first.
fn newest_first(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(folders.iter().flat_map(|folder| saves_in(folder)));
    files.sort_by_cached_key(|file| {
        file.metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
    });
    files.reverse();
    files
}

impl Unfinished {
    /// The game that was left last, of one world or of any. If all are running, the newest of those.
    /// A game that `only_reads` it does not keep another such from it.
    pub(in crate::cli) fn last(world: Option<&Shelving>, only_reads: bool) -> Option<Unfinished> {
        let root = data_folder(UNFINISHED).ok()?;
        let folders = match world {
            Some(shelving) => vec![shelving.path(UNFINISHED, Access::Read).ok()?],
            None => Vec::from_iter(disk::names_in(&root).iter().map(|name| root.join(name))),
        };
        let files = newest_first(&folders);
        let left = files
            .iter()
            .find_map(|file| Unfinished::claim(file, only_reads));
        left.or_else(|| {
            Some(Unfinished {
                file: files.first()?.clone(),
                lock: None,
            })
        })
    }

    /// `None` if its game is running. Where files cannot be locked, none is known to be.
    fn claim(file: &Path, shares: bool) -> Option<Unfinished> {
        let lock = open_lock(file).ok();
        let attempt = lock.as_ref().map(|lock| {
            if shares {
                lock.try_lock_shared()
            } else {
                lock.try_lock()
            }
        });
        let is_running = matches!(attempt, Some(Err(TryLockError::WouldBlock)));
        (!is_running && file.exists()).then(|| Unfinished {
            file: file.to_owned(),
            lock,
        })
    }

    fn create(folder: &Path, world: &str) -> io::Result<Unfinished> {
        create_folder(folder)?;
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let file = folder.join(format!("{now}-{}{EXTENSION}", std::process::id()));
        let lock = open_lock(&file)?;
        let _ = lock.try_lock();
        let created = Unfinished {
            file,
            lock: Some(lock),
        };
        match created.note_world(world) {
            Ok(()) => Ok(created),
            Err(error) => {
                created.remove();
                Err(error)
            }
        }
    }

    fn note_world(&self, world: &str) -> io::Result<()> {
        write_whole(&self.file.with_extension(WORLD_EXTENSION), world.as_bytes())
    }

    /// What the game's world was found by.
    pub(in crate::cli) fn world(&self) -> Option<String> {
        world_of(&self.file)
    }

    /// Forgets the game, unless somebody else is playing it.
    pub(in crate::cli) fn remove(self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(&self.file);
            for extension in [WORLD_EXTENSION, LOCK_EXTENSION] {
                let _ = fs::remove_file(self.file.with_extension(extension));
            }
        }
    }
}

pub(super) fn world_of(save: &Path) -> Option<String> {
    let world = read_text(&save.with_extension(WORLD_EXTENSION)).ok()?;
    world.filter(|world| !world.is_empty())
}

impl Autosave {
    /// A game that was resumed goes on in the same file.
    pub(in crate::cli) fn new(shelving: Arc<Shelving>, resumed: Option<Unfinished>) -> Autosave {
        let own = resumed.filter(|resumed| resumed.lock.is_some());
        if let Some(own) = &own
            && own.world().as_ref() != Some(&shelving.source)
        {
            // The world has moved. If this fails, `--resume` only needs to be told where it is.
            let _ = own.note_world(&shelving.source);
        }
        Autosave {
            shelving,
            own,
            written: String::new(),
        }
    }

    /// Saves the opening of a game, unless that would put it ahead of one with some play in it:
    /// whoever forgets `--resume` and leaves at once still finds their game.
    pub(in crate::cli) fn begin(&mut self, text: String) -> Result<(), String> {
        if self.own.is_none() && newest_first(&[self.folder()?]).is_empty() {
            return self.write(text);
        }
        self.written = text;
        Ok(())
    }

    pub(in crate::cli) fn write(&mut self, text: String) -> Result<(), String> {
        if text == self.written {
            return Ok(());
        }
        let folder = self.folder()?;
        let own = match &mut self.own {
            Some(own) => own,
            unclaimed => {
                remove_stale_drafts(&folder);
                let old = newest_first(std::slice::from_ref(&folder))
                    .into_iter()
                    .skip(MOST_KEPT - 1);
                old.filter_map(|file| Unfinished::claim(&file, false))
                    .for_each(Unfinished::remove);
                let created = Unfinished::create(&folder, &self.shelving.source);
                unclaimed.insert(created.map_err(|error| reason(&folder, &error))?)
            }
        };
        write_save(&own.file, &text).map_err(|error| reason(&folder, &error))?;
        self.written = text;
        Ok(())
    }

    /// For a game that has ended. Writing again, as after `undo`, brings it back.
    pub(in crate::cli) fn remove(&mut self) {
        self.written.clear();
        self.own.take().into_iter().for_each(Unfinished::remove);
    }

    pub(in crate::cli) fn has_file(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.file.exists())
    }

    fn folder(&self) -> Result<PathBuf, String> {
        (self.shelving.path(UNFINISHED, Access::Write)).map_err(|error| error.to_string())
    }
}
