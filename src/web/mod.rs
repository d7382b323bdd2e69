//! The engine's side of a page.
//!
//! A [`Page`] answers whatever the player does with a [`Screen`]: all that there is to show,
//! already in words. The scripts in `web/` only draw it, and know no rule.

mod adventure;
mod bindings;
#[cfg(feature = "page")]
mod browser;
mod ludo;
mod memory;
mod place;
mod saves;
mod screen;
mod story;
#[cfg(any(feature = "cli", feature = "studio-engine"))]
pub(crate) mod studio;
#[cfg(test)]
mod tests;
mod tictactoe;

use std::hash::BuildHasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::api::catalogue::{self, page::*, saving};
use crate::api::{
    self, AnyGame, Bundle, Choice, Language, Output, Override, Storage, Value, Voice, World,
};
pub use bindings::Page;
use memory::Kept;
use place::Place;
use saves::Saves;
use screen::{Controls, Screen};
use story::Story;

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
    fn remember(&self) -> Option<Kept>;
    /// Goes on from what `remember` gave. An error leaves the game as it was, and says why.
    fn recall(&mut self, kept: Kept, is_same_world: bool, story: &mut Story) -> Result<(), String>;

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
    place: Arc<Place>,
    /// The language that the page was exported in, if one was asked for.
    language: Option<String>,
    /// Tells an edited world from this one. An export's seed and language are no part of it.
    fingerprint: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    seed: String,
    language_of_link: Option<String>,
    /// What the player chose on an earlier visit.
    language_of_player: Option<String>,
    languages_of_browser: Vec<String>,
    memory: Option<String>,
}

impl Host {
    /// `site` is the storage that all pages of a site share, if the browser gives it, and
    /// `address` is this page's path there.
    fn new(json: &str, site: Option<Arc<dyn Storage>>, address: &str) -> Result<Host, String> {
        let bundle: Bundle = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let overrides = bundle.overrides.iter();
        let overrides = Vec::from_iter(overrides.filter_map(|text| Override::parse(text)));
        let files = bundle.files;
        let fingerprint = rustc_hash::FxBuildHasher.hash_one((&files.texts, &bundle.overrides));
        let fingerprint = format!("{fingerprint:x}");
        let world = api::load_files(&files, &overrides).map_err(|error| error.summary())?;
        let about = Arc::clone(&world.about);
        let place = Arc::new(Place::find(site.as_deref(), &world, address));
        let table: Box<dyn Table> = match AnyGame::new(&world, 0, None) {
            AnyGame::Ludo(game) => Box::new(ludo::LudoTable { game }),
            AnyGame::TicTacToe(game) => Box::new(tictactoe::TicTacToeTable::new(*game)),
            AnyGame::Adventure(game) => {
                let reload = move |overrides: &_| api::load_files(&files, overrides).ok();
                let storage = Arc::new(Saves::new(site, Arc::clone(&place), about));
                Box::new(adventure::AdventureTable::new(
                    *game,
                    storage,
                    Arc::new(reload),
                ))
            }
        };
        Ok(Host {
            table,
            world,
            place,
            language: bundle.language,
            fingerprint,
        })
    }

    /// Goes on with the remembered game, or else begins one.
    fn start(&mut self, start: &Start) -> Screen {
        self.table.speak(self.first_language(start));
        let mut story = Story::default();
        let recalled = start.memory.as_deref().map(|memory| {
            self.try_to_recall(memory, &mut story)
                .map_err(|reason| self.set_aside(memory, reason))
        });
        if recalled != Some(Ok(())) {
            self.table.begin(parse_seed(&start.seed), &mut story);
        }
        if let Some(Err(notice)) = recalled {
            (story.notice, story.replaces_game) = (Some(notice), true);
        }
        self.screen(story)
    }

    /// Goes on with a game that was remembered earlier, or in another tab.
    fn recall(&mut self, memory: &str) -> Screen {
        let mut story = Story::default();
        match self.try_to_recall(memory, &mut story) {
            Ok(()) => story.replaces_game = true,
            Err(reason) => story.notice = Some(reason),
        }
        self.screen(story)
    }

    fn try_to_recall(&mut self, memory: &str, story: &mut Story) -> Result<(), String> {
        let (kept, world) = Kept::parse(memory).ok_or_else(|| not_a_game(self.table.voice()))?;
        self.table.recall(kept, world == self.fingerprint, story)
    }

    /// Keeps an adventure that cannot go on as a save, and adds that to the reason.
    fn set_aside(&mut self, memory: &str, reason: String) -> String {
        let both = self.table.adventure().zip(Kept::parse(memory));
        match both.and_then(|(adventure, (kept, _))| adventure.set_aside(&kept.game)) {
            Some(whereabouts) => format!("{reason} {whereabouts}"),
            None => reason,
        }
    }

    fn first_language(&self, start: &Start) -> Language {
        let about = &self.world.about;
        let chosen = [
            &start.language_of_link,
            &start.language_of_player,
            &self.language,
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
        let kept = self.table.remember();
        Screen {
            language: voice.language.to_string(),
            languages: languages.iter().map(Language::to_string).collect(),
            title: api::page_title(voice),
            labels: LABELS.into_iter().map(label).collect(),
            is_new_story: story.is_new,
            replaces_game: story.replaces_game,
            finds_nothing_to_undo: story.finds_nothing_to_undo,
            passages: story.passages,
            notice: story.notice,
            controls: self.table.controls(),
            memory: kept.map(|kept| kept.into_text(&self.fingerprint)),
        }
    }
}

/// The words that the scripts put in place themselves.
static LABELS: [&catalogue::Message; 22] = [
    &PAGE_NO_STORAGE,
    &PAGE_DOWNLOAD_ADVICE,
    &PAGE_OTHER_TAB,
    &PAGE_REPLACED,
    &PAGE_BRING_BACK,
    &PAGE_EARLIER_GAME,
    &PAGE_STEPS,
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

fn not_a_game(voice: Voice<'_>) -> String {
    let reason = voice.message(&saving::NOT_A_SAVE, &[]);
    voice.message(&saving::NOT_RESTORED, &[Value::Str(&reason)])
}

/// Whether `output` is this message and no more.
fn says(output: &Output, voice: Voice<'_>, message: &catalogue::Message) -> bool {
    output.text().trim() == voice.message(message, &[]).trim()
}

/// A board game is remembered as its moves. In an edited world they may turn out otherwise, so
/// the story of playing them again takes the place of the old one.
fn tell_replay(replay: Story, is_same_world: bool, voice: Voice<'_>, story: &mut Story) {
    if !is_same_world {
        *story = replay;
        story.remark(voice, &PAGE_REPLAYED);
    }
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
