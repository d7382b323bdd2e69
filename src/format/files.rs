//! Where included files come from. The loader never touches a disk itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[cfg(feature = "cli")]
use super::Document;

/// The main file's folder. Paths start from it, have `/` between their parts, and hold no `..`.
pub(crate) trait Folder {
    /// The one path that the file has once links are followed.
    fn resolve(&self, path: &str) -> Result<String, FileError>;

    /// Need not read past the byte after [`LARGEST_FILE`](super::LARGEST_FILE).
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError>;

    /// The names of the files and folders in the folder at `path`, in any order.
    fn list(&self, path: &str) -> Result<Vec<String>, FileError>;
}

#[derive(Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "files in memory can only be missing")
)]
pub(crate) enum FileError {
    Missing,
    /// A link leads out of the folder.
    Outside,
    /// With the reason.
    Unreadable(String),
}

/// A world's files in memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Files {
    /// The key of the main file in `texts`.
    pub(crate) main: String,
    /// By path from the main file's folder.
    pub(crate) texts: BTreeMap<String, String>,
}

impl Folder for Files {
    fn resolve(&self, path: &str) -> Result<String, FileError> {
        self.texts
            .get(path)
            .map(|_| path.to_owned())
            .ok_or(FileError::Missing)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.texts
            .get(path)
            .map(|text| text.as_bytes().to_vec())
            .ok_or(FileError::Missing)
    }

    fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        let prefix = if path.is_empty() {
            String::new()
        } else {
            format!("{path}/")
        };
        let inside = self
            .texts
            .keys()
            .filter_map(|file| file.strip_prefix(&prefix)?.split('/').next());
        Ok(inside.map(str::to_owned).collect())
    }
}

#[cfg(feature = "cli")]
impl Document {
    /// Every file that was read, as text that loads to the same world.
    pub(crate) fn to_files(&self) -> Files {
        let text = |(name, span): &(String, _)| (name.clone(), self.sources.text(*span).to_owned());
        Files {
            main: self
                .files
                .first()
                .map(|(name, _)| name.clone())
                .unwrap_or_default(),
            texts: self.files.iter().map(text).collect(),
        }
    }
}
