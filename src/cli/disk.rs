//! The author's files: worlds, and what the subcommands make of them.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, Outcome};
pub(super) use crate::api::disk::{folder_of, names_in, read, read_up_to};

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
