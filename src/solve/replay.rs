//! Real games. Nothing is reported as playable before it has been typed into one.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Limit, Question, Script};
use crate::adventure::{Action, Event, Layout, Observer, State, Unobserved, View};
use crate::dice::Dice;
use crate::game::{Game, Outcome, Setback};
use crate::parser::Prefer;
use crate::save::InMemory;
use crate::task::Command;
use crate::world::is_sought;
use crate::world::{Adventure, Compass, RuleId, Verb};

/// A game with no text.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) state: State,
    pub(super) dice: Dice,
}

/// Lines that were typed, then commands that are yet to be worded.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) typed: Vec<String>,
    pub(super) commands: Vec<Command>,
}

/// A plan that has been typed into a game.
pub(super) struct Replay {
    pub(super) script: Script,
    /// The game before the last command, and after it.
    pub(super) before: Run,
    pub(super) after: State,
    /// The rules with effects that the last command set off.
    pub(super) last_rules: Vec<RuleId>,
}

#[derive(Default)]
struct RuleLog(Vec<RuleId>);

impl Observer for RuleLog {
    fn notice(&mut self, view: View<'_>, event: Event<'_>) {
        if let Event::RuleRan(rule) = event
            && !view.world.rules[rule].effects.is_empty()
        {
            self.0.push(rule);
        }
    }

    fn wants_blows(&self) -> bool {
        false
    }
}

impl Run {
    /// The layout of a seed, before the game has begun.
    pub(super) fn draw(world: &Adventure, seed: u64) -> Run {
        let mut dice = Dice::new(seed);
        Run {
            state: State::new(world, &Layout::draw(world, &mut dice)),
            dice,
        }
    }

    pub(super) fn start(world: &Adventure, seed: u64) -> Run {
        let mut run = Run::draw(world, seed);
        run.play(world, Command::Start);
        run
    }

    pub(super) fn of(game: &Game) -> Run {
        let mut state = game.progress.state.clone();
        state.forget_before(None);
        Run {
            state,
            dice: game.progress.dice.clone(),
        }
    }

    pub(super) fn play(&mut self, world: &Adventure, command: Command) -> bool {
        command.play(world, &mut self.state, &mut self.dice, &mut Unobserved)
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.hero.ending.is_some()
    }
}

impl Plan {
    pub(super) fn new(seed: u64, commands: Vec<Command>) -> Plan {
        Plan {
            seed,
            typed: Vec::new(),
            commands,
        }
    }
}

impl Question<'_> {
    pub(super) fn is_won(&self, state: &State) -> bool {
        let view = View::new(self.adventure, state);
        is_sought(self.ending, state.hero.ending, state.hero.named_ending)
            && self.goal.is_none_or(|goal| view.holds(goal))
    }

    pub(super) fn game(&self, seed: u64) -> Option<Game> {
        let mut game = (self.begun.cloned()).or_else(|| Game::new(self.world, seed))?;
        game.speak(self.language);
        game.skip_events();
        // A given transcript may save and restore.
        game.keep_saves_in(Arc::new(InMemory::default()), Arc::new(|_| None));
        Some(game)
    }

    /// `None` unless the typed commands lead, in time, to the very state that the plan does.
    pub(super) fn replay(&self, plan: &Plan) -> Option<Replay> {
        let mut game = self.game(plan.seed)?;
        let mut lines = plan.typed.clone();
        lines.iter().for_each(|line| _ = game.send(line));
        let mut run = Run::of(&game);
        let mut before = run.clone();
        let mut log = RuleLog::default();
        let mut steps = FxHashMap::<Action, String>::default();
        for (number, &command) in (1..).zip(&plan.commands) {
            (number % 64 != 0 || !self.budget.whole().is_spent()).then_some(())?;
            let line = match command {
                Command::Act(action) if is_plain_step(&game, action) => match steps.entry(action) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(new) => new.insert(self.spell(&game, action)?).clone(),
                },
                Command::Act(action) => self.spell(&game, action)?,
                Command::Unseen(verb) => groping(&game, verb)?,
                Command::Start => continue,
            };
            if number == plan.commands.len() {
                before = run.clone();
            }
            log.0.clear();
            command.play(self.adventure, &mut run.state, &mut run.dice, &mut log);
            game.send(&line);
            lines.push(line);
        }
        (game.progress.state == run.state).then_some(Replay {
            script: Script {
                seed: plan.seed,
                commands: lines,
            },
            before,
            after: run.state,
            last_rules: log.0,
        })
    }

    fn spell(&self, game: &Game, action: Action) -> Option<String> {
        match self.spelling {
            Prefer::Names => game.command(action),
            Prefer::Ids => game.command_as_listed(action),
        }
    }

    /// The game at its start and after each line, up to a win or to `quit`.
    pub(super) fn trail(&self, script: &Script) -> Result<Vec<Run>, Limit> {
        let mut game = self.game(script.seed).ok_or(Limit::Size)?;
        let mut trail = vec![Run::of(&game)];
        for line in &script.commands {
            if self.is_won(&game.progress.state) {
                break;
            }
            self.budget
                .whole()
                .check(trail.len() * self.bytes_of_a_run())?;
            game.send(line);
            if game.outcome() == Some(Outcome::Quit) {
                break;
            }
            trail.push(Run::of(&game));
        }
        Ok(trail)
    }

    /// Which of the script's first lines make no sense to the game, counted from 1.
    pub(super) fn not_understood(&self, script: &Script, lines: usize) -> Vec<usize> {
        let Some(mut game) = self.game(script.seed) else {
            return Vec::new();
        };
        let numbered = (1..=lines).zip(&script.commands);
        let puzzling =
            numbered.filter(|(_, line)| game.send(line).setback == Some(Setback::NotUnderstood));
        puzzling.map(|(number, _)| number).collect()
    }

    /// Roughly.
    pub(super) fn bytes_of_a_run(&self) -> usize {
        let world = self.adventure;
        500 + 10 * world.rooms.len()
            + 32 * world.things.len()
            + 8 * world.variables.len()
            + world.rules.len()
    }
}

/// Whether the action is a step that has the same words in every such room.
fn is_plain_step(game: &Game, action: Action) -> bool {
    let view = game.view();
    let mut exits = view.world.rooms[view.here()].exits.iter();
    action.direction().is_some()
        && exits.all(|exit| exit.long_form.is_none() && Compass::of(exit.direction).is_some())
}

/// A command that names a thing out of sight.
fn groping(game: &Game, verb: Verb) -> Option<String> {
    let (view, moment) = (game.view(), game.moment());
    let voice = moment.voice();
    let (_, thing) = view
        .world
        .things
        .iter()
        .find(|&(id, _)| !view.is_in_sight(id))?;
    let name = voice.text(&thing.name);
    let is_taken_for_another = view
        .things_in_sight()
        .iter()
        .any(|&other| voice.text(&view.world.things[other].name).contains(&name));
    let name = if is_taken_for_another {
        format!("#{}", thing.id)
    } else {
        name
    };
    Some(format!("{} {name}", game.parser().verb_word(voice, verb)))
}
