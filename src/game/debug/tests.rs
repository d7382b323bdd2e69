//! The trace and the reasons, held to the turn and to the parser of conditions.

use super::*;
use crate::dice::Dice;
use crate::testing::{LOGIC_SEEDS, small_world};
use crate::world::logic::Condition;

/// Random walks through random worlds, each step in a traced game and in a plain one.
fn each_step(mut visit: impl FnMut(&Game, &Game)) {
    for seed in (0..40).chain(LOGIC_SEEDS..LOGIC_SEEDS + 80) {
        let Ok(world) = World::from_source("w.toml", &small_world(seed).0) else {
            continue;
        };
        let mut plain = Game::new(&world, seed).unwrap();
        let (mut traced, mut dice) = (plain.clone(), Dice::new(seed));
        traced.start_tracing();
        for _ in 0..12 {
            let actions = plain.actions();
            if actions.is_empty() {
                break;
            }
            let action = actions[dice.bits() as usize % actions.len()];
            let line = plain.command(action).unwrap();
            plain.send(&line);
            traced.send(&line);
            visit(&traced, &plain);
        }
    }
}

#[test]
fn tracing_changes_nothing_and_names_the_rules_that_the_events_do() {
    let (mut ran, mut unmet) = (0, 0);
    each_step(|traced, plain| {
        assert!(traced.progress == plain.progress && traced.reply.text() == plain.reply.text());
        let entries = traced.trace().iter().flat_map(|turn| &turn.entries);
        let mut rules = Vec::new();
        for entry in entries {
            match entry {
                (Subject::Rule(id), Fate::Reached) => rules.push(id.as_str()),
                (_, Fate::Unmet(reasons)) => {
                    assert!(!reasons.is_empty());
                    unmet += 1;
                }
                _ => {}
            }
        }
        let events = plain.reply.events().iter();
        assert_eq!(
            rules,
            Vec::from_iter(events.filter_map(|it| it.word("rule")))
        );
        ran += rules.len();
    });
    assert!(ran > 50 && unmet > 50, "{ran} {unmet}");
}

#[test]
fn each_reason_reads_back_as_a_test_that_agrees_with_its_condition() {
    let mut tried = 0;
    each_step(|game, _| {
        let view = game.view();
        for condition in view.world.rules.values().flat_map(|rule| &rule.condition) {
            let mut has_chance = false;
            condition.for_each_test(&mut |test| has_chance |= matches!(test, Condition::Chance(_)));
            let (holds, reasons) = reasons::weigh(view, condition, &[]);
            assert_eq!(holds, view.holds(condition));
            for reason in reasons.iter().filter(|_| !has_chance) {
                // Only a rule can ask whether any `noun` has moved.
                if !reason.test.ends_with("is moved") {
                    assert_eq!(game.weigh(&reason.test).unwrap().0, holds, "{reason:?}");
                    tried += 1;
                }
            }
        }
    });
    assert!(tried > 500, "{tried}");
}
