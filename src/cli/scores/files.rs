//! The file of each world's wins.

use std::io;
use std::path::{Path, PathBuf};

use crate::api::scores::{BadBook, Book, Entry, Hero};
use crate::cli::disk;
use crate::cli::storage::{
    Access, SCORES, Shelving, data_folder, file_name_for, key_for, lock_beside, put_aside,
    read_text_up_to, reason, too_large, write_whole,
};

/// In bytes, and some three million wins. A book that has reached it takes no more.
const LARGEST: usize = 256 << 20;
const EXTENSION: &str = ".toml";

pub(super) enum Trouble {
    Bad(BadBook),
    Unreadable(io::Error),
}

impl Trouble {
    pub(super) fn describe(&self, file: &Path) -> String {
        let shown = file.display();
        match self {
            Trouble::Bad(BadBook::Damaged) => {
                format!("`{shown}` is damaged; the next win will put it aside and start a new one")
            }
            Trouble::Bad(BadBook::NewerFormat) => {
                format!("`{shown}` has a newer format; upgrade the engine")
            }
            Trouble::Unreadable(error) => format!("cannot read `{shown}`: {error}"),
        }
    }
}

pub(super) fn file(shelving: &Shelving, access: Access) -> io::Result<PathBuf> {
    Ok(shelving.path(SCORES, access)?.with_added_extension("toml"))
}

pub(super) fn file_by_id(world_id: &str) -> io::Result<PathBuf> {
    Ok(data_folder(SCORES)?.join(file_name_for(&key_for(world_id)) + EXTENSION))
}

pub(super) fn all_files() -> io::Result<Vec<PathBuf>> {
    let folder = data_folder(SCORES)?;
    let names = disk::names_in(&folder)
        .into_iter()
        .filter(|name| name.ends_with(EXTENSION));
    Ok(names.map(|name| folder.join(name)).collect())
}

/// It needs no lock, since the file is only ever replaced whole.
pub(super) fn read(file: &Path) -> Result<Option<Book>, Trouble> {
    match read_text_up_to(file, LARGEST) {
        Ok(text) => text
            .map(|text| Book::parse(&text))
            .transpose()
            .map_err(Trouble::Bad),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(Trouble::Bad(BadBook::Damaged))
        }
        Err(error) => Err(Trouble::Unreadable(error)),
    }
}

/// Adds a win, and gives the book with the hero's place in it. An error is a reason to show.
pub(super) fn enter(
    shelving: &Shelving,
    hero: Hero,
    is_from_save: bool,
) -> Result<(Book, usize), String> {
    let file = file(shelving, Access::Write).map_err(|error| error.to_string())?;
    let world_id = shelving.world.id();
    let failed = |error| reason(&file, &error);
    let _lock = lock_beside(&file).map_err(failed)?;
    let mut book = match read(&file) {
        Ok(book) => book,
        Err(Trouble::Bad(BadBook::Damaged)) => put_aside(&file, "the scores were damaged, and are")
            .map(|()| None)
            .map_err(failed)?,
        Err(trouble) => return Err(trouble.describe(&file)),
    }
    .unwrap_or_else(|| Book::empty(world_id));
    let place = match book.enter(hero, is_from_save) {
        Entry::New(place) => place,
        Entry::Earlier(place) => return Ok((book, place)),
    };
    world_id.clone_into(&mut book.world);
    let text = book.to_text();
    if text.len() > LARGEST {
        return Err(failed(too_large(LARGEST)));
    }
    write_whole(&file, text.as_bytes()).map_err(failed)?;
    Ok((book, place))
}
