//! Answers along an author's walkthrough, and about a game that stops short.

use super::examples::{AMPLE_TIME, COINS, GATE, LEDGE, TOLL, dead_ends, repeated, world};
use super::*;

fn given(world: World, commands: &str) -> (Case, Solution) {
    let mut case = Case::new(world, None);
    case.from = Some(commands.split(", ").map(str::to_owned).collect());
    let solution = case.solve(AMPLE_TIME);
    (case, solution)
}

fn ledge(rest: &str) -> World {
    world(LEDGE, &format!("{GATE}at = 'ledge'\n{rest}"))
}

#[test]
fn commands_that_win_are_the_walkthrough_as_they_were_typed() {
    let (_, solution) = given(ledge(""), "look, take all, d, n, look");
    assert_eq!(
        solution.walkthrough.as_ref().unwrap().commands,
        ["look", "take all", "d", "n"]
    );
    assert_eq!(
        (dead_ends(&solution), solution.coverage),
        (vec!["go down".to_owned()], Coverage::Complete)
    );
}

#[test]
fn a_game_that_stops_short_is_played_on_to_a_win() {
    let (case, solution) = given(ledge(""), "take all, d, drop all");
    let script = solution.walkthrough.unwrap();
    assert_eq!(script.commands[3..], ["take bronze_key", "go north"]);
    assert!(case.wins(&script));
}

#[test]
fn a_lost_game_names_the_command_that_lost_it() {
    let (_, solution) = given(ledge(""), "take all, look, drop all, d, look, n, wait");
    assert_eq!(solution.verdict(), Verdict::Unwinnable);
    let standing = solution.standing.unwrap();
    assert_eq!(
        (standing.last_winnable, standing.first_lost),
        (Some(3), Some(4))
    );
    assert_eq!(dead_ends(&solution), ["take all, look, drop all, d"]);
    assert!(!solution.holds_for_all_layouts());
}

#[test]
fn a_game_is_lost_before_it_ends_if_time_is_too_short() {
    // The win takes three turns, so the second idle one is fatal, and the fourth ends the game.
    let clock = "[rules.late]\nafter = 'turn'\nif = 'turns >= 4'\ndo = ['end lose']";
    let (_, solution) = given(ledge(clock), "wait, wait, wait, wait");
    assert_eq!(solution.standing.unwrap().first_lost, Some(2));
}

#[test]
fn mistakes_are_found_along_a_walkthrough_of_a_world_too_large_to_prove() {
    let wanted = repeated(160, "gem# in player and ") + "true";
    let rooms = format!(
        "ledge: down = 'pit', east = 'closet'\ncloset: west = 'ledge'
        pit: north = {{ to = 'home', door = 'gate', if = '{wanted}' }}"
    );
    let troll = "[characters.troll]\nat = 'closet'\n[rules.greed]\nafter = 'give bronze_key to troll'\nsay = 'Mine.'";
    let gems = repeated(160, "[items.gem#]\nat = 'pit'\n");
    let (_, solution) = given(
        world(&rooms, &format!("{GATE}at = 'ledge'\n{troll}\n{gems}")),
        "take all, d, take all, n",
    );
    assert_eq!(
        dead_ends(&solution),
        [
            "go down",
            "take bronze_key, go east, give bronze_key to troll"
        ]
    );
    assert_eq!(solution.coverage, Coverage::Partial);
}

#[test]
fn a_recording_that_ends_in_quit_is_judged_from_before_it() {
    let (_, solution) = given(ledge(""), "take all, quit");
    assert_eq!(
        solution.walkthrough.unwrap().commands,
        ["take all", "go down", "go north"]
    );
}

#[test]
fn a_lost_game_points_at_the_rule_that_lost_it() {
    let (_, solution) = given(world(TOLL, COINS), "use pie, look");
    assert_eq!(
        solution.obstacle.unwrap().culprit.unwrap().1,
        "the rule `eat`"
    );
}

#[test]
fn spending_again_and_again_is_tried_in_a_world_too_large_to_prove() {
    let wanted = repeated(160, "gem# in player and ") + "coins >= 2";
    let rooms = format!(
        "hall: east = 'inn', north = {{ to = 'home', if = '{wanted}' }}\ninn: west = 'hall'"
    );
    let rest = "[variables]\ncoins = 5\n[items.beer]\nscenery = true\nat = 'inn'
        [rules.drink]\ninstead = 'use beer'\nif = 'coins > 0'\ndo = ['coins -= 1']\n";
    let gems = repeated(160, "[items.gem#]\nat = 'hall'\n");
    let (_, solution) = given(world(&rooms, &format!("{rest}{gems}")), "take all, n");
    assert_eq!(
        dead_ends(&solution),
        ["go east, use beer, use beer, use beer, use beer"]
    );
    assert_eq!(solution.coverage, Coverage::Partial);
}

#[test]
fn a_command_that_takes_no_turn_can_lose_the_game() {
    let world = world(
        LEDGE,
        &format!(
            "format = 2\n{GATE}at = 'ledge'\n[verbs.pray]\nfree = true
        [rules.smite]\ninstead = 'pray'\ndo = ['remove bronze_key']"
        ),
    );
    let (_, solution) = given(world, "pray, undo, take all, pray, look");
    let standing = solution.standing.unwrap();
    assert_eq!(
        (standing.last_winnable, standing.first_lost),
        (Some(3), Some(4))
    );
}
