//! The saves that the browser keeps for one world.

use std::sync::{Arc, Mutex, PoisonError};

use super::place::Place;
use crate::api::catalogue::{Message, page::*};
use crate::api::{About, Language, Save, Storage, Voice};

pub(super) struct Saves {
    /// `None` if the browser gives no storage.
    site: Option<Arc<dyn Storage>>,
    place: Arc<Place>,
    about: Arc<About>,
    /// The language in which a failure is explained.
    language: Mutex<Language>,
}

impl Saves {
    pub(super) fn new(
        site: Option<Arc<dyn Storage>>,
        place: Arc<Place>,
        about: Arc<About>,
    ) -> Saves {
        Saves {
            site,
            place,
            language: Mutex::new(about.languages[0]),
            about,
        }
    }

    pub(super) fn speak(&self, language: Language) {
        *self.language.lock().unwrap_or_else(PoisonError::into_inner) = language;
    }

    /// An export's `--set` is a part of its world, so it must not follow a game into the next export.
    pub(super) fn lasting(&self, mut save: Save) -> String {
        save.set.retain(|text| !self.about.overrides.contains(text));
        save.to_text()
    }

    fn site(&self) -> Result<&dyn Storage, String> {
        self.site
            .as_deref()
            .ok_or_else(|| self.say(&PAGE_STORAGE_DENIED))
    }

    fn say(&self, message: &Message) -> String {
        let language = *self.language.lock().unwrap_or_else(PoisonError::into_inner);
        Voice::new(&self.about, language).message(message, &[])
    }

    fn explain(&self, exception: String) -> String {
        self.say(match &*exception {
            "QuotaExceededError" => &PAGE_STORAGE_FULL,
            _ => &PAGE_STORAGE_DENIED,
        })
    }

    fn prefix(&self) -> String {
        format!("textovka saved {} ", self.place.name())
    }

    /// Pages of version 0.1 kept saves under the bare id. Their entries are only ever read.
    fn first_prefix(&self) -> String {
        format!("textovka save {} ", super::json(&self.about.id))
    }

    fn read_key(&self, prefix: String, name: &str) -> Result<Option<String>, String> {
        let text = self.site()?.read(&(prefix + name));
        text.map_err(|exception| self.explain(exception))
    }
}

impl Storage for Saves {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        if let Some(text) = self.read_key(self.prefix(), name)? {
            return Ok(Some(text));
        }
        let text = self.read_key(self.first_prefix(), name)?;
        let own = text.filter(|text| self.place.is_own(text));
        Ok(own.map(|text| without_overrides(&text)))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        let text = Save::parse(text).map_or_else(|_| text.to_owned(), |save| self.lasting(save));
        let written = self.site()?.write(&(self.prefix() + name), &text);
        written.map_err(|exception| self.explain(exception))
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let keys = self.site()?.names();
        let keys = keys.map_err(|exception| self.explain(exception))?;
        let prefixes = [self.prefix(), self.first_prefix()];
        let names = keys.iter().filter_map(|key| {
            let name = prefixes
                .iter()
                .find_map(|prefix| key.strip_prefix(prefix))?;
            self.read(name).ok()?.map(|_| name.to_owned())
        });
        Ok(names.collect())
    }

    fn knows_world(&self, id: &str) -> bool {
        self.place.has_gone_by(id)
    }
}

/// For what version 0.1 stored, which does not tell an export's `--set` from that of a loaded
/// file. The first is far more likely. A text that is no save is left as it is.
pub(super) fn without_overrides(text: &str) -> String {
    let Ok(mut save) = Save::parse(text) else {
        return text.to_owned();
    };
    save.set.clear();
    save.to_text()
}
