//! What an author is told: the cause, what to look at, and mistakes of one kind as one entry.

use super::examples::*;
use super::*;

const GATE_NEEDS_KEY: &str = "the exit `north` from `hall` through `gate` needs `bronze_key`";
const CELLAR: &str = "hall: down = 'cave', north = { to = 'home', door = 'gate' }";
const CAVE: &str = "[rooms.cave]\ndescription = 'x'\ndark = true\nexits.up = 'hall'\n";
const DRAGON: &str =
    "[monsters.dragon]\nat = 'lair'\nattack = 50\ndefence = 9\nvigilance = 20\nhealth = 9\n";

#[track_caller]
fn assert_says(reason: &Reason, sentence: &str, culprit: &str) {
    let named = reason.culprit.as_ref().map(|culprit| &culprit.1[..]);
    assert_eq!((&reason.sentence[..], named), (sentence, Some(culprit)));
}

fn obstacle(world: World) -> Reason {
    solved(world, None).obstacle.unwrap()
}

/// Each with its commands. They must be all that there are.
fn mistakes(solution: &Solution) -> Vec<String> {
    assert_eq!(solution.coverage, Coverage::Complete);
    let entries = solution.dead_ends.iter().zip(dead_ends(solution));
    entries
        .map(|(entry, commands)| format!("{}: {commands}", entry.mistake))
        .collect()
}

#[test]
fn a_key_behind_its_own_door() {
    let sentence = format!("{GATE_NEEDS_KEY}, which is in `vault`, beyond it");
    let always = obstacle(world(VAULT, &format!("{GATE}at = 'vault'")));
    assert_says(&always, &sentence, "`bronze_key`");

    let world = world(VAULT, &format!("{GATE}at = ['closet', 'vault']"));
    let losing = solved(world.clone(), None).losing_layout.unwrap();
    assert_says(&losing.reason, &sentence, "`bronze_key`");
    let mut game = Game::new(&world, losing.seed.unwrap()).unwrap();
    game.send("east");
    assert!(game.here().is_empty());
}

#[test]
fn a_key_in_a_box_behind_its_own_door() {
    for fixed in [true, false] {
        let chest = format!("[items.box]\ncontainer = true\nopen = false\nfixed = {fixed}");
        let more = format!("{GATE}at = 'box'\n{chest}\nat = 'vault'");
        let sentence = format!("{GATE_NEEDS_KEY}, which is in `box`, in `vault`, beyond it");
        assert_says(&obstacle(world(VAULT, &more)), &sentence, "`bronze_key`");
    }
}

#[test]
fn a_key_left_above_a_drop() {
    let solution = solved(world(LEDGE, &format!("{GATE}at = 'ledge'")), None);
    assert_eq!(mistakes(&solution), ["going `down` from `ledge`: go down"]);
    assert_says(
        &solution.dead_ends[0].reason,
        "winning by the exit `north` from `pit` through `gate` needs `bronze_key`, \
         which is in `ledge`, out of reach from `pit`",
        "the exit `down` from `ledge`",
    );
}

#[test]
fn a_price_that_lies_behind_the_door_of_the_key_it_buys() {
    let trade = "[characters.troll]\nat = 'hall'\n[items.coin]\nat = 'vault'
        [rules.sale]\nafter = 'give coin to troll'\ndo = ['move bronze_key to player']";
    let sentence = format!(
        "{GATE_NEEDS_KEY}, which is held by `troll`, in `hall`; getting `bronze_key` with \
         `give coin to troll` (the rule `sale`) needs `coin`, which is in `vault`; {GATE_NEEDS_KEY} in turn"
    );
    let reason = obstacle(world(VAULT, &format!("{GATE}at = 'troll'\n{trade}")));
    assert_says(&reason, &sentence, "`coin`");
}

#[test]
fn a_lamp_shut_away_in_the_dark() {
    let lamp = "[items.box]\ncontainer = true\nopen = false\nfixed = true\nat = 'cave'
        [items.lamp]\nlight = true\nat = 'box'";
    let reason = obstacle(world(CELLAR, &format!("{GATE}at = 'cave'\n{CAVE}{lamp}")));
    let sentence = "taking `bronze_key` needs `lamp`, which is in `box`, in the dark room \
        `cave`; taking `lamp` needs `box` to be open; changing `box` with `open box` needs `lamp` in turn";
    assert_eq!(reason.sentence, sentence);
}

#[test]
fn a_lamp_that_burns_out() {
    let lamp = "[variables]\noil = 10\n[items.lamp]\nat = 'player'\nlight = 'oil > 0'
        [rules.burn]\nafter = 'turn'\nif = 'oil > 0'\ndo = ['oil -= 1']";
    let solution = solved(
        world(CELLAR, &format!("{GATE}at = 'cave'\n{CAVE}{lamp}")),
        None,
    );
    let [too_slow, _key_dropped_too_late] = &solution.dead_ends[..] else {
        panic!("{solution:#?}");
    };
    assert_eq!(too_slow.mistake, "taking too long");
    // In the cave with the lamp left above, it takes three turns to fetch it and a drop of oil to
    // see by, so the seventh turn is one too many.
    assert_eq!(too_slow.script.commands.len(), 7);
    assert!(
        too_slow.reason.sentence.contains("`oil` to be above 0"),
        "{too_slow:?}"
    );
    assert_eq!(
        too_slow.reason.culprit.as_ref().unwrap().1,
        "the rule `burn`"
    );
}

#[test]
fn a_timer_that_has_run_out_is_where_the_reason_ends() {
    let rooms = format!(
        "{CELLAR}\ncave: up = 'hall', down = {{ to = 'pit', if = 'lit' }}\npit: up = 'cave'"
    );
    let lamp = "[variables]\noil = 5\nlit = true\n[items.lamp]\nat = 'player'
        [rules.burn]\nafter = 'turn'\nif = 'lit and lamp in player and not player in hall'\ndo = ['oil -= 1']
        [rules.dies]\nafter = 'turn'\nif = 'lit and oil == 0'\ndo = ['lit = false']
        [rules.relight]\ninstead = 'use lamp'\nif = 'oil != 0'\ndo = ['lit = true']";
    let solution = solved(world(&rooms, &format!("{GATE}at = 'pit'\n{lamp}")), None);
    let too_slow = &solution.dead_ends[0];
    assert_eq!(too_slow.mistake, "taking too long");
    let cause = "needs `oil` to be other than 0, which can no longer happen";
    assert!(too_slow.reason.sentence.ends_with(cause), "{too_slow:?}");
}

#[test]
fn things_dropped_in_the_dark_are_one_entry() {
    let wanted = repeated(3, "gem# in player and ") + "true";
    let rooms = format!("hall: down = 'cave', north = {{ to = 'home', if = '{wanted}' }}");
    let gems = repeated(3, "[items.gem#]\nat = 'player'\n");
    let solution = solved(world(&rooms, &format!("{CAVE}{gems}")), None);
    assert_eq!(
        mistakes(&solution),
        [
            "dropping any of these 3 things in the dark (`gem0`, `gem1` and `gem2`): go down, drop gem0"
        ]
    );
    assert_says(
        &solution.dead_ends[0].reason,
        "winning by the exit `north` from `hall` needs `gem0`, which is in the dark room `cave`",
        "`gem0`",
    );
}

#[test]
fn a_key_thrown_down_a_well_that_takes_anything() {
    let trinkets = repeated(30, "[items.trinket#]\nat = 'hall'\n");
    let well = "[items.well]\nscenery = true\nat = 'closet'
        [rules.splash]\ninstead = 'put * in well'\ndo = ['remove noun']";
    let solution = solved(
        world(VAULT, &format!("{GATE}at = 'closet'\n{well}\n{trinkets}")),
        None,
    );
    assert_eq!(dead_ends(&solution), ["go east, put bronze_key in well"]);
    let Reason { sentence, culprit } = &solution.dead_ends[0].reason;
    assert!(
        sentence.starts_with(GATE_NEEDS_KEY) && sentence.ends_with(" is gone"),
        "{sentence}"
    );
    assert_eq!(culprit.as_ref().unwrap().1, "the rule `splash`");
}

#[test]
fn a_key_used_up_with_the_kit_that_holds_it() {
    let kit = "[items.kit]\ncontainer = true\nheals = 5\nat = 'hall'";
    let solution = solved(world(VAULT, &format!("{GATE}at = 'player'\n{kit}")), None);
    assert_eq!(
        mistakes(&solution),
        ["using `kit`: put bronze_key in kit, use kit"]
    );
    let sentence = format!(
        "{GATE_NEEDS_KEY}, which is in `kit`; taking `bronze_key` needs `kit`, which is gone"
    );
    assert_says(&solution.dead_ends[0].reason, &sentence, "`kit`");
}

#[test]
fn a_rule_that_may_run_is_not_blamed_if_it_did_not() {
    let rest = "[variables]\nfull_moon = false\n[verbs.pray]\n[characters.troll]\nat = 'hall'
        [rules.moonrise]\ninstead = 'pray'\ndo = ['full_moon = true']
        [rules.howl]\nafter = 'give bronze_key to troll'\nif = 'full_moon'\ndo = ['end lose']";
    let solution = solved(world(VAULT, &format!("{GATE}at = 'player'\n{rest}")), None);
    assert_eq!(
        mistakes(&solution),
        ["giving `bronze_key` to `troll`: give bronze_key to troll"]
    );
}

#[test]
fn a_rule_that_forbids_walking() {
    let rest = "[verbs.climb]\n[rules.no_walking]\ninstead = 'go'\nsay = 'Sorry.'
        [rules.over]\ninstead = 'climb'\nif = 'player in hedge'\ndo = ['move player to road']
        [rules.lift]\ninstead = 'wait'\nif = 'player in layby'\ndo = ['end win']";
    let rooms = "field: north = 'hedge'\nhedge:\nroad: north = 'layby'\nlayby: south = 'road'";
    assert_says(
        &obstacle(world(rooms, rest)),
        "the exit `north` from `field` never gets the player through, because of the rule `no_walking`",
        "the rule `no_walking`",
    );
}

#[test]
fn a_guard_that_cannot_be_beaten_or_bars_the_way_to_the_weapon_against_it() {
    let rooms =
        "hall: north = 'lair'\nlair: north = 'home', east = 'armoury'\narmoury: west = 'lair'";
    let fight = "the exit `north` from `hall` needs the player to survive a fight with `dragon`";
    assert_says(&obstacle(world(rooms, DRAGON)), fight, "`dragon`");
    let lance = format!("{DRAGON}[weapons.lance]\nattack = 90\ndefence = 50\nat = 'armoury'");
    let sentence = format!("{fight}, and `lance` is in `armoury`, beyond it");
    assert_says(&obstacle(world(rooms, &lance)), &sentence, "`dragon`");
}

#[test]
fn things_that_are_too_heavy_together() {
    assert_says(
        &bullion("[player]\ncapacity = 9").obstacle.unwrap(),
        "winning by the exit `north` from `hall` needs `bar0` and `bar1`, and no commands get the \
         player there with all that it needs (the things weigh 10, and the bag holds at most 9)",
        "the exit `north` from `hall`",
    );
}

#[test]
fn a_coin_that_is_needed_twice() {
    let rooms = "r0: east = 'r1'\nr1: west = 'r0', east = { to = 'home', if = 'paid0 and paid1' }";
    let guards = repeated(
        2,
        "[characters.guard#]\nat = 'r#'\n[rules.bribe#]\nafter = 'give coin to guard#'\ndo = ['paid# = true']\n",
    );
    let rest =
        format!("[variables]\npaid0 = false\npaid1 = false\n[items.coin]\nat = 'r0'\n{guards}");
    let sentence = obstacle(world(rooms, &rest)).sentence;
    assert!(
        sentence.ends_with("(the rule `bribe0` and the rule `bribe1` each cost `coin`)"),
        "{sentence}"
    );
}

#[test]
fn the_keys_that_a_thief_can_be_given_are_one_entry() {
    let thief =
        "[characters.thief]\nat = 'r5'\n[rules.theft]\nafter = 'give * to thief'\nsay = 'Mine.'";
    let text = keys_and_doors(3, 2, 0, Treasures::Fixed) + thief;
    let solution = solved(World::from_source("doors.toml", &text).unwrap(), None);
    let mistakes = Vec::from_iter(solution.dead_ends.iter().map(|dead_end| &dead_end.mistake));
    // The thief is past the first door, but that can be locked again with another key behind it.
    assert_eq!(
        mistakes,
        ["giving any of these 3 things to `thief` (`key0`, `key1` and `key2`)"]
    );
}

#[test]
fn the_rules_that_scuff_the_message_in_cloak_are_one_entry() {
    let solution = solved(World::bundled("cloak").unwrap(), None);
    let mistakes = Vec::from_iter(solution.dead_ends.iter().map(|dead_end| &dead_end.mistake));
    assert_eq!(
        mistakes,
        ["setting off the rule `blunder_in_the_dark` or `fumble_in_the_dark`"]
    );
}

#[test]
fn a_thief_on_his_round_is_one_entry_however_he_is_met() {
    let rooms = "a: east = 'b'\nb: west = 'a', east = 'c', north = 'd'\nd: south = 'b'
        c: west = 'b', east = { to = 'home', if = 'crown in player' }";
    let rest = "format = 2\n[items.crown]\nat = 'a'\n[characters.thief]\nroute = ['d', 'b']\nevery = 3
        [rules.steal]\nafter = 'turn'\nif = 'room of thief is here and crown in player'\ndo = ['remove crown']";
    let solution = solved(world(rooms, rest), None);
    let [only] = &mistakes(&solution)[..] else {
        panic!("{solution:#?}");
    };
    assert!(only.starts_with("setting off the rule `steal`"), "{only}");
    assert_eq!(
        solution.dead_ends[0].reason.culprit.as_ref().unwrap().1,
        "the rule `steal`"
    );
}

#[test]
fn a_bridge_that_a_rule_brings_down_is_not_blamed_on_its_exit() {
    let rooms = "camp: east = 'far'
        far: west = { to = 'camp', if = 'not fallen' }, north = { to = 'home', door = 'gate' }";
    let rest = "at = 'camp'\n[variables]\nfallen = false\n[items.anvil]\nat = 'camp'
        [rules.collapse]\nafter = 'enter far'\nif = 'anvil in player'\ndo = ['fallen = true']";
    assert_eq!(
        mistakes(&solved(world(rooms, &format!("{GATE}{rest}")), None)),
        ["setting off the rule `collapse`, as with `go east`: take anvil, go east"]
    );
}

#[test]
fn rules_that_spend_the_same_money_are_one_entry() {
    let solution = solved(world(TOLL, COINS), None);
    assert_eq!(
        mistakes(&solution),
        ["setting off the rule `eat` or `drink`: use pie"]
    );
}

#[test]
fn a_price_that_can_never_be_paid_points_at_its_rule() {
    let reason = obstacle(world(TOLL, &COINS.replace("coins = 5", "coins = 3")));
    assert!(reason.sentence.contains("the rule `sale`"), "{reason:?}");
    assert_eq!(reason.culprit.unwrap().1, "the rule `sale`");
}

#[test]
fn time_is_passed_by_waiting() {
    let rooms = "hall: east = 'closet', north = { to = 'home', if = 'turns >= 40 and hat in player' }\ncloset: west = 'hall'";
    let solution = solved(world(rooms, "[items.hat]\nat = 'hall'"), None);
    let mut commands = solution.walkthrough.unwrap().commands;
    assert_eq!(commands.len(), 41);
    commands.retain(|command| command != "wait");
    assert_eq!(commands, ["take hat", "go north"]);
}

#[test]
fn a_rule_that_takes_the_player_to_a_thing_which_is_in_no_room() {
    let rest = "format = 2\n[items.orb]\nat = 'player'\n[rules.cling]\nafter = 'turn'
        do = ['try take orb', { if = 'chance 50', do = ['move player to room of orb'] }]";
    let world = world("hall: east = 'closet'\ncloset: west = 'hall'", rest);
    assert_eq!(solved(world, None).verdict(), Verdict::Unwinnable);
}
