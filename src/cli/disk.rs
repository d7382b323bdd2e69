//! The author's files: worlds, and what the subcommands make of them.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Failure, Outcome};
use crate::check::{self, Loaded, Scrutiny};
use crate::diagnostic::LoadError;
use crate::format::{FileError, Folder, Input, LARGEST_FILE, Override};
use crate::world::World;

impl World {
    /// Reads and checks a world file, with the files that it includes. Needs the `cli` feature.
    pub fn open(path: impl AsRef<Path>) -> Result<World, LoadError> {
        let path = path.as_ref();
        let content = read(path).map_err(|error| {
            LoadError::unreadable(
                &path.to_string_lossy(),
                format!("cannot read `{}`: {error}", path.display()),
                None,
            )
        })?;
        load(path, content, &[], Scrutiny::Warnings).map(|loaded| loaded.world)
    }
}

/// Checks the `content` of the file at `path`, and takes its includes from beside it.
pub(super) fn load(
    path: &Path,
    content: Vec<u8>,
    overrides: &[Override],
    scrutiny: Scrutiny,
) -> Result<Loaded, LoadError> {
    let folder = Disk(folder_of(path).to_owned());
    check::load(
        Input {
            path: &path.to_string_lossy(),
            content,
            folder: &folder,
            overrides,
        },
        scrutiny,
    )
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Reads an ordinary file, as far as the byte that shows it to be too large.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, LARGEST_FILE)
}

pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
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

struct Disk(PathBuf);

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => FileError::Missing,
            _ => FileError::Unreadable(error.to_string()),
        }
    }
}

impl Disk {
    /// The real path of a file, and the same from the folder, if it lies inside.
    fn real(&self, path: &str) -> Result<(PathBuf, PathBuf), FileError> {
        let real = self.0.join(path).canonicalize()?;
        let inside = real
            .strip_prefix(self.0.canonicalize()?)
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
        Ok(read(&self.real(path)?.0)?)
    }

    fn list(&self, path: &str) -> Result<Vec<String>, FileError> {
        Ok(names_in(&self.real(path)?.0))
    }
}

pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    names
}

pub(super) fn exists(path: &Path) -> bool {
    // A link that leads nowhere is in the way too.
    path.symlink_metadata().is_ok()
}

/// In any letter case.
pub(super) fn has_extension(path: impl AsRef<Path>, any_of: &[&str]) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    any_of
        .iter()
        .any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// For a file that can be made again, such as a picture. An older one is replaced.
pub(super) fn write(path: &Path, text: &str) -> Outcome {
    std::fs::write(path, text).map_err(|error| Failure::file("write", path, &error))
}

/// Writes all of the files or none, and never over one that exists. A file after the first gets
/// its folder made.
pub(super) fn create_all(files: &[(PathBuf, String)]) -> Outcome {
    if let Some((path, _)) = files.iter().find(|(path, _)| exists(path)) {
        return Err(Failure::wrong_call(
            format!("`{}` exists already", path.display()),
            "choose another name, or move that file away",
        ));
    }
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, text)| {
        let mut write = || {
            if !created.is_empty() {
                std::fs::create_dir_all(folder_of(path))?;
            }
            let mut file = File::create_new(path)?;
            created.push(path);
            file.write_all(text.as_bytes())
        };
        write().map_err(|error| Failure::file("write", path, &error))
    });
    if written.is_err() {
        created
            .into_iter()
            .for_each(|path| drop(std::fs::remove_file(path)));
    }
    written
}
