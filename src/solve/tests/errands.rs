//! The search by errands, which is held to small worlds here though it is kept for large ones.

use super::*;
use crate::api::Syntax;
use crate::api::import::import;
use crate::solve::errands::Planner;
use crate::solve::model::Models;
use crate::testing::{LOGIC_SEEDS, chosen_worlds, small_world, world};

/// `None` if the world is not one for this search.
fn by_errands(case: &Case, expansions: usize) -> Option<Option<Script>> {
    case.ask(u32::MAX, |question| {
        let (models, allowance) = (Models::new(question), question.budget.whole());
        let model = models.exact().ok().filter(|_| !models.has_monsters)?;
        model
            .task
            .chances
            .iter()
            .all(Option::is_some)
            .then_some(())?;
        let plan = Planner::new(question, model, allowance)
            .unwrap()
            .find(None, expansions, allowance);
        Some(plan.and_then(|plan| Some(question.replay(&plan)?.script)))
    })
}

#[test]
fn it_wins_nearly_every_random_world_that_can_be_won_and_no_other() {
    let (mut winnable, mut won) = (0, 0);
    for seed in chosen_worlds(LOGIC_SEEDS..LOGIC_SEEDS + 120) {
        let Ok(world) = World::from_source("w.toml", &small_world(seed).0) else {
            continue;
        };
        let case = Case::new(world, None);
        let Some(script) = by_errands(&case, 200) else {
            continue;
        };
        assert!(script.iter().all(|script| case.wins(script)), "{seed}");
        let is_won_by_playing = case
            .solve(20_000)
            .walkthrough
            .is_some_and(|it| !it.commands.is_empty());
        winnable += usize::from(is_won_by_playing);
        won += usize::from(is_won_by_playing && script.is_some());
    }
    assert!(
        winnable >= 15 && 10 * won >= 9 * winnable,
        "{won} of {winnable}"
    );
}

#[test]
fn it_wins_an_imported_game_in_that_games_own_words() {
    let game = include_bytes!("../../../tests/games/observatory.dat");
    let case = Case::new(
        world(&import(game.into(), &[], Syntax::Toml).unwrap().text),
        None,
    );
    let script = by_errands(&case, 2000).flatten().unwrap();
    assert!(case.wins(&script));
    assert!(
        script
            .commands
            .iter()
            .all(|line| line.split(' ').count() <= 2),
        "{script:?}"
    );
}

/// Sixteen ores must each be smelted with the tongs, in a row of rooms, by a player with two hands.
/// The forge takes only by luck, and any ore can be thrown away for good.
fn foundry() -> Case {
    let mut text = "format = 2\nstart = 'r0'\n[items.tongs]\nat = 'r7'\n[verbs.smelt]\n".to_owned();
    text += "[rules.full]\ninstead = 'take'\nif = 'count(* in player) >= 2'\nsay = 'x'\n";
    text += "[rules.done]\ninstead = 'pray'\nif = 'count(ingot in r0) == 16 and count(* in player) == 0'\ndo = 'end win'\n[properties]\ningot = false\n";
    for room in 0..8 {
        let (west, east) = ((room - 1).max(0), (room + 1).min(7));
        text += &format!(
            "[rooms.r{room}]\ndescription = 'x'\nexits = {{ west = 'r{west}', east = 'r{east}' }}\n"
        );
    }
    for n in 0..16 {
        text += &format!(
            "[items.ore{n}]\nat = 'r{}'\n[items.bar{n}]\nhas.ingot = true\n\
             [rules.smelt{n}]\ninstead = 'smelt ore{n}'\nif = 'player in r3 and tongs is held and chance 50'\ndo = 'swap ore{n} and bar{n}'\n\
             [rules.waste{n}]\ninstead = 'throw ore{n}'\ndo = 'remove ore{n}'\n\
             [rules.look{n}]\ninstead = 'examine ore{n}'\nsay = 'x'\n\
             [rules.rub{n}]\ninstead = 'rub bar{n}'\nsay = 'x'\n",
            n % 8
        );
    }
    Case::new(world(&text), None)
}

#[test]
fn an_intricate_world_is_won_and_the_command_that_loses_it_is_found() {
    let case = foundry();
    assert!(case.ask(u32::MAX, |question| {
        Models::new(question).intricate().is_some()
    }));
    let script = by_errands(&case, 2000).flatten().unwrap();
    assert!(case.wins(&script));
    let lines = ["take ore8", "throw ore0", "east"];
    let case = Case {
        from: Some(lines.map(String::from).into()),
        ..case
    };
    let standing = case.solve(1_000_000).standing.unwrap();
    assert_eq!(
        (standing.last_winnable, standing.first_lost),
        (Some(1), Some(2))
    );
}
