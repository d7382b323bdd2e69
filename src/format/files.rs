//! Where included files come from. The loader never touches a disk itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Input;
use crate::world::{Override, World};

/// The main file's folder. Paths start from it, have `/` between their parts, and hold no `..`.
///
/// A `BTreeMap` from paths to texts is one.
pub trait Folder {
    /// The bytes of a file. It need not read past the limit of a file's size, but for one byte.
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError>;

    /// The names of the files and folders in the folder at `path`, in any order.
    fn list(&self, path: &str) -> Result<Vec<String>, FileError>;

    /// The one path that a file has once links are followed: with no links, `path` if it exists.
    fn resolve(&self, path: &str) -> Result<String, FileError> {
        self.read(path).map(|_| path.to_owned())
    }
}

/// Why a [`Folder`] cannot give a file.
#[derive(Debug)]
#[non_exhaustive]
pub enum FileError {
    /// There is no such file.
    Missing,
    /// A link leads out of the folder.
    Outside,
    /// With the reason, for the author to read.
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

impl Folder for BTreeMap<String, String> {
    fn resolve(&self, path: &str) -> Result<String, FileError> {
        self.get(path)
            .map(|_| path.to_owned())
            .ok_or(FileError::Missing)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.get(path)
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
            .keys()
            .filter_map(|file| file.strip_prefix(&prefix)?.split('/').next());
        Ok(inside.map(str::to_owned).collect())
    }
}

impl Files {
    /// Every file that a world was read from, as text that loads to the same world.
    pub(crate) fn of(world: &World) -> Files {
        let origins = &world.origins;
        let text =
            |(name, span): &(String, _)| (name.clone(), origins.sources.text(*span).to_owned());
        Files {
            main: (origins.files.first())
                .map(|(name, _)| name.clone())
                .unwrap_or_default(),
            texts: origins.files.iter().map(text).collect(),
        }
    }

    pub(crate) fn input<'a>(&'a self, overrides: &'a [Override]) -> Input<'a> {
        Input {
            path: &self.main,
            content: self
                .texts
                .get(&self.main)
                .cloned()
                .unwrap_or_default()
                .into(),
            folder: &self.texts,
            overrides,
        }
    }
}
