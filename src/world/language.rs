//! The languages in which a world can be played.

pub(crate) use crate::lang::Language;
use crate::lang::PACKS;

impl super::About {
    /// The world's languages, then those of the engine's that it lacks.
    pub(crate) fn all_spoken(&self) -> Vec<Language> {
        let engine = PACKS.iter().map(|pack| pack.language);
        self.languages
            .iter()
            .copied()
            .chain(engine.filter(|own| own.closest_of(&self.languages).is_none()))
            .collect()
    }

    pub(crate) fn spoken(&self, wanted: Language) -> Option<Language> {
        wanted.closest_of(&self.all_spoken())
    }
}
