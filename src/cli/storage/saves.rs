//! The named saves of one world, a file each.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, PoisonError};

use super::file_names::{file_name_for, text_of};
use super::{Access, EXTENSION, SAVES, Shelving};
use super::{read_text, reason, remove_stale_drafts, saves_in, write_save};
use crate::api::{Storage, fold};

pub(in crate::cli) struct SaveFolder {
    shelving: Arc<Shelving>,
    /// The files by name, as last seen. To list them for each new save would take quadratic time.
    listing: Mutex<Option<BTreeMap<String, PathBuf>>>,
    tidying: Once,
}

/// A file that was put there by hand, as from the web page, may have any name.
fn list(folder: &Path) -> Result<BTreeMap<String, PathBuf>, String> {
    if let Err(error) = folder.read_dir()
        && error.kind() == io::ErrorKind::PermissionDenied
    {
        return Err(reason(folder, &error));
    }
    let named = |file: PathBuf| {
        let stem = file.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
        let name = text_of(stem).unwrap_or_else(|| stem.to_owned());
        Some((fold(&name).into_owned(), file))
    };
    Ok(saves_in(folder)
        .into_iter()
        .rev()
        .filter_map(named)
        .collect())
}

impl SaveFolder {
    pub(in crate::cli) fn new(shelving: Arc<Shelving>) -> SaveFolder {
        SaveFolder {
            shelving,
            listing: Mutex::default(),
            tidying: Once::new(),
        }
    }

    fn folder(&self, access: Access) -> Result<PathBuf, String> {
        (self.shelving.path(SAVES, access)).map_err(|error| error.to_string())
    }

    fn file(&self, name: &str, access: Access) -> Result<PathBuf, String> {
        let folder = self.folder(access)?;
        let usual = folder.join(file_name_for(name) + EXTENSION);
        if usual.exists() {
            return Ok(usual);
        }
        let mut listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |listing: &BTreeMap<String, PathBuf>| {
            listing.get(name).filter(|file| file.exists()).cloned()
        };
        let file = match listing.as_ref().map(find) {
            Some(file) if file.is_some() || access == Access::Write => file,
            _ => find(listing.insert(list(&folder)?)),
        };
        Ok(file.unwrap_or(usual))
    }
}

impl Storage for SaveFolder {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        let file = self.file(name, Access::Read)?;
        read_text(&file).map_err(|error| reason(&file, &error))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        let (folder, file) = (self.folder(Access::Write)?, self.file(name, Access::Write)?);
        self.tidying.call_once(|| remove_stale_drafts(&folder));
        write_save(&file, text).map_err(|error| reason(&file, &error))
    }

    fn names(&self) -> Result<Vec<String>, String> {
        Ok(list(&self.folder(Access::Read)?)?.into_keys().collect())
    }

    fn knows_world(&self, id: &str) -> bool {
        self.shelving.has_gone_by(id)
    }
}
