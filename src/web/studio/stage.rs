//! The author's game, in the last world that had no errors.
//!
//! The scripts keep the lines that were typed, and send them all each time. So the game is never
//! lost with this engine, and going back is sending fewer.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::reload;
use super::{Answer, language_of, stopwatch};
use crate::api::editor::Analysis;
use crate::api::{
    self, Bundle, Buttons, Choice, Files, Game, InMemory, Location, Player, Session, Setup,
    Subject, Voice, World, WorldKind,
};
use crate::web::story::Story;
use crate::web::{Host, parse_seed};

/// All that makes one game of a world.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Script {
    /// It is text, since JavaScript rounds large numbers.
    seed: String,
    language: String,
    lines: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    has_trace: bool,
    /// The cell of a long board to bring into view.
    cell: Option<u32>,
}

pub(super) struct Stage {
    world: World,
    script: Script,
    /// The game of `script`, if the world is an adventure.
    session: Option<Session>,
    /// The same of a board game, as the JSON of each step.
    moves: Vec<Value>,
    /// The first step that the edits since the last `play` have changed, with its former reply.
    change: Option<(usize, Option<String>)>,
}

impl Stage {
    pub(super) fn new(world: &World) -> Stage {
        Stage {
            world: world.clone(),
            script: Script::default(),
            session: None,
            moves: Vec::new(),
            change: None,
        }
    }

    pub(super) fn change_world(&mut self, world: &World) {
        self.world = world.clone();
        match self.session.as_mut().and_then(|it| it.move_to(world)) {
            Some(replay) => {
                let first = replay.differences.into_iter().next();
                let first = first.map(|first| (first.number, Some(first.before)));
                self.change = self
                    .change
                    .take()
                    .into_iter()
                    .chain(first)
                    .min_by_key(|it| it.0);
            }
            None => self.session = None,
        }
    }

    pub(super) fn play(&mut self, script: Script, view: View) -> Answer {
        let old = std::mem::replace(&mut self.script, script);
        let Script {
            seed,
            language,
            lines,
        } = &self.script;
        if (seed, language) != (&old.seed, &old.language) || !lines.starts_with(&old.lines) {
            (self.session, self.moves, self.change) = (None, Vec::new(), None);
        }
        let mut shown = match self.world.kind() {
            WorldKind::Adventure => self.play_adventure(view.has_trace)?,
            WorldKind::Ludo | WorldKind::TicTacToe => self.play_board(view.cell)?,
        };
        let change = self.change.take();
        shown["change"] =
            json!(change.map(|(step, before)| json!({ "step": step, "before": before })));
        shown["lines"] = json!(self.script.lines);
        Ok(shown)
    }

    fn play_adventure(&mut self, has_trace: bool) -> Answer {
        let session = self.session.take().or_else(|| self.begin());
        let session = self
            .session
            .insert(session.ok_or("the world is no adventure")?);
        // The answer to a command that leaves the game as it is, such as `@show`, is told once.
        let mut aside = Story::default();
        for line in &self.script.lines[session.steps().len() - 1..] {
            let steps = session.steps().len();
            session.send(line, stopwatch());
            if session.steps().len() == steps {
                let game = session.game();
                aside.tell(game.voice(), Some(line), &game.reply().output);
            }
        }
        let (session, game) = (&*session, session.game());
        self.script.lines = Vec::from_iter(session.steps().iter().filter_map(|it| it.line.clone()));
        let steps = session.steps().iter().map(|step| {
            let mut story = Story::default();
            if step.line.is_none() {
                story.begin(game.voice(), &game.title_page());
            }
            story.tell(game.voice(), step.line.as_deref(), &step.output);
            let entries = step.trace.iter().flat_map(|turn| &turn.entries);
            let trace = entries.filter(|_| has_trace).map(|(subject, fate)| {
                json!({ "subject": subject, "fate": fate, "location": session.location(subject) })
            });
            json!({ "passages": story.passages, "trace": Vec::from_iter(trace) })
        });
        Ok(json!({
            "steps": Vec::from_iter(steps),
            "aside": aside.passages,
            "rows": Buttons::new(game, game.moment().voice()).rows(),
            "panel": { "kind": "none" },
            "room": game.room(),
            "variables": game.variables(),
            "bag": game.bag(),
        }))
    }

    fn begin(&self) -> Option<Session> {
        let seed = parse_seed(&self.script.seed);
        let mut game = Game::new(&self.world, seed)?;
        game.speak(language_of(&self.world, &self.script.language));
        game.debug();
        game.restart(seed);
        let storage = Arc::new(InMemory::default());
        Some(Session::new(
            &self.world,
            game,
            storage,
            reload(&self.world),
        ))
    }

    /// A board game is played as on a page, from its start.
    fn play_board(&mut self, cell: Option<u32>) -> Answer {
        let bundle = Bundle {
            files: Files::of(&self.world),
            overrides: Vec::new(),
            language: None,
            seed: None,
        };
        let mut table = Host::new(&api::json::to_string(&bundle), None, "")?.table;
        table.speak(language_of(&self.world, &self.script.language));
        let lines = self.script.lines.iter().map(Some);
        let steps = Vec::from_iter([None].into_iter().chain(lines).map(|line| {
            let mut story = Story::default();
            match line {
                None => table.begin(parse_seed(&self.script.seed), &mut story),
                Some(line) => table.send(line, &mut story),
            }
            table.proceed(&mut story);
            json!({ "passages": story.passages, "trace": [] })
        }));
        let changed = self
            .moves
            .iter()
            .zip(&steps)
            .position(|(old, new)| old != new);
        (self.change, self.moves) = (changed.map(|step| (step, None)), steps);
        if let Some(cell) = cell {
            table.look_at(cell);
        }
        let controls = table.controls();
        Ok(json!({
            "steps": self.moves,
            "aside": [],
            "rows": controls.rows,
            "panel": controls.panel,
            "room": null,
            "variables": [],
            "bag": [],
        }))
    }

    pub(super) fn menu(&self, key: &str) -> Vec<Choice> {
        let game = self.session.as_ref().map(Session::game);
        game.map_or_else(Vec::new, |game| {
            Buttons::new(game, game.moment().voice()).menu(key)
        })
    }

    pub(super) fn completions(&self, before: &str, partial: &str) -> Vec<String> {
        let Some(game) = self.session.as_ref().map(Session::game) else {
            return Vec::new();
        };
        api::debug_completions(game, before, partial)
            .unwrap_or_else(|| game.completions(before, partial))
    }

    pub(super) fn map(&self, language: &str) -> Value {
        let voice = Voice::new(&self.world.about, language_of(&self.world, language));
        json!(self.world.map().map(|mut map| {
            map.set_language(language);
            json!({ "drawing": map.atlas().sketch(), "rooms": self.world.sites(voice) })
        }))
    }

    /// Where a line of the reply of `step` is written. For one in the engine's own words, that is
    /// the rule or the exit that the turn came to, or else the room.
    pub(super) fn origin(&self, analysis: &Analysis, step: usize, said: &str) -> Option<Location> {
        let Some(session) = &self.session else {
            return analysis.origin(said, &[]);
        };
        let step = session.steps().get(step)?;
        let room = Subject::Room(step.room.clone());
        let entries = step.trace.iter().flat_map(|turn| &turn.entries);
        let decisive = entries.filter(|(subject, fate)| {
            *fate == api::Fate::Reached || matches!(subject, Subject::Exit { .. })
        });
        let subjects = Vec::from_iter(decisive.map(|(subject, _)| subject).chain([&room]));
        let near = subjects.iter().flat_map(|subject| match subject {
            Subject::Rule(id) | Subject::Room(id) => id.split('.').collect(),
            Subject::Exit { room, key } => vec![room.as_str(), key],
        });
        // What was typed names the thing that was looked at.
        let typed = step.line.iter().flat_map(|line| line.split(' '));
        (analysis.origin(said, &Vec::from_iter(near.chain(typed)))).or_else(|| {
            subjects
                .iter()
                .find_map(|subject| session.location(subject))
        })
    }

    /// The game so far as a transcript for `engine test`.
    pub(super) fn record(&self) -> Result<String, String> {
        let lines = match self.world.kind() {
            WorldKind::Ludo => &[],
            WorldKind::Adventure | WorldKind::TicTacToe => &self.script.lines[..],
        };
        let is_aside = |line: &&String| self.session.as_ref().is_some_and(|it| it.is_aside(line));
        if let Some(line) = lines.iter().find(is_aside) {
            return Err(format!(
                "a test plays as a player does, who cannot type `{line}`"
            ));
        }
        let language = language_of(&self.world, &self.script.language);
        let setup = Setup {
            seed: Some(parse_seed(&self.script.seed)),
            lang: Some(language.to_string()),
            ..Setup::default()
        };
        let mut player = Player::start(&self.world, language, &setup, reload(&self.world));
        let mut text = player.header() + &api::recorded_step(None, player.opening());
        for line in lines {
            text += &api::recorded_step(Some(line), &player.send(line).text);
        }
        Ok(text)
    }
}
