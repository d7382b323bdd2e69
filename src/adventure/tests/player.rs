//! The bag, weapons, rest, noise and endings.

use super::*;
use crate::Outcome;

const LOOT: &str = "[items]
    anvil = { at = 'hall', weight = 7, value = 20 }
    brick = { at = 'hall', weight = 3, value = 1 }
    pebble = { at = 'hall', weight = 1 }
    feather = { at = 'hall' }\n";

#[test]
fn an_item_fits_if_it_weighs_no_more_than_is_left() {
    let mut game = start(LOOT);
    for command in ["take anvil", "take brick", "take pebble", "take feather"] {
        game.play(command, &[]);
    }
    assert_eq!(game.game.bag(), ["anvil", "brick", "feather"]);
    assert_eq!(
        (game.game.view().state.capacity_left(), game.game.score()),
        (0, 21)
    );
    game.play("drop anvil", &[]);
    assert_eq!(
        (game.game.view().state.capacity_left(), game.game.score()),
        (7, 1)
    );
    assert_eq!(game.game.here(), ["anvil", "pebble"]);
}

#[test]
fn things_are_listed_in_the_order_of_the_file() {
    let mut game = start(LOOT);
    for command in ["take pebble", "take anvil", "drop pebble", "drop anvil"] {
        game.play(command, &[]);
    }
    let positions =
        ["- anvil", "- brick", "- pebble", "- feather"].map(|entry| game.text.find(entry).unwrap());
    assert!(positions.is_sorted(), "{}", game.text);
}

#[test]
fn a_weapon_is_swapped_and_never_dropped() {
    let mut game = start(&(sword(5, 2) + "[weapons.axe]\nat = 'hall'\nattack = 9"));
    game.play("drop sword", &[]);
    assert_eq!(game.game.here(), ["axe"]);
    game.play("take axe", &[]);
    assert_eq!((game.game.here(), game.game.bag()), (vec!["sword"], vec![]));
    assert_eq!(
        (
            game.game.view().strength().attack,
            game.game.view().state.capacity_left()
        ),
        (9, 10)
    );
}

#[test]
fn rest_gives_fifty_up_to_the_maximum() {
    let mut game = start("");
    game.game.progress.state.hero.health = 49;
    let healths = [(); 2].map(|()| (game.play("rest", &[]).len(), game.game.health()).1);
    assert_eq!(healths, [99, 100]);
}

#[test]
fn rest_is_refused_in_silence_beside_a_sleeping_monster() {
    let mut game = start(&rat(1, 0, 1, 5));
    game.play("north", &[2]);
    game.game.progress.state.hero.health = 10;
    assert!(game.play("rest", &[]).contains("cannot rest"));
    assert_eq!(game.game.health(), 10);
}

#[test]
fn rests_run_out_at_the_limit() {
    for (limit, health) in [(0, 1), (1, 11), (2, 21), (3, 31), (4, 31)] {
        let toml = two_rooms("").replace(
            "capacity = 10",
            &format!("rest = 10\nrest_limit = {limit}\ncapacity = 10"),
        );
        let mut game = Rigged::start(&toml, &[]);
        game.game.progress.state.hero.health = 1;
        (0..3).for_each(|_| _ = game.play("rest", &[]));
        assert_eq!(game.game.health(), health, "limit {limit}");
    }
}

#[test]
fn just_arriving_taking_dropping_and_straining_make_noise() {
    let things = "[items]\ncoin.at = 'den'\nboulder = { at = 'den', weight = 11 }\nstatue = { at = 'den', fixed = true }";
    let mut game = start(&(rat(0, 0, 10, 5) + things));
    for command in ["north", "take coin", "drop coin", "take boulder"] {
        assert!(game.play(command, &[11]).contains("A den."), "{command}");
    }
    for command in [
        "examine coin",
        "wait",
        "rest",
        "west",
        "take statue",
        "drop coin",
    ] {
        assert!(!game.play(command, &[]).contains("A den."), "{command}");
    }
    assert!(game.play("look", &[]).contains("asleep"));
}

#[test]
fn a_monster_wakes_on_a_roll_of_at_most_its_vigilance() {
    let harmless = rat(0, 9, 7, 5);
    assert!(start(&harmless).play("north", &[8]).contains("asleep"));
    assert!(start(&harmless).play("north", &[7]).contains("awake"));
    let in_first_room = Rigged::start(&two_rooms(&harmless.replace("den", "hall")), &[7]);
    assert!(in_first_room.text.contains("awake"));
}

#[test]
fn a_brief_world_says_only_that_the_monster_woke() {
    let mut game = Rigged::start(
        &format!(
            "brief = true\n{}",
            two_rooms(&(rat(0, 9, 7, 5) + "[items.coin]\nat = 'den'"))
        ),
        &[],
    );
    game.play("north", &[20]);
    assert_eq!(game.play("take coin", &[20]), "You take the coin.\n");
    assert!(
        game.play("drop coin", &[1])
            .starts_with("You drop the coin.\nThe rat wakes up!\n\nYou fight")
    );
}

#[test]
fn an_ending_comes_before_its_monster_can_wake() {
    for (room, command, outcome) in [
        ("street", "out", Outcome::Win),
        ("pit", "down", Outcome::Lose),
    ] {
        let mut game = start(&rat(99, 0, 20, 5).replace("den", room));
        game.play(command, &[]);
        assert_eq!(game.game.outcome(), Some(outcome));
    }
}
