//! The engine's side of a page.
//!
//! A [`Page`] answers whatever the player does with a [`Screen`]: all that there is to show,
//! already in words. The scripts in `web/` only draw it, and know no rule.

mod adventure;
mod bindings;
#[cfg(feature = "page")]
mod browser;
mod buttons;
mod ludo;
mod screen;
mod story;
#[cfg(test)]
mod tests;
mod tictactoe;

use std::hash::BuildHasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Bundle;
use crate::format::Override;
use crate::save::Storage;
use crate::text::catalogue::{self, page::*};
use crate::text::{Output, Value, Voice};
use crate::world::{Content, Language, World};
use crate::{Game, check};
pub use bindings::Page;
use screen::{Choice, Controls, Screen};
use story::Story;

const MEMORY_FORMAT: u32 = 1;

/// One of the three kinds of game, as a page plays it.
trait Table {
    fn voice(&self) -> Voice<'_>;
    fn speak(&mut self, language: Language);
    fn begin(&mut self, seed: u64, story: &mut Story);
    fn send(&mut self, line: &str, story: &mut Story);
    /// Tells where the game stands, and changes nothing.
    fn recap(&self, story: &mut Story);
    fn controls(&self) -> Controls;
    /// `None` until there is a game to keep.
    fn remember(&self) -> Option<String>;
    /// Goes on from what `remember` gave, and says whether it could.
    fn recall(&mut self, game: &str, is_same_world: bool, story: &mut Story) -> bool;

    /// Lets the computer move.
    fn proceed(&mut self, _: &mut Story) {}
    fn look_at(&mut self, _cell: u32) {}
    /// Saves, menus and completions are only for adventures.
    fn adventure(&mut self) -> Option<&mut adventure::AdventureTable> {
        None
    }
}

/// Holds the game, and makes the screens.
struct Host {
    table: Box<dyn Table>,
    world: World,
    /// The language that the page was exported in, if one was asked for.
    language: Option<String>,
    /// Tells a later export of the same world from this one.
    fingerprint: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    seed: String,
    language_of_link: Option<String>,
    languages_of_browser: Vec<String>,
    memory: Option<String>,
}

/// What a browser keeps over a reload. Later exports read it too.
#[derive(Serialize, Deserialize)]
struct Memory {
    format: u32,
    world: String,
    language: String,
    game: String,
}

impl Host {
    /// `storage` gives the place for the saves of the world with this id.
    fn new(json: &str, storage: impl FnOnce(&str) -> Arc<dyn Storage>) -> Result<Host, String> {
        let bundle: Bundle = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let overrides = bundle.overrides.iter();
        let overrides = Vec::from_iter(overrides.filter_map(|text| Override::parse(text)));
        let files = bundle.files;
        let world = check::load_files(&files, &overrides).map_err(|error| error.to_string())?;
        let about = Arc::clone(&world.about);
        let table: Box<dyn Table> = match &world.content {
            Content::Ludo(settings) => Box::new(ludo::LudoTable::new(about, settings)),
            Content::TicTacToe(settings) => {
                Box::new(tictactoe::TicTacToeTable::new(about, settings))
            }
            Content::Adventure(_) => {
                let game = Game::new(&world, 0).ok_or("the world is no adventure")?;
                let reload = move |overrides: &_| check::load_files(&files, overrides).ok();
                let storage = storage(&about.id);
                Box::new(adventure::AdventureTable::new(
                    game,
                    storage,
                    Arc::new(reload),
                ))
            }
        };
        Ok(Host {
            table,
            world,
            language: bundle.language,
            fingerprint: format!("{:x}", rustc_hash::FxBuildHasher.hash_one(json)),
        })
    }

    /// Goes on with the remembered game, or else begins one.
    fn start(&mut self, start: &Start) -> Screen {
        let memory = start.memory.as_deref();
        let memory = memory.and_then(|memory| serde_json::from_str::<Memory>(memory).ok());
        let memory = memory.filter(|memory| memory.format == MEMORY_FORMAT);
        self.table
            .speak(self.first_language(start, memory.as_ref()));
        let mut story = Story::default();
        let goes_on = memory.is_some_and(|memory| {
            let is_same_world = memory.world == self.fingerprint;
            self.table.recall(&memory.game, is_same_world, &mut story)
        });
        if !goes_on {
            self.table.begin(parse_seed(&start.seed), &mut story);
        }
        self.screen(story)
    }

    fn first_language(&self, start: &Start, memory: Option<&Memory>) -> Language {
        let about = &self.world.about;
        let chosen = [
            memory.map(|memory| &memory.language),
            start.language_of_link.as_ref(),
            self.language.as_ref(),
        ];
        let mut chosen = chosen.into_iter().flatten();
        let mut preferred = start.languages_of_browser.iter();
        chosen
            .find_map(|code| about.spoken(Language::parse(code)?))
            .or_else(|| {
                preferred.find_map(|code| Language::parse(code)?.closest_of(&about.languages))
            })
            .unwrap_or(about.languages[0])
    }

    fn act(&mut self, act: impl FnOnce(&mut dyn Table, &mut Story)) -> Screen {
        let mut story = Story::default();
        act(&mut *self.table, &mut story);
        self.screen(story)
    }

    fn speak(&mut self, code: &str) -> Screen {
        let language = Language::parse(code).and_then(|wanted| self.world.about.spoken(wanted));
        self.act(|table, story| {
            if let Some(language) = language {
                table.speak(language);
                table.recap(story);
            }
        })
    }

    fn menu(&mut self, key: &str) -> Vec<Choice> {
        let adventure = self.table.adventure();
        adventure.map_or_else(Vec::new, |adventure| adventure.menu(key))
    }

    fn screen(&self, story: Story) -> Screen {
        let voice = self.table.voice();
        let mut languages = voice.about.languages.clone();
        if !languages.contains(&voice.language) {
            languages.push(voice.language);
        }
        let label = |message: &'static catalogue::Message| {
            let key = message.key.strip_prefix("page_").unwrap_or(message.key);
            (key, voice.message(message, &[]))
        };
        let memory = self.table.remember().map(|game| Memory {
            format: MEMORY_FORMAT,
            world: self.fingerprint.clone(),
            language: voice.language.to_string(),
            game,
        });
        Screen {
            language: voice.language.to_string(),
            languages: languages.iter().map(Language::to_string).collect(),
            title: super::title(voice),
            labels: LABELS.into_iter().map(label).collect(),
            is_new_story: story.is_new,
            passages: story.passages,
            notice: story.notice,
            controls: self.table.controls(),
            memory: memory.map(|memory| json(&memory)),
        }
    }
}

/// The words that the scripts put in place themselves.
static LABELS: [&catalogue::Message; 17] = [
    &PAGE_NO_STORAGE,
    &PAGE_DOWNLOAD_ADVICE,
    &PAGE_LANGUAGE,
    &PAGE_MENU,
    &PAGE_CLOSE,
    &PAGE_NEW_GAME,
    &PAGE_ABANDON,
    &PAGE_DOWNLOAD,
    &PAGE_UPLOAD,
    &PAGE_STORY,
    &PAGE_KEYS,
    &PAGE_COMPLETIONS,
    &PAGE_HERE,
    &PAGE_BAG,
    &PAGE_MAP,
    &PAGE_BOARD,
    &catalogue::story::BAG_EMPTY,
];

/// The scripts pass on only seeds that they have checked.
fn parse_seed(seed: &str) -> u64 {
    seed.parse().unwrap_or_default()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a screen has only strings for keys")
}

/// Ends the status of a board game that is over with its seed.
fn with_seed(status: String, voice: Voice<'_>, seed: Option<u64>) -> String {
    let Some(seed) = seed.map(|seed| seed.to_string()) else {
        return status;
    };
    let seed = voice.message(&catalogue::story::SEED, &[Value::Str(&seed)]);
    format!("{status} {seed}")
}

fn title_page(voice: Voice<'_>) -> Output {
    let mut page = Output::default();
    voice.title_page(&mut page);
    page
}
