//! Saves for a game that may be played again.
//!
//! A `save` that is replayed must not overwrite what the player has kept, and a `restore` must open
//! what it opened the first time.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::save::Storage;

pub(super) struct Saves {
    storage: Arc<dyn Storage>,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    pretends: bool,
    /// What the storage had under each name before this game wrote to it.
    found: BTreeMap<String, Result<Option<String>, String>>,
    made: BTreeMap<String, String>,
}

impl Saves {
    pub(super) fn in_front_of(storage: Arc<dyn Storage>) -> Saves {
        Saves {
            storage,
            notes: Mutex::default(),
        }
    }

    /// As before the game's first line, and only pretending to write.
    pub(super) fn as_found(&self) -> Saves {
        let notes = Notes {
            pretends: true,
            found: self.notes().found.clone(),
            made: BTreeMap::new(),
        };
        Saves {
            storage: Arc::clone(&self.storage),
            notes: Mutex::new(notes),
        }
    }

    pub(super) fn pretend(&self, pretends: bool) {
        self.notes().pretends = pretends;
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Saves {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        let mut notes = self.notes();
        if let Some(text) = notes.made.get(name) {
            return Ok(Some(text.clone()));
        }
        if !notes.pretends || !notes.found.contains_key(name) {
            notes.found.insert(name.to_owned(), self.storage.read(name));
        }
        notes.found[name].clone()
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        let mut notes = self.notes();
        if !notes.pretends {
            let found = notes.found.entry(name.to_owned());
            _ = found.or_insert_with(|| self.storage.read(name));
            self.storage.write(name, text)?;
        }
        notes.made.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let (notes, mut names) = (self.notes(), self.storage.names()?);
        names.retain(|name| !notes.pretends || notes.found.get(name) != Some(&Ok(None)));
        names.extend(notes.made.keys().cloned());
        Ok(names)
    }

    fn knows_world(&self, id: &str) -> bool {
        self.storage.knows_world(id)
    }
}
