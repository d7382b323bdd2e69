//! The games that were stored before there were shelves, when all worlds of one name shared a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::shelving::{Shelving, place_of};
use super::unfinished::{WORLD_EXTENSION, world_of};
use super::{SAVES, SCORES, UNFINISHED, data_folder, file_name_for, read_text, saves_in};
use super::{create_folder, write_whole};
use crate::api::{Identity, Presence, Register, Save, Shelf, bundled_name};

/// What a world that has no shelf yet finds of its own.
#[derive(Default)]
pub(super) struct Inheritance {
    /// Whether all that lies under its id may be its own, so that it can stay there.
    pub(super) may_take_id: bool,
    saves: Vec<PathBuf>,
    unfinished: Vec<PathBuf>,
    scores: Option<PathBuf>,
}

impl Inheritance {
    pub(super) fn of(
        shelving: &Shelving,
        identity: &Identity,
        register: &Register,
    ) -> io::Result<Inheritance> {
        let about = &shelving.world.about;
        let under = |name: &str| {
            let is_taken = register.shelves().any(|shelf| shelf.key == name);
            Inheritance::under(name, is_taken, shelving, identity)
        };
        let found = under(&about.id)?;
        if !found.is_empty() || !found.may_take_id || about.id == about.file_stem {
            return Ok(found);
        }
        // The world may have been given its id since.
        let mut earlier = under(&about.file_stem)?;
        let has_evidence = earlier.has_games();
        earlier.scores.take_if(|_| !has_evidence);
        earlier.may_take_id = true;
        Ok(earlier)
    }

    fn under(
        name: &str,
        is_taken: bool,
        shelving: &Shelving,
        identity: &Identity,
    ) -> io::Result<Inheritance> {
        let has_this_id = shelving.world.about.has_id && shelving.world.id() == name;
        let path = |folder| data_folder(folder).map(|folder| folder.join(file_name_for(name)));
        let text = |file: &Path| read_text(file).ok().flatten().unwrap_or_default();
        let sorted = |folder, is_own: &dyn Fn(&Path) -> bool| {
            let mut files = saves_in(&path(folder)?);
            // Whatever came later is of the world that has the shelf.
            files.retain(|file| !is_taken || Save::is_of_first_format(&text(file)));
            io::Result::<(Vec<_>, Vec<_>)>::Ok(files.into_iter().partition(|file| is_own(file)))
        };
        let fits = |file: &Path| identity.may_have_saved(&text(file));
        let (unfinished, foreign_games) = sorted(UNFINISHED, &|file| {
            let place = place_of(&world_of(file).unwrap_or_default());
            place == place_of(&shelving.source)
                || (fits(file) && (has_this_id || shelving.presence(&place) == Presence::Gone))
        })?;
        // An edit may leave little of what a save names, so it takes another world to disown one.
        let is_alone = has_this_id && !is_taken && foreign_games.is_empty();
        let (saves, foreign_saves) = sorted(SAVES, &|file| is_alone || fits(file))?;
        let is_reserved = bundled_name(name).is_some() && !has_this_id;
        let mut found = Inheritance {
            may_take_id: shelving.source == name
                || (foreign_games.is_empty() && foreign_saves.is_empty() && !is_reserved),
            saves,
            unfinished,
            scores: None,
        };
        // A table does not say where each win was made, so every world that was played keeps it.
        let has_claim = !is_taken && (found.may_take_id || found.has_games());
        found.scores = Some(path(SCORES)?.with_added_extension("toml"))
            .filter(|file| has_claim && file.exists());
        Ok(found)
    }

    fn has_games(&self) -> bool {
        !self.saves.is_empty() || !self.unfinished.is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_games() && self.scores.is_none()
    }

    /// Saves and scores are copied, since they may suit a second world as well.
    pub(super) fn hand_to(self, shelf: &Shelf) -> io::Result<()> {
        let path =
            |folder| data_folder(folder).map(|folder| folder.join(file_name_for(&shelf.key)));
        let copy = |from: &Path, to: PathBuf| match fs::read(from) {
            Ok(content) if !to.exists() => write_whole(&to, &content),
            _ => Ok(()),
        };
        let name = |file: &Path| file.file_name().unwrap_or_default().to_owned();
        for file in &self.saves {
            copy(file, path(SAVES)?.join(name(file)))?;
        }
        for file in &self.unfinished {
            create_folder(&path(UNFINISHED)?)?;
            let moved = path(UNFINISHED)?.join(name(file));
            if moved != *file {
                fs::rename(file, &moved)?;
                let [from, to] = [file, &moved].map(|file| file.with_extension(WORLD_EXTENSION));
                let _ = fs::rename(from, to);
            }
        }
        let scores = path(SCORES)?.with_added_extension("toml");
        self.scores.map_or(Ok(()), |file| copy(&file, scores))
    }
}
