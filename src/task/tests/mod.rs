//! In random states of random worlds, the task's successors are exactly the turn's.

mod coverage;

use std::collections::BTreeSet;

use super::*;
use crate::adventure::{Action, Slot, Unobserved, View};
use crate::dice::{Dice, Roll};
use crate::testing::{Features, Odometer, random_world, small_world};
use crate::world::logic::Ending;
use crate::world::{Content, Noun};
use crate::{World, adventure};
use coverage::Coverage;

/// A state of the task, or `None` for a win.
type Successors = BTreeSet<Option<Vec<i64>>>;

#[test]
fn the_task_has_the_successors_of_the_turn() {
    compare(0..600, 0..12);
}

#[test]
#[ignore = "takes minutes; run it after changing the lowering or the turn"]
fn the_task_has_the_successors_of_the_turn_in_many_more_worlds() {
    compare(600..30_000, 12..600);
}

fn compare(small: std::ops::Range<u64>, tangled: std::ops::Range<u64>) {
    let small = small.map(|seed| (seed, small_world(seed).0));
    // With less health, a fight has fewer ways to end.
    let frail = |text: String| text.replace("min = 30, max = 90", "min = 4, max = 7");
    let tangled = tangled.map(|seed| (seed, frail(random_world(seed, Features::Puzzles))));
    let (mut coverage, mut refused, mut lowered) = (Coverage::default(), 0, 0);
    for (seed, text) in small.chain(tangled) {
        let Ok(World {
            content: Content::Adventure(world),
            ..
        }) = &World::from_source("random.toml", &text)
        else {
            continue;
        };
        let lowering = Lowering {
            world,
            goal: None,
            fights: Fights::Exact,
            allows: &|_| true,
            should_stop: &|_| false,
        };
        match lowering.task() {
            Ok(mut task) => {
                play_at_random(world, &mut task, seed, &text);
                coverage.add(world, &text);
                lowered += 1;
            }
            Err(refusal) => {
                assert!(
                    matches!(refusal, Refusal::Unsupported(feature) if feature.contains("darkness")),
                    "{refusal:?}\n{text}"
                );
                refused += 1;
            }
        }
    }
    assert!(
        refused * 50 <= lowered,
        "{refused} of {lowered} were refused"
    );
    assert_eq!(coverage.missing(), Vec::<String>::new());
}

fn play_at_random(world: &Adventure, task: &mut Task, seed: u64, text: &str) {
    let mut dice = Dice::new(seed);
    let mut state = State::new(world, &adventure::Layout::draw(world, &mut dice));
    let layout = task.observe(world, &state);
    assert!(
        layout
            .iter()
            .zip(&task.variables)
            .all(|(value, variable)| variable.initial.contains(value)),
        "{text}"
    );
    let (mut commands, mut operators, mut history) =
        (vec![Command::Start], task.opening.clone(), Vec::new());
    for _ in 0..12 {
        let (real, mut next) = successors_of_the_turn(world, task, &state, &commands);
        let mut modelled = successors_of_the_task(task, &operators, &task.observe(world, &state));
        // A command that changes nothing needs no operator.
        let unchanged = Some(task.observe(world, &state));
        modelled.retain(|successor| *successor != unchanged);
        let real =
            Successors::from_iter(real.into_iter().filter(|successor| *successor != unchanged));
        let (missing, invented) = (
            real.difference(&modelled).next(),
            modelled.difference(&real).next(),
        );
        assert!(
            real == modelled,
            "world {seed} after {history:?}\n{text}\n{:?}\nfrom {unchanged:?}\nmissing {missing:?}\ninvented {invented:?}",
            Vec::from_iter(task.variables.iter().map(|variable| variable.aspect))
        );
        if next.is_empty() {
            return;
        }
        let command;
        (command, state) = next.swap_remove(dice.index(next.len()));
        history.push(command);
        (commands, operators) = (all_commands(world, &state), task.operators.clone());
    }
}

/// All that can be typed, sensible or not.
fn all_commands(world: &Adventure, state: &State) -> Vec<Command> {
    let sight = View::new(world, state).things_in_sight();
    let nouns = |slot: Slot| -> Vec<Option<Noun>> {
        let things = sight.iter().map(|&thing| Some(Noun::Thing(thing)));
        match slot {
            Slot::Nothing => vec![None],
            Slot::Thing => things.collect(),
            Slot::MaybeThing => things.chain([None]).collect(),
            Slot::Direction => world
                .directions
                .ids()
                .map(|way| Some(Noun::Direction(way)))
                .collect(),
            Slot::Topic => {
                let topics = world
                    .things
                    .ids()
                    .map(Noun::Thing)
                    .chain(world.subjects.ids().map(Noun::Subject));
                topics.map(Some).chain([None]).collect()
            }
        }
    };
    let mut commands = Vec::new();
    for verb in Verb::all_built_in().chain(world.vocabulary.verbs.ids().map(Verb::Own)) {
        let grammar = verb.grammar(world);
        for first in nouns(grammar.first) {
            let seconds = nouns(grammar.second)
                .into_iter()
                .filter(|second| first.is_some() || second.is_none());
            commands.extend(seconds.map(|second| {
                Command::Act(Action {
                    verb,
                    first,
                    second,
                })
            }));
        }
        commands.extend(
            matches!(grammar.first, Slot::Thing | Slot::MaybeThing)
                .then_some(Command::Unseen(verb)),
        );
    }
    commands
}

/// Also one game for each successor in which play goes on.
fn successors_of_the_turn(
    world: &Adventure,
    task: &Task,
    state: &State,
    commands: &[Command],
) -> (Successors, Vec<(Command, State)>) {
    let (mut successors, mut games) = (Successors::new(), Vec::new());
    let mut dice = Odometer::default();
    for &command in commands {
        loop {
            let mut next = state.clone();
            match (
                command.play(world, &mut next, &mut dice, &mut Unobserved),
                next.hero.ending,
            ) {
                (true, None) if successors.insert(Some(task.observe(world, &next))) => {
                    games.push((command, next))
                }
                (true, Some(Ending::Win)) => _ = successors.insert(None),
                _ => {}
            }
            if !dice.advance() {
                break;
            }
        }
    }
    (successors, games)
}

fn successors_of_the_task(task: &mut Task, operators: &[Operator], state: &[i64]) -> Successors {
    let exprs = &mut task.exprs;
    let facts = Facts::from_iter(
        state
            .iter()
            .enumerate()
            .map(|(variable, &value)| (exprs.variable(variable), exprs.constant(value))),
    );
    let mut successors = Successors::new();
    for operator in operators {
        let mut pending = vec![(operator.guard, operator.effects.clone(), facts.clone())];
        let mut seen = BTreeSet::new();
        while let Some((guard, mut effects, facts)) = pending.pop() {
            let guard = exprs.substitute(guard, &mut effects, &facts);
            if guard == Expr::FALSE || !seen.insert((guard, effects.clone())) {
                continue;
            }
            let mut parts = [guard]
                .into_iter()
                .chain(effects.iter().map(|effect| effect.1));
            if let Some(die) = parts.find_map(|part| exprs.some_die(part)) {
                for face in 0..=exprs.range(die).1 {
                    pending.push((
                        guard,
                        effects.clone(),
                        Facts::from_iter([(die, exprs.constant(face))]),
                    ));
                }
                continue;
            }
            let mut next = state.to_vec();
            effects
                .iter()
                .for_each(|&(variable, value)| next[variable] = exprs.value(value).unwrap());
            successors.insert((!operator.wins).then_some(next));
        }
    }
    successors
}
