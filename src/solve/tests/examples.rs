//! Worlds whose answers can be seen by reading them.

use super::*;

#[path = "../../../benches/worlds/keys_and_doors.rs"]
mod keys_and_doors;
use keys_and_doors::{Treasures, keys_and_doors};

pub(super) const AMPLE_TIME: u32 = 2_000_000;

/// Each line of `rooms` is an id and its exits. `home` wins, and the first room is the start.
pub(super) fn world(rooms: &str, rest: &str) -> World {
    let rooms = rooms.lines().filter_map(|line| line.trim().split_once(':'));
    let start = rooms.clone().next().unwrap().0;
    let rooms: String = rooms
        .map(|(id, exits)| format!("[rooms.{id}]\ndescription = 'x'\nexits = {{ {exits} }}\n"))
        .collect();
    let text = format!(
        "start = '{start}'\n{rooms}{rest}\n[rooms.home]\ndescription = 'x'\nending = 'win'"
    );
    World::from_source("test.toml", &text).unwrap_or_else(|error| panic!("{error}"))
}

/// Solves a world, and plays the walkthrough if there is one.
fn solved(world: World, goal: Option<&str>) -> Solution {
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
fn a_key_behind_its_own_door_is_named() {
    let solution = solved(world(VAULT, &format!("{GATE}at = 'vault'")), None);
    assert_eq!(solution.verdict(), Verdict::Unwinnable);
    let expected =
        "`home` is behind `gate`; `gate` needs `bronze_key`, which is in `vault`, behind `gate`";
    assert_eq!(solution.obstacle.unwrap().sentence, expected);
}

#[test]
fn a_key_that_may_fall_behind_its_door_wins_sometimes() {
    let world = world(VAULT, &format!("{GATE}at = ['closet', 'vault']"));
    let solution = solved(world.clone(), None);
    assert_eq!(solution.verdict(), Verdict::Sometimes);
    let losing = solution.losing_layout.unwrap();
    let mut game = Game::new(&world, losing.seed.unwrap()).unwrap();
    game.send("east");
    assert!(game.here().is_empty());
    assert!(
        losing
            .reason
            .sentence
            .ends_with("which is in `vault`, behind `gate`"),
        "{}",
        losing.reason.sentence
    );
}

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
fn a_thing_traded_away_is_a_dead_end() {
    let troll = "[characters.troll]\nat = 'hall'\n[rules.greed]\nafter = 'give bronze_key to troll'\nsay = 'Mine.'";
    let solution = solved(world(VAULT, &format!("{GATE}at = 'hall'\n{troll}")), None);
    assert_eq!(
        dead_ends(&solution),
        ["take bronze_key, give bronze_key to troll"]
    );
    assert!(
        solution.dead_ends[0]
            .reason
            .sentence
            .ends_with("which is held by `troll`")
    );
}

#[test]
fn a_price_that_lies_behind_the_door_of_the_key_it_buys_is_named() {
    let trade = "[characters.troll]\nat = 'hall'\n[items.coin]\nat = 'vault'
        [rules.sale]\nafter = 'give coin to troll'\ndo = ['move bronze_key to player']";
    let solution = solved(world(VAULT, &format!("{GATE}at = 'troll'\n{trade}")), None);
    let obstacle = solution.obstacle.unwrap().sentence;
    assert!(
        obstacle.contains("`bronze_key` needs the rule `sale`, which needs `coin`"),
        "{obstacle}"
    );
}

#[test]
fn a_lamp_that_burns_out_is_a_dead_end() {
    let rest = "[rooms.cave]\ndescription = 'x'\ndark = true\nexits.up = 'hall'
        [variables]\noil = 10\n[items.lamp]\nat = 'player'\nlight = 'oil > 0'
        [rules.burn]\nafter = 'turn'\nif = 'oil > 0'\ndo = ['oil -= 1']";
    let rooms = "hall: down = 'cave', north = { to = 'home', door = 'gate' }";
    let solution = solved(world(rooms, &format!("{GATE}at = 'cave'\n{rest}")), None);
    let too_slow = solution
        .dead_ends
        .iter()
        .find(|dead_end| dead_end.mistake == "taking too long")
        .unwrap();
    // Seven turns in, in the cave with the lamp left above, fetching it takes the last three.
    assert_eq!(too_slow.script.commands.len(), 7);
    assert!(
        too_slow.reason.sentence.contains("`oil > 0`"),
        "{}",
        too_slow.reason.sentence
    );
    assert_eq!(solution.coverage, Coverage::Complete);
}

#[test]
fn mistakes_are_found_in_a_world_that_is_too_large_to_search() {
    let wanted = repeated(25, "gem# in player and ") + "true";
    let rooms = format!(
        "ledge: down = 'pit', east = 'closet'\ncloset: west = 'ledge'
        pit: north = {{ to = 'home', door = 'gate', if = '{wanted}' }}"
    );
    let troll = "[characters.troll]\nat = 'closet'\n[rules.greed]\nafter = 'give bronze_key to troll'\nsay = 'Mine.'";
    let gems = repeated(25, "[items.gem#]\nat = 'pit'\n");
    let solution = solved(
        world(&rooms, &format!("{GATE}at = 'ledge'\n{troll}\n{gems}")),
        None,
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
fn a_key_thrown_down_a_well_that_takes_anything_is_found() {
    let trinkets = repeated(30, "[items.trinket#]\nat = 'hall'\n");
    let well = "[items.well]\nscenery = true\nat = 'closet'\n[rules.splash]\ninstead = 'put * in well'\ndo = ['remove noun']";
    let solution = solved(
        world(VAULT, &format!("{GATE}at = 'hall'\n{well}\n{trinkets}")),
        None,
    );
    assert_eq!(
        dead_ends(&solution),
        ["take bronze_key, go east, put bronze_key in well"]
    );
    assert!(
        solution.dead_ends[0]
            .reason
            .sentence
            .ends_with("which is gone")
    );
}

#[test]
fn a_lamp_shut_away_in_the_dark_lights_nothing() {
    let cave = "[rooms.cave]\ndescription = 'x'\ndark = true\nexits.up = 'hall'
        [items.box]\ncontainer = true\nopen = false\nat = 'cave'\n[items.lamp]\nlight = true\nat = 'box'";
    let rooms = "hall: down = 'cave', north = { to = 'home', door = 'gate' }";
    let obstacle = solved(world(rooms, &format!("{GATE}at = 'cave'\n{cave}")), None)
        .obstacle
        .unwrap()
        .sentence;
    assert!(
        obstacle.contains("`cave` is dark without `lamp`, which is in `box`"),
        "{obstacle}"
    );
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
    // The number stays even, which neither the search nor the kinder game can prove.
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
    let loot = "[player]\ncapacity = 10\n[items.anvil]\nat = 'hall'\nvalue = 7\nweight = 6\n"
        .to_owned()
        + &repeated(20, "[items.bar#]\nat = 'hall'\nvalue = 5\nweight = 5\n");
    let world = world("hall: north = 'home'", &loot);
    assert_flawless(&solved(world.clone(), Some("score >= 10")));
    assert!(
        solved(world, Some("score >= 11"))
            .obstacle
            .unwrap()
            .sentence
            .ends_with("`score` is at most 10")
    );
}

#[test]
fn a_win_that_takes_luck_comes_with_a_seed_that_has_it() {
    let rest = "[verbs.pray]\n[rules.miracle]\ninstead = 'pray'\nif = 'chance 2'\ndo = ['end win']\n[rules.wrath]\ninstead = 'pray'\ndo = ['end lose']";
    assert_flawless(&solved(world("hall: north = 'hall'", rest), None));
}

#[test]
fn a_monster_that_cannot_be_beaten_or_passed_is_named() {
    let dragon =
        "[monsters.dragon]\nat = 'lair'\nattack = 50\ndefence = 9\nvigilance = 20\nhealth = 9";
    let solution = solved(
        world("hall: north = 'lair'\nlair: north = 'home'", dragon),
        None,
    );
    assert!(
        solution
            .obstacle
            .unwrap()
            .sentence
            .contains("`dragon is dead`")
    );
}

#[test]
fn a_guard_that_bars_the_way_to_the_weapon_against_it_is_named() {
    let rest = "[weapons.lance]\nattack = 90\nat = 'armoury'
        [monsters.dragon]\nat = 'lair'\nattack = 50\ndefence = 9\nvigilance = 20\nhealth = 9";
    let rooms =
        "hall: north = 'lair'\nlair: north = 'home', east = 'armoury'\narmoury: west = 'lair'";
    let obstacle = solved(world(rooms, rest), None).obstacle.unwrap().sentence;
    assert!(
        obstacle.ends_with("is in `armoury`, which lies beyond `lair`"),
        "{obstacle}"
    );
}

/// The way out asks for two bars that weigh 5 each.
fn bullion(rest: &str) -> Solution {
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
fn things_that_are_too_heavy_together_are_named() {
    let bag = |capacity| bullion(&format!("[player]\ncapacity = {capacity}"));
    let obstacle = bag("9").obstacle.unwrap().sentence;
    let expected = "`bar0` and `bar1` at once; they weigh 10, and the bag holds at most 9";
    assert!(obstacle.ends_with(expected), "{obstacle}");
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
fn a_coin_that_is_needed_twice_is_proved_among_many_things() {
    let guards = repeated(
        2,
        "[characters.guard#]\nat = 'r#'\n[rules.bribe#]\nafter = 'give coin to guard#'\ndo = ['paid# = true']\n",
    );
    let rest =
        format!("[variables]\npaid0 = false\npaid1 = false\n[items.coin]\nat = 'r0'\n{guards}");
    let obstacle = solved(gallery("paid0 and paid1", &rest), None)
        .obstacle
        .unwrap()
        .sentence;
    assert!(
        obstacle.contains("`coin`") && obstacle.contains("is held by `guard"),
        "{obstacle}"
    );
}

#[test]
fn a_thief_behind_many_doors_is_found() {
    let thief =
        "[characters.thief]\nat = 'r46'\n[rules.theft]\nafter = 'give * to thief'\nsay = 'Mine.'";
    let text = keys_and_doors(8, 3, 0, Treasures::Fixed) + thief;
    let solution = solved(World::from_source("doors.toml", &text).unwrap(), None);
    // The thief is in the sixth wing, and the keys of those before it have done their job.
    let mut mistakes = Vec::from_iter(solution.dead_ends.iter().map(|dead_end| &dead_end.mistake));
    mistakes.sort();
    assert_eq!(
        mistakes,
        Vec::from_iter(&[5, 6, 7].map(|key| format!("doing `give key{key} thief`")))
    );
}

#[test]
fn the_rules_that_scuff_the_message_in_cloak_are_one_way() {
    let solution = solved(World::bundled("cloak").unwrap(), None);
    let mistakes = Vec::from_iter(solution.dead_ends.iter().map(|dead_end| &dead_end.mistake));
    assert_eq!(
        mistakes,
        ["setting off the rule `blunder_in_the_dark` or `fumble_in_the_dark`"]
    );
}

#[test]
fn the_bundled_worlds_can_always_be_won() {
    let bundled = |name, goal| solved(World::bundled(name).unwrap(), goal);
    assert_flawless(&bundled("orchard", None));
    assert_always_winnable(&bundled("cloak", None));
    for goal in [None, Some("mask in player"), Some("score >= 1000")] {
        let pyramid = bundled("pyramid", goal);
        assert_always_winnable(&pyramid);
        assert_eq!(dead_ends(&pyramid), ["go in, go south, go west, go north"]);
    }
}

#[test]
fn the_lighthouse_can_be_won_and_shows_no_dead_end() {
    // The proof that there is none takes a release build, and is among the benchmarks.
    let case = Case::new(World::bundled("lighthouse").unwrap(), None);
    let solution = case.solve(2000);
    assert!(case.wins(solution.walkthrough.as_ref().unwrap()));
    assert!(solution.dead_ends.is_empty());
}

#[test]
fn a_hundred_locked_doors_need_no_search() {
    for placing in [Treasures::Fixed, Treasures::Random, Treasures::Heavy] {
        let world =
            World::from_source("doors.toml", &keys_and_doors(100, 4, 200, placing)).unwrap();
        let solution = solved(world, None);
        assert_flawless(&solution);
        assert_eq!(solution.situations, 0.0);
    }
}
