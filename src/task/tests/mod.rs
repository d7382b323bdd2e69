//! In random states of random worlds, the task's successors are exactly the turn's.

mod coverage;

use std::collections::BTreeSet;

use super::*;
use crate::World;
use crate::adventure::{Layout, View};
use crate::dice::{Dice, Roll};
use crate::testing::{
    Features, GADGET_SEEDS, LOGIC_SEEDS, Odometer, all_verbs, chosen_worlds, commands_with,
    random_world, small_world,
};
use crate::world::Content;
use crate::world::logic::Ending;
use coverage::Coverage;

/// One seed in this many also gives a larger world, whose rules are as circular as they like.
const SEEDS_TO_A_TANGLE: u64 = 50;
const TURNS: usize = 10;
/// What the lowering may refuse a random world for.
const KNOWN_LIMITS: [&str; 2] = ["darkness", "hundreds of steps"];

/// A state of the task, or `None` for a win.
type Successors = BTreeSet<Option<Vec<i64>>>;

#[test]
fn the_task_has_the_successors_of_the_turn() {
    // A choice while characters move, `noun` in a rule that a `turn` rule sets off, and
    // a `try` that gets past a rule which has run.
    let rare = [350, 10_759, 13_840, 16_350, 28_999];
    // With gadgets there is more in sight, and so a turn has many more commands to try.
    compare((0..150).chain(rare), 2);
}

#[test]
#[ignore = "takes minutes; run it after changing the lowering or the turn"]
fn the_task_has_the_successors_of_the_turn_in_many_more_worlds() {
    compare(chosen_worlds(150..20_000), TURNS);
}

fn compare(seeds: impl Iterator<Item = u64> + Clone, turns_with_gadgets: usize) {
    let small = (seeds.clone().flat_map(|seed| [seed, LOGIC_SEEDS + seed]))
        .chain(
            seeds
                .clone()
                .filter(|seed| seed % 3 == 0)
                .map(|seed| GADGET_SEEDS + seed / 3),
        )
        .map(|seed| (seed, small_world(seed).0));
    let tangled = seeds
        .filter(|seed| seed % SEEDS_TO_A_TANGLE == 0)
        .map(|seed| {
            // With less health, a fight has fewer ways to end.
            let text = random_world(seed, Features::Puzzles);
            (seed, text.replace("min = 30, max = 90", "min = 4, max = 7"))
        });
    let mut coverage = Coverage::default();
    let (mut lowered, mut refused) = (0, 0);
    for (seed, text) in small.chain(tangled) {
        let loaded = World::from_source("random.toml", &text);
        let Ok(Content::Adventure(world)) = loaded.as_ref().map(|world| &world.content) else {
            continue;
        };
        let lowering = Lowering {
            ending: None,
            world,
            goal: None,
            fights: Fights::Exact,
            allows: &|_| true,
            should_stop: &|_| false,
        };
        match lowering.task() {
            Ok(task) => {
                let turns = if seed >= GADGET_SEEDS {
                    turns_with_gadgets
                } else {
                    TURNS
                };
                play_at_random(world, task, seed, turns, &text);
                coverage.add(world, &text);
                lowered += 1;
            }
            Err(Refusal::Unsupported(feature))
                if KNOWN_LIMITS.iter().any(|it| feature.contains(it)) =>
            {
                refused += 1
            }
            Err(refusal) => panic!("{refusal:?}\n{text}"),
        }
    }
    eprintln!("{lowered} worlds were compared, and {refused} refused");
    assert!(refused * 40 <= lowered);
    assert_eq!(coverage.missing(), Vec::<String>::new());
}

fn play_at_random(world: &Adventure, mut task: Task, seed: u64, turns: usize, text: &str) {
    let mut dice = Dice::new(seed);
    let mut state = State::new(world, &Layout::draw(world, &mut dice));
    for (value, variable) in task.observe(world, &state).iter().zip(&task.variables) {
        assert!(variable.initial.contains(value), "{variable:?}\n{text}");
    }
    let mut history = Vec::new();
    for turn in 0..=turns {
        let (commands, operators) = if turn == 0 {
            (vec![Command::Start], &task.opening)
        } else {
            let view = View::new(world, &state);
            (commands_with(view, all_verbs(world)), &task.operators)
        };
        let before = task.observe(world, &state);
        let mut modelled = successors_of_the_task(&mut task.exprs, operators, &before);
        let (mut real, mut games) = successors_of_the_turn(world, &task, &state, &commands);
        // A command that changes nothing needs no operator.
        real.insert(Some(before.clone()));
        modelled.insert(Some(before.clone()));
        assert!(
            real == modelled,
            "world {seed} after {history:?}\n{text}\n{:?}\nfrom {before:?}\nmissing {:?}\ninvented {:?}",
            Vec::from_iter(task.variables.iter().map(|variable| variable.aspect)),
            real.difference(&modelled).next(),
            modelled.difference(&real).next(),
        );
        for (command, next) in &games {
            for (aspect, &value) in task.constants.iter() {
                let now = aspect.read(world, next);
                assert_eq!(now, value, "{aspect:?}: {history:?}, {command:?}\n{text}");
            }
        }
        if games.is_empty() {
            return;
        }
        let (command, next) = games.swap_remove(dice.index(games.len()));
        history.push(command);
        state = next;
    }
}

/// Also one game for each successor in which play goes on.
fn successors_of_the_turn(
    world: &Adventure,
    task: &Task,
    state: &State,
    commands: &[Command],
) -> (Successors, Vec<(Command, State)>) {
    let mut successors = Successors::new();
    let mut games = Vec::new();
    Odometer::default().play_each(world, state, commands, |command, next| {
        match next.hero.ending {
            None if successors.insert(Some(task.observe(world, next))) => {
                games.push((command, next.clone()));
            }
            Some(Ending::Win) => _ = successors.insert(None),
            None | Some(Ending::Lose) => {}
        }
    });
    (successors, games)
}

fn successors_of_the_task(
    exprs: &mut Expressions,
    operators: &[Operator],
    state: &[i64],
) -> Successors {
    let values = state.iter().enumerate();
    let facts = values.map(|(variable, &value)| (exprs.variable(variable), exprs.constant(value)));
    let facts = Facts::from_iter(facts);
    let mut evaluator = Evaluator::default();
    evaluator.forget(exprs);
    let mut successors = Successors::new();
    for operator in operators {
        if !evaluator.allows(exprs, operator.guard, state) {
            continue;
        }
        let mut pending = vec![(operator.guard, operator.effects.clone(), facts.clone())];
        let mut seen = BTreeSet::new();
        while let Some((guard, mut effects, facts)) = pending.pop() {
            let guard = exprs.substitute(guard, &mut effects, &facts);
            if guard == Expr::FALSE || !seen.insert((guard, effects.clone())) {
                continue;
            }
            let mut parts = std::iter::once(guard).chain(effects.iter().map(|effect| effect.1));
            if let Some(die) = parts.find_map(|part| exprs.some_die(part)) {
                for face in 0..=exprs.range(die).1 {
                    let roll = Facts::from_iter([(die, exprs.constant(face))]);
                    pending.push((guard, effects.clone(), roll));
                }
                continue;
            }
            let mut next = state.to_vec();
            for (variable, value) in effects {
                next[variable] = exprs.value(value).unwrap();
            }
            successors.insert((!operator.wins).then_some(next));
        }
    }
    successors
}
