//! A folder on disk. Nothing else in the library opens a file, and this only when it is asked to.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::format::{FileError, Folder, LARGEST_FILE};

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Reads an ordinary file, as far as the byte that shows it to be too large.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, LARGEST_FILE)
}

pub(crate) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Even opening a pipe can wait for ever, so its type is asked first.
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::IsADirectory,
            "it is a folder, not a file",
        ));
    }
    if !metadata.is_file() {
        return Err(io::Error::other(
            "it is a pipe or a device, not an ordinary file",
        ));
    }
    let most = limit as u64 + 1;
    if metadata.len() >= most {
        // Only the length will be looked at, and untouched zeros take no memory.
        return Ok(vec![0; most as usize]);
    }
    let mut content = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(most).read_to_end(&mut content)?;
    Ok(content)
}

pub(crate) struct Disk {
    folder: PathBuf,
    /// The main file, which alone may be a link to somewhere else.
    main: PathBuf,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => FileError::Missing,
            _ => FileError::Unreadable(error.to_string()),
        }
    }
}

impl Disk {
    /// The folder that holds `file`.
    pub(crate) fn around(file: &Path) -> Disk {
        Disk {
            folder: folder_of(file).to_owned(),
            main: file.to_owned(),
        }
    }

    /// The real path of a file, and the same from the folder, if it lies inside.
    fn real(&self, path: &str) -> Result<(PathBuf, PathBuf), FileError> {
        let real = self.folder.join(path).canonicalize()?;
        let inside = real
            .strip_prefix(self.folder.canonicalize()?)
            .map_err(|_| FileError::Outside)?
            .to_owned();
        Ok((real, inside))
    }
}

impl Folder for Disk {
    fn resolve(&self, path: &str) -> Result<String, FileError> {
        Ok(self
            .real(path)?
            .1
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        match self.main.file_name().is_some_and(|name| name == path) {
            true => Ok(read(&self.main)?),
            false => Ok(read(&self.real(path)?.0)?),
        }
    }

    fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        Ok(names_in(&self.real(path)?.0))
    }
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    names
}
