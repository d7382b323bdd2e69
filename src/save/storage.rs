//! Where the saves of one world are kept.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A name is short, in lower case, and otherwise any text. An error is a reason to show the player.
pub(crate) trait Storage: Send + Sync {
    /// `None` if there is no such save.
    fn read(&self, name: &str) -> Result<Option<String>, String>;

    /// If it fails, the older save of that name must stay whole.
    fn write(&self, name: &str, text: &str) -> Result<(), String>;

    /// In any order.
    fn names(&self) -> Result<Vec<String>, String>;

    /// Whether the world once went by this id, so that a save which names it is its own.
    fn knows_world(&self, _id: &str) -> bool {
        false
    }
}

/// Saves that last as long as the game does.
#[derive(Default)]
#[cfg_attr(
    feature = "page",
    allow(dead_code, reason = "a page has the browser's storage")
)]
pub(crate) struct InMemory(Mutex<BTreeMap<String, String>>);

#[cfg_attr(feature = "page", allow(dead_code))]
impl InMemory {
    fn saves(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for InMemory {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        Ok(self.saves().get(name).cloned())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        self.saves().insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.saves().keys().cloned().collect())
    }
}
