//! A game in progress: a line in, a reply out.
//!
//! The terminal, JSON, the web page and transcripts all drive this one loop.

mod belongings;
mod commands;
pub(crate) mod debug;
mod help;
mod history;
mod menu;
mod oops;
mod problems;
mod reply;
mod requests;
mod route;
mod saving;
mod status;

use std::sync::{Arc, OnceLock};

use history::History;
use problems::Question;
pub(crate) use reply::Setback;
pub use reply::{Event, Reply};
pub use saving::RestoreError;
use saving::Saving;
pub(crate) use saving::{Reload, USUAL_NAME};
pub(crate) use status::Status;

use crate::adventure::{Action, Progress, State, Turn, Unobserved, View};
use crate::narrate::{Audience, Moment, Output, Scene};
use crate::parser::{Choice, Context, Dictionary, Parser, Prefer};
use crate::world::logic::Ending;
use crate::world::{About, Adventure, Content, Edition, Id, Language, Noun, Verb, World};

/// A name is cut to this many characters.
const LONGEST_NAME: usize = 60;

/// One adventure being played. A clone goes on from the same moment, with the same dice.
#[derive(Clone)]
pub struct Game {
    pub(crate) setting: Setting,
    pub(crate) progress: Progress,
    history: History,
    conversation: Conversation,
    has_quit: bool,
    is_debugged: bool,
    saving: Option<Arc<Saving>>,
    origin: Origin,
    reply: Reply,
}

/// What stays the same from turn to turn.
#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) about: Arc<About>,
    pub(crate) world: Arc<Adventure>,
    pub(crate) name: Option<String>,
    language: Language,
    /// Made when the first line is read, so a bot that only applies actions never pays for it.
    dictionary: OnceLock<Arc<Dictionary>>,
}

/// Where the game in progress came from, which decides how a win of it is ranked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Start,
    Save,
    UnrankedSave,
}

/// What the parser needs to remember between lines.
#[derive(Clone, Default)]
struct Conversation {
    context: Context,
    question: Option<Question>,
    slip: Option<oops::Slip>,
    /// The text in the command that is being played.
    text: String,
    last_command: String,
    last_chosen: Vec<Choice>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player reached a winning ending.
    Win,
    /// The player reached a losing ending, or died.
    Lose,
    /// The player typed `quit`.
    Quit,
}

impl Setting {
    fn audience(&self) -> Audience<'_> {
        Audience {
            about: &self.about,
            language: self.language,
            name: self.name.as_deref(),
            typed: "",
        }
    }

    fn moment<'a>(&'a self, progress: &'a Progress) -> Moment<'a> {
        let view = View::new(&self.world, &progress.state);
        Moment::recalled(view, self.audience(), &progress.shown)
    }

    fn parser<'a>(&'a self, state: &'a State, context: &'a Context) -> Parser<'a> {
        let make = || {
            Arc::new(Dictionary::new(
                &self.world,
                &self.about.languages,
                self.language,
            ))
        };
        Parser::new(
            View::new(&self.world, state),
            self.dictionary.get_or_init(make),
            context,
        )
    }
}

impl Game {
    /// Starts a game without making any text, in the world's first language. [`Game::restart`]
    /// gives the opening text. `None` if the world is a board game.
    pub fn new(world: &World, seed: u64) -> Option<Game> {
        let Content::Adventure(adventure) = &world.content else {
            return None;
        };
        let mut progress = Progress::draw(adventure, seed);
        Turn::new(
            adventure,
            &mut progress.state,
            &mut progress.dice,
            &mut Unobserved,
        )
        .start();
        let setting = Setting {
            about: Arc::clone(&world.about),
            world: Arc::clone(adventure),
            name: None,
            language: world.about.languages[0],
            dictionary: OnceLock::new(),
        };
        let (history, conversation, reply) = Default::default();
        Some(Game {
            setting,
            progress,
            history,
            conversation,
            has_quit: false,
            is_debugged: false,
            saving: None,
            origin: Origin::Start,
            reply,
        })
    }

    /// Starts again with this seed, and shows the player and the first room. It cannot be undone.
    pub fn restart(&mut self, seed: u64) -> &Reply {
        self.reply.clear();
        self.begin(seed, None);
        self.own_up_if_cut();
        &self.reply
    }

    /// Plays a line as a player would type it.
    pub fn send(&mut self, line: &str) -> &Reply {
        self.reply.clear();
        self.read(line);
        self.own_up_if_cut();
        &self.reply
    }

    /// The actions that pass the built-in checks, or that a rule names. Listing them rolls no dice.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(32);
        if !self.has_quit {
            self.view().list_actions(&mut actions);
        }
        actions
    }

    /// Plays a turn without making any text. It cannot be undone, so clone the game to go back.
    ///
    /// Returns `false`, and changes nothing, if the game is over or the action names something
    /// that is out of sight.
    pub fn apply(&mut self, action: Action) -> bool {
        if self.outcome().is_some() || !self.is_in_reach(action) {
            return false;
        }
        self.history.clear(&mut self.progress.state);
        self.conversation.question = None;
        let room = self.view().here();
        Turn::new(
            &self.setting.world,
            &mut self.progress.state,
            &mut self.progress.dice,
            &mut Unobserved,
        )
        .play(action);
        self.progress.note_move_from(room);
        true
    }

    /// A line for [`Game::send`] that plays the action now. `None` if it cannot be played.
    pub fn command(&self, action: Action) -> Option<String> {
        (self.outcome().is_none() && self.is_in_reach(action)).then(|| {
            self.parser()
                .phrase(self.moment().voice(), action, Prefer::Names)
        })
    }

    /// Changes the language of play. Returns `false` if neither the world nor the engine has it.
    pub fn set_language(&mut self, code: &str) -> bool {
        let language = Language::parse(code).and_then(|wanted| self.setting.about.spoken(wanted));
        language.inspect(|&language| self.speak(language)).is_some()
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.progress.state.hero.ending {
            Some(Ending::Win) => Some(Outcome::Win),
            Some(Ending::Lose) => Some(Outcome::Lose),
            None => self.has_quit.then_some(Outcome::Quit),
        }
    }

    /// The id of the player's room.
    pub fn room(&self) -> &str {
        &self.setting.world.rooms[self.progress.state.hero.room].id
    }

    /// The player's health, which a last blow may have taken below zero.
    pub fn health(&self) -> i64 {
        self.progress.state.hero.health
    }

    /// The value of what is carried, plus the points that rules gave.
    pub fn score(&self) -> i64 {
        self.progress.state.score()
    }

    /// The ids of the items that the player carries, at any depth. The weapon is not among them.
    pub fn bag(&self) -> Vec<&str> {
        belongings::bag(self.view())
    }

    /// The ids of the things in sight that the player does not carry, the monster included.
    pub fn here(&self) -> Vec<&str> {
        belongings::here(self.view())
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::new(&self.setting.world, &self.progress.state)
    }

    /// The facts by which text is worded now, and through them a voice.
    pub(crate) fn moment(&self) -> Moment<'_> {
        self.setting.moment(&self.progress)
    }

    pub(crate) fn parser(&self) -> Parser<'_> {
        self.setting
            .parser(&self.progress.state, &self.conversation.context)
    }

    /// The answer to the last line.
    pub(crate) fn reply(&self) -> &Reply {
        &self.reply
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn speak(&mut self, language: Language) {
        self.setting.language = language;
        self.setting.dictionary = OnceLock::new();
    }

    /// Names the player. The name is trimmed, and cut to a length that suits a line.
    pub(crate) fn set_name(&mut self, name: &str) {
        self.setting.name = Some(name.trim().chars().take(LONGEST_NAME).collect());
    }

    /// Spares replies the cost of their list of events.
    pub(crate) fn skip_events(&mut self) {
        self.reply.skips_events = true;
    }

    /// The title, the author and the introduction. Replies never hold them.
    pub(crate) fn title_page(&self) -> Output {
        let mut page = Output::default();
        self.moment().voice().title_page(&mut page);
        page
    }

    fn show(&mut self, describe: impl FnOnce(&mut Scene<'_>)) {
        let Progress { state, shown, .. } = &mut self.progress;
        let (view, audience) = (
            View::new(&self.setting.world, state),
            self.setting.audience(),
        );
        Moment::tell(view, audience, shown, &mut self.reply.output, describe);
    }

    /// For what the player has seen before: no text that rotates moves on.
    fn recall(&mut self, describe: impl FnOnce(&mut Scene<'_>)) {
        describe(
            &mut self
                .setting
                .moment(&self.progress)
                .scene(&mut self.reply.output),
        );
    }

    /// An action may be stale, or even come from another world.
    #[inline]
    fn is_in_reach(&self, action: Action) -> bool {
        let world = &self.setting.world;
        let exists = |noun: Noun| match noun {
            Noun::Thing(thing) => thing.index() < world.things.len(),
            Noun::Direction(direction) => direction.index() < world.directions.len(),
            Noun::Subject(subject) => subject.index() < world.subjects.len(),
            Noun::Text(text) => text.is_none_or(|text| text.index() < world.vocabulary.texts.len()),
            Noun::Number(_) | Noun::Nothing => true,
        };
        let has_verb = match action.verb.typed() {
            Verb::BuiltIn(_) | Verb::Choose(_) => true,
            Verb::Own(verb) => verb.index() < world.vocabulary.verbs.len(),
            Verb::Library(_) | Verb::Order(..) => world.edition == Edition::Two,
        };
        has_verb
            && action.verb.actor().map(Noun::Thing).is_none_or(exists)
            && action.first.is_none_or(exists)
            && action.second.is_none_or(exists)
            && self.view().can_name(action)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Game");
        fields
            .field("world", &self.setting.about.id)
            .field("seed", &self.progress.seed)
            .field("room", &self.room());
        fields.finish_non_exhaustive()
    }
}

/// Bots share games between threads.
const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<(World, Game, Reply, Action)>();
};
