//! Reads a line, and carries out its commands until one fails or a fight breaks out.

use std::sync::Arc;

use super::reply::{Listener, Setback};
use super::route::{only_way_here, route};
use super::{Game, Origin, Progress};
use crate::adventure::{Action, Attempt, Event, Played, Turn};
use crate::lang::catalogue::{Message, dialogue, story};
use crate::narrate::{Audience, LONGEST_REPLY, Style, Value};
use crate::parser::{Command, LONGEST_LINE, Problem, Token, tokenize};
use crate::world::{Request, RoomId, Verb};

/// Whether the rest of the line is still wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    GoOn,
    Stop,
}

impl Game {
    /// `command` is the one that `undo` then takes back, if there is one.
    pub(super) fn begin(&mut self, seed: u64, command: Option<String>) {
        let progress = Progress::draw(&self.setting.world, seed);
        self.switch_to(self.setting.clone(), progress, Origin::Start, command);
        self.narrated(false, |turn| turn.start());
        if let Some(trace) = &mut self.reply.trace {
            trace.call_last_turn_the_start();
        }
        self.show_menu();
        self.sum_up_if_over();
    }

    pub(super) fn read(&mut self, line: &str) {
        if line.len() > LONGEST_LINE {
            return self.not_understood(
                &dialogue::LINE_TOO_LONG,
                &[Value::Number(LONGEST_LINE as i64)],
            );
        }
        self.conversation.context.chosen.clear();
        if !self
            .conversation
            .question
            .take()
            .is_some_and(|question| self.answer(question, line))
        {
            self.run_line(line);
        }
    }

    pub(super) fn run_line(&mut self, line: &str) -> Flow {
        let tokens = tokenize(line);
        let mut rest = &tokens[..];
        loop {
            let is_first = rest.len() == tokens.len();
            let parser = self.parser();
            let (command, later) = parser.split_command(line, rest);
            let parsed = (!command.is_empty()).then(|| parser.parse(line, &command));
            drop(parser);
            let flow = match parsed {
                Some(parsed) => self.run(line, &command, parsed),
                None if is_first => return self.run_wordless(line.trim()),
                None => return Flow::GoOn,
            };
            if flow == Flow::Stop || later.is_empty() {
                return flow;
            }
            self.conversation.context.chosen.clear();
            self.reply.output.paragraph();
            rest = later;
        }
    }

    /// A line of nothing but marks may still be the name of an exit, or a call for help.
    fn run_wordless(&mut self, line: &str) -> Flow {
        let exit = self
            .parser()
            .exit_spelled(line)
            .filter(|_| !line.is_empty() && self.outcome().is_none());
        match exit {
            Some(direction) => {
                return self.undoable(line, |game| game.act(&[Action::go(direction)], false));
            }
            None if line == "?" => return self.request(Request::Help, ""),
            None => self.not_understood(&dialogue::EMPTY_LINE, &[]),
        }
        Flow::Stop
    }

    fn run(&mut self, line: &str, tokens: &[Token<'_>], parsed: Result<Command, Problem>) -> Flow {
        let typed = &line[tokens[0].start..tokens[tokens.len() - 1].end()];
        if let Some(flow) = self.pick(typed, tokens, &parsed) {
            return flow;
        }
        if let Some(word) = self.accepted_suggestion(&parsed) {
            return self.oops(&word);
        }
        if !matches!(parsed, Ok(Command::Request(Request::Oops, _))) {
            self.conversation.slip = None;
        }
        match parsed {
            Ok(Command::Request(request, end)) => self.request(request, line[end..].trim()),
            _ if self.outcome().is_some() => {
                self.not_understood(&dialogue::GAME_OVER, &[]);
                self.reply.setback = Some(Setback::GameOver);
                Flow::Stop
            }
            Ok(Command::Act {
                actions,
                is_all,
                text,
            }) => {
                line[text].clone_into(&mut self.conversation.text);
                let flow = self.undoable(typed, |game| game.act(&actions, is_all));
                self.conversation.text.clear();
                flow
            }
            Ok(Command::WalkTo(room)) => self.undoable(typed, |game| game.walk_to(room)),
            Ok(Command::Feature(verb, position)) => {
                self.undoable(typed, |game| game.attend_to(verb, Some(position)))
            }
            Ok(Command::ExamineSelf) => {
                self.undoable(typed, |game| game.attend_to(Verb::EXAMINE, None))
            }
            Ok(Command::Remark(message)) => {
                self.show(|scene| scene.say(Style::Plain, message, &[]));
                Flow::Stop
            }
            Ok(Command::GoBack) => self.undoable(typed, Game::go_back),
            Err(problem) => {
                if !self.is_caught_unseen(typed, &problem) {
                    self.note_slip(typed, &problem);
                    self.explain(typed, problem);
                }
                Flow::Stop
            }
        }
    }

    /// Runs a command that may take turns, as one step for `undo` and `again`.
    pub(super) fn undoable(&mut self, typed: &str, run: impl FnOnce(&mut Game) -> Flow) -> Flow {
        let conversation = &mut self.conversation;
        typed.clone_into(&mut conversation.last_command);
        conversation
            .last_chosen
            .clone_from(&conversation.context.chosen);
        let checkpoint = self.history.checkpoint(&mut self.progress, typed);
        let before = self.progress.state.hero;
        let flow = run(self);
        self.progress.note_move_from(before.room);
        if self.progress.state.hero != before {
            self.show_menu();
        }
        self.history.keep_if_changed(&mut self.progress, checkpoint);
        self.sum_up_if_over();
        if self.outcome().is_some() {
            Flow::Stop
        } else {
            flow
        }
    }

    fn is_caught_unseen(&mut self, typed: &str, problem: &Problem) -> bool {
        let Problem::Unseen { verb, words } = problem else {
            return false;
        };
        if !self.view().may_catch_unseen(*verb) || !self.parser().names_things(words) {
            return false;
        }
        let mut played = None;
        self.undoable(typed, |game| {
            played = game.narrated(false, |turn| turn.play_unseen(*verb));
            Flow::Stop
        });
        played.is_some()
    }

    pub(super) fn act(&mut self, actions: &[Action], is_all: bool) -> Flow {
        let context = &mut self.conversation.context;
        if actions[0].thing().is_some() {
            context.feature = None;
            context.them.clear();
            context
                .them
                .extend(actions.iter().filter_map(|action| action.thing()));
            context.it = context.them.last().copied();
        }
        let mut flow = Flow::GoOn;
        let room = self.view().here();
        for (position, &action) in actions.iter().enumerate() {
            if position > 0 && !self.is_in_reach(action) {
                continue;
            }
            let start = self.reply.output.text().len();
            let played = self.narrated(actions.len() > 1, |turn| turn.play(action));
            if let Some(thing) = action.thing().filter(|_| is_all || actions.len() > 1) {
                self.recall(|scene| scene.name_in_reply(thing, start));
            }
            let has_moved = self.view().here() != room;
            let went_nowhere =
                action.way().is_some() && played.result == Attempt::Replaced && !has_moved;
            if played.result == Attempt::Refused || played.fought || went_nowhere {
                flow = Flow::Stop;
            }
            if played.fought
                || has_moved
                || self.progress.state.hero.menu.is_some()
                || self.outcome().is_some()
                || (flow == Flow::Stop && !is_all)
            {
                break;
            }
        }
        if std::mem::take(&mut self.reply.owes_description) && self.outcome().is_none() {
            self.show(|scene| scene.room());
        }
        flow
    }

    /// Spends a turn on a feature of the room or, with none, on the player's own looks.
    fn attend_to(&mut self, verb: Verb, feature: Option<usize>) -> Flow {
        let (world, room) = (Arc::clone(&self.setting.world), self.view().here());
        let event = match feature {
            Some(position) => {
                let context = &mut self.conversation.context;
                (context.it, context.feature) = (None, Some((room, position)));
                context.them.clear();
                Event::Noticed(verb, &world.rooms[room].features[position])
            }
            None => Event::Said(&world.player.description),
        };
        let played = self.narrated(false, |turn| turn.play_idle(verb, event));
        match played.fought || verb != Verb::EXAMINE {
            true => Flow::Stop,
            false => Flow::GoOn,
        }
    }

    fn go_back(&mut self) -> Flow {
        match self
            .progress
            .came_from
            .or_else(|| only_way_here(self.view()))
        {
            Some(room) => self.walk_to(room),
            None => {
                self.not_understood(&dialogue::NO_KNOWN_WAY, &[]);
                Flow::Stop
            }
        }
    }

    /// Walks a step at a time, for as long as each step leads where it should.
    fn walk_to(&mut self, goal: RoomId) -> Flow {
        if self.view().here() == goal {
            self.show(|scene| scene.say(Style::Plain, &dialogue::ALREADY_HERE, &[]));
            return Flow::GoOn;
        }
        let Some(steps) = route(self.view(), goal) else {
            self.not_understood(&dialogue::NO_KNOWN_WAY, &[]);
            return Flow::Stop;
        };
        for (direction, expected) in steps {
            self.show(|scene| {
                let mut way = String::new();
                let exit = scene.view.world.rooms[scene.view.here()].exit(direction);
                exit.inspect(|exit| {
                    scene
                        .voice
                        .write_exit_name(scene.view.world, exit, &mut way)
                });
                scene.say(Style::Aside, &dialogue::WALKING, &[Value::Str(&way)]);
            });
            let Played { result, fought } =
                self.narrated(false, |turn| turn.play(Action::go(direction)));
            if result == Attempt::Refused
                || fought
                || self.view().here() != expected
                || self.progress.state.hero.menu.is_some()
                || self.outcome().is_some()
            {
                return Flow::Stop;
            }
        }
        Flow::GoOn
    }

    pub(super) fn narrated<T>(
        &mut self,
        defers_description: bool,
        play: impl FnOnce(Turn<'_>) -> T,
    ) -> T {
        let audience = Audience {
            typed: &self.conversation.text,
            ..self.setting.audience()
        };
        let is_traced = self.reply.trace.is_some();
        if let Some(trace) = &mut self.reply.trace {
            trace.begin_turn(self.progress.state.hero.turns);
        }
        let Progress {
            state, dice, shown, ..
        } = &mut self.progress;
        let mut listener = Listener::new(&mut self.reply, audience, shown, defers_description);
        let turn = Turn::new(&self.setting.world, state, dice, &mut listener);
        play(turn.traced(is_traced))
    }

    pub(super) fn sum_up_if_over(&mut self) {
        let Some(outcome) = self.outcome() else {
            return;
        };
        let seed = self.progress.seed.to_string();
        self.reply.output.paragraph();
        self.show_score(outcome == super::Outcome::Win);
        self.show(|scene| scene.say(Style::Aside, &story::SEED, &[Value::Str(&seed)]));
    }

    /// Unless `always`, a world in which nothing scores shows only the steps.
    pub(super) fn show_score(&mut self, always: bool) {
        self.show(|scene| {
            if always || scene.view.world.index().uses.score {
                let score = Value::Number(scene.view.state.score());
                match scene.view.world.max_score {
                    Some(most) => scene.say(
                        Style::Plain,
                        &story::SCORE_OUT_OF,
                        &[score, Value::Number(most.into())],
                    ),
                    None => scene.say(Style::Plain, &story::SCORE, &[score]),
                }
            }
            let rank = scene.voice.text(&scene.view.world.rank);
            if !rank.is_empty() {
                scene.say(Style::Plain, &story::RANK, &[Value::Str(&rank)]);
            }
            scene.say(
                Style::Plain,
                &story::STEPS,
                &[Value::Number(scene.view.state.hero.turns)],
            );
        });
    }

    /// The remark is worded apart, since `say` adds nothing to a reply that is past the limit.
    pub(super) fn own_up_if_cut(&mut self) {
        if self.reply.output.text().len() > LONGEST_REPLY {
            let limit = Value::Number(LONGEST_REPLY as i64 >> 20);
            let remark = self
                .moment()
                .voice()
                .message(&dialogue::REPLY_CUT, &[limit]);
            self.reply
                .output
                .line(Style::Aside, |line| line.push_str(&remark));
        }
    }

    /// Answers a line that came to nothing, and marks the reply as such.
    pub(super) fn not_understood(&mut self, message: &'static Message, values: &[Value<'_>]) {
        self.show(|scene| scene.say(Style::Plain, message, values));
        self.reply.misunderstood(message);
    }
}
