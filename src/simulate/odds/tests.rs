//! The odds against hand-worked fights, a plain recursion, and games that are really played.

use rustc_hash::FxHashMap;

use super::*;
use crate::adventure::Swing;
use crate::testing;
use crate::world::{Id, World};
use crate::{Game, Outcome};

/// A player who attacks a beast with nothing but `player`'s numbers, in the second room.
fn arena(player: &str, [attack, defence, vigilance, health]: [u32; 4]) -> World {
    testing::world(&format!(
        "start = 'gate'
        player = {{ {player} }}
        rooms.gate = {{ description = '.', exits.north = 'pit' }}
        rooms.pit.description = '.'
        rules.alarm = {{ after = 'enter pit', do = ['wake beast'] }}
        [monsters.beast]
        attack = {attack}
        defence = {defence}
        vigilance = {vigilance}
        health = {health}
        at = 'pit'"
    ))
}

fn pairings_of(world: &World) -> Vec<Pairing> {
    pairings(Game::new(world, 0).unwrap().view().world).collect()
}

fn fight(player: &str, beast: [u32; 4]) -> Fight {
    pairings_of(&arena(player, beast))[0].fight
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, margin: f64) {
    assert!(
        (actual - expected).abs() <= margin,
        "{actual} is not within {margin} of {expected}"
    );
}

#[test]
fn who_strikes_first_and_the_range_of_health_both_count() {
    // Every blow does 1, and the beast needs three. Striking first (3 in 4) costs 2, which a health
    // of 3 or 4 survives; striking second costs 3, which only 4 does.
    let odds = fight("health = { min = 1, max = 4 }", [1, 0, 5, 3]).odds();
    let (first, second) = (0.75 * 0.5, 0.25 * 0.25);
    assert_near(odds.win, first + second, 1e-15);
    assert_near(
        odds.cost,
        (2.0 * first + 3.0 * second) / (first + second),
        1e-14,
    );
    assert_eq!((odds.standoff, odds.sampled), (0.0, None));
}

#[test]
fn a_fight_that_cannot_end_in_time_is_a_standoff() {
    let outcome = |player, beast| {
        let odds = fight(player, beast).odds();
        (odds.win, odds.standoff)
    };
    assert_eq!(outcome("defence = 1", [1, 1, 10, 5]), (0.0, 1.0));
    assert_eq!(outcome("defence = 1", [1, 0, 10, 10_000]), (1.0, 0.0));
    assert_eq!(outcome("defence = 1", [1, 0, 10, 10_001]), (0.0, 1.0));
    assert_eq!(outcome("health = 10000", [1, 1, 10, 5]), (0.0, 0.0));
    assert_eq!(outcome("health = 10001", [1, 1, 10, 5]), (0.0, 1.0));
    // 10,000 blows of at most 3 fall short, however the chances of their sums round.
    let player = "attack = 3, defence = 1";
    assert_eq!(outcome(player, [1, 0, 10, 30_001]), (0.0, 1.0));
}

#[test]
fn a_tiny_chance_keeps_its_digits() {
    // The beast strikes first and kills with its 101st blow. Only a hundred sixes fell it before.
    let odds = fight("attack = 5, health = 101", [1, 0, 20, 600]).odds();
    assert_near(odds.win / 3.0_f64.powi(-100), 1.0, 1e-12);
    assert_near(odds.cost, 100.0, 1e-9);
}

/// The chance to win, and that chance times the health left, by trying every roll. No side may miss.
fn by_recursion(
    duel: &Duel,
    state: (i64, i64, bool),
    known: &mut FxHashMap<(i64, i64, bool), [f64; 2]>,
) -> [f64; 2] {
    let (player, monster, by_player) = state;
    if player <= 0 || monster <= 0 {
        return if player > 0 {
            [1.0, player as f64]
        } else {
            [0.0; 2]
        };
    }
    if let Some(&result) = known.get(&state) {
        return result;
    }
    let swing: Swing = if by_player { duel.player } else { duel.monster };
    let rolls = swing.rolls().min..=swing.rolls().max;
    let (faces, mut result) = (rolls.clone().count() as f64, [0.0; 2]);
    for damage in rolls.map(|roll| i64::from(swing.damage(roll))) {
        let next = match by_player {
            true => (player, monster - damage, false),
            false => (player - damage, monster, true),
        };
        let [win, left] = by_recursion(duel, next, known);
        result = [result[0] + win / faces, result[1] + left / faces];
    }
    known.insert(state, result);
    result
}

#[test]
fn the_odds_equal_a_plain_recursion() {
    let mut dice = Dice::new(1);
    for _ in 0..60 {
        let [attack, health, least] =
            [(5, 25), (1, 70), (1, 40)].map(|(low, high)| dice.between(low, high));
        let beast = [dice.die(25), dice.between(0, 3), dice.die(20), health];
        let player = format!(
            "attack = {attack}, defence = {}, health = {{ min = {least}, max = 40 }}",
            dice.die(12)
        );
        let (fight, mut known) = (fight(&player, beast), FxHashMap::default());
        let (mut win, mut lost) = (0.0, 0.0);
        for health in i64::from(least)..=40 {
            for d20 in 1..=20 {
                let start = (health, fight.duel.start.monster, d20 > beast[2]);
                let [chance, left] = by_recursion(&fight.duel, start, &mut known);
                win += chance;
                lost += chance * health as f64 - left;
            }
        }
        let odds = fight.odds();
        assert_near(odds.win, win / f64::from(20 * (41 - least)), 1e-12);
        assert_near(odds.cost, if win > 0.0 { lost / win } else { 0.0 }, 1e-9);
    }
}

#[test]
fn the_odds_agree_with_games_that_are_played() {
    const GAMES: u64 = 4000;
    let cases = [
        (
            "attack = 5, defence = 2, health = { min = 150, max = 200 }",
            [12, 3, 10, 40],
        ),
        // Most blows of both sides do nothing.
        (
            "attack = 10, defence = 10, health = { min = 5, max = 12 }",
            [10, 11, 3, 3],
        ),
        ("attack = 30, health = 50", [25, 5, 18, 50]),
    ];
    for (player, beast) in cases {
        let world = arena(player, beast);
        let (mut wins, mut lost, mut squares) = (0.0, 0.0, 0.0);
        for seed in 0..GAMES {
            let mut game = Game::new(&world, seed).unwrap();
            let before = game.health();
            game.apply(game.actions()[0]);
            assert_eq!(game.room(), "pit");
            if game.outcome() != Some(Outcome::Lose) {
                let cost = (before - game.health()) as f64;
                (wins, lost, squares) = (wins + 1.0, lost + cost, squares + cost * cost);
            }
        }
        let odds = pairings_of(&world)[0].fight.odds();
        assert!((0.05..0.95).contains(&odds.win), "{odds:?} tests little");
        let errors = |variance: f64, count: f64| 4.0 * (variance / count).sqrt();
        assert_near(
            wins / GAMES as f64,
            odds.win,
            errors(odds.win * (1.0 - odds.win), GAMES as f64),
        );
        assert_near(
            lost / wins,
            odds.cost,
            errors(squares / wins - (lost / wins).powi(2), wins),
        );
    }
}

#[test]
fn only_a_huge_fight_is_estimated() {
    let huge = fight("attack = 500, health = 1000000", [500, 0, 10, 1_000_000]);
    assert!(exact::work(&huge) > MOST_EXACT_WORK);
    let short = fight(
        "attack = 300000, health = 1000000",
        [300_000, 0, 10, 1_000_000],
    );
    assert!(exact::work(&short) <= MOST_EXACT_WORK);

    let small = fight(
        "attack = 20, health = { min = 80, max = 120 }",
        [20, 0, 10, 100],
    );
    let (estimate, exact) = (small.estimate(100_000), small.odds());
    assert!(estimate.sampled.is_some_and(|fights| fights > 10_000));
    assert_near(estimate.win, exact.win, 0.02);
    assert_near(estimate.cost, exact.cost, 1.0);
}

#[test]
fn bare_hands_are_listed_for_an_unarmed_player_and_clothes_count() {
    let pairings = |at: &str| {
        let pairings = pairings_of(&testing::world(&format!(
            "start = 'hall'
            rooms.hall.description = '.'
            items.mail = {{ wearable = true, worn = true, defence = 3, at = 'player' }}
            weapons.axe = {{ attack = 9, defence = 1, at = '{at}' }}
            monsters.rat = {{ attack = 1, vigilance = 1, health = 1 }}"
        )));
        let row = |pairing: &Pairing| (pairing.weapon.map(Id::index), pairing.strength.defence);
        Vec::from_iter(pairings.iter().map(row))
    };
    assert_eq!(pairings("hall"), [(None, 3), (Some(1), 4)]);
    assert_eq!(pairings("player"), [(Some(1), 4)]);
}
