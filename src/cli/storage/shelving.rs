//! Finds a world's shelf in the data folder.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::inheritance::Inheritance;
use super::{data_folder, file_name_for, lock_beside, put_aside, read_text, write_whole};
use crate::api::{Identity, Presence, Register, Shelf, World, bundled_name};
use crate::cli::disk;

const REGISTER: &str = "worlds.json";

/// It touches the disk only when it is asked to.
pub(in crate::cli) struct Shelving {
    pub(in crate::cli) world: World,
    /// What `engine play` finds the world by, from any folder.
    pub(super) source: String,
    shelf: OnceLock<Shelf>,
}

/// A world is given a shelf only when there is something to put on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Access {
    Read,
    Write,
}

impl Shelving {
    /// `source` is the WORLD of the command line.
    pub(in crate::cli) fn new(world: &World, source: &str) -> Shelving {
        let source = match (bundled_name(source), std::path::absolute(source)) {
            (Some(bundled), _) => bundled.to_owned(),
            (None, Ok(path)) => path.to_string_lossy().into_owned(),
            (None, Err(_)) => source.to_owned(),
        };
        Shelving {
            world: world.clone(),
            source,
            shelf: OnceLock::new(),
        }
    }

    /// The world's entry in a folder of the data folder.
    pub(in crate::cli) fn path(&self, folder: &str, access: Access) -> io::Result<PathBuf> {
        Ok(data_folder(folder)?.join(file_name_for(&self.shelf(access)?.key)))
    }

    pub(super) fn has_gone_by(&self, id: &str) -> bool {
        let shelf = self.shelf(Access::Read);
        id == self.world.about.file_stem || shelf.is_ok_and(|shelf| shelf.ids.contains(&id.into()))
    }

    fn shelf(&self, access: Access) -> io::Result<Shelf> {
        if let Some(shelf) = self.shelf.get() {
            return Ok(shelf.clone());
        }
        let file = data_folder(REGISTER)?;
        let may_write = access == Access::Write || disk::folder_of(&file).exists();
        // Where nothing can be locked, two games that come at once still agree on the key.
        let _lock = may_write.then(|| lock_beside(&file));
        let mut register = read_register(&file)?;
        let before = register.to_text();
        let identity = Identity::of(&self.world, &place_of(&self.source));
        let shelf = match register.find(&identity, |place| self.presence(place)) {
            Some(shelf) => shelf,
            None => {
                let inheritance = Inheritance::of(self, &identity, &register)?;
                let shelf = register.add(&identity, inheritance.may_take_id);
                if access == Access::Read && inheritance.is_empty() {
                    return Ok(shelf);
                }
                inheritance.hand_to(&shelf)?;
                shelf
            }
        };
        let after = register.to_text();
        match (after != before).then(|| write_whole(&file, after.as_bytes())) {
            Some(Err(error)) if access == Access::Write => Err(error),
            Some(Err(_)) => Ok(shelf),
            _ => Ok(self.shelf.get_or_init(|| shelf).clone()),
        }
    }

    /// A file that was converted counts as moved, even while the original lies beside it.
    pub(super) fn presence(&self, place: &str) -> Presence {
        let [other, own] = [place, &place_of(&self.source)].map(PathBuf::from);
        let is_converted = other.with_extension("") == own.with_extension("");
        if bundled_name(place).is_some() || (other.exists() && !is_converted) {
            Presence::There
        } else {
            Presence::Gone
        }
    }
}

/// One spelling for each file, whatever links or letter case it was named with.
pub(super) fn place_of(source: &str) -> String {
    let real = Path::new(source).canonicalize().ok();
    real.filter(|_| bundled_name(source).is_none())
        .map_or_else(|| source.into(), |real| real.to_string_lossy().into_owned())
}

fn read_register(file: &Path) -> io::Result<Register> {
    let register = match read_text(file) {
        Ok(None) => return Ok(Register::default()),
        Ok(Some(text)) => Register::parse(&text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => None,
        Err(error) => return Err(error),
    };
    match register {
        Some(register) => Ok(register),
        None => {
            put_aside(file, "the list of worlds was damaged, and is").map(|()| Register::default())
        }
    }
}

/// The key of the shelf of a world that is known only by its id.
pub(in crate::cli) fn key_for(id: &str) -> String {
    let text = data_folder(REGISTER).and_then(|file| read_text(&file));
    let register = text.ok().flatten().and_then(|text| Register::parse(&text));
    let register = register.unwrap_or_default();
    let mut shelves = register.shelves();
    let shelf = shelves.find(|shelf| shelf.ids.last().is_some_and(|latest| latest == id));
    shelf.map_or(id, |shelf| &shelf.key).to_owned()
}
