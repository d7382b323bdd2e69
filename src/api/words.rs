//! What a front end words and prints its own lines with.

use std::collections::BTreeMap;

pub(crate) use crate::json;
use crate::lang::PACKS;
pub(crate) use crate::lang::{catalogue, fold, printable, without_diacritics};
pub(crate) use crate::narrate::{Output, Stretch, Style, Value, Voice, stretches, unmarked};
use crate::world::logic::Text;
pub(crate) use crate::world::{About, Language};

/// For a voice with the engine's own words, where there is no one world to speak for.
pub(crate) fn engine_alone() -> About {
    About {
        register: crate::lang::Register::Format1,
        id: "scores".to_owned(),
        has_id: true,
        file_stem: String::new(),
        title: Text::Empty,
        author: Text::Empty,
        intro: Text::Empty,
        languages: PACKS.iter().map(|pack| pack.language).collect(),
        messages: BTreeMap::new(),
        overrides: Vec::new(),
    }
}
