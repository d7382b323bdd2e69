//! What the page's scripts call. `web/scripts/engine.d.ts` declares it for them.

use std::sync::Arc;

#[cfg(feature = "page")]
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Host, json, parse_seed};
use crate::save::{InMemory, Storage};

/// The engine as an exported page sees it. This is no part of the library's stable API.
#[cfg_attr(feature = "page", wasm_bindgen)]
pub struct Page(Host);

#[cfg_attr(feature = "page", wasm_bindgen)]
impl Page {
    /// Loads the world of a bundle. Without storage, `save` keeps games in memory.
    pub fn open(bundle: &str, has_storage: bool) -> Result<Page, String> {
        Host::new(bundle, |world| storage(has_storage.then_some(world))).map(Page)
    }

    /// The name under which the browser keeps the game.
    pub fn world_id(&self) -> String {
        self.0.world.id().to_owned()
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
        json(&self.0.act(|table, story| table.begin(seed, story)))
    }

    /// Goes on from the content of a save file.
    pub fn load(&mut self, save: Vec<u8>) -> String {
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

/// The browser's storage for the world with this id, if there is one to use.
fn storage(world: Option<&str>) -> Arc<dyn Storage> {
    match world {
        #[cfg(feature = "page")]
        Some(world) => Arc::new(super::browser::InBrowser::new(world)),
        _ => Arc::new(InMemory::default()),
    }
}
