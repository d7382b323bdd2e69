//! What the page's scripts call. `web/scripts/engine.d.ts` declares it for them.

use std::sync::Arc;

#[cfg(feature = "page")]
use wasm_bindgen::prelude::wasm_bindgen;

use super::memory::Kept;
use super::{Host, json, parse_seed};
use crate::api::Storage;

/// The engine as an exported page sees it. This is no part of the library's stable API.
#[cfg_attr(feature = "page", wasm_bindgen)]
pub struct Page(Host);

#[cfg_attr(feature = "page", wasm_bindgen)]
impl Page {
    /// Loads the world of a bundle. Without storage, `save` says that it keeps nothing.
    pub fn open(bundle: &str, has_storage: bool) -> Result<Page, String> {
        let (storage, address) = site();
        Host::new(bundle, has_storage.then_some(storage), &address).map(Page)
    }

    /// The id of the world.
    pub fn world_id(&self) -> String {
        self.0.world.id().to_owned()
    }

    /// The name under which the browser keeps the game. Another world with this id has another.
    pub fn place(&self) -> String {
        self.0.place.name()
    }

    /// Whether a memory that was stored under the bare id is of this world.
    pub fn is_own(&self, memory: &str) -> bool {
        Kept::parse(memory).is_some_and(|(kept, _)| self.0.place.is_own(&kept.game))
    }

    /// Goes on with the remembered game, or else begins one, and gives the screen as JSON.
    pub fn start(&mut self, start: &str) -> Result<String, String> {
        let start = serde_json::from_str(start).map_err(|error| error.to_string())?;
        Ok(json(&self.0.start(&start)))
    }

    /// Plays a line that was typed, or that a button stands for.
    pub fn send(&mut self, line: &str) -> String {
        json(&self.0.act(|table, story| table.send(line, story)))
    }

    /// Lets the computer move.
    pub fn proceed(&mut self) -> String {
        json(&self.0.act(|table, story| table.proceed(story)))
    }

    /// Brings a cell of a long board into view.
    pub fn look_at(&mut self, cell: u32) -> String {
        json(&self.0.act(|table, _| table.look_at(cell)))
    }

    /// Changes the language, and keeps the game.
    pub fn speak(&mut self, language: &str) -> String {
        json(&self.0.speak(language))
    }

    /// Begins a new game.
    pub fn restart(&mut self, seed: &str) -> String {
        let seed = parse_seed(seed);
        json(&self.0.act(|table, story| {
            table.begin(seed, story);
            story.replaces_game = true;
        }))
    }

    /// Goes on from the `memory` of an earlier screen.
    pub fn recall(&mut self, memory: &str) -> String {
        json(&self.0.recall(memory))
    }

    /// Goes on from the content of a save file.
    pub fn load(&mut self, save: &str) -> String {
        json(&self.0.act(|table, story| {
            if let Some(adventure) = table.adventure() {
                adventure.load(save, story);
            }
        }))
    }

    /// The game as a save that the terminal reads too.
    pub fn save_file(&mut self) -> Option<String> {
        self.0.table.adventure().and_then(|table| table.save_file())
    }

    /// The buttons of a menu, as JSON.
    pub fn menu(&mut self, key: &str) -> String {
        json(&self.0.menu(key))
    }

    /// The words that could finish `partial`, after the start of the line in `before`.
    pub fn completions(&mut self, before: &str, partial: &str) -> Vec<String> {
        let adventure = self.0.table.adventure();
        adventure.map_or_else(Vec::new, |table| table.completions(before, partial))
    }
}

/// The site's storage, and the page's path on the site.
fn site() -> (Arc<dyn Storage>, String) {
    #[cfg(feature = "page")]
    return (Arc::new(super::browser::InBrowser), super::browser::path());
    #[cfg(not(feature = "page"))]
    (Arc::new(crate::api::InMemory::default()), String::new())
}
