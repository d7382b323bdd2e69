//! The named saves of one world, a file each.

use std::io;
use std::path::PathBuf;

use super::file_names::{file_name_for, text_of};
use super::{data_folder, read_text, reason, remove_stale_drafts, write_whole};
use crate::cli::disk;
use crate::save::Storage;
use crate::text::fold;

pub(super) const EXTENSION: &str = ".save";

/// It touches the disk only when it is asked to.
pub(in crate::cli) struct SaveFolder {
    pub(in crate::cli) world_id: String,
}

impl SaveFolder {
    fn path(&self) -> Result<PathBuf, String> {
        let saves = data_folder("saves").map_err(|error| error.to_string())?;
        Ok(saves.join(file_name_for(&self.world_id)))
    }

    /// A file that was put there by hand, as from the web page, may have any name.
    fn files(&self) -> Result<Vec<(String, PathBuf)>, String> {
        let folder = self.path()?;
        if let Err(error) = folder.read_dir()
            && error.kind() == io::ErrorKind::PermissionDenied
        {
            return Err(reason(&folder, &error));
        }
        let named = |file: String| {
            let stem = file.strip_suffix(EXTENSION)?;
            let name = text_of(stem).unwrap_or_else(|| stem.to_owned());
            Some((fold(&name).into_owned(), folder.join(&file)))
        };
        Ok(disk::names_in(&folder)
            .into_iter()
            .filter_map(named)
            .collect())
    }

    fn file(&self, name: &str) -> Result<PathBuf, String> {
        let usual = self.path()?.join(file_name_for(name) + EXTENSION);
        if usual.exists() {
            return Ok(usual);
        }
        let found = self.files()?.into_iter().find(|(other, _)| other == name);
        Ok(found.map_or(usual, |(_, file)| file))
    }
}

impl Storage for SaveFolder {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        let file = self.file(name)?;
        read_text(&file).map_err(|error| reason(&file, &error))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        let file = self.file(name)?;
        remove_stale_drafts(disk::folder_of(&file));
        write_whole(&file, text.as_bytes()).map_err(|error| reason(&file, &error))
    }

    fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.files()?.into_iter().map(|(name, _)| name).collect())
    }
}
