//! Worlds whose answers can be seen by reading them.

use super::*;
use crate::world::logic::Operand;

#[path = "../../../benches/worlds/keys_and_doors.rs"]
mod keys_and_doors;
pub(super) use keys_and_doors::{Treasures, keys_and_doors};

pub(super) const TOLL: &str = "hall: north = { to = 'home', if = 'ticket in player' }";
/// The ticket costs 4 of the 5 coins.
pub(super) const COINS: &str = "[variables]\ncoins = 5\n[items.ticket]
    [items.stall]\nscenery = true\nat = 'hall'\n[items.pie]\nscenery = true\nat = 'hall'
    [items.beer]\nscenery = true\nat = 'hall'
    [rules.sale]\ninstead = 'use stall'\nif = 'coins >= 4'\ndo = ['coins -= 4', 'move ticket to player']
    [rules.eat]\ninstead = 'use pie'\nif = 'coins >= 2'\ndo = ['coins -= 2']
    [rules.drink]\ninstead = 'use beer'\nif = 'coins >= 1'\ndo = ['coins -= 1']";
const FORMAT_2: &str = "format = 2\n";
pub(super) const AMPLE_TIME: u32 = 2_000_000;

/// Each line of `rooms` is an id and its exits. `home` wins, and the first room is the start.
pub(super) fn world(rooms: &str, rest: &str) -> World {
    let rooms = rooms.lines().filter_map(|line| line.trim().split_once(':'));
    let start = rooms.clone().next().unwrap().0;
    let rooms: String = rooms
        .map(|(id, exits)| format!("[rooms.{id}]\ndescription = 'x'\nexits = {{ {exits} }}\n"))
        .collect();
    let (format, rest) = rest.split_at(usize::from(rest.starts_with(FORMAT_2)) * FORMAT_2.len());
    let text = format!(
        "{format}start = '{start}'\n{rooms}{rest}\n[rooms.home]\ndescription = 'x'\nending = 'win'"
    );
    World::from_source("test.toml", &text).unwrap_or_else(|error| panic!("{error}"))
}

/// Solves a world, and plays the walkthrough if there is one.
pub(super) fn solved(world: World, goal: Option<&str>) -> Solution {
    let case = Case::new(world, goal);
    let solution = case.solve(AMPLE_TIME);
    assert!(solution.walkthrough.iter().all(|script| case.wins(script)));
    solution
}

pub(super) fn dead_ends(solution: &Solution) -> Vec<String> {
    solution
        .dead_ends
        .iter()
        .map(|dead_end| dead_end.script.commands.join(", "))
        .collect()
}

pub(super) fn repeated(count: usize, text: &str) -> String {
    (0..count)
        .map(|number| text.replace('#', &number.to_string()))
        .collect()
}

#[track_caller]
fn assert_always_winnable(solution: &Solution) {
    assert_eq!(
        (solution.verdict(), solution.wins_every_layout),
        (Verdict::Winnable, true),
        "{solution:#?}"
    );
}

#[track_caller]
fn assert_flawless(solution: &Solution) {
    assert_always_winnable(solution);
    assert_eq!(
        (dead_ends(solution), solution.coverage),
        (vec![], Coverage::Complete)
    );
}

pub(super) const VAULT: &str = "hall: north = { to = 'vault', door = 'gate' }, east = 'closet'
    closet: west = 'hall'
    vault: south = { to = 'hall', door = 'gate' }, north = 'home'";
pub(super) const LEDGE: &str = "ledge: down = 'pit'
    pit: north = { to = 'home', door = 'gate' }";
pub(super) const GATE: &str =
    "[doors.gate]\nlocked = true\nkey = 'bronze_key'\n[items.bronze_key]\n";

#[test]
fn a_key_left_above_a_drop_is_a_dead_end_among_dozens_of_trinkets() {
    let trinkets = repeated(
        40,
        "[items.trinket#]\nat = 'anywhere'\nweight = 9\nvalue = 1\n",
    );
    let solution = solved(
        world(
            LEDGE,
            &format!("{GATE}at = 'ledge'\nweight = 1\n{trinkets}"),
        ),
        None,
    );
    assert_always_winnable(&solution);
    assert_eq!(
        (dead_ends(&solution), solution.coverage),
        (vec!["go down".to_owned()], Coverage::Complete)
    );
}

#[test]
fn a_key_that_starts_in_the_bag_has_to_be_dropped_first() {
    let solution = solved(world(LEDGE, &format!("{GATE}at = 'player'")), None);
    assert_eq!(dead_ends(&solution), ["drop bronze_key, go down"]);
}

#[test]
fn a_turn_rule_sees_the_noun_of_a_command_that_does_nothing() {
    let rest = "[doors.gate]\nlocked = true\n[rules.vanish]\nafter = 'turn'\ndo = ['remove noun']";
    assert_always_winnable(&solved(
        world("hall: north = { to = 'home', door = 'gate' }", rest),
        None,
    ));
}

#[test]
fn thirty_levers_need_no_search() {
    let all = repeated(30, "down# and ") + "true";
    let levers = repeated(
        30,
        "[items.lever#]\nscenery = true\nat = 'hall'\n[rules.pull#]\ninstead = 'pull lever#'\nif = 'not down#'\ndo = ['down# = true']\n",
    );
    let rest = format!(
        "[verbs.pull]\n[variables]\n{}{levers}",
        repeated(30, "down# = false\n")
    );
    let solution = solved(
        world(
            &format!("hall: north = {{ to = 'home', if = '{all}' }}"),
            &rest,
        ),
        None,
    );
    assert_flawless(&solution);
    assert_eq!(solution.walkthrough.unwrap().commands.len(), 31);
}

#[test]
fn a_counter_that_only_rises_does_not_make_the_search_endless() {
    let rest = "[variables]\nknocks = 0\n[verbs.knock]\n[rules.count]\ninstead = 'knock'\ndo = ['knocks += 1']";
    let solution = solved(
        world("hall: north = { to = 'home', if = 'knocks == 3' }", rest),
        None,
    );
    assert_eq!(
        (dead_ends(&solution), solution.coverage),
        (
            vec!["knock, knock, knock, knock".to_owned()],
            Coverage::Complete
        )
    );
}

#[test]
fn an_endless_search_ends_in_unknown() {
    // The number stays even, which neither a search nor the relaxation can prove.
    let rest = "[variables]\nn = 0\n[verbs.push]\n[verbs.pull]
        [rules.more]\ninstead = 'push'\ndo = ['n += 2']\n[rules.less]\ninstead = 'pull'\ndo = ['n -= 2']";
    let solution = Case::new(
        world("hall: north = { to = 'home', if = 'n == 7' }", rest),
        None,
    )
    .solve(400);
    assert_eq!(
        (solution.verdict(), solution.coverage),
        (Verdict::Unknown, Coverage::Partial)
    );
    assert!(solution.situations > 0.0);
}

#[test]
fn a_score_beyond_the_best_load_cannot_be_had() {
    // The anvil is worth the most for its weight, but two bars are worth more.
    let loot = "[player]\ncapacity = 10\n[items.anvil]\nat = 'hall'\nvalue = 7\nweight = 6\n"
        .to_owned()
        + &repeated(8, "[items.bar#]\nat = 'hall'\nvalue = 5\nweight = 5\n");
    let world = world("hall: north = 'home'", &loot);
    assert_flawless(&solved(world.clone(), Some("score >= 10")));
    assert_eq!(
        solved(world, Some("score >= 11"))
            .obstacle
            .unwrap()
            .sentence,
        "winning by the exit `north` from `hall` needs `score` to be at least 11, \
         but it gets no higher than 10 by then"
    );
}

#[test]
fn the_loot_for_a_score_is_worth_enough_and_fits_the_smallest_bag() {
    let loot = |goal| {
        let case = Case::new(World::bundled("pyramid").unwrap(), Some(goal));
        let world = case.adventure();
        let (mut value, mut weight) = (0, 0);
        loot::goal_with_loot(world, case.goal.as_ref()?)?.for_each_test(&mut |test| {
            if let Condition::In(Operand::Thing(thing), _) = *test {
                value += world.things[thing].value;
                weight += world.things[thing].weight;
            }
        });
        Some((value, weight))
    };
    assert!(matches!(loot("score >= 1000"), Some((1000.., ..=150))));
    assert_eq!(loot("score > 1756"), None);
}

#[test]
fn a_win_that_takes_luck_comes_with_a_seed_that_has_it() {
    let rest = "[verbs.pray]\n[rules.miracle]\ninstead = 'pray'\nif = 'chance 2'\ndo = ['end win']\n[rules.wrath]\ninstead = 'pray'\ndo = ['end lose']";
    assert_flawless(&solved(world("hall: north = 'hall'", rest), None));
}

/// The way out asks for two bars that weigh 5 each.
pub(super) fn bullion(rest: &str) -> Solution {
    let rooms = "hall: north = { to = 'home', if = 'bar0 in player and bar1 in player' }";
    solved(
        world(
            rooms,
            &(repeated(2, "[items.bar#]\nat = 'hall'\nweight = 5\n") + rest),
        ),
        None,
    )
}

#[test]
fn things_that_are_needed_together_have_to_fit_the_bag() {
    let bag = |capacity| bullion(&format!("[player]\ncapacity = {capacity}"));
    assert_eq!(bag("9").verdict(), Verdict::Unwinnable);
    assert_eq!(bag("{ min = 9, max = 10 }").verdict(), Verdict::Sometimes);
    assert_flawless(&bag("10"));
}

#[test]
fn a_rule_can_overfill_the_bag() {
    let rest = "[player]\ncapacity = 9\n[rules.gift]\nafter = 'wait'\ndo = ['move bar0 to player']";
    assert_always_winnable(&bullion(rest));
}

/// A row of eight rooms that ends in a gate, with a gem in each of the first five.
fn gallery(gate: &str, rest: &str) -> World {
    let row: String = (0..7)
        .map(|at| format!("r{at}: east = 'r{}', west = 'r{}'\n", at + 1, 1.max(at) - 1))
        .collect();
    let gems = repeated(5, "gem# in player and ");
    let rooms = format!("{row}r7: west = 'r6', east = {{ to = 'home', if = '{gems}{gate}' }}");
    world(&rooms, &(repeated(5, "[items.gem#]\nat = 'r#'\n") + rest))
}

#[test]
fn a_turn_too_few_is_proved_among_many_things() {
    // Five gems to take and eight steps, of which the last wins before the clock strikes.
    let verdict = |turns| {
        let clock =
            format!("[rules.late]\nafter = 'turn'\nif = 'turns >= {turns}'\ndo = ['end lose']");
        solved(gallery("true", &clock), None).verdict()
    };
    assert_eq!(
        [verdict(12), verdict(13)],
        [Verdict::Unwinnable, Verdict::Winnable]
    );
}

#[test]
fn the_bundled_worlds_can_always_be_won() {
    let bundled = |name, goal| solved(World::bundled(name).unwrap(), goal);
    assert_flawless(&bundled("orchard", None));
    assert_always_winnable(&bundled("cloak", None));
    for goal in [None, Some("mask in player and diamond in player")] {
        let pyramid = bundled("pyramid", goal);
        assert_always_winnable(&pyramid);
        assert_eq!(dead_ends(&pyramid), ["go in, go south, go west, go north"]);
    }
}

#[test]
fn forty_locked_doors_need_no_search() {
    for placing in [Treasures::Fixed, Treasures::Random, Treasures::Heavy] {
        let world = World::from_source("doors.toml", &keys_and_doors(40, 2, 60, placing)).unwrap();
        let solution = solved(world, None);
        assert_flawless(&solution);
        assert_eq!(solution.situations, 0.0);
    }
}

#[test]
fn no_loot_is_fetched_for_a_score_that_the_way_gives_anyway() {
    let rest = "[items.gem]\nat = 'hall'\nvalue = 3\n[rules.bonus]\nafter = 'enter porch'\nonce = true\ndo = ['score += 3']";
    let world = world("hall: north = 'porch'\nporch: north = 'home'", rest);
    let walkthrough = solved(world, Some("score >= 2")).walkthrough.unwrap();
    assert_eq!(walkthrough.commands, ["go north", "go north"]);
}
